"""Which documents and sentences a read has to store, and which graphs it can keep."""

import os
import re
import shlex
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from cg_neo4j import sources
from cg_neo4j.errors import InputError
from cg_neo4j.graph.documents import Document, Drawing, Skipped
from cg_neo4j.graph.entities import check_confidence
from cg_neo4j.memory.parsing import Parser
from cg_neo4j.memory.preparing import Job, Sentence
from cg_neo4j.memory.preparing import ReadReport as ReadReport
from cg_neo4j.memory.storing import Pipeline
from cg_neo4j.progress import Progress
from cg_neo4j.sources import Item
from cg_neo4j.sources.origin import MAX_DOCUMENT_WORDS, address_of, as_folder, is_gone
from cg_neo4j.spilling import Ledger, Spool
from cg_neo4j.store import (
    corrections,
    documents,
    files,
    identity,
    retrieval,
    sentences,
    staging,
    versions,
)
from cg_neo4j.store.database import Database, Row
from cg_neo4j.store.documents import Listed
from cg_neo4j.text.language import english
from cg_neo4j.text.sentences import split
from cg_neo4j.text.tokens import sentence_key


def items(
    inputs: Sequence[str | Path | Document],
    text_column: str | None,
    format: str | None,
    lines: bool,
) -> Iterator[Item]:
    """The given documents, then what the named sources hold."""
    named = [given for given in inputs if not isinstance(given, Document)]
    found = sources.documents(named, text_column=text_column, format=format, lines=lines)
    given = {given.source: given for given in inputs if isinstance(given, Document)}
    return chain(sorted(given.values(), key=lambda document: document.address or ""), found)


def gone_from(db: Database, inputs: Sequence[str | Path | Document]) -> list[str]:
    """The stored files that were in one of the named folders, and are no more."""
    paths = [given for given in inputs if not isinstance(given, Document) and given]
    folders = [as_folder(address_of(path)) for path in paths if os.path.isdir(path)]  # noqa: PTH112
    return list(filter(is_gone, files.within(db, [], folders))) if folders else []


class Run:
    """One read. With a `scheduler`, or more than one of `workers`, other processes parse."""

    def __init__(
        self,
        db: Database,
        parser: Parser,
        progress: Progress,
        workers: int = 1,
        scheduler: str | None = None,
    ):
        self._db, self._learner = db, parser.learner
        self._pipeline = Pipeline(db, parser, progress, workers, scheduler)
        self._report = self._pipeline.report
        self._holdings = Spool[files.Holding]()

    def read(self, items: Iterable[Item], lines: bool, least: float | None = None) -> ReadReport:
        """Store what is new or changed, then remove the rows that their files no longer hold."""
        check_confidence(least)
        report, identities = self._report, identity.Identities(self._db)
        changed = self._changed(identities.resolved(self._good(items)), lines, least)
        self._pipeline.store(self._jobs(changed, lambda _: True), reparsed=False)
        for some in documents.batches(self._holdings, lambda _: 1):
            self._db.transaction(partial(files.hold, holdings=some))
        report.removed, retired = files.release(self._db, identities.leaving)
        report.retired += map(str, retired)
        report.moved, report.gone = len(identities.moved), sorted(identities.outdone)
        staging.sweep(self._db)
        return report

    def reparse(self, least: float | None = None) -> ReadReport:
        """Parse again the stored sentences that another learner parsed.

        Each document keeps the threshold of its relations, unless there is a new `least`.
        """
        check_confidence(least)
        jobs = self._stored(documents.listing(self._db, self._learner, least), least)
        self._pipeline.store(self._jobs(jobs, lambda g: g["learner"] == self._learner), True)
        staging.sweep(self._db)
        return self._report

    def restate(self, listed: Iterable[Listed], keys: Collection[str] = ()) -> ReadReport:
        """Store the documents' sentences again, and parse only those with one of the `keys`."""
        jobs = self._stored(listed)
        ready = self._jobs(jobs, lambda g: sentence_key(g["text"]) not in keys, splits=False)
        self._pipeline.store(ready, reparsed=True)
        return self._report

    def _stored(self, listed: Iterable[Listed], least: float | None = None) -> Iterator[Job]:
        for document, lines, hash, own in retrieval.texts(self._db, listed):
            yield Job(document, lines, hash, least=own if least is None else least)

    def _good(self, items: Iterable[Item]) -> Iterator[Document | Drawing]:
        for item in items:
            if isinstance(item, InputError):
                self._report.errors.append(item)
            elif isinstance(item, Skipped):
                self._report.skipped.append(self._explained(item))
            elif isinstance(item, Document) and item.may_be_header and self._would_oust(item):
                reason = "it has one row, which may be its header"
                lone = Skipped(item.address or item.name, reason, item.address)
                self._report.skipped.append(self._explained(lone))
            else:
                yield item

    def _would_oust(self, document: Document) -> bool:
        """Whether a document is new to a file that held others."""
        held = files.held(self._db, filter(None, [document.address])).get(
            document.address or "", []
        )
        return bool(held) and documents.text_hash(document.text) not in {h.text_hash for h in held}

    def _explained(self, skipped: Skipped) -> Skipped:
        if not (skipped.emptied and files.held(self._db, [skipped.emptied])):
            return skipped
        return replace(
            skipped,
            reason=f"{skipped.reason}. A failed export or download looks like this, so what was "
            f"read from it stays; `cgneo forget {shlex.quote(skipped.place)}` removes that",
        )

    def _changed(
        self, items: Iterable[Document | Drawing], lines: bool, least: float | None
    ) -> Iterator[Job]:
        seen = Ledger[bool]()
        for batch in documents.batches(items, identity.weight):
            stored = documents.headers(self._db, [item.key for item in batch])
            for item in batch:
                key, hash = item.key, versions.version_of(item, lines)
                header = stored.get(key, {})
                is_alike = isinstance(item, Drawing) or header.get("min_confidence") == least
                if seen.get(key) or (header.get("version") == hash and is_alike):
                    self._report.unchanged += 1
                    holding = files.Holding.of(item)
                    if holding.is_news_to(header):
                        self._holdings.append(holding)
                else:
                    yield Job(item, lines, hash, least=least)
                seen[key] = True

    def _jobs(
        self, jobs: Iterable[Job], keeps: Callable[[Row], bool], splits: bool = True
    ) -> Iterator[Job]:
        """The jobs with their sentences: those of the text if it `splits` that, else those stored.

        A stored sentence is not parsed again if it `keeps` that one's graph.
        """
        for batch in documents.batches(jobs, lambda job: identity.weight(job.item)):
            headers = documents.headers(self._db, [job.item.key for job in batch])
            ids = {key: header["id"] for key, header in headers.items()}
            graphs = sentences.stored(self._db, list(ids.values()))
            corrected = corrections.of_documents(self._db, list(ids.values()))
            kept = [g["id"] for own in graphs.values() for g in own if g["text"] and keeps(g)]
            parses = retrieval.parses(self._db, kept)
            for job in batch:
                item = job.item
                if isinstance(item, Drawing):
                    yield job
                elif len(item.text.split(maxsplit=MAX_DOCUMENT_WORDS)) > MAX_DOCUMENT_WORDS:
                    message = f"the document is over the limit of {MAX_DOCUMENT_WORDS:,} words"
                    error = InputError(message, place=item.name, remedy="Split it.")
                    self._report.errors.append(error)
                else:
                    id = ids.get(item.key, "")
                    stored = [(graph["start"], graph["text"]) for graph in graphs[id]]
                    known = {
                        g["text"]: (parses[g["id"]], g["learner"])
                        for g in graphs[id]
                        if g["id"] in parses
                    }
                    own = [
                        Sentence(start, *known[text]) if text in known else Sentence(start, text)
                        for start, text in (self._sentences(item, job.lines) if splits else stored)
                    ]
                    yield job._replace(sentences=own, corrections=corrected[id])

    def _sentences(self, document: Document, lines: bool) -> list[tuple[int, str]]:
        """Each English sentence at its offset. The other passages are reported."""
        text = document.text
        spans = [m.span() for m in re.finditer(r"\S(?:.*\S)?", text)] if lines else split(text)
        spans, foreign = english(text, spans)
        for passage in foreign:
            page = document.page_at(passage.start)
            place = f"page {page}" if page else f"line {passage.line}"
            self._report.skipped.append(Skipped(f"{document.name}, {place}", str(passage)))
        return [(start, text[start:end]) for start, end in spans]
