"""The arrays that learners pass about, and the two ways from logits to probabilities."""

from collections.abc import Mapping
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]
Weights = Mapping[str, NDArray[Any]]

Logits = TypeVar("Logits", bound=NDArray[np.floating[Any]])


def softmax(logits: Logits) -> Logits:
    """Along the last axis."""
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    probabilities: Logits = powers / powers.sum(axis=-1, keepdims=True)
    return probabilities


def sigmoid(logits: Logits) -> Logits:
    return cast(Logits, 0.5 + 0.5 * np.tanh(0.5 * logits))
