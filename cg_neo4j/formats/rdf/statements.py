"""A sentence's statements, roles, facts and relations. Describing one does not assert it."""

from pyoxigraph import Literal, NamedNode

from cg_neo4j.formats.rdf import facts
from cg_neo4j.formats.rdf.description import Description
from cg_neo4j.formats.rdf.names import CG, PROV, RDF, covering, external, probability, text
from cg_neo4j.formats.rdf.terms import stored_term
from cg_neo4j.graph.documents import StoredGraph
from cg_neo4j.graph.readings import Role, Statement, Term


def describe(description: Description, stored: StoredGraph) -> None:
    base = description.base
    for number, statement in enumerate(stored.reading.statements):
        about = description.about[base.part(description.iri, f"statement={number}")]
        about += [
            (RDF.type, CG.Statement),
            (CG.subject, text(statement.subject)),
            (CG.predicate, text(statement.predicate)),
            (CG.object, text(statement.object)),
            (CG.verb, text(statement.verb)),
            (CG.negated, Literal(statement.negated)),
            (CG.hedged, Literal(statement.hedged)),
            (CG.confidence, probability(statement.confidence)),
            (PROV.wasDerivedFrom, description.iri),
        ]
        optional = {
            CG.event: statement.event,
            CG.modality: statement.modality,
            CG.condition: statement.condition,
            CG.rule: statement.rule,
        }
        about += [(name, text(value)) for name, value in optional.items() if value]
        about += _ends(description, statement, stored)
        for place, role in enumerate(statement.roles):
            iri = _role(description, f"role={number},{place}", role, stored)
            about.append((CG.role, iri))
        if statement.source:
            iri = _role(description, f"source={number}", statement.source, stored)
            about.append((CG.accordingTo, iri))
        for iri, fact in facts.of_statement(statement, number, stored, base).items():
            about.append((CG.fact, iri))
            _fact(description, iri, fact)
    related = facts.of_relations(stored, base).items()
    for (iri, fact), relation in zip(related, stored.relations, strict=True):
        _fact(description, iri, fact)
        description.about[iri] += [
            (CG.property, text(relation.property)),
            (CG.subjectTerm, description.term(relation.subject)),
            (CG.objectTerm, description.term(relation.object)),
        ]


def _fact(description: Description, iri: NamedNode, fact: facts.LimitedTriple) -> None:
    about = description.about[iri]
    about += [triple[1:] for triple in fact.reified(iri)]
    about += [(CG.confidence, probability(fact.confidence)), (PROV.wasDerivedFrom, description.iri)]


def _ends(
    description: Description, statement: Statement, stored: StoredGraph
) -> list[tuple[NamedNode, NamedNode]]:
    found = []
    for term, side, linked in (
        (statement.subject_term, CG.subjectTerm, CG.subjectResource),
        (statement.object_term, CG.objectTerm, CG.objectResource),
    ):
        if term:
            found.append((side, _term(description, term, stored)))
            link, held = covering(stored.reading.links, term), stored_term(term, stored)
            address = link.iri if link and link.role == "resource" else held.named and held.iri
            if resource := address and external(address):
                found.append((linked, resource))
    mentioned = [_term(description, term, stored) for term in statement.mentions if term.key]
    return found + [(CG.mentions, term) for term in dict.fromkeys(mentioned)]


def _role(description: Description, name: str, role: Role, stored: StoredGraph) -> NamedNode:
    base = description.base
    iri = base.part(description.iri, name)
    about = description.about[iri]
    about += [(RDF.type, CG.Role), (CG.phrase, text(role.phrase))]
    optional = {CG.name: role.name, CG.marker: role.marker, CG.quantifier: role.quantifier}
    about += [(name, text(value)) for name, value in optional.items() if value]
    if role.term and role.term.key:
        about.append((CG.filler, _term(description, role.term, stored)))
    elif role.statement is not None:
        about.append((CG.filler, base.part(description.iri, f"statement={role.statement}")))
    return iri


def _term(description: Description, term: Term, stored: StoredGraph) -> NamedNode:
    return description.term(stored_term(term, stored), term.start, term.end)
