"""Immutable values, and the metrics between them."""

from cg_neo4j.graph.conceptual import Edge, Graph, Kind, Node
from cg_neo4j.graph.words import WordGraph

__all__ = ["Edge", "Graph", "Kind", "Node", "WordGraph"]
