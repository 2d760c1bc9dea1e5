"""The edges that follow from a sentence's structure: to its terms, and between them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from cg_neo4j.entities.identity import in_document
from cg_neo4j.entities.keys import bounded
from cg_neo4j.graph.readings import Pair, Statement
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Reader, Row, Transaction
from cg_neo4j.store.structures import Structure, uses
from cg_neo4j.store.values import present

_CYPHER = statements("wiring")
_SENTENCES_A_STEP = 1000

Ends = tuple[str, str]
"""The ids of a relation's subject and object."""


class Wired(NamedTuple):
    """A stored sentence. `senses` completes each id of its structure, for its document."""

    id: str
    text: str
    structure: Structure
    senses: Mapping[str, str]


def placed(reader: Reader, rows: Sequence[tuple[str, str, str, Structure]]) -> list[Wired]:
    """From each sentence's id, text, document and structure."""
    documents = sorted({document for _, _, document, _ in rows})
    found = reader.read(_CYPHER["parted"], documents=documents) if rows else []
    parted = {row["id"] for row in found}
    return [
        Wired(id, text, structure, {s: in_document(s, document, parted) for s in structure.senses})
        for id, text, document, structure in rows
    ]


def stored(reader: Reader, ids: Sequence[str]) -> list[Wired]:
    """Those of the graphs that are sentences."""
    rows = reader.read(_CYPHER["by_id"] + _CYPHER["structures"], ids=ids) if ids else []
    return placed(
        reader, [(r["id"], r["text"], r["document"], Structure.loads(r["structure"])) for r in rows]
    )


def has_term_at(reader: Reader, sentence: str, at: int) -> bool:
    """Whether the words at an offset of a stored sentence have a term."""
    for one in stored(reader, [sentence]):
        used = [t for each in one.structure.statements for _, t, _ in uses(each) if t.id]
        spans = [(t.start, t.end) for t in used] + [(n.start, n.end) for n in one.structure.namings]
        return any(start <= at < end for start, end in spans)
    return False


def using(reader: Reader, terms: Mapping[str, str]) -> list[str]:
    """The sentences that use these senses, each of which is given with its term."""
    senses = defaultdict(list)
    for sense, term in terms.items():
        senses[term].append(sense)
    rows = reader.read(_CYPHER["using"], rows=list(senses.items())) if senses else []
    return [row["id"] for row in rows]


def terms_of(reader: Reader, senses: Collection[str]) -> dict[str, str]:
    """The term that each sense belongs to at present."""
    rows = reader.read(_CYPHER["terms"], ids=list(senses)) if senses else []
    return {id: id for id in senses} | {row["id"]: row["term"] for row in rows}


def erase(tx: Transaction, ids: Sequence[str]) -> set[Ends]:
    """Delete the sentences' edges. Gives the ends of the relations that they attested."""
    rows = tx.run(_CYPHER["by_id"] + _CYPHER["erase"], ids=ids) if ids else []
    return {(row["subject"], row["object"]) for row in rows}


def draw(tx: Transaction, sentences: Sequence[Wired], terms: Mapping[str, str]) -> set[Ends]:
    """Draw the edges of sentences that have none. `terms` has the stored term of each sense.

    Gives the ends of the relations that they attest.
    """
    attested: set[Ends] = set()
    for at in range(0, len(sentences), _SENTENCES_A_STEP):
        some = sentences[at : at + _SENTENCES_A_STEP]
        ends = {
            "graphs": [one.id for one in some],
            "statements": [
                f"{one.id}-{n}" for one in some for n in range(len(one.structure.statements))
            ],
            "terms": sorted({terms[sense] for one in some for sense in one.senses.values()}),
        }
        numbers = {id: number for number, id in enumerate(chain(*ends.values()))}
        edges = [
            (type_, numbers[start], numbers[end], row)
            for one in some
            for type_, start, end, row in _edges(one, terms)
        ]
        tx.run(_CYPHER["draw"], drawn=ends | {"edges": edges})
        attested.update((r["subject"], r["object"]) for t, _, _, r in edges if t == "ATTESTS")
    return attested


def statement_rows(sentence: str, structure: Structure) -> list[Row]:
    """The properties of its statements' nodes."""
    return [
        {
            "id": f"{sentence}-{at}",
            "subject": s.subject,
            "predicate": s.predicate,
            "object": s.object,
            "negated": s.negated,
            "hedged": s.hedged,
            "verb": bounded(s.verb),
            "confidence": round(s.confidence, 4),
            "modality": s.modality,
            "condition": s.condition,
            "event": s.event or None,
            "rule": s.rule or None,
            "source": s.source and s.source.phrase,
        }
        for at, s in enumerate(structure.statements)
    ]


def _edges(sentence: Wired, terms: Mapping[str, str]) -> Iterator[tuple[str, str, str, Row]]:
    """Each one's type, the ids of its ends, and its properties."""
    structure = sentence.structure

    def to_term(id: str, name: str, start: int, end: int, indirect: bool) -> tuple[str, Row]:
        own, row = sentence.senses[id], {"name": name, "start": start, "end": end}
        if indirect:
            row["indirect"] = True
        if terms[own] != own:
            row["own"] = own
        return terms[own], row

    for start, end, id, indirect, key in structure.namings:
        term, row = to_term(id, sentence.text[start:end], start, end, indirect)
        yield "NAMES", sentence.id, term, row | {"key": key} if key else row
    for one in structure.relations:
        senses = [sentence.senses[end] for end in (one.subject, one.object)]
        row = {"subject": terms[senses[0]], "property": one.property, "object": terms[senses[1]]}
        row |= {"own": None if senses == [row["subject"], row["object"]] else senses}
        row |= {"confidence": one.confidence, "origin": one.origin} | one.limits
        yield "ATTESTS", sentence.id, row["subject"], present(row)
    for at, statement in enumerate(structure.statements):
        id = f"{sentence.id}-{at}"
        for type_, used, role in uses(statement):
            if used.id:
                is_indirect = used.at in structure.indirect
                term, row = to_term(used.id, used.name, used.start, used.end, is_indirect)
                if role and type_ != "SOURCE":
                    row |= _worded(role=role.name, marker=role.marker, quantifier=role.quantifier)
                yield type_, id, term, row
        for role in statement.roles:
            if role.statement is not None:
                row = {"role": role.name, "start": role.start, "end": role.end}
                clause = f"{sentence.id}-{role.statement}"
                yield "CLAUSE", id, clause, row | _worded(marker=role.marker)
        for a, pair, b in statement.facts:
            source, target = (terms[sentence.senses[end.id]] for end in (a, b))
            if source != target:
                yield "FACT", source, target, {"statement": id} | _fact(structure, statement, pair)


def _worded(**words: str) -> Row:
    return {name: own for name, own in words.items() if own}


def _fact(structure: Structure, statement: Statement, pair: Pair) -> Row:
    own = {name: getattr(statement, name) for name in ("subject", "predicate", "object")}
    limits = {name: getattr(pair, name) for name in ("verb", "time", "place", "amount")}
    # Even an empty list would take a record of 128 bytes.
    limits["qualifiers"] = list(pair.qualifiers) or None
    limits["time_value"] = _when(structure, statement, pair)
    return present(own | limits | {"confidence": pair.confidence})


def _when(structure: Structure, statement: Statement, pair: Pair) -> str | None:
    """The first date in the fact's time, or else the one that is its end."""
    end, time = statement.roles[pair.object].term, pair.time or ""
    for _, term, _ in sorted(uses(statement), key=lambda use: (use[1] is end, use[1].start)):
        spelling = structure.senses.get(term.id)
        value = spelling.value if spelling and spelling.type == "time" else None
        # A duration or an hour has a value too, but no place on a timeline.
        is_date = value and value[:3].isdigit()
        if is_date and (term is end or term.name in time or str(value) in time):
            return value
    return None
