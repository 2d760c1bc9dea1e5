"""The order in which untaught sentences are offered for teaching."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import sqrt

POOL = 400
"""How many sentences are weighed against each other after each refit."""

FEWEST_WORDS, MOST_WORDS = 3, 45
"""Shorter ones are mostly headings, and longer ones take too long to correct."""


def ordered(confidences: Mapping[str, float], taught: Iterable[str], limit: int) -> list[str]:
    """The sentences that would teach the most, given the learner's confidence in each one's parse.

    A sentence's worth is its doubt times its new words, over the root of its length. A word counts
    once for each waiting sentence that has it, and is no longer new after a sentence ahead in the
    queue. benchmarks/teaching.py compares this with other orders.
    """
    waiting = {text: set(text.lower().split()) for text in confidences}
    new = Counter(word for words in waiting.values() for word in words)
    for text in taught:
        for word in text.lower().split():
            del new[word]

    def worth(text: str) -> tuple[float, float]:
        doubt = 1 - confidences[text]
        return doubt * sum(new[word] for word in waiting[text]) / sqrt(len(text.split())), doubt

    chosen: list[str] = []
    while waiting and len(chosen) < limit:
        chosen.append(max(waiting, key=worth))
        for word in waiting.pop(chosen[-1]):
            del new[word]
    return chosen
