"""Statistics mined from episodes (Algorithm 2, equations 6 and 7)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from cg_neo4j.graph import Kind, WordGraph
from cg_neo4j.reader import analyse


@dataclass(slots=True)
class KindCounts:
    """How often a word or a tag became a concept, became a relation, or was left out."""

    concept: int = 0
    relation: int = 0
    omitted: int = 0

    @property
    def seen(self) -> int:
        return self.concept + self.relation + self.omitted

    def probability(self, kind: Kind | None) -> float:
        """Equation 7."""
        return int(getattr(self, kind or "omitted")) / self.seen


@dataclass(slots=True)
class EdgeCounts:
    """How often an edge could have been drawn, how often it was, and its summed length in words."""

    seen: int = 0
    drawn: int = 0
    distance: int = 0

    @property
    def probability(self) -> float:
        """Equation 6."""
        return self.drawn / self.seen


@dataclass(slots=True)
class CountTable:
    """The counts for words, or for tags."""

    kinds: defaultdict[str, KindCounts] = field(default_factory=lambda: defaultdict(KindCounts))
    edges: defaultdict[tuple[str, str], EdgeCounts] = field(
        default_factory=lambda: defaultdict(EdgeCounts)
    )

    def add(self, graph: WordGraph, names: list[str], weight: int = 1) -> None:
        """Count a graph whose tokens go by these names. A weight of -1 takes it back."""
        words = graph.words
        for position in words:
            counts, kind = self.kinds[names[position]], graph.kinds[position]
            counts.concept += weight * (kind is Kind.CONCEPT)
            counts.relation += weight * (kind is Kind.RELATION)
            counts.omitted += weight * (kind is None)
        for source, target, distance in candidate_edges(graph):
            pair = self.edges[names[source], names[target]]
            pair.seen += weight
            if (source, target) in graph.edges:
                pair.drawn += weight
                pair.distance += weight * distance


class Statistics(NamedTuple):
    """The tables for lower-case words and for part-of-speech tags."""

    words: CountTable
    tags: CountTable

    def add(self, graph: WordGraph, tags: list[str], weight: int = 1) -> None:
        self.words.add(graph, [word_name(token.text) for token in graph.tokens], weight)
        self.tags.add(graph, tags, weight)


def word_name(word: str) -> str:
    """The name under which a word is counted: in lower case, and short enough to index."""
    return word.lower()[:200]


def tagged(graphs: Sequence[WordGraph]) -> list[list[str]]:
    """The tags of each graph's tokens. They are the small reader's, whichever learner is in use."""
    analyses = analyse([graph.text for graph in graphs], fast=True)
    return [each.tags(graph.tokens) for each, graph in zip(analyses, graphs, strict=True)]


def mine(graphs: Sequence[WordGraph]) -> Statistics:
    statistics = Statistics(CountTable(), CountTable())
    for graph, tags in zip(graphs, tagged(graphs), strict=True):
        statistics.add(graph, tags)
    return statistics


def candidate_edges(graph: WordGraph) -> list[tuple[int, int, int]]:
    """Each concept and relation, in both directions, with the signed distance in words."""
    rank = {position: number for number, position in enumerate(graph.words)}
    concepts, relations = ([at for at in rank if graph.kinds[at] is kind] for kind in Kind)
    pairs = [*product(concepts, relations), *product(relations, concepts)]
    return [(source, target, rank[target] - rank[source]) for source, target in pairs]
