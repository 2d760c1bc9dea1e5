"""What a memory holds."""

from dataclasses import dataclass

from cg_neo4j.memory.parsing import state_of
from cg_neo4j.store import examples
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Database


@dataclass(frozen=True, slots=True)
class Status:
    """`outdated_sentences` were parsed before the examples or the verdicts last changed."""

    uri: str
    server: str
    examples: int
    starter_examples: int
    query_examples: int
    starter_queries: int
    schema_examples: int
    replaced_examples: int
    rejections: int
    states: int
    words: int
    word_pairs: int
    documents: int
    sentences: int
    outdated_sentences: int
    imported_graphs: int
    statements: int
    terms: int
    aliases: int
    resources: int
    links: int


def status(db: Database) -> Status:
    cypher = statements("memory")
    [counts] = db.read(cypher["counts"])
    [outdated] = db.read(cypher["outdated"], state=state_of(examples.fingerprint(db)))
    return Status(db.uri, db.server, outdated_sentences=outdated["sentences"], **counts)
