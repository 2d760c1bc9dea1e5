"""The one ranker: a log-linear choice among a question's candidates and no answer."""

import json
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cg_neo4j.search.answers import Answer, AnswerQuery

WEIGHTS = Path(__file__).with_name("ranker.json")
"""Fitted by `python -m training.answers`."""
#: Two answers count as one from this share of their words on.
ALIKE = 0.5
#: Only the likeliest candidates are compared with each other.
_RIVALS, _LEAST_RIVAL = 12, 0.005


class Candidate(ABC):
    """Some answers that stand or fall together. `origin` is "text" or "base"."""

    origin: str
    features: dict[str, float]
    unchecked: tuple[str, ...] = ()
    truncated: bool = False
    may_join: bool = False

    @abstractmethod
    def answers(self) -> list[Answer]: ...

    @abstractmethod
    def query(self) -> AnswerQuery: ...

    @cached_property
    def labels(self) -> frozenset[str]:
        return frozenset(plain(answer.label) for answer in self.answers())


class Choice(NamedTuple):
    """The best candidates, their answers with probabilities, and the F1 to expect of those."""

    candidates: list[Candidate]
    answers: list[Answer]
    worth: float

    @property
    def first(self) -> Candidate:
        return self.candidates[0]


def summed(features: Iterable[tuple[str, float]]) -> dict[str, float]:
    """The total of each feature that is not 0."""
    totals: dict[str, float] = {}
    for name, value in features:
        if value:
            totals[name] = totals.get(name, 0) + float(value)
    return totals


@lru_cache(maxsize=50_000)
def plain(label: str) -> str:
    words = re.sub(r"[^\w\s]", "", label.casefold()).split()
    return " ".join(word for word in words if word not in ("a", "an", "the")) or label


def agreement(some: frozenset[str], others: frozenset[str]) -> float:
    """The F1 between two sets of plain labels, or between the words of two single ones."""
    if len(some) == len(others) == 1:
        a, b = (Counter(min(labels).split()) for labels in (some, others))
        return 2 * (a & b).total() / max(a.total() + b.total(), 1)
    return 2 * len(some & others) / max(len(some) + len(others), 1)


def described(candidates: Sequence[Candidate], is_read: bool) -> Iterator[Mapping[str, float]]:
    """Each one's features. A route through text has fewer rivals if the model has not read."""
    for one in candidates:
        yield (
            one.features if is_read or one.origin == "base" else {**one.features, "unread text": 1}
        )


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8")))


def rivals(
    features: Iterable[Mapping[str, float]], weights: Mapping[str, float]
) -> list[tuple[int, float]]:
    """The positions and probabilities of the likeliest candidates. No answer has the score 0."""
    scores = np.array(
        [sum(weights.get(n, 0) * v for n, v in own.items()) for own in features], float
    )
    chances = np.exp(scores - np.logaddexp.reduce(scores, initial=0.0))
    likeliest = np.argsort(-chances, kind="stable")[:_RIVALS].tolist()
    return [(at, float(chances[at])) for at in likeliest if chances[at] > _LEAST_RIVAL]


def worth(labels: frozenset[str], others: Iterable[tuple[frozenset[str], float]]) -> float:
    """The F1 to expect of some answers, given how likely each rival is to be right."""
    return round(sum(chance * agreement(labels, own) for own, chance in others), 6)


def best(
    likeliest: Sequence[tuple[frozenset[str], float]], may_join: bool
) -> tuple[list[int], float]:
    """Which of some rivals' answers to give, and what they are worth.

    With `may_join`, others join the best while that raises its worth: a base may have some graves
    under "resting place", and others under "place of burial".
    """
    chosen, given, most = list[int](), frozenset[str](), 0.0
    while may_join or not chosen:
        worths = [worth(given | labels, likeliest) if labels else 0 for labels, _ in likeliest]
        if max(worths, default=0) <= most:
            break
        most = max(worths)
        chosen.append(worths.index(most))
        given |= likeliest[chosen[-1]][0]
    return chosen, most


def choice(candidates: Sequence[Candidate], is_read: bool) -> Choice | None:
    """Among candidates of one origin. An answer's score adds up the candidates that give it."""
    likeliest = rivals(described(candidates, is_read), _weights())
    others = [(candidates[at].labels, chance) for at, chance in likeliest]
    places, most = best(others, may_join=all(one.may_join for one in candidates))
    if not (chosen := [candidates[likeliest[at][0]] for at in places]):
        return None
    only = chosen[0].labels if len(chosen) == len(chosen[0].labels) == 1 else frozenset()
    alike = [not chosen[0].may_join and agreement(only, each) >= ALIKE for each, _ in others]

    def scored(answer: Answer) -> Answer:
        label, pairs = plain(answer.label), zip(others, alike, strict=True)
        return replace(answer, score=sum(p for (each, p), same in pairs if same or label in each))

    return Choice(chosen, [scored(answer) for one in chosen for answer in one.answers()], most)
