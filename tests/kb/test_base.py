import gzip

import pytest

from cg_neo4j.errors import InputError
from cg_neo4j.kb import loading
from cg_neo4j.kb.base import STARTER, KnowledgeBase, PhraseFacts
from cg_neo4j.store import kb
from tests.snapshots import empty, snapshot

EX = "http://example.org/"
HEADER = f"""@prefix : <{EX}> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix dbo: <http://dbpedia.org/ontology/> .
"""
LABELS = (
    ':a rdfs:label "Aston"@en, "Astonia"@la . :b rdfs:label "Brill" . :Town rdfs:label "town" .'
)
FACTS = ":a a :Town ; :nextTo :b, :coldAsh . :b :nextTo :a . :old dbo:wikiPageRedirects :b ."


@pytest.fixture
def turtle(tmp_path):
    def write(name, body):
        (tmp_path / name).write_text(HEADER + body, encoding="utf-8")
        return tmp_path / name

    return write


def resources(memory):
    rows = memory.cypher(
        "MATCH (r:CgResource) RETURN r.iri AS iri, [r.kind, r.label, r.degree] AS r"
    )
    return {row["iri"].removeprefix(EX): tuple(row["r"]) for row in rows}


def test_kinds_labels_and_degrees(memory, turtle):
    report = memory.kb.load(
        [turtle("labels.ttl", LABELS + ':a rdfs:comment "Flat" .'), turtle("f.ttl", FACTS)]
    )
    assert [(file.triples, file.kept) for file in report.files] == [(5, 4), (5, 5)]
    assert resources(memory) == {
        "a": ("thing", "Aston", 3),
        "b": ("thing", "Brill", 1),
        "coldAsh": ("thing", "cold Ash", 1),
        "Town": ("class", "town", 1),
        "nextTo": ("property", "next To", 0),
        "old": ("redirect", "old", 0),
    }
    assert memory.kb.lookup(["ASTON", "towns", "next to", "old", "nowhere", "?"]) == {
        "ASTON": PhraseFacts(is_resource=True, centrality=3 / 5),
        "towns": PhraseFacts(is_class=True, centrality=1 / 5),
        "next to": PhraseFacts(is_property=True),
        "old": PhraseFacts(is_resource=True, centrality=1 / 5),
        "nowhere": PhraseFacts(),
        "?": PhraseFacts(),
    }


def test_order_and_repetition_make_no_difference(memory, turtle, tmp_path):
    files = [turtle("labels.ttl", LABELS), turtle("facts.ttl", FACTS + ":a :has [ :nextTo :b ] .")]
    memory.kb.load([tmp_path])
    whole, fingerprint = snapshot(memory), memory.kb.fingerprint()
    assert [file.outcome for file in memory.kb.load(files).files] == ["unchanged"] * 2
    assert snapshot(memory) == whole
    for order in (files, files[::-1]):
        empty(memory)
        seen = [memory.kb.load([file]).status.fingerprint for file in order]
        assert seen[0] != seen[1] == fingerprint
        assert snapshot(memory) == whole


@pytest.mark.parametrize("fatal", ["Loading base.ttl", "Computing degrees"])
def test_a_killed_load_is_resumed(memory, monkeypatch, fatal):
    monkeypatch.setattr(loading, "TRIPLES_A_BATCH", 40)
    monkeypatch.setattr(kb, "_RESOURCES_A_STEP", 20)
    memory.kb.load([STARTER])
    whole = snapshot(memory)
    empty(memory)
    calls = []

    def kill(task, done, total):
        calls.append(task)
        if calls.count(fatal) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        KnowledgeBase(memory.database, kill).load([STARTER])
    assert not memory.kb.status().complete
    report = memory.kb.load([STARTER])
    assert report.files[0].outcome == ("resumed" if "Loading" in fatal else "unchanged")
    assert report.status.complete
    assert snapshot(memory) == whole


def test_a_batch_that_is_sent_twice_is_stored_once(memory, monkeypatch):
    memory.kb.load([STARTER])
    whole, add = snapshot(memory), kb.add
    empty(memory)
    monkeypatch.setattr(kb, "add", lambda *batch: (add(*batch), add(*batch)))
    memory.kb.load([STARTER])
    assert snapshot(memory) == whole


def test_removing_a_file_leaves_what_the_others_say(memory, turtle):
    facts = turtle("facts.ttl", FACTS)
    memory.kb.load([facts])
    alone = snapshot(memory)
    memory.kb.load([turtle("labels.ttl", LABELS + ":a :nextTo :b ; :twin :z .")])
    assert [dump.triples for dump in memory.kb.remove(["labels.ttl"])] == [6]
    assert snapshot(memory) == alone
    with pytest.raises(InputError, match="not in the knowledge base"):
        memory.kb.remove(["labels.ttl"])


def test_removing_everything_leaves_only_the_users_own_nodes(memory, monkeypatch):
    monkeypatch.setattr(kb, "_RESOURCES_A_STEP", 20)
    monkeypatch.setattr(kb, "_DELETIONS_A_STEP", 15)
    own = "CREATE (:Resource {iri: 'http://dbpedia.org/resource/Paris'})-[:RELATED]->(:Name)"
    memory.cypher(own, write=True)
    before = snapshot(memory)
    memory.kb.load([STARTER])
    memory.kb.remove()
    assert snapshot(memory) == before
    assert memory.kb.fingerprint() == ""


def test_a_changed_file_replaces_its_old_version_unless_it_is_unreadable(memory, turtle):
    path = turtle("terms.ttl", ':a rdfs:label "Aston" .')
    memory.kb.load([path])
    assert (
        memory.kb.load([turtle("terms.ttl", ':b rdfs:label "Brill" .')]).files[0].outcome
        == "replaced"
    )
    assert resources(memory) == {"b": ("thing", "Brill", 0)}
    path.write_text("<html>Not found</html>")
    assert memory.kb.load([path]).files[0].outcome == "failed"
    assert resources(memory) == {"b": ("thing", "Brill", 0)}


def test_bad_lines_and_files_do_not_stop_the_rest(memory, turtle, tmp_path):
    cut = tmp_path / "cut.nt.gz"
    cut.write_bytes(gzip.compress(b"<http://x/a> <http://x/p> <http://x/b> .\n" * 99)[:-9])
    mixed = turtle("mixed.ttl", ':a rdfs:label "open .\n:b rdfs:label "Brill" .\n')
    report = memory.kb.load([cut, tmp_path / "absent.nt", mixed])
    assert [file.outcome for file in report.files] == ["failed", "failed", "loaded"]
    assert "cut.nt.gz: cannot be unpacked" in report.files[0].error
    assert [line.number for line in report.files[2].bad_lines] == [3]
    assert not report.clean
    assert list(resources(memory)) == ["b"]


def test_the_properties_around_a_hub_come_from_its_summary(memory, turtle):
    spokes = "".join(f":s{n} :in :hub . " for n in range(kb.HUB + 1))
    memory.kb.load([turtle("hub.ttl", spokes + ":s0 :near :hub . :hub :near :s1 .")])
    assert memory.cypher("MATCH (r) WHERE r.incoming IS NOT NULL RETURN r.iri AS iri") == [
        {"iri": f"{EX}hub"}
    ]
    found = memory.kb.properties_around([f"{EX}hub", f"{EX}s1"])
    assert [(u.iri.removeprefix(EX), u.property.removeprefix(EX), *u[2:]) for u in found] == [
        ("hub", "in", False, kb.HUB + 1),
        ("hub", "near", False, 1),
        ("hub", "near", True, 1),
        ("s1", "in", True, 1),
        ("s1", "near", False, 1),
    ]
