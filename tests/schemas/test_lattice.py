from itertools import combinations, pairwise

import numpy as np

from cg_neo4j.schemas.lattice import Lattice


def test_chances_are_those_of_counting_every_cutting():
    lengths, spans = [4, 2], [[(0, 1), (0, 3), (1, 2), (1, 4), (2, 4), (3, 4)], [(0, 2), (1, 2)]]
    scores = np.random.default_rng(0).normal(size=8)
    total, chances = Lattice(lengths, spans).chances(np.r_[scores, np.zeros(6)])
    sums, expected = [], []
    for own, weights in zip(spans, (scores[:6], scores[6:]), strict=True):
        cuttings = {
            some: np.exp(sum(weights[own.index(span)] for span in some))
            for size in range(len(own) + 1)
            for some in combinations(own, size)
            if all(a[1] <= b[0] for a, b in pairwise(some))
        }
        sums.append(sum(cuttings.values()))
        expected += [sum(w for some, w in cuttings.items() if s in some) / sums[-1] for s in own]
    assert np.isclose(total, np.log(sums).sum())
    assert np.allclose(chances[:8], expected)
