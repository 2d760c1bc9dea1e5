"""Terms as resources, and the values of times and quantities as typed literals."""

import re
from collections.abc import Iterator

from pyoxigraph import Literal, NamedNode

from cg_neo4j.formats.rdf import ontology
from cg_neo4j.formats.rdf.names import CG, RDF, RDFS, XSD, Base, Triple, external, label, text
from cg_neo4j.graph.documents import StoredGraph, StoredTerm
from cg_neo4j.graph.entities import TYPES
from cg_neo4j.graph.readings import Term
from cg_neo4j.graph.units import UNITS

_KINDS = {"time": CG.Time, "quantity": CG.Quantity}
_DATES = (XSD.gYear, XSD.gYearMonth, XSD.date, XSD.dateTime)
_MONTH, _DAY = "(0[1-9]|1[0-2])", r"(0[1-9]|[12]\d|3[01])"
_CLOCK = r"([01]\d|2[0-3]):[0-5]\d"
_TIMES = {
    r"-?\d{4}": XSD.gYear,
    rf"-?\d{{4}}-{_MONTH}": XSD.gYearMonth,
    rf"-?\d{{4}}-{_MONTH}-{_DAY}": XSD.date,
    rf"-?\d{{4}}-{_MONTH}-{_DAY}T{_CLOCK}:[0-5]\d": XSD.dateTime,
    rf"--{_MONTH}-{_DAY}": XSD.gMonthDay,
    rf"--{_MONTH}": XSD.gMonth,
    rf"{_CLOCK}:[0-5]\d": XSD.time,
    r"P(?=.)(\d+Y)?(\d+M)?(\d+D)?(T(?=.)(\d+H)?(\d+M)?(\d+S)?)?": XSD.duration,
}
_NUMBER = re.compile(r"(-?\d+(\.\d+)?)(?: (.+))?", re.ASCII)


def stored_term(term: Term, stored: StoredGraph) -> StoredTerm:
    """What the memory holds of a term, or else what its sentence says."""
    type_ = (term.type if term.type in TYPES else "other") if term.form == "name" else None
    return stored.terms.get(term.id) or StoredTerm("", term.key, term.head, term.name, type_)


def iri_of(term: StoredTerm, base: Base) -> NamedNode:
    """By its key if that names only this term, and otherwise by its id."""
    kind, _, own = term.id.partition(":")
    return base.iri("term", term.key) if term.sole else base.iri(kind, own)


def is_individual(term: StoredTerm) -> bool:
    """Whether it is one thing wherever it is mentioned: it has a name, or a taught type."""
    return term.named or bool(term.taught_types)


def individual(term: StoredTerm, base: Base) -> tuple[NamedNode, list[Triple]]:
    """The resource that a term is linked to, or else the term, with its label and classes."""
    iri = (term.iri and external(term.iri)) or iri_of(term, base)
    # "Australian" is linked to Australia, and is no label of it.
    name = (term.iri and term.iri_label) or term.name
    about = [*typed(iri, term, base), (iri, RDFS.label, label(name))]
    if term.value is not None:
        about.append((iri, RDF.value, value_of(term, base)))
    return iri, about


def typed(iri: NamedNode, term: StoredTerm, base: Base) -> Iterator[Triple]:
    """The classes of a term's built-in and taught types, and their labels."""
    types = (term.type, *term.taught_types) if term.type else term.taught_types
    classes = {own: type for type in types if (own := ontology.class_of(type, base))}
    if term.type and term.type not in classes.values():
        yield iri, RDF.type, _KINDS.get(term.type, CG.Entity)
    for own, type in classes.items():
        yield iri, RDF.type, own
        yield from ontology.labelled(own, type, base)


def describe(term: StoredTerm, base: Base) -> Iterator[Triple]:
    iri = iri_of(term, base)
    yield iri, RDF.type, CG.Term
    yield from (triple for triple in typed(iri, term, base) if triple[0] == iri)
    yield iri, CG.key, text(term.key)
    yield iri, RDFS.label, label(term.name)
    if resource := term.iri and external(term.iri):
        yield iri, CG.refersTo, resource
    if term.value is not None:
        yield iri, RDF.value, value_of(term, base)
    if term.head and term.head != term.key and not term.named:
        head = base.iri("term", term.head)
        yield iri, CG.head, head
        yield head, RDF.type, CG.Term
        yield head, CG.key, text(term.head)


def is_value(term: StoredTerm) -> bool:
    """Whether it stands as a literal. One with a taught type cannot, since that is its class."""
    return not term.taught_types and (term.value is not None or term.type in _KINDS)


def is_typed(value: Literal) -> bool:
    return bool(value.datatype != XSD.string)


def is_date(value: Literal) -> bool:
    return value.datatype in _DATES


def value_of(term: StoredTerm, base: Base) -> Literal:
    """A time or a quantity. What XML Schema has no type for is text."""
    if term.value is None:
        return text(term.name)
    return (number(term.value, base) if term.type != "time" else None) or time(term.value)


def number(value: str, base: Base) -> Literal | None:
    """A quantity's value. The datatype of a unit is DBpedia's, or else one under the base."""
    if not (found := _NUMBER.fullmatch(value)):
        return None
    if not (symbol := found[3]):
        return Literal(found[1], datatype=XSD.decimal if found[2] else XSD.integer)
    datatype = NamedNode(UNITS[symbol].datatype) if symbol in UNITS else base.iri("unit", symbol)
    return Literal(found[1], datatype=datatype)


def time(value: str) -> Literal:
    """An ISO 8601 time, with the seconds and the days that XML Schema insists on."""
    spelled = re.sub(r"(?<!:)\d\d:\d\d$", r"\g<0>:00", value.removeprefix("T"))
    spelled = re.sub(r"^P(\d+)W$", lambda weeks: f"P{7 * int(weeks[1])}D", spelled)
    for shape, datatype in _TIMES.items():
        if re.fullmatch(shape, spelled, re.ASCII):
            return Literal(spelled, datatype=datatype)
    return text(value)
