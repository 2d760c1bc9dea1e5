"""Whether the names that a user teaches can be labels and relationship types in this database."""

import re
from collections.abc import Collection, Iterator

from neo4j.graph import Node

from cg_neo4j.errors import InputError
from cg_neo4j.graph import schema
from cg_neo4j.graph.entities import LIMITS, TYPES
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Reader, Row

#: A label is kept for the life of a database, so a sentence in the wrong column must not be one.
_LONGEST = 100
# Neo4j takes no null character, and reads a backtick or an escape in some names as syntax.
_UNFIT = re.compile(r"[\x00-\x1f\x7f-\x9f`\\\ud800-\udfff]")
_AT_TERMS = frozenset(
    ["NAMES", "SUBJECT", "OBJECT", "MENTIONS", "SOURCE", "FACT", "REFERS_TO", "ATTESTS"]
)
#: For nodes and for relationships: the properties that each of ours has, and those that some have.
_ALWAYS = {
    "NODE": {"id", "key", "head", "name", "spellings", "taught_types"},
    "RELATIONSHIP": {"cg_property", "origin", "confidence", "sentences", "text"},
}
_SOMETIMES = {
    "NODE": {"type", "value", "cg_labels"},
    "RELATIONSHIP": set(LIMITS),
}
_LISTS = ("taught_types", "cg_labels", "sentences")


def check(reader: Reader, types: Collection[str], properties: Collection[str]) -> None:
    """Raise an `InputError` for a name that cannot be stored, or that a constraint stands against.

    Built-in names may be among them. `reader` is no open transaction.
    """
    labels = sorted(set(types) - set(TYPES))
    kinds = sorted({schema.relationship_type(name) for name in properties})
    for name in labels:
        _check_spelling("type", name, re.match("Cg[A-Z]", name) is not None)
    for name in kinds:
        _check_spelling("property", name, name in _AT_TERMS)
    taught = {"NODE": labels, "RELATIONSHIP": kinds}
    rows = reader.read(statements("relations")["constraints"]) if labels or kinds else []
    clashes = [
        f"your constraint `{row['name']}` on :{row['label']} {fault}"
        for row in rows
        if row["label"] in taught[row["entity"]]
        for fault in _faults(row)
    ]
    if clashes:
        remedy = "Teach it under another name, or drop the constraint."
        raise InputError("; ".join(clashes), remedy=remedy)


def is_typed_term(node: object) -> bool:
    """Whether a user's query for the nodes with a label has also found one of ours."""
    return isinstance(node, Node) and "CgTerm" in node.labels and bool(node.get("cg_labels"))


def _check_spelling(what: str, name: str, is_ours: bool) -> None:
    if not name.strip() or name != name.strip():
        fault = "is empty, or has a space at one end"
    elif len(name) > _LONGEST:
        fault = f"is longer than {_LONGEST} characters"
    elif unfit := _UNFIT.search(name):
        fault = f"holds the character {unfit[0]!r}"
    elif is_ours:
        fault = "is a name that cgneo keeps for its own graph"
    else:
        return
    raise InputError(f"the {what} {name[:_LONGEST]!r} {fault}", remedy="Give it another name.")


def _faults(constraint: Row) -> Iterator[str]:
    kind, names = constraint["type"], set(constraint["properties"])
    always = _ALWAYS[constraint["entity"]]
    possible, listed = always | _SOMETIMES[constraint["entity"]], ", ".join(sorted(names))
    # Our ids are unique, and what lacks one of the properties is not held to the constraint.
    if re.search("UNIQUENESS|KEY", kind) and names <= possible and "id" not in names:
        yield f"makes {listed} unique, and one of cgneo's may have the same as another"
    elif re.search("EXISTENCE|KEY", kind) and not names <= always:
        yield f"requires {listed}, which cgneo's do not all have"
    elif kind.endswith("PROPERTY_TYPE") and names <= possible:
        ours = "LIST<STRING NOT NULL>" if listed in _LISTS else "STRING"
        if ("FLOAT" if listed == "confidence" else ours) not in constraint["holds"].split(" | "):
            yield f"makes {listed} a {constraint['holds']}, which it is not on cgneo's"


def in_use(reader: Reader) -> tuple[list[str], list[str]]:
    """The taught types that stored terms have, and the properties of the stored relations."""
    [row] = reader.read(statements("relations")["in_use"])
    return row["types"], row["properties"]
