"""The default learner's loss: the log-likelihood of keywords, of the root, and of the tree."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.learning.arrays import Floats, softmax
from cg_neo4j.subnets import segments, trees
from cg_neo4j.subnets.features import QueryFeatures
from cg_neo4j.subnets.lexicon import Names
from cg_neo4j.subnets.problems import Collector, QueryProblem, edges
from cg_neo4j.subnets.query import FORMS, TokenTree

OUTSIDE = len(FORMS)
"""The output that scores a token as no keyword. The others score the forms."""
LINK = 0
"""The output that scores a root or an edge."""


class Exercise(NamedTuple):
    """An example as a problem, whose candidates are its `spans`, its roots and its edges.

    `wanted` marks the outputs that its subnet is made of.
    """

    problem: QueryProblem
    spans: NDArray[np.intp]
    tree: TokenTree
    wanted: Floats


def exercise(description: QueryFeatures, tree: TokenTree, names: Names) -> Exercise:
    spans = {span: row for row, span in enumerate(sorted({*description.candidates(), *tree.spans}))}
    candidates = Collector(description)
    candidates.add_keywords(spans, names)
    linked: list[bool] = []
    if len(tree.spans) > 1:
        root = tree.parents.index(None)
        candidates.add_roots(tree.spans, tree.forms)
        candidates.add_edges(tree.spans, tree.forms, root)
        linked = [parent is None for parent in tree.parents]
        linked += [tree.parents[b] == a for a, b in zip(*edges(len(linked), root), strict=True)]
    wanted = np.zeros((len(spans) + len(linked), OUTSIDE + 1), np.float32)
    wanted[len(spans) :, LINK] = linked
    for span, form in zip(tree.spans, tree.forms, strict=True):
        wanted[spans[span], FORMS.index(form)] = 1
    for at in range(len(description.query)):
        wanted[spans[at, at + 1], OUTSIDE] = not any(a <= at < b for a, b in tree.spans)
    return Exercise(candidates.take(), np.array(list(spans)), tree, wanted)


def keyword_probabilities(
    spans: Sequence[NDArray[np.intp]], outputs: segments.Scores
) -> segments.Scores:
    """For a batch of queries, the probability of each span with each form, and as no keyword."""
    query = np.repeat(np.arange(len(spans)), [len(own) for own in spans])
    start, end = np.concatenate(spans).T
    outputs = outputs.copy()
    outputs[end - start > 1, OUTSIDE] = -np.inf
    peak = outputs.max(axis=1, keepdims=True)
    shares = np.exp(outputs - peak)
    totals = shares.sum(axis=1, keepdims=True)
    table = np.full((len(spans), end.max(), (end - start).max()), -np.inf)
    table[:, :, 0] = 0
    table[query, start, end - start - 1] = (peak + np.log(totals))[:, 0]
    chances, _ = segments.marginals(table)
    return np.asarray(shares / totals * chances[query, start, end - start - 1, None])


def edge_probabilities(outputs: segments.Scores, count: int, root: int) -> segments.Scores:
    """The probability of each parent (row) for each child (column), from the edges' outputs."""
    table = np.zeros((count, count))
    table[edges(count, root)] = outputs
    return trees.marginals(table, root)


def gradient(batch: Sequence[Exercise], outputs: Floats) -> Floats:
    """The loss's gradient: what the model expects of each output, less what the examples have."""
    scores, expected = outputs.astype(float), np.zeros_like(outputs)
    keywords, at = [], 0
    for _, spans, tree, wanted in batch:
        keywords.append(np.arange(at, at + len(spans)))
        count, first, at = len(tree.spans), at + len(spans), at + len(wanted)
        if count > 1:
            root, roots, links = (
                tree.parents.index(None),
                slice(first, first + count),
                slice(first + count, at),
            )
            expected[roots, LINK] = softmax(scores[roots, LINK])
            chances = edge_probabilities(scores[links, LINK], count, root)
            expected[links, LINK] = chances[edges(count, root)]
    rows = np.concatenate(keywords)
    expected[rows] = keyword_probabilities([example.spans for example in batch], scores[rows])
    expected -= np.concatenate([example.wanted for example in batch])
    return expected
