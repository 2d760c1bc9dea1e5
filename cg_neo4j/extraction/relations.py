"""From what a head proposes to the relations that a document asserts."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

from cg_neo4j.entities.identity import MEASURES
from cg_neo4j.entities.resolving import Resolution
from cg_neo4j.extraction.bonds import Bonds
from cg_neo4j.extraction.limits import limited
from cg_neo4j.extraction.register import Identity
from cg_neo4j.extraction.rereading import Rereader
from cg_neo4j.extraction.wordings import spelled_out
from cg_neo4j.graph.entities import LEAST_RELATION, Relation
from cg_neo4j.reader.relations import relations

ENDS = Path(__file__).with_name("ends.json")
"""For each property, the types of its subjects and of its objects. `training/ends.py` makes it."""
#: A relation that keeps less of its confidence without what is not asserted was owed to that.
_LEAST_SHARE = 0.75


def built_in(
    bonds: Bonds,
    resolution: Resolution,
    numbers: Mapping[Identity, int],
    least: float | None,
    fast: bool,
) -> list[Relation]:
    """The head's and those that facts spell out, from the confidence `least` or the default."""
    least = LEAST_RELATION if least is None else least
    referents = [each for each in resolution.entities if each.members]
    groups = [[mention.number for mention in each.members] for each in referents]
    proposed = [
        Relation(numbers[referents[a]], name, numbers[referents[b]], chance)
        for a, name, b, chance in relations(resolution.analyses, groups, least)
    ]
    kinds = [entity.kind for entity in bonds.document.entities]
    proposed = [r for r in proposed if _fits(kinds[r.subject], r.property, kinds[r.object])]
    rereader = Rereader(bonds, relations, fast)
    found = [own for each in proposed if (own := _placed(each, bonds, rereader))]
    plain = [each for each in spelled_out(bonds.document) if _is_plain(each, bonds)]
    # Where the words say it, their sentence is the evidence, and the head can only add confidence.
    chances = {_triple(each): each.confidence for each in found}
    plain = [replace(r, confidence=max(r.confidence, chances.get(_triple(r), 0))) for r in plain]
    said = set(map(_triple, plain))
    found = [each for each in found if _triple(each) not in said]
    return [each for each in (*plain, *found) if each.confidence >= least]


def grounded(bonds: Bonds, candidates: Iterable[Relation]) -> tuple[Relation, ...]:
    """Those that their sentences assert, each once for each time and amount that it has."""
    found: dict[tuple[int, int, str, str, str], Relation] = {}
    for each in sorted(_grounded(bonds, candidates), key=lambda each: -each.confidence):
        key = each.subject, each.object, each.property, each.time or "", each.amount or ""
        first = found.setdefault(key, each)
        found[key] = replace(first, sentences=tuple(sorted({*first.sentences, *each.sentences})))
    return tuple(found[key] for key in sorted(found))


def _grounded(bonds: Bonds, candidates: Iterable[Relation]) -> Iterator[Relation]:
    """A built-in one was judged when it was placed, and an example says what it was taught to."""
    for each in candidates:
        a, b = each.subject, each.object
        sentences = each.sentences or (*bonds.shared(a, b)[:1],) or bonds.apart(a, b)
        if len(sentences) != 1:
            firsts = {min(bonds.mentions[end], default=0) for end in (a, b)}
            yield replace(each, sentences=sentences or tuple(sorted(firsts)))
            continue
        own = bonds.within(sentences[0], a, b, literally=each.taught)
        # The learner saw the whole sentence, so any clause that joins the two may be its reason.
        reasons = [*own[:1], *(bond for bond in own if bond.direct)]
        if each.origin != "schema" or (own and all(bond.asserted for bond in reasons)):
            joining = [bond for bond in own if bond.asserted]
            yield limited(replace(each, sentences=sentences), bonds, joining)


def _placed(relation: Relation, bonds: Bonds, rereader: Rereader) -> Relation | None:
    """With the passage that asserts it, if one does, and with the confidence that this earns."""
    a, b = relation.subject, relation.object
    every = [bond for at in bonds.shared(a, b) for bond in bonds.within(at, a, b)]
    asserted = [bond for bond in every if bond.asserted]
    direct = [bond for bond in asserted if bond.direct]
    if not direct and any(bond.direct for bond in every):
        return None
    passages: list[tuple[int, ...]] = [*dict.fromkeys((x.sentence,) for x in direct or asserted)]
    if not (passages := passages or [own for own in [bonds.apart(a, b)] if own]):
        return None
    best = passages[0]
    if len(passages) > 1:
        best = max(passages, key=lambda passage: rereader.chance(relation, passage))
    against = [x.sentence for x in every if not x.asserted and (x.direct or not direct)]
    against += rereader.shadows(relation, best)
    share = rereader.share(relation, tuple(sorted({*best, *against}))) if against else 1.0
    if share < _LEAST_SHARE:
        return None
    placed = replace(relation, confidence=share * relation.confidence, sentences=best)
    return placed if direct else replace(placed, rule="inference")


def _triple(relation: Relation) -> tuple[int, str, int]:
    return relation.subject, relation.property, relation.object


def _is_plain(relation: Relation, bonds: Bonds) -> bool:
    """Whether a relation that a fact spells out is asserted, between ends that may have it."""
    a, name, b = _triple(relation)
    ends = [bonds.document.entities[at] for at in (a, b)]
    # An unknown name is often taken for `other`, or for a surname, where the verb knows better.
    kinds = [
        {end.kind, "organisation"}
        if end.kind == "other" or (end.kind == "person" and end.local)
        else {end.kind}
        for end in ends
    ]
    is_dated = all(end.kind != "time" or (end.value or "")[:3].isdigit() for end in ends)
    fits = any(_fits(one, name, other) for one, other in product(*kinds))
    return fits and is_dated and any(x.asserted for x in bonds.within(relation.sentences[0], a, b))


def _fits(subject: str, name: str, object_: str) -> bool:
    if own := _ends().get(name):
        return subject in own[0] and object_ in own[1]
    return subject not in MEASURES and object_ not in MEASURES


@cache
def _ends() -> dict[str, list[list[str]]]:
    table: dict[str, list[list[str]]] = json.loads(ENDS.read_text(encoding="utf-8"))
    return table
