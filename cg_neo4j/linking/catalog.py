"""What the linker asks of a knowledge base."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Protocol


class Entry(NamedTuple):
    """A resource, as one of its names leads to it.

    `kind` is "thing", "class" or "property". `degree` counts its neighbours, or a property's uses.
    A `foreign` name is not English. An `ambiguous` one is that of a disambiguation page.
    """

    iri: str
    kind: str
    label: str | None
    degree: int
    name: str
    foreign: bool = False
    ambiguous: bool = False


class Search(NamedTuple):
    """Names with `every` folded word, mistyped if `fuzzy`, and one of `some` others."""

    every: tuple[str, ...]
    some: tuple[str, ...] = ()
    fuzzy: bool = False


class Profile(NamedTuple):
    """A resource's classes with their ancestors, the properties at it, and what it points to."""

    types: frozenset[str] = frozenset()
    outgoing: frozenset[str] = frozenset()
    incoming: frozenset[str] = frozenset()
    targets: frozenset[str] = frozenset()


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
