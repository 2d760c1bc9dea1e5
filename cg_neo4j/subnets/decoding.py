"""Choosing the subnet with the highest expected F-score, under the networks' probabilities."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from cg_neo4j.graph.subnet import Form, Span
from cg_neo4j.learning.arrays import Weights, softmax
from cg_neo4j.subnets import committee, segments, trees
from cg_neo4j.subnets.features import QueryFeatures
from cg_neo4j.subnets.lexicon import Names
from cg_neo4j.subnets.likelihood import (
    LINK,
    OUTSIDE,
    edge_probabilities,
    keyword_probabilities,
)
from cg_neo4j.subnets.problems import Collector
from cg_neo4j.subnets.query import FORMS, TokenTree

CHOICES = 12
"""How many of the likeliest choices of keywords are weighed."""
TEMPERATURE = 1.5
"""Scores are divided by this, since a network is surer than it should be on unseen queries."""
NEGLIGIBLE = 0.01
RECALL = 2
"""A missing keyword costs so many times an extra one, since a search can pass over the extra."""
MAX_EDGES = 3_000
"""Beyond the likeliest keywords and root, no more edges than this are scored for one query."""

Position = tuple[Span, Span | None]


class Odds(NamedTuple):
    """The probability that a stretch is a keyword, of each form if it is, and of its position."""

    keyword: float
    forms: Mapping[Form, float]
    position: float


class Decoded(NamedTuple):
    tree: TokenTree
    odds: tuple[Odds, ...]


def decode(weights: Weights, description: QueryFeatures, names: Names) -> Decoded:
    """The best tree of a query that has at least one token."""
    candidates, score = Collector(description), committee.scorer(weights)

    def outputs() -> segments.Scores:
        return np.asarray(score(candidates.take()) / TEMPERATURE, float)

    spans = list(description.candidates())
    candidates.add_keywords(spans, names)
    scores = outputs()
    chances = dict(zip(spans, keyword_probabilities([np.array(spans)], scores), strict=True))
    forms = dict(zip(spans, (FORMS[at] for at in scores[:, :OUTSIDE].argmax(1)), strict=True))
    choices = _choices(description, spans, scores)
    if not choices:
        return Decoded(TokenTree((), (), ()), ())

    for choice in choices:
        candidates.add_roots(choice, [forms[span] for span in choice])
    by_choice = np.split(outputs()[:, LINK], np.cumsum([len(choice) for choice in choices])[:-1])
    rooted = _affordable(
        (chance * share, choice, root)
        for (choice, chance), own in zip(choices.items(), by_choice, strict=True)
        for root, share in enumerate(softmax(own))
    )
    for _, choice, root in rooted:
        candidates.add_edges(choice, [forms[span] for span in choice], root)
    sizes = np.cumsum([(len(choice) - 1) ** 2 for _, choice, _ in rooted])

    positions: defaultdict[Position, float] = defaultdict(float)
    for (chance, choice, root), own in zip(
        rooted, np.split(outputs()[:, LINK], sizes[:-1]), strict=True
    ):
        positions[choice[root], None] += chance
        for (parent, child), share in np.ndenumerate(edge_probabilities(own, len(choice), root)):
            positions[choice[child], choice[parent]] += chance * share

    size = sum(chance * len(choice) for chance, choice, _ in rooted)
    _, choice, parents = max(
        (_best_tree(choice, root, positions, size) for _, choice, root in rooted),
        key=lambda found: found[0],
    )
    odds = (
        Odds(
            float(chances[span][:OUTSIDE].sum()),
            dict(zip(FORMS, softmax(scores[spans.index(span), :OUTSIDE]).tolist(), strict=True)),
            float(positions[span, None if parent is None else choice[parent]]),
        )
        for span, parent in zip(choice, parents, strict=True)
    )
    return Decoded(TokenTree(choice, tuple(forms[span] for span in choice), parents), tuple(odds))


def _choices(
    description: QueryFeatures, spans: list[Span], scores: segments.Scores
) -> dict[tuple[Span, ...], float]:
    """The likeliest sets of keywords with their probabilities; none if the best is to have none."""
    start, end = np.array(spans).T
    kept = np.full((end.max(), (end - start).max()), -np.inf)
    kept[start, end - start - 1] = np.logaddexp.reduce(scores[:, :OUTSIDE], axis=1)
    kept[[not token.is_word for token in description.query.tokens], 0] = -np.inf
    best = segments.best_choices(kept, scores[end - start == 1, OUTSIDE], CHOICES)
    if not best[0][1]:
        return {}
    totals, choices = zip(*((total, choice) for total, choice in best if choice), strict=True)
    shares = softmax(np.array(totals)).tolist()
    return {c: share for c, share in zip(choices, shares, strict=True) if share > NEGLIGIBLE}


Rooted = tuple[float, tuple[Span, ...], int]


def _affordable(options: Iterable[Rooted]) -> list[Rooted]:
    """The likeliest choices of keywords and root, with probabilities that again add up to 1."""
    kept: list[Rooted] = []
    spent = 0
    for chance, choice, root in sorted(options, reverse=True):
        spent += len(choice) ** 2
        if kept and (chance < NEGLIGIBLE or spent > MAX_EDGES):
            break
        kept.append((chance, choice, root))
    total = sum(chance for chance, _, _ in kept)
    return [(chance / total, choice, root) for chance, choice, root in kept]


def _best_tree(
    choice: tuple[Span, ...], root: int, positions: Mapping[Position, float], size: float
) -> tuple[float, tuple[Span, ...], tuple[int | None, ...]]:
    """The tree with the most right positions to expect, and how it rates against one of `size`."""
    gains = np.array([[positions.get((b, a), 0.0) for b in choice] for a in choice])
    parents = trees.best_tree(gains, root)
    right = sum(
        positions.get((span, None if parent is None else choice[parent]), 0.0)
        for span, parent in zip(choice, parents, strict=True)
    )
    return right / (len(choice) + RECALL * size), choice, tuple(parents)
