"""A fitted schema, and what it makes of a document."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cg_neo4j.graph.annotations import Annotation, Marked, Tie
from cg_neo4j.graph.entities import Correction, Relation
from cg_neo4j.reader import Analysis
from cg_neo4j.schemas import saving
from cg_neo4j.schemas.coupling import Coupler
from cg_neo4j.schemas.documents import TypedDocument
from cg_neo4j.schemas.linear import Linear
from cg_neo4j.schemas.marks import replayed
from cg_neo4j.schemas.pairs import End, Paired
from cg_neo4j.schemas.relating import Relater, Signature
from cg_neo4j.schemas.replay import Repertoire, Script
from cg_neo4j.schemas.settling import Habits
from cg_neo4j.schemas.sorting import Sorter
from cg_neo4j.schemas.spotting import Spotter
from cg_neo4j.schemas.tagging import Tagger

#: How much the doubt about its ends lowers a relation's chance.
_DOUBT = 0.25


class Proposed(NamedTuple):
    """The chance of a property for one of the pairs of a document's sentence."""

    sentence: int
    paired: Paired
    pair: tuple[int, int]
    property: str
    chance: float

    def ends(self) -> tuple[End, End]:
        return self.paired.ends[self.pair[0]], self.paired.ends[self.pair[1]]


@dataclass(frozen=True)
class Schema:
    """The `examples` spell each type and property one way, and each has its script.

    `shadowed` has the built-in properties that were taught under another spelling. That takes over
    what the built-in one finds where the examples bear it out, and otherwise is "".
    """

    examples: list[Annotation]
    scripts: list[Script]
    habits: Habits
    signatures: list[Signature]
    tagger: Tagger | None = None
    relater: Relater | None = None
    shadowed: dict[str, str] | None = None

    def save(self, path: Path) -> None:
        saving.save(self, path)

    @classmethod
    def load(cls, path: Path) -> "Schema":
        parts = (
            Annotation,
            Marked,
            Tie,
            Script,
            Habits,
            Signature,
            Tagger,
            Spotter,
            Sorter,
            Relater,
        )
        schema: Schema = saving.load(path, (cls, Linear, *parts))
        return schema

    @cached_property
    def _repertoire(self) -> Repertoire:
        return Repertoire(self.scripts)

    def typed(
        self,
        sentences: Sequence[tuple[int, Analysis]],
        date: str | None = None,
        corrections: Sequence[Correction] = (),
    ) -> TypedDocument:
        """Resolve a document, with the examples in it replayed and its other sentences tagged."""
        found = self._repertoire.replays([(offset, each.text) for offset, each in sentences])
        replays = [(replay, self.examples[replay.number]) for replay in found]
        marks = [mark for each in replays for mark in replayed(*each, sentences)]
        taken = {(mark.sentence, at) for mark in marks for at in range(*mark.words)}
        closed = {at for own, example in replays if not example.partial for at in own.sentences}
        new = [(at, s) for at, (_, s) in enumerate(sentences) if s.words and at not in closed]
        relater, kinds = self.relater, self.habits.kinds
        coupler = Coupler(self.signatures, relater, kinds) if relater else None
        marks += [
            mark
            for mark in (self.tagger.marks(new, coupler) if self.tagger else ())
            if taken.isdisjoint((mark.sentence, at) for at in range(*mark.words))
        ]
        return TypedDocument(sentences, marks, replays, self.habits, date, corrections)

    def proposed(self, document: TypedDocument, least: float | None) -> Iterator[Proposed]:
        """What the learner finds with at least this chance, or else that of its own threshold."""
        if self.relater is None:
            return
        least = self.relater.threshold if least is None else least
        signatures = self.signatures
        types = {(a, b) for each in signatures for a in each.subjects for b in each.objects}
        wanted = document.paired(lambda a, b: (a.type, b.type) in types, but=document.closed)
        for number, paired in wanted:
            chances = self.relater.chances(paired)
            for row, column in np.argwhere(chances >= least).tolist():
                name, chance = signatures[column].property, float(chances[row, column])
                a, b = (paired.ends[at] for at in paired.pairs[row])
                chance *= (a.chance * b.chance) ** _DOUBT
                if chance >= least and signatures[column].fits(a, b):
                    yield Proposed(number, paired, paired.pairs[row], name, chance)

    def relations(
        self,
        document: TypedDocument,
        numbers: Mapping[Any, int],
        built_in: Iterable[Relation],
        least: float | None,
    ) -> list[Relation]:
        """The replayed ones, then the learner's and the built-in ones that no example rules out.

        `numbers` has the place of each referent among the document's entities.
        """
        verdicts = _Verdicts(document, numbers)
        found = []
        for each in self.proposed(document, least):
            a, b = (numbers[end.entity] for end in each.ends())
            found.append(Relation(a, each.property, b, each.chance, (each.sentence,), taught=True))
        for own in built_in:
            if name := (self.shadowed or {}).get(own.property, own.property):
                found.append(replace(own, property=name, taught=name != own.property))
        return [*verdicts.replayed, *filter(verdicts.allow, found)]


class _Verdicts:
    """What the examples in a document say of its relations."""

    def __init__(self, document: TypedDocument, numbers: Mapping[Any, int]):
        def numbered(number: int, ties: Iterable[Tie]) -> Iterator[Tie]:
            for a, name, b in ties:
                ends = [document.taught.get((number, end)) for end in (a, b)]
                if all(ends):
                    yield Tie(numbers[ends[0]], name, numbers[ends[1]])

        examples = {replay.number: example for replay, example in document.replays}
        ties = [tie for at, each in examples.items() for tie in numbered(at, each.relations)]
        self.replayed = [Relation(*tie, 1.0, taught=True, replayed=True) for tie in ties]
        self._related = {frozenset((a, b)) for a, _, b in ties}
        self._rejected = {t for at, each in examples.items() for t in numbered(at, each.rejected)}
        self._closed = document.closed

    def allow(self, relation: Relation) -> bool:
        a, b = relation.subject, relation.object
        return not (
            (relation.sentences and self._closed.issuperset(relation.sentences))
            or (relation.taught and frozenset((a, b)) in self._related)
            or {Tie(a, relation.property, b), Tie(a, "", b), Tie(b, "", a)} & self._rejected
        )
