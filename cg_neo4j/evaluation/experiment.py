"""Teaches controllers one part of the examples and tests them on the rest (section 5)."""

from collections.abc import Iterable, Sequence
from itertools import count, groupby
from statistics import fmean

from cg_neo4j.agent import controllers as registry
from cg_neo4j.agent.agent import Agent
from cg_neo4j.agent.controller import Example
from cg_neo4j.agent.learner.learner import bundled_examples
from cg_neo4j.agent.similarity import VectorSpace
from cg_neo4j.errors import InputError, UsageError
from cg_neo4j.evaluation.results import (
    ControllerResult,
    CurvePoint,
    Evaluation,
    Group,
    Trial,
    estimated,
)
from cg_neo4j.evaluation.splits import Split, by_blocks, by_folds, reduced, twin_key, without_twins
from cg_neo4j.graph import Graph, WordGraph
from cg_neo4j.graph.metrics import compare
from cg_neo4j.progress import Progress, silent
from cg_neo4j.text.tokens import check_sentence, sentence_key

CURVE_SIZES = (10, 25, 50, 100, 200, 400, 800, 1600, 3200, 6400)


def evaluate(
    graphs: Sequence[Graph],
    controllers: str | Iterable[str] = "default",
    *,
    folds: int = 5,
    test: Sequence[Graph] | None = None,
    blocks: int | None = None,
    repeats: int = 10,
    starter: Sequence[Graph] = (),
    curve: Iterable[int] = (),
    encoder: str | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Evaluation:
    """Score controllers on sentences that they were not taught. Nothing is stored.

    The graphs are scored by `folds`; or all taught, to score `test`; or scored in the paper's
    design, with so many `blocks` (it has 12) and `repeats`. Every split is also taught the
    `starter` graphs, as bundled examples. `curve` gives the numbers of examples for a learning
    curve, which always ends with all of them.
    """
    named = [controllers] if isinstance(controllers, str) else controllers
    names = list(dict.fromkeys(map(registry.check, named)))
    sizes = sorted(set(curve))
    if not names:
        raise UsageError("there is no controller to score")
    if sizes and sizes[0] < 1:
        raise UsageError("a point of the learning curve needs at least 1 example")
    pool = [*graphs, *(test or ())]
    for graph in (*pool, *starter):
        _check(graph)

    texts = [graph.text for graph in pool]
    if test is not None:
        if blocks is not None:
            raise UsageError("the paper's design draws its own test sentences, so it takes no test")
        splits = [_held_out(texts, len(graphs), bool(starter))]
        design = f"{len(splits[0].taught):,} examples taught, and {len(test):,} others tested"
    elif blocks is not None:
        splits = by_blocks(texts, blocks=blocks, repeats=repeats, folds=folds, seed=seed)
        design = f"{len(pool):,} examples in {blocks} blocks by length, with {repeats} repeats"
    else:
        splits = by_folds(texts, folds)
        design = f"{len(pool):,} examples in {folds} folds"
    if starter:
        design += f", with {len(starter):,} bundled examples taught too"

    bench = _Bench(pool, starter, len(graphs) if test else 0, encoder, seed, progress)
    results = [bench.result(name, splits, sizes) for name in names]
    dropped = len(graphs) - len(splits[0].taught) if test else 0
    taught = bench.examples(splits[-1])
    return Evaluation(design, results, dropped + len(bench.dropped), taught, seed)


def _check(graph: Graph) -> None:
    if not graph.text.strip():
        raise InputError(
            "a graph has no sentence, so it can be neither taught nor tested",
            remedy="Give only graphs that are drawn on a text.",
        )
    try:
        check_sentence(graph.text)
    except InputError as error:
        raise error.at(f"{graph.text[:40]!r}...") from None


def _held_out(texts: list[str], border: int, has_starter: bool) -> Split:
    """Teach what comes before the border, other than twins of what comes after it."""
    if border == len(texts):
        raise InputError("there are no examples to test")
    taught = without_twins(texts[:border], texts[border:])
    if not taught and not has_starter:
        cause = "every example repeats a tested sentence" if border else "there are no examples"
        remedy = "Test on other sentences, or leave out --test to score by folds."
        raise InputError(f"nothing is left to teach: {cause}", remedy=remedy)
    return Split(tuple(taught), tuple(range(border, len(texts))), {})


class _Bench:
    """Runs splits of one pool of graphs, each with a memory of its own (section 5.1).

    The tested graphs' positions count from `first_tested`. `dropped` gathers the positions of the
    bundled examples that were kept from any split.
    """

    def __init__(
        self,
        pool: Sequence[Graph],
        starter: Sequence[Graph],
        first_tested: int,
        encoder: str | None,
        seed: int,
        progress: Progress,
    ):
        self._pool, self._first_tested = pool, first_tested
        self._encoder, self._seed, self._progress = encoder, seed, progress
        self._own = [Example(WordGraph.of(graph)) for graph in pool]
        self._bundled = [(twin_key(g.text), Example(WordGraph.of(g), True)) for g in starter]
        self.dropped: set[int] = set()
        self._known = {twin_key(example.graph.text) for example in bundled_examples()}

    def examples(self, split: Split) -> list[Example]:
        """What a split teaches. As in the memory, a sentence's later graph replaces its earlier."""
        tested = {twin_key(self._pool[at].text) for at in split.tested}
        self.dropped.update(at for at, (key, _) in enumerate(self._bundled) if key in tested)
        bundled = [example for key, example in self._bundled if key not in tested]
        examples = [*bundled, *(self._own[at] for at in split.taught)]
        return list({sentence_key(example.graph.text): example for example in examples}.values())

    def result(self, name: str, splits: list[Split], sizes: list[int]) -> ControllerResult:
        block = splits[-1].place.get("block")
        main = [split for split in splits if split.place.get("block") == block]
        fewest = min(len(split.taught) for split in main)
        smaller = [size for size in sizes if size < fewest]
        task, total, done = f"Scoring {name}", len(splits) + len(smaller) * len(main), count(1)
        self._progress(task, 0, total)

        def run(chosen: Iterable[Split]) -> Sequence[Trial]:
            trials = []
            for split in chosen:
                trials += self._trials(name, split)
                self._progress(task, next(done), total)
            return sorted(trials, key=lambda trial: trial.position)

        by_block = groupby(splits, key=lambda split: split.place.get("block"))
        groups = [Group(str(number), run(members)) for number, members in by_block]
        texts = [graph.text for graph in self._pool]
        points = {
            size: run(reduced(split, texts, size, self._seed) for split in main) for size in smaller
        }
        if sizes:
            points[round(fmean(len(split.taught) for split in main))] = groups[-1].trials
        curve = [CurvePoint(n, estimated(found, "dice", self._seed)) for n, found in points.items()]
        return ControllerResult(name, groups[-1].trials, groups if block else (), curve, self._seed)

    def _trials(self, name: str, split: Split) -> list[Trial]:
        examples = self.examples(split)
        # The bundled weights have learned the starter, so they must not help with its sentences.
        unseen = self._known.isdisjoint(twin_key(self._pool[at].text) for at in split.tested)
        controller = registry.fit(
            name,
            examples,
            seed=self._seed,
            encoder=self._encoder,
            bundled=unseen,
            progress=self._progress,
        )
        space = VectorSpace(example.graph.text for example in examples)
        trials = []
        for at in split.tested:
            expected = self._pool[at]
            # A new agent each time: a verdict on one sentence must not help with its repeat.
            proposal, reward = Agent(controller).test(expected)
            produced = proposal.graph.graph()
            trials.append(
                Trial(
                    position=at - self._first_tested,
                    place=split.place,
                    expected=expected,
                    produced=produced,
                    confidence=proposal.confidence,
                    scores=compare(produced, expected),
                    reward=reward,
                    similarity=space.similarity(expected.text),
                    deciders=proposal.deciders,
                )
            )
        return trials
