"""Fitting the network's weights to examples."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from cg_neo4j.agent.controller import Example
from cg_neo4j.agent.learner.features import Words
from cg_neo4j.agent.learner.network import Network, Settings, initial
from cg_neo4j.agent.learner.pairs import KINDS, Pairs, candidates
from cg_neo4j.learning.arrays import Floats, Indices, Weights, sigmoid, softmax
from cg_neo4j.learning.descent import Optimiser, planned
from cg_neo4j.learning.layout import Layout
from cg_neo4j.learning.tape import Tape
from cg_neo4j.progress import Progress


class Lesson(NamedTuple):
    """An example as arrays. `joined` says for each of the `pairs` whether it is an edge."""

    words: Words
    labels: Indices
    pairs: Pairs | None
    joined: Floats
    starter: bool


def lesson(example: Example, words: Words) -> Lesson:
    graph = example.graph
    labels = np.array([KINDS.index(graph.kinds[at]) for at in words.positions])
    pairs = candidates(labels, words)
    joined = []
    if pairs is not None:
        token_of = words.positions[pairs.views[:, 0]]
        ends = zip(token_of[pairs.sources].tolist(), token_of[pairs.targets].tolist(), strict=True)
        joined = [edge in graph.edges for edge in ends]
    return Lesson(words, labels, pairs, np.array(joined, np.float32), example.starter)


def train(
    lessons: Sequence[Lesson], features: int, settings: Settings, progress: Progress
) -> dict[str, Floats]:
    """Weights that depend on nothing but the lessons, their order and the settings."""
    random = np.random.default_rng(settings.seed)
    width = lessons[0].words.vectors.shape[1]
    optimiser = Optimiser(initial(settings, features, width, random), decay=settings.decay)

    def backward(batch: Sequence[Lesson], tape: Tape) -> None:
        vectors = np.concatenate([each.words.vectors for each in batch])
        differentiate(batch, vectors, optimiser.weights, tape, settings, random)

    plan = list(_plan(lessons, settings, random))
    weights = optimiser.descend(plan, backward, random, partial(progress, "Learning"))
    weights["features"][0] = 0
    return weights


def _plan(
    lessons: Sequence[Lesson], settings: Settings, random: np.random.Generator
) -> Iterator[tuple[list[Lesson], float]]:
    """Each step's batch and learning rate.

    Beside starter lessons, the user's have the last word: half of their epochs come at the end,
    alone. A few of them get few steps, and so correct what they show and little else.
    """
    own = [each for each in lessons if not each.starter]
    phases = [(lessons, settings.epochs, settings.least_steps, settings.rate)]
    if 0 < len(own) < len(lessons):
        half = settings.epochs // 2
        first = settings.epochs - half if 2 * len(own) > len(lessons) else settings.epochs
        least = min(2 * len(own), settings.least_steps)
        phases = [
            (lessons, first, settings.least_steps, settings.rate),
            (own, half, least, settings.rate / 2),
        ]
    for part, epochs, least, rate in phases:
        yield from planned(part, settings.batch, epochs, least, rate, random)


def differentiate(
    batch: Sequence[Lesson],
    vectors: Floats,
    weights: Weights,
    tape: Tape,
    settings: Settings,
    random: np.random.Generator,
) -> None:
    """Leave on the tape the gradients of the batch's cross-entropy, for kinds and for edges."""
    # Feature 0 stands for all that are unknown or dropped, and must say nothing.
    weights["features"][0] = 0
    layout = Layout([len(each.labels) for each in batch])
    features = np.concatenate([each.words.features for each in batch], axis=1)
    kept = random.random(features.shape) >= settings.feature_dropout
    network = Network(weights, settings, tape)
    states = network.states(features * kept, vectors, layout.neighbours())
    kinds = network.kinds(states)
    errors = softmax(kinds)
    errors[np.arange(len(errors)), np.concatenate([each.labels for each in batch])] -= 1
    seeds: list[tuple[Floats, Any]] = [(kinds, errors / len(errors))]
    if pairs := _joined_pairs(batch, layout.starts):
        edges = network.edges(states, pairs)
        wrong = sigmoid(edges) - np.concatenate([each.joined for each in batch])[:, None]
        seeds.append((edges, wrong * (settings.edge_weight / len(errors))))
    tape.backward(*seeds)


def _joined_pairs(batch: Sequence[Lesson], starts: Indices) -> Pairs | None:
    parts, nodes = [], 0
    for each, start in zip(batch, starts, strict=True):
        if each.pairs is not None:
            views, roles, sources, targets, features = each.pairs
            parts.append((views + start, roles, sources + nodes, targets + nodes, features))
            nodes += len(views)
    if not parts:
        return None
    fields = zip(zip(*parts, strict=True), (0, 1, 0, 0, 1), strict=True)
    return Pairs(*(np.concatenate(field, axis=axis) for field, axis in fields))
