"""The vector space model that finds similar sentences (section 2.4, equation 9)."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from cg_neo4j.text.tokens import tokenize


class Neighbour(NamedTuple):
    """A sentence's position among those indexed, and its cosine with the query, from 0 to 1."""

    position: int
    similarity: float


class VectorSpace:
    """A sparse matrix of sentences by lower-case words, weighted by TF-IDF."""

    def __init__(self, texts: Iterable[str]):
        self._texts = list(texts)
        rows = [_counts(text) for text in self._texts]
        self._frequency = Counter(word for row in rows for word in row)
        self._columns: dict[str, list[tuple[int, float]]] = {}
        for position, row in enumerate(rows):
            for word, weight in self._vector(row).items():
                self._columns.setdefault(word, []).append((position, weight))

    def nearest(self, text: str, limit: int = 5, *, without: int | None = None) -> list[Neighbour]:
        """The most similar sentences that share a word with the text, other than `without`.

        Ties go by spelling, so the order of indexing does not matter.
        """
        cosines: defaultdict[int, float] = defaultdict(float)
        for word, weight in self._vector(_counts(text)).items():
            for position, other in self._columns.get(word, ()):
                cosines[position] += weight * other
        if without is not None:
            cosines.pop(without, None)
        best = heapq.nsmallest(limit, cosines, key=lambda at: (-cosines[at], self._texts[at]))
        return [Neighbour(position, min(cosines[position], 1.0)) for position in best]

    def similarity(self, text: str, *, without: int | None = None) -> float:
        """The cosine with the nearest sentence: the paper's "VSM similarity"."""
        return max((n.similarity for n in self.nearest(text, 1, without=without)), default=0.0)

    def _vector(self, counts: Counter[str]) -> dict[str, float]:
        # Unknown words stay in the norm: a text that is mostly new resembles nothing closely.
        weights = {
            word: count * (1 + math.log((1 + len(self._texts)) / (1 + self._frequency[word])))
            for word, count in counts.items()
        }
        norm = math.hypot(*weights.values())
        return {word: weight / norm for word, weight in weights.items()}


def _counts(text: str) -> Counter[str]:
    return Counter(token.text.lower() for token in tokenize(text) if token.is_word)
