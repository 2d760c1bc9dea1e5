"""The IRIs of types and properties, and the user's schema as an OWL ontology."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Self

from pyoxigraph import NamedNode

from cg_neo4j.formats.rdf.names import (
    DBO,
    OWL,
    RDF,
    RDFS,
    Base,
    OntologyTerm,
    Triple,
    label,
    words_of,
)
from cg_neo4j.graph.annotations import Annotation
from cg_neo4j.graph.documents import StoredTerm
from cg_neo4j.graph.entities import TYPES
from cg_neo4j.graph.properties import PROPERTIES
from cg_neo4j.graph.schema import folded_name

_CLASSES = {"person": DBO.Person, "organisation": DBO.Organisation, "place": DBO.Place}
_VALUES = frozenset(["time", "quantity"])
#: No class of DBpedia has a longer name.
_MOST_WORDS = 5


@dataclass(frozen=True, slots=True)
class TaughtNames:
    """The user's types, and their properties with the two types of each example."""

    types: Collection[str] = ()
    properties: Mapping[str, Collection[tuple[str, str]]] = field(default_factory=dict)

    @classmethod
    def of(
        cls, examples: Sequence[Annotation], types: Iterable[str], properties: Iterable[str]
    ) -> Self:
        """With the names that are stored too: a correction gives a type that no example has."""
        ends: dict[str, set[tuple[str, str]]] = {name: set() for name in properties}
        for each in examples:
            for a, name, b in each.relations:
                ends.setdefault(name, set()).add((each.entities[a].type, each.entities[b].type))
        return cls({*types, *(it.type for each in examples for it in each.entities)}, ends)


def class_of(type: str, base: Base) -> NamedNode | None:
    """The user's choice, else DBpedia's class, else one under the base for a taught type."""
    if target := base.mapped.get(("type", type)):
        return target.iri
    return _CLASSES.get(type) if type in TYPES else base.iri("type", type)


def property_of(name: str, base: Base) -> OntologyTerm:
    """The user's choice, else DBpedia's or Wikidata's, else one under the base."""
    if target := base.mapped.get(("property", name)):
        return target
    if known := PROPERTIES.get(name):
        return OntologyTerm(NamedNode(known.iri), known.inverse)
    return OntologyTerm(base.iri("property", name))


def labelled(iri: NamedNode, name: str, base: Base) -> list[Triple]:
    """A class or a property with its label. The user's own IRIs are left for them to describe."""
    if iri == RDF.type or any(iri == target.iri for target in base.mapped.values()):
        return []
    return [(iri, RDFS.label, label(words_of(iri) if iri in DBO else name))]


def narrower_class(entity: StoredTerm, noun: StoredTerm) -> tuple[NamedNode, bool] | None:
    """DBpedia's class for what an entity is said to be, and whether that takes the whole phrase.

    It must lie under the entity's type, so a person who is a star is no `dbo:Star`.
    """
    words = noun.key.split()
    end = words.index(noun.head) + 1 if noun.head in words else len(words)
    for start in range(max(end - _MOST_WORDS, 0), end):
        if name := _narrower().get((entity.type, folded_name("".join(words[start:end])))):
            return getattr(DBO, name), end - start == len(words)
    return None


def is_foreign(iri: NamedNode, entity: StoredTerm) -> bool:
    """Whether DBpedia has this class under another type than the entity's."""
    name = folded_name(words_of(iri))
    types = {type for type in TYPES if iri in DBO and (type, name) in _narrower()}
    return bool(types) and entity.type in _CLASSES and entity.type not in types


@cache
def _narrower() -> dict[tuple[str | None, str], str]:
    lines = Path(__file__).with_name("classes.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {(type, folded_name(name)): name for type, name in rows}


def describe(taught: TaughtNames, base: Base) -> Iterator[Triple]:
    """The taught and the mapped terms. An ontology with no term is left out."""
    terms = {("type", name) for name in taught.types if name not in TYPES} | set(base.mapped)
    terms |= {("property", name) for name in taught.properties if name not in PROPERTIES}
    if terms:
        yield base.ontology, RDF.type, OWL.Ontology
        yield base.ontology, RDFS.label, label("The schema that cgneo was taught")
    for kind, name in sorted(terms, key=lambda term: (term[0] != "type", term[1])):
        iri = base.iri(kind, name)
        said = [(RDF.type, OWL.Class)] if kind == "type" else _signature(name, taught, base)
        if target := base.mapped.get((kind, name)):
            same = OWL.equivalentClass if kind == "type" else OWL.equivalentProperty
            said.append((OWL.inverseOf if target.inverse else same, target.iri))
        yield iri, *said[0]
        yield iri, RDFS.label, label(name)
        yield from ((iri, *pair) for pair in said[1:])
        yield iri, RDFS.isDefinedBy, base.ontology


def _signature(name: str, taught: TaughtNames, base: Base) -> list[tuple[NamedNode, NamedNode]]:
    """A property's kind, and the domain and the range on which all its examples agree."""
    pairs = taught.properties.get(name, ())
    subjects, objects = ({pair[end] for pair in pairs} for end in (0, 1))
    if name in PROPERTIES:
        return [(RDF.type, OWL.DatatypeProperty if PROPERTIES[name].dated else OWL.ObjectProperty)]
    literal = {type in _VALUES for type in objects}
    kind = OWL.DatatypeProperty if literal == {True} else OWL.ObjectProperty
    said = [(RDF.type, kind if len(literal) == 1 else RDF.Property)]
    for limit, types in ((RDFS.domain, subjects), (RDFS.range, objects)):
        if len(types) == 1 and (own := class_of(min(types), base)):
            said.append((limit, own))
    return said
