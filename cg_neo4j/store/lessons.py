"""The versions of each taught sentence or query, of which the last is in force.

Teaching, undoing and forgetting all rewrite that list. Bundled versions stand before the user's
own, so the order in which the two were taught does not matter.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol, Self

from cg_neo4j.progress import Progress, silent
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Database, Reader, Transaction
from cg_neo4j.text.tokens import digest

BATCH = 250
_CYPHER = statements("lessons")


@dataclass(frozen=True, slots=True)
class StoredExample:
    """One version of an example: its canonical JSON `record`, under the `key` of its text."""

    key: str
    record: str
    starter: bool = False

    @property
    def id(self) -> str:
        return digest(self.record, "starter" if self.starter else "")

    @property
    def checksum(self) -> int:
        """A number whose sum over the lessons identifies them, in whatever order they came."""
        return int(self.id[:10], 16)


@dataclass(frozen=True, slots=True)
class Taught:
    """How many examples were new, took another's place, or changed nothing."""

    added: int = 0
    replaced: int = 0
    unchanged: int = 0

    def __add__(self, other: Self) -> "Taught":
        return Taught(
            self.added + other.added,
            self.replaced + other.replaced,
            self.unchanged + other.unchanged,
        )


class Shelf(Protocol):
    """Where the lessons of one topic, such as sentences, are kept while they are in force."""

    topic: str

    def active(self, reader: Reader, keys: list[str]) -> list[StoredExample]: ...

    def exchange(self, tx: Transaction, old: list[StoredExample], new: list[StoredExample]) -> None:
        """Delete the old lessons and create the new ones."""


Change = Callable[[str, list[StoredExample]], list[StoredExample]]
Revision = tuple[list[StoredExample], list[StoredExample]]


def teach(
    db: Database, shelf: Shelf, lessons: Iterable[StoredExample], progress: Progress = silent
) -> Taught:
    """Put each lesson in force. Of several for one text, the user's last counts."""
    latest: defaultdict[str, dict[bool, StoredExample]] = defaultdict(dict)
    for lesson in lessons:
        latest[lesson.key][lesson.starter] = lesson

    def change(key: str, versions: list[StoredExample]) -> list[StoredExample]:
        for new in latest[key].values():
            if new.starter:
                versions = [new, *(old for old in versions if not old.starter)]
            else:
                versions = [*(old for old in versions if old != new), new]
        return versions

    taught = Taught()
    for before, after in revise(db, shelf, latest, change, progress=progress, verb="Learning"):
        same = bool(before) and before[-1].record == after[-1].record
        taught += Taught(not before, bool(before) and not same, same)
    if any(True in versions for versions in latest.values()):
        decide(db, shelf)
    return taught


def undo(db: Database, shelf: Shelf, key: str) -> bool:
    """Drop the version in force, which brings back the one before it. False if there was none."""
    [(before, _)] = revise(db, shelf, [key], lambda _, versions: versions[:-1])
    return bool(before)


def forget(
    db: Database,
    shelf: Shelf,
    wanted: Mapping[str, Collection[StoredExample] | None],
    dry_run: bool,
) -> list[StoredExample]:
    """Drop the given versions under each key, or all of them for None, and say which there were."""

    def change(key: str, versions: list[StoredExample]) -> list[StoredExample]:
        dropped = wanted[key]
        return [] if dropped is None else [old for old in versions if old not in dropped]

    revisions = revise(db, shelf, wanted, change, dry_run=dry_run)
    return [old for before, after in revisions for old in before if old not in after]


def bundled(db: Database, shelf: Shelf) -> list[StoredExample]:
    """The starter's lessons, in force or not, whichever release of the starter they came from."""
    keys = [row["key"] for row in db.read(_CYPHER["bundled"])]
    stored = _planned(db, shelf, keys, lambda _, versions: versions)
    return [lesson for versions, _ in stored for lesson in versions if lesson.starter]


def undecided(reader: Reader) -> list[str]:
    """The topics on which the starter was never taken whole, nor forgotten."""
    return [row["topic"] for row in reader.read(_CYPHER["undecided"] + _CYPHER["topics"])]


def awaiting_starter(reader: Reader) -> list[str]:
    """The `undecided` topics, but for those on which the user has taught their own alone."""
    query = _CYPHER["undecided"] + _CYPHER["awaiting_starter"] + _CYPHER["topics"]
    return [row["topic"] for row in reader.read(query)]


def decide(db: Database, shelf: Shelf) -> None:
    """From now on, the starter comes to this shelf only when it is asked for."""
    db.write(_CYPHER["decide"], topic=shelf.topic)


def leave_undecided(db: Database, topics: list[str]) -> None:
    db.write(_CYPHER["leave_undecided"], topics=topics)


def revise(
    db: Database,
    shelf: Shelf,
    keys: Collection[str],
    change: Change,
    *,
    dry_run: bool = False,
    progress: Progress = silent,
    verb: str = "Revising",
) -> list[Revision]:
    """Apply a change to each key's versions, in batches, and give them before and after."""
    ordered = sorted(keys)
    revisions: list[Revision] = []
    for at in range(0, len(ordered), BATCH):
        batch = ordered[at : at + BATCH]

        def work(tx: Transaction, batch: list[str] = batch) -> list[Revision]:
            return revise_in(tx, shelf, batch, change)

        revisions += _planned(db, shelf, batch, change) if dry_run else db.transaction(work)
        if len(ordered) > BATCH:
            progress(f"{verb} {shelf.topic} examples", len(revisions), len(ordered))
    return revisions


def revise_in(tx: Transaction, shelf: Shelf, keys: list[str], change: Change) -> list[Revision]:
    """One batch of `revise`, inside a transaction that may do more."""
    revisions = _planned(tx, shelf, keys, change)
    swapped = [
        (before[-1:], after[-1:]) for before, after in revisions if before[-1:] != after[-1:]
    ]
    if swapped:
        old = [lesson for before, _ in swapped for lesson in before]
        shelf.exchange(tx, old, [lesson for _, after in swapped for lesson in after])
    histories = [
        {"key": key, "versions": [{"record": v.record, "starter": v.starter} for v in after[:-1]]}
        for key, (before, after) in zip(keys, revisions, strict=True)
        if before[:-1] != after[:-1]
    ]
    if histories:
        tx.run(_CYPHER["set_replaced"], topic=shelf.topic, histories=histories)
    return revisions


def _planned(reader: Reader, shelf: Shelf, keys: list[str], change: Change) -> list[Revision]:
    versions: defaultdict[str, list[StoredExample]] = defaultdict(list)
    replaced = reader.read(_CYPHER["replaced"], topic=shelf.topic, keys=keys)
    for lesson in [*(StoredExample(**row) for row in replaced), *shelf.active(reader, keys)]:
        versions[lesson.key].append(lesson)
    return [(versions[key], change(key, versions[key])) for key in keys]
