"""Looking up stored documents, and deleting them."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from cg_neo4j.store import additions, retiring, sentences, staging
from cg_neo4j.store.additions import Added
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Database, Reader, Row, Transaction
from cg_neo4j.text.tokens import digest

BATCH = 500
"""About how many graphs go into one transaction."""

FIELDS = ("title", "url", "date")
META = "meta_"
_CYPHER = statements("documents")

T = TypeVar("T")


class Listed(NamedTuple):
    """A stored document, and the number of its graphs."""

    id: str
    size: int
    name: str = ""
    source: str = ""


def text_hash(text: str) -> str:
    """The same for texts that differ only in their spaces and punctuation."""
    return digest(re.sub(r"\W+", "", text))


def headers(reader: Reader, keys: list[str]) -> dict[str, Row]:
    """What says whether a document has changed, by the keys of the sources that are stored."""
    return {row["key"]: row for row in reader.read(_CYPHER["headers"], keys=keys)}


def free_ids(reader: Reader, keys: list[str]) -> dict[str, str]:
    """An id for each new source's key: that key, unless a document that has moved on kept it."""
    ids = {key: key for key in keys}
    while ids and (taken := set(reader.read(_CYPHER["taken"], ids=list(ids.values()))[0]["ids"])):
        ids = {key: digest(id) if id in taken else id for key, id in ids.items()}
    return ids


def listing(
    db: Database, unless_parsed_by: str | None = None, least: float | None = None
) -> Iterator[Listed]:
    """Every document, or those with sentences that another learner parsed, a page at a time.

    With a learner, `least` adds those that have another threshold for their relations.
    """
    after = ""
    while rows := db.read(_CYPHER["listing"], after=after, learner=unless_parsed_by, least=least):
        yield from (Listed(**row) for row in rows)
        after = rows[-1]["id"]


def named(db: Database, places: list[str], folder: str) -> list[Listed]:
    """The documents with one of these as their id, source or URL, or a source in the folder."""
    return [Listed(**row) for row in db.read(_CYPHER["named"], places=places, folder=folder)]


def called(db: Database, name: str) -> list[Listed]:
    return [Listed(**row) for row in db.read(_CYPHER["called"], name=name)]


def with_sentences(db: Database, keys: list[str]) -> list[tuple[Listed, str]]:
    """The documents that have a sentence with one of these keys, each with its learner."""
    rows = db.read(_CYPHER["with_keys"], keys=keys)
    return [(Listed(row["id"], row["size"]), row["learner"]) for row in rows]


def added_to(db: Database, documents: Iterable[Listed]) -> list[Added]:
    """The additions that would go with these documents."""
    match = _CYPHER["by_id"] + _CYPHER["within"]
    return [one for ids in id_batches(documents) for one in additions.of(db, match, ids=ids)]


def delete(db: Database, documents: Iterable[Listed]) -> list[Added]:
    """Delete documents with their additions, and the terms that only they used.

    Gives those of the terms that stay, because they have additions of their own.
    """

    def work(change: sentences.Change, ids: list[str]) -> None:
        change.remove(_graphs(change.tx, ids), retiring_additions=False)
        change.tx.run(_CYPHER["by_id"] + _CYPHER["delete"], ids=ids)

    stages = staging.Stages(db)
    for ids in id_batches(documents):
        stages.unstate(_graphs(db, ids))
        stages.run(partial(work, ids=ids))
    staging.sweep(db, older_than=0)
    return stages.kept


def lighten(db: Database, ids: list[str]) -> list[Added]:
    """Prepare very long documents for `withdraw`, and give the additions that this retires."""
    stages = staging.Stages(db)
    stages.unstate(_graphs(db, ids))
    return list(stages.retired.values())


def withdraw(tx: Transaction, ids: list[str]) -> list[Added]:
    """Delete documents, but retire the additions to them, which it gives."""
    change = sentences.Change(tx)
    change.remove(_graphs(tx, ids))
    added = retiring.retire_documents(tx, ids)
    tx.run(_CYPHER["unretired"] + _CYPHER["delete"], ids=ids)
    change.settle()
    return [*added, *change.retired.values()]


def _graphs(reader: Reader, ids: list[str]) -> list[Row]:
    return [graph for graphs in sentences.stored(reader, ids).values() for graph in graphs]


def id_batches(documents: Iterable[Listed]) -> Iterator[list[str]]:
    """The documents' ids, as many at a time as go into one transaction."""
    for batch in batches(documents, lambda document: document.size + 1):
        yield [document.id for document in batch]


def batches(items: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
    """Consecutive items whose sizes add up to about `BATCH`."""
    return sentences.grouped(items, size, BATCH)
