"""The best passages for a query."""

from collections import Counter
from dataclasses import replace
from math import log

from cg_neo4j.entities.stems import keywords
from cg_neo4j.errors import UsageError
from cg_neo4j.graph.passages import Passage
from cg_neo4j.reader import analyse
from cg_neo4j.store import passages, searching
from cg_neo4j.store.database import Database
from cg_neo4j.text.queries import check_query

MOST_PASSAGES = 1000
_CANDIDATES = 30


class Searcher:
    """Keeps the frequencies of words until the memory changes, and never a result."""

    def __init__(self, db: Database):
        self._db = db
        self._known: tuple[object, dict[str, int]] = (None, {})

    def search(self, query: str, limit: int = 5, *, fast: bool = False) -> list[Passage]:
        if not 1 <= limit <= MOST_PASSAGES:
            raise UsageError(f"the limit is from 1 to {MOST_PASSAGES:,}, not {limit}")
        check_query(query)
        rarities = self.rarities(keywords(query))
        if not rarities:
            return []
        vector = passages.vector_of(analyse([query], fast=fast))
        total, scored = sum(rarities.values()), []
        for one in searching.candidates(self._db, list(rarities), vector, max(limit, _CANDIDATES)):
            counts = Counter(one.words.split())
            damping = 1.2 * (0.5 + 0.5 * counts.total() / 100)
            words = sum(w * counts[s] / (counts[s] + damping) for s, w in rarities.items()) / total
            coverage = sum(w for s, w in rarities.items() if s in counts) / total
            scored.append((0.6 * words + 0.4 * max(one.similarity, 0), coverage, one))
        best = sorted(scored, key=lambda each: (-each[0], each[2].id))[:limit]
        found = searching.contents(self._db, [one.id for _, _, one in best])
        return [
            replace(found[one.id], score=score, coverage=coverage, similarity=one.similarity)
            for score, coverage, one in best
            if one.id in found
        ]

    def rarities(self, stems: list[str]) -> dict[str, float]:
        """Each stem's inverse document frequency, as in BM25. A memory with no text gives none."""
        size, _ = state = searching.state(self._db)
        if not size:
            return {}
        known = self._known[1] if self._known[0] == state else {}
        known |= searching.frequencies(self._db, [stem for stem in stems if stem not in known])
        self._known = state, known
        return {stem: log((size + 1) / (min(known[stem], size) + 0.5)) for stem in stems}
