"""Stored documents and graphs, read back as values."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from cg_neo4j.errors import DatabaseError
from cg_neo4j.graph.documents import Document, Evidence, StoredGraph, StoredRelation, StoredTerm
from cg_neo4j.graph.readings import Link, Reading, Statement, Term
from cg_neo4j.graph.schema import folded_name
from cg_neo4j.store import graphs, rejections, terms, wiring
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Database, Row
from cg_neo4j.store.documents import FIELDS, META, Listed, batches
from cg_neo4j.store.structures import Structure
from cg_neo4j.store.values import plain

_CYPHER = statements("documents")
_ATTEMPTS = 5


def texts(
    db: Database, listed: Iterable[Listed]
) -> Iterator[tuple[Document, bool, str, float | None]]:
    """Each document with its text, its `lines`, its `version` and its `min_confidence`."""
    for batch in batches(listed, lambda document: document.size + 1):
        for row in _whole(db, [document.id for document in batch], with_text=True).values():
            yield document_of(row), row["lines"], row["version"], row.get("min_confidence")


def of_documents(db: Database, listed: Iterable[Listed]) -> Iterator[StoredGraph]:
    """The documents' graphs in order, never mixing two versions of one document."""
    for batch in batches(listed, lambda document: document.size + 1):
        headers, rows = _snapshot(db, [document.id for document in batch])
        yield from _stored(db, sorted(rows, key=lambda r: (r["document"], r["position"])), headers)


def by_id(db: Database, ids: list[str]) -> list[StoredGraph]:
    """Those of the graphs that are stored, in the order given."""
    found = {row["id"]: row for row in _rows(db, "graphs_by_id", ids)}
    headers = _whole(db, [row["document"] for row in found.values() if row["document"]])
    return list(_stored(db, [found[id] for id in ids if id in found], headers))


def parses(db: Database, ids: list[str]) -> dict[str, Reading]:
    """Those of the sentences that are stored, with their graphs and confidences only."""
    query = _CYPHER["graphs_by_id"] + graphs.COLLECT + _CYPHER["bare_graphs"]
    return {
        row["id"]: Reading(graphs.graph_of(row), row["confidence"])
        for batch in batches(ids, lambda _: 1)
        for row in db.read(query, ids=batch)
    }


def taught(db: Database) -> Iterator[StoredGraph]:
    """The examples in force, in the order of their keys."""
    starter = {row["id"]: row["starter"] for row in db.read(statements("examples")["listing"])}
    for batch in batches(starter, lambda _: 1):
        yield from (replace(graph, starter=starter[graph.id]) for graph in by_id(db, batch))


def _snapshot(db: Database, ids: list[str]) -> tuple[dict[str, Row], list[Row]]:
    # A read sees each commit as it lands, so it is repeated if a document changed meanwhile.
    headers = _whole(db, ids)
    for _ in range(_ATTEMPTS):
        rows = _rows(db, "graphs", ids)
        before, headers = headers, _whole(db, ids)
        sizes = Counter({id: header["size"] for id, header in headers.items()})
        if before == headers and sizes == Counter(row["document"] for row in rows):
            return headers, rows
    raise DatabaseError(
        "a document keeps changing while it is read, or some of its sentences were deleted by hand",
        place=", ".join(header["name"] for header in list(headers.values())[:3]),
        remedy="Try again when other commands have finished, or forget it and read it again.",
    )


def _rows(db: Database, start: str, ids: list[str]) -> list[Row]:
    return db.read(_CYPHER[start] + graphs.COLLECT + _CYPHER["columns"], ids=ids)


def _whole(db: Database, ids: list[str], with_text: bool = False) -> dict[str, Row]:
    rows = db.read(_CYPHER["whole"], ids=ids, with_text=with_text)
    return {row["properties"]["id"]: row["properties"] for row in rows}


def document_of(row: Row) -> Document:
    fields = {name: plain(row[name]) for name in row["read_fields"] if name in row}
    return Document(
        row["source"],
        row["name"],
        row.get("text") or "",
        metadata={n.removeprefix(META): fields[n] for n in fields if n.startswith(META)},
        container=row.get("container"),
        pages=tuple(row.get("page_starts", ())),
        stored_id=row["id"],
        **{name: fields[name] for name in FIELDS if name in fields},
    )


def _stored(db: Database, rows: list[Row], headers: dict[str, Row]) -> Iterator[StoredGraph]:
    documents = {id: document_of(header) for id, header in headers.items()}
    structured = [
        (row["id"], row["text"], row["document"], Structure.loads(row["structure"]))
        for row in rows
        if row["structure"]
    ]
    sentences = {one.id: one for one in wiring.placed(db, structured)}
    joined = wiring.terms_of(db, {id for one in sentences.values() for id in one.senses.values()})
    found = terms.by_id(db, set(joined.values()))
    is_related = any(one.structure.relations for one in sentences.values())
    rejected = rejections.triples(db) if is_related else set()
    for row in rows:
        sentence = sentences.get(row["id"])
        structure = sentence.structure if sentence else Structure((), {})
        senses = sentence.senses.items() if sentence else ()
        own = {id: found[joined[sense]] for id, sense in senses if joined[sense] in found}
        reading = Reading(
            graphs.graph_of(row),
            1.0 if row["confidence"] is None else row["confidence"],
            tuple(_identified(statement, own) for statement in structure.statements),
            tuple(Link(*link) for link in sorted(row["links"])),
        )
        yield StoredGraph(
            row["id"],
            "taught" if row["taught"] else "parsed" if row["text"] else "imported",
            reading,
            documents.get(row["document"]),
            row["position"] or 0,
            row["start"] or 0,
            terms={term.id: term for term in own.values()},
            mentions=tuple(
                (n.start, n.end, own[n.id].id) for n in structure.namings if n.id in own
            ),
            indirect=tuple((n.start, n.end) for n in structure.namings if n.indirect),
            relations=tuple(
                _relations(sentence, documents[row["document"]], own, rejected) if sentence else ()
            ),
        )


def _relations(
    sentence: wiring.Wired,
    document: Document,
    stored: Mapping[str, StoredTerm],
    rejected: Collection[rejections.Triple],
) -> Iterator[StoredRelation]:
    for one in sentence.structure.relations:
        a, b = stored.get(one.subject), stored.get(one.object)
        if a and b and a != b and (a.id, folded_name(one.property), b.id) not in rejected:
            evidence = Evidence(sentence.id, sentence.text, document.name, one.confidence)
            yield StoredRelation(
                a, one.property, b, one.confidence, (evidence,), one.origin, **one.limits
            )


def _identified(statement: Statement, stored: Mapping[str, StoredTerm]) -> Statement:
    """With each term's id that of its node. An alias takes the key and the head of its term."""

    def identified(term: Term) -> Term:
        node, owner = stored.get(term.id), term.owner and identified(term.owner)
        if node and node.key != term.key:
            term = replace(term, key=node.key, head=node.head)
        return replace(term, owner=owner, id=node.id if node else "")

    return statement.with_terms(identified)
