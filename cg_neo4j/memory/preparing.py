"""From a document's sentences to all that is stored of it. Nothing here reaches the database."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import tee
from typing import TYPE_CHECKING, NamedTuple, Protocol, Self

from cg_neo4j.agent.reader import Analysed
from cg_neo4j.errors import InputError
from cg_neo4j.extraction.documents import gather
from cg_neo4j.graph.documents import Document, Drawing, Skipped
from cg_neo4j.graph.entities import Correction
from cg_neo4j.graph.readings import Reading
from cg_neo4j.store import passages, structuring
from cg_neo4j.store.sentences import ReadingRows
from cg_neo4j.store.versions import Parsed, Version

if TYPE_CHECKING:
    from cg_neo4j.schemas.schema import Schema

#: Within a long document, progress is told after so many sentences.
_TOLD_EVERY = 32


@dataclass
class ReadReport:
    """What a read stored and removed, what it passed over, and what failed.

    `sentences` are those that were parsed, and `unchanged_sentences` the others of the documents
    that changed. `moved` counts files. `gone` are the sources that no longer exist, whose documents
    stay until they are forgotten. `retired` describes the user's additions whose nodes had to go.
    """

    documents: int = 0
    unchanged: int = 0
    removed: int = 0
    sentences: int = 0
    statements: int = 0
    without_statements: int = 0
    imported_graphs: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)
    unchanged_sentences: int = 0
    moved: int = 0
    gone: list[str] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)
    relations: int = 0

    def add(self, other: Self) -> None:
        for name, value in vars(other).items():
            vars(self)[name] += value


class Sentence(NamedTuple):
    """A sentence at its offset: a text to parse, or a stored graph and the `learner` of that."""

    start: int
    given: str | Reading
    learner: str | None = None


class Job(NamedTuple):
    """A document to store. Its entities are gathered from all its sentences, changed or not.

    `least` is the threshold of its relations, if the user gave one.
    """

    item: Document | Drawing
    lines: bool
    hash: str
    sentences: Sequence[Sentence] = ()
    corrections: Sequence[Correction] = ()
    least: float | None = None


class Analyser(Protocol):
    """A memory's parser, or its likeness on a worker."""

    @property
    def learner(self) -> str: ...

    @property
    def fast(self) -> bool: ...

    def schema(self) -> "Schema | None": ...

    def analysed(self, sentences: Iterable[str | Reading]) -> Iterator[Analysed]: ...


Prepared = tuple[Version, ReadReport]
Told = Callable[[int], object]
"""Is told how many sentences of the present document have been parsed."""


def prepared(parser: Analyser, jobs: Iterable[Job], told: Told) -> Generator[Prepared, None, None]:
    """The sentences of short documents are parsed together."""
    ahead, behind = tee(jobs)
    readings = parser.analysed(sentence.given for job in ahead for sentence in job.sentences)
    return (gathered(parser, job, readings, told) for job in behind)


def gathered(parser: Analyser, job: Job, readings: Iterator[Analysed], told: Told) -> Prepared:
    """Takes one of the `readings` for each of the job's sentences."""
    report, item = ReadReport(documents=1), job.item
    if isinstance(item, Drawing):
        report.imported_graphs = len(item.graphs)
        return Version.of_drawing(item), report
    good = list(_good(item, zip(job.sentences, readings, strict=False), report, told))
    analyses = [analysis for _, (_, analysis) in good]
    read = gather(
        item.text,
        [(sentence.start, reading) for sentence, (reading, _) in good],
        date=item.date,
        corrections=job.corrections,
        fast=parser.fast,
        with_relations=True,
        least_relation=job.least,
        analyses=analyses,
        schema=parser.schema(),
    )
    report.relations = len(read.relations)
    graphs = []
    for ((start, _, learner), _), (_, reading), structure in zip(
        good, read.sentences, structuring.of_document(read, job.corrections), strict=True
    ):
        parse = ReadingRows.of(reading, structure)
        graphs.append(Parsed(start, reading.text, parse, learner or parser.learner))
        if learner:
            report.unchanged_sentences += 1
        else:
            report.sentences += 1
            report.statements += len(reading.statements)
            report.without_statements += not reading.statements
    indexed = passages.of_document(read, analyses, item.title, job.lines, parser.fast)
    return Version(item, job.lines, job.hash, graphs, indexed, job.least), report


def _good(
    document: Document, read: Iterable[tuple[Sentence, Analysed]], report: ReadReport, told: Told
) -> Iterator[tuple[Sentence, Analysed]]:
    """The sentences that have a graph. The others are reported."""
    line, counted_to, parsed = 1, 0, 0
    for sentence, (reading, analysis) in read:
        if not sentence.learner and (parsed := parsed + 1) % _TOLD_EVERY == 0:
            told(parsed)
        if reading.graph.nodes:
            yield sentence, (reading, analysis)
            continue
        line += document.text.count("\n", counted_to, sentence.start)
        place, counted_to = f"{document.name}, line {line}", sentence.start
        if reading.error:
            report.errors.append(InputError(reading.error, place=place))
        else:
            reason = f"{reading.text[:40]!r} has no concept or relation"
            report.skipped.append(Skipped(place, reason))
