"""Terms, the statements' roles that point to them, and the aliases that merge them."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from cg_neo4j.graph.readings import Statement
from cg_neo4j.knowledge.terms import head_key
from cg_neo4j.store import links
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Database, Reader, Transaction

_CYPHER = statements("terms")


class Role(NamedTuple):
    """A phrase of a statement. `type` is that of the relationship to its term."""

    type: str
    key: str
    name: str
    start: int
    end: int


def roles_of(statement: Statement) -> list[Role]:
    sides = [("SUBJECT", statement.subject_term), ("OBJECT", statement.object_term)]
    terms = [*sides, *(("MENTIONS", term) for term in statement.mentions)]
    return [Role(type, t.key, t.name, t.start, t.end) for type, t in terms if t is not None]


def aliases(reader: Reader, keys: Collection[str] | None = None) -> dict[str, str]:
    """The term that each merged key now belongs to."""
    rows = reader.read(_CYPHER["aliases"], keys=None if keys is None else list(keys))
    return {row["key"]: row["term"] for row in rows}


def attach(tx: Transaction, roles: Mapping[str, Sequence[Role]], merged: Mapping[str, str]) -> None:
    """Point each statement, by its id, to its terms, and join the terms of each plain fact."""

    def listed(type: str, key: str, *phrase: str | int) -> list[object]:
        return [type, key if key in merged else None, *phrase, merged.get(key, key)]

    rows = [[id, [listed(*role) for role in own]] for id, own in roles.items() if own]
    keys = sorted({merged.get(role.key, role.key) for own in roles.values() for role in own})
    tx.run(_CYPHER["merge"], rows=[[key, head_key(key)] for key in keys])
    tx.run(_CYPHER["attach"], rows=rows)


def settle(tx: Transaction, keys: list[str]) -> None:
    """After statements left or joined these terms, delete the unused ones and relink the rest."""
    if keys:
        tx.run(_CYPHER["prune"], keys=keys)
        if tx.run(_CYPHER["any_links"])[0]["linked"]:
            links.refresh_terms(tx, keys)


def merge(db: Database, key: str, into: str) -> None:
    """Make `key`, with the aliases that it has, an alias of the term that `into` belongs to."""

    def work(tx: Transaction) -> None:
        merged = aliases(tx)
        if merged.get(into) == key:
            _part(tx, into)
            del merged[into]
        term = merged.get(into, into)
        keys = [key, *(alias for alias, owner in merged.items() if owner == key)]
        tx.run(_CYPHER["set_aliases"], keys=keys, term=term)
        _move(tx, keys, merged.get(key, key), term)

    db.transaction(work)


def part(db: Database, key: str) -> bool:
    """Make an alias a term of its own again. False if it was no alias."""
    return db.transaction(lambda tx: _part(tx, key))


def _part(tx: Transaction, key: str) -> bool:
    term = aliases(tx, [key]).get(key)
    if term is not None:
        tx.run(_CYPHER["drop_alias"], key=key)
        _move(tx, [key], term, key)
    return term is not None


def _move(tx: Transaction, keys: list[str], source: str, target: str) -> None:
    rows = tx.run(_CYPHER["detach"], term=source, keys=keys)
    attach(tx, {row["id"]: [Role(*role) for role in row["roles"]] for row in rows}, aliases(tx))
    settle(tx, [source, target])
