"""Reads that sum up: the main entities, the edges around some terms, and a term's sources."""

from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Reader, Row

_CYPHER = statements("profiles")


def main(reader: Reader, limit: int) -> list[Row]:
    """For each `type`, its `total` and the `entities` that are in the most documents."""
    return reader.read(_CYPHER["main"], limit=limit)


def edges(reader: Reader, ids: list[str], limit: int, dated: bool = False) -> list[Row]:
    """The relations and then the facts of some terms, those between well-known entities first.

    `dated` gives those that have a date. Otherwise none leads to a time or a quantity.
    """
    return reader.read(_CYPHER["among"], ids=ids, limit=limit, dated=dated)


def names(reader: Reader, id: str) -> list[Row]:
    """Each `name` that sentences call a term by, with the id of its `own` alias, if it has one."""
    return reader.read(_CYPHER["names"], id=id)


def aliases(reader: Reader, id: str) -> list[Row]:
    return reader.read(_CYPHER["aliases"], id=id)


def sources(reader: Reader, id: str, limit: int) -> list[Row]:
    return reader.read(_CYPHER["sources"], id=id, limit=limit)


def keys_like(reader: Reader, key: str) -> list[str]:
    """The keys of about this length that start with the same letter."""
    bounds = {"shortest": len(key) - 2, "longest": len(key) + 2}
    return [row["key"] for row in reader.read(_CYPHER["like"], initial=key[:1], **bounds)]
