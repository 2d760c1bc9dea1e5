"""The full view, with every node, arc, statement and link, and the view of roles."""

from collections.abc import Iterator, Sequence

from pyoxigraph import Literal, NamedNode

from cg_neo4j.formats.rdf import statements
from cg_neo4j.formats.rdf.description import Description
from cg_neo4j.formats.rdf.names import CG, PROV, RDF, RDFS, Base, Triple, probability, text
from cg_neo4j.formats.rdf.terms import stored_term
from cg_neo4j.graph import Graph, Kind
from cg_neo4j.graph.annotations import Annotation
from cg_neo4j.graph.documents import StoredGraph
from cg_neo4j.graph.nesting import RoleGraph
from cg_neo4j.graph.readings import Link
from cg_neo4j.graph.subnet import Subnet
from cg_neo4j.text.tokens import sentence_key

_CLASSES = {Kind.CONCEPT: CG.Concept, Kind.RELATION: CG.Relation}


def graph_triples(stored: StoredGraph, base: Base, said: set[object]) -> Iterator[Triple]:
    description = _opened("graph", stored, base, said)
    _add_graph(description, stored.reading.graph)
    statements.describe(description, stored)
    for start, end, id in stored.mentions:
        if id in stored.terms:
            description.term(stored.terms[id], start, end)
    description.link(stored.reading.links)
    return description.triples()


def role_triples(
    drawn: RoleGraph, stored: StoredGraph, base: Base, said: set[object]
) -> Iterator[Triple]:
    """A sentence's role graph has an IRI of its own. An imported graph is its own role graph."""
    description = _opened("roles" if drawn.sentence else "graph", stored, base, said)
    for iri, term in zip(_add_graph(description, drawn.graph), drawn.terms, strict=False):
        if term and term.key:
            description.about[iri].append((CG.term, description.term(stored_term(term, stored))))
    return description.triples()


def _opened(kind: str, stored: StoredGraph, base: Base, said: set[object]) -> Description:
    iri, reading = base.iri(kind, stored.id), stored.reading
    description = Description(base, iri, reading.text, said)
    about = description.about[iri]
    about[:0] = [(RDF.type, CG.Graph), (CG.origin, text(stored.origin))]
    about.append((CG.confidence, probability(reading.confidence)))
    if stored.document:
        about.append((PROV.wasDerivedFrom, base.iri("document", stored.document.id)))
        about.append((CG.position, Literal(stored.position)))
        if reading.text:
            about.append((CG.offset, Literal(stored.start)))
        if stored.page:
            about.append((CG.page, Literal(stored.page)))
    return description


def _add_graph(description: Description, graph: Graph) -> list[NamedNode]:
    about, nodes = description.about, []
    for position, node in enumerate(graph.nodes):
        if graph.text:
            iri = description.anchor(*node.span)
        else:
            iri = description.base.part(description.iri, f"node={position}")
        nodes.append(iri)
        about[description.iri].append((CG.node, iri))
        about[iri].insert(0, (RDF.type, _CLASSES[node.kind]))
        about[iri].append((RDFS.label, text(node.label)))
        if node.referent is not None:
            about[iri].append((CG.referent, text(node.referent)))
    for iri, node in zip(nodes, graph.nodes if not graph.is_simple else (), strict=False):
        ties = ((CG.context, node.context), (CG.coreferent, node.coreferent))
        about[iri] += [(name, nodes[other]) for name, other in ties if other is not None]
        marks = ((CG.universal, node.universal), (CG.negated, node.negated))
        about[iri] += [(name, Literal(True)) for name, is_set in marks if is_set]
    arcs = [0] * len(nodes)
    for source, target in graph.edges:
        outward = graph.nodes[source].kind is Kind.RELATION
        relation, concept = (source, target) if outward else (target, source)
        arcs[relation] += 1
        arc = description.base.part(description.iri, f"arc={relation},{arcs[relation]}")
        about[nodes[relation]].append((CG.arc, arc))
        about[arc].append((CG.target if outward else CG.source, nodes[concept]))
        about[arc].append((CG.position, Literal(arcs[relation])))
    return nodes


def subnet_triples(id: str, subnet: Subnet, links: Sequence[Link], base: Base) -> Iterator[Triple]:
    description = Description(base, base.iri("subnet", id), subnet.text, set())
    about = description.about
    about[description.iri].insert(0, (RDF.type, CG.Subnet))
    keywords = [description.anchor(node.start, node.end) for node in subnet.nodes]
    for node, iri in zip(subnet.nodes, keywords, strict=True):
        about[description.iri].append((CG.keyword, iri))
        about[iri].insert(0, (RDF.type, CG.Keyword))
        about[iri] += [(RDFS.label, text(node.label)), (CG.form, text(node.form.value))]
        if node.parent is not None:
            about[iri].append((CG.parent, keywords[node.parent]))
    description.link(links)
    return description.triples()


def annotation_triples(example: Annotation, base: Base) -> Iterator[Triple]:
    """An example of the user's schema. Its relations are described, and not asserted."""
    iri = base.iri("example", sentence_key(example.text))
    description = Description(base, iri, example.text, set())
    about = description.about
    about[iri][:0] = [(RDF.type, CG.SchemaExample), (CG.partial, Literal(example.partial))]
    entities = [base.part(iri, f"entity={at}") for at in range(len(example.entities))]
    for entity, own in zip(example.entities, entities, strict=True):
        about[iri].append((CG.marks, own))
        about[own].append((RDFS.label, text(entity.type)))
        about[own] += [(CG.markedAt, description.anchor(*span)) for span in entity.mentions]
    ties = [(CG.marks, tie) for tie in example.relations]
    for at, (verdict, tie) in enumerate([*ties, *((CG.rejects, tie) for tie in example.rejected)]):
        about[iri].append((verdict, own := base.part(iri, f"relation={at}")))
        about[own].append((RDFS.label, text(tie.property)))
        about[own] += [(RDF.subject, entities[tie.subject]), (RDF.object, entities[tie.object])]
    return description.triples()
