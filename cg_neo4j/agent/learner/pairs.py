"""The pairs of words that an edge might join, once the words have their kinds.

A run is a maximal stretch of one kind. A word's phrase is the part of its run that hangs with it
from one word of the tree, and the tree is read from that word up.
"""

from typing import NamedTuple

import numpy as np

from cg_neo4j.agent.learner.features import Words
from cg_neo4j.graph import Kind
from cg_neo4j.learning.arrays import Indices
from cg_neo4j.learning.layout import Layout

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
ROLE_FEATURES = _IN_RUN + _IN_SENTENCE
#: A pair's features are hashed into so many rows. Row 0 says nothing, and the number of the
#: others is a prime, so a remainder is hash enough.
PAIR_FEATURES = 8192
#: How many of its ancestors in the tree a phrase knows, itself included.
_ANCESTORS = 4
#: More than there are arcs, so that several of them make one number.
_BASE = 67
#: Keeps the features of one sort away from those of the others.
_SALT = 1531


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
    phrases = _phrases(given, views)
    # Whether a node's phrase has its run's first word, and its last.
    outer = phrases == phrases.take([nodes.items - nodes.before, nodes.items + nodes.after])
    forward, far = (distances > 0).astype(np.intp), np.minimum(np.abs(distances) // 2, 2)
    facing = outer[forward, sources] * 2 + outer[1 - forward, targets]
    shape, *arcs = _paths(given, phrases, sources, targets)
    sided = np.stack([facing * 3 + far, shape * 3 + far, *arcs]) * 4
    kind = label.take(sources)
    features = np.vstack(
        [
            (np.maximum(distances, -_FARTHEST) + _FARTHEST) * 2 + kind,
            between[:2] * 5 + between[2:],
            sided + (kind * 2 + forward),
        ]
    )
    features += _SALT * np.arange(len(features))[:, None]
    return Pairs(views, roles, sources, targets, features % (PAIR_FEATURES - 1) + 1)


def _phrases(given: Words, views: Indices) -> Indices:
    """For each node, the top of its phrase, as a place in the tree."""
    tops, first, last = given.anchors.take(views[:, :3].T)
    for _ in range(_ANCESTORS):
        heads = given.heads.take(tops)
        tops = np.where((first <= heads) & (heads <= last), heads, tops)
    found: Indices = tops
    return found


def _paths(given: Words, phrases: Indices, sources: Indices, targets: Indices) -> list[Indices]:
    """The way through the tree between two phrases: how far each climbs until they meet, all the
    arcs of those climbs, their first arcs and their last."""
    line = [phrases]
    while len(line) < _ANCESTORS:
        line.append(given.heads.take(line[-1]))
    ancestors = np.stack(line, axis=1)
    meetings = ancestors.take(sources, axis=0)[:, :, None] == ancestors[targets, None, :]
    # The last column stands for phrases that meet higher up, and so for climbs with no arcs.
    meetings = np.column_stack([meetings.reshape(len(sources), -1), np.ones(len(sources), bool)])
    shapes = meetings.argmax(axis=1)
    # For each phrase and each length of climb, the three numbers. The first has a digit for each
    # arc, and leaves room between them for those of the other phrase.
    climbs = np.zeros((3, len(phrases), _ANCESTORS), np.intp)
    arcs = given.arcs.take(ancestors[:, :-1]) + 1
    climbs[0, :, 1:] = (arcs * _BASE ** np.arange(1, 2 * _ANCESTORS - 1, 2)).cumsum(axis=1) // _BASE
    climbs[1, :, 1:], climbs[2, :, 1:] = arcs[:, :1], arcs
    up, down = np.divmod(shapes % _ANCESTORS**2, _ANCESTORS)
    both = climbs[:, sources, up] * _BASE + climbs[:, targets, down]
    return [shapes, *both]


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
