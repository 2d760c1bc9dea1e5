"""Answers, the evidence for them, and their records."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from cg_neo4j.entities.keys import term_key
from cg_neo4j.formats.records import Record
from cg_neo4j.formats.subnets import of_subnet
from cg_neo4j.graph.subnet import Subnet

MAX_EVIDENCE = 6
"""An answer takes in further support for itself only up to this many pieces of evidence."""


@dataclass(frozen=True, slots=True)
class Source:
    """A stored document. Its local path is left out."""

    id: str
    name: str
    title: str | None = None
    url: str | None = None
    date: str | None = None


@dataclass(frozen=True, slots=True)
class Quote:
    """A stored statement or typed relation, whose `sentence` runs from `start` to `end`.

    The first three are empty for an answer that the reading model found outside any statement.
    """

    subject: str
    predicate: str
    object: str
    negated: bool
    hedged: bool
    confidence: float
    sentence: str
    start: int
    end: int
    document: Source
    page: int | None = None

    def __str__(self) -> str:
        return " ".join(filter(None, (self.subject, self.predicate, self.object)))

    def record(self) -> Record:
        fields = asdict(self)
        fields["document"] = {k: v for k, v in fields["document"].items() if v is not None}
        return {"kind": "statement"} | {k: v for k, v in fields.items() if v is not None}


@dataclass(frozen=True, slots=True)
class Triple:
    """A triple of the knowledge base: three IRIs, and their `labels` in the same order.

    An `object` that is a literal is its text.
    """

    subject: str
    predicate: str
    object: str
    labels: tuple[str, str, str]

    def record(self) -> Record:
        return {"kind": "triple"} | asdict(self) | {"labels": list(self.labels)}


Evidence = Quote | Triple


@dataclass(frozen=True, slots=True)
class Answer:
    """What a question asks for, or for a yes/no question "yes", "no", "perhaps" or "perhaps not".

    `score` is the probability that it is what the evidence says to the question. A `negated` answer
    is one that its evidence denies, and a `hedged` one is only possible or only claimed. It holds
    only with its `qualifiers`: "until 2010", "in mice", "according to Bo".
    """

    label: str
    iri: str | None
    score: float
    evidence: tuple[Evidence, ...]
    negated: bool = False
    hedged: bool = False
    qualifiers: tuple[str, ...] = ()

    @property
    def is_plain(self) -> bool:
        return not (self.negated or self.hedged)

    def record(self) -> Record:
        return {
            "label": self.label,
            "iri": self.iri,
            "score": round(self.score, 3),
            "negated": self.negated,
            "hedged": self.hedged,
            "qualifiers": list(self.qualifiers),
            "evidence": [piece.record() for piece in self.evidence],
        }


@dataclass(frozen=True, slots=True)
class AnswerQuery:
    """Cypher that gives some answers again, with its parameters and its number of rows."""

    query: str
    parameters: Mapping[str, Any]
    rows: int


@dataclass(frozen=True, slots=True)
class Result:
    """A question's subnet and its answers, the best first. There are none where nothing matches.

    `unchecked` are the question's words that the answers were not tested against. `truncated` says
    that a limit was reached, so that there may be more answers.
    """

    subnet: Subnet
    answers: tuple[Answer, ...] = ()
    unchecked: tuple[str, ...] = ()
    truncated: bool = False
    cypher: tuple[AnswerQuery, ...] = ()

    @property
    def text(self) -> str:
        return self.subnet.text

    def record(self, cypher: bool = False) -> Record:
        """The JSON Lines record, with the subnet's `nodes` as `cgneo subnet` prints them."""
        record = of_subnet(self.subnet) | {
            "answers": [answer.record() for answer in self.answers],
            "unchecked": list(self.unchecked),
            "truncated": self.truncated,
        }
        return record | {"cypher": [asdict(query) for query in self.cypher]} if cypher else record


def ranked(answers: Iterable[Answer]) -> list[Answer]:
    """One answer for each thing, and another where it is denied. Plain answers come first.

    An answer with no IRI names the same thing as the best one that has its label.
    """
    ordered, kept = sorted(answers, key=_rank), dict[tuple[str, bool], Answer]()
    iris = {term_key(answer.label): answer.iri for answer in reversed(ordered) if answer.iri}
    for answer in ordered:
        iri = answer.iri or iris.get(term_key(answer.label))
        key = iri or term_key(answer.label), answer.negated
        first = kept.get(key, answer)
        both = tuple(dict.fromkeys(first.evidence + answer.evidence))
        evidence = both if len(both) <= MAX_EVIDENCE else first.evidence
        kept[key] = replace(first, iri=iri, evidence=evidence)
    return sorted(kept.values(), key=_rank)


def _rank(answer: Answer) -> tuple[bool, bool, float, int]:
    return answer.negated, answer.hedged, -round(answer.score, 3), -len(answer.evidence)
