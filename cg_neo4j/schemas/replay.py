"""The examples' sentences, and the places where a document has them word for word."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from cg_neo4j.graph.annotations import Annotation, Span
from cg_neo4j.text.language import english
from cg_neo4j.text.origins import Cleaned
from cg_neo4j.text.sentences import split

Placed = tuple[int, str]
"""A sentence at its offset."""

_STOPS = ".!?"


class Replay(NamedTuple):
    """An example, by its number, in some `sentences` of a document.

    `mentions` has the offsets there for each of its entities.
    """

    number: int
    sentences: range
    mentions: list[list[Span]]


class Script(NamedTuple):
    """An example's characters without white space, and its mentions by their places among those."""

    letters: str
    mentions: list[list[Span]]


def sentences_of(text: str) -> list[Placed]:
    """Those that a document with this text is read as, at their offsets in the cleaned text."""
    clean = Cleaned(text).text
    return [(start, clean[start:end]) for start, end in english(clean, split(clean))[0]]


def script_of(example: Annotation, sentences: Sequence[Placed]) -> Script:
    clean, places = Cleaned(example.text), _places(sentences)
    is_same = clean.text == example.text
    origins = places if is_same else [clean.origin(at, at + 1)[0] for at in places]
    moved = (
        [(bisect_left(origins, start), bisect_left(origins, end)) for start, end in each.mentions]
        for each in example.entities
    )
    letters = "".join("".join(text.split()) for _, text in sentences)
    return Script(letters.rstrip(_STOPS), [[(a, b) for a, b in own if a < b] for own in moved])


def placed(number: int, script: Script, sentences: Sequence[Placed], first: int = 0) -> Replay:
    """The replay in sentences that spell the script, of which the first is number `first`."""
    places = _places(sentences)
    mentions = [
        [(places[a], places[min(b, len(places)) - 1] + 1) for a, b in own if a < len(places)]
        for own in script.mentions
    ]
    return Replay(number, range(first, first + len(sentences)), mentions)


class Repertoire:
    """Finds examples whatever their white space and closing stop. The longest one wins."""

    def __init__(self, scripts: Sequence[Script]):
        self._scripts = scripts
        self._numbers = {script.letters: at for at, script in enumerate(scripts) if script.letters}
        self._sorted = sorted(self._numbers)

    def replays(self, sentences: Sequence[Placed]) -> Iterator[Replay]:
        spelled = ["".join(text.split()) for _, text in sentences]
        first = 0
        while first < len(sentences):
            found = None
            runs = accumulate(spelled[at] for at in range(first, len(spelled)))
            for end, letters in enumerate(runs, first + 1):
                if (number := self._numbers.get(letters.rstrip(_STOPS))) is not None:
                    found = placed(number, self._scripts[number], sentences[first:end], first)
                if not (letters and self._opens_one(letters)):
                    break
            yield from filter(None, [found])
            first = found.sentences.stop if found else first + 1

    def _opens_one(self, letters: str) -> bool:
        at = bisect_left(self._sorted, letters)
        return at < len(self._sorted) and self._sorted[at].startswith(letters)


def _places(sentences: Sequence[Placed]) -> list[int]:
    return [offset + m.start() for offset, text in sentences for m in re.finditer(r"\S", text)]
