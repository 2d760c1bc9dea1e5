"""Heads for relations whose output a test can foretell."""

import re
from itertools import permutations

from cg_neo4j.extraction import relations
from cg_neo4j.reader.relations import ScoredRelation

CUES = {"married": "spouse", "joined": "employer", "born": "place of birth"}


def foretold(monkeypatch):
    """Let `by_cues` be the only source of built-in relations."""
    monkeypatch.setattr(relations, "relations", by_cues)
    monkeypatch.setattr(relations, "spelled_out", lambda _: ())


def by_cues(document, entities, least):
    """A cue relates the entities on either side of it. "also" halves the chance.

    "The groom was X" makes X the spouse of the document's first entity, across sentences.
    """
    owners = {mention: entity for entity, own in enumerate(entities) for mention in own}
    found, first = {}, 0
    for analysis in document:
        said = [word.text for word in analysis.words]
        own = [(m.start, owners.get(first + at)) for at, m in enumerate(analysis.mentions)]
        own = [(start, entity) for start, entity in own if entity is not None]
        first += len(analysis.mentions)
        for at, word in enumerate(said):
            before = [entity for start, entity in own if start < at]
            after = [entity for start, entity in own if start > at]
            if word in CUES and before and after:
                found[before[-1], CUES[word], after[0]] = 0.495 if "also" in said else 0.99
            elif word == "groom" and after:
                found[owners[min(owners)], "spouse", after[0]] = 0.98
    return [ScoredRelation(*key, p) for key, p in found.items() if p >= least and key[0] != key[2]]


SIGNS = {
    "spouse": "marr|wife|husband",
    "place of birth": "born|birth",
    "founded by": "found|creation",
    "owned by": "acqui|b[uo]y|bought|bid|subsidiary|own|takeover",
}


def credulous(document, entities, least):
    """Sure of a property between any two entities, if a sign of it stands anywhere in the text."""
    text = " ".join(analysis.text for analysis in document)
    names = [name for name, sign in SIGNS.items() if re.search(sign, text, re.IGNORECASE)]
    pairs = permutations(range(len(entities)), 2)
    return [ScoredRelation(a, name, b, 0.99) for a, b in pairs for name in names]
