"""Builds a cascade from its stages' names and the examples."""

from collections import defaultdict
from collections.abc import Sequence

from cg_neo4j.agent.controller import Example
from cg_neo4j.agent.controllers.actions import Stage
from cg_neo4j.agent.controllers.baselines import ChainRule, Random
from cg_neo4j.agent.controllers.cascade import Cascade
from cg_neo4j.agent.controllers.neural import Neural
from cg_neo4j.agent.controllers.probabilistic import Bayes, Probabilistic
from cg_neo4j.agent.controllers.semantic import Semantic
from cg_neo4j.agent.controllers.tables import Tables
from cg_neo4j.graph import Kind, WordGraph
from cg_neo4j.progress import Progress
from cg_neo4j.text import wordnet


def cascade(
    names: Sequence[str], examples: Sequence[Example], seed: int, progress: Progress
) -> Cascade:
    """Fit the stages. As in section 6.4, what all of them leave open is decided at random."""
    graphs = taught_graphs(examples)
    tables = Tables(graphs)

    def stage(name: str) -> Stage:
        match name:
            case "random":
                return Random(tables, seed)
            case "chain":
                return ChainRule(tables)
            case "probabilistic":
                return Probabilistic(tables)
            case "bayes":
                return Bayes(tables)
            case "semantic":
                wordnet.load(progress)
                return Semantic(graphs)
        return Neural(
            tables,
            graphs,
            seed=seed,
            grown=name == "neural-grown",
            similarity=name == "neural-similarity",
            literal=name == "neural-literal",
            progress=progress,
        )

    return Cascade({name: stage(name) for name in dict.fromkeys([*names, "random"])})


def taught_graphs(examples: Sequence[Example]) -> list[WordGraph]:
    """The distinct graphs to learn from, in an order of their own.

    A bundled example is dropped if the user taught its sentence, or taught one of its words and
    never with the kind that it has there.
    """
    own = {example.graph for example in examples if not example.starter}
    texts = {graph.text for graph in own}
    kinds: defaultdict[str, set[Kind | None]] = defaultdict(set)
    for graph in own:
        for at in graph.words:
            kinds[graph.tokens[at].text.lower()].add(graph.kinds[at])

    def agrees(graph: WordGraph) -> bool:
        taught = ((graph.kinds[at], kinds.get(graph.tokens[at].text.lower())) for at in graph.words)
        return graph.text not in texts and all(not seen or kind in seen for kind, seen in taught)

    bundled = {example.graph for example in examples if example.starter and agrees(example.graph)}
    return sorted(
        own | bundled,
        key=lambda g: (g.text, g.tokens, [kind or "" for kind in g.kinds], sorted(g.edges)),
    )
