"""The pairs of words that an edge might join, once the words have their kinds."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.agent.learner.tape import Indices
from cg_neo4j.graph import Kind

KINDS = (Kind.CONCEPT, Kind.RELATION, None)
"""A word's label is its kind's position here."""
LEFT_OUT = 2

#: The most runs that an edge spans, unless it ends in one of a sentence's first two runs. With
#: a bound, the number of pairs grows only as fast as the sentence.
REACH = 9
_FARTHEST = REACH + 2
#: How many words each node looks at: itself, and both ends of its run and of the runs beside it.
VIEWS = 7
# A node has two roles: its place in its run, and its run's place in the sentence, both by kind.
_IN_RUN, _IN_SENTENCE = 2 * 3 * 3, 2 * 4 * 4
# A pair has three features: its distance in runs by kind, and two of what stands between.
_DISTANCES = 2 * (2 * _FARTHEST + 1)
_BETWEEN = 5 * 5
ROLE_FEATURES, PAIR_FEATURES = _IN_RUN + _IN_SENTENCE, _DISTANCES + 2 * _BETWEEN


class Pairs(NamedTuple):
    """The candidate edges among the nodes, which are the words that are not left out.

    `views` has a row of words for each node, itself first. `roles` has a column of features for
    each node, and `features` for each pair. `sources` and `targets` count nodes.
    """

    views: Indices
    roles: Indices
    sources: Indices
    targets: Indices
    features: Indices


def candidates(labels: Sequence[int], counts: Indices) -> Pairs | None:
    """The pairs for one labelling of a sentence, or None if it lacks concepts or relations."""
    runs: list[list[int]] = []
    last = LEFT_OUT
    for word, label in enumerate(labels):
        if label == last != LEFT_OUT:
            runs[-1].append(word)
        elif label != LEFT_OUT:
            runs.append([word])
            last = label
    if len(runs) < 2:
        return None
    rows: list[int] = []
    final = len(runs) - 1
    for number, run in enumerate(runs):
        before, after = runs[number and number - 1], runs[number + (number < final)]
        label, end = labels[run[0]], len(run) - 1
        place = _IN_RUN + label * 16 + min(number, 3) * 4 + min(final - number, 3)
        shared = (run[0], run[-1], before[0], before[-1], after[0], after[-1], place)
        for at, word in enumerate(run):
            role = label * 9 + (at if at < 2 else 2) * 3 + (end - at if end - at < 2 else 2)
            rows += word, *shared, role, number
    table = np.array(rows, np.intp).reshape(-1, VIEWS + 3)
    run_of = table[:, -1]
    distances = _distances(1 << final.bit_length()).take(run_of, axis=0).take(run_of, axis=1)
    sources, targets = near = distances.nonzero()
    counted = counts.T.take(table[:, 0], axis=1)
    between = counted.take(targets, axis=1) - (counted - 2).take(sources, axis=1)
    between = _ZERO_TO_FOUR.take(between, mode="clip")
    features = np.empty((3, len(sources)), np.intp)
    # The table is for sentences that open with a concept. The last bit is the source's label.
    features[0] = (distances[near] - 1) ^ labels[runs[0][0]]
    features[1:] = between[:2] * 5 + between[2:] + _OFFSETS
    return Pairs(table[:, :VIEWS], table[:, VIEWS:-1].T, sources, targets, features)


_ZERO_TO_FOUR = np.arange(5)
_OFFSETS = np.array([[_DISTANCES], [_DISTANCES + _BETWEEN]])


@cache
def _distances(size: int) -> NDArray[np.int8]:
    """For an edge between two runs, 1 more than its distance feature, or 0 if it is barred."""
    run = np.arange(size)
    distances = run - run[:, None]
    # Runs alternate in kind, so an odd distance joins a concept and a relation.
    allowed = (distances % 2 == 1) & ((np.abs(distances) <= REACH) | (run < 2))
    features = (distances.clip(-_FARTHEST, _FARTHEST) + _FARTHEST) * 2 + run[:, None] % 2
    return np.where(allowed, features + 1, 0).astype(np.int8)
