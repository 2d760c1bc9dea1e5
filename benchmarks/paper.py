"""The 2018 paper's controllers on its corpus, and its networks with the tested sentences mined too.

python benchmarks/paper.py DATA [controllers] [leak]
"""

import subprocess
import sys
from pathlib import Path
from statistics import fmean

from scoring import chosen

from cg_neo4j.agent.controllers import PAPER_CASCADES, STAGES
from cg_neo4j.agent.controllers.cascade import Cascade
from cg_neo4j.agent.controllers.neural import Neural
from cg_neo4j.agent.controllers.tables import Tables
from cg_neo4j.evaluation.splits import by_folds
from cg_neo4j.formats.examples import load
from cg_neo4j.graph import WordGraph
from cg_neo4j.graph.metrics import compare


def controllers(corpus: Path) -> None:
    names = [f"--controller={name}" for name in (*STAGES, *PAPER_CASCADES)]
    subprocess.run([sys.executable, "-m", "cg_neo4j", "evaluate", corpus, *names], check=True)


def leak(corpus: Path) -> None:
    """Not a fair score: it shows one way of coming near the published figure."""
    gold = load([corpus]).graphs
    graphs = [WordGraph.of(graph) for graph in gold]
    tables = Tables(graphs)
    scores = []
    for taught, tested, _ in by_folds([graph.text for graph in gold], 5):
        leaky = Cascade({"neural": Neural(tables, [graphs[at] for at in taught], literal=True)})
        for at in tested:
            scores.append(compare(next(leaky.proposals(gold[at].text)).graph.graph(), gold[at]))
    for name in ("dice", "nodes", "edges"):
        print(f"With the leak, {name}: {100 * fmean(getattr(s, name) for s in scores):.2f}")


if __name__ == "__main__":
    options, figures = chosen(__doc__, {"controllers": controllers, "leak": leak})
    for figure in figures:
        figure(options.data / "news-graphs" / "graphs.jsonl")
