"""The conceptual graph: concepts, relations and the edges between them (equation 1)."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby, pairwise

from cg_neo4j.errors import InputError

Edge = tuple[int, int]
"""The positions of an edge's source and target."""


class Kind(StrEnum):
    CONCEPT = "concept"
    RELATION = "relation"


@dataclass(frozen=True, slots=True)
class Node:
    """A concept or a relation.

    `start` and `end` count code points in the graph's text, and are None where it has none. Only
    a concept has a `referent`: the individual that it names, as in CGIF's `[City: Boston]`.
    """

    label: str
    kind: Kind
    start: int | None = None
    end: int | None = None
    referent: str | None = None

    @property
    def span(self) -> tuple[int, int]:
        """The offsets of a node that has a place in a text."""
        if self.start is None or self.end is None:
            raise InputError(f"the node {self.label!r} has no place in the text")
        return self.start, self.end


@dataclass(frozen=True, slots=True)
class Graph:
    """A bipartite graph, which cannot be built in an invalid state.

    With a `text`, every label is a stretch of it and no two overlap. Without one, no node has a
    place. A relation's arcs are in the order in which its edges stand in `edges`.
    """

    text: str
    nodes: tuple[Node, ...] = ()
    edges: tuple[Edge, ...] = ()

    def __post_init__(self) -> None:
        if not self._is_in_order():
            for node in self.nodes:
                self._check_node(node)
            placed = sorted(self.nodes, key=lambda node: node.span) if self.text else []
            for a, b in pairwise(placed):
                if a.span[1] > b.span[0]:
                    raise InputError(f"the nodes {a.label!r} and {b.label!r} overlap")
        count = len(self.nodes)
        for source, target in self.edges:
            if not (0 <= source < count and 0 <= target < count):
                raise InputError(f"the edge [{source}, {target}] names a node that is not there")
            a, b = self.nodes[source], self.nodes[target]
            if a.kind is b.kind:
                raise InputError(
                    f"an edge joins two {a.kind}s, {a.label!r} and {b.label!r}",
                    remedy="An edge joins a concept and a relation.",
                )

    def _is_in_order(self) -> bool:
        """A quick proof that the nodes are valid, which holds for every parse."""
        text, reached = self.text, 0
        for node in self.nodes:
            start, end = node.start, node.end
            if start is None or end is None or node.referent is not None:
                return False
            if not reached <= start < end or text[start:end] != node.label or node.label.isspace():
                return False
            reached = end
        return reached <= len(text)

    def _check_node(self, node: Node) -> None:
        if node.referent is not None and node.kind is Kind.RELATION:
            raise InputError(f"the relation {node.label!r} has a referent")
        if not self.text:
            if node.start is not None or node.end is not None:
                raise InputError(f"the node {node.label!r} has offsets, but the graph has no text")
            return
        start, end = node.span
        if not node.label.strip():
            raise InputError(f"the node at offset {start} is empty")
        if not 0 <= start < end <= len(self.text) or self.text[start:end] != node.label:
            raise InputError(
                f"the node {node.label!r} is not the text at offsets {start} to {end}, "
                f"which is {self.text[max(start, 0) : end]!r}"
            )

    def sources(self, node: int) -> list[int]:
        """The nodes with an edge to this one, in arc order."""
        return [source for source, target in self.edges if target == node]

    def targets(self, node: int) -> list[int]:
        """The nodes that this one has an edge to, in arc order."""
        return [target for source, target in self.edges if source == node]

    def _repr_svg_(self) -> str:
        """The picture that a notebook shows."""
        from cg_neo4j.formats import svg

        return svg.dumps(self)


def runs(kinds: Sequence[Kind | None]) -> list[list[int]]:
    """The positions of each maximal stretch of one kind. Positions with no kind break none."""
    kept = [position for position, kind in enumerate(kinds) if kind is not None]
    return [list(run) for _, run in groupby(kept, key=kinds.__getitem__)]


def chain(kinds: Sequence[Kind | None]) -> list[Edge]:
    """The edges from every member of each run to every member of the next."""
    return [(a, b) for before, after in pairwise(runs(kinds)) for a in before for b in after]
