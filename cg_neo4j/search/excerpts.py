"""Which sentences of the best passages the reading models are given, and in what order."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cg_neo4j.entities.keys import words_of
from cg_neo4j.entities.stems import stems
from cg_neo4j.graph.passages import Passage, PassageSentence
from cg_neo4j.reader.network import unit_vector
from cg_neo4j.search.question import Question

#: A passage is read if it has this share of the question's words, weighed by their rarity.
_LEAST_COVERAGE = 0.2
#: A passage is left out if its score is under this share of the best one's.
_NEAR_BEST = 0.5
#: An answer often stands next to the sentence that has the question's words.
_BESIDE = 0.35
#: The vectors of unrelated words have about this cosine.
_UNRELATED = 0.15


class Excerpt(NamedTuple):
    """A sentence to read. `rank` is its passage's, and its `stems` include its entities' names.

    `coverage` is as a passage's is, but a word of like meaning stands in for a part of one.
    """

    rank: int
    passage: Passage
    sentence: PassageSentence
    coverage: float
    stems: frozenset[str]


def fitted(excerpts: Sequence[Excerpt], room: int) -> tuple[list[Excerpt], list[Excerpt]]:
    """The first excerpts that fit into so many words, in the text's order, and the rest."""
    chosen, rest = list[Excerpt](), []
    for excerpt in excerpts:
        if (size := len(excerpt.sentence.text.split())) <= room or not chosen:
            chosen.append(excerpt)
            room -= size
        else:
            rest.append(excerpt)
    return sorted(chosen, key=lambda excerpt: (excerpt.rank, excerpt.sentence.start)), rest


def _is_worth_reading(passage: Passage, rarities: Mapping[str, float]) -> bool:
    """In a small memory no word is rare but an absent one, so half of the words will also do."""
    shared = rarities.keys() & set(stems(passage.text))
    return passage.coverage >= _LEAST_COVERAGE or 2 * len(shared) >= len(rarities)


def likeliest(
    question: Question, passages: Sequence[Passage], rarities: Mapping[str, float]
) -> list[Excerpt]:
    """The sentences that are worth reading, the likeliest to hold the answer first."""
    if not any(_is_worth_reading(passage, rarities) for passage in passages):
        return []
    keys = {word.stem: word.key for word in question.words}
    asked = np.array([unit_vector(keys.get(stem, stem)) for stem in rarities])
    shares = np.array([*rarities.values()]) / sum(rarities.values())

    def excerpt(rank: int, passage: Passage, one: PassageSentence) -> Excerpt:
        names = (
            entity.name
            for entity in passage.entities
            if any(one.start <= start < one.end for start, _ in entity.mentions)
        )
        said = frozenset(stems(" ".join([one.text, *names])))
        vectors = np.array([unit_vector(word) for word in words_of(one.text)])
        cosines = (asked @ vectors.reshape(-1, asked.shape[1]).T).max(axis=1, initial=0)
        likenesses = (cosines - _UNRELATED) / (1 - _UNRELATED)
        found = np.maximum(likenesses, [stem in said for stem in rarities])
        return Excerpt(rank, passage, one, round(float(shares @ found), 4), said)

    scored = []
    for rank, passage in enumerate(passages):
        if (share := passage.score / passages[0].score) >= _NEAR_BEST:
            own = [excerpt(rank, passage, one) for one in passage.sentences]
            for at, one in enumerate(own):
                beside = max(other.coverage for other in own[max(at - 1, 0) : at + 2])
                scored.append((one.coverage + _BESIDE * beside + share, one))
    return [one for _, one in sorted(scored, key=lambda each: -each[0])]
