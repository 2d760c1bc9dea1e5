"""A RoBERTa model for questions, from its safetensors to an ONNX graph in 8 bits."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import GraphProto, ModelProto, TensorProto, helper, numpy_helper
from safetensors import safe_open

#: Processors without VNNI add two products of bytes in 16 bits, where larger weights overflow.
_LARGEST_WEIGHT = 63
_RUNTIME = "com.microsoft"


def converted(weights: Path, config: Path) -> bytes:
    """The graph from one row of `pieces` to their `logits`: a column for starts, one for ends."""
    settings = json.loads(config.read_text(encoding="utf-8"))
    model = ModelProto(ir_version=8)
    model.opset_import.extend([helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)])
    with safe_open(weights, "numpy") as tensors:
        graph = _Builder(model.graph, tensors, settings)
        states = graph.embedded("pieces")
        for layer in range(settings["num_hidden_layers"]):
            states = graph.layer(states, f"roberta.encoder.layer.{layer}")
        logits = graph.node("MatMul", states, tensors.get_tensor("qa_outputs.weight").T)
    model.graph.name = "answers"
    model.graph.input.append(helper.make_tensor_value_info("pieces", TensorProto.INT64, [1, "n"]))
    model.graph.output.append(helper.make_tensor_value_info(logits, TensorProto.FLOAT, [1, "n", 2]))
    return bytes(model.SerializeToString())


class _Builder:
    def __init__(self, graph: GraphProto, tensors: Any, settings: dict[str, Any]):
        self._graph, self._tensor, self._settings = graph, tensors.get_tensor, settings

    def node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        """Add a node, and give the name of its output. An array becomes a constant."""
        output = f"{operator}{len(self._graph.node)}"
        names = [one if isinstance(one, str) else f"{output}.{at}" for at, one in enumerate(inputs)]
        for name, one in zip(names, inputs, strict=True):
            if not isinstance(one, str):
                self._graph.initializer.append(numpy_helper.from_array(one, name))
        self._graph.node.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def embedded(self, pieces: str) -> str:
        words, places, segments = (
            self._tensor(f"roberta.embeddings.{name}_embeddings.weight")
            for name in ("word", "position", "token_type")
        )
        rows, scales = _rounded(words, 127)
        looked_up = self.node("Cast", self.node("Gather", rows, pieces), to=TensorProto.FLOAT)
        own = self.node("Mul", looked_up, self.node("Gather", scales[:, None], pieces))
        # RoBERTa counts places from one past its padding mark.
        places = places[self._settings["pad_token_id"] + 1 :] + segments[0]
        placed = self.node("Slice", places, np.array([0]), self.node("Shape", pieces, start=1))
        return self._normed(own, placed, "roberta.embeddings")

    def layer(self, states: str, name: str) -> str:
        attended = self.node(
            "MultiHeadAttention",
            *(self._dense(states, f"{name}.attention.self.{x}") for x in ("query", "key", "value")),
            num_heads=self._settings["num_attention_heads"],
            domain=_RUNTIME,
        )
        mixed = self._dense(attended, f"{name}.attention.output.dense")
        states = self._normed(states, mixed, f"{name}.attention.output")
        wide = self.node("Gelu", self._dense(states, f"{name}.intermediate.dense"), domain=_RUNTIME)
        return self._normed(states, self._dense(wide, f"{name}.output.dense"), f"{name}.output")

    def _dense(self, states: str, name: str) -> str:
        rows, scales = _rounded(self._tensor(f"{name}.weight"), _LARGEST_WEIGHT)
        product = self.node("DynamicQuantizeMatMul", states, rows.T, scales, domain=_RUNTIME)
        return self.node("Add", product, self._tensor(f"{name}.bias"))

    def _normed(self, states: str, added: str, name: str) -> str:
        return self.node(
            "LayerNormalization",
            self.node("Add", states, added),
            *(self._tensor(f"{name}.LayerNorm.{part}") for part in ("weight", "bias")),
            epsilon=self._settings["layer_norm_eps"],
        )


def _rounded(rows: NDArray[np.float32], largest: int) -> tuple[NDArray[np.int8], NDArray[Any]]:
    """Bytes, and a scale for each row."""
    scales = np.maximum(rows.max(axis=1), -rows.min(axis=1)).clip(1e-9) / np.float32(largest)
    rows /= scales[:, None]
    return np.rint(rows, out=rows).astype(np.int8), scales
