"""The JSON in which the 2018 paper's corpus is published: one node for each word."""

import re
from typing import Any

from cg_neo4j.errors import InputError
from cg_neo4j.formats.records import field
from cg_neo4j.graph import Graph, Kind, Node


def to_graph(sample: Any) -> Graph:
    """The graph of one sample. A node's `index` counts the words between white space."""
    text = field(sample, "text", str)
    drawn = field(sample, "graph", dict)
    words = list(re.finditer(r"\S+", text))
    nodes: dict[object, Node] = {}
    for kind in Kind:
        for item in field(drawn, f"{kind}s", list):
            name = field(item, "id", str, int)
            if name in nodes:
                raise InputError(f"two nodes have the id {name!r}")
            nodes[name] = _node(item, kind, words)
    position = {name: at for at, name in enumerate(nodes)}
    edges = []
    for adjacency in field(drawn, "adjacencies", list):
        ends = [field(adjacency, end, str, int) for end in ("nodeFrom", "nodeTo")]
        for end in ends:
            if end not in position:
                raise InputError(f"an adjacency names the id {end!r}, which no node has")
        edges.append((position[ends[0]], position[ends[1]]))
    return Graph(text, tuple(nodes.values()), tuple(edges))


def _node(item: Any, kind: Kind, words: list[re.Match[str]]) -> Node:
    label, index = field(item, "label", str, int, float), field(item, "index", int)
    if not 0 <= index < len(words):
        raise InputError(f"the node {label!r} has index {index} in a text of {len(words)} words")
    word = words[index]
    # A label saved as a JSON number has lost its spelling ("2.50", "007"), so the word supplies it.
    if isinstance(label, str) and label.casefold() not in word.group().casefold():
        raise InputError(f"the node {label!r} has index {index}, where the word is {word[0]!r}")
    inside = word.group().find(str(label))
    if inside < 0 or not isinstance(label, str):
        return Node(word.group(), kind, *word.span())
    return Node(label, kind, word.start() + inside, word.start() + inside + len(label))
