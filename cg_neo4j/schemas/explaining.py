"""Why a schema gave a sentence its types and relations."""

from collections.abc import Iterator
from dataclasses import dataclass

from cg_neo4j.graph.entities import DocumentReading
from cg_neo4j.reader import Analysis
from cg_neo4j.schemas.documents import TypedDocument
from cg_neo4j.schemas.scanning import Scanned
from cg_neo4j.schemas.schema import Schema

#: Relations under the threshold are shown from this chance on.
_LEAST_SHOWN = 0.05
_MOST_REASONS = 3


@dataclass(frozen=True, slots=True)
class TypeEvidence:
    """`nearest` is the taught entity of that type which is most like this one."""

    name: str
    start: int
    end: int
    type: str
    probability: float
    replayed: bool
    nearest: str | None


@dataclass(frozen=True, slots=True)
class RelationEvidence:
    """`outcome` says whether it is given, and if not why. `reasons` are the weightiest features."""

    subject: str
    property: str
    object: str
    probability: float
    outcome: str
    reasons: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class SchemaEvidence:
    threshold: float | None
    entities: tuple[TypeEvidence, ...]
    relations: tuple[RelationEvidence, ...]


def evidence(schema: Schema, analysis: Analysis, read: DocumentReading) -> SchemaEvidence:
    """`read` is the sentence as a document, with the relations that stood in the end."""
    document, sentence = schema.typed([(0, analysis)]), Scanned(analysis)
    entities = []
    for _, words, type_, chance, taught, _ in sorted(document.marks):
        start, end = sentence.words[words[0]].start, sentence.words[words[1] - 1].end
        tagger = None if taught else schema.tagger
        near = tagger.sorter.nearest(sentence, words, tagger.types.index(type_)) if tagger else None
        said = sentence.spelled(words)
        entities.append(TypeEvidence(said, start, end, type_, chance, bool(taught), near))
    threshold = schema.relater.threshold if schema.relater else None
    return SchemaEvidence(threshold, tuple(entities), tuple(_relations(schema, document, read)))


def _relations(
    schema: Schema, document: TypedDocument, read: DocumentReading
) -> Iterator[RelationEvidence]:
    given = {
        (read.entities[each.subject].name, each.property, read.entities[each.object].name): each
        for each in read.relations
    }
    seen = {triple for triple, each in given.items() if each.replayed}
    yield from (RelationEvidence(*triple, 1.0, "replayed") for triple in sorted(seen))
    if (relater := schema.relater) is None:
        return
    properties = [each.property for each in schema.signatures]
    for each in sorted(schema.proposed(document, _LEAST_SHOWN), key=lambda own: -own.chance):
        a, b = (document.resolution.entities[end.entity].name for end in each.ends())
        if (triple := (a, each.property, b)) in seen:
            continue
        seen.add(triple)
        if triple in given:
            outcome = "given"
        elif each.chance < relater.threshold:
            outcome = "under the threshold"
        else:
            outcome = "ruled out by an example" if document.replays else "rejected, or not asserted"
        reasons = relater.reasons(each.paired, each.pair, properties.index(each.property))
        yield RelationEvidence(*triple, each.chance, outcome, tuple(reasons[:_MOST_REASONS]))
