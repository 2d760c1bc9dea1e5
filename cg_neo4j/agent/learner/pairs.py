"""The pairs of words that an edge might join, once the words have their kinds."""

from typing import NamedTuple

import numpy as np

from cg_neo4j.agent.learner.features import ANCESTORS, Words
from cg_neo4j.graph import Kind
from cg_neo4j.learning.arrays import Indices
from cg_neo4j.learning.layout import Layout
from cg_neo4j.reader.labels import DEPENDENCIES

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
# A pair has six features, all but two by its source's kind: its distance in runs, two of what
# stands between, how far up the tree each word's line meets the other's, and the arc by which each
# line gets there.
_SIZES = (
    *(2 * (2 * _FARTHEST + 1), 5 * 5, 5 * 5),
    *(2 * (ANCESTORS**2 + 1), *[2 * 2 * (len(DEPENDENCIES) + 2)] * 2),
)
_OFFSETS = np.cumsum([0, *_SIZES[:-1]])[:, None]
ROLE_FEATURES, PAIR_FEATURES = _IN_RUN + _IN_SENTENCE, sum(_SIZES)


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


def candidates(labels: Indices, given: Words) -> Pairs | None:
    """The pairs for one labelling of the words, or None if no sentence has both kinds."""
    words = np.flatnonzero(labels != LEFT_OUT)
    label, sentence = labels.take(words), given.layout.group.take(words)
    firsts = np.flatnonzero(np.diff(sentence * 2 + label, prepend=-1))
    nodes = Layout(np.diff(firsts, append=len(words)))
    runs = Layout(np.bincount(sentence.take(firsts)))
    sources, targets, distances = _within_reach(nodes, runs)
    if not len(sources):
        return None
    ends = words.take(np.stack([nodes.starts, nodes.ends - 1], axis=1))
    shared = ends.take(runs.neighbours()[:, [1, 0, 2]], axis=0).reshape(len(ends), -1)
    views = np.column_stack([words, shared.take(nodes.group, axis=0)])
    places = np.minimum(runs.before, 3) * 4 + np.minimum(runs.after, 3)
    in_run = label * 9 + np.minimum(nodes.before, 2) * 3 + np.minimum(nodes.after, 2)
    roles = np.stack([_IN_RUN + label * 16 + places.take(nodes.group), in_run])
    counted = given.counts.T.take(words, axis=1)
    between = (counted.take(targets, axis=1) - (counted - 2).take(sources, axis=1)).clip(0, 4)
    source_kinds = label.take(sources)
    features = np.vstack(
        [
            (np.maximum(distances, -_FARTHEST) + _FARTHEST) * 2 + source_kinds,
            between[:2] * 5 + between[2:],
            _paths(given, words.take(sources), words.take(targets)) * 2 + source_kinds,
        ]
    )
    return Pairs(views, roles, sources, targets, features + _OFFSETS)


def _paths(words: Words, sources: Indices, targets: Indices) -> Indices:
    """Three rows on the way through the tree between two words: its shape, and its two top arcs."""
    meetings = words.ancestors[sources, :, None] == words.ancestors[targets, None, :]
    meetings = meetings.reshape(len(sources), -1)
    shapes, met = meetings.argmax(axis=1), meetings.any(axis=1)
    rows = [np.where(met, shapes, ANCESTORS**2)]
    for ends, steps in zip((sources, targets), np.divmod(shapes, ANCESTORS), strict=True):
        arcs = np.where(steps > 0, words.arcs[ends, steps - 1] + 2, met)
        rows.append(arcs * 2 + (sources < targets))
    return np.stack(rows)


def _within_reach(nodes: Layout, runs: Layout) -> tuple[Indices, Indices, Indices]:
    """The source, the target and their distance in runs, for each pair of nodes in order.

    `nodes` are grouped in runs, and `runs` in sentences.
    """
    # Runs alternate in kind, so an odd distance joins a concept and a relation. The first column
    # leads to one of the sentence's first two runs, where no other does.
    distances = np.tile(np.arange(-_FARTHEST, REACH + 1, 2), (len(runs.items), 1))
    distances[:, 0] = np.minimum((runs.before + 1) % 2 - runs.before, -_FARTHEST)
    allowed = (-runs.before[:, None] <= distances) & (distances <= runs.after[:, None])
    sources, columns = allowed.take(nodes.group, axis=0).nonzero()
    source_runs = nodes.group.take(sources)
    spanned = distances[source_runs, columns]
    members = Layout(nodes.sizes.take(source_runs + spanned))
    targets = nodes.starts.take(source_runs + spanned).take(members.group) + members.before
    return sources.take(members.group), targets, spanned.take(members.group)
