"""All that a sentence states and mentions, as the one value from which its edges are drawn."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from cg_neo4j.entities.identity import NAME, THING, Spelling
from cg_neo4j.graph.entities import Limited
from cg_neo4j.graph.readings import Pair, Role, Statement, Term
from cg_neo4j.store.database import Row
from cg_neo4j.store.packing import Codec, unpacked


class Naming(NamedTuple):
    """A mention of an entity. `key` is that of its words, if they are another name of it."""

    start: int
    end: int
    id: str
    indirect: bool = False
    key: str | None = None


@dataclass(frozen=True, slots=True)
class Attestation(Limited):
    """A relation that a sentence is behind. One of its ends may stand in another sentence."""

    subject: str
    property: str
    object: str
    confidence: float
    origin: str


SPELLINGS, _NAMINGS, _RELATIONS = Codec(Spelling), Codec(Naming), Codec(Attestation)
_TERMS, _ROLES, _PAIRS, _STATEMENTS = Codec(Term), Codec(Role), Codec(Pair), Codec(Statement)
_JSON = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"))
_NO_SENSE = ("", Spelling("", ""))


@dataclass(frozen=True, slots=True)
class Structure:
    """Each term has the id of its sense, but for the document's part in that.

    `indirect` has the `at` of the terms whose words alone do not name them.
    """

    statements: tuple[Statement, ...]
    senses: dict[str, Spelling]
    namings: tuple[Naming, ...] = ()
    indirect: tuple[int, ...] = ()
    relations: tuple[Attestation, ...] = ()

    def dumps(self) -> str:
        """JSON, in which a sense, a term or a role is kept once and referred to by its number."""
        tables = _Tables(self.senses)
        statements = [tables.statement(each) for each in self.statements]
        namings = [tables.naming(each) for each in self.namings]
        senses = [_sense_row(*each) for each in self.senses.items()]
        relations = [_RELATIONS.row(each, {}) for each in self.relations]
        parts = statements, tables.roles, tables.terms, senses, namings, self.indirect, relations
        return _JSON.encode(parts)

    @classmethod
    def loads(cls, stored: str) -> Self:
        """From the `packed` form of what `dumps` gave."""
        return cls(*Unpacking(stored).whole())

    def has_edges_of(self, other: Self) -> bool:
        """Whether the two differ at most in statements' confidences and in entities' numbers."""

        def bare(structure: Structure) -> str:
            unnumbered = (s.with_terms(_unnumbered) for s in structure.statements)
            statements = tuple(replace(each, confidence=0) for each in unnumbered)
            return replace(structure, statements=statements).dumps()

        return bare(self) == bare(other)


def uses(statement: Statement) -> Iterator[tuple[str, Term, Role | None]]:
    """The type of each edge to a term, that term, and the role that it fills, if it does."""
    found: dict[int, tuple[str, Term, Role | None]] = {}
    for at, role in enumerate(statement.roles):
        if role.term and at in statement.sides:
            yield "SUBJECT" if at == statement.sides[0] else "OBJECT", role.term, role
        elif role.term:
            found.setdefault(role.term.at, ("MENTIONS", role.term, role))
    sides = [term for term in (statement.subject_term, statement.object_term) if term]
    terms = [*sides, *(term for _, term, _ in found.values()), *statement.mentions]
    for term in terms:
        terms += [term.owner] if term.owner else []
        if all(term.at != side.at for side in sides):
            found.setdefault(term.at, ("MENTIONS", term, None))
    yield from found.values()
    if statement.source and statement.source.term:
        yield "SOURCE", statement.source.term, statement.source


class Unpacking:
    """A stored structure, of which only the parts that are asked for are made."""

    def __init__(self, stored: str):
        self._stated, self._role_rows, self._term_rows, self._sense_rows, *self._rest = json.loads(
            unpacked(stored)
        )
        self._senses = {0: _NO_SENSE}
        self._terms: dict[int, Term] = {}
        self._roles: dict[int, Role] = {}

    def whole(self) -> tuple[Any, ...]:
        """The fields of a `Structure`."""
        named, indirect, related = self._rest
        return (
            tuple(map(self.statement, range(len(self._stated)))),
            dict(map(self._sense, range(1, len(self._sense_rows) + 1))),
            tuple(_NAMINGS.value(row, _usual_naming(self._sense(s), at)) for s, at, *row in named),
            tuple(indirect),
            tuple(_RELATIONS.value(row, {}) for row in related),
        )

    def statement(self, number: int) -> Statement:
        verb, *row = self._stated[number]
        own = _STATEMENTS.fields(row, _usual_statement(verb))
        own["roles"] = tuple(map(self._role, own["roles"]))
        own["pairs"] = tuple(_PAIRS.value(pair, _usual_pair(verb)) for pair in own["pairs"])
        own["mentions"] = tuple(map(self._term, own["mentions"]))
        own["source"] = None if own["source"] is None else self._role(own["source"])
        return Statement(**own)

    def _role(self, number: int) -> Role:
        if number not in self._roles:
            term, *row = self._role_rows[number]
            usual = _usual_role(None if term is None else self._term(term))
            self._roles[number] = _ROLES.value(row, usual)
        return self._roles[number]

    def _term(self, number: int) -> Term:
        if number not in self._terms:
            sense, start, name, *row = self._term_rows[number]
            own = _TERMS.fields(row, _usual_term(self._sense(sense), start, name))
            own["owner"] = None if own["owner"] is None else self._term(own["owner"])
            self._terms[number] = Term(**own)
        return self._terms[number]

    def _sense(self, number: int) -> tuple[str, Spelling]:
        if number not in self._senses:
            name, id, *row = self._sense_rows[number - 1]
            spelling = SPELLINGS.value(row, _usual_spelling(name))
            self._senses[number] = id or _usual_id(spelling), spelling
        return self._senses[number]


class _Tables:
    """The rows of a structure's terms and roles. Senses are numbered from 1, and 0 is none."""

    def __init__(self, senses: dict[str, Spelling]):
        self.terms: list[list[Any]] = []
        self.roles: list[list[Any]] = []
        self._senses = [_NO_SENSE, *senses.items()]
        self._sense_numbers = {id: number for number, id in enumerate(senses, 1)}
        self._numbers: dict[Term | Role, int] = {}

    def statement(self, one: Statement) -> list[Any]:
        row = _STATEMENTS.row(
            one,
            _usual_statement(one.verb),
            roles=tuple(map(self._role, one.roles)),
            pairs=tuple(_PAIRS.row(pair, _usual_pair(one.verb)) for pair in one.pairs),
            mentions=tuple(map(self._term, one.mentions)),
            source=one.source and self._role(one.source),
        )
        return [one.verb, *row]

    def naming(self, one: Naming) -> list[Any]:
        sense = self._sense_numbers.get(one.id, 0)
        usual = _usual_naming(self._senses[sense], one.start)
        return [sense, one.start, *_NAMINGS.row(one, usual)]

    def _role(self, role: Role) -> int:
        if (number := self._numbers.get(role)) is None:
            term = role.term and self._term(role.term)
            number = self._numbers[role] = len(self.roles)
            self.roles.append([term, *_ROLES.row(role, _usual_role(role.term))])
        return number

    def _term(self, term: Term) -> int:
        if (number := self._numbers.get(term)) is None:
            sense = self._sense_numbers.get(term.id, 0)
            name = None if term.name == self._senses[sense][1].name else term.name
            usual = _usual_term(self._senses[sense], term.start, name)
            owner = {"owner": self._term(term.owner)} if term.owner else {}
            number = self._numbers[term] = len(self.terms)
            self.terms.append([sense, term.start, name, *_TERMS.row(term, usual, **owner)])
        return number


# What is usual is part of the stored form: rows cannot be read with other rules.


def _sense_row(id: str, spelling: Spelling) -> list[Any]:
    name = spelling.name
    own = None if id == _usual_id(spelling) else id
    return [name, own, *SPELLINGS.row(spelling, _usual_spelling(name))]


def _usual_id(spelling: Spelling) -> str:
    return (NAME if spelling.type else THING) + _lower(spelling.name)


def _usual_spelling(name: str) -> Row:
    return {"name": name, "head": _lower(name.rpartition(" ")[2])}


def _lower(text: str) -> str:
    """ASCII alone, since the case of other letters may change with Python's Unicode tables."""
    return text.lower() if text.isascii() else text


def _usual_naming(sense: tuple[str, Spelling], start: int) -> Row:
    id, spelling = sense
    return {"id": id, "start": start, "end": start + len(spelling.name)}


def _usual_term(sense: tuple[str, Spelling], start: int, name: str | None) -> Row:
    id, spelling = sense
    name = spelling.name if name is None else name
    return {
        "key": id.partition(":")[2].removesuffix("@"),
        "head": spelling.head,
        "name": name,
        "start": start,
        "end": start + len(name),
        "at": start + name.rfind(" ") + 1,
        "form": "name" if spelling.type else "thing" if id else "pronoun",
        "type": spelling.type or "other",
        "id": id,
    }


def _usual_role(term: Term | None) -> Row:
    own = {"phrase": term.name, "start": term.start, "end": term.end} if term else {}
    return {"name": "theme", "term": term, **own}


def _usual_statement(verb: str) -> Row:
    flags = {"negated": False, "hedged": False, "sides": (0, 1), "rule": "verb"}
    return {"verb": verb, "event": verb, **flags}


def _usual_pair(verb: str) -> Row:
    return {"subject": 0, "verb": verb, "object": 1}


def _unnumbered(term: Term) -> Term:
    return replace(term, entity=None, owner=term.owner and _unnumbered(term.owner))
