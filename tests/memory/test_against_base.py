"""Relations beside a knowledge base: the recipe that compares them, and their export."""

import io

import pytest
import rdflib

from cg_neo4j import Document, Memory
from cg_neo4j.errors import UsageError
from tests import heads
from tests.snapshots import empty

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")

EX, DBO = rdflib.Namespace("http://example.org/"), rdflib.Namespace("http://dbpedia.org/ontology/")
BASE = f"""@prefix : <{EX}> . @prefix dbo: <{DBO}> . @prefix xsd: <{rdflib.XSD}> .
:Ada_Byrne a dbo:Person ; dbo:birthPlace :Dublin ; dbo:deathPlace :Cork ;
    dbo:birthDate "1950-3-4"^^xsd:date .
:Tom_Walsh a dbo:Person ; dbo:spouse :Ada_Byrne ; :place_of_birth :Dublin ;
    dbo:birthYear "1948"^^xsd:gYear .
:Lumo_Systems a dbo:Company ; dbo:employer :Ada_Byrne .
:Cork a dbo:Place ; <{rdflib.RDFS.label}> "Cork (city)"@en . :Dublin a dbo:Place .
"""
TEXTS = [
    "Ada Byrne married Tom Walsh.",
    "Ada Byrne was born in Cork.",
    "Tom Walsh was born in Dublin.",
    "Ada Byrne joined Lumo Systems.",
    "Nora Quist joined Lumo Systems.",
    "Ada Byrne arrived in 1950.",
    "Tom Walsh arrived in 1949.",
]


@pytest.fixture(scope="module")
def linked(test_home, tmp_path_factory):
    path = tmp_path_factory.mktemp("base") / "base.ttl"
    path.write_text(BASE)
    with Memory(test_home) as memory, pytest.MonkeyPatch.context() as patch:
        heads.foretold(patch)
        patch.setitem(heads.CUES, "arrived", "date of birth")
        empty(memory)
        memory.kb.load([path])
        memory.using("chain").read(*(Document(f"note:{text}", "note", text) for text in TEXTS))
        memory.links.run()
        yield memory


def test_the_recipe_tells_what_the_base_has_from_what_is_new(linked):
    rows = linked.cypher("against-base")
    assert {
        row["sentence"]: (row["status"], row["base"])
        for row in rows
        if row["subject"] != "Tom Walsh" or row["relation"] != "spouse"
    } == {
        TEXTS[0]: ("known", ["^spouse: Tom Walsh"]),
        TEXTS[1]: ("new", ["birthPlace: Dublin", "deathPlace: Cork (city)"]),
        TEXTS[2]: ("known", ["place_of_birth: Dublin"]),
        TEXTS[3]: ("new", ["^employer: Lumo Systems"]),
        TEXTS[5]: ("known", ["birthDate: 1950-03-04"]),
        TEXTS[6]: ("new", ["birthYear: 1948"]),
    }
    assert linked.cypher("against-base", {"status": "New"}) == [
        row for row in rows if row["status"] == "new"
    ]
    with pytest.raises(UsageError, match="known or new"):
        linked.cypher("against-base", {"status": "old"})


@pytest.mark.parametrize("view", ["simple", "full"])
def test_the_graph_has_the_triples_of_the_export(linked, view):
    linked.export(file := io.BytesIO(), view=view)
    assert set(linked.rdf(view)) == set(rdflib.Graph().parse(data=file.getvalue()))


def test_a_linked_entity_has_the_bases_label(linked):
    assert linked.rdf().value(EX.Cork, rdflib.RDFS.label) == rdflib.Literal("Cork (city)", "en")


def test_the_least_confidence_holds_for_relations_and_their_links(linked):
    assert (EX.Ada_Byrne, DBO.employer, EX.Lumo_Systems) in linked.rdf()
    assert max(stored.reading.confidence for stored in linked.graphs()) < 0.98
    assert (None, DBO.employer, None) in linked.rdf(min_confidence=0.98)
    sure = linked.rdf(min_confidence=0.9999)
    assert (None, DBO.employer, None) not in sure
    assert not any(node in EX for node in sure.all_nodes())


def test_the_users_own_relationships_are_a_base_too(linked):
    linked.kb.remove()
    staff = """CREATE (:Staff {name: 'Ada Byrne'})-[:EMPLOYER]->(:Firm {name: 'Lumo Systems'}),
               (:Staff {name: 'Nora Quist'})"""
    linked.cypher(staff, write=True)
    linked.kb.load(cypher="MATCH (n:Staff|Firm) RETURN n AS node, n.name AS name")
    linked.links.run()
    assert [(row["status"], row["sentence"]) for row in linked.cypher("against-base")] == [
        ("known", TEXTS[3]),
        ("new", TEXTS[4]),
    ]
