"""The user's verdicts that relations are wrong.

A rejection names the senses at its ends, so it follows them through merges and partings. The
passages that it was given for are counterexamples, which go when their documents do.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cg_neo4j.graph.entities import DocumentReading
from cg_neo4j.graph.schema import CONVERSES, folded_name
from cg_neo4j.store import structuring, wiring
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Reader, Row, Transaction
from cg_neo4j.store.wiring import Ends

_CYPHER = statements("rejections")

Triple = tuple[str, str, str]
"""The id of a subject, a property's `folded_name`, and the id of an object."""


class Counterexample(NamedTuple):
    """A passage, and the offsets in it of two mentions that do not have the property."""

    text: str
    subject: tuple[int, int]
    property: str
    object: tuple[int, int]


def listing(reader: Reader) -> list[Row]:
    """Each one's `id`, `property`, the names of its `subject` and `object`, and its `senses`."""
    return reader.read(_CYPHER["listing"])


def counterexamples(reader: Reader) -> list[Counterexample]:
    """In an order that depends on their content alone."""
    rows = reader.read(_CYPHER["counterexamples"])
    return sorted(
        {Counterexample(r["text"], (*r["subject"],), r["property"], (*r["object"],)) for r in rows}
    )


def triples(reader: Reader) -> set[Triple]:
    """What is rejected, between the terms as they are now."""
    rejected = list(_between_senses(listing(reader)))
    terms = wiring.terms_of(reader, {id for a, _, b in rejected for id in (a, b)})
    return {(terms[a], name, terms[b]) for a, name, b in rejected}


def shifted(reader: Reader, left: Mapping[str, str]) -> set[Ends]:
    """The pairs of terms that lost or gained a rejection when some senses `left` their terms."""
    rejected = _between_senses(listing(reader)) if left else ()
    pairs = [(a, b) for a, _, b in rejected if a in left or b in left]
    now = wiring.terms_of(reader, {id for pair in pairs for id in pair})
    return {(terms[a], terms[b]) for terms in (now, {**now, **left}) for a, b in pairs}


def without_rejected(reader: Reader, document: DocumentReading) -> DocumentReading:
    """A document that is not stored, without the relations that were rejected in stored ones."""
    if not (document.relations and (rejected := triples(reader))):
        return document
    ids = structuring.ids_of(document)
    now = wiring.terms_of(reader, set(ids))
    kept = tuple(
        each
        for each in document.relations
        if (now[ids[each.subject]], folded_name(each.property), now[ids[each.object]])
        not in rejected
    )
    return replace(document, relations=kept)


def add(tx: Transaction, own: Row, senses: Collection[Ends], passages: Sequence[Row]) -> None:
    """`own` has what `listing` gives. A passage is a `Counterexample` with its `document`."""
    subjects, objects = zip(*sorted(senses), strict=True)
    tx.run(_CYPHER["add"], own=own | {"subjects": subjects, "objects": objects}, passages=passages)


def remove(tx: Transaction, id: str) -> list[str]:
    """Gives the ids of the documents of its counterexamples."""
    return [document for row in tx.run(_CYPHER["remove"], id=id) for document in row["documents"]]


def _between_senses(rows: list[Row]) -> Iterator[Triple]:
    for row in rows:
        converse = CONVERSES.get(row["property"])
        for a, b in row["senses"]:
            yield a, folded_name(row["property"]), b
            if converse:
                yield b, folded_name(converse), a
