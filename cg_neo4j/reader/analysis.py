"""What the reader makes of a sentence."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.reader.mentions import Mention
from cg_neo4j.text.inflection import lemma
from cg_neo4j.text.tokens import Token

Floats = NDArray[np.float32]

WIDTH = 384
#: A word's vector is kept as bytes, in steps of this size.
STEP = np.float32(1 / 32)


class Word(NamedTuple):
    """A word of Universal Dependencies, with its universal tag and its Penn Treebank `tag`.

    `head` is the place of the word that it depends on, or None for the root, and `chance` is how
    sure the reader is of that and of its `dependency`.
    """

    text: str
    start: int
    end: int
    universal: str
    tag: str
    head: int | None
    dependency: str
    chance: float = 1.0

    @property
    def lemma(self) -> str:
        return lemma(self.text, self.tag)


@dataclass(frozen=True, slots=True)
class Analysis:
    """`words` cut the `tokens` finer, and form one tree. Equality is to the last bit."""

    text: str
    tokens: tuple[Token, ...]
    words: tuple[Word, ...]
    mentions: tuple[Mention, ...]
    word_bytes: bytes = field(repr=False)
    sentence_bytes: bytes = field(repr=False)

    @property
    def vectors(self) -> Floats:
        """A row for each word."""
        return np.frombuffer(self.word_bytes, np.int8).reshape(-1, WIDTH) * STEP

    @property
    def vector(self) -> Floats:
        """The sentence's, for retrieval: of length 1, or 0 where there is no word."""
        return np.frombuffer(self.sentence_bytes, np.float32)

    def span(self, mention: Mention) -> tuple[int, int]:
        """Where a mention stands in the text."""
        return self.words[mention.start].start, self.words[mention.end - 1].end

    def principals(self, tokens: Sequence[Token]) -> list[int]:
        """For each stretch of the text, the word that heads it: "made" in "U.S.-made".

        "didn't" has no one head, and goes by its first word.
        """
        words = self.words
        if len(tokens) == len(words) and tokens == self.tokens:
            return list(range(len(words)))
        starts, found = [word.start for word in words], []
        for token in tokens:
            own = range(bisect_right(starts, token.start) - 1, bisect_left(starts, token.end))
            if len(own) == 1:
                found.append(own[0])
                continue
            tops = [at for at in own if words[at].head is None or words[at].head not in own]
            found.append(min(tops, key=lambda at: words[at].universal in ("PUNCT", "SYM")))
        return found

    def tags(self, tokens: Sequence[Token]) -> list[str]:
        """A Penn Treebank tag for each stretch of the text."""
        return [self.words[at].tag for at in self.principals(tokens)]
