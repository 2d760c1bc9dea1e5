from xml.etree import ElementTree

from cg_neo4j import Graph, Reading
from cg_neo4j.formats import notation, subnets


def words(value):
    return "".join(ElementTree.fromstring(value._repr_svg_()).itertext()).split()


def test_graphs_readings_and_subnets_display_as_pictures():
    graph = notation.loads("[R&D] (needs) [time]")
    assert words(graph) == words(Reading(graph, 1.0)) == ["R&D", "needs", "time"]
    tree = subnets.loads("capital of Peru => Peru/unit > capital/relation")
    assert sorted(words(tree)) == ["Peru", "capital", "relation", "unit"]
    assert Reading(Graph("x"), 0.0, error="too long")._repr_svg_() is None
