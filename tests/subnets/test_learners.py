from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cg_neo4j.errors import CgneoError, EmptyMemoryError, InputError, UsageError
from cg_neo4j.formats.subnets import dumps_tree, loads
from cg_neo4j.graph.subnet import Form, Keyword, Subnet
from cg_neo4j.subnets import dictionary
from cg_neo4j.subnets.default import FastLearner
from cg_neo4j.subnets.lexicon import Lexicon, Name
from cg_neo4j.subnets.methods import Method
from cg_neo4j.subnets.query import Query
from tests.subnets.queries import facts, inverted, requests

every_method = pytest.mark.parametrize("method", Method)


@cache
def fitted(method):
    return method.learner().fit(facts() + requests())


@every_method
def test_an_unseen_query_gets_the_taught_shape(method):
    subnet = fitted(method).parse("What is the population of South Africa?")
    assert [(node.label, node.parent) for node in subnet.nodes] == [
        ("population", 1),
        ("South Africa", None),
    ]


@pytest.mark.parametrize("method", [Method.DEFAULT, Method.FAST, Method.FORMNET])
def test_forms_and_chains_are_learned(method):
    subnet = fitted(method).parse("Find pictures of castles in Spain.")
    assert dumps_tree(subnet) == "Spain/u > castles/c > pictures/r"


@every_method
@settings(max_examples=20)
@given(st.text(max_size=30) | st.text("aB1 '\"?(-\u200b\0", max_size=30))
def test_any_text_gives_a_valid_subnet(method, text):
    assert fitted(method).parse(text).text == text


@every_method
def test_the_limits(method):
    learner = fitted(method)
    assert learner.parse("?!").nodes == ()
    assert learner.parse(" ".join(["hotels in Chile and"] * 25)).nodes
    for text, cause in (("a " * 101, "101 words"), ("a," * 200, "marks"), ("\udc80", "Unicode")):
        with pytest.raises(InputError, match=cause):
            learner.parse(text)


@pytest.mark.parametrize("method", [Method.FAST, Method.FORMNET])
def test_weights_do_not_depend_on_the_order_and_survive_saving(method, tmp_path):
    method.learner().fit((facts() + requests())[::-1]).save(tmp_path / "weights")
    loaded = method.learner().load(tmp_path / "weights").weights
    assert loaded.keys() == fitted(method).weights.keys()
    assert all(
        np.array_equal(loaded[name], array) for name, array in fitted(method).weights.items()
    )


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 cut short", b"\x80\x04K\x01."])
def test_damaged_weights_are_refused(tmp_path, content):
    (tmp_path / "weights").write_bytes(content)
    with pytest.raises(CgneoError, match="damaged"):
        FastLearner.load(tmp_path / "weights")


@every_method
def test_one_example_is_enough_and_none_is_not(method):
    assert method.learner().fit([loads("zinc => zinc/u")]).parse("zinc").nodes[0].label == "zinc"
    with pytest.raises(EmptyMemoryError, match="ingest --starter"):
        method.learner().fit([loads("what => {}")])


def test_a_few_own_examples_outweigh_more_of_the_starter():
    starter = facts() + requests()
    adapted = fitted(Method.FAST).adapted(inverted(), starter)
    assert dumps_tree(adapted.parse("What is the flag of Peru?")) == "flag/r > Peru/u"
    assert dumps_tree(adapted.parse(requests()[0].text)) == dumps_tree(requests()[0])


def test_names_come_from_the_lexicon():
    words = [f"q{a}{b}x" for a in "abcdefghijkl" for b in "abcdefghijkl"]
    pairs = list(zip(words[::2], words[1::2], strict=True))
    known = {" ".join(pair): Name(True, 0.01) for pair in pairs[::2]}
    lexicon = Lexicon("base", lambda phrases: {p: known[p] for p in phrases if p in known})
    lines = [
        f"{a} {b} => {a} {b}/u" if f"{a} {b}" in known else f"{a} {b} => {a}/u > {b}/u"
        for a, b in pairs
    ]
    learner = FastLearner.fit(map(loads, lines[:-2]), lexicon)
    assert [len(learner.parse(" ".join(pair)).nodes) for pair in pairs[-2:]] == [1, 2]


def test_the_odds_are_probabilities():
    odds = fitted(Method.FAST).odds("What is the population of Peru?")
    assert len(odds) == 2
    for one in odds:
        assert 0.5 < one.keyword <= 1 and 0.5 < one.position <= 1
        assert sum(one.forms.values()) == pytest.approx(1)


def test_keywords_inside_one_token_become_one():
    text = "tcp/ip stack"
    nodes = [("tcp", 0, None), ("ip", 4, 0), ("stack", 7, 1)]
    keywords = (Keyword(label, Form.UNIT, at, at + len(label), up) for label, at, up in nodes)
    tree = Query.of(text).tree(Subnet(text, tuple(keywords)))
    assert (tree.spans, tree.parents) == (((0, 1), (1, 2)), (None, 0))


def test_the_dictionary():
    assert dictionary.noun("peru").is_name and "country" in dictionary.noun("peru").kinds
    assert dictionary.noun("heart attacks").kinds[0] == "heart_attack"
    assert dictionary.noun("zyrian") and dictionary.noun("'hood")
    assert dictionary.noun("capital peru") is dictionary.noun("") is None
    assert [dictionary.parts(word) for word in ("quickly", "rivers", "the")] == ["r", "n", ""]


def test_methods_are_named_in_any_case():
    assert Method.named("FORMNET") is Method.FORMNET
    with pytest.raises(UsageError, match="Choose from default"):
        Method.named("crf")
