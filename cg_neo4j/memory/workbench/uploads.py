"""Reading files and texts that come with no path, and parsing stored text again, as jobs."""

from dataclasses import replace
from itertools import count
from pathlib import PurePosixPath
from typing import Literal

from cg_neo4j import sources
from cg_neo4j.errors import InputError
from cg_neo4j.graph.documents import Document, Drawing
from cg_neo4j.memory.api import Memory
from cg_neo4j.memory.preparing import ReadReport
from cg_neo4j.memory.reading import Run
from cg_neo4j.memory.storing import READING
from cg_neo4j.memory.workbench.background import JobOutcome
from cg_neo4j.progress import Progress
from cg_neo4j.sources import Item
from cg_neo4j.store import documents, files, library
from cg_neo4j.store.versions import text_hash_of
from cg_neo4j.text.sentences import split

Existing = Literal["refuse", "replace", "keep"]
"""What to do when other text was uploaded under a file's name: "keep" gives it a new name."""

_ADDRESS = "upload:/"
_MAX_NAME = 255
#: A report lists so many faults, and as many notes.
_MOST_MESSAGES = 20


def file_name(name: str) -> str:
    """An upload's name without its folders. It is never used as a path."""
    name = name.replace("\\", "/").rpartition("/")[2].strip()
    if not name or len(name) > _MAX_NAME or not " ".join(name.split()).isprintable():
        remedy = f"Use up to {_MAX_NAME} printable characters."
        raise InputError(f"{name[:60]!r} cannot be the name of a file", remedy=remedy)
    return name


def read_file(
    memory: Memory,
    name: str,
    content: bytes,
    text_column: str | None,
    existing: Existing,
    progress: Progress,
) -> JobOutcome:
    """A file is known by its name. Two folders may each have a notes.txt, hence `existing`."""
    progress("Opening the file", 0, None)
    path = PurePosixPath(name)
    for number in count(2):
        items = list(sources.uploaded(name, _ADDRESS + name, content, text_column))
        new = {text_hash_of(item) for item in items if isinstance(item, Document | Drawing)}
        held = files.held(memory.database, [_ADDRESS + name]).get(_ADDRESS + name, [])
        if existing == "replace" or not new or new >= {h.text_hash for h in held if not h.retired}:
            break
        if existing == "refuse":
            message = f"{name}: a file of this name was uploaded before, with other text"
            return JobOutcome(errors=[message], clashes=True)
        name = f"{path.stem} ({number}){path.suffix}"
    return _read(memory, items, progress)


def read_text(memory: Memory, text: str, title: str, progress: Progress) -> JobOutcome:
    """A text is known by its content. With no title, it takes its first words."""
    words = text.split(maxsplit=8)
    title = " ".join(title.split()) or " ".join(words[:8])[:80] + "…" * (len(words) > 8)
    items = sources.uploaded("pasted.txt", None, text.encode(errors="replace"), None)
    titled = [replace(one, title=title) if isinstance(one, Document) else one for one in items]
    return _read(memory, titled, progress)


def update(memory: Memory, progress: Progress) -> JobOutcome:
    """As `Memory.reparse`."""
    total = library.outdated(memory.database, memory.parser().learner)
    return _outcome(_run(memory, total, progress).reparse(), None)


def _read(memory: Memory, items: list[Item], progress: Progress) -> JobOutcome:
    texts = [item for item in items if isinstance(item, Document)]
    total = sum(len(split(each.text)) for each in texts)
    report = _run(memory, total, progress).read(items, lines=False)
    stored = documents.headers(memory.database, [each.key for each in texts[:1]])
    return _outcome(report, next((header["id"] for header in stored.values()), None))


def _run(memory: Memory, sentences: int, progress: Progress) -> Run:
    def counted(task: str, done: int, total: int | None) -> None:
        progress(task, done, sentences if task == READING else total)

    counted(READING, 0, None)
    return Run(memory.database, memory.parser(), counted)


def _outcome(report: ReadReport, first: str | None) -> JobOutcome:
    errors, notes = (
        [*map(str, each[:_MOST_MESSAGES])]
        + [f"and {len(each) - _MOST_MESSAGES:,} more"] * (len(each) > _MOST_MESSAGES)
        for each in (report.errors, [*report.skipped, *report.retired])
    )
    return JobOutcome(report.documents, first, report.sentences, report.unchanged, errors, notes)
