"""Entities, pronouns and relations, scored on the records that `parse --documents` prints.

    python benchmarks/entities.py DATA [pronouns] [articles] [--fast]

The scorer is DATA/../tools/score.py. Lines count from 1. Only the odd lines' errors were ever
looked at, so the even lines give the figure to trust.
"""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from scoring import in_memory, reference

from cg_neo4j import Memory
from cg_neo4j.formats import records
from cg_neo4j.graph.entities import LEAST_RELATION

Record = dict[str, Any]
_LOWEST = 0.3


def parsed(memory: Memory, path: Path) -> tuple[list[Record], list[Record]]:
    """The gold records and ours."""
    gold = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    documents = (memory.parse_document(each["text"], min_confidence=_LOWEST) for each in gold)
    return gold, [json.loads(records.dumps(records.of_document_reading(d))) for d in documents]


def scorer(data: Path, task: str, gold: list[Record], found: list[Record]) -> Callable[..., None]:
    score = reference(data)

    def show(name: str, lines: Iterable[int]) -> None:
        ours, theirs = zip(*((found[at], gold[at]) for at in lines), strict=True)
        figures = "  ".join(
            f"{key} {value:.1f}" for key, value in score(task, theirs, ours).items()
        )
        print(f"{name:34}", figures, flush=True)

    return show


def pronouns(data: Path, memory: Memory) -> None:
    gold, found = parsed(memory, data / "pronouns" / "dev.jsonl")
    show, lines = scorer(data, "pronouns", gold, found), range(len(gold))
    said = [record["text"][slice(*record["pronoun"])].lower() for record in gold]
    show("pronouns", lines)
    show("pronouns, even lines", lines[1::2])
    show("pronouns, women", [at for at in lines if said[at] in ("she", "her", "hers")])
    show("pronouns, men", [at for at in lines if said[at] in ("he", "him", "his")])


def articles(data: Path, memory: Memory) -> None:
    gold, found = parsed(memory, data / "relations" / "dev.jsonl")
    show, lines = scorer(data, "entities", gold, found), range(len(gold))
    show("entities", lines)
    show("entities, even lines", lines[1::2])
    for least in (_LOWEST, 0.5, LEAST_RELATION):
        kept = [
            each | {"relations": [r for r in each["relations"] if r["confidence"] >= least]}
            for each in found
        ]
        show = scorer(data, "relations", gold, kept)
        show(f"relations from {least}", lines)
        show(f"relations from {least}, even lines", lines[1::2])


if __name__ == "__main__":
    in_memory(__doc__, pronouns, articles, fast=True)
