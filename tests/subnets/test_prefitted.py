import pytest

from cg_neo4j.formats import examples
from cg_neo4j.graph.subnet import position_f1
from cg_neo4j.store import subnets
from cg_neo4j.subnets import prefitted
from cg_neo4j.subnets.methods import Method


@pytest.mark.parametrize("method", [Method.DEFAULT, Method.FAST])
def test_the_bundled_weights_are_those_of_the_present_starter_and_reader(method):
    starter = examples.starter().subnets
    lessons = {lesson.key: lesson for lesson in (subnets.lesson_of(s, True) for s in starter)}
    fingerprint = subnets.summed(len(lessons), sum(each.checksum for each in lessons.values()))
    learner = prefitted.load(method, fingerprint)
    assert learner, "run `python -m training.subnets`"
    scores = [position_f1(subnet, learner.parse(subnet.text)) for subnet in starter[::60]]
    assert sum(scores) / len(scores) > 0.8
    assert prefitted.load(method, "other examples") is None
