"""A document as a PROV entity, with nothing that tells where it lay on the user's disk."""

import re
from collections.abc import Iterator
from datetime import datetime

from pyoxigraph import Literal, NamedNode

from cg_neo4j.formats.rdf.names import (
    CG,
    DCTERMS,
    PROV,
    RDF,
    RDFS,
    XSD,
    Base,
    Triple,
    external,
    text,
)
from cg_neo4j.graph.documents import Document

_LOCAL_PATH = re.compile(
    r"""\A/[^\s/] | \bfile:/ | \b[a-z]:(\\|/(?!/)) | \\\\\w
      | (?:\A|[\s"'(\[=,;]|:(?!//)) (?: (~\w*|\.\.?)[/\\]\w | /[\w.-]+/ )""",
    re.IGNORECASE | re.VERBOSE,
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d(\.\d+)?(Z|[+-](0\d|1[0-3]):\d\d)?)?", re.ASCII)


def describe(document: Document, base: Base) -> Iterator[Triple]:
    iri = base.iri("document", document.id)
    yield iri, RDF.type, CG.Document
    yield iri, RDF.type, PROV.Entity
    name = document.name
    if _LOCAL_PATH.search(name):
        name = re.split(r"[/\\]", name)[-1]
    yield iri, RDFS.label, text(name)
    if url := document.url and external(document.url):
        yield iri, PROV.hadPrimarySource, url
    values: list[tuple[NamedNode, object]] = [
        (DCTERMS.title, document.title),
        (DCTERMS.date, document.date),
        (DCTERMS.source, None if url else document.url),
    ]
    for key, value in sorted(document.metadata.items()):
        if not _LOCAL_PATH.search(key):
            values.append((DCTERMS.identifier if key == "id" else base.iri("field", key), value))
    for predicate, each in values:
        if isinstance(each, int | float):
            yield iri, predicate, Literal(each)
        elif isinstance(each, str) and not _LOCAL_PATH.search(each):
            yield iri, predicate, _date(each) if predicate == DCTERMS.date else text(each)


def _date(date: str) -> Literal:
    try:
        datetime.fromisoformat(date)
    except ValueError:
        return text(date)
    if not _DATE.fullmatch(date):
        return text(date)
    return Literal(date, datatype=XSD.dateTime if "T" in date else XSD.date)
