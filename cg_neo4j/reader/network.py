"""Runs the bundled networks on words.

Sentences share a call, but no sum runs over two of them or over padding. Every 8-bit scale is
fixed, and a call has one thread. So a sentence's numbers are the same alone, in any batch and in
any process.
"""

import threading
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.reader import decoding
from cg_neo4j.reader.analysis import STEP, Floats
from cg_neo4j.reader.words import NETWORKS, OPENING, Pieces, pieces
from cg_neo4j.text.encoder import in_background, start_session

#: With more items in a call, its arrays outgrow the processor's cache.
_CALL_ITEMS = 384
#: Another call costs about as much as so many cells of padding.
_PADDING = 24
#: The encoder takes so many sentences end to end. Its products gain little from more rows.
SLOTS = 4
_NO_SENTENCE = Pieces([OPENING], [0], [], [])


class Encoded(NamedTuple):
    """A sentence's words as bytes, the states that its heads read, and its mean states."""

    vectors: NDArray[np.int8]
    states: Floats
    means: Floats


class Output(NamedTuple):
    """A column for each of the lists in `labels`. Heads count from 1, with 0 for the root."""

    universal: list[int]
    penn: list[int]
    things: list[int]
    names: list[int]
    heads: list[int]
    chances: list[float]
    dependencies: list[int]
    vectors: NDArray[np.int8]
    vector: Floats


_opening = threading.Lock()


@cache
def _opened(name: str) -> Any:
    return start_session(NETWORKS / f"{name}.onnx")


def _session(name: str) -> Any:
    with _opening:
        return _opened(name)


def preload(fast: bool) -> None:
    """Begin to open a sentence's networks on another core, for a caller that has more to load."""
    names = ["fast-" * fast + name for name in ("encoder", "words", "dependencies")]
    in_background(lambda: list(map(_session, names)))


def call(name: str, **inputs: NDArray[Any]) -> list[Any]:
    """The outputs of one of the files in `networks/`."""
    return list(_session(name).run(None, inputs))


@cache
def _table() -> tuple[NDArray[np.int8], Floats]:
    """The pieces' vectors, which both networks share: rows of bytes, and a scale for each row."""
    rows = np.load(NETWORKS / "pieces.npy", mmap_mode="r")
    return np.asarray(rows), np.load(NETWORKS / "scales.npy")


def _embedded(ids: NDArray[np.intp]) -> Floats:
    rows, scales = _table()
    embedded: Floats = rows[ids] * scales[ids]
    return embedded


@lru_cache(20_000)
def unit_vector(word: str) -> Floats:
    """What the vocabulary has for a word, with no sentence around it. Callers share it."""
    total = _embedded(np.array(pieces([word]).ids[1:-1])).sum(axis=0)
    unit: Floats = total / np.linalg.norm(total)
    return unit


def _alike(lengths: Sequence[int]) -> Iterator[list[int]]:
    """The sentences' numbers, longest first, in batches that fill a table with little padding."""
    batch: list[int] = []
    padding = 0
    for at in sorted(range(len(lengths)), key=lambda at: -lengths[at]):
        width = lengths[batch[0] if batch else at]
        padding += width - lengths[at]
        if batch and (padding > _PADDING or width * (len(batch) + 1) > _CALL_ITEMS):
            yield batch
            batch, padding = [], 0
        batch.append(at)
    if batch:
        yield batch


def _padded(rows: Sequence[NDArray[Any]]) -> NDArray[Any]:
    """A table as wide as its first row."""
    table = np.zeros((len(rows), *rows[0].shape), rows[0].dtype)
    for cells, row in zip(table, rows, strict=True):
        cells[: len(row)] = row
    return table


def _mean(rows: Floats) -> Floats:
    mean: Floats = rows.sum(axis=0) / np.float32(len(rows))
    return mean


def _rounded(vectors: Floats) -> NDArray[np.int8]:
    steps: NDArray[np.int8] = np.rint(vectors / STEP).clip(-127, 127).astype(np.int8)
    return steps


def _encoded(sentences: Sequence[Pieces]) -> Iterator[Encoded]:
    for first in range(0, len(sentences), SLOTS):
        batch = sentences[first : first + SLOTS]
        slots = [*batch, *[_NO_SENTENCE] * (SLOTS - len(batch))]
        lengths = [len(each.ids) for each in slots]
        [states], [pooled] = call(
            "encoder",
            embedded=_embedded(np.array([[piece for each in slots for piece in each.ids]])),
            places=np.array([[at for length in lengths for at in range(length)]], np.int64),
            shapes=np.array([[shape for each in slots for shape in each.shapes]], np.int64),
            lengths=np.array(lengths, np.int64),
        )
        for each, end in zip(batch, accumulate(lengths), strict=False):
            start = end - len(each.ids)
            own = states[start:end]
            vectors = _rounded((own[each.first] + own[each.last]) / 2)
            yield Encoded(vectors, vectors * STEP, _mean(pooled[start:end]))


def _imitated(sentences: Sequence[Pieces]) -> list[Encoded]:
    """For one of the batches of `_alike`."""
    ends = _padded([np.array(each.ids)[np.array([each.first, each.last]).T] for each in sentences])
    shapes = _padded([np.array(each.shapes, np.int64)[each.first] for each in sentences])
    lengths = [len(each.first) for each in sentences]
    states, vectors, pooled = call(
        "fast-encoder",
        ends=_embedded(ends).reshape(*shapes.shape, -1),
        shapes=shapes,
        lengths=np.array(lengths, np.int64),
    )
    rows = zip(_rounded(vectors), states, pooled, lengths, strict=True)
    return [Encoded(a[:length], b[:length], _mean(c[:length])) for a, b, c, length in rows]


def outputs(sentences: Sequence[Pieces], fast: bool) -> list[Output]:
    """For sentences that have words."""
    full = [] if fast else list(_encoded(sentences))
    found: dict[int, Output] = {}
    for batch in _alike([len(each.first) for each in sentences]):
        own = _imitated([sentences[at] for at in batch]) if fast else [full[at] for at in batch]
        found.update(zip(batch, _decoded(own, "fast-" * fast), strict=True))
    return [found[at] for at in range(len(sentences))]


def _decoded(batch: Sequence[Encoded], prefix: str) -> Iterator[Output]:
    vectors, states, means = zip(*batch, strict=True)
    lengths = list(map(len, states))
    real = (np.arange(lengths[0]) < np.array(lengths)[:, None]).astype(np.float32)
    tags, names, table, roles, wholes = call(
        f"{prefix}words", states=_padded(states), real=real, means=np.stack(means)
    )
    arcs = [scores[:length, : length + 1] for scores, length in zip(table, lengths, strict=True)]
    heads = list(map(decoding.tree, arcs))
    above = _padded([np.array(own, np.int64) for own in heads])
    dependencies, sure = call(f"{prefix}dependencies", roles=roles, heads=above)
    for row, length in enumerate(lengths):
        universal, penn, things = tags[row, :, :length].tolist()
        spotted, named = decoding.names(names[row, :length]), dependencies[row, :length].tolist()
        chances = (decoding.chances(arcs[row], heads[row]) * sure[row, :length]).round(2).tolist()
        yield Output(
            universal, penn, things, spotted, heads[row], chances, named, vectors[row], wholes[row]
        )
