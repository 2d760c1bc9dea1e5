"""The kind model: log-linear in a word's templates, its vector and its neighbours' vectors.

From a few thousand words this generalises better than the network does.
"""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from cg_neo4j.agent.learner import templates
from cg_neo4j.agent.learner.features import Words
from cg_neo4j.agent.learner.pairs import KINDS, LEFT_OUT
from cg_neo4j.agent.learner.training import Lesson
from cg_neo4j.learning.arrays import Floats, Indices, Weights, softmax
from cg_neo4j.learning.descent import minimum
from cg_neo4j.learning.layout import Layout
from cg_neo4j.learning.tape import EXACT

# About the mean of p(1 - p) over the words, once they are fitted.
_CURVATURE = 0.04
_ITERATIONS = 25
_NEGLIGIBLE = 1e-3


class KindModel:
    """Logits for each word's label. A label that no example had gets the logit 0."""

    def __init__(self, weights: Weights):
        self.weights = dict(weights)
        self.table = np.zeros((templates.SLOTS, len(KINDS)), np.float32)
        self.table[weights["filled"]] = weights["slots"]
        self._absence = _absence(weights["lacking"])
        self._vectors = np.hstack(list(weights["vectors"]))

    def logits(self, words: Words) -> Floats:
        logits = EXACT.summed(self.table, templates.slots(words).T) + self.weights["bias"]
        centred = words.vectors - self.weights["mean"]
        own, before, after = np.hsplit(EXACT.product(centred, self._vectors), 3)
        follows = words.layout.before[1:, None] > 0
        logits += own
        logits[1:] += before[:-1] * follows
        logits[:-1] += after[1:] * follows
        return logits

    @classmethod
    def fit(cls, lessons: Sequence[Lesson], prior: Self | None) -> Self:
        """With a `prior`, the lessons are fitted as corrections to what it gives.

        How far to trust it is fitted too, so it counts for less in another notation.
        """
        if prior is None:
            mean = np.concatenate([each.words.vectors for each in lessons]).mean(axis=0)
        else:
            mean = prior.weights["mean"]
        counts = np.array([np.bincount(each.labels, None, len(KINDS)) for each in lessons])
        lacking = np.append((counts == 0).sum(axis=0), len(lessons))
        lacking += prior.weights["lacking"] if prior else 0
        return cls(Problem(lessons, mean, prior).weights() | {"lacking": lacking})

    def conditioned(self, kinds: Floats, layout: Layout) -> Floats:
        """The words' probabilities, given that few sentences lack a concept or a relation.

        Words are scored one by one, so each word of a headline may pass for a noun.
        """
        lacking = np.multiply.reduceat(1 - kinds, layout.starts) * (1 - self._absence)
        for label, lost in enumerate(lacking.take(layout.group, axis=0).T):
            if len(rows := np.flatnonzero(lost > _NEGLIGIBLE)):
                before = kinds[rows, label]
                own = np.minimum(before / (1 - lost[rows]), 1)
                kinds = kinds.copy()
                kinds[rows] *= ((1 - own) / (1 - before))[:, None]
                kinds[rows, label] = own
        return kinds


def _absence(counts: Indices) -> Floats:
    """For each label, the factor on the probability of the labellings that lack it.

    `counts` says how many examples lacked each label, and then how many there were.
    """
    lacking = counts[:-1] / counts[-1]
    factors: Floats = np.minimum(0.1 + 20 * lacking, 1).astype(np.float32)
    factors[LEFT_OUT] = 1
    return factors


def _variances(slots: int, width: int, words: int) -> Floats:
    """The variance of the Gaussian prior on each row of unknowns.

    With few words, the vectors are trusted more and the templates less: the vectors know words
    that the examples lack.
    """
    scarcity = min(max(9000 / words, 1), 16)
    slot = 0.1 * scarcity**-0.2
    own = 0.01 * scarcity**0.45
    neighbour, bias, trust = own / 4, 1.0, 0.02
    return np.repeat([slot, own, neighbour, bias, trust], [slots, width, 2 * width, 1, 1])


class Problem:
    """One convex problem. Its unknowns are scaled to like curvature, so L-BFGS needs few steps.

    They have a column for each label that is taught. Their rows are the filled slots; the vector
    of a word, of the one before and of the one after; the bias; and the trust in the `prior`,
    which is 1 more than that row's sum.
    """

    def __init__(self, lessons: Sequence[Lesson], mean: Floats, prior: KindModel | None):
        from scipy.sparse import csr_array

        self._mean, self._prior = mean, prior
        labels = np.concatenate([each.labels for each in lessons])
        self._truth = np.eye(len(KINDS), dtype=np.float32)[labels]
        taught = self._truth.any(axis=0)
        self._taught = taught if prior is None else taught | (prior.weights["taught"] > 0)
        self._truth = self._truth[:, self._taught]
        # Dice is a mean over sentences and kinds, so a word matters more where few share its kind.
        fellows = np.concatenate([np.bincount(each.labels)[each.labels] for each in lessons])
        importance = fellows.astype(np.float32) ** -0.5
        self._importance = importance / importance.mean()

        taken = np.concatenate([templates.slots(each.words) for each in lessons])
        self._filled, columns = np.unique(taken.ravel(), return_inverse=True)
        starts = np.arange(0, taken.size + 1, templates.COUNT)
        self._design = csr_array((np.ones(taken.size, np.float32), columns, starts))
        self._vectors = np.concatenate([each.words.vectors for each in lessons]) - mean
        # Whether each word but the first has the word before it in its own sentence.
        self._follows = np.concatenate([np.arange(len(e.labels)) > 0 for e in lessons])[1:, None]
        self._offsets = np.zeros_like(self._truth)
        if prior is not None:
            logits = [prior.logits(each.words) for each in lessons]
            self._offsets = np.concatenate(logits)[:, self._taught]

        variances = _variances(len(self._filled), len(mean), len(labels))
        squares = np.square(self._vectors).sum(axis=0)
        spread = np.concatenate(
            [np.bincount(columns), np.tile(squares, 3), [len(labels), 4 * len(labels)]]
        )
        self._precisions = (1 / variances)[:, None].astype(np.float32)
        self._scale = ((1 / variances + _CURVATURE * spread) ** -0.5)[:, None].astype(np.float32)
        self.size = len(variances) * self._truth.shape[1]

    def weights(self) -> dict[str, Any]:
        found = minimum(self.loss, self.size, _ITERATIONS)
        unknowns = np.zeros((len(self._scale), len(KINDS)), np.float32)
        unknowns[:, self._taught] = self._unscaled(found)
        slots, vectors, bias, trust = self._parts(unknowns)
        filled = self._filled
        if self._prior is not None:
            before = self._prior.weights
            vectors += trust * before["vectors"]
            bias += trust * before["bias"]
            table = trust * self._prior.table
            table[filled] += slots
            filled = np.flatnonzero(table.any(axis=1))
            slots = table[filled]
        return {
            "filled": filled.astype(np.int32),
            "slots": slots,
            "vectors": vectors,
            "bias": bias,
            "mean": self._mean,
            "taught": self._taught.astype(np.float32),
        }

    def _unscaled(self, flat: Any) -> Floats:
        unknowns: Floats = flat.reshape(len(self._scale), -1).astype(np.float32) * self._scale
        return unknowns

    def _parts(self, unknowns: Floats) -> tuple[Floats, Floats, Floats, float]:
        count = len(self._filled)
        vectors = unknowns[count:-2].reshape(3, len(self._mean), unknowns.shape[1])
        return unknowns[:count], vectors, unknowns[-2], 1 + float(unknowns[-1].sum())

    def loss(self, flat: Any) -> tuple[float, Any]:
        """The negative log posterior of the scaled unknowns, and its gradient."""
        unknowns = self._unscaled(flat)
        slots, vectors, bias, trust = self._parts(unknowns)
        own, before, after = np.hsplit(self._vectors @ np.hstack(list(vectors)), 3)
        logits = self._design @ slots + own + bias + trust * self._offsets
        logits[1:] += before[:-1] * self._follows
        logits[:-1] += after[1:] * self._follows
        probabilities = softmax(logits)
        errors = (probabilities - self._truth) * self._importance[:, None]
        passed = np.zeros((len(errors), 3, errors.shape[1]), np.float32)
        passed[:, 0] = errors
        passed[:-1, 1], passed[1:, 2] = errors[1:] * self._follows, errors[:-1] * self._follows
        dense = self._vectors.T @ passed.reshape(len(errors), -1)
        by_trust = np.full(errors.shape[1], (errors * self._offsets).sum())
        gradient = np.vstack(
            [self._design.T @ errors, *np.hsplit(dense, 3), errors.sum(0), by_trust]
        )
        pull = unknowns * self._precisions
        likelihood = np.log(probabilities[self._truth > 0] + 1e-30).astype(float) @ self._importance
        value = (unknowns * pull).sum(dtype=float) / 2 - likelihood
        return float(value), ((gradient + pull) * self._scale).ravel().astype(float)
