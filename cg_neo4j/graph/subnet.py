"""The query subnet, a rooted tree of a query's keywords, and the metrics between two of them."""

from bisect import bisect_left
from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise

from cg_neo4j.errors import InputError

Span = tuple[int, int]
"""A start and an exclusive end."""


class Form(StrEnum):
    """The semantic forms of section 3.1 of the 2012 paper."""

    UNIT = "unit"
    CLASS = "class"
    RELATION = "relation"
    SYSTEM = "system"


@dataclass(frozen=True, slots=True)
class Keyword:
    """A stretch of a query. `parent` is a position in the subnet's nodes, or None at the root."""

    label: str
    form: Form
    start: int
    end: int
    parent: int | None

    @property
    def span(self) -> Span:
        return self.start, self.end


@dataclass(frozen=True, slots=True)
class Subnet:
    """One tree of keywords, or none, which cannot be built in an invalid state.

    Every label is a stretch of the text, no two overlap, and every keyword leads to the one root.
    """

    text: str
    nodes: tuple[Keyword, ...] = ()

    def __post_init__(self) -> None:
        for node in self.nodes:
            self._check_keyword(node)
        for a, b in pairwise(sorted(self.nodes, key=lambda node: node.span)):
            if a.end > b.start:
                raise InputError(f"the keywords {a.label!r} and {b.label!r} overlap")
        roots = [repr(node.label) for node in self.nodes if node.parent is None]
        if self.nodes and len(roots) != 1:
            raise InputError(
                f"the subnet has {f'the roots {_listed(roots)}' if roots else 'no root'}",
                remedy="Exactly one keyword has no parent.",
            )
        reached = {position for position, _ in self.walk()}
        if lost := [repr(node.label) for at, node in enumerate(self.nodes) if at not in reached]:
            raise InputError(f"the parents of {_listed(lost)} lead in a circle, not to the root")

    def _check_keyword(self, node: Keyword) -> None:
        if not isinstance(node.form, Form):
            raise InputError(f"the keyword {node.label!r} has {node.form!r} in place of a Form")
        if not node.label.strip():
            raise InputError(f"the keyword at offset {node.start} is empty")
        found = self.text[max(node.start, 0) : node.end]
        if not 0 <= node.start < node.end <= len(self.text) or found != node.label:
            raise InputError(
                f"the keyword {node.label!r} is not the text at offsets {node.start} to "
                f"{node.end}, which is {found!r}"
            )
        if node.parent is not None and not 0 <= node.parent < len(self.nodes):
            raise InputError(f"the parent of {node.label!r}, {node.parent}, is not a keyword")

    @property
    def root(self) -> int | None:
        """The position of the topic, or None where there are no keywords."""
        return next((at for at, node in enumerate(self.nodes) if node.parent is None), None)

    def children(self, node: int) -> list[int]:
        """The positions of the keywords that hang from this one."""
        return [at for at, child in enumerate(self.nodes) if child.parent == node]

    def walk(self) -> Iterator[tuple[int, int]]:
        """Each keyword's position and depth, from the root, a branch at a time."""
        below: dict[int | None, list[int]] = {}
        for position, node in enumerate(self.nodes):
            below.setdefault(node.parent, []).append(position)
        waiting = [(root, 0) for root in below.get(None, [])]
        while waiting:
            position, depth = waiting.pop()
            yield position, depth
            waiting += [(child, depth + 1) for child in reversed(below.get(position, []))]

    def ordered(self) -> "Subnet":
        """The same tree, with its nodes in the order of the text."""
        order = sorted(range(len(self.nodes)), key=lambda at: self.nodes[at].start)
        moved: dict[int | None, int] = {old: new for new, old in enumerate(order)}
        nodes = (self.nodes[at] for at in order)
        return Subnet(self.text, tuple(replace(n, parent=moved.get(n.parent)) for n in nodes))

    def moved(self, text: str) -> "Subnet | None":
        """The same tree on a text that differs only in white space, case and its closing stop.

        None where a keyword was a closing stop that the new text lacks.
        """
        if text == self.text:
            return self
        old, new = ([at for at, c in enumerate(t) if not c.isspace()] for t in (self.text, text))
        nodes = []
        for node in self.nodes:
            places = new[bisect_left(old, node.start) : bisect_left(old, node.end)]
            if not places:
                return None
            start, end = places[0], places[-1] + 1
            nodes.append(replace(node, label=text[start:end], start=start, end=end))
        return Subnet(text, tuple(nodes))

    def _repr_svg_(self) -> str:
        """The picture that a notebook shows."""
        from cg_neo4j.formats import svg

        labels, forms = [n.label for n in self.nodes], [n.form.value for n in self.nodes]
        return svg.tree(labels, forms, [node.parent for node in self.nodes])


def _listed(labels: list[str]) -> str:
    return ", ".join(labels[:5]) + ", ..." * (len(labels) > 5)


def positions(subnet: Subnet) -> set[tuple[Span, Span | None]]:
    """Each keyword's span with its parent's: our reading of the paper's "node position"."""
    nodes = subnet.nodes
    return {(n.span, None if n.parent is None else nodes[n.parent].span) for n in nodes}


def consistency(gold: Subnet, predicted: Subnet) -> float:
    """The consistency index (section 5.1): the share of gold keywords in their right position.

    It ignores extra keywords, except that a gold subnet with none is matched only by none.
    """
    if not gold.nodes:
        return float(not predicted.nodes)
    return len(positions(gold) & positions(predicted)) / len(gold.nodes)


def position_f1(gold: Subnet, predicted: Subnet) -> float:
    """F1 over positions, which extra keywords lower. It is 1 only for the same tree."""
    return _dice(positions(gold), positions(predicted))


def form_f1(gold: Subnet, predicted: Subnet) -> float:
    """F1 over keywords with the right span and the right form."""
    return _dice(*({(node.span, node.form) for node in s.nodes} for s in (gold, predicted)))


def _dice(a: Set[object], b: Set[object]) -> float:
    return 2 * len(a & b) / (len(a) + len(b)) if a or b else 1.0
