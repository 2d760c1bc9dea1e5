"""What release 0.1.0 stored opens whole. scripts/make_version1.py had it make these files."""

import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path

import neo4j
import pytest

from cg_neo4j import Document, Memory
from cg_neo4j.agent.mining import mine
from cg_neo4j.entities.keys import folded
from cg_neo4j.errors import DatabaseError
from cg_neo4j.server import LocalServer
from cg_neo4j.store import documents, examples, migrations, statistics
from cg_neo4j.store.database import Database
from cg_neo4j.store.values import decoded, plain
from tests.snapshots import empty, snapshot

FIXTURES = Path(__file__).with_name("version1")
DUMP = json.loads(gzip.decompress((FIXTURES / "memory.json.gz").read_bytes()))


def load(memory):
    """Put the dump in place as it is. The memory's next use opens it."""
    empty(memory)
    memory.close()
    address = LocalServer(memory.home).start()
    with neo4j.GraphDatabase.driver(address.uri, auth=("neo4j", address.password)) as driver:
        place = {row[0]: at for at, row in enumerate(DUMP["nodes"])}
        driver.execute_query(
            """CYPHER 5 UNWIND $nodes AS row CREATE (n:$(row[0])) SET n = row[1]
               WITH collect(n) AS made UNWIND $relationships AS row
               WITH made[row[0]] AS a, made[row[1]] AS b, row
               CREATE (a)-[r:$(row[2])]->(b) SET r = row[3]""",
            nodes=[[labels, decoded(values)] for _, labels, values in DUMP["nodes"]],
            relationships=[
                [place[a], place[b], type, decoded(values)]
                for a, b, type, values in DUMP["relationships"]
            ],
        )


@pytest.fixture
def texts(tmp_path, monkeypatch):
    """The files that were read, as if they still lay where they did."""
    shutil.copytree(FIXTURES / "texts", tmp_path / "texts")
    monkeypatch.setenv("CGNEO_MOUNT", f"{tmp_path / 'texts'}={DUMP['texts']}")
    return tmp_path / "texts"


def migrated(labels, values):
    """A node's properties under their new names, and its keys in their new form."""
    if {"CgTerm", "CgAlias"} & {*labels}:
        values = values | {"id": f"term:{values['key']}", "key": folded(values["key"])}
        values |= {"term": f"term:{values['term']}"} if "term" in values else {}
    return {f"user_{name}" if value == "mine" else name: value for name, value in values.items()}


def assert_whole(memory, dump, with_their_nodes):
    """Every node and relationship of the dump is there, with all its labels and properties.

    The counts by tag are mined again, so they are checked against the examples.
    """
    mined = mine([example.graph for example in examples.everything(memory.database)])
    names = [row["name"] for row in memory.cypher("MATCH (t:CgTag) RETURN t.name AS name")]
    assert statistics.among(memory.database, [], names).tags == mined.tags
    kept = {
        id: (set(labels), migrated(labels, plain(decoded(values))))
        for id, labels, values in dump["nodes"]
        if not {"CgMemory", "CgTag"} & {*labels} and (with_their_nodes or "Project" not in labels)
    }

    def fits(id, node):
        labels, values = kept[id]
        return (
            labels == set(node["labels"]) - {"CgPassage"}
            and values.items() <= node["properties"].items()
        )

    nodes = [row["n"] for row in memory.cypher("MATCH (n) RETURN n")]
    assert [kept[id] for id in kept if not any(fits(id, node) for node in nodes)] == []
    arcs = memory.cypher("MATCH (a)-[r]->(b) RETURN a, r, b")
    for a, b, type, values in dump["relationships"]:
        if a in kept and b in kept:
            own = plain(decoded(values))
            own |= {"own": f"term:{own.pop('key')}"} if "key" in own else {}
            wanted = {"type": type, "properties": own}
            assert any(r["r"] == wanted and fits(a, r["a"]) and fits(b, r["b"]) for r in arcs)


def assert_carried_over(chain):
    """After a reparse, the merges and the additions are those of the terms' new keys."""
    assert chain.status().outdated_sentences == 0
    used = "MATCH (t)<-[r]-(:CgStatement) WHERE coalesce(r.own, t.id) STARTS WITH 'term:' RETURN t"
    assert chain.cypher(used) == []
    founded = [(r.subject.name, r.object.name) for r in chain.relations.find(property="FOUNDED_BY")]
    assert founded == [("Lumo Ltd", "Ada Byrne")]
    later = Document("later", "later", "Di Walsh left Continental Airlines. She lives in Sampa.")
    chain.read(later)
    notes = {
        row["note"]: (row["key"], row["type"])
        for row in chain.cypher(
            """MATCH (t:CgTerm) WHERE t.note IS NOT NULL
               RETURN t.note AS note, t.key AS key, t.user_type AS type"""
        )
    }
    assert notes == {
        "united airline": ("united airlines", "mine"),
        "são paulo": ("sao paulo", "mine"),
        "tom walsh song": ("song of tom walsh", "mine"),
    }
    assert chain.aliases.all().items() >= {
        ("continental airlines", "united airlines"),
        ("sampa", "sao paulo"),
        ("painting of ann roche", "art"),
    }
    assert chain.aliases.find("Cork")[0].iri == "http://example.org/id/Cork"
    assert chain.aliases.find("Ada Byrne")[0].iri is None
    chain.forget("later")


def assert_works(memory, texts):
    chain = memory.using("chain")
    assert memory.cypher("MATCH (m:CgMemory) RETURN m.schema AS schema") == [{"schema": 2}]
    assert chain.parse("Pilots guide ships.")[0].replayed
    assert memory.status().rejections == memory.status().replaced_examples == 1
    assert len(memory.links.corrections()) == 2
    assert memory.aliases.all() == {
        "lumo ltd": "lumo",
        "sampa": "sao paulo",
        "continental airline": "united airline",
        "ann roche painting": "art",
    }
    assert [term.id for term in memory.aliases.find("Lumo Ltd")] == ["term:lumo"]
    [found, *_] = memory.search("who guided the ship into the harbour?")
    assert found.text == "The harbour\n\nCork built a harbour. Pilots guide ships." and found.facts
    assert sum(len(graph.reading.statements) for graph in memory.graphs()) == (
        memory.status().statements
    )
    assert len(memory.forget(texts / "harbour.md", dry_run=True).documents) == 1
    before, ids = memory.status(), [graph.id for graph in memory.graphs()]
    sizes = before.documents, before.sentences
    report = chain.read(texts)
    assert (report.errors, report.removed, report.sentences, report.gone) == ([], 0, 0, [])
    assert (memory.status().documents, memory.status().sentences) == sizes
    assert chain.read(texts).documents == 0
    assert chain.reparse().retired == []
    assert len(set(ids) - {graph.id for graph in memory.graphs()}) <= 1  # The import is redrawn.
    assert_carried_over(chain)
    memory.aliases.part("Lumo Ltd")
    checked = "MATCH (n:Checked) WHERE NOT n:CgRetired RETURN count(n.checked_on) AS nodes"
    assert memory.cypher(checked) == [{"nodes": 6}]
    assert len(memory.forget(texts, dry_run=True).documents) == before.documents


def test_a_memory_opens_whole_and_its_files_make_no_duplicates(memory, texts):
    load(memory)
    assert_whole(memory, DUMP, with_their_nodes=True)
    assert_works(memory, texts)
    typed = """MATCH (p:Project)-[:USES]->(n)-[:FILED_UNDER]->(p)
               WHERE n.checked_on.year = 2026 AND n.desk.x = 1 RETURN count(n) AS nodes"""
    assert memory.cypher(typed) == [{"nodes": 6}]


def test_a_backup_opens_whole_even_where_its_files_have_moved(memory, tmp_path):
    memory.restore(FIXTURES / "backup.cgneo")
    # That release wrote dates and points as text and lists, and left the user's nodes out.
    assert_whole(memory, DUMP, with_their_nodes=False)
    assert_works(memory, shutil.copytree(FIXTURES / "texts", tmp_path / "elsewhere"))


def test_a_killed_migration_ends_as_a_clean_one(memory, monkeypatch):
    load(memory)
    clean = snapshot(memory)
    load(memory)
    monkeypatch.setattr(documents, "BATCH", 12)
    transaction, budget = Database.transaction, [0]

    def mortal(self, work):
        budget[0] -= 1
        if budget[0] < 0:
            raise KeyboardInterrupt
        return transaction(self, work)

    monkeypatch.setattr(Database, "transaction", mortal)
    kills = 0
    while True:
        # Each run gets one transaction further than the last.
        budget[0] = kills + 1
        try:
            memory.status()
            break
        except KeyboardInterrupt:
            kills += 1
    assert kills > 3
    assert snapshot(memory) == clean


def test_a_later_step_is_taken_once_and_an_unknown_one_is_refused(memory, monkeypatch):
    memory.teach("[Ada] (met) [Bo].")
    taken = []
    with monkeypatch.context() as later:
        later.setitem(migrations.STEPS, "later", taken.append)
        for _ in range(2):
            with Memory(memory.home) as opened:
                opened.status()
    try:
        assert len(taken) == 1
        with Memory(memory.home) as older, pytest.raises(DatabaseError, match="Upgrade cgneo"):
            older.status()
    finally:
        empty(memory)


@pytest.mark.slow
def test_the_store_folder_of_the_release_itself_opens(tmp_path):
    script = Path(__file__).parents[2] / "scripts" / "make_version1.py"
    subprocess.run([sys.executable, script, tmp_path], check=True)
    dump = json.loads(gzip.decompress((tmp_path / "memory.json.gz").read_bytes()))
    try:
        with Memory(tmp_path / "home") as memory:
            assert_whole(memory, dump, with_their_nodes=True)
            assert_works(memory, tmp_path / "texts")
    finally:
        LocalServer(tmp_path / "home").stop()
