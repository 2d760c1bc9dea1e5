"""What the heads over a document are told of pairs of mentions, besides their words' vectors."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.reader.labels import NAME_TYPES, THING_TYPES
from cg_neo4j.reader.mentions import Mention

Numbers = NDArray[np.int64]

#: A mention's antecedent is among so many before it. A pronoun's may also come just after it.
BEFORE, AFTER = 56, 6
#: Two entities are judged by so many of their closest pairs of mentions.
CLOSEST = 2
#: Each feature has this many values, and is numbered after the values of those before it.
VALUES = 32
_SORTS = {("name", name): at for at, name in enumerate(NAME_TYPES)}
_SORTS |= {
    (form, name): len(_SORTS) + at + len(THING_TYPES) * (form == "pronoun")
    for form in ("thing", "pronoun")
    for at, name in enumerate(THING_TYPES)
}
_FIRST_THING, _FIRST_PRONOUN = len(NAME_TYPES), len(NAME_TYPES) + len(THING_TYPES)
NAME, THING, PRONOUN = range(3)


class Places(NamedTuple):
    """A document's mentions, one entry each. Words are counted from the document's start.

    `spellings` has five numbers for a mention, equal where these are: its words, its first word,
    its last, its second word, and its initials.
    """

    sentences: Numbers
    starts: Numbers
    ends: Numbers
    sorts: Numbers
    spellings: Numbers

    @property
    def forms(self) -> Numbers:
        """`NAME`, `THING` or `PRONOUN`."""
        return (self.sorts >= _FIRST_THING).astype(np.int64) + (self.sorts >= _FIRST_PRONOUN)

    def cut(self, part: slice) -> tuple["Places", slice]:
        """Some mentions in a row, counted from the first of their words, and those words."""
        own = Places(*(column[part] for column in self))
        first = own.starts[0]
        moved = own._replace(starts=own.starts - first, ends=own.ends - first)
        return moved, slice(first, own.ends[-1])


def places(sentences: Sequence[tuple[Sequence[str], Sequence[Mention]]]) -> Places:
    """From each sentence's words and mentions."""
    known: dict[str, int] = {}
    rows, offset = [], 0
    for number, (words, own) in enumerate(sentences):
        for start, end, form, type_ in own:
            keys = _spellings(*words[start:end])
            spelled = [known.setdefault(key, len(known)) for key in keys]
            rows.append([number, offset + start, offset + end, _SORTS[form, type_], *spelled])
        offset += len(words)
    table = np.array(rows, np.int64).reshape(-1, 9)
    return Places(table[:, 0], table[:, 1], table[:, 2], table[:, 3], table[:, 4:])


@lru_cache(20_000)
def _spellings(*words: str) -> tuple[str, ...]:
    said = [word.lower() for word in words]
    initials = "".join(word[0] for word in words if word[0].isupper())
    short = initials.lower() if len(initials) > 1 else said[0]
    return "".join(said).replace(".", ""), said[0], said[-1], said[:2][-1], short


def antecedent_inputs(found: Places) -> dict[str, Numbers]:
    """For each mention a row of `candidates`, which of them are `allowed`, and their `features`."""
    count = len(found.starts)
    steps = np.array([*range(-min(BEFORE, count), 0), *range(1, AFTER + 1)])
    wanted = np.arange(count)[:, None] + steps
    other = wanted.clip(0, count - 1)
    apart = found.sentences[:, None] - found.sentences[other]
    form = found.forms
    pronoun = form == PRONOUN
    ahead = pronoun[:, None] & ~pronoun[other] & (apart == 0)
    mine, theirs = found.spellings[:, None], found.spellings[other]
    same = mine == theirs
    shared = _share_a_word(mine, theirs)
    acronym = (mine[..., 0] == theirs[..., 4]) | (mine[..., 4] == theirs[..., 0])
    single = found.ends - found.starts == 1
    people = np.cumsum(found.sorts == 0)
    near = (wanted == other) & (found.spellings[other, 2] == found.spellings[:, 2:3])
    opens = np.diff(found.sentences, prepend=-1) > 0
    features = [
        _size(steps) + 0 * other,
        _size(found.starts[other] - found.starts[:, None]),
        np.minimum(apart, 7).clip(0) * 3 + form[:, None],
        same[..., 0] + 2 * same[..., 1] + 4 * same[..., 2] + 8 * shared + 16 * acronym,
        form[:, None] * 3 + form[other] + 9 * (found.sorts[:, None] == found.sorts[other]),
        single[:, None] + 2 * single[other] + 4 * shared + 8 * opens[other],
        np.minimum(abs(people[:, None] - people[other]), 7) + 8 * (steps > 0),
        np.minimum(near.sum(axis=1), 7)[other],
    ]
    return {
        "starts": found.starts,
        "ends": found.ends,
        "sorts": found.sorts,
        "candidates": other,
        "allowed": ((wanted == other) & ((steps < 0) | ahead)).astype(np.int64),
        "features": _numbered(features),
    }


def relation_inputs(found: Places, entities: Sequence[Sequence[int]]) -> dict[str, Numbers]:
    """For each ordered pair of entities, its `CLOSEST` pairs of mentions and their features.

    An entity is given as the numbers of its mentions, in order.
    """
    count, most = len(entities), max(2, *map(len, entities))
    members = np.array([[*own, *[own[0]] * (most - len(own))] for own in entities])
    real = np.arange(most) < np.array([len(own) for own in entities])[:, None]
    # For each of the subject's mentions, the object's mention that is closest to it.
    starts, sentences = found.starts, found.sentences
    remote = abs(starts[:, None] - starts) + 100 * abs(sentences[:, None] - sentences)
    nearest = np.stack([np.take(own, remote[:, own].argmin(axis=1)) for own in entities], axis=1)
    gaps = np.take_along_axis(remote, nearest, 1)[members] + ~real[..., None] * remote.max()
    ranks = gaps.argsort(axis=1, kind="stable")[:, :CLOSEST].transpose(0, 2, 1)
    subjects = members[np.arange(count)[:, None, None], ranks]
    objects = nearest[subjects, np.arange(count)[:, None]]
    left, right = np.minimum(subjects, objects), np.maximum(subjects, objects)
    rank = np.minimum(members[:, 0].argsort(kind="stable").argsort(), 3)
    often = np.minimum(real.sum(axis=1), 4) - 1
    mine, theirs = found.spellings[subjects], found.spellings[objects]
    shared = _share_a_word(mine, theirs)
    features = [
        _size(starts[objects] - starts[subjects]),
        _size(sentences[objects] - sentences[subjects]),
        _size(objects - subjects),
        np.minimum(starts[right] - found.ends[left], 7).clip(0) + 8 * (left == subjects),
        (rank[:, None] * 4 + rank)[..., None] + 16 * shared,
        (often[:, None] * 4 + often)[..., None] + 0 * left,
    ]
    return {
        "starts": starts,
        "ends": found.ends,
        "sorts": found.sorts,
        "members": members,
        "real": real.astype(np.int64),
        "subjects": subjects,
        "objects": objects,
        "after": np.minimum(found.ends[left], starts[right]),
        "until": starts[right],
        "features": _numbered(features),
    }


def _share_a_word(mine: Numbers, theirs: Numbers) -> NDArray[np.bool_]:
    """Of two mentions' `spellings`. NumPy's `any` is slow along so short an axis."""
    same = (mine[..., a] == theirs[..., b] for a in (1, 2, 3) for b in (1, 2, 3))
    shared: NDArray[np.bool_] = reduce(or_, same)
    return shared


def _size(distances: Numbers) -> Numbers:
    """A signed distance as one of 31 values, which grow coarser further out."""
    size = np.minimum(np.floor(2 * np.log2(abs(distances) + 1)), 15).astype(np.int64)
    values: Numbers = np.sign(distances) * size + 15
    return values


def _numbered(features: Sequence[Numbers]) -> Numbers:
    return np.stack(features, axis=-1).astype(np.int64) + VALUES * np.arange(len(features))
