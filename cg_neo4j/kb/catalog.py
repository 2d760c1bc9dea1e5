"""The stored knowledge base as the linker's catalog."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from cg_neo4j.linking.catalog import Entry, Profile, Search
from cg_neo4j.store import kb_lookup
from cg_neo4j.store.database import Reader

K = TypeVar("K")
V = TypeVar("V")


class _Remembered(Generic[K, V]):
    """A batched look-up that asks only for what it has not seen, and forgets all when full."""

    def __init__(self, fetch: Callable[[list[K]], Mapping[K, V]], absent: V, capacity: int):
        self._fetch, self._absent, self._capacity = fetch, absent, capacity
        self._known: dict[K, V] = {}

    def __call__(self, keys: Collection[K]) -> dict[K, V]:
        if len(self._known) > self._capacity:
            self._known = {}
        known = self._known
        if missing := list(dict.fromkeys(key for key in keys if key not in known)):
            fetched = self._fetch(missing)
            known.update({key: fetched.get(key, self._absent) for key in missing})
        return {key: known[key] for key in keys}


class _Lineage(NamedTuple):
    ancestors: Sequence[str] = ()
    domain: Sequence[str] = ()
    range: Sequence[str] = ()


class StoredCatalog:
    """Remembers its answers, so it holds for one fingerprint of the base only."""

    def __init__(self, db: Reader):
        self._db = db
        self.named = _Remembered[str, Sequence[Entry]](self._named, (), 500_000)
        self.abbreviated = _Remembered[str, Sequence[Entry]](self._abbreviated, (), 10_000)
        self.resembling = _Remembered[Search, Sequence[Entry]](self._resembling, (), 10_000)
        self.profiles = _Remembered[str, Profile](self._profiles, Profile(), 50_000)
        self._lineages = _Remembered[str, _Lineage](self._lineages_of, _Lineage(), 50_000)

    @cached_property
    def _crowds(self) -> dict[str, int]:
        return kb_lookup.crowds(self._db)

    def _entries(self, rows: list[list[Any]]) -> list[Entry]:
        """A name from no known dump is taken to be from the largest."""
        largest = max(self._crowds.values(), default=0)
        return [
            Entry._make([*row, max(self._crowds.get(dump, largest) for dump in dumps)])
            for *row, dumps in rows
        ]

    def _named(self, keys: list[str]) -> dict[str, list[Entry]]:
        whole, short = (kb_lookup.named(self._db, field, keys) for field in ("key", "short"))
        return {
            key: self._entries(whole.get(key, []) + short.get(key, [])) for key in whole | short
        }

    def _abbreviated(self, initials: list[str]) -> dict[str, list[Entry]]:
        found = kb_lookup.named(self._db, "initials", initials)
        return {key: self._entries(rows) for key, rows in found.items()}

    def _resembling(self, searches: list[Search]) -> dict[Search, list[Entry]]:
        found = zip(searches, kb_lookup.resembling(self._db, searches), strict=True)
        return {search: self._entries(rows) for search, rows in found}

    def _lineages_of(self, iris: list[str]) -> dict[str, _Lineage]:
        return {row.pop("iri"): _Lineage(**row) for row in kb_lookup.lineages(self._db, iris)}

    def _profiles(self, iris: list[str]) -> dict[str, Profile]:
        stated = {
            row["iri"]: Profile(
                types=frozenset(row["types"]),
                outgoing=frozenset(property_ for property_, _ in row["outgoing"]),
                incoming=frozenset(row["incoming"]),
                targets=frozenset(target for _, target in row["outgoing"]),
            )
            for row in kb_lookup.profiles(self._db, iris)
        }
        lineages = self._lineages(
            {iri for p in stated.values() for iri in p.types or p.outgoing | p.incoming}
        )

        def completed(profile: Profile) -> Profile:
            if profile.types:
                ancestors = (lineages[iri].ancestors for iri in profile.types)
                return profile._replace(types=profile.types.union(*ancestors))
            domains = (lineages[iri].domain for iri in profile.outgoing)
            ranges = (lineages[iri].range for iri in profile.incoming)
            return profile._replace(implied=profile.implied.union(*domains, *ranges))

        return {iri: completed(profile) for iri, profile in stated.items()}
