"""The one ranker: a log-linear choice among a question's candidates and no answer."""

import json
import re
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cg_neo4j.search.answers import Answer, AnswerQuery

WEIGHTS = Path(__file__).with_name("ranker.json")
"""Fitted by `python -m training.answers`."""
LEAST_WORTH = {"span": 0.07, "text": 0.25, "base": 0.04}
"""The least expected F1 of an answer, chosen on the folds that `training.answers` prints.

A doubtful route through text is seldom right, as the model would have found its answer. One of the
base has no such rival, and names the words that it left unchecked.
"""
#: The reading models are not waited for where the graph's answer is worth so much.
_SETTLED = 0.9
#: Two answers count as one from this share of their words on.
ALIKE = 0.5
#: Only the likeliest candidates are compared with each other.
_RIVALS, _LEAST_RIVAL = 24, 0.002
#: A base files one relation under several properties, and words tell little about which. So routes
#: of one shape share their probability more evenly, by this power, chosen on the folds.
_EVENING = 1 / 2


class Candidate(ABC):
    """Some answers that stand or fall together. `origin` is "span", "text" or "base".

    Routes of the base that differ only in their properties have one `shape`. The reading models
    could find the answer of a route that `is_simple`, and may word it better if it `is_phrase`:
    one answer of several words that is neither a name nor a date.
    """

    origin: str
    features: dict[str, float]
    unchecked: tuple[str, ...] = ()
    truncated: bool = False
    shape: Hashable = None
    is_simple: bool = False
    is_phrase: bool = False

    @abstractmethod
    def answers(self) -> list[Answer]: ...

    @abstractmethod
    def query(self) -> AnswerQuery: ...

    @cached_property
    def labels(self) -> frozenset[str]:
        return frozenset(plain(answer.label) for answer in self.answers())


Rival = tuple[Candidate, float]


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
    return overlap(some, others)


def overlap(some: frozenset[str], others: frozenset[str]) -> float:
    """The F1 between two sets."""
    return 2 * len(some & others) / max(len(some) + len(others), 1)


def beside(routes: Sequence[Candidate], spans: Sequence[Candidate] | None) -> list[Candidate]:
    """The candidates from text, each route with what the model makes of it, if that has read.

    Where both find one answer, the model is better than a statement's role at where that ends.
    """
    if spans is None:
        return [_told(one, {"unread text": 1}) for one in routes]
    heard, said = (spans[0].features, spans[0].labels) if spans else ({}, frozenset())
    sure, margin = heard.get("span beats none", -1), max(heard.get("span margin", 0), 0)
    found = []
    for one in routes:
        if margin and _rewords(one.labels, said):
            continue
        sort = "simple" if one.is_simple else "complex"
        # A span is one stretch of text, so it can bear out only one answer of a list.
        agreed = max((agreement(frozenset([label]), said) for label in one.labels), default=0)
        told = {f"{sort} route is a span": agreed, f"{sort} route beats none": sure}
        told |= {f"{sort} list margin": margin * (agreed >= ALIKE and len(one.labels) > 1)}
        found.append(_told(one, told | {f"{sort} route against a span": margin * (not agreed)}))
    return [*found, *spans]


def _rewords(some: frozenset[str], others: frozenset[str]) -> bool:
    """Whether each is one answer, and one has all the words of the other and more."""
    if not len(some) == len(others) == 1:
        return False
    a, b = (set(min(labels).split()) for labels in (some, others))
    return a < b or b < a


def _told(candidate: Candidate, features: Mapping[str, float]) -> Candidate:
    told = copy(candidate)
    told.features = {**candidate.features, **features}
    return told


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8")))


def rivals(candidates: Sequence[Candidate], weights: Mapping[str, float]) -> list[Rival]:
    """The likeliest candidates, with their probabilities. No answer has the score 0."""
    scores = [sum(weights.get(n, 0) * v for n, v in one.features.items()) for one in candidates]
    chances = np.exp(scores - np.logaddexp.reduce(scores, initial=0.0))
    siblings = defaultdict(list)
    for at, one in enumerate(candidates):
        siblings[one.shape or at].append(at)
    for own in (own for own in siblings.values() if len(own) > 1):
        shares = chances[own] ** _EVENING
        chances[own] = chances[own].sum() * shares / shares.sum()
    likeliest = np.argsort(-chances, kind="stable")[:_RIVALS].tolist()
    return [(candidates[at], float(chances[at])) for at in likeliest if chances[at] > _LEAST_RIVAL]


def worth(labels: frozenset[str], likeliest: Iterable[Rival]) -> float:
    """The F1 to expect of some answers, given how likely each rival is to be right."""
    return round(sum(chance * agreement(labels, one.labels) for one, chance in likeliest), 6)


def _is_able(one: Candidate, likeliest: Sequence[Rival]) -> bool:
    """A route through text that is too doubtful to give does not stand in the way of a span."""
    is_doubtful = one.origin == "text" and worth(one.labels, likeliest) < LEAST_WORTH["text"]
    return bool(one.labels) and not is_doubtful


def best(likeliest: Sequence[Rival]) -> tuple[list[Candidate], float]:
    """Which of some rivals' answers to give, and what they are worth.

    Routes that have a `shape` join the best while that raises its worth: a base may have some
    graves under "resting place", and others under "place of burial".
    """
    chosen, given, most = list[Candidate](), frozenset[str](), 0.0
    able = (one for one, _ in reversed(likeliest) if _is_able(one, likeliest))
    options = list({one.labels: one for one in able}.values())
    options.sort(key=[one for one, _ in likeliest].index)
    while not chosen or chosen[0].shape:
        worths = [worth(given | one.labels, likeliest) for one in options]
        if max(worths, default=0) <= most:
            break
        most = max(worths)
        chosen.append(options[worths.index(most)])
        given |= chosen[-1].labels
    return chosen, most


def is_settled(chosen: Sequence[Candidate], worth: float) -> bool:
    """Whether some routes' answers need no reading. A phrase may end in the wrong place."""
    return worth >= _SETTLED and not chosen[0].is_phrase


def choice(candidates: Sequence[Candidate]) -> Choice | None:
    """Among those of the text, or of the base. An answer's score adds up those that give it."""
    likeliest = rivals(candidates, _weights())
    chosen, most = best(likeliest)
    if not chosen or most < LEAST_WORTH[chosen[0].origin]:
        return None
    only = chosen[0].labels if len(chosen[0].labels) == 1 and not chosen[0].shape else frozenset()

    def scored(answer: Answer) -> Answer:
        label = plain(answer.label)
        own = (
            p for one, p in likeliest if label in one.labels or agreement(only, one.labels) >= ALIKE
        )
        return replace(answer, score=sum(own))

    return Choice(chosen, [scored(answer) for one in chosen for answer in one.answers()], most)
