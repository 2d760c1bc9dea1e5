import gzip

import pytest

from cg_neo4j import Document, Memory
from cg_neo4j.errors import DatabaseError, InputError
from cg_neo4j.memory import samples
from cg_neo4j.server import LocalServer
from cg_neo4j.store import backups
from tests.snapshots import empty, snapshot


@pytest.fixture
def full(memory):
    """A memory with something of everything."""
    chain = memory.using("chain")
    chain.teach("[Ada] (met) [Bo].", "capital of Peru => Peru/u > capital/r")
    chain.teach("[Ada met] (Bo).")
    chain.reject("Cy left.")
    chain.read(*samples.documents())
    chain.aliases.merge("java", "coffee")
    chain.kb.load([samples.BASE])
    chain.links.run()
    return chain


def test_a_backup_brings_back_the_whole_memory(full, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "_HUB", 3)
    before, file = (snapshot(full), full.kb.status()), tmp_path / "memory.cgneo"
    saved = full.backup(file)
    assert file.stat().st_mode & 0o077 == 0
    with pytest.raises(InputError, match="--replace"):
        full.restore(file)
    full.teach("[Di] (came).")
    assert full.restore(file, replace=True) == saved
    assert (snapshot(full), full.kb.status()) == before


def test_a_cut_backup_changes_nothing(full, tmp_path):
    before, file = snapshot(full), tmp_path / "memory.cgneo"
    full.backup(file)
    file.write_bytes(file.read_bytes()[:-20])
    with pytest.raises(InputError, match="not a whole cgneo backup"):
        full.restore(file, replace=True)
    assert snapshot(full) == before


def test_a_backup_replaces_only_a_backup(memory, tmp_path):
    for _ in range(2):
        memory.backup(tmp_path / "memory.cgneo")
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="not replaced"):
        memory.backup(tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_restore_that_was_cut_short_blocks_the_memory_until_it_is_repeated(full, tmp_path):
    before, file = snapshot(full), tmp_path / "memory.cgneo"
    full.backup(file)
    empty(full)

    def interrupt(task, done, total):
        if task == "Restoring":
            raise KeyboardInterrupt

    with Memory(full.home, progress=interrupt) as cut, pytest.raises(KeyboardInterrupt):
        cut.restore(file)
    with Memory(full.home) as later:
        with pytest.raises(DatabaseError, match="db restore"):
            later.status()
        later.restore(file)
        assert snapshot(later) == before


@pytest.mark.slow
def test_a_backup_restores_on_the_oldest_release(full, tmp_path, monkeypatch):
    full.backup(tmp_path / "memory.cgneo")
    monkeypatch.setenv("CGNEO_NEO4J_VERSION", "5.26.30")
    try:
        with Memory(tmp_path / "other") as other:
            other.restore(tmp_path / "memory.cgneo")
            assert other.status().server == "Neo4j/5.26.30"
            assert snapshot(other) == snapshot(full)
    finally:
        LocalServer(tmp_path / "other").stop()


TYPED = """{day: date('2020-05-17'),
  at: datetime('2021-10-31T02:30:00.000000001+01:00[Europe/Oslo]'),
  utc: datetime('2020-05-17T10:00Z'), offset: datetime('2020-05-17T10:00-03:30'),
  local: localdatetime('2020-05-17T10:00'), clock: time('10:00+02:00'), hour: localtime('10:00'),
  span: duration('P1M-2DT3.5S'), spot: point({latitude: 53.3, longitude: -6.2}),
  room: point({x: 1, y: 2, z: 3}), days: [date('2020-05-17')], whole: 2.0, none: []}"""


def test_a_backup_keeps_types_and_the_relationships_to_the_users_nodes(memory, tmp_path):
    memory.using("chain").read(Document("a", "a", "Ada met Bo."))
    memory.cypher(
        f"""MATCH (t:CgTerm {{key: 'ada'}}) SET t:Vip, t += {TYPED}
            CREATE (t)-[:OWNS {TYPED}]->(:Boat {{name: 'Tern'}})-[:BUILT_FOR]->(t)""",
        write=True,
    )
    before = snapshot(memory)
    memory.backup(tmp_path / "memory.cgneo")
    assert not memory.restore(tmp_path / "memory.cgneo", replace=True).absent
    assert snapshot(memory) == before
    [row] = memory.cypher(
        f"""MATCH (t:Vip)-[r:OWNS]->() WITH t, r, {TYPED} AS given
            RETURN [k IN keys(given) WHERE t[k] <> given[k] OR r[k] <> given[k]
                    OR valueType(t[k]) <> valueType(given[k])] AS changed"""
    )
    assert row["changed"] == []


def test_the_users_nodes_are_found_again_by_their_keys_or_reported(cgneo, memory, tmp_path):
    memory.using("chain").read(Document("a", "a", "Ada met Bo."))
    memory.cypher(
        """MATCH (d:CgDocument)
           CREATE (d)<-[:CITES]-(:Case {id: 7, state: 'open'}), (d)-[:ON]->(:Topic {name: 'tides'}),
                  (d)-[:ON]->(:Topic {name: 'secret'})""",
        write=True,
    )
    file = tmp_path / "memory.cgneo"
    memory.backup(file)
    assert b"secret" not in gzip.decompress(file.read_bytes())
    empty(memory)
    memory.cypher(
        """CREATE (:Case {id: 8, state: 'open'}), (:Case {id: 7, state: 'shut'}),
                  (:Topic {name: 'tides'}), (:Topic {name: 'moons'})""",
        write=True,
    )
    result = cgneo("db", "restore", file)
    assert "absent from this database: 1 (:Topic)" in result.stderr
    joined = "MATCH (c:Case)-[:CITES]->(:CgDocument)-[:ON]->(t) RETURN c.id AS id, t.name AS name"
    assert memory.cypher(joined) == [{"id": 7, "name": "tides"}]
