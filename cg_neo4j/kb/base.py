"""`memory.kb`: loading RDF as the knowledge base, asking about it, and removing it."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cg_neo4j.errors import InputError
from cg_neo4j.formats.dumps import dumps_under
from cg_neo4j.formats.literals import Datum
from cg_neo4j.kb.catalog import StoredCatalog
from cg_neo4j.kb.loading import FileReport, Loader, query_id, stored_path
from cg_neo4j.linking.names import key_of
from cg_neo4j.progress import Progress, silent
from cg_neo4j.store import kb, kb_lookup, targets
from cg_neo4j.store.database import Database
from cg_neo4j.store.kb import StoredDump
from cg_neo4j.text.inflection import singulars

STARTER = Path(__file__).parent.parent / "starter" / "base.ttl"
"""A small base about the things in the demo's text."""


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
        self._loader = Loader(database, progress)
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
                self._loader.remove(dump)
        for report in reports:
            try:
                self._loader.load(report)
            except InputError as error:
                report.outcome, report.error = "failed", str(error.at(report.path))
        if cypher is not None and rows is not None:
            reports.append(self._loader.load_query(cypher, rows))
        self._loader.settle()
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
            self._loader.remove(dump)
        self._loader.settle()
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


def _chosen_query(dumps: list[StoredDump], query: str) -> StoredDump:
    for dump in dumps:
        if dump.id == query_id(query):
            return dump
    raise InputError(
        "this query is not in the base", remedy="`cgneo kb status` lists those that are."
    )


def _chosen(dumps: list[StoredDump], path: Path) -> list[StoredDump]:
    found = [dump for dump in dumps if Path(dump.path).is_relative_to(stored_path(path))]
    if not found:
        found = [dump for dump in dumps if Path(dump.path).name == str(path)]
        if len({dump.path for dump in found}) > 1:
            remedy = f"Give one of {', '.join(dump.path for dump in found)}."
            raise InputError("several dumps have this name", place=str(path), remedy=remedy)
    if not found:
        remedy = "`cgneo kb status` lists those that are."
        raise InputError("not in the knowledge base", place=str(path), remedy=remedy)
    return found
