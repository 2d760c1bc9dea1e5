"""`memory.schema`: teaching types and relations one at a time, and scoring them."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from cg_neo4j.errors import EmptyMemoryError, InputError, UsageError
from cg_neo4j.graph.annotations import Annotation, Marked, Span, Tie
from cg_neo4j.store import annotations
from cg_neo4j.text.tokens import check_sentence, sentence_key

if TYPE_CHECKING:
    from cg_neo4j.evaluation.schemas import Tally
    from cg_neo4j.memory.api import Memory
    from cg_neo4j.schemas.advising import Doubted

#: Without texts of the caller's, advice comes from a fixed sample of so many stored sentences.
_SAMPLE = 500


class Taxonomy(NamedTuple):
    """How often the examples have each type, and each property between two types."""

    types: dict[str, int]
    relations: dict[tuple[str, str, str], int]


class OwnSchema:
    """Each change is a new version of its text's example, so `Memory.undo` takes back one step.

    A span is a pair of offsets in the text.
    """

    def __init__(self, memory: "Memory"):
        self._memory, self._db = memory, memory.database

    def examples(self) -> list[Annotation]:
        return annotations.everything(self._db)

    def example(self, text: str) -> Annotation | None:
        """The one in force for a text."""
        found = annotations.SCHEMA.active(self._db, [sentence_key(text)])
        return next(map(annotations.annotation_of, found), None)

    def taxonomy(self) -> Taxonomy:
        own = self.examples()
        types = Counter(entity.type for each in own for entity in each.entities)
        ties = Counter(
            (each.entities[a].type, name, each.entities[b].type)
            for each in own
            for a, name, b in each.relations
        )
        return Taxonomy(dict(types.most_common()), dict(ties.most_common()))

    def mark(self, text: str, span: Span, type: str) -> Annotation:
        """Give some words a type. A built-in one, such as "other", says that they have no other."""
        return self._change(text, lambda old: old.with_entity(Marked(type.strip(), (span,)))[0])

    def relate(
        self, text: str, subject: Span, property: str, object: Span, *, holds: bool = True
    ) -> Annotation:
        """Say that a relation holds between two entities, or that it does not.

        An end that was not marked takes the type that it is read with now. If "" does not hold,
        no relation does.
        """

        def related(example: Annotation) -> Annotation:
            for span in (subject, object):
                if _marked_at(example, span) is None:
                    example, _ = example.with_entity(Marked(self._type_at(text, span), (span,)))
            a, b = (_marked_at(example, span) for span in (subject, object))
            if a is None or b is None:
                raise InputError("the subject and the object overlap")
            return example.with_relation(Tie(a, property.strip(), b), holds)

        return self._change(text, related)

    def accept(self, text: str) -> Annotation:
        """Teach a text's present entities and relations as all that it has."""
        read = self._memory.parse_document(text)
        entities = tuple(Marked(each.type, each.mentions, each.named) for each in read.entities)
        ties = tuple(Tie(each.subject, each.property, each.object) for each in read.relations)
        self._memory.teach(example := Annotation(text, entities, ties).canonical())
        return example

    def suggest(self, texts: Iterable[str] | None = None, *, limit: int = 10) -> "list[Doubted]":
        """The sentences that would teach most, among these or else among those that were read."""
        from cg_neo4j.schemas.advising import doubted

        if limit < 1:
            raise UsageError(f"the limit is from 1 up, not {limit}")
        own = annotations.sample(self._db, _SAMPLE) if texts is None else list(dict.fromkeys(texts))
        for text in own:
            check_sentence(text)
        parser = self._memory.parser()
        return doubted(parser.schema(), own, limit, parser.fast)

    def scores(self, *, folds: int = 5) -> "list[Tally]":
        """Each type's and relation's score, by cross-validation on the examples."""
        from cg_neo4j.evaluation.schemas import scored

        if folds < 2:
            raise UsageError(f"a score needs two folds or more, not {folds}")
        if len(own := self.examples()) < 2:
            raise EmptyMemoryError("a score needs two examples of your schema or more")
        rejected, fast = list(annotations.rejected(self._db)), self._memory.parser().fast
        progress = self._memory.progress
        return scored(own, folds=folds, rejections=rejected, fast=fast, progress=progress)

    def _change(self, text: str, change: Callable[[Annotation], Annotation]) -> Annotation:
        old = self.example(text) or Annotation(text, partial=True)
        if not (old.text.startswith(text) or text.startswith(old.text)):
            message = "this text was taught with other white space, so its offsets differ"
            raise InputError(message, remedy="Give it as `example(text).text` has it.")
        new = change(replace(old, text=max(old.text, text, key=len))).canonical()
        self._memory.teach(new)
        return new

    def _type_at(self, text: str, span: Span) -> str:
        entities = self._memory.parse_document(text).entities
        own = (e.type for e in entities for a, b in e.mentions if a < span[1] and span[0] < b)
        return next(own, "other")


def _marked_at(example: Annotation, span: Span) -> int | None:
    """The entity with a mention that holds the span."""
    own = enumerate(example.entities)
    return next((n for n, e in own for a, b in e.mentions if a <= span[0] and span[1] <= b), None)
