"""The property of a fact: the knowledge base's where the wording allows it, or else its verb."""

import re

from pyoxigraph import NamedNode

from cg_neo4j.formats.rdf.names import RDF, Base, external, words_of
from cg_neo4j.graph.documents import StoredTerm
from cg_neo4j.graph.readings import Pair, Reading, Statement
from cg_neo4j.text.inflection import is_participle, listed

Labelled = tuple[NamedNode, str]

_BE = listed("am is are was were be been being")
_HELPERS = _BE | listed("has have had a an the")
_PREPOSITIONS = listed("as at by for from in of on to with")
_DOERS = ("er", "or", "ist")


def predicate(
    statement: Statement, pair: Pair, end: StoredTerm | None, reading: Reading, base: Base
) -> Labelled:
    """`end` is the fact's object, or None for a clause or a quality.

    A link is made for the words alone, so it would take "born in 1879" for a place of birth.
    """
    role = statement.roles[pair.object]
    if end and not end.named and pair.verb == "be" and role.name == "attribute":
        return RDF.type, "type"
    is_measure = end is not None and end.type in ("time", "quantity")
    is_main = (pair.subject, pair.object) == statement.sides and pair.verb == statement.verb
    span = _span(statement, reading.text) if is_main and not is_measure else None
    for link in reading.links:
        if span and link.role == "property" and link.start < span[1] and span[0] < link.end:
            left_out = f"{reading.text[span[0] : link.start]} {reading.text[link.end : span[1]]}"
            covers = (_HELPERS | _PREPOSITIONS).issuperset(left_out.lower().split())
            if covers and (iri := external(link.iri)) and _agrees(statement.predicate, iri):
                return iri, reading.text[link.start : link.end]
    return base.iri("verb", pair.verb), pair.verb


def _span(statement: Statement, sentence: str) -> tuple[int, int] | None:
    """Where the predicate stands: its first occurrence after the subject."""
    after = statement.subject_term.end if statement.subject_term else 0
    words = r"\s+".join(map(re.escape, statement.predicate.split()))
    found = re.compile(rf"(?<!\w){words}(?!\w)").search(sentence, after)
    return found.span() if found else None


def _agrees(predicate: str, iri: NamedNode) -> bool:
    """Whether the wording shows that a property runs from the subject to the object.

    "Ada wrote X" is not `Ada dbo:author X`, "Lima is the capital of Peru" is not
    `Lima dbo:capital Peru`, and "zinc treats flu" is not `zinc dbo:treatment flu`.
    """
    words, spelled = predicate.lower().split(), words_of(iri).split()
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
