"""A query's possible keywords, roots and edges, as candidates for the network."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import chain
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.graph.subnet import Form, Span
from cg_neo4j.learning.arrays import Floats
from cg_neo4j.subnets.features import QueryFeatures
from cg_neo4j.subnets.joints import TreeFeatures
from cg_neo4j.subnets.lexicon import Names
from cg_neo4j.subnets.vectors import Vectors

Played = list[tuple[int, float]]


class TokenRole(IntEnum):
    ALONE = 0
    FIRST = 1
    LAST = 2
    JOINED = 3
    BEFORE = 4
    AFTER = 5
    ROOT = 6
    PARENT = 7
    CHILD = 8
    TOPIC = 9
    LEFT = 10
    RIGHT = 11


ROLES = len(TokenRole)


class Bags(NamedTuple):
    """Rows of weighted members, laid end to end. No row is empty."""

    sizes: NDArray[np.int32]
    members: NDArray[np.integer[Any]]
    weights: Floats

    @classmethod
    def joined(cls, bags: Sequence["Bags"]) -> "Bags":
        return cls(*(np.concatenate(parts) for parts in zip(*bags, strict=True)))

    @property
    def starts(self) -> NDArray[np.int64]:
        return np.asarray(self.sizes.cumsum(dtype=np.int64) - self.sizes)

    def __matmul__(self, x: Floats) -> Floats:
        """The product of its `matrix`, so that a parse need not wait for SciPy's import."""
        terms = x.take(self.members, axis=0) * self.weights[:, None]
        sums: Floats = np.add.reduceat(terms, self.starts)
        return sums

    def matrix(self, columns: int) -> Any:
        from scipy.sparse import csr_array

        starts = np.append(self.starts, len(self.members)).astype(np.int32)
        rows = (self.weights, self.members.astype(np.int32), starts)
        return csr_array(rows, shape=(len(self.sizes), columns))


class QueryProblem(NamedTuple):
    """One query's tokens and candidates.

    Features are hashed. A member of `roles` is `token * ROLES + role`. `pair_vectors` belongs to
    the last candidates, one row each.
    """

    token_vectors: Floats
    token_features: Bags
    candidate_features: Bags
    roles: Bags
    pair_vectors: Floats


class Collector:
    """Collects a query's candidates. Keywords must be added first."""

    def __init__(self, description: QueryFeatures) -> None:
        self._description = description
        self._vectors = Vectors.of(description.query)
        self._tokens = _hashed([description.token(at) for at in range(len(description.query))])
        self._features: list[list[str]] = []
        self._roles: list[Played] = []
        self._pairs: list[Floats] = []

    def add_keywords(self, spans: Iterable[Span], names: Names) -> None:
        count = len(self._description.query)
        for start, end in spans:
            played = [(start * ROLES + TokenRole.ALONE, 1.0)]
            if end - start > 1:
                played = [
                    (start * ROLES + TokenRole.FIRST, 1.0),
                    ((end - 1) * ROLES + TokenRole.LAST, 1.0),
                ]
                played += [(at * ROLES + TokenRole.JOINED, 1.0) for at in range(start + 1, end)]
            if start > 0:
                played.append(((start - 1) * ROLES + TokenRole.BEFORE, 1.0))
            if end < count:
                played.append((end * ROLES + TokenRole.AFTER, 1.0))
            self._features.append(self._description.keyword((start, end), names))
            self._roles.append(played)

    def add_roots(self, spans: Sequence[Span], forms: Sequence[Form]) -> None:
        """One candidate for each keyword."""
        layout = TreeFeatures(self._description, spans, forms)
        self._features += map(layout.root, range(len(spans)))
        self._roles += (_spread(span, TokenRole.ROOT) for span in spans)
        self._pairs.append(np.zeros((len(spans), self._vectors.pairs.shape[2]), np.float32))

    def add_edges(self, spans: Sequence[Span], forms: Sequence[Form], root: int) -> None:
        """One candidate for each edge of `edges`, in its order."""
        layout = TreeFeatures(self._description, spans, forms)
        parents, children = edges(len(spans), root)
        topic = _spread(spans[root], TokenRole.TOPIC)
        above = [_spread(span, TokenRole.PARENT) for span in spans]
        below = [_spread(span, TokenRole.CHILD) for span in spans]
        for parent, child in zip(parents.tolist(), children.tolist(), strict=True):
            left, right = sorted((spans[parent], spans[child]))
            facing = [
                ((left[1] - 1) * ROLES + TokenRole.LEFT, 1.0),
                (right[0] * ROLES + TokenRole.RIGHT, 1.0),
            ]
            self._features.append(layout.edge(parent, child, root))
            self._roles.append(above[parent] + below[child] + facing + topic)
        shares = np.zeros((len(spans), len(self._vectors.tokens)), np.float32)
        for row, (start, end) in zip(shares, spans, strict=True):
            row[start:end] = 1 / (end - start)
        pooled = shares @ np.tensordot(shares, self._vectors.pairs, 1)
        self._pairs.append(pooled[parents, children])

    def take(self) -> QueryProblem:
        """The problem of the candidates added since the last call."""
        played = np.array(list(chain.from_iterable(self._roles)), np.float32).reshape(-1, 2)
        sizes = np.array(list(map(len, self._roles)), np.int32)
        roles = Bags(sizes, played[:, 0].astype(np.uint32), played[:, 1].copy())
        pairs = np.concatenate([self._vectors.pairs[0, :0], *self._pairs])
        problem = QueryProblem(
            self._vectors.tokens, self._tokens, _hashed(self._features), roles, pairs
        )
        self._features, self._roles, self._pairs = [], [], []
        return problem


def edges(count: int, root: int) -> tuple[np.ndarray, np.ndarray]:
    """The parent and the child of every edge that a tree with this root could have."""
    allowed = ~np.eye(count, dtype=bool)
    allowed[:, root] = False
    parents, children = np.nonzero(allowed)
    return parents, children


def _spread(span: Span, role: TokenRole) -> Played:
    """A keyword's tokens, of which the last, usually its head, counts most."""
    start, end = span
    share = 1 / (end - start + 1)
    return [(at * ROLES + role, share * (1 + (at == end - 1))) for at in range(start, end)]


def _hashed(rows: Sequence[Sequence[str]]) -> Bags:
    keys = np.fromiter(map(crc32, map(str.encode, chain.from_iterable(rows))), np.uint32)
    return Bags(np.array(list(map(len, rows)), np.int32), keys, np.ones(len(keys), np.float32))
