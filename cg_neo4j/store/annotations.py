"""The examples of the user's own schema, each a node that holds its record."""

from collections.abc import Iterator

from cg_neo4j.formats import annotations, records
from cg_neo4j.graph.annotations import Annotation, Marked, Tie
from cg_neo4j.store import rejections
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Reader, Transaction
from cg_neo4j.store.lessons import StoredExample
from cg_neo4j.text.tokens import digest, sentence_key

_CYPHER = statements("annotations")


def lesson_of(example: Annotation) -> StoredExample:
    record = records.dumps(annotations.of_annotation(example.canonical()))
    return StoredExample(sentence_key(example.text), record)


def annotation_of(lesson: StoredExample) -> Annotation:
    return annotations.to_annotation(records.loads(lesson.record))


class Annotations:
    """The shelf of schema examples."""

    topic = "schema"

    def active(self, reader: Reader, keys: list[str]) -> list[StoredExample]:
        return [StoredExample(**row) for row in reader.read(_CYPHER["by_key"], keys=keys)]

    def exchange(self, tx: Transaction, old: list[StoredExample], new: list[StoredExample]) -> None:
        rows = [
            {"id": each.id, "key": each.key, "record": each.record, "checksum": each.checksum}
            | {"text": records.loads(each.record)["text"]}
            for each in new
        ]
        gone = {each.key for each in old} - {each.key for each in new}
        tx.run(_CYPHER["exchange"], gone=sorted(gone), rows=rows)


SCHEMA = Annotations()


def everything(reader: Reader) -> list[Annotation]:
    """The examples in force, in the order of their keys."""
    return [annotation_of(StoredExample(**row)) for row in reader.read(_CYPHER["all"])]


def rejected(reader: Reader) -> Iterator[Annotation]:
    """The passages in which the user rejected a relation. Their entities' types mean nothing."""
    for text, subject, name, object_ in rejections.counterexamples(reader):
        ends = Marked("other", (subject,)), Marked("other", (object_,))
        yield Annotation(text, ends, (), True, (Tie(0, name, 1),))


def fingerprint(reader: Reader) -> str:
    """What identifies all that a schema is learned from, or "" if there is no example."""
    [row] = reader.read(_CYPHER["fingerprint"])
    if not row["count"]:
        return ""
    return digest(str(row["count"]), str(row["checksum"]), str(rejections.counterexamples(reader)))


def sample(reader: Reader, limit: int) -> list[str]:
    """Some stored sentences, the same each time."""
    return [row["text"] for row in reader.read(_CYPHER["sample"], limit=limit)]
