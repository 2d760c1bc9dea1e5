"""Bringing a memory of an earlier format up to this one, when it is opened.

`STEPS` only ever grows at its end. The `CgMemory` node lists the steps that it has had, and a new
memory starts with all of them. A step may be cut short anywhere and is then run again from its
start, also by two processes at once. So it works in bounded transactions, each of which finds for
itself what is still to do.
"""

import re
from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name

from cg_neo4j.progress import Progress
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import SCHEMA_VERSION, Database, Transaction
from cg_neo4j.text.tokens import digest

RESERVING = "reserve names"
_CYPHER = statements("migrations")
_TASK = "Bringing the memory up to this release's format"
_PATH = re.compile(r"/|[A-Za-z]:\\|\\\\")


def _file_documents(db: Database) -> None:
    """Give each document its keys, the list of its fields, and the file that holds it."""
    from cg_neo4j.store import documents, files

    def work(tx: Transaction, ids: list[str]) -> None:
        rows, holdings = [], []
        for row in tx.run(_CYPHER["unfiled_documents"], ids=ids):
            source, text, key = row["source"], row["text"], digest(row["source"])
            fields = [
                n for n in row["names"] if n in documents.FIELDS or n.startswith(documents.META)
            ]
            hash = row["version"] if text is None else documents.text_hash(text)
            own = {"source_key": key, "text_hash": hash, "read_fields": sorted(fields)}
            rows.append([row["id"], own])
            path = source if _PATH.match(source) else None
            holdings.append(files.Holding(key, row["container"] or path, None))
        tx.run(_CYPHER["set_documents"], rows=rows)
        files.hold(tx, holdings)

    for ids in documents.id_batches(documents.listing(db)):
        db.transaction(partial(work, ids=ids))


def _nest_aliases(db: Database) -> None:
    """Version 1 kept only the term at the end of a chain of merges."""
    from cg_neo4j.store import documents

    while db.write(_CYPHER["nest_aliases"], limit=documents.BATCH)[0]["count"]:
        pass


def _elsewhere(step: str) -> Callable[[Database], None]:
    """Every command reads the names of the steps, and none should wait to import their code."""
    return lambda db: resolve_name(f"cg_neo4j.store.{step}")(db)


STEPS: dict[str, Callable[[Database], None]] = {
    "file documents": _file_documents,
    "nest aliases": _nest_aliases,
    "tag examples": _elsewhere("examples:tag_again"),
    RESERVING: _elsewhere("unsorted:reserve_names"),
    "identify terms": _elsewhere("unsorted:identify_terms"),
    "structure sentences": _elsewhere("unsorted:structure_sentences"),
    "index passages": _elsewhere("passages:index_stored"),
}


def run(db: Database, done: list[str], progress: Progress) -> None:
    """Take the steps that are not `done`. From the first moment, older releases refuse it."""
    db.write(_CYPHER["begin"], schema=SCHEMA_VERSION)
    waiting = [name for name in STEPS if name not in done]
    for number, name in enumerate(waiting):
        progress(_TASK, number, len(waiting))
        STEPS[name](db)
        db.write(_CYPHER["note_step"], name=name)
    progress(_TASK, len(waiting), len(waiting))
