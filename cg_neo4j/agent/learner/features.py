"""What the learner is told about each word: the reader's analysis, and the marks around it.

A feature is only a name. What it means for a graph is learned from the examples.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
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
#: How many of its ancestors in the tree a word knows, itself included.
ANCESTORS = 5

_FINITE_TAGS = frozenset({"VBZ", "VBD", "VBP", "MD"})
_JOINER_TAGS = frozenset({"CC", "WDT", "WP", "WRB"})
_MARKS = {",": ","} | dict.fromkeys(";:–—-()[]", ";") | dict.fromkeys('"“”', '"')
_ARCS = {name: number for number, name in enumerate(DEPENDENCIES)}


class Tokens(NamedTuple):
    """A graph's tokens, which a taught node may have cut finer than the analysis has them."""

    tokens: Sequence[Token]
    analysis: Analysis


class Words(NamedTuple):
    """The words of one or more sentences as numbers.

    `positions` are their places among their sentence's tokens. `features` has a column for each
    word, and the others a row. `counts` says how many finite verbs, verbs, joining words and marks
    there have been, up to and with that word. `ancestors` leads up the tree, staying at the root,
    and `arcs` has the label by which each ancestor hangs.
    """

    layout: Layout
    positions: Indices
    features: Indices
    counts: Indices
    ancestors: Indices
    arcs: Indices
    vectors: Floats


def _described(sentence: Tokens) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    """Each word's position, its place in the analysis, and its named features."""
    tokens, analysis = sentence
    positions, gaps = _gaps(tokens)
    principals = analysis.principals(tokens)
    for position, before, after in zip(positions, gaps, gaps[1:], strict=False):
        at, text = principals[position], tokens[position].text
        word, lower = analysis.words[at], text.lower().replace("’", "'")
        above = "" if word.head is None else (analysis.words[word.head].universal, word.head > at)
        names = (
            f"word {lower}",
            f"end3 {lower[-3:]}",
            f"shape {shape(text)} {text.isalpha()}",
            f"tag {word.tag}",
            f"class {word.universal}",
            f"arc {word.dependency}",
            f"above {above}",
            f"before {before[-2:]}",
            f"after {after[:2]}",
        )
        yield position, at, names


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


class Vocabulary:
    """Numbers the features that the examples had. Number 0 stands for every other feature."""

    #: Where the numbers start that need no name: a word's place, and the verbs around it.
    _PLACE, _VERBS, _FINITES, _FIRST_NAMED = 1, 10, 19, 29

    def __init__(self, names: Sequence[str]):
        self.names = list(names)
        self._numbers = {name: number for number, name in enumerate(names, self._FIRST_NAMED)}

    def __len__(self) -> int:
        return self._FIRST_NAMED + len(self.names)

    @classmethod
    def of(cls, sentences: Sequence[Tokens]) -> Self:
        """The features that occur twice, or once if words are few. The rest teach the unknown."""
        words = [names for sentence in sentences for *_, names in _described(sentence)]
        seen, least = Counter(name for names in words for name in names), 1 + (len(words) > 200)
        return cls(sorted(name for name, count in seen.items() if count >= least))

    def words(self, sentences: Sequence[Tokens]) -> Words:
        """The features of the words of sentences, each of which has some."""
        number, sizes = self._numbers.get, []
        rows: list[tuple[int, ...]] = []
        heads: list[int] = []
        arcs: list[int] = []
        for sentence in sentences:
            words, offset, before = sentence.analysis.words, len(heads), len(rows)
            for position, at, names in _described(sentence):
                tag, marks = words[at].tag, names[-2].removeprefix("before ").strip("a")
                is_verb = tag.startswith("VB") or tag == "MD"
                sorts = tag in _FINITE_TAGS, is_verb, tag in _JOINER_TAGS, bool(marks)
                rows.append((position, offset + at, *sorts, *[number(name, 0) for name in names]))
            sizes.append(len(rows) - before)
            heads += [offset + (at if w.head is None else w.head) for at, w in enumerate(words)]
            arcs += [_ARCS[word.dependency] for word in words]
        layout, table = Layout(sizes), np.array(rows, np.intp)
        counts = table[:, 2:6].cumsum(axis=0)
        earlier = counts - table[:, 2:6]
        left = earlier - earlier.take(layout.items - layout.before, axis=0)
        right = counts.take(layout.items + layout.after, axis=0) - counts
        verbs = _sides(left[:, :2], right[:, :2]) + np.array([self._FINITES, self._VERBS])
        place = _sides(layout.before, layout.after) + self._PLACE
        line, above = [table[:, 1]], np.array(heads)
        while len(line) < ANCESTORS:
            line.append(above.take(line[-1]))
        ancestors = np.stack(line, axis=1)
        vectors = np.concatenate([sentence.analysis.vectors for sentence in sentences])[line[0]]
        features = np.column_stack([table[:, 6:], verbs, place]).T
        return Words(
            layout, table[:, 0], features, counts, ancestors, np.take(arcs, ancestors), vectors
        )


def _sides(left: Indices, right: Indices) -> Indices:
    """One of nine numbers, for none, one or more on either side."""
    sides: Indices = np.minimum(left, 2) * 3 + np.minimum(right, 2)
    return sides
