"""What is read from a whole document: its entities, and the relations between them."""

import builtins
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Literal

from cg_neo4j.errors import InputError, UsageError
from cg_neo4j.graph.readings import Reading, Statement

TYPES = ("person", "organisation", "place", "time", "quantity", "other")
"""The built-in types."""
LEAST_RELATION = 0.8
"""The least confidence of a relation by default. It favours precision: see docs/relations.md."""


def check_confidence(least: float | None) -> None:
    if least is not None and not 0 <= least <= 1:
        raise UsageError(f"the least confidence is from 0 to 1, not {least}")


@dataclass(frozen=True, slots=True)
class Entity:
    """One thing, with the offsets of all its `mentions` in one document.

    `name` is its fullest mention as the text spells it, and `key` and `head` are as in a `Term`.
    `aliases` has the keys of its other names here, such as "byrne" and "rkt". Times and quantities
    count as `named`. Their `value` is an ISO 8601 date, time, period or duration, or a number with
    its unit or currency after a space: "2000000 USD". A date's value is also its key.

    A `local` one means nothing outside its document: a bare surname, or a "Tuesday" with no date.
    A taught `type` has the built-in one beneath it as its `base`.
    """

    name: str
    type: str
    named: bool
    mentions: tuple[tuple[int, int], ...]
    key: str
    head: str = ""
    aliases: tuple[str, ...] = ()
    value: str | None = None
    iri: str | None = None
    local: bool = False
    base: str = field(default="other", compare=False)

    @property
    def kind(self) -> str:
        """Its built-in type."""
        return self.type if self.type in TYPES else self.base


@dataclass(frozen=True, slots=True, kw_only=True)
class Limited:
    """The `time` and the `amount` that limit a relation, each with its entity's value beside it."""

    time: str | None = None
    time_value: str | None = None
    amount: str | None = None
    amount_value: str | None = None

    @property
    def limits(self) -> dict[str, str | None]:
        return {name: getattr(self, name) for name in LIMITS}


LIMITS = tuple(each.name for each in fields(Limited))


@dataclass(frozen=True, slots=True)
class Relation(Limited):
    """A typed edge between two of a document's entities, by their numbers.

    `sentences` has the numbers of the one or two sentences that are behind it. Its limits are
    those of the statement that joins the two. A `taught` one comes from the user's schema, and a
    `replayed` one from an example of it. A built-in one's `rule` says whether a fact's wording
    spells it out, or the reader's head found it in the words that join its ends, or inferred it
    where none do.
    """

    subject: int
    property: str
    object: int
    confidence: float
    sentences: tuple[int, ...] = ()
    taught: bool = False
    replayed: bool = False
    rule: Literal["wording", "head", "inference"] = "head"

    @builtins.property
    def origin(self) -> str:
        """ "example" if it is replayed, "schema" if it is taught, and else its `rule`."""
        return "example" if self.replayed else "schema" if self.taught else self.rule


@dataclass(frozen=True, slots=True)
class Correction:
    """A user's verdict on the mention that covers the offset `at` of a sentence with this text.

    The mention `stands_for` the entity that the document calls by that name, or by that common
    noun. A name that the document lacks makes a new entity, and "" stands for nothing: a pronoun
    stays unresolved, and any other mention is parted from the entity that it had joined. `type`
    is given to the mention's entity. None leaves either as it was read.
    """

    sentence: str
    at: int
    stands_for: str | None = None
    type: str | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.at < len(self.sentence):
            raise InputError(f"the offset {self.at} is outside {self.sentence[:60]!r}")
        if self.stands_for is None and not self.type:
            raise InputError("a correction needs what the mention stands for, or a type")


@dataclass(frozen=True, slots=True)
class DocumentReading:
    """A document's sentences, each at its offset in `text`, with their terms resolved.

    A `Term.entity` is a number in `entities`, which are in the order of their first mentions.
    `skipped` describes the passages that were not read, because they are not English.
    """

    text: str
    sentences: tuple[tuple[int, Reading], ...] = ()
    entities: tuple[Entity, ...] = ()
    relations: tuple[Relation, ...] = ()
    skipped: tuple[str, ...] = ()

    @property
    def errors(self) -> list[str]:
        """Why some sentences were refused, each with its number."""
        readings = enumerate((reading for _, reading in self.sentences), 1)
        return [f"sentence {number}: {each.error}" for number, each in readings if each.error]

    @property
    def statements(self) -> Iterator[Statement]:
        return (each for _, reading in self.sentences for each in reading.statements)
