"""JSON whose records stand inside another object, as in `{"count": 2, "items": [...]}`."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from cg_neo4j.errors import InputError
from cg_neo4j.sources.collection import SAMPLE_RECORDS, TEXT_NAMES, is_prose, text_field
from cg_neo4j.sources.fields import key

Record = dict[str, Any]
Path = tuple[str, ...]

_DEPTH = 4
_MAX_LISTS = 50
_EACH = "*"
"""Ends the path of an object whose values are the records, under their ids."""


class RecordChoice(NamedTuple):
    """Where the records are, the field asked for, and a message for each list that is not read."""

    path: Path
    column: str | None
    unread: Sequence[str] = ()


def choose(values: Sequence[Any], wanted: str | None) -> RecordChoice:
    """The outer objects if they have a text of their own, else the one list inside that has.

    A lone object's description does not count as its text, since it is about the list.
    """
    outer = [value for value in values if isinstance(value, dict)]
    own = {key(name) for record in outer for name, value in record.items() if _is_text(value)}
    if wanted and key(wanted) in own:
        return RecordChoice((), wanted)
    paths = list(dict.fromkeys(path for record in outer for path in _lists(record, ())))
    inner = {path: _sample(outer, path) for path in paths[:_MAX_LISTS]}
    for path, sample in inner.items() if wanted else ():
        if key(".".join(path)) == key(wanted or ""):
            return RecordChoice(path, None)
        for name in names(sample):
            if key(_dotted(path, name)) == key(wanted or ""):
                return RecordChoice(path, name)
    fitting = {path: best for path, each in inner.items() if (best := _column(each, wanted))}
    if not wanted and (own & TEXT_NAMES or (len(outer) > 1 and _column(outer, None))):
        return RecordChoice((), None, [_unread(path, name) for path, name in fitting.items()])
    if not fitting:  # A list of texts too short to read as prose.
        fitting = {path: "text" for path, each in inner.items() if "text" in names(each)}
    if len(fitting) > 1:
        choices = " or ".join(repr(_dotted(*choice)) for choice in fitting.items())
        raise InputError(f"the text could be {choices}", remedy="Choose one with --text-column.")
    return RecordChoice(next(iter(fitting), ()), wanted)


def members(value: Any, path: Path) -> list[Any]:
    for name in path:
        if name == _EACH and _is_keyed(value):
            return [{"id": own} | record for own, record in value.items()]
        value = value.get(name) if isinstance(value, dict) else None
    listed = value if isinstance(value, list) else []
    return [{"text": each} if isinstance(each, str) else each for each in listed]


def names(sample: Sequence[Record]) -> list[str]:
    return list({key(name): name for record in sample for name in record}.values())


def _is_text(value: Any) -> bool:
    parts = value if isinstance(value, list) else [value]
    return bool(parts) and all(isinstance(part, str) for part in parts)


def _is_keyed(value: Any) -> bool:
    """Whether an object's values are objects with fields in common."""
    if not isinstance(value, dict) or len(value) < 2:
        return False
    alike = all(isinstance(each, dict) for each in value.values())
    return alike and bool(set.intersection(*map(set, value.values())))


def _lists(value: Any, path: Path) -> Iterator[Path]:
    if isinstance(value, list):
        # Bare strings are records, unless they are tags or one text's paragraphs.
        if not _is_text(value) or (any(map(is_prose, value)) and key(path[-1]) not in TEXT_NAMES):
            yield path
    elif _is_keyed(value):
        yield (*path, _EACH)
    elif isinstance(value, dict) and len(path) < _DEPTH:
        for name, inner in value.items():
            yield from _lists(inner, (*path, name))


def _sample(outer: Sequence[Record], path: Path) -> list[Record]:
    found = (each for record in outer for each in members(record, path)[:SAMPLE_RECORDS])
    return [each for each in found if isinstance(each, dict)][:SAMPLE_RECORDS]


def _column(sample: Sequence[Record], wanted: str | None) -> str | None:
    """A field of these records that holds prose. Which of several is asked later."""
    try:
        candidates = [text_field(names(sample), sample, wanted)]
    except InputError:
        candidates = [] if wanted else names(sample)
    prose = (name for name in candidates if any(is_prose(each.get(name)) for each in sample))
    return next(iter(candidates if wanted else prose), None)


def _dotted(path: Path, name: str) -> str:
    return ".".join([*path, name])


def _unread(path: Path, name: str) -> str:
    choice = _dotted(path, name)
    return f"the texts in {'.'.join(path)!r} are only metadata; --text-column {choice} reads them"
