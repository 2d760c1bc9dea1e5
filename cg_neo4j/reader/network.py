"""Runs the bundled networks on words.

Only sentences of one length share a call, every 8-bit scale is fixed, and a call has one thread.
So a sentence's numbers are the same alone, in any batch and in any process.
"""

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.reader import decoding
from cg_neo4j.reader.analysis import STEP, Floats
from cg_neo4j.reader.words import NETWORKS, Pieces, pieces
from cg_neo4j.text.encoder import in_background, start_session

#: With more items in a call, its arrays outgrow the processor's cache.
_CALL_ITEMS = 384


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
    """The sentences' numbers, in batches of one length each."""
    groups = defaultdict(list)
    for at, length in enumerate(lengths):
        groups[length].append(at)
    for length, group in groups.items():
        size = max(_CALL_ITEMS // length, 1)
        yield from (group[at : at + size] for at in range(0, len(group), size))


def _rounded(vectors: Floats) -> NDArray[np.int8]:
    steps: NDArray[np.int8] = np.rint(vectors / STEP).clip(-127, 127).astype(np.int8)
    return steps


def encoded(sentences: Sequence[Pieces]) -> list[Encoded]:
    found: dict[int, Encoded] = {}
    for batch in _alike([len(each.ids) for each in sentences]):
        ids = np.array([sentences[at].ids for at in batch])
        shapes = np.array([sentences[at].shapes for at in batch], np.int64)
        outputs = call("encoder", embedded=_embedded(ids), shapes=shapes)
        for at, states, means in zip(batch, *outputs, strict=True):
            vectors = _rounded((states[sentences[at].first] + states[sentences[at].last]) / 2)
            found[at] = Encoded(vectors, vectors * STEP, means)
    return [found[at] for at in range(len(sentences))]


def _imitated(sentences: Sequence[Pieces]) -> list[Encoded]:
    """For sentences with one number of words."""
    ends = np.array([[np.take(each.ids, [each.first, each.last]).T] for each in sentences])[:, 0]
    shapes = np.array([np.take(each.shapes, each.first) for each in sentences], np.int64)
    states, vectors, means = call(
        "fast-encoder", ends=_embedded(ends).reshape(*shapes.shape, -1), shapes=shapes
    )
    return list(map(Encoded, _rounded(vectors), states, means))


def outputs(sentences: Sequence[Pieces], fast: bool) -> list[Output]:
    """For sentences that have words."""
    full, prefix = ([], "fast-") if fast else (encoded(sentences), "")
    found: dict[int, Output] = {}
    for batch in _alike([len(each.first) for each in sentences]):
        own = _imitated([sentences[at] for at in batch]) if fast else [full[at] for at in batch]
        vectors, states, means = zip(*own, strict=True)
        tags, names, arcs, roles, wholes = call(
            f"{prefix}words", states=np.stack(states), means=np.stack(means)
        )
        heads = np.array([decoding.tree(scores) for scores in arcs], np.int64)
        dependencies, sure = call(f"{prefix}dependencies", roles=roles, heads=heads)
        columns = zip(tags.tolist(), heads.tolist(), dependencies.tolist(), strict=True)
        for row, ((universal, penn, things), above, named) in enumerate(columns):
            spotted = decoding.names(names[row])
            chances = (decoding.chances(arcs[row], above) * sure[row]).round(2).tolist()
            found[batch[row]] = Output(
                universal, penn, things, spotted, above, chances, named, vectors[row], wholes[row]
            )
    return [found[at] for at in range(len(sentences))]
