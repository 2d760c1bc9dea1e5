"""A route through the graph: its steps, the question's words that they take, and where it ends."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from cg_neo4j.search.answers import Answer, Evidence
from cg_neo4j.search.comparing import Measure
from cg_neo4j.search.ontology import Name
from cg_neo4j.search.question import Places
from cg_neo4j.search.wording import Fit

Origin = Literal["statement", "relation", "base"]

MAX_STARTS = 2_000
"""A route goes on from at most this many things, the best connected."""


class Thing(NamedTuple):
    """A resource by its `iri`, a `term` by its id, both at once, or a bare value or phrase."""

    label: str
    iri: str | None = None
    term: str | None = None
    classes: Sequence[str] = ()
    type: str | None = None
    value: str | None = None

    @classmethod
    def of_term(cls, row: Sequence[Any]) -> Self:
        id, name, type_, value, iri = row
        return cls(name, iri, id, (), type_, value)

    @property
    def id(self) -> str:
        return self.term or self.iri or self.label


class Trail(NamedTuple):
    """One way to a thing. `measures` are the time and the amount that its last edge has."""

    thing: Thing
    evidence: tuple[Evidence, ...] = ()
    negated: bool = False
    hedged: bool = False
    qualifiers: tuple[str, ...] = ()
    measures: tuple[Measure, ...] = ()
    before: Thing | None = None

    def then(self, edge: "Trail") -> "Trail":
        """This trail, continued by an edge. It holds only as surely as both do."""
        return Trail(
            edge.thing,
            self.evidence + edge.evidence,
            self.negated or edge.negated,
            self.hedged or edge.hedged,
            self.qualifiers + edge.qualifiers,
            edge.measures,
            self.thing,
        )

    def answer(self, label: str | None = None) -> Answer:
        """Its thing as an answer with no score yet, or else a `label` that it stands for."""
        thing = Thing(label) if label else self.thing
        evidence, said = tuple(dict.fromkeys(self.evidence)), dict.fromkeys(self.qualifiers)
        limits = tuple(a for a in said if not any(f" {a} " in f" {b} " for b in said if b != a))
        return Answer(thing.label, thing.iri, 0, evidence, self.negated, self.hedged, limits)


class CypherClause(NamedTuple):
    """A part of a route's Cypher, by its name in routes.cypher."""

    name: str
    parameters: Mapping[str, Any] = {}


class RouteStep(NamedTuple):
    """A route starts at a name or a class. A hop leads on, and the other steps choose among ends.

    `head` is the word that says it, if one does, and `doubtful` are those that say it loosely.
    `promise` is its worth to the search.
    `role` tells the ranker what a hop's ends are to the edge.
    """

    sort: Literal["start", "hop", "test", "kind", "comparison"]
    words: Places
    head: int | None
    promise: float
    features: Mapping[str, float]
    clauses: tuple[CypherClause, ...]
    origin: Origin | None = None
    name: Name = ()
    role: str = ""
    doubtful: Places = frozenset()
    truncated: bool = False

    def said_by(self, fit: Fit | None) -> "RouteStep":
        """The step with the words that say it, if any do."""
        if fit is None:
            return self
        return self._replace(
            words=self.words | fit.words,
            head=fit.head,
            promise=self.promise + fit.promise,
            doubtful=fit.doubtful,
        )


@dataclass(frozen=True, eq=False)
class Route:
    """`unsorted` are the ends of its last edge, before any were chosen by their kind.

    `first` are the things that it starts from.
    """

    steps: tuple[RouteStep, ...] = ()
    trails: Sequence[Trail] = ()
    unsorted: Sequence[Trail] = ()
    first: Sequence[Thing] = ()

    def extended(self, step: RouteStep, trails: Sequence[Trail]) -> "Route":
        unsorted = self.unsorted if step.sort == "kind" else trails
        return Route((*self.steps, step), trails, unsorted, self.first)

    @cached_property
    def taken(self) -> Places:
        return frozenset().union(*(step.words for step in self.steps))

    @cached_property
    def promise(self) -> float:
        return sum(step.promise for step in self.steps)

    @property
    def is_sure(self) -> bool:
        """Whether a word surely says each step."""
        said = (step for step in self.steps if step.sort != "comparison")
        return all(step.head is not None and not step.doubtful for step in said)

    @property
    def is_of_two(self) -> bool:
        """Whether it starts at both sides of "Which is older, Ada or Bo?"."""
        return "start at both" in self.steps[0].features

    @property
    def is_compared(self) -> bool:
        return any(step.sort == "comparison" for step in self.steps)

    @cached_property
    def edges(self) -> list[RouteStep]:
        """The steps that follow or test an edge."""
        return [step for step in self.steps if step.sort in ("hop", "test")]

    @cached_property
    def hops(self) -> list[RouteStep]:
        return [step for step in self.steps if step.sort == "hop"]

    @cached_property
    def head(self) -> int:
        """The word that stands for its ends."""
        heads = [s.head for s in self.steps if s.head is not None and s.sort != "test"]
        return heads[-1] if heads else 0

    @cached_property
    def phrase(self) -> Places:
        """The words of its step that has the `head`."""
        return next((s.words for s in self.steps if s.head == self.head), frozenset([0]))

    @cached_property
    def starts(self) -> dict[str, Trail]:
        """A trail for each end that a further step may start from, by the end's id and its IRI."""
        found: dict[str, Trail] = {}
        for trail in sorted(self.trails[:MAX_STARTS], key=lambda trail: trail.hedged):
            for id in (trail.thing.term, trail.thing.iri):
                if id and not trail.negated:
                    found.setdefault(id, trail)
        return found

    @cached_property
    def terms(self) -> list[str]:
        return [id for id, trail in self.starts.items() if id == trail.thing.term]

    @cached_property
    def iris(self) -> list[str]:
        return [id for id, trail in self.starts.items() if id == trail.thing.iri]

    @cached_property
    def among(self) -> tuple[str, ...]:
        """Its IRIs, and others, so that routes which differ only in a kind share a look-up."""
        if not 0 < len(self.unsorted) <= MAX_STARTS or self.terms:
            return tuple(self.iris)
        return tuple(dict.fromkeys(trail.thing.iri for trail in self.unsorted if trail.thing.iri))
