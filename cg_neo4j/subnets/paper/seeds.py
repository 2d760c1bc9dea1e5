"""A word's seed form, from how general it is (section 4.3.3.1)."""

from collections.abc import Iterable

import numpy as np

from cg_neo4j.graph.subnet import Form
from cg_neo4j.subnets import dictionary
from cg_neo4j.subnets.lexicon import Name
from cg_neo4j.text import wordnet

LADDER = (Form.UNIT, Form.CLASS, Form.SYSTEM)
"""The forms of resources, from the least central to the most."""

Thresholds = tuple[float, float]

_SYSTEMS = frozenset({"organization", "system", "discipline", "language"})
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


def _from_wordnet(word: str, tag: str) -> Form | None:
    part = wordnet.part_of_speech(tag) or "n"
    if part != "n" and part in dictionary.parts(word):
        return Form.RELATION if part == "v" else Form.CLASS
    if (sense := dictionary.noun(word)) is None:
        return None
    if _SYSTEMS.intersection(sense.kinds):
        return Form.SYSTEM
    if _RELATIONS.intersection(sense.kinds) and not sense.is_name:
        return Form.RELATION
    return Form.CLASS if tag.endswith("S") else Form.UNIT
