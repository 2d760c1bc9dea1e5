"""`memory.relations`: listing the stored relations, tracing one to its text, and rejecting it."""

from dataclasses import dataclass
from itertools import product

from cg_neo4j.entities.identity import shared
from cg_neo4j.errors import InputError, UsageError
from cg_neo4j.graph.annotations import Span
from cg_neo4j.graph.documents import StoredRelation, StoredTerm
from cg_neo4j.graph.entities import check_confidence
from cg_neo4j.graph.schema import CONVERSES, folded_name, properties, same_name
from cg_neo4j.memory.parsers import Parsers
from cg_neo4j.store import rejections, relations, terms, vocabulary, wiring
from cg_neo4j.store.database import Database, Reader, Row, Transaction
from cg_neo4j.text.tokens import check_sentence, digest

#: So many sentences of a rejected relation teach the learner. More would outweigh its examples.
_MOST_COUNTEREXAMPLES = 5


@dataclass(frozen=True, slots=True)
class RejectedRelation:
    """A relation that is never given again, with its ends as they were named then."""

    subject: str
    property: str
    object: str


@dataclass(frozen=True, slots=True)
class Attesting:
    """A sentence behind a relation. `origin` is as in a `Relation`.

    `subject` and `object` are its words for the two ends, such as "she", or None for one that
    stands in another sentence.
    """

    document: str
    sentence: str
    text: str
    subject: str | None
    object: str | None
    confidence: float
    origin: str
    time: str | None
    amount: str | None


@dataclass(frozen=True, slots=True)
class Trace:
    """Where a relation comes from: all its sentences, the surest first."""

    subject: StoredTerm
    property: str
    object: StoredTerm
    rejected: bool
    sentences: tuple[Attesting, ...]


class Relations:
    """An end is a phrase or a term's id. A property may be in any case and punctuation."""

    def __init__(self, database: Database, parsers: Parsers):
        self._db, self._parsers = database, parsers

    def find(
        self,
        term: str | None = None,
        *,
        property: str | None = None,
        min_confidence: float = 0.0,
        limit: int | None = None,
    ) -> list[StoredRelation]:
        """The stored relations, the surest first: all, or those with a term at either end."""
        check_confidence(min_confidence)
        if limit is not None and not 0 < limit < 2**63:
            raise UsageError(f"the limit is from 1 up, not {limit}")
        ids = None if term is None else [one.id for one in _named(self._db, term)]
        names = None
        if property is not None:
            known = {*vocabulary.in_use(self._db)[1], *properties()}
            if not (names := [name for name in known if same_name(name, property)]):
                remedy = "`cgneo cypher relation-types` lists them."
                raise InputError(f"no stored relation is called {property[:80]!r}", remedy=remedy)
        return relations.listing(self._db, ids, names, min_confidence, limit)

    def explain(self, subject: str, property: str, object: str) -> Trace:
        a, rows, b = _attested(self._db, subject, property, object)
        name = rows[0]["property"]
        is_rejected = (a.id, folded_name(name), b.id) in rejections.triples(self._db)
        return Trace(a, name, b, is_rejected, tuple(map(_attesting, rows)))

    def reject(self, subject: str, property: str, object: str) -> RejectedRelation:
        """Take a relation, and its converse, out of the graph and of all that is read from now on.

        If it is of the user's schema, its sentences become counterexamples.
        """

        def work(tx: Transaction) -> RejectedRelation:
            a, rows, b = _attested(tx, subject, property, object)
            made = RejectedRelation(a.name, name := rows[0]["property"], b.name)
            own = {"id": digest(a.id, folded_name(name), b.id)}
            own |= {"subject": a.name, "property": name, "object": b.name}
            if (a.id, folded_name(name), b.id) not in rejections.triples(tx):
                senses = {(a.id, b.id), *(pair for row in rows for pair in _senses(row))}
                passages = [each for row in rows if (each := _counterexample(row))]
                rejections.add(tx, own, senses, passages[:_MOST_COUNTEREXAMPLES])
                relations.refresh(tx, {(a.id, b.id), (b.id, a.id)})
            return made

        return self._db.transaction(work)

    def rejected(self) -> list[RejectedRelation]:
        return list(map(_rejected, rejections.listing(self._db)))

    def undo(self, subject: str, property: str, object: str) -> RejectedRelation:
        """Withdraw a rejection. The relation comes back at once, if its sentences are stored."""

        def work(tx: Transaction) -> tuple[RejectedRelation, list[str]]:
            ends = [{term.id for term in _named(tx, end, False)} for end in (subject, object)]
            found, pairs, documents = [], set[wiring.Ends](), []
            for row in rejections.listing(tx):
                now = wiring.terms_of(tx, {id for pair in row["senses"] for id in pair})
                own = {(now[a], now[b]) for a, b in row["senses"]}
                is_named = all(map(same_name, (subject, object), (row["subject"], row["object"])))
                if (
                    same_name(row["property"], property) and (is_named or own & {*product(*ends)})
                ) or (
                    same_name(CONVERSES.get(row["property"], ""), property)
                    and own & {*product(*ends[::-1])}
                ):
                    found.append(_rejected(row))
                    documents += rejections.remove(tx, row["id"])
                    pairs |= own | {(b, a) for a, b in own}
            if not found:
                remedy = "`cgneo relations --rejected` lists those that were."
                raise InputError(
                    f"{_said(subject, property, object)} was not rejected", remedy=remedy
                )
            relations.refresh(tx, pairs)
            return found[0], documents

        undone, documents = self._db.transaction(work)
        # A reparse with the counterexamples will have dropped it from their sentences.
        for document in sorted(set(documents)):
            self._parsers.regather(document)
        return undone


def _named(reader: Reader, phrase: str, required: bool = True) -> list[StoredTerm]:
    check_sentence(phrase)
    found = terms.find(reader, phrase.strip()) or terms.by_surname(reader, phrase)
    if not found and required:
        remedy = "`cgneo cypher entities` lists the stored names."
        raise InputError(f"nothing stored is called {phrase[:80]!r}", remedy=remedy)
    return found


def _attested(
    reader: Reader, subject: str, name: str, object_: str
) -> tuple[StoredTerm, list[Row], StoredTerm]:
    """The one pair of terms that is meant, and its sentences."""
    starts, ends = _named(reader, subject), _named(reader, object_)
    found = {term.id: term for term in (*starts, *ends)}
    pairs = [(a.id, b.id) for a, b in product(starts, ends) if a.id != b.id]
    every = relations.attesting(reader, [*{*pairs, *((b, a) for a, b in pairs)}])
    rows = [
        r for r in every if (r["subject"], r["object"]) in pairs and same_name(r["property"], name)
    ]
    meant = sorted({(row["subject"], row["object"]) for row in rows})
    if not meant:
        others = {
            _said(found[r["subject"]].name, r["property"], found[r["object"]].name) for r in every
        }
        remedy = f"Between these two there is {'; '.join(sorted(others)) or 'no relation'}."
        raise InputError(f"{_said(subject, name, object_)} is not stored", remedy=remedy)
    if meant[1:]:
        raise InputError(
            f"{len(meant)} pairs of namesakes have this relation",
            remedy=f"Give the ids of one: {'; '.join(f'{a!r} and {b!r}' for a, b in meant[:5])}.",
        )
    return found[meant[0][0]], rows, found[meant[0][1]]


def _said(subject: str, name: str, object_: str) -> str:
    return f"({subject[:80]})-[{name[:80]}]->({object_[:80]})"


def _senses(row: Row) -> set[tuple[str, str]]:
    """Those at an attestation's ends, and those that it would have if a namesake were parted."""
    own = row["own"] or (row["subject"], row["object"])
    a, b = ((id, f"{shared(id)}@{row['document']}") for id in own)
    return set(product(a, b))


def _closest(row: Row) -> tuple[Span | None, Span | None]:
    """The offsets of the two ends in a sentence. None for one that it does not mention."""
    starts, ends = ([(start, end) for start, end in row[side]] for side in ("starts", "ends"))
    if starts and ends:
        return min(product(starts, ends), key=lambda two: (abs(two[0][0] - two[1][0]), two))
    return min(starts, default=None), min(ends, default=None)


def _counterexample(row: Row) -> Row | None:
    subject, object_ = _closest(row)
    if not (subject and object_ and row["origin"] in ("schema", "example")):
        return None
    own = {name: row[name] for name in ("text", "property", "document")}
    return own | {"subject": subject, "object": object_}


def _attesting(row: Row) -> Attesting:
    subject, object_ = (span and row["text"][slice(*span)] for span in _closest(row))
    rest = (row[name] for name in ("confidence", "origin", "time", "amount"))
    return Attesting(row["name"], row["sentence"], row["text"], subject, object_, *rest)


def _rejected(row: Row) -> RejectedRelation:
    return RejectedRelation(row["subject"], row["property"], row["object"])
