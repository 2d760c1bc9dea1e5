"""Verdicts that go through only if nobody else has given one on the same text meanwhile."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from cg_neo4j.graph import Graph
from cg_neo4j.store import examples, lessons
from cg_neo4j.store.database import Database, Transaction
from cg_neo4j.store.lessons import Shelf, StoredExample
from cg_neo4j.text.tokens import digest

T = TypeVar("T")


class Outdated(Exception):
    """The verdicts are no longer those that the edit was made over. Nothing was written."""


@dataclass(frozen=True, slots=True)
class TextVerdicts:
    """All that was said about one text: its taught versions, the last in force, and rejections."""

    taught: tuple[StoredExample, ...]
    rejected: tuple[StoredExample, ...]

    @property
    def version(self) -> str:
        """Empty where nothing was said. It depends on content alone, so an undo restores it."""
        if not (self.taught or self.rejected):
            return ""
        return digest(*(v.id for v in self.taught), "not", *(r.id for r in self.rejected))


@dataclass(frozen=True, slots=True)
class Edit:
    shelf: Shelf
    key: str
    before: TextVerdicts
    after: TextVerdicts


def verdicts(db: Database, shelf: Shelf, key: str) -> TextVerdicts:
    """The verdicts at present. It takes no lock, so a long write elsewhere does not delay it."""
    [(taught, _)] = lessons.revise(db, shelf, [key], lambda _, same: same, dry_run=True)
    return TextVerdicts(tuple(taught), _rejected(db, shelf, key))


def teach(db: Database, shelf: Shelf, lesson: StoredExample, version: str) -> Edit:
    """Put a lesson in force. If it already is, any version will do: a save may be resent."""

    def write(tx: Transaction, before: TextVerdicts) -> None:
        if before.taught[-1:] != (lesson,):
            _check(before, version)
            _set(tx, shelf, lesson.key, (*(v for v in before.taught if v != lesson), lesson))

    return _edit(db, shelf, lesson.key, write)


def reject(db: Database, graph: Graph, version: str) -> Edit:
    def write(tx: Transaction, before: TextVerdicts) -> None:
        _check(before, version)
        examples.reject(_Within(tx), graph)

    return _edit(db, examples.SENTENCES, examples.lesson_of(graph).key, write)


def revert(db: Database, edit: Edit) -> None:
    """Bring back exactly what was there before an edit."""

    def write(tx: Transaction, now: TextVerdicts) -> None:
        _check(now, edit.after.version)
        examples.drop_rejections(tx, [r for r in now.rejected if r not in edit.before.rejected])
        for pardoned in edit.before.rejected:
            if pardoned not in now.rejected:
                examples.reject(_Within(tx), examples.graph_of(pardoned))
        _set(tx, edit.shelf, edit.key, edit.before.taught)

    _edit(db, edit.shelf, edit.key, write)


def _edit(
    db: Database, shelf: Shelf, key: str, write: Callable[[Transaction, TextVerdicts], None]
) -> Edit:
    def seen(tx: Transaction) -> TextVerdicts:
        [(taught, _)] = lessons.revise_in(tx, shelf, [key], lambda _, same: same)
        return TextVerdicts(tuple(taught), _rejected(tx, shelf, key))

    def work(tx: Transaction) -> Edit:
        before = seen(tx)
        write(tx, before)
        return Edit(shelf, key, before, seen(tx))

    return db.transaction(work)


def _rejected(reader: Database | Transaction, shelf: Shelf, key: str) -> tuple[StoredExample, ...]:
    found = examples.rejections(reader) if shelf is examples.SENTENCES else []
    return tuple(lesson for lesson in found if lesson.key == key)


def _check(found: TextVerdicts, version: str) -> None:
    if found.version != version:
        raise Outdated


def _set(tx: Transaction, shelf: Shelf, key: str, taught: tuple[StoredExample, ...]) -> None:
    lessons.revise_in(tx, shelf, [key], lambda _key, _old: list(taught))


class _Within(Database):
    """Lets a write that opens a transaction of its own join one that is open."""

    def __init__(self, tx: Transaction):
        self._tx = tx

    def transaction(self, work: Callable[[Transaction], T], only: Iterable[str] | None = None) -> T:
        return work(self._tx)
