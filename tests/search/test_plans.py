"""Neo4j keeps a plan while the store grows, so none may scan, however cheap that is at first."""

import re

from cg_neo4j import Memory
from tests.search.asking import QUERIES, asked, read
from tests.snapshots import empty

#: These do not grow with the documents.
SETTINGS = re.compile("CgMemory|CgRejectedRelation|CgDump|CgSubnet")


def operators(plan):
    yield plan["operatorType"], plan["args"].get("Details", "")
    for child in plan.get("children", ()):
        yield from operators(child)


def scans(memory, queries):
    driver = memory.database._connect()
    driver.execute_query("CALL db.clearQueryCaches()")
    return [
        (query, details)
        for query, parameters in queries.items()
        for name, details in operators(
            driver.execute_query(f"CYPHER 5 EXPLAIN {query}", parameters).summary.plan
        )
        if "Scan" in name and not SETTINGS.search(details)
    ]


def resample(memory):
    """Neo4j does this at times of its own, so a plan may be made from stale figures."""
    driver = memory.database._connect()
    for [name] in driver.execute_query("SHOW RANGE INDEXES YIELD name").records:
        driver.execute_query("CALL db.resampleIndex($name)", name=name)
    driver.execute_query("CALL db.prepareForReplanning()")


def test_no_question_scans_the_documents_whatever_the_planner_knows(test_home, monkeypatch):
    def noted(query, **parameters):
        queries[query] = parameters
        return run(query, **parameters)

    with Memory(test_home) as memory:
        empty(memory)
        resample(memory)
        memory.teach(*QUERIES)
        read(memory)
        memory.aliases.merge("Crux", "Acme")
        asked(memory, "Who resigned?")
        queries, run = {}, memory.database.read
        monkeypatch.setattr(memory.database, "read", noted)
        assert memory.search("Who sold the company that Acme bought?")
        assert asked(memory, "Who founded the company that bought Bolt?").answers
        monkeypatch.undo()
        assert len(queries) >= 12 and scans(memory, queries) == []
        for change in (resample, empty):
            change(memory)
            assert scans(memory, queries) == []
