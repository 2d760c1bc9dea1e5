"""Documents, as they are read from files and as they come back from the store."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cg_neo4j.graph.readings import Reading
from cg_neo4j.text.tokens import digest

Scalar = str | int | float | bool


@dataclass(frozen=True, slots=True)
class Document:
    """A text with its identity.

    `source` is its own id or URL, else its resolved path, else its content's hash. It may be a local
    path, so it stays out of exports; `name` is the short form that may be shown. In `text`, a blank
    line ends a sentence.
    """

    source: str
    name: str
    text: str
    title: str | None = None
    url: str | None = None
    date: str | None = None
    metadata: Mapping[str, Scalar] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return digest(self.source)


@dataclass(frozen=True, slots=True)
class StoredGraph:
    """A graph in the memory.

    `origin` is "parsed", "taught" or "imported". A parsed graph is sentence number `position` of
    its document, whose `text` is left empty here, and starts at offset `start` of that text.
    """

    id: str
    origin: str
    reading: Reading
    document: Document | None = None
    position: int = 0
    start: int = 0
