"""A sentence's episode, with the value of each action and the evidence for it."""

from dataclasses import dataclass

from cg_neo4j.agent.agent import REWARD
from cg_neo4j.agent.episode import Episode, Shift
from cg_neo4j.agent.mining import EdgeCounts, KindCounts, tagged, word_name
from cg_neo4j.graph import WordGraph
from cg_neo4j.memory.explaining import Explanation
from cg_neo4j.store import statistics
from cg_neo4j.store.database import Database
from cg_neo4j.text.tokens import Token


@dataclass(frozen=True, slots=True)
class Step:
    """One action: "concept", "relation" or "omit" for a token, or an "edge" from it to `target`.

    `q` is its value in a rewarded episode. An edge has the probability of the two phrases that it
    joins, and the counts of its own two words. An article or a mark in a taught phrase has none.
    """

    action: str
    token: int
    target: int | None
    q: float
    probability: float | None = None
    tag: str | None = None
    word_counts: KindCounts | EdgeCounts | None = None
    tag_counts: KindCounts | EdgeCounts | None = None


def steps(db: Database, explanation: Explanation) -> tuple[tuple[Token, ...], list[Step]]:
    """The tokens of an explained graph, and the actions that build it from them."""
    graph = WordGraph.of(explanation.graph)
    episode = Episode.of(graph)
    words = {word.start: word for word in explanation.words}
    edges = {(edge.source, edge.target): edge for edge in explanation.edges}
    node_of = {token: node for node, group in enumerate(graph.groups()) for token in group}
    names, tags = [word_name(token.text) for token in graph.tokens], tagged([graph])[0]
    counts = statistics.among(db, names, tags)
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
            a, b = action
            mined = counts.words.edges[names[a], names[b]], counts.tags.edges[tags[a], tags[b]]
            probability = edges[node_of[a], node_of[b]].probability
            found.append(Step("edge", a, b, q, probability, None, *mined))
    return graph.tokens, found
