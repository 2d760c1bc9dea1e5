"""Streaming the memory out, in each format."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from typing import TYPE_CHECKING, Any, BinaryIO

from cg_neo4j.errors import UsageError
from cg_neo4j.formats import privacy, records, subnets
from cg_neo4j.graph.documents import StoredGraph, StoredTerm
from cg_neo4j.graph.nesting import RoleGraph
from cg_neo4j.graph.readings import Link
from cg_neo4j.memory.forgetting import documents_named
from cg_neo4j.store import annotations, documents, retrieval, vocabulary
from cg_neo4j.store.database import Database
from cg_neo4j.store.subnets import Stored

if TYPE_CHECKING:
    import rdflib

    from cg_neo4j.formats.rdf.mapping import Choices

RDF_FORMATS = ("turtle", "ntriples", "nquads", "jsonld")
FORMATS = (*RDF_FORMATS, "jsonl", "cgif", "svg", "text")
VIEWS = ("full", "simple", "roles", "ontology")
MAX_PICTURES = 200

LinkedSubnet = tuple[Stored, tuple[Link, ...]]


def graphs(
    db: Database, named: Sequence[str], taught: bool, min_confidence: float
) -> Iterator[StoredGraph]:
    """The chosen documents' graphs, then the examples. An unknown name is refused at once.

    The starter's invented sentences are no part of a user's data, so only `taught` has them.
    """
    if named and taught:
        raise UsageError("the examples belong to no document, so choose one or the other")
    if not 0 <= min_confidence <= 1:
        raise UsageError(f"a confidence lies between 0 and 1, not at {min_confidence}")
    chosen = {document for name in named for document in documents_named(db, name, required=True)}

    def stream() -> Iterator[StoredGraph]:
        if not taught:
            listed = sorted(chosen) if named else documents.listing(db)
            for stored in retrieval.of_documents(db, listed):
                if stored.reading.confidence >= min_confidence:
                    yield _surer(stored, min_confidence) if min_confidence else stored
        if not named:
            yield from (graph for graph in retrieval.taught(db) if taught or not graph.starter)

    return stream()


def public(stored: Iterable[StoredGraph], fields: Sequence[str]) -> Iterator[StoredGraph]:
    for document, group in groupby(stored, lambda graph: graph.document):
        shown = document and privacy.public(document, fields)
        yield from (replace(graph, document=shown) for graph in group)


def _surer(stored: StoredGraph, least: float) -> StoredGraph:
    reading = stored.reading
    statements = tuple(s for s in reading.statements if s.confidence >= least)
    links = tuple(link for link in reading.links if link.confidence >= least)

    def linked(term: StoredTerm) -> StoredTerm:
        return term if (term.iri_confidence or 0) >= least else replace(term, iri=None)

    return replace(
        stored,
        reading=replace(reading, statements=statements, links=links),
        terms={id: linked(term) for id, term in stored.terms.items()},
        relations=tuple(
            replace(each, subject=linked(each.subject), object=linked(each.object))
            for each in stored.relations
            if each.confidence >= least
        ),
    )


def check(format: str, view: str, mapping: "Choices | None" = None) -> None:
    for name, value, choices in (("format", format, FORMATS), ("view", view, VIEWS)):
        if value not in choices:
            remedy = f"Choose from {', '.join(choices)}."
            raise UsageError(f"there is no {name} {value!r}", remedy=remedy)
    if format == "text" and view != "roles":
        raise UsageError("the format text is Sowa's linear form", remedy="Add --view roles.")
    if (mapping or view == "ontology") and format not in RDF_FORMATS:
        remedy = f"Choose from {', '.join(RDF_FORMATS)}."
        raise UsageError(f"an ontology and a mapping need RDF, and not {format}", remedy=remedy)


def depicted(stored: StoredGraph) -> RoleGraph:
    """A stored sentence's role graph. An imported graph is its own."""
    from cg_neo4j import roles

    reading = stored.reading
    if not reading.text:
        return RoleGraph("", reading.graph)
    if stored.origin == "taught":
        return roles.of_example(reading.graph)
    return roles.depict(reading, lambda term: stored.terms.get(term.id, term).name)


def _rdf_options(
    db: Database,
    queries: Iterable[LinkedSubnet],
    view: str,
    base: str | None,
    mapping: "Choices | None",
) -> dict[str, Any]:
    from cg_neo4j.formats import rdf

    types, properties = vocabulary.in_use(db)
    return {
        "view": view,
        "base": base or rdf.DEFAULT_BASE,
        "subnets": ((query.id, query.subnet, links) for query, links in queries),
        "depict": depicted,
        "taught": rdf.TaughtNames(types, dict.fromkeys(properties, ())),
        "mapping": mapping,
    }


def in_rdflib(
    db: Database,
    stored: Iterable[StoredGraph],
    queries: Iterable[LinkedSubnet],
    view: str,
    base: str | None,
    mapping: "Choices | None",
    with_examples: bool,
) -> "rdflib.Graph":
    from cg_neo4j.formats import rdf

    options = _rdf_options(db, queries, view, base, mapping)
    examples = annotations.everything(db) if with_examples else []
    return rdf.in_rdflib(rdf.quads(stored, examples=examples, **options))


def write(
    db: Database,
    file: BinaryIO,
    format: str,
    stored: Iterable[StoredGraph],
    queries: Iterable[LinkedSubnet],
    view: str,
    base: str | None,
    mapping: "Choices | None",
    with_examples: bool,
) -> None:
    examples = annotations.everything(db) if with_examples and view != "roles" else []
    if format in RDF_FORMATS:
        from cg_neo4j.formats import rdf

        options = _rdf_options(db, queries, view, base, mapping)
        rdf.write(stored, file, format=format, examples=examples, **options)
    elif format == "jsonl":
        for record in _records(stored, queries, view):
            file.write(f"{records.dumps(record)}\n".encode())
        file.writelines(f"{annotations.lesson_of(each).record}\n".encode() for each in examples)
    else:
        drawn = (
            depicted(each) if view == "roles" else RoleGraph("", each.reading.graph)
            for each in stored
        )
        file.writelines(part.encode() for part in _spelled(drawn, format))


def _records(
    stored: Iterable[StoredGraph], queries: Iterable[LinkedSubnet], view: str
) -> Iterator[records.Record]:
    if view == "roles":
        yield from (records.of_roles(depicted(each)) | records.of_origin(each) for each in stored)
        return
    yield from map(records.of_stored, stored)
    for query, _ in queries:
        yield subnets.of_subnet(query.subnet) | ({"starter": True} if query.starter else {})


def _spelled(drawn: Iterator[RoleGraph], format: str) -> Iterator[str]:
    from cg_neo4j.formats import cgif, linear, svg

    if format == "cgif":
        yield from (f"{cgif.dumps(each.graph, each.sentence).rstrip()}\n" for each in drawn)
    elif format == "text":
        yield from (f"{linear.dumps(each.graph, each.sentence)}\n\n" for each in drawn)
    else:
        some = list(islice(drawn, MAX_PICTURES + 1))
        if len(some) > MAX_PICTURES:
            message = f"one picture holds at most {MAX_PICTURES} graphs"
            raise UsageError(message, remedy="Choose a document with --document.")
        yield svg.stack(svg.dumps(each.graph, each.sentence) for each in some)
