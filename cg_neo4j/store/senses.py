"""The nodes of senses, each a term or an alias, and the links that vote for their resources."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from cg_neo4j.entities import identity
from cg_neo4j.entities.identity import UNSORTED, Sense, Spelling, Vote
from cg_neo4j.entities.keys import head_key
from cg_neo4j.graph.entities import TYPES
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Row, Transaction
from cg_neo4j.store.structures import trimmed

_CYPHER = statements("senses")


class Family:
    """Some senses, with every other that they are joined to or whose merge they would follow.

    A sense that has no node is here too, as a term that nothing uses.
    """

    def __init__(self, tx: Transaction):
        self._tx = tx
        self.senses: dict[str, Sense] = {}
        self.parted: set[str] = set()
        self.votes: defaultdict[str, list[Vote]] = defaultdict(list)
        self._nodes: dict[str, Row] = {}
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
            for row in self._tx.run(_CYPHER["family"], asked=asked):
                if row["id"] not in self.senses:
                    self._nodes[row["id"]] = row
                    self.senses[row["id"]] = _sense(row["properties"])
            self.parted.update(row["id"] for row in self._tx.run(_CYPHER["parted"], asked=asked))
            self.senses |= {id: Sense(id, id) for id in wanted - self.senses.keys()}
            wanted = {id for one in self.senses.values() for id in _kin(one)} - self._sought

    def poll(self) -> None:
        """Count the links, and take in the other names that link to the same resources."""
        self._count()
        resources = sorted({row["resource"] for row in self._resources.values()})
        self.add(row["id"] for row in self._tx.run(_CYPHER["referring"], resources=resources))
        self._count()

    def node(self, id: str) -> str | None:
        """The element id of a sense's node."""
        return self._nodes[id]["node"] if id in self._nodes else None

    def write(self, terms: Mapping[str, str], needed: Iterable[str]) -> None:
        """Make each node a term or an alias, as `terms` has it, and describe it."""
        if missing := sorted(set(needed) - self._nodes.keys()):
            self._nodes |= {r["id"]: r for r in self._tx.run(_CYPHER["create"], ids=missing)}
        members = members_of(self.senses, terms)
        changed, relabelled, taught = [], [], []
        for id, node in self._nodes.items():
            labels, properties = _described(self.senses[id], terms[id], members[id])
            if any(node["properties"].get(name) != value for name, value in properties.items()):
                changed.append([node["node"], properties])
            if set(labels) != set(node["labels"]):
                relabelled.append([node["node"], labels])
            if properties["taught_types"] or node["properties"].get("taught_types"):
                taught.append([node["node"]])
        for name, rows in (("describe", changed), ("relabel", relabelled), ("label", taught)):
            if rows:
                self._tx.run(_CYPHER["by_element"] + _CYPHER[name], rows=rows)

    def refer(self, terms: Mapping[str, str]) -> None:
        """Make each term's REFERS_TO agree with the links that were counted."""
        members, rows = members_of(self.senses, terms), []
        for id, node in self._nodes.items():
            best = identity.resource_of(v for one in members[id] for v in self.votes[one.id])
            found = self._resources[best[0]] if best else None
            wanted = [[found["resource"], best[1], found["own"]]] if found and best else []
            if wanted != node["refers"]:
                rows.append([node["node"], wanted])
        if rows:
            self._tx.run(_CYPHER["by_element"] + _CYPHER["refer"], rows=rows)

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
    counts = Counter({Spelling(*own): n for n, *own in json.loads(row["spellings"] or "[]")})
    return Sense(row["id"], row["term"] or row["id"], row["merged_into"], counts)


def _described(sense: Sense, term: str, members: list[Sense]) -> tuple[list[str], Row]:
    """A node's labels and properties. A term that only the user's additions keep has no name."""
    counts = sorted(
        json.dumps([n, *trimmed(one)], ensure_ascii=False) for one, n in sense.spellings.items()
    )
    key = identity.key_of(sense.id)
    own: Row = dict.fromkeys(("term", "head", "name", "type", "value", "taught_types"))
    own |= {"key": key, "merged_into": sense.merged_into, "spellings": f"[{', '.join(counts)}]"}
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
