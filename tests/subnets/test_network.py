import numpy as np
import pytest

from cg_neo4j.formats.subnets import loads
from cg_neo4j.subnets import network, training
from cg_neo4j.subnets.features import QueryFeatures
from cg_neo4j.subnets.learner import examples_of
from cg_neo4j.subnets.vectors import Vectors

LINES = ["old maps of New York => New York/u > maps/r > old/c", "maps of Rome => Rome/u > maps/r"]


@pytest.fixture(scope="module")
def exercises():
    random = np.random.default_rng(0)
    made = []
    for query, tree in examples_of(map(loads, LINES)):
        count = len(query)
        vectors = Vectors(random.normal(size=(count, 6)), random.normal(size=(count, count, 4)))
        made.append(training.exercise(QueryFeatures(query, False), tree, vectors, {}))
    return made


def test_the_backward_pass_gives_the_gradient(exercises):
    random = np.random.default_rng(1)
    problems = [exercise.problem for exercise in exercises]
    weights = network._extended(network.initial(6, 4), problems)
    for name in weights:
        if not name.endswith("keys"):
            weights[name] = weights[name] + 0.1 * random.normal(size=weights[name].shape)
    batch = [network._indexed(weights, problem) for problem in problems]

    def forward(weights):
        return network._Pass(weights, batch, np.random.default_rng(2))

    passed = forward(weights)
    slope = random.normal(size=passed.outputs.shape)
    for name, gradient in passed.backward(slope).items():
        step = 1e-7 * random.normal(size=weights[name].shape)
        change = forward(weights | {name: weights[name] + step}).outputs - passed.outputs
        predicted = (gradient * step[passed.rows.get(name, slice(None))]).sum()
        assert (change * slope).sum() == pytest.approx(predicted, rel=1e-3), name


def test_a_query_has_the_same_gradient_alone_and_in_a_batch(exercises):
    random = np.random.default_rng(0)
    outputs = [random.normal(size=exercise.wanted.shape) for exercise in exercises]
    alone = [training.gradient([one], own) for one, own in zip(exercises, outputs, strict=True)]
    together = training.gradient(exercises, np.concatenate(outputs))
    assert together == pytest.approx(np.concatenate(alone))


def test_scores_that_are_surely_right_have_no_gradient(exercises):
    wanted = np.concatenate([exercise.wanted for exercise in exercises])
    assert np.abs(training.gradient(exercises, 60 * wanted - 30)).max() < 1e-6
