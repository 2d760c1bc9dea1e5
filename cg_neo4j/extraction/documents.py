"""From the readings of a document's sentences to one reading of the whole."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from cg_neo4j.entities.mending import analysed
from cg_neo4j.entities.resolving import resolve
from cg_neo4j.extraction.bonds import Bonds
from cg_neo4j.extraction.frames import framed
from cg_neo4j.extraction.references import References
from cg_neo4j.extraction.register import Register
from cg_neo4j.extraction.relations import built_in, grounded
from cg_neo4j.graph.entities import Correction, DocumentReading
from cg_neo4j.graph.readings import Reading
from cg_neo4j.reader import Analysis

if TYPE_CHECKING:
    from cg_neo4j.schemas.schema import Schema


def gather(
    text: str,
    sentences: Sequence[tuple[int, Reading]],
    *,
    date: str | None = None,
    corrections: Sequence[Correction] = (),
    fast: bool = False,
    with_relations: bool = False,
    least_relation: float | None = None,
    analyses: Sequence[Analysis] | None = None,
    schema: "Schema | None" = None,
) -> DocumentReading:
    """The document's entities, and its readings with each term exchanged for its entity's.

    Each reading comes with its offset in the text. `date` is the ISO date of writing.
    `least_relation` takes the place of the default threshold. A caller that has the sentences'
    `analyses`, from `mending.analysed`, saves the time of making them again.
    """
    if analyses is None:
        analyses = analysed(["" if each.error else each.text for _, each in sentences], fast=fast)
    sentences = framed(text, sentences, analyses)
    offsets = [offset for offset, _ in sentences]
    placed = list(zip(offsets, analyses, strict=True))
    typed = schema.typed(placed, date, corrections) if schema else None
    resolution = typed.resolution if typed else resolve(placed, date, corrections)
    register = Register(resolution, sentences)
    weighed = References(resolution, register).weighed
    read = tuple(
        (offset, register.exchanged(offset, weighed(offset, reading, analysis)))
        for (offset, reading), analysis in zip(sentences, analyses, strict=True)
    )
    document = DocumentReading(text, read, register.entities)
    if not with_relations:
        return document
    bonds, named = Bonds(document, analyses), typed.of_names() if typed else resolution
    found = built_in(bonds, named, register.numbers, least_relation, fast)
    if schema and typed:
        found = schema.relations(typed, register.numbers, found, least_relation)
    return replace(document, relations=grounded(bonds, found))
