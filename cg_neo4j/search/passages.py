"""The best passages for a query: from the two indexes, and one hop further through the graph."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import log

from cg_neo4j.entities.keys import name_key, term_key
from cg_neo4j.entities.stems import keywords, stems
from cg_neo4j.errors import InputError, UsageError
from cg_neo4j.graph.passages import Passage
from cg_neo4j.reader import analyse
from cg_neo4j.search.relevance import COMMON_BRIDGE, Blend, Relevance, Rewording, Scored
from cg_neo4j.store import passages, searching
from cg_neo4j.store.database import Database
from cg_neo4j.text.sentences import split

MOST_PASSAGES = 1000
MOST_CHARACTERS = 10_000
_MOST_STEMS = 64
"""Of a long query, the rarest that occur are kept. Lucene takes no more than 1,024 clauses."""
_MOST_REWORDINGS = 32
_LONGEST_NAME = 6
"""In words: how long a phrase of the query may be, to be looked up among the merged names."""
_BY_WORDS, _BY_VECTOR = 25, 10
"""How many candidates each index gives, unless more passages are asked for."""
_NEIGHBOURS = 50
"""The most passages that the second hop looks at. It follows the rarest entities first."""
_KEPT_STEMS = 100_000


class Searcher:
    """Keeps the frequencies of words until the memory changes, and never a result."""

    def __init__(self, db: Database, blend: Blend | None = None):
        self._db, self._blend = db, blend or Blend()
        self._known: tuple[searching.IndexState | None, dict[str, int]] = (None, {})

    def search(self, query: str, limit: int = 5, *, fast: bool = False) -> list[Passage]:
        """The passages by falling score, then by id. Those with nothing in common are left out."""
        if not 1 <= limit <= MOST_PASSAGES:
            raise UsageError(f"the limit is from 1 to {MOST_PASSAGES:,}, not {limit}")
        if len(query) > MOST_CHARACTERS:
            message = f"the query has {len(query):,} characters, over the limit of"
            raise InputError(f"{message} {MOST_CHARACTERS:,}", remedy="Search for a part of it.")
        query = query.encode(errors="replace").decode()
        state = searching.state(self._db)
        rarities = self._rarities(keywords(query), state)
        if not rarities:
            return []
        rewordings = self._rewordings(query) if state.aliases else []
        relevance = Relevance(rarities, rewordings, self._blend)
        sentences = [query[start:end] for start, end in split(query)]
        vector = passages.vector_of(analyse(sentences, fast=fast))
        phrases = [*([stem] for stem in rarities), *(each.other for each in rewordings)]
        sizes = max(limit, _BY_WORDS), max(limit, _BY_VECTOR)
        proposed = searching.candidates(self._db, phrases, vector, *sizes)
        direct = _ranked(map(relevance.of, proposed))
        best = _ranked([*direct, *self._hopped(direct, relevance, vector, stems(query))])[:limit]
        found = searching.contents(self._db, [one.id for one in best])
        return [
            replace(
                found[one.id],
                score=round(one.score, 4),
                coverage=round(relevance.coverage(one.found), 4),
                similarity=round(one.similarity, 4),
                via=one.via,
            )
            for one in best
            if one.id in found
        ]

    def rarities(self, stems: Sequence[str]) -> dict[str, float]:
        """Each stem's inverse document frequency, as in BM25. A memory with no text gives none."""
        return self._rarities(stems, searching.state(self._db))

    def _rarities(self, stems: Sequence[str], state: searching.IndexState) -> dict[str, float]:
        if not state.size:
            return {}
        known_at, known = self._known
        if known_at != state or len(known) > _KEPT_STEMS:
            known = {}
        known |= searching.frequencies(self._db, [stem for stem in stems if stem not in known])
        self._known = state, known
        if len(stems) > _MOST_STEMS:
            present = sorted((stem for stem in stems if known[stem]), key=known.__getitem__)
            stems = (present or stems)[:_MOST_STEMS]
        counts = {stem: min(known[stem], state.size) for stem in stems}
        return {stem: log((state.size + 1) / (count + 0.5)) for stem, count in counts.items()}

    def _rewordings(self, query: str) -> list[Rewording]:
        """The other names of the terms that the query names, as merges and links have them."""
        words, sizes = query.split(), range(1, _LONGEST_NAME + 1)
        phrases = {" ".join(words[at : at + size]) for at in range(len(words)) for size in sizes}
        keys = {key(phrase) for phrase in phrases for key in (name_key, term_key)}
        pairs = searching.other_names(self._db, sorted(keys), _MOST_REWORDINGS)
        found = (Rewording(stems(said), stems(other)[:_LONGEST_NAME]) for said, other in pairs)
        return [each for each in found if each.other]

    def _hopped(
        self, direct: Sequence[Scored], relevance: Relevance, vector: list[int], said: list[str]
    ) -> list[Scored]:
        """The passages that share an entity with the best ones, where those leave a part open.

        An entity that the query names is no bridge, as its passages have been found by that name.
        """
        firsts = {
            one.id: one for one in direct[: self._blend.hops_from] if relevance.leaves_a_part(one)
        }
        bridges, room = [], _NEIGHBOURS
        for bridge in searching.bridges(self._db, list(firsts), COMMON_BRIDGE):
            if not {*stems(bridge.name)} <= {*said} and len(bridge.passages) - 1 <= room:
                bridges.append(bridge)
                room -= len(bridge.passages) - 1
        known = {one.id: one for one in direct}
        new = sorted({id for bridge in bridges for id in bridge.passages} - known.keys())
        known |= {one.id: relevance.of(one) for one in searching.by_id(self._db, new, vector)}
        return [
            relevance.after(firsts[first], known[second], bridge.name, len(bridge.passages))
            for bridge in bridges
            for first in bridge.passages
            if first in firsts
            for second in bridge.passages
            if second != first and second in known
        ]


def _ranked(scored: Iterable[Scored]) -> list[Scored]:
    """Each passage once, with its best score."""
    best: dict[str, Scored] = {}
    for one in sorted(scored, key=lambda one: (-one.score, one.id, one.via or "")):
        if one.is_related:
            best.setdefault(one.id, one)
    return list(best.values())
