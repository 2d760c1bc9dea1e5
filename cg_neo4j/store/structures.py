"""All that a sentence states and mentions, as the one value from which its edges are drawn."""

import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache, partial
from typing import Any, NamedTuple, Self, TypeVar, cast

from cg_neo4j.entities.identity import MEASURES, Spelling, id_of
from cg_neo4j.entities.keys import is_pronoun, name_key, term_key
from cg_neo4j.graph.entities import Correction, DocumentReading, Entity, Relation
from cg_neo4j.graph.readings import Pair, Role, Statement, Term
from cg_neo4j.store.database import Row
from cg_neo4j.store.packing import unpacked

T = TypeVar("T")


class Naming(NamedTuple):
    """A mention of an entity. `key` is that of its words, if they are another name of it."""

    start: int
    end: int
    id: str
    indirect: bool
    key: str | None


class Attestation(NamedTuple):
    """A relation that a sentence is behind. One of its ends may stand in another sentence."""

    subject: str
    property: str
    object: str
    confidence: float
    origin: str
    time: str | None = None
    time_value: str | None = None
    amount: str | None = None
    amount_value: str | None = None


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
        """A term or a role is a list of its fields, kept once and referred to by its number."""
        tables: dict[str, dict[tuple[Any, ...], int]] = {"terms": {}, "roles": {}}

        def plain(value: Any) -> Any:
            if not isinstance(value, Term | Role):
                return _fields(value)
            own = (getattr(value, name) for name, _ in _defaults(cast(Hashable, type(value))))
            row = tuple(plain(each) if isinstance(each, Term) else each for each in own)
            table = tables["terms" if isinstance(value, Term) else "roles"]
            return table.setdefault(row, len(table))

        dump = partial(json.dumps, default=plain, ensure_ascii=False, separators=(",", ":"))
        short = {"senses": {id: trimmed(one) for id, one in self.senses.items()}}
        short_relations = (
            {"relations": list(map(trimmed, self.relations))} if self.relations else {}
        )
        whole = dump(_fields(self) | {"statements": self.statements} | short | short_relations)
        return f"[{whole},{dump([*tables['terms']])},{dump([*tables['roles']])}]"

    @classmethod
    def loads(cls, stored: str) -> Self:
        row, term_rows, role_rows = json.loads(unpacked(stored))
        terms: list[Term] = []
        for own in term_rows:
            terms.append(_made(Term, own, "owner", terms))
        roles = [_made(Role, own, "term", terms) for own in role_rows]
        return cls(
            tuple(_statement(own, terms, roles) for own in row["statements"]),
            {id: Spelling(*spelling) for id, spelling in row["senses"].items()},
            tuple(Naming(*naming) for naming in row.get("namings", ())),
            tuple(row.get("indirect", ())),
            tuple(Attestation(*each) for each in row.get("relations", ())),
        )

    def has_edges_of(self, other: Self) -> bool:
        """Whether the two differ at most in statements' confidences and in entities' numbers."""

        def bare(structure: Structure) -> str:
            unnumbered = (s.with_terms(_unnumbered) for s in structure.statements)
            statements = tuple(replace(each, confidence=0) for each in unnumbered)
            return replace(structure, statements=statements).dumps()

        return bare(self) == bare(other)


def trimmed(row: Spelling | Attestation) -> tuple[Any, ...]:
    """Without the fields at its end that are at their defaults."""
    end = len(row)
    while row._field_defaults.get(row._fields[end - 1], ...) is row[end - 1]:
        end -= 1
    return row[:end]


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


def of_document(read: DocumentReading, corrections: Sequence[Correction] = ()) -> list[Structure]:
    """One for each sentence."""
    starts = [start for start, _ in read.sentences]
    typed = {(one.sentence, one.at) for one in corrections if one.type}
    namings: defaultdict[int, list[tuple[int, int, int]]] = defaultdict(list)
    spellings = []
    related = {end for one in read.relations for end in (one.subject, one.object)}
    for number, entity in enumerate(read.entities):
        taught = None if entity.type == entity.kind else entity.type
        is_listed = entity.named or bool(taught) or number in related
        is_listed = is_listed or any(is_pronoun(read.text[a:b]) for a, b in entity.mentions)
        corrected = False
        for start, end in entity.mentions:
            at = bisect_right(starts, start) - 1
            start, end, text = start - starts[at], end - starts[at], read.sentences[at][1].text
            namings[at] += [(start, end, number)] * is_listed
            corrected |= any(text == own and start <= offset < end for own, offset in typed)
        kind = (entity.kind, entity.value, corrected) if entity.named else ()
        spellings.append(Spelling(entity.head, entity.name, *kind)._replace(taught=taught))
    ids, behind = ids_of(read), defaultdict(list)
    for relation in read.relations:
        for at in relation.sentences:
            behind[at].append(relation)

    def structure(at: int, text: str, statements: Sequence[Statement]) -> Structure:
        senses, indirect = {}, set()

        def identified(term: Term) -> Term:
            owner = term.owner and identified(term.owner)
            if term.entity is None or not term.key:
                return replace(term, owner=owner)
            if not _is_name_of(term.name, read.entities[term.entity]):
                indirect.add(term.at)
            return replace(term, owner=owner, id=ids[term.entity])

        own = tuple(statement.with_terms(identified) for statement in statements)
        used = [term.entity for each in own for _, term, _ in uses(each) if term.id]
        used += [end for one in behind[at] for end in (one.subject, one.object)]
        for number in (*used, *(number for _, _, number in namings[at])):
            assert number is not None
            senses[ids[number]] = spellings[number]
        named = [
            _naming(start, end, text[start:end], ids[number], read.entities[number])
            for start, end, number in sorted(namings[at])
        ]
        attested = tuple(_attestation(one, ids) for one in behind[at])
        return Structure(own, senses, tuple(named), tuple(sorted(indirect)), attested)

    return [structure(at, r.text, r.statements) for at, (_, r) in enumerate(read.sentences)]


def _attestation(one: Relation, ids: Sequence[str]) -> Attestation:
    limits = one.time, one.time_value, one.amount, one.amount_value
    ends = ids[one.subject], ids[one.object]
    return Attestation(
        ends[0], one.property, ends[1], round(one.confidence, 4), one.origin, *limits
    )


def ids_of(read: DocumentReading) -> list[str]:
    """Each entity's. What belongs to a local one is local too."""
    local = {number for number, entity in enumerate(read.entities) if entity.local}
    for statement in read.statements:
        for _, term, _ in uses(statement):
            owner = term.owner
            while owner and term.entity is not None and term.form == "thing":
                local.update([term.entity] * (owner.entity in local))
                owner = owner.owner
    return [id_of(e.key, named=e.named, local=at in local) for at, e in enumerate(read.entities)]


def _is_name_of(words: str, entity: Entity) -> bool:
    if not entity.named:
        return term_key(words) == entity.key
    # A common thing of a taught type counts as named, but its key has no plural ending.
    if entity.type != entity.kind and term_key(words) == entity.key:
        return True
    return entity.kind in MEASURES or name_key(words) in (entity.key, *entity.aliases)


def _naming(start: int, end: int, words: str, id: str, entity: Entity) -> Naming:
    is_name = _is_name_of(words, entity)
    is_other = is_name and entity.named and name_key(words) != entity.key
    return Naming(start, end, id, not is_name, name_key(words) if is_other else None)


def _unnumbered(term: Term) -> Term:
    return replace(term, entity=None, owner=term.owner and _unnumbered(term.owner))


@cache
def _defaults(kind: Any) -> list[tuple[str, Any]]:
    assert is_dataclass(kind)
    return [(field.name, field.default) for field in fields(kind)]


def _fields(value: Any) -> Row:
    """Those that are not at their defaults."""
    defaults = _defaults(value.__class__)
    return {name: own for name, usual in defaults if (own := getattr(value, name)) != usual}


def _made(kind: type[T], values: list[Any], inner: str, terms: list[Term]) -> T:
    """From its fields, of which the `inner` one is the number of a term."""
    row = {
        name: _frozen(value)
        for (name, _), value in zip(_defaults(cast(Hashable, kind)), values, strict=False)
    }
    return kind(**row | {inner: None if row[inner] is None else terms[row[inner]]})


def _statement(row: Row, terms: list[Term], roles: list[Role]) -> Statement:
    nested: Row = {
        "roles": tuple(roles[at] for at in row.get("roles", ())),
        "pairs": tuple(Pair(*map(_frozen, pair)) for pair in row.get("pairs", ())),
        "mentions": tuple(terms[at] for at in row.get("mentions", ())),
        "source": roles[row["source"]] if "source" in row else None,
    }
    return Statement(**{name: _frozen(value) for name, value in row.items()} | nested)


def _frozen(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value
