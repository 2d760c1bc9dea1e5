"""A document's sentences, gathered into the passages that a search finds."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from math import ceil

from cg_neo4j.text.sentences import Span

MOST_WORDS = 200
"""About what a reading model takes in at once, and what a person will read of a result."""
_LEAST_WORDS = 30
"""Shorter lines with no blank line after them, as in a list or a dialogue, go together."""
_HEADING_WORDS = 12
_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_STOPPED = re.compile(r"[.!?…][\"'”’)\]»]*$")


def passages(text: str, sentences: Sequence[Span], lines: bool = False) -> list[range]:
    """The numbers of each passage's sentences. With `lines`, each sentence stands alone.

    A passage is a paragraph with the heading above it. A long one is cut into even parts.
    """
    if lines:
        return [range(at, at + 1) for at in range(len(sentences))]
    sizes = [len(text[start:end].split()) for start, end in sentences]
    return [part for whole in _paragraphs(text, sentences, sizes) for part in _parts(whole, sizes)]


def _paragraphs(text: str, sentences: Sequence[Span], sizes: Sequence[int]) -> Iterator[range]:
    is_wrapped = any(_BREAK.search(text, *span) for span in sentences)
    first = words = 0
    has_body = False
    for at, ((start, end), (following, _)) in enumerate(pairwise(sentences)):
        words += sizes[at]
        has_body |= sizes[at] > _HEADING_WORDS or bool(_STOPPED.search(text, start, end))
        breaks = len(_BREAK.findall(text, end, following))
        is_full = words >= _LEAST_WORDS
        if (breaks > 1 and (has_body or is_full)) or (breaks and is_full and not is_wrapped):
            yield range(first, at + 1)
            first, words, has_body = at + 1, 0, False
    if sentences:
        yield range(first, len(sentences))


def _parts(paragraph: range, sizes: Sequence[int]) -> Iterator[range]:
    """Each sentence goes to the part in which its middle falls."""
    own = sizes[paragraph.start : paragraph.stop]
    room = sum(own) / ceil(sum(own) / MOST_WORDS)
    middles = (end - size / 2 for end, size in zip(accumulate(own), own, strict=True))
    first = paragraph.start
    for _, together in groupby(middles, lambda middle: middle // room):
        yield range(first, first := first + len(list(together)))
