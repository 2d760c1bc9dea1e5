import pytest

from cg_neo4j.reader import analyse, coreference
from cg_neo4j.reader.coreference import Antecedents
from cg_neo4j.reader.relations import WINDOW, relations

PAGE = [
    "Ada Byrne was born in Cork.",
    "Her brother Tom Healy drove a bus.",
    "In 1990 she married Piet Maas.",
    "Byrne died in 2011.",
]


def spelled(document):
    return [each.text[slice(*each.span(m))] for each in document for m in each.mentions]


def related(document, least=0.5):
    entities = {}
    for at, said in enumerate(spelled(document)):
        if said[0].isupper() or said[0].isdigit() or said == "she":
            name = "Ada Byrne" if said in ("Her", "she", "Byrne") else said
            entities.setdefault(name, []).append(at)
    names, groups = list(entities), list(entities.values())
    return {(names[s], name, names[o]) for s, name, o, _ in relations(document, groups, least)}


def test_a_short_name_points_at_a_mention_of_its_entity():
    document = analyse(PAGE)
    said = spelled(document)
    chances = Antecedents(document)[said.index("Byrne")]
    assert said[max(chances, key=chances.get)] in ("Ada Byrne", "Her", "she")


def test_relations_hold_across_sentences_and_have_a_direction():
    found = related(analyse(PAGE))
    assert {
        ("Ada Byrne", "place of birth", "Cork"),
        ("Ada Byrne", "date of death", "2011"),
    } <= found
    assert not any(subject == "Cork" and object_ == "Ada Byrne" for subject, _, object_ in found)


def test_a_long_document_is_read_to_its_end():
    filler = [f"Pier {number} reopened in {1800 + number}." for number in range(WINDOW)]
    assert ("Ada Byrne", "place of birth", "Cork") in related(analyse([*filler, *PAGE]))


def test_blocks_change_no_antecedent(monkeypatch):
    document = analyse(PAGE * 3)
    whole = list(Antecedents(document))
    monkeypatch.setattr(coreference, "_BLOCK", 20)
    for one, other in zip(whole, Antecedents(document), strict=True):
        assert one == pytest.approx(other, abs=1e-4)


@pytest.mark.parametrize("sentences", [[], [""], ["Go!"], ["Ada Byrne"]])
def test_a_document_may_have_nothing_to_relate(sentences):
    assert related(analyse(sentences), least=0) == set()
