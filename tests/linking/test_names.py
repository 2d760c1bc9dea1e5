import pyoxigraph
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cg_neo4j.linking.names import canonical_iri, dbpedia_iri, key_of, keys_of, name_in

DBR = "http://dbpedia.org/resource/"


@pytest.mark.parametrize(
    ("title", "local"),
    [
        ("Mercury (planet)", "Mercury_(planet)"),
        ("Moore's law", "Moore's_law"),
        ("São Paulo", "São_Paulo"),
        ("C#", "C%23"),
        ("AT&T", "AT&T"),
        ("AC/DC", "AC/DC"),
        ('"Why?" 100%', "%22Why%3F%22_100%25"),
    ],
)
def test_dbpedia_names(title, local):
    assert dbpedia_iri(title) == DBR + local
    assert name_in(DBR + local) == title


def test_other_spellings_of_a_dbpedia_iri_become_the_dumps():
    assert canonical_iri("https://dbpedia.org/page/S%C3%A3o_Paulo") == DBR + "São_Paulo"
    assert canonical_iri(DBR + "C#") == DBR + "C%23"
    assert canonical_iri("http://example.org/S%C3%A3o") == "http://example.org/S%C3%A3o"


@given(st.text(st.characters(min_codepoint=32, max_codepoint=126), min_size=1))
def test_any_title_makes_a_valid_iri(title):
    iri = pyoxigraph.NamedNode(dbpedia_iri(title)).value
    assert canonical_iri(iri) == iri


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("São Paulo", "sao-paulo"),
        ("Łódź", "LODZ"),
        ("Straße", "strasse"),
        ("St. Mary’s", "st marys"),
        ("Rock & Roll", "rock and roll"),
        ("Zu\u0308rich", "Zürich"),
    ],
)
def test_spellings_of_one_name_share_a_key(a, b):
    assert key_of(a) == key_of(b) != ""


def test_the_c_languages_stay_apart():
    assert len({key_of(name) for name in ("C", "C#", "C++")}) == 3


def test_a_name_is_also_found_without_its_qualifier_and_by_its_initials():
    assert keys_of("Bank of England (film)")[1:] == ("bankofenglandfilm", "bankofengland", "be")
    assert keys_of("Lung disease")[2:] == (None, None)


@pytest.mark.parametrize(
    ("iri", "name"),
    [
        ("http://example.org/onto#heartValve", "heart Valve"),
        ("urn:parts:USBPort", "USB Port"),
        ("http://purl.obolibrary.org/obo/GO_0008150", None),
        ("http://www.w3.org/2002/07/owl#Thing", None),
        (DBR + "Ada_Lovelace__Tenure__1", None),
    ],
)
def test_the_name_that_an_iri_spells(iri, name):
    assert name_in(iri) == name
