"""The accuracy of `ask`.

    python benchmarks/answers.py DATA [PART...] [--home FOLDER] [--fast] [--output FOLDER]

DATA holds answers/ and dbpedia/. Only questions that nothing was fitted to are asked. Each part
has a memory of its own, which is taught the starter only. A --home keeps them, so that nothing is
loaded or read twice. --output takes each run's records and the gold ones, for the reference scorer.
"""

import argparse
import json
import statistics
import tempfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from urllib.parse import unquote

from cg_neo4j import Document, Memory
from cg_neo4j.entities.stems import stems
from cg_neo4j.formats import records
from cg_neo4j.formats.records import Record
from cg_neo4j.search import ranker
from cg_neo4j.search.answers import Result
from cg_neo4j.server import LocalServer

PARTS = ("articles", "unanswered", "base")
UNANSWERED = Path(__file__).with_name("judged") / "unanswered.jsonl"


def lines(path: Path) -> list[Record]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def articles(data: Path) -> list[Document]:
    rows = lines(data / "answers" / "articles.jsonl")
    return [Document(f"urn:article:{r['id']}", r["id"], r["text"], r["title"]) for r in rows]


def about_articles(data: Path) -> Iterator[tuple[Record, int | None, str | None]]:
    """Each question with its article's line, from 1, and name, unless it has no answer.

    That is the article with the paragraph that holds the answer and most of the question's words.
    """
    paragraphs = [
        (line, article.name, text, set(stems(text)))
        for line, article in enumerate(articles(data), 1)
        for text in article.text.split("\n\n")
    ]
    for record in lines(data / "answers" / "about-articles.jsonl"):
        asked, labels = set(stems(record["text"])), [a["label"] for a in record["answers"]]
        holding = [each for each in paragraphs if any(label in each[2] for label in labels)]
        yield record, *max(holding, key=lambda each: len(asked & each[3]), default=(None, None))[:2]


def word_f1(gold: Record, found: Record) -> float:
    first = [frozenset(ranker.plain(a["label"]) for a in r["answers"][:1]) for r in (gold, found)]
    return ranker.agreement(*first)


def set_f1(gold: Record, found: Record) -> float:
    named = ((unquote(x.get("iri") or x["label"]) for x in r["answers"]) for r in (gold, found))
    return ranker.overlap(*map(frozenset, named))


def show(name: str, pairs: list[tuple[Record, Record]], f1: Callable[..., float]) -> None:
    """Also how well the first answers' scores foretell which are right, by half or more."""
    given = [(f["answers"][0]["score"], f1(g, f)) for g, f in pairs if f["answers"]]
    print(
        f"{name}: F1 {100 * sum(own for _, own in given) / len(pairs):.1f}; "
        f"{len(given)} of {len(pairs)} answered"
    )
    for low, high in ((0, 0.5), (0.5, 0.8), (0.8, 1)):
        if band := [(score, own >= ranker.ALIKE) for score, own in given if low < score <= high]:
            mean, right = map(statistics.mean, zip(*band, strict=True))
            print(f"  {len(band)} scores up to {high}: mean {mean:.2f}, right {right:.2f}")


class Run:
    def __init__(self, memory: Memory, options: argparse.Namespace):
        self.memory, self._options = memory, options

    def answers(self, name: str, gold: list[Record], ask: Callable[[str], Result]) -> list[Record]:
        found = [ask(record["text"]).record() for record in gold]
        if folder := self._options.output:
            folder.mkdir(parents=True, exist_ok=True)
            for stem, own in ((name, found), (f"{name}, gold", gold)):
                written = "".join(f"{records.dumps(record)}\n" for record in own)
                (folder / f"{stem}.jsonl").write_text(written, encoding="utf-8")
        return found

    def articles(self, data: Path) -> None:
        self.memory.read(*articles(data))
        gold = [record for record, line, _ in about_articles(data) if not line or line % 2]
        inquiry = cache(partial(self.memory._asker.inquiry, fast=self._options.fast))
        ways = {
            "articles": lambda text: inquiry(text).result(),
            "spans alone": lambda text: inquiry(text).result(graph=False),
        }
        for name, ask in ways.items():
            pairs = list(zip(gold, self.answers(name, gold, ask), strict=True))
            show(f"{name}, odd lines", [(g, f) for g, f in pairs if g["answers"]], word_f1)
            silent = statistics.mean(not f["answers"] for g, f in pairs if not g["answers"])
            print(f"{name}: silent {100 * silent:.1f}")

    def unanswered(self, data: Path) -> None:
        pages = lines(UNANSWERED)
        self.memory.read(
            *(Document(f"urn:page:{p['title']}", p["title"], p["text"], p["title"]) for p in pages)
        )
        gold = [question for page in pages for question in page["questions"]]
        found = self.answers("unanswered", gold, self.memory.ask)
        for sort in dict.fromkeys(question["sort"] for question in gold):
            own = [f["answers"] for g, f in zip(gold, found, strict=True) if g["sort"] == sort]
            plain = sum(any(not (a["negated"] or a["hedged"]) for a in answers) for answers in own)
            print(f"{sort}: {len(own) - plain} of {len(own)} get no plain answer")

    def base(self, data: Path) -> None:
        if not self.memory.kb.fingerprint():
            self.memory.kb.load([data / "dbpedia"])
        gold = lines(data / "answers" / "lcquad.jsonl")[::2]
        pairs = list(zip(gold, self.answers("base", gold, self.memory.ask), strict=True))
        show("base, odd lines", pairs, set_f1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    parser.add_argument("--home", type=Path)
    parser.add_argument("--fast", action="store_true")
    parser.add_argument("--output", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    with tempfile.TemporaryDirectory() as folder:
        for part in options.parts or PARTS:
            home = (options.home or Path(folder)) / part
            try:
                with Memory(home) as memory:
                    run = Run(memory.using("fast" if options.fast else "default"), options)
                    getattr(run, part)(options.data)
            finally:
                LocalServer(home).stop()


if __name__ == "__main__":
    main()
