"""The file of a fitted learner: a checksum, then NumPy's archive of plain arrays and of JSON."""

import hashlib
import io
import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.errors import CgneoError
from cg_neo4j.learning.arrays import Weights

Loaded = TypeVar("Loaded")

_SUM_BYTES = 32
_SCALES = "/scales"


class WeightsError(CgneoError):
    """Saved weights that are missing, damaged, or from another version of the learner."""

    def __init__(self, message: str, *, place: str | None = None, remedy: str | None = None):
        super().__init__(message, place=place, remedy=remedy or "Fit the learner again.")


def dumps(
    header: Any, parts: Mapping[str, Weights], *, steps: int = 0, compressed: bool = False
) -> bytes:
    """A header of JSON's values, and named sets of arrays. The same ones give the same bytes.

    Weights that ship are `compressed`. With `steps`, up to 127, their matrices of floats are also
    rounded to so many steps either side of zero.
    """
    entries: dict[str, Any] = {"header": np.frombuffer(json.dumps(header).encode(), np.uint8)}
    for part, arrays in parts.items():
        for name, array in arrays.items():
            key = f"{part}:{name}"
            entries[key] = array
            if steps and array.dtype == np.float32 and array.ndim == 2 and array.size:
                largest = np.abs(array).max(axis=1, keepdims=True)
                # The row of a rare feature is small, and needs no finer steps than the others.
                scales = entries[key + _SCALES] = np.maximum(largest, largest.mean() or 1) / steps
                entries[key] = np.rint(array / scales).astype(np.int8)
    archive = io.BytesIO()
    (np.savez_compressed if compressed else np.savez)(archive, **entries)
    return hashlib.sha256(archive.getbuffer()).digest() + archive.getbuffer()


def loads(data: bytes) -> tuple[Any, dict[str, dict[str, NDArray[Any]]]]:
    """The header and the parts. A part without arrays is left out."""
    checksum, content = data[:_SUM_BYTES], data[_SUM_BYTES:]
    if hashlib.sha256(content).digest() != checksum:
        raise WeightsError("the weights are damaged")
    arrays = dict(np.load(io.BytesIO(content), allow_pickle=False))
    header = json.loads(arrays.pop("header").tobytes())
    parts: dict[str, dict[str, NDArray[Any]]] = {}
    for key, array in arrays.items():
        if not key.endswith(_SCALES):
            part, _, name = key.partition(":")
            scales = arrays.get(key + _SCALES)
            parts.setdefault(part, {})[name] = array if scales is None else array * scales
    return header, parts


def read(path: Path | str, make: Callable[[bytes], Loaded]) -> Loaded:
    """What `make` makes of a file's bytes. Any `WeightsError` names the file."""
    try:
        return make(Path(path).read_bytes())
    except OSError as error:
        message = f"the weights cannot be read: {error.strerror}"
        raise WeightsError(message, place=str(path)) from error
    except WeightsError as error:
        raise error.at(path) from None
