"""The bundled weights, with floors a little below what they reach on unseen queries."""

from functools import cache
from pathlib import Path
from statistics import mean

import pytest

from cg_neo4j.evaluation.splits import twin_key
from cg_neo4j.formats import examples
from cg_neo4j.formats.subnets import dumps_tree, loads
from cg_neo4j.graph.subnet import form_f1, position_f1
from cg_neo4j.store import subnets
from cg_neo4j.subnets import prefitted
from cg_neo4j.subnets.methods import Method

HELD_OUT = examples.load([Path(__file__).with_name("held_out.cg")]).subnets


@cache
def starter():
    return examples.starter().subnets


@cache
def bundled(method):
    lessons = {lesson.key: lesson for lesson in (subnets.lesson_of(s, True) for s in starter())}
    fingerprint = subnets.summed(len(lessons), sum(each.checksum for each in lessons.values()))
    learner = prefitted.load(method, fingerprint)
    assert learner, "run `python -m training.subnets`"
    return learner


def score(learner, metric):
    return mean(metric(gold, learner.parse(gold.text)) for gold in HELD_OUT)


@pytest.mark.parametrize(
    ("method", "positions", "forms"), [(Method.DEFAULT, 0.9, 0.93), (Method.FAST, 0.87, 0.9)]
)
def test_the_floors(method, positions, forms):
    assert score(bundled(method), position_f1) >= positions
    assert score(bundled(method), form_f1) >= forms


def test_no_held_out_query_was_learned():
    more = examples.load([Path(__file__).parents[2] / "training" / "queries"]).subnets
    learned = {twin_key(subnet.text) for subnet in (*starter(), *more)}
    assert [gold.text for gold in HELD_OUT if twin_key(gold.text) in learned] == []


def test_the_weights_stand_only_for_their_starter_or_most_of_it():
    assert prefitted.load(Method.FAST, "other examples") is None
    assert prefitted.standing_for(Method.FAST, starter()[::-1])
    assert prefitted.standing_for(Method.FAST, starter()[1:]) is None
    assert prefitted.standing_for(Method.FAST, starter()[1:], share=0.5)
    assert prefitted.standing_for(Method.FAST, starter()[:50], share=0.5) is None


def test_one_correction_changes_the_queries_like_it_and_few_others():
    before, alike = bundled(Method.DEFAULT), "Find the homepage of Marlow Tools."
    correction = loads("Find the homepage of Denby Pottery. => Denby Pottery/u")
    after = before.adapted([correction], starter())
    assert [len(learner.parse(alike).nodes) for learner in (before, after)] == [2, 1]
    assert dumps_tree(after.parse(alike)) == "Marlow Tools/u"
    assert score(after, position_f1) >= score(before, position_f1) - 0.05
