"""A whole document, parsed and not stored."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cg_neo4j.errors import UsageError
from cg_neo4j.extraction.documents import gather
from cg_neo4j.graph.entities import Correction, DocumentReading, Entity, check_confidence
from cg_neo4j.memory.links import Links
from cg_neo4j.memory.parsing import Parser
from cg_neo4j.sources.dates import normalised
from cg_neo4j.store.database import Database
from cg_neo4j.store.rejections import without_rejected
from cg_neo4j.text.language import english
from cg_neo4j.text.origins import Cleaned
from cg_neo4j.text.sentences import split


def parse(
    db: Database,
    parser: Parser,
    given: str,
    date: str | None,
    least_relation: float | None,
    links: Links | None,
    corrections: Sequence[Correction] = (),
) -> DocumentReading:
    """The text is cleaned for parsing, but offsets and names are those of the text as given."""
    check_confidence(least_relation)
    if date and not re.match(r"\d{4}(-\d\d|$)", date := normalised(date)):
        raise UsageError(f"{date[:40]!r} is not a clear date", remedy="Write it as 2024-03-25.")
    clean = Cleaned(given)
    text = clean.text
    spans, foreign = english(text, split(text))
    parsed = list(parser.analysed(text[start:end] for start, end in spans))
    document = gather(
        text,
        [(start, reading) for (start, _), (reading, _) in zip(spans, parsed, strict=True)],
        date=date,
        corrections=corrections,
        fast=parser.fast,
        with_relations=True,
        least_relation=least_relation,
        analyses=[analysis for _, analysis in parsed],
        schema=parser.schema(),
    )
    document = replace(without_rejected(db, document), skipped=tuple(map(str, foreign)))
    document = links.of_document(document) if links else document
    return document if text == given else _as_given(document, given, clean)


def _as_given(document: DocumentReading, given: str, clean: Cleaned) -> DocumentReading:
    def moved(entity: Entity) -> Entity:
        mentions = tuple(clean.origin(*span) for span in entity.mentions)
        spelled = (
            given[slice(*new)]
            for old, new in zip(entity.mentions, mentions, strict=True)
            if clean.text[slice(*old)] == entity.name
        )
        return replace(entity, mentions=mentions, name=next(spelled, entity.name))

    sentences = tuple((clean.origin(at, at + 1)[0], each) for at, each in document.sentences)
    entities = tuple(map(moved, document.entities))
    return replace(document, text=given, sentences=sentences, entities=entities)
