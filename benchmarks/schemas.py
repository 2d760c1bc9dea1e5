"""Taught schemas: their scores, their false hits on other text, and the time that a fit takes.

    python benchmarks/schemas.py DATA [fields] [table] [speed]

Examples go in by `cgneo ingest` and come out of `cgneo parse --documents`. The scorer is
DATA/../tools/score.py. The files in own-schema/ are model-labelled.
"""

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import mean
from typing import Any

from bench import report
from scoring import in_memory, reference

from cg_neo4j import Memory
from cg_neo4j.formats import annotations, examples
from cg_neo4j.graph.schema import folded_name
from cg_neo4j.schemas.fitting import fit

Record = dict[str, Any]
FIELDS = ("music", "science")
OWN = Path(__file__).with_name("own-schema")
#: So many paragraphs of news, and sentences of the other field, are searched for false hits.
_PARAGRAPHS, _SENTENCES = 100, 100


def cgneo(*arguments: object, given: str = "") -> str:
    command = [sys.executable, "-m", "cg_neo4j", *map(str, arguments)]
    return subprocess.run(
        command, input=given, stdout=subprocess.PIPE, encoding="utf-8", check=True
    ).stdout


def parsed(taught: Path, *groups: Sequence[str]) -> list[list[Record]]:
    """Our records of each group of texts, while the file is taught."""
    cgneo("ingest", taught)
    given = "".join(f"{text}\n" for group in groups for text in group)
    lines = cgneo("parse", "--documents", "--format", "jsonl", given=given).split("\n")
    cgneo("forget", taught)
    found = map(json.loads, lines)
    return [list(islice(found, len(group))) for group in groups]


def records(path: Path) -> list[Record]:
    if path.suffix == ".csv":
        return list(map(annotations.of_annotation, examples.load([path]).annotations))
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def texts(given: Sequence[Record]) -> list[str]:
    return [each["text"] for each in given]


def news(data: Path) -> list[str]:
    """The longest paragraph of each of the first articles."""
    files = sorted((data / "prose" / "news").iterdir())[:_PARAGRAPHS]
    return [max(f.read_text("utf-8", "ignore").splitlines(), key=len).strip() for f in files]


def names(given: Sequence[Record], part: str, field: str) -> list[str]:
    return [each[field] for record in given for each in record[part]]


def hits(where: str, found: Sequence[Record], types: set[str], properties: set[str]) -> None:
    words = sum(len(text.split()) for text in texts(found))
    entities = sum(name in types for name in names(found, "entities", "type"))
    relations = sum(name in properties for name in names(found, "relations", "property"))
    report(f"{where}, {words:,} words", f"{entities} entities, {relations} relations")


def fields(data: Path, _: Memory) -> None:
    score = reference(data)
    folder, figures = data / "schemas", {"entities": [], "relations": []}
    for field, other in zip(FIELDS, reversed(FIELDS), strict=True):
        path, gold = folder / f"{field}-teach.jsonl", records(folder / f"{field}-test.jsonl")
        taught, foreign = records(path), records(folder / f"{other}-teach.jsonl")[:_SENTENCES]
        found, replayed, *elsewhere = parsed(
            path, texts(gold), texts(taught), texts(foreign), news(data)
        )
        for task, own in figures.items():
            report(f"{field}, {task}", str(scored := score(task, gold, found)))
            report(f"{field}, {task}, replayed", str(score(task, taught, replayed)["f1"]))
            own.append(scored["f1"])
        # What both fields have, such as people and places, is no false hit.
        types = {*names(taught, "entities", "type")} - {*names(foreign, "entities", "type")}
        properties = {*names(taught, "relations", "property")}
        for where, own in zip((other, "news"), elsewhere, strict=True):
            hits(f"the schema of {field} in {where}", own, types, properties)
    for task, own in figures.items():
        report(f"mean, {task}", f"{mean(own):.1f}")


def table(data: Path, _: Memory) -> None:
    taught, gold = records(OWN / "teach.csv"), records(OWN / "test.csv")
    found, elsewhere = parsed(OWN / "teach.csv", texts(gold), news(data))
    properties = {*names(taught, "relations", "property")}

    def edges(record: Record) -> set[tuple[str, str, str]]:
        own = [folded_name(each["name"]) for each in record["entities"]]
        ties = (each for each in record["relations"] if each["property"] in properties)
        return {(own[r["subject"]], r["property"], own[r["object"]]) for r in ties}

    pairs = [(edges(a), edges(b)) for a, b in zip(gold, found, strict=True)]
    report("sentences with the right edge", f"{sum(a <= b for a, b in pairs)} of {len(pairs)}")
    report("and with no other", str(sum(a == b for a, b in pairs)))
    hits("the table's schema in news", elsewhere, {*names(taught, "entities", "type")}, properties)


def speed(data: Path, memory: Memory) -> None:
    """In CPU seconds of this process. Larger sets repeat the examples, each with a word added."""

    def timed(work: Any, *arguments: Any) -> float:
        start = time.process_time()
        work(*arguments)
        return time.process_time() - start

    path = data / "schemas" / "music-teach.jsonl"
    for source, sizes in ((OWN / "teach.csv", [60]), (path, [100, 1000])):
        own = examples.load([source]).annotations
        for size in sizes:
            varied = [
                replace(e, text=f"{e.text} ({n})") for n, e in enumerate(islice(cycle(own), size))
            ]
            report(f"fitting {size:,} of {source.name}", f"{timed(fit, varied):.1f} s")
    text = "\n\n".join(news(data))
    memory.parse_document(text)
    without = timed(memory.parse_document, text)
    memory.ingest(path)
    memory.parser().schema()
    added = timed(memory.parse_document, text) - without
    memory.forget(path)
    report("a schema adds, for 1,000 words", f"{1000 * added / len(text.split()):.2f} s")


if __name__ == "__main__":
    in_memory(__doc__, fields, table, speed)
