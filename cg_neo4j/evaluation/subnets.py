"""Scoring subnet learners on queries that they have not seen (section 5 of the 2012 paper)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, permutations
from statistics import mean
from typing import NamedTuple

from cg_neo4j.evaluation.bootstrap import estimate
from cg_neo4j.evaluation.splits import by_folds, twin_key
from cg_neo4j.evaluation.tables import Table
from cg_neo4j.formats.records import Record
from cg_neo4j.formats.subnets import of_subnet
from cg_neo4j.graph.subnet import Subnet, consistency, form_f1, position_f1
from cg_neo4j.progress import Progress, silent
from cg_neo4j.subnets import prefitted
from cg_neo4j.subnets.learner import QueryLearner
from cg_neo4j.subnets.lexicon import NO_LEXICON, Lexicon
from cg_neo4j.subnets.methods import Method

BANDS = {"0-0.25": 0.25, "0.25-0.5": 0.5, "0.5-0.75": 0.75, "0.75-1": 0.999, "1": 1.0}
"""Figure 7's ranges of the consistency index, each with its inclusive upper end."""


class Dataset(NamedTuple):
    name: str
    subnets: Sequence[Subnet]


@dataclass(frozen=True)
class MethodResult:
    """One method's subnets for one dataset. `taught` is None where folds were taught in turn."""

    method: Method
    taught: str | None
    tested: Dataset
    predicted: Sequence[Subnet]

    def scores(self) -> dict[str, float]:
        """Means over the queries, in percent."""
        pairs = list(zip(self.tested.subnets, self.predicted, strict=True))
        return {
            "ci": 100 * mean(consistency(*pair) for pair in pairs),
            "f1": 100 * mean(position_f1(*pair) for pair in pairs),
            "forms": 100 * mean(form_f1(*pair) for pair in pairs),
            "exact": 100 * mean(position_f1(*pair) == 1 for pair in pairs),
        }

    def interval(self) -> tuple[float, float]:
        """The 95% interval of the consistency index, in percent."""
        groups = [twin_key(gold.text) for gold in self.tested.subnets]
        _, low, high = estimate(self._consistencies(), groups)
        return 100 * low, 100 * high

    def distribution(self) -> dict[str, float]:
        """The percentage of the queries in each of `BANDS`."""
        counts = Counter(
            next(band for band, end in BANDS.items() if index <= end)
            for index in self._consistencies()
        )
        return {band: 100 * counts[band] / len(self.predicted) for band in BANDS}

    def record(self) -> Record:
        return self._place() | {
            "queries": len(self.predicted),
            **{name: round(score, 2) for name, score in self.scores().items()},
            "ci_interval": [round(end, 2) for end in self.interval()],
            "distribution": {band: round(share, 2) for band, share in self.distribution().items()},
        }

    def log(self) -> Iterator[Record]:
        """Each predicted subnet with its consistency index, in the examples' order."""
        for subnet, index in zip(self.predicted, self._consistencies(), strict=True):
            yield of_subnet(subnet) | self._place() | {"ci": round(100 * index, 2)}

    def _place(self) -> Record:
        return {"method": self.method.value, "taught": self.taught, "tested": self.tested.name}

    def _consistencies(self) -> list[float]:
        return list(map(consistency, self.tested.subnets, self.predicted))


class Experiment:
    """One method, taught as the memory would teach it: the `starter` first, then the rest.

    No query is parsed by a learner that was taught a twin of it.
    """

    def __init__(
        self,
        method: Method,
        starter: Sequence[Subnet] = (),
        lexicon: Lexicon = NO_LEXICON,
        progress: Progress = silent,
    ) -> None:
        self._method, self._starter = method, starter
        self._lexicon, self._progress = lexicon, progress
        self._base: tuple[list[Subnet], QueryLearner] | None = None

    def by_folds(
        self, datasets: Sequence[Dataset], folds: Sequence[Sequence[int]]
    ) -> list[MethodResult]:
        """Test each fold of all the datasets, taught the others. `folds` numbers every query."""
        gold = [subnet for dataset in datasets for subnet in dataset.subnets]
        numbers = [number for own in folds for number in own]
        starter = _apart(self._starter, gold)
        predicted: dict[int, Subnet] = {}
        for fold in sorted(set(numbers)):
            tested = {at: gold[at] for at, number in enumerate(numbers) if number == fold}
            taught = [subnet for at, subnet in enumerate(gold) if at not in tested]
            learner = self._learner(_apart(taught, list(tested.values())), starter)
            predicted |= {at: learner.parse(subnet.text) for at, subnet in tested.items()}
        ordered = (predicted[at] for at in range(len(gold)))
        return [
            MethodResult(self._method, None, dataset, [next(ordered) for _ in dataset.subnets])
            for dataset in datasets
        ]

    def held_out(self, taught: Dataset, tested: Sequence[Dataset]) -> list[MethodResult]:
        """Teach all of one dataset, and test on others."""
        gold = [subnet for dataset in tested for subnet in dataset.subnets]
        learner = self._learner(_apart(taught.subnets, gold), _apart(self._starter, gold))
        return [
            MethodResult(
                self._method, taught.name, one, [learner.parse(s.text) for s in one.subnets]
            )
            for one in tested
        ]

    def across(self, datasets: Sequence[Dataset]) -> list[MethodResult]:
        """The cross-dataset test of section 5.2: teach each dataset, and test on every other."""
        return [
            result
            for at, pairs in groupby(permutations(range(len(datasets)), 2), lambda pair: pair[0])
            for result in self.held_out(datasets[at], [datasets[other] for _, other in pairs])
        ]

    def _learner(self, own: list[Subnet], starter: list[Subnet]) -> QueryLearner:
        kind = self._method.learner()
        if not (kind.ADAPTS and starter):
            return kind.fit(own + starter, self._lexicon, self._progress)
        if self._base is None or self._base[0] != starter:
            bundled = prefitted.standing_for(self._method, starter, self._lexicon)
            self._base = starter, bundled or kind.fit(starter, self._lexicon, self._progress)
        return self._base[1].adapted(own, starter, self._progress)


def folds_of(dataset: Dataset, count: int) -> list[int]:
    """Each query's fold: its position modulo `count`, or its first twin's."""
    splits = by_folds([subnet.text for subnet in dataset.subnets], count)
    numbers = {at: fold for fold, split in enumerate(splits) for at in split.tested}
    return [numbers[at] for at in range(len(dataset.subnets))]


def _apart(taught: Sequence[Subnet], tested: Sequence[Subnet]) -> list[Subnet]:
    twins = {twin_key(subnet.text) for subnet in tested}
    return [subnet for subnet in taught if twin_key(subnet.text) not in twins]


def tables(results: Sequence[MethodResult], across: Sequence[MethodResult] = ()) -> list[Table]:
    """For each dataset the scores and figure 7's distribution, and then the cross-dataset table."""
    found = []
    for name in dict.fromkeys(result.tested.name for result in results):
        own = [result for result in results if result.tested.name == name]
        columns = ["Method", "CI", "95% interval", "F1", "Forms", "Exact"]
        title = f"Scores on {name} ({len(own[0].predicted):,} queries)"
        found.append(Table(title, columns, [_score_row(result) for result in own]))
        shares = [[r.method, *(f"{x:.1f}" for x in r.distribution().values())] for r in own]
        title = f"Percentage of {name} by consistency index"
        found.append(Table(title, ["Method", *BANDS], shares))
    if across:
        cells: dict[str, list[str]] = {}
        for result in across:
            pair = f"{result.taught} → {result.tested.name}"
            cells.setdefault(pair, []).append(f"{result.scores()['ci']:.1f}")
        columns = ["Taught → tested", *dict.fromkeys(result.method for result in across)]
        rows = [[pair, *figures] for pair, figures in cells.items()]
        found.append(Table("Consistency index across datasets", columns, rows))
    return found


def _score_row(result: MethodResult) -> list[str]:
    index, *others = (f"{score:.1f}" for score in result.scores().values())
    low, high = result.interval()
    return [result.method, index, f"{low:.1f}-{high:.1f}", *others]
