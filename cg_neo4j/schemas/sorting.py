"""Which of the taught types a span has, if any: multinomial logistic regression.

The class "none" learns from the background: the spans of sentences about other things, and everyday
nouns in the place of taught ones. So no example has to say what the schema is not about.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from cg_neo4j.learning.arrays import softmax
from cg_neo4j.reader.analysis import Floats
from cg_neo4j.schemas import background
from cg_neo4j.schemas.linear import Design, Features, Linear, Scores, fitted
from cg_neo4j.schemas.scanning import Scanned, Words
from cg_neo4j.schemas.spans import DescribedSpans, described, exchanged

#: The last three weigh named features, and the nearness of a span and of its sentence.
_PENALTY, _STEPS, _NAMES, _NEARNESS, _ABOUT = 0.3, 35, 0.25, 6.0, 6.0
#: What a span of the background's sentences, and one of its nouns, weigh beside a taught span.
_FOREIGN, _EVERYDAY = 0.1, 0.05
#: A span of the background that is nearer to the taught ones than this share of them are to each
#: other may well have their type, and is left out.
_TOO_NEAR = 0.5
#: How much of a span's scores come from the others of its list.
_LISTED = 0.4
#: Nearness is measured to so many of the taught spans.
_MOST_KEPT = 2000


class Typed(NamedTuple):
    """Some spans of a sentence, and the number of each one's type, which is -1 for none."""

    sentence: Scanned
    spans: list[Words]
    types: list[int]


@dataclass(frozen=True)
class Sorter:
    """Some `taught` spans' words and types, their `signatures`, and their sentences' `topics`."""

    model: Linear
    taught: list[tuple[str, int]]
    signatures: Floats
    topics: Floats

    @classmethod
    def fit(cls, taught: Sequence[Typed], foreign: Sequence[Typed], count: int) -> Self:
        """For `count` types."""
        sentences = [each for each in (*taught, *foreign) if each.spans]
        said = [(s.spelled(a), b) for s, *marks in taught for a, b in zip(*marks, strict=True)]
        spans = described([(each.sentence, span) for each in sentences for span in each.spans])
        numbers = [at for at, each in enumerate(sentences) for _ in each.spans]
        types = [type_ for each in sentences for type_ in each.types]
        weights = [1.0] * len(said) + [_FOREIGN] * (len(spans) - len(said))
        common = [at for at, (words, _) in enumerate(said) if words.islower()]
        for turn, noun in enumerate(background.nouns().items() if common else ()):
            spans.append(exchanged(spans[at := common[turn % len(common)]], *noun))
            numbers.append(numbers[at])
            types.append(-1)
            weights.append(_EVERYDAY)

        kept = slice(0, len(said), 1 + len(said) // _MOST_KEPT)
        signatures, topics = (
            np.array(own) for own in zip(*(s[2:] for s in spans[kept]), strict=True)
        )
        # A taught span is measured as a new one would be: against the other sentences alone.
        apart = np.not_equal.outer(numbers, numbers[kept]) | (numbers[len(said) - 1] == 0)
        nearness = _nearness(spans, signatures, topics, apart)
        is_near = nearness[:, 0] > np.quantile(nearness[: len(said), 0], _TOO_NEAR)
        shares = np.where(is_near & np.less(types, 0), 0, weights)[:, None]
        targets = np.eye(count + 1)[types]

        def loss(scores: list[Scores]) -> tuple[float, list[Scores]]:
            chances = softmax(scores[0].astype(np.float64))
            value = -(shares * targets * np.log(chances + 1e-30)).sum()
            return value, [shares * (chances - targets)]

        [model] = fitted(
            [Design(_features(spans, nearness), count + 1, _NAMES)], loss, _PENALTY, _STEPS
        )
        return cls(model, said[kept], signatures, topics)

    def scores(self, spans: Sequence[tuple[Scanned, Words]]) -> Scores:
        """For each span a row, with a score for each type and last for none."""
        own = described(spans)
        return self.model.scores(_features(own, _nearness(own, self.signatures, self.topics)))

    def nearest(self, sentence: Scanned, span: Words, type_: int) -> str | None:
        """The words of the taught span of a type that is most like this one."""
        likeness = self.signatures @ described([(sentence, span)])[0].signature
        ranked = (self.taught[at] for at in np.argsort(-likeness, kind="stable"))
        return next((said for said, own in ranked if own == type_), None)


def listed(scores: Scores, lists: Sequence[int]) -> Scores:
    """The scores, each drawn towards the mean of its list."""
    same = np.equal.outer(lists, lists)
    drawn: Scores = scores + _LISTED * (same @ scores / same.sum(axis=1, keepdims=True) - scores)
    return drawn


def _nearness(
    spans: Sequence[DescribedSpans], signatures: Floats, topics: Floats, allowed: ArrayLike = True
) -> Floats:
    """How like the nearest taught span each span is, and its sentence the nearest taught one."""
    near = np.array([each.signature for each in spans]) @ signatures.T
    about = np.array([each.topic for each in spans]) @ topics.T
    return np.stack([np.where(allowed, own, 0).max(axis=1) for own in (near, about)], axis=1)


def _features(spans: Sequence[DescribedSpans], nearness: Floats) -> Features:
    dense = np.c_[[each.vector for each in spans], nearness * (_NEARNESS, _ABOUT)]
    return Features(dense.astype(np.float32), [each.names for each in spans])
