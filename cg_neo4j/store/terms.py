"""Looking terms up: by a phrase that a user types, or by their ids."""

from collections.abc import Collection

from cg_neo4j.entities import identity
from cg_neo4j.entities.identity import UNSORTED
from cg_neo4j.entities.keys import bounded, name_key, term_key
from cg_neo4j.graph.documents import StoredTerm
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Reader, Row

_CYPHER = statements("terms")


def find(reader: Reader, phrase: str) -> list[StoredTerm]:
    """The terms that a phrase or an id names, the most used first. Aliases are followed.

    A phrase with a capital finds names and one without finds common things, or else the other
    kind. A name also finds the entities that a document calls by it for short.
    """
    found = senses(reader, phrase)
    ids = {row["term"] for row in found}
    is_name = not any(row["id"].startswith(identity.THING) for row in found)
    if is_name and not any(row["id"] == phrase for row in found):
        rows = reader.read(_CYPHER["short_names"], key=name_key(phrase))
        # "Paris" is the city, if that is stored, and not also Ms Paris Hilton.
        is_shared = any(row["id"] == identity.shared(row["id"]) for row in found)
        ids |= {row["id"] for row in rows if not is_shared}
    if not ids and (name := identity.without_honorific(phrase)):
        return find(reader, name)
    return list(by_id(reader, ids).values())


def by_surname(reader: Reader, phrase: str) -> list[StoredTerm]:
    rows = reader.read(_CYPHER["surnamed"], head=term_key(phrase))
    return list(by_id(reader, [row["id"] for row in rows]).values())


def senses(reader: Reader, phrase: str) -> list[Row]:
    """The `id`, `term` and `merged_into` of each term or alias with these very words, or id."""
    keys = [name_key(phrase), term_key(phrase), identity.key_of(phrase), phrase]
    rows = reader.read(_CYPHER["senses"], keys=list(map(bounded, keys)))
    unsorted = [row for row in rows if row["id"].startswith(UNSORTED) and row["key"] == keys[1]]
    choices = [
        [row for row in rows if row["id"] == phrase],
        [row for row in rows if identity.shared(row["id"]) == phrase],
    ]
    # A date's key is its value, which is not made from words.
    for id in (*identity.readings_of(phrase), identity.NAME + phrase):
        if own := [row for row in rows if identity.shared(row["id"]) == id]:
            choices.append(own + unsorted)
    # A common thing of a taught type is kept as a name, but without its plural ending.
    choices.append([r for r in rows if r["taught"] and r["id"] == identity.NAME + keys[1]])
    return next(filter(None, choices), unsorted)


def by_id(reader: Reader, ids: Collection[str]) -> dict[str, StoredTerm]:
    """Those that are stored, the most used first."""
    rows = reader.read(_CYPHER["by_id"], ids=sorted(ids)) if ids else []
    return {r["term"]["id"]: StoredTerm(**r["term"], taught_types=(*r["taught"],)) for r in rows}


def aliases(reader: Reader, keys: Collection[str] | None = None) -> dict[str, str]:
    """For each alias's key, the key of the term that it now belongs to, if that is another."""
    chosen = _CYPHER["all_aliases" if keys is None else "some_aliases"]
    rows = reader.read(chosen + _CYPHER["aliases"], keys=list(keys or ()))
    pairs = ((row["key"], identity.key_of(row["term"])) for row in rows)
    return {key: term for key, term in pairs if key != term}
