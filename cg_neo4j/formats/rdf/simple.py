"""The simple view: each entity with its classes, and each relation and fact as one triple."""

from collections.abc import Iterator

from cg_neo4j.formats.rdf import facts, terms
from cg_neo4j.formats.rdf.names import Base, Triple
from cg_neo4j.graph.documents import StoredGraph


def graph_triples(stored: StoredGraph, base: Base, said: set[object]) -> Iterator[Triple]:
    """`said` holds the triples that this document has given, and gains this graph's."""
    found: list[Triple] = []
    for _, _, id in stored.mentions:
        term = stored.terms.get(id)
        if term and terms.is_individual(term) and not terms.is_value(term):
            found += terms.individual(term, base)[1]
    given = facts.of_relations(stored, base)
    for number, statement in enumerate(stored.reading.statements):
        given |= facts.of_statement(statement, number, stored, base)
    for iri, fact in given.items():
        found += [fact.triple, *fact.implied] * fact.whole
        found += fact.reified(iri) if fact.limits or not fact.whole else ()
        found += fact.about
    # Turtle names a subject once for the triples that stand together.
    places = {subject: at for at, subject in enumerate(dict.fromkeys(each[0] for each in found))}
    for triple in sorted(found, key=lambda each: places[each[0]]):
        if triple not in said:
            said.add(triple)
            yield triple
