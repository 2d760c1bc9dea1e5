"""A sentence or a query as the linker sees it: the reader's words, and its entities' names."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from cg_neo4j.entities.identity import MEASURES
from cg_neo4j.entities.mending import analysed
from cg_neo4j.entities.resolving import resolve
from cg_neo4j.linking.names import key_of
from cg_neo4j.reader import Analysis, analyse

_CLOSED = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")
_ASKING = ("WDT", "WP", "WP$", "WRB")
#: Nobody types more words as a question, or as keywords.
_LONGEST_QUERY, _LONGEST_KEYWORDS = 40, 8


class Use(NamedTuple):
    """A stretch of a sentence that is a name of the `entity`, which has a built-in `type`."""

    start: int
    end: int
    entity: Hashable
    type: str


class WordRange(NamedTuple):
    """The positions of a phrase's first word and of the word after its last."""

    first: int
    stop: int

    def overlaps(self, other: "WordRange") -> bool:
        return self.first < other.stop and other.first < self.stop

    def covers(self, other: "WordRange") -> bool:
        return self.first <= other.first and other.stop <= self.stop


class Tagged(NamedTuple):
    """A word that is no punctuation, with the reader's tags.

    `gap` is the text since the last word, and `above` the offset of its head, or -1. `sort` is the
    type of the common thing that it heads. A `capital` is not one that only opens the sentence.
    """

    text: str
    start: int
    end: int
    key: str
    gap: str
    universal: str
    tag: str
    dependency: str
    above: int
    sort: str
    capital: bool
    is_function: bool


class Utterance:
    """A `query` is a question or a few keywords: hastily typed, and about something."""

    def __init__(self, analysis: Analysis, uses: Iterable[Use], query: bool = False):
        self.text, self.query = analysis.text, query
        #: Whether its capitals say nothing.
        self.uncased = self.text[1:].islower() or (self.text.isupper() and " " in self.text)
        self.words = tuple(_words(analysis, self.text.isupper() and self.uncased))
        self.names: dict[WordRange, Use] = {}
        for use in uses:
            own = [at for at, w in enumerate(self.words) if use.start < w.end and w.start < use.end]
            # A taught type makes a name of "aspirin", which the base has as a common thing.
            is_common = self.text[use.start : use.end].islower() and not (query or self.uncased)
            if own and (use.type in MEASURES or not is_common):
                self.names[WordRange(own[0], own[-1] + 1)] = use

    def __getitem__(self, span: WordRange) -> tuple[Tagged, ...]:
        return self.words[span.first : span.stop]

    @cached_property
    def covering(self) -> dict[int, WordRange]:
        """By a word's position, the name that it is part of."""
        return {at: span for span in self.names for at in range(*span)}

    @cached_property
    def proper(self) -> dict[WordRange, Use]:
        """The names that are no times or quantities."""
        return {span: use for span, use in self.names.items() if use.type not in MEASURES}

    def is_namelike(self, at: int) -> bool:
        word = self.words[at]
        is_proper = (
            word.capital or word.universal == "PROPN" or self.covering.get(at) in self.proper
        )
        return is_proper and not word.is_function

    def key(self, span: WordRange) -> str:
        return "".join([word.key for word in self[span]])

    def offsets(self, span: WordRange) -> tuple[int, int]:
        """Where a phrase lies, with the end of a bracket that it opened."""
        if use := self.names.get(span):
            return use.start, use.end
        return closed(self.text, self.words[span.first].start, self.words[span.stop - 1].end)

    def phrase(self, span: WordRange) -> str:
        return self.text[slice(*self.offsets(span))]

    def adjoins(self, at: int) -> bool:
        """Whether no mark that would part two names stands between a word and the one before."""
        return 0 < at < len(self.words) and self.words[at].gap.strip() in ("", "-")


def closed(text: str, start: int, end: int) -> tuple[int, int]:
    is_open = text.count("(", start, end) > text.count(")", start, end)
    return start, end + (is_open and text.startswith(")", end))


def lines_of(texts: Sequence[str], uses: Sequence[Sequence[Use]] | None = None) -> list[Utterance]:
    """The sentences of one document. Without the `uses` of its names, it is read for them.

    Tags come from the small network, which is several times quicker than the reading was.
    """
    uses = _read(texts) if uses is None else uses
    return [Utterance(*pair) for pair in zip(analyse(texts, fast=True), uses, strict=True)]


def alone(text: str, query: bool | None = None) -> Utterance:
    """A text that has no document. With None, its look says whether it is a query."""
    [analysis] = analyse([text], fast=True)
    if not (_is_query(analysis) if query is None else query):
        return lines_of([text])[0]
    names = [mention for mention in analysis.mentions if mention.form == "name"]
    return Utterance(analysis, [Use(*analysis.span(m), m.start, m.type) for m in names], True)


def _read(texts: Sequence[str]) -> list[list[Use]]:
    resolution = resolve([(0, analysis) for analysis in analysed(texts)])
    found: list[list[Use]] = [[] for _ in texts]
    for number, (referent, entity) in enumerate(resolution.entities.items()):
        for name in referent.names:
            found[name.sentence.number].append(Use(*name.span, number, entity.type))
    return found


def _is_query(analysis: Analysis) -> bool:
    """Whether a text is a question, a request or some keywords."""
    text, words = analysis.text.strip(), [w for w in analysis.words if key_of(w.text)]
    if not 0 < len(words) <= _LONGEST_QUERY:
        return False
    first = words[0]
    # "Name a river" and "List all rivers" are requests, whatever their first word is taken for.
    is_request = first.tag == "VB" or (
        first.head is None and [w.universal for w in words[1:2]] == ["DET"]
    )
    if text.endswith("?") or is_request or first.universal == "AUX":
        return True
    if text.rstrip("\"'”’)").endswith((".", "!")):
        # "When she left, it rained." asks nothing.
        return first.tag in _ASKING and ", " not in text
    return len(words) <= _LONGEST_KEYWORDS or text.islower() or any(w.tag in _ASKING for w in words)


def _words(analysis: Analysis, shouted: bool) -> Iterator[Tagged]:
    sorts = {m.start: m.type for m in analysis.mentions if m.form == "thing"}
    end = 0
    for at, word in enumerate(analysis.words):
        if not (key := key_of(word.text)):
            continue
        gap = analysis.text[end : word.start]
        opens = not end or (len(gap) > 1 and bool(re.search(r"[.?!:]", gap)))
        letters = word.text[opens and word.universal != "PROPN" :]
        capital = not shouted and letters != letters.lower() and word.text != "I"
        # Capitals make names of "US" and of the "A" in "vitamin A".
        is_function = word.universal in _CLOSED and not (capital and word.text.isupper())
        above = -1 if word.head is None else analysis.words[word.head].start
        tags = word.universal, word.tag, word.dependency, above, sorts.get(at, "")
        yield Tagged(word.text, word.start, word.end, key, gap, *tags, capital, is_function)
        end = word.end
