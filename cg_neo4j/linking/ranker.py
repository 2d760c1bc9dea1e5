"""The chance of each option, where overlapping phrases exclude each other and "none" is a choice.

A small network scores each option, and leaving words unlinked scores 0. A choice of options of
which no two overlap is as likely as the exponential of their sum (a semi-Markov random field), and
an option's chance is that of all the choices that hold it. training/links.py fits ranker.json.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.linking.features import FEATURES
from cg_neo4j.linking.mentions import Option

Floats = NDArray[np.float64]

WEIGHTS = Path(__file__).with_suffix(".json")


class Ranker(NamedTuple):
    """A feature is held to the range that it had in training, from `low` to `high`."""

    low: Floats
    high: Floats
    direct: Floats
    hidden: Floats
    biases: Floats
    output: Floats
    bias: Floats

    def scores(self, rows: Sequence[Sequence[float]]) -> Floats:
        inputs = np.array(rows, float).reshape(-1, len(FEATURES)).clip(self.low, self.high)
        units = np.tanh(inputs @ self.hidden + self.biases)
        return np.asarray(inputs @ self.direct + units @ self.output + self.bias)


@cache
def fitted() -> Ranker:
    stored = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    table = np.array([stored["features"][name] for name in FEATURES])
    rest = (np.array(stored[name]) for name in ("biases", "output", "bias"))
    return Ranker(table[:, 0], table[:, 1], table[:, 2], table[:, 3:], *rest)


class Contests:
    """Some lines' options, in groups that overlap.

    Things, the ontology, and the names within names each contend among themselves.
    """

    def __init__(self, lines: Sequence[Sequence[Option]]):
        places = []
        self._count = 0
        for options in lines:
            own: dict[int, tuple[int, int, int]] = {}
            last, start, reach = None, 0, 0
            for layer, (first, stop), at in sorted(
                ((o.entry.kind != "thing", o.inner), o.span, at) for at, o in enumerate(options)
            ):
                if layer != last or first >= reach:
                    self._count, last, start, reach = self._count + 1, layer, first, stop
                reach = max(reach, stop)
                own[at] = self._count - 1, first - start, stop - start
            places += [own[at] for at in range(len(options))]
        self.group, self._first, self._stop = np.array(places, int).reshape(-1, 3).T
        self._length = int(self._stop.max(initial=0))
        self._ending = [np.flatnonzero(self._stop == at) for at in range(self._length + 1)]
        self._starting = [np.flatnonzero(self._first == at) for at in range(self._length + 1)]

    def chances(self, scores: Floats) -> tuple[Floats, Floats]:
        """Each option's chance, and the logarithm of each group's total: forward and backward."""
        group, first, stop = self.group, self._first, self._stop
        ahead, behind = np.zeros((2, self._length + 1, self._count))
        for at in range(1, self._length + 1):
            own, ahead[at] = self._ending[at], ahead[at - 1]
            np.logaddexp.at(ahead[at], group[own], ahead[first[own], group[own]] + scores[own])
        for at in reversed(range(self._length)):
            own, behind[at] = self._starting[at], behind[at + 1]
            np.logaddexp.at(behind[at], group[own], behind[stop[own], group[own]] + scores[own])
        totals = ahead[-1]
        return np.exp(ahead[first, group] + scores + behind[stop, group] - totals[group]), totals
