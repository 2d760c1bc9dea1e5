import lxml.html
import numpy as np
import pytest

from cg_neo4j.evaluation import report
from cg_neo4j.evaluation.experiment import evaluate
from cg_neo4j.evaluation.figures import principal_component
from cg_neo4j.graph import Graph, Kind, Node
from tests.evaluation.sentences import graphs

MARKUP = '<script>alert("x")</script> & {{ 7*7 }} <img src=x>'


@pytest.fixture(scope="module")
def page():
    odd = Graph(MARKUP, (Node(MARKUP, Kind.RELATION, 0, len(MARKUP)),))
    found = evaluate([*graphs(20), odd], ["random", "bayes"], curve=[5])
    return lxml.html.fromstring(report.dumps(found))


def test_it_has_figures_6_to_11_and_the_curve(page):
    notes = page.xpath("//figure[.//img]/h3/small/text()")
    assert notes == [f"the paper's figure {number}" for number in range(6, 12)]
    assert page.xpath("//figure[@id='learning']//img")


def test_it_loads_nothing(page):
    assert all(link.startswith(("data:", "#", "url(#")) for _, _, link, _ in page.iterlinks())


def test_the_worst_parse_is_drawn_beside_its_gold_graph_and_its_text_stays_text(page):
    worst = page.xpath("//article")[0]
    assert worst.findtext("h3") == MARKUP
    assert len(worst.xpath(".//svg")) == 2
    assert not page.xpath("//script | //article//img")


def test_a_principal_component_rises_with_its_columns():
    component = principal_component(np.array([[1.0, 10], [2, 20], [3, 30]]))
    assert component == pytest.approx([-(3**0.5), 0, 3**0.5])
