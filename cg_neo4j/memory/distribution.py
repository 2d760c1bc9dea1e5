"""Sharing a stream of sentences between workers, with the results in order."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack

from cg_neo4j.agent import reader, workers
from cg_neo4j.agent.learner import Learner
from cg_neo4j.graph.readings import Reading
from cg_neo4j.memory.parsing import Parser
from cg_neo4j.store import examples
from cg_neo4j.store.database import Database


def readings(
    db: Database, parser: Parser, texts: Iterable[str], count: int, scheduler: str | None
) -> Iterator[Reading]:
    """Parse on `count` local processes, or on a cluster. No worker starts until one is needed.

    Sentences with a verdict are parsed here, since only this process reaches the database.
    """
    waiting: deque[tuple[list[str | Reading], workers.Pending]] = deque()
    with ExitStack() as stack:
        pool = None
        for chunk in reader.chunks(texts):
            pool = pool or stack.enter_context(_pool(db, parser, count, scheduler))
            slots = [next(parser.read([t])) if parser.has_verdict(t) else t for t in chunk]
            waiting.append((slots, pool.submit([s for s in slots if isinstance(s, str)])))
            # Enough is queued to keep the workers busy while a batch is stored.
            if len(waiting) > 4 * pool.width + 16:
                yield from _filled(*waiting.popleft())
        while waiting:
            yield from _filled(*waiting.popleft())


def _filled(slots: list[str | Reading], pending: workers.Pending) -> Iterator[Reading]:
    results = iter(pending.result())
    return (next(results) if isinstance(slot, str) else slot for slot in slots)


def _pool(
    db: Database, parser: Parser, count: int, scheduler: str | None
) -> AbstractContextManager[workers.Pool]:
    controller, choice = parser.controller(), parser.choice
    if isinstance(controller, Learner):
        parcel = workers.Parcel.of_learner(controller)
    else:
        parcel = workers.Parcel.of_examples(choice.controller, examples.everything(db), choice.seed)
    return workers.cluster(parcel, scheduler) if scheduler else workers.processes(parcel, count)
