"""The report's charts of what was mined: the counterparts of the paper's figures 9 to 11."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy.spatial import ConvexHull, QhullError

from cg_neo4j.agent.controllers import network
from cg_neo4j.agent.controllers.network import Samples
from cg_neo4j.agent.controllers.neural import DISTANCE, TAG, WORD
from cg_neo4j.agent.controllers.tables import MAX_DISTANCE
from cg_neo4j.evaluation.figures import BLUE, RED, panels

_WORDS, _TAGS, _DISTANCE = "P(edge | words)", "P(edge | tags)", "Distance in words"
_PROBABILITY_BINS = np.linspace(0, 1, 21).tolist()
_DISTANCE_BINS = (np.arange(-MAX_DISTANCE, MAX_DISTANCE + 2) - 0.5).tolist()
_DISTANCE_TICKS = range(-MAX_DISTANCE, MAX_DISTANCE + 1, 5)
_CLOUD_POINTS = 4000


def histograms(samples: Samples) -> Figure:
    """Figure 9: the three mined values of the candidate edges, drawn and not."""
    figure, row = panels(3, 3)
    bins = _PROBABILITY_BINS, _PROBABILITY_BINS, _DISTANCE_BINS
    names = _WORDS, _TAGS, _DISTANCE
    for axes, values, edges, name in zip(row, _columns(samples), bins, names, strict=True):
        parts = [values[samples.drawn], values[~samples.drawn]]
        axes.hist(parts, edges, stacked=True, color=[BLUE, "#c4c9d0"], label=["drawn", "not drawn"])
        axes.set(xlabel=name, title=f"mean {values.mean():.2f}, deviation {values.std():.2f}")
    row[0].set(ylabel="Candidate edges")
    row[0].legend()
    return figure


def cloud(samples: Samples) -> Figure:
    """Figure 10: the candidates in space with the drawn ones' convex hull, and their surface."""
    figure = Figure(figsize=(10, 4.2), layout="constrained")
    space: Any = figure.add_subplot(1, 2, 1, projection="3d")
    points = np.column_stack(_columns(samples))
    shown, drawn = points[:_CLOUD_POINTS], samples.drawn[:_CLOUD_POINTS]
    for rows, colour, label in (~drawn, RED, "not drawn"), (drawn, BLUE, "drawn"):
        space.scatter(*shown[rows].T, s=5, color=colour, linewidths=0, label=label, rasterized=True)
    if (faces := _hull(points[samples.drawn])) is not None:
        for face in faces:
            space.plot(*face[[0, 1, 2, 0]].T, color=BLUE, alpha=0.2, linewidth=0.5)
    space.set(xlabel=_WORDS, ylabel=_TAGS, zlabel=_DISTANCE, zticks=_DISTANCE_TICKS)
    space.set_box_aspect(None, zoom=0.9)
    space.legend(loc="upper left", markerscale=3)

    surface = figure.add_subplot(1, 2, 2)
    _, tags, distances = _columns(samples)
    bins = [_DISTANCE_BINS, _PROBABILITY_BINS]
    seen = np.histogram2d(distances, tags, bins)[0]
    hits = np.histogram2d(distances, tags, bins, weights=samples.drawn.astype(float))[0]
    shares = hits / np.where(seen > 0, seen, np.nan)
    mesh = surface.pcolormesh(*bins, shares.T, vmin=0, vmax=1, rasterized=True)
    surface.set(xlabel=_DISTANCE, ylabel=_TAGS, xticks=_DISTANCE_TICKS)
    surface.grid(False)
    figure.colorbar(mesh, label="Share drawn")
    return figure


def progression(samples: Samples, seed: int) -> Figure:
    """Figure 11: what the network on tags answers, as it is given more samples."""
    sizes: Sequence[int] = sorted({max(1, len(samples) // share) for share in (100, 10, 1)})
    figure, row = panels(len(sizes), 3.1)
    steps = np.linspace(-1, 1, 81), np.linspace(0, 1, 41)
    distances, tags = np.meshgrid(*steps)
    for axes, size in zip(row, sizes, strict=True):
        part = samples[np.arange(size)]
        fitted = network.fit(Samples(part.inputs[:, TAG:], part.drawn, part.sentences), seed)
        chances = fitted(np.column_stack([tags.ravel(), distances.ravel()])).reshape(tags.shape)
        grid = distances * MAX_DISTANCE, tags, chances
        mesh = axes.pcolormesh(*grid, vmin=0, vmax=1, rasterized=True)
        if chances.min() < 0.5 < chances.max():
            axes.contour(*grid, levels=[0.5], colors="white", linewidths=1)
        axes.set(xlabel=_DISTANCE, title=f"{size:,} samples, {fitted.size} neurons")
        axes.grid(False)
    row[0].set(ylabel=_TAGS)
    figure.colorbar(mesh, ax=row, label="Probability of an edge")
    return figure


def _columns(samples: Samples) -> tuple[Any, Any, Any]:
    inputs = samples.inputs
    return inputs[:, WORD], inputs[:, TAG], inputs[:, DISTANCE] * MAX_DISTANCE


def _hull(points: Any) -> Any:
    """The hull's triangles, or None where the points are too few or too flat to have one."""
    try:
        return points[ConvexHull(points).simplices] if len(points) else None
    except QhullError:
        return None
