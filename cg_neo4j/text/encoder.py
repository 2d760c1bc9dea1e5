"""What running an encoder takes: a session, windows over its pieces, and one thread."""

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

Vectors = NDArray[np.float32]
Span = tuple[int, int]

# Attention costs the square of a call's length, so a long text is read in overlapping windows.
_WINDOW, _MARGIN = 126, 16


class OneThread:
    """Keeps NumPy's matrix products on one thread, at a cost that each sentence can bear.

    More threads only spin on matrices this small, and could change the order of a sum.
    """

    def __enter__(self) -> None:
        self._before = [(library, library.num_threads) for library in _linear_algebra()]
        for library, threads in self._before:
            if threads != 1:
                library.set_num_threads(1)

    def __exit__(self, *_: object) -> None:
        for library, threads in self._before:
            if threads != 1:
                library.set_num_threads(threads)


@cache
def _linear_algebra() -> list[Any]:
    return list(ThreadpoolController().select(user_api="blas").lib_controllers)


def pooling(pieces: Sequence[Span], spans: Sequence[Span]) -> Vectors:
    """The matrix that takes a row for each piece to the mean of those that overlap each span."""
    piece, span = (np.array(x, np.int32).reshape(-1, 2) for x in (pieces, spans))
    overlaps = (piece[:, 0] < span[:, 1:]) & (span[:, :1] < piece[:, 1])
    shares: Vectors = overlaps / np.maximum(overlaps.sum(1, np.float32, keepdims=True), 1)
    return shares


def windows(count: int) -> list[tuple[slice, slice]]:
    """Cover `count` pieces: for each call, the pieces that it reads and those of them it keeps."""
    if count <= _WINDOW:
        return [(slice(0, count), slice(0, count))]
    step = _WINDOW - 2 * _MARGIN
    calls = []
    for start in range(0, count, step):
        first, end = max(start - _MARGIN, 0), min(start + step, count)
        calls.append((slice(first, end + _MARGIN), slice(start - first, end - first)))
    return calls


def in_background(load: Callable[[], object]) -> None:
    """Start loading what will soon be needed. Opening a session lets other threads run.

    A failure is dropped: it comes again, and is reported, where the thing is first used.
    """

    def attempt() -> None:
        with suppress(Exception):
            load()

    threading.Thread(target=attempt).start()


def start_session(model: Path, threads: int = 1) -> Any:
    # By default, importing it starts an uploader of usage events and leaves an id on disk.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
