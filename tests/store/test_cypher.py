import neo4j
import pytest

from cg_neo4j.store import cypher
from cg_neo4j.store.refusals import explained
from tests.conftest import ROOT


@pytest.mark.parametrize(
    "before",
    [
        "// mine\nCYPHER {}",
        "/* a\nb */ cypher /* c */ {}",
        "EXPLAIN CYPHER {}",
        "profile // timed\n CYPHER {} runtime=slotted",
        "CYPHER runtime = slotted CYPHER {}",
        "// not CYPHER {}\n",
        "CYPHER runtime=slotted /* CYPHER {} */",
    ],
)
def test_a_query_may_name_its_version_wherever_neo4j_allows(memory, before):
    memory.status()
    version = 5 if "/5." in memory.database.server else 25
    rows = memory.cypher(f"{before.format(version)} RETURN 1 AS one")
    assert rows == ([] if "EXPLAIN" in before else [{"one": 1}])


@pytest.mark.parametrize(
    "query",
    ["// CYPHER 25\nRETURN 1", "/* */ RETURN '*/ CYPHER 25'", "EXPLAIN " * 50_000],
    ids=["comment", "text", "long"],
)
def test_any_other_query_is_cypher_5(query):
    assert cypher.versioned(query) == f"CYPHER 5\n{query}"


@pytest.mark.parametrize(
    ("step", "privilege"),
    [
        ("Schema operation 'create_index' on database 'neo4j' is", "INDEX MANAGEMENT"),
        ("Schema operations on database 'neo4j' are", "CONSTRAINT MANAGEMENT"),
        ("Creating new node label on database 'neo4j' is", "NAME MANAGEMENT"),
        ("Create node with labels 'CgMemory' on database 'index' is", "WRITE"),
        ("Executing procedure is", "EXECUTE PROCEDURE"),
    ],
)
def test_a_role_that_lacks_a_privilege_is_told_which(step, privilege):
    class Refusal(neo4j.exceptions.Forbidden):
        code = "Neo.ClientError.Security.Forbidden"
        message = f"{step} not allowed for user 'ada' with roles [PUBLIC, editor]."

    error = explained(Refusal(), "neo4j://example.org")
    assert privilege in error.remedy and "'ada'" in error.message
    assert f"`{privilege}" in (ROOT / "docs" / "server.md").read_text("utf-8")
