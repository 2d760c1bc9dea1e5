"""The built-in relations between a document's named entities."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import permutations

from cg_neo4j.entities.resolving import Resolution
from cg_neo4j.extraction.register import Identity
from cg_neo4j.graph.entities import LEAST_RELATION, DocumentReading, Relation
from cg_neo4j.reader import Analysis
from cg_neo4j.reader.relations import relations


def built_in(
    resolution: Resolution, numbers: Mapping[Identity, int], least: float | None
) -> list[Relation]:
    """What the reader's head proposes with a confidence of at least `least`, or of the default."""
    referents = list(resolution.entities)
    groups = [[mention.number for mention in each.members] for each in referents]
    found = relations(resolution.analyses, groups, LEAST_RELATION if least is None else least)
    return [
        Relation(numbers[referents[a]], name, numbers[referents[b]], chance)
        for a, name, b, chance in found
    ]


def grounded(
    document: DocumentReading, analyses: Sequence[Analysis], candidates: Iterable[Relation]
) -> tuple[Relation, ...]:
    """Those that the text asserts, each with its sentences, its time and its amount."""
    starts = [start for start, _ in document.sentences]
    places = [
        sorted({bisect_right(starts, start) - 1 for start, _ in entity.mentions})
        for entity in document.entities
    ]
    unasserted = _unasserted(document)
    found = (
        replace(each, sentences=_closest(places[each.subject], places[each.object]))
        for each in candidates
        if each.replayed or (each.subject, each.object) not in unasserted
    )
    return tuple(sorted(found, key=lambda each: (each.subject, each.object, each.property)))


def _unasserted(document: DocumentReading) -> set[tuple[int | None, int | None]]:
    together: dict[bool, set[tuple[int | None, int | None]]] = {True: set(), False: set()}
    for statement in document.statements:
        terms = [role.term for role in statement.roles if role.term]
        # What a fact merely mentions may lie inside a clause that it reports.
        if not (statement.is_fact and any(r.statement is not None for r in statement.roles)):
            terms += statement.mentions
        together[statement.is_fact].update(permutations({term.entity for term in terms}, 2))
    return together[False] - together[True]


def _closest(one: Sequence[int], other: Sequence[int]) -> tuple[int, ...]:
    """The nearest two numbers of two sorted lists, or the one that they share."""
    one, other = sorted((one, other), key=len)
    pairs = (
        (a, b)
        for a in one
        for at in [bisect_left(other, a)]
        for b in other[max(at - 1, 0) : at + 1]
    )
    return tuple(sorted(set(min(pairs, key=lambda pair: abs(pair[0] - pair[1])))))
