"""The file of a fitted learner: a checksum, then NumPy's archive of plain arrays and of JSON."""

import hashlib
import io
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from cg_neo4j.agent.learner.tape import Floats, Weights
from cg_neo4j.errors import CgneoError
from cg_neo4j.formats.files import replacing

_SUM_BYTES = 32


class WeightsError(CgneoError):
    """Saved weights that are missing, damaged, or from another version of the learner."""

    def __init__(self, message: str, *, place: str | None = None, remedy: str | None = None):
        super().__init__(message, place=place, remedy=remedy or "Fit the learner again.")


def write(path: Path, header: Mapping[str, Any], parts: Mapping[str, Weights]) -> None:
    """Replace the file in one step."""
    entries: dict[str, Any] = {
        f"{part}:{name}": array for part, arrays in parts.items() for name, array in arrays.items()
    }
    archive = io.BytesIO()
    np.savez(archive, header=np.frombuffer(json.dumps(header).encode(), np.uint8), **entries)
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(hashlib.sha256(archive.getbuffer()).digest())
        file.write(archive.getbuffer())


def read(path: Path) -> tuple[dict[str, Any], dict[str, dict[str, Floats]]]:
    try:
        with path.open("rb") as file:
            checksum, content = file.read(_SUM_BYTES), file.read()
    except OSError as error:
        message = f"the weights cannot be read: {error.strerror}"
        raise WeightsError(message, place=str(path)) from error
    if hashlib.sha256(content).digest() != checksum:
        raise WeightsError("the weights are damaged", place=str(path))
    arrays = dict(np.load(io.BytesIO(content), allow_pickle=False))
    header = json.loads(arrays.pop("header").tobytes())
    parts: dict[str, dict[str, Floats]] = {}
    for key, array in arrays.items():
        part, _, name = key.partition(":")
        parts.setdefault(part, {})[name] = array
    return header, parts
