"""Linking the stored documents, a batch while the last is written."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING

from cg_neo4j.linking import corrections as stored_form
from cg_neo4j.linking import linker
from cg_neo4j.linking.catalog import Catalog
from cg_neo4j.linking.corrections import LinkCorrection, LinkCorrections
from cg_neo4j.linking.lines import Utterance, lines_of
from cg_neo4j.linking.mentions import Spot
from cg_neo4j.linking.names import OWN_NODE
from cg_neo4j.progress import Progress
from cg_neo4j.reader import analyse
from cg_neo4j.store import links
from cg_neo4j.store.behind import WriteBehind
from cg_neo4j.store.database import Database, Reader, Row, Transaction
from cg_neo4j.store.sentences import grouped
from cg_neo4j.text.tokens import digest

if TYPE_CHECKING:
    from cg_neo4j.linking.online import Service

SENTENCES_A_WRITE = 1_000

_Linked = tuple[str, list[links.Unlinked], list[Utterance], list[tuple[Spot, ...]]]


@dataclass
class LinkReport:
    """`documents` were linked and `skipped` were up to date. An `error` leaves some `pending`.

    Among those are the documents named in `rejected`, whose text the service would not take.
    """

    documents: int = 0
    sentences: int = 0
    links: int = 0
    skipped: int = 0
    pending: int = 0
    error: str | None = None
    rejected: list[str] = field(default_factory=list)


class LinkRun:
    """One pass over the documents that the base with this `fingerprint` has not linked."""

    def __init__(
        self, db: Database, catalog: Catalog | None, fingerprint: str, service: "Service | None"
    ):
        self._db, self._catalog, self._service = db, catalog, service
        asked = f"{type(service).__name__} {service.address}" if service else ""
        self._stamp = digest(str(linker.VERSION), fingerprint, asked)
        self._report, self._faults = LinkReport(), list[str]()

    def finish(self, progress: Progress) -> LinkReport:
        documents, report = links.documents(self._db, self._stamp), self._report
        pending = [document for document in documents if document["pending"]]
        with WriteBehind[None]() as writer:
            for batch in grouped(pending, lambda each: each["sentences"], SENTENCES_A_WRITE):
                progress("Linking", report.documents, len(pending))
                rows: list[Row] = []
                try:
                    goes_on = self._add_rows(batch, rows)
                finally:
                    # What a slow service has answered is kept, even after an interrupt.
                    writer.write(self._store, rows)
                if not goes_on:
                    break
        report.skipped = len(documents) - len(pending)
        report.pending = len(pending) - report.documents
        report.error = "\n".join(self._faults) or None
        if pending:
            progress("Linking", len(pending), len(pending))
        return report

    def _add_rows(self, batch: Sequence[Row], rows: list[Row]) -> bool:
        """Add each document's sentences once it is linked whole. False if the service failed."""
        from cg_neo4j.linking.online import RejectedText, ServiceError

        for name, sentences, lines, found in self._linked(batch):
            try:
                if self._service:
                    found = list(map(_joined, found, self._service.link(lines)))
            except RejectedText as error:
                self._report.rejected.append(name)
                self._faults.append(str(error.at(name)))
                continue
            except ServiceError as error:
                self._faults.append(str(error))
                return False
            rows += [
                {"id": s.id, "text": s.text, "linked": self._stamp + s.hash}
                | {"mentions": stored_form.dumps(mentions)}
                for s, mentions in zip(sentences, found, strict=True)
            ]
            self._report.documents += 1
        return True

    def _linked(self, documents: Sequence[Row]) -> Iterable[_Linked]:
        """Stored documents, linked by the entities that were read from them."""
        stored = links.sentences(self._db, [document["id"] for document in documents])
        sentences = [stored[document["id"]] for document in documents]
        # One call reads many short documents far sooner than a call for each.
        analyse([s.text for own in sentences for s in own][:SENTENCES_A_WRITE], fast=True)
        lines = [lines_of([s.text for s in own], links.uses(own)) for own in sentences]
        nothing = [[tuple[Spot, ...]()] * len(own) for own in lines]
        found = linker.link(self._catalog, lines) if self._catalog else nothing
        return zip((each["name"] for each in documents), sentences, lines, found, strict=True)

    def _store(self, rows: list[Row]) -> None:
        if rows:
            self._report.links += self._db.transaction(lambda tx: write(tx, rows))
            self._report.sentences += len(rows)


def stored_corrections(db: Reader) -> LinkCorrections:
    return LinkCorrections(LinkCorrection(**row) for row in links.corrections(db))


def write(tx: Transaction, sentences: Sequence[Row]) -> int:
    """Store sentences' mentions, with the links that the present corrections make of them."""
    corrections = stored_corrections(tx)
    rows = []
    for row in sentences:
        mentions = corrections.applied(row["text"], stored_form.loads(row["mentions"]))
        made = [
            asdict(link) | {"origin": m.candidates[0].origin, "own": link.iri.startswith(OWN_NODE)}
            for m in mentions
            if (link := m.link)
        ]
        rows.append(row | {"links": made})
    return links.write(tx, rows)


def _joined(ours: Sequence[Spot], theirs: Sequence[Spot]) -> tuple[Spot, ...]:
    added = [
        new
        for new in theirs
        if not any(old.overlaps(new) and (old.link or not new.link) for old in ours)
    ]
    kept = [old for old in ours if not any(old.overlaps(new) for new in added)]
    return tuple(sorted(kept + added, key=lambda mention: mention.start))
