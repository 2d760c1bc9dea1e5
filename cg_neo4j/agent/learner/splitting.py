"""Parting a concept whose words have the same edges, but are two phrases: "gave [Bo] [flowers]"."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

from cg_neo4j.agent.controller import Proposal
from cg_neo4j.graph import Kind, WordGraph
from cg_neo4j.reader import Analysis, analyse

#: The arcs of a phrase that follows another with no preposition, and of one that it may follow.
_BARE = frozenset({"nsubj", "nsubj:pass", "obj", "obl:unmarked"})
_NOMINAL = _BARE | {"iobj", "obl", "obl:agent", "nmod"}


@dataclass(frozen=True, slots=True)
class Splitter:
    """It splits where the tree has two phrases, and at the `places` where the user did.

    A place is the relation's word before the concept, and the sorts of the words on either side.
    """

    places: frozenset[str]

    @classmethod
    def fit(cls, graphs: Sequence[WordGraph], fast: bool) -> Self:
        """The places that the user's graphs split more often than they leave whole."""
        votes: Counter[str] = Counter()
        if any(graph.splits for graph in graphs):
            own = zip(graphs, analyse([graph.text for graph in graphs], fast=fast), strict=True)
            for graph, analysis in own:
                for group in _concepts(replace(graph, splits=frozenset())):
                    for at, place in _places(graph, group, analysis):
                        votes[place] += 1 if at in graph.splits else -1
        return cls(frozenset(+votes))

    def split(self, proposal: Proposal, analysis: Analysis) -> Proposal:
        graph, splits = proposal.graph, set()
        for group in _concepts(graph):
            found = list(_phrases(graph, group, analysis))
            if self.places and not found:
                places = _places(graph, group, analysis)
                found = [at for at, place in places if place in self.places][:1]
            splits.update(found)
        if not splits:
            return proposal
        return replace(proposal, graph=replace(graph, splits=frozenset(splits)))


def _concepts(graph: WordGraph) -> list[list[int]]:
    return [g for g in graph.groups() if len(g) > 1 and graph.kinds[g[0]] is Kind.CONCEPT]


def _phrases(graph: WordGraph, group: list[int], analysis: Analysis) -> Iterator[int]:
    """The tokens of a concept at which the tree begins another phrase of the clause."""
    words = analysis.words
    own = analysis.principals([graph.tokens[at] for at in group])

    def top(at: int) -> int:
        while (head := words[at].head) is not None and own[0] <= head <= own[-1]:
            at = head
        return at

    for at, (a, b) in zip(group[1:], pairwise(map(top, own)), strict=True):
        if a != b and words[a].dependency in _NOMINAL and words[b].dependency in _BARE:
            mentions = (m for m in analysis.mentions if m.form == "name")
            if not any(mention.start <= a and b < mention.end for mention in mentions):
                yield at


def _places(graph: WordGraph, group: list[int], analysis: Analysis) -> Iterator[tuple[int, str]]:
    """Each later token of a concept, with the place that a split before it would have."""
    before = [at for at in range(group[0]) if graph.kinds[at]][-1:]
    if before and graph.kinds[before[0]] is Kind.RELATION:
        own = analysis.principals([graph.tokens[at] for at in before + group])
        verb, *words = (analysis.words[at] for at in own)
        for at, (left, right) in zip(group[1:], pairwise(words), strict=True):
            yield at, f"{verb.lemma.lower()} {left.universal} {right.universal == 'PROPN'}"
