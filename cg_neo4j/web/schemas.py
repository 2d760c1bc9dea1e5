"""The API's records. Offsets count code points in `text`, and `end` is exclusive."""

from typing import Annotated, Literal, Self

from fastapi import Query
from pydantic import BaseModel, Field

from cg_neo4j.extraction.accounts import Account
from cg_neo4j.formats import records, subnets
from cg_neo4j.graph import Graph, Kind
from cg_neo4j.graph.subnet import Form
from cg_neo4j.memory.workbench import Verdict
from cg_neo4j.memory.workbench.drafts import Draft
from cg_neo4j.memory.workbench.episodes import Step
from cg_neo4j.text.tokens import Token

MAX_TEXT = 100_000

Limit = Annotated[int, Query(ge=1, le=200)]
Offset = Annotated[int, Field(ge=0, le=10**9)]


class Text(BaseModel):
    text: str = Field(max_length=MAX_TEXT)


class NodeBody(BaseModel):
    label: str
    kind: Kind
    start: int
    end: int


class KeywordBody(BaseModel):
    label: str
    form: Form
    start: int
    end: int
    parent: int | None = Field(description="A position in `nodes`, or null at the root.")


class StatementBody(BaseModel):
    subject: str
    predicate: str
    object: str
    negated: bool
    hedged: bool
    confidence: float


class RoleBody(BaseModel):
    role: str
    phrase: str
    term: str | None = Field(description="The key of the term that fills it, if one does.")
    marker: str = ""
    quantifier: str = ""
    statement: int | None = Field(None, description="The position of the statement that fills it.")


class WholeStatement(StatementBody):
    verb: str
    fact: bool
    modality: str | None
    source: str | None
    condition: str | None
    roles: list[RoleBody]
    rule: str


class LinkBody(BaseModel):
    start: int
    end: int
    iri: str
    confidence: float


class SentenceGraph(Text):
    nodes: list[NodeBody]
    edges: list[tuple[int, int]] = Field(description="Positions in `nodes`: source, then target.")


class QuerySubnet(Text):
    nodes: list[KeywordBody]


class ReadingBody(SentenceGraph):
    confidence: float
    statements: list[WholeStatement]
    links: list[LinkBody]
    error: str | None = Field(None, description="Why the sentence was refused, if it was.")


class WordBody(BaseModel):
    """A token. Articles and punctuation are not words, and join a node only by being taught."""

    text: str
    start: int
    end: int
    is_word: bool

    @classmethod
    def of(cls, token: Token) -> Self:
        return cls(**token._asdict())


class Versioned(BaseModel):
    version: str = Field("", description="The draft's. Empty for a text that has no verdict yet.")


class Drafted(Versioned):
    tokens: list[WordBody]
    token_probabilities: list[float]
    edge_probabilities: list[float] = Field(description="For each edge, or each keyword's parent.")
    replayed: bool
    note: str | None = Field(description="Why nothing could be proposed.")


class SentenceDraft(SentenceGraph, Drafted):
    confidence: float | None
    statements: list[Account]


class QueryDraft(QuerySubnet, Drafted):
    pass


class TaughtBody(BaseModel):
    draft: SentenceDraft | QueryDraft = Field(description="The text as it parses now.")
    step: str = Field(description="What /api/undo takes.")


class Undo(BaseModel):
    step: str


class NearExampleBody(SentenceGraph):
    similarity: float
    starter: bool


class EpisodeBody(SentenceGraph):
    replayed: bool = Field(
        description="If false, the Q-values are those that accepting would give."
    )
    tokens: list[WordBody]
    steps: list[Step]
    nearest: list[NearExampleBody]


class DocumentBody(BaseModel):
    id: str
    name: str
    title: str | None = None
    url: str | None = None
    date: str | None = None


class QuoteBody(StatementBody):
    """A stored statement, whose `sentence` runs from `start` to `end` in its document."""

    kind: Literal["statement"]
    sentence: str
    start: int
    end: int
    document: DocumentBody
    page: int | None = None


class TripleBody(BaseModel):
    """Three IRIs of the knowledge base, and their labels."""

    kind: Literal["triple"]
    subject: str
    predicate: str
    object: str
    labels: list[str]


class AnswerBody(BaseModel):
    label: str
    iri: str | None
    score: float
    negated: bool
    hedged: bool
    qualifiers: list[str] = Field(description="What limits it, such as 'until 2010' or 'in mice'.")
    evidence: list[QuoteBody | TripleBody]


class Answered(QuerySubnet):
    tokens: list[WordBody]
    answers: list[AnswerBody]
    unchecked: list[str] = Field(description="Words that the answers were not tested against.")
    truncated: bool = Field(description="A limit was reached, so there may be more answers.")


class Failure(BaseModel):
    error: str


class Conflict(Failure):
    current: SentenceDraft | QueryDraft


def of_draft(draft: Draft) -> SentenceDraft | QueryDraft:
    shared: records.Record = {
        "version": draft.version,
        "tokens": [WordBody.of(token) for token in draft.tokens],
        "token_probabilities": draft.token_probabilities,
        "edge_probabilities": draft.edge_probabilities,
        "replayed": draft.replayed,
        "note": draft.note,
    }
    if not isinstance(draft.drawing, Graph):
        return QueryDraft(**shared | subnets.of_subnet(draft.drawing))
    read: records.Record = {"confidence": draft.confidence, "statements": draft.statements}
    return SentenceDraft(**shared | read | records.of_graph(draft.drawing))


def of_verdict(verdict: Verdict) -> TaughtBody:
    return TaughtBody(draft=of_draft(verdict.draft), step=verdict.step)
