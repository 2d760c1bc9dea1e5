import pytest
from hypothesis import given

from cg_neo4j.agent import controllers
from cg_neo4j.agent.agent import Agent
from cg_neo4j.agent.episode import Connect, Episode, Shift
from cg_neo4j.agent.mining import EdgeCounts, KindCounts, mine
from cg_neo4j.formats.notation import loads
from cg_neo4j.graph import Kind, WordGraph
from cg_neo4j.graph.words import canonical
from tests.strategies import graphs

CHAIN = controllers.fit("chain", [])


def words(line):
    return WordGraph.of(loads(line))


def test_an_episode_shifts_the_words_then_draws_the_edges():
    episode = Episode.of(words("[Ada] often (met) the [mayor]."))
    assert episode.actions == (
        *(Shift(0, Kind.CONCEPT), Shift(1, None), Shift(2, Kind.RELATION), Shift(4, Kind.CONCEPT)),
        *(Connect(0, 2), Connect(2, 4)),
    )
    assert [node.label for node in episode.state(3).graph().nodes] == ["Ada", "met"]


def test_equation_2_reaches_every_action():
    episode = Episode.of(words("[Ada] (sang)"))
    assert episode.q_values(1) == pytest.approx([0.7 * 0.21**2, 0.7 * 0.21, 0.7])
    assert episode.q_values(-1)[-1] == pytest.approx(-0.7)


@given(graphs())
def test_any_taught_graph_replays_exactly(graph):
    assert Episode.of(WordGraph.of(graph)).state() == WordGraph.of(graph)
    assert Agent(CHAIN, [graph]).parse(graph.text).graph.graph() == canonical(graph)


def test_an_episode_whose_values_underflow_still_replays():
    graph = loads(" ".join(f"[c{n}] (r{n})" for n in range(250)))
    assert Episode.of(WordGraph.of(graph)).q_values(1)[0] == 0
    assert Agent(CHAIN, [graph]).parse(graph.text).graph.graph() == graph


def test_mining_counts_both_directions_and_distances():
    table = mine([words("[Tea] often (calms) the [mind]"), words("[tea] (calms <) [Bo]")]).words
    assert table.kinds["tea"] == KindCounts(concept=2)
    assert table.kinds["often"].probability(None) == 1
    assert table.edges["tea", "calms"] == EdgeCounts(seen=2, drawn=1, distance=2)
    assert table.edges["calms", "tea"] == EdgeCounts(seen=2)
    assert table.edges["calms", "mind"] == EdgeCounts(seen=1, drawn=1, distance=1)
    assert "the" not in table.kinds


def test_algorithm_3_rewards_a_match_and_never_repeats_a_miss():
    agent = Agent(CHAIN)
    right, odd = loads("[Ada] (founded) [Acme]"), loads("(Bo) [founded] (Bolt)")
    assert agent.test(right)[1] == 1
    assert set(agent.parse(right.text).deciders) == {"policy"}
    missed, reward = agent.test(odd)
    assert reward == -1
    assert agent.parse(odd.text).graph != missed.graph
