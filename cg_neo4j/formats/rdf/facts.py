"""Statements and relations as triples, on the knowledge base's IRIs where they are linked."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode

from cg_neo4j.formats.rdf import ontology, terms
from cg_neo4j.formats.rdf.names import CG, RDF, RDFS, Base, Triple, covering, external, label, text
from cg_neo4j.formats.rdf.predicates import predicate
from cg_neo4j.graph.documents import StoredGraph, StoredRelation, StoredTerm
from cg_neo4j.graph.properties import PROPERTIES
from cg_neo4j.graph.readings import Pair, Statement, Term
from cg_neo4j.graph.schema import CONVERSES
from cg_neo4j.text.closed import PREPOSITIONS
from cg_neo4j.text.inflection import listed

#: A qualifier that starts with one of these says how or where to, and leaves its fact whole.
_ADDING = listed("by to from into via through as")
#: A time with one of these has an end, past which its fact does not hold.
_ENDING = listed("until till before to through between")

Limits = list[tuple[NamedNode, Literal]]


class LimitedTriple(NamedTuple):
    """A triple, what limits it, and the labels and types of its parts.

    It is `whole` if it stays true without its limits, and the `implied` triples are then true too.
    """

    triple: Triple
    limits: Limits
    whole: bool
    about: list[Triple]
    confidence: float
    implied: Sequence[Triple] = ()

    def reified(self, iri: NamedNode) -> Iterator[Triple]:
        """This describes the triple, and does not assert it."""
        yield iri, RDF.type, CG.Fact
        yield from zip(
            [iri] * 3, (RDF.subject, RDF.predicate, RDF.object), self.triple, strict=True
        )
        yield from ((iri, *limit) for limit in self.limits)


def of_relations(stored: StoredGraph, base: Base) -> dict[NamedNode, LimitedTriple]:
    """The relations that a sentence is behind, by their IRIs."""
    graph = base.iri("graph", stored.id)
    found = (_related(relation, base) for relation in stored.relations)
    return {base.part(graph, f"relation={place}"): fact for place, fact in enumerate(found)}


def _related(relation: StoredRelation, base: Base) -> LimitedTriple:
    name, end = relation.property, relation.object
    iri, is_inverse = ontology.property_of(name, base)
    subject, about = terms.individual(relation.subject, base)
    is_dated = name in PROPERTIES and PROPERTIES[name].dated
    implied: list[Triple] = []
    if is_dated or terms.is_value(end):
        value = terms.value_of(end, base)
        iri = base.iri("property", name) if is_inverse else iri
        triple: Triple = subject, iri, value
        # Words such as "the spring" would break every comparison of DBpedia's dates.
        fits = name not in PROPERTIES or (is_dated and terms.is_date(value))
    else:
        other, more = terms.individual(end, base)
        triple = (other, iri, subject) if is_inverse else (subject, iri, other)
        if CONVERSES.get(name) == name:
            implied += [(subject, iri, other), (other, iri, subject)]
        about, fits = about + more, subject != other
    limits = _time(relation.time, relation.time_value)
    limits += _amount(relation.amount, relation.amount_value, base)
    whole = fits and not _is_ended(relation.time)
    about += ontology.labelled(iri, name, base)
    return LimitedTriple(triple, limits, whole, about, relation.confidence, implied)


def of_statement(
    statement: Statement, number: int, stored: StoredGraph, base: Base
) -> dict[NamedNode, LimitedTriple]:
    """A statement's facts by their IRIs. One that is negated or hedged has none."""
    graph = base.iri("graph", stored.id)
    edges = [*statement.facts] or _said(statement)
    found = (_fact(statement, start, pair, end, stored, base) for start, pair, end in edges)
    return {
        base.part(graph, f"fact={number},{place}"): fact
        for place, fact in enumerate(found)
        # Both sides may be parts of one linked name, as in "University of Leeds".
        if fact.triple[0] != fact.triple[2]
    }


def _said(statement: Statement) -> list[tuple[Term, Pair, None]]:
    """A quality or a clause is no term, but can be a literal. Every other role then limits it."""
    subject, (first, last) = statement.subject_term, statement.sides
    if not (statement.is_fact and subject) or first is None or last is None:
        return []
    end = statement.roles[last]
    if end.term or not (end.name == "attribute" or end.statement is not None):
        return []
    others = (role for at, role in enumerate(statement.roles) if at not in statement.sides)
    limits = [f"{role.marker} {role.phrase.removeprefix(f'{role.marker} ')}" for role in others]
    if (own := statement.roles[first]).quantifier not in ("", "a", "an", "the"):
        limits.append(own.phrase)
    pair = Pair(first, statement.verb, last, qualifiers=tuple(map(str.strip, limits)))
    return [(subject, pair, None)]


def _fact(
    statement: Statement, start: Term, pair: Pair, end: Term | None, stored: StoredGraph, base: Base
) -> LimitedTriple:
    held = terms.stored_term(end, stored) if end else None
    verb, name = predicate(statement, pair, held, stored.reading, base)
    subject, about = _thing(start, stored, base)
    about += ontology.labelled(verb, name, base)
    value: NamedNode | Literal = text(statement.roles[pair.object].phrase)
    implied: list[Triple] = []
    if held and terms.is_value(held):
        value = terms.value_of(held, base)
    elif end and verb == RDF.type:
        classes = _classes(terms.stored_term(start, stored), end, stored, base)
        value, *wider = classes
        implied += [(subject, verb, each) for each in wider]
        about += [it for iri, own in classes.items() for it in ontology.labelled(iri, own, base)]
    elif end:
        value, more = _thing(end, stored, base)
        about += more
    values = _values(statement, stored)
    limits = _time(pair.time, values.get(pair.time or "", pair.time))
    limits += [(CG.place, text(pair.place))] if pair.place else []
    limits += _amount(pair.amount, values.get(pair.amount or "", pair.amount), base)
    limits += [(CG.qualifier, text(limit)) for limit in pair.qualifiers]
    is_narrowed = any(limit.partition(" ")[0].lower() not in _ADDING for limit in pair.qualifiers)
    whole = not (_is_ended(pair.time) or is_narrowed)
    return LimitedTriple(
        (subject, verb, value), limits, whole, about, statement.confidence, implied
    )


def _thing(term: Term, stored: StoredGraph, base: Base) -> tuple[NamedNode, list[Triple]]:
    """A common word's link holds for its sentence alone, and an entity's everywhere.

    A class is no party to a fact: "Lumo employs people" says nothing about `dbo:Person`.
    """
    held = terms.stored_term(term, stored)
    if held.id and terms.is_individual(held):
        return terms.individual(held, base)
    link = covering(stored.reading.links, term)
    linked = link and external(link.iri)
    iri = linked if linked and link and link.role == "resource" else terms.iri_of(held, base)
    about: list[Triple] = [*terms.typed(iri, held, base), (iri, RDFS.label, label(held.name))]
    if linked and linked != iri:
        about += [(iri, CG.refersTo, linked), *ontology.labelled(linked, held.name, base)]
    return iri, about


def _classes(
    entity: StoredTerm, noun: Term, stored: StoredGraph, base: Base
) -> dict[NamedNode, str]:
    """What "is a" makes an entity: the noun's link or its term, and DBpedia's class for it."""
    held = terms.stored_term(noun, stored)
    link = covering([link for link in stored.reading.links if link.role == "class"], noun)
    linked = link and external(link.iri)
    known, is_exact = ontology.narrower_class(entity, held) or (None, False)
    if not linked or ontology.is_foreign(linked, entity):
        linked = known if is_exact else None
    own = linked or terms.iri_of(held, base)
    return {iri: held.name for iri in (own, known) if iri}


def _values(statement: Statement, stored: StoredGraph) -> dict[str, str | None]:
    """The values of a statement's times and quantities, by their words."""
    used = [*statement.mentions, *(role.term for role in statement.roles if role.term)]
    return {term.name: stored.terms[term.id].value for term in used if term.id in stored.terms}


def _time(words: str | None, value: str | None) -> Limits:
    """Typed if it is just a time. The value of "since 2010" would say less than the words."""
    if not words:
        return []
    typed = terms.time(value or "")
    is_plain = words.partition(" ")[0].lower() not in PREPOSITIONS and not _is_ended(words)
    return [(CG.time, typed if is_plain and terms.is_typed(typed) else text(words))]


def _amount(words: str | None, value: str | None, base: Base) -> Limits:
    return [(CG.amount, terms.number(value or "", base) or text(words))] if words else []


def _is_ended(time: str | None) -> bool:
    return not _ENDING.isdisjoint((time or "").lower().split())
