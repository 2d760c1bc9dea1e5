"""How well a passage answers a query, alone or as the second of two.

The indexes only propose passages. Their scores are made here, because Lucene's count deleted
passages until it next merges its files, and the vector index's are approximate.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from cg_neo4j.store.searching import FoundPassage

_SATURATION, _LENGTH_SHARE = 0.8, 0.5
"""BM25's k1 and b. Both are below the usual values, as suits texts of a paragraph."""
_USUAL_LENGTH = 100
"""In stems. It stands for the passages' mean length, which only a scan could give."""
_LEAST_SIMILARITY = 0.2
"""The vectors of unrelated texts seldom come closer."""
COMMON_BRIDGE = 200
"""An entity that so many passages mention says nothing about how two of them are related."""


@dataclass(frozen=True)
class Blend:
    """The shares of a score, and how many of the best passages a second hop starts from.

    `benchmarks/search.py --settings` compares these with their neighbours.
    """

    words: float = 0.5
    sentence: float = 0.2
    vector: float = 0.3
    hops_from: int = 3


class Scored(NamedTuple):
    """`found` are the query's stems that the passage has."""

    id: str
    score: float
    similarity: float
    found: frozenset[str]
    via: str | None = None

    @property
    def is_related(self) -> bool:
        return bool(self.found or self.via) or self.similarity >= _LEAST_SIMILARITY


class Rewording(NamedTuple):
    """The stems of a phrase of the query, and those of another name for the same term."""

    said: Sequence[str]
    other: Sequence[str]


class Relevance:
    """For one query, which is given as its stems with their rarities."""

    def __init__(
        self, rarities: Mapping[str, float], rewordings: Sequence[Rewording], blend: Blend
    ):
        total = sum(rarities.values())
        self._shares = {stem: rarity / total for stem, rarity in rarities.items()}
        self._rewordings, self._blend = rewordings, blend

    def coverage(self, found: frozenset[str]) -> float:
        return sum(share for stem, share in self._shares.items() if stem in found)

    def of(self, candidate: FoundPassage) -> Scored:
        """BM25 as a share of its upper bound, the best sentence's coverage, and the cosine."""
        lines = [line.split() for line in candidate.words.split("\n")]
        length = sum(map(len, lines)) / _USUAL_LENGTH
        damping = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * length)
        title, *sentences = matches = list(map(self._matches, lines))
        counts = Counter(stem for own in matches for stem in own)
        words = sum(self._shares[stem] * n / (n + damping) for stem, n in sorted(counts.items()))
        sentence = max(self.coverage(frozenset(title + own)) for own in sentences)
        blend, similarity = self._blend, candidate.similarity
        score = blend.words * words + blend.sentence * sentence + blend.vector * max(similarity, 0)
        return Scored(candidate.id, score, similarity, frozenset(counts))

    def leaves_a_part(self, first: Scored) -> bool:
        return len(first.found) < len(self._shares)

    def after(self, first: Scored, second: Scored, bridge: str, passages: int) -> Scored:
        """The second passage, drawn towards the first, with which it shares an entity.

        It goes further the fewer `passages` mention that, and the more of the query the two hold
        together, and half as far if it adds no word. It never passes the first.
        """
        rarity = 1 - log(passages / 2) / log(COMMON_BRIDGE / 2)
        pull = rarity * self.coverage(first.found | second.found)
        pull *= 0.99 if second.found - first.found else 0.5
        gain = pull * (first.score - second.score)
        if pull <= 0 or gain <= 0:
            return second
        return second._replace(score=second.score + gain, via=bridge)

    def _matches(self, line: list[str]) -> list[str]:
        own = [stem for stem in line if stem in self._shares]
        for said, other in self._rewordings:
            if all(stem in line for stem in other):
                own += [stem for stem in said if stem in self._shares and stem not in own]
        return own
