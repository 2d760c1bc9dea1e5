"""The student: one bidirectional LSTM on the default encoder's vectors and the words' tags."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import onnx

from cg_neo4j.agent.learner.syntax import LAYERS, SLOTS, spellings
from cg_neo4j.agent.learner.tape import Floats, Weights
from cg_neo4j.agent.learner.training import schedule
from cg_neo4j.text.encoder import Encoder
from scripts.distillation.prose import bare, whole

_WIDTH, _EPOCHS, _BATCH_WORDS, _RATE = 96, 10, 400, 0.006
_BARE_SHARE = 0.6
_GRAPH = f"""
<ir_version: 8, opset_import: ["" : 17]>
syntax (float[words, {Encoder.WIDTH}] vectors, int32[words, names] spellings)
    => (float[words, width] found)
<int64[1] second = {{1}}, int64[2] rows = {{0, -1}}>
{{
    each = Gather(slots, spellings)
    spelt = ReduceSum<keepdims = 0>(each, second)
    projected = Gemm<transB = 1>(vectors, inward, inward_bias)
    words = Add(projected, spelt)
    steps = Unsqueeze(words, second)
    both = LSTM<direction = "bidirectional", hidden_size = {_WIDTH}>
        (steps, inputs, recurrent, biases)
    states = Reshape(both, rows)
    seen = Concat<axis = 1>(states, words)
    found = Gemm<transB = 1>(seen, outward, outward_bias)
}}
"""


def train(texts: Sequence[str], targets: Sequence[Floats]) -> Weights:
    """Least squares. The student often reads a text bare, though the teacher read it whole."""
    torch, encoder = import_module("torch"), Encoder.load()
    torch.manual_seed(0)
    random, nn, components = np.random.default_rng(0), torch.nn, targets[0].shape[1]
    inputs = [
        [(encoder.vectors(*read, LAYERS), spellings(*read)) for read in (whole(text), bare(text))]
        for text in texts
    ]
    parts = nn.ModuleDict(
        {
            "inward": nn.Linear(Encoder.WIDTH, _WIDTH),
            "slots": nn.Embedding.from_pretrained(0.02 * torch.randn(SLOTS, _WIDTH), freeze=False),
            "lstm": nn.LSTM(_WIDTH, _WIDTH, bidirectional=True),
            "outward": nn.Linear(3 * _WIDTH, components),
        }
    )

    def stacked(arrays: Sequence[Any]) -> Any:
        return torch.from_numpy(np.stack(arrays, axis=1))

    optimiser = torch.optim.AdamW(parts.parameters(), weight_decay=0.1, betas=(0.9, 0.98))
    batches = [batch for _ in range(_EPOCHS) for batch in _batches(targets, random)]
    for step, batch in enumerate(batches):
        chosen = [inputs[at][int(random.random() < _BARE_SHARE)] for at in batch]
        vectors, slots = map(stacked, zip(*chosen, strict=True))
        words = parts.inward(nn.functional.dropout(vectors, 0.1)) + parts.slots(slots).sum(2)
        found = parts.outward(torch.cat((parts.lstm(words)[0], words), dim=2))
        errors = found - stacked([targets[at] for at in batch])
        (errors.square().sum() / (_BATCH_WORDS * components)).backward()
        nn.utils.clip_grad_norm_(parts.parameters(), 1.0)
        optimiser.param_groups[0]["lr"] = _RATE * schedule(step, len(batches))
        optimiser.step()
        optimiser.zero_grad()
    return _named({name: value.numpy() for name, value in parts.state_dict().items()})


def _batches(targets: Sequence[Floats], random: np.random.Generator) -> list[list[int]]:
    """One epoch, in batches of one length, which need no padding."""
    by_length: defaultdict[int, list[int]] = defaultdict(list)
    for at in random.permutation(len(targets)).tolist():
        by_length[len(targets[at])].append(at)
    batches = []
    for length, places in by_length.items():
        size = max(8, _BATCH_WORDS // length)
        batches += [places[start : start + size] for start in range(0, len(places), size)]
    return [batches[at] for at in random.permutation(len(batches))]


def _named(state: Mapping[str, Floats]) -> Weights:
    """PyTorch's weights as the graph takes them. ONNX has the gates in another order."""

    def gates(name: str) -> Floats:
        both = np.stack([state[f"lstm.{name}_l0{way}"] for way in ("", "_reverse")])
        return np.concatenate([np.split(both, 4, axis=1)[at] for at in (0, 3, 1, 2)], axis=1)

    return {
        "slots": state["slots.weight"],
        "inward": state["inward.weight"],
        "inward_bias": state["inward.bias"],
        "inputs": gates("weight_ih"),
        "recurrent": gates("weight_hh"),
        "biases": np.hstack([gates("bias_ih"), gates("bias_hh")]),
        "outward": state["outward.weight"],
        "outward_bias": state["outward.bias"],
    }


def export(weights: Weights, path: Path) -> None:
    """The file holds 16-bit floats, which are widened once, when it is loaded."""
    model = onnx.parser.parse_model(_GRAPH)
    for name, array in weights.items():
        halved = onnx.numpy_helper.from_array(array.astype(np.float16), f"{name} halved")
        model.graph.initializer.append(halved)
        cast = onnx.helper.make_node("Cast", [halved.name], [name], to=onnx.TensorProto.FLOAT)
        model.graph.node.insert(0, cast)
    onnx.save(model, path)
