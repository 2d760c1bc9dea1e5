"""Routes for terms and their sources, aliases, links and exports."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Literal

from fastapi import APIRouter
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from cg_neo4j.browsing.profiles import EntityProfile, Overview
from cg_neo4j.browsing.statements import SourceSentence
from cg_neo4j.linking.corrections import LinkCorrection
from cg_neo4j.memory.api import Memory
from cg_neo4j.memory.exploring import FoundTerm, TermPage
from cg_neo4j.web.schemas import Limit, Offset

ExportFormat = Literal["turtle", "ntriples", "nquads", "jsonld", "jsonl", "cgif"]

_FILES: dict[ExportFormat, tuple[str, str]] = {
    "turtle": ("ttl", "text/turtle"),
    "ntriples": ("nt", "application/n-triples"),
    "nquads": ("nq", "application/n-quads"),
    "jsonld": ("jsonld", "application/ld+json"),
    "jsonl": ("jsonl", "application/jsonl"),
    "cgif": ("cgif", "text/plain"),
}


class AliasBody(BaseModel):
    alias: str


class Merge(AliasBody):
    into: str
    known: bool = Field(False, description="Refuse an alias that names no stored term.")


class Phrase(BaseModel):
    phrase: str


class Relink(Phrase):
    iri: str = Field(description="A whole IRI, or a DBpedia name such as dbr:Paris.")


class RelinkTerm(Relink):
    known: bool = Field(False, description="Refuse a resource that a loaded base lacks.")


class Ban(Phrase):
    iri: str | None = Field(None, description="With none, the phrase is never linked at all.")


class CandidateBody(BaseModel):
    iri: str
    label: str | None
    confidence: float


class LinkChoices(BaseModel):
    candidates: list[CandidateBody]
    corrections: list[LinkCorrection]


def routes(memory: Memory) -> APIRouter:
    router = APIRouter(tags=["Exploring"])

    @router.get("/terms")
    def search_terms(phrase: str = "", skip: Offset = 0, limit: Limit = 20) -> list[FoundTerm]:
        """The terms that hold a phrase. With none, those that the most statements name."""
        return memory.terms.search(phrase, limit, skip)

    @router.get("/terms/resembling")
    def resembling_terms(phrase: str) -> list[FoundTerm]:
        """The terms that a mistyped phrase may mean."""
        return memory.terms.resembling(phrase)

    @router.get("/overview")
    def overview(limit: Limit = 10) -> Overview:
        """The main entities of each type, and the relations and facts around them."""
        return memory.terms.overview(limit)

    @router.get("/entity")
    def entity(phrase: str) -> EntityProfile:
        """A term's names, link, relations, facts, timeline and sources, by its id or a name."""
        return memory.terms.profile(phrase)

    @router.get("/term")
    def term(phrase: str, skip: Offset = 0, limit: Limit = 20) -> TermPage:
        """A term, by its id, its name or an alias, with a page of its statements."""
        return memory.terms.page(phrase, skip, limit)

    @router.get("/source")
    def source(statement: str) -> SourceSentence:
        """The sentence and the document behind a statement, by the statement's id."""
        return memory.terms.source(statement)

    @router.post("/aliases/merge", status_code=204)
    def merge_alias(given: Merge) -> None:
        """Let a phrase mean another's term, in stored statements and in those to come."""
        if given.known:
            memory.terms.named(given.alias)
        memory.aliases.merge(given.alias, given.into)

    @router.post("/aliases/part", status_code=204)
    def part_alias(given: AliasBody) -> None:
        """Make an alias a term of its own again."""
        memory.aliases.part(given.alias)

    @router.get("/links")
    def link_choices(phrase: str) -> LinkChoices:
        """The resources that a phrase may name, and the corrections that were made to it."""
        candidates, corrections = memory.terms.choices(phrase)
        return LinkChoices(
            candidates=[CandidateBody(**one._asdict()) for one in candidates],
            corrections=corrections,
        )

    @router.post("/links/correct")
    def correct_link(given: Relink) -> LinkCorrection:
        """Link a phrase to a resource, in what is stored and from now on."""
        return memory.links.correct(given.phrase, given.iri)

    @router.post("/links/ban")
    def ban_link(given: Ban) -> LinkCorrection:
        """Never link a phrase to this resource."""
        return memory.links.ban(given.phrase, given.iri)

    @router.post("/links/relink")
    def relink_term(given: RelinkTerm) -> list[LinkCorrection]:
        """Link a term to a resource, by its name and its aliases."""
        if given.known:
            memory.links.check_known(given.iri)
        return memory.links.relink(given.phrase, given.iri)

    @router.post("/links/unlink")
    def unlink_term(given: Ban) -> list[LinkCorrection]:
        """Never link a term to this resource, or to anything, by any spelling or alias."""
        return memory.links.unlink(given.phrase, given.iri)

    @router.post("/links/undo")
    def undo_link(given: Phrase) -> list[LinkCorrection]:
        """Withdraw a phrase's corrections and bans."""
        return memory.links.undo(given.phrase)

    @router.get("/export", response_class=StreamingResponse)
    def export(
        format: ExportFormat = "turtle",
        view: Literal["full", "simple", "roles", "ontology"] = "full",
        taught: bool = False,
    ) -> StreamingResponse:
        """The memory as a file, as `cgneo export` writes it. `taught` gives the examples alone."""
        # Written whole before it is sent, so that a failure is an error and not a short file.
        with ExitStack() as cleanup:
            file = cleanup.enter_context(tempfile.TemporaryFile())
            memory.export(file, format, view=view, taught=taught)
            closing = cleanup.pop_all()

        def chunks() -> Iterator[bytes]:
            with closing:
                file.seek(0)
                yield from iter(lambda: file.read(1 << 20), b"")

        extension, media_type = _FILES[format]
        headers = {
            "Content-Disposition": f'attachment; filename="cgneo.{extension}"',
            "Content-Length": str(file.tell()),
        }
        return StreamingResponse(chunks(), headers=headers, media_type=media_type)

    return router
