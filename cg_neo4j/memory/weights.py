"""The cache of fitted weights, which can always be rebuilt from the stored examples."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar

from filelock import FileLock

from cg_neo4j.errors import CgneoError


class Saveable(Protocol):
    def save(self, path: Path) -> None: ...


class Outrun(Exception):
    """The examples changed while they were fetched, so weights would go under the wrong key."""


T = TypeVar("T", bound=Saveable)


def cached(home: Path, name: str, key: str, load: Callable[[Path], T], fit: Callable[[], T]) -> T:
    """Load the weights that `key` identifies, or fit them if they are missing or damaged.

    One set is kept under each `name`, so a refit leaves no trace of a forgotten example.
    """
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = home / "weights" / name
    folder.parent.mkdir(mode=0o700, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if (folder / key).exists():
            try:
                return load(folder / key)
            except CgneoError:
                pass
        fitted = fit()
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        fitted.save(folder / "partial")
        (folder / "partial").rename(folder / key)
        return fitted


def drop(home: Path, name: str) -> None:
    """Delete what is kept under a name, which may have learned from a forgotten example."""
    folder = home / "weights" / name
    if folder.exists():
        with FileLock(folder.with_suffix(".lock")):
            shutil.rmtree(folder, ignore_errors=True)
