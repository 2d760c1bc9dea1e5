"""`memory.kb`: loading RDF as the knowledge base, asking about it, and removing it."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import accumulate, islice
from pathlib import Path
from typing import NamedTuple

from cg_neo4j.errors import InputError
from cg_neo4j.formats.dumps import BadLine, Dump, DumpTriple, dumps_under
from cg_neo4j.formats.literals import Datum
from cg_neo4j.linking.names import key_of
from cg_neo4j.memory.kb_catalog import StoredCatalog
from cg_neo4j.memory.kb_targets import targets_of
from cg_neo4j.memory.kb_triples import batch_of, spelled_names
from cg_neo4j.progress import Progress, silent
from cg_neo4j.store import kb, kb_lookup, links, targets
from cg_neo4j.store.database import Database
from cg_neo4j.store.kb import StoredDump
from cg_neo4j.text.inflection import singulars
from cg_neo4j.text.tokens import digest

STARTER = Path(__file__).parent.parent / "starter" / "base.ttl"
"""A small base about the things in the demo's text."""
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


@dataclass(frozen=True, slots=True)
class KbStatus:
    """What the base holds. It is not `complete` after a load or a removal was cut short."""

    fingerprint: str
    complete: bool
    dumps: tuple[StoredDump, ...]
    resources: int
    classes: int
    properties: int
    names: int
    literals: int
    relations: int
    types: int
    categories: int
    redirects: int


@dataclass(frozen=True, slots=True)
class LoadReport:
    """`passed_over` are the files in the given folders whose names are not those of dumps."""

    files: tuple[FileReport, ...]
    status: KbStatus
    passed_over: tuple[Path, ...] = ()

    @property
    def clean(self) -> bool:
        """Whether every line of every file was read."""
        return not any(file.error or file.bad for file in self.files)


class PhraseFacts(NamedTuple):
    """What a phrase names. `centrality` is the highest among those things and classes."""

    is_resource: bool = False
    centrality: float = 0.0
    is_class: bool = False
    is_property: bool = False


class PropertyUse(NamedTuple):
    """How many `edges` of a property leave a resource, if `outgoing`, or else come to it."""

    iri: str
    property: str
    outgoing: bool
    edges: int


class Attribute(NamedTuple):
    """A literal that a resource has. `language` is None for English, and where there is none."""

    iri: str
    property: str
    language: str | None
    datum: Datum


class KnowledgeBase:
    def __init__(self, database: Database, progress: Progress = silent):
        self._db = database
        self._progress = progress
        self._catalog = ("", StoredCatalog(database))

    def load(
        self, paths: Iterable[str | os.PathLike[str]] = (), *, cypher: str | None = None
    ) -> LoadReport:
        """Load files, and the dumps in folders. A file that fails does not stop the others.

        A file that is already in the base is skipped, one that was cut short is taken up where it
        stopped, and one whose content changed replaces its earlier version.

        `cypher` makes the user's own nodes the targets of links. It is run read-only, returns
        `node` and `name` and may return `id`. Loaded again, it follows what has changed.
        """
        found = [dumps_under(Path(path)) for path in paths]
        reports = list(map(FileReport, dict.fromkeys(file for files, _ in found for file in files)))
        passed_over = tuple(dict.fromkeys(file for _, others in found for file in others))
        rows = None if cypher is None else targets.select(self._db, cypher)
        for dump in kb.dumps(self._db):
            if dump.state == "removing":
                self._remove(dump)
        for report in reports:
            try:
                self._load(report)
            except InputError as error:
                report.outcome, report.error = "failed", str(error.at(report.path))
        if cypher is not None and rows is not None:
            reports.append(self._load_query(cypher, rows))
        self._settle()
        return LoadReport(tuple(reports), self.status(), passed_over)

    def remove(
        self, paths: Iterable[str | os.PathLike[str]] | None = None, *, cypher: str | None = None
    ) -> tuple[StoredDump, ...]:
        """Remove what these files or folders or this query brought, or with neither the whole base.

        The files need not exist any more, and a name is enough where only one dump has it. Links
        that were made from the removed resources go too; corrections stay, as do the user's nodes.
        """
        dumps = kb.dumps(self._db)
        if paths is not None or cypher is not None:
            files = [dump for dump in dumps if not dump.is_query]
            chosen = [dump for path in paths or () for dump in _chosen(files, Path(path))]
            dumps = list(
                dict.fromkeys(
                    chosen + ([_chosen_query(dumps, cypher)] if cypher is not None else [])
                )
            )
        for dump in dumps:
            self._remove(dump)
        self._settle()
        return tuple(dumps)

    def status(self) -> KbStatus:
        state, dumps = kb.state(self._db), tuple(kb.dumps(self._db))
        complete = not state.pending and all(dump.state == "loaded" for dump in dumps)
        return KbStatus(state.fingerprint, complete, dumps, state.resources, **kb.counts(self._db))

    def fingerprint(self) -> str:
        """Changes whenever the base does, and is empty where there is none. One quick query."""
        return kb.state(self._db).fingerprint

    def catalog(self) -> StoredCatalog | None:
        """The present base as the linker sees it, or None where there is none."""
        fingerprint = self.fingerprint()
        if fingerprint != self._catalog[0]:
            self._catalog = (fingerprint, StoredCatalog(self._db))
        return self._catalog[1] if fingerprint else None

    def lookup(self, phrases: Iterable[str]) -> dict[str, PhraseFacts]:
        """What each phrase names, whatever its case, accents and plural ending.

        Centrality is normalised degree centrality: the share of the other resources that are
        neighbours (section 4.3.3.1 of the 2012 paper).
        """
        keys = {phrase: (key := key_of(phrase), *singulars(key)) for phrase in phrases}
        catalog = self.catalog()
        if catalog is None:
            return dict.fromkeys(keys, PhraseFacts())
        others = max(kb.state(self._db).resources - 1, 1)
        named = catalog.named({key for forms in keys.values() for key in forms if key})
        facts = {}
        for phrase, forms in keys.items():
            entries = [
                entry
                for key in forms
                for entry in named.get(key, ())
                if key_of(entry.name) == key and (not entry.foreign or entry.name == entry.label)
            ]
            kinds = {entry.kind for entry in entries}
            degree = max((e.degree for e in entries if e.kind != "property"), default=0)
            facts[phrase] = PhraseFacts(
                "thing" in kinds, degree / others, "class" in kinds, "property" in kinds
            )
        return facts

    def properties_around(self, iris: Iterable[str]) -> list[PropertyUse]:
        """The properties that can be followed from each resource, without reading a hub's edges."""
        return [PropertyUse(**row) for row in kb_lookup.properties_around(self._db, set(iris))]

    def literals(self, iris: Iterable[str]) -> list[Attribute]:
        """The dates, amounts and texts that the base has of these resources."""
        rows = (list(row.values()) for row in kb.literals(self._db, set(iris)))
        return [Attribute(iri, name, tag, Datum(*rest)) for iri, name, tag, *rest in rows]

    def _load(self, report: FileReport) -> None:
        dump = Dump(Path(report.path))
        content, path = _content_id(dump.path), _stored_path(dump.path)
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
                self._remove(earlier)
                report.outcome = "replaced"

    def _place(self, stored: StoredDump) -> tuple[int, bool]:
        """How many of a known file's triples are done, and whether it needs its literals alone."""
        if not stored.lacks_literals:
            return stored.triples, False
        if (done := kb.reopen_dump(self._db, stored.id)) is not None:
            return done, True
        # Release 0.1.0 left it half loaded.
        self._remove(stored)
        return 0, False

    def _load_query(self, query: str, rows: list[targets.Selected]) -> FileReport:
        id, text = _query_id(query), query.strip()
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
        writing: Future[None] | None = None
        with ThreadPoolExecutor(1) as writer:
            while read := list(islice(triples, TRIPLES_A_BATCH)):
                batch = batch_of(read, content)
                if only_literals:
                    batch = kb.Batch((), {}, batch.literals)
                if writing:
                    writing.result()
                else:
                    kb.open_dump(self._db, content, _stored_path(dump.path))
                self._progress(task, min(dump.position, size - 1), size)
                start, report.triples = report.triples, report.triples + len(read)
                writing = writer.submit(kb.add, self._db, content, start, report.triples, batch)
            if writing:
                writing.result()
        self._progress(task, size, size)

    def _remove(self, dump: StoredDump) -> None:
        total = kb.state(self._db).resources
        name = "a query's names" if dump.is_query else Path(dump.path).name
        self._follow(kb.remove_dump(self._db, dump.id), f"Removing {name}", total)

    def _settle(self) -> None:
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


def _stored_path(path: Path) -> str:
    return str(path.resolve()).encode(errors="backslashreplace").decode()


def _query_id(query: str) -> str:
    return kb.QUERY + digest(*query.strip().removesuffix(";").split())


def _chosen_query(dumps: list[StoredDump], query: str) -> StoredDump:
    for dump in dumps:
        if dump.id == _query_id(query):
            return dump
    raise InputError(
        "this query is not in the base", remedy="`cgneo kb status` lists those that are."
    )


def _chosen(dumps: list[StoredDump], path: Path) -> list[StoredDump]:
    found = [dump for dump in dumps if Path(dump.path).is_relative_to(_stored_path(path))]
    if not found:
        found = [dump for dump in dumps if Path(dump.path).name == str(path)]
        if len({dump.path for dump in found}) > 1:
            remedy = f"Give one of {', '.join(dump.path for dump in found)}."
            raise InputError("several dumps have this name", place=str(path), remedy=remedy)
    if not found:
        remedy = "`cgneo kb status` lists those that are."
        raise InputError("not in the knowledge base", place=str(path), remedy=remedy)
    return found
