"""Linear scores of vectors and named features, fitted by L-BFGS to any smooth loss."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.learning.descent import minimum
from cg_neo4j.reader.analysis import Floats

Scores = NDArray[np.floating[Any]]
Loss = Callable[[list[Scores]], tuple[float, list[Scores]]]
"""From each model's scores to the loss, and its gradient by those scores."""

#: The bias is the weight of a constant this large, so that the penalty holds it only loosely.
_CONSTANT = 3.0


class Features(NamedTuple):
    """A row of numbers and a list of names for each item."""

    dense: Floats
    names: list[list[str]]

    def take(self, rows: Sequence[int]) -> "Features":
        return Features(self.dense[list(rows)], [self.names[at] for at in rows])

    @classmethod
    def joined(cls, parts: Sequence["Features"]) -> "Features":
        names = [row for part in parts for row in part.names]
        return cls(np.concatenate([part.dense for part in parts]), names)


@dataclass(frozen=True)
class Linear:
    """`weights` has a row for each dense column, then one for each name, then the bias."""

    names: list[str]
    weights: Floats

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: at for at, name in enumerate(self.names, -len(self.names) - 1)}

    def weights_of(self, names: Sequence[str]) -> Floats:
        """A row for each name, of zeros where the model has not met it."""
        rows = [self._rows.get(name, 0) for name in names]
        known: Floats = self.weights[rows] * np.array(rows, bool)[:, None]
        return known

    def scores(self, features: Features) -> Floats:
        rows: list[int] = []
        starts, known = [], self._rows
        for names in features.names:
            starts.append(len(rows))
            rows += [-1, *filter(None, map(known.get, names))]
        dense = features.dense @ self.weights[: features.dense.shape[1]]
        return dense + np.add.reduceat(self.weights[rows], starts) if rows else dense


class Design:
    """Features as matrices, for a model with `width` outputs. A name counts as `strength`."""

    def __init__(self, features: Features, width: int, strength: float):
        from scipy.sparse import csr_array

        self._names = sorted({name for row in features.names for name in row})
        places = {name: at for at, name in enumerate(self._names)}
        columns = [places[name] for row in features.names for name in row]
        starts = [0, *accumulate(map(len, features.names))]
        values = np.full(len(columns), strength, np.float32)
        self._sparse = csr_array((values, columns, starts), (len(starts) - 1, len(places)))
        self._mean, self._strength = features.dense.mean(axis=0), strength
        self._dense = features.dense - self._mean
        self.shape = len(self._mean) + len(places) + 1, width

    def scores(self, weights: Floats) -> Floats:
        cut = len(self._mean)
        named: Floats = self._sparse @ weights[cut:-1] + _CONSTANT * weights[-1]
        named += self._dense @ weights[:cut]
        return named

    def gradient(self, slopes: Scores) -> Floats:
        own = slopes.astype(np.float32)
        return np.vstack([(own.T @ self._dense).T, self._sparse.T @ own, _CONSTANT * own.sum(0)])

    def model(self, weights: Floats) -> Linear:
        dense, named = np.split(weights[:-1], [len(self._mean)])
        bias = _CONSTANT * weights[-1] - self._mean @ dense
        return Linear(self._names, np.vstack([dense, self._strength * named, bias]))


def fitted(designs: Sequence[Design], loss: Loss, penalty: float, steps: int) -> list[Linear]:
    """The models that minimise the loss plus `penalty` times half of their weights' squares.

    Held-out scores stop gaining well before the loss stops falling, so few `steps` are needed.
    """
    cuts = list(accumulate(rows * columns for rows, columns in (each.shape for each in designs)))

    def parted(flat: Scores) -> list[tuple[Design, Floats]]:
        parts = np.split(flat.astype(np.float32), cuts[:-1])
        return [(d, part.reshape(d.shape)) for d, part in zip(designs, parts, strict=True)]

    def objective(flat: Scores) -> tuple[float, Scores]:
        value, slopes = loss([design.scores(weights) for design, weights in parted(flat)])
        gradients = [d.gradient(own).ravel() for d, own in zip(designs, slopes, strict=True)]
        return value + penalty * float(flat @ flat) / 2, np.concatenate(gradients) + penalty * flat

    found = minimum(objective, cuts[-1], steps, tolerance=1e-4)
    return [design.model(weights) for design, weights in parted(found)]


def unit(vectors: Floats) -> Floats:
    """Each row with a length of 1, or of 0."""
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return scaled
