"""An evaluation as one HTML page, which loads nothing and runs no script."""

import base64
import io
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

import jinja2
import matplotlib.style
from matplotlib.figure import Figure

from cg_neo4j.agent.controllers import neural
from cg_neo4j.agent.controllers.stages import taught_graphs
from cg_neo4j.agent.controllers.tables import Tables
from cg_neo4j.evaluation import figures, mined_figures
from cg_neo4j.evaluation.results import Evaluation
from cg_neo4j.evaluation.tables import tables
from cg_neo4j.formats import svg
from cg_neo4j.graph.words import canonical

WORST_PARSES = 10

_STYLE: dict[str, Any] = {
    "axes.axisbelow": True,
    "axes.edgecolor": "#9aa3ad",
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "font.size": 9,
    "grid.color": "#e8ebee",
    "legend.frameon": False,
    "lines.markersize": 4,
    # Ids are otherwise random, and the same evaluation should give the same file.
    "svg.hashsalt": "cgneo",
}


def dumps(evaluation: Evaluation) -> str:
    """The page. Its charts of one controller, and its worst parses, are the best controller's."""
    best = evaluation.best
    with matplotlib.style.context(["default", _STYLE]):
        charts = {name: _uri(figure) for name, figure in _charts(evaluation)}
    worst = [
        (trial, svg.dumps(canonical(trial.expected)), svg.dumps(trial.produced))
        for trial in best.worst(WORST_PARSES)
    ]
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    environment.filters["percent"] = lambda share, digits=1: f"{100 * share:.{digits}f}"
    template = files(__package__).joinpath("report.html").read_text(encoding="utf-8")
    return environment.from_string(template).render(
        evaluation=evaluation, best=best, tables=tables(evaluation), charts=charts, worst=worst
    )


def _charts(evaluation: Evaluation) -> Iterator[tuple[str, Figure]]:
    results, best, seed = evaluation.results, evaluation.best, evaluation.seed
    yield "dataset", figures.dataset(best)
    yield "accuracy", figures.accuracy(results, best)
    yield "complexity", figures.complexity(best)
    yield "confidence", figures.confidence(results)
    if best.curve:
        yield "learning", figures.learning(results)
    graphs = taught_graphs(evaluation.taught)
    mined = neural.samples(Tables(graphs), graphs, seed=seed, literal=True)
    if len(mined):
        yield "histograms", mined_figures.histograms(mined)
        yield "cloud", mined_figures.cloud(mined)
        yield "progression", mined_figures.progression(mined, seed)


def _uri(figure: Figure) -> str:
    image = io.BytesIO()
    unsigned = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    figure.savefig(image, format="svg", dpi=160, metadata=unsigned)
    return f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"
