"""`memory.library`: the stored documents, each with its entities and facts in place."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from cg_neo4j.entities.keys import folded
from cg_neo4j.errors import NotFoundError
from cg_neo4j.graph.documents import StoredGraph, StoredTerm
from cg_neo4j.store import library, retrieval, sentences
from cg_neo4j.store.database import Database
from cg_neo4j.text.tokens import check_sentence

#: So many sentences of a document are given at a time.
PART = 200
_GONE = "It may have been forgotten or read again."


@dataclass(frozen=True, slots=True)
class Heading:
    """A document, with the number of its `sentences` and the `opening` of its text."""

    id: str
    name: str
    title: str | None
    url: str | None
    date: str | None
    sentences: int
    opening: str


@dataclass(frozen=True, slots=True)
class Headings:
    total: int
    documents: list[Heading]


@dataclass(frozen=True, slots=True)
class ListedTerm:
    """A term. Its `type` is a taught one where it has one, and None for a common thing."""

    id: str
    name: str
    type: str | None
    iri: str | None

    @classmethod
    def of(cls, term: StoredTerm) -> Self:
        return cls(term.id, term.name, next(iter(term.taught_types), term.type), term.iri)


@dataclass(frozen=True, slots=True)
class StoredClaim:
    """An edge between two terms, by their ids, with the id and the `text` of its `sentence`.

    The `label` of a `typed` one is a relation's property, and otherwise a fact's verb. `limits`
    are its time, place, amount and qualifiers in the text's words, and its `date` sorts.
    """

    subject: str
    label: str
    object: str
    typed: bool
    confidence: float
    limits: list[str]
    sentence: str
    text: str
    date: str | None = None


@dataclass(frozen=True, slots=True)
class PlacedMention:
    """A mention of a `term`. It is `indirect` if its words alone do not name that, as "she"."""

    start: int
    end: int
    term: str
    indirect: bool


@dataclass(frozen=True, slots=True)
class MarkedSentence:
    """All its offsets are the document's. `before` is the text since the sentence before."""

    id: str
    start: int
    end: int
    page: int | None
    before: str
    text: str
    mentions: list[PlacedMention]
    claims: list[StoredClaim]


@dataclass(frozen=True, slots=True)
class Opened:
    """A document's sentences from number `skip` on, and the text `after` its very last.

    `earlier` is the `skip` of the part before, and `focus` the id of the sentence asked for.
    """

    document: Heading
    skip: int
    sentences: list[MarkedSentence]
    after: str
    terms: dict[str, ListedTerm]
    earlier: int
    focus: str | None


class Library:
    def __init__(self, database: Database):
        self._db = database

    def find(self, phrase: str = "", skip: int = 0, limit: int = 50) -> Headings:
        """By title, those whose name or title has each of the words, in any case and accents."""
        check_sentence(phrase)
        if not (words := folded(phrase).split()):
            total, rows = library.count(self._db), library.listing(self._db, skip, limit)
        else:
            names = ((id, folded(own)) for id, own in library.names(self._db).items())
            ids = [id for id, own in names if all(word in own for word in words)]
            total, rows = len(ids), library.by_id(self._db, ids[skip : skip + limit])
        return Headings(total, [Heading(**row) for row in rows])

    def heading(self, id: str) -> Heading:
        check_sentence(id)
        if not (rows := library.by_id(self._db, [id])):
            raise NotFoundError("there is no such document", remedy=_GONE)
        return Heading(**rows[0])

    def open(self, id: str, *, at: int | None = None, skip: int = 0) -> Opened:
        """The part of a document that holds the offset `at`, or else that starts at `skip`."""
        heading = self.heading(id)
        every = [row for row in sentences.stored(self._db, [id])[id] if row["text"]]
        focus = None
        if at is not None and every:
            number = max(bisect_right([row["start"] for row in every], at) - 1, 0)
            skip, focus = number - number % PART, every[number]["id"]
        skip = skip if skip < len(every) else 0
        graphs = retrieval.by_id(self._db, [row["id"] for row in every[skip : skip + PART]])
        origin = end = every[skip - 1]["end"] if skip else 0
        last = every[skip + PART - 1]["end"] if skip + PART < len(every) else None
        text, marked = library.stretch(self._db, id, origin, last), []
        for graph in graphs:
            marked.append(_marked(graph, text[end - origin : graph.start - origin]))
            end = marked[-1].end
        terms = {id: ListedTerm.of(term) for graph in graphs for id, term in graph.terms.items()}
        return Opened(
            heading, skip, marked, text[end - origin :], terms, max(skip - PART, 0), focus
        )

    def around(self, sentence: str) -> Opened:
        """The part of its document that holds the sentence with this id."""
        check_sentence(sentence)
        if not (place := library.place(self._db, sentence)):
            raise NotFoundError("there is no such sentence", remedy=_GONE)
        return self.open(place["document"], at=place["start"])


def distinct(
    claims: Iterable[StoredClaim], terms: Mapping[str, StoredTerm | ListedTerm]
) -> list[StoredClaim]:
    """Without the facts that say again, from another side, what one of their sentence says.

    "Ada met Bo" with the limit "in Cork" stands for "Ada met Bo in" Cork as well.
    """
    known = [claim for claim in claims if claim.subject in terms and claim.object in terms]
    said: defaultdict[tuple[str, str], list[StoredClaim]] = defaultdict(list)
    for claim in sorted(
        known, key=lambda each: (len(each.label), terms[each.object].type == "time")
    ):
        earlier, name = said[claim.sentence, claim.subject], terms[claim.object].name
        if not any(
            (one.label, one.object, one.limits) == (claim.label, claim.object, claim.limits)
            or (
                not (claim.typed or one.typed)
                and claim.label.startswith(one.label)
                and any(name in limit for limit in one.limits)
            )
            for one in earlier
        ):
            earlier.append(claim)
    kept = {id(claim) for own in said.values() for claim in own}
    return [claim for claim in known if id(claim) in kept]


def _marked(graph: StoredGraph, before: str) -> MarkedSentence:
    at, text = graph.start, graph.reading.text
    mentions = [
        PlacedMention(at + a, at + b, id, (a, b) in graph.indirect) for a, b, id in graph.mentions
    ]
    claims = distinct(_claims(graph), graph.terms)
    return MarkedSentence(graph.id, at, at + len(text), graph.page, before, text, mentions, claims)


def _claims(graph: StoredGraph) -> Iterator[StoredClaim]:
    source = graph.id, graph.reading.text
    for one in graph.relations:
        ends = one.subject.id, one.property, one.object.id
        limits = [limit for limit in (one.time, one.amount) if limit]
        yield StoredClaim(*ends, True, one.confidence, limits, *source, one.time_value)
    for statement in graph.reading.statements:
        for a, pair, b in statement.facts:
            if a.id and b.id and a.id != b.id:
                limits = [x for x in (pair.time, pair.place, pair.amount, *pair.qualifiers) if x]
                yield StoredClaim(a.id, pair.verb, b.id, False, pair.confidence, limits, *source)
