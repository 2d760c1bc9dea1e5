"""How alike two graphs of one sentence are (equations 10 to 13 of the 2018 paper), and their shape.

Graphs are compared word by word, so that grouping words into phrases changes no score. A word is
a stretch between white space, whichever way a learner cuts its tokens.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Set
from typing import NamedTuple, Self

from cg_neo4j.graph.conceptual import Edge, Graph, Kind


class WordSets(NamedTuple):
    """A graph's concepts, relations and edges by word position."""

    concepts: frozenset[int]
    relations: frozenset[int]
    edges: frozenset[Edge]

    @classmethod
    def of(cls, graph: Graph) -> Self:
        """A node counts for every word that it touches."""
        words = list(re.finditer(r"\S+", graph.text))
        starts, ends = [word.start() for word in words], [word.end() for word in words]
        covered = [
            range(bisect_right(ends, node.span[0]), bisect_left(starts, node.span[1]))
            for node in graph.nodes
        ]
        kinds: dict[Kind, set[int]] = {kind: set() for kind in Kind}
        for node, positions in zip(graph.nodes, covered, strict=True):
            kinds[node.kind].update(positions)
        edges = frozenset((i, j) for a, b in graph.edges for i in covered[a] for j in covered[b])
        return cls(frozenset(kinds[Kind.CONCEPT]), frozenset(kinds[Kind.RELATION]), edges)


class Scores(NamedTuple):
    """One parse's scores, from 0 to 1: equations 12 and 13, the halves of 12, and 1 if exact."""

    dice: float
    jaccard: float
    nodes: float
    edges: float
    exact: float


class Shape(NamedTuple):
    """The measures of complexity of section 6.2, counted in words.

    `search_space` is the number of edges that could be drawn. `path_length` is the mean length of
    the shortest paths, along the edges' direction, between the words that have one.
    """

    words: int
    nodes: int
    edges: int
    search_space: int
    path_length: float

    @property
    def node_edge_ratio(self) -> float | None:
        return self.nodes / self.edges if self.edges else None


def dice(a: Set[object], b: Set[object]) -> float:
    """Equation 10. Two empty sets are alike."""
    return 2 * len(a & b) / (len(a) + len(b)) if a or b else 1.0


def jaccard(a: Set[object], b: Set[object]) -> float:
    """Equation 11. Two empty sets are alike."""
    return len(a & b) / len(a | b) if a or b else 1.0


def compare(produced: Graph, expected: Graph) -> Scores:
    """Score a parse against the expected graph of the same text."""
    ours, theirs = WordSets.of(produced), WordSets.of(expected)
    concepts, relations, edges = map(dice, ours, theirs)
    nodes = (concepts + relations) / 2
    exact = float(ours == theirs)
    size = sum(map(len, ours))
    weighted = sum(len(a) * jaccard(a, b) for a, b in zip(ours, theirs, strict=True))
    return Scores((nodes + edges) / 2, weighted / size if size else exact, nodes, edges, exact)


def shape(graph: Graph) -> Shape:
    concepts, relations, edges = WordSets.of(graph)
    targets: dict[int, set[int]] = {}
    for source, target in edges:
        targets.setdefault(source, set()).add(target)
    paths = total = 0
    for source in targets:
        reached, layer, length = {source}, {source}, 0
        while layer := set().union(*(targets.get(word, ()) for word in layer)) - reached:
            reached |= layer
            length += 1
            paths, total = paths + len(layer), total + length * len(layer)
    return Shape(
        len(graph.text.split()),
        len(concepts) + len(relations),
        len(edges),
        2 * len(concepts) * len(relations),
        total / paths if paths else 0.0,
    )
