import numpy as np
import pytest

from cg_neo4j.agent.learner import kinds, network, training
from cg_neo4j.agent.learner.features import Tokens, Vocabulary
from cg_neo4j.formats import notation
from cg_neo4j.graph import WordGraph
from cg_neo4j.learning.arrays import softmax
from cg_neo4j.learning.tape import Operations, Tape
from cg_neo4j.reader import analyse

LINES = ("[Owls] (hunt) [mice] (at <Owls) [night]", "The [old mill] often (grinds) [corn]")


@pytest.fixture
def taught():
    graphs = [WordGraph.of(notation.loads(line)) for line in LINES]
    analyses = analyse([graph.text for graph in graphs], fast=True)
    sentences = [Tokens(analysis.tokens, analysis) for analysis in analyses]
    vocabulary = Vocabulary().extended(sentences)
    words = [vocabulary.words([sentence]) for sentence in sentences]
    return len(vocabulary), [
        training.lesson(graph, own._replace(vectors=own.vectors[:, :5]))
        for graph, own in zip(graphs, words, strict=True)
    ]


def test_the_tape_agrees_with_finite_differences(taught):
    size, lessons = taught
    dropouts = dict.fromkeys(("feature_dropout", "vector_dropout", "pair_dropout", "dropout"), 0)
    settings, random = network.Settings(**dropouts), np.random.default_rng(1)
    start = network.grown(network.initial(settings, 5), size, 5)
    weights = {name: value.astype(float) for name, value in start.items()}
    for table in ("features", "pairs"):
        weights[table][1:] = 0.1 * random.standard_normal(weights[table][1:].shape)
    vectors = np.concatenate([each.words.vectors for each in lessons]).astype(float)

    def loss():
        model, total = network.Network(weights, Operations()), 0
        for each, own in zip(lessons, np.split(vectors, [len(lessons[0].labels)]), strict=True):
            states = model.states(each.rows, own)
            total -= np.log(softmax(model.kinds(states))[range(len(own)), each.labels]).sum()
            edges = model.edges(states, each.pairs)[:, 0]
            total += settings.edge_weight * (np.logaddexp(0, edges) - edges * each.joined).sum()
        return total

    tape = Tape(random, thorough=True)
    training.differentiate(lessons, vectors, weights, tape, settings)
    for value in [*weights.values(), vectors]:
        direction, before = 1e-7 * random.standard_normal(value.shape), loss()
        if picked := list(tape.row_gradients(value)):
            direction[0] = 0
            expected = sum((slopes * direction[rows]).sum() for rows, slopes in picked)
        else:
            expected = (tape.gradient(value) * direction).sum()
        value += direction
        assert loss() - before == pytest.approx(expected, rel=1e-2)
        value -= direction


def test_the_kind_models_gradient_agrees_with_finite_differences(taught):
    _, lessons = taught
    problem = kinds.Problem(lessons, np.zeros(5, "f"), kinds.KindModel.fit(lessons[:1], None))
    random = np.random.default_rng(2)
    point = 0.3 * random.standard_normal(problem.size)
    for part in (slice(None), slice(-51, -6), slice(-6, -3), slice(-3, None)):
        step = np.zeros(problem.size)
        step[part] = 0.02 * random.standard_normal(problem.size)[part]
        change = (problem.loss(point + step)[0] - problem.loss(point - step)[0]) / 2
        assert change == pytest.approx(problem.loss(point)[1] @ step, rel=0.02)
