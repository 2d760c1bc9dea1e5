"""Documents, as they are read from files and as they come back from the store."""

import builtins
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cg_neo4j.graph.conceptual import Graph
from cg_neo4j.graph.entities import Limited
from cg_neo4j.graph.readings import Reading
from cg_neo4j.graph.schema import relationship_type
from cg_neo4j.text.tokens import digest

Scalar = str | int | float | bool


class NodeText(NamedTuple):
    """A text of one of the user's own nodes.

    `id` is the one that the user gave it, and `property` is the one that holds the text, or empty.
    """

    element_id: str
    id: str | None
    property: str


@dataclass(frozen=True, slots=True)
class Document:
    """A text with its identity.

    Documents with one `source` are one document. That may be a local path, so it stays out of
    exports; `name` is the short form that may be shown. In `text`, a blank line ends a sentence.

    `file` is the resolved path or URL of a file that holds this document alone, and `container`
    that of a file that holds several. `exhaustive` says that the container lists all its documents,
    so that a stored one which it no longer yields was deleted from it. That holds for a table or
    JSON Lines file with no faulty row, never for a feed. The only row of a table
    `may_be_header`.

    `pages` holds the offset in `text` at which each page starts, and is empty for a text without
    pages. A page with no text starts where the next one does.
    """

    source: str
    name: str
    text: str
    title: str | None = None
    url: str | None = None
    date: str | None = None
    metadata: Mapping[str, Scalar] = field(default_factory=dict)
    container: str | None = None
    exhaustive: bool = False
    pages: tuple[int, ...] = ()
    file: str | None = None
    node: NodeText | None = None
    may_be_header: bool = False
    stored_id: str | None = None

    @property
    def key(self) -> str:
        return digest(self.source)

    @property
    def id(self) -> str:
        """The key of its first source, which it keeps when its file moves."""
        return self.stored_id or self.key

    @property
    def address(self) -> str | None:
        return self.container or self.file

    def page_at(self, offset: int) -> int | None:
        """The number, from 1, of the page that holds this offset of `text`, if there are pages."""
        return bisect_right(self.pages, offset) or None


@dataclass(frozen=True, slots=True)
class Drawing:
    """A file of conceptual graphs that have no text. `source` and `name` are as a document's."""

    source: str
    name: str
    graphs: tuple[Graph, ...]
    address: str | None = None

    @property
    def key(self) -> str:
        return digest(self.source)


@dataclass(frozen=True, slots=True)
class Skipped:
    """A file or a record that was passed over, which is no fault.

    `emptied` is the address of a file that now holds no text.
    """

    place: str
    reason: str
    emptied: str | None = None

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


@dataclass(frozen=True, slots=True)
class StoredTerm:
    """A term in the memory. It is `sole` if no other has its key.

    Only an entity has a `type`, which is built in. A common thing may have `taught_types` too.
    A linked one has its resource's `iri`, with the link's confidence and the base's label for it.
    """

    id: str
    key: str
    head: str
    name: str
    type: str | None = None
    value: str | None = None
    iri: str | None = None
    sole: bool = True
    taught_types: tuple[str, ...] = ()
    iri_confidence: float | None = None
    iri_label: str | None = None

    @property
    def named(self) -> bool:
        return self.type is not None


class Evidence(NamedTuple):
    """A stored sentence behind a relation: its id, its text and the name of its document."""

    sentence: str
    text: str
    document: str
    confidence: float


@dataclass(frozen=True, slots=True)
class StoredRelation(Limited):
    """A relation between two terms. Its `evidence` has the best sentences first."""

    subject: StoredTerm
    property: str
    object: StoredTerm
    confidence: float
    evidence: tuple[Evidence, ...] = ()
    origin: str = "head"

    @builtins.property
    def type(self) -> str:
        """That of its relationship."""
        return relationship_type(self.property)


@dataclass(frozen=True, slots=True)
class StoredGraph:
    """A graph in the memory.

    `origin` is "parsed", "taught" or "imported". A parsed graph is sentence number `position` of
    its document, whose `text` is left empty here, and starts at offset `start` of that text. A
    taught graph is the user's own, or else the `starter`'s.

    `terms` has the terms of its statements by their ids, and `mentions` the start, the end and
    the id of each mention of an entity in its text. `relations` are those that it is behind, alone
    or with another sentence, but for the rejected ones. `indirect` has the offsets of the
    mentions whose words alone do not name their term, such as "she".
    """

    id: str
    origin: str
    reading: Reading
    document: Document | None = None
    position: int = 0
    start: int = 0
    starter: bool = False
    terms: Mapping[str, StoredTerm] = field(default_factory=dict)
    mentions: tuple[tuple[int, int, str], ...] = ()
    relations: tuple[StoredRelation, ...] = ()
    indirect: tuple[tuple[int, int], ...] = ()

    @property
    def page(self) -> int | None:
        """The page on which a sentence starts, if its document has pages."""
        return self.document.page_at(self.start) if self.document else None
