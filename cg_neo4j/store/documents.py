"""Writing and deleting documents, each whole or not at all."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from cg_neo4j.formats import records
from cg_neo4j.graph.documents import Document, Drawing
from cg_neo4j.graph.readings import Reading
from cg_neo4j.store import graphs, links, terms
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Database, Reader, Row, Transaction
from cg_neo4j.text.tokens import digest

BATCH = 500
"""About how many graphs go into one transaction, and how many go into one statement."""

META = "meta_"
_CYPHER = statements("documents")

T = TypeVar("T")


class Listed(NamedTuple):
    """A stored document, and the number of its graphs."""

    id: str
    size: int
    name: str = ""
    source: str = ""


def version_of(item: Document | Drawing, lines: bool) -> str:
    """The hash of a document's content, and of how it is split."""
    if isinstance(item, Drawing):
        return digest(*(records.dumps(records.of_graph(graph)) for graph in item.graphs))
    fields = [item.name, item.title, item.url, item.date, dict(item.metadata), lines]
    return digest(item.text, json.dumps(fields, sort_keys=True))


@dataclass
class Batch:
    """Documents made ready for one transaction."""

    documents: list[Row] = field(default_factory=list)
    sentences: list[Row] = field(default_factory=list)
    imports: list[Row] = field(default_factory=list)
    roles: dict[str, list[terms.Role]] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return len(self.documents) + len(self.sentences) + len(self.imports)

    def add(
        self, document: Document, parsed: Sequence[tuple[int, Reading]], lines: bool, learner: str
    ) -> None:
        """Add a document with its sentences, each at its offset in the text."""
        own = {name: getattr(document, name) for name in ("text", "title", "url", "date")}
        self.documents.append(
            _header(document, lines, len(parsed))
            | own
            | {"container": document.container, "learner": learner, "lines": lines}
            | {META + name: value for name, value in document.metadata.items()}
        )
        for position, (start, reading) in enumerate(parsed):
            id = digest(document.id, str(position))
            stated = []
            for number, statement in enumerate(reading.statements):
                name = f"{id}-{number}"
                self.roles[name] = terms.roles_of(statement)
                stated.append(
                    records.of_statement(statement) | {"id": name, "verb": statement.verb}
                )
            properties = {
                "id": id,
                "text": reading.text,
                "position": position,
                "start": start,
                "end": start + len(reading.text),
                "confidence": round(reading.confidence, 4),
                "learner": learner,
            }
            row = {"document": document.id, "properties": properties, "statements": stated}
            self.sentences.append(row | graphs.row_of(reading.graph))

    def add_drawing(self, drawing: Drawing) -> None:
        self.documents.append(_header(drawing, False, len(drawing.graphs)))
        for position, graph in enumerate(drawing.graphs):
            properties = {"id": digest(drawing.id, str(position)), "position": position, "text": ""}
            row = {"document": drawing.id, "properties": properties}
            self.imports.append(row | graphs.row_of(graph))


def _header(item: Document | Drawing, lines: bool, size: int) -> Row:
    identity = {"id": item.id, "source": item.source, "name": item.name}
    return identity | {"version": version_of(item, lines), "size": size}


def store(db: Database, batch: Batch, *, reparsed: bool = False) -> None:
    """Store the documents in place of their earlier versions.

    If they were `reparsed`, any that changed or went since they were fetched are left as they are.
    """

    def work(tx: Transaction) -> None:
        present = headers(tx, [row["id"] for row in batch.documents])
        documents = {
            row["id"]: row
            for row in batch.documents
            if not reparsed or present.get(row["id"], {}).get("version") == row["version"]
        }
        replaced = [id for id in documents if id in present]
        # Links depend on the text alone, so they outlast a new parse of it.
        linked = tx.run(_CYPHER["links"], ids=replaced) if reparsed else []
        left = _empty(tx, replaced) if replaced else []
        tx.run(_CYPHER["merge"], rows=list(documents.values()))
        merged = terms.aliases(tx)
        for rows in _slices([row for row in batch.sentences if row["document"] in documents]):
            tx.run(_CYPHER["add_sentences"] + graphs.DRAW, rows=rows)
            ids = [statement["id"] for row in rows for statement in row["statements"]]
            terms.attach(tx, {id: batch.roles[id] for id in ids}, merged)
        for rows in _slices(batch.imports):
            tx.run(_CYPHER["add_imports"] + graphs.DRAW, rows=rows)
        if linked:
            links.write(tx, linked)
        if replaced:
            _settle(tx, left)

    db.transaction(work)


def delete(db: Database, documents: Iterable[Listed]) -> None:
    """Delete documents, and the terms that only they used."""
    for batch in batches(documents, lambda document: document.size + 1):

        def work(tx: Transaction, batch: list[Listed] = batch) -> None:
            ids = [document.id for document in batch]
            left = _empty(tx, ids)
            tx.run(_CYPHER["delete"], ids=ids)
            _settle(tx, left)

        db.transaction(work)


def _empty(tx: Transaction, ids: list[str]) -> list[str]:
    """Delete the documents' graphs, and give the keys of the terms that they used."""
    keys: list[str] = tx.run(_CYPHER["terms"], ids=ids)[0]["keys"]
    tx.run(_CYPHER["empty"] + graphs.ERASE, ids=ids)
    return keys


def _settle(tx: Transaction, keys: list[str]) -> None:
    terms.settle(tx, keys)
    links.drop_unused_resources(tx)


def headers(reader: Reader, ids: list[str]) -> dict[str, Row]:
    """The version, learner and container of those of the documents that are stored."""
    return {row["id"]: row for row in reader.read(_CYPHER["headers"], ids=ids)}


def move(db: Database, containers: Mapping[str, str | None]) -> None:
    """Record the file in which each unchanged document was last seen."""
    db.write(_CYPHER["move"], rows=[{"id": id, "container": at} for id, at in containers.items()])


def listing(db: Database, unless_parsed_by: str | None = None) -> Iterator[Listed]:
    """Every document, or those whose sentences another learner parsed, a page at a time."""
    after = ""
    while rows := db.read(_CYPHER["listing"], after=after, learner=unless_parsed_by):
        yield from (Listed(**row) for row in rows)
        after = rows[-1]["id"]


def find(db: Database, given: str) -> list[Listed]:
    """The documents with this id, source, URL or path, or in this file or folder."""
    path = os.path.realpath(given)
    folder = path.rstrip(os.sep) + os.sep
    return [Listed(**r) for r in db.read(_CYPHER["named"], places=[given, path], folder=folder)]


def called(db: Database, name: str) -> list[Listed]:
    return [Listed(**row) for row in db.read(_CYPHER["called"], name=name)]


def contained(db: Database, addresses: list[str]) -> list[Listed]:
    """The documents that were read from these files."""
    return [Listed(**row) for row in db.read(_CYPHER["contained"], addresses=addresses)]


def batches(items: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
    """Consecutive items whose sizes add up to about `BATCH`."""
    batch: list[T] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= BATCH:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def _slices(rows: list[Row]) -> Iterator[list[Row]]:
    return (rows[at : at + 2 * BATCH] for at in range(0, len(rows), 2 * BATCH))
