"""Files that hold many documents: which field is the text, and what identifies each record."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from cg_neo4j.errors import InputError
from cg_neo4j.graph.documents import Document, Skipped
from cg_neo4j.sources import dates
from cg_neo4j.sources.fields import ROLES, Fields, is_universal, key
from cg_neo4j.sources.origin import Item, Origin
from cg_neo4j.spilling import Ledger, Spool
from cg_neo4j.text.tokens import digest

TEXT_NAMES = frozenset({"text", "body", "content", "contents", "fulltext", "sentence"})
PROSE_NAMES = frozenset({"abstract", "article", "description", "summary"})
SAMPLE_RECORDS = 200


class PlacedRecord(NamedTuple):
    """A record, with its place in the file."""

    place: str
    text: str
    fields: Fields


def is_prose(value: object) -> bool:
    if not isinstance(value, str):
        return False
    words = len(value.split(maxsplit=4))
    return words > 4 or (words > 1 and bool(re.search(r"[.!?]\W?$", value[-3:])))


def text_field(
    names: Sequence[str], sample: Sequence[Mapping[str, Any]], wanted: str | None
) -> str:
    """The field that the user named, else the only one that is called text or that holds prose."""
    listed = ", ".join(repr(name[:40]) for name in names[:20]) + ", ..." * (len(names) > 20)
    remedy = f"Choose the text with --text-column, from {listed}."
    if wanted is not None:
        for name in sorted(names, key=lambda name: name != wanted):
            if key(name) == key(wanted):
                return name
        raise InputError(f"no column or field is called {wanted!r}", remedy=remedy)
    filled = Counter(name for record in sample for name, value in record.items() if value)
    prose = Counter(name for record in sample for name, value in record.items() if is_prose(value))
    wordy = [name for name in names if key(name) in PROSE_NAMES or prose[name] * 2 > filled[name]]
    for fitting in (
        [name for name in names if key(name) == "text"],
        [name for name in names if key(name) in TEXT_NAMES],
        [name for name in wordy if not any(key(name) in each for each in ROLES.values())],
        [name for name in wordy if key(name) in ROLES["title"]],
    ):
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            choices = " or ".join(repr(name[:40]) for name in fitting[:20])
            raise InputError(f"the text could be {choices}", remedy=remedy)
    if len(names) == 1 and key(names[0]) not in ROLES["id"]:
        return names[0]
    raise InputError("no column or field clearly holds the text", remedy=remedy)


def listing(origin: Origin, entries: Iterable[PlacedRecord | InputError]) -> Iterable[Item]:
    """The documents of a file that lists all it has, marked `exhaustive` unless a row is faulty.

    All the entries are gone through before this returns, so a fault of the whole file is raised.
    """
    items, kinds = Spool[Item](), set()
    for item in members(origin, entries, origin.address):
        items.append(item)
        kinds.add(InputError if isinstance(item, InputError) else type(item))
    if origin.address is None or InputError in kinds:
        return items if kinds else [Skipped(origin.place, "it has no records")]
    if Document not in kinds:
        return chain(items, [Skipped(origin.place, "it has no records with text", origin.address)])
    return (replace(i, exhaustive=True) if isinstance(i, Document) else i for i in items)


def members(
    origin: Origin, entries: Iterable[PlacedRecord | InputError], scope: str | None
) -> Iterator[Item]:
    """Give each record its identity. An id that is not universal holds within `scope` alone."""
    entries = Spool(entries)
    day = dates.day_first(
        each.fields.date or "" for each in entries if isinstance(each, PlacedRecord)
    )
    places, taken = Ledger[str](), Ledger[int]()
    for entry in entries:
        if isinstance(entry, InputError):
            yield entry.at(origin.place)
            continue
        place, own = f"{origin.place}, {entry.place}", entry.fields.id
        if not entry.text.strip():
            yield Skipped(place, "it has no text")
        elif own and (earlier := places.get(own)):
            message = f"the id {own[:80]!r} is also that of {earlier}"
            yield InputError(message, place=place, remedy="Give each record its own id.")
        else:
            if own:
                places[own] = entry.place
            source, name = _identity(entry, origin.name, scope, taken)
            try:
                yield entry.fields.document(source, name, entry.text, origin.address, day)
            except InputError as error:
                yield error.at(place)


def _identity(
    entry: PlacedRecord, file: str, scope: str | None, taken: Ledger[int]
) -> tuple[str, str]:
    own, url = entry.fields.id, entry.fields.url
    if own and is_universal(own):
        return own, own
    if own:
        name = f"{file}#{own}" if own.isdecimal() else own
        if scope:
            return f"{scope}#id={own}", name
        # Any two tables in a pipe may both number their rows from 1.
        return (digest(own, entry.text) if own.isdecimal() else own), name
    # The text stands for the row, because its line changes whenever another row is inserted. With
    # a URL, the whole record is the same in any file, as an entry is in each day's copy of a feed.
    is_public = url and is_universal(url)
    fields = [entry.fields.title, entry.fields.date, entry.fields.metadata]
    content = (
        digest(entry.text, json.dumps(fields, sort_keys=True)) if is_public else digest(entry.text)
    )
    source = f"{url if is_public else scope or ''}#text={content}"
    taken[source] = number = (taken.get(source) or 0) + 1
    repeat = f"-{number}" if number > 1 else ""
    return source + repeat, url if url and is_public else f"{file}#{content[:8]}{repeat}"
