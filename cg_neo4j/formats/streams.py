"""The text of a file of any size, decoded a block at a time."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO

from cg_neo4j.errors import InputError
from cg_neo4j.formats.files import MAX_FILE_BYTES, decoded, unfenced
from cg_neo4j.spilling import scratch_space

BLOCK = 1_000_000
"""So much is held at a time, in bytes or in characters, and then the rest of its last line."""
_WIDE = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


@contextmanager
def text_of(file: IO[bytes]) -> Iterator[IO[str]]:
    """What `decoded` gives, as a file that can be read again from its start."""
    with SpooledTemporaryFile(2 * BLOCK, "w+", encoding="utf-8", newline="\n") as text:
        for block in map(decoded, _blocks(file)):
            with scratch_space():
                text.write(block)
        text.seek(0)
        yield text


@contextmanager
def rewindable(pipe: IO[bytes]) -> Iterator[IO[bytes]]:
    """A copy of what a pipe gives. It has a limit, since a pipe may never end."""
    with SpooledTemporaryFile(2 * BLOCK) as file:
        while block := pipe.read(BLOCK):
            check_size(file.tell() + len(block))
            with scratch_space():
                file.write(block)
        file.seek(0)
        yield file


def check_size(size: int, what: str = "") -> None:
    if size > MAX_FILE_BYTES:
        message = f"{what}over the limit of {MAX_FILE_BYTES // 10**6} MB"
        raise InputError(message, remedy="Split it.")


def without_fence(text: IO[str]) -> IO[str]:
    """As `unfenced`, for data of a size that somebody may have pasted."""
    head = text.read(BLOCK)
    text.seek(0)
    return io.StringIO(unfenced(head), newline="") if len(head) < BLOCK else text


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    """Whole lines. A byte-order mark holds for every block."""
    start = file.read(4)
    file.seek(0)
    if wide := next((name for mark, name in _WIDE.items() if start.startswith(mark)), None):
        yield from _narrowed(file, wide)
        return
    mark = codecs.BOM_UTF8 * start.startswith(codecs.BOM_UTF8)
    file.seek(len(mark))
    while block := file.read(BLOCK):
        block += file.readline(MAX_FILE_BYTES)
        check_size(len(block), "a line is ")
        yield mark + block


def _narrowed(file: IO[bytes], encoding: str) -> Iterator[bytes]:
    text = io.TextIOWrapper(file, encoding)
    try:
        while block := text.read(BLOCK) + text.readline(MAX_FILE_BYTES):
            check_size(len(block), "a line is ")
            yield block.encode()
    except UnicodeError as error:
        message = f"damaged, or not text in {encoding.upper()}"
        raise InputError(message, remedy="Save it as UTF-8.") from error
    finally:
        text.detach()
