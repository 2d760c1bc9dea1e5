"""Writing the knowledge base, and removing it. docs/knowledge-base.md gives the stored shape.

Every name, edge and literal records the dump that stated it. A write marks the resources that it
touches as pending, and `settle` derives their kind, label and degree, so the order of dumps is of
no account, and any step can be taken up again after a kill.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Database, Row, Transaction
from cg_neo4j.text.tokens import digest

#: A resource with more incoming relations than this keeps a summary of them.
HUB = 50
#: Starts the id of a query, which stands among the dumps.
QUERY = "query-"

_RESOURCES_A_STEP = 10_000
_DELETIONS_A_STEP = 30_000
_OWL = "http://www.w3.org/2002/07/owl#"
_RDFS = "http://www.w3.org/2000/01/rdf-schema#"
_PROPERTIES = ("Object", "Datatype", "Annotation", "Functional", "Transitive", "Symmetric")
_DECLARATIONS = {
    "class_types": [f"{_OWL}Class", f"{_RDFS}Class"],
    "property_types": [
        "http://www.w3.org/1999/02/22-rdf-syntax-ns#Property",
        *(f"{_OWL}{name}Property" for name in _PROPERTIES),
    ],
    "other_types": [
        f"{_OWL}Ontology",
        f"{_RDFS}Datatype",
        "http://www.w3.org/2004/02/skos/core#ConceptScheme",
    ],
}


class Batch(NamedTuple):
    """Names and literals as their stored properties, and triples of IRIs by relationship type."""

    names: Sequence[dict[str, Any]]
    edges: Mapping[str, Sequence[tuple[str, str, str]]]
    literals: Sequence[dict[str, Any]] = ()


@dataclass(frozen=True, slots=True)
class StoredDump:
    """A file in the base. `id` is its content's hash; `state` is loading, loaded or removing.

    Of the `triples` that were read, the base had a use for `kept`. `bad` counts the bad lines.
    For a query of the user's nodes, `path` is its text, `triples` its rows and `kept` its names.
    A file that release 0.1.0 loaded `lacks_literals` until it has been loaded again.
    """

    id: str
    path: str
    state: str
    triples: int
    kept: int
    bad: int
    lacks_literals: bool = False

    @property
    def is_query(self) -> bool:
        return self.id.startswith(QUERY)


class State(NamedTuple):
    """`fingerprint` is empty where there is no base. `pending` resources are yet to be settled."""

    fingerprint: str
    resources: int
    pending: int


def state(db: Database) -> State:
    """One query, whose cost does not grow with the base."""
    (row,) = db.read(statements("kb")["state"])
    fingerprint = digest(*sorted(row["dumps"]), str(row["pending"])) if row["dumps"] else ""
    return State(fingerprint, row["resources"], row["pending"])


def counts(db: Database) -> dict[str, int]:
    return db.read(statements("kb")["counts"])[0]


def dumps(db: Database) -> list[StoredDump]:
    return [StoredDump(**row) for row in db.read(statements("kb")["dumps"])]


def open_dump(db: Database, dump: str, path: str) -> None:
    db.write(statements("kb")["open_dump"], id=dump, path=path)


def reopen_dump(db: Database, dump: str) -> int | None:
    """Start or go on adding the literals that a dump lacks, and say how many triples are done.

    None where the rest of the dump is not whole either.
    """
    rows = db.write(statements("kb")["reopen_dump"], id=dump)
    return int(rows[0]["done"]) if rows else None


def literals(db: Database, iris: Collection[str]) -> list[Row]:
    rows = db.read(statements("kb")["literals"], iris=list(iris))
    return [row | {"value": row["value"].to_native()} if _is_date(row) else row for row in rows]


def _is_date(row: Row) -> bool:
    return row["type"] == "time" and row["value"] is not None


def add(db: Database, dump: str, start: int, end: int, batch: Batch) -> None:
    """Store what a dump's triples `start` to `end` say, unless that has been done."""
    cypher = statements("kb")
    kept = len(batch.names) + len(batch.literals) + sum(map(len, batch.edges.values()))
    uses = Counter(property_ for _, property_, _ in batch.edges.get("RELATED", ()))
    uses.update(row["literal"]["property"] for row in batch.literals)

    def work(tx: Transaction) -> None:
        if not tx.run(cypher["advance_dump"], id=dump, start=start, end=end, kept=kept):
            return
        if batch.names:
            names = sorted(batch.names, key=lambda name: name["iri"])
            tx.run(cypher["add_names"], names=names, dump=dump)
        for kind, triples in batch.edges.items():
            iris = sorted({iri for subject, _, value in triples for iri in (subject, value)})
            at = {iri: position for position, iri in enumerate(iris)}
            edges = [[at[subject], property_, at[value]] for subject, property_, value in triples]
            query = cypher["add_edges"].replace("RELATED", kind)
            tx.run(query, iris=iris, edges=edges, dump=dump)
        if batch.literals:
            rows = sorted(batch.literals, key=lambda row: row["iri"])
            tx.run(cypher["add_literals"], literals=rows)
        if uses:
            tx.run(cypher["add_uses"], uses=sorted(map(list, uses.items())), dump=dump)

    db.transaction(work)


def close_dump(db: Database, dump: str, triples: int, bad: int) -> int | None:
    """Mark a dump as loaded, and say how many triples were kept; None if some are missing."""
    rows = db.write(statements("kb")["close_dump"], id=dump, triples=triples, bad=bad)
    return int(rows[0]["kept"]) if rows else None


def settle(db: Database, spell: Callable[[list[str]], list[dict[str, Any]]]) -> Iterator[int]:
    """Settle the pending resources, yielding how many each step did.

    `spell` gives the names that IRIs spell, for the resources whose labels are not enough.
    """
    cypher = statements("kb")

    def work(tx: Transaction) -> int:
        (row,) = tx.run(cypher["settle"], limit=_RESOURCES_A_STEP, hub=HUB, **_DECLARATIONS)
        if names := spell(row["spelled"]):
            tx.run(cypher["add_spelled_names"], names=names)
        return int(row["settled"])

    return iter(partial(db.transaction, work), 0)


def remove_dump(db: Database, dump: str) -> Iterator[int]:
    """Delete all that a dump stated, yielding how many resources each step went through."""
    cypher = statements("kb")
    db.write(cypher["condemn_dump"], dump=dump)
    after = ""
    while rows := db.read(cypher["next_resources"], after=after, limit=_RESOURCES_A_STEP):
        iris = [row["iri"] for row in rows]
        for name in ("remove_edges", "remove_names", "remove_literals"):
            removed = _DELETIONS_A_STEP
            while removed == _DELETIONS_A_STEP:
                (row,) = db.write(cypher[name], iris=iris, dump=dump, limit=_DELETIONS_A_STEP)
                removed = row["removed"]
        after = iris[-1]
        yield len(iris)
    db.write(cypher["remove_dump"], dump=dump)
