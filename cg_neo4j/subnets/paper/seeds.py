"""A word's seed form, from how general it is (section 4.3.3.1)."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from cg_neo4j.graph.subnet import Form
from cg_neo4j.subnets.lexicon import Name
from cg_neo4j.text import wordnet

LADDER = (Form.UNIT, Form.CLASS, Form.SYSTEM)
"""The forms of resources, from the least central to the most."""

Thresholds = tuple[float, float]

_SYSTEMS = frozenset({"organization", "system", "discipline", "language", "social group"})
_RELATIONS = frozenset({"relation", "relative", "attribute", "leader", "creator"})


def thresholds(seen: Iterable[tuple[float, Form]]) -> Thresholds:
    """The centralities at which class and system begin, that get most of these forms right."""
    ladder = sorted((centrality, LADDER.index(form)) for centrality, form in seen if form in LADDER)
    centralities = np.array([centrality for centrality, _ in ladder])
    cuts = np.append(np.unique(centralities), np.inf)
    counts = np.eye(len(LADDER))[[rung for _, rung in ladder]]
    below = np.vstack((np.zeros(len(LADDER)), counts.cumsum(axis=0)))
    units, classes, systems = below[np.searchsorted(centralities, cuts)].T
    upper = int((np.maximum.accumulate(units - classes) + classes - systems).argmax())
    lower = int((units - classes)[: upper + 1].argmax())
    return float(cuts[lower]), float(cuts[upper])


def seed(word: str, tag: str, name: Name | None, cuts: Thresholds) -> Form | None:
    """The form that the knowledge base suggests or, where it is silent, that WordNet does."""
    if name is None:
        return _from_wordnet(word, tag)
    if name.is_property:
        return Form.RELATION
    return LADDER[sum(name.centrality >= cut for cut in cuts)]


@lru_cache(maxsize=50_000)
def _from_wordnet(word: str, tag: str) -> Form | None:
    part = wordnet.part_of_speech(tag) or "n"
    if not wordnet.base_forms(word, part):
        return None
    if part != "n":
        return Form.RELATION if part == "v" else Form.CLASS
    above = {*wordnet.base_forms(word, part), *wordnet.hypernyms(word, senses=1, depth=3)}
    if above & _SYSTEMS:
        return Form.SYSTEM
    if above & _RELATIONS:
        return Form.RELATION
    return Form.CLASS if tag.endswith("S") else Form.UNIT
