"""What users add to our nodes: telling it from what is ours, and moving it between nodes.

An addition is any property, label or relationship that the tables here do not list. So whatever
comes to be stored on one of these nodes belongs in them. Taught names cannot be listed: a
term records our labels in `cg_labels`, and a relation has the mark `cg_property`.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from cg_neo4j.store.cypher import labels, statements
from cg_neo4j.store.database import Reader, Row, Transaction
from cg_neo4j.text.tokens import sentence_key

_CYPHER = statements("additions")

_PROPERTIES = {
    # A document also lists, in `read_fields`, those that came from its source.
    "CgDocument": "id source source_key name text text_hash container version lines learner size "
    "page_starts read_fields min_confidence",
    "CgGraph": "id text",
    "CgSentence": "position start end page confidence learner parse_hash mentions linked key "
    "structure passage passage_hash passage_text passage_words passage_sentences passage_network "
    "passage_vector",
    "CgImport": "position parse_hash cgif",
    "CgExample": "key starter checksum tags",
    "CgConcept": "label key head index start end referent",
    "CgRelation": "label key index start end",
    "CgStatement": "id subject predicate object verb negated hedged confidence event modality "
    "source condition rule",
    "CgTerm": "id key head name type value spellings taught_types cg_labels",
    "CgAlias": "id key spellings term merged_into lent_properties lent_labels",
    "CgRetired": "retired_label retired_text retired_keys",
}
# One of ours starts at one of the first labels. It ends at one of the second, or has the property.
_RELATIONSHIPS = {
    "HOLDS": ("CgFile", "CgDocument CgRetired", ""),
    "READ_FROM": ("CgDocument CgRetired", "", "property"),
    "RETIRED": ("CgDocument CgRetired", "CgRetired", ""),
    "HAS_SENTENCE": ("CgDocument", "CgSentence", ""),
    "HAS_GRAPH": ("CgDocument", "CgImport", ""),
    "HAS_NODE": ("CgGraph", "CgConcept CgRelation", ""),
    "HAS_EPISODE": ("CgExample", "CgEpisode", ""),
    "EDGE": ("CgConcept CgRelation", "CgConcept CgRelation", ""),
    "STATES": ("CgSentence", "CgStatement", ""),
    "SUBJECT": ("CgStatement", "", "start"),
    "OBJECT": ("CgStatement", "", "start"),
    "MENTIONS": ("CgStatement", "", "start"),
    "SOURCE": ("CgStatement", "", "start"),
    "CLAUSE": ("CgStatement", "", "start"),
    "NAMES": ("CgSentence", "", "start"),
    "ATTESTS": ("CgSentence", "", "subject"),
    "FACT": ("CgTerm", "", "statement"),
    "LINKS_TO": ("CgSentence", "", "origin"),
    "REFERS_TO": ("CgTerm", "", "confidence"),
}


class Added(NamedTuple):
    """The additions to the node with the element id `node`, our `label` and about this `text`.

    Each of the `relationships` is its element id, then its start's and its end's.
    """

    node: str
    label: str
    text: str | None
    properties: list[str]
    labels: list[str]
    relationships: list[list[str]]

    def __str__(self) -> str:
        kind = "retired node" if self.label == "CgRetired" else self.label[2:].lower()
        count = len(self.relationships)
        parts = [*sorted(self.properties), *(f":{label}" for label in sorted(self.labels))]
        parts += [f"{count} relationship{'s' * (count > 1)}"] if count else []
        return f"{kind} {(self.text or '')[:80]!r} ({', '.join(parts)})"


def of(reader: Reader, match: str, /, **parameters: Any) -> list[Added]:
    """The additions to those nodes `n` that have any, among the ones that `match` binds."""
    ours = {
        "labels": labels(),
        "properties": {label: names.split() for label, names in _PROPERTIES.items()},
        "relationships": {
            type: {"starts": starts.split(), "ends": ends.split(), "mark": mark}
            for type, (starts, ends, mark) in _RELATIONSHIPS.items()
        },
    }
    return [Added(**row) for row in reader.read(match + _CYPHER["of"], ours=ours, **parameters)]


def to_nodes(reader: Reader, nodes: Sequence[str]) -> list[Added]:
    """The additions to the nodes with these element ids."""
    return of(reader, _CYPHER["nodes"], nodes=nodes) if nodes else []


def anywhere(reader: Reader) -> list[Added]:
    """The additions to documents, examples and all that was drawn from them."""
    return of(reader, _CYPHER["anywhere"])


def to_examples(reader: Reader, texts: Sequence[str]) -> list[Added]:
    """The additions to the examples in force for these sentences, and to their nodes."""
    return of(reader, _CYPHER["examples"], keys=list(map(sentence_key, texts))) if texts else []


def move(tx: Transaction, added: Sequence[Added], targets: Mapping[str, str]) -> None:
    """Move each node's additions to its target. Both are given by their element ids."""
    move_values(tx, ((a.node, targets[a.node], a.properties, a.labels) for a in added))
    ends = {id: (start, end) for one in added for id, start, end in one.relationships}
    redraw(tx, ((id, targets.get(a, a), targets.get(b, b), {}) for id, (a, b) in ends.items()))


def move_values(tx: Transaction, moves: Iterable[tuple[str, str, list[str], list[str]]]) -> None:
    """From each source to its target, move the named properties and labels."""
    names = ("source", "target", "properties", "labels")
    if rows := [dict(zip(names, move, strict=True)) for move in moves if move[2] or move[3]]:
        tx.run(_CYPHER["move"], rows=rows)


def redraw(tx: Transaction, moves: Iterable[tuple[str, str, str, Row]]) -> None:
    """Give each relationship a new start, a new end and some further properties."""
    if rows := [dict(zip(("id", "start", "end", "marks"), move, strict=True)) for move in moves]:
        tx.run(_CYPHER["redraw"], rows=rows)
