"""A text with its entities and relations marked: one example of a user's own schema."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from cg_neo4j.errors import InputError
from cg_neo4j.graph.schema import same_name

Span = tuple[int, int]

MAX_CHARACTERS = 50_000
"""Of one example's text."""
MAX_NAME = 100
"""The most characters in the name of a type or a property."""


class Marked(NamedTuple):
    """An entity, by the offsets of its mentions."""

    type: str
    mentions: tuple[Span, ...]
    named: bool = True


class Tie(NamedTuple):
    """A relation between two of an example's entities, by their numbers."""

    subject: int
    property: str
    object: int


@dataclass(frozen=True, slots=True)
class Annotation:
    """What is not marked is a counter-example, unless the example is `partial`.

    The `rejected` relations are counter-examples in either case. One whose property is "" says
    that its ends have no relation at all.
    """

    text: str
    entities: tuple[Marked, ...] = ()
    relations: tuple[Tie, ...] = ()
    partial: bool = False
    rejected: tuple[Tie, ...] = ()

    def __post_init__(self) -> None:
        if not self.text.strip():
            raise InputError("the example has no text")
        if len(self.text) > MAX_CHARACTERS:
            message = f"the example is over the limit of {MAX_CHARACTERS:,} characters"
            raise InputError(message, remedy="Split it into paragraphs.")
        if re.search("[\ud800-\udfff]", self.text):
            raise InputError("the example is not valid Unicode", remedy="Save it as UTF-8.")
        for number, entity in enumerate(self.entities):
            _check_name(entity.type, "type")
            if not entity.mentions:
                raise InputError(f"entity {number} has no mention")
            for start, end in entity.mentions:
                if not (0 <= start < end <= len(self.text) and self.text[start:end].strip()):
                    raise InputError(
                        f"the mention [{start}, {end}] of entity {number} holds no word",
                        remedy="Offsets count characters from 0, and the end is exclusive.",
                    )
        for tie in self.relations:
            _check_name(tie.property, "relation")
        for subject, name, object_ in (*self.relations, *self.rejected):
            if not (0 <= subject < len(self.entities) and 0 <= object_ < len(self.entities)):
                raise InputError(
                    f"the relation {name!r} joins entities {subject} and {object_}, "
                    f"and there are {len(self.entities)}",
                    remedy="Entities are counted from 0.",
                )
            if subject == object_:
                raise InputError(f"the relation {name!r} joins {self.name(subject)!r} to itself")

    def name(self, entity: int) -> str:
        """Its longest mention."""
        return max((self.text[a:b] for a, b in self.entities[entity].mentions), key=len)

    def canonical(self) -> Self:
        """The same example in the order of its text, with nothing twice."""
        own = [each._replace(mentions=tuple(sorted(set(each.mentions)))) for each in self.entities]
        order = sorted(range(len(own)), key=lambda at: (own[at].mentions, own[at].type))
        return self._renumbered(tuple(own[at] for at in order), {a: b for b, a in enumerate(order)})

    def with_entity(self, new: Marked) -> tuple[Self, int]:
        """With an entity in place of those that it overlaps, and its number.

        It takes over the relations and the other mentions of the first of those.
        """

        def is_apart(span: Span) -> bool:
            return all(end <= span[0] or span[1] <= start for start, end in new.mentions)

        hit = [at for at, old in enumerate(self.entities) if not all(map(is_apart, old.mentions))]
        kept = [at for at in range(len(self.entities)) if at not in hit]
        others = [span for at in hit[:1] for span in self.entities[at].mentions if is_apart(span)]
        entity = new._replace(mentions=(*new.mentions, *others))
        numbers = {old: at for at, old in enumerate([*kept, *hit[:1]])}
        return self._renumbered((*(self.entities[at] for at in kept), entity), numbers), len(kept)

    def with_relation(self, tie: Tie, holds: bool = True) -> Self:
        """With a relation, or with its rejection, in place of what contradicts that."""

        def others(ties: tuple[Tie, ...]) -> tuple[Tie, ...]:
            return tuple(
                old
                for old in ties
                if (old.subject, old.object) != (tie.subject, tie.object)
                or (old.property and tie.property and not same_name(old.property, tie.property))
            )

        relations, rejected = others(self.relations), others(self.rejected)
        if holds:
            return replace(self, relations=(*relations, tie), rejected=rejected)
        return replace(self, relations=relations, rejected=(*rejected, tie))

    def joined(self, later: Self) -> Self:
        """With what a later example of the same text says, if both are partial. Else that one."""
        if not (self.partial and later.partial and self.text == later.text):
            return later
        found = self
        for entity in later.entities:
            found, _ = found.with_entity(entity)
        numbers = {span: at for at, each in enumerate(found.entities) for span in each.mentions}
        own = [numbers.get(each.mentions[0]) for each in later.entities]
        for holds, ties in ((True, later.relations), (False, later.rejected)):
            for a, name, b in ties:
                if (subject := own[a]) is None or (object_ := own[b]) is None:
                    return later
                found = found.with_relation(Tie(subject, name, object_), holds)
        return found

    def _renumbered(self, entities: tuple[Marked, ...], numbers: dict[int, int]) -> Self:
        def moved(ties: tuple[Tie, ...]) -> tuple[Tie, ...]:
            kept = (tie for tie in ties if tie.subject in numbers and tie.object in numbers)
            return tuple(sorted({Tie(numbers[a], name, numbers[b]) for a, name, b in kept}))

        return replace(
            self, entities=entities, relations=moved(self.relations), rejected=moved(self.rejected)
        )


def _check_name(name: str, what: str) -> None:
    if not any(map(str.isalnum, name)) or len(name) > MAX_NAME or not name.isprintable():
        remedy = f"Use up to {MAX_NAME} characters on one line, with a letter or a digit."
        raise InputError(f"{name[:40]!r} cannot be the name of a {what}", remedy=remedy)
