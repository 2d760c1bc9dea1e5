"""The network: word states from features and vectors, and kinds and edges from the states."""

from dataclasses import dataclass

import numpy as np

from cg_neo4j.agent.learner.features import COLUMNS, Words
from cg_neo4j.agent.learner.pairs import KINDS, PAIR_FEATURES, ROLE_FEATURES, VIEWS, Pairs
from cg_neo4j.learning.arrays import Floats, Indices, Weights
from cg_neo4j.learning.tape import EXACT, Operations

#: What a word is told of the words on either side.
_SHARED = [COLUMNS.index(name) for name in ("word", "tag", "class", "arc")]
#: A feature has a row of weights for its own word, for the one after and for the one before.
_SIDES = 3


@dataclass(frozen=True)
class Settings:
    """The network's size, and how it is trained.

    They were chosen on two folds of the news graphs, where settings near them score the same.
    """

    width: int = 64
    edge_width: int = 32
    epochs: int = 8
    batch: int = 16
    least_steps: int = 100
    rate: float = 0.006
    decay: float = 1.0
    feature_dropout: float = 0.15
    vector_dropout: float = 0.6
    pair_dropout: float = 0.3
    dropout: float = 0.2
    edge_weight: float = 0.3
    row_factor: float = 50
    seed: int = 0


_USUAL = Settings()


def initial(settings: Settings, vector_width: int) -> dict[str, Floats]:
    """Weights that know no feature yet."""
    random = np.random.default_rng(settings.seed)

    def matrix(rows: int, columns: int, scale: float | None = None) -> Floats:
        return random.standard_normal((rows, columns), np.float32) * (scale or rows**-0.5)

    width, edge = settings.width, settings.edge_width
    return {
        "features": np.zeros((0, width), np.float32),
        "vectors": matrix(vector_width, width, 0.02),
        "kinds": matrix(width, len(KINDS), 0.1),
        "kinds bias": np.zeros(len(KINDS), np.float32),
        "views": matrix(VIEWS * width, edge),
        "roles": matrix(ROLE_FEATURES, edge, 0.3),
        "sources": matrix(edge, edge),
        "targets": matrix(edge, edge),
        "pairs": np.zeros((PAIR_FEATURES, edge), np.float32),
        "edges": matrix(edge, 1),
        "edges bias": np.full(1, -1, np.float32),
    }


def grown(weights: Weights, features: int, vector_width: int) -> dict[str, Floats]:
    """A copy with room for so many features and for vectors so wide. The new ones say nothing."""
    copy = {name: array.copy() for name, array in weights.items()}
    for name, rows in (("features", _SIDES * features), ("vectors", vector_width)):
        copy[name] = np.pad(copy[name], [(0, rows - len(copy[name])), (0, 0)])
    return copy


def rows_of(words: Words) -> Indices:
    """For each word, a column with its rows of the table of features. Row 0 says nothing."""
    own, layout = words.features * _SIDES, words.layout
    before = np.roll(own[_SHARED] + 1, 1, axis=1) * (layout.before > 0)
    after = np.roll(own[_SHARED] + 2, -1, axis=1) * (layout.after > 0)
    return np.vstack([own, before, after])


class Network:
    """Takes one sentence, or many end to end. With a tape, it runs as it does in training."""

    def __init__(self, weights: Weights, do: Operations = EXACT, settings: Settings = _USUAL):
        self.weights, self.settings, self._do = weights, settings, do

    def states(self, rows: Indices, vectors: Floats) -> Floats:
        """A row for each word."""
        do, weights, settings = self._do, self.weights, self.settings
        named = do.looked_up(weights["features"], rows, settings.feature_dropout)
        vectors = do.dropout(vectors, settings.vector_dropout)
        states = do.relu(do.add(named, do.product(vectors, weights["vectors"], constant=True)))
        return do.dropout(states, settings.dropout)

    def kinds(self, states: Floats) -> Floats:
        """For each word, the logit of each label."""
        return self._do.layer(states, self.weights["kinds"], self.weights["kinds bias"])

    def edges(self, states: Floats, pairs: Pairs) -> Floats:
        """A column with the logit of an edge for each pair."""
        do, weights, settings = self._do, self.weights, self.settings
        nodes = do.product(do.beside(states, pairs.views), weights["views"])
        nodes = do.relu(do.add(nodes, do.summed(weights["roles"], pairs.roles)))
        sources = do.beside(do.product(nodes, weights["sources"]), pairs.sources)
        targets = do.beside(do.product(nodes, weights["targets"]), pairs.targets)
        named = do.looked_up(weights["pairs"], pairs.features, settings.pair_dropout)
        hidden = do.add(do.add(do.add(sources, targets), named), do.times(sources, targets))
        hidden = do.dropout(do.relu(hidden), settings.dropout)
        return do.layer(hidden, weights["edges"], weights["edges bias"])
