"""A stored statement, and where its parts stand in the sentence that it was read from."""

import re
from dataclasses import dataclass

from cg_neo4j.errors import NotFoundError
from cg_neo4j.graph.readings import Link
from cg_neo4j.store import exploring
from cg_neo4j.store.database import Database, Row


@dataclass(frozen=True, slots=True)
class Side:
    """The term of a subject or an object. Its `label` is "Ada" where the sentence has "she"."""

    id: str
    key: str
    label: str
    name: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class ListedStatement:
    """A stored statement. A side has no term where it is empty, unresolved or a clause.

    `sentence` is the id of its sentence.
    """

    id: str
    subject: str
    predicate: str
    object: str
    negated: bool
    hedged: bool
    confidence: float
    modality: str | None
    source: str | None
    condition: str | None
    subject_term: Side | None
    object_term: Side | None
    sentence: str


@dataclass(frozen=True, slots=True)
class Highlight:
    """Where a statement's `part` (subject, predicate or object) stands in its sentence."""

    part: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class SourceSentence:
    """A statement's sentence, between those `before` and `after` it in its document."""

    statement: ListedStatement
    text: str
    highlights: list[Highlight]
    links: list[Link]
    before: str | None
    after: str | None
    document: str
    url: str | None
    date: str | None
    page: int | None


def source(db: Database, statement: str) -> SourceSentence:
    found = exploring.source(db, statement)
    if found is None:
        remedy = "Its document may have been forgotten or read again."
        raise NotFoundError("there is no such statement", remedy=remedy)
    stated, row = listed(found[0]), found[1]
    links = [Link(**link) for link in row.pop("links")]
    return SourceSentence(stated, highlights=highlights(stated, row["text"]), links=links, **row)


def listed(row: Row) -> ListedStatement:
    sides: Row = {name: row[name] and Side(**row[name]) for name in ("subject_term", "object_term")}
    return ListedStatement(**row | sides)


def highlights(stated: ListedStatement, text: str) -> list[Highlight]:
    """The parts in the order of the text. A phrase that was pieced together shows by its term."""
    found: list[Highlight] = []

    def free(phrase: str) -> list[tuple[int, int]]:
        words = r"\s+".join(map(re.escape, phrase.split()))
        spans = (m.span() for m in re.finditer(rf"(?<!\w){words}(?!\w)", text)) if words else ()
        return [span for span in spans if is_free(*span)]

    def is_free(start: int, end: int) -> bool:
        return all(end <= other.start or other.end <= start for other in found)

    sides = [
        ("subject", stated.subject, stated.subject_term),
        ("object", stated.object, stated.object_term),
    ]
    for part, phrase, term in sides:
        spans = free(phrase)
        if term is not None:
            spans = [(a, b) for a, b in spans if a <= term.start and term.end <= b]
            spans += [(term.start, term.end)] * is_free(term.start, term.end)
        found += [Highlight(part, *span) for span in spans[:1]]
    borders = [at for side in found for at in (side.start, side.end)]
    for phrase in (stated.predicate, stated.predicate.rpartition(" ")[2]):
        if spans := free(phrase):
            nearest = min(spans, key=lambda span: sum(abs(span[0] - at) for at in borders))
            found.append(Highlight("predicate", *nearest))
            break
    return sorted(found, key=lambda highlight: highlight.start)
