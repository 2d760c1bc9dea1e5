"""Streaming the memory out, in each format."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import chain, groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from cg_neo4j.errors import UsageError
from cg_neo4j.formats import privacy, records, subnets
from cg_neo4j.formats.files import replacing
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
    db: Database, named: Sequence[str], taught: bool, min_confidence: float, unsure: bool = False
) -> Iterator[StoredGraph]:
    """The chosen documents' graphs, then the examples. An unknown name is refused at once.

    The starter's invented sentences are no part of a user's data, so only `taught` has them.
    `unsure` keeps the graphs under `min_confidence`, with those of their parts that reach it.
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
                if unsure or stored.reading.confidence >= min_confidence:
                    yield _surer(stored, min_confidence) if min_confidence else stored
        if not named:
            yield from (graph for graph in retrieval.taught(db) if taught or not graph.starter)

    return stream()


def _public(stored: Iterable[StoredGraph], fields: Sequence[str]) -> Iterator[StoredGraph]:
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


def depicted(stored: StoredGraph) -> RoleGraph:
    """A stored sentence's role graph. An imported graph is its own."""
    from cg_neo4j import roles

    reading = stored.reading
    if not reading.text:
        return RoleGraph("", reading.graph)
    if stored.origin == "taught":
        return roles.of_example(reading.graph)
    return roles.depict(reading, lambda term: stored.terms.get(term.id, term).name)


@dataclass(frozen=True, slots=True, kw_only=True)
class Export:
    """What to export, as `Memory.export` describes it. `subnets` streams the taught queries."""

    db: Database
    subnets: Callable[[bool], Iterable[LinkedSubnet]]
    view: str
    base: str | None
    documents: Sequence[str]
    taught: bool
    min_confidence: float
    fields: Sequence[str]
    mapping: "Choices | None"

    def write(self, output: str | Path | BinaryIO, format: str) -> None:
        self._check(format)
        stored = self._graphs()
        opened = replacing(Path(output)) if isinstance(output, str | Path) else nullcontext(output)
        with opened as file:
            if format in RDF_FORMATS:
                from cg_neo4j.formats import rdf

                rdf.write(stored, file, format=format, **self._rdf_options())
            elif format == "jsonl":
                lines = map(records.dumps, _records(stored, self._queries(False), self.view))
                has_examples = not self.documents and self.view != "roles"
                examples = annotations.everything(self.db) if has_examples else []
                lessons = (annotations.lesson_of(each).record for each in examples)
                file.writelines(f"{line}\n".encode() for line in chain(lines, lessons))
            else:
                drawn = (
                    depicted(each) if self.view == "roles" else RoleGraph("", each.reading.graph)
                    for each in stored
                )
                file.writelines(part.encode() for part in _spelled(drawn, format))

    def in_rdflib(self) -> "rdflib.Graph":
        from cg_neo4j.formats import rdf

        return rdf.in_rdflib(rdf.quads(self._graphs(), **self._rdf_options()))

    def _check(self, format: str) -> None:
        for name, value, choices in (("format", format, FORMATS), ("view", self.view, VIEWS)):
            if value not in choices:
                remedy = f"Choose from {', '.join(choices)}."
                raise UsageError(f"there is no {name} {value!r}", remedy=remedy)
        if format == "text" and self.view != "roles":
            raise UsageError("the format text is Sowa's linear form", remedy="Add --view roles.")
        if (self.mapping or self.view == "ontology") and format not in RDF_FORMATS:
            remedy = f"Choose from {', '.join(RDF_FORMATS)}."
            raise UsageError(f"an ontology and a mapping need RDF, and not {format}", remedy=remedy)

    def _graphs(self) -> Iterator[StoredGraph]:
        # The simple view shows no graph, and a sure relation may come from an unsure one.
        stored = graphs(
            self.db, self.documents, self.taught, self.min_confidence, self.view == "simple"
        )
        return _public(stored, self.fields)

    def _queries(self, links: bool) -> Iterator[LinkedSubnet]:
        for each in () if self.documents else self.subnets(links):
            if self.taught or not each[0].starter:
                yield each

    def _rdf_options(self) -> dict[str, Any]:
        from cg_neo4j.formats import rdf

        examples = annotations.everything(self.db)
        return {
            "view": self.view,
            "base": self.base or rdf.DEFAULT_BASE,
            "subnets": ((query.id, query.subnet, links) for query, links in self._queries(True)),
            "examples": () if self.documents else examples,
            "depict": depicted,
            "taught": rdf.TaughtNames.of(examples, *vocabulary.in_use(self.db)),
            "mapping": self.mapping,
        }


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
