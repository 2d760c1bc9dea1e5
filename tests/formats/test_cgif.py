import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cg_neo4j.errors import InputError
from cg_neo4j.formats import cgif, notation
from cg_neo4j.graph import Graph, Kind, Node

NAMES = st.text() | st.text("\"'\\*/;[]()u0 \n") | st.sampled_from(["If", "Proposition", "7", "a"])


@st.composite
def graphs(draw):
    concepts = draw(st.lists(st.tuples(NAMES, st.none() | NAMES), min_size=1, max_size=4))
    nodes = [Node(label, Kind.CONCEPT, referent=referent) for label, referent in concepts]
    arcs = st.lists(st.tuples(st.integers(0, len(nodes) - 1), st.booleans()), max_size=4)
    edges = []
    for label in draw(st.lists(NAMES, max_size=3)):
        edges += [(len(nodes), end) if out else (end, len(nodes)) for end, out in draw(arcs)]
        nodes.append(Node(label, Kind.RELATION))
    return Graph("", tuple(nodes), tuple(edges))


def outline(graph):
    """Each relation with its concepts in arc order; > marks an arc that points away from it."""
    names = [":".join(filter(None, (node.label, node.referent))) for node in graph.nodes]
    return [
        " ".join(
            [names[at]]
            + [names[a] if b == at else f">{names[b]}" for a, b in graph.edges if at in (a, b)]
        )
        for at, node in enumerate(graph.nodes)
        if node.kind is Kind.RELATION
    ]


@given(st.lists(graphs(), max_size=3))
def test_graphs_round_trip_in_one_file(originals):
    assert cgif.loads("".join(map(cgif.dumps, originals))) == originals


def test_a_sentence_keeps_its_words_and_every_direction():
    graph = notation.loads("[Tea] and [cocoa] */ (lift) [mood], [focus] (daily).")
    written = cgif.dumps(graph)
    assert written.startswith("/* Tea and cocoa * / lift mood, focus daily. */\n")
    [back] = cgif.loads(written)
    assert outline(back) == ["lift Tea cocoa >mood >focus", "daily mood focus"] == outline(graph)


@pytest.mark.parametrize(
    "text",
    [
        "(Near [Owl: Hoot] [Barn])",
        "(Near ?o ?b) [Owl *o 'Hoot'] [Barn: *b]",
        '(Near Hoot [Barn]) [Owl: "Hoot"]',
        "[Owl:*o'Hoot'](Near[Owl ?o][Barn])",
        "[*o] [Owl: ?o Hoot] (Near ?o *b) [Barn ?b]",
        "[Owl: Hoot] (Near [Owl: Hoot] [Barn])",
        "/* (x) */ (/* [y] */ Near [Owl: Hoot; & 1 2] [Barn]; (10 20)(30 40)) ; the end",
        ";A note;\n[Proposition: owls (Near [Owl: Hoot] [Barn]) ;another; ]",
    ],
)
def test_spellings_of_one_graph(text):
    [graph] = cgif.loads(text)
    assert (outline(graph), len(graph.nodes)) == (["Near Owl:Hoot >Barn"], 3)


def test_a_stop_parts_graphs_and_their_labels():
    found = cgif.loads("(a [B *x] ?x)\n.\n(c [D *x])")
    assert list(map(outline, found)) == [["a B >B"], ["c >D"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[Owl]\n ~[ [Barn] ]", "line 2, column 2: a negation"),
        ("[Owl: @every *x]", "column 7: a quantifier"),
        ("[Owl: {*}]", "column 7: a set"),
        ("(Sum [A] [B] | [C])", "column 14: an actor"),
        ("[If: [Owl] [Then: [Barn]]]", "column 19: a nested context"),
        ("[Situation: [Owl]]", "column 1: a nested context (Situation)"),
        ("[Proposition: *p [Owl]]", "column 1: a nested context"),
        ("[Proposition: p [Owl]] (Doubts Al p)", "column 1: a context that a graph refers to"),
        ("(#?r Al Bo)", "column 2: a variable as a type"),
        ("[Owl]->(Near)->[Barn]", "column 6: the linear form"),
        ("[Owl: Al Bo]", "column 10: a concept with several referents"),
        ("[Owl *x] [Cat ?x]", "column 10: a concept with two types"),
        ("[Owl *x] [Cat *x]", "column 15: the label *x is defined twice"),
        ("(Near ?x)", "column 7: the label ?x is not defined"),
        ("(/*arcs: in*/ Near [A] [B])", "the comment directs 1 arcs"),
        ("(Near [Owl]", "the file ends before a bracket is closed"),
        ("[Owl: 'Al]", "column 7: a quoted name is not closed"),
        ("([Owl])", "column 2: a relation has no type"),
        pytest.param("[" * 100_000, "column 3: a nested context", id="deep"),
    ],
)
def test_the_rest_is_refused_by_name_and_place(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        cgif.loads(text)


PIECES = [
    *"[[]]():;.'\"~@{<\\ \n\x1c",
    "*x",
    "?x",
    "*y",
    "?y",
    "A ",
    "b ",
    "/*",
    "*/",
    "(r ",
    "[A ",
]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text())
def test_any_text_is_read_or_refused_with_a_place(text):
    try:
        found = cgif.loads(text)
    except InputError as error:
        assert re.fullmatch(r"line \d+, column \d+", error.place)
    else:
        assert cgif.loads("".join(map(cgif.dumps, found))) == found


def test_other_tools_files(shared_data):
    read = {}
    for path in (shared_data / "cg-files").glob("*/*"):
        try:
            [graph] = cgif.loads(path.read_text(encoding="utf-8"))
            read[path.stem] = outline(graph)
        except InputError as error:
            assert error.place and error.message.endswith("is not read")
    assert len(read) == 11
    assert read["triadicRelation"] == ["Betw Rock Place >Person", "Attr Place >Hard"]
    assert read["JohnBoston"][:2] == ["agent Going >Person:John", "dest Going >City:Boston"]
    assert read["John2Boston1"] == ["instr Go >Bus", "dest Go >City:Boston", "agnt Go >Human:John"]


def test_the_docs_examples():
    page = (Path(__file__).parents[2] / "docs" / "cgif.md").read_text(encoding="utf-8")
    read, written = re.findall(r"```cgif\n(.*?)```", page, re.DOTALL)
    assert len(set(cgif.loads(read))) == 1
    assert cgif.dumps(notation.loads("[Green tea] (lifts) [mood] and [focus].")) == written
