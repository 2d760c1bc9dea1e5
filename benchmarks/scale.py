"""How time, memory and the store grow from 10,000 sentences to 100,000, and with the examples.

python benchmarks/scale.py DATA [--sentences 100000] [--examples 10000]

The data has too little of either, so both are varied mechanically. Speeches and articles are cut
into documents of 100 sentences, which are shuffled and then repeated. Each further copy of the
examples gets a suffix on its longer words, so that the vocabulary grows with it.
"""

import argparse
import json
import os
import random
import re
from itertools import cycle, islice
from pathlib import Path

from bench import Cost, cgneo, report, scratch_memory
from plans import first_steps

from cg_neo4j import Memory
from cg_neo4j.formats import examples, notation
from cg_neo4j.formats.files import read_text
from cg_neo4j.server import LocalServer
from cg_neo4j.text.sentences import split


def write_documents(data: Path, sentences: int, file: Path) -> None:
    texts = map(read_text, sorted((data / "prose").glob("*/*.txt")))
    lines = [" ".join(text[a:b].split()) for text in texts for a, b in split(text)]
    lines = [line for line in lines if len(line.split()) <= 300]
    blocks = ["\n".join(lines[at : at + 100]) for at in range(0, len(lines) - 99, 100)]
    random.Random(0).shuffle(blocks)
    with file.open("w", encoding="utf-8") as output:
        for number, block in enumerate(islice(cycle(blocks), sentences // 100)):
            print(json.dumps({"id": number, "text": block}), file=output)


def write_examples(data: Path, count: int, file: Path) -> None:
    lines = list(map(notation.dumps, examples.load([data / "news-graphs/graphs.jsonl"]).graphs))
    copies = (
        re.sub(r"[^\W\d_]{6,}", rf"\g<0>{'x' * copy}", line) + f" {copy}" * bool(copy)
        for copy in range(count // len(lines))
        for line in lines
    )
    file.write_text("\n".join(copies), encoding="utf-8")


def store_bytes(memory: Memory) -> int:
    """The store and its indexes, once a stop has flushed them. Transaction logs are not counted."""
    memory.close()
    LocalServer(memory.home).stop()
    folder = memory.home / "local-neo4j/data/databases/neo4j"
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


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
            write_documents(data, size, file)
            costs["read"][size] = cgneo("read", "--fast", "--lines", file)
            costs["export"][size] = cgneo("export", "--document", file, "--output", os.devnull)
            if size == sentences:
                for name, (steps, hits, seconds) in first_steps(memory).items():
                    report(f"`{name}`", f"{', '.join(steps)}; {hits:,} hits, {seconds:.2f} s")
            costs["forget"][size] = cgneo("forget", file)
        for measure, pair in costs.items():
            compare(measure, "a sentence", pair)
        # Deleting never shrinks Neo4j's files, so they still have their largest size.
        report("The store", f"{store_bytes(memory) / sentences:,.0f} bytes a sentence")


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
    parser.add_argument("--sentences", type=int, default=100_000, help="0 leaves this part out")
    parser.add_argument("--examples", type=int, default=10_000, help="0 leaves this part out")
    options = parser.parse_args()
    if options.sentences:
        documents(options.data, options.sentences)
    if options.examples:
        ingesting(options.data, options.examples)


if __name__ == "__main__":
    main()
