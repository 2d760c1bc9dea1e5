"""RDF dumps, streamed: N-Triples and Turtle, plain, .gz or .bz2.

The parser's own recovery is not enough: after one unclosed quote it loses the rest of the file.
So a dump is cut into statements here and parsed a block at a time, and a block that fails is
parsed again statement by statement.
"""

import bz2
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple
from urllib.parse import quote

import pyoxigraph

from cg_neo4j.errors import InputError

MAX_STATEMENT_CHARACTERS = 50_000_000
#: A file that starts with this many bad statements is not RDF.
MAX_BAD_START = 1_000

_FORMATS = {".nt": pyoxigraph.RdfFormat.N_TRIPLES, ".ttl": pyoxigraph.RdfFormat.TURTLE}
_COMPRESSIONS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys((".gz", ".gzip"), gzip.open),
    **dict.fromkeys((".bz2", ".bzip2"), bz2.open),
}
_STRING = pyoxigraph.Literal("").datatype
_BLOCK_CHARACTERS = 200_000
_REMEDY = "A dump is N-Triples (.nt) or Turtle (.ttl) in UTF-8: plain, gzip or bzip2."
# A bad IRI or short string is still one lexeme, up to the line's end if it is never closed, so no
# quotes inside it open a long string. Nor do apostrophes inside a word.
_LEXEME = re.compile(
    r"""\"\"\"|(?<!\w)'''|<<|<[^>\n]*+>?|"(?:[^"\\\n]++|\\.)*+"?|(?<!\w)'(?:[^'\\\n]++|\\.)*+'?|\\.|\#.*"""
)


class DumpTriple(NamedTuple):
    """IRIs are bare, and a blank node is `_:` and its number in the file.

    `language` is None unless the object is a literal, and "" where that has no language.
    `datatype` is empty for a resource and for a string.
    """

    subject: str
    predicate: str
    object: str
    language: str | None = None
    datatype: str = ""


class BadLine(NamedTuple):
    number: int
    cause: str


class _Line(NamedTuple):
    """`opens` says that it may start a statement: it is unindented, and in no long string."""

    number: int
    text: str
    opens: bool


def dumps_under(path: Path) -> tuple[list[Path], list[Path]]:
    """The path itself, or the dumps in a folder at any depth; and its other visible files."""
    if not path.is_dir():
        return [path], []
    files = sorted(
        file
        for file in path.rglob("*")
        if not file.is_dir() and not any(p.startswith(".") for p in file.relative_to(path).parts)
    )
    found = [file for file in files if _suffix(file) in _FORMATS]
    if not found:
        raise InputError("the folder has no dump", place=str(path), remedy=_REMEDY)
    return found, [file for file in files if _suffix(file) not in _FORMATS]


class Dump:
    """One file's triples and bad lines, in order. Errors leave naming the file to the caller."""

    def __init__(self, path: Path):
        if _suffix(path) not in _FORMATS:
            raise InputError("not the name of an RDF dump", remedy=_REMEDY)
        self.path = path
        #: How many of the file's bytes have been read.
        self.position = 0
        self._format = _FORMATS[_suffix(path)]
        # The name alone, so that no local folder shows in the IRIs that relative ones become.
        self._base = f"file:///{quote(path.name, errors='replace')}"
        self._prefixes = ""
        self._blanks: dict[str, str] = {}

    def __iter__(self) -> Iterator[DumpTriple | BadLine]:
        bad: list[BadLine] = []
        items = self._items()
        for item in items:
            if isinstance(item, DumpTriple):
                yield from bad
                yield item
                yield from items
                return
            bad.append(item)
            if len(bad) == MAX_BAD_START:
                break
        if bad:
            message = f"no triple could be read: {bad[0].cause}"
            raise InputError(message, place=f"line {bad[0].number}", remedy=_REMEDY)
        raise InputError("the file holds no triple")

    def _items(self) -> Iterator[DumpTriple | BadLine]:
        try:
            with self.path.open("rb") as file, _text(file, self.path) as text:
                block: list[list[_Line]] = []
                size = 0
                lines = enumerate(iter(lambda: text.readline(MAX_STATEMENT_CHARACTERS), ""), 1)
                for statement in _statements(lines, self._format == pyoxigraph.RdfFormat.TURTLE):
                    block.append(statement)
                    size += sum(len(line.text) for line in statement)
                    if size >= _BLOCK_CHARACTERS:
                        self.position = file.tell()
                        yield from self._salvaged(block)
                        block, size = [], 0
                yield from self._salvaged(block)
        except (OSError, EOFError, zlib.error) as error:
            if cause := getattr(error, "strerror", None):
                raise InputError(f"cannot be read: {cause}") from error
            raise InputError(f"cannot be unpacked: {error}", remedy="Fetch it again.") from error

    def _salvaged(self, statements: list[list[_Line]]) -> Iterator[DumpTriple | BadLine]:
        """All that can be read of some statements. A bad one gives no triple at all."""
        lines = [line for statement in statements for line in statement]
        try:
            triples = self._parsed(lines)
        except SyntaxError as error:
            # A statement that lacks its dot has taken in the next one, which may be good.
            parts = statements if len(statements) > 1 else _reopened(lines)
            if len(parts) > 1:
                for part in parts:
                    yield from self._salvaged([part])
            else:
                yield _bad_line(lines, error)
        else:
            yield from triples

    def _parsed(self, lines: list[_Line]) -> list[DumpTriple]:
        text = self._prefixes + "".join(line.text for line in lines)
        content = text.encode(errors="surrogateescape")
        parser = pyoxigraph.parse(content, self._format, base_iri=self._base)
        quads = list(parser)
        self._base = parser.base_iri or self._base
        # On one line, so that the parser's line numbers stay those of the text.
        self._prefixes = "".join(f"PREFIX {p}: <{iri}> " for p, iri in parser.prefixes.items())
        triples = []
        for quad in quads:
            subject, predicate, value = self._name(quad.subject), quad.predicate.value, quad.object
            if isinstance(value, pyoxigraph.Literal):
                language = value.language or ""
                datatype = "" if language or value.datatype == _STRING else value.datatype.value
                triples.append(DumpTriple(subject, predicate, value.value, language, datatype))
            else:
                triples.append(DumpTriple(subject, predicate, self._name(value)))
        return triples

    def _name(self, node: pyoxigraph.NamedNode | pyoxigraph.BlankNode | pyoxigraph.Triple) -> str:
        if isinstance(node, pyoxigraph.NamedNode):
            return node.value
        # The parser names anonymous nodes at random; numbers are the same in every reading.
        return self._blanks.setdefault(str(node), f"_:{len(self._blanks)}")


def _suffix(path: Path) -> str:
    inner = path.with_suffix("") if path.suffix.lower() in _COMPRESSIONS else path
    return inner.suffix.lower()


def _text(file: BinaryIO, path: Path) -> io.TextIOWrapper:
    stream = _COMPRESSIONS.get(path.suffix.lower(), io.BufferedReader)(file)
    # Bytes that are not UTF-8 pass through to the parser, which rejects their line alone.
    return io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape")


def _statements(lines: Iterable[tuple[int, str]], turtle: bool) -> Iterator[list[_Line]]:
    """Each line of N-Triples; or Turtle, cut after the lines that end in a closing dot."""
    statement: list[_Line] = []
    size = opened = 0
    quotes = None
    for number, line in lines:
        statement.append(_Line(number, line, quotes is None and not line[0].isspace()))
        size += len(line)
        if size >= MAX_STATEMENT_CHARACTERS:
            raise InputError(
                f"a statement is over the limit of {MAX_STATEMENT_CHARACTERS:,} characters",
                place=f"line {statement[0].number}",
                remedy="Look for an unclosed long string.",
            )
        if turtle:
            if not quotes or quotes in line:
                opened = len(statement)
            syntax, quotes = _syntax(line, quotes)
            if quotes or not syntax.rstrip().endswith("."):
                continue
        yield statement
        statement, size = [], 0
    if quotes:
        # The long string is never closed, so the lines after it were not part of it.
        yield statement[:opened]
        yield from _statements(((x.number, x.text) for x in statement[opened:]), turtle)
    elif statement:
        yield statement


def _syntax(line: str, quotes: str | None) -> tuple[str, str | None]:
    """What follows a line's last IRI or string, up to its comment; and a long string left open."""
    at = 0
    while True:
        if quotes:
            closed = re.compile(rf"(?:[^\\]|\\.)*?{quotes}", re.DOTALL).match(line, at)
            if not closed:
                return "", quotes
            at, quotes = closed.end(), None
        found = _LEXEME.search(line, at)
        if not found:
            return line[at:], None
        lexeme = found.group()
        if lexeme[0] == "#":
            return line[at : found.start()], None
        at, quotes = found.end(), lexeme if lexeme in ('"""', "'''") else None


def _reopened(lines: Iterable[_Line]) -> list[list[_Line]]:
    parts: list[list[_Line]] = []
    for line in lines:
        if not parts or (line.opens and line.text[0] not in "#.;,])"):
            parts.append([])
        parts[-1].append(line)
    return parts


def _bad_line(lines: list[_Line], error: SyntaxError) -> BadLine:
    # A missing dot is noticed only after the statement, but belongs to its last line.
    seen = lines[: error.lineno or 1]
    line = next((x for x in reversed(seen) if x.text.strip()[:1] not in ("", "#")), seen[-1])
    cause = re.sub(r"^Parser error [^:]*: ", "", error.msg)
    return BadLine(line.number, " ".join(cause.split())[:200])
