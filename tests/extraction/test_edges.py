"""Edges that are true when they are read alone."""

import pytest

from cg_neo4j.extraction import confidence


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        (
            "Benedict Evans, a media specialist at Enders, agreed.",
            [
                "benedict evans | be | media specialist",
                "benedict evans | be media specialist at | enders",
            ],
        ),
        ("Investors praised Acme founder Ada Bell.", ["ada bell | be founder of | acme"]),
        ("The mine yields metals such as tin and zinc.", ["tin | be | metal", "zinc | be | metal"]),
        (
            "Metformin is a first-line treatment for type 2 diabetes.",
            ["metformin | be treatment for | type 2 diabetes"],
        ),
        ("Dell's acquisition of EMC closed in 2016.", ["dell | acquire | emc"]),
        (
            "Curie died in 1934 at a sanatorium in Passy, France.",
            ["curie | die in | passy", "passy | be in | france"],
        ),
        (
            "The only ferry to and from the island carries forty cars.",
            ["ferry to and from island | carry | car"],
        ),
        ("Vitamin A prevents blindness.", ["vitamin a | prevent | blindness"]),
        ("The capital of Latvia is Riga.", ["riga | be capital of | latvia"]),
        (
            "Acme appointed Ada Bell as chief executive.",
            ["ada bell | be appointed as | chief executive"],
        ),
        ("Ada Bell is a former director of Acme.", ["ada bell | be former director of | acme"]),
        ("Acme bought a stake in Lumo.", ["acme | buy stake in | lumo"]),
        ("Ada moved from Cork to Riga.", ["ada | move from | cork", "ada | move to | riga"]),
        ("Stress raises the risk of strokes.", ["stress | raise risk of | stroke"]),
        ("Ada Bell gave back the prize.", ["ada bell | give back | prize"]),
        ("The outage lasted 107 minutes.", ["outage | last | 107 minutes"]),
        ("Ada Bell studied law under Bo Lind.", ["ada bell | study law under | bo lind"]),
        ("Ada Bell is Acme's head of sales.", ["ada bell | be head of sales of | acme"]),
        ("We measured sleep using a wrist sensor.", ["sleep | be measured using | wrist sensor"]),
        ("The race took place in Riga.", ["race | take place in | riga"]),
        (
            "Ada Bell is an engineer who designed the Leith Bridge.",
            ["ada bell | design | leith bridge"],
        ),
    ],
)
def test_edges(facts, text, edges):
    assert set(edges) <= facts(text).keys()


@pytest.mark.parametrize(
    ("text", "edge", "limit", "value"),
    [
        (
            "Until 2010, Jane Doe worked for Siemens.",
            "jane doe | work for | siemens",
            "time",
            "until 2010",
        ),
        (
            "Curie died in 1934 at a sanatorium in Passy, France.",
            "curie | die at | sanatorium",
            "time",
            "1934",
        ),
        (
            "In mice, resveratrol cures cancer.",
            "resveratrol | cure | cancer",
            "qualifiers",
            ("in mice",),
        ),
        (
            "Between 2007 and 2012, Ada ran Acme.",
            "ada | run | acme",
            "time",
            "between 2007 and 2012",
        ),
        ("Since its launch in 1994, Acme has hired Bo.", "acme | hire | bo", "time", None),
        ("Acme cut 900 jobs.", "acme | cut | job", "amount", "900"),
        ("Ada met Bo in Riga.", "ada | meet | bo", "place", "Riga"),
        ("Most bees make wax.", "bee | make | wax", "qualifiers", ("most bees",)),
        ("Acme will close the mill.", "acme | close | mill", "qualifiers", ("in the future",)),
    ],
)
def test_what_limits_a_fact_is_on_its_edge(facts, text, edge, limit, value):
    assert getattr(facts(text)[edge], limit) == value


@pytest.mark.parametrize(
    "text",
    [
        "The question rose to the fore.",
        "Ada made Bo leave.",
        "Claims that Acme mistreated whales spread.",
        "Earlier reports that melatonin protects memory were not supported.",
        "If the mill is in debt, Acme sells it.",
        "Regulators may block Dell's acquisition of EMC.",
        "A smaller harvest is expected in 2031.",
        "Acme did not buy Lumo.",
        "Ada stood between a rock and a wall.",
    ],
)
def test_no_edge(facts, text):
    assert not facts(text)


def test_listed_modifiers_of_a_title_are_no_owners(facts):
    found = facts("Ana Reis is a Health and Safety Officer at Acme.")
    assert found and not any(edge.endswith(("| health", "| safety")) for edge in found)


def test_a_term_is_no_less_than_its_phrase(facts):
    [edge] = facts("Farmers who keep bees earn higher incomes.")
    assert edge.startswith("farmers who keep bee")


@pytest.mark.parametrize(
    ("text", "edge", "qualifier"),
    [
        ("Ada Bell owns a third of Acme.", "ada bell | own | acme", "a third of Acme"),
        ("Acme hired 80 men and women.", "acme | hire | man", "80 men and women"),
        ("Acme closed its mill.", "acme | close | mill", "its mill"),
        ("Acme hired Bo Lind to sell lamps.", "acme | hire | bo lind", "to sell lamps"),
        ("Ada Bell sold Acme in 1990.", "acme | be sold in | 1990", "by Ada Bell"),
        (
            "Ada Bell is a poet. Lumo Books Ltd published her poems.",
            "lumo books ltd | publish | poem",
            "Ada Bell's poems",
        ),
    ],
)
def test_an_edge_keeps_what_makes_it_whole(facts, text, edge, qualifier):
    assert qualifier in facts(text)[edge].qualifiers


def test_an_unsure_pair_makes_no_edge_and_its_statement_stays(read, monkeypatch):
    [sure] = read("Acme bought Lumo.")
    assert [pair.confidence > 0.9 for _, pair, _ in sure.facts] == [True]
    monkeypatch.setattr(confidence, "least", lambda length: 1.0)
    [unsure] = read("Acme bought Lumo.")
    assert (unsure.is_fact, unsure.object, unsure.facts) == (True, "Lumo", [])


def test_a_vague_edge_is_less_sure_than_one_between_names(read):
    vague, named = read("The move raised eyebrows. Acme bought Lumo.")
    assert vague.pairs[0].confidence < 0.8 < named.pairs[0].confidence


def test_respectively(facts):
    text = "Quillon and Derwent bought Ashby Mills and Corve Paper, respectively."
    assert facts(text).keys() == {"quillon | buy | ashby mills", "derwent | buy | corve paper"}


def test_a_denied_place_leaves_the_other_one(facts):
    assert facts("Ada was born in Cork, not in Dublin.").keys() == {"ada | be born in | cork"}


def test_a_name_is_not_the_next_member_of_its_list(facts):
    found = facts("Acme hired the chair, Ada Bell, and the treasurer, Bo Lind.")
    assert "ada bell | be | chair" in found
    assert not {"ada bell | be | treasurer", "ada bell | be | bo lind"} & found.keys()


def test_a_denied_member_of_a_list_has_no_edge(facts):
    assert facts("Acme makes lamps but not bulbs.").keys() == {"acme | make | lamp"}


def test_a_title_that_opens_its_sentence(facts):
    assert "ada bell | be founder of | acme" in facts("Acme founder Ada Bell sells lamps.")


def test_dates_in_a_bracket_after_a_name(facts):
    found = facts("Ada Bell (1815 – 1852) met Bo Lind in Cork.")
    assert {"ada bell | be born in | 1815", "ada bell | die in | 1852"} <= found.keys()


def test_a_verb_that_stopped_is_not_denied(facts):
    assert facts("Acme stopped making lamps.").keys() == {"acme | stop making | lamp"}
