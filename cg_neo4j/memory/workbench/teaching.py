"""Teaching by showing: drafts to correct, verdicts that overwrite nobody's, and a queue."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from cg_neo4j.agent import queue
from cg_neo4j.agent.agent import Agent
from cg_neo4j.agent.controller import Controller
from cg_neo4j.errors import CgneoError, InputError, NotFoundError
from cg_neo4j.formats.examples import teachable
from cg_neo4j.graph import Graph
from cg_neo4j.graph.subnet import Subnet
from cg_neo4j.memory.api import Memory
from cg_neo4j.memory.workbench import drafts
from cg_neo4j.memory.workbench.courses import QueryCourse, SentenceCourse
from cg_neo4j.memory.workbench.desk import UNDOABLE, Desk
from cg_neo4j.memory.workbench.drafts import Draft
from cg_neo4j.memory.workbench.trainer import Trainer
from cg_neo4j.store import edits, examples, exploring
from cg_neo4j.store import subnets as queries
from cg_neo4j.subnets.default import DefaultLearner
from cg_neo4j.subnets.methods import Method
from cg_neo4j.text.queries import check_example
from cg_neo4j.text.tokens import check_sentence, sentence_key

_UNTAUGHT = "There are no examples yet, so there is nothing to propose. Draw the first one."


class ConflictError(CgneoError):
    """Someone else gave a verdict on the text first. `current` is how it stands now."""

    def __init__(self, current: Draft):
        super().__init__(
            "this text was taught or rejected elsewhere in the meantime, so nothing was changed",
            remedy="Compare the two, and keep one.",
        )
        self.current = current


@dataclass(frozen=True, slots=True)
class Verdict:
    """The text as it parses after a verdict, and the `step` by which `undo` takes that back."""

    draft: Draft
    step: str


@dataclass(frozen=True, slots=True)
class Queued:
    """`confidence` is None while there is no learner."""

    text: str
    confidence: float | None


class Workbench:
    """One memory's teaching session, for any number of threads.

    Verdicts hold at once. Other texts are drafted by the last learner that was fitted, while the
    trainers, `sentences` and `queries`, fit the next. The `desk` reads and corrects documents.
    """

    def __init__(self, memory: Memory, *, scored: bool = True):
        self.memory, self._db = memory, memory.database
        self.sentences = Trainer(SentenceCourse(memory), scored)
        self.desk = Desk(memory)
        self._query_course = QueryCourse(memory)
        self.queries = Trainer(self._query_course, scored)
        self._steps: dict[str, tuple[edits.Edit, Graph | Subnet]] = {}
        self._stepping, self._weighing = threading.Lock(), threading.Lock()
        self._weighed: tuple[Controller | None, dict[str, float]] = None, {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the trainers and the jobs. The memory stays open."""
        self.desk.close()
        self.sentences.close()
        self.queries.close()

    @property
    def method(self) -> Method:
        """The query learner that goes with the memory's controller."""
        return self._query_course.method

    def sentence(self, text: str) -> Draft:
        check_sentence(text)
        if not text.strip():
            raise InputError("the sentence is blank")
        said = edits.verdicts(self._db, examples.SENTENCES, sentence_key(text))
        # A taught sentence replays, so it need not wait for the first fit.
        controller = self.memory.parser() if said.taught else self.sentences.learner()
        if controller is None:
            return drafts.blank(Graph(text), said.version, _UNTAUGHT)
        taught, rejected = (map(examples.graph_of, x) for x in (said.taught[-1:], said.rejected))
        try:
            return drafts.of_sentence(Agent(controller, taught, rejected), text, said.version)
        except InputError as error:
            return drafts.blank(Graph(text), said.version, str(error))

    def query(self, text: str) -> Draft:
        check_example(text)
        said = edits.verdicts(self._db, queries.QUERIES, queries.key_of(text))
        if taught := queries.replayed(self._db, text):
            return drafts.of_subnet(taught, said.version, None)
        learner = self.queries.learner()
        if not isinstance(learner, DefaultLearner):
            return drafts.blank(Subnet(text), said.version, _UNTAUGHT)
        return drafts.of_subnet(learner.parse(text), said.version, learner.odds(text))

    def accept(self, drawing: Graph | Subnet, version: str = "") -> Verdict:
        """Teach a drawing over the draft that had this version, or raise `ConflictError`."""
        if isinstance(drawing, Graph):
            lesson = examples.lesson_of(teachable(drawing))
            return self._step(
                drawing, lambda: edits.teach(self._db, examples.SENTENCES, lesson, version)
            )
        lesson = queries.lesson_of(drawing)
        return self._step(drawing, lambda: edits.teach(self._db, queries.QUERIES, lesson, version))

    def reject(self, graph: Graph, version: str = "") -> Verdict:
        """Never give this graph again. The verdict has the next best."""
        return self._step(teachable(graph), lambda: edits.reject(self._db, graph, version))

    def undo(self, step: str) -> Draft:
        """Take back one verdict and no other, or raise `ConflictError` if one has followed it."""
        if (found := self._steps.get(step)) is None:
            remedy = "`cgneo undo` takes back a text's last example at any time."
            raise NotFoundError("that step can no longer be undone", remedy=remedy)
        edit, drawing = found
        try:
            edits.revert(self._db, edit)
        except edits.Outdated:
            raise ConflictError(self._draft(drawing)) from None
        with self._stepping:
            self._steps.pop(step, None)
        return self._settled(drawing)

    def queue(self, limit: int = 20) -> list[Queued]:
        """Stored sentences that were not taught, those that would teach the most first."""
        taught = examples.texts(self._db)
        sample = exploring.sample(
            self._db, queue.FEWEST_WORDS, queue.MOST_WORDS, queue.POOL + len(taught)
        )
        by_key = {sentence_key(text): text for text in sample}
        pool = [text for key, text in by_key.items() if key not in taught][: queue.POOL]
        if not pool:
            return []
        with self._weighing:
            if (controller := self.sentences.learner()) is None:
                return [Queued(text, None) for text in pool[:limit]]
            known = self._weighed[1] if self._weighed[0] is controller else {}
            confidences = {
                text: known[text] if text in known else next(controller.proposals(text)).confidence
                for text in pool
            }
            self._weighed = controller, confidences
        chosen = queue.ordered(confidences, taught.values(), limit)
        return [Queued(text, confidences[text]) for text in chosen]

    def _step(self, drawing: Graph | Subnet, write: Callable[[], edits.Edit]) -> Verdict:
        try:
            edit = write()
        except edits.Outdated:
            raise ConflictError(self._draft(drawing)) from None
        step = secrets.token_hex(8)
        with self._stepping:
            self._steps[step] = edit, drawing
            if len(self._steps) > UNDOABLE:
                del self._steps[next(iter(self._steps))]
        return Verdict(self._settled(drawing), step)

    def _settled(self, drawing: Graph | Subnet) -> Draft:
        """The draft after a verdict, once the stored sentences with its text have followed it."""
        if isinstance(drawing, Graph):
            self.memory.restate([drawing.text])
        return self._draft(drawing)

    def _draft(self, like: Graph | Subnet) -> Draft:
        if isinstance(like, Graph):
            self.sentences.notice()
            return self.sentence(like.text)
        self.queries.notice()
        return self.query(like.text)
