"""Fitting the network's weights to examples."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cg_neo4j.agent.controller import Example
from cg_neo4j.agent.learner.features import NOTATION_ROW, Vocabulary, Words
from cg_neo4j.agent.learner.network import (
    Network,
    Settings,
    initial,
    neighbours,
    sigmoid,
    softmax,
)
from cg_neo4j.agent.learner.pairs import KINDS, Pairs, candidates
from cg_neo4j.agent.learner.tape import Floats, Indices, Tape
from cg_neo4j.progress import Progress


class Lesson(NamedTuple):
    """An example as arrays. `joined` says for each of the `pairs` whether it is an edge."""

    words: Words
    vectors: Floats | None
    labels: Indices
    pairs: Pairs | None
    joined: Floats
    starter: bool


def lesson(example: Example, vocabulary: Vocabulary, vectors: Floats | None) -> Lesson:
    graph = example.graph
    words = vocabulary.words(graph.tokens)
    labels = [KINDS.index(graph.kinds[at]) for at in words.positions]
    pairs = candidates(labels, words.counts)
    joined = []
    if pairs is not None:
        token_of = np.array(words.positions)[pairs.views[:, 0]]
        ends = zip(token_of[pairs.sources].tolist(), token_of[pairs.targets].tolist(), strict=True)
        joined = [edge in graph.edges for edge in ends]
    if example.starter:
        words.features[NOTATION_ROW] = Vocabulary.STARTER
    return Lesson(
        words, vectors, np.array(labels), pairs, np.array(joined, np.float32), example.starter
    )


def train(
    lessons: Sequence[Lesson], features: int, settings: Settings, progress: Progress
) -> dict[str, Floats]:
    """Weights that depend on nothing but the lessons, their order and the settings."""
    random = np.random.default_rng(settings.seed)
    vectors = lessons[0].vectors
    width = 0 if vectors is None else vectors.shape[1]
    optimiser = Adam(initial(settings, features, width, random), settings.decay)
    batches = list(_batches(lessons, settings, random))
    for step, batch in enumerate(batches):
        tape = Tape(random)
        _differentiate(batch, Network(optimiser.weights, tape, settings), tape, settings, random)
        optimiser.step(tape, settings.rate * schedule(step, len(batches)))
        optimiser.weights["features"][0] = 0
        progress("Learning", step + 1, len(batches))
    return optimiser.weights


def schedule(step: int, steps: int) -> float:
    """The share of the full learning rate: it rises for a tenth of the steps, then falls to 0."""
    return min((step + 1) / (0.1 * steps + 1), (steps - step) / (0.9 * steps))


def _batches(
    lessons: Sequence[Lesson], settings: Settings, random: np.random.Generator
) -> Iterator[list[Lesson]]:
    per_epoch = math.ceil(len(lessons) / settings.batch)
    for _ in range(max(settings.epochs, math.ceil(settings.least_steps / per_epoch))):
        for part in np.array_split(random.permutation(len(lessons)), per_epoch):
            yield [lessons[at] for at in part]


def _differentiate(
    batch: Sequence[Lesson],
    network: Network,
    tape: Tape,
    settings: Settings,
    random: np.random.Generator,
) -> None:
    """Leave on the tape the gradients of the batch's cross-entropy, for kinds and for edges."""
    sizes = np.array([len(each.labels) for each in batch])
    starts = sizes.cumsum() - sizes
    features = np.concatenate([each.words.features for each in batch], axis=1)
    kept = random.random(features.shape) >= settings.feature_dropout
    kept[NOTATION_ROW] = True
    given = [each.vectors for each in batch if each.vectors is not None]
    windows = np.concatenate([neighbours(n) + at for n, at in zip(sizes, starts, strict=True)])
    states = network.states(features * kept, np.concatenate(given) if given else None, windows)
    kinds = network.kinds(states)
    errors = softmax(kinds)
    errors[np.arange(len(errors)), np.concatenate([each.labels for each in batch])] -= 1
    seeds = [(kinds, errors / len(errors))]
    if pairs := _joined_pairs(batch, starts):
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


class Adam:
    """Adam with decoupled weight decay (Loshchilov and Hutter, 2019)."""

    def __init__(self, weights: dict[str, Floats], decay: float):
        self.weights = weights
        self._decay = decay
        self._means = {name: np.zeros_like(value) for name, value in weights.items()}
        self._squares = {name: np.zeros_like(value) for name, value in weights.items()}
        self._steps = 0

    def step(self, tape: Tape, rate: float) -> None:
        self._steps += 1
        size = rate * math.sqrt(1 - 0.99**self._steps) / (1 - 0.9**self._steps)
        for name, value in self.weights.items():
            if (gradient := tape.gradient(value)) is None:
                continue
            mean, square = self._means[name], self._squares[name]
            mean *= 0.9
            mean += 0.1 * gradient
            square *= 0.99
            square += 0.01 * np.square(gradient)
            value *= 1 - rate * self._decay
            value -= size * mean / (np.sqrt(square) + 1e-5)
