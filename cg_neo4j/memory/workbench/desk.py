"""The workbench's side for documents: reading them, correcting them, and keeping them current."""

import secrets
import tempfile
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from cg_neo4j.errors import InputError, NotFoundError
from cg_neo4j.evaluation.schemas import Tally, scored
from cg_neo4j.memory.api import Memory
from cg_neo4j.memory.workbench import uploads
from cg_neo4j.memory.workbench.background import (
    BackgroundJob,
    JobOutcome,
    Jobs,
    Reckoned,
    Reckoning,
)
from cg_neo4j.memory.workbench.drift import Drift, drift
from cg_neo4j.memory.workbench.marking import Undoing
from cg_neo4j.progress import Progress
from cg_neo4j.store import annotations, library
from cg_neo4j.text.tokens import sentence_key

UNDOABLE = 1_000
#: A larger upload waits for its turn on the disk.
_SPOOLED_BYTES = 1_000_000
_QUEUED = 12


@dataclass(frozen=True, slots=True)
class Suggested:
    """A sentence at the offset `start` of a document. `doubt` is as in `OwnSchema.suggest`."""

    text: str
    doubt: float
    document: str
    title: str
    start: int


class Desk:
    """For any number of threads. Jobs run in turn, and so do corrections."""

    def __init__(self, memory: Memory):
        self._memory, self._db = memory, memory.database
        self.jobs = Jobs()
        self._drift = Reckoning(lambda progress: drift(self._db, memory.parser(), progress))
        self._scores, self._queue = Reckoning(self._scored), Reckoning(self._suggested)
        self._steps: dict[str, Undoing] = {}
        self._correcting = threading.Lock()

    def close(self) -> None:
        for worker in (self.jobs, self._drift, self._scores, self._queue):
            worker.close()

    def upload(
        self,
        name: str,
        content: bytes,
        text_column: str | None = None,
        existing: uploads.Existing = "refuse",
    ) -> BackgroundJob:
        """Read a file in the background. Its name's suffix gives its format."""
        name = uploads.file_name(name)
        spool = tempfile.SpooledTemporaryFile(_SPOOLED_BYTES)  # noqa: SIM115
        spool.write(content)

        def work(progress: Progress) -> JobOutcome:
            with spool:
                spool.seek(0)
                content = spool.read()
            return uploads.read_file(self._memory, name, content, text_column, existing, progress)

        return self.jobs.add("read", name, work)

    def paste(self, text: str, title: str = "") -> BackgroundJob:
        if not text.strip():
            raise InputError("the text is blank")
        work = partial(uploads.read_text, self._memory, text, title)
        return self.jobs.add("read", title.strip() or "Pasted text", work)

    def forget(self, document: str, with_additions: bool = False) -> None:
        """It is refused if the user's own additions would go too, unless they may."""

        def before_loss(additions: Sequence[str]) -> None:
            if not with_additions:
                raise InputError(f"your additions would go too: {'; '.join(additions[:5])}")

        self._memory.forget(self._memory.library.heading(document).id, before_loss=before_loss)

    def update(self) -> BackgroundJob:
        """Parse the outdated sentences again in the background, unless that is under way."""
        for job in self.jobs.active():
            if job.kind == "update":
                return job
        return self.jobs.add("update", "Stored sentences", partial(uploads.update, self._memory))

    def drift(self) -> Reckoned[Drift]:
        """What an update would change. It is not worked out while a job or a correction runs."""
        learner = self._memory.parser().learner
        if not (outdated := library.outdated(self._db, learner)):
            return Reckoned(Drift(0, 0, 0, 0), True)
        if self.jobs.active() or self._correcting.locked():
            return Reckoned()
        return self._drift.of((learner, outdated))

    def scores(self) -> Reckoned[list[Tally]]:
        """Those of `OwnSchema.scores`, or none while there are not two examples."""
        return self._scores.of(annotations.fingerprint(self._db))

    def queue(self) -> Reckoned[list[Suggested]]:
        """The stored sentences that would teach the schema most."""
        return self._queue.of((annotations.fingerprint(self._db), library.count(self._db)))

    def correct(self, change: Callable[[Memory], Undoing]) -> str:
        """Make one of the corrections of `marking`, and give the step that `undo` takes."""
        with self._correcting:
            step = secrets.token_hex(8)
            self._steps[step] = change(self._memory)
            if len(self._steps) > UNDOABLE:
                del self._steps[next(iter(self._steps))]
        return step

    def undo(self, step: str) -> None:
        with self._correcting:
            if step not in self._steps:
                raise NotFoundError("that step can no longer be undone")
            self._steps[step]()
            del self._steps[step]

    def _scored(self, progress: Progress) -> list[Tally]:
        if len(examples := self._memory.schema.examples()) < 2:
            return []
        rejected, fast = list(annotations.rejected(self._db)), self._memory.parser().fast
        return scored(examples, rejections=rejected, fast=fast, progress=progress)

    def _suggested(self, progress: Progress) -> list[Suggested]:
        return [
            Suggested(*each, **place)
            for each in self._memory.schema.suggest(limit=_QUEUED)
            if (place := library.place_by_key(self._db, sentence_key(each.text)))
        ]
