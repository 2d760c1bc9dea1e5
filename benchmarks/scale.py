"""The store's size, and how time and memory grow from one size to ten times that.

python benchmarks/scale.py DATA [size] [files] [documents] [examples] [--sentences N] [--examples N]

The data has too little text and too few examples, so both are varied mechanically. Speeches and
articles are cut into documents of 100 sentences, which are shuffled and then repeated. Each further
copy of the examples gets a suffix on its longer words, so that the vocabulary grows with it.
"""

import argparse
import csv
import json
import os
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, cycle, islice
from math import ceil
from pathlib import Path

from bench import Cost, cgneo, python, report, scratch_memory
from plans import first_steps

from cg_neo4j import Memory
from cg_neo4j.formats import examples, notation
from cg_neo4j.formats.files import read_text
from cg_neo4j.reader.analysis import WIDTH
from cg_neo4j.server import LocalServer
from cg_neo4j.text.sentences import split

#: The part of the store that a file belongs to, by the first of these that is in its path.
PARTS = {
    "vector-": "the vector index",
    "schema": "indexes",
    "nodestore": "nodes",
    "relationship": "relationships",
    ".strings": "long strings",
    ".arrays": "lists",
    "propertystore": "properties",
    "": "indexes",
}
#: Neo4j keeps a list in records of 128 bytes, each with 120 of data. A number takes 4.
VECTOR_BYTES = 128 * ceil((3 + 4 * WIDTH) / 120)
UNPARSED = """
import sys
from collections import deque
from cg_neo4j import Memory
from cg_neo4j.memory.reading import Run
Run._jobs = lambda self, jobs, keeps: deque(jobs, 0)
assert not Memory().using("chain").read(sys.argv[1]).errors
"""


def blocks_of(data: Path, sentences: int) -> Iterator[str]:
    texts = map(read_text, sorted((data / "prose").glob("*/*.txt")))
    lines = [" ".join(text[a:b].split()) for text in texts for a, b in split(text)]
    lines = [line for line in lines if len(line.split()) <= 300]
    blocks = ["\n".join(lines[at : at + 100]) for at in range(0, len(lines) - 99, 100)]
    random.Random(0).shuffle(blocks)
    return islice(cycle(blocks), sentences // 100)


def write_texts(texts: Iterable[str], file: Path) -> None:
    with file.open("w", encoding="utf-8", newline="") as output:
        if file.suffix == ".csv":
            csv.writer(output).writerows(chain([("id", "text")], enumerate(texts)))
        elif file.suffix == ".jsonl":
            output.writelines(json.dumps({"id": n, "text": t}) + "\n" for n, t in enumerate(texts))
        else:
            output.writelines(f"{text}\n\n" for text in texts)


def write_examples(data: Path, count: int, file: Path) -> None:
    lines = list(map(notation.dumps, examples.load([data / "news-graphs/graphs.jsonl"]).graphs))
    copies = (
        re.sub(r"[^\W\d_]{6,}", rf"\g<0>{'x' * copy}", line) + f" {copy}" * bool(copy)
        for copy in range(count // len(lines))
        for line in lines
    )
    file.write_text("\n".join(copies), encoding="utf-8")


def store_bytes(memory: Memory) -> Counter[str]:
    """By part, once a stop has flushed the files. Transaction logs are not counted."""
    vectors = memory.cypher("RETURN COUNT { (:CgPassage) } AS n")[0]["n"] * VECTOR_BYTES
    memory.close()
    LocalServer(memory.home).stop()
    folder, sizes = memory.home / "local-neo4j/data/databases/neo4j", Counter[str]()
    for file in filter(Path.is_file, folder.rglob("*")):
        name = str(file.relative_to(folder))
        sizes[next(PARTS[mark] for mark in PARTS if mark in name)] += file.stat().st_size
    sizes.update({"lists": -vectors, "vectors": vectors})
    return sizes


def store_size(data: Path, sentences: int) -> None:
    """What each of two texts adds to a memory that has only the starter."""
    for name in ("news", "speeches and news"):
        with scratch_memory() as memory:
            memory.ingest(starter=True)
            before = store_bytes(memory)
            if name == "news":
                count = memory.read(data / "prose/news").sentences
            else:
                write_texts(blocks_of(data, sentences), file := memory.home / "documents.jsonl")
                count = memory.using("fast").read(file, lines=True).sentences
            words = "MATCH (s:CgSentence) RETURN avg(size(split(s.text, ' '))) AS words"
            length = memory.cypher(words)[0]["words"]
            each = {part: (n - before[part]) / count for part, n in store_bytes(memory).items()}
            bare = sum(n for part, n in each.items() if "vector" not in part)
            parts = ", ".join(f"{part} {n:,.0f}" for part, n in sorted(each.items()))
            report(
                f"The store, {name}: {count:,} sentences of {length:.0f} words",
                f"{bare:,.0f} bytes a sentence, {sum(each.values()):,.0f} with vectors: {parts}",
            )


def files(data: Path, sentences: int) -> None:
    """`read` up to the splitting of sentences, so that a file can be large. A row is a sentence."""
    lines = [line for block in blocks_of(data, sentences) for line in block.split("\n")]
    with scratch_memory() as memory:
        memory.status()
        for suffix in (".txt", ".jsonl", ".csv"):
            figures = []
            for copies in (1, 10):
                texts = (f"{copy} {line}" for copy in range(copies) for line in lines)
                write_texts(texts, file := memory.home / f"large{suffix}")
                cost = python("-c", UNPARSED, file)
                figures.append(
                    f"{file.stat().st_size / 1e6:.0f} MB in {cost.seconds:.0f} s and "
                    f"{cost.megabytes:.0f} MB of memory"
                )
            report(f"Taking in {suffix}", "; ".join(figures))


def compare(measure: str, noun: str, costs: dict[int, Cost]) -> None:
    (few, small), (many, large) = costs.items()
    each = [1000 * cost.seconds / size for size, cost in costs.items()]
    report(
        f"`{measure}`, {few:,} and {many:,}",
        f"{each[0]:.2f} and {each[1]:.2f} ms {noun}: {each[1] / each[0]:.2f} times; "
        f"{small.megabytes:.0f} and {large.megabytes:.0f} MB",
    )


def documents(data: Path, sentences: int) -> None:
    with scratch_memory() as memory:
        memory.ingest(starter=True)
        memory.using("fast").parse("Fit the learner.")
        file = memory.home / "documents.jsonl"
        costs: dict[str, dict[int, Cost]] = {"read": {}, "export": {}, "forget": {}}
        # The first round warms the server up, and the second takes its place.
        for size in (sentences // 10, sentences // 10, sentences):
            write_texts(blocks_of(data, size), file)
            costs["read"][size] = cgneo("read", "--fast", "--lines", file)
            costs["export"][size] = cgneo("export", "--document", file, "--output", os.devnull)
            if size == sentences:
                for name, (steps, hits, seconds) in first_steps(memory).items():
                    report(f"`{name}`", f"{', '.join(steps)}; {hits:,} hits, {seconds:.2f} s")
            costs["forget"][size] = cgneo("forget", file)
        for measure, pair in costs.items():
            compare(measure, "a sentence", pair)


def ingesting(data: Path, count: int) -> None:
    with scratch_memory() as memory:
        file, costs = memory.home / "examples.cg", {}
        for size in (count // 10, count // 10, count):
            memory.forget(file)
            write_examples(data, size, file)
            costs[size] = cgneo("ingest", file)
        compare("ingest", "an example", costs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parts = {"size": store_size, "files": files, "documents": documents, "examples": ingesting}
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--sentences", type=int, default=100_000)
    parser.add_argument("--examples", type=int, default=10_000)
    options = parser.parse_args()
    for part in options.parts or parts:
        parts[part](options.data, options.examples if part == "examples" else options.sentences)


if __name__ == "__main__":
    main()
