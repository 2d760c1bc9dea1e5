"""The chance that a statement or an edge is right, and whether that is enough for an edge.

It is logistic in the features of `evidence` and in the reader's vectors of the main words.
training/confidence.py fits the weights in confidence.json.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.extraction.evidence import Clues, Features
from cg_neo4j.graph.readings import Pair, Statement
from cg_neo4j.reader import Analysis

WEIGHTS = Path(__file__).with_suffix(".json")
KINDS = ("statement", "edge")
#: The vectors' weights are whole numbers of this unit, so that their sums are exact in any order.
UNIT = 1e-4
#: The least confidence of an edge, by the words and marks of its sentence. A short one's edge is
#: at worst vague, and a long one's may be false. They were chosen on development news, so that nine
#: in ten of its edges are right and the plain facts of the seen pages stay.
LENGTHS, LEAST = (9, 13, 32), (0.45, 0.8, 0.95)


class Described(NamedTuple):
    """A statement with its clues, and those of each pair if it is a fact."""

    statement: Statement
    clues: Clues
    of_pairs: list[Clues | None]


def weighed(found: Sequence[Described], analysis: Analysis) -> tuple[Statement, ...]:
    """One sentence's statements, with their confidences and those of their pairs."""
    if not found:
        return ()
    products = analysis.vectors @ _directions()
    scores, totals = products.tolist(), products.sum(axis=0).tolist()

    def chance(kind: str, clues: Clues) -> float:
        first = KINDS.index(kind) * (len(clues.words) + 1)
        words = sum(scores[at][column] for column, at in enumerate(clues.words, first))
        sentence = totals[first + len(clues.words)] / len(scores)
        return _chance(_logit(kind, clues.features) + (words + sentence) * UNIT)

    def own(statement: Statement, clues: Clues, of_pairs: list[Clues | None]) -> Statement:
        pairs = tuple(
            _judged(pair, chance("edge", each) if each else 0.0, statement, analysis)
            for pair, each in zip(statement.pairs, of_pairs, strict=True)
        )
        return replace(statement, confidence=chance("statement", clues), pairs=pairs)

    return tuple(own(*each) for each in found)


def reweighed(pair: Pair, features: Features, statement: Statement, analysis: Analysis) -> Pair:
    """With what its document adds to its sentence's evidence."""
    if not 0 < pair.confidence < 1:
        return pair
    logit = math.log(pair.confidence / (1 - pair.confidence)) + _logit("edge", features)
    return _judged(pair, _chance(logit), statement, analysis)


@cache
def least(length: int) -> float:
    return float(np.interp(length, LENGTHS, LEAST))


def _judged(pair: Pair, confidence: float, statement: Statement, analysis: Analysis) -> Pair:
    """What the graph has overruled the tree for may have been taught, and so is not doubted."""
    is_doubtful = confidence < least(len(analysis.words)) and statement.rule != "graph"
    return pair._replace(confidence=confidence, doubtful=is_doubtful)


def _logit(kind: str, features: Features) -> float:
    weights: dict[str, float] = _weights()[kind]["features"]
    return sum([weights.get(name, 0.0) * value for name, value in features.items()])


def _chance(logit: float) -> float:
    """To three places, and never certain."""
    return min(max(round(1 / (1 + math.exp(-logit)), 3), 0.001), 0.999)


@cache
def _weights() -> dict[str, Any]:
    weights: dict[str, Any] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights


@cache
def _directions() -> NDArray[np.float64]:
    """For each kind, a column for each of the clues' words, and one for the sentence's mean."""
    return np.array([row for kind in KINDS for row in _weights()[kind]["vectors"]], np.float64).T
