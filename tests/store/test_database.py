import socket

import neo4j
import pytest

from cg_neo4j import Memory
from cg_neo4j.errors import DatabaseError, InputError
from cg_neo4j.server import LocalServer
from cg_neo4j.store import database as store
from tests.snapshots import empty, snapshot


@pytest.fixture
def address(memory):
    return LocalServer(memory.home).start()


def test_the_environment_chooses_a_server_and_none_is_started(address, monkeypatch, tmp_path):
    monkeypatch.setenv("NEO4J_URI", address.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", address.password)
    with Memory(tmp_path) as remote:
        remote.teach("[Ada] (met) [Bo]")
        assert remote.status().examples == 1
    assert not (tmp_path / "local-neo4j").exists()


def test_a_given_driver_is_used_and_left_open(address, tmp_path):
    with neo4j.GraphDatabase.driver(address.uri, auth=("neo4j", address.password)) as driver:
        with Memory(tmp_path, driver=driver) as borrowed:
            borrowed.teach("[Ada] (met) [Bo]")
        assert len(driver.execute_query("MATCH (e:CgExample) RETURN e").records) == 1


def test_each_wrong_setting_gives_its_remedy(address, tmp_path):
    right = {"uri": address.uri, "password": address.password}
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        for wrong, remedy in (
            ({"uri": f"bolt://127.0.0.1:{unheard.getsockname()[1]}"}, "cannot be reached"),
            ({"uri": "127.0.0.1"}, "NEO4J_URI looks like"),
            ({"password": "not the password"}, "NEO4J_PASSWORD"),
            ({"database": "absent"}, "NEO4J_DATABASE"),
        ):
            with Memory(tmp_path, **right | wrong) as m, pytest.raises(DatabaseError, match=remedy):
                m.status()


def test_an_older_server_is_refused_before_any_write(memory, monkeypatch):
    store.check_server("Neo4j/5.27-aura")
    with pytest.raises(DatabaseError, match=r"needs 5\.26"):
        store.check_server("Neo4j/5.9.0")
    monkeypatch.setattr(store, "OLDEST_SERVER", (9999, 0))
    with Memory(memory.home) as later, pytest.raises(DatabaseError, match="Upgrade it"):
        later.teach("[Ada] (met) [Bo]")
    assert not snapshot(memory)


def test_a_newer_schema_is_refused(memory):
    memory.teach("[Ada] (met) [Bo]")
    memory.cypher("MATCH (m:CgMemory) SET m.schema = m.schema + 1", write=True)
    try:
        with Memory(memory.home) as later, pytest.raises(DatabaseError, match="Upgrade cgneo"):
            later.status()
    finally:
        empty(memory)


def test_cypher_is_read_only_unless_asked(memory):
    with pytest.raises(InputError, match="--write"):
        memory.cypher("CREATE (:Mine)")
    memory.cypher("CREATE (:Mine {on: date('2020-05-17')})", write=True)
    assert memory.cypher("MATCH (n:Mine) RETURN n") == [
        {"n": {"labels": ["Mine"], "properties": {"on": "2020-05-17"}}}
    ]
    with pytest.raises(InputError, match="cannot take a value"):
        memory.cypher("RETURN $n", {"n": 2**63})


def test_the_browsers_address_is_refused_with_the_right_form():
    with Memory(uri="http://127.0.0.1:1") as memory, pytest.raises(DatabaseError, match="neo4j://"):
        memory.status()
