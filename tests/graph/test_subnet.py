import pytest
from hypothesis import given

from cg_neo4j.errors import InputError
from cg_neo4j.formats.subnets import loads
from cg_neo4j.graph.subnet import (
    Form,
    Keyword,
    Subnet,
    consistency,
    form_f1,
    position_f1,
    positions,
)
from tests.subnets.queries import subnets


def keyword(label, start, parent):
    return Keyword(label, Form.UNIT, start, start + len(label), parent)


@pytest.mark.parametrize(
    ("nodes", "cause"),
    [
        ([("red", 0, None), ("fox", 4, None)], "the roots 'red', 'fox'"),
        ([("red", 0, 1), ("fox", 4, 0)], "no root"),
        ([("red", 0, None), ("fox", 4, 2), ("den", 8, 1)], "circle"),
        ([("red", 0, None), ("fox", 4, 1)], "circle"),
        ([("red", 0, None), ("fox", 4, -1)], "not a keyword"),
        ([("red fox", 0, None), ("fox", 4, 0)], "overlap"),
        ([("fox", 0, None)], "which is 'red'"),
        ([(" ", 3, None)], "empty"),
    ],
)
def test_an_invalid_subnet_cannot_be_built(nodes, cause):
    with pytest.raises(InputError, match=cause):
        Subnet("red fox den", tuple(keyword(*node) for node in nodes))


@given(subnets())
def test_ordering_keeps_the_tree(subnet):
    ordered = subnet.ordered()
    assert positions(ordered) == positions(subnet)
    assert [node.start for node in ordered.nodes] == sorted(node.start for node in subnet.nodes)


def test_a_subnet_moves_to_another_spacing():
    moved = loads("rivers of New Zealand? => New Zealand/u > rivers/c").moved(
        " rivers of New  Zealand"
    )
    assert [(node.label, node.parent) for node in moved.nodes] == [
        ("rivers", 1),
        ("New  Zealand", None),
    ]
    assert loads("why ? => ?/u").moved("why") is None


def test_the_index_ignores_extra_keywords_and_f1_does_not():
    gold = loads("old maps of Rome => Rome/u > maps/r")
    extra = loads("old maps of Rome => Rome/u > maps/c > old/c")
    assert (consistency(gold, extra), position_f1(gold, extra), form_f1(gold, extra)) == (
        1,
        0.8,
        0.4,
    )
    assert consistency(extra, loads("old maps of Rome => Rome/u > { maps/c ; old/c }")) == 2 / 3
    assert consistency(Subnet(gold.text), gold) == consistency(gold, Subnet(gold.text)) == 0
