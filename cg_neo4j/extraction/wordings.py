"""The built-in relations that a document's facts spell out, by the table in wordings.toml.

The head learned from encyclopedia articles, and is unsure of a plain sentence that stands alone.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from cg_neo4j.graph.entities import DocumentReading, Relation
from cg_neo4j.graph.readings import Statement, Term
from cg_neo4j.graph.schema import CONVERSES

#: Their confidence. docs/methods/entities.md says how often they are right.
SPELLED_OUT = 0.9
#: A known wording between two names of fitting types needs less of an edge than a `FACT` does.
_LIKELY = 0.5
#: A relationship has no tense of its own, so it would say that these still hold.
_BYGONE = re.compile(r"\b(former(ly)?|previous(ly)?|once|ex|future)\b")


def spelled_out(document: DocumentReading) -> Iterator[Relation]:
    """Each with its sentence. The ends are named, but their types are still to be checked."""
    for number, (_, reading) in enumerate(document.sentences):
        for statement in filter(_has_two_names, reading.statements):
            for one, name, other in (*_of_facts(statement), *_of_event(statement)):
                a, b = one.entity, other.entity
                if a is not None and b is not None and a != b and one.form == other.form == "name":
                    yield Relation(a, name, b, SPELLED_OUT, (number,), rule="wording")
                    if name in CONVERSES:
                        yield Relation(
                            b, CONVERSES[name], a, SPELLED_OUT, (number,), rule="wording"
                        )


def _has_two_names(statement: Statement) -> bool:
    return sum(role.term.form == "name" for role in statement.roles if role.term) > 1


def _of_facts(statement: Statement) -> Iterator[tuple[Term, str, Term]]:
    likely = (
        pair._replace(doubtful=False) for pair in statement.pairs if pair.confidence >= _LIKELY
    )
    for a, pair, b in replace(statement, pairs=tuple(likely)).facts:
        if a.form == b.form == "name" and not _BYGONE.search(
            " ".join((pair.verb, *pair.qualifiers))
        ):
            for name, is_reversed in _worded(pair.verb, b.head):
                yield (b, name, a) if is_reversed else (a, name, b)


def _of_event(statement: Statement) -> Iterator[tuple[Term, str, Term]]:
    names = _table()["events"].get(statement.event)
    if names and statement.is_fact:
        theme = next((role for role in statement.roles if role.name == "theme"), statement.roles[0])
        # Whoever founds or publishes with no object is not what came about.
        if theme.term and (theme.name == "theme" or statement.event in ("bear", "die")):
            for role in statement.roles:
                if role.name in names and role.term and role.marker in ("", "in", "on", "at"):
                    yield theme.term, names[role.name], role.term


@lru_cache(maxsize=10_000)
def _worded(verb: str, head: str) -> list[tuple[str, bool]]:
    return [
        (name, wording.startswith("<"))
        for name, wordings in _table()["verbs"].items()
        for wording in wordings
        if any(re.fullmatch(wording.lstrip("<"), said) for said in (verb, f"{verb} {head}"))
    ]


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
