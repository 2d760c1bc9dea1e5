"""The few array operations that the networks are made of, and their gradients.

A network is written once, against `Operations`. Parsing runs it on `Exact` ones. Training runs
it on a `Tape`, which also drops units at random and can be played backwards.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from cg_neo4j.learning.arrays import Floats, Indices


class Operations:
    """Operations on matrices with one row for each item, such as a word or a pair of words."""

    def product(self, x: Floats, matrix: Floats, *, constant: bool = False) -> Floats:
        """`x @ matrix`. The gradient of a `constant` x is seldom wanted."""
        output: Floats = x.dot(matrix)
        return output

    def layer(self, x: Floats, matrix: Floats, bias: Floats) -> Floats:
        return self.add(self.product(x, matrix), bias)

    def add(self, x: Floats, y: Floats) -> Floats:
        """The sum of two matrices, or of a matrix and a vector that is added to each row."""
        return x + y

    def times(self, x: Floats, y: Floats) -> Floats:
        return x * y

    def relu(self, x: Floats) -> Floats:
        return np.maximum(x, _ZERO)

    def beside(self, x: Floats, rows: Indices) -> Floats:
        """Row i of the result has the rows of x that `rows[i]` names, side by side."""
        return x.take(rows, axis=0).reshape(len(rows), -1)

    def summed(self, x: Floats, rows: Indices) -> Floats:
        """Row i of the result is the sum of the rows of x that `rows[:, i]` names."""
        total: Floats = np.add.reduce(x.take(rows, axis=0))
        return total

    def mixed(self, shares: Any, x: Floats) -> Floats:
        """`shares @ x`, for a constant matrix of shares, which may be sparse."""
        return np.asarray(shares @ x)

    def picked(self, table: Floats, rows: Indices) -> Floats:
        """Distinct rows of a table that is too large for each step to move all of it."""
        return table.take(rows, axis=0)

    def reshaped(self, x: Floats, width: int) -> Floats:
        return x.reshape(-1, width)

    def columns(self, x: Floats, part: slice) -> Floats:
        return x[:, part]

    def dropout(self, x: Floats, rate: float) -> Floats:
        return x

    def looked_up(self, table: Floats, rows: Indices, dropout: float) -> Floats:
        """`summed`, for a table whose rows are `picked`. Row 0 is of zeros, and stays so."""
        return self.summed(table, rows)


_ZERO = np.zeros((), np.float32)


class Exact(Operations):
    """Gives each row the same bits, whatever other rows there are.

    BLAS orders a sum by the shape of its matrices. So the factors are rounded to multiples of
    2**-16, whose products and sums, up to 2**21, doubles hold exactly in any order.
    """

    def product(self, x: Floats, matrix: Floats, *, constant: bool = False) -> Floats:
        left, right = (np.rint(factor * _GRID).astype(np.float64) for factor in (x, matrix))
        output: Floats = left.dot(right).astype(np.float32) / _GRID**2
        return output


_GRID = np.float32(2**16)
EXACT = Exact()


class Tape(Operations):
    """Records operations, so that `backward` can find the gradients of their inputs.

    With `thorough`, it finds those of constants too, for an encoder that learns from them.
    """

    def __init__(self, random: "np.random.Generator", *, thorough: bool = False):
        self._random, self._thorough = random, thorough
        # Holding each array keeps its id from being used again.
        self._steps: list[tuple[Floats, Floats, Callable[[Floats], Any]]] = []
        self._gradients: dict[int, Floats] = {}
        self._picks: list[tuple[Floats, Indices, Floats]] = []

    def backward(self, *seeds: tuple[Floats, Floats]) -> None:
        """Start from outputs, each with the gradient of the loss by it."""
        self._gradients = {id(output): gradient for output, gradient in seeds}
        for output, source, rule in reversed(self._steps):
            if (above := self.gradient(output)) is not None:
                found, earlier = rule(above), self.gradient(source)
                self._gradients[id(source)] = found if earlier is None else earlier + found

    def gradient(self, x: Floats) -> Floats | None:
        """The gradient of the loss by x, or None if the loss does not depend on it."""
        return self._gradients.get(id(x))

    def row_gradients(self, table: Floats) -> Iterator[tuple[Indices, Floats]]:
        """For each time that rows were `picked` from a table, those rows and their gradient."""
        for source, rows, output in self._picks:
            if source is table and (gradient := self.gradient(output)) is not None:
                yield rows, gradient

    def _record(self, output: Floats, source: Floats, rule: Callable[[Floats], Any]) -> Floats:
        self._steps.append((output, source, rule))
        return output

    def product(self, x: Floats, matrix: Floats, *, constant: bool = False) -> Floats:
        output = super().product(x, matrix)
        if self._thorough or not constant:
            self._record(output, x, lambda above: above.dot(matrix.T))
        return self._record(output, matrix, x.T.dot)

    def add(self, x: Floats, y: Floats) -> Floats:
        output = self._record(super().add(x, y), x, lambda above: above)
        return self._record(output, y, lambda above: above.sum(axis=0) if y.ndim == 1 else above)

    def times(self, x: Floats, y: Floats) -> Floats:
        output = self._record(super().times(x, y), x, lambda above: above * y)
        return self._record(output, y, lambda above: above * x)

    def relu(self, x: Floats) -> Floats:
        return self._record(super().relu(x), x, lambda above: above * (x > 0))

    def beside(self, x: Floats, rows: Indices) -> Floats:
        return self._record(
            super().beside(x, rows),
            x,
            lambda above: _spread(rows.reshape(-1, 1), len(x)) @ above.reshape(rows.size, -1),
        )

    def summed(self, x: Floats, rows: Indices) -> Floats:
        output = super().summed(x, rows)
        return self._record(output, x, lambda above: _spread(rows.T, len(x)) @ above)

    def mixed(self, shares: Any, x: Floats) -> Floats:
        return self._record(super().mixed(shares, x), x, lambda above: shares.T @ above)

    def picked(self, table: Floats, rows: Indices) -> Floats:
        self._picks.append((table, rows, output := super().picked(table, rows)))
        return output

    def reshaped(self, x: Floats, width: int) -> Floats:
        return self._record(super().reshaped(x, width), x, lambda above: above.reshape(x.shape))

    def columns(self, x: Floats, part: slice) -> Floats:
        def widened(above: Floats) -> Floats:
            whole = np.zeros_like(x)
            whole[:, part] = above
            return whole

        return self._record(super().columns(x, part), x, widened)

    def dropout(self, x: Floats, rate: float) -> Floats:
        if not rate:
            return x
        # Random bytes cost a quarter of what random floats do.
        draws = self._random.bit_generator.random_raw(x.size // 8 + 1).view(np.uint8)
        cut = round(rate * 256)
        mask = (draws[: x.size].reshape(x.shape) >= cut).astype(np.float32)
        mask *= 256 / (256 - cut)
        return self._record(x * mask, x, lambda above: above * mask)

    def looked_up(self, table: Floats, rows: Indices, dropout: float) -> Floats:
        from scipy.sparse import csr_array

        kept = (rows.T > 0) & (self._random.random(rows.T.shape, np.float32) >= dropout)
        distinct, columns = np.unique(rows.T[kept], return_inverse=True)
        shares = np.full(len(columns), 1 / (1 - dropout), np.float32)
        starts = np.append(0, kept.sum(axis=1).cumsum())
        matrix = csr_array((shares, columns, starts), shape=(len(kept), len(distinct)))
        return self.mixed(matrix, self.picked(table, distinct))


def _spread(rows: Indices, height: int) -> Any:
    """The sparse matrix whose column i has a one in each row that `rows[i]` names."""
    from scipy.sparse import csc_array

    count, each = rows.shape
    parts = np.ones(rows.size, np.float32), rows.ravel(), np.arange(0, rows.size + 1, each)
    return csc_array(parts, shape=(height, count))
