"""CGIF text as a tree of concepts and relations, whose labels are not yet resolved."""

import re
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken

from cg_neo4j.errors import InputError
from cg_neo4j.graph.conceptual import MAX_DEPTH
from cg_neo4j.graph.nesting import usual_directions

_READ = "Concepts, relations, contexts, negations and @every are read, in CGIF."
# What a text that the grammar stops at starts like.
_CONSTRUCTS = {
    r"<[?!]|<\w+(>|\s+[\w:]+=)": "XML",
    r"<?-|//": "the linear form",
    r"[<|]": "an actor",
    r"~": "a negation as an arc",
    r"@\s*\*": "a type expression",
    r"@": "a quantifier other than @every",
    r"\{": "a set",
    r"#?\?": "a variable as a type",
    r"\*?\.\.\.": "a sequence marker",
}
_ESCAPE = re.compile(r"""\\(?:u([0-9a-fA-F]{4})|U(0[0-9a-fA-F]{5}|10[0-9a-fA-F]{4})|(["'\\]))""")


@dataclass(eq=False)
class WrittenConcept:
    """A concept as one place writes it. `depth` counts the contexts inside it, itself included."""

    at: Token
    type: str = ""
    referent: str | None = None
    defines: list[Token] = field(default_factory=list)
    binds: list[Token] = field(default_factory=list)
    universal: bool = False
    negated: bool = False
    parts: list["WrittenConcept | Predication"] = field(default_factory=list)
    depth: int = 0

    @property
    def is_wrapper(self) -> bool:
        """Whether it only puts brackets around its parts."""
        is_blank = not self.type and self.referent is None
        is_marked = self.defines or self.binds or self.universal or self.negated
        return not is_marked and bool(
            (self.parts and self.type.lower() in ("", "proposition")) or is_blank
        )


@dataclass
class Predication:
    """A relation with its arcs."""

    type: str
    arcs: list[WrittenConcept]
    outward: list[bool]

    @property
    def depth(self) -> int:
        return max((arc.depth for arc in self.arcs), default=0)


def parse(text: str) -> list[WrittenConcept | Predication | Token]:
    """The outermost nodes, and the full stops between graphs."""
    try:
        items: Any = _parser().parse(text)
    except UnexpectedInput as error:
        raise _refusal(text, error) from None
    return list(items)


@cache
def _parser() -> Lark:
    grammar = files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", transformer=_Parts())


class _Parts(Transformer[Token, Any]):
    """Turns each rule into a value as soon as it is parsed."""

    start = head = list

    def concept(self, children: list[Any]) -> WrittenConcept:
        concept, fields = _holding(children[0], children[2:]), children[1]
        if fields and fields[0].type == "NAME":
            concept.type, fields = _name(fields[0]), fields[1:]
        if len(colons := [token for token in fields if token.type == "COLON"]) > 1:
            raise fault("a concept has a second colon", colons[1])
        for token in fields:
            if token.type == "NAME" and concept.referent is not None:
                remedy = 'Put quotes around a name of several words: [City: "New York"].'
                raise fault("a concept with several referents is not read", token, remedy)
            _add_reference(concept, token)
        return concept

    def negation(self, children: list[Any]) -> WrittenConcept:
        mark, inner = children
        is_bare = inner.is_wrapper and inner.referent is None
        negation = _holding(mark, inner.parts if is_bare else [inner])
        negation.negated = True
        return negation

    def relation(self, children: list[Any]) -> Predication:
        directions, name, *ends = children
        arcs = [
            _add_reference(WrittenConcept(end), end) if isinstance(end, Token) else end
            for end in ends
        ]
        outward = usual_directions(len(arcs))
        if directions:
            outward = [word == "out" for word in directions.strip("/*").split()[1:]]
        if len(outward) != len(arcs):
            message = f"the comment directs {len(outward)} arcs, but the relation has {len(arcs)}"
            raise fault(message, directions)
        return Predication(_name(name), arcs, outward)


def _holding(at: Token, parts: list[WrittenConcept | Predication]) -> WrittenConcept:
    depth = max((part.depth + 1 for part in parts), default=0)
    # The outermost brackets may be those of the graph itself.
    if depth > MAX_DEPTH + 1:
        raise too_deep(at)
    return WrittenConcept(at, parts=parts, depth=depth)


def _add_reference(concept: WrittenConcept, token: Token) -> WrittenConcept:
    if token.type == "NAME":
        concept.referent = _name(token)
    elif token.type == "EVERY":
        concept.universal = True
    elif token.type != "COLON":
        (concept.defines if token.type == "DEFINING" else concept.binds).append(token)
    return concept


def _name(token: Token) -> str:
    if token[0] not in "\"'":
        return str(token)
    name = _ESCAPE.sub(lambda match: match[3] or chr(int(match[1] or match[2], 16)), token[1:-1])
    return name.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _refusal(text: str, error: UnexpectedInput) -> InputError:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return fault("the file ends before a bracket is closed", error.token)
    start = error.pos_in_stream or 0
    rest = text[start : start + 80]
    if rest[:1] in "[(" and text[:start].rstrip().endswith("("):
        return fault("a relation has no type", error)
    for opening, construct in _CONSTRUCTS.items():
        if re.match(opening, rest):
            return unsupported(construct, error)
    if rest.startswith(("'", '"')):
        return fault("a quoted name is not closed", error)
    if rest.startswith(("/*", ";")):
        return fault("a comment is not closed, or holds a bracket", error)
    return fault(f"not CGIF: {rest.split()[0][:20]!r} cannot stand here", error)


def unsupported(construct: str, at: Token | UnexpectedInput) -> InputError:
    return fault(f"{construct} is not read", at, _READ)


def fault(message: str, at: Token | UnexpectedInput, remedy: str | None = None) -> InputError:
    return InputError(message, place=f"line {at.line}, column {at.column}", remedy=remedy)


def too_deep(at: Token) -> InputError:
    return fault(f"contexts are nested more than {MAX_DEPTH} deep", at)
