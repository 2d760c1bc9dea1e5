"""What the learner is told about each word: the reader's analysis, and the marks around it.

A feature is only a name. What it means for a graph is learned from the examples.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from cg_neo4j.learning.arrays import Floats, Indices
from cg_neo4j.learning.layout import Layout
from cg_neo4j.reader import Analysis
from cg_neo4j.reader.labels import DEPENDENCIES
from cg_neo4j.reader.words import shape
from cg_neo4j.text.tokens import Token

#: The names of the rows of `Words.features`. The last three are counted, and need no vocabulary.
COLUMNS = (
    *("word", "end3", "shape", "tag", "class", "arc", "above", "before", "after"),
    *("finites", "verbs", "place"),
)

_FINITE_TAGS = frozenset({"VBZ", "VBD", "VBP", "MD"})
_JOINER_TAGS = frozenset({"CC", "WDT", "WP", "WRB"})
_MARKS = {",": ","} | dict.fromkeys(";:–—-()[]", ";") | dict.fromkeys('"“”', '"')
_ARCS = {name: number for number, name in enumerate(DEPENDENCIES)}
#: So many spellings, and as many settings in a sentence, keep their numbers.
_KEPT = 20_000

#: A word's tag, class and arc, its head's class and side, and the marks before and after it.
Setting = tuple[str, str, str, str, str, str]


class Tokens(NamedTuple):
    """A graph's tokens, which a taught node may have cut finer than the analysis has them."""

    tokens: Sequence[Token]
    analysis: Analysis


class Words(NamedTuple):
    """The words of one or more sentences as numbers.

    `positions` are their places among their sentence's tokens, and `anchors` in the trees, which
    lie end to end in `heads` and `arcs`. A root is its own head. `features` has a column for each
    word, and the others a row. `counts` says how many finite verbs, verbs, joining words and marks
    there have been, up to and with that word.
    """

    layout: Layout
    positions: Indices
    features: Indices
    counts: Indices
    anchors: Indices
    heads: Indices
    arcs: Indices
    vectors: Floats


def _described(sentence: Tokens) -> Iterator[tuple[int, int, str, Setting]]:
    """Each word's position, its place in the analysis, its spelling and its setting."""
    tokens, analysis = sentence
    positions, gaps = _gaps(tokens)
    principals, words = analysis.principals(tokens), analysis.words
    for position, before, after in zip(positions, gaps, gaps[1:], strict=False):
        word = words[at := principals[position]]
        above = "" if word.head is None else words[word.head].universal + "<>"[word.head > at]
        setting = word.tag, word.universal, word.dependency, above, before[-2:], after[:2]
        yield position, at, tokens[position].text, setting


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


def _spelling_names(text: str) -> list[str]:
    lower = text.lower().replace("’", "'")
    return [f"word {lower}", f"end3 {lower[-3:]}", f"shape {shape(text)} {text.isalpha()}"]


def _setting_names(setting: Setting) -> list[str]:
    return [f"{column} {value}" for column, value in zip(COLUMNS[3:], setting, strict=False)]


class Vocabulary:
    """Numbers the features that the examples had. Number 0 stands for every other feature."""

    #: Where the numbers start that need no name: a word's place, and the verbs around it.
    _PLACE, _VERBS, _FINITES, _FIRST_NAMED = 1, 10, 19, 29

    def __init__(self, names: Sequence[str] = ()):
        self.names = list(names)
        number = {name: number for number, name in enumerate(names, self._FIRST_NAMED)}.get

        @lru_cache(_KEPT)
        def spelled(text: str) -> tuple[int, ...]:
            return tuple([number(name, 0) for name in _spelling_names(text)])

        @lru_cache(_KEPT)
        def placed(setting: Setting) -> tuple[int, ...]:
            """The setting's numbers, then whether the word adds to each of the `counts`."""
            tag, marks = setting[0], setting[-2].strip("a")
            is_verb = tag.startswith("VB") or tag == "MD"
            sorts = tag in _FINITE_TAGS, is_verb, tag in _JOINER_TAGS, bool(marks)
            return *[number(name, 0) for name in _setting_names(setting)], *map(int, sorts)

        self._spelled, self._placed = spelled, placed

    def __len__(self) -> int:
        return self._FIRST_NAMED + len(self.names)

    def extended(self, sentences: Sequence[Tokens]) -> Self:
        """With the features that occur twice, or once if words are few. The rest teach the unknown.

        Those that it has keep their numbers.
        """
        words = [word for sentence in sentences for word in _described(sentence)]
        seen = Counter(
            name for *_, text, own in words for name in _spelling_names(text) + _setting_names(own)
        )
        new = {name for name, count in seen.items() if count > (len(words) > 200)}
        return type(self)(self.names + sorted(new.difference(self.names)))

    def words(self, sentences: Sequence[Tokens]) -> Words:
        """The features of the words of sentences, each of which has some."""
        spelled, placed, sizes = self._spelled, self._placed, []
        cells: list[int] = []
        heads: list[int] = []
        arcs: list[int] = []
        for sentence in sentences:
            words, offset = sentence.analysis.words, len(heads)
            described = list(_described(sentence))
            for position, at, text, setting in described:
                cells += (position, offset + at, *spelled(text), *placed(setting))
            sizes.append(len(described))
            heads += [offset + (at if w.head is None else w.head) for at, w in enumerate(words)]
            arcs += [_ARCS[word.dependency] for word in words]
        layout, table = Layout(sizes), np.array(cells, np.intp).reshape(sum(sizes), -1)
        (positions, anchors), named, sorts = table[:, :2].T, table[:, 2:-4], table[:, -4:]
        counts = sorts.cumsum(axis=0)
        earlier = counts - sorts
        left = earlier - earlier.take(layout.items - layout.before, axis=0)
        right = counts.take(layout.items + layout.after, axis=0) - counts
        verbs = _sides(left[:, :2], right[:, :2]) + np.array([self._FINITES, self._VERBS])
        place = _sides(layout.before, layout.after) + self._PLACE
        vectors = np.concatenate([sentence.analysis.vectors for sentence in sentences])[anchors]
        features = np.column_stack([named, verbs, place]).T
        tree = np.array(heads), np.array(arcs)
        return Words(layout, positions, features, counts, anchors, *tree, vectors)


def _sides(left: Indices, right: Indices) -> Indices:
    """One of nine numbers, for none, one or more on either side."""
    sides: Indices = np.minimum(left, 2) * 3 + np.minimum(right, 2)
    return sides
