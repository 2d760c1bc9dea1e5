"""From a document's sentences to the store: parsing, gathering and writing, overlapped."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import tee
from typing import NamedTuple

from cg_neo4j.agent.reader import Analysed
from cg_neo4j.errors import InputError, UsageError
from cg_neo4j.extraction.documents import gather
from cg_neo4j.graph.documents import Document, Drawing, Skipped
from cg_neo4j.graph.entities import Correction
from cg_neo4j.graph.readings import Reading
from cg_neo4j.memory.parsing import Parser
from cg_neo4j.progress import Progress
from cg_neo4j.store import documents, passages, structures, versions
from cg_neo4j.store.additions import Added
from cg_neo4j.store.database import Database
from cg_neo4j.store.sentences import ReadingRows
from cg_neo4j.store.versions import Parsed, Version

READING = "Reading sentences"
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


class Pipeline:
    """With a `scheduler`, or more than one of `workers`, other processes parse."""

    def __init__(
        self,
        db: Database,
        parser: Parser,
        progress: Progress,
        workers: int = 1,
        scheduler: str | None = None,
    ):
        if workers < 1 or (workers > 1 and scheduler):
            raise UsageError("give either a number of workers, from 1 up, or a scheduler")
        self._db, self._parser, self._progress = db, parser, progress
        self._workers, self._scheduler = workers, scheduler
        self.report = ReadReport()

    def store(self, jobs: Iterable[Job], reparsed: bool) -> None:
        ahead, behind = tee(jobs)
        task, report = READING, self.report
        store = partial(versions.store, self._db, learner=self._parser.learner, reparsed=reparsed)

        def await_write() -> None:
            if writing:
                report.retired += map(str, writing.result())

        with ThreadPoolExecutor(1) as writer, closing(self._readings(ahead)) as readings:
            writing: Future[list[Added]] | None = None
            for group in documents.batches(behind, lambda job: len(job.sentences) + 1):
                batch = []
                for job in group:
                    batch.append(self._version(job, readings))
                    self._progress(task, report.sentences, None)
                await_write()
                writing = writer.submit(store, batch)
            await_write()
            if writing:
                self._progress(task, report.sentences, report.sentences)

    def _readings(self, jobs: Iterable[Job]) -> Generator[Analysed, None, None]:
        given = (sentence.given for job in jobs for sentence in job.sentences)
        if self._workers == 1 and not self._scheduler:
            yield from self._parser.analysed(given)
        else:
            from cg_neo4j.memory.distribution import readings

            yield from readings(self._db, self._parser, given, self._workers, self._scheduler)

    def _version(self, job: Job, readings: Iterator[Analysed]) -> Version:
        report, item = self.report, job.item
        report.documents += 1
        if isinstance(item, Drawing):
            report.imported_graphs += len(item.graphs)
            return Version.of_drawing(item)
        good = list(self._good(item, zip(job.sentences, readings, strict=False)))
        read = gather(
            item.text,
            [(sentence.start, reading) for sentence, (reading, _) in good],
            date=item.date,
            corrections=job.corrections,
            fast=self._parser.fast,
            with_relations=True,
            least_relation=job.least,
            analyses=[analysis for _, (_, analysis) in good],
            schema=self._parser.schema(),
        )
        report.relations += len(read.relations)
        graphs = []
        for ((start, _, learner), _), (_, reading), structure in zip(
            good, read.sentences, structures.of_document(read, job.corrections), strict=True
        ):
            parse = ReadingRows.of(reading, structure)
            graphs.append(Parsed(start, reading.text, parse, learner or self._parser.learner))
            if learner:
                report.unchanged_sentences += 1
            else:
                report.sentences += 1
                report.statements += len(reading.statements)
                report.without_statements += not reading.statements
        analyses = [analysis for _, (_, analysis) in good]
        indexed = passages.of_document(read, analyses, item.title, job.lines, self._parser.fast)
        return Version(item, job.lines, job.hash, graphs, indexed, job.least)

    def _good(
        self, document: Document, read: Iterable[tuple[Sentence, Analysed]]
    ) -> Iterator[tuple[Sentence, Analysed]]:
        """The sentences that have a graph. The others are reported."""
        line, counted_to, parsed = 1, 0, 0
        for sentence, (reading, analysis) in read:
            if not sentence.learner and (parsed := parsed + 1) % _TOLD_EVERY == 0:
                self._progress(READING, self.report.sentences + parsed, None)
            if reading.graph.nodes:
                yield sentence, (reading, analysis)
                continue
            line += document.text.count("\n", counted_to, sentence.start)
            place, counted_to = f"{document.name}, line {line}", sentence.start
            if reading.error:
                self.report.errors.append(InputError(reading.error, place=place))
            else:
                reason = f"{reading.text[:40]!r} has no concept or relation"
                self.report.skipped.append(Skipped(place, reason))
