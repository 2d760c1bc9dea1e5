"""How far a mean score could move on another sample of sentences."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

RESAMPLES = 2000


class Estimate(NamedTuple):
    """A mean, and the ends of its 95% interval."""

    mean: float
    low: float
    high: float


def estimate(values: Sequence[float], groups: Sequence[str], seed: int = 0) -> Estimate:
    """The percentile bootstrap of a mean of at least one value.

    Values with the same entry in `groups`, such as the scores of one sentence, are not independent,
    so they are drawn together.
    """
    numbers = {group: number for number, group in enumerate(sorted(set(groups)))}
    members = [numbers[group] for group in groups]
    sums, sizes = np.bincount(members, weights=values), np.bincount(members)
    twister = np.random.RandomState(seed % 2**32)
    draws = (twister.randint(len(sums), size=len(sums)) for _ in range(RESAMPLES))
    means = [sums[draw].sum() / sizes[draw].sum() for draw in draws]
    low, high = np.percentile(means, [2.5, 97.5])
    return Estimate(float(np.mean(values)), float(low), float(high))
