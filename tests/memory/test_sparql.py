"""The manual's SPARQL, from raw text, in rdflib beside the DBpedia slice."""

import gzip
import io
import re
from pathlib import Path

import pytest
import rdflib

from cg_neo4j import Document, Memory
from tests.snapshots import empty

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")

PAGE = (Path(__file__).parents[2] / "docs" / "sparql.md").read_text(encoding="utf-8")
PREFIXES, *QUERIES, SOURCES = re.findall(r"```sparql\n(.*?)```", PAGE, re.DOTALL)
TEXTS = re.search(r"```text\n(.*?)```", PAGE, re.DOTALL)[1].splitlines()
DBR = "http://dbpedia.org/resource/"
PEOPLE = "Marie Curie, Pierre Curie, Albert Einstein, Steven Spielberg, Kate Capshaw, Nora Quist"
COUPLES = [
    ("Marie_Curie", "Pierre_Curie"),
    ("Steven_Spielberg", "Kate_Capshaw"),
    ("Steven_Spielberg", "Amy_Irving"),
]
ANSWERS = [
    [(name,) for name in (*PEOPLE.split(", "), "Bo Lind")],
    [*COUPLES, *(couple[::-1] for couple in COUPLES)],
    [("University_of_Helsinki",)],
    [("Marie_Curie", "1867-11-07"), ("Albert_Einstein", "1879-03-14")],
    [("Nora Quist",)],
    [("Lumo", "Nora Quist")],
    [("Warsaw",)],
    [("Latvia",)],
    True,
    [(country, "1") for country in ("Poland", "Germany", "United_States", "Latvia")],
]


def touching(lines, names):
    """The triples with one of these resources at either end."""
    ends = {f"<{DBR}{name}>" for name in names}
    return [line for line in lines if not ends.isdisjoint(line.split(" ", 3)[::2])]


@pytest.fixture(scope="module")
def graphs(shared_data, test_home, tmp_path_factory):
    """The slice's part alone, with the simple view beside it, and the full view.

    Neo4j gets every resource whose name starts with words of the texts, so the linker has
    namesakes to choose from.
    """
    words = {word for text in TEXTS for word in re.findall(r"[A-Z]\w{2,}", text)}
    near = re.compile(
        rf"<{DBR}((?:{'|'.join(words)})(?:_of)?(?:_(?:{'|'.join(words)}))?(?:,?_\(\S*|,\S*)?)>"
    )
    lines = []
    for name in ("labels", "types", "objects"):
        with gzip.open(shared_data / "dbpedia" / f"{name}.nt.gz", "rt", encoding="utf-8") as file:
            lines += filter(near.search, file)
    base = tmp_path_factory.mktemp("base") / "slice.nt"
    base.write_text("".join(lines), encoding="utf-8")
    with Memory(test_home) as memory:
        empty(memory)
        memory.kb.load([base])
        memory.read(*(Document(f"note:{at}", "note", text) for at, text in enumerate(TEXTS)))
        memory.links.run()
        memory.export(file := io.BytesIO(), view="simple")
        full = memory.rdf("full")
    ours = rdflib.Graph().parse(data=file.getvalue())
    linked = {node.removeprefix(DBR) for node in ours.all_nodes() if node.startswith(DBR)}
    theirs = rdflib.Graph().parse(data="".join(touching(lines, linked)), format="nt")
    return theirs, ours + theirs, full


def answer(graph, query):
    result = graph.query(PREFIXES + query)
    if result.type == "ASK":
        return result.askAnswer
    return sorted(tuple(str(value).removeprefix(DBR) for value in row) for row in result)


@pytest.mark.parametrize(
    ("query", "expected"), [*zip(QUERIES, ANSWERS, strict=True)], ids=range(1, 11)
)
def test_each_query_has_the_right_answer_and_needs_the_export(graphs, query, expected):
    theirs, both, _ = graphs
    assert answer(both, query) == (expected is True or sorted(expected)) != answer(theirs, query)


def test_a_triple_leads_to_its_sentence(graphs):
    assert answer(graphs[2], SOURCES) == [(TEXTS[1],)]
