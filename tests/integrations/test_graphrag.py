"""The real library, with a stand-in for the language model."""

import re
from pathlib import Path

import pytest
from neo4j_graphrag.generation import GraphRAG
from neo4j_graphrag.llm import LLMInterfaceV2, LLMResponse
from neo4j_graphrag.types import RetrieverResultItem

from cg_neo4j import Memory
from cg_neo4j.integrations.graphrag import CgneoRetriever
from tests.snapshots import empty

PAGE = (Path(__file__).parents[2] / "docs" / "graphrag.md").read_text("utf-8")
READING, ANSWERING = re.findall(r"^```python\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


class Parrot(LLMInterfaceV2):
    """Answers with its prompt."""

    def invoke(self, input, **_):
        return LLMResponse(content=input[-1]["content"])

    async def ainvoke(self, input, **_):
        return self.invoke(input)


@pytest.fixture(scope="module")
def retriever(test_home):
    """That of the manual's ten lines."""
    with Memory(test_home) as memory:
        empty(memory)
    exec(READING, names := {})
    with names["memory"]:
        yield names["retriever"]


def test_the_model_is_shown_passages_with_their_sources_and_facts(retriever, capsys):
    exec(ANSWERING, {"retriever": retriever, "llm": Parrot("parrot")})
    prompt = capsys.readouterr().out
    [shown] = re.findall(r"^```text\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
    assert {*shown.splitlines()} <= {*prompt.splitlines()}
    assert "Source: Riga\nLumo moved to Riga in 2004." in prompt


def test_the_context_has_the_records_of_search(retriever):
    rag = GraphRAG(retriever, Parrot("parrot"))
    result = rag.search("lamps", retriever_config={"top_k": 1}, return_context=True)
    [item] = result.retriever_result.items
    assert item.metadata == retriever.memory.search("lamps")[0].record()


def test_a_chats_history_makes_a_long_query_that_still_finds(retriever):
    history = [{"role": "user", "content": "Tell me about the move to Riga. " * 40}]
    result = GraphRAG(retriever, Parrot("parrot")).search("When?", history, return_context=True)
    assert result.retriever_result.items[0].metadata["text"] == "Lumo moved to Riga in 2004."


def test_with_nothing_found_the_fallback_answers(retriever):
    rag = GraphRAG(retriever, Parrot("parrot"))
    assert rag.search("?", return_context=True, response_fallback="Unknown").answer == "Unknown"


def test_it_takes_a_formatter_and_serves_as_a_tool(retriever):
    brief = CgneoRetriever(retriever.memory, lambda row: RetrieverResultItem(content=row["text"]))
    assert brief.search("Cork", 1).items[0].content == "Ada Byrne was born in Cork."
    tool = retriever.convert_to_tool("documents", "Searches the documents")
    assert tool.get_parameters()["required"] == ["query_text"]
    assert "Cork" in tool.execute(query_text="Cork", top_k=1).items[0].content
