"""Which sentences a schema would learn most from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cg_neo4j.entities.mending import analysed
from cg_neo4j.reader import Analysis
from cg_neo4j.schemas.schema import Schema

#: A relation that is less likely than this adds nothing to a sentence's doubt.
_LEAST_HEARD = 0.05


class Doubted(NamedTuple):
    """`doubt` is about how many of a sentence's entities and relations may be read wrongly."""

    text: str
    doubt: float


def doubted(schema: Schema | None, texts: Sequence[str], limit: int, fast: bool) -> list[Doubted]:
    """The most doubtful first, where a sentence counts less the more it is like one before it.

    With no schema yet, each name is in doubt.
    """
    analyses = [each for each in analysed(texts, fast=fast) if each.words]
    doubts = np.array([_doubt(schema, each) for each in analyses])
    vectors = np.array([each.vector for each in analyses])
    # The root keeps long lists from crowding out all else.
    worth, likeness, found = np.sqrt(doubts), np.zeros(len(doubts)), []
    for _ in range(min(limit, int(np.count_nonzero(doubts)))):
        at = int(np.argmax(np.where(worth > 0, worth * (1 - likeness), -1)))
        found.append(Doubted(analyses[at].text, round(float(doubts[at]), 3)))
        worth[at], likeness = 0, np.maximum(likeness, vectors @ vectors[at])
    return found


def _doubt(schema: Schema | None, analysis: Analysis) -> float:
    if schema is None:
        return sum(mention.form == "name" for mention in analysis.mentions) / 2
    document = schema.typed([(0, analysis)])
    if document.replays:
        return 0.0
    chances = [each.chance for each in schema.proposed(document, _LEAST_HEARD)]
    return sum(1 - mark.chance for mark in document.marks) + sum(min(p, 1 - p) for p in chances)
