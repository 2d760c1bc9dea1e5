"""The reader's view of a query: its words' vectors, and how its tree joins each two of them."""

from typing import NamedTuple, Self

import numpy as np

from cg_neo4j.learning.arrays import Floats
from cg_neo4j.reader import Analysis, labels
from cg_neo4j.reader.analysis import WIDTH
from cg_neo4j.reader.network import unit_vector
from cg_neo4j.subnets.query import Query
from cg_neo4j.text.encoder import pooling

# These put marks of 0 or 1, and vectors of length 1, on the scale of the reader's vectors.
_MARK_GAIN, _UNIT_GAIN = 3, 12
_FARTHEST = 4

PAIR_WIDTH = _FARTHEST**2 + 3
PLACED_WIDTH = WIDTH + len(labels.DEPENDENCIES) + PAIR_WIDTH
"""The part of a token's row that depends on its place in the query. It comes first."""
TOKEN_WIDTH = PLACED_WIDTH + WIDTH


class Vectors(NamedTuple):
    """A row for each token, and one for each ordered pair of tokens."""

    tokens: Floats
    pairs: Floats

    @classmethod
    def of(cls, query: Query) -> Self:
        analysis, words = query.analysis, query.analysis.words
        means = pooling([(w.start, w.end) for w in words], [(t.start, t.end) for t in query.tokens])
        alone = np.stack([unit_vector(word.text) for word in words])
        kinds = np.zeros((len(words), len(labels.DEPENDENCIES)), np.float32)
        kinds[range(len(words)), [labels.DEPENDENCIES.index(word.dependency) for word in words]] = 1
        heads = analysis.principals(query.tokens)
        pairs = _MARK_GAIN * _ties(analysis, alone)[heads][:, heads]
        to_previous = np.vstack((np.zeros_like(pairs[0, :1]), pairs.diagonal(1).T))
        by_word = np.hstack((analysis.vectors, _MARK_GAIN * kinds, _UNIT_GAIN * alone))
        return cls(np.hstack((to_previous, means @ by_word)), pairs)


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
