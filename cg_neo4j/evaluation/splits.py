"""Ways to part examples into taught and tested ones. They need only the examples' texts.

Twins, the repeats of one sentence, never land on both sides of a split.
"""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from cg_neo4j.errors import InputError, UsageError
from cg_neo4j.text.tokens import ARTICLES, digest, tokenize


class Split(NamedTuple):
    """Positions of the examples to teach and to test, and a `place` such as `{"fold": 0}`."""

    taught: tuple[int, ...]
    tested: tuple[int, ...]
    place: Mapping[str, int]


def twin_key(text: str) -> str:
    """What twins share: their letters and digits, whatever the case, articles or punctuation."""
    tokens = tokenize(unicodedata.normalize("NFKC", text))
    words = "".join(
        t.text.casefold() for t in tokens if t.is_word and t.text.lower() not in ARTICLES
    )
    return "".join(c for c in words if unicodedata.category(c)[0] in "LMN")


def without_twins(texts: Sequence[str], tested: Iterable[str]) -> list[int]:
    """The positions of the texts that are no twin of a tested one."""
    keys = set(map(twin_key, tested))
    return [position for position, text in enumerate(texts) if twin_key(text) not in keys]


def by_folds(texts: Sequence[str], folds: int) -> list[Split]:
    """A text's fold is its position modulo `folds`, and a twin's is that of its first occurrence.

    Where repeats would leave a fold empty, positions count distinct sentences instead.
    """
    groups = _twins(texts)
    _require(len(groups), folds)
    numbers = [group[0] % folds for group in groups]
    if len(set(numbers)) < folds:
        numbers = [rank % folds for rank in range(len(groups))]
    return [
        Split(
            _joined(g for g, number in zip(groups, numbers, strict=True) if number != fold),
            _joined(g for g, number in zip(groups, numbers, strict=True) if number == fold),
            {"fold": fold},
        )
        for fold in range(folds)
    ]


def by_blocks(
    texts: Sequence[str], *, blocks: int, repeats: int, folds: int, seed: int
) -> list[Split]:
    """The randomised blocks of the 2018 paper's section 5, numbered from 1.

    Block b holds the shortest b / `blocks` of the sentences, so the last holds all. Each repeat
    tests a fresh random 1 / `folds` of its block, and teaches the rest.
    """
    if blocks < 1 or repeats < 1:
        raise UsageError("the design needs at least 1 block and 1 repeat")
    groups = _shuffled(_twins(texts), texts, seed, "blocks")
    _require(len(groups), folds, blocks)
    groups.sort(key=lambda group: len(texts[group[0]].split()))
    splits = []
    for block in range(1, blocks + 1):
        members = groups[: len(groups) * block // blocks]
        tested = len(members) // folds
        for repeat in range(1, repeats + 1):
            drawn = _shuffled(members, texts, seed, f"{block}.{repeat}")
            place = {"block": block, "repeat": repeat}
            splits.append(Split(_joined(drawn[tested:]), _joined(drawn[:tested]), place))
    return splits


def reduced(split: Split, texts: Sequence[str], size: int, seed: int) -> Split:
    """The split with a random `size` of its taught examples, which hold every smaller choice."""
    drawn = _shuffled([[at] for at in split.taught], texts, seed, str(dict(split.place)))
    return split._replace(taught=_joined(drawn[:size]))


def _twins(texts: Sequence[str]) -> list[list[int]]:
    groups: dict[str, list[int]] = {}
    for position, text in enumerate(texts):
        groups.setdefault(twin_key(text), []).append(position)
    return list(groups.values())


def _shuffled(
    groups: list[list[int]], texts: Sequence[str], seed: int, purpose: str
) -> list[list[int]]:
    # Sorting by a hash gives one order on every version of Python, and for any order of the files.
    return sorted(groups, key=lambda group: digest(str(seed), purpose, texts[group[0]]))


def _joined(groups: Iterable[list[int]]) -> tuple[int, ...]:
    return tuple(sorted(position for group in groups for position in group))


def _require(distinct: int, folds: int, blocks: int = 1) -> None:
    if folds < 2:
        raise UsageError(f"there must be at least 2 folds, not {folds}")
    if distinct >= folds * blocks:
        return
    if blocks > 1:
        design, remedy = f"{blocks} blocks", "Add examples, or lower --blocks."
    else:
        fewer = f"use --folds {distinct}, " if distinct > 1 else ""
        design, remedy = f"{folds} folds", f"Add examples, {fewer}or score on a file with --test."
    raise InputError(
        f"too few examples: {design} need at least {folds * blocks} different sentences, "
        f"and there {'is' if distinct == 1 else 'are'} {distinct}",
        remedy=remedy,
    )
