"""Fit the ranker of `ask`, and write cg_neo4j/search/ranker.json.

    python -m training.answers DATA [--home FOLDER]

It learns from training/questions/, and from the even lines of DATA/answers/lcquad.jsonl and the
questions about the even lines of articles.jsonl. Each of the latter is also asked with its article,
or its answer's sentences, withheld. It needs no PyTorch. A --home keeps the loaded base.
"""

import argparse
import json
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from benchmarks.answers import about_articles, articles, lines
from cg_neo4j import Document, Memory
from cg_neo4j.linking.names import name_in
from cg_neo4j.search import ranker
from cg_neo4j.search.answering import LEAST_WORTH, Inquiry
from cg_neo4j.search.answers import Source
from cg_neo4j.server import LocalServer
from training.drawing import Slice

FOLDER = Path(__file__).with_name("questions")
#: The pull of a weight towards 0. It is stronger for the many features that join two things.
_PENALTY, _PENALTY_OF_PAIRS = 0.25, 1.5
_PAIRS = re.compile(r" (as|gets|for (?!any|two|the)|by (form|side|marker)) ?")
#: Features that can only count against a candidate, and those that can only count for it.
_FAULTS = re.compile(
    r"^(left|wrong|no |not |absent|narrower|roles differ|ends in|focus (left|too)|names elsewhere"
    r"|span (is asked|misses|for a))|unsaid$|by (a name|another|a relation|a modifier)"
)
_MERITS = re.compile(
    r"^(right|subnet|roles agree|all words|focus describes)|(cosine|exact|coverage)$"
)
_LEAST_QUESTIONS = 2
#: Questions that people wrote count for more than drawn ones.
_WEIGHTS = {"lcquad": 3.0, "pages": 2.0, "values": 2.0}
_FOLDS = 5


class Asked(NamedTuple):
    """A "~" before an answer says that it must not be given as a plain one.

    `withheld` is a document's name, and some words: its sentences that have them are not seen.
    """

    group: str
    text: str
    answers: Sequence[str]
    withheld: tuple[str, str] | None = None


class Case(NamedTuple):
    """A question's candidates, each with its features, its labels and its F1."""

    asked: Asked
    is_read: bool
    features: list[Mapping[str, float]]
    labels: list[frozenset[str]]
    gains: list[float]


def labelled(path: Path) -> Iterator[tuple[str, str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if "=>" in line and not line.startswith("//"):
            text, _, label = line.removeprefix("? ").partition("=>")
            yield text.strip(), label.strip()


def listed(label: str) -> list[str]:
    return [answer.strip() for answer in label.split("|") if answer]


def pages() -> list[Document]:
    found = []
    for page in (FOLDER / "texts.txt").read_text(encoding="utf-8").split("\n# ")[1:]:
        title, _, text = page.partition("\n? ")[0].partition("\n")
        found.append(Document(f"urn:page:{title}", title, text, title))
    return found


def about_texts(data: Path) -> Iterator[Asked]:
    yield from (
        Asked("pages", text, listed(label)) for text, label in labelled(FOLDER / "texts.txt")
    )
    even = [(r, name) for r, line, name in about_articles(data) if line and line % 2 == 0]
    for at, (record, name) in enumerate(even):
        label = record["answers"][0]["label"]
        yield Asked("articles", record["text"], (label,))
        yield Asked("withheld", record["text"], (), (name, label if at % 2 else ""))


def about_base(data: Path) -> Iterator[Asked]:
    for record in lines(data / "answers" / "lcquad.jsonl")[1::2]:
        yield Asked("lcquad", record["text"], [name_in(a["iri"]) or "" for a in record["answers"]])
    slice_ = Slice(data / "dbpedia")
    for text, label in labelled(FOLDER / "base.txt"):
        if "{0}" in text:
            yield from (Asked("drawn", *each) for each in slice_.questions(text, label))
        else:
            yield Asked("values", text, listed(label))
    # With a base loaded, these show what its routes are worth when a document has the answer.
    own = list(labelled(FOLDER / "texts.txt"))[::4]
    yield from (Asked("pages and base", text, listed(label)) for text, label in own)


def cases(inquiry: Inquiry, asked: Asked) -> Iterator[Case]:
    """The choice among the routes alone and, if there is text to read, among routes and spans."""
    name, words = asked.withheld or ("", "")

    def is_seen(document: Document | Source, sentence: str) -> bool:
        return document.name != name or words not in sentence

    inquiry.passages = [
        replace(passage, sentences=seen)
        for passage in inquiry.passages
        if (seen := tuple(s for s in passage.sentences if is_seen(passage.document, s.text)))
    ]
    routes = [
        route
        for route in inquiry.routes()
        if not name
        or all(is_seen(q.document, q.sentence) for a in route.answers() for q in a.evidence)
    ]
    for is_read in (False, True)[: 1 + inquiry.is_readable]:
        own = routes + inquiry.spans() if is_read else routes
        features = list(ranker.described(own, is_read))
        gains = [_gain(one, asked.answers) for one in own]
        yield Case(asked, is_read, features, [one.labels for one in own], gains)


def _gain(candidate: ranker.Candidate, answers: Sequence[str]) -> float:
    gain = ranker.agreement(candidate.labels, frozenset(map(ranker.plain, answers)))
    is_unsafe = answers and all(answer.startswith("~") for answer in answers)
    return 0 if gain and is_unsafe and any(a.is_plain for a in candidate.answers()) else gain


def fitted(all_cases: Sequence[Case]) -> dict[str, float]:
    """The weights under which the best candidates, or else no answer, are likeliest."""
    all_cases = [case for case in all_cases if case.features]
    seen = defaultdict(set)
    for case in all_cases:
        for name in set().union(*case.features):
            seen[name].add(case.asked.text)
    names = sorted(name for name, texts in seen.items() if len(texts) >= _LEAST_QUESTIONS)
    columns = {name: at for at, name in enumerate(names)}
    # Each case opens with a row of no features, which stands for no answer.
    rows = [own for case in all_cases for own in ({}, *case.features)]
    cells = [
        (at, columns[n], v) for at, own in enumerate(rows) for n, v in own.items() if n in columns
    ]
    places, owners, values = np.array(cells).T
    matrix = csr_array((values, (places.astype(int), owners.astype(int))), (len(rows), len(names)))
    sizes = np.array([len(case.features) + 1 for case in all_cases])
    starts, right = np.cumsum(sizes) - sizes, np.concatenate(list(map(_right, all_cases)))
    counts = Counter(case.asked for case in map(_hashable, all_cases))
    shares = np.array(
        [_WEIGHTS.get(c.asked.group, 1) / counts[_hashable(c).asked] for c in all_cases]
    )
    penalties = np.array([_PENALTY_OF_PAIRS if _PAIRS.search(n) else _PENALTY for n in names])
    bounds = [(0 if _MERITS.search(n) else None, 0 if _FAULTS.search(n) else None) for n in names]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores, total, slope = matrix @ weights, penalties @ weights**2 / 2, np.zeros(len(rows))
        for own, sign in ((scores, 1), (np.where(right, scores, -np.inf), -1)):
            tops = np.maximum.reduceat(own, starts)
            odds = np.exp(own - np.repeat(tops, sizes))
            sums = np.add.reduceat(odds, starts)
            total += sign * shares @ (tops + np.log(sums))
            slope += sign * odds * np.repeat(shares / sums, sizes)
        return total, slope @ matrix + penalties * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, bounds=bounds, options={"ftol": 1e-5})
    return {
        name: round(w, 2) for name, w in zip(names, best.x.tolist(), strict=True) if abs(w) > 0.02
    }


def _hashable(case: Case) -> Case:
    return case._replace(asked=case.asked._replace(answers=()))


def _right(case: Case) -> np.ndarray:
    gains = np.array(case.gains)
    right = gains >= max(ranker.ALIKE, 0.9 * gains.max())
    return np.append(not right.any(), right)


def outcome(case: Case, weights: Mapping[str, float]) -> tuple[str, float, float]:
    """The origin of the candidate of most worth, that worth, and its true F1."""
    found = []
    for origin in LEAST_WORTH:
        own = [at for at, f in enumerate(case.features) if _origin(f) == origin]
        rivals = [(own[at], p) for at, p in ranker.rivals((case.features[o] for o in own), weights)]
        others = [(case.labels[at], chance) for at, chance in rivals]
        places, worth = ranker.best(others, may_join=origin == "base")
        given = frozenset().union(*(others[at][0] for at in places))
        gain = ranker.agreement(given, frozenset(map(ranker.plain, case.asked.answers)))
        found.append(
            (origin, worth, case.gains[rivals[places[0]][0]] if len(places) == 1 else gain)
        )
    return max(found, key=lambda each: (each[1] >= LEAST_WORTH[each[0]], each[1]))


def _origin(features: Mapping[str, float]) -> str:
    return "base" if any(name.endswith("tests, base") for name in features) else "text"


def report(all_cases: Sequence[Case]) -> None:
    """Each group's figures, by weights that were fitted to the other folds."""
    folds = {
        text: at % _FOLDS for at, text in enumerate(dict.fromkeys(c.asked.text for c in all_cases))
    }
    weights = [fitted([c for c in all_cases if folds[c.asked.text] != n]) for n in range(_FOLDS)]
    groups = defaultdict(list)
    for case in {_hashable(case).asked: case for case in all_cases}.values():
        origin, worth, gain = outcome(case, weights[folds[case.asked.text]])
        is_given = worth >= LEAST_WORTH[origin]
        name = f"{case.asked.group}, {'F1' if case.asked.answers else 'silent'}"
        groups[name].append(gain * is_given if case.asked.answers else not is_given)
    for name, own in groups.items():
        print(f"{name}: {100 * np.mean(own):.1f} of {len(own)}")


def collected(memory: Memory, questions: Iterator[Asked]) -> list[Case]:
    return [case for one in questions for case in cases(memory._asker.inquiry(one.text), one)]


def fit(data: Path, home: Path) -> None:
    documents, found = [*pages(), *articles(data)[1::2]], []
    for name, questions in (("texts", about_texts), ("base", about_base)):
        try:
            with Memory(home / name) as memory:
                memory.read(*documents)
                memory.reparse()
                if name == "base":
                    memory.kb.load([data / "dbpedia", FOLDER / "base.ttl"])
                found += collected(memory, questions(data))
        finally:
            LocalServer(home / name).stop()
    report(found)
    ranker.WEIGHTS.write_text(json.dumps(fitted(found), indent=0) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--home", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        fit(options.data, options.home or Path(folder))


if __name__ == "__main__":
    main()
