import json
import re
from pathlib import Path

import rdflib

from cg_neo4j.formats import notation, records, subnets
from tests.web.samples import QUERY, database_down, read_samples

DOCS = Path(__file__).parents[2] / "docs" / "http-api.md"


def test_parse_gives_the_records_of_the_command_line(api, memory):
    read_samples(memory)
    text = "Ada founded Acme. 🙂 <b>Rain</b> flooded Leeds."
    expected = [records.of_reading(reading) for reading in memory.using("chain").parse(text)]
    assert api.post("parse", json={"text": text}).json()["readings"] == expected
    lines = api.post("parse", json={"text": "Go. Stop.\n\n" + "word " * 600, "lines": True}).json()
    assert ["error" in reading for reading in lines["readings"]] == [False, True]


def test_a_stale_save_gets_the_present_graph_and_undo_takes_a_step(api):
    first, second = (
        records.of_graph(notation.loads(line))
        for line in ("[Rain] (flooded) [Leeds].", "[Rain] (flooded) Leeds.")
    )
    taught = api.post("sentences/accept", json=first).json()
    assert taught["draft"]["replayed"]
    refused = api.post("sentences/accept", json=second)
    assert refused.status_code == 409
    assert refused.json()["current"] == taught["draft"]
    assert not api.post("undo", json={"step": taught["step"]}).json()["replayed"]
    assert api.post("undo", json={"step": taught["step"]}).status_code == 404


def test_a_taught_subnet_replays_and_answers(api, memory):
    read_samples(memory)
    record = subnets.of_subnet(subnets.loads(QUERY))
    assert api.post("queries/accept", json=record).json()["draft"]["replayed"]
    assert api.post("subnet", json={"text": record["text"]}).json() == record
    [answer] = api.post("ask", json={"text": record["text"]}).json()["answers"]
    assert (answer["label"], answer["evidence"][0]["sentence"]) == ("Ada", "Ada founded Acme.")


def test_unlinking_a_term_can_be_withdrawn(api, memory):
    def linked():
        return api.get("term", params={"phrase": "Acme"}).json()["iri"]

    read_samples(memory)
    api.post("links/correct", json={"phrase": "Acme", "iri": "urn:x:acme"})
    assert linked() == "urn:x:acme"
    [ban] = api.post("links/unlink", json={"phrase": "Acme"}).json()
    assert linked() is None
    assert api.post("links/undo", json={"phrase": "Acme"}).json() == [ban]


def test_bad_input_gets_its_cause(api):
    nodes = [
        {"label": c, "kind": "concept", "start": at, "end": at + 1} for at, c in enumerate("xy")
    ]
    for path, body, cause in [
        ("parse", "{", "JSON"),
        ("parse", "{}", "text"),
        ("parse", '{"text": "\\ud800"}', "(?i)unicode"),
        ("parse", json.dumps({"text": "a" * 100_001}), "100000"),
        ("sentences/draft", '{"text": " "}', "blank"),
        ("sentences/accept", json.dumps({"text": "xy", "nodes": nodes, "edges": [[0, 1]]}), "two"),
        ("sentences/reject", '{"text": "xy", "nodes": [], "edges": []}', "no node"),
        ("queries/draft", json.dumps({"text": "word " * 101}), "limit"),
        ("links/correct", '{"phrase": "Ada", "iri": "not one"}', "not an IRI"),
        ("links/correct", '{"phrase": "Ada", "iri": "http://"}', "not an IRI"),
        ("documents/upload?name=a%00.txt", "Text.", "name of a file"),
        ("documents/paste", '{"text": " "}', "blank"),
        ("documents/paste", '{"text": "Go.", "title": "\\ud800"}', "(?i)unicode"),
        ("corrections/type", '{"document": "x", "span": [-1, 2], "type": "A"}', "span"),
    ]:
        reply = api.post(path, content=body, headers={"Content-Type": "application/json"})
        assert reply.status_code == 422, path
        assert re.search(cause, reply.json()["error"])


def test_an_episode_has_the_values_that_are_stored(api, memory):
    read_samples(memory)
    text = "Zinc does not cure the flu."
    stored = memory.cypher("episode", {"sentence": text})
    steps = api.post("episode", json={"text": text}).json()["steps"]
    assert [(s["action"], s["q"]) for s in steps] == [(row["action"], row["q"]) for row in stored]
    assert steps[0]["word_counts"] == {"concept": 1, "relation": 0, "omitted": 0}
    assert steps[-1]["word_counts"]["drawn"] == 1


def test_exports_are_whole_files(api, memory):
    read_samples(memory)
    reply = api.get("export", params={"format": "ntriples"})
    assert reply.headers["content-disposition"] == 'attachment; filename="cgneo.nt"'
    assert rdflib.Literal("Ada founded Acme.") in rdflib.Graph().parse(data=reply.text).objects()
    taught = api.get("export", params={"format": "jsonl", "taught": True}).text.splitlines()
    assert len(taught) == 4


def test_an_outage_is_reported_and_passes(api, memory, monkeypatch):
    with database_down(memory, monkeypatch):
        for reply in (api.get("status"), api.get("export")):
            assert reply.status_code == 503
            assert "cannot be reached" in reply.json()["error"]
    assert api.get("status").json()["examples"] == 0


def test_the_docs_list_exactly_the_routes(api):
    paths = api.get("openapi.json").json()["paths"]
    routes = {(method.upper(), path) for path, methods in paths.items() for method in methods}
    assert set(re.findall(r"\| `(GET|POST) (/\S+)` \|", DOCS.read_text(encoding="utf-8"))) == routes
