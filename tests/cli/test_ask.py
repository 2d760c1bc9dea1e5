import json

import pytest

from tests.search.asking import QUERIES, URL, read


@pytest.fixture
def ask(cgneo, memory):
    memory.teach(*QUERIES)
    read(memory)
    return lambda *arguments, input=None: cgneo("ask", "--fast", *arguments, input=input)


def test_each_line_gets_one_record_even_when_it_is_refused(ask):
    lines = ["  What causes cancer? ", "word " * 101, '"', "Who founded Zorp?"]
    result = ask("--format", "jsonl", input="\n\n".join(lines))
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 1 and "question 2" in result.stderr
    assert [record["text"] for record in records] == lines
    assert ["error" in record for record in records] == [False, True, False, False]
    assert [record["answers"] for record in records[1:]] == [[], [], []]
    assert [node["label"] for node in records[0]["nodes"]] == ["causes", "cancer"]
    plain, denied = records[0]["answers"]
    assert (plain["label"], plain["iri"], plain["negated"]) == ("Smoking", None, False)
    (evidence,) = denied["evidence"]
    assert denied["negated"] and evidence["negated"] and evidence["document"]["url"] == URL
    assert evidence["sentence"] == "Wifi does not cause cancer."


def test_people_see_the_evidence_the_doubts_and_on_request_the_cypher(ask):
    result = ask("What causes cancer?", "What causes diabetes?", "Who founded Zorp?")
    assert result.exit_code == 0 and "MATCH" not in result.stdout
    for shown in (f"Smoking causes lung cancer.  {URL}", "[negated] Wifi", "[hedged] Sugar"):
        assert shown in result.stdout
    assert result.stdout.count("No answer") == 1
    limited = ask("What causes cancer?", "--limit", 1, "--cypher").stdout
    assert "Wifi" not in limited and "2 answers in all" in limited
    assert '"thing:cancer"' in limited and "MATCH (x:CgTerm)" in limited


def test_a_memory_that_forgot_the_starter_says_what_to_do(cgneo):
    cgneo("forget", "--starter")
    result = cgneo("ask", "Who founded Acme?")
    assert result.exit_code == 1 and "cgneo ingest --starter" in result.stderr
