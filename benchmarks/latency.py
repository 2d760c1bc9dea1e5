"""The median time of `search` and of `ask` in a running process, on a memory of a given size.

    python benchmarks/latency.py DATA [--sentences 10000 100000] [--home HOME]

The news articles are read once. The memory then grows by copies of what was stored, in which the
rarer names have other first letters and the vectors have some noise. Common words and names stay,
so their lists in the indexes and their relationships grow as real ones would. The copies have no
concept and relation nodes, and serve for timing alone. `--home` keeps and reuses the memory.
"""

import argparse
import json
import re
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from itertools import count, cycle
from pathlib import Path

import numpy as np
from bench import report, scratch_memory
from search import TWO_HOPS, records

from cg_neo4j import Memory
from cg_neo4j.entities.stems import stems
from cg_neo4j.store.cypher import on_our_nodes
from cg_neo4j.store.database import Database, Row, Transaction
from cg_neo4j.store.values import plain

RARE = 3
"""A word of a name is varied if at most so many articles have it, and none in lower case."""
NOISE = 20
"""Against numbers of at most 127, this leaves a cosine of about 0.9 with the original."""
WARM_UP = 40
BATCH = 10
QUESTIONS = Path(__file__).parent / "judged" / "about-news.txt"

_ORIGINALS = (
    "MATCH (d:CgDocument) WHERE d.copy IS NULL RETURN d.id AS id, d.text AS text ORDER BY id"
)
_STORED = """
MATCH (d:CgDocument) WHERE d.id IN $ids
WITH collect(d) AS documents
WITH documents,
     COLLECT { UNWIND documents AS d MATCH (d)-[:HAS_SENTENCE]->(s) RETURN s } AS sentences
WITH documents, sentences,
     COLLECT { UNWIND sentences AS s MATCH (s)-[:STATES]->(n) RETURN n } AS statements
WITH documents + sentences + statements AS own, statements, [s IN sentences | s.id] AS ids
WITH own,
     COLLECT { UNWIND own AS n MATCH (n)-[r:!(HAS_NODE|LINKS_TO)]->() RETURN r }
     + COLLECT { UNWIND statements AS n MATCH ()-[r:FACT {statement: n.id}]->() RETURN r }
     + COLLECT { UNWIND own AS n MATCH (n)-[:ATTESTS]->()-[r:!FACT]->() WHERE r.sentences[0] = n.id
                 RETURN DISTINCT r } AS edges
RETURN COLLECT { UNWIND own + [r IN edges | endNode(r)] + [r IN edges | startNode(r)] AS n
                 WITH DISTINCT n RETURN [labels(n), properties(n)] } AS nodes,
       [r IN edges | [type(r), startNode(r).id, endNode(r).id, properties(r)]] AS edges
"""
_KNOWN = "MATCH (t:CgTerm) RETURN t.id AS id, elementId(t) AS node"
_VECTORS = """UNWIND $rows AS row MATCH (p) WHERE elementId(p) = row[0]
              CALL db.create.setNodeVectorProperty(p, 'passage_vector', row[1])"""


class Pattern:
    """Some stored articles as JSON, cut at the ids and the names that a copy changes."""

    def __init__(self, stored: Row, names: set[str]):
        self.vectors = {
            at: np.array(own.pop("passage_vector"))
            for at, (_, own) in enumerate(stored["nodes"])
            if "passage_vector" in own
        }
        # A structure is packed, so no stretch of it is an id or a name.
        self.structures = {
            at: own.pop("structure")
            for at, (_, own) in enumerate(stored["nodes"])
            if "structure" in own
        }
        text = json.dumps(plain(stored), ensure_ascii=False)
        self.pieces = re.split(r"(\\+[nrt]|[^\W_]+)", text)
        self.ids = [at for at, piece in enumerate(self.pieces) if len(piece) == 24]
        self.names = [at for at, piece in enumerate(self.pieces) if piece.lower() in names]

    def copy(self, number: int) -> Row:
        pieces = self.pieces.copy()
        for at in self.ids:
            pieces[at] = f"{number:08x}{pieces[at][8:]}"
        for at in self.names:
            first, second = _shifted(pieces[at][0], number), _shifted(pieces[at][1], number // 26)
            pieces[at] = first + second + pieces[at][2:]
        copy = json.loads("".join(pieces))
        for at, structure in self.structures.items():
            copy["nodes"][at][1]["structure"] = structure
        return copy


def _shifted(letter: str, by: int) -> str:
    a = ord("A" if letter.isupper() else "a")
    return chr(a + (ord(letter) - a + by) % 26)


def rare_names(texts: list[str]) -> set[str]:
    """In lower case, and as stems."""
    articles = Counter(word for text in texts for word in {*re.findall(r"[^\W_]+", text)})
    common = {stem for word in articles if word.islower() for stem in (word, *stems(word))}
    rare = (w for w, n in articles.items() if n <= RARE and re.fullmatch("[A-Z][a-z]{3,}", w))
    forms = ({word.lower(), *stems(word)} for word in rare)
    return {form for own in forms if common.isdisjoint(own) for form in own}


def grow(db: Database, sentences: int) -> None:
    def size(label: str) -> int:
        return db.read(f"RETURN COUNT {{ (:{label}) }} AS size")[0]["size"]

    if size("CgSentence") >= sentences:
        return
    originals = db.read(_ORIGINALS)
    names = rare_names([row["text"] for row in originals])
    batches = [originals[at : at + BATCH] for at in range(0, len(originals), BATCH)]
    patterns = [Pattern(db.read(_STORED, ids=[d["id"] for d in b])[0], names) for b in batches]
    terms = {row["id"]: row["node"] for row in db.read(_KNOWN)}
    before = size("CgDocument") - len(originals)
    rounds = (number for number in count(1) for _ in batches)
    for number, batch, pattern in zip(rounds, cycle(batches), cycle(patterns)):
        if size("CgSentence") >= sentences:
            return
        if (before := before - len(batch)) < 0:
            terms |= db.transaction(partial(_write, pattern=pattern, number=number, terms=terms))


def _write(tx: Transaction, pattern: Pattern, number: int, terms: dict[str, str]) -> dict[str, str]:
    """Store a copy, and give the new terms' nodes."""
    cypher, copy = on_our_nodes("backups"), pattern.copy(number)
    nodes, edges, made = defaultdict(dict), defaultdict(list), {}
    for labels, own in copy["nodes"]:
        if "CgDocument" in labels:
            own |= {"copy": number, "source": f"copy {number} of {own['name']}"}
        if own["id"] not in terms:
            nodes[tuple(labels)][own["id"]] = own
    for labels, rows in nodes.items():
        found = tx.run(cypher["create_nodes"], labels=labels, rows=list(rows.items()))
        made |= {row["old"]: row["new"] for row in found}
    for type, a, b, own in copy["edges"]:
        if a in made or b in made or "cg_property" not in own:
            edges[type].append([made.get(a) or terms[a], made.get(b) or terms[b], own])
    for type, rows in edges.items():
        tx.run(cypher["create_relationships"].replace("$($type)", f"`{type}`"), rows=rows)
    random = np.random.default_rng(number)
    noisy = {at: np.rint(random.normal(own, NOISE)) for at, own in pattern.vectors.items()}
    rows = [[made[copy["nodes"][at][1]["id"]], own.tolist()] for at, own in noisy.items()]
    tx.run(_VECTORS, rows=rows)
    return {id: made[id] for labels, rows in nodes.items() if "CgTerm" in labels for id in rows}


def timed(name: str, call: Callable[[str], object], questions: list[str], size: int) -> None:
    """No question is asked twice. The first ones warm the server up, and do not count."""
    times = []
    for question in questions:
        start = time.perf_counter()
        call(question)
        times.append(1000 * (time.perf_counter() - start))
    counted = times[WARM_UP:]
    median, slow = statistics.median(counted), statistics.quantiles(counted, n=10)[-1]
    figure = f"median {median:.0f} ms; nine in ten of {len(counted)} under {slow:.0f} ms"
    report(f"`{name}` at {size:,} sentences", figure)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sentences", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--calls", nargs="*", choices=["search", "ask"], default=["search", "ask"])
    parser.add_argument("--home", type=Path)
    options = parser.parse_args()
    questions = [row["text"] for row in records(TWO_HOPS)]
    questions[WARM_UP:WARM_UP] = QUESTIONS.read_text("utf-8").splitlines()
    with Memory(options.home) if options.home else scratch_memory() as memory:
        if not memory.status().documents:
            memory.read(options.data / "prose" / "news")
        for sentences in sorted(options.sentences):
            grow(memory.database, sentences)
            for name in options.calls:
                timed(name, getattr(memory, name), questions, memory.status().sentences)


if __name__ == "__main__":
    main()
