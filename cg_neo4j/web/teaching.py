"""Routes for drafts, verdicts, the queue and the learner's progress."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import BaseModel

from cg_neo4j.formats import records, subnets
from cg_neo4j.memory.workbench import Queued, Workbench
from cg_neo4j.memory.workbench.trainer import Learning
from cg_neo4j.store.lessons import Taught as Counts
from cg_neo4j.web import schemas
from cg_neo4j.web.schemas import QueryDraft, SentenceDraft, TaughtBody, Text, Undo

_CONFLICT: dict[int | str, dict[str, Any]] = {
    409: {"model": schemas.Conflict, "description": "The text has another version by now."}
}


class SentenceVerdict(schemas.SentenceGraph, schemas.Versioned):
    pass


class QueryVerdict(schemas.QuerySubnet, schemas.Versioned):
    pass


def routes(bench: Workbench) -> APIRouter:
    router = APIRouter(tags=["Teaching"])

    @router.post("/sentences/draft", response_model=SentenceDraft)
    def draft_sentence(given: Text) -> BaseModel:
        """One sentence's parse by the last fitted learner, with its doubts and its version."""
        return schemas.of_draft(bench.sentence(given.text))

    @router.post("/sentences/accept", responses=_CONFLICT)
    def accept_sentence(given: SentenceVerdict) -> TaughtBody:
        """Teach a graph. It replays at once."""
        graph = records.to_graph(given.model_dump(mode="json"))
        return schemas.of_verdict(bench.accept(graph, given.version))

    @router.post("/sentences/reject", responses=_CONFLICT)
    def reject_sentence(given: SentenceVerdict) -> TaughtBody:
        """Never give this graph again. The reply has the next best."""
        graph = records.to_graph(given.model_dump(mode="json"))
        return schemas.of_verdict(bench.reject(graph, given.version))

    @router.get("/sentences/queue")
    def queue(limit: Annotated[int, Query(ge=1, le=400)] = 20) -> list[Queued]:
        """Stored sentences that were not taught, those that would teach the most first."""
        return bench.queue(limit)

    @router.get("/sentences/learning")
    def sentence_learning() -> Learning:
        """What the sentence learner is doing, and its cross-validated Dice."""
        return bench.sentences.learning()

    @router.post("/queries/draft", response_model=QueryDraft)
    def draft_query(given: Text) -> BaseModel:
        """One query's subnet by the last fitted learner, with its doubts and its version."""
        return schemas.of_draft(bench.query(given.text))

    @router.post("/queries/accept", responses=_CONFLICT)
    def accept_query(given: QueryVerdict) -> TaughtBody:
        """Teach a subnet. It replays at once."""
        subnet = subnets.to_subnet(given.model_dump(mode="json"))
        return schemas.of_verdict(bench.accept(subnet, given.version))

    @router.get("/queries/learning")
    def query_learning() -> Learning:
        """What the query learner is doing, and its cross-validated F1."""
        return bench.queries.learning()

    @router.post("/undo", responses=_CONFLICT)
    def undo(given: Undo) -> SentenceDraft | QueryDraft:
        """Take back one acceptance or rejection, unless another has followed it on that text."""
        return schemas.of_draft(bench.undo(given.step))

    @router.post("/starter")
    def ingest_starter() -> Counts:
        """Learn the bundled examples, as `cgneo ingest --starter` does."""
        report = bench.memory.ingest(starter=True)
        return report.sentences + report.queries

    return router
