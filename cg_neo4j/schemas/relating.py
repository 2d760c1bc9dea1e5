"""Which taught relations hold between two mentions: a logistic regression for each property.

The properties share one more set of weights, which learns what any related pair looks like.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from cg_neo4j.learning.arrays import sigmoid
from cg_neo4j.schemas.linear import Design, Features, Linear, Scores, fitted
from cg_neo4j.schemas.pairs import End, Paired

#: The last two weigh the named features, and the weights that all properties share.
_PENALTY, _STEPS, _NAMES, _SHARED = 1.5, 20, 0.5, 0.6
#: How much of a pair's scores come from the other pairs that its two lists make.
_LISTED = 0.7
FOLDS = 3
#: The thresholds that are tried. The usual one stands where the examples do not speak against it.
_THRESHOLDS, _USUAL = np.arange(0.1, 0.625, 0.05), 0.25
#: What a step of 0.1 from the usual threshold must gain in F1, times the root of the relations.
_PROOF = 0.1


class Signature(NamedTuple):
    """The types that the examples have at either end of a property. It joins no others."""

    property: str
    subjects: list[str]
    objects: list[str]

    def fits(self, subject: End, object_: End) -> bool:
        return subject.type in self.subjects and object_.type in self.objects


class Judged(NamedTuple):
    """A sentence's pairs, with a column for each property: whether it holds, and its weight.

    A weight of 0 is for what an example leaves open. `example` is the number of the one that the
    sentence is from, or was made from. Only `whole` examples show how often a pair is related.
    """

    paired: Paired
    features: Features
    truths: Scores
    weights: Scores
    example: int
    whole: bool


@dataclass(frozen=True)
class Relater:
    """`threshold` is the least chance that gave the best F1 on examples that were held out."""

    model: Linear
    threshold: float

    @classmethod
    def fit(cls, judged: Sequence[Judged]) -> Self:
        return cls(_fitted(judged), _threshold(judged))

    def chances(self, paired: Paired) -> Scores:
        """A row for each pair, and a column for each property."""
        return _chances(self.model, paired, paired.features())

    def reasons(self, paired: Paired, pair: tuple[int, int], column: int) -> list[str]:
        """The named features that speak for a property, the weightiest first."""
        names = paired.features().names[paired.pairs.index(pair)]
        weights = dict(zip(names, _own(self.model.weights_of(names))[:, column], strict=True))
        return sorted((name for name in weights if weights[name] > 0), key=lambda n: -weights[n])


def _chances(model: Linear, paired: Paired, features: Features) -> Scores:
    scores, ends, lists = _own(model.scores(features)), paired.ends, paired.lists
    known: dict[object, int] = {}
    keys = ((lists[a], lists[b], ends[a].type, ends[b].type, a < b) for a, b in paired.pairs)
    groups = [known.setdefault(key, len(known)) for key in keys]
    sums = np.zeros((len(known), scores.shape[1]))
    np.add.at(sums, groups, scores)
    means = sums / np.bincount(groups)[:, None]
    return sigmoid(scores + _LISTED * (means[groups] - scores))


def _own(scores: Scores) -> Scores:
    return scores[:, :-1] + _SHARED * scores[:, -1:]


def _fitted(judged: Sequence[Judged]) -> Linear:
    truths = np.vstack([each.truths for each in judged])
    weights = np.vstack([each.weights for each in judged])

    def loss(scores: list[Scores]) -> tuple[float, list[Scores]]:
        own = _own(scores[0])
        slopes = weights * (sigmoid(own) - truths)
        value = (weights * (np.logaddexp(0, own) - truths * own)).sum(dtype=np.float64)
        return float(value), [np.c_[slopes, _SHARED * slopes.sum(axis=1)]]

    features = Features.joined([each.features for each in judged])
    return fitted([Design(features, truths.shape[1] + 1, _NAMES)], loss, _PENALTY, _STEPS)[0]


def _threshold(judged: Sequence[Judged]) -> float:
    right, given, wanted = np.zeros(len(_THRESHOLDS)), np.zeros(len(_THRESHOLDS)), 0.0
    for fold in range(FOLDS):
        taught = [each for each in judged if each.example % FOLDS != fold]
        tested = [each for each in judged if each.example % FOLDS == fold and each.whole]
        if not all(any(each.truths.any() for each in own) for own in (taught, tested)):
            return _USUAL
        model = _fitted(taught)
        for paired, features, truths, weights, *_ in tested:
            passes = _chances(model, paired, features) >= _THRESHOLDS[:, None, None]
            right += (passes * weights * truths).sum(axis=(1, 2))
            given += (passes * weights).sum(axis=(1, 2))
            wanted += float((weights * truths).sum())
    doubt = 10 * _PROOF * abs(_THRESHOLDS - _USUAL) / wanted**0.5
    return round(float(_THRESHOLDS[np.argmax(2 * right / (given + wanted) - doubt)]), 2)
