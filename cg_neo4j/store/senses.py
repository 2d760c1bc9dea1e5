"""The nodes of senses, each a term or an alias, and the links that vote for their resources."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from cg_neo4j.entities import identity
from cg_neo4j.entities.identity import UNSORTED, Sense, Spelling, Vote
from cg_neo4j.entities.keys import head_key
from cg_neo4j.graph.entities import TYPES
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Row, Transaction
from cg_neo4j.store.structures import SPELLINGS
from cg_neo4j.store.values import present

_CYPHER = statements("senses")
_dumps = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
#: The properties of a sense's node, in the order in which `family` gives them.
_NAMES = "id spellings merged_into term key head name type value taught_types".split()  # noqa: SIM905
_LABELS = {"CgTerm", "CgAlias", "CgEntity", *("Cg" + type_.capitalize() for type_ in TYPES)}


class _SenseNode(NamedTuple):
    element_id: str
    labels: set[str]
    properties: Row


class Family:
    """Some senses, with every other that they are joined to or whose merge they would follow.

    A sense that has no node is here too, as a term that nothing uses.
    """

    def __init__(self, tx: Transaction):
        self._tx = tx
        self.senses: dict[str, Sense] = {}
        self.votes: defaultdict[str, list[Vote]] = defaultdict(list)
        self._nodes: dict[str, _SenseNode] = {}
        self._resources: dict[str, Row] = {}
        self._sought: set[str] = set()
        self._spread: set[str] = set()
        self._polled: set[str] = set()

    def add(self, ids: Iterable[str]) -> None:
        wanted = {each for id in ids for each in (id, identity.shared(id))} - self._sought
        while True:
            merges = [(one.id, one.merged_into) for one in self.senses.values() if one.merged_into]
            names = {id for pair in merges for id in pair} - self._spread
            if not (wanted or names):
                return
            self._sought |= wanted
            self._spread |= names
            asked = {"ids": sorted(wanted), "names": sorted(names)}
            for node, labels, values in self._tx.run(_CYPHER["family"], asked=asked)[0]["found"]:
                if (id := values[0]) not in self.senses:
                    properties = dict(zip(_NAMES, values, strict=True))
                    self._nodes[id] = _SenseNode(node, _LABELS.intersection(labels), properties)
                    self.senses[id] = _sense(properties)
            self.senses |= {id: Sense(id, id) for id in wanted - self.senses.keys()}
            wanted = {id for one in self.senses.values() for id in _kin(one)} - self._sought

    def parted(self) -> set[str]:
        """Those that the user keeps apart."""
        rows = self._tx.run(_CYPHER["parted"], asked={"ids": sorted(self._sought)})
        return {row["id"] for row in rows}

    def terms(self) -> dict[str, str]:
        """The term of each, as it was stored."""
        return {id: sense.term for id, sense in self.senses.items()}

    def poll(self) -> None:
        """Count the links, and take in the other names that link to the same resources."""
        self._count()
        resources = sorted({row["resource"] for row in self._resources.values()})
        self.add(row["id"] for row in self._tx.run(_CYPHER["referring"], resources=resources))
        self._count()

    def node(self, id: str) -> str | None:
        """The element id of a sense's node."""
        return self._nodes[id].element_id if id in self._nodes else None

    def write(self, terms: Mapping[str, str], needed: Iterable[str]) -> None:
        """Make each node a term or an alias, as `terms` has it, and describe it."""
        members, new = members_of(self.senses, terms), {}
        changed, relabelled, taught = [], [], []
        for id in sorted({*needed, *self._nodes}):
            labels, properties = _described(self.senses[id], terms[id], members[id])
            if old := self._nodes.get(id):
                if properties != old.properties:
                    own = {n: v for n, v in properties.items() if v != old.properties[n]}
                    changed.append([old.element_id, own])
                if set(labels) != old.labels:
                    relabelled.append([old.element_id, labels])
                self._nodes[id] = _SenseNode(old.element_id, set(labels), properties)
            else:
                new[id] = labels, properties
            if properties["taught_types"] or (old and old.properties["taught_types"]):
                taught.append(id)
        if rows := [[labels, present(properties)] for labels, properties in new.values()]:
            for id, node in self._tx.run(_CYPHER["create"], rows=rows)[0]["made"]:
                self._nodes[id] = _SenseNode(node, set(new[id][0]), new[id][1])
        self._each("describe", changed)
        self._each("relabel", relabelled)
        self._each("label", [[self.node(id)] for id in taught])

    def refer(self, terms: Mapping[str, str]) -> None:
        """Make each term's REFERS_TO agree with the links that were counted."""
        members, rows = members_of(self.senses, terms), []
        nodes = self._each("references", [[node.element_id] for node in self._nodes.values()])
        stored = dict(nodes[0]["found"]) if nodes else {}
        for id, (node, _, _) in self._nodes.items():
            best = identity.resource_of(v for one in members[id] for v in self.votes[one.id])
            found = self._resources[best[0]] if best else None
            wanted = [[found["resource"], best[1], found["own"]]] if found and best else []
            if wanted != stored[node]:
                rows.append([node, wanted])
        self._each("refer", rows)

    def _each(self, statement: str, rows: list[list[Any]]) -> list[Row]:
        """Run a statement for each row, which starts with the element id of a node."""
        return self._tx.run(_CYPHER["by_element"] + _CYPHER[statement], rows=rows) if rows else []

    def _count(self) -> None:
        terms = {one.term for one in self.senses.values()} - self._polled
        self._polled |= terms
        for row in self._tx.run(_CYPHER["votes"], ids=sorted(terms)) if terms else ():
            self._resources[row["iri"]] = row
            self.votes[row["sense"]].append(Vote(*(row[name] for name in Vote._fields)))


def members_of(
    senses: Mapping[str, Sense], terms: Mapping[str, str]
) -> defaultdict[str, list[Sense]]:
    """Each term's senses, its own among them."""
    members = defaultdict(list)
    for id, term in terms.items():
        members[term].append(senses[id])
    return members


def _kin(sense: Sense) -> Iterator[str]:
    yield from (sense.id, sense.term, identity.shared(sense.id), sense.merged_into or sense.id)
    if sense.id.startswith(UNSORTED):
        yield from identity.readings_of(identity.key_of(sense.id))


def _sense(row: Row) -> Sense:
    usual, rows = _usual(row["id"]), json.loads(row["spellings"] or "[]")
    counts = Counter({SPELLINGS.value(own, usual): count for count, *own in rows})
    return Sense(row["id"], row["term"] or row["id"], row["merged_into"], counts)


def _usual(id: str) -> Row:
    """The spelling that need not be written out. Only a short string fits in its node's record."""
    words = identity.shared(id).partition(":")[2]
    is_titled = id.startswith(identity.NAME) and words.isascii()
    return {"head": words.rpartition(" ")[2], "name": words.title() if is_titled else words}


def _described(sense: Sense, term: str, members: list[Sense]) -> tuple[list[str], Row]:
    """A node's labels and properties. A term that only the user's additions keep has no name."""
    key, usual = identity.key_of(sense.id), _usual(sense.id)
    counts = sorted(_dumps([n, *SPELLINGS.row(one, usual)]) for one, n in sense.spellings.items())
    own: Row = dict.fromkeys(_NAMES) | {"id": sense.id}
    own |= {"key": key, "merged_into": sense.merged_into, "spellings": f"[{','.join(counts)}]"}
    if term != sense.id:
        return ["CgAlias"], own | {"term": term}
    spellings = identity.spellings_of(sense, members)
    head, name, type_, value, *_ = (
        identity.elected(spellings) if spellings else Spelling(head_key(key), key)
    )
    own |= {"head": head if sense.spellings else head_key(key), "name": name}
    own["taught_types"] = (
        sorted({s.taught for m in members for s in m.spellings if s.taught}) or None
    )
    if type_ is None:
        return ["CgTerm"], own
    label = "Cg" + (type_ if type_ in TYPES else "other").capitalize()
    return ["CgTerm", "CgEntity", label], own | {"type": type_, "value": value}
