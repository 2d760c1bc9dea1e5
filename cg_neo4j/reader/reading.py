"""From sentences to their analyses, each of which is made once."""

import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from cg_neo4j.progress import Progress, silent
from cg_neo4j.reader import labels, network
from cg_neo4j.reader.analysis import WIDTH, Analysis, Word
from cg_neo4j.reader.mentions import Mention, mentions
from cg_neo4j.reader.words import Pieces, Span, pieces, spans
from cg_neo4j.text.tokens import Token, tokenize

#: Raised whenever a sentence would get another analysis, and with it both learners' versions.
VERSION = "2"
#: Attention and arcs cost the square of a length, so a longer sentence is read in stretches.
STRETCH_PIECES = 256
#: So many sentences are sorted into batches of one length, between two reports of progress.
_PART = 256
#: The latest analyses are kept, up to so many words, which take about 600 bytes each. That holds
#: some 5,000 examples from one fit to the next.
_KEPT_WORDS = 120_000


class Kept:
    """The latest analyses, by their text and network, up to a number of words."""

    def __init__(self, room: int):
        self._analyses: OrderedDict[tuple[str, bool], Analysis] = OrderedDict()
        self._room, self._lock = room, threading.Lock()

    def get(self, text: str, fast: bool) -> Analysis | None:
        with self._lock:
            if found := self._analyses.get((text, fast)):
                self._analyses.move_to_end((text, fast))
            return found

    def add(self, analysis: Analysis, fast: bool) -> None:
        with self._lock:
            if (analysis.text, fast) not in self._analyses:
                self._analyses[analysis.text, fast] = analysis
                self._room -= len(analysis.words) + 1
            while self._room < 0:
                self._room += len(self._analyses.popitem(last=False)[1].words) + 1


KEPT = Kept(_KEPT_WORDS)


def analyse(
    sentences: Sequence[str], *, fast: bool = False, progress: Progress = silent
) -> list[Analysis]:
    """Each sentence's analysis, which does not depend on the others.

    Many sentences in one call are quicker than one at a time. `fast` uses the small network.
    """
    found = {text: known for text in sentences if (known := KEPT.get(text, fast))}
    new = list(dict.fromkeys(text for text in sentences if text not in found))
    for at in range(0, len(new), _PART):
        for analysis in read(new[at : at + _PART], fast):
            found[analysis.text] = analysis
            KEPT.add(analysis, fast)
        progress("Reading sentences", min(at + _PART, len(new)), len(new))
    return [found[text] for text in sentences]


def tags(text: str, tokens: Sequence[Token]) -> list[str]:
    """The tokens' Penn Treebank tags, for the parts that have no choice of network."""
    return analyse([text], fast=True)[0].tags(tokens)


def read(sentences: Sequence[str], fast: bool) -> list[Analysis]:
    """`analyse`, with nothing kept."""
    tokens = list(map(tokenize, sentences))
    places = list(map(spans, tokens))
    stretches = [
        list(_stretches([text[start:end] for start, end in own]))
        for text, own in zip(sentences, places, strict=True)
    ]
    outputs = iter(network.outputs([each for own in stretches for each in own], fast))
    return [
        _joined(text, cut, spanned, list(islice(outputs, len(own))))
        for text, cut, spanned, own in zip(sentences, tokens, places, stretches, strict=True)
    ]


def _stretches(words: list[str]) -> Iterator[Pieces]:
    """The whole sentence or, if it is very long, its halves, cut at a comma or semicolon."""
    whole = pieces(words)
    if len(whole.ids) > STRETCH_PIECES:
        middle = len(words) // 2
        cut = min(
            range(middle // 2, middle + middle // 2),
            key=lambda at: (words[at - 1] != ";", words[at - 1] != ",", abs(at - middle)),
        )
        yield from _stretches(words[:cut])
        yield from _stretches(words[cut:])
    elif words:
        yield whole


def _joined(
    text: str, tokens: tuple[Token, ...], places: list[Span], outputs: list[network.Output]
) -> Analysis:
    """The root of each later stretch hangs from that of the first."""
    words: list[Word] = []
    found: list[Mention] = []
    root = None
    for output in outputs:
        offset = len(words)
        universal = [labels.UNIVERSAL_TAGS[tag] for tag in output.universal]
        starts, ends = zip(*places[offset : offset + len(universal)], strict=True)
        heads: list[int | None] = [offset + head - 1 for head in output.heads]
        dependencies = [labels.DEPENDENCIES[label] for label in output.dependencies]
        top = output.heads.index(0)
        heads[top], dependencies[top] = root, "parataxis" if offset else "root"
        root = root if offset else top
        said = [text[start:end] for start, end in zip(starts, ends, strict=True)]
        tags = [labels.PENN_TAGS[tag] for tag in output.penn]
        words += map(Word, said, starts, ends, universal, tags, heads, dependencies, output.chances)
        for start, end, form, type_ in mentions(universal, output.names, output.things):
            found.append(Mention(offset + start, offset + end, form, type_))
    vector = sum((output.vector for output in outputs), np.zeros(WIDTH, np.float32))
    vector /= np.sqrt(np.square(vector).sum()) or 1
    word_bytes = b"".join(output.vectors.tobytes() for output in outputs)
    return Analysis(text, tokens, tuple(words), tuple(found), word_bytes, vector.tobytes())
