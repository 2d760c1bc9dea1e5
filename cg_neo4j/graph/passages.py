"""What a search finds. Every offset is one of the document's text."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from cg_neo4j.graph.documents import Document


class PassageSentence(NamedTuple):
    """A stored sentence, by its `id`."""

    id: str
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class PassageEntity:
    """The term with this `id`, and where the passage mentions it, also as "she" or "the firm"."""

    id: str
    name: str
    type: str
    mentions: tuple[tuple[int, int], ...]
    value: str | None = None
    iri: str | None = None


@dataclass(frozen=True, slots=True)
class PassageFact:
    """An edge between two terms, by their names, and the id of the `sentence` that it rests on.

    `type` is that of the relationship. For `FACT`, `verb` is the text's own; for a typed relation
    it is the property's name. `limits` are its time, place, amount and qualifiers.
    """

    subject: str
    verb: str
    object: str
    type: str
    confidence: float
    sentence: str
    limits: tuple[str, ...] = ()

    def __str__(self) -> str:
        limits = f" ({'; '.join(self.limits)})" if self.limits else ""
        return f"{self.subject} -[{self.verb}]-> {self.object}{limits}"


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph, or a part of a long one. Its `id` is that of its first sentence.

    `score`, from 0 to 1, orders the passages of one search. `coverage` is the share of the query's
    words that it has, each weighed by its rarity, and `similarity` is the two vectors' cosine.
    If a second hop raised its score, `via` names the entity that led to it from a better passage.
    The `document`'s own text is left empty.
    """

    id: str
    document: Document
    start: int
    end: int
    text: str
    score: float
    coverage: float
    similarity: float
    sentences: tuple[PassageSentence, ...] = ()
    entities: tuple[PassageEntity, ...] = ()
    facts: tuple[PassageFact, ...] = ()
    via: str | None = None

    @property
    def page(self) -> int | None:
        """The page on which it starts, if its document has pages."""
        return self.document.page_at(self.start)

    def record(self) -> dict[str, Any]:
        """As JSON holds it. It has the document's name, and never its path."""
        document = {name: getattr(self.document, name) for name in _DOCUMENT_FIELDS}
        return {name: getattr(self, name) for name in _FIELDS} | {
            "document": document,
            "sentences": [sentence._asdict() for sentence in self.sentences],
            "entities": list(map(asdict, self.entities)),
            "facts": list(map(asdict, self.facts)),
        }


_FIELDS = ("id", "text", "start", "end", "page", "score", "coverage", "similarity", "via")
_DOCUMENT_FIELDS = ("id", "name", "title", "url", "date")
