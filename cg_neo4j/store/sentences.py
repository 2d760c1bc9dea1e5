"""Adding, revising and removing a document's graphs, with their statements."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, Self, TypeVar

from cg_neo4j.graph.readings import Reading
from cg_neo4j.store import graphs, links, retiring, wiring
from cg_neo4j.store.additions import Added
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Reader, Row, Transaction
from cg_neo4j.store.grouping import Grouping
from cg_neo4j.store.packing import packed
from cg_neo4j.store.structures import Structure
from cg_neo4j.text.tokens import digest

SLICE = 100_000
"""The most characters whose nodes one transaction makes or deletes: about 100 MB of heap."""
_MOST_SLICES = 3
"""The statements of so many slices fit one transaction, beside as many that they replace."""
_GRAPH_WEIGHT = 50
"""What a graph costs besides its text, in characters."""
_DIGEST = len(digest(""))

_CYPHER = statements("sentences")

T = TypeVar("T")


class ReadingRows(NamedTuple):
    """A reading as rows. An imported graph has no `structure`, and so no `dumped` form of it.

    `hash` is that of the graph and the statements' phrases, then that of the rest.
    """

    graph: Row
    confidence: float
    hash: str
    structure: Structure | None = None
    dumped: str | None = None

    @classmethod
    def of(cls, reading: Reading, structure: Structure | None = None) -> Self:
        graph = graphs.row_of(reading.graph) | {"imported": not reading.text}
        phrases = [(s.subject, s.predicate, s.object) for s in reading.statements]
        dumped = structure.dumps() if structure else None
        hash = digest(json.dumps([graph, phrases])) + (digest(dumped) if dumped else "")
        return cls(graph, round(reading.confidence, 4), hash, structure, dumped and packed(dumped))

    def has_nodes_of(self, hash: str | None) -> bool:
        return self.hash[:_DIGEST] == (hash or "")[:_DIGEST]


class Part(NamedTuple):
    """A graph of the document with this id. `draft` names the draft that may hold its nodes."""

    document: str
    properties: Row
    parse: ReadingRows
    draft: str = ""

    @property
    def id(self) -> str:
        return str(self.properties["id"])

    @property
    def weight(self) -> int:
        return weight_of(self.properties)

    def row(self, with_graph: bool, with_statements: bool = True) -> Row:
        structure = self.parse.structure
        stated = wiring.statement_rows(self.id, structure) if structure and with_statements else []
        own = {"document": self.document, "properties": self.properties, "statements": stated}
        whole = self.parse.graph
        graph = whole if with_graph else {name: whole.get(name) for name in ("imported", "cgif")}
        return own | graph | {"draft": self.draft}


class Change:
    """One transaction's work on graphs. It ends with `settle`."""

    def __init__(self, tx: Transaction, retired: dict[str, Added] | None = None):
        self.tx = tx
        self.retired = retired or {}
        self._grouping = Grouping(tx)
        self._removed = False

    def claim(self, going: Sequence[str], coming: Sequence[Part]) -> None:
        """Lock in one go the terms of the graphs that are `going` and `coming`."""
        if going and not self.tx.is_alone:
            both = [*wiring.stored(self.tx, going), *self._wired(coming)]
            self._grouping.claim({id for one in both for id in one.senses.values()}, leaving=True)

    def add(self, parts: Sequence[Part]) -> None:
        """Very many sentences are left without their statements, for `state`."""
        weights = [part.weight for part in parts]
        ready, waits = drafted(self.tx, parts) if is_long(weights) else set(), is_heavy(weights)
        join = _CYPHER["join"] + _CYPHER["put_off" if waits else "state"]
        for some in slices(parts, lambda part: part.weight):
            if rows := [part.row(False, not waits) for part in some if part.draft in ready]:
                self.tx.run(_CYPHER["undraft"] + join + _CYPHER["finish"], rows=rows)
            if rows := [part.row(True, not waits) for part in some if part.draft not in ready]:
                self.tx.run(_CYPHER["create"] + join + graphs.DRAW, rows=rows)
            self._grouping.join([] if waits else self._wired(some))
            self._reinstate({part.id: part.document for part in some}, whole=True)

    def unstate(self, ids: Sequence[str]) -> None:
        self.retired |= retiring.retire(self.tx, ids, whole=False)
        self._retract(ids, _CYPHER["unstate"])

    def state(self, ids: Sequence[str]) -> None:
        """Draw the statements of those of the sentences that lack them."""
        found = self.tx.run(_CYPHER["by_id"] + _CYPHER["take_up"], ids=ids)
        sentences = wiring.stored(self.tx, [row["id"] for row in found])
        rows = [
            {"properties": {"id": s.id}, "statements": wiring.statement_rows(s.id, s.structure)}
            for s in sentences
        ]
        self.tx.run(_CYPHER["update"] + _CYPHER["state"] + _CYPHER["finish"], rows=rows)
        self._grouping.join(sentences)
        self._grouping.touch(())
        self._reinstate({row["id"]: row["document"] for row in found}, whole=False)

    def place(self, properties: Sequence[Row]) -> None:
        """Set properties of graphs, by the `id` among them."""
        for some in slices(properties, lambda _: _GRAPH_WEIGHT):
            rows = [{"properties": each} for each in some]
            self.tx.run(_CYPHER["update"] + _CYPHER["finish"], rows=rows)

    def revise(self, parts: Sequence[Part]) -> None:
        """Store other readings of stored sentences, which keep their nodes and their links."""
        for some in slices(parts, lambda part: part.weight):
            now = _hashes(self.tx, [part.id for part in some])
            there = [(part, now[part.id]) for part in some if part.id in now]
            self.place([part.properties for part, hash in there if part.parse.hash == hash])
            changed = [(p, p.parse.has_nodes_of(hash)) for p, hash in there if p.parse.hash != hash]
            self._restate([part for part, is_alike in changed if is_alike])
            self._redraw([part for part, is_alike in changed if not is_alike])

    def remove(self, stored: Sequence[Row], *, retiring_additions: bool = True) -> None:
        then = _CYPHER["discard"] if is_long(map(weight_of, stored)) else graphs.ERASE
        for some in slices(stored, weight_of):
            ids = [graph["id"] for graph in some]
            if retiring_additions:
                self.retired |= retiring.retire(self.tx, ids, whole=True)
            self._retract(ids, then)

    def settle(self) -> list[Added]:
        """Delete what nothing uses any more. Gives the terms that stay only for their additions."""
        kept = self._grouping.settle()
        # Where there are links, a writer that removes anything is alone.
        if self._removed and self.tx.is_alone:
            links.drop_unused_resources(self.tx)
        return kept

    def _restate(self, parts: Sequence[Part]) -> None:
        """Their concepts and statements keep their nodes too, and their edges if they can."""
        if parts:
            before = {one.id: one for one in wiring.stored(self.tx, [part.id for part in parts])}
            after = self._wired(parts)
            after = [a for a in after if not a.structure.has_edges_of(before[a.id].structure)]
            self._grouping.leave([before[one.id] for one in after])
            rows = [part.row(False) for part in parts]
            self.tx.run(_CYPHER["update"] + _CYPHER["restate"], rows=rows)
            self._grouping.join(after)

    def _redraw(self, parts: Sequence[Part]) -> None:
        if ids := [part.id for part in parts]:
            self.retired |= retiring.retire(self.tx, ids, whole=False)
            self._retract(ids, _CYPHER["clear"])
            rows = [part.row(True) for part in parts]
            self.tx.run(_CYPHER["update"] + _CYPHER["state"] + graphs.DRAW, rows=rows)
            self._grouping.join(self._wired(parts))
            self._reinstate({part.id: part.document for part in parts}, whole=False)

    def _wired(self, parts: Sequence[Part]) -> list[wiring.Wired]:
        rows = [
            (part.id, part.properties["text"], part.document, part.parse.structure)
            for part in parts
            if part.parse.structure
        ]
        return wiring.placed(self.tx, rows)

    def _reinstate(self, documents: dict[str, str], whole: bool) -> None:
        for node in retiring.reinstate(self.tx, documents, whole=whole):
            self.retired.pop(node, None)

    def _retract(self, ids: Sequence[str], then: str) -> None:
        self._grouping.leave(wiring.stored(self.tx, ids))
        self.tx.run(_CYPHER["by_id"] + _CYPHER["retract"] + then, ids=ids)
        self._removed = True


def stored(reader: Reader, documents: list[str]) -> defaultdict[str, list[Row]]:
    """For each of the documents' ids, its graphs in order, without their nodes."""
    found = defaultdict(list)
    for row in reader.read(_CYPHER["stored"], documents=documents) if documents else ():
        found[row["document"]].append(row["graph"])
    return found


def _hashes(reader: Reader, ids: list[str]) -> dict[str, str | None]:
    """The `Parse.hash` of those of the graphs that are stored, where that holds."""
    return {r["id"]: r["hash"] for r in reader.read(_CYPHER["by_id"] + _CYPHER["hashes"], ids=ids)}


def weight_of(graph: Row) -> int:
    return len(graph["text"]) + _GRAPH_WEIGHT


def is_long(weights: Iterable[int]) -> bool:
    return sum(weights) > SLICE


def is_heavy(weights: Iterable[int]) -> bool:
    return sum(weights) > _MOST_SLICES * SLICE


def slices(items: Iterable[T], weight: Callable[[T], int]) -> Iterator[list[T]]:
    """Consecutive items whose weights add up to about `SLICE`."""
    return grouped(items, weight, SLICE)


def grouped(items: Iterable[T], size: Callable[[T], int], total: int) -> Iterator[list[T]]:
    """Consecutive items whose sizes add up to at most the total, or one that is larger."""
    group: list[T] = []
    filled = 0
    for item in items:
        own = size(item)
        if group and filled + own > total:
            yield group
            group, filled = [], 0
        group.append(item)
        filled += own
        if filled >= total:
            yield group
            group, filled = [], 0
    if group:
        yield group


def drafted(reader: Reader, parts: Sequence[Part]) -> set[str]:
    rows = reader.read(_CYPHER["drafted"], drafts=[part.draft for part in parts])
    return {row["draft"] for row in rows}
