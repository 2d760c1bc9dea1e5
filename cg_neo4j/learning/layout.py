"""Several sentences as one array, so that NumPy is called once for them all."""

from collections.abc import Sequence

import numpy as np

from cg_neo4j.learning.arrays import Indices


class Layout:
    """Where each item stands, when groups of the given sizes lie end to end.

    `group` is each item's group. `before` and `after` count its fellows on either side.
    """

    def __init__(self, sizes: Sequence[int] | Indices):
        self.sizes = np.asarray(sizes, np.intp)
        self.ends = self.sizes.cumsum()
        self.starts = self.ends - self.sizes
        self.group = np.arange(len(self.sizes)).repeat(self.sizes)
        self.items = np.arange(len(self.group))
        self.before = self.items - self.starts.take(self.group)
        self.after = self.ends.take(self.group) - 1 - self.items

    def neighbours(self) -> Indices:
        """For each item, the one before, itself and the one after. It stands in for a lack."""
        items = self.items
        return np.stack([items - (self.before > 0), items, items + (self.after > 0)], axis=1)

    def slices(self) -> list[slice]:
        return list(map(slice, self.starts.tolist(), self.ends.tolist()))
