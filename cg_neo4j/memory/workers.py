"""Work in other processes, on this machine or on a Dask cluster. They never reach Neo4j."""

import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.synchronize import Lock
from typing import Any

from cg_neo4j.errors import CgneoError, UsageError

Task = Callable[[Any], Any]
"""Is called on a worker, with what its parcel holds."""


@dataclass(frozen=True)
class Pool:
    """`submit` hands a task to one of `width` workers, and gives what waits for its result."""

    submit: Callable[[Task], Callable[[], Any]]
    width: int


@dataclass(frozen=True)
class Parcel:
    """What all tasks need. It travels to each worker once, which calls `open` and keeps that."""

    id: str
    open: Callable[[], object]


_opened: dict[str, object] = {}
_opening = threading.Lock()


def _contents(parcel: Parcel) -> object:
    with _opening:
        if parcel.id not in _opened:
            _opened.clear()
            _opened[parcel.id] = parcel.open()
        return _opened[parcel.id]


def _on_cluster(parcel: Parcel, task: bytes) -> bytes:
    """Dask would look into every list and tuple of a task or a result that was not pickled."""
    return pickle.dumps(pickle.loads(task)(_contents(parcel)))


def _locally(parcel: str, task: Task) -> object:
    return task(_opened[parcel])


def _start(parcels: Connection, turn: Lock) -> None:
    """Set up a local worker, which leaves Ctrl-C to its parent and never outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    with turn:
        parcel = parcels.recv_bytes()
    _contents(pickle.loads(parcel))


def _send(parcel: bytes, pipe: Connection, count: int) -> None:
    # The pipe breaks where the pool ends before it has needed every worker.
    with pipe, suppress(OSError):
        for _ in range(count):
            pipe.send_bytes(parcel)


@contextmanager
def processes(parcel: Parcel, count: int) -> Iterator[Pool]:
    """A pool of local processes."""
    # As an argument, the parcel would hold up each worker's start until the last had read its own.
    # In a file, it would outlast a process that is killed.
    context = multiprocessing.get_context("spawn")
    receiving, sending = context.Pipe(duplex=False)
    threading.Thread(target=_send, args=(pickle.dumps(parcel), sending, count), daemon=True).start()
    executor = ProcessPoolExecutor(count, context, _start, (receiving, context.Lock()))
    try:
        yield Pool(lambda task: executor.submit(_locally, parcel.id, task).result, count)
    except BrokenExecutor as error:
        raise CgneoError(
            "a worker process died",
            remedy="Run it again: what was stored is kept. A Python script that uses workers needs "
            'the usual `if __name__ == "__main__":` guard.',
        ) from error
    finally:
        executor.shutdown(cancel_futures=True)
        receiving.close()


@contextmanager
def cluster(parcel: Parcel, address: str) -> Iterator[Pool]:
    """The workers of a Dask scheduler, which gives a lost worker's tasks to another."""
    try:
        import distributed
    except ImportError as error:
        remedy = "Install cgneo with its `dask` extra, here and on the workers."
        raise UsageError("a scheduler needs Dask", remedy=remedy) from error
    try:
        client = distributed.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        remedy = "Check the address, as in tcp://HOST:8786."
        raise CgneoError(f"no Dask scheduler answers at {address}", remedy=remedy) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
            # As a task's result, unlike scattered data, the parcel can be made again after a loss.
            sent = client.submit(pickle.loads, pickle.dumps(parcel), key=f"parcel-{parcel.id}")

            def submit(task: Task) -> Callable[[], Any]:
                future = client.submit(_on_cluster, sent, pickle.dumps(task), pure=False)
                return lambda: pickle.loads(future.result())

            yield Pool(submit, sum(client.nthreads().values()))
        except (TimeoutError, distributed.KilledWorker, CancelledError) as error:
            remedy = "Check its workers and run it again: what was stored is kept."
            raise CgneoError(f"the cluster at {address} failed: {error}", remedy=remedy) from error
