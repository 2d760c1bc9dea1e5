"""The templates of the kind model: features of a word and its neighbours, joined and hashed."""

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.agent.learner.features import COLUMNS, Words
from cg_neo4j.learning.arrays import Indices

#: Each joins up to three features. `tag-1` is the tag of the word before.
TEMPLATES = """
    word, end3, tag, class, arc, above, shape, before, after, place,
    word-1, tag-1, class-1, arc-1, shape-1, word+1, tag+1, class+1, arc+1, shape+1,
    class arc, tag arc, word arc, arc above, class-1 class, class class+1, tag-1 tag, tag tag+1,
    class-1 class class+1, word class-1, word class+1, word-1 class, arc-1 arc, arc arc+1,
    tag verbs, tag finites, shape place, class before, class after
"""
SLOTS = 1 << 20
_REACH = 2


def _hash() -> tuple[NDArray[np.float64], Indices]:
    """The hash as a matrix product. Its sums stay below 2**53, so doubles hold them exactly."""
    templates = [template.split() for template in TEMPLATES.split(",")]
    matrix = np.zeros((2 * _REACH + 1, len(COLUMNS), len(templates)))
    # The generator of Park and Miller, since NumPy's may change between its versions.
    numbers = (pow(48271, n, 2**31 - 1) % SLOTS | 1 for n in range(5, 1000))
    for number, parts in enumerate(templates):
        for part in parts:
            name, offset = (part[:-2], int(part[-2:])) if part[-2] in "+-" else (part, 0)
            matrix[_REACH + offset, COLUMNS.index(name), number] = next(numbers)
    return matrix.reshape(-1, len(templates)), np.array([next(numbers) for _ in templates])


_MULTIPLIERS, _SALTS = _hash()
_BORDERS = np.array([[-1.0], [-2.0]]).repeat(len(COLUMNS), axis=1)
COUNT = len(_SALTS)


def slots(words: Words) -> Indices:
    """A row for each word, with the slot of each template."""
    layout, offsets = words.layout, np.arange(-_REACH, _REACH + 1)
    count = len(layout.items)
    # Row `count` stands for the words before a sentence's first, and the next for those after.
    padded = np.concatenate((words.features.T, _BORDERS))
    window = layout.items[:, None] + offsets
    window[offsets < -layout.before[:, None]] = count
    window[offsets > layout.after[:, None]] = count + 1
    hashes = padded.take(window, axis=0).reshape(count, -1).dot(_MULTIPLIERS)
    found: Indices = (hashes.astype(np.intp) + _SALTS) & (SLOTS - 1)
    return found
