"""The look-ups behind one question, and the Cypher for the route that answers it."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from cg_neo4j.store import cypher
from cg_neo4j.store.database import Reader, Row

MAX_STATEMENTS = 300
MAX_EDGES = 10_000

_CYPHER = cypher.statements("answers")
_CLAUSES = cypher.statements("routes")
_ORDERS = {"least": "ASC", "most": "DESC"}


class Way(NamedTuple):
    """A property that leaves some resources, if `outgoing`, or else comes to them."""

    property: str
    outgoing: bool
    literal: bool = False


class BaseEdge(NamedTuple):
    """From the resource `start` to the one with this `iri`, or to a literal of this `type`."""

    start: str
    way: Way
    iri: str | None
    label: str | None
    classes: Sequence[str]
    type: str | None


class Lookups:
    """A term comes as its id, name, type, value and IRI.

    `truncated` is set once there were more statements than a look-up takes.
    """

    def __init__(self, db: Reader):
        self._db = db
        self._relations: dict[str, list[Row]] = {}
        self.truncated = False

    def terms(
        self, phrases: Sequence[tuple[list[str], list[str]]], narrower: bool = True
    ) -> list[tuple[list[list[Any]], list[str]]]:
        """For each phrase's keys and IRIs, its terms, and the ids of those that it heads."""
        wanted = {"phrases": [list(phrase) for phrase in phrases], "narrower": narrower}
        rows = self._read("terms", phrases, wanted=wanted, limit=MAX_STATEMENTS)
        return [(row["terms"], row["narrower"]) for row in rows]

    def statements(
        self,
        terms: Collection[str],
        relations: Collection[str],
        others: Collection[str] = (),
        limit: int = MAX_STATEMENTS,
    ) -> list[Row]:
        """The sentences whose statements are about these terms, or with none about anything.

        Those that have one of the `relations` as their verb, or in their words, come first. Given
        `others`, only those that are also about one of these terms are taken.
        """
        wanted = {"terms": sorted(set(terms)), "relations": sorted(relations), "others": [*others]}
        query = _CYPHER["statements"] + _CYPHER["stated"]
        rows = self._db.read(query, wanted=wanted, limit=limit)
        self.truncated |= sum(row["worded"] for row in rows) >= limit
        return rows

    def sentences(self, ids: Sequence[str]) -> list[Row]:
        """As `statements`, for all statements of some sentences."""
        return self._db.read(_CYPHER["sentences"] + _CYPHER["stated"], ids=ids) if ids else []

    def relations(self, terms: Collection[str]) -> list[Row]:
        """The surest typed relations at either end of some terms. No term is looked up twice."""
        new = sorted({*terms} - self._relations.keys())
        self._relations |= {id: [] for id in new}
        rows = self._read("relations", new, ids=new, limit=MAX_STATEMENTS)
        for row in rows:
            self._relations[row["start"]].append(row)
        return [row for id in terms for row in self._relations[id]]

    def kinds(self, terms: Collection[str]) -> dict[str, tuple[Sequence[str], Sequence[str]]]:
        """What each term is said to be, and the classes of its resource."""
        rows = self._read("kinds", terms, ids=sorted(terms))
        return {row["id"]: (row["words"], row["classes"]) for row in rows}

    def classes_of(self, iris: Iterable[str]) -> dict[str, Sequence[str]]:
        wanted = sorted(iris)
        return {row["iri"]: row["classes"] for row in self._read("classes_of", wanted, iris=wanted)}

    def members(self, classes: Sequence[str]) -> list[tuple[str, str | None, str]]:
        """The IRI and label of each thing of some classes, with one class that makes it so."""
        rows = self._read("members", classes, classes=classes, limit=MAX_EDGES)
        return [(row["iri"], row["label"], row["class"]) for row in rows]

    def ways(self, groups: Sequence[Sequence[str]]) -> list[dict[Way, int]]:
        """For each group of resources, the number of edges that go each way from it."""
        rows = self._read("ways", groups, groups=list(map(list, groups)))
        return [{Way(*way): edges for *way, edges in sorted(row["ways"])} for row in rows]

    def follow(
        self, steps: Sequence[tuple[Sequence[str], Mapping[Way, int]]]
    ) -> list[list[BaseEdge]]:
        """For each step, its edges from some resources, to the best-connected ends first.

        Steps from the same resources share one pass, while their edges fit in a look-up.
        """
        groups: list[tuple[Sequence[str], dict[Way, int]]] = []
        for starts, ways in steps:
            for own, together in groups:
                if own == starts and sum(together.values()) + sum(ways.values()) < MAX_EDGES:
                    together.update(ways)
                    break
            else:
                groups.append((starts, dict(ways)))
        sorts = ((True, False), (False, False), (True, True))
        asked = [
            [list(starts), *([way.property for way in ways if way[1:] == sort] for sort in sorts)]
            for starts, ways in groups
        ]
        rows = self._read("follow", steps, wanted={"groups": asked}, limit=MAX_EDGES)
        found = [(group, _edges(row)) for group, row in zip(groups, rows, strict=True)]
        return [
            next(
                [edge for edge in edges if edge.way in ways]
                for (own, together), edges in found
                if own == starts and ways.keys() <= together.keys()
            )
            for starts, ways in steps
        ]

    def joining(self, pairs: Sequence[tuple[Sequence[str], Sequence[str]]]) -> list[list[BaseEdge]]:
        """For each pair of groups, the edges between the first's resources and the second's."""
        return list(map(_edges, self._read("joining", pairs, pairs=[list(pair) for pair in pairs])))

    def _read(self, name: str, given: Collection[object], /, **parameters: Any) -> list[Row]:
        return self._db.read(_CYPHER[name], **parameters) if given else []


def _edges(row: Row) -> list[BaseEdge]:
    return [
        BaseEdge(start, Way(property_, outgoing, iri is None), iri, *end)
        for start, property_, outgoing, iri, *end in row["edges"]
    ]


def script(clauses: Iterable[tuple[str, Mapping[str, Any]]]) -> tuple[str, dict[str, Any]]:
    """One query, with its parameters, from the names and parameters of its clauses."""
    lines, parameters = [], {}
    for name, own in clauses:
        text = _clause(name)
        for key, value in own.items():
            unique = next(
                n for at in range(99) if (n := f"{key}{at + 1 if at else ''}") not in parameters
            )
            text, parameters[unique] = re.sub(rf"\${key}\b", f"${unique}", text), value
        lines.append(text)
    return "".join(lines).strip(), parameters


def _clause(name: str) -> str:
    if not name.startswith("literal "):
        return _CLAUSES[name]
    _, scale, test = name.split()
    size = "v.value" if scale == "amount" else "[v.year, v.month, v.day]"
    if test in _ORDERS:
        return _CLAUSES["extreme"].replace("SIZE ORDER", f"{size} {_ORDERS[test]}")
    size = "[v.value]" if scale == "amount" else f"{size}[..size($bound)]"
    return _CLAUSES["bounded"].replace("SIZE TEST", f"{size} {test}")


def properties(db: Reader) -> dict[str, str | None]:
    """The label of each property of the base."""
    return {row["iri"]: row["label"] for row in db.read(_CYPHER["properties"])}


def classes(db: Reader) -> dict[str, tuple[str | None, list[str]]]:
    """The label and the direct superclasses of each class of the base."""
    return {row["iri"]: (row["label"], row["parents"]) for row in db.read(_CYPHER["classes"])}
