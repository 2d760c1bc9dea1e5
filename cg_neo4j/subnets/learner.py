"""What all subnet learners share: examples in, weights in one file, and a valid subnet out."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import ClassVar, NamedTuple, Self

from cg_neo4j.errors import EmptyMemoryError
from cg_neo4j.graph.subnet import Subnet
from cg_neo4j.learning import saving
from cg_neo4j.learning.arrays import Weights
from cg_neo4j.learning.descent import one_thread
from cg_neo4j.progress import Progress, silent
from cg_neo4j.reader import analyse
from cg_neo4j.subnets.lexicon import NO_LEXICON, Lexicon
from cg_neo4j.subnets.query import Query, TokenTree
from cg_neo4j.text.queries import check_query
from cg_neo4j.text.tokens import digest

VERSION = "8"
"""Changes whenever the same examples would give other weights."""


class QueryExample(NamedTuple):
    query: Query
    tree: TokenTree


class QueryLearner(ABC):
    """A fitted method. Its weights depend on the examples and the lexicon, not on their order."""

    ADAPTS: ClassVar[bool] = False
    """Whether `adapted` goes on from the starter's weights, so that they are worth keeping."""
    FAST: ClassVar[bool] = True
    """Whether it reads queries with the small reader."""

    def __init__(self, weights: Weights, lexicon: Lexicon = NO_LEXICON) -> None:
        self.weights, self.lexicon = weights, lexicon

    @classmethod
    def fit(
        cls, subnets: Iterable[Subnet], lexicon: Lexicon = NO_LEXICON, progress: Progress = silent
    ) -> Self:
        examples = examples_of(subnets, cls.FAST)
        if not any(example.tree.spans for example in examples):
            remedy = "Run `cgneo ingest --starter`, or ingest queries of your own."
            raise EmptyMemoryError("there is no example of a query subnet", remedy=remedy)
        with one_thread():
            return cls(cls._fitted(examples, lexicon, progress), lexicon)

    @classmethod
    @abstractmethod
    def _fitted(
        cls, examples: list[QueryExample], lexicon: Lexicon, progress: Progress
    ) -> Weights: ...

    def adapted(
        self, own: Collection[Subnet], starter: Collection[Subnet], progress: Progress = silent
    ) -> Self:
        """Given that the starter taught this learner, the one that has a user's examples too."""
        return self.fit([*own, *starter], self.lexicon, progress) if own else self

    def parse(self, text: str) -> Subnet:
        """One tree, or none for a query with no keywords. A query past the limits is refused."""
        check_query(text)
        query = Query.of(text, self.FAST)
        return query.subnet(self._tree(query)) if query.has_words else Subnet(text)

    @abstractmethod
    def _tree(self, query: Query) -> TokenTree:
        """The tree of a query that has a word."""

    def save(self, path: Path) -> None:
        path.write_bytes(saving.dumps(VERSION, {"query": self.weights}))

    @classmethod
    def load(cls, path: Path, lexicon: Lexicon = NO_LEXICON) -> Self:
        _, parts = saving.read(path, saving.loads)
        return cls(parts.get("query", {}), lexicon)


def examples_of(
    subnets: Iterable[Subnet], fast: bool = True, limit: int | None = None
) -> list[QueryExample]:
    """The examples that have a word, in an order that depends on their content alone."""
    ordered = sorted((subnet.ordered() for subnet in subnets), key=lambda s: digest(repr(s)))
    ordered = ordered[:limit]
    queries = map(Query.read, analyse([subnet.text for subnet in ordered], fast=fast))
    pairs = zip(queries, ordered, strict=True)
    return [QueryExample(query, query.tree(subnet)) for query, subnet in pairs if query.has_words]
