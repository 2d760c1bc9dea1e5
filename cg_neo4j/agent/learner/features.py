"""What the network is told about each word: its spelling, its tags and the marks around it.

A feature is only a name. What it means for a graph is learned from the examples.
"""

import struct
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple, Self

import numpy as np

from cg_neo4j.agent.learner.layout import Layout
from cg_neo4j.agent.learner.tape import Indices
from cg_neo4j.text.tags import lexicon, word_tag
from cg_neo4j.text.tokens import Token

_FINITE_TAGS = frozenset({"VBZ", "VBD", "VBP", "MD"})
_JOINER_TAGS = frozenset({"CC", "WDT", "WP", "WRB"})
_REMEMBERED_WORDS = 25_000


class Words(NamedTuple):
    """The words of one or more sentences as numbers.

    `positions` are their places among their sentence's tokens. `features` has a column for each
    word, and `counts` a row: how many finite verbs, verbs, joining words and marks there have
    been, up to and with that word.
    """

    layout: Layout
    positions: Indices
    features: Indices
    counts: Indices


def spelling(word: str) -> tuple[str, ...]:
    """The features that a word has wherever it stands."""
    lower = word.lower().replace("’", "'")
    plain = word_tag(lower)
    tag = plain if word == lower else word_tag(word)
    ending, stem = _stem(lower)
    known, cut, doubled = lexicon(), stem[:-1], stem + stem[-1:]
    of = known.get
    plural = of(stem + "s") or of(stem + "es") or of(cut + "ies", "")
    past = of(stem + "ed") or of(stem + "d") or of(doubled + "ed") or of(cut + "ied", "")
    gerund = of(stem + "ing") or of(cut + "ing") or of(doubled + "ing", "")
    return (
        f"word {lower}",
        f"stem {stem}",
        f"end3 {lower[-3:]}",
        f"end2 {lower[-2:]}",
        f"tag {tag}",
        f"plain {plain}",
        f"class {plain[:2]}",
        f"shape {_shape(word)} {lower in known}",
        f"nouns {ending} {of(stem, '')} {plural}",
        f"verbs {ending} {plain[:2]} {past[:1]} {gerund[:1]}",
    )


def _stem(word: str) -> tuple[str, str]:
    """The inflectional ending and the rest, where the lexicon has the rest as a word."""
    if not word.endswith(("s", "ed", "ing")) or word.endswith("ss"):
        return "", word
    known = lexicon()
    for ending, restored in (("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""),
                             ("ied", "y"), ("ing", "e"), ("ing", "")):  # fmt: skip
        if word.endswith(ending) and len(word) > len(ending) + 2:
            rest = word[: -len(ending)]
            for stem in (rest + restored, rest[:-1] if rest[-1] == rest[-2] else ""):
                if stem in known:
                    return ending[-1], stem
    return "", word


def _shape(word: str) -> str:
    case = "upper" if word.isupper() else "title" if word[0].isupper() else "lower"
    digit = "9" * any(map(str.isdigit, word))
    return case + digit + "-" * ("-" in word) + "'" * ("'" in word or "’" in word)


def _sorts(word: str) -> tuple[bool, bool, bool]:
    tag = word_tag(word, opens=True)
    return tag in _FINITE_TAGS, tag.startswith("VB") or tag == "MD", tag in _JOINER_TAGS


def _around(before: str, after: str) -> tuple[str, str]:
    return f"before {before}", f"after {after}"


def _gaps(tokens: Sequence[Token]) -> tuple[list[int], list[str]]:
    """The words' positions, and what is set aside before each word and after the last."""
    positions, gaps, gap = [], [], ""
    for position, token in enumerate(tokens):
        if token.is_word:
            positions.append(position)
            gaps.append(gap)
            gap = ""
        else:
            gap += "a" if token.text.isalpha() else _MARKS.get(token.text[0], "")
    # A closing stop says nothing, since examples are taught with and without one.
    return positions, [*gaps, ""]


_MARKS = {",": ","} | dict.fromkeys(";:–—-()[]", ";") | dict.fromkeys('"“”', '"')


class Vocabulary:
    """Numbers the features that the examples had. Number 0 stands for every other feature."""

    #: Where the numbers start that need no name: a word's place, and the verbs around it.
    _PLACE, _VERBS, _FINITES, _FIRST_NAMED = 1, 10, 19, 29

    def __init__(self, names: Sequence[str]):
        self.names = list(names)
        self._numbers = {name: number for number, name in enumerate(names, self._FIRST_NAMED)}
        remember = lru_cache(_REMEMBERED_WORDS)
        self._word: Callable[[str], bytes] = remember(self._number_word)
        self._gap: Callable[[str, str], bytes] = remember(self._number_gaps)

    def __len__(self) -> int:
        return self._FIRST_NAMED + len(self.names)

    @classmethod
    def of(cls, sentences: Iterable[Sequence[Token]]) -> Self:
        """The features that occur twice, or once if words are few. The rest teach the unknown."""
        words: Counter[str] = Counter()
        seen: Counter[str] = Counter()
        for tokens in sentences:
            positions, gaps = _gaps(tokens)
            words.update(tokens[at].text for at in positions)
            seen.update(name for gap in gaps if gap for name in _around(gap[-2:], gap[:2]))
        for word, count in words.items():
            seen.update(dict.fromkeys(spelling(word), count))
        least = 2 if words.total() > 200 else 1
        return cls(sorted(name for name, count in seen.items() if count >= least))

    def words(self, sentences: Iterable[Sequence[Token]]) -> Words:
        """The features of the words of sentences, each of which has some."""
        word, gap = self._word, self._gap
        rows, sizes, places = bytearray(), [], []
        for tokens in sentences:
            positions, gaps = _gaps(tokens)
            sizes.append(len(positions))
            places += positions
            for at, before, after in zip(positions, gaps, gaps[1:], strict=False):
                rows += word(tokens[at].text) + gap(before, after)
        layout, table = Layout(sizes), np.frombuffer(rows, np.intp).reshape(len(places), -1)
        # A row is the spelling, three sorts, the fourth sort and the two gaps. The sorts are
        # counted, and three of their columns then take the features that are made from the counts.
        sorts = table[:, -6:-2]
        counts = sorts.cumsum(axis=0)
        earlier = counts - sorts
        left = earlier - earlier.take(layout.items - layout.before, axis=0)
        right = counts.take(layout.items + layout.after, axis=0) - counts
        sorts[:, :2] = _sides(left[:, :2], right[:, :2]) + np.array([self._FINITES, self._VERBS])
        sorts[:, 2] = _sides(layout.before, layout.after) + self._PLACE
        sorts[:, 3] = 0
        return Words(layout, np.array(places), table.T, counts)

    def _number_word(self, word: str) -> bytes:
        return _packed(*map(self._numbers.get, spelling(word), repeat(0)), *_sorts(word))

    def _number_gaps(self, before: str, after: str) -> bytes:
        names = _around(before[-2:], after[:2])
        return _packed(bool(before.strip("a")), *(self._numbers.get(name, 0) for name in names))


def _sides(left: Indices, right: Indices) -> Indices:
    """One of nine numbers, for none, one or more on either side."""
    sides: Indices = np.minimum(left, 2) * 3 + np.minimum(right, 2)
    return sides


def _packed(*numbers: int) -> bytes:
    """Part of a row. Joining bytes is far quicker than making an array from tuples."""
    return struct.pack(f"{len(numbers)}n", *numbers)


#: The names of the rows of `Words.features`.
COLUMNS = (
    *("word", "stem", "end3", "end2", "tag", "plain", "class", "shape", "nouns", "verbs"),
    *("finites", "others", "place", "blank", "before", "after"),
)
