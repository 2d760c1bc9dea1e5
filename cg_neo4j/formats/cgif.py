"""CGIF, the Conceptual Graph Interchange Format of ISO/IEC 24707, for simple graphs.

The last arc of a relation points away from it and the others point to it. A relation whose arcs
run otherwise says so in a comment, `(/*arcs: in out out*/ reduces ?a ?b ?c)`, which other tools
pass over. Each outermost `[Proposition: ...]` is a graph of its own.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken

from cg_neo4j.errors import InputError
from cg_neo4j.graph import Edge, Graph, Kind, Node

_SIMPLE = "Only simple graphs are read: concepts with one type and one referent, and relations."
_RESERVED = frozenset({"either", "equiv", "equivalence", "if", "iff", "or", "proposition", "then"})
# What a text that the grammar stops at starts like.
_CONSTRUCTS = {
    r"<[?!]|<\w+(>|\s+[\w:]+=)": "XML",
    r"<?-|//": "the linear form",
    r"[<|]": "an actor",
    r"~": "a negation",
    r"@\s*\*": "a type expression",
    r"@": "a quantifier",
    r"\{": "a set",
    r"#?\?": "a variable as a type",
    r"\*?\.\.\.": "a sequence marker",
    r"[\[(]": "a nested context",
}
_ESCAPE = re.compile(r"""\\(?:u([0-9a-fA-F]{4})|U(0[0-9a-fA-F]{5}|10[0-9a-fA-F]{4})|(["'\\]))""")


@dataclass(eq=False)
class _Concept:
    at: Token
    type: str = ""
    referent: str | None = None
    defines: list[Token] = field(default_factory=list)
    binds: list[Token] = field(default_factory=list)


@dataclass
class _Relation:
    type: str
    arcs: list[_Concept]
    outward: list[bool]


@dataclass
class _Context:
    head: _Concept
    parts: list[_Concept | _Relation]


def loads(text: str) -> list[Graph]:
    """The graphs of a file, which have no text. In each, the concepts stand before the relations.

    Anything beyond a simple graph is refused by its name, line and column.
    """
    try:
        items: Any = _parser().parse(text)
    except UnexpectedInput as error:
        raise _refusal(text, error) from None
    groups: list[list[_Concept | _Relation]] = []
    loose = None
    for item in items:
        if isinstance(item, _Context):
            groups.append(item.parts)
        elif isinstance(item, Token):
            loose = None
        elif loose is None:
            groups.append(loose := [item])
        else:
            loose.append(item)
    graphs = [_graph(parts) for parts in groups if parts]
    referents = {node.referent for graph in graphs for node in graph.nodes}
    for item in items:
        if isinstance(item, _Context) and item.head.referent and item.head.referent in referents:
            raise _unsupported("a context that a graph refers to", item.head.at)
    return graphs


@cache
def _parser() -> Lark:
    grammar = files("cg_neo4j.formats").joinpath("cgif.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", transformer=_Parts())


class _Parts(Transformer[Token, Any]):
    """Turns each rule into a value as soon as it is parsed."""

    start = head = list

    def concept(self, children: list[Any]) -> _Concept:
        concept, fields = _Concept(children[0]), children[1]
        if fields and fields[0].type == "NAME":
            concept.type, fields = _name(fields[0]), fields[1:]
        if len(colons := [token for token in fields if token.type == "COLON"]) > 1:
            raise _fault("a concept has a second colon", colons[1])
        for token in fields:
            if token.type == "NAME" and concept.referent is not None:
                remedy = 'Put quotes around a name of several words: [City: "New York"].'
                raise _fault("a concept with several referents is not read", token, remedy)
            _add_reference(concept, token)
        return concept

    def outer(self, children: list[Any]) -> _Concept | _Context:
        head, parts = self.concept(children), children[2:]
        if not parts and children[1]:
            return head
        if head.type.lower() not in ("", "proposition") or head.defines or head.binds:
            raise _unsupported(f"a nested context ({head.type or 'untyped'})", head.at)
        return _Context(head, parts)

    def relation(self, children: list[Any]) -> _Relation:
        directions, name, *ends = children
        arcs = [
            _add_reference(_Concept(end), end) if isinstance(end, Token) else end for end in ends
        ]
        outward = _usual_directions(len(arcs))
        if directions:
            outward = [word == "out" for word in directions.strip("/*").split()[1:]]
        if len(outward) != len(arcs):
            message = f"the comment directs {len(outward)} arcs, but the relation has {len(arcs)}"
            raise _fault(message, directions)
        return _Relation(_name(name), arcs, outward)


def _add_reference(concept: _Concept, token: Token) -> _Concept:
    if token.type == "NAME":
        concept.referent = _name(token)
    elif token.type != "COLON":
        (concept.defines if token.type == "DEFINING" else concept.binds).append(token)
    return concept


def _usual_directions(arcs: int) -> list[bool]:
    return [arc == arcs - 1 for arc in range(arcs)]


def _name(token: Token) -> str:
    if token[0] not in "\"'":
        return str(token)
    name = _ESCAPE.sub(lambda match: match[3] or chr(int(match[1] or match[2], 16)), token[1:-1])
    return name.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _graph(parts: Sequence[_Concept | _Relation]) -> Graph:
    relations = [part for part in parts if isinstance(part, _Relation)]
    mentions = [
        each for part in parts for each in (part.arcs if isinstance(part, _Relation) else [part])
    ]
    nodes, positions = _concepts(mentions)
    edges: list[Edge] = []
    for relation in relations:
        for concept, outward in zip(relation.arcs, relation.outward, strict=True):
            ends = len(nodes), positions[concept]
            edges.append(ends if outward else (ends[1], ends[0]))
        nodes.append(Node(relation.type, Kind.RELATION))
    return Graph("", tuple(nodes), tuple(edges))


def _concepts(mentions: Sequence[_Concept]) -> tuple[list[Node], dict[_Concept, int]]:
    """One node for all the mentions of a concept, which its label or its referent ties together."""
    nodes: list[Node] = []
    positions: dict[_Concept, int] = {}
    labelled: dict[str, int] = {}
    named: dict[tuple[str, str | None], int] = {}

    def place(concept: _Concept, position: int | None) -> None:
        if position is None:
            position = len(nodes)
            nodes.append(Node(concept.type, Kind.CONCEPT, referent=concept.referent))
        node = nodes[position] = _joined(nodes[position], concept)
        positions[concept] = position
        if node.referent is not None:
            named.setdefault((node.label, node.referent), position)
            named.setdefault(("", node.referent), position)
        for token in concept.defines:
            if labelled.setdefault(token[1:], position) != position:
                raise _fault(f"the label {token} is defined twice", token, f"Write ?{token[1:]}.")

    # A label may be used before it is defined, and a bare name before its concept is typed.
    for concept in mentions:
        if not concept.binds and (concept.defines or concept.type):
            place(concept, None if concept.defines else named.get((concept.type, concept.referent)))
    for concept in sorted(mentions, key=lambda concept: (not concept.binds, not concept.defines)):
        for token in concept.binds:
            if token[1:] not in labelled:
                raise _fault(
                    f"the label {token} is not defined", token, f"Write *{token[1:]} once."
                )
            if labelled[token[1:]] != labelled[concept.binds[0][1:]]:
                raise _unsupported("a coreference link between two defined concepts", token)
            place(concept, labelled[token[1:]])
        if concept not in positions:
            place(concept, named.get(("", concept.referent)))
    return nodes, positions


def _joined(node: Node, concept: _Concept) -> Node:
    if node.label and concept.type and node.label != concept.type:
        raise _unsupported(f"a concept with two types ({node.label}, {concept.type})", concept.at)
    referents = {node.referent, concept.referent} - {None}
    if len(referents) > 1:
        raise _unsupported("a concept with several referents", concept.at)
    return replace(node, label=node.label or concept.type, referent=next(iter(referents), None))


def _refusal(text: str, error: UnexpectedInput) -> InputError:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return _fault("the file ends before a bracket is closed", error.token)
    start = error.pos_in_stream or 0
    rest = text[start : start + 80]
    if rest[:1] in "[(" and text[:start].rstrip().endswith("("):
        return _fault("a relation has no type", error)
    for opening, construct in _CONSTRUCTS.items():
        if re.match(opening, rest):
            return _unsupported(construct, error)
    if rest.startswith(("'", '"')):
        return _fault("a quoted name is not closed", error)
    if rest.startswith(("/*", ";")):
        return _fault("a comment is not closed, or holds a bracket", error)
    return _fault(f"not CGIF: {rest.split()[0][:20]!r} cannot stand here", error)


def _unsupported(construct: str, at: Token | UnexpectedInput) -> InputError:
    return _fault(f"{construct} is not read", at, _SIMPLE)


def _fault(message: str, at: Token | UnexpectedInput, remedy: str | None = None) -> InputError:
    return InputError(message, place=f"line {at.line}, column {at.column}", remedy=remedy)


def dumps(graph: Graph) -> str:
    """One graph, with its sentence in a comment. Several of these, joined, are a valid file."""
    arcs: defaultdict[int, list[tuple[int, bool]]] = defaultdict(list)
    for source, target in graph.edges:
        arcs[source].append((target, True))
        arcs[target].append((source, False))
    concepts = [at for at, node in enumerate(graph.nodes) if node.kind is Kind.CONCEPT]
    labels = {at: f"x{number}" for number, at in enumerate(concepts, 1)}
    lines = []
    for at, label in labels.items():
        node = graph.nodes[at]
        typed = f"{_written(node.label)}: " if node.label else ""
        referent = "" if node.referent is None else f" {_written(node.referent, numeral=True)}"
        lines.append(f"[{typed}*{label}{referent}]")
    for at, node in enumerate(graph.nodes):
        if node.kind is Kind.RELATION:
            words = [_written(node.label), *(f"?{labels[end]}" for end, _ in arcs[at])]
            outward = [is_out for _, is_out in arcs[at]]
            if outward != _usual_directions(len(outward)):
                words.insert(0, f"/*arcs: {' '.join('out' if out else 'in' for out in outward)}*/")
            lines.append(f"({' '.join(words)})")
    sentence = _printable(" ".join(graph.text.split())).replace("*/", "* /")
    body = "".join(f"  {line}\n" for line in lines)
    return (f"/* {sentence} */\n" if sentence else "") + (
        f"[Proposition:\n{body}]\n" if body else ""
    )


def _written(name: str, numeral: bool = False) -> str:
    is_identifier = re.fullmatch("[A-Za-z][A-Za-z0-9_]*", name) and name.lower() not in _RESERVED
    if is_identifier or (numeral and re.fullmatch("[0-9]+", name)):
        return name
    return '"' + _printable(re.sub(r'["\\]', r"\\\g<0>", name)) + '"'


def _printable(text: str) -> str:
    unsafe = "[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff]"
    return re.sub(unsafe, lambda match: f"\\u{ord(match[0]):04X}", text)
