"""Exact inference over the ways to cut a query into stretches (a semi-Markov chain).

`scores[start, length - 1]` is the log weight of one stretch, and minus infinity where it is not
allowed. Every stretch of one token must be allowed.
"""

import heapq

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.graph.subnet import Span

Scores = NDArray[np.float64]


def marginals(scores: Scores) -> tuple[Scores, Scores]:
    """Each stretch's probability and each log partition, for a batch of queries of one length.

    Pad a shorter query with stretches of one token and score 0.
    """
    batch, count, longest = scores.shape
    before = np.full((batch, count + longest + 1), -np.inf)
    after = before.copy()
    before[:, 0] = after[:, count] = 0
    for start in range(count):
        ends = before[:, start + 1 : start + 1 + longest]
        np.logaddexp(ends, before[:, start, None] + scores[:, start], out=ends)
    for start in reversed(range(count)):
        ways = scores[:, start] + after[:, start + 1 : start + 1 + longest]
        after[:, start] = np.logaddexp.reduce(ways, axis=1)
    total = after[:, 0]
    ending = np.arange(count)[:, None] + np.arange(1, longest + 1)
    through = before[:, :count, None] + scores + after[:, ending]
    return np.exp(through - total[:, None, None]), total


def best_choices(kept: Scores, skipped: Scores, limit: int) -> list[tuple[float, tuple[Span, ...]]]:
    """The best sets of stretches that do not overlap, with their scores, the best first.

    A token in no stretch adds its score in `skipped`.
    """
    best: list[list[tuple[float, tuple[Span, ...]]]] = [[(0.0, ())]]
    table, outside = kept.tolist(), skipped.tolist()
    for end in range(1, len(table) + 1):
        ways = [(score + outside[end - 1], spans) for score, spans in best[end - 1]]
        for start in range(max(0, end - kept.shape[1]), end):
            if (gain := table[start][end - start - 1]) > -np.inf:
                ways += [(score + gain, (*spans, (start, end))) for score, spans in best[start]]
        best.append(heapq.nlargest(limit, ways))
    return best[-1]
