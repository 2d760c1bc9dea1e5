"""The two things that the workbench teaches, as its trainer sees them."""

from collections.abc import Iterator
from functools import partial

from cg_neo4j.agent.controller import Controller, Example
from cg_neo4j.evaluation.live import Judge, Score, cross_validate
from cg_neo4j.graph import Graph, WordGraph
from cg_neo4j.graph.metrics import compare
from cg_neo4j.graph.subnet import Subnet, position_f1
from cg_neo4j.memory.api import Memory
from cg_neo4j.memory.parsing import Parser
from cg_neo4j.progress import Progress
from cg_neo4j.store import examples
from cg_neo4j.store import subnets as queries
from cg_neo4j.subnets import prefitted
from cg_neo4j.subnets.learner import QueryLearner
from cg_neo4j.subnets.methods import Method


class SentenceCourse:
    """Sentence graphs, scored by Dice."""

    def __init__(self, memory: Memory):
        self._memory, self._db = memory, memory.database
        self._base: tuple[list[Graph], Controller] | None = None

    def state(self) -> str:
        return self._memory.parser().fingerprint.examples

    def fit(self, progress: Progress) -> Controller:
        # A parser of our own reports to `progress`, and leaves its weights in the shared cache.
        now = self._memory.parser()
        return Parser(
            self._db, self._memory.home, now.choice, progress, now.fingerprint
        ).controller()

    def scoring(self, progress: Progress) -> Iterator[Score | None]:
        taught = examples.everything(self._db)
        own, starter = ([e.graph.graph() for e in taught if e.starter is s] for s in (False, True))
        yield from cross_validate(own, starter, partial(self._judge, progress))

    def _judge(self, progress: Progress, own: list[Graph], starter: list[Graph]) -> Judge[Graph]:
        if not own and self._base and self._base[0] == starter:
            controller = self._base[1]
        else:
            taught = [Example(WordGraph.of(graph)) for graph in own]
            taught += [Example(WordGraph.of(graph), True) for graph in starter]
            controller = self._memory.parser().choice.fit(taught, progress)
            if not own:
                self._base = starter, controller
        return lambda gold: compare(next(controller.proposals(gold.text)).graph.graph(), gold).dice


class QueryCourse:
    """Query subnets, scored by F1 over the keywords' positions."""

    def __init__(self, memory: Memory):
        self._memory, self._db = memory, memory.database
        self._base: tuple[tuple[list[Subnet], str], QueryLearner] | None = None

    @property
    def method(self) -> Method:
        """No encoder for queries, where sentences do without one."""
        with_encoder = self._memory.parser().choice.controller == "default"
        return Method.DEFAULT if with_encoder else Method.FAST

    def state(self) -> str:
        self._memory.subnets.prepare()
        return ":".join([*queries.fingerprint(self._db), self._memory.kb.fingerprint()])

    def fit(self, progress: Progress) -> QueryLearner:
        return self._memory.subnets.fit(self.method)

    def scoring(self, progress: Progress) -> Iterator[Score | None]:
        stored = list(queries.everything(self._db))
        own, starter = (
            [e.subnet for e in stored if e.starter is s and e.subnet.nodes] for s in (False, True)
        )
        yield from cross_validate(own, starter, partial(self._judge, progress))

    def _judge(self, progress: Progress, own: list[Subnet], starter: list[Subnet]) -> Judge[Subnet]:
        kind, lexicon = self.method.learner(), self._memory.subnets.lexicon()
        if not starter:
            learner = kind.fit(own, lexicon, progress)
        else:
            if self._base is None or self._base[0] != (starter, lexicon.key):
                bundled = prefitted.standing_for(self.method, starter, lexicon)
                self._base = (starter, lexicon.key), bundled or kind.fit(starter, lexicon, progress)
            learner = self._base[1].adapted(own, starter, progress)
        return lambda gold: position_f1(gold, learner.parse(gold.text))
