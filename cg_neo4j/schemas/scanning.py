"""A sentence as the learners see it: vectors and shapes, phrases, lists and paths."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from cg_neo4j.entities.occurrences import PlacedAnalysis
from cg_neo4j.reader import Analysis
from cg_neo4j.reader.analysis import WIDTH, Floats
from cg_neo4j.reader.network import unit_vector
from cg_neo4j.reader.words import shape
from cg_neo4j.schemas.linear import unit

Words = tuple[int, int]
"""The words of a sentence from one place up to another."""

_MODIFIERS = ("compound", "amod", "flat")


class Scanned(PlacedAnalysis):
    """`vectors` are the words' in this sentence, and `lexical` the vocabulary's own."""

    def __init__(self, analysis: Analysis):
        super().__init__(0, 0, analysis)
        self.analysis = analysis
        self.names = {(m.start, m.end): m.type for m in analysis.mentions if m.form == "name"}
        self.things = {m.start: m.type for m in analysis.mentions if m.form == "thing"}

    @cached_property
    def vectors(self) -> Floats:
        return unit(self.analysis.vectors)

    @cached_property
    def lexical(self) -> Floats:
        return np.array([unit_vector(word) for word in self.said], np.float32).reshape(-1, WIDTH)

    @cached_property
    def shapes(self) -> list[str]:
        """Capitals and digits, but for a mark or a small word of grammar, which is itself."""
        return [
            word.text
            if not any(map(str.isalnum, word.text))
            or (word.text.islower() and word.universal in ("ADP", "DET", "CCONJ", "PART"))
            else "xAXm9o"[shape(word.text)] + "9" * any(map(str.isdigit, word.text[1:]))
            for word in self.words
        ]

    @cached_property
    def depths(self) -> list[int]:
        return [sum(1 for _ in self.line(at)) for at in range(len(self.words))]

    @cached_property
    def phrases(self) -> set[Words]:
        """Each noun that modifies no other, with the modifiers before it."""
        return {
            (min([at, *self._modifiers(at)]), at + 1)
            for at, word in enumerate(self.words)
            if word.universal == "NOUN" and word.dependency != "compound"
        }

    @cached_property
    def joints(self) -> set[int]:
        """The places of the words that continue a compound."""
        return {
            inner
            for at, word in enumerate(self.words)
            if word.dependency in ("compound", "flat") and word.head is not None
            for inner in range(min(at, word.head) + 1, max(at, word.head) + 1)
        }

    def spelled(self, span: Words) -> str:
        return self.text[self.words[span[0]].start : self.words[span[1] - 1].end]

    def head(self, span: Words) -> int:
        return min(range(*span), key=lambda at: (self.depths[at], -at))

    def first(self, at: int) -> int:
        """The word that opens the list in which a word stands, or the word itself."""
        while (word := self.words[at]).dependency in ("conj", "list") and word.head is not None:
            if self.words[word.head].universal in ("VERB", "AUX"):
                break
            at = word.head
        return at

    def lists(self, spans: Sequence[Words]) -> list[int]:
        """A number for each of some spans in order, which those of one list share."""
        numbers: list[int] = []
        for at, span in enumerate(spans):
            same = [b for b in range(max(at - 3, 0), at) if self._are_listed(spans[b], span)]
            numbers.append(numbers[same[-1]] if same else at)
        return numbers

    def path(self, one: int, other: int) -> tuple[list[int], int, list[int]]:
        """The words from one upwards, the lowest word above both, and those down to the other."""
        up, down = list(self.line(one)), list(self.line(other))
        top = up[-1]
        while up and down and up[-1] == down[-1]:
            top = up.pop()
            down.pop()
        return up, top, down[::-1]

    def marker(self, at: int) -> str:
        """A word's arc, with its preposition."""
        cases = " ".join(self.said[child] for child in self.under(at, "case"))
        return f"{self.words[at].dependency} {cases}"

    def _modifiers(self, at: int) -> Iterable[int]:
        for child in self.under(at, *_MODIFIERS):
            if child < at:
                yield from (child, *self._modifiers(child))

    def _are_listed(self, one: Words, other: Words) -> bool:
        if one[1] > other[0]:
            return False
        return self.first(self.head(one)) == self.first(self.head(other))


def pooled(vectors: Floats, places: Iterable[int]) -> Floats:
    """The direction of some words' vectors together."""
    total: Floats = vectors[list(places)].sum(axis=0)
    return total / max(float(total @ total) ** 0.5, 1e-6)
