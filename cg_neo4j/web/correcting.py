"""Routes that correct a stored document, and that show how the schema is learning."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from cg_neo4j.evaluation.schemas import Tally
from cg_neo4j.memory.relations import RejectedRelation
from cg_neo4j.memory.workbench import Workbench, marking
from cg_neo4j.memory.workbench.background import Reckoned
from cg_neo4j.memory.workbench.desk import Suggested
from cg_neo4j.web.schemas import Offset, Undo

Span = tuple[Offset, Offset]


class Retyping(BaseModel):
    document: str
    span: Span
    type: str = Field(description="Yours or a built-in one. Empty for none of yours.")


class Relating(BaseModel):
    document: str
    subject: Span
    property: str
    object: Span


class Antecedent(BaseModel):
    document: str
    span: Span
    stands_for: str = Field(description="A name of the same document. Empty for nothing.")


class NamedRelation(BaseModel):
    """Each end is a term's id or its name."""

    subject: str
    property: str
    object: str


class TaughtRelation(NamedRelation):
    """Each end is a type."""

    examples: int


class TaughtSoFar(BaseModel):
    types: dict[str, int] = Field(description="How often the examples have each.")
    relations: list[TaughtRelation]
    rejected: list[RejectedRelation]


def routes(bench: Workbench) -> APIRouter:
    router, memory, desk = APIRouter(tags=["Correcting documents"]), bench.memory, bench.desk

    def step(change: Callable[..., marking.Undoing], given: BaseModel) -> Undo:
        fields: dict[str, Any] = given.model_dump()
        return Undo(step=desk.correct(lambda memory: change(memory, **fields)))

    @router.post("/corrections/type")
    def give_type(given: Retyping) -> Undo:
        """Give some words of a document a type."""
        return step(marking.give_type, given)

    @router.post("/corrections/relate")
    def relate(given: Relating) -> Undo:
        """Teach a relation between two mentions."""
        return step(marking.relate, given)

    @router.post("/corrections/antecedent")
    def antecedent(given: Antecedent) -> Undo:
        """Say what a pronoun or another mention stands for."""
        return step(marking.resolve, given)

    @router.post("/corrections/reject")
    def reject(given: NamedRelation) -> Undo:
        """Take a relation out of the graph for good."""
        return step(marking.reject, given)

    @router.post("/corrections/restore", status_code=204)
    def restore(given: NamedRelation) -> None:
        """Withdraw the rejection of a relation, whenever it was made."""
        memory.relations.undo(given.subject, given.property, given.object)

    @router.post("/corrections/undo", status_code=204)
    def undo(given: Undo) -> None:
        """Take back one correction."""
        desk.undo(given.step)

    @router.get("/schema")
    def schema() -> TaughtSoFar:
        """The types and relations of your examples, and the relations that you rejected."""
        types, ties = memory.schema.taxonomy()
        relations = [
            TaughtRelation(subject=a, property=name, object=b, examples=count)
            for (a, name, b), count in ties.items()
        ]
        return TaughtSoFar(types=types, relations=relations, rejected=memory.relations.rejected())

    @router.get("/schema/queue")
    def queue() -> Reckoned[list[Suggested]]:
        """The stored sentences that would teach most. Ask again until `current`."""
        return desk.queue()

    @router.get("/schema/scores")
    def scores() -> Reckoned[list[Tally]]:
        """Cross-validated counts for each type and relation. Ask again until `current`."""
        return desk.scores()

    return router
