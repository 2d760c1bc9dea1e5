"""What every controller of the paper promises."""

import subprocess
import sys
from functools import cache
from itertools import islice

import pytest

from cg_neo4j.agent import controllers
from cg_neo4j.agent.controllers import network
from cg_neo4j.agent.episode import Episode
from cg_neo4j.errors import EmptyMemoryError, UsageError
from cg_neo4j.graph import Kind
from cg_neo4j.graph.metrics import compare
from cg_neo4j.text.tokens import tokenize
from tests.evaluation.sentences import examples, graphs, lines

NAMES = [*controllers.STAGES, *controllers.PAPER_CASCADES]
LEARNING = [name for name in NAMES if name not in ("random", "chain")]
TEXT = "The surgeons, however, sold zithers in Peru."


@pytest.fixture(autouse=True)
def few_epochs(monkeypatch):
    """On examples as regular as these, the networks would improve to the last epoch."""
    monkeypatch.setattr(network, "MAX_EPOCHS", 3)


@cache
def fitted(name):
    return controllers.fit(name, examples(*lines(30)))


def first(controller, text=TEXT, count=1):
    return list(islice(controller.proposals(text), count))


@pytest.mark.parametrize("name", NAMES)
def test_proposals_are_valid_distinct_and_best_first(name):
    found = first(fitted(name), count=50)
    assert len({proposal.graph.graph() for proposal in found}) == 50
    confidences = [round(proposal.confidence, 12) for proposal in found]
    assert confidences == sorted(confidences, reverse=True)
    for proposal in found:
        graph = proposal.graph
        assert graph.tokens == tokenize(TEXT)
        assert 0 <= proposal.confidence <= 1
        assert len(proposal.kind_probabilities) == len(graph.tokens)
        assert set(proposal.edge_probabilities) >= graph.edges
        assert sum(proposal.deciders.values()) == len(Episode.of(graph).actions)


@pytest.mark.parametrize("name", NAMES)
def test_only_the_set_of_examples_and_the_text_matter(name):
    other = controllers.fit(name, examples(*lines(30)[::-1], *lines(3)))
    first(other, "Surgeons however bought zithers")
    assert first(other, count=5) == first(fitted(name), count=5)


@pytest.mark.parametrize("name", LEARNING)
def test_they_learn(name):
    unseen = graphs(50)[30:]
    parses = [first(fitted(name), graph.text)[0].graph.graph() for graph in unseen]
    assert sum(compare(*pair).dice for pair in zip(parses, unseen, strict=True)) / 20 > 0.8


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("example", ["[Ada] (founded) [Acme]", "[Hello]"])
def test_one_example_is_enough_for_any_text(name, example):
    controller = controllers.fit(name, examples(example))
    for text in "", "the ?!", "Rain", "Rain flooded Leeds.":
        [proposal] = first(controller, text)
        assert proposal.graph.graph().text == text
        assert len(proposal.graph.graph().nodes) >= ("Rain" in text)


@pytest.mark.parametrize("name", [*LEARNING, "chain"])
def test_they_learn_to_leave_words_out(name):
    controller = controllers.fit(name, examples(*lines(6, "quickly")))
    [proposal] = first(controller, "Pilots quickly sold boats")
    assert proposal.graph.kinds[1] is None


@pytest.mark.parametrize("name", ["chain", "semantic", "bayes", "neural-similarity"])
def test_the_longest_sentence(name):
    text = " ".join(" ".join(graph.text for graph in graphs(100)).split()[:500])
    best, second = first(fitted(name), text, 2)
    assert len(best.graph.words) == 500
    assert best.graph.edges
    assert best.graph != second.graph


def test_a_bundled_example_yields_to_the_users():
    bundled = examples(*(f"[{n}] (sail to) [Rome]" for n in ("Ann", "Bo", "Cy")), starter=True)

    def kind_of_to(taught):
        return first(controllers.fit("probabilistic", taught), "Di went to Oslo")[0].graph.kinds[2]

    assert kind_of_to(bundled) is Kind.RELATION
    assert kind_of_to(bundled + examples("[Ed] (flew) [to Bonn]")) is Kind.CONCEPT


def test_names():
    assert controllers.check(" Semantic , CHAIN") == "semantic,chain"
    faults = {"nural": "no controller", "bayes,": "no controller", "bayes,fast": "cascade"}
    for name, fault in (faults | {"bayes,bayes": "twice"}).items():
        with pytest.raises(UsageError, match=fault):
            controllers.check(name)


def test_only_the_baselines_work_untaught():
    assert first(controllers.fit("chain", []), "Ada founded Acme")[0].graph.edges == {
        (0, 1),
        (1, 2),
    }
    assert None not in first(controllers.fit("random", []), "Ada founded Acme")[0].graph.kinds
    with pytest.raises(EmptyMemoryError):
        controllers.fit("neural", [])


def test_checking_a_name_imports_nothing_heavy():
    code = (
        "import sys; from cg_neo4j.agent.controllers import check; check('neural');"
        "print({'numpy', 'sklearn', 'nltk'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
