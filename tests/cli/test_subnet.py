import json

import pytest

from cg_neo4j.cli.subnet import show_explanation
from tests.subnets.queries import facts

TREE = "cheap old hotels in Oslo reviews => Oslo/u > { hotels/c > { cheap/c ; old/c } ; reviews/r }"


@pytest.fixture
def taught(memory):
    memory.subnets.teach(facts())


def test_the_tree_is_drawn(cgneo):
    cgneo("teach", TREE)
    assert cgneo("subnet", TREE.partition(" =>")[0]).stdout.splitlines()[1:] == [
        "  Oslo  unit",
        "  ├─ hotels  class",
        "  │  ├─ cheap  class",
        "  │  └─ old  class",
        "  └─ reviews  relation",
    ]


def test_each_line_gets_one_record(cgneo, taught):
    lines = ["  What is the flag of Peru? ", "word " * 101, "", "C++ (language", '"']
    result = cgneo("subnet", "--fast", "--format", "jsonl", input="\n".join(lines))
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [record["text"] for record in records] == [line for line in lines if line]
    assert [node["label"] for node in records[0]["nodes"]] == ["flag", "Peru"]
    assert ["error" in record for record in records] == [False, True, False, False]
    assert records[1]["nodes"] == records[3]["nodes"] == []
    assert result.exit_code == 1 and "query 2: the query has 101 words" in result.stderr


@pytest.mark.parametrize("format", ["jsonl", "notation"])
def test_the_output_is_an_example(cgneo, taught, format):
    printed = cgneo("subnet", "--fast", "--format", format, "What is the flag of Peru?").stdout
    assert "1 query: 1 added" in cgneo("ingest", "-", input=printed).stdout


def test_links(cgneo, memory, tmp_path):
    base = tmp_path / "base.ttl"
    base.write_text("@prefix : <http://dbpedia.org/resource/> . :Oslo <urn:in> :Norway .")
    memory.kb.load([base])
    cgneo("teach", "hotels in Oslo => Oslo/u > hotels/c")
    drawn = cgneo("subnet", "--links", "hotels in Oslo").stdout
    assert "Oslo  unit  http://dbpedia.org/resource/Oslo" in drawn
    assert memory.subnets.lexicon().names(["oslo", "hotels"]).keys() == {"oslo"}


def test_explaining(memory, taught, capsys):
    found = memory.subnets.explain("What is the flag of Kenya?", fast=True)
    show_explanation(found)
    shown, record = capsys.readouterr().out, found.record()
    assert "(root)" in shown and "of Kenya? => Kenya/u >" in shown
    assert record["nodes"][1]["position_probability"] > 0.5 and len(record["nearest"]) == 3
    assert memory.subnets.explain(facts()[0].text).replayed


@pytest.mark.parametrize("options", [["--method", "crf"], ["--fast", "--method", "formNet"]])
def test_wrong_usage(cgneo, options):
    assert cgneo("subnet", *options, "maps").exit_code == 2
