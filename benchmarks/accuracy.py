"""The sentence learner's Dice on the news graphs, by the reference scorer.

    python benchmarks/accuracy.py DATA [FIGURE]... [--fast | --encoder NAME] [--fold N]...

DATA holds news-graphs/graphs.jsonl, and the scorer is DATA/../tools/score.py. A sentence's fold is
its line number, from 0, modulo 5. Without a FIGURE, all are measured.
"""

import argparse
import json
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from scoring import reference

from cg_neo4j.agent.controller import Example, Proposal
from cg_neo4j.agent.learner import Learner
from cg_neo4j.agent.mining import tagged
from cg_neo4j.formats import records
from cg_neo4j.formats.examples import starter as bundled
from cg_neo4j.graph import Kind, WordGraph
from cg_neo4j.graph.conceptual import runs

FOLDS = 5
#: The folds that settings were chosen on.
CHOSEN_ON = (0, 1)
#: Which 50 examples are drawn moves the score, so they are drawn several times.
DRAWS = 5
#: The model that wrote the starter examples had read this many lines, for their conventions.
READ_FOR_THE_STARTER = 200


def starter() -> list[Example]:
    return [Example(WordGraph.of(graph), starter=True) for graph in bundled().graphs]


def second_notation(graph: WordGraph) -> WordGraph:
    """The graph with adverbs left out, and with prepositions that stand alone inside concepts.

    An edge that survives goes to the whole of the concept that its end has grown into.
    """
    [tags] = tagged([graph])
    kinds = [None if t.startswith("RB") else k for k, t in zip(graph.kinds, tags, strict=True)]
    for run in runs(kinds):
        if all(tags[at] in ("IN", "TO") for at in run):
            for at in run:
                kinds[at] = Kind.CONCEPT
    grown = {at: run if kinds[at] is Kind.CONCEPT else [at] for run in runs(kinds) for at in run}
    edges = frozenset(
        (source, target)
        for a, b in graph.edges
        if kinds[a] is graph.kinds[a] and kinds[b] is graph.kinds[b]
        for source in grown[a]
        for target in grown[b]
    )
    return replace(graph, kinds=tuple(kinds), edges=edges)


Teaching = Callable[[list[Example], int], list[Example]]


def _few(count: int) -> Teaching:
    return lambda examples, seed: random.Random(seed).sample(examples, count)


def _with_starter(teaching: Teaching) -> Teaching:
    return lambda examples, seed: starter() + teaching(examples, seed)


def _all(examples: list[Example], seed: int) -> list[Example]:
    return examples


#: What each figure teaches, from the other folds' examples.
FIGURES: dict[str, Teaching] = {
    "corpus": _all,
    "50": _few(50),
    "starter": lambda examples, seed: starter(),
    "second": _all,
    "second-36": _few(36),
    "second-starter": lambda examples, seed: starter(),
    "second-starter+36": _with_starter(_few(36)),
}


class Benchmark:
    def __init__(self, options: argparse.Namespace):
        self._options = options
        with (options.data / "news-graphs" / "graphs.jsonl").open(encoding="utf-8") as lines:
            self._records = [json.loads(line) for line in lines]
        self._score = reference(options.data)
        self._last: tuple[list[Example], Learner] | None = None

    def measure(self, figure: str, draw: int = 0) -> None:
        gold = self._records
        graphs = [WordGraph.of(records.to_graph(record)) for record in gold]
        if figure.startswith("second"):
            graphs = [second_notation(graph) for graph in graphs]
            gold = [records.of_graph(graph.graph()) for graph in graphs]
        parsed: dict[int, Proposal] = {}
        for fold in self._options.fold or range(FOLDS):
            others = [Example(graph) for at, graph in enumerate(graphs) if at % FOLDS != fold]
            learner = self._fit(FIGURES[figure](others, FOLDS * draw + fold))
            lines = range(fold, len(graphs), FOLDS)
            parsed.update(zip(lines, learner.best([graphs[at].text for at in lines]), strict=True))

        def show(name: str, lines: Sequence[int]) -> None:
            found = [records.of_graph(parsed[at].graph.graph()) for at in lines]
            scores = self._score("graphs", [gold[at] for at in lines], found)
            scores["confidence"] = 100 * fmean(parsed[at].confidence for at in lines)
            cells = "  ".join(f"{key} {value:5.2f}" for key, value in scores.items())
            print(f"{name:26}{len(lines):5} sentences  {cells}", flush=True)

        show(f"  draw {draw + 1}" if draw else figure, list(parsed))
        if figure == "corpus":
            if blind := [at for at in parsed if at % FOLDS not in CHOSEN_ON]:
                show("  the folds not chosen on", blind)
            surest = sorted(parsed, key=lambda at: -parsed[at].confidence)
            show("  the surer half", surest[: len(surest) // 2])
        if figure == "starter":
            unread = [at for at in parsed if at >= READ_FOR_THE_STARTER]
            show(f"  from line {READ_FOR_THE_STARTER} on", unread)

    def _fit(self, examples: list[Example]) -> Learner:
        if self._last is None or self._last[0] != examples:
            options = self._options
            self._last = examples, Learner.fit(examples, fast=options.fast, encoder=options.encoder)
        return self._last[1]

    def time_fitting(self) -> None:
        """Run first, so that no vector is remembered and every import is counted."""
        examples = [Example(WordGraph.of(records.to_graph(record))) for record in self._records]
        for name in ("fitting", "refitting, with the reader's analyses kept,"):
            start, self._last = time.process_time(), None
            self._fit(examples)
            seconds = time.process_time() - start
            print(f"{name} {len(examples):,} examples: {seconds:.1f} CPU seconds")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("figures", nargs="*", metavar="FIGURE", help=", ".join(["time", *FIGURES]))
    parser.add_argument("--fast", action="store_true")
    parser.add_argument("--encoder")
    parser.add_argument("--fold", type=int, action="append", choices=range(FOLDS))
    options = parser.parse_args()
    figures = options.figures or ["time", *FIGURES]
    if unknown := set(figures) - {"time", *FIGURES}:
        parser.error(f"no figure is called {', '.join(sorted(unknown))}")
    benchmark = Benchmark(options)
    if "time" in figures:
        benchmark.time_fitting()
    for figure in figures:
        if figure != "time":
            for draw in range(DRAWS if figure == "50" else 1):
                benchmark.measure(figure, draw)


if __name__ == "__main__":
    main()
