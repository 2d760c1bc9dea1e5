"""Plain text, which keeps its layout. A text that is too long for one document becomes several."""

import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import IO

from cg_neo4j.sources import collection
from cg_neo4j.sources.collection import PlacedRecord
from cg_neo4j.sources.fields import Fields, whole_file
from cg_neo4j.sources.origin import MAX_DOCUMENT_WORDS, Item, Origin

_LEAST_PART = 15_000
"""In characters: about the length of a chapter."""
_CUT_ONE_IN = 8
_STOPPED = re.compile(r"[.!?…][\"'”’)\]»]*\s+$")
_AFTER_A_STOP = re.compile(r"(?<=[a-z]{3}[.!?] )(?=[A-Z])")


def read(text: IO[str], origin: Origin) -> Iterable[Item]:
    words = accumulate(len(piece.split()) for piece in _pieces(text, origin.lines))
    if any(count > MAX_DOCUMENT_WORDS for count in words):
        return collection.listing(origin, _parts(text, origin.lines))
    text.seek(0)
    return [whole_file(origin, text.read(), Fields({}))]


def _parts(text: IO[str], lines: bool) -> Iterator[PlacedRecord]:
    """A part ends with a paragraph or, if none ends for long, with a sentence, or else with a line.

    The words before a cut choose it, so an edit leaves the other parts as they were.
    """
    part: list[str] = []
    size, line, is_chosen = 0, 1, False
    for piece in _pieces(text, lines):
        part.append(piece)
        size += len(piece)
        if piece.isspace():
            least = _LEAST_PART
        else:
            is_chosen = zlib.crc32(piece.encode()) % _CUT_ONE_IN == 0
            least = _LEAST_PART * (2 if lines or _STOPPED.search(piece[-20:]) else 5)
        if size >= (least if is_chosen else 3 * least):
            yield PlacedRecord(f"line {line}", whole := "".join(part), Fields({}))
            part, size, line = [], 0, line + whole.count("\n")
    if (whole := "".join(part)).strip():
        yield PlacedRecord(f"line {line}", whole, Fields({}))


def _pieces(text: IO[str], lines: bool) -> Iterator[str]:
    """The lines. One as long as a part comes a sentence at a time, unless it is to be one."""
    text.seek(0)
    for line in text:
        yield from [line] if lines or len(line) < _LEAST_PART else _AFTER_A_STOP.split(line)
