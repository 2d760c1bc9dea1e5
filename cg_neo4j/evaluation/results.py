"""What an evaluation found: each parse, and the figures that follow from them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from cg_neo4j.agent.controller import Example
from cg_neo4j.evaluation.bootstrap import Estimate, estimate
from cg_neo4j.evaluation.splits import twin_key
from cg_neo4j.formats import records
from cg_neo4j.formats.records import Record
from cg_neo4j.graph import Graph
from cg_neo4j.graph.metrics import Scores, shape

BAND_ENDS = (5, 10, 15, 20, 30)
"""The most words in each band of sentence length, but for the last, which is open."""


@dataclass(frozen=True, slots=True)
class Trial:
    """One parse of an unseen sentence.

    `position` is the sentence's among the tested examples, `place` names its split, and
    `similarity` is its cosine with the nearest taught sentence.
    """

    position: int
    place: Mapping[str, int]
    expected: Graph
    produced: Graph
    confidence: float
    scores: Scores
    reward: float
    similarity: float
    deciders: Mapping[str, int]

    @property
    def words(self) -> int:
        return len(self.expected.text.split())

    def record(self) -> Record:
        """The produced graph, with all that section 5.2 of the paper logs."""
        form = shape(self.produced)
        ratio = form.node_edge_ratio
        return records.of_graph(self.produced) | {
            "confidence": round(self.confidence, 4),
            "position": self.position,
            **self.place,
            "scores": _percentages(self.scores),
            "reward": self.reward,
            "similarity": round(self.similarity, 4),
            "words": form.words,
            "node_edge_ratio": ratio and round(ratio, 4),
            "path_length": round(form.path_length, 4),
            "search_space": form.search_space,
            "actions": dict(self.deciders),
        }


class Group(NamedTuple):
    """Some trials, at least one, under a label: a band of lengths, or a block."""

    label: str
    trials: Sequence[Trial]

    @property
    def scores(self) -> Scores:
        return Scores(*map(fmean, zip(*(trial.scores for trial in self.trials), strict=True)))

    @property
    def words(self) -> float:
        return fmean(trial.words for trial in self.trials)

    @property
    def similarity(self) -> float:
        return fmean(trial.similarity for trial in self.trials)

    def record(self) -> Record:
        return {
            "label": self.label,
            "parses": len(self.trials),
            "words": round(self.words, 2),
            "similarity": round(self.similarity, 4),
            **_percentages(self.scores),
        }


class CurvePoint(NamedTuple):
    """The Dice after being taught so many examples, not counting bundled ones."""

    taught: int
    dice: Estimate


@dataclass(frozen=True)
class ControllerResult:
    """One controller's parses, in the order of the examples. Scores run from 0 to 1.

    In the paper's design, `blocks` has every parse and `trials` those of the last block, which
    holds sentences of all lengths.
    """

    controller: str
    trials: Sequence[Trial]
    blocks: Sequence[Group] = ()
    curve: Sequence[CurvePoint] = ()
    seed: int = 0

    @property
    def scores(self) -> Scores:
        return Group("all", self.trials).scores

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        """Each score's mean and bootstrap interval, by its name in `Scores`."""
        return {name: estimated(self.trials, name, self.seed) for name in Scores._fields}

    @property
    def surer_half(self) -> float:
        """The Dice of the half of the parses with the higher confidence."""
        ranked = sorted(self.trials, key=lambda trial: -trial.confidence)
        return fmean(trial.scores.dice for trial in ranked[: (len(ranked) + 1) // 2])

    @property
    def actions(self) -> Counter[str]:
        """How many actions each controller decided."""
        return sum((Counter(trial.deciders) for trial in self.trials), Counter())

    @cached_property
    def bands(self) -> list[Group]:
        """The trials by sentence length, shortest first."""
        starts = [1, *(end + 1 for end in BAND_ENDS)]
        labels = [*map("{}-{}".format, starts, BAND_ENDS), f"{starts[-1]}+"]
        members: dict[int, list[Trial]] = {}
        for trial in self.trials:
            members.setdefault(bisect_left(BAND_ENDS, trial.words), []).append(trial)
        return [Group(labels[band], members[band]) for band in sorted(members)]

    def worst(self, limit: int) -> list[Trial]:
        """The wrong parses with the lowest Dice, one for each sentence."""
        ranked = sorted((t for t in self.trials if not t.scores.exact), key=lambda t: t.scores.dice)
        first: dict[str, Trial] = {}
        for trial in ranked:
            first.setdefault(trial.expected.text, trial)
        return list(first.values())[:limit]

    def log(self) -> list[Record]:
        """A record for every parse, other than the learning curve's."""
        trials = [trial for block in self.blocks for trial in block.trials] or self.trials
        return [trial.record() | {"controller": self.controller} for trial in trials]

    def record(self) -> Record:
        """The figures, as percentages."""
        return {
            "controller": self.controller,
            "parses": len(self.trials),
            **_percentages(self.scores),
            "intervals": {name: _interval(value) for name, value in self.estimates.items()},
            "surer_half": _percentage(self.surer_half),
            "actions": dict(self.actions),
            "lengths": [band.record() for band in self.bands],
            "blocks": [block.record() for block in self.blocks],
            "curve": [
                {"taught": taught, "dice": _percentage(dice.mean), "interval": _interval(dice)}
                for taught, dice in self.curve
            ],
        }


@dataclass(frozen=True, slots=True)
class Evaluation:
    """The results of some controllers on the same splits.

    `design` says in a sentence how they were scored. `dropped_twins` counts the examples that were
    kept from teaching because a tested sentence repeats them. `taught` is what the last split
    taught.
    """

    design: str
    results: Sequence[ControllerResult]
    dropped_twins: int
    taught: Sequence[Example]
    seed: int

    @property
    def best(self) -> ControllerResult:
        return max(self.results, key=lambda result: result.scores.dice)

    def records(self) -> list[Record]:
        shared = {"design": self.design, "seed": self.seed, "dropped_twins": self.dropped_twins}
        return [result.record() | shared for result in self.results]


def estimated(trials: Sequence[Trial], score: str, seed: int) -> Estimate:
    """The mean of one of `Scores`, with an interval that counts each sentence once."""
    values = [getattr(trial.scores, score) for trial in trials]
    return estimate(values, [twin_key(trial.expected.text) for trial in trials], seed)


def _percentage(share: float) -> float:
    return round(100 * share, 2)


def _percentages(scores: Scores) -> dict[str, float]:
    return {name: _percentage(value) for name, value in scores._asdict().items()}


def _interval(value: Estimate) -> list[float]:
    return [_percentage(value.low), _percentage(value.high)]
