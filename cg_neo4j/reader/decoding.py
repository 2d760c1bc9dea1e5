"""From scores to the best well-formed structure: a tree, and a sequence of names."""

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.reader.labels import NAME_TAGS

Scores = NDArray[np.floating]

_TAGS = np.arange(NAME_TAGS)
#: Whether the column's tag may follow the row's: a name goes on only in its own type.
_FOLLOWS = (_TAGS % 2 == 1) | (_TAGS == 0) | ((_TAGS[:, None] + 1) // 2 == _TAGS // 2)


def tree(scores: Scores) -> list[int]:
    """Each word's head in the best tree with one root, counting words from 1 and the root as 0.

    `scores` has a row for each word, and a column for the root and for each word.
    """
    heads: list[int] = scores.argmax(axis=1).tolist()
    if heads.count(0) == 1 and not _cycle([0, *heads]):
        return heads
    square = np.zeros((scores.shape[1],) * 2)
    square[1:] = scores
    # At this price for each root, the best tree has no more than the one that it needs.
    square[:, 0] -= 1 + len(square) * np.ptp(square)
    np.fill_diagonal(square, -np.inf)
    return _arborescence(square)[1:]


def _cycle(heads: list[int]) -> list[int]:
    walk = [0] * len(heads)
    for start in range(1, len(heads)):
        at = start
        while at and not walk[at]:
            walk[at], at = start, heads[at]
        if at and walk[at] == start:
            cycle = [at]
            while heads[cycle[-1]] != at:
                cycle.append(heads[cycle[-1]])
            return cycle
    return []


def _arborescence(scores: Scores) -> list[int]:
    """Chu and Liu (1965) and Edmonds (1967): shrink a cycle to one node, solve, and open it."""
    heads: list[int] = [0, *scores[1:].argmax(axis=1).tolist()]
    if not (cycle := _cycle(heads)):
        return heads
    rest = [at for at in range(len(heads)) if at not in cycle]
    order, size = np.array(rest + cycle), len(rest)
    moved = scores.take(order, 0).take(order, 1)
    gains = moved[size:, :size] - moved[size:].max(axis=1, keepdims=True)
    offers = moved[:size, size:]
    smaller = moved[: size + 1, : size + 1].copy()
    smaller[-1, :-1], smaller[:-1, -1] = gains.max(axis=0), offers.max(axis=1)
    smaller[-1, -1] = -np.inf
    *outer, entry = _arborescence(smaller)
    for at, head in enumerate(outer):
        heads[rest[at]] = rest[head] if head < len(rest) else cycle[offers[at].argmax()]
    heads[cycle[gains[:, entry].argmax()]] = rest[entry]
    return heads


def names(scores: Scores) -> list[int]:
    """The best tags for names in which each name opens before it goes on (Viterbi, 1967)."""
    tags = scores.argmax(axis=1)
    if _FOLLOWS[0, tags[0]] and _FOLLOWS[tags[:-1], tags[1:]].all():
        return list(tags.tolist())
    steps = np.where(_FOLLOWS, 0, -np.inf)
    best, trail = np.where(_TAGS == 0, 0, -np.inf), []
    for row in scores:
        ways = best[:, None] + steps
        trail.append(ways.argmax(axis=0))
        best = ways.max(axis=0) + row
    path = [int(best.argmax())]
    for back in trail[:0:-1]:
        path.append(int(back[path[-1]]))
    return path[::-1]


def chances(scores: NDArray[np.float32], heads: list[int]) -> NDArray[np.float64]:
    """The probability of each word's head among all that it could have."""
    chosen = scores[np.arange(len(heads)), heads]
    odds = np.exp(np.minimum(scores - chosen[:, None], 30), dtype=np.float64)
    found: NDArray[np.float64] = 1 / odds.sum(axis=1)
    return found
