"""A small neural network that scores candidates, such as keywords and edges, over tokens.

Each token gets a state from its features and its vector, and then from its neighbours' states. A
candidate is described by its own features, and by the states of the tokens that play a role in it.
"""

from collections.abc import Sequence

import numpy as np

from cg_neo4j.learning.arrays import Floats, Weights
from cg_neo4j.learning.layout import Layout
from cg_neo4j.learning.tape import Operations, Tape
from cg_neo4j.subnets.problems import ROLES, Bags, QueryProblem

STATE = 96
HIDDEN = 48
OUTPUTS = 5
VECTOR_DROPOUT = 0.4
FEATURE_DROPOUT = 0.3
STATE_DROPOUT = 0.15

# The columns past the hidden units go straight to the outputs, as in a linear model.
_WIDTH = HIDDEN + OUTPUTS


def initial(token_width: int, pair_width: int, random: np.random.Generator) -> dict[str, Floats]:
    """Weights that know no feature yet. They read the first `token_width` of a token's numbers."""

    def dense(rows: int, columns: int, gain: float) -> Floats:
        drawn = random.standard_normal((rows, columns), np.float32)
        return np.asarray(drawn * (gain / rows**0.5))

    return {
        "token_vectors": dense(token_width, STATE, 0.5),
        "neighbours": dense(3 * STATE, STATE, 0.5),
        "earlier": dense(STATE, STATE, 0.5),
        "later": dense(STATE, STATE, 0.5),
        "roles": dense(STATE, ROLES * _WIDTH, 0.3),
        "pair_vectors": dense(pair_width, _WIDTH, 0.1),
        "outputs": dense(HIDDEN, OUTPUTS, 1.0),
        "token_features": np.zeros((0, STATE), np.float32),
        "candidate_features": np.zeros((0, _WIDTH), np.float32),
    }


class QueryNetwork:
    """The forward pass over a batch of problems, whose features are rows of the tables."""

    def __init__(self, weights: Weights, operations: Operations) -> None:
        self._weights, self._do = weights, operations

    def played(self, batch: Sequence[QueryProblem]) -> Floats:
        """What each token adds to a candidate in each role, a row for each token and role."""
        do, weights = self._do, self._weights
        read = weights["token_vectors"]
        vectors = np.concatenate([problem.token_vectors[:, : len(read)] for problem in batch])
        own = do.add(
            self._looked_up("token_features", [problem.token_features for problem in batch]),
            do.product(do.dropout(vectors, VECTOR_DROPOUT), read, constant=True),
        )
        own = do.dropout(do.relu(own), STATE_DROPOUT)
        neighbours = Layout([len(problem.token_vectors) for problem in batch]).neighbours()
        # Whether two words make one term depends on the pair, which a sum cannot express.
        bond = do.times(
            do.product(do.beside(own, neighbours[:, :1]), weights["earlier"]),
            do.product(own, weights["later"]),
        )
        context = do.add(do.product(do.beside(own, neighbours), weights["neighbours"]), bond)
        states = do.add(own, do.dropout(do.relu(context), STATE_DROPOUT))
        return do.reshaped(do.product(states, weights["roles"]), _WIDTH)

    def outputs(self, batch: Sequence[QueryProblem], played: Floats) -> Floats:
        """A row for each candidate."""
        do, weights = self._do, self._weights
        tokens = Layout([len(problem.token_vectors) for problem in batch])
        candidates = Layout([len(problem.roles.sizes) for problem in batch])
        pairs = np.zeros((len(candidates.items), len(weights["pair_vectors"])), np.float32)
        roles = []
        for problem, start, end in zip(batch, tokens.starts, candidates.ends, strict=True):
            pairs[end - len(problem.pair_vectors) : end] = problem.pair_vectors
            roles.append(problem.roles._replace(members=problem.roles.members + start * ROLES))
        cast = Bags.joined(roles)
        total = do.add(
            self._looked_up("candidate_features", [p.candidate_features for p in batch]),
            do.mixed(cast.matrix(len(played)) if isinstance(do, Tape) else cast, played),
        )
        total = do.add(total, do.product(pairs, weights["pair_vectors"], constant=True))
        hidden = do.relu(do.columns(total, slice(HIDDEN)))
        direct = do.columns(total, slice(HIDDEN, None))
        return do.add(do.product(hidden, weights["outputs"]), direct)

    def _looked_up(self, table: str, bags: Sequence[Bags]) -> Floats:
        do, joined = self._do, Bags.joined(bags)
        if not isinstance(do, Tape):
            return do.mixed(joined, self._weights[table])
        shares = do.dropout(joined.weights, FEATURE_DROPOUT)
        kept = shares > 0
        rows, columns = np.unique(joined.members[kept].astype(np.intp), return_inverse=True)
        sizes = np.add.reduceat(kept, joined.starts, dtype=np.int32)
        local = Bags(sizes, columns, shares[kept]).matrix(len(rows))
        return do.mixed(local, do.picked(self._weights[table], rows))
