"""What the rows of a user's query mean for the knowledge base."""

from collections import defaultdict
from urllib.parse import quote

from cg_neo4j.formats.dumps import BadLine
from cg_neo4j.kb.triples import stored_name
from cg_neo4j.linking.names import OWN_NODE
from cg_neo4j.store import targets
from cg_neo4j.store.database import Database
from cg_neo4j.store.targets import Selected, Target
from cg_neo4j.text.tokens import digest

_MAX_ID_CHARACTERS = 100


def targets_of(db: Database, rows: list[Selected]) -> tuple[list[Target], list[BadLine]]:
    """The nodes that have a name, and the faulty rows. A node keeps the IRI that it first got."""
    names: defaultdict[str, list[str]] = defaultdict(list)
    first: dict[str, tuple[int, Selected]] = {}
    bad = []
    for number, row in enumerate(rows, 1):
        given = [
            n for n in (row.name if isinstance(row.name, list) else [row.name]) if n is not None
        ]
        if any(type(name) not in (str, int) for name in given):
            bad.append(BadLine(number, "its `name` is neither text nor a list of texts"))
        elif row.node and (texts := [t for name in given if (t := " ".join(str(name).split()))]):
            names[row.node] += texts
            first.setdefault(row.node, (number, row))

    known = targets.entries(db, first)
    fresh = {node: _iri(row) for node, (_, row) in first.items() if node not in known}
    taken = targets.taken(db, fresh.values())
    found = []
    for node, (number, row) in first.items():
        iri = known.get(node) or fresh[node]
        if node in fresh and iri in taken:
            bad.append(BadLine(number, f"another node has the id {row.id!r}"))
            continue
        taken.add(iri)
        stored = [
            name
            for at, text in enumerate(dict.fromkeys(names[node]))
            for name in stored_name(iri, text, "alias" if at else "label", "")
        ]
        if stored:
            found.append(Target(iri, node, None if row.id is None else str(row.id), stored))
    return found, sorted(bad)


def _iri(row: Selected) -> str:
    """Neo4j reuses a deleted node's element id, so without an `id` the name counts too."""
    id = digest(str(row.node), str(row.name)) if row.id is None else str(row.id)
    # An IRI is exported, which an e-mail address should not be.
    if len(id) > _MAX_ID_CHARACTERS or "@" in id:
        id = digest(id)
    label = row.labels[0][:_MAX_ID_CHARACTERS] if row.labels else ""
    return f"{OWN_NODE}{quote(label, safe='')}/{quote(id, safe='')}"
