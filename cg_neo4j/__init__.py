"""Learns from examples to turn text into conceptual graphs, and keeps them in Neo4j."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cg_neo4j.errors import CgneoError
    from cg_neo4j.graph import Graph, Kind, Node
    from cg_neo4j.graph.annotations import Annotation
    from cg_neo4j.graph.documents import Document
    from cg_neo4j.graph.entities import DocumentReading, Entity
    from cg_neo4j.graph.passages import Passage
    from cg_neo4j.graph.readings import Reading, Statement
    from cg_neo4j.graph.subnet import Subnet
    from cg_neo4j.memory.api import Memory

__all__ = [
    "Annotation",
    "CgneoError",
    "Document",
    "DocumentReading",
    "Entity",
    "Graph",
    "Kind",
    "Memory",
    "Node",
    "Passage",
    "Reading",
    "Statement",
    "Subnet",
]

_MODULES = (
    "errors",
    "graph",
    "graph.annotations",
    "graph.documents",
    "graph.entities",
    "graph.passages",
    "graph.readings",
    "graph.subnet",
    "memory.api",
)


def __getattr__(name: str) -> Any:
    """Import on demand: `Memory` brings the driver, which `cgneo --help` has no time for."""
    if name in __all__:
        modules = (import_module(f"{__name__}.{module}") for module in _MODULES)
        return next(getattr(module, name) for module in modules if hasattr(module, name))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
