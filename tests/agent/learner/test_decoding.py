from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cg_neo4j.agent.learner.decoding import NO_EDGES, Edges, cheapest_subsets, expected_dice, parses
from cg_neo4j.agent.learner.features import Words
from cg_neo4j.agent.learner.kinds import KindModel
from cg_neo4j.agent.learner.pairs import LEFT_OUT, PAIR_FEATURES, ROLE_FEATURES, candidates
from cg_neo4j.learning.layout import Layout


@given(st.lists(st.integers(0, 9), max_size=6))
def test_subsets_come_as_brute_force_sorts_them(costs):
    found = list(cheapest_subsets(costs))
    every = [c for size in range(len(costs) + 1) for c in combinations(range(len(costs)), size)]
    assert sorted(tuple(sorted(subset)) for _, subset in found) == sorted(every)
    assert [total for total, _ in found] == sorted(sum(costs[at] for at in c) for c in every)


def test_labellings_come_in_the_order_of_their_probability():
    kinds = np.random.default_rng(0).dirichlet([1, 1, 1], 4).astype(np.float32)
    every = sorted(product(range(3), repeat=4), key=lambda labels: -kinds[range(4), labels].prod())
    assert [tuple(parse.labels) for parse in parses(kinds, lambda _: NO_EDGES)] == every


def one_edge(probability):
    edges = Edges(np.array([0]), np.array([1]), np.array([probability], np.float32))
    return lambda labels: edges if labels == [0, 1] else NO_EDGES


SURE = np.eye(3, dtype=np.float32)[:2]


def test_a_doubtful_edge_changes_before_a_sure_kind():
    found = parses(SURE, one_edge(0.6))
    first, second = next(found), next(found)
    assert (first.labels, len(first.drawn)) == ([0, 1], 1)
    assert (second.labels, len(second.drawn)) == ([0, 1], 0)


@pytest.mark.parametrize(("edge", "dice"), [(1.0, 1.0), (0.6, (1 + 1.2 / 1.6) / 2), (0.0, 1.0)])
def test_expected_dice(edge, dice):
    parse = next(parses(SURE, one_edge(edge)))
    assert expected_dice(SURE, np.ones(2, np.float32), parse, Layout([2])) == pytest.approx([dice])


def pairs_of(labels):
    counts = np.arange(len(labels) * 4).reshape(-1, 4)
    layout, root = Layout([len(labels)]), np.zeros(len(labels), int)
    words = Words(layout, layout.items, None, counts, layout.items, root, root, None)
    return candidates(np.array(labels), words)


@given(st.lists(st.integers(0, 2), min_size=1, max_size=40))
def test_candidates_join_a_concept_and_a_relation(labels):
    pairs = pairs_of(labels)
    assert (pairs is None) == (not {0, 1} <= set(labels))
    if pairs is not None:
        label_of = np.array(labels)[pairs.views[:, 0]]
        assert LEFT_OUT not in label_of
        assert (label_of[pairs.sources] != label_of[pairs.targets]).all()
        assert pairs.roles.max() < ROLE_FEATURES
        assert 0 < pairs.features.min() <= pairs.features.max() < PAIR_FEATURES


def test_candidates_grow_as_the_sentence_does():
    short, long = (pairs_of([0, 1] * n) for n in (50, 250))
    assert len(long.sources) < 6 * len(short.sources)


def test_conditioning_on_a_relation_agrees_with_brute_force():
    kinds = np.random.default_rng(1).dirichlet([6, 1, 1], 3).astype(np.float32)
    expected = np.zeros((3, 3))
    for labels in product(range(3), repeat=3):
        expected[range(3), labels] += kinds[range(3), labels].prod() * (1 if 1 in labels else 0.1)
    empty = {"filled": np.zeros(0, int), "slots": np.zeros((0, 3)), "vectors": np.zeros((3, 1, 3))}
    model = KindModel(empty | {"lacking": np.array([9, 0, 9, 9])})
    assert model.conditioned(kinds, Layout([3])) == pytest.approx(
        expected / expected[0].sum(), abs=1e-5
    )
