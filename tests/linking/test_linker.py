"""The linker, on a small made-up base in a real store."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cg_neo4j import Memory
from cg_neo4j.kb.base import STARTER
from cg_neo4j.linking import linker
from cg_neo4j.linking.lines import alone, lines_of
from cg_neo4j.linking.mentions import Prospect, Spot, links_of
from cg_neo4j.linking.names import DBPEDIA_ONTOLOGY as DBO
from cg_neo4j.linking.names import dbpedia_iri
from tests.snapshots import empty

# A title, then its class and its relations, if it has any.
THINGS = """
Mercury (planet) | Planet
Mercury (element) | ChemicalElement
Moore's law
São Paulo | City
C#
C++
AC/DC | Band
Yesterday | Work
Paris Hilton | Person
Portland, Oregon | City | isPartOf Oregon
Portland, Maine | City | isPartOf Maine
Oregon | Place
Maine | Place
Bangor, Maine | City | isPartOf Maine
Tarn, Oregon | City | isPartOf Oregon
Tarn (band) | Band
Elkby, Oregon | City | isPartOf Oregon
Elkby, Maine | City | isPartOf Maine
Denmark | Country
Danish language
Royal College of Music
University of Oregon | Organisation | state Oregon
Science
Apple
Apple Inc. | Company | location Oregon
"""
OWN = """@prefix : <http://example.org/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
:c1 a skos:Concept ; skos:prefLabel "Heat Exchanger"@en, "Wärmetauscher"@de ;
    skos:altLabel "recuperator"@en ; skos:broader :c2 .
:c2 a skos:Concept ; skos:prefLabel "Kühlkreis"@de .
:c3 rdfs:label "poison"@en, "Gift"@de .
:ReliefValve a owl:Class ; rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :protects ] .
:Gasket a owl:Class ; rdfs:label "seal"@en .
:protects a owl:ObjectProperty .
:isFedBy a owl:ObjectProperty .
:mainBoiler :isFedBy [ rdfs:label "unnamed pipe" ] .
"""


def triples():
    page = f"<{dbpedia_iri('Tarn')}>"
    yield f'{page} <http://www.w3.org/2000/01/rdf-schema#label> "Tarn"@en .'
    for title in ("Tarn, Oregon", "Tarn (band)", "Denmark"):
        yield f"{page} <http://dbpedia.org/ontology/wikiPageDisambiguates> <{dbpedia_iri(title)}> ."
    for low, high in (("Company", "Organisation"), ("Band", "Organisation")):
        yield f"<{DBO}{low}> <http://www.w3.org/2000/01/rdf-schema#subClassOf> <{DBO}{high}> ."
    for line in THINGS.strip().splitlines():
        title, *rest = line.split(" | ")
        subject = f"<{dbpedia_iri(title)}>"
        yield f'{subject} <http://www.w3.org/2000/01/rdf-schema#label> "{title}"@en .'
        for name in rest[:1]:
            yield f"{subject} a <http://dbpedia.org/ontology/{name}> ."
        for name, target in map(str.split, rest[1:]):
            yield f"{subject} <http://dbpedia.org/ontology/{name}> <{dbpedia_iri(target)}> ."


@pytest.fixture(scope="module")
def base(test_home, tmp_path_factory):
    folder = tmp_path_factory.mktemp("base")
    (folder / "things.ttl").write_text("\n".join(triples()), encoding="utf-8")
    (folder / "own.ttl").write_text(OWN, encoding="utf-8")
    with Memory(test_home) as memory:
        empty(memory)
        assert memory.kb.load([STARTER, folder]).clean
        yield memory


def named(text, links):
    return {text[link.start : link.end]: link.iri.split("/", 3)[3] for link in links}


def things(text, links):
    found = named(text, links).items()
    return {p: iri.removeprefix("resource/") for p, iri in found if iri.startswith("resource/")}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("They saw Mercury (planet) rise.", {"Mercury": "Mercury_(planet)"}),
        (
            "Moore's law held in Sao Paulo.",
            {"Moore's law": "Moore's_law", "Sao Paulo": "São_Paulo"},
        ),
        ("She left C++ for C#.", {"C++": "C++", "C#": "C%23"}),
        (
            "Flu and scurvy need vitamin C.",
            {"Flu": "Influenza", "scurvy": "Scurvy", "vitamin C": "Vitamin_C"},
        ),
        ("He sold apples in Poland's north.", {"apples": "Apple", "Poland": "Poland"}),
        ("He works for Apple in Oregon.", {"Apple": "Apple_Inc.", "Oregon": "Oregon"}),
        ("She wrote in Danish.", {"Danish": "Danish_language"}),
        ("They toured the Kingdom of Denmark.", {"Kingdom of Denmark": "Denmark"}),
        ("A Danish cook left.", {"Danish": "Denmark"}),
        ("Paris Hilton lives in Paris.", {"Paris Hilton": "Paris_Hilton", "Paris": "Paris"}),
        ("The planet Mercury is small.", {"Mercury": "Mercury_(planet)"}),
        ("The element Mercury is dense.", {"Mercury": "Mercury_(element)"}),
        ("Portland is the pride of Maine.", {"Portland": "Portland,_Maine", "Maine": "Maine"}),
        ("Jack London left the Ministry of Science yesterday.", {}),
        ("Zorp Industries hired Quill Varnish.", {}),
        ("where was ada lovelace born", {"ada lovelace": "Ada_Lovelace"}),
        ("Who taught Alexandr Flemming?", {"Alexandr Flemming": "Alexander_Fleming"}),
        ("Who heads the royal music college?", {"royal music college": "Royal_College_of_Music"}),
        ("What did Lovelace write?", {"Lovelace": "Ada_Lovelace"}),
        ("AC/DC albums", {"AC/DC": "AC/DC"}),
        ("Does zinc cure the flu?", {"zinc": "Zinc", "flu": "Influenza"}),
        ("Who is Quill Varnish?", {}),
    ],
)
def test_things(base, text, wanted):
    assert things(text, base.links.find(text)) == wanted


def test_class_words_and_predicates_link_to_the_ontology(base):
    text = "Marie Curie was born in Warsaw, the capital of Poland, and married a scientist."
    assert named(text, base.links.find(text)).items() >= {
        ("born", "ontology/birthPlace"),
        ("capital", "ontology/capital"),
        ("married", "ontology/spouse"),
        ("scientist", "ontology/Scientist"),
    }
    assert base.links.find("The idea was born, and they raised capital.") == ()


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Relief valves protect heat exchangers.", ["ReliefValve", "protects", "c1"]),
        ("The main boiler is fed by a recuperator.", ["mainBoiler", "isFedBy", "c1"]),
        ("Der Wärmetauscher sitzt im Kühlkreis.", ["c1", "c2"]),
        ("The gift came through an unnamed pipe.", []),
    ],
)
def test_a_users_own_ontology(base, text, wanted):
    assert list(named(text, base.links.find(text)).values()) == wanted


def test_a_document_is_the_context_of_its_sentences(base):
    texts = [
        "Alexander Fleming met Tom Warsaw in Oregon.",
        "Later Fleming took Warsaw to Portland.",
    ]
    found = linker.link(base.kb.catalog(), [lines_of(texts)])[0]
    assert things(texts[1], links_of(found[1])) == {
        "Fleming": "Alexander_Fleming",
        "Portland": "Portland,_Oregon",
    }


def test_a_document_has_the_same_links_alone_and_in_a_batch(base):
    documents = [lines_of(["We left Maine."]), lines_of(["Portland is large.", "Oregon is wet."])]
    catalog = base.kb.catalog()
    assert linker.link(catalog, documents) == [linker.link(catalog, [one])[0] for one in documents]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("She was born in Warszawa.", {"Warszawa": "Warsaw"}),
        ("The town of Tarn is in Oregon.", {"Tarn": "Tarn,_Oregon", "Oregon": "Oregon"}),
    ],
)
def test_a_redirect_is_a_name_and_a_disambiguation_page_only_leads_to_candidates(
    base, text, wanted
):
    assert things(text, base.links.find(text)) == wanted


def test_a_class_is_also_named_by_its_iri(base):
    assert named("Two gaskets.", base.links.find("Two gaskets.")) == {"gaskets": "Gasket"}


@pytest.mark.parametrize("text", ["Who is " + "Qwertyuiop" * 700 + "?", "Zorp " * 400], ids=len)
def test_very_long_words_and_names_are_no_error(base, text):
    assert base.links.find(text, query=True) == ()


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Name a river in Peru.", True),
        ("capital of Peru", True),
        ("In which year did the last ship of the line sail", True),
        ("When she left, it rained.", False),
        ("The last ship of the line sailed in that same year", False),
    ],
)
def test_what_counts_as_a_query(text, wanted):
    assert alone(text).query == wanted


def test_candidates_are_ranked_even_where_none_is_sure(base):
    (mention,) = base.links.mentions("They flew to Elkby.")
    assert mention.link is None
    assert {c.label for c in mention.candidates} == {"Elkby, Oregon", "Elkby, Maine"}


PIECES = [
    "Paris",
    "ada",
    "C++",
    "(",
    ")",
    '"',
    "'s",
    "AND",
    "UK",
    "of",
    "~2",
    "\\",
    ".",
    "é",
    "ß",
    "İ",
    "*",
    "7",
    "&",
]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8), st.booleans())
def test_any_text_gives_mentions_in_order_with_sound_confidences(base, pieces, query):
    text = " ".join(pieces)
    end = 0
    for mention in base.links.mentions(text, query=query):
        assert end <= mention.start < mention.end <= len(text)
        assert 0 < sum(candidate.confidence for candidate in mention.candidates) <= 1.005
        end = mention.end


def entities(base, text):
    return {
        each.iri.rpartition("/")[2]: (each.type, [text[slice(*span)] for span in each.mentions])
        for each in base.parse_document(text, links=True).entities
        if each.iri and each.named
    }


def test_a_name_within_an_unknown_name_is_linked_and_becomes_an_entity(base):
    text = "She joined the Oregon Lantern Society."
    assert things(text, base.links.find(text)) == {"Oregon": "Oregon"}
    assert entities(base, text) == {"Oregon": ("place", ["Oregon"])}


def test_a_name_within_a_linked_name_is_only_in_the_record_and_obeys_a_ban(base):
    text = "She studied at the University of Oregon."
    assert things(text, base.links.find(text)) == {"University of Oregon": "University_of_Oregon"}
    assert entities(base, text).keys() == {"University_of_Oregon", "Oregon"}
    base.links.ban("Oregon")
    try:
        assert entities(base, text).keys() == {"University_of_Oregon"}
    finally:
        base.links.undo("Oregon")


def test_a_title_is_no_part_of_a_linked_name(base):
    text = "They wrote to Professor Marie Curie."
    assert entities(base, text) == {"Marie_Curie": ("person", ["Marie Curie"])}


@pytest.mark.parametrize(("rival", "is_linked"), [(0.1, True), (0.4, False)])
def test_a_link_below_even_chances_needs_to_have_no_rival(rival, is_linked):
    spot = Spot(0, 1, (Prospect("a", 0.45), Prospect("b", rival)))
    assert bool(spot.link) == is_linked
