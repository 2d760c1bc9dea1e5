"""Forgotten text, searched for in the home's own files."""

import pytest
from typer.testing import CliRunner

from cg_neo4j import Document, Memory
from cg_neo4j.cli.app import app
from cg_neo4j.memory import purging
from cg_neo4j.server import LocalServer
from cg_neo4j.server.folder import ServerFolder
from tests.snapshots import snapshot

# Neo4j packs short strings into fewer bits than a byte, but keeps a long one as it is.
SECRET = "zqxvjk" * 12
EXAMPLE = f"[{SECRET}] (met) [Bo] (near) [{SECRET}]."
TOLD = f"Cy hid {SECRET}. Ada Byrne was born in Dublin, near a {SECRET}."
OWN = """CREATE (:Shop {id: 1, since: date('2020-05-17'), at: point({x: 1, y: 2}), tags: []})
-[:SELLS {for: duration('P1D')}]->({plain: true})"""
RELATED = "MATCH ()-[r]->() WHERE r.cg_property IS NOT NULL RETURN r.text AS text"
SCHEMA = "SHOW INDEXES YIELD name, type, state, properties WHERE type <> 'LOOKUP'"


def traces(home):
    files = [path for path in home.rglob("*") if path.is_file()]
    return {
        path.relative_to(home).as_posix()
        for path in files
        if any(SECRET[:18].encode(e) in path.read_bytes() for e in ("utf-8", "utf-16-le"))
    }


def test_cached_weights_hold_a_forgotten_word_until_they_are_dropped(memory):
    memory.teach(EXAMPLE, f"[Cy] (saw) [{SECRET}].")
    memory.using("fast").parse("Di met Ed.")
    memory.forget(f"Cy saw {SECRET}.", f"{SECRET} met Bo near {SECRET}.")
    assert SECRET not in str(snapshot(memory))
    assert traces(memory.home / "weights")
    purging.drop_caches(memory.home)
    assert not traces(memory.home / "weights")


def test_the_help_says_that_text_lingers():
    assert "db purge" in " ".join(CliRunner().invoke(app, ["forget", "--help"]).stdout.split())


@pytest.mark.parametrize("old", ["whole", "gone"])
def test_a_swap_of_stores_that_was_cut_short_is_finished(tmp_path, old):
    folder = ServerFolder(tmp_path)
    for path in [folder.rewritten / "new", *[folder.data / "old"] * (old == "whole")]:
        path.mkdir(parents=True)
    folder.adopt_rewritten()
    assert [path.name for path in folder.data.iterdir()] == ["new"]


@pytest.mark.slow
def test_a_purge_leaves_no_trace_and_keeps_all_else(tmp_path):
    server = LocalServer(tmp_path)
    try:
        with Memory(tmp_path) as memory:
            memory.teach("[Ada] (founded) [Acme].", EXAMPLE)
            kept = Document("kept", "kept", "Rain flooded Dublin. Ada Byrne left.")
            gone = Document("gone", "gone", TOLD, metadata={SECRET: SECRET})
            memory.using("fast").read(kept, gone)
            assert any(SECRET in row["text"] for row in memory.cypher(RELATED))
            memory.cypher("CREATE CONSTRAINT FOR (s:Shop) REQUIRE s.id IS UNIQUE", write=True)
            memory.cypher(OWN, write=True)
            memory.forget("gone", f"{SECRET} met Bo near {SECRET}.")
            before = snapshot(memory), memory.cypher(SCHEMA), server.start()
            server.stop()
            lingering = " ".join(traces(tmp_path))
            assert all(part in lingering for part in ("transactions/", "databases/", "weights/"))

            assert memory.purge()

            assert (traces(tmp_path), memory.cypher(RELATED)) == (set(), [])
            assert (snapshot(memory), memory.cypher(SCHEMA), server.start()) == before
            [row] = memory.cypher("MATCH (s:Shop) RETURN s.since.year AS year, s.at.y AS y")
            assert row == {"year": 2020, "y": 2}
            assert memory.using("fast").read(kept, gone).unchanged == 1
    finally:
        server.stop()
