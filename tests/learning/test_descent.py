from collections import Counter

import numpy as np

from cg_neo4j.learning.descent import Optimiser, minimum, planned


def test_a_plan_shows_each_item_as_often_and_fills_its_least_steps():
    plan = planned("abcde", 2, 2, 30, 0.1, np.random.default_rng(0))
    assert Counter(item for batch, _ in plan for item in batch) == dict.fromkeys("abcde", 10)
    rates = [rate for _, rate in plan]
    assert rates[-1] < rates[0] < max(rates) <= 0.1


def test_descent_fits_a_matrix_and_only_the_picked_rows_of_a_table():
    random = np.random.default_rng(0)
    x, truth = random.standard_normal((40, 3), np.float32), np.float32([[1], [-2], [0.5]])
    weights = {
        "matrix": np.zeros((3, 1), "f"),
        "table": np.zeros((3, 1), "f"),
        "keys": np.arange(3),
    }

    def differentiate(batch, tape):
        bias = tape.mixed(np.ones((len(batch), 1), "f"), tape.picked(weights["table"], [1]))
        output = tape.add(tape.product(x[batch], weights["matrix"]), bias)
        tape.backward((output, (output - x[batch] @ truth - 3) / len(batch)))

    plan = planned(range(40), 8, 60, 0, 0.1, random)
    Optimiser(weights, row_factor=10).descend(plan, differentiate, random)
    assert np.allclose(weights["matrix"], truth, atol=0.02)
    assert np.allclose(weights["table"].ravel(), [0, 3, 0], atol=0.02)


def test_the_minimum_of_a_bowl_is_found():
    centre = np.array([1.0, -2.0])
    found = minimum(lambda at: (np.square(at - centre).sum(), 2 * (at - centre)), 2, 20)
    assert np.allclose(found, centre)
