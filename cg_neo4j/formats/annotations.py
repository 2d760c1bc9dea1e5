"""Examples of a schema as document records, and as typed after `cgneo teach`."""

import json
import re
from typing import Any

from cg_neo4j.errors import InputError
from cg_neo4j.formats import claims
from cg_neo4j.formats.claims import Claim
from cg_neo4j.formats.records import Record, field
from cg_neo4j.graph.annotations import Annotation, Marked, Span, Tie
from cg_neo4j.graph.schema import same_name

_NODE = re.compile(r"\s*\(\s*(`[^`]+`|[^()`]+?)\s*(?::\s*(`[^`]+`|[^():`]+?)\s*)?\)")
_EDGE = re.compile(r"\s*(<?)-\[\s*:?\s*(`[^`]+`|[^\[\]`]+?)\s*\]-(>?)")
_PATTERNS = re.compile(r"=>(?=\s*\([^\n:]{1,300}:)")
_LIKE_THIS = "Write it as: Zinc treats colds. => (Zinc:Drug)-[:TREATS]->(colds:Disease)"


def to_annotation(record: Any) -> Annotation:
    """Other fields, such as a parse's statements, are passed over."""
    text = field(record, "text", str)
    entities = []
    for number, entity in enumerate(field(record, "entities", list)):
        try:
            entities.append(_marked(entity, text))
        except InputError as error:
            raise error.at(f"entity {number}") from None
    relations, rejected = (
        [_tie(each) for each in field(record, name, list, type(None)) or ()]
        for name in ("relations", "rejected")
    )
    return Annotation(
        text,
        tuple(entities),
        # A corpus that joins a name and its short form is left with such loops, which say nothing.
        tuple(tie for tie in relations if tie.subject != tie.object),
        bool(field(record, "partial", bool, type(None))),
        tuple(rejected),
    )


def of_annotation(example: Annotation) -> Record:
    entities = [
        {"name": example.name(at), "type": each.type, "named": each.named}
        | {"mentions": [list(span) for span in each.mentions]}
        for at, each in enumerate(example.entities)
    ]
    record: Record = {"text": example.text, "entities": entities}
    record["relations"] = [tie._asdict() for tie in example.relations]
    record |= {"rejected": [tie._asdict() for tie in example.rejected]} if example.rejected else {}
    return record | {"partial": True} if example.partial else record


def _marked(record: Any, text: str) -> Marked:
    type_ = field(record, "type", str).strip()
    mentions = tuple(_span(each, text) for each in field(record, "mentions", list))
    name = field(record, "name", str, int, float, type(None))
    spelled = [text[start:end] for start, end in mentions]
    if name and spelled and not any(same_name(str(name), each) for each in spelled):
        # Offsets that count bytes, or whose end is inclusive, mostly cut a word.
        cuts = (text[at - 1 : at + 1] for span in mentions for at in span if 0 < at < len(text))
        if any(map(str.isalnum, cuts)):
            remedy = "Offsets count characters from 0, and the end is exclusive."
            raise InputError(f"the offsets of {name!r} give {spelled[0][:60]!r}", remedy=remedy)
    return Marked(type_, mentions, field(record, "named", bool, type(None)) is not False)


def _span(given: Any, text: str) -> Span:
    """Without the white space at its ends."""
    # A table of numbers with a gap in it is saved with points, as 13.0.
    is_pair = isinstance(given, list) and len(given) == 2
    if not (is_pair and all(type(at) in (int, float) and at % 1 == 0 for at in given)):
        raise InputError(f"the mention {json.dumps(given)[:40]} is not a pair of offsets")
    start, end = map(int, given)
    if not (start >= 0 and end <= len(text) and (said := text[start:end]).strip()):
        return start, end
    return end - len(said.lstrip()), start + len(said.rstrip())


def _tie(record: Any) -> Tie:
    subject, object_ = (field(record, side, int) for side in ("subject", "object"))
    return Tie(subject, field(record, "property", str).strip(), object_)


def is_typed(line: str) -> bool:
    return bool(_PATTERNS.search(line))


def loads(line: str) -> Annotation:
    """Read a sentence, an arrow, and patterns like Cypher's between commas. It is partial."""
    text, patterns = _PATTERNS.split(line, maxsplit=1)
    found, at = [], 0
    while patterns[at:].strip():
        (name, type_), at = _node(patterns, at)
        found.append(Claim(name, type_))
        while edge := _EDGE.match(patterns, at):
            if bool(edge[1]) == bool(edge[3]):
                raise InputError(f"{edge[0].strip()} needs one arrowhead", remedy=_LIKE_THIS)
            other, at = _node(patterns, edge.end())
            subject, object_ = (other, (name, type_)) if edge[1] else ((name, type_), other)
            found.append(Claim(*subject, edge[2].strip("`"), *object_))
            name, type_ = other
        at = len(patterns) - len(patterns[at:].lstrip(" ,;."))
    return claims.annotation(text.strip(), found)


def _node(patterns: str, at: int) -> tuple[tuple[str, str], int]:
    if not (node := _NODE.match(patterns, at)):
        rest = patterns[at:].strip()[:40]
        message = f"expected (words:Type) at {rest!r}" if rest else "an arrow points at nothing"
        raise InputError(message, remedy=f"{_LIKE_THIS}, with `backticks` around any brackets.")
    return (node[1].strip("`"), (node[2] or "").strip("`")), node.end()
