"""Listing, explaining and rejecting relations."""

import json
from pathlib import Path

import pytest

from cg_neo4j import Document
from cg_neo4j.errors import InputError
from cg_neo4j.store import rejections
from tests.heads import foretold
from tests.snapshots import empty, snapshot

WEDDING = "Ada Byrne married Tom Walsh in 1990."
BOTH = f"{WEDDING} Tom Walsh married Ada Byrne. Ada Byrne joined Siemens."
SPOUSE = "Ada Byrne", "spouse", "Tom Walsh"


@pytest.fixture(autouse=True)
def _foretold(monkeypatch):
    foretold(monkeypatch)


def read(memory, **texts):
    return memory.read(*(Document(name, name, text) for name, text in texts.items()))


def found(memory, *term, **options):
    return [
        (r.subject.name, r.property, r.object.name) for r in memory.relations.find(*term, **options)
    ]


def test_a_rejection_holds_for_good_and_can_be_undone(chain, tmp_path):
    read(chain, a=BOTH)
    before, job = snapshot(chain), ("Ada Byrne", "employer", "Siemens")
    assert found(chain, "Walsh", property="SPOUSE") == [SPOUSE, SPOUSE[::-1]]
    for _ in range(2):
        chain.relations.reject("ada byrne", "SPOUSE", "Walsh")
    assert (found(chain), len(chain.relations.rejected())) == ([job], 1)
    assert [r.property for graph in chain.graphs() for r in graph.relations] == ["employer"]
    assert chain.parse_document(WEDDING).relations == ()
    assert chain.relations.explain(*SPOUSE).rejected
    chain.cypher("MATCH (n:CgDocument|CgSentence) SET n.learner = 'chain@old'", write=True)
    chain.reparse()
    read(chain, b=f"Rain fell. {WEDDING}")
    assert found(chain) == [job]
    chain.forget("b")
    chain.backup(tmp_path / "backup")
    empty(chain)
    chain.restore(tmp_path / "backup")
    assert found(chain) == [job]
    chain.relations.undo(*SPOUSE[::-1])
    assert snapshot(chain) == before
    with pytest.raises(InputError, match="was not rejected"):
        chain.relations.undo(*SPOUSE)


def test_a_rejection_follows_its_ends_through_merges_and_partings(chain):
    read(chain, a=WEDDING, b="Ada Byrne married Thomas Kerr.")
    chain.relations.reject(*SPOUSE)
    chain.aliases.merge("Tom Walsh", "Thomas Kerr")
    assert found(chain) == []
    chain.aliases.part("Tom Walsh")
    assert found(chain) == [("Ada Byrne", "spouse", "Thomas Kerr")]
    chain.aliases.part("Ada Byrne", ["a"])
    assert found(chain) == [("Ada Byrne", "spouse", "Thomas Kerr")]
    chain.forget("a", "b")
    assert chain.relations.undo(*SPOUSE).object == "Tom Walsh"
    assert chain.relations.rejected() == []


def test_a_relation_that_is_not_there_or_not_clear_is_named(chain):
    read(chain, a=WEDDING, b=f"Rain fell. {WEDDING}")
    with pytest.raises(InputError, match=r"there is \(Ada Byrne\)-\[spouse\]->\(Tom Walsh\)"):
        chain.relations.reject("Tom Walsh", "father", "Ada Byrne")
    with pytest.raises(InputError, match="nothing stored is called 'Zed'"):
        chain.relations.explain("Zed", "spouse", "Ada Byrne")
    with pytest.raises(InputError, match="no stored relation is called"):
        chain.relations.find(property="wed")
    chain.aliases.part("Ada Byrne", ["b"])
    with pytest.raises(InputError, match="2 pairs of namesakes"):
        chain.relations.reject(*SPOUSE)
    chain.relations.reject("name:ada byrne", "spouse", "Tom Walsh")
    assert [r.evidence[0].document for r in chain.relations.find()] == ["b"]


def test_the_commands_and_the_recipes(chain, cgneo):
    read(chain, a="Ada Byrne left. She married Tom Walsh in 1990.")
    chain.corrections.add("She", stands_for="Ada Byrne")
    [row] = map(json.loads, cgneo("relations", "--format", "jsonl").stdout.splitlines())
    assert (row["relation"], row["time_value"], row["evidence"][0]["document"]) == (
        "SPOUSE",
        "1990",
        "a",
    )
    [row] = chain.cypher("relations", {"term": "Walsh", "property": "Spouse"})
    assert (row["subject"], row["text"]) == ("Ada Byrne", "She married Tom Walsh in 1990.")
    assert chain.cypher("relations", {"property": "father"}) == []
    assert [row["relationships"] for row in chain.cypher("relation-types")] == [1]
    about = [row["value"] for row in chain.cypher("entity", {"term": "Tom Walsh"})]
    assert "Ada Byrne -[SPOUSE]-> Tom Walsh; 1990" in about
    assert [one.bindings["x"] for one in chain.match("[?x] (married) [?y]")] == ["Ada Byrne"]
    said = cgneo("explain", "--relation", *SPOUSE).stdout
    assert "'She' stands for Ada Byrne" in said
    assert "0.99: the reader found it" in said
    assert cgneo("reject", "--relation", *SPOUSE).exit_code == 0
    assert "Tom Walsh" in cgneo("relations", "--rejected").stdout
    assert "Tom Walsh" not in cgneo("relations").stdout
    assert cgneo("undo", "--relation", *SPOUSE).exit_code == 0
    assert "Tom Walsh" in cgneo("relations").stdout
    assert cgneo("undo").exit_code == cgneo("reject", "x", "--relation", *SPOUSE).exit_code == 2


def test_a_taught_relation_is_stored_and_its_rejection_teaches_until_it_is_forgotten(chain):
    chain.ingest(Path(__file__).parent.parent / "schemas" / "drugs.csv")
    text = "Doctors prescribe amoxicillin for ear infections."
    chain.cypher("CREATE (:Drug {name: 'aspirin', leaflet: 'Rain fell.'})", write=True)
    read(chain, a=text)
    query = "MATCH (:CgTerm:Drug {key: 'amoxicillin'})-[r:TREATS]->(:Disease) RETURN r.text AS text"
    assert chain.cypher(query) == [{"text": text}]
    assert "amoxicillin" in [row["name"] for row in chain.cypher("entities", {"type": "drug"})]
    assert chain.read_cypher("MATCH (n:Drug) RETURN n AS node, n.leaflet AS text").documents == 1
    chain.corrections.add("Rain", type="drug")
    assert [term.taught_types for term in chain.aliases.find("Rain")] == [("Drug",)]
    chain.relations.reject("amoxicillin", "treats", "ear infections")
    assert chain.cypher(query) == []
    assert rejections.counterexamples(chain.database) == [(text, (18, 29), "TREATS", (34, 48))]
    chain.forget("a")
    assert rejections.counterexamples(chain.database) == []
    assert len(chain.relations.rejected()) == 1
