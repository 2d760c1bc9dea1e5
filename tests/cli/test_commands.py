import csv
import json
import subprocess
import sys

import pyoxigraph
import pytest
import rdflib

from cg_neo4j.store.cypher import recipes
from tests.snapshots import empty, snapshot

ADA = "[Ada] (founded) [Acme]."
AWKWARD = ["co`owns", 'O\'Neil "Jr" \\ 5%', "<b>", "=1+1", "[bold]x"]


def records(result):
    return [json.loads(line) for line in result.stdout.split("\n") if line]


def test_parse_prints_one_record_for_each_line_that_is_not_blank(cgneo):
    cgneo("teach", ADA)
    lines = ["  Ada founded Acme. ", "* * *", "word " * 600, "Bo left. Cy came."]
    given = "\r\n\r\n".join(lines).encode() + b"\nbad \xff"
    result = cgneo("parse", "--fast", "--lines", "--format", "jsonl", input=given)
    found = records(result)
    assert [record["text"] for record in found[:4]] == lines
    assert found[0]["nodes"][0] == {"label": "Ada", "kind": "concept", "start": 2, "end": 5}
    assert found[0]["statements"][0]["object"] == "Acme"
    assert [("error" in r, bool(r["nodes"])) for r in found] == [
        *((False, True), (False, False), (True, False), (False, True), (True, False))
    ]
    assert result.exit_code == 1
    for reason in ("600 words", "no concept or relation", "3 blank lines", "not valid Unicode"):
        assert reason in result.stderr


@pytest.mark.parametrize("format", ["jsonl", "notation"])
def test_what_parse_prints_can_be_taught(cgneo, format):
    parsed = cgneo(
        "parse", "--controller", "chain", "--format", format, "Bo met Cy (twice). Di left."
    )
    assert "2 added" in cgneo("ingest", "-", input=parsed.stdout).stdout
    assert "taught" in cgneo("parse", "Bo met Cy (twice).").stdout


def test_exported_examples_teach_another_memory_the_same(cgneo, memory):
    cgneo("teach", ADA, "capital of Peru => Peru/u > capital/r")
    taught = snapshot(memory)
    cgneo("read", "--fast", "-", input="Bo left.")
    exported = cgneo("export", "--taught", "--format", "jsonl").stdout
    empty(memory)
    cgneo("ingest", "-", input=exported)
    assert snapshot(memory) == taught


def test_a_table_of_triples_teaches_its_statements(cgneo, tmp_path):
    (tmp_path / "t.csv").write_text(
        "Sentence;Subject;Predicate;Object\nBo met the mayor.;Bo;met;the mayor\n"
    )
    assert cgneo("ingest", tmp_path).exit_code == 0
    [record] = records(cgneo("parse", "--format", "jsonl", "Bo met the mayor."))
    assert [(s["subject"], s["object"]) for s in record["statements"]] == [("Bo", "the mayor")]


def test_one_bad_file_does_not_stop_a_folder(cgneo, memory, tmp_path):
    (tmp_path / "bad.txt").write_bytes(b"\xff\xfe\x00")
    (tmp_path / "good.md").write_text("# Notes\nAda founded\nAcme.")
    result = cgneo("read", "--controller", "chain", tmp_path)
    assert result.exit_code == 1
    assert "bad.txt" in result.stderr
    assert [g.reading.text for g in memory.graphs()] == ["Notes", "Ada founded Acme."]


def test_users_text_stays_text(cgneo, tmp_path):
    file = tmp_path / "Q3 report #2.txt"
    file.write_text("\n".join(f"{text} met Bo" for text in AWKWARD))
    cgneo("read", "--lines", "--controller", "chain", file)
    sentences = file.read_text().split("\n")
    query = "MATCH (s:CgSentence) RETURN s.text AS text ORDER BY s.position"
    assert [
        row["text"] for row in records(cgneo("cypher", query, "--format", "jsonl"))
    ] == sentences
    assert all(sentence in cgneo("cypher", query).stdout for sentence in sentences)
    cells = [
        cell for [cell] in csv.reader(cgneo("cypher", query, "--format", "csv").stdout.splitlines())
    ]
    assert cells == ["text", *sentences[:3], f"'{sentences[3]}", sentences[4]]
    for format, suffix in (("turtle", "ttl"), ("nt", "nt")):
        output = tmp_path / f"out.{suffix}"
        assert cgneo("export", "--output", output).exit_code == 0
        assert set(sentences) <= set(
            map(str, rdflib.Graph().parse(output, format=format).objects())
        )
        assert set(sentences) <= {quad.object.value for quad in pyoxigraph.parse(path=output)}
        assert str(tmp_path) not in output.read_text()


def test_export_filters_by_document_and_confidence(cgneo, tmp_path):
    cgneo("teach", ADA)
    (tmp_path / "a.txt").write_text("Ada founded Acme. Several odd words follow it here today.")
    (tmp_path / "b.txt").write_text("Bo left.")
    cgneo("read", "--controller", "random", tmp_path)

    def texts(*options):
        return [
            record["text"] for record in records(cgneo("export", "--format", "jsonl", *options))
        ]

    assert len(texts()) == 4
    assert texts("--document", "b.txt") == ["Bo left."]
    assert texts("--document", "a.txt", "--min-confidence", "0.9") == ["Ada founded Acme."]
    assert cgneo("export", "--document", "c.txt").exit_code == 1
    assert cgneo("export", "--format", "svg").stdout.count("Acme") >= 2
    (tmp_path / "all.cgif").write_text(cgneo("export", "--format", "cgif").stdout)
    assert "4 imported graphs" in cgneo("read", tmp_path / "all.cgif").stdout


def test_parameters_are_json_where_they_can_be(cgneo):
    given = ["--param=a=1", "--param=b=one", '--param=c="1"', "--param=d=[1]", "--param=e=NaN"]
    result = cgneo("cypher", "RETURN [$a, $b, $c, $d, $e] AS all", "--format=jsonl", *given)
    assert records(result) == [{"all": [1, "one", "1", [1], "NaN"]}]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (("parse", "--controller", "best", "Bo left."), 2, "there is no controller"),
        (("parse", "--fast", "--controller", "chain", "Bo left."), 2, "--fast"),
        (("ingest",), 2, "nothing to ingest"),
        (("ingest", "absent.cg"), 1, "absent.cg: cannot be read"),
        (("teach", "[Bo (left)"), 1, "column 1"),
        (("read",), 2, "nothing to read"),
        (("cypher", "CREATE (:X)"), 1, "--write"),
        (("cypher", "MATCH (n RETURN n"), 1, "Invalid input"),
        (("cypher", "abuot"), 2, "about"),
        (("cypher", "about"), 2, "--param term="),
        (("cypher", "about", "--param", "word=x"), 2, "It takes: term"),
        (("forget", "absent.txt"), 1, "no stored document"),
        (("undo", "Bo left."), 1, "neither taught nor rejected"),
        (("alias", "part", "Bo"), 1, "not an alias"),
    ],
)
def test_each_failure_gives_one_message(cgneo, arguments, status, message):
    result = cgneo(*arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert result.stderr.count("Error:") == 1
    assert message in result.stderr


def test_the_commands_for_people_print_their_results(cgneo):
    cgneo(
        "teach", ADA, "[Zinc] (does not cure) [flu].", "map of Peru => Peru/u > map/r", "hi => {}"
    )
    for arguments, expected in (
        (("parse", "Zinc does not cure flu."), "Zinc ─ does not cure → flu  negated"),
        (("explain", "--fast", "Ada founded Bolt."), "1 of 1 times"),
        (("explain", "--fast", "Ada founded Bolt.", "--format=jsonl"), '"word_evidence"'),
        (("explain", "--fast", "--query", "map of Chile"), "map of Peru"),
        (("match", "[?who] (founds) [Acme]"), "?who = Ada"),
        (("reject", "--fast", "Bo sold Bolt."), "Bolt"),
        (("accept", "--fast", "Bo sold Bolt."), "Bolt"),
        (("forget", "--dry-run", "Bo sold Bolt."), "Would forget 1 example, 1 rejection."),
        (("status",), "3  examples"),
        (("cypher",), recipes()["episode"].summary),
        (("cypher", "episode", "--show"), "STARTS_AT"),
    ):
        assert expected in cgneo(*arguments).stdout


def imported(*arguments):
    """The modules that a command loads in a process of its own."""
    command = [sys.executable, "-X", "importtime", "-m", "cg_neo4j", *arguments]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    return {line.rpartition("|")[2].strip() for line in lines}


def test_help_loads_nothing_heavy():
    heavy = {"neo4j", "numpy", "sklearn", "nltk", "httpx", "fastapi", "rdflib"}
    loaded = imported("--help")
    assert "typer" in loaded and not heavy & loaded


def test_a_parse_loads_no_library_that_it_does_not_use(cgneo):
    cgneo("teach", ADA)
    cgneo("parse", "--fast", "Bees make wax.")
    unused = {"scipy", "sklearn", "nltk", "httpx", "rdflib", "stamina", "cg_neo4j.store.documents"}
    loaded = imported("parse", "--fast", "Bees make wax.")
    assert "onnxruntime" in loaded and not unused & loaded


def test_another_language_is_reported_and_not_stored(cgneo, memory):
    cgneo("teach", ADA)
    text = "Die Brücke wurde im Winter gesperrt. Niemand weiß, warum.\n\nBees make wax."
    for command in (["parse", "--fast"], ["read", "--fast", "-"]):
        result = cgneo(*command, input=text)
        assert "line 1: 'Die Brücke" in result.stderr and "not English" in result.stderr
        assert "Winter" not in result.stdout and result.exit_code == 0
    assert memory.cypher("MATCH (s:CgSentence) RETURN s.text AS t") == [{"t": "Bees make wax."}]
