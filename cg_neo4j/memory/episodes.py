"""A sentence's episode, with the value of each action and the evidence for it."""

from dataclasses import dataclass

from cg_neo4j.agent.agent import REWARD
from cg_neo4j.agent.episode import Episode, Shift
from cg_neo4j.agent.mining import EdgeCounts, KindCounts
from cg_neo4j.graph import WordGraph
from cg_neo4j.memory.explaining import Explanation
from cg_neo4j.text.tokens import Token


@dataclass(frozen=True, slots=True)
class Step:
    """One action: "concept", "relation" or "omit" for a token, or an "edge" from it to `target`.

    `q` is its value in a rewarded episode. An edge has the evidence of the two phrases that it
    joins. An article or a mark inside a taught phrase has none.
    """

    action: str
    token: int
    target: int | None
    q: float
    probability: float | None = None
    tag: str | None = None
    word_counts: KindCounts | EdgeCounts | None = None
    tag_counts: KindCounts | EdgeCounts | None = None


def steps(explanation: Explanation) -> tuple[tuple[Token, ...], list[Step]]:
    """The tokens of an explained graph, and the actions that build it from them."""
    graph = WordGraph.of(explanation.graph)
    episode = Episode.of(graph)
    words = {word.start: word for word in explanation.words}
    edges = {(edge.source, edge.target): edge for edge in explanation.edges}
    node_of = {token: node for node, group in enumerate(graph.groups()) for token in group}
    found = []
    for action, q in zip(episode.actions, episode.q_values(REWARD), strict=True):
        if isinstance(action, Shift):
            did = str(action.kind or "omit"), action.token, None, q
            if word := words.get(graph.tokens[action.token].start):
                found.append(
                    Step(*did, word.probability, word.tag, word.word_counts, word.tag_counts)
                )
            else:
                found.append(Step(*did))
        else:
            edge = edges[node_of[action.source], node_of[action.target]]
            evidence = edge.probability, None, edge.word_counts, edge.tag_counts
            found.append(Step("edge", action.source, action.target, q, *evidence))
    return graph.tokens, found
