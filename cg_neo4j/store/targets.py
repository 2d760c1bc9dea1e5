"""The user's own nodes as targets of links.

The linker finds names and ranks IRIs, so each node has an entry in the base, which `STANDS_FOR` it
and carries its names. Links pass the entry by, and end at the node itself.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from neo4j.graph import Node

from cg_neo4j.errors import InputError
from cg_neo4j.store import cypher
from cg_neo4j.store.database import Database, Row, Transaction
from cg_neo4j.store.vocabulary import is_typed_term

_CYPHER = cypher.statements("targets")
_BATCH = 5_000
_REMEDY = "Write it like MATCH (p:Product) RETURN p AS node, p.name AS name."

T = TypeVar("T")


class Selected(NamedTuple):
    """A row of the user's query. `node` is an element id, and None where a match was optional."""

    node: str | None
    labels: list[str]
    name: Any
    id: Any


class Target(NamedTuple):
    """`names` are as they are stored."""

    iri: str
    node: str
    id: str | None
    names: list[Row]


def select(db: Database, query: str) -> list[Selected]:
    ours = set(cypher.labels())

    def selected(row: Row) -> Selected:
        if missing := [column for column in ("node", "name") if column not in row]:
            raise InputError(f"the query returns no `{missing[0]}`", remedy=_REMEDY)
        if (node := row["node"]) is None:
            return Selected(None, [], None, None)
        if not isinstance(node, Node):
            raise InputError("the query's `node` is not a node", remedy=_REMEDY)
        if node.labels & ours:
            raise InputError("the query returns one of cgneo's own nodes", remedy=_REMEDY)
        return Selected(node.element_id, sorted(node.labels), row["name"], row.get("id"))

    return db.select(
        query, lambda rows: [selected(row) for row in rows if not is_typed_term(row.get("node"))]
    )


def entries(db: Database, nodes: Iterable[str]) -> dict[str, str]:
    """The IRI of each of these nodes that has an entry."""
    rows = (row for batch in _batches(nodes) for row in db.read(_CYPHER["entries"], nodes=batch))
    return {row["node"]: row["iri"] for row in rows}


def taken(db: Database, iris: Iterable[str]) -> set[str]:
    """Those of the IRIs that stand for a node which is still there."""
    return {row["iri"] for batch in _batches(iris) for row in db.read(_CYPHER["taken"], iris=batch)}


def differences(
    db: Database, dump: str, targets: Collection[Target]
) -> tuple[set[str], list[Target]]:
    """The IRIs that a query lists and should not, or not so; and the targets that it lacks."""
    listed = {
        row["iri"]: (row["node"], sorted(row["names"]))
        for row in db.stream(_CYPHER["listed"], dump=dump)
    }
    new = [
        target
        for target in targets
        if listed.get(target.iri)
        != (target.node, sorted([n["role"], n["text"]] for n in target.names))
    ]
    return listed.keys() - {target.iri for target in targets}, new


def revise(
    db: Database, dump: str, query: str, gone: Collection[str], new: Sequence[Target]
) -> Iterator[int]:
    """Make the changes that `differences` found, yielding how many each step made."""
    db.write(_CYPHER["open"], dump=dump, query=query)
    for iris in _batches(sorted(gone)):
        db.write(_CYPHER["unlist"], dump=dump, iris=iris)
        yield len(iris)
    for batch in _batches(new):

        def work(tx: Transaction, batch: list[Target] = batch) -> None:
            tx.run(_CYPHER["unlist"], dump=dump, iris=[target.iri for target in batch])
            rows = [{"iri": t.iri, "node": t.node, "id": t.id} for t in batch]
            there = {row["iri"] for row in tx.run(_CYPHER["list"], dump=dump, targets=rows)}
            names = [name for target in batch if target.iri in there for name in target.names]
            tx.run(cypher.statements("kb")["add_names"], names=names, dump=dump)

        db.transaction(work)
        yield len(batch)


def close(db: Database, dump: str, content: str, rows: int, kept: int, bad: int) -> None:
    db.write(_CYPHER["close"], dump=dump, content=content, rows=rows, kept=kept, bad=bad)


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, _BATCH)), [])
