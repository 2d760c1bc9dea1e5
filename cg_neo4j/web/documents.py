"""Routes for documents, and for the jobs that read them and keep them current."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, Field

from cg_neo4j.browsing.library import Headings, Opened
from cg_neo4j.errors import UsageError
from cg_neo4j.memory.workbench import Workbench
from cg_neo4j.memory.workbench.background import BackgroundJob, Reckoned
from cg_neo4j.memory.workbench.drift import Drift
from cg_neo4j.memory.workbench.uploads import Existing
from cg_neo4j.web.schemas import Limit, Offset

_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


class Pasted(BaseModel):
    text: str
    title: str = Field("", max_length=300)


class Identified(BaseModel):
    id: str


class Forget(Identified):
    with_additions: bool = Field(False, description="Also what you added to its nodes in Cypher.")


def routes(bench: Workbench) -> APIRouter:
    router, library, desk = APIRouter(tags=["Documents"]), bench.memory.library, bench.desk

    @router.get("/documents")
    def documents(phrase: str = "", skip: Offset = 0, limit: Limit = 50) -> Headings:
        """The stored documents by title, or those whose name or title has a phrase's words."""
        return library.find(phrase, skip, limit)

    @router.get("/document")
    def document(
        id: str | None = None,
        at: Annotated[int | None, Query(ge=0, le=10**9)] = None,
        skip: Offset = 0,
        sentence: str | None = None,
    ) -> Opened:
        """A part of a document with its entities and facts: around an offset, or a sentence."""
        if sentence is not None:
            return library.around(sentence)
        if id is None:
            raise UsageError("give a document's id, or a sentence's")
        return library.open(id, at=at, skip=skip)

    @router.post(
        "/documents/upload", status_code=202, openapi_extra={"requestBody": {"content": _FILE}}
    )
    async def upload(
        request: Request, name: str, text_column: str | None = None, existing: Existing = "refuse"
    ) -> BackgroundJob:
        """Read the file that is the body, in the background."""
        return desk.upload(name, await request.body(), text_column, existing)

    @router.post("/documents/paste", status_code=202)
    def paste(given: Pasted) -> BackgroundJob:
        """Read a text, in the background."""
        return desk.paste(given.text, given.title)

    @router.post("/documents/forget", status_code=204)
    def forget(given: Forget) -> None:
        """Remove a document, with all that only it said."""
        desk.forget(given.id, given.with_additions)

    @router.get("/documents/drift")
    def drift() -> Reckoned[Drift]:
        """How many stored sentences would now parse differently. Ask again until `current`."""
        return desk.drift()

    @router.post("/documents/update", status_code=202)
    def update() -> BackgroundJob:
        """Parse the outdated sentences again, in the background."""
        return desk.update()

    @router.get("/jobs")
    def jobs() -> list[BackgroundJob]:
        """The reads and updates in their order. One that has ended has an `outcome`."""
        return desk.jobs.all()

    @router.post("/jobs/dismiss", status_code=204)
    def dismiss(given: Identified) -> None:
        """Stop a job, or drop one that has ended from the list."""
        desk.jobs.dismiss(given.id)

    return router
