"""Exact inference over the trees that have a given root.

`scores[parent, child]` is an edge's log weight. The diagonal and the root's column are ignored.
"""

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]

# Edges further than this below a child's best are raised to it, so that the Laplacian can be
# inverted even when the best parents form a circle.
_RANGE = 25.0


def marginals(scores: Scores, root: int) -> Scores:
    """Each edge's probability, by the matrix-tree theorem."""
    count = len(scores)
    itself = np.eye(count, dtype=bool)
    if count == 1:
        return np.zeros((1, 1))
    others = np.where(itself, -np.inf, scores)
    weights = np.exp(np.maximum(others - others.max(axis=0), -_RANGE))
    weights[itself] = weights[:, root] = 0
    laplacian = np.diag(weights.sum(axis=0)) - weights
    laplacian[root] = itself[root]
    inverse = np.linalg.inv(laplacian)
    inverse[:, root] = 0
    return np.asarray(np.clip(weights * (inverse.diagonal() - inverse.T), 0, 1))


def best_tree(scores: Scores, root: int) -> list[int | None]:
    """Each node's parent in the tree with the highest total (Chu, Liu and Edmonds)."""
    parents = _contracted(np.array(scores, dtype=float), root)
    return [None if node == root else int(parent) for node, parent in enumerate(parents)]


def _contracted(scores: Scores, root: int) -> NDArray[np.intp]:
    np.fill_diagonal(scores, -np.inf)
    parents: NDArray[np.intp] = scores.argmax(axis=0)
    parents[root] = root
    circle = _circle(parents.tolist(), root)
    if not circle:
        return parents
    # The circle becomes one node, the last. An edge into it displaces one of the circle's own.
    rest = [node for node in range(len(scores)) if node not in circle]
    entering = scores[np.ix_(rest, circle)] - scores[parents[circle], circle]
    leaving = scores[np.ix_(circle, rest)]
    smaller = np.zeros((len(rest) + 1, len(rest) + 1))
    smaller[:-1, :-1] = scores[np.ix_(rest, rest)]
    smaller[:-1, -1] = entering.max(axis=1)
    smaller[-1, :-1] = leaving.max(axis=0)
    *chosen, source = _contracted(smaller, rest.index(root))
    for at, (node, parent) in enumerate(zip(rest, chosen, strict=True)):
        parents[node] = rest[parent] if parent < len(rest) else circle[leaving[:, at].argmax()]
    parents[circle[entering[source].argmax()]] = rest[source]
    return parents


def _circle(parents: list[int], root: int) -> list[int]:
    settled = {root}
    for node in range(len(parents)):
        path: dict[int, int] = {}
        while node not in settled and node not in path:
            path[node] = len(path)
            node = parents[node]
        if node in path:
            return list(path)[path[node] :]
        settled.update(path)
    return []
