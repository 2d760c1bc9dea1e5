"""The network: word states from features and vectors, and kinds and edges from the states."""

from dataclasses import dataclass

import numpy as np

from cg_neo4j.agent.learner.pairs import KINDS, PAIR_FEATURES, ROLE_FEATURES, VIEWS, Pairs
from cg_neo4j.learning.arrays import Floats, Indices, Weights
from cg_neo4j.learning.tape import EXACT, Operations


@dataclass(frozen=True)
class Settings:
    """The network's size, and how it is trained."""

    width: int = 32
    layers: int = 1
    edge_width: int = 32
    epochs: int = 8
    batch: int = 16
    least_steps: int = 100
    rate: float = 0.008
    decay: float = 0.1
    feature_dropout: float = 0.2
    vector_dropout: float = 0.3
    dropout: float = 0.1
    edge_weight: float = 1.0
    seed: int = 0


def initial(
    settings: Settings, features: int, vector_width: int, random: np.random.Generator
) -> dict[str, Floats]:
    """Weights to start training from."""

    def matrix(rows: int, columns: int, scale: float | None = None) -> Floats:
        return random.standard_normal((rows, columns), np.float32) * (scale or rows**-0.5)

    width, edge = settings.width, settings.edge_width
    weights = {
        "features": matrix(features, width, 0.02),
        "vectors": matrix(vector_width, width, 0.02),
        "kinds": matrix(width, len(KINDS), 0.05),
        "kinds bias": np.zeros(len(KINDS), np.float32),
        "views": matrix(VIEWS * width, edge),
        "roles": matrix(ROLE_FEATURES, edge, 0.3),
        "sources": matrix(edge, edge),
        "targets": matrix(edge, edge),
        "pairs": matrix(PAIR_FEATURES, edge, 0.3),
        "edges": matrix(edge, 1),
        "edges bias": np.full(1, -1, np.float32),
    }
    for layer in range(settings.layers):
        weights[f"window {layer}"] = matrix(3 * width, width)
        weights[f"window {layer} bias"] = np.zeros(width, np.float32)
    return weights


class Network:
    """Takes one sentence, or many end to end. With a tape, it runs as it does in training."""

    def __init__(self, weights: Weights, settings: Settings, do: Operations = EXACT):
        self.weights, self.settings, self._do = weights, settings, do

    def states(self, features: Indices, vectors: Floats, windows: Indices) -> Floats:
        """A row for each word, which has seen the words near it."""
        do, weights, settings = self._do, self.weights, self.settings
        states = do.summed(weights["features"], features)
        vectors = do.dropout(vectors, settings.vector_dropout)
        states = do.add(states, do.product(vectors, weights["vectors"], constant=True))
        for layer in range(settings.layers):
            seen = do.beside(do.dropout(states, settings.dropout), windows)
            found = do.layer(seen, weights[f"window {layer}"], weights[f"window {layer} bias"])
            states = do.add(states, do.relu(found))
        return do.dropout(states, settings.dropout)

    def kinds(self, states: Floats) -> Floats:
        """For each word, the logit of each label."""
        return self._do.layer(states, self.weights["kinds"], self.weights["kinds bias"])

    def edges(self, states: Floats, pairs: Pairs) -> Floats:
        """A column with the logit of an edge for each pair."""
        do, weights = self._do, self.weights
        nodes = do.product(do.beside(states, pairs.views), weights["views"])
        nodes = do.relu(do.add(nodes, do.summed(weights["roles"], pairs.roles)))
        nodes = do.dropout(nodes, self.settings.dropout)
        sources = do.beside(do.product(nodes, weights["sources"]), pairs.sources)
        targets = do.beside(do.product(nodes, weights["targets"]), pairs.targets)
        hidden = do.add(do.add(sources, targets), do.summed(weights["pairs"], pairs.features))
        hidden = do.add(hidden, do.times(sources, targets))
        return do.layer(do.relu(hidden), weights["edges"], weights["edges bias"])
