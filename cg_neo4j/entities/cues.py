"""What the tree says of a pronoun and a mention that it may point at, as named features."""

import math
from collections.abc import Iterator
from itertools import pairwise

from cg_neo4j.entities import agreement
from cg_neo4j.entities.occurrences import SUBJECTS, Occurrence

_ROLES = {
    **dict.fromkeys(("nsubj", "nsubj:outer"), "subject"),
    **dict.fromkeys(("obj", "iobj"), "object"),
    **{arc: arc for arc in ("nsubj:pass", "obl", "obl:agent", "nmod", "nmod:poss", "root")},
}
_EXTENDING = ("conj", "appos", "acl:relcl")
_SHARING = ("conj", "appos", "flat", "compound", "nmod:desc")


def of_pair(pronoun: Occurrence, other: Occurrence, rank: int, subjects: int) -> list[str]:
    """`rank` counts the nearer candidates, and `subjects` those of them that are subjects.

    Both are -1 for a mention after the pronoun.
    """
    mine, (theirs, link) = role(pronoun)[0], role(other)
    apart = min(pronoun.sentence.number - other.sentence.number, 3)
    where = "after" if rank < 0 else str(apart)
    far = min(apart, 1)
    gap = _size((pronoun.span[0] - other.span[1]) // 8)
    depth = min(other.depth, 6)
    marker = other.sentence.said[cases[0]] if (cases := other.under("case")) else ""
    found = [
        f"role {theirs} {where}",
        f"roles {mine} {theirs} {far}",
        f"link {link} {theirs}",
        f"form {other.form} {where}",
        f"form's role {other.form} {theirs}",
        f"type {other.form} {other.type}",
        f"gap {gap} {mine == 'nmod:poss'}",
        f"rank {rank} {min(apart, 2)}",
        f"subjects {subjects} {theirs == 'subject'}",
        f"depth {depth} {far}",
        f"marker {marker}",
        f"bracketed {pronoun.is_bracketed} {other.is_bracketed} {far}",
        f"governor {_governor(pronoun)} {mine} {far}",
        f"opens {pronoun.at < 3} {mine} {where}",
    ]
    if other.under(*_EXTENDING):
        found += [f"has {arc}" for arc in _EXTENDING if other.under(arc)]
    found += _around(pronoun, other, mine, theirs, far)
    return found if apart else [*found, *_path(pronoun, other, mine)]


def _size(distance: int) -> int:
    return int(math.copysign(min(abs(distance).bit_length(), 6), distance))


def role(mention: Occurrence) -> tuple[str, str]:
    """Its role, and the arc by which it shares that with another word, if it does."""
    words, word, link = mention.sentence.words, mention.word, ""
    while word.dependency in _SHARING and word.head is not None:
        word, link = words[word.head], link or word.dependency
    return _ROLES.get(word.dependency, "other"), link


def _governor(pronoun: Occurrence) -> str:
    head = pronoun.word.head
    return "" if head is None else pronoun.sentence.words[head].dependency


def _around(
    pronoun: Occurrence, other: Occurrence, mine: str, theirs: str, apart: int
) -> Iterator[str]:
    """A candidate's place in its own sentence, and what lies between the two."""
    sentence, governor = other.sentence, other.word.head
    yield f"place {min(other.people_before, 3)} {apart}"
    yield f"quoted {pronoun.is_quoted} {other.is_quoted} {apart}"
    if governor is not None:
        yield f"under {sentence.words[governor].dependency} {theirs} {apart}"
    if not apart and 0 <= pronoun.at - other.mention.end <= 2:
        yield f"near {sentence.said[other.mention.end : pronoun.at][-1:]} {mine}"
    if not apart and (doer := _doer(pronoun)) is not None:
        yield f"doer {sentence.covering[doer] is other} {mine} {theirs}"


def _doer(pronoun: Occurrence) -> int | None:
    """The subject, said or understood, of the nearest clause that the pronoun is not subject of."""
    sentence = pronoun.sentence
    line = list(sentence.line(pronoun.at))
    for below, at in pairwise(line):
        subjects = [own for own in sentence.under(at, *SUBJECTS) if own not in line]
        arc = sentence.words[below].dependency
        if arc.startswith("acl") and not sentence.under(below, *SUBJECTS):
            return at
        if arc == "xcomp" and (objects := sentence.under(at, "obj", "iobj")):
            return objects[0]
        if subjects:
            word = sentence.words[subjects[0]]
            return sentence.words[at].head if word.tag in ("WP", "WDT") else subjects[0]
    return None


def _path(pronoun: Occurrence, other: Occurrence, mine: str) -> Iterator[str]:
    """How the two hang from their lowest common ancestor."""
    sentence = pronoun.sentence
    up, down = list(sentence.line(pronoun.at)), list(sentence.line(other.at))
    shared = set(up) & set(down)
    left, right = (
        [sentence.words[at].dependency for at in line if at not in shared] for line in (up, down)
    )
    order = other.number < pronoun.number
    yield f"steps {min(len(left), 4)} {min(len(right), 3)} {order}"
    yield f"branches {left[-1:]} {right[-1:]} {order}"
    yield f"commands {len(right) < 2} {mine} {left[-1:]} {order}"
    subjects = (sentence.under(at, *SUBJECTS) for at in up[1:])
    above = [own[0] for own in subjects if own and own[0] not in up]
    for rank, at in enumerate(above[:2]):
        if at in down[:2]:
            yield f"subject above {rank} {mine} {at == other.at} {order}"
    if other in agreement.excluded(pronoun):
        yield "excluded"
