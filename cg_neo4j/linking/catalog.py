"""What the linker asks of a knowledge base."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from cg_neo4j.linking.names import keys_of

#: The `crowd` of an encyclopedia: the labels of the slice on which the ranker is fitted.
ENCYCLOPEDIA = 240_000

_GENERAL = re.compile(
    r"https?://(?:(?:\w+\.)?dbpedia\.org|schema\.org|purl\.org/(?:dc|linguistics|NET|ontology)"
    r"|xmlns\.com|www\.(?:w3|wikidata|ontologydesignpatterns)\.org)/"
)


class Entry(NamedTuple):
    """A resource, as one of its names leads to it.

    `kind` is "thing", "class" or "property". `degree` counts its neighbours, or a property's uses.
    A `foreign` name is not English. An `ambiguous` one is that of a disambiguation page. `crowd`
    is the size of the file or query that gave the name: among few names, none fits by chance.
    """

    iri: str
    kind: str
    label: str | None
    degree: int
    name: str
    foreign: bool = False
    ambiguous: bool = False
    crowd: int = ENCYCLOPEDIA

    @property
    def is_own(self) -> bool:
        """Whether it is from no general vocabulary, and so is about the user's own subject."""
        return _is_own(self.iri)


class Search(NamedTuple):
    """Names with `every` folded word, mistyped if `fuzzy`, and one of `some` others."""

    every: tuple[str, ...]
    some: tuple[str, ...] = ()
    fuzzy: bool = False


class Profile(NamedTuple):
    """A resource's classes with their ancestors, the properties at it, and what it points to.

    Where it has no class, `implied` are the domains and ranges of those properties.
    """

    types: frozenset[str] = frozenset()
    outgoing: frozenset[str] = frozenset()
    incoming: frozenset[str] = frozenset()
    targets: frozenset[str] = frozenset()
    implied: frozenset[str] = frozenset()


class Catalog(Protocol):
    """Each method answers for every item that it is given, in an order that never varies."""

    def named(self, keys: Collection[str]) -> Mapping[str, Sequence[Entry]]:
        """The entries whose name, whole or without its qualifier, has each key."""

    def abbreviated(self, initials: Collection[str]) -> Mapping[str, Sequence[Entry]]:
        """The entries whose name has these initials, in lower case."""

    def resembling(self, searches: Collection[Search]) -> Mapping[Search, Sequence[Entry]]:
        """The things whose names fit each search best."""

    def profiles(self, iris: Collection[str]) -> Mapping[str, Profile]:
        """What surrounds each resource."""


class Listing:
    """A catalog of a few entries that are at hand, such as those that a service proposes."""

    def __init__(self, entries: Iterable[Entry], profiles: Mapping[str, Profile]):
        self._profiles = profiles
        self._by_key, self._by_initials, self._by_word = (
            defaultdict[str | None, list[Entry]](list) for _ in range(3)
        )
        for entry in dict.fromkeys(entries):
            keys = keys_of(entry.name)
            for key in {keys.key, keys.short}:
                self._by_key[key].append(entry)
            self._by_initials[keys.initials].append(entry)
            for word in set(keys.words.split()) if entry.kind == "thing" else ():
                self._by_word[word].append(entry)

    def named(self, keys: Collection[str]) -> Mapping[str, Sequence[Entry]]:
        return {key: self._by_key.get(key, ()) for key in keys}

    def abbreviated(self, initials: Collection[str]) -> Mapping[str, Sequence[Entry]]:
        return {key: self._by_initials.get(key, ()) for key in initials}

    def resembling(self, searches: Collection[Search]) -> Mapping[Search, Sequence[Entry]]:
        return {
            search: [
                entry
                for entry in self._by_word.get(search.every[0], ())
                if set(search.every) <= set(keys_of(entry.name).words.split())
            ]
            for search in searches
        }

    def profiles(self, iris: Collection[str]) -> Mapping[str, Profile]:
        return {iri: self._profiles.get(iri, Profile()) for iri in iris}


@lru_cache(maxsize=1 << 16)
def _is_own(iri: str) -> bool:
    return not _GENERAL.match(iri)
