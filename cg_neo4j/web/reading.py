"""Routes that parse, explain and answer. They store nothing, and wait for any refit."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from cg_neo4j.formats import records, subnets
from cg_neo4j.memory.status import Status
from cg_neo4j.memory.workbench import Workbench, drafts, episodes
from cg_neo4j.web import schemas
from cg_neo4j.web.schemas import Text


class ParseBody(Text):
    lines: bool = Field(False, description="Each line is one sentence, and is not split further.")
    links: bool = Field(False, description="Link to the loaded knowledge base.")


class PassageQuery(Text):
    limit: int = Field(5, ge=1, le=50)


class ParsedBody(BaseModel):
    readings: list[schemas.ReadingBody]


def routes(bench: Workbench) -> APIRouter:
    router, memory = APIRouter(tags=["Parsing and asking"]), bench.memory

    @router.get("/status")
    def status() -> Status:
        """What the memory holds."""
        return memory.status()

    @router.post("/parse", response_model_exclude_unset=True)
    def parse(given: ParseBody) -> ParsedBody:
        """A text's sentences, each as the record that `cgneo parse --format jsonl` prints."""
        if given.lines:
            lines = (line.rstrip("\r") for line in given.text.split("\n") if line.strip())
            found = list(memory.parse_each(lines, links=given.links))
        else:
            found = memory.parse(given.text, links=given.links)
        return ParsedBody(
            readings=[schemas.ReadingBody(**records.of_reading(one)) for one in found]
        )

    @router.post("/subnet")
    def subnet(given: Text) -> schemas.QuerySubnet:
        """A query's tree of keywords."""
        return schemas.QuerySubnet(
            **subnets.of_subnet(memory.subnets.parse(given.text, bench.method))
        )

    @router.post("/ask")
    def ask(given: Text) -> schemas.Answered:
        """A question's subnet and its answers with their evidence, the best first."""
        result = memory.ask(given.text)
        tokens = [schemas.WordBody.of(token) for token in drafts.tokens_of(result.subnet)]
        return schemas.Answered(tokens=tokens, **result.record())

    @router.post("/search")
    def search(given: PassageQuery) -> list[records.Record]:
        """The best passages for any text, as the records that `cgneo search` prints."""
        return [passage.record() for passage in memory.search(given.text, given.limit)]

    @router.post("/episode")
    def episode(given: Text) -> schemas.EpisodeBody:
        """The actions that build one sentence's graph, each with its Q-value and its evidence."""
        explanation = memory.explain(given.text)
        tokens, steps = episodes.steps(memory.database, explanation)
        return schemas.EpisodeBody(
            **records.of_graph(explanation.graph),
            replayed=explanation.replayed,
            tokens=[schemas.WordBody.of(token) for token in tokens],
            steps=steps,
            nearest=explanation.record()["nearest"],
        )

    return router
