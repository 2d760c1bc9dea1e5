"""From the network's probabilities to graphs: the best one, and then the next best on demand."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.agent.learner.pairs import KINDS, LEFT_OUT
from cg_neo4j.learning.arrays import Floats, Indices
from cg_neo4j.learning.layout import Layout

#: An edge raises the expected Dice once its probability passes half of that Dice.
THRESHOLD = 0.44
_LEAST = 1e-9


class Edges(NamedTuple):
    """Candidate edges between words, each with its probability given the words' labels."""

    sources: Indices
    targets: Indices
    probabilities: Floats


NO_EDGES = Edges(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0, np.float32))


class Parse(NamedTuple):
    """A label for each word, the candidate edges, and the positions of those that are drawn."""

    labels: list[int]
    edges: Edges
    drawn: Indices


def parses(kinds: Floats, edges_of: Callable[[list[int]], Edges]) -> Iterator[Parse]:
    """Distinct parses, in the order of how much less likely their changes make them than the first.

    `kinds` has each word's probability for each label. The first parse may be of many sentences.
    """
    labels = kinds.argmax(axis=1).tolist()
    first = _drawings(labels, edges_of(labels))
    yield next(first)[1]

    labellings = _labellings(kinds)
    next(labellings)
    order = count()
    # An entry is the next parse of a labelling that has been opened, or one still to open.
    waiting: list[tuple[float, int, float, Parse | list[int], Iterator[tuple[float, Parse]]]] = []

    def advance(base: float, drawings: Iterator[tuple[float, Parse]]) -> None:
        if found := next(drawings, None):
            heapq.heappush(waiting, (base + found[0], next(order), base, found[1], drawings))

    def next_labelling() -> None:
        if found := next(labellings, None):
            heapq.heappush(waiting, (found[0], next(order), found[0], found[1], iter(())))

    advance(0.0, first)
    next_labelling()
    while waiting:
        _, _, base, entry, drawings = heapq.heappop(waiting)
        if isinstance(entry, Parse):
            yield entry
            advance(base, drawings)
        else:
            advance(base, _drawings(entry, edges_of(entry)))
            next_labelling()


def cheapest_subsets(costs: Sequence[float]) -> Iterator[tuple[float, list[int]]]:
    """Every subset of the positions of costs that are not negative, by rising total."""
    order = sorted(range(len(costs)), key=costs.__getitem__)
    yield 0.0, []
    waiting = [(costs[order[0]], [0])] if order else []
    while waiting:
        total, ranks = heapq.heappop(waiting)
        yield total, [order[rank] for rank in ranks]
        if (following := ranks[-1] + 1) < len(order):
            more = total + costs[order[following]]
            heapq.heappush(waiting, (more, [*ranks, following]))
            heapq.heappush(waiting, (more - costs[order[ranks[-1]]], [*ranks[:-1], following]))


def _labellings(kinds: Floats) -> Iterator[tuple[float, list[int]]]:
    best = kinds.argmax(axis=1).tolist()
    logs = np.log(np.maximum(kinds, _LEAST)).tolist()
    changes = [
        (word, label)
        for word in range(len(best))
        for label in range(len(KINDS))
        if label != best[word]
    ]
    costs = [logs[word][best[word]] - logs[word][label] for word, label in changes]
    for cost, subset in cheapest_subsets(costs):
        changed = dict(changes[at] for at in subset)
        if len(changed) == len(subset):
            yield cost, [changed.get(word, label) for word, label in enumerate(best)]


def _drawings(labels: list[int], edges: Edges) -> Iterator[tuple[float, Parse]]:
    """The ways to draw one labelling's edges.

    The edges from one run to another change together, since a person who rejects a parse is not
    helped by one that differs in a single pair of words.
    """
    chosen = edges.probabilities > THRESHOLD
    yield 0.0, Parse(labels, edges, chosen.nonzero()[0])

    run_of, run, last = [], 0, LEFT_OUT
    for label in labels:
        if label not in (last, LEFT_OUT):
            run, last = run + 1, label
        run_of.append(run)
    grouped: defaultdict[tuple[int, int, bool], list[int]] = defaultdict(list)
    for at, (source, target) in enumerate(zip(edges.sources, edges.targets, strict=True)):
        grouped[run_of[source], run_of[target], chosen[at]].append(at)
    groups = list(grouped.values())
    line = _logit(THRESHOLD)
    costs = [abs(_logit(float(edges.probabilities[group].mean())) - line) for group in groups]
    for cost, subset in cheapest_subsets(costs):
        if subset:
            drawn = chosen.copy()
            drawn[[at for group in subset for at in groups[group]]] ^= True
            yield cost, Parse(labels, edges, drawn.nonzero()[0])


def _logit(probability: float) -> float:
    return math.log(max(probability, _LEAST) / max(1 - probability, _LEAST))


def expected_dice(kinds: Floats, sure: Floats, parse: Parse, layout: Layout) -> list[float]:
    """Each sentence's equation 12 against the graph that the probabilities expect.

    Counts are taken as expectations. `sure` is the probability of each word's label. An edge is
    right if both of its words are, and if it is there given that they are.
    """
    labels, edges, drawn = np.array(parse.labels), parse.edges, parse.drawn

    def totals(sentences: Indices, values: Floats | None) -> NDArray[np.float64]:
        return np.bincount(sentences, values, len(layout.sizes)).astype(np.float64)

    nodes = sum(
        _dice(totals(layout.group, sure * own), totals(layout.group, own + kinds[:, label]))
        for label, own in enumerate(labels == np.arange(LEFT_OUT)[:, None])
    )
    right = edges.probabilities * sure.take(edges.sources) * sure.take(edges.targets)
    sentences = layout.group.take(edges.sources)
    total = totals(sentences.take(drawn), None) + totals(sentences, edges.probabilities)
    joined = _dice(totals(sentences.take(drawn), right.take(drawn)), total)
    dice: list[float] = np.minimum((nodes / 2 + joined) / 2, 1).tolist()
    return dice


def _dice(shared: NDArray[np.float64], total: NDArray[np.float64]) -> NDArray[np.float64]:
    """Two sets that are both likely to be empty agree."""
    return np.where(total >= 1, 2 * shared / np.maximum(total, 1), 1 - total)
