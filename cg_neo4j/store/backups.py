"""The whole memory in one file, carried over Bolt so that it restores on any server."""

import gzip
import json
import shutil
import sqlite3
import tempfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from cg_neo4j.errors import InputError
from cg_neo4j.formats.files import replacing
from cg_neo4j.progress import Progress
from cg_neo4j.store import additions, outsiders
from cg_neo4j.store.cypher import on_our_nodes
from cg_neo4j.store.database import SCHEMA_VERSION, Database, Transaction
from cg_neo4j.store.outsiders import Outsider
from cg_neo4j.store.values import decoded, encoded
from cg_neo4j.text.tokens import digest

_CYPHER = on_our_nodes("backups")
_FORMAT = "cgneo backup"
_BATCH_ROWS = 10_000
_BATCH_BYTES = 10_000_000
#: With more relationships than this, a node is sent without them, so that no row is huge.
_HUB = 1_000


class Contents(NamedTuple):
    nodes: int
    relationships: int


class Restored(Contents):
    """`absent` counts, by their labels, the user's nodes that the backup names and the database
    lacks. Our nodes are restored all the same, but not the `unjoined` relationships to those."""

    absent: Mapping[str, int]
    unjoined: int


def save(db: Database, path: Path, progress: Progress) -> Contents:
    """Write a backup. All writers wait for it, so it shows the memory at one moment."""
    if path.is_file() and path.stat().st_size:
        try:
            next(_batches(path), None)
        except InputError as error:
            remedy = "Choose another name, or delete it."
            raise InputError(
                "this is not a backup, so it is not replaced", place=str(path), remedy=remedy
            ) from error

    unique = outsiders.constraints(db)

    def work(tx: Transaction) -> Contents:
        with replacing(path, 0o600) as file, gzip.open(file, "wt", 3, "utf-8") as lines:
            print(json.dumps({"format": _FORMAT, "schema": SCHEMA_VERSION}), file=lines)
            for outsider in outsiders.described(tx, unique):
                print(json.dumps(outsider._asdict()), file=lines)
            for added in additions.anywhere(tx):
                print(json.dumps(digest(str(added))), file=lines)
            return _write_graph(tx, lines, progress)

    return db.transaction(work)


def _write_graph(tx: Transaction, lines: TextIO, progress: Progress) -> Contents:
    """A line for each node, and then one for each relationship, which wait in a spool."""
    nodes = relationships = 0
    with tempfile.TemporaryFile() as spool:
        with gzip.open(spool, "wt", 1, "utf-8") as later:
            for row in tx.stream(_CYPHER["nodes"], hub=_HUB):
                id, labels, properties, leaving = row.values()
                lines.write(_line(id, labels, properties))
                later.write("".join([_line(id, *each) for each in leaving]))
                nodes, relationships = nodes + 1, relationships + len(leaving)
                if nodes % _BATCH_ROWS == 0:
                    progress("Saving nodes", nodes, None)
        spool.seek(0)
        with gzip.open(spool, "rt", encoding="utf-8") as spooled:
            shutil.copyfileobj(spooled, lines)
    for row in tx.stream(_CYPHER["other_relationships"], hub=_HUB):
        lines.write(_line(*row.values()))
        relationships += 1
        if relationships % _BATCH_ROWS == 0:
            progress("Saving relationships", relationships, None)
    return Contents(nodes, relationships)


def _line(*row: Any) -> str:
    return json.dumps([*row[:-1], encoded(row[-1])]) + "\n"


def restore(
    db: Database,
    path: Path,
    replace: bool,
    progress: Progress,
    before_loss: Callable[[Sequence[str]], object],
) -> Restored:
    """Check the whole file, then load it. Until it has loaded, other commands refuse the memory."""
    sizes, named, saved = [0, 0], [], set()
    for rows in _batches(path):
        for row in rows:
            if isinstance(row, dict):
                named.append(Outsider(**row))
            elif isinstance(row, str):
                saved.add(row)
            else:
                sizes[len(row) == 4] += 1

    def begin(tx: Transaction) -> None:
        if not replace and not tx.run(_CYPHER["is_free"])[0]["free"]:
            remedy = "Add --replace to delete it, or restore under another CGNEO_HOME."
            raise InputError("the memory is not empty", remedy=remedy)
        tx.run(_CYPHER["begin"])

    db.restores = True
    try:
        added = map(str, additions.anywhere(db)) if replace else ()
        if lost := [one for one in added if digest(one) not in saved]:
            before_loss(lost)
        present = outsiders.found(db, named, outsiders.related(db)) if named else {}
        db.transaction(begin)
        for step in ("delete_relationships", "delete_nodes"):
            while db.write(_CYPHER[step], limit=_BATCH_ROWS)[0]["deleted"]:
                pass
        unjoined = _load(db, path, present, sum(sizes), progress)
    finally:
        db.restores = False
        db.close()
    # Opening the memory again migrates it, if the backup is of an earlier format.
    db.read(_CYPHER["memory"])
    restored = Restored(sizes[0], sizes[1] - unjoined)
    restored.absent = Counter(":".join(one.labels) for one in named if one.id not in present)
    restored.unjoined = unjoined
    return restored


def _load(db: Database, path: Path, present: dict[str, str], total: int, progress: Progress) -> int:
    """Create the file's rows, and count the relationships that lack an end."""
    memory: dict[str, Any] = {"labels": [], "properties": {}}
    done = unjoined = 0
    # On disk, the map from old ids to new ones takes no memory however large the backup.
    with closing(sqlite3.connect("")) as ids:
        ids.execute("CREATE TABLE ids (old TEXT PRIMARY KEY, new TEXT) WITHOUT ROWID")
        ids.executemany("INSERT INTO ids VALUES (?, ?)", present.items())
        for batch in _batches(path):
            rows = [row for row in batch if isinstance(row, list)]
            nodes, relationships = defaultdict(list), defaultdict(list)
            for row in rows:
                if len(row) == 4:
                    relationships[row[2]].append(row)
                elif "CgMemory" in row[1]:
                    memory = {"labels": row[1], "properties": decoded(row[2])}
                    [own] = db.read(_CYPHER["memory"])
                    ids.execute("INSERT INTO ids VALUES (?, ?)", [row[0], own["id"]])
                else:
                    nodes[tuple(row[1])].append([row[0], decoded(row[2])])
            for names, group in nodes.items():
                made = db.write(_CYPHER["create_nodes"], labels=list(names), rows=group)
                ids.executemany("INSERT INTO ids VALUES (:old, :new)", made)
            for name, group in relationships.items():
                renamed = [[_new(ids, row[0]), _new(ids, row[1]), decoded(row[3])] for row in group]
                whole = [row for row in renamed if row[0] and row[1]]
                db.write(_CYPHER["create_relationships"], type=name, rows=whole)
                unjoined += len(group) - len(whole)
            done += len(rows)
            progress("Restoring", done, total)
    db.write(_CYPHER["end"], **memory)
    return unjoined


def _new(ids: sqlite3.Connection, old: str) -> str | None:
    found = ids.execute("SELECT new FROM ids WHERE old = ?", [old]).fetchone()
    return found[0] if found else None


def _batches(path: Path) -> Iterator[list[Any]]:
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
