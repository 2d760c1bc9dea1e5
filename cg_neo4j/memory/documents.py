"""Whole documents, parsed and not stored."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, tee
from typing import NamedTuple, Self

from cg_neo4j.errors import UsageError
from cg_neo4j.extraction.documents import gather
from cg_neo4j.graph.entities import DocumentReading, Entity, check_confidence
from cg_neo4j.memory.links import Links
from cg_neo4j.memory.parsing import Parser
from cg_neo4j.sources.dates import normalised
from cg_neo4j.store.database import Database
from cg_neo4j.store.rejections import without_rejected
from cg_neo4j.text.language import Foreign, english
from cg_neo4j.text.origins import Cleaned
from cg_neo4j.text.sentences import Span, split


class _Split(NamedTuple):
    """A text as it was given and as it is parsed, with its English sentences."""

    given: str
    clean: Cleaned
    spans: list[Span]
    foreign: list[Foreign]

    @classmethod
    def of(cls, given: str) -> Self:
        clean = Cleaned(given)
        return cls(given, clean, *english(clean.text, split(clean.text)))


def parse(
    db: Database,
    parser: Parser,
    texts: Iterable[str],
    date: str | None,
    least_relation: float | None,
    links: Links | None,
) -> Iterator[DocumentReading]:
    """A text is cleaned for parsing, but offsets and names are those of the text as given.

    The sentences of short texts are parsed together.
    """
    check_confidence(least_relation)
    if date and not re.match(r"\d{4}(-\d\d|$)", date := normalised(date)):
        raise UsageError(f"{date[:40]!r} is not a clear date", remedy="Write it as 2024-03-25.")
    ahead, behind = tee(map(_Split.of, texts))
    stream = parser.analysed(own.clean.text[a:b] for own in ahead for a, b in own.spans)

    def gathered(own: _Split) -> DocumentReading:
        parsed = list(islice(stream, len(own.spans)))
        document = gather(
            own.clean.text,
            [(start, reading) for (start, _), (reading, _) in zip(own.spans, parsed, strict=True)],
            date=date,
            fast=parser.fast,
            with_relations=True,
            least_relation=least_relation,
            analyses=[analysis for _, analysis in parsed],
            schema=parser.schema(),
        )
        document = replace(without_rejected(db, document), skipped=tuple(map(str, own.foreign)))
        document = links.of_document(document) if links else document
        is_same = own.clean.text == own.given
        return document if is_same else _as_given(document, own.given, own.clean)

    return map(gathered, behind)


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
