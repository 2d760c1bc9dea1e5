"""The simple view: each plain fact as one triple, on DBpedia's IRIs where it is linked."""

import re
from collections.abc import Iterator

from pyoxigraph import Literal, NamedNode

from cg_neo4j.formats.rdf.names import RDFS, Base, Triple, covering, external, text
from cg_neo4j.graph.documents import StoredGraph
from cg_neo4j.graph.readings import Reading, Statement, Term

Labelled = tuple[NamedNode, str]

# The words that a link may leave out of a predicate and still cover it.
_FUNCTION_WORDS = re.compile(
    r"\b(am|is|are|was|were|be|been|being|has|have|had|an?|the|as|at|by|for|from|in|of|on|to|with)\b",
    re.IGNORECASE,
)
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
            covers = not _FUNCTION_WORDS.sub("", left_out).strip()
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
    """Whether a property runs from the subject to the object, as far as their wording tells.

    "Ada wrote X" is not `Ada dbo:author X`, and "Lima is the capital of Peru" is not
    `Lima dbo:capital Peru`. Nor is "Bo starred in X" `Bo dbo:starring X`.
    """
    last = predicate.lower().split()[-1:]
    if last == ["in"] and iri.endswith("ing"):
        return False
    names_doer = bool(re.search("(By|er|or|ist)$", iri))
    return (last == ["by"]) == names_doer and (last == ["of"]) == iri.endswith("Of")
