"""The encoder's view of a query: its states, and the attention between its tokens.

Attention shows which words belong together, which helps to find both keywords and their parents.
"""

from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self, cast

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.downloads import file_sha256
from cg_neo4j.formats.files import replacing
from cg_neo4j.progress import Progress, silent
from cg_neo4j.subnets.query import Query
from cg_neo4j.text import encoder

Floats = NDArray[np.float32]

STATES = (1, 4)
"""The layers whose states are read. Attention is read from all up to the last of them."""
MAX_PIECES = 254
"""Tokens past so many word pieces get zero vectors."""

# Puts attention on the scale of the states.
_GAIN = 3


class Vectors(NamedTuple):
    """A row for each token, and one for each ordered pair of tokens."""

    tokens: Floats
    pairs: Floats

    @classmethod
    def none(cls, query: Query) -> "Vectors":
        count = len(query)
        return cls(np.zeros((count, 0), np.float32), np.zeros((count, count, 0), np.float32))


class QueryEncoder(encoder.Encoder):
    """The sentence encoder, cut so as to show more of its work."""

    _loaded: ClassVar[dict[Path, encoder.Encoder]] = {}

    @classmethod
    def load(cls, progress: Progress = silent) -> Self:
        return cast(Self, super().load(progress))

    def read(self, query: Query) -> Vectors:
        encoding = self._encode(query.text)
        ids = np.array([[encoder.OPENING, *encoding.ids[:MAX_PIECES], encoder.CLOSING]], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": ids * 0}
        outputs = self._attending.run(None, feed)
        pieces = [(0, 0), *encoding.offsets[:MAX_PIECES], (0, 0)]
        means = encoder.pooling(pieces, [(token.start, token.end) for token in query.tokens])
        states = [means @ layer[0] for layer in outputs[: len(STATES)]]
        heads = np.concatenate(outputs[len(STATES) :], axis=1)[0]
        attention = _GAIN * np.sqrt(means @ heads @ np.sign(means).T)
        pairs = np.concatenate((attention.transpose(1, 2, 0), attention.T), axis=2)
        to_previous = np.vstack((np.zeros_like(pairs[0, :1]), pairs.diagonal(1).T))
        return Vectors(np.hstack((*states, to_previous)), pairs)

    @cached_property
    def _attending(self) -> Any:
        return encoder.start_session(_with_attention(self._model))


def _with_attention(model: Path) -> Path:
    """The model's lower layers with more outputs, in a file whose name holds its checksum."""
    prefix = f"attention-{'-'.join(map(str, STATES))}"
    for path in model.parent.glob(f"{prefix}-*.onnx"):
        if path.stem.endswith(file_sha256(path)):
            return path
    import hashlib

    import onnx

    outputs = [f"/encoder/layer.{at - 1}/output/LayerNorm/Add_1_output_0" for at in STATES]
    outputs += [f"/encoder/layer.{at}/attention/self/Softmax_output_0" for at in range(max(STATES))]
    whole = onnx.load(model)
    whole.graph.value_info.extend(
        onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs
    )
    inputs = [value.name for value in whole.graph.input]
    content = onnx.utils.Extractor(whole).extract_model(inputs, outputs).SerializeToString()
    path = model.with_name(f"{prefix}-{hashlib.sha256(content).hexdigest()}.onnx")
    with replacing(path) as file:
        file.write(content)
    return path
