"""The networker, which joins labelled words into a tree (sections 4.3.3.2 and 5.1)."""

from collections.abc import Sequence
from itertools import groupby, pairwise, permutations
from typing import NamedTuple

import numpy as np

from cg_neo4j.graph.subnet import Form, Span
from cg_neo4j.learning.arrays import Weights
from cg_neo4j.subnets.query import FORMS, Query, TokenTree

UNSEEN = 0.5
"""Stands for the sum in equation 5 where a transition was never seen. One sighting gives 1."""
LONGEST_ORDERED = 5
"""A longer chunk is read forwards or backwards, and not in every order."""


class ChunkNode(NamedTuple):
    span: Span
    form: Form
    chunk: int


def fitted(trees: Sequence[TokenTree]) -> Weights:
    """Equation 5's weight for each pair of forms, and how often each form is the root."""
    sums = np.zeros((len(FORMS), len(FORMS)))
    seen, roots = np.ones(len(FORMS)), np.zeros(len(FORMS))
    for tree in trees:
        forms = [FORMS.index(form) for form in tree.forms]
        longest = np.zeros_like(sums)
        for node, form in enumerate(forms):
            seen[form] += 1
            roots[form] += tree.parents[node] is None
            branch = [node]
            while (parent := tree.parents[branch[-1]]) is not None:
                branch.append(parent)
            for child, parent in pairwise(branch):
                edge = forms[parent], forms[child]
                longest[edge] = max(longest[edge], len(branch) - 1)
        sums += longest
    weights = 1 + np.log(np.maximum(sums, UNSEEN) / len(trees))
    return {"form_weights": weights, "root_rates": roots / seen}


def collapsed(words: Sequence[ChunkNode]) -> list[ChunkNode]:
    """Consecutive units of one chunk become one node, and so do consecutive systems."""
    nodes: list[ChunkNode] = []
    for word in words:
        if nodes and word.form in (Form.UNIT, Form.SYSTEM) and nodes[-1][1:] == word[1:]:
            nodes[-1] = word._replace(span=(nodes[-1].span[0], word.span[1]))
        else:
            nodes.append(word)
    return nodes


def network(query: Query, nodes: Sequence[ChunkNode], weights: Weights) -> TokenTree:
    """Make each chunk a branch, in the order of forms that equation 5 favours.

    Working outwards from the root, a branch hangs from the root or continues the one before it.
    """
    if not nodes:
        return TokenTree((), (), ())
    forms = [FORMS.index(node.form) for node in nodes]
    table = weights["form_weights"][np.ix_(forms, forms)].tolist()
    chunks = [list(run) for _, run in groupby(range(len(nodes)), key=lambda at: nodes[at].chunk)]
    root = _root(query, nodes, chunks, weights["root_rates"][forms].tolist())
    parents: list[int | None] = [None] * len(nodes)
    for side in (range(root - 1, -1, -1), range(root + 1, len(nodes))):
        tip = root
        for _, run in groupby(side, key=lambda at: nodes[at].chunk):
            chunk = tuple(run)
            orders = permutations(chunk) if len(chunk) <= LONGEST_ORDERED else (chunk, chunk[::-1])
            branch = max(
                ((above, *order) for order in orders for above in (tip, root)),
                key=lambda path: sum(table[a][b] for a, b in pairwise(path)),
            )
            for parent, child in pairwise(branch):
                parents[child] = parent
            tip = branch[-1]
    return TokenTree(tuple(n.span for n in nodes), tuple(n.form for n in nodes), tuple(parents))


def _root(
    query: Query, nodes: Sequence[ChunkNode], chunks: list[list[int]], rates: list[float]
) -> int:
    """Of the nodes whose form is most often a root, the first that section 5.1's search meets.

    Where only relations, or a conjunction, stand between two chunks, it tries the chunk after them
    and then the one before. After that it reads from the left.
    """
    things = [c for c in chunks if any(nodes[at].form is not Form.RELATION for at in c)]
    searched = chunks
    for at, (left, right) in enumerate(pairwise(things)):
        between = query.tags[nodes[left[-1]].span[1] : nodes[right[0]].span[0]]
        if right[0] - left[-1] > 1 or "CC" in between:
            searched = [*things[at + 2 : at + 3], *things[:at][-1:], *chunks]
            break
    return max((at for chunk in searched for at in chunk), key=rates.__getitem__)
