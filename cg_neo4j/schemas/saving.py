"""A fitted schema in one file of arrays and JSON, with nothing pickled."""

import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from cg_neo4j.errors import CgneoError


def save(value: Any, path: Path) -> None:
    """Write dataclasses, named tuples, arrays and JSON's own values, nested in any way."""
    arrays: dict[str, Any] = {}

    def plain(each: Any) -> Any:
        if isinstance(each, np.ndarray):
            arrays[name := str(len(arrays))] = each
            return {"array": name}
        if is_dataclass(each):
            return {type(each).__name__: [plain(getattr(each, f.name)) for f in fields(each)]}
        if isinstance(each, dict):
            return {"dict": [[key, plain(own)] for key, own in each.items()]}
        if isinstance(each, tuple):
            return {type(each).__name__: list(map(plain, each))}
        return list(map(plain, each)) if isinstance(each, list) else each

    whole = np.frombuffer(json.dumps(plain(value)).encode(), np.uint8)
    with path.open("wb") as file:
        np.savez(file, whole=whole, **arrays)


def load(path: Path, classes: tuple[type, ...]) -> Any:
    """What `save` wrote, which may hold only these classes."""
    known = {each.__name__: each for each in classes}
    try:
        with np.load(path) as arrays:

            def made(tagged: dict[str, Any]) -> Any:
                [(name, own)] = tagged.items()
                if name in known:
                    return known[name](*own)
                return {"array": arrays.__getitem__, "dict": dict, "tuple": tuple}[name](own)

            return json.loads(arrays["whole"].tobytes(), object_hook=made)
    except (OSError, BadZipFile, EOFError, KeyError, TypeError, ValueError) as error:
        raise CgneoError("the schema's weights are damaged", place=str(path)) from error
