"""The report's charts of scores: the counterparts of the paper's figures 6 to 8, and two more."""

from collections.abc import Sequence
from itertools import cycle, product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from cg_neo4j.agent.controllers.actions import Floats
from cg_neo4j.evaluation.results import ControllerResult, Group
from cg_neo4j.graph.metrics import shape

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
BLUE, RED = COLOURS[:2]


def panels(count: int, height: float = 3.3) -> tuple[Figure, list[Axes]]:
    """A figure as wide as the page, with a row of axes."""
    figure = Figure(figsize=(10, height), layout="constrained")
    return figure, [figure.add_subplot(1, count, number + 1) for number in range(count)]


def dataset(result: ControllerResult) -> Figure:
    """Figure 6: how many sentences each band or block tests, and how long they are."""
    groups, name = _groups(result)
    figure, (sizes, lengths) = panels(2, 3)
    labels = [group.label for group in groups]
    sizes.bar_label(sizes.bar(labels, [len(group.trials) for group in groups], color=BLUE))
    sizes.set(xlabel=name, ylabel="Parses")
    sizes.margins(y=0.1)
    words = [[trial.words for trial in group.trials] for group in groups]
    ends = list(map(min, words)), list(map(max, words))
    lengths.vlines(labels, *ends, color=BLUE, alpha=0.3, linewidth=8, label="shortest to longest")
    lengths.plot(labels, [group.words for group in groups], "o", color=BLUE, label="mean")
    lengths.set(xlabel=name, ylabel="Words", ylim=(0, None))
    lengths.legend(loc="upper left")
    for axes in sizes, lengths:
        axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    return figure


def accuracy(results: Sequence[ControllerResult], best: ControllerResult) -> Figure:
    """Figure 7: scores against the mean sentence length of each band or block."""
    figure, (compared, parts) = panels(2, 3.8)
    groups, _ = _groups(best)
    words = [group.words for group in groups]
    for result, style in zip(results, _styles(), strict=False):
        dice = [100 * group.scores.dice for group in _groups(result)[0]]
        compared.plot(words, dice, marker="o", **style, label=result.controller)
    compared.set(xlabel="Mean words in a sentence", ylabel="Dice", title="Each controller")
    _legend(figure, compared)
    for score, marker in zip(("nodes", "dice", "jaccard", "edges"), "^osv", strict=True):
        values = [100 * getattr(group.scores, score) for group in groups]
        line = "-" if score == "dice" else ":"
        parts.plot(words, values, line, marker=marker, color="#333333", label=score.capitalize())
    parts.set(xlabel="Mean words in a sentence", title=f"Each score of {best.controller}")
    parts.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return figure


def complexity(result: ControllerResult) -> Figure:
    """Figure 8: each sentence's accuracy against its complexity and its expected graph's shape."""
    shapes = [shape(trial.expected) for trial in result.trials]
    hard = principal_component(np.array([(s.words, s.search_space) for s in shapes], float))
    good = principal_component(np.array([trial.scores[:2] for trial in result.trials]))
    figure, (trend, forms) = panels(2, 3.6)
    trend.scatter(hard, good, s=10, color=BLUE, alpha=0.3, linewidths=0, rasterized=True)
    tenths = np.array_split(np.argsort(hard, kind="stable"), min(10, len(hard)))
    means = np.array([(hard[rows].mean(), good[rows].mean()) for rows in tenths])
    trend.plot(*means.T, "o-", color=RED, label="mean of each tenth")
    trend.set(xlabel="Input complexity (PCA)", ylabel="Accuracy (PCA)")
    trend.legend()
    ratios = np.array([s.node_edge_ratio for s in shapes], float)
    paths = [s.path_length for s in shapes]
    points = forms.scatter(ratios, paths, c=good, s=14, linewidths=0, rasterized=True)
    forms.set(xlabel="Nodes for each edge", ylabel="Mean path length")
    figure.colorbar(points, label="Accuracy (PCA)")
    return figure


def learning(results: Sequence[ControllerResult]) -> Figure:
    """Dice, with its interval, against the number of examples taught."""
    figure, (axes,) = panels(1, 3.8)
    sizes = [point.taught for point in results[0].curve]
    for result, style in zip(results, _styles(), strict=False):
        mean, low, high = 100 * np.array([point.dice for point in result.curve]).T
        axes.plot(sizes, mean, marker="o", **style, label=result.controller)
        axes.fill_between(sizes, low, high, color=style["color"], alpha=0.12, linewidth=0)
    axes.set_xscale("symlog", linthresh=1)
    axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
    axes.minorticks_off()
    axes.set(xlabel="Examples taught", ylabel="Dice")
    _legend(figure, axes)
    return figure


def confidence(results: Sequence[ControllerResult]) -> Figure:
    """The Dice of the surest parses, as ever more are kept."""
    figure, (axes,) = panels(1, 3.8)
    for result, style in zip(results, _styles(), strict=False):
        ranked = sorted(result.trials, key=lambda trial: -trial.confidence)
        kept = np.arange(1, len(ranked) + 1)
        means = 100 * np.cumsum([trial.scores.dice for trial in ranked]) / kept
        # The mean of the first few is mostly noise.
        shown = slice(len(ranked) // 20, None, max(1, len(ranked) // 200))
        axes.plot(100 * kept[shown] / len(ranked), means[shown], **style, label=result.controller)
    axes.set(xlabel="Share of parses kept, surest first (%)", ylabel="Dice", xlim=(0, 100))
    _legend(figure, axes)
    return figure


def principal_component(columns: Floats) -> Floats:
    """The rows' first principal component after standardising, signed to rise with the columns."""
    spread = columns.std(axis=0)
    standard = (columns - columns.mean(axis=0)) / np.where(spread > 1e-12, spread, 1)
    axis = np.linalg.svd(standard, full_matrices=False)[2][0]
    return np.asarray(standard @ (axis if axis.sum() >= 0 else -axis))


def _groups(result: ControllerResult) -> tuple[Sequence[Group], str]:
    return (result.blocks, "Block") if result.blocks else (result.bands, "Words in the sentence")


def _styles() -> "cycle[dict[str, Any]]":
    return cycle({"color": c, "linestyle": line} for line, c in product(("-", "--", ":"), COLOURS))


def _legend(figure: Figure, axes: Axes) -> None:
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower left", ncols=5)
