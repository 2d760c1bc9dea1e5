"""A stored statement as evidence: whether it denies or doubts an answer, and what limits that."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cg_neo4j.entities import quantities
from cg_neo4j.entities.stems import keywords
from cg_neo4j.extraction.meanings import RELATING
from cg_neo4j.graph.readings import Role, Statement
from cg_neo4j.search import wording
from cg_neo4j.search.answers import Quote, Source
from cg_neo4j.search.comparing import Measure, measure
from cg_neo4j.search.question import Question
from cg_neo4j.search.routes import Thing, Trail
from cg_neo4j.store.database import Row
from cg_neo4j.store.structures import Unpacking
from cg_neo4j.text.inflection import singular

_ARTICLE = re.compile(r"^(?:the|an?)\s+(?=\S)", re.IGNORECASE)
_GOVERNOR = re.compile(r"(\w+) (?:that|to)\b")
#: Before a time, these add nothing to "when".
_PLAIN_MARKERS = ("", "in", "on", "at", "of")


@dataclass(frozen=True)
class Stated:
    """A statement where it stands. `things` has its terms, by their offsets in the sentence."""

    statement: Statement
    quote: Quote
    things: dict[tuple[int, int], tuple[Thing, bool]]

    def term(self, role: Role) -> Thing | None:
        found = role.term and self.things.get((role.term.start, role.term.end))
        return found[0] if found else None

    def thing(self, role: Role) -> Thing | None:
        """What fills a role, by its full name. A pronoun that was not resolved is nothing."""
        phrase = _ARTICLE.sub("", role.phrase)
        if not role.term:
            return Thing(phrase) if role.statement is not None else None
        thing, indirect = self.things.get((role.term.start, role.term.end), (None, False))
        if thing is None:
            return None
        if thing.type == "time" and role.name == "time" and role.marker not in _PLAIN_MARKERS:
            return thing._replace(label=f"{role.marker} {role.phrase}")
        is_named = thing.type not in (None, "time", "quantity")
        return thing if indirect or is_named else thing._replace(label=phrase)

    def trail(self, question: Question, thing: Thing, more: Iterable[str] = ()) -> Trail:
        """The edge to an answer, with the limits that neither the question nor the answer says."""
        statement = self.statement
        first, *rest = statement.event.split(" to ")
        # "tried to buy" does not say that it was bought.
        is_attempt = bool(rest) and not any(
            fit.likeness >= wording.SURE
            for fit in wording.fits(question, (first,), question.content)
        )
        limits = self._limits(is_attempt)
        said = question.stems.union(keywords(thing.label) if limits else ())
        kept = (limit for limit in limits if not said.issuperset(keywords(limit)))
        hedged = is_attempt or (statement.hedged and statement.modality != "restricting")
        qualifiers = (*more, *(one for one in kept if not thing.label or thing.label not in one))
        return Trail(thing, (self.quote,), statement.negated, hedged, qualifiers, self._measures)

    def _limits(self, is_attempt: bool) -> list[str]:
        statement = self.statement
        pairs = [(p.time, p.place, p.amount, *p.qualifiers) for p in statement.pairs[:1]]
        limits = [limit for own in pairs for limit in own]
        limits += [statement.predicate] * is_attempt + [statement.condition]
        if statement.source:
            source = self.term(statement.source)
            phrase = _ARTICLE.sub(lambda found: found[0].lower(), statement.source.phrase)
            name = source.label if source and source.type else phrase
            limits.append(
                f"{'doubted by' if statement.modality == 'doubted' else 'according to'} {name}"
            )
        return [limit for limit in limits if limit]

    def doubt(self, question: Question, at: int) -> str | None:
        """A word that the question lacks, and that leaves open what stands at an offset.

        It is the verb of "turned down a post", or the noun of "rumours that she left".
        """
        verb, asked = self.statement.event.replace(" ", "_"), question.stems
        roles = [role for role in self.statement.roles if role.start <= at < role.end]
        found = [
            noun
            for role in roles
            for noun in _GOVERNOR.findall(self.quote.sentence[role.start : at].lower())
            if singular(noun) in RELATING.withholding_words
        ]
        if verb in RELATING.withholding_verbs and any(role.name != "agent" for role in roles):
            found.append(self.statement.predicate)
        return next((word for word in found if asked.isdisjoint(keywords(word))), None)

    @cached_property
    def _measures(self) -> tuple[Measure, ...]:
        found = []
        for role in self.statement.roles:
            thing = self.term(role)
            found.append(thing and measure(thing.type, thing.value))
            found.append(measure("quantity", quantities.value(role.quantifier)))
        return tuple(filter(None, found))


def quote(row: Row, *view: Any) -> Quote:
    """From a sentence's row, and a statement's or a relation's first six fields."""
    fields: tuple[Any, ...] = (*view, *row["sentence"], Source(*row["document"]), row["page"])
    return Quote(*fields)


def stated(rows: Iterable[Row]) -> list[Stated]:
    """The statements that some rows of sentences name."""
    found = []
    for row in rows:
        structure = Unpacking(row["structure"])
        for id, uses in row["statements"]:
            one = structure.statement(int(id.rpartition("-")[2]))
            view = (one.subject, one.predicate, one.object, one.negated, one.hedged)
            things = {
                (start, end): (Thing.of_term(term), bool(indirect))
                for start, end, indirect, term in uses
            }
            found.append(Stated(one, quote(row, *view, round(one.confidence, 4)), things))
    return found
