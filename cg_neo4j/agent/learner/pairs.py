"""The pairs of words that an edge might join, once the words have their kinds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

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
    rows = []
    final = len(runs) - 1
    for number, run in enumerate(runs):
        before, after = runs[number and number - 1], runs[number + (number < final)]
        label, end = labels[run[0]], len(run) - 1
        place = _IN_RUN + label * 16 + min(number, 3) * 4 + min(final - number, 3)
        shared = (run[0], run[-1], before[0], before[-1], after[0], after[-1], place)
        for at, word in enumerate(run):
            role = label * 9 + (at if at < 2 else 2) * 3 + (end - at if end - at < 2 else 2)
            rows.append((word, *shared, role, number, label))
    table = np.array(rows, np.intp)
    run_of, label_of = table[:, -2], table[:, -1]
    distances = run_of - run_of[:, None]
    near = (np.abs(distances) <= REACH) | (run_of < 2)
    # Runs alternate in kind, so an odd distance joins a concept and a relation.
    sources, targets = ((distances & 1).astype(bool) & near).nonzero()
    distance = np.minimum(np.maximum(distances[sources, targets], -_FARTHEST), _FARTHEST)
    counted = counts.take(table[:, 0], axis=0)
    between = counted.take(targets, axis=0) - counted.take(sources, axis=0)
    between = np.minimum(np.maximum(between, -2), 2)
    features = np.empty((3, len(sources)), np.intp)
    features[0] = (distance + _FARTHEST) * 2 + label_of.take(sources)
    features[1:] = between.T[:2] * 5 + between.T[2:] + _OFFSETS
    return Pairs(table[:, :VIEWS], table[:, VIEWS : VIEWS + 2].T, sources, targets, features)


_OFFSETS = np.array([[_DISTANCES + 12], [_DISTANCES + _BETWEEN + 12]])
