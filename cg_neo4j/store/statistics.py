"""Mined counts and probabilities, on word and tag nodes and on the relationships between them."""

from collections.abc import Iterable

from cg_neo4j.agent.mining import CountTable, EdgeCounts, KindCounts, Statistics
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Reader, Transaction

_LABELS = ("CgWord", "CgTag")


def _statement(name: str, label: str) -> str:
    """The statements are written for words, and serve tags under their label."""
    return statements("statistics")[name].replace("CgWord", label)


def add(tx: Transaction, counts: Statistics) -> None:
    """Add counts, which may be negative. What falls to nothing is deleted."""
    for label, table in zip(_LABELS, counts, strict=True):
        kinds = [
            [name, c.concept, c.relation, c.omitted] for name, c in sorted(table.kinds.items())
        ]
        edges = [[*pair, c.seen, c.drawn, c.distance] for pair, c in sorted(table.edges.items())]
        tx.run(_statement("add_kinds", label), rows=kinds)
        tx.run(_statement("add_edges", label), rows=[row for row in edges if any(row[2:])])
        if shrunk := [name for name, counts in table.kinds.items() if counts.seen < 0]:
            tx.run(_statement("prune", label), names=shrunk)


def replace_tags(tx: Transaction, tags: CountTable) -> None:
    """A tag that is still in use keeps its node, and so what a user added to it."""
    [row] = tx.run(statements("statistics")["clear_tags"])
    add(tx, Statistics(CountTable(), tags))
    tx.run(_statement("prune", "CgTag"), names=row["names"])


def among(reader: Reader, words: Iterable[str], tags: Iterable[str]) -> Statistics:
    """The counts of these words and tags, and of the pairs that they form."""
    found = Statistics(CountTable(), CountTable())
    for label, table, names in zip(_LABELS, found, (words, tags), strict=True):
        for row in reader.read(_statement("among", label), names=sorted(set(names))):
            table.kinds[row["name"]] = KindCounts(*row["kinds"])
            for target, *counts in row["edges"]:
                table.edges[row["name"], target] = EdgeCounts(*counts)
    return found
