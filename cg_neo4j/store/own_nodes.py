"""The text of the user's own nodes, as documents.

A node has one document for each `id` that queries give it and each property that holds a text.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from neo4j import graph

from cg_neo4j.errors import InputError
from cg_neo4j.graph.documents import Document, NodeText, Skipped
from cg_neo4j.sources import Item, fields
from cg_neo4j.store import documents, files
from cg_neo4j.store.cypher import labels
from cg_neo4j.store.database import Database, Row
from cg_neo4j.store.values import plain
from cg_neo4j.store.vocabulary import is_typed_term
from cg_neo4j.text.tokens import digest

_PREFIX = "node:"
_FORM = "End it with something like `RETURN t AS node, t.body AS text, t.key AS id`."

_Read = tuple[Document, list[str]]
"""A document, and all the properties of its node that hold its text."""


def items(db: Database, query: str) -> Iterator[Item]:
    """The query's documents. It has run to its end before the first, so it sees none of ours."""
    found = db.select(query, _taken)
    yield from (item for item in found if not isinstance(item, tuple))
    read = [item for item in found if isinstance(item, tuple)]
    texts: dict[str, Document] = {}
    for batch in documents.batches(read, lambda _: 1):
        joined = defaultdict(list)
        for row in files.joined(db, sorted({d.node.element_id for d, _ in batch if d.node})):
            joined[row["node"]].append(row)
        for document, properties in batch:
            assert document.node
            document = _continued(document, properties, joined[document.node.element_id])
            slot = document.source if document.node and document.node.id else repr(document.node)
            first = texts.setdefault(slot, document)
            if first is document:
                yield document
            elif (first.node, first.text) != (document.node, document.text):
                remedy = "Return an `id` that differs between the rows."
                yield InputError("two rows have one identity", place=document.name, remedy=remedy)


def gone(db: Database) -> list[str]:
    """The sources of the documents whose nodes are no more."""
    return files.unjoined(db, _PREFIX)


def _taken(rows: Iterator[Row]) -> list[_Read | Skipped | InputError]:
    ours = frozenset(labels())
    found: list[_Read | Skipped | InputError] = []
    for number, row in enumerate(rows, 1):
        if missing := [name for name in ("node", "text") if name not in row]:
            raise InputError(f"the query returns no `{missing[0]}`", remedy=_FORM)
        node, text = row.pop("node"), row.pop("text")
        if not isinstance(node, graph.Node | None):
            raise InputError("the query's `node` is not a node", remedy=_FORM)
        if is_typed_term(node):
            continue
        if node is not None and not ours.isdisjoint(node.labels):
            raise InputError("the query returns one of cgneo's nodes", remedy="Name your label.")
        try:
            found.append(_document(node, text, plain(row), f"the query, row {number}"))
        except InputError as error:
            found.append(error.at(f"the query, row {number}"))
    return found or [Skipped("the query", "it returns no rows")]


def _document(node: graph.Node | None, text: object, rest: Row, place: str) -> _Read | Skipped:
    if node is None:
        return Skipped(place, "it has no node")
    holders = sorted(name for name, value in node.items() if value == text)
    if isinstance(text, list) and all(isinstance(paragraph, str) for paragraph in text):
        text = "\n\n".join(text)
    if not isinstance(text, str | None):
        raise InputError("its `text` is not text")
    if not text or not text.strip():
        return Skipped(place, "it has no text")
    known, kind = fields.of_record(rest), ":".join(sorted(node.labels))
    own = NodeText(node.element_id, known.id, holders[0] if holders else "")
    # An element id is reused after a deletion, so it alone never leads to a stored document.
    unnamed = digest(node.element_id, text)
    source = f"{_PREFIX}{kind}#{f'id={known.id}' if known.id else unnamed}#{own.property}"
    name = f"{kind or 'node'}#{known.id or unnamed[:8]}"
    return replace(known.document(source, name, text), node=own), holders or [""]


def _continued(document: Document, properties: list[str], joined: list[Row]) -> Document:
    """The document under the source and name of the one that its node has for this text, if any."""
    assert document.node
    id, hash = document.node.id, documents.text_hash(document.text)
    same_place = (row for row in joined if row["property"] in properties and row["id"] == id)
    same_text = (row for row in joined if row["text_hash"] == hash and row["id"] in (id, None))
    row = next(same_place, None) or next(same_text, None)
    if row is None:
        return document
    held_by = row["property"] if row["property"] in properties else document.node.property
    name = document.name if id else row["name"]
    node = document.node._replace(property=held_by)
    return replace(document, source=row["source"], name=name, node=node)
