"""Bringing one dump or one query into the base, or out of it, in steps that can be resumed."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, islice
from pathlib import Path

from cg_neo4j.errors import InputError
from cg_neo4j.formats.dumps import BadLine, Dump, DumpTriple
from cg_neo4j.kb.targets import targets_of
from cg_neo4j.kb.triples import batch_of, spelled_names
from cg_neo4j.progress import Progress
from cg_neo4j.store import kb, links, targets
from cg_neo4j.store.behind import WriteBehind
from cg_neo4j.store.database import Database
from cg_neo4j.store.kb import StoredDump
from cg_neo4j.text.tokens import digest

TRIPLES_A_BATCH = 10_000
MAX_LISTED_BAD_LINES = 1_000


@dataclass
class FileReport:
    """What became of one file: "loaded", "resumed", "replaced", "unchanged" or "failed". One that
    release 0.1.0 loaded is "completed" with its literals.

    Of its `triples`, the base had a use for `kept`. `bad` counts the lines that could not be read,
    and `bad_lines` lists the first thousand; an unchanged file is not read again, and lists none.
    For a query, `path` is its text, and these count its rows, its names and its faulty rows.
    """

    path: Path | str
    outcome: str = "loaded"
    triples: int = 0
    kept: int = 0
    bad: int = 0
    bad_lines: list[BadLine] = field(default_factory=list)
    error: str | None = None


class Loader:
    def __init__(self, database: Database, progress: Progress):
        self._db, self._progress = database, progress

    def load(self, report: FileReport) -> None:
        dump = Dump(Path(report.path))
        content, path = _content_id(dump.path), stored_path(dump.path)
        stored = kb.dumps(self._db)
        same = next((d for d in stored if d.id == content), None)
        if same and same.state == "loaded" and not same.lacks_literals:
            kb.open_dump(self._db, content, path)
            report.outcome = "unchanged"
            report.triples, report.kept, report.bad = same.triples, same.kept, same.bad
        else:
            done, only_literals = self._place(same) if same else (0, False)
            report.outcome = "completed" if only_literals else "resumed" if done else "loaded"
            self._stream(dump, content, done, only_literals, report)
            kept = kb.close_dump(self._db, content, report.triples, report.bad)
            if kept is None:
                raise InputError("it was removed while it was loading", remedy="Load it again.")
            report.kept = kept
        # Only now, so that a version that cannot be read never takes the place of a good one.
        for earlier in stored:
            if earlier.path == path and earlier.id != content:
                self.remove(earlier)
                report.outcome = "replaced"

    def _place(self, stored: StoredDump) -> tuple[int, bool]:
        """How many of a known file's triples are done, and whether it needs its literals alone."""
        if not stored.lacks_literals:
            return stored.triples, False
        if (done := kb.reopen_dump(self._db, stored.id)) is not None:
            return done, True
        # Release 0.1.0 left it half loaded.
        self.remove(stored)
        return 0, False

    def load_query(self, query: str, rows: list[targets.Selected]) -> FileReport:
        id, text = query_id(query), query.strip()
        found, bad = targets_of(self._db, rows)
        kept = sum(len(target.names) for target in found)
        report = FileReport(text, "loaded", len(rows), kept, len(bad), bad[:MAX_LISTED_BAD_LINES])
        stored = next((dump for dump in kb.dumps(self._db) if dump.id == id), None)
        if not (found or stored):
            report.outcome, report.error = "failed", "the query gives no node with a name"
            return report
        gone, new = targets.differences(self._db, id, found)
        if stored and stored.state == "loaded" and not (gone or new):
            report.outcome = "unchanged"
            return report
        if stored:
            report.outcome = "replaced" if stored.state == "loaded" else "resumed"
        steps = targets.revise(self._db, id, text, gone, new)
        self._follow(steps, "Loading your nodes", len(gone) + len(new))
        content = digest(*sorted(f"{t.iri} {n['text']}" for t in found for n in t.names))
        targets.close(self._db, id, content, len(rows), kept, len(bad))
        return report

    def _stream(
        self, dump: Dump, content: str, done: int, only_literals: bool, report: FileReport
    ) -> None:
        """Store the triples after the first `done`, reading one batch while the last is written."""
        task, size = f"Loading {dump.path.name}", dump.path.stat().st_size
        triples = _triples(dump, report)
        report.triples = sum(1 for _ in islice(triples, done))
        with WriteBehind[None]() as writer:
            while read := list(islice(triples, TRIPLES_A_BATCH)):
                batch = batch_of(read, content)
                if only_literals:
                    batch = kb.Batch((), {}, batch.literals)
                writer.wait()
                if not writer.results:
                    kb.open_dump(self._db, content, stored_path(dump.path))
                self._progress(task, min(dump.position, size - 1), size)
                start, report.triples = report.triples, report.triples + len(read)
                writer.write(kb.add, self._db, content, start, report.triples, batch)
        self._progress(task, size, size)

    def remove(self, dump: StoredDump) -> None:
        total = kb.state(self._db).resources
        name = "a query's names" if dump.is_query else Path(dump.path).name
        self._follow(kb.remove_dump(self._db, dump.id), f"Removing {name}", total)

    def settle(self) -> None:
        total = kb.state(self._db).pending
        self._follow(kb.settle(self._db, spelled_names), "Computing degrees", total)
        links.follow_base(self._db)

    def _follow(self, steps: Iterator[int], task: str, total: int) -> None:
        for done in accumulate(steps):
            self._progress(task, min(done, total), total)


def _triples(dump: Dump, report: FileReport) -> Iterator[DumpTriple]:
    for item in dump:
        if isinstance(item, DumpTriple):
            yield item
        else:
            report.bad += 1
            if report.bad <= MAX_LISTED_BAD_LINES:
                report.bad_lines.append(item)


def _content_id(path: Path) -> str:
    if path.exists() and not path.is_file():
        raise InputError("not a regular file", remedy="Save the dump to a file first.")
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from error


def stored_path(path: Path) -> str:
    return str(path.resolve()).encode(errors="backslashreplace").decode()


def query_id(query: str) -> str:
    return kb.QUERY + digest(*query.strip().removesuffix(";").split())
