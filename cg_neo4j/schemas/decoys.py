"""Counter-examples of relations, made from examples that have none.

A table of true relations never shows two entities that merely share a sentence. So its names go
into sentences that relate nothing, and its sentences are joined in twos, with no relation across.
"""

from collections.abc import Iterator, Sequence
from itertools import cycle, product
from pathlib import Path
from string import Formatter

from cg_neo4j.graph.annotations import Annotation, Marked, Tie
from cg_neo4j.schemas.background import lines_of
from cg_neo4j.schemas.relating import FOLDS
from cg_neo4j.text.vocabulary import FUNCTION_WORDS

#: Of each sort. More would only repeat the same structures.
_MOST = 90
_JOINTS = (", and ", ", while ", ", but ", "; ", " and ", ", whereas ")
#: Longer examples are not joined, since they are seldom one sentence.
_LONGEST = 300


def decoys(examples: Sequence[Annotation]) -> Iterator[tuple[int, Annotation]]:
    """Each with the number of the example that it was made from."""
    frames = lines_of(Path(__file__).with_suffix(".txt"))
    numbers = [at for at, each in enumerate(examples) if each.partial and each.relations]
    numbers = numbers[:: 1 + len(numbers) // _MOST]
    for turn, at in zip(range(_MOST), cycle(numbers), strict=False):
        is_turned = (turn + turn // len(frames)) % 3 == 2
        yield at, _framed(frames[turn % len(frames)], examples[at], is_turned)
    short = [at for at in numbers if len(examples[at].text) <= _LONGEST]
    for fold in range(FOLDS):
        own = [at for at in short if at % FOLDS == fold]
        for at, other in zip(own, own[1:] + own[:1], strict=True):
            if _names(examples[at]).isdisjoint(_names(examples[other])):
                joint = _JOINTS[at // FOLDS % len(_JOINTS)]
                yield at, _spliced(examples[at], joint, examples[other])


def _names(example: Annotation) -> set[str]:
    return {example.name(at).casefold() for at in range(len(example.entities))}


def _framed(frame: str, example: Annotation, is_turned: bool) -> Annotation:
    subject, _, object_ = example.relations[0]
    slots = dict(zip("ba" if is_turned else "ab", (subject, object_), strict=True))
    text, entities = "", []
    for words, slot, _, _ in Formatter().parse(frame):
        text += words
        if slot:
            name = example.name(slots[slot])
            span = len(text), len(text) + len(name)
            entities.append(example.entities[slots[slot]]._replace(mentions=(span,)))
            text += name
    return Annotation(text, tuple(entities), (), True, (Tie(0, "", 1),))


def _spliced(one: Annotation, joint: str, other: Annotation) -> Annotation:
    last = max(end for each in one.entities for _, end in each.mentions)
    opening = one.text[:last] + one.text[last:].rstrip(" .!?") + joint
    first, count = other.text.partition(" ")[0], len(one.entities)
    closing = other.text.replace(first, first.lower(), first.lower() in FUNCTION_WORDS)

    def moved(entity: Marked) -> Marked:
        spans = ((start + len(opening), end + len(opening)) for start, end in entity.mentions)
        return entity._replace(mentions=tuple(spans))

    across = product(range(count), range(count, count + len(other.entities)))
    return Annotation(
        opening + closing,
        (*one.entities, *map(moved, other.entities)),
        (*one.relations, *(Tie(a + count, name, b + count) for a, name, b in other.relations)),
        True,
        tuple(Tie(a, "", b) for a, b in across),
    )
