"""Fit the ranker of `ask`, and write cg_neo4j/search/ranker.json.

    python -m training.answers DATA [--home FOLDER]

It learns from training/questions/, from the even lines of lcquad.jsonl in DATA/answers/ and in
DATA/links/, and from the questions about the even lines of articles.jsonl. Each of those is also
asked with its article, or its answer's sentences, withheld. Some of our own questions are about
articles of DATA/relations/train.jsonl. It needs no PyTorch. A --home keeps the loaded base.
"""

import argparse
import json
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from benchmarks.answers import about_articles, articles, lines
from cg_neo4j import Document, Memory
from cg_neo4j.search import ranker
from cg_neo4j.search.answering import PASSAGES
from cg_neo4j.search.answers import Source
from cg_neo4j.server import LocalServer
from training.drawing import Slice, labels

FOLDER = Path(__file__).with_name("questions")
#: The pull of a weight towards 0. It is stronger for the many features that join two things.
_PENALTY, _PENALTY_OF_PAIRS = 1.5, 4.0
_PAIRS = re.compile(r" (as|gets|for (?!the)|by side) ?")
#: Features that can only count against a candidate, and those that can only count for it.
_FAULTS = re.compile(
    r"^(fault|left|wrong|no |absent|narrower|roles differ|ends in|focus too|passage has)"
    r"|(against a span|unsaid)$|by (an edge|another)"
)
_MERITS = re.compile(
    r"^(right|subnet|roles agree|all words|focus describes)"
    r"|(cosine|exact|margin|none)$"
)
_HOW_MANY = re.compile(r"how many( different)?", re.IGNORECASE)
_COUNTING = re.compile(
    r"^(count(?: all)?|\w+(?: me| is)?(?= (?:a|the) (?:total |distinct )?(?:count|number) o))"
    r"(?: +(?:a|the|total|distinct|different|count|number|of|on)\b)*",
    re.IGNORECASE,
)
_OF_TEXT = ("pages", "entries", "close", "articles")
_LEAST_QUESTIONS, _LEAST_WEIGHT = 2, 0.04
#: Questions that people wrote count for more than drawn ones. Few that are off topic come near
#: an answer in this small memory, so those count most.
_WEIGHTS = {
    "lcquad": 3.0,
    "routed": 2.0,
    "pages": 2.0,
    "values": 2.0,
    "articles": 4.0,
    "off topic": 6.0,
    "entries": 0.5,
    "close": 2.0,
    "entries off topic": 2.0,
    "withheld": 0.5,
}
#: A route spares the reading model only if its words are about right.
_LEAST_GAIN, _LEAST_UNREAD_GAIN = 0.35, 0.65
_FOLDS, _WORTHS = 5, (0.02, 0.04, 0.07, 0.1, 0.15, 0.25, 0.4)


class Asked(NamedTuple):
    """A "~" before an answer says that it must not be given as a plain one.

    `withheld` is a document's name, and some words: its sentences that have them are not seen.
    """

    group: str
    text: str
    answers: tuple[str, ...]
    withheld: tuple[str, str] | None = None
    source: str = ""

    @property
    def wording(self) -> str:
        """What questions share that must fall in one fold."""
        return self.source or self.text

    @property
    def is_answered(self) -> bool:
        return not all(answer.startswith("~") for answer in self.answers)

    def f1(self, labels: frozenset[str]) -> float:
        """Words count towards an answer from text, but a resource is right or wrong."""
        wanted = frozenset(map(ranker.plain, self.answers))
        return (ranker.agreement if self.group in _OF_TEXT else ranker.overlap)(labels, wanted)


class Kept:
    """What fitting needs of a candidate. Its `gain` is its F1."""

    def __init__(self, one: ranker.Candidate, asked: Asked):
        self.features, self.shape, self.labels = one.features, one.shape, one.labels
        self.origin, self.is_phrase = one.origin, one.is_phrase
        self.is_plain = bool(one.shape) or any(answer.is_plain for answer in one.answers())
        self.gain = asked.f1(one.labels) * (asked.is_answered or not self.is_plain)


class Case(NamedTuple):
    """With no candidate of the `least` F1, the right choice is no answer."""

    asked: Asked
    candidates: list[Kept]
    least: float


def written(name: str) -> Iterator[tuple[str, str]]:
    return labelled((FOLDER / name).read_text(encoding="utf-8"))


def labelled(content: str) -> Iterator[tuple[str, str]]:
    for line in content.splitlines():
        if "=>" in line and not line.startswith("//"):
            text, _, label = line.removeprefix("? ").partition("=>")
            yield text.strip(), label.strip()


def listed(label: str) -> tuple[str, ...]:
    return tuple(answer.strip() for answer in label.split("|") if answer)


def pages() -> list[Document]:
    found = []
    for page in (FOLDER / "texts.txt").read_text(encoding="utf-8").split("\n# ")[1:]:
        title, _, text = page.partition("\n? ")[0].partition("\n")
        found.append(Document(f"urn:page:{title}", title, text, title))
    return found


def entries(data: Path) -> Iterator[tuple[Document, str, list[tuple[str, str]]]]:
    """The articles of Re-DocRED's that we ask about, each with a group and its questions."""
    records = lines(data / "relations" / "train.jsonl")
    for group, name in (("entries", "articles.txt"), ("close", "close.txt")):
        for part in (FOLDER / name).read_text(encoding="utf-8").split("\n# ")[1:]:
            line, _, questions = part.partition("\n")
            text = records[int(line) - 1]["text"]
            document = Document(f"urn:entry:{line}", f"entry {line}", text)
            yield document, group, list(labelled(questions))


def about_texts(data: Path) -> Iterator[Asked]:
    yield from (Asked("pages", text, listed(label)) for text, label in written("texts.txt"))
    for document, group, questions in entries(data):
        for at, (text, label) in enumerate(questions):
            yield Asked(group, text, listed(label))
            if label and at % 2:
                yield Asked("entries off topic", text, (), (document.name, ""))
    even = [(r, name) for r, line, name in about_articles(data) if line and line % 2 == 0]
    for at, (record, name) in enumerate(even):
        label = record["answers"][0]["label"]
        yield Asked("articles", record["text"], (label,))
        yield Asked("off topic", record["text"], (), (name, ""))
        if at % 2:
            yield Asked("withheld", record["text"], (), (name, label))


def about_base(data: Path) -> Iterator[Asked]:
    for record in lines(data / "answers" / "lcquad.jsonl")[1::2]:
        yield Asked("lcquad", record["text"], labels(a["iri"] for a in record["answers"]))
    slice_ = Slice(data / "dbpedia")
    linked = lines(data / "links" / "lcquad.jsonl")
    for line, route in written("lcquad.txt"):
        record = linked[int(line) - 1]
        # A number tells less of which route is right than the things that it counts.
        listing = _COUNTING.sub("list the", _HOW_MANY.sub("which", record["text"]))
        listing = listing[0].upper() + listing[1:]
        for text, answers in slice_.retold(listing, [x["iri"] for x in record["links"]], route):
            yield Asked("routed" if text == listing else "retold", text, answers, source=line)
    for text, label in written("base.txt"):
        if "{0}" in text:
            yield from (
                Asked("drawn", *each, source=text) for each in slice_.questions(text, label)
            )
        else:
            yield Asked("values", text, listed(label))
    # The base has no answer to what is asked of documents.
    own = list(written("texts.txt"))[::4]
    yield from (Asked("pages of the base", text, ()) for text, _ in own)


def cases(memory: Memory, asked: Asked) -> Iterator[Case]:
    """The choice among the routes alone and, if there is text to read, among routes and spans."""
    inquiry, (name, words) = memory._asker.inquiry(asked.text), asked.withheld or ("", "")

    def is_seen(document: Document | Source, sentence: str) -> bool:
        return document.name != name or words not in sentence

    inquiry.passages = [
        replace(passage, sentences=seen)
        for passage in (memory.search(asked.text, 20) if name and not words else inquiry.passages)
        if (seen := tuple(s for s in passage.sentences if is_seen(passage.document, s.text)))
    ][:PASSAGES]
    routes = [
        route
        for route in inquiry.routes()
        if not name
        or all(is_seen(q.document, q.sentence) for a in route.answers() for q in a.evidence)
    ]
    if any(route.origin == "base" for route in routes):
        choices = [(routes, _LEAST_GAIN)]
    else:
        choices = [(ranker.beside(routes, None), _LEAST_UNREAD_GAIN)]
    if inquiry.is_readable:
        with inquiry.reading() as spans:
            choices.append((ranker.beside(routes, spans()), _LEAST_GAIN))
    return (Case(asked, [Kept(one, asked) for one in own], least) for own, least in choices)


class Table:
    """The cases as one matrix. Each opens with a row of no features, which stands for no answer."""

    def __init__(self, all_cases: Sequence[Case]):
        self._cases = [case for case in all_cases if case.candidates]
        seen = defaultdict(set)
        for case in self._cases:
            for name in set().union(*(one.features for one in case.candidates)):
                seen[name].add(case.asked.wording)
        self._names = sorted(name for name, texts in seen.items() if len(texts) >= _LEAST_QUESTIONS)
        rows = [own for c in self._cases for own in ({}, *(one.features for one in c.candidates))]
        self._matrix = DictVectorizer().fit([dict.fromkeys(self._names, 1)]).transform(rows)
        self._right = np.concatenate(list(map(_right, self._cases)))

    def fitted(self, unseen: Container[str] = ()) -> dict[str, float]:
        """The weights under which the best candidates, or else no answer, are likeliest."""
        names, matrix = self._names, self._matrix
        sizes = np.array([len(case.candidates) + 1 for case in self._cases])
        starts, asked = np.cumsum(sizes) - sizes, [case.asked for case in self._cases]
        counts = Counter(asked)
        shares = np.array(
            [
                _WEIGHTS.get(one.group, 1) / counts[one] * (one.wording not in unseen)
                for one in asked
            ]
        )
        penalties = np.array([_PENALTY_OF_PAIRS if _PAIRS.search(n) else _PENALTY for n in names])
        bounds = [
            (0 if _MERITS.search(n) else None, 0 if _FAULTS.search(n) else None) for n in names
        ]

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            scores, total = matrix @ weights, penalties @ weights**2 / 2
            slope = np.zeros(len(scores))
            for own, sign in ((scores, 1), (np.where(self._right, scores, -np.inf), -1)):
                tops = np.maximum.reduceat(own, starts)
                odds = np.exp(own - np.repeat(tops, sizes))
                sums = np.add.reduceat(odds, starts)
                total += sign * shares @ (tops + np.log(sums))
                slope += sign * odds * np.repeat(shares / sums, sizes)
            return total, slope @ matrix + penalties * weights

        best = minimize(loss, np.zeros(len(names)), jac=True, bounds=bounds, options={"ftol": 1e-4})
        weights = zip(names, best.x.tolist(), strict=True)
        return {name: round(w, 2) for name, w in weights if abs(w) > _LEAST_WEIGHT}


def _right(case: Case) -> np.ndarray:
    gains = np.array([one.gain for one in case.candidates])
    right = gains >= max(case.least, 0.95 * gains.max())
    return np.append(not right.any(), right)


def outcome(own: Sequence[Case], weights: Mapping[str, float]) -> tuple[float, float, bool]:
    """What a question's chosen answers are worth, their true F1, and whether one is plain."""
    for case in own:
        chosen, worth = ranker.best(ranker.rivals(case.candidates, weights))
        if ranker.is_settled(chosen, worth):
            break
    gain = case.asked.f1(frozenset().union(*(one.labels for one in chosen)))
    return worth, gain, any(one.is_plain for one in chosen)


def report(table: Table, all_cases: Sequence[Case]) -> None:
    """Each group's figure at each least worth, by weights that were fitted to the other folds."""
    texts, groups = list(dict.fromkeys(case.asked.wording for case in all_cases)), defaultdict(list)
    for unseen in (set(texts[fold::_FOLDS]) for fold in range(_FOLDS)):
        weights = table.fitted(unseen)
        for asked, own in groupby(
            (c for c in all_cases if c.asked.wording in unseen), itemgetter(0)
        ):
            worth, gain, is_plain = outcome(list(own), weights)
            is_given = worth >= np.array(_WORTHS)
            if asked.is_answered:
                groups[f"{asked.group}, F1"].append(gain * is_given)
            else:
                groups[f"{asked.group}, no plain answer"].append(~(is_given & is_plain))
    print("least worth:", *_WORTHS)
    for name, own in sorted(groups.items()):
        print(f"{name}, of {len(own)}:", *np.round(100 * np.mean(own, axis=0), 1))


def fit(data: Path, home: Path) -> None:
    found = list[Case]()
    for origin, questions in (("text", about_texts), ("base", about_base)):
        try:
            with Memory(home / origin) as memory:
                if origin == "base":
                    memory.kb.load([data / "dbpedia", FOLDER / "base.ttl"])
                else:
                    memory.read(*pages(), *articles(data)[1::2], *(d for d, *_ in entries(data)))
                    memory.reparse()
                for asked in questions(data):
                    found += cases(memory, asked)
        finally:
            LocalServer(home / origin).stop()
    table = Table(found)
    report(table, found)
    ranker.WEIGHTS.write_text(json.dumps(table.fitted(), indent=0) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--home", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        fit(options.data, options.home or Path(folder))


if __name__ == "__main__":
    main()
