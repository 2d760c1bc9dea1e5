"""Merges that the rule of identity does not make, but that a user may want."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

from cg_neo4j.entities.classes import ORGANISATIONS
from cg_neo4j.entities.identity import document_of
from cg_neo4j.entities.keys import JOINTS
from cg_neo4j.text.tokens import ARTICLES

_LEGAL_FORMS = frozenset(ORGANISATIONS.legal + ORGANISATIONS.forms)
#: A name that so many others could be short for is evidence of nothing.
_MOST_RIVALS = 5


class Known(NamedTuple):
    """A stored term. `called` has its other names' keys, each with a document that uses it."""

    id: str
    key: str
    name: str
    type: str | None
    iri: str | None
    parted: bool
    called: Sequence[tuple[str, str]]
    documents: Sequence[str]
    neighbours: Sequence[str]


@dataclass(frozen=True, slots=True)
class Suggestion:
    """`alias` may be the same as `term`. Both are names, and `merge` takes their ids."""

    alias: str
    term: str
    evidence: tuple[str, ...]
    alias_id: str
    term_id: str


def suggest(entities: Sequence[Known]) -> list[Suggestion]:
    """The best supported first. Those that the user parted, or that links tell apart, are left."""
    free = [one for one in entities if not one.parted]
    by_key = defaultdict(list)
    for one in free:
        by_key[one.key].append(one)
    reasons: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
    for short, full, reason in _likenesses(free, by_key):
        if short is not full and not (short.iri and full.iri and short.iri != full.iri):
            reasons[short.id].setdefault(full.id, []).append(reason)
    by_id, ranked = {one.id: one for one in free}, []
    for id, choices in reasons.items():
        for other, own in choices.items():
            short, full = by_id[id], by_id[other]
            if common := sorted({*short.neighbours} & {*full.neighbours}):
                own.append(f"both have facts with {', '.join(common[:3])}")
            elif len(choices) > _MOST_RIVALS:
                continue
            rank = (len(choices) > 1, -len(own), short.type != full.type, id, other)
            if document_of(id) and short.documents:
                own.append(f"{short.name} stands alone in {short.documents[0]}")
            if len(choices) > 1:
                own.append(f"but {len(choices)} names fit")
            ranked.append((rank, Suggestion(short.name, full.name, tuple(own), id, other)))
    return [suggestion for _, suggestion in sorted(ranked, key=lambda each: each[0])]


def _likenesses(
    entities: Sequence[Known], by_key: defaultdict[str, list[Known]]
) -> Iterator[tuple[Known, Known, str]]:
    squeezed = defaultdict(list)
    for full in (one for one in entities if one.type):
        for key, document in full.called:
            for short in by_key[key]:
                yield short, full, f"{document} calls {full.name} that too"
        for key, reason, is_sure in _short_forms(full):
            for short in by_key[key]:
                is_acronym = reason != "it has its initials" or short.name.isupper()
                if is_acronym and (is_sure or short.type == full.type):
                    yield short, full, reason
        if not document_of(full.id):
            squeezed[full.key.replace("&", "and").replace(" ", "").replace("-", "")].append(full)
            for short in by_key[full.key]:
                yield short, full, "it is spelled the same"
    for alike in squeezed.values():
        for short, full in permutations(alike, 2):
            if (len(short.key), short.id) < (len(full.key), full.id):
                yield short, full, "it differs only in spaces or signs"


def _short_forms(full: Known) -> Iterator[tuple[str, str, bool]]:
    """A key that may be short for a name, why, and whether that holds whatever their types."""
    words = full.key.split()
    if len(words) < 2:
        return
    if words[-1] in _LEGAL_FORMS:
        words.pop()
        yield " ".join(words), "it lacks only the legal form", True
    if full.type == "person":
        yield words[-1], "it is the surname", False
        if len(words) > 2:
            yield f"{words[0]} {words[-1]}", "it lacks only a middle name", False
            yield " ".join(words[1:]), "it lacks only the first word", False
    elif len(words) > 1 and full.name != full.name.lower():
        initials = "".join(w[0] for w in words if w not in JOINTS and w not in ARTICLES)
        if len(initials) > 1:
            yield initials, "it has its initials", len(initials) > 2
