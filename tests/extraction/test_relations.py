"""What lies between the head for relations and the record."""

import json
import tomllib
from pathlib import Path

import pytest

from cg_neo4j.agent import reader
from cg_neo4j.extraction import relations, wordings
from cg_neo4j.extraction.bonds import Bonds
from cg_neo4j.extraction.documents import gather
from cg_neo4j.formats import records
from cg_neo4j.graph import schema
from cg_neo4j.graph.entities import Relation
from cg_neo4j.text.sentences import split
from tests.heads import credulous


def cases():
    for line in Path(__file__).with_name("asserted.txt").read_text("utf-8").splitlines():
        if " | " in line:
            triple = tuple(line.split(" | "))
        elif line[:1] in ("+", "-"):
            yield pytest.param(triple, line[2:].replace("\\n", "\n"), line[0] == "+", id=line)


@pytest.fixture
def whole(agent, monkeypatch):
    """A document and its analyses, by a head that believes anything."""
    monkeypatch.setattr(relations, "relations", credulous)

    def read(text, **options):
        spans = split(text)
        readings, analyses = zip(
            *reader.analysed(agent, [text[a:b] for a, b in spans]), strict=True
        )
        placed = [(at, own) for (at, _), own in zip(spans, readings, strict=True)]
        return gather(text, placed, analyses=analyses, with_relations=True, **options), analyses

    return read


def between(document, subject, name, object_, found=None):
    names = [entity.name for entity in document.entities]
    return [
        each
        for each in (document.relations if found is None else found)
        if (names[each.subject], each.property, names[each.object]) == (subject, name, object_)
    ]


@pytest.mark.parametrize(("triple", "text", "is_asserted"), list(cases()))
def test_only_what_a_text_asserts_is_a_relation(whole, monkeypatch, triple, text, is_asserted):
    monkeypatch.setattr(relations, "_fits", lambda *_: True)
    document, _ = whole(text, least_relation=0.1)
    assert {triple[0], triple[2]} <= {entity.name for entity in document.entities}
    assert bool(between(document, *triple)) == is_asserted


def test_a_relation_has_the_sentence_that_says_it_and_that_ones_time(whole):
    text = "Ada Byrne met Tom Walsh in 1985. Ada Byrne married Tom Walsh on 4 May 1990."
    [found] = between(whole(text)[0], "Ada Byrne", "spouse", "Tom Walsh")
    assert (found.sentences, found.time, found.time_value) == ((1,), "4 May 1990", "1990-05-04")
    text = "Ada Byrne met Tom Walsh in 1985 and married Tom Walsh in 1990."
    [found] = between(whole(text)[0], "Ada Byrne", "spouse", "Tom Walsh")
    assert found.time != "1985"


def test_ends_of_the_wrong_type_are_not_joined(whole):
    document, _ = whole("Ada Byrne was born in Dublin in 1970.")
    ends = [
        (document.entities[r.subject].name, document.entities[r.object].name)
        for r in document.relations
    ]
    assert sorted(ends) == [("Ada Byrne", "1970"), ("Ada Byrne", "Dublin")]


def test_a_relation_may_rest_on_two_sentences(whole):
    document, _ = whole("Ada Byrne left early. Rain fell. The birth took place in Dublin.")
    [found] = between(document, "Ada Byrne", "place of birth", "Dublin")
    assert (found.sentences, found.origin) == ((0, 2), "inference")


def taught(whole, text, subject, name, object_, **marks):
    """What is left of a taught property that was found in each of a text's sentences."""
    document, analyses = whole(text)
    a, b = ([entity.name for entity in document.entities].index(end) for end in (subject, object_))
    found = [Relation(a, name, b, 0.9, (at,), taught=True, **marks) for at in range(len(analyses))]
    return relations.grounded(Bonds(document, analyses), found)


def test_a_taught_relation_has_an_edge_for_each_time_and_amount(whole):
    text = (
        "Lumo Systems invested $5 million in Bolt Labs in 2019. "
        "Lumo Systems did not invest in Bolt Labs in 2020. "
        "In March 2021, Lumo Systems invested $2 million in Bolt Labs."
    )
    found = taught(whole, text, "Lumo Systems", "INVESTED_IN", "Bolt Labs")
    assert [(r.sentences, r.time_value, r.amount, r.amount_value) for r in found] == [
        ((0,), "2019", "$5 million", "5000000 USD"),
        ((2,), "2021-03", "$2 million", "2000000 USD"),
    ]
    [found] = taught(whole, "Until 2010, Jane Doe worked for Siemens.", "Jane Doe", "AT", "Siemens")
    assert (found.time.lower(), found.time_value) == ("until 2010", "2010")


def test_a_taught_property_may_mean_a_bid_and_an_example_replays_whatever_it_says(whole):
    ends = "Lumo Systems", "BID_FOR", "Bolt Labs"
    assert taught(whole, "Lumo Systems made a bid for Bolt Labs.", *ends)
    assert not taught(whole, "Lumo Systems denied its bid for Bolt Labs.", *ends)
    assert not taught(whole, "Lumo Systems may bid for Bolt Labs.", *ends)
    assert taught(whole, "Lumo Systems may bid for Bolt Labs.", *ends, replayed=True)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Ada Byrne is married to Tom Walsh.", {"Ada spouse Tom", "Tom spouse Ada"}),
        ("Tom Walsh, the son of Ada Byrne, left.", {"Ada child Tom"}),
        ("Ada Byrne works for Siemens.", {"Ada employer Siemens"}),
        ("Ada Byrne formerly worked for Siemens.", set()),
        ("Ada Byrne will work for Siemens.", set()),
        ("Ada Byrne works for Tom Walsh.", set()),
        (
            "Ada Byrne died in Paris in 2020.",
            {"Ada place of death Paris", "Ada date of death 2020"},
        ),
        ("Ada Byrne died after 2020.", set()),
        ("Ada Byrne won the Nobel Prize.", {"Ada award received Nobel"}),
        ("Ada Byrne won the Boston Marathon.", set()),
        ("In 1990 Ada Byrne founded Lumo Systems.", {"Lumo founded by Ada", "Lumo inception 1990"}),
    ],
)
def test_a_fact_that_spells_a_property_out_needs_no_head(whole, monkeypatch, text, wanted):
    monkeypatch.setattr(relations, "relations", lambda *_: [])
    document, _ = whole(text)
    names = [entity.name.split()[0] for entity in document.entities]
    assert {
        f"{names[r.subject]} {r.property} {names[r.object]}" for r in document.relations
    } == wanted


def test_the_tables_name_only_built_in_properties():
    table = tomllib.loads(Path(wordings.__file__).with_suffix(".toml").read_text("utf-8"))
    events = [name for own in table["events"].values() for name in own.values()]
    ends = json.loads(relations.ENDS.read_text("utf-8"))
    assert {*table["verbs"], *events, *ends, *schema.CONVERSES} <= schema.properties()


def test_a_refused_sentence_does_not_hinder_its_neighbours(whole):
    long = "Word " + "word " * 600 + "ends."
    document, _ = whole(f"{long} Ada Byrne married Tom Walsh. {long}")
    assert len(document.errors) == 2
    assert between(document, "Ada Byrne", "spouse", "Tom Walsh")


def test_a_records_name_is_always_one_of_its_mentions(whole):
    text = "Ada Byrne sold lamps. Her profits surprised the bank."
    entities = records.of_document_reading(whole(text)[0])["entities"]
    assert "Ada Byrne's profits" in [entity.get("label") for entity in entities]
    assert all(e["name"] in [text[a:b] for a, b in e["mentions"]] for e in entities)


@pytest.mark.parametrize(
    ("text", "stands"),
    [
        ("Zantor can damage Kelvia.", True),
        ("Zantor is known to damage Kelvia.", True),
        ("Zantor is not known to damage Kelvia.", False),
        ("Zantor cannot damage Kelvia.", False),
        ("Zantor can perhaps damage Kelvia.", False),
        ("Can Zantor damage Kelvia?", False),
        ("Zantor can damage Kelvia, Bo said.", False),
        ("Zantor can damage Kelvia if it rains.", False),
    ],
)
def test_a_plain_can_states_a_capacity_in_a_taught_relation(whole, text, stands):
    assert bool(taught(whole, text, "Zantor", "DAMAGES", "Kelvia")) == stands
