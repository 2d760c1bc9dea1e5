"""Two ways down a loss: small steps on batches for a network, and L-BFGS for a convex model."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.learning.arrays import Floats
from cg_neo4j.learning.tape import Tape

Item = TypeVar("Item")
Batch = TypeVar("Batch")

#: How much of Adam's mean and mean square outlasts a step. Fits are a few hundred steps long, so
#: the square forgets sooner than is usual.
_MEAN_KEPT, _SQUARE_KEPT = 0.9, 0.99


@contextmanager
def one_thread() -> Iterator[None]:
    """For fitting. BLAS splits a sum among threads, so their number would change the weights."""
    from threadpoolctl import threadpool_limits

    # SciPy brings a BLAS of its own, which the limit reaches only once it is loaded.
    import_module("scipy.optimize")
    with threadpool_limits(1, "blas"):
        yield


def schedule(step: int, steps: int) -> float:
    """The share of the full learning rate: it rises for a tenth of the steps, then falls to 0."""
    return min((step + 1) / (0.1 * steps + 1), (steps - step) / (0.9 * steps))


def planned(
    items: Sequence[Item],
    size: int,
    epochs: int,
    least_steps: int,
    rate: float,
    random: "np.random.Generator",
) -> list[tuple[list[Item], float]]:
    """Each step's batch and learning rate. Few items get more epochs, to fill `least_steps`."""
    per_epoch = math.ceil(len(items) / size)
    batches = [
        [items[at] for at in batch]
        for _ in range(max(epochs, math.ceil(least_steps / per_epoch)))
        for batch in np.array_split(random.permutation(len(items)), per_epoch)
    ]
    return [(batch, rate * schedule(step, len(batches))) for step, batch in enumerate(batches)]


class Optimiser:
    """Moves `weights` in place, by Adam with decoupled decay (Loshchilov and Hutter, 2019).

    Rows that were `picked` from a table move by Adagrad, at `row_factor` times the rate, and the
    table's other rows cost nothing. An array that the loss does not depend on stays as it is.
    """

    def __init__(self, weights: dict[str, Any], *, decay: float = 0.0, row_factor: float = 1.0):
        self.weights, self._decay, self._row_factor = weights, decay, row_factor
        self._moments: dict[str, tuple[Floats, Floats]] = {}
        self._row_squares: dict[str, Floats] = {}
        self._steps = 0

    def descend(
        self,
        plan: Sequence[tuple[Batch, float]],
        differentiate: Callable[[Batch, Tape], None],
        random: "np.random.Generator",
        report: Callable[[int, int], None] = lambda done, steps: None,
    ) -> dict[str, Any]:
        """Take a step for each batch. `differentiate` leaves its gradients on a fresh tape."""
        for done, (batch, rate) in enumerate(plan, 1):
            differentiate(batch, tape := Tape(random))
            self.step(tape, rate)
            report(done, len(plan))
        return self.weights

    def step(self, tape: Tape, rate: float) -> None:
        self._steps += 1
        size = rate * math.sqrt(1 - _SQUARE_KEPT**self._steps) / (1 - _MEAN_KEPT**self._steps)
        for name, value in self.weights.items():
            if (gradient := tape.gradient(value)) is not None:
                if name not in self._moments:
                    self._moments[name] = np.zeros_like(value), np.zeros_like(value)
                mean, square = self._moments[name]
                mean *= _MEAN_KEPT
                mean += (1 - _MEAN_KEPT) * gradient
                square *= _SQUARE_KEPT
                square += (1 - _SQUARE_KEPT) * np.square(gradient)
                value *= 1 - rate * self._decay
                value -= size * mean / (np.sqrt(square) + 1e-5)
            for rows, slopes in tape.row_gradients(value):
                if name not in self._row_squares:
                    self._row_squares[name] = np.ones(len(value), np.float32)
                squares = self._row_squares[name]
                squares[rows] += np.einsum("ij,ij->i", slopes, slopes)
                value[rows] -= slopes * (rate * self._row_factor / np.sqrt(squares[rows, None]))


def minimum(
    loss: Callable[[Any], tuple[float, Any]], size: int, steps: int, tolerance: float = 1e-9
) -> NDArray[np.float64]:
    """Where L-BFGS gets from zero. `loss` gives its value at a point, and its gradient there.

    It stops after `steps`, or once a step takes less than the share `tolerance` off the loss.
    """
    from scipy.optimize import minimize

    options = {"maxiter": steps, "maxcor": 5, "ftol": tolerance}
    found = minimize(loss, np.zeros(size), jac=True, method="L-BFGS-B", options=options)
    return np.asarray(found.x)
