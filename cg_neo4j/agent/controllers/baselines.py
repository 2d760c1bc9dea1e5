"""The floor and the bar: random actions (section 2.3.1), and the chain rule."""

from dataclasses import dataclass

import numpy as np

from cg_neo4j.agent.controllers.actions import (
    CONCEPT,
    KINDS,
    OMITTED,
    RELATION,
    Candidates,
    Floats,
    TaggedWords,
)
from cg_neo4j.agent.controllers.tables import Tables
from cg_neo4j.graph.conceptual import runs
from cg_neo4j.text.tokens import digest

RELATION_TAGS = ("VB", "MD", "IN", "TO", "CC", "RP", "W")
"""How the tags of verbs, prepositions, conjunctions, particles and question words begin."""

# The rule has no probabilities of its own. These only rank the graphs that come after its first.
_KIND_ODDS = 8.5, 1.0, 0.5
_NEXT_RUN, _OTHER_RUN = 0.9, 0.1


@dataclass(frozen=True, slots=True)
class Random:
    """Tosses a coin for each action, with a Mersenne twister seeded by the seed and the text.

    It learns one thing: to leave words out as often as the examples do.
    """

    tables: Tables
    seed: int

    def kinds(self, sentence: TaggedWords) -> Floats:
        twister, count = self._twister(sentence, "kinds"), len(sentence.words)
        totals = self.tables.kind_totals
        omitted = twister.random(count) < totals[OMITTED] / max(totals.sum(), 1)
        concept = _tosses(twister, count)
        tossed = np.column_stack([concept, 1 - concept, np.zeros(count)])
        return np.where(omitted[:, None], [0.25, 0.25, 0.5], tossed)

    def edges(self, candidates: Candidates) -> Floats:
        count = len(candidates.kinds)
        tosses = _tosses(self._twister(candidates.sentence, "edges"), count * count)
        return tosses.reshape(count, count)[candidates.sources, candidates.targets]

    def _twister(self, sentence: TaggedWords, purpose: str) -> np.random.Generator:
        seed = int(digest(str(self.seed), purpose, sentence.text), 16)
        return np.random.Generator(np.random.MT19937(seed))


def _tosses(twister: np.random.Generator, count: int) -> Floats:
    """Probabilities just either side of a half: enough to decide, and no claim to know."""
    return twister.uniform(0.499, 0.501, count)


@dataclass(frozen=True, slots=True)
class ChainRule:
    """Verbs and function words are relations, and each run is joined to the next.

    It learns one thing: to leave out the words, or else the tags, that examples mostly leave out.
    """

    tables: Tables

    def kinds(self, sentence: TaggedWords) -> Floats:
        by_tag = self.tables.tag_kinds(sentence).probabilities()
        omitted = self.tables.word_kinds(sentence).backed_by(by_tag)[:, OMITTED] > 0.5
        chosen, other, left_out = _KIND_ODDS
        odds = np.tile([other, other, left_out], (len(sentence.words), 1))
        for word, tag in enumerate(sentence.tags):
            kind = RELATION if tag.startswith(RELATION_TAGS) else CONCEPT
            odds[word, OMITTED if omitted[word] else kind] = chosen
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def edges(self, candidates: Candidates) -> Floats:
        run = np.zeros(len(candidates.kinds), int)
        for number, members in enumerate(runs([KINDS[kind] for kind in candidates.kinds])):
            run[members] = number
        steps = run[candidates.targets] - run[candidates.sources]
        return np.where(steps == 1, _NEXT_RUN, _OTHER_RUN / np.abs(steps))
