from dataclasses import replace

import pytest

from cg_neo4j.agent import controllers
from cg_neo4j.agent.controllers import network
from cg_neo4j.errors import InputError, UsageError
from cg_neo4j.evaluation import experiment
from cg_neo4j.evaluation.experiment import evaluate
from cg_neo4j.formats.notation import loads
from cg_neo4j.graph import Graph
from tests.evaluation.sentences import graphs, lines


@pytest.fixture(autouse=True)
def few_epochs(monkeypatch):
    """On examples as regular as these, the networks would improve to the last epoch."""
    monkeypatch.setattr(network, "MAX_EPOCHS", 3)


@pytest.fixture
def lessons(monkeypatch):
    """The examples of each fit."""
    seen, fit = [], controllers.fit

    def watched(name, examples, **options):
        seen.append(examples)
        return fit(name, examples, **options)

    monkeypatch.setattr(controllers, "fit", watched)
    return seen


def sees_the_test_fold(name):
    """Whether a parse in fold 0 changes with its own answer, or with the rest of that fold.

    The second run swaps the probe's kinds, and gives the fold's other sentences new words and new
    answers. A table, a vocabulary or a threshold that saw any of it would move the probe's parse
    or at least its confidence, which is compared to the last bit.
    """
    probe = "[Quiet yaks] (nudged) [boats] (in) [Lisbon]"
    before = [probe, *lines(9)]
    swapped = str.maketrans("[]()", "()[]")
    after = [
        line if at % 2 else (line + " (with) [quiet yaks]" * at).translate(swapped)
        for at, line in enumerate(before)
    ]
    one, other = (
        evaluate([*map(loads, typed)], name, folds=2).results[0].trials[0]
        for typed in (before, after)
    )
    assert one.expected != other.expected
    return (one.produced, one.confidence, one.similarity, one.deciders) != (
        (other.produced, other.confidence, other.similarity, other.deciders)
    )


@pytest.mark.parametrize("name", [*controllers.NAMES, *controllers.PAPER_CASCADES])
def test_no_table_vocabulary_or_threshold_sees_the_test_fold(name):
    assert not sees_the_test_fold(name)


@pytest.mark.parametrize("name", ["neural", "fast"])
def test_that_check_catches_a_leak_of_one_other_sentence(name, monkeypatch):
    honest = experiment.by_folds

    def leaky(texts, folds):
        return [s._replace(taught=(*s.taught, s.tested[-1])) for s in honest(texts, folds)]

    monkeypatch.setattr(experiment, "by_folds", leaky)
    assert sees_the_test_fold(name)


def test_the_bundled_weights_do_not_help_with_the_starters_own_sentences(monkeypatch):
    allowed, fit = [], controllers.fit

    def watched(name, examples, bundled, **options):
        allowed.append(bundled)
        return fit(name, examples, **options)

    monkeypatch.setattr(controllers, "fit", watched)
    for line in ("[Owls] (hunt) [voles]", "[steel maker] (cuts) [900 jobs]"):
        evaluate(graphs(3), "chain", test=[loads(line)])
    assert allowed == [True, False]


def test_a_verdict_on_a_sentence_does_not_help_with_its_repeat():
    odd = loads("(Dogs) [chased] (cats)")
    first, second = evaluate(graphs(3), "chain", test=[odd, odd]).results[0].trials
    assert (first.produced, first.reward) == (second.produced, -1)


def test_twins_of_a_test_file_are_dropped_and_counted(lessons):
    twins = [loads("The [dogs] (chased) [CATS]!"), loads("[Owls] (hunt) a [vole].")]
    tested = [loads("[Dogs] (chased) [cats]"), loads("[Owls] (hunt) [vole]")]
    own, bundled = graphs(5)[:3], graphs(5)[3:]
    found = evaluate([twins[0], *own], "bayes", test=tested, starter=[*bundled, twins[1]])
    assert found.dropped_twins == 2
    expected = {(g.text, False) for g in own} | {(g.text, True) for g in bundled}
    assert {(e.graph.text, e.starter) for e in lessons[0]} == expected
    assert [trial.position for trial in found.results[0].trials] == [0, 1]


def test_a_bundled_twin_is_dropped_from_its_own_fold_only(lessons):
    twin = loads(lines(1)[0].upper())
    found = evaluate(graphs(4), "bayes", folds=2, starter=[twin])
    assert [sum(example.starter for example in taught) for taught in lessons] == [0, 1]
    assert found.dropped_twins == 1


def test_the_curve_teaches_what_it_says_and_ends_with_everything(lessons):
    [result] = evaluate(graphs(40), "probabilistic", folds=2, curve=[10, 1, 500]).results
    assert [len(taught) for taught in lessons] == [20, 20, 1, 1, 10, 10]
    assert [point.taught for point in result.curve] == [1, 10, 20]
    assert result.curve[0].dice.mean < result.curve[-1].dice.mean
    assert result.curve[-1].dice == result.estimates["dice"]


def test_the_papers_design_reports_the_last_block_and_logs_all():
    [result] = evaluate(graphs(60), "probabilistic", blocks=12, repeats=2).results
    assert [len(block.trials) for block in result.blocks] == list(range(2, 25, 2))
    assert result.scores == result.blocks[-1].scores
    log = result.log()
    assert len({(line["block"], line["repeat"]) for line in log}) == 24
    assert {"nodes", "similarity", "node_edge_ratio", "words", "actions"} < set(log[0])


def test_summaries():
    [result] = evaluate(graphs(30), "random").results
    assert [band.label for band in result.bands] == ["1-5", "6-10"]
    assert len(result.bands[0].trials) == sum(len(g.text.split()) <= 5 for g in graphs(30))
    assert all((trial.reward == 1) == trial.scores.exact for trial in result.trials)
    assert result.worst(1)[0].scores.dice == min(trial.scores.dice for trial in result.trials)
    oracle = replace(result, trials=[replace(t, confidence=t.scores.dice) for t in result.trials])
    top = sorted(trial.scores.dice for trial in result.trials)[15:]
    assert oracle.surer_half == pytest.approx(sum(top) / 15)


def test_refusals():
    with pytest.raises(InputError, match="every example repeats a tested sentence"):
        evaluate(graphs(3), "chain", test=graphs(3))
    with pytest.raises(InputError, match="no examples to test"):
        evaluate(graphs(3), "chain", test=[])
    with pytest.raises(InputError, match="no sentence"):
        evaluate([*graphs(5), Graph("")], "chain")
    with pytest.raises(UsageError, match="at least 1 example"):
        evaluate(graphs(5), "chain", curve=[0])
