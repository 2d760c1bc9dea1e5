"""Reads for browsing: terms, their statements, and the sentences behind those."""

from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Reader, Row

_CYPHER = statements("exploring")


def sample(reader: Reader, fewest: int, most: int, limit: int) -> list[str]:
    """Stored sentences with between `fewest` and `most` words, from all over the documents."""
    rows = reader.read(_CYPHER["sample"], fewest=fewest, most=most, limit=limit)
    return [row["text"] for row in rows]


def search(
    reader: Reader, ids: list[str], key: str, typed: str, skip: int, limit: int
) -> list[Row]:
    return reader.read(_CYPHER["search"], ids=ids, key=key, typed=typed, skip=skip, limit=limit)


def term(reader: Reader, id: str) -> Row | None:
    return next(iter(reader.read(_CYPHER["term"], id=id)), None)


def statements_about(reader: Reader, id: str, skip: int, limit: int) -> list[Row]:
    query = _CYPHER["statements_about"] + _CYPHER["statement_columns"]
    return reader.read(query, id=id, skip=skip, limit=limit)


def source(reader: Reader, id: str) -> tuple[Row, Row] | None:
    """A statement, and its sentence."""
    stated = reader.read(_CYPHER["statement"] + _CYPHER["statement_columns"], id=id)
    return next(zip(stated, reader.read(_CYPHER["source"], id=id), strict=False), None)
