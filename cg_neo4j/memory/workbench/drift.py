"""How many stored sentences would now be read differently."""

from collections.abc import Iterator
from dataclasses import dataclass

from cg_neo4j.agent.reader import Analysed
from cg_neo4j.extraction.documents import gather
from cg_neo4j.graph.documents import Document
from cg_neo4j.memory.parsing import Parser
from cg_neo4j.progress import Progress
from cg_neo4j.store import corrections, documents, library, retrieval, sentences, structuring
from cg_neo4j.store.database import Database
from cg_neo4j.store.structures import Structure

#: Documents are compared until so many sentences were, which takes a few seconds.
SAMPLE = 400


@dataclass(frozen=True, slots=True)
class Drift:
    """Of the `outdated` sentences, so many were `checked`, and of those so many `differ`.

    `expected` is how many of all would differ, which is exact where all were checked.
    """

    outdated: int
    checked: int
    differ: int
    expected: int


def drift(db: Database, parser: Parser, progress: Progress) -> Drift:
    """A sentence differs by its graph, its taught types or its relations. Nothing is stored."""
    outdated, found = library.outdated(db, parser.learner), list[bool]()
    # Ids are hashes, so the first documents are a fair sample.
    for document, _, _, least in retrieval.texts(db, documents.listing(db, parser.learner)):
        found += _compared(db, parser, document, least, progress)
        if len(found) >= SAMPLE:
            break
    differ = sum(found)
    return Drift(outdated, len(found), differ, round(differ * outdated / max(len(found), 1)))


def _compared(
    db: Database, parser: Parser, document: Document, least: float | None, progress: Progress
) -> Iterator[bool]:
    rows = sentences.stored(db, [document.id])[document.id]
    # What follows can change what a long document's opening says, so that is only an estimate.
    rows = rows[: 2 * SAMPLE]
    read: list[Analysed] = []
    ids = [row["id"] for row in rows]
    graphs, before = retrieval.parses(db, ids), library.structures(db, ids)
    for each in parser.analysed(row["text"] for row in rows):
        progress("Comparing", len(read), len(rows))
        read.append(each)
    corrected = corrections.of_documents(db, [document.id])[document.id]
    whole = gather(
        document.text,
        [(row["start"], reading) for row, (reading, _) in zip(rows, read, strict=True)],
        date=document.date,
        corrections=corrected,
        fast=parser.fast,
        with_relations=True,
        least_relation=least,
        analyses=[analysis for _, analysis in read],
        schema=parser.schema(),
    )
    after = structuring.of_document(whole, corrected)
    for row, (reading, _), new in zip(rows, read, after, strict=True):
        if row["learner"] != parser.learner and (id := row["id"]) in graphs:
            is_same = id in before and _schema_of(before[id]) == _schema_of(new)
            yield not is_same or graphs[id].graph != reading.graph


def _schema_of(structure: Structure) -> set[tuple[object, ...]]:
    typed = ((n.start, n.end, structure.senses[n.id].taught) for n in structure.namings)
    related = {(each.subject, each.property, each.object) for each in structure.relations}
    return {*(each for each in typed if each[2]), *related}
