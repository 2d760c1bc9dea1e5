"""Reading the knowledge base, in batches."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import Any, Literal

from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Reader, Row

_CYPHER = statements("kb_lookup")
_KEYS_A_QUERY = 5_000
_ENTRIES_A_KEY = 12
_ENTRIES_A_SEARCH = 20
_HITS_A_SEARCH = 2_000
_EDGES_A_PROFILE = 200


def named(
    db: Reader, field: Literal["key", "short", "initials"], keys: Collection[str]
) -> dict[str, list[list[Any]]]:
    """The best-connected resources that have a name with each key, or that it redirects to.

    Each is an `Entry`'s fields, with the dumps that gave the name in place of the last.
    """
    query = _CYPHER["named"].replace("FIELD", field)
    found, rest = {}, iter(keys)
    while part := list(islice(rest, _KEYS_A_QUERY)):
        for row in db.read(query, keys=part, limit=_ENTRIES_A_KEY):
            found[row["key"]] = row["entries"]
    return found


def resembling(
    db: Reader, searches: Sequence[tuple[Sequence[str], Sequence[str], bool]]
) -> list[list[list[Any]]]:
    """For each search, the things whose names have all of some words and any of some others.

    A search's third part allows for typing errors in the first words.
    """
    rows = [
        {"query": _lucene(every, some, fuzzy), "words": [*every, *some]}
        for every, some, fuzzy in searches
    ]
    found = db.read(
        _CYPHER["resembling"], searches=rows, hits=_HITS_A_SEARCH, limit=_ENTRIES_A_SEARCH
    )
    return [row["entries"] for row in found]


def profiles(db: Reader, iris: Collection[str]) -> list[Row]:
    """Each resource's stated `types` or parents, `outgoing` edges and `incoming` properties."""
    return db.read(_CYPHER["profiles"], iris=list(iris), limit=_EDGES_A_PROFILE)


def lineages(db: Reader, iris: Collection[str]) -> list[Row]:
    """A class with its `ancestors`, and a property's `domain` and `range` with theirs."""
    return db.read(_CYPHER["lineages"], iris=list(iris))


def crowds(db: Reader) -> dict[str, int]:
    """How many triples or names each dump has given the base."""
    return {row["id"]: row["kept"] for row in db.read(_CYPHER["crowds"])}


def properties_around(db: Reader, iris: Collection[str]) -> list[Row]:
    """The `edges` that each `iri` has with each `property`, `outgoing` or not. Quick at hubs."""
    return db.read(_CYPHER["properties_around"], iris=list(iris))


def resolve(db: Reader, iri: str) -> list[str]:
    """The resource itself or those that it redirects to; none where the base lacks it."""
    return [row["iri"] for row in db.read(_CYPHER["resolve"], iri=iri)]


def _lucene(every: Sequence[str], some: Sequence[str], fuzzy: bool) -> str:
    clauses = [f"+{_term(word, fuzzy)}" for word in every]
    if some:
        clauses.append(f"+({' '.join(_term(word, False) for word in some)})")
    return " ".join(clauses)


def _term(word: str, fuzzy: bool) -> str:
    escaped = "".join(letter if letter.isalnum() else f"\\{letter}" for letter in word.lower())
    # Lucene refuses to allow for errors in a very long word.
    if fuzzy and 4 <= len(word) <= 40 and word.isalpha():
        return f"{escaped}~{1 if len(word) < 7 else 2}"
    return escaped
