"""The user's verdicts on identity: merges and partings, by the ids of senses."""

from collections.abc import Collection, Sequence

from cg_neo4j.entities import identity
from cg_neo4j.entities.suggestions import Known
from cg_neo4j.store import wiring
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Reader, Row, Transaction
from cg_neo4j.store.grouping import Grouping
from cg_neo4j.store.senses import Family

_CYPHER = statements("aliases")


def merge(tx: Transaction, ids: Collection[str], into: str) -> None:
    """Make senses, with the aliases that they have, aliases of another."""
    family = Family(tx)
    family.add([into])
    merges: dict[str, str | None] = dict.fromkeys(ids, into)
    above: str | None = into
    while above and above not in ids:
        above = family.senses[above].merged_into
    # The new merge reverses an old one.
    Grouping(tx).settle(merges | ({into: None} if above else {}))


def part(tx: Transaction, ids: Collection[str]) -> None:
    """Undo the senses' merges. Those that would still be joined to another are kept apart."""
    Grouping(tx).settle(dict.fromkeys(ids))
    family = Family(tx)
    family.add(ids)
    tops = identity.merged(family.senses, family.parted())
    linked = {sense.term for id, sense in family.senses.items() if tops[id] != sense.term}
    if joined := [id for id in ids if family.senses[id].term != id or id in linked]:
        _judge(tx, "part", joined)


def part_namesake(tx: Transaction, id: str, documents: Sequence[str]) -> None:
    """Give the mentions of a shared sense in these documents one term of their own."""
    first, *others = own = [f"{id}@{document}" for document in sorted(documents)]
    _judge(tx, "part", own)
    Grouping(tx).settle({first: None} | dict.fromkeys(others, first))


def rejoin(tx: Transaction, ids: Collection[str]) -> None:
    """Withdraw partings, and the merges between the senses that they made."""
    family = Family(tx)
    family.add(ids)
    _judge(tx, "rejoin", ids)
    Grouping(tx).settle({id: None for id in ids if family.senses[id].merged_into in ids})


def partings(reader: Reader) -> list[Row]:
    """The `id` of each sense that stays apart, and the name of its `document`, if it has one."""
    return reader.read(_CYPHER["partings"])


def listing(reader: Reader) -> list[Row]:
    """The `id` and `term` of each alias and, if links are what joins the two, their `iri`."""
    rows = reader.read(_CYPHER["listing"])
    merged = {id for row in rows if row["merged_into"] for id in (row["id"], row["merged_into"])}
    for row in rows:
        name = identity.shared(row["id"])
        if row["merged_into"] or (name != row["id"] and name in merged):
            row["iri"] = None
    return rows


def entities(reader: Reader) -> list[Known]:
    """Every entity but the times and quantities, and the common things that are spelled as one."""
    return [Known(**row) for row in reader.read(_CYPHER["entities"])]


def senses_in(reader: Reader, documents: Sequence[str]) -> dict[str, set[str]]:
    """The senses that each document uses."""
    rows = reader.read(_CYPHER["sentences"], documents=documents)
    return {
        row["document"]: {
            id for one in wiring.stored(reader, row["ids"]) for id in one.senses.values()
        }
        for row in rows
    }


def _judge(tx: Transaction, verdict: str, ids: Collection[str]) -> None:
    """A verdict on a document's sense changes which sense that document's mentions have."""
    documents = sorted(filter(None, set(map(identity.document_of, ids))))
    rows = tx.run(_CYPHER["sentences"], documents=documents)
    names = {identity.shared(id) for id in ids}
    grouping = Grouping(tx)
    before = [
        one
        for row in rows
        for one in wiring.stored(tx, row["ids"])
        if not names.isdisjoint(one.structure.senses)
    ]
    grouping.leave(before)
    tx.run(_CYPHER[verdict], rows=[[id, identity.document_of(id)] for id in ids])
    grouping.join(wiring.stored(tx, [one.id for one in before]))
    grouping.touch(ids)
    grouping.settle()
