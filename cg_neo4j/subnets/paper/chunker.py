"""The noun-phrase chunker of equation 1.

Each token is at the start of a noun phrase, inside one or outside. The equation's factors hold one
label each, so every token takes its own likeliest label.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log

import numpy as np

from cg_neo4j.learning.arrays import Weights
from cg_neo4j.subnets.learner import QueryExample
from cg_neo4j.subnets.query import Query

START, INSIDE, OUTSIDE = LABELS = range(3)
BACK_OFF = 5.0
"""How many sightings of a word weigh as much as what is known of its tag."""

_NOMINAL = ("NN", "JJ", "CD")


def labels_of(example: QueryExample) -> list[int]:
    """Noun phrases derived from a subnet: each keyword that holds a noun, adjective or number."""
    query, tree = example
    labels = [OUTSIDE] * len(query)
    for start, end in tree.spans:
        if any(tag.startswith(_NOMINAL) for tag in query.tags[start:end]):
            labels[start:end] = [START] + [INSIDE] * (end - start - 1)
    return labels


def fitted(examples: Sequence[QueryExample]) -> Weights:
    """How often each label meets each symbol, and each symbol beside a tag."""
    counts: Counter[tuple[str, int]] = Counter()
    for example in examples:
        for at, label in enumerate(labels_of(example)):
            events = {event for factor in _factors(example.query, at) for event in factor}
            counts.update((event, label) for event in events)
    names = sorted({event for event, _ in counts})
    table = [[counts[name, label] for label in LABELS] for name in names]
    return {"chunk_events": np.array(names), "chunk_counts": np.array(table)}


class Chunker:
    def __init__(self, weights: Weights) -> None:
        events, counts = weights["chunk_events"].tolist(), weights["chunk_counts"].tolist()
        self._counts: dict[str, list[int]] = dict(zip(events, counts, strict=True))

    def labels(self, query: Query) -> list[int]:
        return [
            max(LABELS, key=lambda label: self._log_probability(query, at, label))
            for at in range(len(query))
        ]

    def _log_probability(self, query: Query, at: int, label: int) -> float:
        """One token's term of equation 1, without the constant Ψ."""

        def count(event: str) -> int:
            return self._counts.get(event, (0, 0, 0))[label]

        total = log(count("") + 1)
        for event, given, coarse_event, coarse_given in _factors(query, at):
            coarse = (count(coarse_event) + 0.1) / (count(coarse_given) + BACK_OFF)
            total += log((count(event) + BACK_OFF * coarse) / (count(given) + BACK_OFF))
        return total


def numbers(labels: Sequence[int]) -> list[int]:
    """Each token's chunk. Words between two noun phrases make a chunk too."""
    chunks = [0]
    for before, label in pairwise(labels):
        chunks.append(chunks[-1] + (label == START or (label == OUTSIDE) != (before == OUTSIDE)))
    return chunks


def _factors(query: Query, at: int) -> Iterator[tuple[str, str, str, str]]:
    """Each factor's event and condition, by words and again by tags, to back off to."""
    tags = (*query.tags, "none")
    word, tag = f"word {query.words[at]} {tags[at]}", f"tag {tags[at]}"
    yield word, "", tag, ""
    for side in (-1, 1):
        beside = f"{side} {tags[at + side]}"
        yield f"{word} {beside}", word, f"{tag} {beside}", tag
