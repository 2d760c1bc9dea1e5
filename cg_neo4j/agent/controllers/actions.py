"""The choices that a sentence offers, in the arrays that the paper's controllers decide on.

Words are numbered without the tokens that are set aside, so distances skip articles and marks.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from cg_neo4j import reader
from cg_neo4j.agent.mining import word_name
from cg_neo4j.graph import Kind, WordGraph
from cg_neo4j.text.tokens import Token

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Flags = NDArray[np.bool_]
Value = TypeVar("Value")

KINDS = (Kind.CONCEPT, Kind.RELATION, None)
CONCEPT, RELATION, OMITTED = range(3)


@dataclass(frozen=True, slots=True)
class TaggedWords:
    """A text's words in lower case, with their tags and their positions among its tokens."""

    text: str
    tokens: tuple[Token, ...]
    positions: list[int]
    words: list[str]
    tags: list[str]

    @classmethod
    def of(cls, text: str, tokens: tuple[Token, ...]) -> Self:
        positions = [at for at, token in enumerate(tokens) if token.is_word]
        tags = reader.tags(text, tokens)
        words = [word_name(tokens[at].text) for at in positions]
        return cls(text, tokens, positions, words, [tags[at] for at in positions])


@dataclass(frozen=True, slots=True)
class Candidates:
    """The edges that can be drawn once each word has its kind, which is an index into `KINDS`."""

    sentence: TaggedWords
    kinds: Integers
    sources: Integers
    targets: Integers

    @classmethod
    def of(cls, sentence: TaggedWords, kinds: Integers) -> Self:
        sources, targets = np.nonzero(np.outer(kinds == CONCEPT, kinds == RELATION))
        return cls(sentence, kinds, np.append(sources, targets), np.append(targets, sources))

    @classmethod
    def taught(cls, graph: WordGraph) -> tuple[Self, Flags]:
        """An example's candidates, and which of them it draws."""
        sentence = TaggedWords.of(graph.text, graph.tokens)
        kinds = np.array([KINDS.index(graph.kinds[at]) for at in sentence.positions], np.intp)
        candidates = cls.of(sentence, kinds)
        ends = zip(*candidates.ends(sentence.positions), strict=True)
        return candidates, np.array([edge in graph.edges for edge in ends], bool)

    def __len__(self) -> int:
        return len(self.sources)

    @property
    def distances(self) -> Integers:
        """In words, and negative for an edge that points left."""
        return self.targets - self.sources

    def ends(self, values: Sequence[Value]) -> tuple[list[Value], list[Value]]:
        """Given a value for each word, that of each candidate's source and of its target."""
        array = np.array(values, dtype=object)
        return array[self.sources].tolist(), array[self.targets].tolist()


class Stage(Protocol):
    """One way to decide actions. NaN leaves an action to the next stage of the cascade."""

    def kinds(self, sentence: TaggedWords) -> Floats:
        """A row for each word, with the probability of each of `KINDS`."""

    def edges(self, candidates: Candidates) -> Floats:
        """The probability of each candidate. One above a half is drawn."""
