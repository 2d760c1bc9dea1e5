"""The chance of each mention's antecedents in a document, by the head for antecedents."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.reader import network, pairs
from cg_neo4j.reader.analysis import WIDTH, Analysis, Floats

#: So many mentions are made ready at a time, so that the arrays stay small.
_BLOCK = 256
#: A lower chance changes no choice, and is left out.
_LEAST = 0.005


def located(document: Sequence[Analysis]) -> tuple[pairs.Places, Floats]:
    """A document's mentions, numbered through all its sentences, and its words' vectors."""
    places = pairs.places([([w.text for w in each.words], each.mentions) for each in document])
    nothing = np.zeros((0, WIDTH), np.float32)
    return places, np.concatenate([nothing, *(each.vectors for each in document)])


class Antecedents:
    """By a mention's number, the chance of each likely antecedent. The rest is that of none.

    Few mentions are ever asked about, so the head scores each one when it is.
    """

    def __init__(self, document: Sequence[Analysis]):
        self._places, self._vectors = located(document)
        self._blocks: dict[int, tuple[int, Floats, dict[str, NDArray[Any]]]] = {}
        self._found: dict[int, dict[int, float]] = {}

    def __getitem__(self, mention: int) -> dict[int, float]:
        if mention not in self._found:
            self._found[mention] = self._scored(mention)
        return self._found[mention]

    def _scored(self, mention: int) -> dict[int, float]:
        if not 0 <= mention < len(self._places.starts):
            raise IndexError(mention)
        first, spans, inputs = self._block(mention - mention % _BLOCK)
        row = slice(mention - first, mention - first + 1)
        own = {name: table[row].astype(np.int64) for name, table in inputs.items()}
        candidates = own.pop("candidates")
        others = spans[candidates, spans.shape[1] // 2 :]
        [[chances]] = network.call("antecedents", spans=spans[row], others=others, **own)
        likely = chances > _LEAST
        numbers = candidates[0, likely] + first
        return dict(zip(numbers.tolist(), chances[likely].tolist(), strict=True))

    def _block(self, start: int) -> tuple[int, Floats, dict[str, NDArray[Any]]]:
        """From the first candidate of a block's mentions on, each one's vector and pairs."""
        if start not in self._blocks:
            first = max(start - pairs.BEFORE, 0)
            block, words = self._places.cut(slice(first, start + _BLOCK + pairs.AFTER))
            inputs = pairs.antecedent_inputs(block)
            edges = {name: inputs.pop(name) for name in ("starts", "ends", "sorts")}
            [spans] = network.call("mentions", vectors=self._vectors[words], **edges)
            self._blocks[start] = first, spans, {n: t.astype(np.int16) for n, t in inputs.items()}
        return self._blocks[start]
