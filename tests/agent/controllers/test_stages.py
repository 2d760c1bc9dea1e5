"""What sets each controller apart."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cg_neo4j.agent import controllers
from cg_neo4j.agent.controllers import network, neural
from cg_neo4j.agent.controllers.cascade import cheapest_subsets
from cg_neo4j.agent.controllers.probabilistic import posterior
from cg_neo4j.agent.controllers.tables import Counts, Tables
from cg_neo4j.formats.notation import loads
from cg_neo4j.graph import Kind
from tests.evaluation.sentences import examples, lines


def parse(name, typed, text, **options):
    return next(controllers.fit(name, examples(*typed), **options).proposals(text))


@given(st.lists(st.integers(0, 9), max_size=6))
def test_subsets_come_as_brute_force_sorts_them(costs):
    found = list(cheapest_subsets(np.array(costs, float)))
    every = [s for size in range(len(costs) + 1) for s in combinations(range(len(costs)), size)]
    assert sorted(tuple(sorted(subset)) for _, subset in found) == sorted(every)
    assert [total for total, _ in found] == sorted(sum(costs[at] for at in s) for s in every)


def test_every_graph_is_proposed_in_the_end():
    found = [p.graph for p in controllers.fit("chain", []).proposals("Dogs bark")]
    # Two of the nine labellings have a concept and a relation, and so four sets of edges.
    assert len(set(found)) == len(found) == 7 + 2 * 4


def test_random_is_a_fair_seeded_coin():
    text = "word " * 200
    graph = parse("random", [], text).graph
    concepts = graph.kinds.count(Kind.CONCEPT)
    assert 75 < concepts < 125
    assert len(graph.edges) / (2 * concepts * (200 - concepts)) == pytest.approx(0.5, abs=0.02)
    assert parse("random", [], text, seed=-1).graph != graph


def test_the_chain_rule():
    expected = loads("[Old dogs] (can sleep in) the [sun]")
    assert parse("chain", [], expected.text).graph.graph() == expected


def test_semantic_reuses_the_actions_of_synonyms_in_a_similar_episode():
    typed = ["(doctors) [in] (cars)"]
    proposal = parse("semantic", typed, "physicians in automobiles")
    assert proposal.graph.graph() == loads("(physicians) [in] (automobiles)")
    assert proposal.deciders == {"semantic": 5}
    assert parse("semantic", typed, "theorems in automobiles").deciders["random"] >= 1
    assert set(parse("semantic", typed, "physicians near automobiles").deciders) == {"random"}


def test_probabilistic_prefers_the_word_and_falls_back_on_the_tag():
    typed = ["[Bees] (live) [in hives]", "[Tea] (from) [India]", "[Gifts] (for) [Bo]"]
    assert parse("probabilistic", typed, "Owls in barns").graph.kinds[1] is Kind.CONCEPT
    by_tag = parse("probabilistic", typed, "Owls under barns")
    assert by_tag.graph.kinds[1] is Kind.RELATION
    assert by_tag.kind_probabilities[1] == pytest.approx(2 / 3)


def test_probabilistic_tells_edges_apart_by_distance():
    typed, text = ["[cats] (chase) [mice] (with) [glee]"], "cats chase mice with cats"
    edges = parse("probabilistic", typed, text).graph.edges
    assert (0, 1) in edges
    assert (4, 1) not in edges


def test_naive_bayes_by_hand():
    evidence = Counts(np.array([[2.0, 1], [0, 0]])), Counts(np.array([[1.0, 0], [0, 0]]))
    known, unknown = posterior(np.array([0.25, 0.75]), *evidence)
    odds = (2.25 / 1.75) * (1.25 / 0.75) / (0.25 / 0.75)
    assert known[0] == pytest.approx(odds / (1 + odds))
    assert np.isnan(unknown).all()


def test_a_cascade_asks_in_order_and_counts_who_decided():
    typed, text = ["[Dogs] (chased) [cats]"], "Dogs chased cats under tables"
    assert parse("probabilistic,chain", typed, text).deciders == {"probabilistic": 6, "chain": 3}
    assert parse("chain,probabilistic", typed, text).deciders == {"chain": 9}


def test_a_sample_does_not_see_its_own_sentence():
    graphs = [e.graph for e in examples("[Ada] (met) [Bo]", "[Cy] (left) [Rome]")]
    assert np.isnan(neural.samples(Tables(graphs), graphs).inputs[:, neural.WORD]).all()
    literal = neural.samples(Tables(graphs), graphs, literal=True)
    assert (literal.inputs[:, neural.WORD] == literal.drawn).all()


def test_the_networks_have_the_papers_inputs_and_size():
    assert network.neurons(30_960, 3) == 645
    for name, inputs in ("neural", [2, 3]), ("neural-similarity", [3, 4]):
        stage = controllers.fit(name, examples(*lines(30))).stages[name]
        assert [len(n.weights[0]) for n in (stage.tag_network, stage.word_network)] == inputs
        assert stage.tag_network.size > network.MIN_NEURONS


def test_growing_goes_on_only_while_validation_improves():
    twister = np.random.RandomState(0)
    inputs, sentences = twister.uniform(-1, 1, (3000, 2)), np.arange(3000)
    radius = np.hypot(*inputs.T)
    ring = network.Samples(inputs, (radius > 0.4) & (radius < 0.8), sentences)
    noise = network.Samples(inputs, twister.random_sample(3000) < 0.5, sentences)
    grown = network.fit(ring, 0, grown=True)
    assert grown.error(ring) < ring.drawn.var() / 2
    assert network.fit(noise, 0, grown=True).size < grown.size
