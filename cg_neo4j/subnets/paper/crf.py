"""A linear-chain conditional random field (equations 2 to 4), with feature induction.

A sequence is a list of positions, each with the names of the atomic tests that hold there. A
feature pairs a label with one test, with a conjunction of two, or with the label before it.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, hstack, triu

from cg_neo4j.learning.arrays import Weights
from cg_neo4j.learning.descent import minimum

Floats = NDArray[np.float64]
Observed = Sequence[Sequence[str]]

VARIANCE = 2.0
ITERATIONS = 40
CONJUNCTIONS = 300
"""How many are induced in a round."""
SUPPORT = 5
"""A test must hold so often to be part of one."""


def fitted(
    sequences: Sequence[Observed], labels: Sequence[Sequence[int]], prior: Floats, rounds: int
) -> Weights:
    """Maximise the likelihood by L-BFGS, and again after each round of induction.

    The transition weights start at `prior`, which is also the centre of their Gaussian prior.
    """
    positions = [tests for sequence in sequences for tests in sequence]
    names = sorted({test for tests in positions for test in tests})
    atoms = _matrix(positions, {name: column for column, name in enumerate(names)})
    corpus = _Corpus(labels, prior)
    pairs = np.zeros((0, 2), np.intp)
    states, transitions = np.zeros((len(names), len(prior))), prior
    for remaining in reversed(range(rounds + 1)):
        design = _design(atoms, pairs)
        states, transitions = corpus.optimum(design, states, transitions)
        if remaining:
            _, chances, _ = corpus.expectations(design @ states, transitions)
            induced = _induced(atoms, corpus.gold, chances, pairs)
            pairs = np.vstack((pairs, induced))
            states = np.vstack((states, np.zeros((len(induced), len(prior)))))
    return {"tests": np.array(names), "pairs": pairs, "states": states, "transitions": transitions}


class Field:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._columns = {name: column for column, name in enumerate(weights["tests"].tolist())}

    def labels(self, sequence: Observed) -> list[int]:
        """The likeliest labels (equation 4)."""
        if not sequence:
            return []
        atoms = _matrix(sequence, self._columns).toarray()
        first, second = self._weights["pairs"].T
        design = np.hstack((atoms, atoms[:, first] * atoms[:, second]))
        return viterbi(design @ self._weights["states"], self._weights["transitions"])


def viterbi(scores: Floats, transitions: Floats) -> list[int]:
    best, back = scores[0], []
    for row in scores[1:]:
        ways = best[:, None] + transitions
        back.append(ways.argmax(axis=0))
        best = ways.max(axis=0) + row
    path = [int(best.argmax())]
    for pointers in reversed(back):
        path.append(int(pointers[path[-1]]))
    return path[::-1]


class _Corpus:
    """The labelled sequences, laid end to end, and stepped through side by side."""

    def __init__(self, labels: Sequence[Sequence[int]], prior: Floats) -> None:
        self.prior = prior
        self.gold = np.eye(len(prior))[[label for sequence in labels for label in sequence]]
        depth = np.array([at for sequence in labels for at in range(len(sequence))], np.intp)
        self.steps = [np.flatnonzero(depth == at) for at in range(1, depth.max(initial=0) + 1)]
        self.later = np.flatnonzero(depth)
        self.moves = self.gold[self.later - 1].T @ self.gold[self.later]

    def expectations(self, scores: Floats, transitions: Floats) -> tuple[float, Floats, Floats]:
        """The log partition, each position's label probabilities, and the expected transitions."""
        peaks = scores.max(axis=1, keepdims=True)
        weights, moves = np.exp(scores - peaks), np.exp(transitions)
        scales = weights.sum(axis=1, keepdims=True)
        forward, backward = weights / scales, np.ones_like(weights)
        for rows in self.steps:
            reached = forward[rows - 1] @ moves * weights[rows]
            scales[rows] = reached.sum(axis=1, keepdims=True)
            forward[rows] = reached / scales[rows]
        weights /= scales
        for rows in reversed(self.steps):
            backward[rows - 1] = (weights[rows] * backward[rows]) @ moves.T
        expected = forward[self.later - 1].T @ (weights * backward)[self.later] * moves
        return float((np.log(scales) + peaks).sum()), forward * backward, expected

    def optimum(self, design: Any, states: Floats, transitions: Floats) -> tuple[Floats, Floats]:
        start = np.vstack((states, transitions))
        centre = np.vstack((np.zeros_like(states), self.prior))

        def loss(flat: Floats) -> tuple[float, Floats]:
            both = start + flat.reshape(start.shape)
            scores, moves, away = design @ both[: len(states)], both[len(states) :], both - centre
            partition, chances, expected = self.expectations(scores, moves)
            fit = (scores * self.gold).sum() + (moves * self.moves).sum()
            slope = np.vstack((design.T @ (chances - self.gold), expected - self.moves))
            penalty = (away**2).sum() / (2 * VARIANCE)
            return partition - fit + penalty, (slope + away / VARIANCE).ravel()

        both = start + minimum(loss, start.size, ITERATIONS).reshape(start.shape)
        return both[: len(states)], both[len(states) :]


def _induced(
    atoms: Any, gold: Floats, chances: Floats, taken: NDArray[np.intp]
) -> NDArray[np.intp]:
    """The new conjunctions that would raise the likelihood most (McCallum 2003).

    A gain is estimated by one Newton step on the new weights, with all others held still.
    """
    common = np.flatnonzero(atoms.sum(axis=0) >= SUPPORT)
    tests = atoms[:, common]
    first, second = triu(tests.T @ tests >= SUPPORT, k=1).nonzero()
    if not len(first):
        return taken[:0]
    gains = np.zeros(len(first))
    for wanted, chance in zip(gold.T, chances.T, strict=True):
        slope, curve = (
            (tests.T @ diags_array(values) @ tests).tocsr()[first, second]
            for values in (wanted - chance, chance * (1 - chance))
        )
        gains += slope**2 / (2 * (curve + 1 / VARIANCE))
    pairs = np.column_stack((common[first], common[second]))[np.argsort(-gains, kind="stable")]
    as_number = np.array([atoms.shape[1], 1])
    return pairs[~np.isin(pairs @ as_number, taken @ as_number)][:CONJUNCTIONS]


def _design(atoms: Any, pairs: NDArray[np.intp]) -> Any:
    return hstack((atoms, atoms[:, pairs[:, 0]] * atoms[:, pairs[:, 1]]), format="csr")


def _matrix(positions: Observed, columns: dict[str, int]) -> Any:
    rows = [sorted({columns[test] for test in tests if test in columns}) for tests in positions]
    starts = np.cumsum([0, *map(len, rows)])
    members = np.array([column for row in rows for column in row], np.intp)
    return csr_array((np.ones(len(members)), members, starts), shape=(len(rows), len(columns)))
