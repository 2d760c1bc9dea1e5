"""Running a pattern, and telling the matches that a sentence asserts from those that it denies."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Any

from cg_neo4j.entities.keys import name_key, term_key
from cg_neo4j.extraction.statements import derive
from cg_neo4j.graph import Kind, Node, WordGraph
from cg_neo4j.graph.documents import StoredGraph
from cg_neo4j.graph.readings import Statement
from cg_neo4j.search.patterns import Pattern
from cg_neo4j.store import retrieval, terms
from cg_neo4j.store.database import Database, Row

MAX_MATCHES = 10_000
"""Where a pattern of variables alone stops, and any pattern within one graph.

Each further variable multiplies the matches, so a few of them would otherwise never end.
"""
_PAGE = 50
_NEGATION = re.compile(r"(?i)\b(not|never|no|cannot|neither|nor)\b|n['’]t\b")


@dataclass(frozen=True, slots=True)
class Match:
    """A stored graph, the node that each pattern node maps to, and the variables' values."""

    graph: StoredGraph
    nodes: tuple[int, ...]
    bindings: Mapping[str, str]
    negated: bool
    hedged: bool


def query(db: Database, pattern: Pattern, widen: bool, starter: bool) -> tuple[str, dict[str, Any]]:
    """The pattern's Cypher, in which a concept stands for its aliases, and perhaps its kinds."""
    merged = terms.aliases(db)

    def others(phrase: str) -> list[str]:
        key = term_key(phrase)
        term = merged.get(name_key(phrase)) or merged.get(key, key)
        found = [
            term,
            *(alias for alias, owner in merged.items() if owner in (term, name_key(phrase))),
        ]
        if widen:
            from cg_neo4j.text.wordnet import hyponyms

            found += hyponyms(key)
        return found

    text, parameters = pattern.cypher(others)
    return text, parameters | {"examples": starter, "most": MAX_MATCHES}


def matches(
    db: Database, pattern: Pattern, *, widen: bool, negated: bool, starter: bool, limit: int | None
) -> list[Match]:
    """The projections, surest first. A negated pattern finds negated matches, and only those."""
    if limit is None and pattern.is_open:
        limit = MAX_MATCHES
    text, parameters = query(db, pattern, widen, starter)
    with closing(db.stream(text, **parameters)) as rows:
        return list(islice(_asserted(db, pattern, rows, negated), limit))


def _asserted(
    db: Database, pattern: Pattern, rows: Iterator[Row], negated: bool
) -> Iterator[Match]:
    wants_negated = any(map(_is_negative, pattern.graph.nodes))
    while page := list(islice(rows, _PAGE)):
        stored = {g.id: g for g in retrieval.by_id(db, list({row["id"] for row in page}))}
        for row in page:
            if row["id"] in stored:
                match = _match(pattern, stored[row["id"]], tuple(row["nodes"]))
                if match.negated == wants_negated or (negated and match.negated):
                    yield match


def _match(pattern: Pattern, stored: StoredGraph, nodes: tuple[int, ...]) -> Match:
    graph = stored.reading.graph
    bindings = {
        slot.variable: _entity_at(stored, graph.nodes[at]) or _shown(graph.nodes[at])
        for slot, at in zip(pattern.slots, nodes, strict=True)
        if slot.variable
    }
    made = derive(WordGraph.of(graph)) if stored.origin == "taught" else stored.reading.statements
    negated = hedged = False
    for at, node in enumerate(nodes):
        if graph.nodes[node].kind is Kind.RELATION:
            ends = pattern.graph.sources(at) + pattern.graph.targets(at)
            own = _made_by(graph.nodes[node], [graph.nodes[nodes[end]] for end in ends], made)
            negated |= any(s.negated for s in own) if own else _is_negative(graph.nodes[node])
            hedged |= any(s.hedged for s in own)
    return Match(stored, nodes, bindings, negated, hedged)


def _entity_at(stored: StoredGraph, node: Node) -> str | None:
    """The name of what a concept such as "she" or "the company" stands for."""
    if node.kind is not Kind.CONCEPT or node.start is None or node.end is None:
        return None
    for start, end, id in stored.mentions:
        words = stored.reading.text[start:end]
        is_whole = term_key(words) == term_key(node.label) and start < node.end and node.start < end
        if is_whole and (start, end) in stored.indirect:
            return stored.terms[id].name
    return None


def _is_negative(node: Node) -> bool:
    return bool(_NEGATION.search(node.label))


def _made_by(relation: Node, ends: list[Node], made: Sequence[Statement]) -> list[Statement]:
    """The statements with this relation's words that hold the most of it and its concepts."""

    def overlap(statement: Statement) -> tuple[int, int]:
        sides = f"{statement.subject} {statement.object}"
        shared = set(relation.label.split()) & set(statement.predicate.split())
        return bool(shared) and sum(end.label in sides for end in ends), len(shared)

    best = max(map(overlap, made), default=(0, 0))
    return [statement for statement in made if best[1] and overlap(statement) == best]


def _shown(node: Node) -> str:
    return node.label if node.referent is None else f"{node.label}: {node.referent}"
