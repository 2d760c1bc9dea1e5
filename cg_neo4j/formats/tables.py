"""CSV and TSV, as spreadsheets save them and as people type them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import IO

from cg_neo4j.errors import InputError
from cg_neo4j.formats import streams
from cg_neo4j.formats.files import MAX_FILE_BYTES

Row = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""

_SEPARATORS = "\t;,|"
_ONE_COLUMN = "\x1f"
_SAMPLE_ROWS = 200
_DECLARATION = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*\r?(?=\n)', re.IGNORECASE)
_SENTENCE_END = re.compile(r"\w[.!?]\W?$")
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?([eE][-+]?\d+)?")


def rows(text: str) -> list[Row]:
    return list(streamed(io.StringIO(text, newline="")))


def streamed(text: IO[str]) -> Iterator[Row]:
    """The rows that hold something, with their cells stripped of white space.

    The separator is the one that a `sep=` line declares, else whichever of tab, semicolon, comma
    and bar makes the most even table. Title rows and the header are rows like any other.
    """
    csv.field_size_limit(MAX_FILE_BYTES)
    text = streams.without_fence(text)
    head = text.read(streams.BLOCK)
    declared = _DECLARATION.match(head)
    separator = declared[1] if declared else _separator(head)

    def split(quotes: bool) -> Iterator[Row]:
        text.seek(0)
        text.read(declared.end() if declared else 0)
        return _split(text, separator, quotes=quotes)

    if separator not in ("\t", _ONE_COLUMN):
        return split(quotes=True)
    # Programs write TSV with no quoting, so a cell may start with a quotation mark of its own.
    widths = Counter(len(cells) for _, cells in split(quotes=False))
    with suppress(InputError):
        count = sum(1 for _ in split(quotes=True))
        if count == widths.total() or len(widths) > 1 or widths.keys() == {1}:
            return split(quotes=True)
    return split(quotes=False)


def _split(
    lines: Iterable[str], separator: str, *, quotes: bool = True, strict: bool = True
) -> Iterator[Row]:
    reader = csv.reader(
        lines,
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=strict,
    )
    line = 1
    try:
        for cells in reader:
            stripped = [cell.strip() for cell in cells]
            if any(stripped):
                yield line, stripped
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            "a quoted cell is not closed where it ends",
            place=f"line {line}",
            remedy='Put the whole cell in quotes, and write a quotation mark inside it as "".',
        ) from error


def _separator(head: str) -> str:
    fits = {separator: _fit(head, separator) for separator in _SEPARATORS if separator in head}
    return max((key for key in fits if fits[key][0]), key=fits.__getitem__, default=_ONE_COLUMN)


def _fit(text: str, separator: str) -> tuple[float, bool]:
    """The share of rows with the usual width, and whether the mark is set as prose never is."""
    rows = _split(io.StringIO(text, newline=""), separator, strict=False)
    widths = [len(cells) for _, cells in islice(rows, _SAMPLE_ROWS)]
    counts = Counter(width for width in widths if width > 1)
    unspaced = re.findall(rf"""\{separator}(?!["'”’]?\s|\d{{3}}(?!\d))""", text)
    tight = separator == "\t" or len(unspaced) * 2 > counts.total()
    if not counts or (widths[0] == 1 and (not tight or counts.total() * 3 < len(widths))):
        return 0.0, False
    # Sentences typed one to a line have commas, but not the same number in each.
    if (
        not tight
        and len(set(widths)) > 1
        and _SENTENCE_END.search(text.lstrip().partition("\n")[0])
    ):
        return 0.0, False
    return max(counts.values()) / len(widths), tight


def safe_cell(value: object) -> str:
    """A value as a CSV cell. Text that a spreadsheet would run gets a leading apostrophe."""
    text = "" if value is None else str(value)
    runs = text.startswith(("\t", "\r")) or text.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{text}" if runs and not _NUMBER.fullmatch(text) else text
