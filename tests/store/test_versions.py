"""Long documents, writes that are cut short, and writers that meet."""

import random

import pytest

from cg_neo4j import Document, Memory
from cg_neo4j.formats import records
from cg_neo4j.server import LocalServer
from cg_neo4j.store import sentences, staging, versions
from cg_neo4j.store.database import Database
from tests.snapshots import empty, snapshot

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")
OLD = Document("a", "a", " ".join(f"{name} sells lamps." for name in NAMES))
NEW = Document("a", "a", " ".join(["Bo sells lamps.", *(f"{name} buys glass." for name in NAMES)]))


def visible(memory):
    facts = memory.cypher("MATCH (a)-[:FACT]->(b) RETURN a.key + b.key AS fact ORDER BY fact")
    return list(memory.graphs()), facts, memory.status(), len(memory.match("[?x] (?r) [?y]"))


def texts(graphs):
    return [graph.reading.text for graph in graphs]


def test_a_long_write_that_is_killed_anywhere_leaves_one_version(chain, monkeypatch):
    chain.read(NEW)
    new, clean = visible(chain), snapshot(chain)
    monkeypatch.setattr(sentences, "SLICE", 150)
    monkeypatch.setattr(sentences, "_MOST_SLICES", 1)
    monkeypatch.setattr(staging, "_SILENCE", 0)
    transaction, budget, seen = Database.transaction, [-1], []

    def mortal(self, work, only=None):
        def struck(tx):
            result = work(tx)
            budget[0] -= 1
            if not budget[0]:
                raise KeyboardInterrupt
            return result

        return transaction(self, struck, only)

    monkeypatch.setattr(Database, "transaction", mortal)
    for fatal in range(3, 15, 3):
        chain.read(OLD)
        old, budget[0] = visible(chain), fatal
        with pytest.raises(KeyboardInterrupt):
            chain.read(NEW)
        graphs, facts, *_ = visible(chain)
        version = [texts(old[0]), texts(new[0])].index(texts(graphs))
        assert all(fact in (old, new)[version][1] for fact in facts)
        with Memory(chain.home) as reopened:
            reopened.status()
        assert visible(chain)[1] == (old, new)[version][1]
        seen.append(version)
        chain.read(NEW)
        assert snapshot(chain) == clean
    assert seen == sorted(seen) and {*seen} == {0, 1}


def test_additions_outlast_the_slices_of_a_long_write(chain, monkeypatch):
    monkeypatch.setattr(sentences, "SLICE", 150)
    monkeypatch.setattr(sentences, "_MOST_SLICES", 1)
    chain.read(OLD)
    chain.cypher("MATCH (s:CgStatement {subject: 'Ada'}) SET s.checked = true", write=True)
    before = snapshot(chain)
    assert [line.split()[0] for line in chain.read(NEW).retired] == ["statement"]
    assert (chain.read(OLD).retired, snapshot(chain)) == ([], before)
    with pytest.warns(UserWarning, match="checked"):
        chain.forget("a")
    assert not snapshot(chain)


def test_a_long_document_is_parsed_again_in_slices(chain, monkeypatch):
    chain.teach("[Cy sells] (lamps).")
    chain.read(OLD)
    clean = snapshot(chain)
    empty(chain)
    chain.read(OLD)
    chain.teach("[Cy sells] (lamps).")
    monkeypatch.setattr(sentences, "SLICE", 150)
    chain.reparse()
    assert snapshot(chain) == clean


def test_a_sentence_that_another_writer_removed_meanwhile_is_stored_after_all(chain, monkeypatch):
    chain.read(NEW)
    clean, store = snapshot(chain), versions.store
    chain.read(OLD)

    def late(*arguments, **options):
        monkeypatch.setattr(versions, "store", store)
        chain.forget("a")
        return store(*arguments, **options)

    monkeypatch.setattr(versions, "store", late)
    assert chain.read(NEW).documents == 1
    assert snapshot(chain) == clean


def test_each_sentence_has_its_page_wherever_its_source_is_shown(chain, cgneo):
    chain.read(Document("a", "a.pdf", "Ada founded Acme. Bo joined Bolt.", pages=(0, 18)))
    chain.read(Document("a", "a.pdf", "Ada founded Acme. Bo joined Bolt.", pages=(0, 18, 18)))
    assert [records.of_stored(graph)["page"] for graph in chain.graphs()] == [1, 3]
    assert chain.cypher("sources", {"term": "Bolt"})[0]["page"] == 3
    assert chain.terms.source(chain.terms.page("Bolt").statements[0].id).page == 3
    assert "a.pdf, page 3" in cgneo("match", "[Bo] (joined) [?x]").stdout
    assert "cg:page 3" in cgneo("export").stdout
    chain.teach("capital of Peru => Peru/u > capital/r")
    assert "a.pdf, page 3" in cgneo("ask", "--fast", "Who joined Bolt?").stdout


def prose(seed, words):
    choose = random.Random(seed).choice
    nouns = [a + b + c for a in "bdfgklmnprst" for b in ("al", "om", "ur") for c in ("et", "ok")]
    verbs = ["carried", "bought", "painted", "followed", "repaired"]
    form = "The {} {} {} the {} of the {} and {} a {} {} near the {} in the {} {}."
    slots = [nouns, nouns, verbs, nouns, nouns, verbs, *[nouns] * 5]
    return " ".join(form.format(*map(choose, slots)) for _ in range(words // len(form.split())))


@pytest.mark.slow
def test_a_very_long_document_is_stored_and_replaced_in_a_heap_of_1_gb(tmp_path, monkeypatch):
    monkeypatch.setenv("CGNEO_HEAP", "1g")
    monkeypatch.delenv("CGNEO_JAVA_OPTIONS")
    try:
        with Memory(tmp_path) as opened:
            memory = opened.using("chain")
            for seed in (1, 2):
                long = Document("long", "long", prose(seed, 240_000))
                report = memory.read(long, Document("short", "short", f"Ada sold {seed} lamps."))
                assert (report.documents, report.errors) == (2, [])
                assert memory.status().sentences == long.text.count(".") + 1
            memory.forget("long")
            assert memory.status().sentences == 1
    finally:
        LocalServer(tmp_path).stop()
