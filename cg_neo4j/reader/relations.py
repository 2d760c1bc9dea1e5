"""The built-in relations between a document's entities, by the head for relations."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from cg_neo4j.reader import network, pairs
from cg_neo4j.reader.analysis import Analysis
from cg_neo4j.reader.coreference import located
from cg_neo4j.reader.words import NETWORKS

#: The head sees so many of the entities' mentions at a time, about what a training article has.
#: Each window starts halfway through the last, so the cost is linear in the document's length.
WINDOW = 80


class ScoredRelation(NamedTuple):
    """`subject` and `object` count the entities that were given."""

    subject: int
    property: str
    object: int
    chance: float


@cache
def properties() -> list[str]:
    """The Wikidata properties that the head knows, in the order of its outputs."""
    return (NETWORKS / "properties.txt").read_text(encoding="utf-8").splitlines()


def relations(
    document: Sequence[Analysis], entities: Sequence[Sequence[int]], least: float
) -> list[ScoredRelation]:
    """Those with a chance of at least `least`. An entity is given as its mentions' numbers."""
    places, vectors = located(document)
    owners = sorted((mention, entity) for entity, own in enumerate(entities) for mention in own)
    best: dict[tuple[int, str, int], float] = {}
    for window in _windows(owners):
        first, members = window[0][0], defaultdict(list)
        for mention, entity in window:
            members[entity].append(mention - first)
        if len(members) < 2:
            continue
        block, words = places.cut(slice(first, window[-1][0] + 1))
        inputs = _used(pairs.relation_inputs(block, list(members.values())))
        chances, _ = network.call("relations", vectors=vectors[words], **inputs)
        numbers = list(members)
        for subject, object_, property_ in np.argwhere(chances >= least).tolist():
            if subject != object_:
                key = numbers[subject], properties()[property_], numbers[object_]
                best[key] = max(best.get(key, 0), float(chances[subject, object_, property_]))
    return [ScoredRelation(*key, chance) for key, chance in sorted(best.items())]


def _used(inputs: dict[str, pairs.Numbers]) -> dict[str, pairs.Numbers]:
    """Without the mentions of no entity, which are most, and which only count in the distances."""
    used = np.unique(inputs["members"])
    kept = {name: inputs[name][used] for name in ("starts", "ends", "sorts")}
    moved = {name: used.searchsorted(inputs[name]) for name in ("members", "subjects", "objects")}
    return inputs | kept | moved


def _windows(owners: list[tuple[int, int]]) -> Iterator[list[tuple[int, int]]]:
    for start in range(0, max(len(owners) - WINDOW // 2, 1), WINDOW // 2):
        if window := owners[start : start + WINDOW]:
            yield window
