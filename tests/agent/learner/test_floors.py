"""Floors under both learners' Dice, a little below what they reach, and the bundled weights."""

from pathlib import Path
from statistics import fmean

import pytest

from cg_neo4j.agent.controller import Example
from cg_neo4j.agent.learner import Learner, training
from cg_neo4j.formats import examples
from cg_neo4j.graph import WordGraph
from cg_neo4j.graph.metrics import compare

UNSEEN = examples.load([Path(__file__).with_name("unseen.cg")]).graphs
STARTER = [Example(WordGraph.of(graph), starter=True) for graph in examples.starter().graphs]

pytestmark = pytest.mark.parametrize("fast", [False, True], ids=["default", "fast"])


def dice(learner, graphs):
    parses = learner.best([graph.text for graph in graphs])
    return fmean(compare(p.graph.graph(), g).dice for p, g in zip(parses, graphs, strict=True))


def test_the_whole_starter_needs_no_fitting_and_parses_new_sentences(fast, monkeypatch):
    def refuse(*_):
        pytest.fail("the bundled weights are stale: run python -m training.sentences")

    monkeypatch.setattr(training, "train", refuse)
    assert dice(Learner.fit(STARTER, fast=fast), UNSEEN) > 0.96


def test_a_fit_from_nothing_parses_new_sentences(fast):
    assert dice(Learner.fit(STARTER[::6], fast=fast, bundled=False), UNSEEN) > 0.95


def test_a_few_examples_lean_on_the_bundled_weights(fast):
    few = [Example(WordGraph.of(graph)) for graph in UNSEEN[:3]]
    leaning, alone = (Learner.fit(few, fast=fast, bundled=each) for each in (True, False))
    assert dice(leaning, UNSEEN[3:]) > max(0.96, dice(alone, UNSEEN[3:]))
