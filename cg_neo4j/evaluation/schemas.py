"""A score for each type and relation of a schema, on examples that it was not taught."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from cg_neo4j.errors import InputError
from cg_neo4j.extraction.documents import gather
from cg_neo4j.graph import Graph
from cg_neo4j.graph.annotations import Annotation
from cg_neo4j.graph.entities import DocumentReading
from cg_neo4j.graph.readings import Reading
from cg_neo4j.graph.schema import folded_name
from cg_neo4j.progress import Progress, silent
from cg_neo4j.schemas.fitting import fit
from cg_neo4j.schemas.marks import is_ours
from cg_neo4j.schemas.replay import sentences_of
from cg_neo4j.schemas.schema import Schema
from cg_neo4j.text.cleaning import cleaned
from cg_neo4j.text.tokens import sentence_key

T = TypeVar("T")
Counts = Counter[tuple[str, str, str]]
"""By kind, folded name, and "right", "found" or "wanted"."""


@dataclass(frozen=True, slots=True)
class Tally:
    """Of one type or relation, or with no `name` of them all.

    The examples have `wanted` of it. `found` leaves out what a partial example says nothing of.
    """

    kind: Literal["type", "relation"]
    name: str | None
    right: int
    found: int
    wanted: int

    @property
    def precision(self) -> float:
        return self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.wanted, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.found + self.wanted, 1)


def scored(
    examples: Sequence[Annotation],
    test: Sequence[Annotation] | None = None,
    *,
    folds: int = 5,
    rejections: Sequence[Annotation] = (),
    fast: bool = False,
    progress: Progress = silent,
) -> list[Tally]:
    """Score on `test`, or else on each fold in turn, which is an example's number modulo `folds`.

    No example is taught where its text is tested.
    """
    splits = [test] if test is not None else [examples[at::folds] for at in range(folds)]
    splits, counts = list(filter(None, splits)), Counts()
    for number, tested in enumerate(splits):
        progress("Scoring your schema", number, len(splits))
        hidden = {sentence_key(each.text) for each in tested}
        if not (taught := [each for each in examples if sentence_key(each.text) not in hidden]):
            raise InputError("a score needs one example to learn from, and another to test")
        schema = fit(taught, rejections, fast=fast)
        for example in tested:
            counts += compared(example, read(schema, example.text, fast))
    progress("Scoring your schema", len(splits), len(splits))
    return tallies([each for tested in splits for each in tested], counts)


def read(schema: Schema, text: str, fast: bool = False) -> DocumentReading:
    """With no sentence graphs, and so with no statement that could deny a relation."""
    sentences = [(offset, Reading(Graph(own), 0.0)) for offset, own in sentences_of(text)]
    return gather(cleaned(text), sentences, fast=fast, with_relations=True, schema=schema)


def compared(example: Annotation, document: DocumentReading) -> Counts:
    """An entity counts by its name and type, a relation by its ends' names and its property."""
    spellings = [{_bare(example.text[a:b]) for a, b in each.mentions} for each in example.entities]
    same = [
        [at for at, known in enumerate(spellings) if _bare(entity.name) in known]
        for entity in document.entities
    ]
    counts = Counts()
    own = [at for at in range(len(example.entities)) if not is_ours(example, at)]
    left = {(at, folded_name(example.entities[at].type)) for at in own}
    counts.update(("type", name, "wanted") for _, name in left)
    for entity, known in zip(document.entities, same, strict=True):
        name = folded_name(entity.type)
        if (entity.named or entity.type != entity.kind or set(known) & set(own)) and (
            known or not example.partial
        ):
            _count(counts, "type", name, left, [(at, name) for at in known])
    ties = {(a, folded_name(name), b) for a, name, b in example.relations}
    counts.update(("relation", name, "wanted") for _, name, _ in ties)
    judged = {frozenset((a, b)) for a, _, b in (*example.relations, *example.rejected)}
    for relation in document.relations:
        name = folded_name(relation.property)
        readings = [(a, name, b) for a in same[relation.subject] for b in same[relation.object]]
        if not example.partial or any(frozenset((a, b)) in judged for a, _, b in readings):
            _count(counts, "relation", name, ties, readings)
    return counts


def tallies(examples: Sequence[Annotation], counts: Counts) -> list[Tally]:
    """For each kind, the names that the examples have from the commonest down, then their sum."""
    types = [
        e.type for own in examples for at, e in enumerate(own.entities) if not is_ours(own, at)
    ]
    properties = [tie.property for each in examples for tie in each.relations]
    given: dict[Literal["type", "relation"], list[str]] = {"type": types, "relation": properties}
    found = []
    for kind, names in given.items():
        rows = {
            name: [counts[kind, folded, part] for part in ("right", "found", "wanted")]
            for folded, name in {folded_name(name): name for name in reversed(names)}.items()
        }
        own = [Tally(kind, name, *row) for name, row in rows.items()]
        found += sorted(own, key=lambda each: (-each.wanted, each.name))
        found += [Tally(kind, None, *map(sum, zip(*rows.values(), strict=True)))] if rows else []
    return found


def _count(counts: Counts, kind: str, name: str, left: set[T], readings: Iterable[T]) -> None:
    """A finding is right if one of its readings is still `left`, which it then no longer is."""
    hit = [each for each in readings if each in left][:1]
    left.difference_update(hit)
    counts.update([(kind, name, "found"), *[(kind, name, "right")] * len(hit)])


def _bare(name: str) -> str:
    return folded_name(cleaned(name).casefold().removeprefix("the "))
