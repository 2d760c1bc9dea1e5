from dataclasses import replace

import pytest

from cg_neo4j.formats.notation import loads
from cg_neo4j.graph import Graph
from cg_neo4j.graph.metrics import Shape, compare, shape

GOLD = loads("[Old dogs] (chase) [cats]")


def test_equations_12_and_13_by_hand():
    # Concepts: 2 shared of 2 and 3. Relations: 1 of 2 and 1. Edges: 2 of 4 and 3.
    scores = compare(loads("[Old] (dogs chase) [cats]"), GOLD)
    nodes, edges = (4 / 5 + 2 / 3) / 2, 4 / 7
    jaccard = (2 * 2 / 3 + 2 * 1 / 2 + 4 * 2 / 5) / 8
    assert scores == pytest.approx(((nodes + edges) / 2, jaccard, nodes, edges, 0))


def test_a_phrase_equals_its_words_with_the_same_edges():
    old, chase, cats = GOLD.nodes
    words = replace(old, label="Old", end=3), replace(old, label="dogs", start=4)
    by_word = Graph(GOLD.text, (*words, chase, cats), ((0, 2), (1, 2), (2, 3)))
    assert compare(by_word, GOLD) == (1, 1, 1, 1, 1)


def test_an_edge_has_a_direction():
    backwards = replace(GOLD, edges=tuple((b, a) for a, b in GOLD.edges))
    assert compare(backwards, GOLD).edges == 0


def test_jaccard_rewards_drawing_no_edges_and_dice_does_not():
    scores = compare(replace(GOLD, edges=()), GOLD)
    assert (scores.jaccard, scores.dice) == (1, 0.5)


def test_empty_graphs():
    assert compare(Graph(GOLD.text), GOLD) == (0, 0, 0, 0, 0)
    assert compare(Graph("?"), Graph("?")) == (1, 1, 1, 1, 1)


def test_shape():
    assert shape(GOLD) == Shape(words=4, nodes=4, edges=3, search_space=6, path_length=7 / 5)
    assert shape(loads("[Dogs]")).node_edge_ratio is None
