"""Which way round a question puts the edges of a base."""

import pytest

from cg_neo4j import Memory
from tests.search.asking import QUERIES, labels
from tests.snapshots import empty

BASE = """@prefix : <http://dbpedia.org/resource/> . @prefix o: <http://dbpedia.org/ontology/> .
:Osric_of_Tolland o:mother :Berrin_of_Kesk . :Berrin_of_Kesk o:mother :Yselda_Marn .
:Zorvex o:foundedBy :Edvin_Maarl .
:Grey_Tarvin o:order :Vellidae ; a o:Bird . :Pond_Skarrow o:order :Vellidae ; a o:Insect .
"""


@pytest.fixture(scope="module")
def held(test_home, tmp_path_factory):
    path = tmp_path_factory.mktemp("base") / "base.ttl"
    path.write_text(BASE, encoding="utf-8")
    with Memory(test_home) as memory:
        empty(memory)
        memory.teach(*QUERIES)
        memory.kb.load([path])
        yield memory


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Whose mother is Berrin of Kesk?", ["Osric of Tolland"]),
        ("Who is the mother of Berrin of Kesk?", ["Yselda Marn"]),
        ("Which birds are in the order of Vellidae?", ["Grey Tarvin"]),
        ("Who founded Zorvex?", ["Edvin Maarl"]),
        ("Who founded Edvin Maarl?", []),
    ],
)
def test_answers(held, question, expected):
    assert labels(held, question) == expected
