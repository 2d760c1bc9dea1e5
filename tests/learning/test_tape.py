import numpy as np
import pytest
from scipy.sparse import csr_array

from cg_neo4j.learning.tape import EXACT, Operations, Tape

ROWS = np.array([[0, 2], [2, 2], [1, 3]])
SHARES = csr_array(np.array([[0.5, 0, 2], [0, 1, 0], [0, 0, 0], [1, 1, 1]]))


def every_operation(do, x, matrix, bias, table):
    hidden = do.relu(do.layer(do.beside(x, ROWS), matrix, bias))
    hidden = do.times(hidden, do.add(do.summed(x, ROWS.T), do.picked(table, np.array([4, 0, 2]))))
    return do.columns(do.reshaped(do.mixed(SHARES, hidden), 8), slice(1, 3))


def test_gradients_agree_with_finite_differences():
    random = np.random.default_rng(0)
    inputs = [random.standard_normal(shape) for shape in [(4, 4), (8, 4), 4, (5, 4)]]
    tape, slope = Tape(random), random.standard_normal((2, 2))
    tape.backward((every_operation(tape, *inputs), slope))
    [(rows, picked)] = tape.row_gradients(inputs[-1])
    gradients = [*map(tape.gradient, inputs[:-1]), np.zeros((5, 4))]
    gradients[-1][rows] = picked
    for value, gradient in zip(inputs, gradients, strict=True):
        before = every_operation(Operations(), *inputs)
        value += (direction := 1e-7 * random.standard_normal(value.shape))
        change = ((every_operation(Operations(), *inputs) - before) * slope).sum()
        assert change == pytest.approx((gradient * direction).sum(), rel=1e-3)


def test_dropout_keeps_the_mean_and_passes_gradients_to_the_units_that_stay():
    tape, ones = Tape(np.random.default_rng(0)), np.ones((200, 50), np.float32)
    tape.backward((kept := tape.dropout(ones, 0.25), ones))
    assert (kept == 0).mean() == pytest.approx(0.25, abs=0.02)
    assert kept.mean() == pytest.approx(1, abs=0.03)
    assert np.array_equal(tape.gradient(ones), kept)


def test_an_exact_product_gives_a_row_the_same_bits_in_any_batch():
    random = np.random.default_rng(0)
    x, matrix = (random.standard_normal(shape, np.float32) for shape in [(50, 384), (384, 9)])
    alone = np.concatenate([EXACT.product(row[None], matrix) for row in x])
    assert np.array_equal(EXACT.product(x, matrix), alone)
    assert np.allclose(alone, x @ matrix, atol=1e-3)
