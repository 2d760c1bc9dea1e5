"""An example as the reader sees it, and what each of the learners takes from it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cg_neo4j.entities.mending import analysed
from cg_neo4j.graph.annotations import Annotation
from cg_neo4j.reader import Analysis
from cg_neo4j.schemas.documents import TypedDocument
from cg_neo4j.schemas.marks import Mark, replayed
from cg_neo4j.schemas.pairs import Paired
from cg_neo4j.schemas.relating import Judged
from cg_neo4j.schemas.replay import Replay, Script, placed, script_of, sentences_of
from cg_neo4j.schemas.scanning import Scanned
from cg_neo4j.schemas.settling import Habits


class Studied(NamedTuple):
    """`marks` are those of the example's own mentions."""

    example: Annotation
    script: Script
    sentences: list[tuple[int, Analysis]]
    replay: Replay
    marks: list[Mark]

    def names(self) -> Iterator[tuple[Scanned, list[Mark]]]:
        """Each sentence with its marks in order, but for those of pronouns and the like."""
        own = defaultdict[int, list[Mark]](list)
        for mark in sorted(self.marks, key=lambda mark: mark.words):
            own[mark.sentence] += [mark] * (not mark.anaphor)
        return ((Scanned(each), own[at]) for at, (_, each) in enumerate(self.sentences))

    def typed(self, habits: Habits) -> TypedDocument:
        return TypedDocument(self.sentences, self.marks, [(self.replay, self.example)], habits)


def studied(examples: Sequence[Annotation], fast: bool) -> list[Studied]:
    split = [sentences_of(example.text) for example in examples]
    analyses = iter(analysed([text for own in split for _, text in own], fast=fast))
    found = []
    for example, own in zip(examples, split, strict=True):
        script, sentences = script_of(example, own), [(offset, next(analyses)) for offset, _ in own]
        replay = placed(0, script, own)
        marks = list(replayed(replay, example, sentences))
        found.append(Studied(example, script, sentences, replay, marks))
    return found


def judged(
    document: TypedDocument, example: Annotation, properties: Sequence[str], number: int
) -> Iterator[Judged]:
    """The pairs of which an example says something, in the document that it makes.

    Of the pairs of mentions of two related entities, the closest is taken to state the relation.
    """
    entities = {referent: taught[1] for taught, referent in document.taught.items()}
    columns = {name: at for at, name in enumerate(properties)}
    true, false = defaultdict(list), defaultdict(list)
    for a, name, b in example.relations:
        true[a, b].append(columns[name])
        false[a, b] = false[b, a] = list(columns.values())
    for a, name, b in example.rejected:
        false[a, b] = [*false[a, b], columns[name]] if name else list(columns.values())
        false[b, a] = false[b, a] if name else false[a, b]

    def ends(paired: Paired, pair: tuple[int, int]) -> tuple[int, int]:
        return entities[paired.ends[pair[0]].entity], entities[paired.ends[pair[1]].entity]

    found = [
        paired
        for _, paired in document.paired(
            lambda a, b: (
                a.entity in entities
                and b.entity in entities
                and (
                    not example.partial or bool(false.get((entities[a.entity], entities[b.entity])))
                )
            )
        )
    ]
    stating = [(p, pair) for p in found for pair in p.pairs if ends(p, pair) in true]
    stating.sort(key=lambda each: len(each[0].route(*each[1])[0]), reverse=True)
    closest = {ends(*each): each for each in stating}
    for paired in found:
        truths, weights = np.zeros((2, len(paired.pairs), len(columns)), np.float32)
        for row, pair in enumerate(paired.pairs):
            own = ends(paired, pair)
            weights[row, false[own] if example.partial else slice(None)] = 1
            if own in true:
                truths[row, true[own]] = weights[row, true[own]] = closest[own] == (paired, pair)
        yield Judged(paired, paired.features(), truths, weights, number, not example.partial)
