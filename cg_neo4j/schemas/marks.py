"""Spans with taught types, which become a document's names before its entities are resolved."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cg_neo4j.entities.keys import is_pronoun
from cg_neo4j.graph.annotations import Annotation, Span
from cg_neo4j.graph.entities import TYPES
from cg_neo4j.reader import Analysis, Mention
from cg_neo4j.schemas.replay import Replay
from cg_neo4j.schemas.scanning import Words
from cg_neo4j.text.tokens import ARTICLES

Taught = tuple[int, int]
"""The number of an example, and of an entity in it."""


class Mark(NamedTuple):
    """Some words of a document's sentence, with the chance that they are an entity of a type.

    One that is replayed has its `taught` entity. An `anaphor` only stands for that, as "she" does.
    """

    sentence: int
    words: Words
    type: str
    chance: float = 1.0
    taught: Taught | None = None
    anaphor: bool = False


def is_ours(example: Annotation, entity: int) -> bool:
    """Whether an entity is only one of the common things that any parse lists."""
    own = example.entities[entity]
    ends = (end for a, _, b in (*example.relations, *example.rejected) for end in (a, b))
    return not own.named and own.type in TYPES and entity not in ends


def replayed(
    replay: Replay, example: Annotation, sentences: Sequence[tuple[int, Analysis]]
) -> Iterator[Mark]:
    """Of mentions that overlap, the longest has the words."""
    offsets = [sentences[at][0] for at in replay.sentences]
    spans = [
        (span, entity)
        for entity, own in enumerate(replay.mentions)
        if not is_ours(example, entity)
        for span in own
    ]
    taken: set[tuple[int, int]] = set()
    for span, entity in sorted(spans, key=lambda each: (each[0][0] - each[0][1], each)):
        number = replay.sentences[bisect_right(offsets, span[0]) - 1]
        offset, analysis = sentences[number]
        start, end = _words(analysis, (span[0] - offset, span[1] - offset))
        if start < end and taken.isdisjoint(own := [(number, at) for at in range(start, end)]):
            taken.update(own)
            marked = example.entities[entity]
            said = analysis.text[span[0] - offset : span[1] - offset]
            anaphor = _is_anaphor(said, [example.text[a:b] for a, b in marked.mentions])
            yield Mark(number, (start, end), marked.type, 1.0, (replay.number, entity), anaphor)


def laid(
    sentences: Sequence[tuple[int, Analysis]], marks: Sequence[Mark], kinds: Mapping[str, str]
) -> list[tuple[int, Analysis]]:
    """With each mark in place of the mentions that it overlaps, as a name of its built-in kind."""
    found = list(sentences)
    for mark in marks:
        offset, analysis = found[mark.sentence]
        start, end = mark.words
        apart = [each for each in analysis.mentions if each.end <= start or end <= each.start]
        new = Mention(start, end, "name", kinds.get(mark.type, "other"))
        if mark.anaphor:
            new = Mention(end - 1, end, "thing", "abstract")
            new = next((m for m in analysis.mentions if m[:2] == new[:2] and m.form != "name"), new)
        found[mark.sentence] = offset, replace(analysis, mentions=tuple(sorted([*apart, new])))
    return found


def _words(analysis: Analysis, span: Span) -> Words:
    """Those that a stretch of the text touches, without an article in lower case."""
    words = analysis.words
    start = bisect_right(words, span[0], key=lambda word: word.end)
    end = bisect_left(words, span[1], key=lambda word: word.start)
    return start + (start + 1 < end and words[start].text in ARTICLES), end


def _is_anaphor(said: str, mentions: Sequence[str]) -> bool:
    """Whether it is a pronoun or a phrase such as "the firm", and its entity has a better name."""

    def is_indirect(text: str) -> bool:
        first, _, rest = text.partition(" ")
        return is_pronoun(text) or (first.lower() in ("the", "this", "that") and rest.islower())

    return is_indirect(said) and not all(map(is_indirect, mentions))
