"""`Memory.search` as a retriever of neo4j-graphrag."""

from collections.abc import Callable

import neo4j

from cg_neo4j.graph.passages import Passage
from cg_neo4j.memory.api import Memory

try:
    from neo4j_graphrag.retrievers.base import Retriever
    from neo4j_graphrag.types import RawSearchResult, RetrieverResultItem
except ModuleNotFoundError as error:
    error.add_note("The retriever needs the extra: pip install 'cg-neo4j[graphrag]'")
    raise

Formatter = Callable[[neo4j.Record], RetrieverResultItem]


class CgneoRetriever(Retriever):
    """Gives a language model the best passages of a memory, with their sources and facts.

    It needs no embedder and no index of yours. A `result_formatter` gets a record with `content`
    and the fields of `Passage.record`. The memory stays yours to close.
    """

    def __init__(self, memory: Memory, result_formatter: Formatter | None = None):
        # The base class would keep a driver and rename its user agent, while a memory replaces
        # its driver whenever the connection is lost.
        self.memory = memory
        self.result_formatter = result_formatter

    def get_search_results(self, query_text: str, top_k: int = 5) -> RawSearchResult:
        """Find the passages that best answer a question.

        Args:
            query_text (str): A question, or some keywords.
            top_k (int): The most passages to return.
        """
        found = self.memory.search(query_text, top_k)
        rows = ({"content": _content(each)} | each.record() for each in found)
        return RawSearchResult(records=[neo4j.Record(row) for row in rows])

    def default_record_formatter(self, record: neo4j.Record) -> RetrieverResultItem:
        metadata = dict(record)
        return RetrieverResultItem(content=metadata.pop("content"), metadata=metadata)


def _content(passage: Passage) -> str:
    """The facts name whom the text's pronouns stand for, which the passage alone may not say."""
    document = passage.document
    page = f"page {passage.page}" if passage.page else None
    source = filter(None, [document.title or document.name, document.date, page, document.url])
    names = [entity.name for entity in passage.entities if not entity.value]
    lines = [f"Source: {', '.join(source)}", passage.text]
    lines += [f"Entities: {'; '.join(names)}"] if names else []
    lines += [f"Fact: {fact}" for fact in passage.facts]
    return "\n".join(lines) + "\n"
