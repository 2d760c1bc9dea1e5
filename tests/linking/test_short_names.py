"""Names that only the bundled tables lead from to a base's titles."""

import pytest

from cg_neo4j.linking import linker
from cg_neo4j.linking.catalog import Entry, Listing, Profile
from cg_neo4j.linking.lines import lines_of
from cg_neo4j.linking.mentions import links_of
from cg_neo4j.linking.names import DBPEDIA_ONTOLOGY, dbpedia_iri
from cg_neo4j.linking.synonyms import synonyms_of
from cg_neo4j.linking.usual import meanings_of

THINGS = {
    "Gatwick Airport": "Place",
    "Gatwick Express": "Organisation",
    "Anatolia": "Place",
    "Royal Canadian Mounted Police": "Organisation",
    "Ernest Hemingway": "Person",
    "Mariel Hemingway": "Person",
    "Mumbai (film)": "Work",
}


def linked(*sentences):
    entries = [Entry(dbpedia_iri(title), "thing", title, 60, title) for title in THINGS]
    profiles = {e.iri: Profile(frozenset([DBPEDIA_ONTOLOGY + THINGS[e.name]])) for e in entries}
    [spots] = linker.link(Listing(entries, profiles), [lines_of(sentences)])
    return {link.iri for own in spots for link in links_of(own)}


@pytest.mark.parametrize(
    ("sentence", "title"),
    [
        ("We landed at Gatwick in the rain.", "Gatwick Airport"),
        ("The Mounties arrested two men.", "Royal Canadian Mounted Police"),
        ("He has read all of Hemingway.", "Ernest Hemingway"),
        ("The wheat came from Asia Minor.", "Anatolia"),
    ],
)
def test_a_short_or_other_name_gets_its_usual_meaning(sentence, title):
    assert linked(sentence) == {dbpedia_iri(title)}


def test_a_surname_that_the_document_explains_does_not():
    assert linked("Nell Hemingway runs the bakery.", "Hemingway opens at six.") == set()


def test_another_name_leads_only_to_the_whole_title():
    assert linked("The ship reached Bombay in May.") == set()


def test_letter_case_tells_names_from_words():
    assert "unitednations" in meanings_of("the U.N.") and "cocacola" in synonyms_of("Coke")
    assert not any(map(meanings_of, ["un", "Un", "house", "democrats"]))
    assert not synonyms_of("coke")


def test_a_name_with_several_meanings_shares_them_whatever_their_titles():
    assert meanings_of("Congo") == {"democraticrepublicofthecongo": 0.5, "republicofthecongo": 0.5}
    assert meanings_of("Kiev") == {"kyiv": 1, "kiev": 1}
