"""The mined counts (Algorithm 2), looked up for all of a sentence's actions at once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from cg_neo4j.agent.controllers.actions import KINDS, Candidates, Floats, TaggedWords
from cg_neo4j.agent.mining import CountTable, EdgeCounts, KindCounts, candidate_edges, mine
from cg_neo4j.graph import WordGraph

MAX_DISTANCE = 10
"""Longer distances count as this one: they are too rare to tell apart."""


@dataclass(frozen=True, slots=True)
class Counts:
    """A row for each action, and a column for each way in which it has been seen to turn out.

    The columns are `KINDS` for a word, and drawn or not drawn for an edge.
    """

    outcomes: Floats

    def __sub__(self, other: Self) -> Self:
        return type(self)(self.outcomes - other.outcomes)

    @property
    def seen(self) -> Floats:
        return np.asarray(self.outcomes.sum(axis=1, keepdims=True))

    def probabilities(self) -> Floats:
        """Equation 7 for words and equation 6 for edges, with NaN for what was never seen."""
        return self.outcomes / np.where(self.seen > 0, self.seen, np.nan)

    def backed_by(self, prior: Floats) -> Floats:
        """The probabilities when a more general estimate, where known, counts as one sighting."""
        combined = (self.outcomes + prior) / (self.seen + 1)
        return np.where(np.isnan(combined), self.probabilities(), combined)


class Tables:
    """The counts by word, by tag and by distance.

    `kind_prior` and `edge_prior` are the outcomes' shares overall, with one sighting added to each.
    """

    def __init__(self, graphs: Sequence[WordGraph]):
        self._words, self._tags = mine(graphs)
        lengths = Counter(
            (max(-MAX_DISTANCE, min(distance, MAX_DISTANCE)), (source, target) in graph.edges)
            for graph in graphs
            for source, target, distance in candidate_edges(graph)
        )
        span = range(-MAX_DISTANCE, MAX_DISTANCE + 1)
        self._distances = np.array([[lengths[d, True], lengths[d, False]] for d in span], float)
        self.kind_totals = _kinds(self._tags, list(self._tags.kinds)).outcomes.sum(axis=0)
        self.kind_prior = _shares(self.kind_totals + 1)
        self.edge_prior = _shares(self._distances.sum(axis=0) + 1)

    def word_kinds(self, sentence: TaggedWords) -> Counts:
        return _kinds(self._words, sentence.words)

    def tag_kinds(self, sentence: TaggedWords) -> Counts:
        return _kinds(self._tags, sentence.tags)

    def word_edges(self, candidates: Candidates) -> Counts:
        return _edges(self._words, candidates, candidates.sentence.words)

    def tag_edges(self, candidates: Candidates) -> Counts:
        return _edges(self._tags, candidates, candidates.sentence.tags)

    def distance_edges(self, candidates: Candidates) -> Counts:
        rows = candidates.distances.clip(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE
        return Counts(self._distances[rows])


def _shares(totals: Floats) -> Floats:
    return np.asarray(totals / totals.sum())


# The mined tables are default dictionaries: indexing one would add the parsed word to it.
def _kinds(table: CountTable, names: list[str]) -> Counts:
    found = [table.kinds.get(name, KindCounts()) for name in names]
    rows = [(counts.concept, counts.relation, counts.omitted) for counts in found]
    return Counts(np.array(rows, float).reshape(-1, len(KINDS)))


def _edges(table: CountTable, candidates: Candidates, names: list[str]) -> Counts:
    unseen = EdgeCounts()
    found = [table.edges.get(pair, unseen) for pair in zip(*candidates.ends(names), strict=True)]
    rows = [(counts.drawn, counts.seen - counts.drawn) for counts in found]
    return Counts(np.array(rows, float).reshape(-1, 2))
