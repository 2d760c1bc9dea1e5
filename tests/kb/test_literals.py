"""A base of our own, written as DBpedia's dumps are."""

import bz2
from datetime import date

import pytest

from cg_neo4j.kb import loading
from cg_neo4j.kb.base import KnowledgeBase
from tests.snapshots import empty, snapshot

DBR, DBO = "http://dbpedia.org/resource/", "http://dbpedia.org/ontology/"
XSD, DBT = "http://www.w3.org/2001/XMLSchema#", "http://dbpedia.org/datatype/"
TRIPLES = [
    ("Julius_Caesar", "birthDate", f'"-100-7-12"^^<{XSD}date>'),
    ("Charlemagne", "birthDate", f'"0742"^^<{XSD}gYear>'),
    ("Ada_Lovelace", "birthDate", f'"1815-12-10"^^<{XSD}date>'),
    ("Ada_Lovelace", "birthPlace", f"<{DBR}London>"),
    ("Albert_Einstein", "birthDate", f'"1879-3-14"^^<{XSD}date>'),
    ("Nobody", "birthDate", f'"1879-02-30"^^<{XSD}date>'),
    ("Shannon", "length", f'"360.5"^^<{DBT}kilometre>'),
    ("Thames", "length", f'"215.0"^^<{DBT}mile>'),
    ("Liffey", "length", f'"132000.0"^^<{XSD}double>'),
    ("Fleet", "length", f'"NaN"^^<{XSD}double>'),
    ("London", "motto", '"Domine dirige nos"@la'),
    ("London", "motto", '"Lord, guide us"@en'),
    ("London", "budget", f'"1.7E10"^^<{DBT}poundSterling>'),
    ("London", "abstract", '"London is a city."@en'),
    ("London", "wikiPageID", f'"17867"^^<{XSD}integer>'),
    ("London", "description", f'"{"𝔸" * 1_000}"@en'),
    ("London", "description", f'"{"a" * 1_001}"@en'),
]


@pytest.fixture
def dump(tmp_path):
    lines = "".join(f"<{DBR}{name}> <{DBO}{link}> {value} .\n" for name, link, value in TRIPLES)
    path = tmp_path / "mappingbased-literals_lang=en.ttl.bz2"
    path.write_bytes(bz2.compress(f"# started 2022-12-01\n{lines}".encode()))
    return path


def having(memory, property, rest):
    match = "MATCH (r:CgResource)-[:HAS_VALUE]->(v:CgLiteral {property: $property})"
    rows = memory.cypher(f"{match} {rest} RETURN r.label AS name", {"property": DBO + property})
    return [row["name"] for row in rows]


def test_dates_and_amounts_compare_in_cypher(memory, dump):
    report = memory.kb.load([dump])
    assert report.clean and (report.files[0].kept, report.status.literals) == (14, 13)
    after = "WHERE v.value > date('1800-01-01') WITH r, v ORDER BY v.value"
    assert having(memory, "birthDate", after) == ["Ada Lovelace", "Albert Einstein"]
    before = "WHERE v.year < 1000 WITH r, v ORDER BY v.year"
    assert having(memory, "birthDate", before) == ["Julius Caesar", "Charlemagne"]
    longest = "WHERE v.value > 0 WITH r, v ORDER BY v.value DESC"
    assert having(memory, "length", longest) == ["Shannon", "Thames", "Liffey"]
    assert memory.kb.lookup(["birth date"])["birth date"].is_property


def test_python_gets_them_and_a_backup_keeps_them(memory, dump, tmp_path):
    memory.kb.load([dump])
    found = memory.kb.literals([f"{DBR}London", f"{DBR}Ada_Lovelace"])
    assert [
        (it.language, it.datum.value, it.datum.unit) for it in found if "desc" not in it[1]
    ] == [
        (None, date(1815, 12, 10), None),
        (None, 17_000_000_000, "GBP"),
        ("la", "Domine dirige nos", None),
        (None, "Lord, guide us", None),
    ]
    assert type(found[0].datum.value) is date
    whole = snapshot(memory)
    memory.backup(tmp_path / "all.cgneo")
    memory.restore(tmp_path / "all.cgneo", replace=True)
    assert snapshot(memory) == whole
    assert len(having(memory, "birthDate", "WHERE v.value > date('1800-01-01')")) == 2
    memory.kb.remove()
    assert not snapshot(memory)


def stop_at(call):
    calls = []

    def progress(task, done, total):
        calls.append(task)
        if len(calls) == call:
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize("killed", [None, "then", "now"])
def test_a_dump_of_version_1_gets_its_literals(memory, cgneo, dump, monkeypatch, killed):
    monkeypatch.setattr(loading, "TRIPLES_A_BATCH", 4)
    memory.kb.load([dump])
    whole, batch_of = snapshot(memory), loading.batch_of
    empty(memory)

    def load(is_killed):
        if not is_killed:
            return memory.kb.load([dump])
        with pytest.raises(KeyboardInterrupt):
            KnowledgeBase(memory.database, stop_at(3)).load([dump])
        return None

    with monkeypatch.context() as old:
        old.setattr(loading, "batch_of", lambda *given: batch_of(*given)._replace(literals=()))
        load(killed == "then")
    memory.cypher("MATCH (d:CgDump) REMOVE d.literals", write=True)
    assert f"again to get their literals: {dump.name}" in cgneo("kb", "status").stdout
    before = memory.kb.fingerprint()
    if killed == "now":
        load(True)
    assert load(False).files[0].outcome == ("loaded" if killed == "then" else "completed")
    assert snapshot(memory) == whole
    assert memory.kb.fingerprint() != before
    assert load(False).files[0].outcome == "unchanged"
