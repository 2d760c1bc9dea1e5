import pytest

from cg_neo4j.agent import reader
from cg_neo4j.errors import InputError
from cg_neo4j.extraction.documents import gather
from cg_neo4j.graph.entities import Correction
from cg_neo4j.text.sentences import split

PAGE = "Ada Byrne met Eva Lund in Cork. She founded Lumo."


@pytest.fixture
def document(agent):
    def read(text, **options):
        spans = split(text)
        readings = reader.read(agent, [text[start:end] for start, end in spans])
        placed = [(at, own) for (at, _), own in zip(spans, readings, strict=True)]
        return gather(text, placed, **options)

    return read


def edges(document):
    return {f"{a.key} | {p.verb} | {b.key}" for s in document.statements for a, p, b in s.facts}


def test_a_title_before_a_name_is_no_name(document):
    found = document("Senator Dane thanked Vice President Ada Reis and Prime Minister Bo Berg.")
    assert [each.name for each in found.entities if each.named] == ["Dane", "Ada Reis", "Bo Berg"]


def test_a_pronoun_and_a_surname_are_the_person(document):
    found = document("Priya Raman found the fault. She escalated it to Raman's manager.")
    [person] = [each for each in found.entities if each.named]
    assert (person.name, person.type, len(person.mentions)) == ("Priya Raman", "person", 3)
    assert "priya raman | escalate | fault" in edges(found)


def test_a_definite_phrase_is_the_name(document):
    found = document("Lumo makes lamps. The company is based in Cork.")
    assert "lumo | be based in | cork" in edges(found)
    assert (found.entities[0].type, found.entities[0].local) == ("organisation", False)


def test_an_apposed_noun_says_what_the_name_is_and_leads_to_it(document):
    found = document("Tom Healy, a baker, lives in Cork. The baker owns a van.")
    assert {"tom healy | be | baker", "tom healy | own | van"} <= edges(found)


def test_an_acronym_is_its_name(facts):
    assert "red kite trust | buy | farm" in facts(
        "The Red Kite Trust (RKT) protects birds. In 1990 RKT bought a farm."
    )


def test_a_name_and_a_word_are_two_entities(document):
    found = document(
        "Apple sells phones. Farmers grow apples. Ada cleans windows and uses Windows."
    )
    assert {("apple", True), ("apple", False), ("windows", True), ("window", False)} <= {
        (each.key, each.named) for each in found.entities
    }


def test_an_owner_is_resolved_before_its_thing_is_keyed(facts):
    assert "brother of ada byrne | drive | bus" in facts(
        "Ada Byrne lives in Cork. Her brother drives a bus."
    )


def test_an_owned_thing_is_named_with_its_owner(document):
    found = document("Ada Byrne lives in Cork. Her brother drives a bus.")
    assert "Ada Byrne's brother" in [entity.name for entity in found.entities]


def test_a_pronoun_means_all_of_its_antecedent(facts):
    found = facts("Farmers who keep bees earn more. They sell honey.")
    [edge] = [each for each in found if "honey" in each]
    assert "keep bee" in edge


@pytest.mark.parametrize("text", ["She founded Lumo.", "No farmer came. He sells honey."])
def test_a_doubtful_pronoun_makes_no_edge(facts, text):
    assert not facts(text)


def test_an_edge_has_the_date_that_its_day_stands_for(document):
    [statement] = document("Acme bought Lumo on Tuesday.", date="2024-03-07").statements
    assert "2024-03-05" in statement.facts[0][1].time


def test_terms_point_at_entities_that_hold_them(document):
    found = document(f"{PAGE} Its lamps cost $20 in 1990. Bo says that the company is failing.")
    assert [e.mentions[0] for e in found.entities] == sorted(e.mentions[0] for e in found.entities)
    held = [
        any(a <= offset + term.at < b for a, b in found.entities[term.entity].mentions)
        and term.key == found.entities[term.entity].key
        for offset, reading in found.sentences
        for statement in reading.statements
        for role in statement.roles
        if (term := role.term) and term.key
    ]
    assert len(held) > 6 and all(held)


@pytest.mark.parametrize("before", ["", "Rain fell. "])
@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("Eva Lund", {"eva lund"}),
        ("Ada Byrne", {"ada byrne"}),
        ("Mia Roe", {"mia roe"}),
        ("", set()),
    ],
)
def test_an_antecedent_can_be_corrected(document, before, name, keys):
    found = document(before + PAGE, corrections=[Correction("She founded Lumo.", 1, name)])
    assert {edge.split(" | ")[0] for edge in edges(found) if "lumo" in edge} == keys


def test_a_name_can_be_joined_or_parted(document):
    text = "Ada Byrne lives in Cork. Byrne founded Lumo."
    parted = document(text, corrections=[Correction("Byrne founded Lumo.", 0, "")])
    assert "byrne | found | lumo" in edges(parted)
    joined = document(text, corrections=[Correction("Byrne founded Lumo.", 14, "Lumo Lamps")])
    assert "ada byrne | found | lumo lamps" in edges(joined)


def test_a_type_can_be_corrected(document):
    verdicts = [Correction("She founded Lumo.", 12, type=name) for name in ("place", "band")]
    assert document(PAGE, corrections=verdicts).entities[-1].type == "band"


@pytest.mark.parametrize("fields", [("Go.", 3, "Ada"), ("Go.", 0)])
def test_a_correction_has_a_place_and_a_verdict(fields):
    with pytest.raises(InputError):
        Correction(*fields)


def test_relations_have_their_sentences_and_are_not_drawn_from_a_denial(document):
    def births(text):
        relations = document(text, with_relations=True, least_relation=0.2).relations
        return [each.sentences for each in relations if each.property == "place of birth"]

    assert births("Ada Byrne is an Irish poet. She was born in Cork.") == [(1,)]
    assert births("Ada Byrne is an Irish poet. She was not born in Cork.") == []


@pytest.mark.parametrize("text", ["", "Go!", "word " * 600])
def test_a_document_may_have_no_entity(document, text):
    assert document(text, with_relations=True, least_relation=0).entities == ()
