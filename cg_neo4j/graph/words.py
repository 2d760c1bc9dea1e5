"""A sentence's graph word by word, as episodes, statistics and learners see it."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

from cg_neo4j.graph.conceptual import Edge, Graph, Kind, Node
from cg_neo4j.text.tokens import Token, tokenize


@dataclass(frozen=True, slots=True)
class WordGraph:
    """A kind for each token, or None where it is left out, and edges between token positions.

    `splits` are the tokens that open a node although the token before has their kind and edges.
    """

    text: str
    tokens: tuple[Token, ...]
    kinds: tuple[Kind | None, ...]
    edges: frozenset[Edge]
    splits: frozenset[int] = frozenset()

    @classmethod
    def of(cls, graph: Graph) -> Self:
        """Give each token its node's kind and edges. A node's border inside a token cuts it."""
        tokens = _cut(tokenize(graph.text), sorted({at for n in graph.nodes for at in n.span}))
        starts = [token.start for token in tokens]
        members = [
            range(bisect_left(starts, node.span[0]), bisect_left(starts, node.span[1]))
            for node in graph.nodes
        ]
        kinds: list[Kind | None] = [None] * len(tokens)
        for node, positions in zip(graph.nodes, members, strict=True):
            for position in positions:
                kinds[position] = node.kind
        edges = frozenset((i, j) for a, b in graph.edges for i in members[a] for j in members[b])
        words = cls(graph.text, tokens, tuple(kinds), edges)
        splits = {own[0] for own in members if own} - {group[0] for group in words.groups()}
        return replace(words, splits=frozenset(splits))

    @property
    def words(self) -> list[int]:
        """The positions of the tokens that are not set aside."""
        return [position for position, token in enumerate(self.tokens) if token.is_word]

    def groups(self) -> list[list[int]]:
        """The canonical grouping: adjacent tokens of one kind with the same edges, and no split."""
        # Each token's sources and targets, as the bits of a number.
        count = len(self.kinds)
        ends = [0] * count
        for source, target in self.edges:
            ends[source] |= 1 << target
            ends[target] |= 1 << (count + source)
        groups: list[list[int]] = []
        last = None
        for at, kind in enumerate(self.kinds):
            if kind is not None:
                if kind is last and ends[at - 1] == ends[at] and at not in self.splits:
                    groups[-1].append(at)
                else:
                    groups.append([at])
            last = kind
        return groups

    def graph(self) -> Graph:
        """The same graph with one node for each of `groups`, in the order of the text."""
        nodes: list[Node] = []
        owner = [0] * len(self.tokens)
        for number, group in enumerate(self.groups()):
            start, end = self.tokens[group[0]].start, self.tokens[group[-1]].end
            kind = self.kinds[group[0]]
            assert kind is not None
            for at in group:
                owner[at] = number
            nodes.append(Node(self.text[start:end], kind, start, end))
        edges = sorted({(owner[source], owner[target]) for source, target in self.edges})
        return Graph(self.text, tuple(nodes), tuple(edges))


def canonical(graph: Graph) -> Graph:
    """The one grouping in which sentence graphs are stored, matched and printed."""
    return WordGraph.of(graph).graph() if graph.text else graph


def joined(graph: Graph) -> Graph:
    """The canonical graph without its splits, which groups one that was drawn word by word."""
    return replace(WordGraph.of(graph), splits=frozenset()).graph()


def moved(graph: Graph, text: str) -> Graph:
    """The canonical graph on another spelling of its sentence: one with the same `sentence_key`."""
    if text == graph.text:
        return canonical(graph)
    old, new = ([at for at, c in enumerate(t) if not c.isspace()] for t in (graph.text, text))
    nodes: dict[int, Node] = {}
    for position, node in enumerate(graph.nodes):
        # Slicing drops what lay on a closing stop that the new spelling lacks.
        if places := new[bisect_left(old, node.span[0]) : bisect_left(old, node.span[1])]:
            start, end = places[0], places[-1] + 1
            nodes[position] = Node(text[start:end], node.kind, start, end)
    number = {position: n for n, position in enumerate(nodes)}
    edges = tuple((number[a], number[b]) for a, b in graph.edges if a in nodes and b in nodes)
    return canonical(Graph(text, tuple(nodes.values()), edges))


def _cut(tokens: tuple[Token, ...], borders: list[int]) -> tuple[Token, ...]:
    pieces: list[Token] = []
    for token in tokens:
        inside = borders[bisect_right(borders, token.start) : bisect_left(borders, token.end)]
        if not inside:
            pieces.append(token)
            continue
        for start, end in pairwise([token.start, *inside, token.end]):
            text = token.text[start - token.start : end - token.start]
            pieces.append(Token(text, start, end, token.is_word))
    return tuple(pieces)
