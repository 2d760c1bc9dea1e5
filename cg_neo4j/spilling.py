"""A list and a mapping that go to temporary files as they grow, so that memory does not.

The files have no names, so nothing is left of them however the process ends.
"""

import pickle
import sqlite3
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Generic, TypeVar

from cg_neo4j.errors import CgneoError

T = TypeVar("T")

_CHUNK = 32
"""So many items are written at a time. A shorter list never reaches the disk."""


@contextmanager
def scratch_space() -> Iterator[None]:
    """Around the writing of a temporary file."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        message = f"a temporary file cannot be written: {getattr(error, 'strerror', error)}"
        raise CgneoError(message, remedy="Set TMPDIR to a folder with more room.") from error


class Spool(Generic[T]):
    """Items in order, which can be gone through any number of times."""

    def __init__(self, items: Iterable[T] = ()):
        self._last: list[T] = []
        self._file: IO[bytes] | None = None
        self._end = 0
        for item in items:
            self.append(item)

    def append(self, item: T) -> None:
        if len(self._last) == _CHUNK:
            with scratch_space():
                if self._file is None:
                    self._file = tempfile.TemporaryFile()  # noqa: SIM115
                    weakref.finalize(self, self._file.close)
                self._file.seek(self._end)
                pickle.dump(self._last, self._file)
                self._file.flush()
                self._last, self._end = [], self._file.tell()
        self._last.append(item)

    def __iter__(self) -> Iterator[T]:
        at = 0
        while self._file and at < self._end:
            self._file.seek(at)
            chunk, at = pickle.load(self._file), self._file.tell()
            yield from chunk
        yield from self._last


class Ledger(Generic[T]):
    """Values by their keys. None is no value."""

    def __init__(self) -> None:
        # With no name, SQLite keeps a database in its cache of 2 MB until it outgrows that.
        self._db = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._db.close)
        self._db.execute("CREATE TABLE entries (key PRIMARY KEY, value) WITHOUT ROWID")

    def get(self, key: str) -> T | None:
        row = self._db.execute("SELECT value FROM entries WHERE key = ?", [_bytes(key)]).fetchone()
        value: T | None = row and pickle.loads(row[0])
        return value

    def __setitem__(self, key: str, value: T) -> None:
        with scratch_space():
            self._db.execute(
                "REPLACE INTO entries VALUES (?, ?)", [_bytes(key), pickle.dumps(value)]
            )


def _bytes(key: str) -> bytes:
    return key.encode(errors="surrogatepass")
