"""From what the user named to the reader of each file."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, Any, BinaryIO, cast
from urllib.parse import urlsplit

from cg_neo4j.errors import InputError, UsageError
from cg_neo4j.formats import streams
from cg_neo4j.graph.documents import Document, Skipped
from cg_neo4j.sources.origin import Item, Origin, address_of, printable
from cg_neo4j.spilling import Ledger

# Each format's module, which is imported when a file needs it, and its suffixes.
_READERS = {
    "text": ("plain", ".txt .text"),
    "markdown": ("markdown", ".md .markdown .mdown"),
    "html": ("html", ".html .htm .xhtml"),
    "pdf": ("pdf", ".pdf"),
    "docx": ("word", ".docx"),
    "jsonl": ("jsonl", ".jsonl .ndjson .json"),
    "csv": ("table", ".csv"),
    "tsv": ("table", ".tsv .tab"),
    "feed": ("feed", ".rss .atom"),
    "cgif": ("drawing", ".cgif .cgf"),
}
FORMATS = tuple(_READERS)
_STREAMED = ("text", "jsonl", "csv", "tsv")
"""Their readers take a file of text, of any size. The others take the whole content as bytes."""
_HEAD = 8192
"""So many bytes show a content's format."""
_SUFFIXES = {suffix: name for name, (_, all_) in _READERS.items() for suffix in all_.split()}
_ALIASES = {suffix[1:]: name for suffix, name in _SUFFIXES.items()}
_MAYBE_FEEDS = (".xml", ".rdf")
_OTHER_NOTATIONS = {".lnf": "the linear form", ".cgx": "CharGer's XML", ".cogxml": "CoGXML"}
_SIGNATURES = {b"%PDF": "pdf", b"PK\x03\x04": "docx", b"\xd0\xcf\x11\xe0": "docx"}
_OPENINGS = {
    "html": re.compile(rb"(<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(!doctype html|html|head)\b", re.I),
    "feed": re.compile(rb"(?=<).*?<((\w+:)?(rss|feed)|channel)\b|<(rss|feed)\b", re.DOTALL),
    "jsonl": re.compile(rb'(\[\s*)?\{\s*"[^"\n]*"\s*:'),
}


def documents(
    inputs: Sequence[str | Path],
    *,
    text_column: str | None = None,
    format: str | None = None,
    lines: bool = False,
) -> Iterator[Item]:
    """What files, folders, URLs and "-" (standard input) hold, one file at a time.

    A fault is yielded, not raised, and the rest goes on. No source gets two texts. `format` is
    one of `FORMATS` and overrides every suffix. With `lines`, Markdown keeps its line ends, and a
    pipe is plain text whatever it starts with.
    """
    if format is not None:
        named, format = format, _ALIASES.get(format.lower(), format.lower())
        if format not in FORMATS:
            remedy = f"Choose from {', '.join(FORMATS)}."
            raise UsageError(f"there is no source format {named!r}", remedy=remedy)
    run = _Run(text_column, format, lines)
    return (item for given in inputs for item in run.read(given))


def uploaded(
    name: str, address: str | None, content: bytes, text_column: str | None = None
) -> Iterator[Item]:
    """What a file holds that is given by its content. Only its name's suffix is looked at."""
    suffix = PurePosixPath(name).suffix.lower()
    format = "feed" if suffix in _MAYBE_FEEDS else _SUFFIXES.get(suffix)
    if suffix and not format:
        remedy = f"Convert it to one of {' '.join(s.split()[0] for _, s in _READERS.values())}."
        return iter([InputError(f"{suffix} is not a type that is read", place=name, remedy=remedy)])
    origin = Origin(name, name, address, text_column)
    return _Run(text_column, format, False)._items(origin, BytesIO(content))


@dataclass
class _Run:
    text_column: str | None
    format: str | None
    lines: bool
    _visited: set[str] = field(default_factory=set)
    _first: Ledger[tuple[str, int]] = field(default_factory=Ledger)

    def read(self, given: str | Path) -> Iterator[Item]:
        if str(given) == "-":
            yield from self._items(self._origin("standard input", "stdin", None), sys.stdin.buffer)
        elif isinstance(given, str) and re.match("https?://", given, re.IGNORECASE):
            address = printable(re.sub("(?<=://)[^/]*@", "", given, count=1))
            yield from self._items(self._origin(address, address.split("/")[2], address), given)
        elif given == "":
            yield InputError("a path is empty")
        else:
            yield from self._walk(Path(given))

    def _origin(self, place: str, name: str, address: str | None) -> Origin:
        return Origin(place, name, address, self.text_column, self.lines)

    def _walk(self, top: Path) -> Iterator[Item]:
        waiting = [top]
        while waiting:
            path = waiting.pop()
            place, address = printable(path), address_of(path)
            try:
                if path is not top and (reason := self._passed_over(path)):
                    yield Skipped(place, reason)
                elif address in self._visited:
                    yield Skipped(place, "it has been read under another name, or was named twice")
                elif path.is_dir():
                    self._visited.add(address)
                    members = sorted(path.iterdir(), reverse=True)
                    waiting += members
                    if not members:
                        yield Skipped(place, "the folder is empty")
                elif path.exists() and not path.is_file():
                    with path.open("rb") as pipe:
                        yield from self._items(self._origin(place, "stdin", None), pipe)
                else:
                    self._visited.add(address)
                    yield from self._items(self._origin(place, printable(path.name), address), path)
            except OSError as error:
                yield InputError(f"cannot be read: {error.strerror}", place=place)

    def _passed_over(self, path: Path) -> str | None:
        """Why a member of a folder is not read."""
        suffix = path.suffix.lower()
        if path.name.startswith((".", "~$")):  # Word keeps such a file beside an open one.
            return "it is hidden"
        if path.is_dir():
            return None
        if path.exists() and not path.is_file():
            return "it is not a regular file"
        if self.format or suffix in _SUFFIXES:
            return None
        if suffix in _MAYBE_FEEDS:
            with path.open("rb") as file:
                return None if _opening(file.read(_HEAD)) == "feed" else "it is XML, but not a feed"
        return f"{suffix} is not a type that is read" if suffix else "it has no suffix"

    def _items(self, origin: Origin, given: Path | str | BinaryIO) -> Iterator[Item]:
        try:
            with _opened(given) as file:
                if all(block.isspace() for block in iter(partial(file.read, _HEAD), b"")):
                    yield Skipped(origin.place, "it is empty", origin.address)
                    return
                file.seek(0)
                format = self.format or self._format_of(given, file.read(_HEAD))
                items = _read(format, file, origin)
        except InputError as error:
            yield error.at(origin.place)
            return
        for item in items:
            if not isinstance(item, Document):
                yield item
            elif item.text.strip():
                yield self._once(item, origin, format)
            else:
                yield Skipped(origin.place, f"{item.name} has only markup or control characters")

    def _format_of(self, given: Path | str | BinaryIO, content: bytes) -> str:
        if isinstance(given, str):
            return _served_format(given, content)
        suffix = given.suffix.lower() if isinstance(given, Path) else ""
        if suffix in _MAYBE_FEEDS:
            return "feed"
        if not suffix:
            return "text" if self.lines else _opening(content)
        if suffix in _OTHER_NOTATIONS:
            message = f"the graphs are in {_OTHER_NOTATIONS[suffix]}, which is not read"
            raise InputError(message, place="line 1, column 1", remedy="Save them as CGIF.")
        if suffix not in _SUFFIXES:
            remedy = f"Convert it, or name its format with --source-format: {', '.join(FORMATS)}."
            raise InputError(f"{suffix} is not a type that is read", remedy=remedy)
        return _SUFFIXES[suffix]

    def _once(self, document: Document, origin: Origin, format: str) -> Item:
        """Keep a document from replacing another of the same run."""
        if not (first := self._first.get(document.source)):
            self._first[document.source] = origin.place, hash(document.text)
            return document
        place, text = first
        if text == hash(document.text):
            return document
        clash = f"{document.name} has the id of a document in {place}"
        # Feeds share stories, each with its own summary.
        if format == "feed":
            return Skipped(origin.place, clash)
        remedy = "Give each its own, or read this file alone to replace the other."
        return InputError(f"{clash}, but another text", place=origin.place, remedy=remedy)


def _opened(given: Path | str | BinaryIO) -> AbstractContextManager[IO[bytes]]:
    if isinstance(given, Path):
        return given.open("rb")
    if isinstance(given, str):
        from cg_neo4j.sources.web import fetch

        return BytesIO(fetch(given))
    return streams.rewindable(given)


def _reader_of(format: str) -> Callable[[Any, Origin], Iterable[Item]]:
    module = import_module(f"{__package__}.{_READERS[format][0]}")
    return cast(Callable[[Any, Origin], Iterable[Item]], module.read)


def _read(format: str, file: IO[bytes], origin: Origin) -> Iterable[Item]:
    """The items, which no longer need the file."""
    reader = _reader_of(format)
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    if format in _STREAMED:
        with streams.text_of(file) as text:
            return reader(text, origin)
    streams.check_size(size)
    return reader(file.read(), origin)


def _served_format(url: str, content: bytes) -> str:
    """A URL's suffix comes first, so that an error page is not stored in place of a file."""
    suffix, opening = PurePosixPath(urlsplit(url).path).suffix.lower(), _opening(content)
    named = "feed" if suffix in _MAYBE_FEEDS else _SUFFIXES.get(suffix)
    if named in ("pdf", "docx", "feed") or (named and opening in ("text", "jsonl")):
        return named
    return "html" if opening == "text" and content.lstrip().startswith(b"<") else opening


def _opening(content: bytes) -> str:
    """The format that a content with no suffix starts like."""
    if content[:4] in _SIGNATURES:
        return _SIGNATURES[content[:4]]
    start = content.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return next((name for name, pattern in _OPENINGS.items() if pattern.match(start)), "text")
