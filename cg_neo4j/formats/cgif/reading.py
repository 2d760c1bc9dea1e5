"""From the nodes that a CGIF text writes to its graphs: resolving labels and names by scope."""

from collections import ChainMap
from collections.abc import Sequence
from dataclasses import replace

from lark import Token

from cg_neo4j.formats.cgif import syntax
from cg_neo4j.formats.cgif.syntax import Predication, WrittenConcept, fault, unsupported
from cg_neo4j.graph import Edge, Graph, Kind, Node
from cg_neo4j.graph.conceptual import MAX_DEPTH
from cg_neo4j.graph.nesting import ordered

Parts = Sequence[WrittenConcept | Predication]


def loads(text: str) -> list[Graph]:
    """The graphs of a file, which have no text, each in the order of `nesting.ordered`.

    What a graph cannot hold is refused by its name, line and column.
    """
    groups: list[tuple[WrittenConcept | None, list[WrittenConcept | Predication]]] = []
    loose = None
    for item in syntax.parse(text):
        if isinstance(item, Token):
            loose = None
        elif isinstance(item, WrittenConcept) and item.is_wrapper:
            groups.append((item, item.parts))
        elif loose is None:
            groups.append((None, loose := [item]))
        else:
            loose.append(item)
    graphs = [_Resolver().graph(parts) for _, parts in groups if parts]
    referents = {node.referent for graph in graphs for node in graph.nodes}
    for wrapper, _ in groups:
        if wrapper and wrapper.referent and wrapper.referent in referents:
            remedy = "Refer to it by a label: [Proposition: *p ...] (Doubts Al ?p)."
            raise fault("a graph that another refers to by name is not read", wrapper.at, remedy)
    return graphs


class _Scope:
    """The labels and the typed names of a context. It sees those of the contexts around it."""

    def __init__(self, context: int | None = None, outer: "_Scope | None" = None):
        self.context = context
        self.labels: ChainMap[str, int] = outer.labels.new_child() if outer else ChainMap()
        self.names: ChainMap[str, int] = outer.names.new_child() if outer else ChainMap()
        self.typed: dict[tuple[str, str | None], int] = {}


class _Resolver:
    """Makes one node for all the mentions of a concept, which a label or a name ties together."""

    def __init__(self) -> None:
        self._nodes: list[Node] = []
        self._edges: list[Edge] = []
        self._places: dict[WrittenConcept, int] = {}
        self._offsets: dict[int, int] = {}

    def graph(self, parts: Parts) -> Graph:
        self._context(parts, _Scope())
        return ordered(self._nodes, self._edges, self._offsets.__getitem__)[0]

    def _context(self, parts: Parts, scope: _Scope) -> None:
        mentions = [
            each
            for part in parts
            for each in (part.arcs if isinstance(part, Predication) else [part])
        ]
        # A label may be used before it is defined, and a bare name before its concept is typed.
        for mention in mentions:
            self._declare(mention, scope)
        for mention in sorted(mentions, key=lambda mention: not mention.binds):
            self._resolve(mention, scope)
        for relation in (part for part in parts if isinstance(part, Predication)):
            for mention, outward in zip(relation.arcs, relation.outward, strict=True):
                ends = len(self._nodes), self._places[mention]
                self._edges.append(ends if outward else (ends[1], ends[0]))
            self._nodes.append(Node(relation.type, Kind.RELATION, context=scope.context))
        for mention in (mention for mention in mentions if mention.parts):
            if len(scope.labels.maps) > MAX_DEPTH:
                raise syntax.too_deep(mention.at)
            self._context(mention.parts, _Scope(self._places[mention], scope))

    def _declare(self, mention: WrittenConcept, scope: _Scope) -> None:
        """Give a node to a mention that does more than point at another."""
        is_own = mention.defines or mention.parts or mention.universal or mention.negated
        if not is_own and (mention.binds or not mention.type):
            return
        known = None if is_own else scope.typed.get((mention.type, mention.referent))
        at = self._add(mention, scope) if known is None else known
        self._places[mention] = at
        for token in mention.defines:
            if scope.labels.maps[0].setdefault(token[1:], at) != at:
                raise fault(f"the label {token} is defined twice", token, f"Write ?{token[1:]}.")

    def _resolve(self, mention: WrittenConcept, scope: _Scope) -> None:
        own = self._places.get(mention)
        if not mention.binds:
            if own is None:
                known = None if mention.referent is None else scope.names.get(mention.referent)
                self._places[mention] = self._add(mention, scope) if known is None else known
            return
        bound = self._bound(mention, scope)
        node = self._nodes[bound]
        label = node.label or mention.type
        referent = mention.referent if node.referent is None else node.referent
        agrees = mention.type in ("", label) and mention.referent in (None, referent)
        # What an inner context says of a concept holds only in there.
        is_new = (label, referent) != (node.label, node.referent)
        if own is None and agrees and (node.context == scope.context or not is_new):
            self._nodes[bound] = replace(node, label=label, referent=referent)
            self._places[mention] = bound
            if is_new:
                self._name(bound, scope)
        elif own != bound:
            self._places[mention] = own = self._add(mention, scope) if own is None else own
            self._nodes[own] = replace(self._nodes[own], coreferent=bound)

    def _bound(self, mention: WrittenConcept, scope: _Scope) -> int:
        for token in mention.binds:
            if token[1:] not in scope.labels:
                remedy = f"Write *{token[1:]} once, in this context or in one around it."
                raise fault(f"the label {token} is not defined", token, remedy)
            if scope.labels[token[1:]] != scope.labels[mention.binds[0][1:]]:
                raise unsupported("a concept that is bound to two others", token)
        return scope.labels[mention.binds[0][1:]]

    def _add(self, mention: WrittenConcept, scope: _Scope) -> int:
        node = Node(
            mention.type,
            Kind.CONCEPT,
            referent=mention.referent,
            context=scope.context,
            universal=mention.universal,
            negated=mention.negated,
        )
        at = len(self._nodes)
        self._nodes.append(node)
        self._offsets[at] = mention.at.start_pos or 0
        self._name(at, scope)
        return at

    def _name(self, at: int, scope: _Scope) -> None:
        node = self._nodes[at]
        if node.referent is not None and not node.universal:
            scope.typed.setdefault((node.label, node.referent), at)
            scope.names.maps[0].setdefault(node.referent, at)
