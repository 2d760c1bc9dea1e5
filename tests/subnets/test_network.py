import numpy as np
import pytest

from cg_neo4j.formats.subnets import loads
from cg_neo4j.learning.tape import Operations, Tape
from cg_neo4j.progress import silent
from cg_neo4j.subnets import committee, likelihood
from cg_neo4j.subnets.features import QueryFeatures
from cg_neo4j.subnets.learner import examples_of
from cg_neo4j.subnets.network import QueryNetwork

LINES = ["old maps of New York => New York/u > maps/r > old/c", "maps of Rome => Rome/u > maps/r"]


class SteadyTape(Tape):
    def dropout(self, x, rate):
        return x


@pytest.fixture(scope="module")
def exercises():
    examples = examples_of(map(loads, LINES))
    return [likelihood.exercise(QueryFeatures(query, False), tree, {}) for query, tree in examples]


@pytest.fixture(scope="module")
def weights(exercises):
    regimen = committee.Regimen(batch=2, epochs=5, least_steps=1, rate=0.002)
    return committee.trained(committee.initial(), exercises, regimen, silent)


def test_learning_in_a_batch_sees_what_parsing_alone_does(exercises, weights):
    def outputs(operations, batch):
        network = QueryNetwork(committee._members(weights)[0], operations)
        return network.outputs(batch, network.played(batch))

    problems = [committee._indexed(weights, exercise.problem) for exercise in exercises]
    alone = np.concatenate([outputs(Operations(), [problem]) for problem in problems])
    assert outputs(SteadyTape(np.random.default_rng(0)), problems) == pytest.approx(alone, abs=1e-4)


def test_pruning_keeps_the_largest_rows_under_their_keys(weights):
    def rows(weights):
        keys = weights["keys/token_features"].tolist()
        table = np.hstack([member["token_features"] for member in committee._members(weights)])
        return dict(zip(keys, np.square(table).sum(axis=1).tolist(), strict=True))

    largest = sorted(rows(weights).items(), key=lambda pair: pair[1])[-5:]
    assert rows(committee.pruned(weights, tokens=5, candidates=9)) == dict(largest)


def test_a_query_has_the_same_gradient_alone_and_in_a_batch(exercises):
    random = np.random.default_rng(0)
    outputs = [random.normal(size=exercise.wanted.shape) for exercise in exercises]
    alone = [likelihood.gradient([one], own) for one, own in zip(exercises, outputs, strict=True)]
    together = likelihood.gradient(exercises, np.concatenate(outputs))
    assert together == pytest.approx(np.concatenate(alone))


def test_scores_that_are_surely_right_have_no_gradient(exercises):
    wanted = np.concatenate([exercise.wanted for exercise in exercises])
    assert np.abs(likelihood.gradient(exercises, 60 * wanted - 30)).max() < 1e-6
