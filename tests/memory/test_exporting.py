"""What the RDF views make of sentences, from the text through the store."""

import io
from pathlib import Path

import pyshacl
import pytest
import rdflib
from rdflib import OWL, RDF, RDFS, XSD, Literal

from cg_neo4j.formats import notation, rdf
from cg_neo4j.formats.rdf.names import PREFIXES
from cg_neo4j.graph.documents import Document

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")

CG, DBO = (rdflib.Namespace(PREFIXES[name]) for name in ("cg", "dbo"))
BASE = rdflib.Namespace(rdf.DEFAULT_BASE)
CLASSES = (DBO.Person, DBO.Organisation, DBO.Place)


@pytest.fixture
def export(memory):
    """The graphs are given, since what is under test is what becomes of their statements."""

    def run(*lines, view="simple"):
        texts = [notation.loads(line).text for line in lines]
        if lines:
            memory.teach(*lines)
            memory.read(*(Document(f"text:{text}", "note", text) for text in texts))
        file = io.BytesIO()
        memory.export(file, view=view)
        return rdflib.Graph().parse(data=file.getvalue())

    return run


def asserted(graph):
    return {
        triple
        for triple in graph
        if "/graph/" not in triple[0]
        and triple[1] != RDFS.label
        and triple[2] not in (*CLASSES, CG.Entity)
    }


def test_dates_classes_and_numbers(export, memory, tmp_path):
    (tmp_path / "base.ttl").write_text(
        f'<{DBO.birthPlace}> a <{RDF.Property}> ; <{RDFS.label}> "birth place"@en .'
    )
    memory.kb.load([tmp_path / "base.ttl"])
    texts = (
        "[Albert Einstein] (was born in) [1879].",
        "[Berlin] (is) a [city].",
        "[Warsaw] (has) a [population] (of) [1.8 million].",
    )
    export(*texts)
    memory.links.run()
    graph = export()
    einstein = BASE["term/albert_einstein"]
    assert {triple[1:] for triple in asserted(graph) if triple[0] == einstein} == {
        (each, Literal("1879", datatype=XSD.gYear))
        for each in (DBO.birthDate, BASE["verb/be_born_in"])
    }
    assert (einstein, RDF.type, DBO.Person) in graph
    assert graph.value(einstein, RDFS.label) == Literal("Albert Einstein", "en")
    assert (BASE["term/berlin"], RDF.type, DBO.City) in graph
    assert (BASE["term/warsaw"], BASE["verb/have_population_of"], Literal(1_800_000)) in graph


def test_only_what_is_true_alone_is_asserted(export):
    texts = (
        "[Zinc] (does not cure) [colds].",
        "[Mary] (says that) [vaccines] (cause) [autism].",
        "(If) a [valve] (leaks) [gas], the [system] (closes <system) the [door].",
        "(In) [mice], [resveratrol] (cures <resveratrol) [cancer].",
        "(Until) [2010], [Jane Doe] (worked for <Jane Doe) [Siemens].",
    )
    simple = export(*texts)
    assert {triple[1] for triple in asserted(simple)} == {BASE["verb/say"]}
    full = export(view="full")
    for graph in (simple, full):
        assert pyshacl.validate(graph, shacl_graph=rdflib.Graph().parse(data=rdf.shapes()))[0]
        limits = {str(o).lower() for o in graph.objects(None, CG.qualifier | CG.time)}
        assert limits == {"in mice", "until 2010"}
    assert set(full.objects(None, CG.accordingTo / CG.filler)) == {BASE["term/mary"]}
    assert set(full.objects(None, CG.condition)) == {Literal("If a valve leaks gas")}
    [clause] = full.subjects(CG.modality, Literal("reported"))
    assert set(full.objects(clause, CG.role / CG.name)) == {Literal("agent"), Literal("theme")}
    assert (None, CG.role / CG.filler, clause) in full


def test_a_name_beside_a_common_word_has_an_iri_of_its_own(export):
    assert (None, None, BASE["term/apple"]) in export("[Children] (eat) [apples].")
    graph = export("[Steve Jobs] (founded) [Apple].")
    assert (BASE["term/child"], BASE["verb/eat"], BASE["thing/apple"]) in graph
    assert (BASE["term/steve_jobs"], BASE["verb/found"], BASE["name/apple"]) in graph


def test_the_command_line_maps_by_name_and_by_file(cgneo, export, tmp_path):
    export("[Ada Byrne] (lives in) [Cork].")
    saved = tmp_path / "mine.ttl"
    cgneo("export", "--view", "ontology", "--map", "Person=foaf:Person", "-o", saved)
    result = cgneo("export", "--view", "simple", "--map", saved, "--map", "place=urn:x:a=b")
    classes = set(rdflib.Graph().parse(data=result.stdout).objects(None, RDF.type))
    assert {rdflib.FOAF.Person, rdflib.URIRef("urn:x:a=b")} < classes
    assert classes.isdisjoint(CLASSES)
    assert "need RDF" in cgneo("export", "--format", "jsonl", "--map", saved).stderr
    assert "two IRIs" in cgneo("export", "--map", saved, "--map", "person=dbo:Agent").stderr


def test_a_taught_schema_gives_classes_triples_and_an_ontology(chain):
    chain.ingest(Path(__file__).parent.parent / "schemas" / "drugs.csv")
    chain.read(Document("note", "note", "Asthma is usually controlled with salbutamol."))
    graph = chain.rdf(mapping={"disease": "dbo:Disease"})
    drug, treats = BASE["type/Drug"], BASE["property/TREATS"]
    assert {
        (BASE["term/salbutamol"], treats, BASE["term/asthma"]),
        (BASE["term/salbutamol"], RDF.type, drug),
        (BASE["term/asthma"], RDF.type, DBO.Disease),
        (drug, RDF.type, OWL.Class),
        (treats, RDFS.domain, drug),
        (treats, RDFS.range, DBO.Disease),
    } < set(graph)
    for each in (graph, chain.rdf("full")):
        assert pyshacl.validate(each, shacl_graph=rdflib.Graph().parse(data=rdf.shapes()))[0]
