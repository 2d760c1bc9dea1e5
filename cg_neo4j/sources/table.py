"""CSV and TSV: one document a row."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import IO

from cg_neo4j.errors import InputError
from cg_neo4j.formats import tables
from cg_neo4j.graph.documents import Document
from cg_neo4j.sources import collection, fields, headers
from cg_neo4j.sources.collection import SAMPLE_RECORDS, PlacedRecord, is_prose
from cg_neo4j.sources.origin import Item, Origin


def read(text: IO[str], origin: Origin) -> Iterable[Item]:
    rest = tables.streamed(text)
    # Twice the sample leaves a whole one below the titles and the header.
    first = list(islice(rest, 2 * SAMPLE_RECORDS))
    header, body = headers.parted(first, origin.text_column) if first else ([], [])
    is_lone = len(body) == 1 and not any(header)
    if not body or (
        is_lone and len(header) > 1 and not (origin.text_column or any(map(is_prose, body[0][1])))
    ):
        return collection.listing(origin, [])
    items = collection.listing(origin, _entries(header, body, rest, origin.text_column))
    return (
        replace(i, may_be_header=True) if is_lone and isinstance(i, Document) else i for i in items
    )


def _entries(
    header: list[str], body: list[tables.Row], rest: Iterable[tables.Row], wanted: str | None
) -> Iterator[PlacedRecord | InputError]:
    names = _names(header)
    sample = [dict(zip(names, cells, strict=False)) for _, cells in body[:SAMPLE_RECORDS]]
    if wanted not in names:
        wanted = {str(number): name for number, name in enumerate(names, 1)}.get(
            wanted or "", wanted
        )
    column = collection.text_field(names, sample, wanted)
    if wanted is None and header.count(column) > 1:
        remedy = "Give the number of the one to read with --text-column."
        raise InputError(f"several columns are called {column!r}", remedy=remedy)
    for line, cells in chain(body, rest):
        if any(cells[len(names) :]):
            yield InputError(
                f"the row has {len(cells)} cells, but the table has {len(names)} columns",
                place=f"line {line}",
                remedy="Put quotes around a cell that holds the separator.",
            )
        elif cells != header:
            record = dict(zip(names, cells, strict=False))
            yield PlacedRecord(f"line {line}", record.pop(column, ""), fields.of_record(record))


def _names(header: list[str]) -> list[str]:
    """A distinct name for each column."""
    seen: Counter[str] = Counter()
    names = []
    for number, cell in enumerate(header, 1):
        seen[cell] += 1
        repeat = f" {seen[cell]}" if seen[cell] > 1 else ""
        names.append(cell + repeat if cell else f"column {number}")
    return names
