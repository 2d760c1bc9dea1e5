import io
import re
from dataclasses import replace
from pathlib import Path

import pyoxigraph
import pyshacl
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import PROV, RDF, RDFS, XSD, Literal, URIRef

from cg_neo4j.errors import UsageError
from cg_neo4j.formats import annotations, cgif, notation, rdf
from cg_neo4j.formats.rdf import terms
from cg_neo4j.formats.rdf.names import PREFIXES, Base
from cg_neo4j.graph import Graph, Kind, Node
from cg_neo4j.graph.documents import Document, StoredGraph, StoredRelation, StoredTerm
from cg_neo4j.graph.nesting import RoleGraph
from cg_neo4j.graph.readings import Link, Pair, Reading, Role, Statement, Term
from cg_neo4j.graph.subnet import Form, Keyword, Subnet

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")

CG, NIF, ITS, DBO = (rdflib.Namespace(PREFIXES[name]) for name in ("cg", "nif", "itsrdf", "dbo"))
DBR, BASE = rdflib.Namespace("http://dbpedia.org/resource/"), rdflib.Namespace(rdf.DEFAULT_BASE)
SYNTAXES = {
    "turtle": ("turtle", pyoxigraph.RdfFormat.TURTLE),
    "ntriples": ("nt", pyoxigraph.RdfFormat.N_TRIPLES),
    "nquads": ("nquads", pyoxigraph.RdfFormat.N_QUADS),
    "jsonld": ("json-ld", pyoxigraph.RdfFormat.JSON_LD),
}


def reading(line, links=(), termless=(), limits=None, **changes):
    """The statement of a line's first three nodes, with links given as (words, IRI, role)."""
    graph = notation.loads(line)
    a, verb, b = graph.nodes[:3]
    ends = [Term(n.label.lower(), n.label.lower().split()[-1], n.label, *n.span) for n in (a, b)]
    names = ("agent", "attribute" if verb.label == "is" else "theme")
    roles = [
        Role(name, t.name, t.start, t.end, term=None if t.key in termless else t)
        for name, t in zip(names, ends, strict=True)
    ]
    statement = Statement(
        *(a.label, verb.label, b.label, False, False, 0.9, verb.label, tuple(roles), (0, 1)),
        pairs=(Pair(0, verb.label, 1, **limits or {}),),
    )
    found = [
        Link(graph.text.index(words), graph.text.index(words) + len(words), str(iri), 0.8, role)
        for words, iri, role in links
    ]
    return Reading(graph, 0.9, (replace(statement, **changes),), tuple(found))


REPORT = Document(
    "/home/ada/Q3 report #2.txt",
    "Q3 report #2.txt",
    "",
    'O\'Neil "Jr" \\ 5%',
    "https://ada:secret@example.org/a b?c=%#d#e",
    "2024-05-02",
    {"id": 7, "desk name": "AC/DC and/or 1/2", "score": 0.5, "draft": False},
)
BORN = reading(
    "[Ada] (was born in) [São Paulo] (near) a [big river].",
    [
        ("São Paulo", DBR["São_Paulo"], "resource"),
        ("born", DBO.birthPlace, "property"),
        ("river", DBO.River, "class"),
    ],
)
DRAWN = cgif.loads('(Betw [Rock: "a b"] [*x] [Rock]) (/*arcs: out in*/ Self ?x ?x) (Rains) [Sun]')[
    0
]
[NESTED] = cgif.loads("[Cat: @every *x] ~[[Dog: ?x] (Says ?x [Proposition: (On ?x [Mat])])]")
STORED = [
    StoredGraph("a0", "parsed", BORN, REPORT, 0, 0),
    StoredGraph("a1", "parsed", reading("[Zinc] (cures) [flu]", negated=True), REPORT, 1, 45),
    StoredGraph("b0", "imported", Reading(DRAWN, 1.0), Document("/home/ada/b.cgif", "b.cgif", "")),
    StoredGraph("t0", "taught", reading("[Tea] (aids) [deep sleep], [mood] (daily)")),
    StoredGraph("t1", "taught", Reading(notation.loads("[Whole]"), 1.0)),
    StoredGraph("t2", "imported", Reading(NESTED, 1.0)),
]
KEYWORDS = (Keyword("capital", Form.RELATION, 0, 7, 1), Keyword("Peru", Form.UNIT, 11, 15, None))
SUBNETS = [("q0", Subnet("capital of Peru", KEYWORDS), [Link(11, 15, str(DBR.Peru), 1.0)])]


def export(stored=STORED, **options):
    file = io.BytesIO()
    rdf.write(iter(stored), file, **options)
    return file.getvalue()


def loaded(stored=STORED, format="turtle", **options):
    """The export in rdflib, after a strict parse by Oxigraph that finds as many triples."""
    content = export(stored, format=format, **options)
    store = pyoxigraph.Store()
    store.load(content, SYNTAXES[format][1])
    dataset, graph = rdflib.Dataset(), rdflib.Graph()
    dataset.parse(data=content, format=SYNTAXES[format][0])
    graph += (quad[:3] for quad in dataset.quads())
    assert len(graph) == len({quad.triple for quad in store})
    return graph


def conforms(graph):
    return pyshacl.validate(graph, shacl_graph=rdflib.Graph().parse(data=rdf.shapes()))[0]


def read_back(graph, iri):
    def order(node):
        return int(graph.value(node, NIF.beginIndex) or node.rsplit("=")[-1].split(",")[0])

    def value(node, predicate):
        found = graph.value(node, predicate)
        return None if found is None else found.toPython()

    iris = sorted(graph.objects(iri, CG.node), key=order)
    nodes, edges = [], []
    for at, node in enumerate(iris):
        kind = Kind.CONCEPT if (node, RDF.type, CG.Concept) in graph else Kind.RELATION
        rest = (value(node, name) for name in (NIF.beginIndex, NIF.endIndex, CG.referent))
        ties = (graph.value(node, name) for name in (CG.context, CG.coreferent))
        marks = (bool(value(node, name)) for name in (CG.universal, CG.negated))
        logic = *(other and iris.index(other) for other in ties), *marks
        nodes.append(Node(value(node, RDFS.label), kind, *rest, *logic))
        for arc in sorted(graph.objects(node, CG.arc), key=lambda arc: value(arc, CG.position)):
            source, target = graph.value(arc, CG.source), graph.value(arc, CG.target)
            edges.append((iris.index(source), at) if source else (at, iris.index(target)))
    context = graph.value(iri, CG.text)
    return Graph(value(context, NIF.isString) if context else "", tuple(nodes), tuple(edges))


@pytest.mark.parametrize("format", rdf.FORMATS)
def test_every_format_holds_the_same_valid_triples_and_loses_no_node_or_arc(format):
    graph = loaded(format=format, subnets=SUBNETS)
    assert set(graph) == set(loaded(format="ntriples", subnets=SUBNETS))
    assert conforms(graph)
    assert not any(isinstance(node, rdflib.BNode) for node in graph.all_nodes())
    for stored in STORED:
        assert read_back(graph, BASE[f"graph/{stored.id}"]) == stored.reading.graph
    assert len(loaded(format=format, view="simple")) > 0
    assert len(loaded([], format=format)) == 0


def test_a_statement_leads_to_its_links_offset_and_source():
    graph = loaded(subnets=SUBNETS)
    [row] = graph.query(
        """SELECT ?offset ?title ?url WHERE {
             ?s cg:negated true ; cg:objectTerm/cg:key "flu" ; prov:wasDerivedFrom ?g .
             ?g cg:offset ?offset ; prov:wasDerivedFrom ?d .
             ?d dcterms:title ?title ; prov:hadPrimarySource ?url }""",
        initNs=PREFIXES,
    )
    assert [v.toPython() for v in row] == [
        45,
        REPORT.title,
        "https://example.org/a%20b?c=%25#d%23e",
    ]
    assert graph.value(BASE["graph/a0#char=16,25"], ITS.taIdentRef) == DBR["São_Paulo"]
    assert graph.value(BASE["graph/a0#statement=0"], CG.objectResource) == DBR["São_Paulo"]
    assert graph.value(BASE["graph/a0#char=8,12"], ITS.taPropRef) == DBO.birthPlace
    assert graph.value(BASE["graph/a0#char=37,42"], ITS.taClassRef) == DBO.River
    peru = graph.value(BASE["subnet/q0#char=0,7"], CG.parent)
    assert graph.value(peru, ITS.taIdentRef) == DBR.Peru
    assert (None, BASE["field/desk_name"], Literal("AC/DC and/or 1/2")) in graph


@pytest.mark.parametrize(
    "lost",
    [
        *(CG[name] for name in ["negated", "source", "arc", "node", "key", "form", "phrase"]),
        RDF.object,
        NIF.isString,
        NIF.endIndex,
    ],
)
def test_the_shapes_reject_an_export_that_lost_a_triple(lost):
    graph = loaded(subnets=SUBNETS)
    graph.remove(min(graph.triples((None, lost, None))))
    assert not conforms(graph)


def test_the_shapes_reject_an_arc_to_a_relation():
    graph = loaded()
    graph.set((BASE["graph/a0#arc=1,2"], CG.target, BASE["graph/a0#char=26,30"]))
    assert not conforms(graph)


def test_the_vocabulary_defines_and_the_shapes_cover_the_terms_that_exports_use():
    first = BORN.statements[0]
    marked = replace(first.roles[1], marker="in", quantifier="the")
    river = Term("river", "river", "river", 37, 42)
    limited = Pair(0, "be born in", 1, "1990", "Cork", "9", ("often",))
    types = ("person", "organisation", "place", "time", "quantity", "other")
    statements = (
        replace(first, roles=(first.roles[0], marked), mentions=(river,), pairs=(limited,)),
        replace(first, hedged=True, modality="possible", source=marked, condition="if so"),
        replace(first, event="bear", rule="verb"),
    )
    linked = replace(BORN, statements=statements, links=(*BORN.links, Link(0, 3, str(DBR.Ada), 1)))
    held = {each: StoredTerm(each, each, each, each, each, iri=str(DBR.Ada)) for each in types}
    mentions = tuple((0, 3, each) for each in types)
    rich = StoredGraph("m", "taught", linked, REPORT, terms=held, mentions=mentions)
    rich = replace(rich, relations=(StoredRelation(held["person"], "spouse", held["other"], 0.9),))
    paged = replace(rich, document=replace(REPORT, pages=(0,)))
    example = annotations.loads("Ada met Bo. => (Ada:Cook)-[:MET]->(Bo:Cook)-[:none]->(met:Act)")
    graph = loaded([*STORED, paged], subnets=SUBNETS, examples=[example])
    assert conforms(graph)
    used = {term for triple in graph for term in triple if term in CG}
    defined = rdflib.Graph().parse(data=rdf.vocabulary()).subjects(RDFS.comment)
    assert {term for term in defined if term in CG} == used | {CG.Node, CG.Arc}
    shaped = rdflib.Graph().parse(data=rdf.shapes()).all_nodes()
    assert {term for term in graph.predicates() if term in CG} - shaped == set()
    assert all(term in PROV for triple in graph for term in triple if term.startswith(str(PROV)))


def test_nquads_have_one_named_graph_a_document():
    quads = list(pyoxigraph.parse(export(format="nquads"), pyoxigraph.RdfFormat.N_QUADS))
    names = {q.subject.value[-2:]: q.graph_name.value for q in quads if "#" not in q.subject.value}
    assert names["a0"] == names["a1"] == str(BASE[f"document/{REPORT.id}"]) != names["b0"]
    assert len({quad.graph_name for quad in quads}) == 4


def test_iris_do_not_depend_on_what_else_is_exported():
    assert export() == export()
    assert set(loaded(STORED[1:2])) < set(loaded())


def test_output_starts_before_the_input_ends():
    file = io.BytesIO()

    def stored():
        yield from (replace(STORED[0], id=str(number)) for number in range(50))
        assert file.tell() > 50_000
        raise KeyError("the store failed")

    for format in rdf.FORMATS:
        file.seek(0)
        with pytest.raises(KeyError, match="the store failed"):
            rdf.write(stored(), file, format=format)


@pytest.mark.parametrize(
    "path",
    [
        *["/home/ada/a.txt", "file:///home/ada/a.txt", "C:\\Users\\ada\\a.txt", "~/ada/a.txt"],
        *["\\\\host\\ada\\a.txt", '{"from": "/home/ada/a.txt"}', "../ada/a.txt"],
    ],
)
def test_no_local_path_is_exported(path):
    document = Document(path, path, "", path, path, path, {"id": path, "file": path, path: "x"})
    content = export([replace(STORED[0], document=document)], format="nquads").decode()
    assert "a.txt" in content
    assert not re.search("ada(/|\\\\|%)|home", content)


@settings(max_examples=40)
@given(st.text(min_size=1).filter(str.strip), st.sampled_from(rdf.FORMATS))
def test_any_text_comes_back_unchanged(text, format):
    graph = Graph(text, (Node(text, Kind.CONCEPT, 0, len(text)),))
    term = Term(text, text, text, 0, len(text))
    roles = Role(text, text, 0, 1, text, term), Role("attribute", text, 0, 1)
    statement = Statement(text, text, text, False, False, 1e-9, text, roles, (0, 1), condition=text)
    document = Document(text, text, "", text, f"http://example.org/{text}", text, {text: text})
    stored = [StoredGraph(text, "parsed", Reading(graph, 1, (statement,)), document)]
    found = loaded(stored, format)
    assert read_back(found, next(found.subjects(RDF.type, CG.Graph))) == graph
    loaded(stored, format, view="simple")


@pytest.mark.parametrize(
    "base", ["http://example.org/kg#", "https://example.org/é", "tag:a.b,2024:"]
)
def test_any_absolute_base_holds_all_our_resources(base):
    graph = loaded(base=base)
    assert conforms(graph)
    assert all(subject.startswith(base) for subject in graph.subjects())


@pytest.mark.parametrize(
    "options",
    [{"base": ""}, {"base": "graphs/"}, {"base": "http://a b/"}, {"view": "x"}, {"format": "x"}],
)
def test_wrong_arguments_are_refused(options):
    with pytest.raises(UsageError):
        export(**options)


def facts(*readings):
    graph = loaded([StoredGraph("g", "taught", each) for each in readings], view="simple")
    for iri in {term for triple in graph for term in triple if isinstance(term, URIRef)}:
        assert "#" in iri or graph.value(iri, RDFS.label)
    return {triple for triple in graph if triple[1] != RDFS.label}


def test_the_simple_view_uses_links_that_cover_a_phrase():
    assert facts(BORN) == {(BASE["term/ada"], DBO.birthPlace, DBR["São_Paulo"])}
    assert facts(reading("[Lumo] (hires) [people]", [("people", DBO.Person, "class")])) == {
        (BASE["term/lumo"], BASE["verb/hires"], BASE["term/people"]),
        (BASE["term/people"], CG.refersTo, DBO.Person),
    }
    links = [("Leeds", DBR.Leeds, "resource"), ("Zinc", DBR.Zinc, "resource")]
    assert facts(reading("[The Zinc] (left) [old Leeds]", links)) == {
        (DBR.Zinc, BASE["verb/left"], BASE["term/old_leeds"])
    }


@pytest.mark.parametrize(
    ("predicate", "words", "name", "is_used"),
    [
        ("was written by", "written", "author", True),
        ("wrote", "wrote", "author", False),
        ("founded", "founded", "foundedBy", False),
        ("is the capital of", "capital", "capital", False),
        ("starred in", "starred", "starring", False),
        ("is part of", "part", "isPartOf", True),
        ("influenced", "influenced", "influenced", True),
        ("was influenced by", "influenced", "influenced", False),
        ("treats", "treats", "treatment", False),
        ("is a city in", "city", "city", False),
        ("is married to", "married", "spouse", True),
        ("refused to marry", "marry", "spouse", False),
    ],
)
def test_a_property_is_not_asserted_backwards_or_for_part_of_a_predicate(
    predicate, words, name, is_used
):
    [(_, used, _)] = facts(reading(f"[X] ({predicate}) [Y]", [(words, DBO[name], "property")]))
    assert (used == DBO[name]) == is_used


def test_the_simple_view_asserts_only_plain_facts_about_named_things():
    line = "[Zinc] (cures) [it]"
    assert len(facts(reading(line))) == 1
    for change in (
        {"negated": True},
        {"hedged": True},
        {"termless": ["zinc"]},
        {"termless": ["it"]},
    ):
        assert facts(reading(line, **change)) == set()
    [(_, _, quality)] = facts(reading("[Tea] (is) [bitter]", termless=["bitter"]))
    assert quality == Literal("bitter")


@pytest.mark.parametrize(
    ("limits", "kept", "is_asserted"),
    [
        ({"qualifiers": ("in mice",)}, (CG.qualifier, Literal("in mice")), False),
        ({"time": "until 2010"}, (CG.time, Literal("until 2010")), False),
        ({"time": "1990"}, (CG.time, Literal("1990", datatype=XSD.gYear)), True),
        ({"qualifiers": ("by mouth",)}, (CG.qualifier, Literal("by mouth")), True),
    ],
)
def test_a_fact_keeps_its_limit_and_is_asserted_only_if_true_without_it(limits, kept, is_asserted):
    found = facts(reading("[Zinc] (cures) [flu]", limits=limits))
    assert (BASE["graph/g#fact=0,0"], *kept) in found
    assert (BASE["graph/g#fact=0,0"], RDF.object, BASE["term/flu"]) in found
    assert ((BASE["term/zinc"], BASE["verb/cures"], BASE["term/flu"]) in found) == is_asserted


@pytest.mark.parametrize(
    ("type", "value", "spelled", "datatype"),
    [
        ("time", "1879", "1879", XSD.gYear),
        ("time", "1879-03", "1879-03", XSD.gYearMonth),
        ("time", "1879-03-14", "1879-03-14", XSD.date),
        ("time", "1879-03-14T11:30", "1879-03-14T11:30:00", XSD.dateTime),
        ("time", "T11:30", "11:30:00", XSD.time),
        ("time", "P2W", "P14D", XSD.duration),
        ("time", "199X", "199X", XSD.string),
        ("time", None, "then", XSD.string),
        ("quantity", "1800000", "1800000", XSD.integer),
        ("quantity", "-0.5", "-0.5", XSD.decimal),
        ("quantity", "5 %", "5", "http://dbpedia.org/datatype/perCent"),
        ("quantity", "5 week", "5", BASE["unit/week"]),
    ],
)
def test_a_time_or_a_quantity_is_a_typed_literal(type, value, spelled, datatype):
    held = StoredTerm("name:then", "then", "then", "then", type, value)
    literal = terms.value_of(held, Base(rdf.DEFAULT_BASE))
    assert (literal.value, literal.datatype.value) == (spelled, str(datatype))


def test_the_view_of_roles_holds_a_nested_graph_and_asserts_none_of_it():
    cat = BORN.statements[0].subject_term
    drawn = RoleGraph(BORN.text, NESTED, (cat,))
    graph = loaded(STORED[:1], view="roles", depict=lambda _: drawn)
    assert conforms(graph)
    assert graph.value(BASE["roles/a0#node=0"], CG["term"]) == BASE["term/ada"]
    assert not any(
        predicate in BASE and "field" not in predicate for predicate in graph.predicates()
    )
    graph.remove((None, CG.text, None))
    assert read_back(graph, BASE["roles/a0"]) == NESTED


def test_the_docs_query_joins_an_export_to_dbpedia():
    page = (Path(__file__).parents[3] / "docs" / "export.md").read_text(encoding="utf-8")
    store = pyoxigraph.Store()
    store.load(export() + f"<{DBR['São_Paulo']}> a <{DBO.City}> .".encode(), SYNTAXES["turtle"][1])
    [row] = store.query(re.search(r"```sparql\n(.*?)```", page, re.DOTALL)[1])
    assert [value.value for value in row] == [str(DBR["São_Paulo"]), BORN.text, REPORT.name]


@pytest.mark.parametrize(
    ("base", "scheme"),
    [("http://example.org/data#", NIF.CStringInst), ("http://example.org/", NIF.RFC5147String)],
)
def test_anchors_have_a_concrete_class_and_a_decimal_confidence(base, scheme):
    graph = loaded(base=base)
    anchors = set(graph.subjects(NIF.beginIndex))
    assert anchors == set(graph.subjects(RDF.type, scheme)) != set()
    assert (None, None, NIF.String) not in graph
    assert {one.datatype for one in graph.objects(None, ITS.taConfidence)} == {rdflib.XSD.decimal}
