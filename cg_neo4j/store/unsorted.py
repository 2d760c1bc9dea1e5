"""The migration of format version 1's terms, which did not tell names from common things.

They become unsorted senses, which work as any other. A reparse then hands their merges and the
user's additions on to the senses that take their places: see `succession`.
"""

from functools import partial

from cg_neo4j.entities.identity import UNSORTED, Spelling, key_of
from cg_neo4j.entities.keys import folded, head_key
from cg_neo4j.graph.readings import Pair, Role, Statement, Term
from cg_neo4j.store import documents, wiring
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Database, Row, Transaction
from cg_neo4j.store.grouping import Grouping
from cg_neo4j.store.migrations import RESERVING
from cg_neo4j.store.packing import packed
from cg_neo4j.store.structures import Structure, uses
from cg_neo4j.text.tokens import sentence_key

_CYPHER = statements("migrations")
_RESERVED = {
    "CgTerm": "id name type value spellings",
    "CgAlias": "id spellings",
    "CgSentence": "key structure",
    "CgStatement": "event modality source condition rule",
}


def reserve_names(db: Database) -> None:
    """Put `user_` before the user's properties whose names are now ours."""
    for label, names in _RESERVED.items():
        query, limit = _CYPHER["reserve"].replace(":Label", f":{label}"), 10 * documents.BATCH
        while db.write(query, step=RESERVING, names=names.split(), limit=limit)[0]["count"]:
            pass


def identify_terms(db: Database) -> None:
    def work(tx: Transaction) -> bool:
        found = tx.run(_CYPHER["unidentified"], limit=10 * documents.BATCH)
        rows = [[row["node"], folded(row["key"])] for row in found]
        tx.run(_CYPHER["identify"], rows=rows, unsorted=UNSORTED)
        return bool(rows)

    while db.transaction(work):
        pass


def structure_sentences(db: Database) -> None:
    """Give each sentence its key, and the structure that its edges show."""

    def work(tx: Transaction, ids: list[str]) -> None:
        found = tx.run(_CYPHER["unstructured"], ids=ids, unsorted=UNSORTED)
        made = [(r["id"], r["text"], r["document"], _structure(r["statements"])) for r in found]
        rows = [
            [id, sentence_key(text), packed(structure.dumps())] for id, text, _, structure in made
        ]
        tx.run(_CYPHER["structure"], rows=rows, unsorted=UNSORTED)
        grouping = Grouping(tx)
        grouping.count(wiring.placed(tx, made), 1)
        grouping.describe()

    for ids in documents.id_batches(documents.listing(db)):
        db.transaction(partial(work, ids=ids))


def _structure(rows: list[Row]) -> Structure:
    stated = tuple(map(_statement, sorted(rows, key=lambda row: (len(row["id"]), row["id"]))))
    senses = {t.id: Spelling(t.head, t.name) for each in stated for _, t, _ in uses(each)}
    return Structure(stated, senses)


def _statement(row: Row) -> Statement:
    terms: dict[str, list[Term]] = {"SUBJECT": [], "OBJECT": [], "MENTIONS": []}
    for start, end, type_, name, id in sorted(row["terms"]):
        key = key_of(id)
        terms[type_].append(Term(key, head_key(key), name, start, end, start, id=id))
    names = ("subject", "predicate", "object", "negated", "hedged", "confidence", "verb")
    sides = [*terms["SUBJECT"], *terms["OBJECT"]]
    return Statement(
        **{name: row[name] for name in names},
        roles=tuple(Role("", term.name, term.start, term.end, term=term) for term in sides),
        sides=(0 if terms["SUBJECT"] else None, len(sides) - 1 if terms["OBJECT"] else None),
        pairs=(Pair(0, row["verb"], 1),) if len(sides) == 2 else (),
        mentions=tuple(terms["MENTIONS"]),
    )
