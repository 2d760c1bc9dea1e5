import pytest
from hypothesis import given

from cg_neo4j.errors import InputError
from cg_neo4j.formats import examples
from cg_neo4j.formats.subnets import dumps, loads, of_subnet, to_subnet
from cg_neo4j.graph.subnet import Form, Keyword, Subnet
from tests.subnets.queries import subnets


def outline(line):
    return [(node.label, node.form[0], node.start, node.parent) for node in loads(line).nodes]


@given(subnets())
def test_both_formats_round_trip(subnet):
    assert to_subnet(of_subnet(subnet)) == subnet
    assert loads(dumps(subnet)) == subnet.ordered()


def test_groups_nest():
    line = "a b c d e => c/s > { a/r > b/c ; d/unit > { e/u } }"
    assert [parent for *_, parent in outline(line)] == [2, 0, None, 2, 3]


def test_case_spacing_and_apostrophes_are_forgiven():
    line = "Moore’s  Law origin=>MOORE'S law / Unit>{origin/R;}"
    assert outline(line) == [("Moore’s  Law", "u", 0, None), ("origin", "r", 13, 0)]


@pytest.mark.parametrize(
    ("line", "starts"),
    [
        ("cat catalog cat => cat#2/u", [12]),
        ("cat catalog cat => cat/u > cat/u", [0, 12]),
        ("New York to York => York/u > New York/u", [0, 12]),
        ("tell us about US tax => US/u", [14]),
        ("AC/DC and C# => AC/DC/s > C#/s", [0, 10]),
        (r"a;b channel #4 => a\;b/u > channel \#4/u", [0, 4]),
        ("x => y means => means/r", [7]),
        ("what is it => {}", []),
    ],
)
def test_labels_find_their_place(line, starts):
    assert [node.start for node in loads(line).nodes] == starts


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("red fox", "no =>"),
        (" => fox/u", "no query"),
        ("red fox => ", "keyword is missing"),
        ("red fox => fox/u >", "keyword is missing"),
        ("red fox => fox", "column 12: 'fox' lacks a label or a form"),
        ("red fox => fox/noun", "column 12: 'noun' is not a form"),
        ("red fox => fox/u > re/c", "column 20: 're' is not in the query"),
        ("red fox => fox/u red/c", "Put > or ; between keywords"),
        ("red fox => fox#2/u", "no #2"),
        ("red fox => fox/u ; red/c", "';' cannot stand here"),
        ("red fox => fox/u > { red/c", "column 20: the { is not closed"),
        ("red fox => fox/u > red/c }", "'}' cannot stand here"),
        ("red fox => red fox/u > fox/u", "overlaps"),
        ("fox " * 101 + "=> fox/u", "101 words"),
        ("fox => " + "fox/u > " * 500 + "fox/u", "more keywords"),
        ("fox => " + "x" * 30_000, "over the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_line_names_its_fault(line, message):
    with pytest.raises(InputError, match=message):
        loads(line)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"error": "too long"}, "refused query"),
        ({"text": " ", "nodes": []}, "no text"),
        ({"nodes": [{"label": "fox", "start": 0, "end": 3}]}, "'form' is missing"),
        ({"nodes": [{"label": "fox", "form": "u", "start": 0, "end": 3, "parent": "0"}]}, "parent"),
    ],
)
def test_a_broken_record_names_its_fault(change, message):
    with pytest.raises(InputError, match=message):
        to_subnet(of_subnet(loads("fox => fox/u")) | change)


def test_part_of_a_word_cannot_be_typed():
    with pytest.raises(InputError, match="part of a word"):
        dumps(Subnet("foxes", (Keyword("fox", Form.UNIT, 0, 3, None),)))


def test_the_starter_has_many_distinct_queries():
    starter = examples.starter()
    assert not starter.errors
    assert len({subnet.text.lower() for subnet in starter.subnets}) == len(starter.subnets) >= 1_500
