"""Where content comes from, and the limits that hold for every format."""

import os
from dataclasses import dataclass
from pathlib import Path

from cg_neo4j.errors import InputError, UsageError
from cg_neo4j.graph.documents import Document, Drawing, Skipped
from cg_neo4j.text.tokens import digest

Item = Document | Drawing | Skipped | InputError

MAX_MARKUP_BYTES = 20_000_000
MAX_DOCUMENT_CHARACTERS = 20_000_000
MAX_DOCUMENT_WORDS = 250_000
"""A document is held whole while its entities are gathered, which bounds its length."""
MAX_NESTING = 100
MAX_ELEMENT_NESTING = 1_000


@dataclass(frozen=True, slots=True)
class Origin:
    """A file, a URL or a pipe, with the user's choices for reading it.

    `place` is as the user gave it, for messages. `address` is the resolved path or the URL; a pipe
    has none. `name` holds no folder.
    """

    place: str
    name: str
    address: str | None
    text_column: str | None = None
    lines: bool = False

    def identify(self, content: str) -> tuple[str, str]:
        """The source and the name of a content that has no id of its own."""
        if self.address:
            return self.address, self.name
        return digest(content), f"{self.name}#{digest(content)[:8]}"


def address_of(path: str | Path) -> str:
    """What a file or folder is known by: its resolved path, as the host has it if it is mounted."""
    real, (inside, outside) = os.path.realpath(path), _mount()
    if inside and is_within(real, inside):
        real = outside + real.removeprefix(inside)
    return printable(real)


def is_gone(address: str) -> bool:
    """Whether this is the path of a file that is surely not there any more."""
    inside, outside = _mount()
    if inside and is_within(address, outside):
        address = inside + address.removeprefix(outside)
    elif inside:
        # The host's other folders are out of sight, and no file is known by the mount point now.
        return is_within(address, inside)
    # A name whose bytes are not UTF-8 is stored with escapes, under which no file is found.
    if not Path(address).is_absolute() or "\\udc" in address:
        return False
    try:
        Path(address).stat()
    except (OSError, ValueError) as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def is_within(address: str, folder: str) -> bool:
    return address == folder or address.startswith(as_folder(folder))


def as_folder(address: str) -> str:
    """What the addresses of a folder's files start with."""
    return address.rstrip(os.sep) + os.sep


def _mount() -> tuple[str, str]:
    """A container's mount point, and the host's folder that is mounted there. Or nothing, twice."""
    setting = os.environ.get("CGNEO_MOUNT", "")
    inside, _, outside = (part.rstrip("/\\") for part in setting.partition("="))
    if setting and not (inside and outside):
        remedy = "Name the mount point and the host's folder, as in /documents=/home/ada/notes."
        raise UsageError(f"CGNEO_MOUNT is {setting!r}", remedy=remedy)
    return inside and os.path.realpath(inside), outside


def printable(path: str | Path) -> str:
    """A name whose bytes are not UTF-8, in a form that can be stored and is still its own."""
    return str(path).encode(errors="backslashreplace").decode()


def check_markup_size(content: bytes) -> None:
    if len(content) > MAX_MARKUP_BYTES:
        message = f"over the limit of {MAX_MARKUP_BYTES // 10**6} MB for this format"
        raise InputError(message, remedy="Split the file.")


def too_deep(what: str, limit: int) -> InputError:
    return InputError(f"{what} nested deeper than the limit of {limit:,} levels")
