"""A document's sentences: its layout gives the blocks, and sentencex splits each of them."""

import re
from collections.abc import Iterator
from itertools import pairwise

Span = tuple[int, int]

_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]*(?:\r\n|.|$)", re.DOTALL)
_BULLET = re.compile(r"(?:[-*+•◦▪‣●·–]|#{1,6})\s+")
_NUMBERING = re.compile(r"\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)]\s+")
_CLOSED = re.compile(r"[.!?…:][\"'”’)\]»]*$")
_OPEN_ENDED = re.compile(
    r"(?:[,\-–—]|\b(?:an?|the|of|to|in|on|at|by|for|from|with|as|and|or|but|that|is|are|was|were"
    r"|(?:Mr|Mrs|Ms|Dr|Prof|St|vs)\.))$"
)
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
# sentencex never splits between quotation marks, where news has whole paragraphs and where a stray
# mark would join all that follows. It is shown spaces in their place, and in that of line ends.
_HIDDEN = re.compile(r"""[\s"“”«»‘`\ufeff\ud800-\udfff]|(?<!\w)['’]|['’](?!\w)""")
_CLOSERS = re.compile(r"""\S*?(?:["”»'’]| ?(?:''|”)(?!\w))*(?=\s|$)""")
_CONTINUATION = re.compile(r"""["”»'’]\s+[a-z]""")
_NARROWEST, _WIDEST = 30, 132
_CHUNK = 20_000


def split(text: str) -> list[Span]:
    """The offsets of each sentence, without the white space and list marks around it.

    A blank line always ends a sentence. So does the end of a title, a heading or a list item, but
    not that of a hard-wrapped line. What has no letter or digit, such as a rule, is left out.
    """
    return [
        (start, end)
        for lines in _paragraphs(text)
        for block in _blocks(text, lines)
        for start, end in _sentences(text, *block)
        if _LETTER_OR_DIGIT.search(text, start, end)
    ]


def _trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end].replace("\ufeff", " ")
    return end - len(piece.lstrip()), start + len(piece.rstrip())


def _paragraphs(text: str) -> Iterator[list[Span]]:
    lines: list[Span] = []
    for match in _LINE.finditer(text):
        if _LETTER_OR_DIGIT.search(text, *match.span()):
            lines.append(_trimmed(text, *match.span()))
        elif lines:
            yield lines
            lines = []
    if lines:
        yield lines


def _blocks(text: str, lines: list[Span]) -> Iterator[Span]:
    """A paragraph's titles, list items and stretches of running text."""
    width = max(end - start for start, end in lines)
    start, listed = _after_mark(text, lines[0])
    for (first, last), line in pairwise(lines):
        before, after = text[first:last], text[line[0] : line[1]]
        content, marked = _after_mark(text, line)
        # "12. " or "– " may also open a wrapped line, but then the line before is full and open.
        item = marked and (listed or after[0] in "-*•#" or _CLOSED.search(before[-8:]))
        if item or not _wraps(before, after, width, listed):
            yield start, last
            start, listed = content, marked
    yield start, lines[-1][1]


def _after_mark(text: str, line: Span) -> tuple[int, bool]:
    mark = _BULLET.match(text, *line) or _NUMBERING.match(text, *line)
    return (mark.end(), True) if mark else (line[0], False)


def _wraps(line: str, following: str, width: int, listed: bool) -> bool:
    """Whether the line was broken for want of room, in a paragraph of this width."""
    if line.startswith("# "):
        return False
    if _OPEN_ENDED.search(line[-8:]):
        return True
    if following[0].islower() and not _NUMBERING.match(following):
        return True
    if not _NARROWEST <= width <= _WIDEST or line.isupper() != following.isupper():
        return False
    words = line.split()
    if not listed and len(words) > 2 and all(w[0].isupper() or len(w) < 4 for w in words):
        return False
    # Wrapping by eye, or in a proportional font, leaves lines a little short.
    return len(line) + 1 + len(following.split(maxsplit=1)[0]) > 0.85 * width


def _sentences(text: str, start: int, end: int) -> Iterator[Span]:
    for stop in _stops(text, start, end):
        yield _trimmed(text, start, stop)
        start = stop
    if start < end:
        yield _trimmed(text, start, end)


def _stops(text: str, start: int, end: int) -> Iterator[int]:
    """Where the sentences of a block end, all but the last. A long block is read in chunks."""
    from sentencex import get_sentence_boundaries

    while start < end:
        limit = min(start + _CHUNK, end)
        shown = _HIDDEN.sub(" ", text[start:limit])
        found = [each for each in get_sentence_boundaries("en", shown) if each["text"].strip()]
        stop = start
        for each in found[:-1]:
            at = start + each["start_index"] + len(each["text"].rstrip())
            closers = _CLOSERS.match(text, at, min(at + 8, end))
            if closers and not _CONTINUATION.match(text, closers.end() - 1):
                stop = closers.end()
                yield stop
        start = stop if start < stop and limit < end else limit
