"""The weights that the bundled starter gives, which ship so that no first query waits for them."""

from pathlib import Path

import numpy as np

from cg_neo4j.reader import reading
from cg_neo4j.subnets.learner import VERSION, QueryLearner
from cg_neo4j.subnets.lexicon import NO_LEXICON, Lexicon
from cg_neo4j.subnets.methods import Method
from cg_neo4j.text.tokens import digest

FOLDER = Path(__file__).with_name("weights")
_SCALES = "/scales"
#: So few steps either side of zero compress well, and change few trees.
_STEPS = 15


def load(method: Method, examples: str, lexicon: Lexicon = NO_LEXICON) -> QueryLearner | None:
    """The learner of the `examples` with this fingerprint, if its weights are bundled."""
    if not (path := _path(method, examples)).exists():
        return None
    with np.load(path, allow_pickle=False) as arrays:
        weights = {name: arrays[name] for name in arrays if not name.endswith(_SCALES)}
        for name in weights:
            if name + _SCALES in arrays:
                weights[name] = weights[name] * arrays[name + _SCALES]
    return method.learner()(weights, lexicon)


def save(method: Method, examples: str, learner: QueryLearner) -> None:
    """Bundle a learner's weights, rounded, in the place of the method's present ones."""
    arrays = dict(learner.weights)
    for name, rows in learner.weights.items():
        if rows.dtype == np.float32 and rows.size:
            largest = np.abs(rows).max(axis=1, keepdims=True)
            # The row of a rare feature is small, and needs no finer steps than the others.
            scales = np.maximum(largest, largest.mean()) / _STEPS
            arrays |= {name: np.rint(rows / scales).astype(np.int8), name + _SCALES: scales}
    FOLDER.mkdir(exist_ok=True)
    for old in FOLDER.glob(f"{method}-*.npz"):
        old.unlink()
    np.savez_compressed(_path(method, examples), **arrays)  # type: ignore[arg-type]


def _path(method: Method, examples: str) -> Path:
    return FOLDER / f"{method}-{digest(examples, VERSION, reading.VERSION)}.npz"
