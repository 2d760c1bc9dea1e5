"""The demo's samples, and keeping them out of a memory that is in use."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from cg_neo4j.formats.examples import STARTER
from cg_neo4j.formats.files import read_text
from cg_neo4j.graph.documents import Document
from cg_neo4j.kb import base
from cg_neo4j.memory import starter
from cg_neo4j.memory.api import Memory
from cg_neo4j.memory.forgetting import documents_named
from cg_neo4j.store import examples, lessons

BASE = base.STARTER


def documents() -> list[Document]:
    files = sorted((STARTER / "demo").glob("*.txt"))
    return [Document(f"demo:{f.stem}", f"demo-{f.name}", read_text(f)) for f in files]


@contextmanager
def lent(memory: Memory) -> Iterator[bool]:
    """Say whether the samples may stay. If not, take out afterwards those that were not there."""
    held, dumps = memory.status(), [Path(dump.path) for dump in memory.kb.status().dumps]
    sources = [document.source for document in documents()]
    absent = [source for source in sources if not documents_named(memory.database, source)]
    in_use = (
        held.examples > held.starter_examples
        or not (held.examples or examples.SENTENCES.topic in lessons.undecided(memory.database))
        or held.schema_examples
        or held.query_examples > held.starter_queries
        or held.documents > len(sources) - len(absent)
        or any(dump != BASE.resolve() for dump in dumps)
    )
    with ExitStack() as afterwards:
        if in_use:
            afterwards.enter_context(starter.borrowed(memory.database))
            afterwards.callback(memory.forget, *absent)
            if BASE.resolve() not in dumps:
                afterwards.callback(_unload, memory)
        yield not in_use


def _unload(memory: Memory) -> None:
    if any(Path(dump.path) == BASE.resolve() for dump in memory.kb.status().dumps):
        memory.kb.remove([BASE])
