"""The graph overrules the tree, so that a correction changes the statements."""

from cg_neo4j.agent.agent import Agent
from cg_neo4j.agent.controller import Example
from cg_neo4j.agent.learner import Learner
from cg_neo4j.extraction.documents import gather
from cg_neo4j.extraction.statements import derive
from cg_neo4j.formats import examples, notation
from cg_neo4j.graph import WordGraph
from cg_neo4j.graph.readings import Reading


def phrases(statements):
    return [f"{s.subject} | {s.predicate} | {s.object}" for s in statements]


def test_kinds_decide_the_verb(drawn):
    assert phrases(drawn("[Police] (report) [shows].")) == ["Police | report | shows"]
    line = "[Police report] (shows) [errors]."
    assert phrases(drawn(line)) == ["Police report | shows | errors"]
    line = "[Police] (report) [shows errors]."
    assert phrases(drawn(line)) == ["Police | report | shows errors"]
    assert drawn("[Police report shows errors].") == ()


def test_edges_decide_the_subject(drawn):
    line = "[Ada] (hired) a [cook] (who >) (speaks) [Greek] (and plays <{}) [chess]."
    for subject in ("Ada", "cook"):
        plays = drawn(line.format(subject))[-1]
        assert (plays.subject_term.head, plays.verb) == (subject.lower(), "play")


def test_edges_decide_whose_a_relative_clause_is(drawn):
    line = "[Bo] (met) the [son] (of) the [miller] (who >) (speaks <son) [Greek]."
    assert drawn(line)[-1].subject_term.head == "son"


def test_an_edge_past_a_participle_makes_it_a_part_of_the_subject(drawn):
    line = "[Claims] (filed) [late] (face <Claims) [long delays]."
    assert phrases(drawn(line))[-1] == "Claims filed late | face | long delays"


def test_two_names_in_one_concept_are_one_entity():
    graph = notation.loads("[Bo] (visited) [Trinidad and Tobago].")
    document = gather(graph.text, [(0, Reading(graph, 1.0, derive(WordGraph.of(graph))))])
    [statement] = document.statements
    assert document.entities[statement.object_term.entity].name == "Trinidad and Tobago"


def test_an_edge_to_the_neighbour_yields_to_grammar(drawn):
    line = "The [mayor] (of) [Leeds] (sold) [Acme] (and bought) [Bolt]."
    assert [statement.subject for statement in drawn(line)] == ["The mayor of Leeds"] * 2


def test_a_verb_that_is_left_out_states_nothing(drawn):
    assert phrases(drawn("[Ada] (sold) [Acme] and bought Bolt.")) == ["Ada | sold | Acme"]


def test_accepting_a_parse_changes_no_statement(agent):
    for text in (
        "Acme, a firm in Leeds, offshored its factory.",
        "The firm lost $2m selling cars.",
    ):
        proposed = agent.parse(text).graph
        assert derive(proposed)
        assert derive(WordGraph.of(proposed.graph())) == derive(proposed)


def test_a_verb_that_is_given_to_the_speaker_is_no_longer_reported(drawn):
    *_, fell, closed = drawn("[Acme] (said) [sales] (fell) (and closed <Acme) a [plant].")
    assert (fell.modality, closed.subject, closed.is_fact) == ("reported", "Acme", True)


def test_corrections_reach_the_sentences_that_are_like_them(agent):
    taught = [
        "[Ada] (met) the [sister] (of) the [baker] (who >) (won <sister) the [race].",
        "[Bo] (hired) the [daughter] (of) the [farmer] (who >) (studied <daughter) [law].",
        "[We] (thanked) the [aide] (of) the [dean] (who >) (booked <aide) the [hall].",
        "[Police] (questioned) the [nephew] (of) the [judge] (who >) (crashed <nephew) the [van].",
        "[They] (praised) the [deputy] (of) the [mayor] (who >) (signed <deputy) the [order].",
    ]
    lessons = [Example(WordGraph.of(graph), starter=True) for graph in examples.starter().graphs]
    lessons += [Example(WordGraph.of(notation.loads(line))) for line in taught]
    text = "Cy called the brother of the nurse who bought the flat."
    graphs = agent.parse(text).graph, Agent(Learner.fit(lessons)).parse(text).graph
    assert [derive(graph)[-1].subject_term.head for graph in graphs] == ["nurse", "brother"]
