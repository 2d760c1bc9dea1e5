"""How often `search` has the right passages among its first five.

    python benchmarks/search.py DATA [--fast] [--settings] [--home HOME]

The questions about the even lines of `answers/articles.jsonl`, and the `tuning` part of
`judged/two-hops.jsonl`, are those on which settings are chosen. `--settings` compares some on
those alone. With `--home`, the two memories are kept there, and read only where they have changed.
"""

import argparse
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from bench import report, scratch_memory

from cg_neo4j import Memory
from cg_neo4j.entities.stems import keywords
from cg_neo4j.graph.passages import Passage
from cg_neo4j.search.passages import Searcher
from cg_neo4j.search.relevance import Blend
from cg_neo4j.store import searching
from cg_neo4j.store.cypher import statements

FIRST = 5
TWO_HOPS = Path(__file__).parent / "judged" / "two-hops.jsonl"
Place = tuple[str, int, int]
Finder = Callable[[str], list[Passage]]


class Query(NamedTuple):
    """It is met if each of its `places`, a document's name and two offsets, is in a passage."""

    text: str
    places: list[Place]
    is_tuning: bool


def records(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def about_articles(data: Path) -> list[Query]:
    """The file does not say which paragraph a question is about, but goes through them in order.

    So each takes a paragraph that has its answer, in the assignment with the fewest jumps.
    """
    articles = records(data / "answers" / "articles.jsonl")
    questions = [q for q in records(data / "answers" / "about-articles.jsonl") if q["answers"]]
    paragraphs = [
        (line, found)
        for line, article in enumerate(articles, 1)
        for found in re.finditer(r"(?s)\S.*?(?=\n\n|$)", article["text"])
    ]
    paths: list[tuple[int, list[int]]] = [(0, [0])]
    for question in questions:
        label = question["answers"][0]["label"]
        paths = [
            min((cost + {0: 0, 1: 1}.get(at - path[-1], 3), [*path, at]) for cost, path in paths)
            for at, (_, found) in enumerate(paragraphs)
            if label in found[0]
        ]
    return [
        Query(question["text"], [(articles[line - 1]["title"], *found.span())], line % 2 == 0)
        for question, at in zip(questions, min(paths)[1][1:], strict=True)
        for line, found in [paragraphs[at]]
    ]


def two_hops() -> list[Query]:
    return [Query(q["text"], q["passages"], q["part"] == "tuning") for q in records(TWO_HOPS)]


def full_text(memory: Memory) -> Finder:
    """The same passages and stems, in the order of Lucene's own BM25."""
    query = f"CALL () {{ {statements('searching')['by_words']} }} RETURN p.id AS id"

    def find(text: str) -> list[Passage]:
        words = searching.lucene([stem] for stem in keywords(text))
        ids = [row["id"] for row in memory.database.read(query, words=words, limit=FIRST)]
        found = searching.contents(memory.database, ids)
        return [found[id] for id in ids]

    return find


def rank(query: Query, found: list[Passage]) -> int:
    """How many passages it takes to meet the query."""

    def first(name: str, start: int, end: int) -> int:
        own = (
            name in (p.document.name, p.document.title) and p.start < end and start < p.end
            for p in found
        )
        return next((number for number, holds in enumerate(own, 1) if holds), FIRST + 1)

    return max(first(*place) for place in query.places)


def measure(title: str, queries: list[Query], find: Finder, depths: tuple[int, ...]) -> None:
    ranks = [rank(query, find(query.text)) for query in queries]
    counts = {depth: sum(own <= depth for own in ranks) for depth in depths}
    shares = (f"first {depth}: {n} ({n / len(ranks):.1%})" for depth, n in counts.items())
    report(f"{title}, {len(ranks)} questions", "; ".join(shares))


def finders(memory: Memory, fast: bool, settings: bool) -> dict[str, Finder]:
    def blended(blend: Blend) -> Finder:
        searcher = Searcher(memory.database, blend)
        return lambda text: searcher.search(text, FIRST, fast=fast)

    usual = Blend()
    blends = {"search": usual, "no second hop": replace(usual, hops_from=0)}
    if settings:
        changes = [{"hops_from": 1}, {"hops_from": 5}, {"sentence": 0}, {"sentence": 0.4}]
        changes += [{"vector": share} for share in (0, 0.15, 0.5, 0.8)]
        blends |= {str(change): replace(usual, **change) for change in changes}
    return {"full-text index": full_text(memory)} | {k: blended(b) for k, b in blends.items()}


@contextmanager
def holding(texts: Path, home: Path | None, fast: bool) -> Iterator[Memory]:
    with Memory(home / texts.stem) if home else scratch_memory() as opened:
        memory = opened.using("fast" if fast else "default")
        memory.read(texts)
        memory.reparse()
        yield memory


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--fast", action="store_true")
    parser.add_argument("--settings", action="store_true")
    parser.add_argument("--home", type=Path)
    options = parser.parse_args()
    data = options.data
    for texts, queries, depths in (
        (data / "answers" / "articles.jsonl", about_articles(data), (1, FIRST)),
        (data / "prose" / "news", two_hops(), (2, FIRST)),
    ):
        with holding(texts, options.home, options.fast) as memory:
            for name, find in finders(memory, options.fast, options.settings).items():
                for is_tuning in (True,) if options.settings else (True, False):
                    part = "settings chosen here" if is_tuning else "held out"
                    own = [query for query in queries if query.is_tuning == is_tuning]
                    measure(f"{texts.stem}, {name}, {part}", own, find, depths)


if __name__ == "__main__":
    main()
