"""Taught query subnets, each a node with its keywords and their parents."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cg_neo4j.formats import records, subnets
from cg_neo4j.graph.subnet import Form, Keyword, Subnet
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Database, Reader, Row, Transaction
from cg_neo4j.store.lessons import StoredExample
from cg_neo4j.text.queries import check_example
from cg_neo4j.text.tokens import digest, sentence_key

_CYPHER = statements("subnets")


class Stored(NamedTuple):
    id: str
    subnet: Subnet
    starter: bool


def key_of(text: str) -> str:
    """Identify a query, whatever its white space and its closing stop."""
    return sentence_key(text)


def lesson_of(subnet: Subnet, starter: bool = False) -> StoredExample:
    """Raises `InputError` for a query that is blank or past the limits."""
    check_example(subnet.text)
    record = records.dumps(subnets.of_subnet(subnet.ordered()))
    return StoredExample(key_of(subnet.text), record, starter)


def subnet_of(lesson: StoredExample) -> Subnet:
    return subnets.to_subnet(records.loads(lesson.record))


class Queries:
    """The shelf of subnet examples."""

    topic = "query"

    def active(self, reader: Reader, keys: list[str]) -> list[StoredExample]:
        return [lesson_of(stored.subnet, stored.starter) for stored in by_key(reader, keys)]

    def exchange(self, tx: Transaction, old: list[StoredExample], new: list[StoredExample]) -> None:
        if old:
            tx.run(_CYPHER["by_key"] + _CYPHER["erase"], keys=[lesson.key for lesson in old])
        if new:
            tx.run(_CYPHER["create"], rows=[_row(lesson) for lesson in new])


QUERIES = Queries()


class QueryFingerprint(NamedTuple):
    """What identifies the examples in force. A part is empty where it has none."""

    starter: str = ""
    own: str = ""


def fingerprint(reader: Reader) -> QueryFingerprint:
    rows = reader.read(_CYPHER["fingerprint"])
    sums = {row["starter"]: summed(row["count"], row["checksum"]) for row in rows}
    return QueryFingerprint(sums.get(True, ""), sums.get(False, ""))


def stamp(reader: Reader) -> Row:
    """What changes whenever the `fingerprint` may have, and costs no scan of the examples."""
    return reader.read(_CYPHER["stamp"])[0]


def summed(count: int, checksum: int) -> str:
    """The fingerprint of so many lessons, whose checksums have this sum."""
    return digest(str(count), str(checksum))


def count(reader: Reader) -> int:
    return int(reader.read(_CYPHER["count"])[0]["count"])


def texts(reader: Reader) -> dict[str, str]:
    """The text of each example in force, by key."""
    return {row["key"]: row["text"] for row in reader.read(_CYPHER["texts"])}


def by_key(reader: Reader, keys: list[str]) -> list[Stored]:
    return [_stored(row) for row in reader.read(_CYPHER["by_key"] + _CYPHER["columns"], keys=keys)]


def replayed(reader: Reader, text: str) -> Subnet | None:
    """The taught subnet of a query, in any letter case. The user's own beats a bundled one."""
    found = by_key(reader, [key_of(text)])
    if not found or found[0].starter:
        key, words = key_of(text.lower()), re.findall("[a-z]+", text.lower())
        query = _CYPHER["holding"] + _CYPHER["columns"]
        alike = map(_stored, reader.read(query, words=words))
        found += [each for each in alike if key_of(each.subnet.text.lower()) == key]
    return min(found, key=lambda each: each.starter).subnet.moved(text) if found else None


def everything(db: Database) -> Iterator[Stored]:
    """The examples in force, in the order of their keys."""
    return map(_stored, db.stream(_CYPHER["all"] + _CYPHER["columns"]))


def _stored(row: Row) -> Stored:
    nodes = tuple(
        Keyword(label, Form(form), start, end, parent)
        for _, label, form, start, end, parent in sorted(row["keywords"])
    )
    return Stored(row["id"], Subnet(row["text"], nodes), row["starter"])


def _row(lesson: StoredExample) -> Row:
    subnet = subnet_of(lesson)
    nodes = list(enumerate(subnet.nodes))
    return {
        "properties": {
            "id": lesson.id,
            "key": lesson.key,
            "text": subnet.text,
            "starter": lesson.starter,
            "checksum": lesson.checksum,
        },
        "keywords": [
            {"index": at, "label": n.label, "form": n.form.value, "start": n.start, "end": n.end}
            for at, n in nodes
        ],
        "edges": [[at, node.parent] for at, node in nodes if node.parent is not None],
    }
