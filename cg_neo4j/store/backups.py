"""The whole memory in one file, carried over Bolt so that it restores on any server."""

import gzip
import json
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from cg_neo4j.errors import InputError
from cg_neo4j.formats.files import replacing
from cg_neo4j.progress import Progress
from cg_neo4j.store.cypher import labels, statements
from cg_neo4j.store.database import SCHEMA_VERSION, Database, Transaction
from cg_neo4j.store.values import plain

_FORMAT = "cgneo backup"
_BATCH_ROWS = 10_000
_BATCH_BYTES = 10_000_000


class Contents(NamedTuple):
    nodes: int
    relationships: int


def _statement(name: str) -> str:
    return statements("backups")[name].replace("Ours", "|".join(labels()))


def save(db: Database, path: Path, progress: Progress) -> Contents:
    """Write a backup. It holds the writers' lock, so it shows the memory at one moment."""
    if path.is_file() and path.stat().st_size:
        try:
            next(_batches(path), None)
        except InputError as error:
            remedy = "Choose another name, or delete it."
            raise InputError(
                "this is not a backup, so it is not replaced", place=str(path), remedy=remedy
            ) from error

    def work(tx: Transaction) -> Contents:
        counts = dict.fromkeys(Contents._fields, 0)
        with replacing(path, 0o600) as file, gzip.open(file, "wt", 3, "utf-8") as lines:
            print(json.dumps({"format": _FORMAT, "schema": SCHEMA_VERSION}), file=lines)
            for part in counts:
                for row in tx.stream(_statement(part)):
                    print(json.dumps(list(row.values()), default=plain), file=lines)
                    counts[part] += 1
                    if counts[part] % _BATCH_ROWS == 0:
                        progress(f"Saving {part}", counts[part], None)
        return Contents(**counts)

    return db.transaction(work)


def restore(db: Database, path: Path, replace: bool, progress: Progress) -> Contents:
    """Check the whole file, then load it. Until it has loaded, other commands refuse the memory."""
    sizes = [0, 0]
    for rows in _batches(path):
        for row in rows:
            sizes[len(row) == 4] += 1

    def begin(tx: Transaction) -> None:
        if not replace and not tx.run(_statement("is_free"))[0]["free"]:
            remedy = "Add --replace to delete it, or restore under another CGNEO_HOME."
            raise InputError("the memory is not empty", remedy=remedy)
        tx.run(_statement("begin"))

    db.restores = True
    try:
        db.transaction(begin)
        for step in ("delete_relationships", "delete_nodes"):
            while db.write(_statement(step), limit=_BATCH_ROWS)[0]["deleted"]:
                pass
        _load(db, path, sum(sizes), progress)
    finally:
        db.restores = False
        db.close()
    return Contents(*sizes)


def _load(db: Database, path: Path, total: int, progress: Progress) -> None:
    memory, done = {}, 0
    # On disk, the map from old ids to new ones takes no memory however large the backup.
    with closing(sqlite3.connect("")) as ids:
        ids.execute("CREATE TABLE ids (old TEXT PRIMARY KEY, new TEXT) WITHOUT ROWID")
        for rows in _batches(path):
            nodes, relationships = defaultdict(list), defaultdict(list)
            for row in rows:
                if len(row) == 4:
                    relationships[row[2]].append(row)
                elif "CgMemory" in row[1]:
                    memory = row[2]
                else:
                    nodes[tuple(row[1])].append([row[0], row[2]])
            for names, group in nodes.items():
                made = db.write(_statement("create_nodes"), labels=list(names), rows=group)
                ids.executemany("INSERT INTO ids VALUES (:old, :new)", made)
            for name, group in relationships.items():
                renamed = [[_new(ids, row[0]), _new(ids, row[1]), row[3]] for row in group]
                db.write(_statement("create_relationships"), type=name, rows=renamed)
            done += len(rows)
            progress("Restoring", done, total)
    db.write(_statement("end"), properties=memory)


def _new(ids: sqlite3.Connection, old: str) -> str | None:
    found = ids.execute("SELECT new FROM ids WHERE old = ?", [old]).fetchone()
    return found[0] if found else None


def _batches(path: Path) -> Iterator[list[list[Any]]]:
    """The file's rows. gzip's own checksum shows a cut or damaged file by its end."""
    try:
        with gzip.open(path, "rt", encoding="utf-8") as file:
            header = json.loads(file.readline(1000))
            if not isinstance(header, dict) or header.get("format") != _FORMAT:
                raise ValueError("it has no header")
            if header["schema"] > SCHEMA_VERSION:
                message = "a newer cgneo made this backup"
                raise InputError(message, place=str(path), remedy="Upgrade cgneo.")
            while lines := file.readlines(_BATCH_BYTES):
                for at in range(0, len(lines), _BATCH_ROWS):
                    yield [json.loads(line) for line in lines[at : at + _BATCH_ROWS]]
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError) as error:
        raise InputError("not a whole cgneo backup", place=str(path)) from error
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", place=str(path)) from error
