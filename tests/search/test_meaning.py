"""What an answer keeps of its sentence's meaning, where the starter alone has taught parsing."""

from dataclasses import replace

import pytest

from cg_neo4j import Document
from tests.search.asking import asked, holding

TEXTS = [
    "Until 2010, Jane Doe worked for Siemens.",
    "In mice, resveratrol cures cancer.",
    "In rats, taurine may prevent blindness.",
    "The study ruled out that coffee causes gout.",
    "Vaccines cause autism, the retracted paper said.",
    "Doctors doubt that garlic prevents colds.",
    "The valve opens if pressure exceeds 5 bar.",
    "The supplier is liable for all losses except indirect losses.",
    "Ada Byrne was born in Cork. In 1990 she founded Lumo. Byrne hired Tom Reed.",
    "Zeta makes lamps. The company is based in Leeds.",
    "Rita Alves lives in São Paulo.",
    "Ivo Costa visited Sao Paulo.",
    "Last year Apple bought a studio. Farmers grow apples. Investors praised Apple.",
    "Bill Gates founded Microsoft. The storm broke the gate.",
    "The Moor Museum opened in 1901. It owns a loom.",
    "A patch cured the slow log-in. A valve stopped the leak in the cellar.",
    "Uma Rao is a painter from Pune. She painted a mural. She studied law at Durham University.",
    "Uma Rao learned Greek. Uma Rao taught Latin.",
    "Acme, a firm in York, offshored its factory.",
    "The firm lost $2m selling cars.",
]


@pytest.fixture(scope="module")
def held(test_home):
    documents = (Document(f"urn:x:{at}", "notes", text) for at, text in enumerate(TEXTS))
    yield from holding(test_home, documents)


@pytest.mark.parametrize(
    ("question", "label", "qualifiers"),
    [
        ("Who worked for Siemens?", "Jane Doe", ["until 2010"]),
        ("Did Jane Doe work for Siemens?", "yes", ["until 2010"]),
        ("What cures cancer?", "resveratrol", ["in mice"]),
        ("Does resveratrol cure cancer?", "yes", ["in mice"]),
        ("Does taurine prevent blindness?", "perhaps", ["in rats"]),
        ("What causes autism?", "Vaccines", ["according to the retracted paper"]),
        ("When was Lumo founded?", "1990", []),
        ("What does the museum own?", "loom", ["Moor Museum"]),
        ("What cured the slow log-in?", "patch", []),
        ("What stopped the leak?", "valve", ["the leak in the cellar"]),
    ],
)
def test_what_limits_a_statement_is_in_the_answer(held, question, label, qualifiers):
    [answer] = asked(held, question).record()["answers"]
    assert (answer["label"], answer["qualifiers"]) == (label, qualifiers)


@pytest.mark.parametrize(
    "question",
    [
        "Does coffee cause gout?",
        "Do vaccines cause autism?",
        "Does garlic prevent colds?",
        "Does pressure exceed 5 bar?",
        "Is the supplier liable for indirect losses?",
    ],
)
def test_what_is_ruled_out_reported_doubted_or_excepted_is_not_answered_yes(held, question):
    [answer] = asked(held, question).answers
    assert answer.label != "yes" and not answer.is_plain


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who founded Lumo?", ["Ada Byrne"]),
        ("What did Ada Byrne found?", ["Lumo"]),
        ("Who hired Tom Reed?", ["Ada Byrne"]),
        ("Where is Zeta based?", ["Leeds"]),
        ("Who lives in Sao Paulo?", ["Rita Alves"]),
        ("Who visited São Paulo?", ["Ivo Costa"]),
        ("What did Gates found?", ["Microsoft"]),
        ("Who grows apples?", ["Farmers"]),
        ("Who praised Apple?", ["Investors"]),
        ("Who grows Apple?", []),
        ("Who praised apples?", []),
    ],
)
def test_an_entity_is_found_and_given_by_its_name(held, question, expected):
    assert [answer.label for answer in asked(held, question).answers] == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What did Uma Rao paint?", ["mural"]),
        ("What did Uma Rao teach?", ["Latin"]),
        ("Where did Uma Rao study?", ["Durham University"]),
    ],
)
def test_a_statement_that_is_only_worded_alike_adds_no_answer(held, question, expected):
    assert [answer.label for answer in asked(held, question).answers] == expected


def test_the_evidence_for_a_pronoun_is_the_sentence_as_it_was_written(held):
    [answer] = asked(held, "Who founded Lumo?").answers
    assert [(q.subject, q.sentence) for q in answer.evidence] == [
        ("she", "In 1990 she founded Lumo.")
    ]


@pytest.mark.parametrize("place", ["São Paulo", "Sao Paulo"])
def test_a_pattern_and_the_explorer_find_either_spelling(held, place):
    assert len(held.match(f"(?r) [{place}]")) == held.terms.page(place).total == 2


def test_accepting_a_parse_changes_no_statement(held):
    def statements():
        stored = (each.reading for each in held.graphs() if each.origin == "parsed")
        return [
            (reading.graph, [replace(s, confidence=0) for s in reading.statements])
            for reading in stored
            if reading.text in texts
        ]

    texts = [*TEXTS[-2:], "In 1990 she founded Lumo."]
    before = statements()
    for graph, made in before:
        assert made and held.accept(graph) == graph
    assert [reading.replayed for reading in held.parse_each(texts)] == [True] * 3
    assert len(before) == 3 and statements() == before
