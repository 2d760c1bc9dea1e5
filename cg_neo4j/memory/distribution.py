"""Sharing documents between workers, which do all but the writing. Results come in order."""

import uuid
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from cg_neo4j.agent import controllers, reader
from cg_neo4j.agent.agent import Agent
from cg_neo4j.agent.controller import Controller
from cg_neo4j.agent.learner import Learner
from cg_neo4j.graph import Graph
from cg_neo4j.graph.readings import Reading
from cg_neo4j.memory import preparing, workers
from cg_neo4j.memory.parsing import Parser
from cg_neo4j.memory.preparing import Job, Prepared, Sentence, Told
from cg_neo4j.store import examples
from cg_neo4j.store.database import Database
from cg_neo4j.store.sentences import grouped

if TYPE_CHECKING:
    from cg_neo4j.schemas.schema import Schema

_SENTENCES_A_TASK = 100
"""About half a second of work, beside which the cost of sending a task is small."""
_LONG = 2000
"""The sentences of a longer document are shared out, or one worker would hold up the rest."""
_TASKS_AHEAD = 10
"""Enough, beside two for each worker, to keep them busy while a batch is stored."""

_Verdicts = tuple[list[Graph], list[Graph]]
_Fitted = tuple[Controller, "Schema | None", str]
"""A parser's controller, its schema and its `learner`."""


def prepared(
    db: Database, parser: Parser, jobs: Iterable[Job], told: Told, count: int, scheduler: str | None
) -> Generator[Prepared, None, None]:
    """`preparing.prepared` on `count` local processes, or a cluster. None starts until needed."""
    waiting: deque[tuple[int, Callable[[], Iterable[Prepared]]]] = deque()
    with ExitStack() as stack:
        pool = None
        for group in grouped(jobs, lambda job: len(job.sentences) + 1, _SENTENCES_A_TASK):
            if not (pool or any(job.sentences for job in group)):
                yield from preparing.prepared(parser, group, told)
                continue
            if not pool:
                parcel = _parcel(db, parser)
                pool = stack.enter_context(
                    workers.cluster(parcel, scheduler)
                    if scheduler
                    else workers.processes(parcel, count)
                )
            longest = max(len(job.sentences) for job in group)
            tasks = 1 if longest <= _LONG else longest // _SENTENCES_A_TASK
            waiting.append((tasks, _submitted(pool, parser, group, told)))
            room = 2 * pool.width + _TASKS_AHEAD
            while len(waiting) > 1 and sum(tasks for tasks, _ in waiting) > room:
                yield from waiting.popleft()[1]()
        while waiting:
            yield from waiting.popleft()[1]()


def _submitted(
    pool: workers.Pool, parser: Parser, jobs: list[Job], told: Told
) -> Callable[[], Iterable[Prepared]]:
    """The verdicts go with the sentences, since only this process reaches the database."""

    def verdicts(sentences: Iterable[Sentence]) -> _Verdicts:
        return parser.verdicts(one.given for one in sentences if isinstance(one.given, str))

    if len(jobs[0].sentences) <= _LONG:
        own = verdicts(sentence for job in jobs for sentence in job.sentences)
        return pool.submit(partial(_prepare, own, jobs))
    [job] = jobs
    parts = grouped(job.sentences, lambda _: 1, _SENTENCES_A_TASK)
    results = [pool.submit(partial(_analyse, verdicts(some), some)) for some in parts]
    readings = chain.from_iterable(result() for result in results)
    return lambda: [preparing.gathered(parser, job, readings, told)]


def _parcel(db: Database, parser: Parser) -> workers.Parcel:
    """A learner travels as its weights, and another controller as what it is fitted from."""
    controller, choice = parser.controller(), parser.choice
    make: Callable[[], Controller] = (
        partial(Learner.loads, controller.dumps())
        if isinstance(controller, Learner)
        else partial(controllers.fit, choice.controller, examples.everything(db), seed=choice.seed)
    )
    return workers.Parcel(uuid.uuid4().hex, partial(_opened, make, parser.schema(), parser.learner))


def _opened(make: Callable[[], Controller], schema: "Schema | None", learner: str) -> _Fitted:
    return make(), schema, learner


@dataclass(frozen=True)
class _Deputy:
    """A worker's stand-in for the parser."""

    agent: Agent
    taught_schema: "Schema | None"
    learner: str

    @property
    def fast(self) -> bool:
        return self.agent.fast

    def schema(self) -> "Schema | None":
        return self.taught_schema

    def analysed(self, sentences: Iterable[str | Reading]) -> Iterator[reader.Analysed]:
        for chunk in reader.chunks(sentences):
            yield from reader.analysed(self.agent, chunk)


def _deputy(verdicts: _Verdicts, fitted: _Fitted) -> _Deputy:
    controller, schema, learner = fitted
    return _Deputy(Agent(controller, *verdicts), schema, learner)


def _prepare(verdicts: _Verdicts, jobs: list[Job], fitted: _Fitted) -> list[Prepared]:
    return list(preparing.prepared(_deputy(verdicts, fitted), jobs, lambda _: None))


def _analyse(
    verdicts: _Verdicts, sentences: Sequence[Sentence], fitted: _Fitted
) -> list[reader.Analysed]:
    return list(_deputy(verdicts, fitted).analysed(one.given for one in sentences))
