"""The order in which untaught sentences are offered for teaching."""

from collections.abc import Mapping

POOL = 400
"""How many sentences are weighed against each other after each refit."""

FEWEST_WORDS, MOST_WORDS = 3, 45
"""Shorter ones are mostly headings, and longer ones take too long to correct."""


def ordered(confidences: Mapping[str, float]) -> list[str]:
    """Sentences by how much each would teach, given the learner's confidence in its parses."""
    return sorted(confidences, key=lambda text: (confidences[text], text))
