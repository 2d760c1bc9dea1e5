import threading
import time
from typing import NamedTuple

import pytest

from cg_neo4j.errors import DatabaseError
from cg_neo4j.evaluation import live
from cg_neo4j.memory.workbench import trainer
from cg_neo4j.memory.workbench.trainer import Trainer


class Course:
    """A learner is the state that it was fitted on. Jobs run until their gates are open."""

    def __init__(self):
        self.now, self.failure, self.scored = "1", None, []
        self.fitting, self.scoring_gate = threading.Event(), threading.Event()
        self.fitting.set()

    def state(self):
        return self.now

    def fit(self, progress):
        state = self.now
        while not self.fitting.wait(0.005):
            progress("Learning", 1, 2)
        if self.failure:
            raise self.failure
        return state

    def scoring(self, progress):
        self.scored.append(state := self.now)
        for _ in range(2):
            yield None
            while not self.scoring_gate.wait(0.005):
                progress("Learning", 1, 2)
        yield live.Score(int(state), 1.0, None)


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture
def training(monkeypatch):
    monkeypatch.setattr(trainer, "QUIET_SECONDS", 0)
    monkeypatch.setattr(trainer, "RETRY_SECONDS", 0.2)
    course = Course()
    running = Trainer(course)
    yield course, running
    running.close()
    assert not running._thread.is_alive()


def test_the_last_learner_serves_during_a_refit(training):
    course, running = training
    assert running.learner() == "1"
    course.fitting.clear()
    course.now = "2"
    assert (running.learner(), running.learning().activity) == ("1", "fitting")
    course.fitting.set()
    until(lambda: running.learner() == "2")


def test_a_change_cancels_a_score_but_not_two_in_a_row(training):
    course, running = training
    for state in "12":
        course.now = state
        running.notice()
        until(lambda state=state: state in course.scored and running.learning().done)
    course.now = "3"
    running.notice()
    course.scoring_gate.set()
    until(lambda: running.learning().activity == "idle")
    assert [score.examples for score in running.learning().scores] == [2, 3]


def test_a_failed_fit_is_reported_and_tried_again(training):
    course, running = training
    course.failure = DatabaseError("down")
    with pytest.raises(DatabaseError):
        running.learner()
    course.failure = None
    until(lambda: running.learning().fitted == "1")
    assert running.learning().error is None


class Example(NamedTuple):
    text: str


def test_no_example_is_scored_by_a_learner_that_saw_it_or_its_twin():
    own = [Example(f"Sentence {number}") for number in range(20)] + [Example("sentence 3.")]
    starter = [Example("Bundled"), Example("SENTENCE 4")]

    def fit(taught, bundled):
        seen = {example.text.lower().strip(".") for example in [*taught, *bundled]}
        return lambda tested: 1.0 if tested.text.lower().strip(".") in seen else len(taught) / 100

    *pauses, score = live.cross_validate(own, starter, fit)
    assert pauses == [None] * 6
    assert (score.examples, score.starter) == (21, 0)
    assert 0.1 < score.value < 0.2
    assert list(live.cross_validate(own[:1], [], fit)) == []
