"""Fitting the network's weights to examples."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from cg_neo4j.agent.learner.features import Words
from cg_neo4j.agent.learner.network import Network, Settings, rows_of
from cg_neo4j.agent.learner.pairs import KINDS, Pairs, candidates
from cg_neo4j.graph import WordGraph
from cg_neo4j.learning.arrays import Floats, Indices, Weights, sigmoid, softmax
from cg_neo4j.learning.descent import Optimiser, planned
from cg_neo4j.learning.layout import Layout
from cg_neo4j.learning.tape import Tape
from cg_neo4j.progress import Progress


class Lesson(NamedTuple):
    """An example as arrays. `joined` says for each of the `pairs` whether it is an edge."""

    words: Words
    rows: Indices
    labels: Indices
    pairs: Pairs | None
    joined: Floats


def lesson(graph: WordGraph, words: Words) -> Lesson:
    labels = np.array([KINDS.index(graph.kinds[at]) for at in words.positions])
    pairs = candidates(labels, words)
    joined = []
    if pairs is not None:
        token_of = words.positions[pairs.views[:, 0]]
        ends = zip(token_of[pairs.sources].tolist(), token_of[pairs.targets].tolist(), strict=True)
        joined = [edge in graph.edges for edge in ends]
    return Lesson(words, rows_of(words), labels, pairs, np.array(joined, np.float32))


def train(
    lessons: Sequence[Lesson],
    weights: dict[str, Floats],
    settings: Settings,
    progress: Progress,
) -> dict[str, Floats]:
    """Move the weights, by nothing but the lessons, their order and the settings."""
    random = np.random.default_rng(settings.seed)
    optimiser = Optimiser(weights, decay=settings.decay, row_factor=settings.row_factor)

    def backward(batch: Sequence[Lesson], tape: Tape) -> None:
        vectors = np.concatenate([each.words.vectors for each in batch])
        differentiate(batch, vectors, weights, tape, settings)

    steps = settings.batch, settings.epochs, settings.least_steps, settings.rate
    plan = planned(lessons, *steps, random)
    return optimiser.descend(plan, backward, random, partial(progress, "Learning"))


def differentiate(
    batch: Sequence[Lesson], vectors: Floats, weights: Weights, tape: Tape, settings: Settings
) -> None:
    """Leave on the tape the gradients of the batch's cross-entropy, for kinds and for edges."""
    layout = Layout([len(each.labels) for each in batch])
    network = Network(weights, tape, settings)
    states = network.states(np.concatenate([each.rows for each in batch], axis=1), vectors)
    kinds = network.kinds(states)
    errors = softmax(kinds)
    errors[layout.items, np.concatenate([each.labels for each in batch])] -= 1
    seeds: list[tuple[Floats, Any]] = [(kinds, errors)]
    if pairs := _joined_pairs(batch, layout.starts):
        edges = network.edges(states, pairs)
        wrong = sigmoid(edges) - np.concatenate([each.joined for each in batch])[:, None]
        seeds.append((edges, wrong * settings.edge_weight))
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
