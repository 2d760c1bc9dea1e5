"""The ways to cut sentences into spans that do not overlap (Sarawagi and Cohen, 2004)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.schemas.linear import Scores
from cg_neo4j.schemas.scanning import Words


class Lattice:
    """A node lies between two words, and an edge is a span or one word that is passed over.

    Scores are given for all sentences' spans in order, and then for all their words.
    """

    def __init__(self, lengths: Sequence[int], spans: Sequence[Sequence[Words]]):
        skips = [[(at, at + 1) for at in range(length)] for length in lengths]
        rows = [(n, *edge) for own in (spans, skips) for n, some in enumerate(own) for edge in some]
        self._sentences, starts, ends = np.array(rows, np.intp).reshape(-1, 3).T
        self._last = np.cumsum(np.array(lengths) + 1) - 1
        self._first = self._last - lengths
        self._sources, self._targets = (self._first[self._sentences] + at for at in (starts, ends))
        self._forward, self._backward = _levels(ends), _levels(starts)[::-1]

    def chances(self, scores: Scores) -> tuple[float, Scores]:
        """The log of the sum over all cuttings, and the chance of each edge."""
        before = self._summed(scores, self._first, self._forward, self._sources, self._targets)
        after = self._summed(scores, self._last, self._backward, self._targets, self._sources)
        totals = before[self._last]
        own = before[self._sources] + scores + after[self._targets] - totals[self._sentences]
        return float(totals.sum()), np.exp(own)

    def _summed(
        self,
        scores: Scores,
        origins: NDArray[np.intp],
        levels: list[NDArray[np.intp]],
        sources: NDArray[np.intp],
        targets: NDArray[np.intp],
    ) -> Scores:
        sums = np.full(self._last[-1] + 1, -np.inf)
        sums[origins] = 0
        for edges in levels:
            np.logaddexp.at(sums, targets[edges], sums[sources[edges]] + scores[edges])
        return sums


def _levels(places: NDArray[np.intp]) -> list[NDArray[np.intp]]:
    """The edges' numbers, in one group for each place."""
    order = np.argsort(places, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(places[order])) + 1)
