"""Relations, classes and the taught schema in RDF."""

import io
import runpy
from pathlib import Path

import pyshacl
import pytest
import rdflib
from rdflib import OWL, RDF, RDFS, XSD, Literal

from cg_neo4j.errors import InputError, UsageError
from cg_neo4j.formats import notation, rdf
from cg_neo4j.formats.rdf import ontology
from cg_neo4j.formats.rdf.names import KNOWN_PREFIXES
from cg_neo4j.graph import schema
from cg_neo4j.graph.documents import StoredGraph, StoredRelation, StoredTerm
from cg_neo4j.graph.entities import LIMITS
from cg_neo4j.graph.properties import PROPERTIES
from cg_neo4j.graph.readings import Reading

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")

CG, DBO, DBR, DBT, WDT, SCHEMA = (
    rdflib.Namespace(KNOWN_PREFIXES[name]) for name in ("cg", "dbo", "dbr", "dbt", "wdt", "schema")
)
BASE = rdflib.Namespace(rdf.DEFAULT_BASE)
SHAPES = rdflib.Graph().parse(data=rdf.shapes())


def term(name, type=None, **rest):
    key = name.lower()
    return StoredTerm(f"name:{key}", key, key.split(" of ")[0].split()[-1], name, type, **rest)


ADA, BO, LUMO = term("Ada", "person"), term("Bo", "person"), term("Lumo", "organisation")
LIMA, PERU = (term(name, "place", iri=str(DBR[name])) for name in ("Lima", "Peru"))
YEAR, DECADE = term("1990", "time", value="1990"), term("the 1990s", "time", value="199X")
ZINC, FLU = term("zinc", taught_types=("Drug",)), term("flu", taught_types=("Side effect",))
DOSE = term("5 mg", "quantity", value="5 mg")
A, B, L, Z, F = (BASE[f"term/{key}"] for key in ("ada", "bo", "lumo", "zinc", "flu"))
TAUGHT = rdf.TaughtNames(
    ["Drug", "Side effect", "Location"],
    {
        "treats": {("Drug", "Side effect")},
        "dose_of": {("Drug", "quantity"), ("person", "quantity")},
        "spouse": {("person", "person")},
    },
)


def exported(*relations, view="simple", **options):
    """In rdflib, both ways, after the shapes have passed it."""
    held = [
        StoredRelation(*r[:3], 0.9, **dict(zip(LIMITS, r[3:], strict=False))) for r in relations
    ]
    stored = [StoredGraph("g", "taught", Reading(notation.loads("[X]"), 1), relations=tuple(held))]
    rdf.write(stored, file := io.BytesIO(), view=view, **options)
    graph = rdf.in_rdflib(rdf.quads(stored, view=view, **options))
    assert set(graph) == set(rdflib.Graph().parse(data=file.getvalue()))
    assert pyshacl.validate(graph, shacl_graph=SHAPES)[0]
    return graph


def asserted(graph):
    things = {each for each in graph.subjects() if each in DBR or "/term/" in each}
    return {it for it in graph if it[0] in things and it[1] not in (RDF.type, RDFS.label)}


@pytest.mark.parametrize(
    ("relation", "triples"),
    [
        ((ADA, "place of birth", LIMA), {(A, DBO.birthPlace, DBR.Lima)}),
        ((LUMO, "founded by", ADA), {(L, DBO.foundedBy, A)}),
        ((PERU, "capital", LIMA), {(DBR.Peru, DBO.capital, DBR.Lima)}),
        ((LIMA, "capital of", PERU), {(DBR.Peru, DBO.capital, DBR.Lima)}),
        ((ADA, "spouse", BO), {(A, DBO.spouse, B), (B, DBO.spouse, A)}),
        ((ADA, "member of", LUMO), {(A, WDT.P463, L)}),
        ((LIMA, "head of government", ADA), {(DBR.Lima, WDT.P6, A)}),
        ((LUMO, "inception", YEAR), {(L, DBO.foundingDate, Literal("1990", datatype=XSD.gYear))}),
        ((LUMO, "inception", DECADE), set()),
        ((ADA, "employer", LUMO, "until 1990", "1990"), set()),
        ((ZINC, "treats", FLU), {(Z, BASE["property/treats"], F)}),
        (
            (ZINC, "dose_of", DOSE),
            {(Z, BASE["property/dose%5Fof"], Literal("5", datatype=DBT.milligram))},
        ),
    ],
)
def test_a_relation_is_a_triple_in_the_right_direction(relation, triples):
    graph = exported(relation)
    assert asserted(graph) == triples
    assert triples or (None, RDF.type, CG.Fact) in graph


def test_a_relation_keeps_its_time_amount_and_source():
    relation = ADA, "employer", LUMO, "March 1990", "1990-03", "$5", "5 USD"
    fact = BASE["graph/g#relation=0"]
    simple, full = exported(relation), exported(relation, view="full")
    assert {(A, DBO.employer, L), (A, RDF.type, DBO.Person)} < set(simple)
    for graph in (simple, full):
        assert graph.value(fact, CG.time) == Literal("1990-03", datatype=XSD.gYearMonth)
        assert graph.value(fact, CG.amount) == Literal("5", datatype=DBT.usDollar)
    assert full.value(fact, rdflib.PROV.wasDerivedFrom) == BASE["graph/g"]
    assert float(full.value(fact, CG.confidence)) == 0.9
    since = exported((ADA, "employer", LUMO, "since 1990", "1990"))
    assert since.value(fact, CG.time) == Literal("since 1990")


@pytest.mark.parametrize(
    ("change", "view"),
    [
        (lambda graph: graph.set((L, DBO.foundingDate, Literal("spring"))), "simple"),
        (lambda graph: graph.remove((L, RDFS.label, None)), "simple"),
        (lambda graph: graph.remove((BASE["type/Drug"], RDFS.isDefinedBy, None)), "simple"),
        (lambda graph: graph.remove((BASE["graph/g#relation=0"], CG.confidence, None)), "full"),
    ],
)
def test_the_shapes_reject_a_damaged_export(change, view):
    graph = exported((LUMO, "inception", YEAR), view=view, taught=TAUGHT)
    change(graph)
    assert not pyshacl.validate(graph, shacl_graph=SHAPES)[0]


@pytest.mark.parametrize(
    ("entity", "noun", "found"),
    [
        (LUMO, "company", ("Company", True)),
        (LUMO, "small record label", ("RecordLabel", False)),
        (LIMA, "city of peru", ("City", False)),
        (ADA, "star", None),
        (ZINC, "company", None),
    ],
)
def test_a_noun_gives_a_class_under_the_entitys_type(entity, noun, found):
    own = ontology.narrower_class(entity, term(noun))
    assert (own and (own[0].value.removeprefix(DBO), own[1])) == found


def test_the_schema_is_an_ontology():
    graph = exported((ZINC, "treats", FLU), taught=TAUGHT)
    drug, effect = BASE["type/Drug"], BASE["type/Side_effect"]
    treats, dose = BASE["property/treats"], BASE["property/dose%5Fof"]
    assert set(graph.subjects(RDF.type, OWL.Class)) == {drug, effect, BASE["type/Location"]}
    assert set(graph.subjects(RDF.type, OWL.ObjectProperty)) == {treats}
    assert set(graph.subjects(RDF.type, OWL.DatatypeProperty)) == {dose}
    assert [*graph.subject_objects(RDFS.domain), *graph.subject_objects(RDFS.range)] == [
        (treats, drug),
        (treats, effect),
    ]
    assert (Z, RDF.type, drug) in graph
    alone = exported((ZINC, "treats", FLU), taught=TAUGHT, view="ontology")
    assert set(alone) == {it for it in graph if it[0] not in (Z, F)}


MAPPING = {
    "drug": "schema:Drug",
    "Treats": "^dbo:treatment",
    "person": "<http://xmlns.com/foaf/0.1/Person>",
    "property/employer": "https://schema.org/worksFor",
    "dose_of": "urn:x:dose",
}
RELATIONS = (ZINC, "treats", FLU), (ADA, "employer", LUMO), (ZINC, "dose_of", DOSE)


def test_terms_take_the_users_iris():
    graph = exported(*RELATIONS, taught=TAUGHT, mapping=MAPPING)
    assert {it[1] for it in asserted(graph)} == {
        DBO.treatment,
        SCHEMA.worksFor,
        rdflib.URIRef("urn:x:dose"),
    }
    assert (F, DBO.treatment, Z) in graph
    assert set(graph.objects(Z, RDF.type)) == {SCHEMA.Drug}
    assert set(graph.objects(A, RDF.type)) == {rdflib.FOAF.Person}
    assert (BASE["type/Drug"], OWL.equivalentClass, SCHEMA.Drug) in graph
    assert (BASE["property/treats"], OWL.inverseOf, DBO.treatment) in graph
    assert (SCHEMA.Drug, None, None) not in graph


@pytest.mark.parametrize(("syntax", "encoding"), [("turtle", "utf-16"), ("xml", "utf-8")])
def test_an_exported_ontology_is_a_mapping_under_any_base(tmp_path, syntax, encoding):
    saved = exported(taught=TAUGHT, mapping=MAPPING, view="ontology", base="http://example.org/a#")
    (tmp_path / "mine.owl").write_text(saved.serialize(format=syntax), encoding=encoding)
    by_file = exported(*RELATIONS, taught=TAUGHT, mapping=tmp_path / "mine.owl")
    assert set(by_file) == set(exported(*RELATIONS, taught=TAUGHT, mapping=MAPPING))


@pytest.mark.parametrize(
    ("mapping", "cause"),
    [
        ({"Drugg": "schema:Drug"}, "Did you mean 'Drug'"),
        ({"LOCATION": "schema:Place"}, "property/location or type/Location"),
        ({"Drug": "ex:Drug"}, "not a whole IRI"),
        ({"Drug": "http://a b"}, "not a valid IRI"),
        ({"Drug": "^schema:Drug"}, "backwards"),
        ({"inception": "^schema:foundingDate"}, "backwards"),
        ({"Drug": "schema:Drug", "drug": "dbo:Drug"}, "two IRIs"),
    ],
)
def test_a_wrong_mapping_is_refused_with_its_cause(mapping, cause):
    with pytest.raises(UsageError, match=cause):
        exported(taught=TAUGHT, mapping=mapping)


@pytest.mark.parametrize(
    ("content", "cause"),
    [("Drug,schema:Drug", "Turtle or RDF/XML"), ("<a:a> a <a:b> .", "maps no")],
)
def test_a_file_that_maps_nothing_is_refused(tmp_path, content, cause):
    (tmp_path / "mine.ttl").write_text(content)
    with pytest.raises(InputError, match=f"mine.ttl: .*{cause}"):
        exported(taught=TAUGHT, mapping=tmp_path / "mine.ttl")


def test_the_table_has_the_readers_properties_and_the_shapes_its_dates():
    assert set(PROPERTIES) == schema.properties()
    dates = SHAPES.objects(rdflib.URIRef("urn:cgneo:shapes#Date"), rdflib.SH.targetObjectsOf)
    assert set(map(str, dates)) == {each.iri for each in PROPERTIES.values() if each.dated}


def test_the_script_remakes_the_tables(shared_data):
    script = runpy.run_path(str(Path(__file__).parents[3] / "scripts" / "make_ontology_tables.py"))
    for path, text in script["tables"](shared_data).items():
        assert path.read_text(encoding="utf-8") == text
