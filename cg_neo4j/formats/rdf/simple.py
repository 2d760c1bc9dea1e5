"""The simple view: each plain fact as one triple, on DBpedia's IRIs where it is linked."""

import re
from collections.abc import Iterator

from pyoxigraph import Literal, NamedNode

from cg_neo4j.formats.rdf.names import RDFS, Base, Triple, covering, external, text
from cg_neo4j.graph.documents import StoredGraph
from cg_neo4j.graph.readings import Reading, Statement, Term
from cg_neo4j.text.inflection import is_participle, listed

Labelled = tuple[NamedNode, str]

_BE = listed("am is are was were be been being")
_HELPERS = _BE | listed("has have had a an the")
_PREPOSITIONS = listed("as at by for from in of on to with")
_DOERS = ("er", "or", "ist")
# Nothing, or a pronoun, which means nothing away from its sentence.
_EMPTY_OBJECT = re.compile(
    r"|me|you|him|her|it|us|them|\w+sel(f|ves)|mine|his|(her|your|our|their)s|this|that|th[eo]se"
    r"|t?here|whom?|which|what|ones?|others?|(some|any|every|no)(one|body|thing)?|none|all|both",
    re.IGNORECASE,
)


def graph_triples(stored: StoredGraph, base: Base, said: set[object]) -> Iterator[Triple]:
    """`said` holds the triples that this document has given, and gains this graph's."""
    for statement in stored.reading.statements:
        for triple in _fact(statement, stored.reading, base):
            if triple not in said:
                said.add(triple)
                yield triple


def _fact(statement: Statement, reading: Reading, base: Base) -> list[Triple]:
    if not (statement.is_fact and statement.subject_term and statement.verb):
        return []
    named = [_thing(statement.subject_term, reading, base), _predicate(statement, reading, base)]
    value: NamedNode | Literal = text(statement.object)
    if statement.object_term:
        named.append(_thing(statement.object_term, reading, base))
        value = named[-1][0]
    elif _EMPTY_OBJECT.fullmatch(statement.object.strip()):
        return []
    if value == named[0][0]:
        return []  # Both sides are parts of one linked name, as in "University of Leeds".
    labels = [(iri, RDFS.label, text(label)) for iri, label in named]
    return [(named[0][0], named[1][0], value), *labels]


def _thing(term: Term, reading: Reading, base: Base) -> Labelled:
    link = covering(reading.links, term)
    if link and (iri := external(link.iri)):
        return iri, reading.text[link.start : link.end]
    return base.iri("term", term.key), term.name


def _predicate(statement: Statement, reading: Reading, base: Base) -> Labelled:
    span = _predicate_span(statement, reading.text)
    for link in reading.links:
        if span and link.role == "property" and link.start < span[1] and span[0] < link.end:
            left_out = f"{reading.text[span[0] : link.start]} {reading.text[link.end : span[1]]}"
            covers = (_HELPERS | _PREPOSITIONS).issuperset(left_out.lower().split())
            if covers and _agrees(statement.predicate, link.iri) and (iri := external(link.iri)):
                return iri, reading.text[link.start : link.end]
    return base.iri("verb", statement.verb), statement.verb


def _predicate_span(statement: Statement, sentence: str) -> tuple[int, int] | None:
    """Where the predicate stands: its first occurrence after the subject."""
    after = statement.subject_term.end if statement.subject_term else 0
    words = r"\s+".join(map(re.escape, statement.predicate.split()))
    found = re.compile(rf"(?<!\w){words}(?!\w)").search(sentence, after)
    return found.span() if found else None


def _agrees(predicate: str, iri: str) -> bool:
    """Whether the wording shows that a property runs from the subject to the object.

    "Ada wrote X" is not `Ada dbo:author X`, "Lima is the capital of Peru" is not
    `Lima dbo:capital Peru`, and "zinc treats flu" is not `zinc dbo:treatment flu`.
    """
    words = predicate.lower().split()
    spelled = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", re.split("[/#:]", iri)[-1]).lower().split()
    said, name = ([word for word in own if word not in _HELPERS] for own in (words, spelled))
    if not (said and name):
        return False
    if said[-1] not in _PREPOSITIONS:
        return said == name and _BE.isdisjoint(words)
    if said == name:
        return True
    if len(said) < 2 or not is_participle(said[-2]):
        return False
    if said[-1] == "by":
        return name[-1] == "by" or name[-1].endswith(_DOERS)
    return name[-1] not in _PREPOSITIONS and not name[-1].endswith((*_DOERS, "ing"))
