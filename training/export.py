"""Writes the networks as the files that `cg_neo4j.reader.network` runs."""

import io
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from cg_neo4j.reader import pairs
from cg_neo4j.reader.analysis import WIDTH
from cg_neo4j.reader.mentions import Mention
from cg_neo4j.reader.network import SLOTS
from cg_neo4j.reader.words import NETWORKS, Pieces
from training.encoder import MINILM, Encoder
from training.fast import Fast
from training.fitting import moved
from training.heads import NEVER, TAGS, Grammar, Heads
from training.quantising import quantised
from training.tuning import POOLED, Reader

_LEAST_SHRUNK = 4096


class _Graph(nn.Module):
    def __init__(self, function: Callable[..., object], *parts: nn.Module):
        super().__init__()
        self.function, self.parts = function, nn.ModuleList(parts)

    def forward(self, *inputs: Tensor) -> object:
        return self.function(*inputs)


def _write(name: str, graph: _Graph, inputs: dict[str, Tensor], fixed: Sequence[str] = ()) -> None:
    """Every size of an input may vary, but the last of those that are `fixed`."""
    axes = {
        key: {axis: f"{key}{axis}" for axis in range(value.dim() - (key in fixed))}
        for key, value in inputs.items()
    }
    written = io.BytesIO()
    with torch.no_grad(), warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            graph.eval(),
            tuple(inputs.values()),
            written,
            input_names=list(inputs),
            dynamic_axes=axes,
            opset_version=20,
            dynamo=False,
        )
    model = onnx.load_from_string(written.getvalue())
    _shrink(model.graph)
    for node in model.graph.node:
        node.doc_string = ""
    onnx.save(model, NETWORKS / f"{name}.onnx")


def _shrink(graph: onnx.GraphProto) -> None:
    """Store each large matrix of floats as bytes and scales, which are multiplied on loading."""
    for stored in list(graph.initializer):
        weights, name = numpy_helper.to_array(stored), stored.name
        if weights.dtype == np.float32 and weights.size >= _LEAST_SHRUNK:
            rows, scales = _as_bytes(weights)
            graph.initializer.remove(stored)
            graph.initializer.append(numpy_helper.from_array(rows, f"{name}.bytes"))
            graph.initializer.append(numpy_helper.from_array(scales, f"{name}.scales"))
            cast = helper.make_node("Cast", [f"{name}.bytes"], [f"{name}.whole"], to=1)
            scaled = helper.make_node("Mul", [f"{name}.whole", f"{name}.scales"], [name])
            graph.node.insert(0, scaled)
            graph.node.insert(0, cast)


def _as_bytes(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    scales = np.maximum(abs(weights).max(axis=-1, keepdims=True), 1e-8) / np.float32(127)
    return np.rint(weights / scales).astype(np.int8), scales


def networks(reader: Reader, sample: Sequence[Pieces]) -> None:
    """`sample` sets the range of each 8-bit input."""
    reader = reader.cpu().eval()
    _vocabulary()
    _encoder(reader.encoder, sample)
    _grammar("", reader.heads, reader.sentence)
    _fast(reader.fast)
    _grammar("fast-", reader.fast.heads, reader.fast.sentence)
    _document(reader.heads)


def _vocabulary() -> None:
    numbers = Tokenizer.from_file(MINILM.file("tokenizer.json"))
    _lines(NETWORKS / "pieces.txt", map(numbers.id_to_token, range(numbers.get_vocab_size())))


def _lines(path: Path, lines) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")


def _encoder(tuned: Encoder, sample: Sequence[Pieces]) -> None:
    for name, array in zip(("pieces", "scales"), _as_bytes(tuned.pieces.numpy()), strict=True):
        np.save(NETWORKS / f"{name}.npy", array)
    small = quantised(tuned, sample)

    def run(
        embedded: Tensor, places: Tensor, shapes: Tensor, lengths: Tensor
    ) -> tuple[Tensor, ...]:
        """For one row, in which sentences lie end to end."""
        found = [small.entered(embedded + F.embedding(places, small.positions), shapes)]
        for layer in small.layers:
            seen = _Attention.apply(layer.attend(found[-1]), lengths)
            found.append(layer.finished(found[-1], seen))
        return found[-1], torch.cat([found[at] for at in POOLED], -1)

    numbers = torch.zeros(1, 2 * SLOTS).long()
    inputs = {
        "embedded": torch.zeros(1, 2 * SLOTS, WIDTH),
        "places": numbers,
        "shapes": numbers + 0,
    }
    inputs["lengths"] = torch.full([SLOTS], 2)
    _write("encoder", _Graph(run, small), inputs, ["embedded", "lengths"])


class _Attention(torch.autograd.Function):
    """onnxruntime's own attention, in each sentence. Tracing needs only the shape that it gives."""

    @staticmethod
    def forward(_, joined: Tensor, lengths: Tensor) -> Tensor:
        return joined[..., :WIDTH].clone()

    @staticmethod
    def symbolic(graph, joined, lengths):
        seen = [
            graph.op(
                "com.microsoft::MultiHeadAttention",
                *graph.op("Split", own, axis_i=2, num_outputs_i=3, outputs=3),
                num_heads_i=MINILM.heads,
            )
            for own in graph.op("Split", joined, lengths, axis_i=1, outputs=SLOTS)
        ]
        whole = graph.op("Concat", *seen, axis_i=1)
        return whole.setType(joined.type().with_sizes([None, None, WIDTH]))


def _fast(small: Fast) -> None:
    inputs = {"ends": torch.zeros(2, 5, 2 * WIDTH), "shapes": torch.zeros(2, 5).long()}

    def run(ends: Tensor, shapes: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        def through(layer: nn.LSTM, table: Tensor) -> Tensor:
            packed = pack_padded_sequence(table.transpose(0, 1), lengths)
            return pad_packed_sequence(layer(packed)[0])[0].transpose(0, 1)

        return small(ends, shapes, through)

    _write("fast-encoder", _Graph(run, small), inputs | {"lengths": torch.tensor([5, 4])}, ["ends"])


def _grammar(prefix: str, heads: Grammar, sentence: nn.Linear) -> None:
    """`sentence` takes the mean states to the sentence's vector."""

    def words(states: Tensor, real: Tensor, means: Tensor) -> tuple[Tensor, ...]:
        tags = torch.stack(
            [own.argmax(-1) for own in heads.words.tagged(states).split(TAGS, -1)], 1
        )
        whole = sentence(means[:, None])[:, 0]
        return tags, heads.words.spotted(states, real), *heads.words.parsed(states), whole

    def dependencies(roles: Tensor, above: Tensor) -> tuple[Tensor, Tensor]:
        """Each label and its chance. The reader itself labels the root."""
        rows = torch.arange(above.shape[0] * above.shape[1]).view_as(above)
        places = torch.where(above > 0, rows[:, :1] + above - 1, rows)
        logits = heads.dependencies(roles.flatten(0, 1), places.flatten())
        logits = logits + NEVER * (torch.arange(logits.shape[1]) == 0)
        chances = torch.where(above > 0, logits.softmax(-1).amax(-1).view_as(above), 1)
        return logits.argmax(-1).view_as(above), chances

    states = torch.zeros(2, 5, heads.words.tags.in_features)
    inputs = {
        "states": states,
        "real": torch.ones(2, 5),
        "means": torch.zeros(2, sentence.in_features),
    }
    _write(f"{prefix}words", _Graph(words, heads, sentence), inputs, ["states", "means"])
    inputs = {"roles": heads.words.roles(states).detach(), "heads": torch.zeros(2, 5).long()}
    _write(f"{prefix}dependencies", _Graph(dependencies, heads), inputs, ["roles"])


def _document(heads: Heads) -> None:
    _lines(NETWORKS / "properties.txt", heads.properties)
    places = pairs.places([("abcdefg", [Mention(at, at + 1, "name", "other") for at in range(5)])])
    vectors = {"vectors": torch.zeros(7, WIDTH)}
    head, inputs = heads.antecedents, moved(pairs.antecedent_inputs(places), "cpu")
    own = vectors | {name: inputs[name] for name in ("starts", "ends", "sorts")}
    _write("mentions", _Graph(head.spans, head), own, ["vectors"])
    spans = head.spans(*own.values()).detach()
    own = {"spans": spans, "others": head.offered(spans)[inputs["candidates"]]}
    _write(
        "antecedents",
        _Graph(lambda *inputs: head.scored(*inputs).softmax(-1)[:, 1:], head),
        own | {name: inputs[name] for name in ("allowed", "features")},
        ["spans", "others", "features"],
    )

    def relations(*inputs: Tensor) -> tuple[Tensor, Tensor]:
        """For one document."""
        logits, hidden = heads.relations(*inputs[:4], *(each[None] for each in inputs[4:]))
        return logits[0].sigmoid(), hidden[0]

    _write(
        "relations",
        _Graph(relations, heads),
        vectors | moved(pairs.relation_inputs(places, [[0, 1], [2], [3, 4]]), "cpu"),
        ["vectors", "features"],
    )
