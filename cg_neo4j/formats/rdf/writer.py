"""Streaming the triples of a view into one of RDF's syntaxes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import chain, groupby
from typing import TYPE_CHECKING, Any, BinaryIO

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, serialize

from cg_neo4j.errors import UsageError
from cg_neo4j.formats.rdf import full, ontology, provenance, simple
from cg_neo4j.formats.rdf.mapping import Choices, targets
from cg_neo4j.formats.rdf.names import DEFAULT_BASE, KNOWN_PREFIXES, PREFIXES, XSD, Base, Triple
from cg_neo4j.formats.rdf.ontology import TaughtNames
from cg_neo4j.graph.annotations import Annotation
from cg_neo4j.graph.documents import StoredGraph
from cg_neo4j.graph.nesting import RoleGraph
from cg_neo4j.graph.readings import Link
from cg_neo4j.graph.subnet import Subnet

if TYPE_CHECKING:
    import rdflib

View = Callable[[StoredGraph, Base, set[object]], Iterable[Triple]]
Subnets = Iterable[tuple[str, Subnet, Sequence[Link]]]

_SYNTAXES = {
    "turtle": RdfFormat.TURTLE,
    "ntriples": RdfFormat.N_TRIPLES,
    "nquads": RdfFormat.N_QUADS,
    "jsonld": RdfFormat.JSON_LD,
}
FORMATS, VIEWS = tuple(_SYNTAXES), ("full", "simple", "roles", "ontology")


def write(
    graphs: Iterable[StoredGraph], file: BinaryIO, *, format: str = "turtle", **options: Any
) -> None:
    """Write the `quads` that these options give. The same input gives the same bytes."""
    _check("RDF format", format, FORMATS)
    found = quads(graphs, has_names=format == "nquads", **options)
    serialize(found, file, _SYNTAXES[format], prefixes=PREFIXES if format == "turtle" else None)


def quads(
    graphs: Iterable[StoredGraph],
    *,
    view: str = "full",
    base: str = DEFAULT_BASE,
    subnets: Subnets = (),
    examples: Iterable[Annotation] = (),
    depict: Callable[[StoredGraph], RoleGraph] | None = None,
    taught: TaughtNames | None = None,
    mapping: Choices | None = None,
    has_names: bool = False,
) -> Iterator[Quad]:
    """The taught schema, then graphs, which arrive grouped by document, then in full the subnets.

    The view of roles needs `depict`. Memory is bounded by the largest document. Wrong arguments
    are refused before anything is read.
    """
    _check("view", view, VIEWS)
    taught = taught or TaughtNames()
    own = Base(base, targets(mapping, taught, base) if mapping else None)

    def roles(stored: StoredGraph, base: Base, said: set[object]) -> Iterable[Triple]:
        assert depict
        return full.role_triples(depict(stored), stored, base, said)

    views: dict[str, View] = {"full": full.graph_triples, "simple": simple.graph_triples}
    graphs, subnets = graphs if view != "ontology" else (), subnets if view == "full" else ()
    batches = chain(
        [(own.iri("set", "schema"), ontology.describe(taught, own))],
        _batches(graphs, subnets, views.get(view, roles), own, view != "simple" or has_names),
        (
            (own.iri("set", "taught"), full.annotation_triples(example, own))
            for example in (examples if view == "full" else ())
        ),
    )
    return (
        Quad(subject, predicate, value, name if has_names else None)
        for name, triples in batches
        for subject, predicate, value in triples
    )


def in_rdflib(found: Iterable[Quad]) -> "rdflib.Graph":
    """With the usual prefixes bound, so that a query need not declare them."""
    import rdflib

    @cache
    def term(node: object) -> rdflib.term.Node:
        if not isinstance(node, Literal):
            assert isinstance(node, NamedNode)
            return rdflib.URIRef(node.value)
        datatype = None if node.language or node.datatype == XSD.string else node.datatype.value
        return rdflib.Literal(node.value, node.language, datatype)

    graph = rdflib.Graph(bind_namespaces="core")
    for prefix, iri in KNOWN_PREFIXES.items():
        graph.bind(prefix, iri)
    graph += ((term(it.subject), term(it.predicate), term(it.object)) for it in found)
    return graph


def _check(name: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        remedy = f"Choose from {', '.join(choices)}."
        raise UsageError(f"there is no {name} {value!r}", remedy=remedy)


def _batches(
    graphs: Iterable[StoredGraph], subnets: Subnets, view: View, base: Base, with_sources: bool
) -> Iterator[tuple[NamedNode, Iterable[Triple]]]:
    """Triples, with the name of the graph that they belong in."""
    for _, group in groupby(graphs, lambda it: it.document.source if it.document else (it.id,)):
        said: set[object] = set()
        for number, stored in enumerate(group):
            document = stored.document
            name = base.iri("document", document.id) if document else base.iri("set", stored.origin)
            if document and with_sources and number == 0:
                yield name, provenance.describe(document, base)
            yield name, view(stored, base, said)
    for id, subnet, links in subnets:
        yield base.iri("set", "subnets"), full.subnet_triples(id, subnet, links, base)


def vocabulary() -> str:
    """The classes and properties of the `cg:` namespace, in Turtle."""
    return files(__package__).joinpath("vocabulary.ttl").read_text(encoding="utf-8")


def shapes() -> str:
    """The SHACL shapes that every export conforms to, in Turtle."""
    return files(__package__).joinpath("shapes.ttl").read_text(encoding="utf-8")
