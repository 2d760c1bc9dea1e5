"""Emptying a test database, and comparing whole ones."""

import json
from collections import Counter

from cg_neo4j.text.tokens import digest


def empty(memory):
    memory.cypher("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 5000 ROWS", write=True)


def snapshot(memory):
    """Every node and relationship, in a form that does not depend on Neo4j's own ids.

    A node is known by its labels, its properties and, two steps out, its neighbours.
    """
    nodes = memory.cypher(
        "MATCH (n) WHERE NOT n:CgMemory RETURN elementId(n) AS id, n AS node",
    )
    edges = memory.cypher("MATCH (a)-[r]->(b) RETURN elementId(a) AS a, r, elementId(b) AS b")
    own = {row["id"]: json.dumps(row["node"], sort_keys=True) for row in nodes}
    arcs = [(row["a"], json.dumps(row["r"], sort_keys=True), row["b"]) for row in edges]
    names = own
    for _ in range(2):
        around = {id: [] for id in names}
        for a, arc, b in arcs:
            around[a].append(f">{arc}{names[b]}")
            around[b].append(f"<{arc}{names[a]}")
        names = {id: digest(own[id], *sorted(around[id])) for id in names}
    return Counter((own[id], names[id]) for id in own)
