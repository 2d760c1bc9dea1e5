"""An evaluation's figures as tables, for the terminal and for the report."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cg_neo4j.evaluation.results import ControllerResult, Evaluation, Group


class Table(NamedTuple):
    """Cells of text. The first column names each row, and the others hold figures."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]

    def markdown(self) -> str:
        """The table in Markdown, aligned so that it reads in a terminal too."""
        lines = [self.columns, *self.rows]
        first, *others = (max(3, *map(len, cells)) for cells in zip(*lines, strict=True))
        lines.insert(1, ["-" * first, *("-" * (width - 1) + ":" for width in others)])
        padded = ([name.ljust(first), *map(str.rjust, cells, others)] for name, *cells in lines)
        return "\n".join(f"| {' | '.join(cells)} |" for cells in padded)


def tables(evaluation: Evaluation) -> list[Table]:
    """The scores, then each table that the evaluation has figures for."""
    results = evaluation.results
    found = [_scores(results), _by_length(results)]
    if results[0].blocks:
        found.append(_by_block(results))
    if results[0].curve:
        found.append(_curve(results))
    if any(len(result.actions) > 1 for result in results):
        found.append(_actions(results))
    return found


def _scores(results: Sequence[ControllerResult]) -> Table:
    def row(result: ControllerResult) -> list[str]:
        dice, *others = (f"{100 * score:.2f}" for score in result.scores)
        _, low, high = result.estimates["dice"]
        interval = f"{100 * low:.1f}-{100 * high:.1f}"
        return [result.controller, dice, interval, *others, f"{100 * result.surer_half:.2f}"]

    columns = ["Dice", "95% interval", "Jaccard", "Nodes", "Edges", "Exact", "Surer half"]
    return Table("Scores", ["Controller", *columns], [row(result) for result in results])


def _by_length(results: Sequence[ControllerResult]) -> Table:
    bands = results[0].bands
    rows = _dice_rows(results, lambda result: result.bands)
    rows.append(["(parses)", *(f"{len(band.trials):,}" for band in bands)])
    return Table("Dice by words in the sentence", ["Controller", *(b.label for b in bands)], rows)


def _by_block(results: Sequence[ControllerResult]) -> Table:
    blocks = results[0].blocks
    rows = _dice_rows(results, lambda result: result.blocks)
    rows.append(["(mean words)", *(f"{block.words:.1f}" for block in blocks)])
    rows.append(["(similarity)", *(f"{block.similarity:.2f}" for block in blocks)])
    return Table("Dice by block", ["Controller", *(block.label for block in blocks)], rows)


def _dice_rows(
    results: Sequence[ControllerResult], groups: Callable[[ControllerResult], Sequence[Group]]
) -> list[list[str]]:
    return [[r.controller, *(f"{100 * g.scores.dice:.1f}" for g in groups(r))] for r in results]


def _curve(results: Sequence[ControllerResult]) -> Table:
    columns = [f"{point.taught:,}" for point in results[0].curve]
    rows = [[r.controller, *(f"{100 * p.dice.mean:.2f}" for p in r.curve)] for r in results]
    return Table("Dice by examples taught", ["Controller", *columns], rows)


def _actions(results: Sequence[ControllerResult]) -> Table:
    rows = [
        [result.controller, ", ".join(f"{name} {n:,}" for name, n in result.actions.most_common())]
        for result in results
        if len(result.actions) > 1
    ]
    return Table("Actions by who decided them", ["Controller", "Decided by"], rows)
