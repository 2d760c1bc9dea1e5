"""Refitting and scoring on a thread of their own, so that teaching waits for neither."""

import logging
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from cg_neo4j.errors import CgneoError, EmptyMemoryError
from cg_neo4j.evaluation.live import Score
from cg_neo4j.progress import Progress

QUIET_SECONDS = 2.0
"""Scoring starts only when nothing has been taught for this long."""
RETRY_SECONDS = 5.0
_KEPT_SCORES = 100

L = TypeVar("L")
L_co = TypeVar("L_co", covariant=True)


class Course(Protocol[L_co]):
    """What is taught, sentences or queries. Its jobs are stopped by an error from `progress`."""

    def state(self) -> str:
        """What identifies the examples in force."""

    def fit(self, progress: Progress) -> L_co: ...

    def scoring(self, progress: Progress) -> Iterator[Score | None]:
        """As `cross_validate`, on the examples in force at its first step."""


@dataclass(frozen=True, slots=True)
class Learning:
    """`activity` is "fitting", "scoring" or "idle", and `done` is the share of the present fit.

    `fitted` changes with each refit. `scores` are those since the start, the latest last, or None
    where scoring is off.
    """

    activity: str
    done: float | None
    fitted: str | None
    scores: list[Score] | None
    error: str | None


class _Cancelled(Exception):
    pass


class Trainer(Generic[L]):
    """Keeps a learner abreast of a course's examples, and scores it when there is time.

    A refit runs to its end, so a quick teacher still gets new learners. A change cancels a score
    that is under way, but not two in a row: the second only lets refits in between its folds.
    """

    def __init__(self, course: Course[L], scored: bool = True):
        self._course, self._scored = course, scored
        self._turn = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="cgneo-trainer", daemon=True)
        self._closed = False
        # States of the course: the latest one seen, the learner's, and the last to be scored.
        self._wanted: str | None = None
        self._fitted: str | None = None
        self._judged: str | None = None
        self._changed_at = self._failed_at = 0.0
        self._learner: L | None = None
        self._error: CgneoError | None = None
        self._done: float | None = None
        self._scoring: Iterator[Score | None] | None = None
        self._may_cancel = True
        self._scores: list[Score] = []

    def close(self) -> None:
        with self._turn:
            self._closed = True
            self._turn.notify_all()
        if self._thread.is_alive():
            self._thread.join(10)

    def notice(self) -> None:
        """Look whether the examples have changed, by whoever's hand, and start work if so."""
        state = self._course.state()
        with self._turn:
            if self._wanted is None:
                self._thread.start()
            if state != self._wanted:
                self._wanted, self._changed_at, self._error = state, time.monotonic(), None
            elif time.monotonic() > self._failed_at + RETRY_SECONDS:
                self._error = None
            self._turn.notify_all()

    def learner(self) -> L | None:
        """The last one fitted, or None with no examples. It waits only while there is none yet."""
        self.notice()
        with self._turn:
            while self._learner is None and self._fitted != self._wanted and not self._closed:
                if self._error:
                    raise self._error
                self._turn.wait()
            return self._learner

    def learning(self) -> Learning:
        self.notice()
        with self._turn:
            activity = "idle" if self._error else self._pending() or "idle"
            error = str(self._error) if self._error else None
            scores = self._scores if self._scored else None
            return Learning(activity, self._done, self._fitted, scores, error)

    def _pending(self) -> str | None:
        if self._fitted != self._wanted:
            return "fitting"
        if self._scoring or (self._scored and self._judged != self._wanted):
            return "scoring"
        return None

    def _run(self) -> None:
        while job := self._next():
            try:
                self._refit() if job == "fitting" else self._score_on()
            except _Cancelled:
                self._scoring, self._judged, self._may_cancel = None, None, False
            except CgneoError as error:
                self._fail(error)
            except Exception as error:
                logging.getLogger(__name__).exception("The learner failed")
                self._fail(CgneoError(f"the learner failed: {error!r}"))
            self._done = None

    def _next(self) -> str | None:
        with self._turn:
            while not self._closed:
                job = None if self._error else self._pending()
                early = self._changed_at + QUIET_SECONDS - time.monotonic()
                if job == "fitting" or (job and (self._scoring or early <= 0)):
                    return job
                self._turn.wait(early if job else None)
        return None

    def _refit(self) -> None:
        state = self._wanted
        try:
            learner = self._course.fit(self._progress)
        except EmptyMemoryError:
            learner = None
        with self._turn:
            self._learner, self._fitted = learner, state
            self._turn.notify_all()

    def _score_on(self) -> None:
        def progress(task: str, done: int, total: int | None) -> None:
            if self._may_cancel and self._judged != self._wanted:
                raise _Cancelled
            self._progress(task, done, total)

        if self._scoring is None:
            self._scoring, self._judged = self._course.scoring(progress), self._wanted
        try:
            if (score := next(self._scoring)) is None:
                return
            self._scores = [*self._scores, score][-_KEPT_SCORES:]
        except StopIteration:
            self._scores = []
        self._scoring, self._may_cancel = None, True

    def _progress(self, task: str, done: int, total: int | None) -> None:
        if self._closed:
            raise _Cancelled
        self._done = done / total if total else None

    def _fail(self, error: CgneoError) -> None:
        with self._turn:
            self._error, self._failed_at = error, time.monotonic()
            self._scoring = self._judged = None
            self._turn.notify_all()
