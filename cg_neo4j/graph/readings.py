"""What is read from a sentence: its graph, and the statements and links drawn from that."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

from cg_neo4j.graph.conceptual import Graph

Modality = Literal[
    "possible", "required", "reported", "doubted", "conditional", "asked", "restricting"
]
"""Why a statement is hedged. A `restricting` one only says which things are meant."""


@dataclass(frozen=True, slots=True)
class Term:
    """A thing that sentences share, as one sentence mentions it.

    `key` is its phrase without case or article and, unless it is a name, without its plural ending.
    A pronoun has an empty key until its document says what it stands for. `head` is the key of the
    noun that the phrase narrows ("cancer" for "pancreatic cancer"). `name` is the phrase as this
    sentence has it, at the offsets `start` and `end`, and its main word starts at `at`.

    A time or a quantity has the `form` of a name. The `owner` of a common thing is part of its key:
    "Lumo's profits" is "profit of lumo". `entity` is its number among its document's entities.
    A term that comes from the store has the `id` of its node.
    """

    key: str
    head: str
    name: str
    start: int
    end: int
    at: int = 0
    form: Literal["name", "thing", "pronoun"] = "thing"
    type: str = "other"
    owner: "Term | None" = None
    entity: int | None = None
    id: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Role:
    """A phrase's part in a statement.

    `name` is agent, theme, recipient, attribute, time, place or amount, or else the `marker`, which
    is the preposition or conjunction before the phrase. It is filled by a `term`, by the
    `statement` with that number in the same sentence, or by neither. `quantifier` has the words
    that say how many or which: "every", "no", "the", "900", "half of".
    """

    name: str
    phrase: str
    start: int
    end: int
    marker: str = ""
    term: Term | None = None
    statement: int | None = None
    quantifier: str = ""


class Pair(NamedTuple):
    """Two of a statement's roles, by their numbers, that make an edge if the statement is a fact.

    Next is what limits that edge: "until 1990", "Cork", "900", ("in mice", "often"). `confidence`
    is the chance that it is true and says something when it is read alone. A missing edge is better
    than a false one, so a `doubtful` pair makes none.
    """

    subject: int
    verb: str
    object: int
    time: str | None = None
    place: str | None = None
    amount: str | None = None
    qualifiers: tuple[str, ...] = ()
    confidence: float = 1.0
    doubtful: bool = False


@dataclass(frozen=True, slots=True)
class Statement:
    """A verb or a relational noun with its roles.

    `subject`, `predicate` and `object` are a view of it as phrases, and `sides` has the numbers of
    the roles that the first and the last open with. `verb` is the predicate's key: "lead to" for
    "may not have led to". `event` is that without voice or preposition, and its main word starts at
    `at`. `mentions` are the things that it names besides its sides. `source` is who says so, and
    may stand in another sentence, beyond this one's offsets. `rule` is the construction that made
    it.
    """

    subject: str
    predicate: str
    object: str
    negated: bool
    hedged: bool
    confidence: float
    verb: str
    roles: tuple[Role, ...] = ()
    sides: tuple[int | None, int | None] = (None, None)
    pairs: tuple[Pair, ...] = ()
    mentions: tuple[Term, ...] = ()
    event: str = ""
    at: int = 0
    modality: Modality | None = None
    source: Role | None = None
    condition: str | None = None
    rule: str = ""

    @property
    def is_fact(self) -> bool:
        return not (self.negated or self.hedged)

    @property
    def subject_term(self) -> Term | None:
        """None where the side is empty, a clause or a pronoun that is not resolved."""
        return self._term(self.sides[0])

    @property
    def object_term(self) -> Term | None:
        return self._term(self.sides[1])

    @property
    def facts(self) -> list[tuple[Term, Pair, Term]]:
        """Its edges: none unless it is a fact, and only those between two different terms."""
        sure = (pair for pair in self.pairs if not pair.doubtful)
        ends = ((self._term(p.subject), p, self._term(p.object)) for p in sure)
        return [
            (a, pair, b)
            for a, pair, b in ends
            if self.is_fact and a and b and (a.key, a.entity) != (b.key, b.entity)
        ]

    def with_terms(self, change: Callable[[Term], Term]) -> Self:
        """The same statement with each of its terms exchanged."""

        def changed(role: Role) -> Role:
            if not role.term:
                return role
            place = role.name, role.phrase, role.start, role.end, role.marker
            return Role(*place, change(role.term), role.statement, role.quantifier)

        return replace(
            self,
            roles=tuple(map(changed, self.roles)),
            mentions=tuple(map(change, self.mentions)),
            source=self.source and changed(self.source),
        )

    def _term(self, role: int | None) -> Term | None:
        term = None if role is None else self.roles[role].term
        return term if term and term.key else None


@dataclass(frozen=True, slots=True)
class Link:
    """A stretch of a text, and what it names: by `role`, a "resource", "class" or "property"."""

    start: int
    end: int
    iri: str
    confidence: float
    role: str = "resource"


@dataclass(frozen=True, slots=True)
class Reading:
    """A sentence's graph and all that follows from it. A refused sentence has an `error`."""

    graph: Graph
    confidence: float
    statements: tuple[Statement, ...] = ()
    links: tuple[Link, ...] = ()
    replayed: bool = False
    error: str | None = None

    @property
    def text(self) -> str:
        return self.graph.text

    def _repr_svg_(self) -> str | None:
        """The picture that a notebook shows. A refused sentence shows as text, with its error."""
        return None if self.error else self.graph._repr_svg_()
