"""The typed relationships between terms, which sum up what the sentences attest.

A sentence has an ATTESTS edge for each relation that it is behind. The relationships between two
terms are a function of those edges and of the rejections, so the order of reading cannot matter.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import product

from cg_neo4j.graph.documents import Evidence, StoredRelation
from cg_neo4j.graph.entities import LIMITS
from cg_neo4j.graph.schema import folded_name, relationship_type
from cg_neo4j.store import rejections
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Reader, Row, Transaction
from cg_neo4j.store.terms import by_id
from cg_neo4j.store.wiring import Ends

_CYPHER = statements("relations")
#: A relationship lists so many sentences. It is written anew whenever one more attests it.
_MOST_SENTENCES = 100


def refresh(tx: Transaction, pairs: Collection[Ends]) -> None:
    """Make the relationships from each pair's first term to its second agree with the evidence.

    One that stays keeps what the user has set on it.
    """
    if not pairs:
        return
    ends = defaultdict(list)
    for subject, object_ in sorted(pairs):
        ends[subject].append(object_)
    rejected, attested = rejections.triples(tx), defaultdict(list)
    for row in tx.run(_CYPHER["attested"] + _CYPHER["limits"], rows=sorted(pairs)):
        subject, name, object_ = row["subject"], row["property"], row["object"]
        if subject != object_ and (subject, folded_name(name), object_) not in rejected:
            attested[subject, name, object_].append(row)
    wanted = {
        (a, name, b, own["time"], own["amount"]): own
        for (a, name, b), rows in attested.items()
        for own in _summed(rows)
    }
    kept, gone = [], []
    for row in tx.run(_CYPHER["drawn"], rows=list(ends.items())):
        if own := wanted.pop(tuple(row["key"]), None):
            kept.append([row["id"], own])
        else:
            gone.append([row["id"]])
    new = [[a, b, relationship_type(name), own] for (a, name, b, *_), own in wanted.items()]
    for step, rows in (("delete", gone), ("update", kept), ("create", new)):
        if rows:
            tx.run(_CYPHER[step], rows=rows)


def _summed(rows: list[Row]) -> Iterator[Row]:
    """One relationship for each time and amount. A sentence with neither supports them all."""
    rows.sort(key=lambda row: (-row["confidence"], row["document"], row["position"]))
    rows.sort(key=lambda row: row["origin"] == "inference")
    groups = defaultdict(list)
    for row in rows:
        groups[row["time"], row["amount"]].append(row)
    vaguer = {own: {*product((own[0], None), (own[1], None))} - {own} for own in groups}
    for limits in groups.keys() - set().union(*vaguer.values()):
        best, *_ = own = groups[limits]
        passage = [row for row in own[:2] if _passage(row) == _passage(best)]
        own = own + [row for row in rows if (row["time"], row["amount"]) in vaguer[limits]]
        yield {name: best[name] for name in LIMITS} | {
            "cg_property": best["property"],
            "origin": best["origin"],
            "confidence": max(row["confidence"] for row in groups[limits]),
            "sentences": list(dict.fromkeys(row["sentence"] for row in own))[:_MOST_SENTENCES],
            "text": " ".join(dict.fromkeys(row["text"] for row in passage)),
        }


def _passage(row: Row) -> tuple[str, float]:
    return row["document"], row["confidence"]


def listing(
    reader: Reader,
    terms: Collection[str] | None = None,
    properties: Collection[str] | None = None,
    least: float = 0.0,
    limit: int | None = None,
) -> list[StoredRelation]:
    """The relations, the surest first: all, or those with one of these terms' ids at either end.

    `properties` are names as the records have them.
    """
    query = _CYPHER["all" if terms is None else "around"] + _CYPHER["surest"]
    rows = reader.read(
        query + ("" if limit is None else _CYPHER["limit"]) + _CYPHER["columns"],
        ids=sorted(terms or ()),
        properties=None if properties is None else list(properties),
        least=least,
        limit=limit,
    )
    found = by_id(reader, {row[end] for row in rows for end in ("subject", "object")})
    return [
        StoredRelation(
            found[row["subject"]],
            row["property"],
            found[row["object"]],
            row["confidence"],
            evidence=tuple(Evidence(*each) for each in row["evidence"]),
            origin=row["origin"],
            **row["limits"],
        )
        for row in rows
        if row["subject"] in found and row["object"] in found
    ]


def attesting(reader: Reader, pairs: Sequence[Ends]) -> list[Row]:
    """The ATTESTS edges for these pairs of terms, rejected or not, the surest first.

    Each has its sentence, its document, and the offsets of the two terms: `starts` and `ends`.
    """
    return reader.read(_CYPHER["attested"] + _CYPHER["limits"] + _CYPHER["places"], rows=pairs)
