"""JSON Lines, or JSON that holds a list of objects: one document an object."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import IO, Any

from cg_neo4j.errors import InputError
from cg_neo4j.formats import records
from cg_neo4j.formats.streams import check_size, without_fence
from cg_neo4j.graph.documents import Skipped
from cg_neo4j.sources import collection, fields, wrappers
from cg_neo4j.sources.collection import SAMPLE_RECORDS, PlacedRecord
from cg_neo4j.sources.origin import Item, Origin

Values = Iterator[tuple[str, Any]]
"""Each record with its place, or the error that stands in its place."""

_WHOLE_LINE = re.compile(r"\s*\{.*\}[ \t]*$", re.MULTILINE)
_ONE_VALUE = re.compile(r"\s*(\[|\{[ \t]*\n)")
_COMMENT = re.compile(r"^[ \t]*(?://|#).*", re.MULTILINE)
_CONTENT = re.compile(r"\S|\Z")


def read(text: IO[str], origin: Origin) -> Iterable[Item]:
    values = _values(without_fence(text))
    first = list(islice(values, SAMPLE_RECORDS))
    choice = wrappers.choose([value for _, value in first], origin.text_column)
    values = chain(first, values)
    if choice.path:
        values = _unwrapped(values, choice.path)
    items = collection.listing(origin, _entries(values, choice.column))
    return chain(items, [Skipped(origin.place, reason) for reason in choice.unread])


def _values(text: IO[str]) -> Values:
    if (found := _whole(text)) is not None:
        flat = chain.from_iterable(each if isinstance(each, list) else [each] for each in found)
        for number, value in enumerate(flat, 1):
            yield f"record {number}", {"text": value} if isinstance(value, str) else value
        return
    for number, line in _lines(text):
        try:
            yield f"line {number}", records.loads(line.lstrip("\ufeff"))
        except InputError as error:
            yield f"line {number}", error


def _lines(text: IO[str]) -> Iterator[tuple[int, str]]:
    """Those that hold something, by their numbers."""
    text.seek(0)
    for number, line in enumerate(text, 1):
        if line.strip() and not _COMMENT.match(line):
            yield number, line.removesuffix("\n")


def _whole(text: IO[str]) -> list[Any] | None:
    """The values of JSON, which has to be held whole. None for JSON Lines."""
    _, first = next(_lines(text), (0, "{}"))
    if _WHOLE_LINE.match(first):
        return None
    check_size(text.seek(0, os.SEEK_END), "JSON that is not one record a line is ")
    text.seek(0)
    return _spread(_COMMENT.sub("", text.read()))


def _spread(text: str) -> list[Any] | None:
    """Values that may each take several lines. None for lines of which the first is faulty."""
    found, at = [], 0
    with suppress(ValueError, RecursionError):
        while (start := _CONTENT.search(text, at)) and start[0]:
            value, at = json.JSONDecoder().raw_decode(text, start.start())
            found.append(value)
        return found
    # Loading it again gives the error its place.
    return [records.loads(text)] if _ONE_VALUE.match(text) else None


def _unwrapped(values: Values, path: tuple[str, ...]) -> Values:
    for place, value in values:
        if isinstance(value, InputError):
            yield place, value
            continue
        for number, member in enumerate(wrappers.members(value, path), 1):
            yield f"{place}, item {number}", member


def _entries(values: Values, wanted: str | None) -> Iterator[PlacedRecord | InputError]:
    first = list(islice(values, SAMPLE_RECORDS))
    sample = [value for _, value in first if isinstance(value, dict)]
    names = wrappers.names(sample)
    column = collection.text_field(names, sample, wanted) if names else wanted or "text"
    for place, value in chain(first, values):
        try:
            yield value.at(place) if isinstance(value, InputError) else _entry(place, value, column)
        except InputError as error:
            yield error.at(place)


def _entry(place: str, record: Any, column: str) -> PlacedRecord:
    if not isinstance(record, dict):
        raise InputError("the record is not a JSON object", remedy='Write {"text": "..."}.')
    if column not in record:
        column = next((name for name in record if fields.key(name) == fields.key(column)), column)
    if column not in record:
        raise InputError(f"the field {column!r} is missing")
    text = record.pop(column)
    if isinstance(text, list) and all(isinstance(paragraph, str) for paragraph in text):
        text = "\n\n".join(text)
    if not isinstance(text, str | None):
        raise InputError(f"the field {column!r} is not text")
    return PlacedRecord(place, text or "", fields.of_record(record))
