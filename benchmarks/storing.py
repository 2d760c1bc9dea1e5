"""`read` beside parsing alone and a bare write of the same rows, on the news articles.

python benchmarks/storing.py DATA [--articles 189] [--rounds 3]

Each reading is done by a new process, so that none finds its sentences in a cache, after it has
loaded its tables on another text. The server has first stored and forgotten the articles once.
"""

import argparse
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from math import ceil
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from bench import report, scratch_memory

from cg_neo4j import Document, Memory, sources
from cg_neo4j.server import LocalServer
from cg_neo4j.store.documents import BATCH

# All that a read stores: documents, their files and parts, and the terms.
STORED = """
CALL () {
  MATCH (n:CgFile|CgDocument|CgSentence|CgStatement|CgTerm) RETURN n
  UNION ALL
  MATCH (:CgSentence)-[:HAS_NODE]->(n) RETURN n
}
WITH n ORDER BY rand()
RETURN collect(properties(n)) AS nodes, collect([(n)-[r]->() | properties(r)]) AS edges
"""
# As many nodes and relationships with the same properties, with no look-up, index, lock or hub.
BARE = """
CALL () { UNWIND $rows.nodes AS row CREATE (n:Bare) SET n = row RETURN collect(n) AS nodes }
FOREACH (at IN range(0, size(nodes) - 1) | FOREACH (a IN [nodes[at]] |
  FOREACH (b IN [nodes[at - 1]] | FOREACH (row IN $rows.edges[at] |
    CREATE (a)-[r:BARE]->(b) SET r = row))))
"""
CLEAR = "CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 5000 ROWS"
WARMING = Document("warming", "warming", "Ada Byrne was born in Cork. In 1990 she founded Lumo.")


class Spent(NamedTuple):
    """Seconds by the clock, and of the client's and the server's CPU."""

    clock: float
    client: float
    server: float

    def __str__(self) -> str:
        return f"{self.clock:.1f} s (CPU: client {self.client:.1f}, server {self.server:.1f})"


def spent(memory: Memory, work: Callable[[], object]) -> Spent:
    server = psutil.Process(LocalServer(memory.home).status().pid)

    def now() -> Spent:
        return Spent(time.perf_counter(), time.process_time(), sum(server.cpu_times()[:2]))

    before = now()
    work()
    return Spent(*(end - start for start, end in zip(before, now(), strict=True)))


def reading(controller: str, found: list[Document], stores: bool) -> Spent:
    with Memory() as opened:
        memory = opened.using(controller)
        memory.read(WARMING)
        memory.forget(WARMING.source)
        if stores:
            return spent(memory, lambda: memory.read(*found))
        return spent(memory, lambda: deque(memory.parse_documents(d.text for d in found), 0))


def apart(*arguments: Any) -> Spent:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(reading, *arguments).result()


def take_rows(memory: Memory) -> list[dict[str, Any]]:
    """Take out what was read, in as many batches as `read` wrote it in."""
    [stored], count = list(memory.database.stream(STORED)), ceil(memory.status().sentences / BATCH)
    memory.cypher("MATCH (:CgSentence)-[:HAS_NODE]->(n) SET n:Bare", write=True)
    clear(memory, "Bare", "CgStatement", "CgSentence", "CgTerm", "CgDocument", "CgFile")
    return [{name: own[at::count] for name, own in stored.items()} for at in range(count)]


def bare(memory: Memory, batches: list[dict[str, Any]]) -> Spent:
    own = spent(memory, lambda: [memory.cypher(BARE, {"rows": b}, write=True) for b in batches])
    clear(memory, "Bare")
    return own


def clear(memory: Memory, *labels: str) -> None:
    memory.cypher(f"MATCH (n:{'|'.join(labels)}) {CLEAR}", write=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--articles", type=int, default=189)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    found = [d for d in sources.documents([options.data / "prose/news"]) if isinstance(d, Document)]
    found = found[: options.articles]
    with scratch_memory() as memory:
        memory.ingest(starter=True)
        apart("fast", found, True)
        bare(memory, take_rows(memory))
        for name in ("default", "fast"):
            rounds = []
            for _ in range(options.rounds):
                alone, both = apart(name, found, False), apart(name, found, True)
                writing = bare(memory, take_rows(memory))
                rounds.append((max(alone.clock, writing.clock) / both.clock, alone, writing, both))
            rounds.sort()
            share, alone, writing, both = rounds[len(rounds) // 2]
            spread = f"{rounds[0][0]:.0%} to {rounds[-1][0]:.0%}"
            times = f"parse {alone}; bare write {writing}; read {both}"
            report(f"`read`, {name}", f"{share:.0%} of the slower ({spread}): {times}")


if __name__ == "__main__":
    main()
