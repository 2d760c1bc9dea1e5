"""The reader's view of a query: its words' vectors, and how its tree joins each two of them."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.reader import Analysis, analyse, labels
from cg_neo4j.reader.network import unit_vector
from cg_neo4j.subnets.query import Query
from cg_neo4j.text.encoder import pooling

Floats = NDArray[np.float32]

# These put marks of 0 or 1, and vectors of length 1, on the scale of the reader's vectors.
_MARK_GAIN, _UNIT_GAIN = 3, 12
_FARTHEST = 4


class Vectors(NamedTuple):
    """A row for each token, and one for each ordered pair of tokens."""

    tokens: Floats
    pairs: Floats

    @classmethod
    def none(cls, query: Query) -> Self:
        count = len(query)
        return cls(np.zeros((count, 0), np.float32), np.zeros((count, count, 0), np.float32))

    @classmethod
    def of(cls, query: Query) -> Self:
        [analysis] = analyse([query.text])
        words = analysis.words
        means = pooling([(w.start, w.end) for w in words], [(t.start, t.end) for t in query.tokens])
        alone = np.stack([unit_vector(word.text) for word in words])
        kinds = np.eye(len(labels.DEPENDENCIES))[
            [labels.DEPENDENCIES.index(word.dependency) for word in words]
        ]
        tokens = means @ np.hstack((analysis.vectors, _UNIT_GAIN * alone, _MARK_GAIN * kinds))
        heads = analysis.principals(query.tokens)
        pairs = _MARK_GAIN * _ties(analysis, alone)[heads][:, heads]
        to_previous = np.vstack((np.zeros_like(pairs[0, :1]), pairs.diagonal(1).T))
        return cls(np.hstack((tokens, to_previous), dtype=np.float32), pairs.astype(np.float32))


def _ties(analysis: Analysis, alone: Floats) -> Floats:
    """For each two words: the steps up and down the tree, a shared name, and their likeness."""
    count = len(analysis.words)
    step, named = np.zeros((2, count, count), np.float32)
    for at, word in enumerate(analysis.words):
        if word.head is not None:
            step[at, word.head] = 1
    for mention in analysis.mentions:
        named[mention.start : mention.end, mention.start : mention.end] = 1
    ups = [np.linalg.matrix_power(step, power) for power in range(_FARTHEST)]
    paths = [up @ down.T for up in ups for down in ups]
    placed = analysis.vectors / np.linalg.norm(analysis.vectors, axis=1, keepdims=True)
    return np.stack([*paths, named, placed @ placed.T, alone @ alone.T], axis=2)
