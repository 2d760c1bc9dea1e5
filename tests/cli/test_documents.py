import json

import pytest

PAGE = (
    "  Ada Byrne was born in Cork. In 1990 she founded Lumo. Tom Healy says that Lumo sells lamps. "
)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_line_gives_its_record(cgneo):
    lines = [PAGE, "AT&amp;T doesn&#39;t own <b>Lumo</b>.", "word " * 600, "Acme closed yesterday."]
    options = "--documents", "--date", "2024-03-07", "--format", "jsonl"
    result = cgneo("parse", *options, input="\n\n".join(lines))
    page, escaped, refused, dated = found = records(result)
    assert [record["text"] for record in found] == lines
    assert result.exit_code == 1 and "over the limit" in refused["error"]

    names = [entity["name"] for entity in page["entities"]]
    assert page["entities"][0] == {
        "name": "Ada Byrne",
        "type": "person",
        "named": True,
        "mentions": [[2, 11], [38, 41]],
        "iri": None,
    }
    stated = {statement["verb"]: statement for statement in page["statements"]}
    assert {role["role"]: names[role["entity"]] for role in stated["found"]["roles"]} == {
        "agent": "Ada Byrne",
        "theme": "Lumo",
        "time": "1990",
    }
    assert stated["found"]["fact"] and not stated["sell"]["fact"]
    assert names[stated["sell"]["source"]] == "Tom Healy"
    assert page["statements"][stated["say"]["roles"][1]["statement"]] is stated["sell"]

    assert escaped["statements"][0]["negated"]
    spelled = [[escaped["text"][a:b] for a, b in e["mentions"]] for e in escaped["entities"]]
    assert spelled == [[e["name"]] for e in escaped["entities"]] == [["AT&amp;T"], ["Lumo"]]
    assert dated["entities"][-1]["value"] == "2024-03-06"

    plain = records(cgneo("parse", "--format", "jsonl", "Tom says that Lumo sells lamps."))[0]
    assert plain["statements"][1]["source"] == "Tom"
    assert [role["term"] for role in plain["statements"][1]["roles"]] == ["lumo", "lamp"]

    shown = cgneo("parse", "--documents", "--min-confidence", "0.3", PAGE).stdout
    assert "she (Ada Byrne) ─ founded → Lumo" in shown
    assert "Ada Byrne ─ place of birth → Cork" in shown
    assert "Relations" not in cgneo("parse", "--documents", "--min-confidence", "1", PAGE).stdout


def test_links_give_each_entity_its_resource(memory, cgneo, tmp_path):
    base = tmp_path / "base.nt"
    label = "<http://www.w3.org/2000/01/rdf-schema#label>"
    base.write_text(f'<http://example.org/ada> {label} "Ada Byrne"@en .\n')
    memory.kb.load([base])
    options = "--documents", "--links", "--controller", "chain", "--format", "jsonl"
    [record] = records(cgneo("parse", *options, PAGE))
    linked = {entity["name"]: entity["iri"] for entity in record["entities"] if entity["iri"]}
    assert linked == {"Ada Byrne": "http://example.org/ada"}


@pytest.mark.parametrize(
    "options",
    [
        ("--documents", "--lines"),
        ("--documents", "--format", "svg"),
        ("--documents", "--controller", "chain", "--date", "03/04/2024"),
        ("--date", "2024-03-07"),
    ],
)
def test_wrong_usage_is_refused(cgneo, options):
    assert cgneo("parse", *options, "Rain fell.").exit_code == 2


def test_a_stream_of_documents_gives_what_each_gives_alone(memory):
    parser = memory.using("chain")
    texts = ["Ada founded Lumo. She sold it.", "", "Bo &amp; Cy left. " * 40, "She won."]
    assert list(parser.parse_documents(iter(texts))) == list(map(parser.parse_document, texts))
