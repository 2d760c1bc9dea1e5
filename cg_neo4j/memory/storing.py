"""From documents to the store: one batch is written while the next is prepared."""

from collections.abc import Generator, Iterable
from contextlib import closing
from functools import partial

from cg_neo4j.errors import UsageError
from cg_neo4j.memory import preparing
from cg_neo4j.memory.parsing import Parser
from cg_neo4j.memory.preparing import Job, ReadReport
from cg_neo4j.progress import Progress
from cg_neo4j.store import versions
from cg_neo4j.store.additions import Added
from cg_neo4j.store.behind import WriteBehind
from cg_neo4j.store.database import Database

READING = "Reading sentences"


class Pipeline:
    """With a `scheduler`, or more than one of `workers`, other processes prepare the documents."""

    def __init__(
        self,
        db: Database,
        parser: Parser,
        progress: Progress,
        workers: int = 1,
        scheduler: str | None = None,
    ):
        if workers < 1 or (workers > 1 and scheduler):
            raise UsageError("give either a number of workers, from 1 up, or a scheduler")
        self._db, self._parser, self._progress = db, parser, progress
        self._workers, self._scheduler = workers, scheduler
        self.report = ReadReport()

    def store(self, jobs: Iterable[Job], reparsed: bool) -> None:
        report = self.report
        store = partial(versions.store, self._db, learner=self._parser.learner, reparsed=reparsed)

        with WriteBehind[list[Added]]() as writer, closing(self._versions(jobs)) as ready:
            for batch in versions.batches(ready):
                writer.write(store, batch)
        report.retired += [str(one) for retired in writer.results for one in retired]
        if writer.results:
            self._progress(READING, report.sentences, report.sentences)

    def _versions(self, jobs: Iterable[Job]) -> Generator[versions.Version, None, None]:
        def told(parsed: int) -> None:
            self._progress(READING, self.report.sentences + parsed, None)

        if self._workers == 1 and not self._scheduler:
            prepared = preparing.prepared(self._parser, jobs, told)
        else:
            from cg_neo4j.memory import distribution

            crew = self._workers, self._scheduler
            prepared = distribution.prepared(self._db, self._parser, jobs, told, *crew)
        with closing(prepared):
            for version, report in prepared:
                self.report.add(report)
                told(0)
                yield version
