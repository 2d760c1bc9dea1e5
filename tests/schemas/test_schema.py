from pathlib import Path

import pytest

from cg_neo4j.entities.mending import analysed
from cg_neo4j.errors import CgneoError
from cg_neo4j.evaluation.schemas import compared, read, scored, tallies
from cg_neo4j.formats import annotations, examples
from cg_neo4j.graph.annotations import Annotation, Marked, Tie
from cg_neo4j.schemas.advising import doubted
from cg_neo4j.schemas.fitting import fit
from cg_neo4j.schemas.schema import Schema

DRUGS = examples.load([Path(__file__).with_name("drugs.csv")]).annotations


@pytest.fixture(scope="module")
def schema():
    return fit(DRUGS)


def edges(schema, text):
    found = read(schema, text)
    names = [each.name for each in found.entities]
    return {(names[r.subject], r.property, names[r.object]) for r in found.relations if r.taught}


def types(schema, text):
    return {e.name: e.type for e in read(schema, text).entities if e.type in schema.habits.kinds}


def marked(text, *entities):
    """Each entity is its type and its mentions' words, which stand once in the text."""
    spans = lambda words: tuple((text.index(w), text.index(w) + len(w)) for w in words)  # noqa: E731
    return tuple(Marked(type_, spans(words)) for type_, *words in entities)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Doxycycline cures cholera.", {("Doxycycline", "TREATS", "cholera")}),
        ("Pneumonia is treated with azithromycin.", {("azithromycin", "TREATS", "Pneumonia")}),
        (
            "Tramadol often causes nausea and dizziness.",
            {("Tramadol", "CAUSES", "nausea"), ("Tramadol", "CAUSES", "dizziness")},
        ),
        (
            "Penicillin cures tuberculosis, while codeine causes drowsiness.",
            {("Penicillin", "TREATS", "tuberculosis"), ("codeine", "CAUSES", "drowsiness")},
        ),
        ("The article mentions aspirin and malaria.", set()),
    ],
)
def test_new_sentences_get_the_taught_relations(schema, text, expected):
    assert edges(schema, text) == expected


def test_a_pronoun_stands_for_a_taught_entity(schema):
    text = "Doctors often prescribe metformin. It causes nausea."
    assert ("metformin", "CAUSES", "nausea") in edges(schema, text)


def test_a_common_thing_is_one_entity_in_any_case_and_number(schema):
    found = read(schema, "Codeine causes headaches. A headache was caused by codeine.")
    keys = [(e.key, e.type, len(e.mentions), e.local) for e in found.entities if e.type != "other"]
    assert keys == [("codeine", "Drug", 2, False), ("headache", "Symptom", 2, False)]


def test_another_field_keeps_its_built_in_types(schema):
    text = (
        "Ada Byrne founded Lumo in Cork. The storm caused floods. The council treats all tenants "
        "alike. A goal in the last minute gave Leeds the cup. Rust causes leaks in old pipes."
    )
    assert types(schema, text) == {}
    assert "person" in {each.type for each in read(schema, text).entities}


def test_what_a_table_leaves_unmarked_is_no_counter_example():
    line = "{0} and ibuprofen treat {1}. => ({0}:Drug)-[:TREATS]->({1}:Disease)"
    pairs = [("Naproxen", "arthritis"), ("Colchicine", "gout"), ("Diclofenac", "migraine")]
    own = fit([*DRUGS[:20], *(annotations.loads(line.format(*pair)) for pair in pairs)])
    assert ("ibuprofen", "TREATS", "gout") in edges(own, "Colchicine and ibuprofen treat gout.")


def test_a_rejection_is_a_counter_example(schema):
    text, like = "Penicillin masks syphilis.", "Isoniazid masks tuberculosis."
    ends = marked(text, ("other", "Penicillin"), ("other", "syphilis"))
    own = fit(DRUGS, [Annotation(text, ends, (), True, (Tie(0, "TREATS", 1),))])

    def chance(schema):
        document = schema.typed(list(enumerate(analysed([like]))))
        return max(each.chance for each in schema.proposed(document, 0))

    assert chance(own) < chance(schema) / 2
    assert edges(own, "Doxycycline cures cholera.")


def test_records_replay_exactly_whatever_they_mark():
    text = "Ada Bell of Bell Labs met Bo Lund. She left the K2-b pump &amp; valve in Oslo, Norway."
    entities = marked(
        text,
        ("Fitter", "Ada Bell", "She"),
        ("Firm", "Bell Labs"),
        ("Trade", "Labs"),
        ("Series", "K"),
        ("Part", "pump &amp; valve"),
        ("place", "Norway"),
    )
    ties = (Tie(0, "LEFT", 4), Tie(1, "OWNS", 4), Tie(2, "OF", 1), Tie(3, "part-of", 4))
    example = Annotation(text, entities, ties)
    own = fit([example])
    for given in (text, f"It rained.  {text.replace(' met ', '  met ')[:-1]}"):
        found = read(own, given)
        totals = tallies([example], compared(example, found))
        assert [each.f1 for each in totals if each.name is None] == [1, 1]
        assert {(r.confidence, r.replayed) for r in found.relations} == {(1, True)}
    fitter = next(each for each in found.entities if each.type == "Fitter")
    assert [found.text[a:b] for a, b in fitter.mentions] == ["Ada Bell", "She"]
    assert own.shadowed == {"part of": ""}


def test_the_order_and_the_spelling_of_examples_change_nothing(schema, tmp_path):
    last = DRUGS[-1]
    lower = tuple(each._replace(type=each.type.lower()) for each in last.entities)
    ties = tuple(tie._replace(property="causes") for tie in last.relations)
    own = fit([Annotation(last.text, lower, ties, True), *reversed(DRUGS[:-1])])
    own.save(tmp_path / "weights")
    text = "Quinine treats malaria, but it can cause deafness."
    assert read(Schema.load(tmp_path / "weights"), text) == read(schema, text)
    (tmp_path / "weights").write_bytes(b"PK")
    with pytest.raises(CgneoError, match="damaged"):
        Schema.load(tmp_path / "weights")


def test_advice_is_for_doubtful_sentences_that_were_not_taught(schema):
    doubtful = "Quinine was tried for cramps and tinnitus."
    texts = [DRUGS[0].text, "The match ended in a draw.", doubtful]
    found = doubted(schema, texts, 3, fast=False)
    assert found[0].text == doubtful
    assert DRUGS[0].text not in [each.text for each in found]


def test_a_tested_text_is_never_taught():
    odd = annotations.loads("Ada met Bo. => (Ada:Drug)-[:FEEDS]->(Bo:Disease)")
    found = {each.name: each for each in scored([*DRUGS[:6], odd], [odd])}
    assert (found["FEEDS"].wanted, found["FEEDS"].right) == (1, 0)
