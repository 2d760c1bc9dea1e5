"""A small neural network that scores candidates, such as keywords and edges, over tokens.

Each token gets a state from its features and its vector, and then from its neighbours' states. A
candidate is described by its own features, and by the states of the tokens that play a role in it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from cg_neo4j.subnets.learner import Weights

Floats = NDArray[np.float32]

STATE = 128
HIDDEN = 64
OUTPUTS = 5
ROLES = 12
RATE = 0.002
TABLE_RATE = 0.25
VECTOR_DROPOUT = 0.4
FEATURE_DROPOUT = 0.3
STATE_DROPOUT = 0.15

# The columns past the hidden units go straight to the outputs, as in a linear model.
_WIDTH = HIDDEN + OUTPUTS
_TABLES = ("token_table", "candidate_table")


class Bags(NamedTuple):
    """Rows of weighted members, laid end to end."""

    sizes: NDArray[np.int32]
    members: NDArray[np.uint32]
    weights: Floats

    def matrix(self, columns: int) -> Any:
        starts = np.concatenate(([0], np.cumsum(self.sizes)), dtype=np.int32)
        rows = (self.weights, self.members.astype(np.int32), starts)
        return csr_array(rows, shape=(len(self.sizes), columns))


class QueryProblem(NamedTuple):
    """One query's tokens and candidates.

    Features are hashed. A member of `roles` is `token * ROLES + role`. `pair_vectors` belongs to
    the last candidates, one row each.
    """

    token_vectors: Floats
    token_features: Bags
    candidate_features: Bags
    roles: Bags
    pair_vectors: Floats


def initial(token_width: int, pair_width: int) -> Weights:
    """Weights that know no feature yet, for vectors of these widths."""
    random = np.random.default_rng(0)

    def dense(rows: int, columns: int, gain: float) -> Floats:
        drawn = random.standard_normal((rows, columns), np.float32)
        return np.asarray(drawn * (gain / max(rows, 1) ** 0.5))

    return {
        "token_vectors": dense(token_width, STATE, 0.5),
        "neighbours": dense(3 * STATE, STATE, 0.5),
        "roles": dense(STATE, ROLES * _WIDTH, 0.3),
        "pair_vectors": dense(pair_width, _WIDTH, 0.1),
        "outputs": dense(HIDDEN, OUTPUTS, 1.0),
        "token_table": np.zeros((0, STATE), np.float32),
        "token_table_keys": np.zeros(0, np.uint32),
        "candidate_table": np.zeros((0, _WIDTH), np.float32),
        "candidate_table_keys": np.zeros(0, np.uint32),
    }


def scores(weights: Weights, problem: QueryProblem) -> Floats:
    """Each candidate's outputs. Features that the weights do not know count for nothing."""
    return _Pass(weights, [_indexed(weights, problem)], None).outputs


@dataclass(frozen=True)
class Schedule:
    """The problems of each step, by position, and the share of the full learning rate."""

    steps: Sequence[Sequence[int]]
    pace: float = 1.0


def trained(
    start: Weights,
    problems: Sequence[QueryProblem],
    schedule: Schedule,
    gradient: Callable[[Sequence[int], Floats], Floats],
) -> Weights:
    """New weights, fitted by Adam for the layers and Adagrad for the feature tables.

    `gradient` gets a step's problems and their candidates' outputs, and gives the loss's gradient.
    """
    weights = _extended(start, problems)
    problems = [_indexed(weights, problem) for problem in problems]
    layers = [name for name in weights if not name.startswith(_TABLES)]
    means = {name: np.zeros_like(weights[name]) for name in layers}
    squares = {name: np.zeros_like(weights[name]) for name in layers}
    sums = {name: np.ones(len(weights[name]), np.float32) for name in _TABLES}
    random = np.random.default_rng(0)
    warm_up = min(len(schedule.steps) / 5, 20)
    for step, chosen in enumerate(schedule.steps, 1):
        forward = _Pass(weights, [problems[at] for at in chosen], random)
        slopes = forward.backward(gradient(chosen, forward.outputs))
        pace = schedule.pace * min(step / warm_up, 1 - (step - 1) / len(schedule.steps))
        for name in layers:
            means[name] += 0.1 * (slopes[name] - means[name])
            squares[name] += 0.01 * (slopes[name] ** 2 - squares[name])
            unbiased = (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
            weights[name] -= pace * RATE * unbiased * means[name] / (np.sqrt(squares[name]) + 1e-6)
        for name, rows in forward.rows.items():
            sums[name][rows] += np.einsum("ij,ij->i", slopes[name], slopes[name])
            weights[name][rows] -= slopes[name] * (
                pace * TABLE_RATE / sums[name][rows, None] ** 0.5
            )
    return weights


def _extended(start: Weights, problems: Sequence[QueryProblem]) -> Weights:
    """A copy of the weights, with a row of zeros for each new feature that is seen twice."""
    weights = {name: array.copy() for name, array in start.items()}
    features = zip(*((p.token_features, p.candidate_features) for p in problems), strict=True)
    for name, bags in zip(_TABLES, features, strict=True):
        seen, counts = np.unique(np.concatenate([b.members for b in bags]), return_counts=True)
        keys = weights[f"{name}_keys"] = np.union1d(start[f"{name}_keys"], seen[counts > 1])
        weights[name] = np.zeros((len(keys), start[name].shape[1]), np.float32)
        weights[name][np.searchsorted(keys, start[f"{name}_keys"])] = start[name]
    return weights


def _indexed(weights: Weights, problem: QueryProblem) -> QueryProblem:
    """The problem with the known features alone, as rows of the tables."""

    def known(bags: Bags, keys: NDArray[np.uint32]) -> Bags:
        rows = np.searchsorted(keys, bags.members)
        kept = rows < len(keys)
        kept[kept] = keys[rows[kept]] == bags.members[kept]
        owners = np.repeat(np.arange(len(bags.sizes)), bags.sizes)[kept]
        sizes = np.bincount(owners, minlength=len(bags.sizes)).astype(np.int32)
        return Bags(sizes, rows[kept].astype(np.uint32), bags.weights[kept])

    return problem._replace(
        token_features=known(problem.token_features, weights["token_table_keys"]),
        candidate_features=known(problem.candidate_features, weights["candidate_table_keys"]),
    )


def _joined(bags: Sequence[Bags]) -> Bags:
    return Bags(*(np.concatenate(parts) for parts in zip(*bags, strict=True)))


class _Pass:
    """A forward pass over a batch, which keeps what the backward pass needs.

    With `random`, inputs and states are dropped out.
    """

    def __init__(
        self, weights: Weights, batch: Sequence[QueryProblem], random: np.random.Generator | None
    ) -> None:
        self.weights, self.random = weights, random
        self.rows: dict[str, NDArray[np.uint32]] = {}
        self.features: dict[str, Any] = {}
        starts = np.cumsum([0] + [len(problem.token_vectors) for problem in batch])
        self.follows = np.ones((starts[-1], 1), np.float32)
        self.follows[starts[:-1]] = 0

        self.vectors = np.concatenate([problem.token_vectors for problem in batch])
        self.vectors *= self._mask(self.vectors.shape, VECTOR_DROPOUT)
        own = self._looked_up("token_table", [problem.token_features for problem in batch])
        own += self.vectors @ weights["token_vectors"]
        # With no vectors every state starts at 0, where it must still have a slope.
        self.own_gate = (own >= 0) * self._mask(own.shape, STATE_DROPOUT)
        own *= self.own_gate
        before, after = np.roll(own, 1, 0) * self.follows, np.roll(own * self.follows, -1, 0)
        self.window = np.hstack((before, own, after))
        context = self.window @ weights["neighbours"]
        self.context_gate = (context > 0) * self._mask(context.shape, STATE_DROPOUT)
        self.states = own + context * self.context_gate

        shifted = [
            problem.roles._replace(members=problem.roles.members + int(start) * ROLES)
            for problem, start in zip(batch, starts, strict=False)
        ]
        self.roles = _joined(shifted).matrix(starts[-1] * ROLES)
        ends = np.cumsum([len(problem.roles.sizes) for problem in batch])
        self.paired = np.concatenate(
            [np.arange(end - len(p.pair_vectors), end) for p, end in zip(batch, ends, strict=True)]
        )
        self.pairs = np.concatenate([problem.pair_vectors for problem in batch])
        total = self._looked_up("candidate_table", [p.candidate_features for p in batch])
        total += self.roles @ (self.states @ weights["roles"]).reshape(-1, _WIDTH)
        total[self.paired] += self.pairs @ weights["pair_vectors"]
        self.hidden = np.maximum(total[:, :HIDDEN], 0)
        self.outputs: Floats = self.hidden @ weights["outputs"] + total[:, HIDDEN:]

    def _mask(self, shape: tuple[int, ...], dropout: float) -> Floats:
        if self.random is None:
            return np.ones((), np.float32)
        kept = self.random.integers(256, size=shape, dtype=np.uint8) >= round(256 * dropout)
        return kept * np.float32(1 / (1 - dropout))

    def _looked_up(self, table: str, bags: Sequence[Bags]) -> Floats:
        sizes, members, values = _joined(bags)
        self.rows[table], columns = np.unique(members, return_inverse=True)
        values = values * self._mask(values.shape, FEATURE_DROPOUT)
        local = Bags(sizes, columns.astype(np.uint32), values)
        self.features[table] = local.matrix(len(self.rows[table]))
        return np.asarray(self.features[table] @ self.weights[table][self.rows[table]])

    def backward(self, slope: Floats) -> dict[str, Floats]:
        """The gradient of each layer, and of the tables' rows that the batch uses."""
        weights = self.weights
        total = np.hstack(((slope @ weights["outputs"].T) * (self.hidden > 0), slope))
        played = (self.roles.T @ total).reshape(len(self.states), -1)
        states = played @ weights["roles"].T
        context = states * self.context_gate
        before, own, after = np.hsplit(context @ weights["neighbours"].T, 3)
        own = own + np.roll(before * self.follows, -1, 0) + np.roll(after, 1, 0) * self.follows
        own = (own + states) * self.own_gate
        return {
            "outputs": self.hidden.T @ slope,
            "pair_vectors": self.pairs.T @ total[self.paired],
            "candidate_table": self.features["candidate_table"].T @ total,
            "roles": self.states.T @ played,
            "neighbours": self.window.T @ context,
            "token_table": self.features["token_table"].T @ own,
            "token_vectors": self.vectors.T @ own,
        }
