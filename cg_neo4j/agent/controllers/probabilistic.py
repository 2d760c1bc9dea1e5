"""Actions from the mined probabilities alone (sections 2.3.3 and 6.4)."""

from dataclasses import dataclass

import numpy as np

from cg_neo4j.agent.controllers.actions import Candidates, Floats, TaggedWords
from cg_neo4j.agent.controllers.tables import Counts, Tables


@dataclass(frozen=True, slots=True)
class Probabilistic:
    """Prefers a word's probability to its tag's, and passes on what has neither.

    Where both are known, the tag counts as one more sighting of the word. An edge's probability
    is the mean of that and the probability of an edge at its distance.
    """

    tables: Tables

    def kinds(self, sentence: TaggedWords) -> Floats:
        by_tag = self.tables.tag_kinds(sentence).probabilities()
        return self.tables.word_kinds(sentence).backed_by(by_tag)

    def edges(self, candidates: Candidates) -> Floats:
        by_tag = self.tables.tag_edges(candidates).probabilities()
        by_word = self.tables.word_edges(candidates).backed_by(by_tag)
        by_distance = np.nan_to_num(self.tables.distance_edges(candidates).probabilities())
        return (by_word[:, 0] + by_distance[:, 0]) / 2


@dataclass(frozen=True, slots=True)
class Bayes:
    """The naive Bayes filter: word, tag and distance are taken as independent evidence.

    It passes on an action for which none of them was ever seen.
    """

    tables: Tables

    def kinds(self, sentence: TaggedWords) -> Floats:
        tables = self.tables
        return posterior(tables.kind_prior, tables.word_kinds(sentence), tables.tag_kinds(sentence))

    def edges(self, candidates: Candidates) -> Floats:
        tables = self.tables
        lookups = tables.word_edges, tables.tag_edges, tables.distance_edges
        return posterior(tables.edge_prior, *(lookup(candidates) for lookup in lookups))[:, 0]


def posterior(prior: Floats, *evidence: Counts) -> Floats:
    """The prior times each likelihood, which is proportional to P(outcome | x) / P(outcome)."""
    joint = prior * np.prod([counts.backed_by(prior) / prior for counts in evidence], axis=0)
    seen = np.sum([counts.seen for counts in evidence], axis=0)
    return np.where(seen > 0, joint / joint.sum(axis=1, keepdims=True), np.nan)
