"""Reads for browsing documents: their list, their text, and where a sentence stands."""

from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Reader, Row
from cg_neo4j.store.structures import Structure

_CYPHER = statements("library")


def count(reader: Reader) -> int:
    return int(reader.read(_CYPHER["count"])[0]["count"])


def listing(reader: Reader, skip: int, limit: int) -> list[Row]:
    return reader.read(_CYPHER["all"] + _CYPHER["columns"], skip=skip, limit=limit)


def by_id(reader: Reader, ids: list[str]) -> list[Row]:
    return reader.read(_CYPHER["by_id"] + _CYPHER["columns"], ids=ids)


def names(reader: Reader) -> dict[str, str]:
    """Each document's name and title by its id, in the order of the listing."""
    return {row["id"]: row["words"] for row in reader.read(_CYPHER["names"])}


def stretch(reader: Reader, id: str, start: int, end: int | None) -> str:
    """A part of a document's text, which with no `end` runs to its end."""
    rows = reader.read(_CYPHER["stretch"], id=id, start=start, end=end)
    return (rows and rows[0]["text"]) or ""


def place(reader: Reader, id: str) -> Row | None:
    """The `document` of a sentence, that one's `title`, and the sentence's `start`."""
    return next(iter(reader.read(_CYPHER["sentence"] + _CYPHER["place"], id=id)), None)


def place_by_key(reader: Reader, key: str) -> Row | None:
    return next(iter(reader.read(_CYPHER["keyed"] + _CYPHER["place"], key=key)), None)


def outdated(reader: Reader, learner: str) -> int:
    """How many sentences another learner parsed."""
    return int(reader.read(_CYPHER["outdated"], learner=learner)[0]["count"])


def structures(reader: Reader, ids: list[str]) -> dict[str, Structure]:
    rows = reader.read(_CYPHER["structures"], ids=ids)
    return {row["id"]: Structure.loads(row["structure"]) for row in rows}
