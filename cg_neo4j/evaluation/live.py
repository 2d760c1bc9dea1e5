"""A cross-validated score that is worked out one fit at a time, while someone teaches."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Protocol, TypeVar

from cg_neo4j.evaluation.splits import twin_key
from cg_neo4j.text.tokens import digest

FOLDS = 5
MOST_EXAMPLES = 1_500
"""A larger set of own examples is scored by a sample of this size."""


class Figure(Protocol):
    @property
    def text(self) -> str: ...


T = TypeVar("T", bound=Figure)

Judge = Callable[[T], float]
"""A fitted learner's score on one example, from 0 to 1."""


@dataclass(frozen=True, slots=True)
class Score:
    """The mean over a user's own `examples`, each parsed by a learner that had not seen it.

    `starter` is what the bundled examples alone reach on the same ones.
    """

    examples: int
    value: float
    starter: float | None


def cross_validate(
    own: Sequence[T], starter: Sequence[T], fit: Callable[[list[T], list[T]], Judge[T]]
) -> Iterator[Score | None]:
    """Yield None before each fit, and at last the score, if there are examples enough for one.

    `fit` takes own and bundled examples. An example's fold comes from its words, so it keeps that
    fold as others are added, and shares it with its twins.
    """
    keyed = sorted(((digest(twin_key(e.text)), e) for e in own), key=lambda pair: pair[0])
    keyed = keyed[:MOST_EXAMPLES]
    keys = {key for key, _ in keyed}
    bundled = [example for example in starter if digest(twin_key(example.text)) not in keys]
    placed = [(int(key, 16) % FOLDS, example) for key, example in keyed]
    folds = sorted({fold for fold, _ in placed})
    if len(folds) < (1 if bundled else 2):
        return
    baseline = None
    if bundled:
        yield None
        judge = fit([], bundled)
        baseline = fmean(judge(example) for _, example in placed)
    scores: list[float] = []
    for tested in folds:
        yield None
        judge = fit([example for fold, example in placed if fold != tested], bundled)
        scores += [judge(example) for fold, example in placed if fold == tested]
    yield Score(len(scores), fmean(scores), baseline)
