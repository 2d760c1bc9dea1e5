"""What is read from a sentence: its graph, and the statements and links drawn from that."""

from dataclasses import dataclass

from cg_neo4j.graph.conceptual import Graph


@dataclass(frozen=True, slots=True)
class Term:
    """A thing that sentences share.

    `key` is its phrase without case, article or plural ending, `head` is the key of the noun that
    the phrase narrows ("cancer" for "pancreatic cancer"), and `name` is the phrase as this sentence
    has it, at the offsets `start` and `end`.
    """

    key: str
    head: str
    name: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Statement:
    """A subject, a predicate and an object, as phrases.

    `verb` is the predicate's key: "reduce" for "may not have reduced". A side has no term where it
    is empty, a pronoun or a clause. `mentions` are the other things that the statement names.
    """

    subject: str
    predicate: str
    object: str
    negated: bool
    hedged: bool
    confidence: float
    verb: str
    subject_term: Term | None = None
    object_term: Term | None = None
    mentions: tuple[Term, ...] = ()

    @property
    def is_fact(self) -> bool:
        return not (self.negated or self.hedged)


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
