"""A network with one hidden layer, sized and stopped as section 2.3.4 says."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from cg_neo4j.agent.controllers.actions import Flags, Floats, Integers

ALPHA = 12
MAX_EPOCHS = 40
MIN_NEURONS = 4
MAX_NEURONS = 512
"""Where growing stops, even if validation still improves."""

_BATCH = 256
_PATIENCE = 3
_MIN_GAIN = 1e-4
_VALIDATION_SHARE = 5
# A few samples are repeated, so that an epoch has enough steps to show whether it helped.
_MIN_EPOCH = 4096


def neurons(samples: int, inputs: int) -> int:
    """Equation 8, for one output."""
    return max(MIN_NEURONS, round(samples / (ALPHA * (inputs + 1))))


@dataclass(frozen=True, slots=True)
class Samples:
    """Candidate edges: each one's inputs, whether it was drawn, and its sentence's number."""

    inputs: Floats
    drawn: Flags
    sentences: Integers

    def __len__(self) -> int:
        return len(self.drawn)

    def __getitem__(self, rows: Flags | Integers) -> Self:
        return type(self)(self.inputs[rows], self.drawn[rows], self.sentences[rows])


@dataclass(frozen=True, slots=True)
class Perceptron:
    """Fitted weights and biases, of the hidden layer and then of the output."""

    weights: list[Floats]
    biases: list[Floats]

    @property
    def size(self) -> int:
        return len(self.biases[0])

    def __call__(self, inputs: Floats) -> Floats:
        """The probability of an edge for each row."""
        # A long sentence has many candidates, but few distinct rows.
        rows, places = np.unique(inputs, axis=0, return_inverse=True)
        logits = np.empty(len(rows))
        for start in range(0, len(rows), _MIN_EPOCH):
            block = slice(start, start + _MIN_EPOCH)
            hidden = np.maximum(rows[block] @ self.weights[0] + self.biases[0], 0)
            logits[block] = hidden @ self.weights[1][:, 0] + self.biases[1][0]
        return np.asarray((1 + np.tanh(logits[places.ravel()] / 2)) / 2)

    def error(self, samples: Samples) -> float:
        """The mean square error."""
        return float(np.mean((self(samples.inputs) - samples.drawn) ** 2))


def fit(samples: Samples, seed: int, grown: bool = False) -> Perceptron:
    """Train on some samples, with the size of equation 8 or one that is `grown`.

    Growing doubles the hidden layer while the validation error falls. Every fifth sentence is
    held out for validation; under five sentences, the training samples serve.
    """
    ranks = np.unique(samples.sentences, return_inverse=True)[1]
    held = ranks % _VALIDATION_SHARE == _VALIDATION_SHARE - 1
    training, validation = samples[~held], samples[held] if held.any() else samples
    if not grown:
        return _trained(training, validation, neurons(*training.inputs.shape), seed)[0]
    best, error = _trained(training, validation, MIN_NEURONS, seed)
    while best.size < MAX_NEURONS:
        larger, larger_error = _trained(training, validation, 2 * best.size, seed)
        if larger_error > error - _MIN_GAIN:
            break
        best, error = larger, larger_error
    return best


def _trained(
    training: Samples, validation: Samples, size: int, seed: int
) -> tuple[Perceptron, float]:
    """The network after its best epoch, and its validation error."""
    from sklearn.neural_network import MLPClassifier
    from threadpoolctl import threadpool_limits

    epoch = training[np.arange(max(len(training), _MIN_EPOCH)) % len(training)]
    inputs = epoch.inputs.astype(np.float32)
    twister = np.random.RandomState(seed % 2**32)
    model = MLPClassifier((size,), batch_size=_BATCH, learning_rate_init=0.01, random_state=twister)
    history: list[tuple[Perceptron, float]] = []
    best = 0
    # Scikit-learn's own early stopping watches accuracy, and splits sentences between its parts.
    # One thread is quicker at this size, and sums in the same order on every machine.
    with threadpool_limits(1):
        while len(history) < min(MAX_EPOCHS, best + 1 + _PATIENCE):
            model.partial_fit(inputs, epoch.drawn, classes=[False, True])
            weights = [layer.astype(float) for layer in model.coefs_]
            network = Perceptron(weights, [layer.astype(float) for layer in model.intercepts_])
            history.append((network, network.error(validation)))
            if history[-1][1] < history[best][1] - _MIN_GAIN:
                best = len(history) - 1
    return history[best]
