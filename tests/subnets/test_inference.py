"""Segments and trees against brute force."""

from itertools import product

import numpy as np
import pytest

from cg_neo4j.subnets import segments, trees


def all_trees(count, root):
    for parents in product(*([None] if at == root else range(count) for at in range(count))):
        reached = {root}
        for _ in range(count):
            reached |= {child for child, parent in enumerate(parents) if parent in reached}
        if len(reached) == count:
            yield [(parent, child) for child, parent in enumerate(parents) if parent is not None]


def all_cuts(start, end, longest):
    if start == end:
        yield []
    for length in range(1, min(longest, end - start) + 1):
        for rest in all_cuts(start + length, end, longest):
            yield [(start, length - 1), *rest]


@pytest.mark.parametrize("seed", range(40))
def test_trees(seed):
    random = np.random.default_rng(seed)
    count = seed % 5 + 1
    root, scores = int(random.integers(count)), 3 * random.normal(size=(count, count))
    every = list(all_trees(count, root))
    totals = np.array([sum(scores[edge] for edge in tree) for tree in every], float)
    expected = np.zeros((count, count))
    for tree, chance in zip(every, np.exp(totals) / np.exp(totals).sum(), strict=True):
        for edge in tree:
            expected[edge] += chance
    assert trees.marginals(scores, root) == pytest.approx(expected, abs=1e-6)
    best = [(a, b) for b, a in enumerate(trees.best_tree(scores, root)) if a is not None]
    assert best == every[totals.argmax()]


def test_a_circle_of_overwhelming_edges_still_gives_probabilities():
    scores = np.zeros((3, 3))
    scores[1, 2] = scores[2, 1] = 900
    assert trees.marginals(scores, 0).sum(axis=0) == pytest.approx([0, 1, 1], abs=1e-4)


@pytest.mark.parametrize("count", range(1, 7))
def test_segment_marginals(count):
    scores = np.random.default_rng(count).normal(size=(count, 3))
    expected = np.zeros_like(scores)
    for cut in all_cuts(0, count, 3):
        for stretch in cut:
            expected[stretch] += np.exp(sum(scores[other] for other in cut))
    chances, [partition] = segments.marginals(scores[None])
    assert partition == pytest.approx(np.log(expected[0].sum()))
    assert chances[0] == pytest.approx(expected / expected[0].sum())


@pytest.mark.parametrize("count", range(1, 7))
def test_the_best_choices(count):
    random = np.random.default_rng(count)
    kept, skipped = random.normal(size=(count, 3)), random.normal(size=count)
    every = []
    for cut in all_cuts(0, count, 3):
        for keeps in product(*([True] if extra else [True, False] for _, extra in cut)):
            parts = list(zip(cut, keeps, strict=True))
            total = sum(kept[part] if keep else skipped[part[0]] for part, keep in parts)
            every.append((total, tuple((at, at + n + 1) for (at, n), keep in parts if keep)))
    found = segments.best_choices(kept, skipped, 5)
    assert [spans for _, spans in found] == [spans for _, spans in sorted(every)[::-1][:5]]
