"""What all subnet learners share: examples in, weights in one file, and a valid subnet out."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from cg_neo4j.errors import CgneoError, EmptyMemoryError
from cg_neo4j.graph.subnet import Subnet
from cg_neo4j.progress import Progress, silent
from cg_neo4j.reader import analyse
from cg_neo4j.subnets.lexicon import NO_LEXICON, Lexicon
from cg_neo4j.subnets.query import Query, TokenTree
from cg_neo4j.text.encoder import OneThread
from cg_neo4j.text.queries import check_query
from cg_neo4j.text.tokens import digest

VERSION = "7"
"""Changes whenever the same examples would give other weights."""

Weights = dict[str, NDArray[Any]]


class QueryExample(NamedTuple):
    query: Query
    tree: TokenTree


class QueryLearner(ABC):
    """A fitted method. Its weights depend on the examples and the lexicon, not on their order."""

    ADAPTS: ClassVar[bool] = False
    """Whether `adapted` goes on from the starter's weights, so that they are worth keeping."""

    def __init__(self, weights: Weights, lexicon: Lexicon = NO_LEXICON) -> None:
        self.weights, self.lexicon = weights, lexicon

    @classmethod
    def fit(
        cls, subnets: Iterable[Subnet], lexicon: Lexicon = NO_LEXICON, progress: Progress = silent
    ) -> Self:
        examples = examples_of(subnets)
        if not any(example.tree.spans for example in examples):
            remedy = "Run `cgneo ingest --starter`, or ingest queries of your own."
            raise EmptyMemoryError("there is no example of a query subnet", remedy=remedy)
        with OneThread():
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
        query = Query.of(text)
        return query.subnet(self._tree(query)) if query.has_words else Subnet(text)

    @abstractmethod
    def _tree(self, query: Query) -> TokenTree:
        """The tree of a query that has a word."""

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez(file, **self.weights)  # type: ignore[arg-type]

    @classmethod
    def load(cls, path: Path, lexicon: Lexicon = NO_LEXICON) -> Self:
        try:
            with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
                return cls(dict(arrays), lexicon)
        except (OSError, ValueError, EOFError, BadZipFile) as error:
            raise CgneoError("the weights cannot be read", place=str(path)) from error


def examples_of(subnets: Iterable[Subnet], limit: int | None = None) -> list[QueryExample]:
    """The examples that have a word, in an order that depends on their content alone."""
    ordered = sorted((subnet.ordered() for subnet in subnets), key=lambda s: digest(repr(s)))
    analyse([subnet.text for subnet in ordered[:limit]], fast=True)  # quicker together
    queries = ((Query.of(subnet.text), subnet) for subnet in ordered[:limit])
    return [QueryExample(query, query.tree(subnet)) for query, subnet in queries if query.has_words]
