"""A sentence's statements as a teacher sees them: with their roles, edges and what made them."""

from dataclasses import dataclass
from typing import NamedTuple

from cg_neo4j.extraction.documents import gather
from cg_neo4j.graph.entities import DocumentReading
from cg_neo4j.graph.readings import Modality, Reading, Term


@dataclass(frozen=True, slots=True)
class RoleAccount:
    """A role's phrase, with the name of its `term` or the number of the `statement` that it is."""

    role: str
    phrase: str
    term: str | None
    statement: int | None


@dataclass(frozen=True, slots=True)
class Fact:
    """A `FACT` edge between two terms, by their names, with what limits it."""

    subject: str
    verb: str
    object: str
    time: str | None
    place: str | None
    amount: str | None
    qualifiers: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Account:
    """One statement. `rule` is the construction that made it, from a graph that may be `taught`."""

    subject: str
    predicate: str
    object: str
    negated: bool
    hedged: bool
    confidence: float
    verb: str
    roles: tuple[RoleAccount, ...]
    facts: tuple[Fact, ...]
    modality: Modality | None
    source: str | None
    condition: str | None
    rule: str
    taught: bool


class Related(NamedTuple):
    """A built-in relation of a sentence, between two names. `origin` is as in a `Relation`."""

    subject: str
    property: str
    object: str
    confidence: float
    origin: str


def related(document: DocumentReading) -> tuple[Related, ...]:
    names = [entity.name for entity in document.entities]
    return tuple(
        Related(names[r.subject], r.property, names[r.object], round(r.confidence, 4), r.origin)
        for r in document.relations
        if not r.taught
    )


def accounts(reading: Reading, fast: bool) -> tuple[Account, ...]:
    """The sentence is read as a document of its own, so only it can say who "she" is."""
    document = gather(reading.text, [(0, reading)], fast=fast)

    def name(term: Term) -> str:
        return term.name if term.entity is None else document.entities[term.entity].name

    return tuple(
        Account(
            s.subject,
            s.predicate,
            s.object,
            s.negated,
            s.hedged,
            round(s.confidence, 4),
            s.verb,
            tuple(
                RoleAccount(
                    r.name, r.phrase, name(r.term) if r.term and r.term.key else None, r.statement
                )
                for r in s.roles
            ),
            tuple(
                Fact(name(a), p.verb, name(b), p.time, p.place, p.amount, p.qualifiers)
                for a, p, b in s.facts
            ),
            s.modality,
            s.source.phrase if s.source else None,
            s.condition,
            s.rule,
            reading.replayed,
        )
        for s in document.statements
    )
