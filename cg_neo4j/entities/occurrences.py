"""A document's mentions, each with its place in its sentence's tree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from cg_neo4j.entities.keys import name_key
from cg_neo4j.reader import Analysis, Mention

SUBJECTS = ("nsubj", "nsubj:pass", "nsubj:outer")
QUOTES = ('"', "“", "”", "``", "''")


class PlacedAnalysis:
    """An analysis at its `offset` in the document. `covering` has each word's occurrence."""

    def __init__(self, number: int, offset: int, analysis: Analysis):
        self.number, self.offset, self.text = number, offset, analysis.text
        self.words = analysis.words
        self.said = [word.text.lower() for word in self.words]
        self.below: list[list[int]] = [[] for _ in self.words]
        for at, word in enumerate(self.words):
            if word.head is not None:
                self.below[word.head].append(at)
        self.covering: list[Occurrence | None] = [None] * len(self.words)

    def under(self, at: int, *arcs: str) -> list[int]:
        return [child for child in self.below[at] if self.words[child].dependency in arcs]

    def line(self, at: int | None) -> Iterator[int]:
        """A word and its ancestors."""
        while at is not None:
            yield at
            at = self.words[at].head


@dataclass(eq=False)
class Occurrence:
    """A mention with its `number` in the document. `at` is the place of its head word."""

    number: int
    sentence: PlacedAnalysis = field(repr=False)
    mention: Mention
    at: int

    def __post_init__(self) -> None:
        self.form, self.type = self.mention.form, self.mention.type
        self.word, self.said = self.sentence.words[self.at], self.sentence.said[self.at]

    @cached_property
    def span(self) -> tuple[int, int]:
        """Its offsets in the document. A common thing has the modifiers before it."""
        words, start = self.sentence.words, self.mention.start
        if self.form == "thing":
            start = min([start, *self.under("det", "amod", "compound")])
        offset = self.sentence.offset
        return offset + words[start].start, offset + words[self.mention.end - 1].end

    @cached_property
    def text(self) -> str:
        start, end = (at - self.sentence.offset for at in self.span)
        return self.sentence.text[start:end]

    @cached_property
    def key(self) -> str:
        return name_key(self.text)

    @property
    def governor(self) -> "Occurrence | None":
        """The mention that it depends on."""
        return None if self.word.head is None else self.sentence.covering[self.word.head]

    @cached_property
    def depth(self) -> int:
        return sum(1 for _ in self.sentence.line(self.at))

    @cached_property
    def people_before(self) -> int:
        """The names and pronouns of people that stand before it in its sentence."""
        earlier = {each for each in self.sentence.covering[: self.mention.start] if each}
        return sum(each.type == "person" and each.form != "thing" for each in earlier)

    @cached_property
    def is_bracketed(self) -> bool:
        before = self.sentence.said[: self.at]
        return before.count("(") > before.count(")")

    @cached_property
    def is_quoted(self) -> bool:
        """Whether an odd number of quotation marks come before it in its sentence."""
        return sum(map(self.sentence.said[: self.at].count, QUOTES)) % 2 == 1

    @cached_property
    def _dependents(self) -> list[tuple[int, str]]:
        own, words = range(self.mention.start, self.mention.end), self.sentence.words
        below = (child for at in own for child in self.sentence.below[at] if child not in own)
        return [(child, words[child].dependency) for child in below]

    def under(self, *arcs: str) -> list[int]:
        """The words outside the mention that depend on it so."""
        own = self._dependents
        return [child for child, arc in own if arc in arcs] if own else []

    def has(self, arc: str, *words: str) -> bool:
        below = self.under(arc)
        return bool(below) and any(self.sentence.said[at] in words for at in below)

    def before(self, count: int = 1) -> list[str]:
        """The words just before it, in lower case."""
        return self.sentence.said[max(self.mention.start - count, 0) : self.mention.start]


def occurrences(sentences: Sequence[tuple[int, Analysis]]) -> list[Occurrence]:
    """In order, and so numbered as the reader's heads number them."""
    found: list[Occurrence] = []
    for number, (offset, analysis) in enumerate(sentences):
        sentence = PlacedAnalysis(number, offset, analysis)
        for mention in analysis.mentions:
            own = range(mention.start, mention.end)
            tops = [at for at in own if sentence.words[at].head not in own]
            at = min(tops, key=lambda at: len([*sentence.line(at)])) if tops[1:] else tops[0]
            found.append(Occurrence(len(found), sentence, mention, at))
            sentence.covering[mention.start : mention.end] = found[-1:] * len(own)
    return found
