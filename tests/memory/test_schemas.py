import json
from pathlib import Path

import pyshacl
import pytest

from cg_neo4j import Document
from cg_neo4j.errors import InputError
from cg_neo4j.formats import rdf
from tests.snapshots import empty

DRUGS = Path(__file__).parent.parent / "schemas" / "drugs.csv"
EDGES = "MATCH (a:Drug)-[r]->(b) WHERE r.cg_property IS NOT NULL RETURN a.key, type(r), b.key"
HEADER = "sentence,subject,subject type,relation,object,object type\n"
TEXT = "Zinc treats colds."
ZINC = f"{TEXT} => (Zinc:Drug)-[:TREATS]->(colds:Disease)"


def edges(memory):
    return {tuple(row.values()) for row in memory.cypher(EDGES)}


def test_a_table_teaches_what_read_stores(cgneo, chain, tmp_path):
    chain.read(Document("old", "old", "Doxycycline cures cholera."))
    assert "40 schema examples: 40 added" in cgneo("ingest", DRUGS).stdout
    assert (edges(chain), chain.status().outdated_sentences) == (set(), 1)
    chain.read(Document("new", "new", "Codeine causes nausea. Aspirin does not cure malaria."))
    chain.reparse()
    stored = {("doxycycline", "TREATS", "cholera"), ("codeine", "CAUSES", "nausea")}
    assert edges(chain) == stored

    found = chain.explain("Doxycycline cures cholera.").schema
    assert [(e.name, e.type) for e in found.entities] == [
        ("Doxycycline", "Drug"),
        ("cholera", "Disease"),
    ]
    assert [(r.property, r.outcome) for r in found.relations] == [("TREATS", "given")]
    shown = cgneo("explain", "--controller", "chain", "Aspirin does not cure malaria.").stdout
    assert "not asserted" in " ".join(shown.split())
    assert chain.schema.suggest(limit=1)[0].doubt > 0

    taught = chain.schema.examples()
    chain.backup(tmp_path / "backup")
    chain.export(tmp_path / "taught.jsonl", "jsonl", taught=True)
    assert len(chain.forget(DRUGS).examples) == 40
    chain.reparse()
    assert chain.cypher("MATCH (n:Drug) RETURN n") == []
    chain.ingest(tmp_path / "taught.jsonl")
    assert chain.schema.examples() == taught
    empty(chain)
    chain.restore(tmp_path / "backup")
    assert (chain.schema.examples(), edges(chain)) == (taught, stored)


def test_each_step_reaches_the_stored_sentence_and_can_be_undone(chain):
    chain.read(Document("a", "a", f"It rained. {TEXT}"))
    chain.schema.mark(TEXT, (0, 4), "Drug")
    chain.schema.mark(TEXT, (12, 17), "Disease")
    chain.schema.relate(TEXT, (0, 4), "TREATS", (12, 17))
    assert edges(chain) == {("zinc", "TREATS", "cold")}
    assert chain.schema.taxonomy().relations == {("Drug", "TREATS", "Disease"): 1}
    assert chain.undo(TEXT)
    assert (edges(chain), len(chain.schema.example(TEXT).entities)) == (set(), 2)
    chain.forget(TEXT)
    assert chain.cypher("MATCH (n:Drug|CgSchemaExample|CgReplaced) RETURN n") == []


def test_a_corrected_output_teaches(cgneo):
    parse = ("parse", "--documents", "--controller", "chain", "--format", "jsonl")
    text = "Ada Byrne was born in Cork. In 1990 she founded Lumo, a maker of lamps."
    record = json.loads(cgneo(*parse, text).stdout)
    names = [each["name"] for each in record["entities"]]
    record["entities"][names.index("Lumo")]["type"] = "Maker"
    record["relations"] = [{"subject": 0, "property": "STARTED", "object": names.index("Lumo")}]
    assert cgneo("ingest", "-", input=json.dumps(record)).exit_code == 0
    replayed = json.loads(cgneo(*parse, text).stdout)
    assert replayed["entities"] == record["entities"]
    assert (
        [r | record["relations"][0] for r in replayed["relations"]] == replayed["relations"] != []
    )


def test_tables_of_one_command_add_up_and_are_forgotten_apart(memory, tmp_path):
    text = "Zinc treats colds and causes nausea."
    (tmp_path / "a.csv").write_text(f"{HEADER}{text},Zinc,Drug,TREATS,colds,Disease")
    (tmp_path / "b.csv").write_text(f"{HEADER}{text},Zinc,Drug,CAUSES,nausea,Symptom")
    memory.ingest(tmp_path)
    assert [tie.property for tie in memory.schema.example(text).relations] == ["CAUSES", "TREATS"]
    assert memory.forget(tmp_path / "a.csv").examples == (text,)


def test_rdf_has_the_examples_and_asserts_nothing_of_them(memory):
    memory.teach(ZINC)
    graph = memory.rdf("full")
    query = """SELECT ?name ?type ?property { ?example cg:marks ?tie . ?tie rdfs:label ?property ;
        rdf:object [ rdfs:label ?type ; cg:markedAt/nif:anchorOf ?name ] }"""
    assert [tuple(map(str, row)) for row in graph.query(query)] == [("colds", "Disease", "TREATS")]
    assert pyshacl.validate(graph, shacl_graph=rdf.shapes())[0]
    assert "colds" not in memory.rdf("simple").serialize()


def test_a_name_that_cannot_be_stored_teaches_nothing(memory, tmp_path):
    with pytest.raises(InputError, match="CgTerm"):
        memory.teach(ZINC, ZINC.replace("Drug", "CgTerm"))
    (tmp_path / "bad.cg").write_text(ZINC.replace("TREATS", "FACT"))
    report = memory.ingest(tmp_path / "bad.cg", DRUGS)
    assert "bad.cg" in str(report.errors[0])
    assert (report.schema.added, memory.schema.example(TEXT)) == (40, None)


def test_evaluate_scores_each_type_and_relation(cgneo):
    output = cgneo("evaluate", DRUGS, "--folds", 2, "--fast", "--format", "jsonl").stdout
    rows = {(r["kind"], r["name"]): r for r in map(json.loads, output.splitlines())}
    assert [rows["relation", name]["wanted"] for name in ("TREATS", "CAUSES", None)] == [20, 20, 40]
    assert rows["type", "Drug"]["f1"] > 70
