"""Several networks that learn apart and score together, so that each one's accidents cancel.

They share the features that they know. In the weights, `keys/TABLE` lists those features' hashes
in order, and `N/NAME` is one of network N's arrays.
"""

import itertools
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from cg_neo4j.learning.arrays import Floats, Weights
from cg_neo4j.learning.descent import Optimiser, planned
from cg_neo4j.learning.tape import Operations, Tape
from cg_neo4j.progress import Progress
from cg_neo4j.subnets import likelihood, network
from cg_neo4j.subnets.likelihood import Exercise
from cg_neo4j.subnets.network import QueryNetwork
from cg_neo4j.subnets.problems import Bags, QueryProblem
from cg_neo4j.subnets.vectors import PAIR_WIDTH, PLACED_WIDTH, TOKEN_WIDTH

VIEWS = (TOKEN_WIDTH, PLACED_WIDTH, PLACED_WIDTH)
"""How much of a token's vector each network reads. Those that miss what the word means by itself
lean on its place, and so do better on new topics."""
ROW_FACTOR = 200
"""A feature's row moves at so many times the learning rate, since it moves seldom."""

_TABLES = ("token_features", "candidate_features")


class Regimen(NamedTuple):
    """The arguments of `planned`."""

    batch: int
    epochs: int
    least_steps: int
    rate: float


def initial() -> Weights:
    weights: dict[str, Any] = {f"keys/{table}": np.zeros(0, np.uint32) for table in _TABLES}
    for number, width in enumerate(VIEWS):
        drawn = network.initial(width, PAIR_WIDTH, np.random.default_rng(number))
        weights |= {f"{number}/{name}": array for name, array in drawn.items()}
    return weights


def scorer(weights: Weights) -> Callable[[QueryProblem], Floats]:
    """The mean outputs for the candidates of one query, which may come in several problems."""
    networks = [QueryNetwork(member, Operations()) for member in _members(weights)]
    played: list[Floats] = []

    def outputs(problem: QueryProblem) -> Floats:
        batch = [_indexed(weights, problem)]
        played[:] = played or [each.played(batch) for each in networks]
        own = [each.outputs(batch, rows) for each, rows in zip(networks, played, strict=True)]
        return np.asarray(np.mean(own, axis=0))

    return outputs


def trained(
    start: Weights, drill: Sequence[Exercise], regimen: Regimen, progress: Progress
) -> Weights:
    """New weights. `drill` lists an exercise as many times as an epoch should take it."""
    keys = {}
    for table in _TABLES:
        features = np.concatenate([getattr(each.problem, table).members for each in drill])
        seen, counts = np.unique(features, return_counts=True)
        # Key 0 gives unknown features a row to point at, even if no feature is seen twice.
        keys[table] = np.union1d(start[f"keys/{table}"], np.append(seen[counts > 1], np.uint32(0)))
    weights = _rekeyed(start, keys)
    drill = [each._replace(problem=_indexed(weights, each.problem)) for each in drill]
    done = itertools.count(1)

    def report(_: int, steps: int) -> None:
        progress("Learning query subnets", next(done), steps * len(VIEWS))

    for number, member in enumerate(_members(weights)):
        random = np.random.default_rng(number)
        plan = planned(drill, *regimen, random)
        optimiser = Optimiser(member, row_factor=ROW_FACTOR)
        optimiser.descend(plan, partial(differentiate, member), random, report)
    return weights


def differentiate(member: Weights, batch: Sequence[Exercise], tape: Tape) -> None:
    """Leave on the tape the gradients of the batch's negative log-likelihood."""
    forward, problems = QueryNetwork(member, tape), [each.problem for each in batch]
    outputs = forward.outputs(problems, forward.played(problems))
    tape.backward((outputs, likelihood.gradient(batch, outputs)))


def is_mistaken(weights: Weights, exercise: Exercise) -> bool:
    """Whether a keyword, form or edge of an example is thought less likely than not."""
    errors = likelihood.gradient([exercise], scorer(weights)(exercise.problem))
    return bool(errors.min() < -0.5)


def between(start: Weights, end: Weights, share: float) -> Weights:
    """The weights at that share of the way to those that were `trained` from them."""
    before = _rekeyed(start, {table: end[f"keys/{table}"] for table in _TABLES})
    return {
        name: array if name.startswith("keys/") else share * array + (1 - share) * before[name]
        for name, array in end.items()
    }


def pruned(weights: Weights, tokens: int, candidates: int) -> Weights:
    """The weights with so many features of each kind: those whose rows are the largest."""
    keys = {}
    for table, limit in zip(_TABLES, (tokens, candidates), strict=True):
        sizes = np.sum([np.square(each[table]).sum(axis=1) for each in _members(weights)], axis=0)
        keys[table] = np.sort(weights[f"keys/{table}"][np.argsort(-sizes, kind="stable")[:limit]])
    return _rekeyed(weights, keys)


def _members(weights: Weights) -> list[dict[str, Any]]:
    """Each network's arrays, which are not copied."""
    prefixes = (f"{number}/" for number in range(len(VIEWS)))
    return [
        {key.removeprefix(own): array for key, array in weights.items() if key.startswith(own)}
        for own in prefixes
    ]


def _rekeyed(start: Weights, keys: Mapping[str, Any]) -> Weights:
    """A copy of the weights that knows these features. A new one has a row of zeros."""
    weights = {name: array.copy() for name, array in start.items()}
    for table, wanted in keys.items():
        _, old, new = np.intersect1d(start[f"keys/{table}"], wanted, return_indices=True)
        weights[f"keys/{table}"] = wanted
        for name in (f"{number}/{table}" for number in range(len(VIEWS))):
            weights[name] = np.zeros((len(wanted), start[name].shape[1]), np.float32)
            weights[name][new] = start[name][old]
    return weights


def _indexed(weights: Weights, problem: QueryProblem) -> QueryProblem:
    """The problem with its features as rows of the tables. Unknown ones weigh nothing."""

    def known(table: str) -> Bags:
        bags, keys = getattr(problem, table), weights[f"keys/{table}"]
        rows = np.searchsorted(keys, bags.members) % len(keys)
        return Bags(bags.sizes, rows.astype(np.int32), bags.weights * (keys[rows] == bags.members))

    tokens, candidates = map(known, _TABLES)
    return problem._replace(token_features=tokens, candidate_features=candidates)
