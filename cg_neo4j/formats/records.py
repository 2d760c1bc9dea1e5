"""Sentence graphs and documents as JSON Lines records."""

import json
import re
from typing import Any

from cg_neo4j.errors import InputError
from cg_neo4j.graph import Graph, Kind, Node
from cg_neo4j.graph.documents import Document, StoredGraph
from cg_neo4j.graph.entities import LIMITS, DocumentReading, Entity
from cg_neo4j.graph.nesting import RoleGraph
from cg_neo4j.graph.readings import Link, Reading, Role, Statement

Record = dict[str, Any]

# A node has these only where it is not simple.
_LOGIC = {"context": int, "coreferent": int, "universal": bool, "negated": bool}


def loads(text: str) -> Any:
    """Read JSON, with a failure's place in the text."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, " * ("\n" in text) + f"column {error.colno}"
        cause, rest = error.msg, text[error.pos :].lstrip()
        if rest.startswith(("//", "/*", "#")):
            cause = "it has a comment"
        elif re.match(r",\s*[]}]", text[: error.pos].rstrip()[-1:] + rest[:1]):
            cause = "a comma follows the last item"
        raise InputError(f"not valid JSON: {cause}", place=place) from error
    except (RecursionError, ValueError) as error:
        raise InputError("the JSON is nested too deeply, or has too long a number") from error


def dumps(record: Record) -> str:
    """One line of JSON. Characters that some readers take for line ends are escaped."""
    line = json.dumps(record, ensure_ascii=False, default=str)
    for character in "\x85\u2028\u2029":
        line = line.replace(character, f"\\u{ord(character):04x}")
    return line.encode(errors="backslashreplace").decode()


def field(record: Any, name: str, *types: type) -> Any:
    """A field that must be there, with one of the given types."""
    if not isinstance(record, dict):
        raise InputError(f"expected an object with {name!r}, not {json.dumps(record)[:40]}")
    if type(record.get(name)) not in types:
        fault = f"cannot be {json.dumps(record[name])[:40]}" if name in record else "is missing"
        raise InputError(f"the field {name!r} {fault}")
    return record.get(name)


def to_graph(record: Any) -> Graph:
    """The graph of a record. Other fields, such as a parse's statements, are passed over."""
    text = field(record, "text", str)
    nodes = tuple(_node(node, text) for node in field(record, "nodes", list))
    edges = field(record, "edges", list)
    for edge in edges:
        if not isinstance(edge, list) or [type(end) for end in edge] != [int, int]:
            raise InputError(f"the edge {json.dumps(edge)[:40]} is not a pair of node positions")
    return Graph(text, nodes, tuple((source, target) for source, target in edges))


def _node(record: Any, text: str) -> Node:
    kind = field(record, "kind", str).strip().lower()
    if kind not in tuple(Kind):
        raise InputError(f"the kind {kind!r} is neither 'concept' nor 'relation'")
    label = str(field(record, "label", str, int, float))
    start, end = (field(record, name, int if text else type(None)) for name in ("start", "end"))
    logic = {name: field(record, name, own) for name, own in _LOGIC.items() if name in record}
    return Node(label, Kind(kind), start, end, field(record, "referent", str, type(None)), **logic)


def of_graph(graph: Graph) -> Record:
    nodes = [
        {"label": node.label, "kind": node.kind.value, "start": node.start, "end": node.end}
        | ({} if node.referent is None else {"referent": node.referent})
        | ({} if node.is_simple else _logic(node))
        for node in graph.nodes
    ]
    return {"text": graph.text, "nodes": nodes, "edges": [list(edge) for edge in graph.edges]}


def _logic(node: Node) -> Record:
    values = {name: getattr(node, name) for name in _LOGIC}
    return {name: each for name, each in values.items() if each is not None and each is not False}


def of_roles(drawn: RoleGraph) -> Record:
    """A concept that stands for a term has that term's key, and its offsets in the `sentence`."""
    record: Record = {"sentence": drawn.sentence} | of_graph(drawn.graph)
    for node, term in zip(record["nodes"], drawn.terms, strict=False):
        if term and term.key:
            is_here = drawn.sentence[max(term.start, 0) : term.end] == term.name
            node |= {"term": term.key} | ({"mention": [term.start, term.end]} if is_here else {})
    return record


def of_statement(statement: Statement) -> Record:
    return {
        "subject": statement.subject,
        "predicate": statement.predicate,
        "object": statement.object,
        "negated": statement.negated,
        "hedged": statement.hedged,
        "confidence": round(statement.confidence, 4),
    }


def with_roles(statement: Statement) -> Record:
    """A role has its term's key, or the number of a statement of its sentence."""
    roles = [
        _of_role(role, 0) | {"term": role.term.key or None if role.term else None}
        for role in statement.roles
    ]
    return _whole(statement, statement.source.phrase if statement.source else None, roles)


def _whole(statement: Statement, source: int | str | None, roles: list[Record]) -> Record:
    stance = {"fact": statement.is_fact, "modality": statement.modality, "source": source}
    stance |= {"condition": statement.condition}
    return of_statement(statement) | {
        "verb": statement.verb,
        **stance,
        "roles": roles,
        "rule": statement.rule,
    }


def _of_role(role: Role, first: int) -> Record:
    record: Record = {"role": role.name, "phrase": role.phrase}
    record |= {"marker": role.marker} if role.marker else {}
    record |= {"quantifier": role.quantifier} if role.quantifier else {}
    return record if role.statement is None else record | {"statement": first + role.statement}


def of_link(link: Link) -> Record:
    confidence = round(link.confidence, 4)
    return {"start": link.start, "end": link.end, "iri": link.iri, "confidence": confidence}


def of_reading(reading: Reading) -> Record:
    record = of_graph(reading.graph) | {
        "confidence": round(reading.confidence, 4),
        "statements": [with_roles(statement) for statement in reading.statements],
        "links": [of_link(link) for link in reading.links],
    }
    return record | {"error": reading.error} if reading.error else record


def of_entity(entity: Entity, text: str) -> Record:
    """Its `name` is always a mention, so "Ada's farm" for "her farm" is its `label`."""
    spelled = [text[start:end] for start, end in entity.mentions]
    name = entity.name if entity.name in spelled else max(spelled, key=len, default=entity.name)
    record: Record = {"name": name, "type": entity.type, "named": entity.named}
    record |= {"label": entity.name} if name != entity.name else {}
    record |= {"mentions": [list(span) for span in entity.mentions], "iri": entity.iri}
    return record | {"value": entity.value} if entity.type in ("time", "quantity") else record


def of_document_reading(document: DocumentReading) -> Record:
    """Roles, sources and relations give entities and statements by their places in the record."""

    def entity(role: Role | None) -> int | None:
        return role.term.entity if role and role.term else None

    statements: list[Record] = []
    for offset, reading in document.sentences:
        first = len(statements)
        for each in reading.statements:
            roles = [_of_role(role, first) | {"entity": entity(role)} for role in each.roles]
            said = {"source_phrase": each.source.phrase} if each.source else {}
            statements.append(_whole(each, entity(each.source), roles) | said | {"offset": offset})
    relations = [
        {"subject": each.subject, "property": each.property, "object": each.object}
        | {"confidence": round(each.confidence, 4)}
        | {"offsets": [document.sentences[at][0] for at in each.sentences]}
        | {name: said for name in LIMITS if (said := getattr(each, name))}
        for each in document.relations
    ]
    entities = [of_entity(each, document.text) for each in document.entities]
    record = {
        "text": document.text,
        "entities": entities,
        "statements": statements,
        "relations": relations,
    }
    return record | {"error": "; ".join(document.errors)} if document.errors else record


def of_document(document: Document) -> Record:
    """A document's public fields: its local path is left out."""
    fields = {name: getattr(document, name) for name in ("id", "name", "title", "url", "date")}
    known = {name: value for name, value in fields.items() if value is not None}
    return known | {"metadata": dict(document.metadata)} if document.metadata else known


def of_stored(stored: StoredGraph) -> Record:
    return of_reading(stored.reading) | of_origin(stored)


def of_origin(stored: StoredGraph) -> Record:
    record: Record = {"id": stored.id, "origin": stored.origin}
    if stored.document is None:
        return record | {"starter": True} if stored.starter else record
    place = {"position": stored.position, "offset": stored.start}
    place |= {"page": stored.page} if stored.page else {}
    return record | {"document": of_document(stored.document)} | place
