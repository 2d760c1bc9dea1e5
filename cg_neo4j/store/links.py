"""Stored links, users' corrections of them, and what terms refer to.

A sentence keeps the linker's ranked candidates in `mentions`. Its LINKS_TO follow from those and
the corrections, and a term's REFERS_TO from the LINKS_TO, so a correction needs no new run.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cg_neo4j.entities.identity import UNSORTED
from cg_neo4j.linking.lines import Use
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Database, Reader, Row, Transaction
from cg_neo4j.store.grouping import Grouping, relink
from cg_neo4j.store.structures import Structure

_CYPHER = statements("links")
_DELETIONS_A_STEP = 20_000


class Unlinked(NamedTuple):
    """A stored sentence. `hash` changes with what was read from it, and so with its entities."""

    id: str
    text: str
    hash: str
    structure: str | None


def documents(db: Reader, stamp: str) -> list[Row]:
    """Each document's `id`, `name` and number of `sentences`, and whether it is `pending`.

    It is, unless each sentence's `linked` is this stamp and then the sentence's hash.
    """
    return db.read(_CYPHER["documents"], stamp=stamp)


def sentences(db: Reader, documents: Sequence[str]) -> defaultdict[str, list[Unlinked]]:
    """Each document's, in order."""
    found = defaultdict(list)
    for row in db.read(_CYPHER["sentences"], documents=documents):
        found[row.pop("document")].append(Unlinked(**row))
    return found


def uses(sentences: Sequence[Unlinked]) -> list[list[Use]] | None:
    """The names in a document's sentences. None where format version 1 read it, which kept none."""
    found = []
    for sentence in sentences:
        structure = sentence.structure and Structure.loads(sentence.structure)
        if not structure or any(id.startswith(UNSORTED) for id in structure.senses):
            return None
        found.append(
            [
                Use(start, end, id, type_)
                for start, end, id, indirect, _ in structure.namings
                if not indirect and (type_ := structure.senses[id].type)
            ]
        )
    return found


def all_sentences(db: Reader) -> Iterator[Row]:
    """The `id` and `text` of every sentence, a page at a time."""
    after = ""
    while rows := db.read(_CYPHER["all_sentences"], after=after):
        yield from rows
        after = rows[-1]["id"]


def mentions(db: Reader, ids: Sequence[str]) -> list[Row]:
    """Sentences as `write` last took them, without their links."""
    return db.read(_CYPHER["mentions"], ids=ids)


def occurrences(db: Database, ids: Sequence[str]) -> Iterator[Row]:
    """Where these terms are named: each time the `name`, `start` and `end`, the
    sentence's `text` and `mentions`, and the spans of the `links` by which it refers to something.
    """
    return db.stream(_CYPHER["occurrences"], ids=ids)


def write(tx: Transaction, rows: Sequence[Row]) -> int:
    """Replace the links of sentences, each with `id`, `text`, `mentions`, `linked` and `links`.

    Say how many were made. None is to a node that the user has deleted since it was loaded.
    """
    ids, grouping = [row["id"] for row in rows], Grouping(tx)
    grouping.touch(row["sense"] for row in tx.run(_CYPHER["linked_senses"], ids=ids))
    [made] = tx.run(_CYPHER["write"], sentences=sorted(rows, key=lambda row: row["id"]))
    grouping.touch(row["sense"] for row in tx.run(_CYPHER["linked_senses"], ids=ids))
    grouping.settle()
    drop_unused_resources(tx)
    return int(made["links"])


def drop_unused_resources(tx: Transaction) -> None:
    """Delete the resources that the base does not hold and that nothing links to any more.

    Call it once the terms are settled, in any transaction that deletes sentences.
    """
    while _dropped(tx) == _DELETIONS_A_STEP:
        pass


def follow_base(db: Database) -> None:
    """Drop the links that were made from resources that have left the base, and those resources."""

    def unlink(tx: Transaction) -> bool:
        rows = tx.run(_CYPHER["drop_unfounded_links"], limit=_DELETIONS_A_STEP)
        relink(tx, [row["id"] for row in rows])
        return bool(rows)

    while db.transaction(unlink):
        pass
    while db.write(_CYPHER["release_nodes"], limit=_DELETIONS_A_STEP)[0]["released"]:
        pass
    while db.transaction(_dropped):
        pass


def corrections(db: Reader) -> list[Row]:
    """The `phrase`, `iri` and `banned` of every correction."""
    return db.read(_CYPHER["corrections"])


def replace_corrections(tx: Transaction, removed: Sequence[str], added: Sequence[Row]) -> None:
    """Remove corrections by their ids, and add others."""
    tx.run(_CYPHER["remove_corrections"], ids=removed)
    tx.run(_CYPHER["add_corrections"], corrections=added)


def _dropped(tx: Transaction) -> int:
    return int(tx.run(_CYPHER["drop_unused_resources"], limit=_DELETIONS_A_STEP)[0]["dropped"])
