"""Work that a page waits for without blocking: jobs in turn, and figures that follow the memory."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Generic, Literal, TypeVar

from cg_neo4j.errors import CgneoError, NotFoundError
from cg_neo4j.memory.workbench.trainer import QUIET_SECONDS, RETRY_SECONDS
from cg_neo4j.progress import Progress

T = TypeVar("T")
#: So many finished jobs are kept for their reports.
_KEPT = 1_000


class _Stopped(Exception):
    pass


@dataclass(frozen=True, slots=True)
class JobOutcome:
    """What a job stored: how many `documents`, the id of the `first`, and how many `sentences`.

    `errors` are the faults of what was not stored, and `notes` say what was passed over. It
    `clashes` if nothing was stored because another text was uploaded under its name.
    """

    documents: int = 0
    first: str | None = None
    sentences: int = 0
    unchanged: int = 0
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    clashes: bool = False


@dataclass(frozen=True, slots=True)
class BackgroundJob:
    """`done` is the share of its present `task`, where that is known."""

    id: str
    kind: Literal["read", "update"]
    name: str
    state: Literal["waiting", "running", "finished", "stopped"] = "waiting"
    task: str | None = None
    done: float | None = None
    outcome: JobOutcome | None = None


class Jobs:
    """Runs jobs one at a time. Each is stopped by an error from the `progress` that it is given."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(1, "cgneo-job")
        self._jobs: dict[str, BackgroundJob] = {}
        self._stopping: set[str] = set()
        self._lock = threading.Lock()

    def add(
        self, kind: Literal["read", "update"], name: str, work: Callable[[Progress], JobOutcome]
    ) -> BackgroundJob:
        job = BackgroundJob(secrets.token_hex(8), kind, name)
        with self._lock:
            for id in [id for id, old in self._jobs.items() if old.outcome][:-_KEPT]:
                del self._jobs[id]
            self._jobs[job.id] = job
        self._pool.submit(self._run, job, work)
        return job

    def all(self) -> list[BackgroundJob]:
        with self._lock:
            return list(self._jobs.values())

    def active(self) -> list[BackgroundJob]:
        return [job for job in self.all() if job.outcome is None]

    def dismiss(self, id: str) -> None:
        """Stop a job, which keeps the documents that it has stored, or drop a finished one."""
        with self._lock:
            if id not in self._jobs:
                raise NotFoundError("there is no such job")
            if self._jobs[id].outcome:
                del self._jobs[id]
            else:
                self._stopping.add(id)

    def close(self) -> None:
        self._stopping.update(job.id for job in self.active())
        self._pool.shutdown()

    def _run(self, job: BackgroundJob, work: Callable[[Progress], JobOutcome]) -> None:
        def progress(task: str, done: int, total: int | None) -> None:
            if job.id in self._stopping:
                raise _Stopped
            share = min(done / total, 1) if total else None
            self._jobs[job.id] = replace(job, state="running", task=task, done=share)

        try:
            progress("Starting", 0, None)
            ended = replace(job, state="finished", outcome=work(progress))
        except _Stopped:
            ended = replace(job, state="stopped", outcome=JobOutcome())
        except Exception as error:
            ended = replace(job, state="finished", outcome=JobOutcome(errors=[_told(error)]))
        self._jobs[job.id] = ended
        self._stopping.discard(job.id)


@dataclass(frozen=True, slots=True)
class Reckoned(Generic[T]):
    """The last `value` that was worked out. It is `current` unless a newer one is under way."""

    value: T | None = None
    current: bool = False
    error: str | None = None


class Reckoning(Generic[T]):
    """A slow figure, worked out only while somebody asks, and dropped if the memory moves on."""

    def __init__(self, work: Callable[[Progress], T]):
        self._work = work
        self._pool = ThreadPoolExecutor(1, "cgneo-reckoning")
        self._lock = threading.Condition()
        self._state: object = None
        self._turn = 0
        self._retry_at = 0.0
        self._known: Reckoned[T] = Reckoned()

    def of(self, state: object) -> Reckoned[T]:
        """`state` identifies all that the figure depends on."""
        with self._lock:
            if state != self._state or (self._known.error and time.monotonic() > self._retry_at):
                pause = 0 if self._state is None else QUIET_SECONDS
                self._state, self._turn = state, self._turn + 1
                self._known = Reckoned(self._known.value)
                self._pool.submit(self._run, self._turn, pause)
                self._lock.notify_all()
            return self._known

    def close(self) -> None:
        with self._lock:
            self._turn += 1
            self._lock.notify_all()
        self._pool.shutdown()

    def _run(self, turn: int, pause: float) -> None:
        def progress(task: str, done: int, total: int | None) -> None:
            if turn != self._turn:
                raise _Stopped

        with self._lock:
            if self._lock.wait_for(lambda: turn != self._turn, pause):
                return
        try:
            known = Reckoned(self._work(progress), True)
        except _Stopped:
            return
        except Exception as error:
            known = Reckoned(None, True, _told(error))
        with self._lock:
            if turn == self._turn:
                self._known, self._retry_at = known, time.monotonic() + RETRY_SECONDS


def _told(error: Exception) -> str:
    if isinstance(error, CgneoError):
        return str(error)
    logging.getLogger(__name__).error("Background work failed", exc_info=error)
    return f"the workbench failed: {error!r}"
