"""Finding, reading and safely replacing users' files."""

import os
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from cg_neo4j.errors import InputError

MAX_FILE_BYTES = 200_000_000


def files_under(path: Path, suffixes: Collection[str]) -> list[Path]:
    """The path itself, or a folder's visible files with one of the suffixes, at any depth."""
    if not path.is_dir():
        return [path]
    found = sorted(
        file
        for file in path.rglob("*")
        if file.suffix.lower() in suffixes
        and not file.is_dir()
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    )
    if not found:
        raise InputError(f"the folder has no {', '.join(sorted(suffixes))} file", place=str(path))
    return found


def read_bytes(path: Path) -> bytes:
    """A file's content, or standard input's for `-`. An error leaves the name to the caller."""
    try:
        if str(path) == "-":
            content = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
            if len(content) <= MAX_FILE_BYTES:
                return content
        elif path.stat().st_size <= MAX_FILE_BYTES:
            with path.open("rb") as file:
                # A pipe or a device has no size, so it is cut off just past the limit.
                content = file.read(-1 if path.is_file() else MAX_FILE_BYTES + 1)
            if len(content) <= MAX_FILE_BYTES:
                return content
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from error
    raise InputError(f"over the limit of {MAX_FILE_BYTES // 10**6} MB", remedy="Split the file.")


def decoded(content: bytes) -> str:
    """UTF-8, with or without its byte-order mark, as text whose lines end in a line feed."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError("not UTF-8", place=f"line {line}", remedy="Save it as UTF-8.") from error
    if "\0" in text:
        raise InputError("not UTF-8 text: it holds null bytes", remedy="Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decoded(read_bytes(path))


@contextmanager
def replacing(path: Path, mode: int | None = None) -> Iterator[BinaryIO]:
    """Write a file that takes the place of `path` only once it is whole.

    It has the permissions of `mode`, else those of the file that it replaces.
    """
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
        return
    path = path.resolve()
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with partial.open("wb") as file:
            if mode or path.exists():
                partial.chmod(mode or path.stat().st_mode)
            yield file
        partial.replace(path)
    except OSError as error:
        if error.filename in (None, str(partial)):
            error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)
