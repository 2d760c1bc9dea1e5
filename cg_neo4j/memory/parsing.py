"""The agent that the stored examples and verdicts make."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from cg_neo4j import schemas
from cg_neo4j.agent import controllers, reader
from cg_neo4j.agent.agent import Agent
from cg_neo4j.agent.controller import Controller, Example, Proposal, best
from cg_neo4j.errors import UsageError
from cg_neo4j.graph import Graph
from cg_neo4j.graph.readings import Reading
from cg_neo4j.memory import weights
from cg_neo4j.progress import Progress
from cg_neo4j.store import annotations, examples
from cg_neo4j.store.database import Database
from cg_neo4j.text.tokens import digest, sentence_key

if TYPE_CHECKING:
    from cg_neo4j.schemas.schema import Schema


@dataclass(frozen=True)
class ControllerChoice:
    """Which controller parses the sentences that were not taught."""

    controller: str = "default"
    encoder: str | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "controller", controllers.check(self.controller))
        if self.encoder and self.controller != "default":
            raise UsageError(f"an encoder goes with the default controller, not {self.controller}")

    @classmethod
    def of(cls, learner: str) -> Self:
        """The choice behind the name that a stored parse carries."""
        controller, _, option = learner.rpartition("@")[0].partition(":")
        if controller == "default":
            return cls(controller, option or None)
        return cls(controller, seed=int(option or 0))

    @property
    def name(self) -> str:
        seed = str(self.seed) if self.seed and self.controller not in controllers.LEARNERS else None
        return ":".join(filter(None, [self.controller, self.encoder, seed]))

    @property
    def learns(self) -> bool:
        return self.controller not in controllers.UNTAUGHT

    def fit(self, taught: list[Example], progress: Progress) -> Controller:
        return controllers.fit(
            self.controller, taught, seed=self.seed, encoder=self.encoder, progress=progress
        )


def state_of(fingerprint: examples.Fingerprint) -> str:
    """What a parse depends on besides its controller: the examples, the verdicts and the code."""
    from cg_neo4j.agent.learner import Learner

    own = [fingerprint.schema, schemas.VERSION] if fingerprint.schema else []
    return "@" + digest(fingerprint.examples, fingerprint.rejections, Learner.VERSION, *own)[:12]


class Parser:
    """Parses as the memory stood when this was made. It fits only if a sentence needs that."""

    def __init__(
        self,
        db: Database,
        home: Path,
        choice: ControllerChoice,
        progress: Progress,
        fingerprint: examples.Fingerprint,
        earlier: "Parser | None" = None,
    ):
        self.choice = choice
        self.fingerprint = fingerprint
        self._db, self._home, self._progress = db, home, progress
        self._taught = examples.keys(db)
        self._rejected = examples.rejections(db)
        self._fitting = threading.Lock()
        same = earlier is not None and earlier.fingerprint.examples == fingerprint.examples
        self._controller: Controller | None = earlier._controller if earlier and same else None
        same = earlier is not None and earlier.fingerprint.schema == fingerprint.schema
        self._schema: Schema | None = earlier._schema if earlier and same else None

    @cached_property
    def learner(self) -> str:
        """The name that stored parses carry: the controller, and the state of the memory."""
        return self.choice.name + state_of(self.fingerprint)

    @property
    def fast(self) -> bool:
        return self.choice.controller != "default"

    def agent(self, *texts: str) -> Agent:
        """An agent that knows the verdicts on these sentences."""
        return Agent(self, *self.verdicts(texts))

    def verdicts(self, texts: Iterable[str]) -> tuple[list[Graph], list[Graph]]:
        """The graphs that were taught for these sentences, and those that were rejected."""
        keys = set(map(sentence_key, texts))
        known = sorted(keys & self._taught)
        taught = examples.taught(self._db, *known) if known else []
        return taught, [examples.graph_of(one) for one in self._rejected if one.key in keys]

    def read(self, texts: Iterable[str]) -> Iterator[Reading]:
        return (reading for reading, _ in self.analysed(texts))

    def analysed(self, sentences: Iterable[str | Reading]) -> Iterator[reader.Analysed]:
        for chunk in reader.chunks(sentences):
            agent = self.agent(*(each for each in chunk if isinstance(each, str)))
            yield from reader.analysed(agent, chunk)

    def proposals(self, text: str) -> Iterator[Proposal]:
        return self.controller().proposals(text)

    def best(self, texts: Sequence[str]) -> list[Proposal]:
        return best(self.controller(), texts)

    def controller(self) -> Controller:
        """The fitted controller, from the cache where it keeps weights."""
        with self._fitting:
            if self._controller is None:
                self._controller = self._fitted()
            return self._controller

    def schema(self) -> "Schema | None":
        """The user's own, from the cache where it keeps weights. None if none was taught."""
        with self._fitting:
            if self._schema is None and self.fingerprint.schema:
                self._schema = self._fitted_schema()
            return self._schema

    def _fitted_schema(self) -> "Schema":
        from cg_neo4j.reader.reading import VERSION
        from cg_neo4j.schemas.schema import Schema

        def fit() -> Schema:
            from cg_neo4j.schemas import fitting

            taught, rejected = annotations.everything(self._db), [*annotations.rejected(self._db)]
            if annotations.fingerprint(self._db) != key:
                raise weights.Outrun
            return fitting.fit(taught, rejected, fast=self.fast, progress=self._progress)

        name, key = "schema" + "-fast" * self.fast, self.fingerprint.schema
        while True:
            try:
                own = digest(key, schemas.VERSION, VERSION)
                return weights.cached(self._home, name, own, Schema.load, fit)
            except weights.Outrun:
                key = annotations.fingerprint(self._db)

    def _fitted(self) -> Controller:
        if self.choice.controller not in controllers.LEARNERS or self.fingerprint.empty:
            return self.choice.fit(examples.everything(self._db), self._progress)

        from cg_neo4j.agent.learner import Learner
        from cg_neo4j.reader.saving import recall

        def fit() -> Learner:
            taught = examples.everything(self._db)
            if examples.fingerprint(self._db).examples != key:
                raise weights.Outrun
            texts = [example.graph.text for example in taught if not example.starter]
            recall(texts, self._home / "weights" / f"{name}.analyses", self.fast, self._progress)
            learner = self.choice.fit(taught, self._progress)
            assert isinstance(learner, Learner)
            return learner

        name = f"{self.choice.controller}-{digest(self.choice.name)[:8]}"
        key = self.fingerprint.examples
        while True:
            try:
                return weights.cached(
                    self._home, name, digest(key, Learner.VERSION), Learner.load, fit
                )
            except weights.Outrun:
                key = examples.fingerprint(self._db).examples
