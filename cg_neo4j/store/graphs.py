"""Graphs as rows for Cypher, and back."""

import re
from functools import lru_cache
from typing import Any

from cg_neo4j.entities.keys import head_key, term_key
from cg_neo4j.entities.verbs import verb_key
from cg_neo4j.graph import Graph, Kind, Node
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Row

_CYPHER = statements("graphs")
DRAW = _CYPHER["draw"]
"""Follows a statement that binds `g` and `row`: creates the nodes and edges of `row_of`."""
ERASE = _CYPHER["erase"]
"""Follows a statement that binds `g`: deletes it with its nodes."""
COLLECT = _CYPHER["collect"]
"""Follows a statement that binds `g`: binds the `nodes` and `edges` that `graph_of` reads."""


def row_of(graph: Graph) -> Row:
    """Concepts, relations, and edges that count positions in those two lists joined.

    What is denied or nested is no node, so that no query can take it for an assertion. A graph
    that is not simple is therefore also kept whole, as `cgif`.
    """
    concepts: list[tuple[Any, ...]] = []
    relations: list[tuple[Any, ...]] = []
    for index, node in enumerate(graph.nodes):
        if node.negated or node.context is not None:
            continue
        label = node.label
        if node.kind is Kind.CONCEPT:
            own = term_key(label), head_key(label), node.referent
            concepts.append((index, label, node.start, node.end, *own))
        else:
            relations.append((index, label, node.start, node.end, relation_key(label)))
    place = {row[0]: at for at, row in enumerate(concepts + relations)}
    edges = [[place[a], place[b]] for a, b in graph.edges if a in place and b in place]
    drawn = {"concepts": concepts, "relations": relations, "edges": edges}
    if graph.is_simple:
        return drawn
    from cg_neo4j.formats import cgif

    return drawn | {"cgif": cgif.dumps(graph)}


@lru_cache(maxsize=25_000)
def relation_key(label: str) -> str:
    """A relation's verb key, without the words that only tie it to another clause."""
    return verb_key(re.sub(r"(?i)^((and|or|but|then|which|who|that|to)\s+)+(?=\S)", "", label))


def graph_of(row: Row) -> Graph:
    if row.get("cgif"):
        from cg_neo4j.formats import cgif

        return cgif.loads(row["cgif"])[0]
    return Graph(
        row["text"],
        tuple(
            Node(label, Kind.CONCEPT if is_concept else Kind.RELATION, start, end, referent)
            for _, label, is_concept, start, end, referent in sorted(row["nodes"])
        ),
        tuple((source, target) for _, source, target in sorted(row["edges"])),
    )
