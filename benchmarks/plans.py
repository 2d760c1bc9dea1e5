"""Where each recipe and `match` starts, by `PROFILE`."""

import time
from collections.abc import Iterator
from typing import Any

import neo4j

from cg_neo4j import Memory
from cg_neo4j.memory.querying import arguments
from cg_neo4j.search import matching
from cg_neo4j.search.patterns import Pattern
from cg_neo4j.server import LocalServer
from cg_neo4j.store.cypher import recipes

VALUES = {"term": "Congress", "other": "war", "verb": "passes", "word": "of", "sentence": "The"}
PATTERNS = ("[?x] (passed) [law]", "[?x] (passed) [?y]", "[Congress] (?r) [?y] (of) [?z]")


def _steps(plan: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield plan
    for child in plan.get("children", ()):
        yield from _steps(child)


def first_steps(memory: Memory) -> dict[str, tuple[list[str], int, float]]:
    """For each query: the operators that find its first nodes, its database hits and its time."""
    queries = {}
    for name, recipe in recipes().items():
        given = {
            key: VALUES.get(key, text.split("e.g. ")[-1]) for key, text in recipe.parameters.items()
        }
        queries[name] = recipe.query, arguments(memory.database, recipe, given)
    for pattern in PATTERNS:
        queries[f"match {pattern}"] = matching.query(
            memory.database, Pattern.parse(pattern), False, False
        )
    address, found = LocalServer(memory.home).start(), {}
    with neo4j.GraphDatabase.driver(
        address.uri, auth=("neo4j", address.password), notifications_min_severity="OFF"
    ) as driver:
        for name, (query, parameters) in queries.items():
            start = time.perf_counter()
            plan = driver.execute_query(f"CYPHER 5 PROFILE {query}", parameters).summary.profile
            steps = list(_steps(plan))
            names = {step["operatorType"].partition("@")[0] for step in steps}
            starts = sorted(name for name in names if "Scan" in name or "Seek" in name)
            found[name] = starts, sum(s["dbHits"] for s in steps), time.perf_counter() - start
    return found
