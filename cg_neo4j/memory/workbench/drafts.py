"""A parse as it is put before a teacher: with its words, its doubts and its version."""

from dataclasses import dataclass
from itertools import product
from statistics import fmean

from cg_neo4j.agent.agent import Agent
from cg_neo4j.agent.reader import reading_of
from cg_neo4j.extraction.accounts import Account, accounts
from cg_neo4j.graph import Graph, WordGraph
from cg_neo4j.graph.conceptual import Kind, Node
from cg_neo4j.graph.subnet import Subnet
from cg_neo4j.subnets.decoding import Odds
from cg_neo4j.text.tokens import Token, tokenize


@dataclass(frozen=True, slots=True)
class Draft:
    """`version` names the verdicts on the text that the drawing was made under.

    `token_probabilities` follows `tokens`. `edge_probabilities` follows a graph's edges, or for
    each keyword of a subnet is that of its parent. `note` says why a drawing is blank.
    """

    drawing: Graph | Subnet
    version: str
    tokens: tuple[Token, ...]
    token_probabilities: tuple[float, ...]
    edge_probabilities: tuple[float, ...] = ()
    replayed: bool = False
    confidence: float | None = None
    statements: tuple[Account, ...] = ()
    note: str | None = None


def blank(drawing: Graph | Subnet, version: str, note: str) -> Draft:
    tokens = tokenize(drawing.text)
    return Draft(drawing, version, tokens, (1.0,) * len(tokens), note=note)


def of_sentence(agent: Agent, text: str, version: str) -> Draft:
    proposal = agent.parse(text)
    reading, words = reading_of(agent, text, proposal), proposal.graph
    graph, groups = reading.graph, words.groups()
    edges = tuple(
        fmean(proposal.edge_probabilities[pair] for pair in product(groups[a], groups[b]))
        for a, b in graph.edges
    )
    return Draft(
        graph,
        version,
        words.tokens,
        proposal.kind_probabilities,
        edges,
        reading.replayed,
        proposal.confidence,
        accounts(reading, agent.fast),
    )


def tokens_of(subnet: Subnet) -> tuple[Token, ...]:
    """A query's tokens, cut at the keywords' borders as a sentence's are at its nodes'."""
    nodes = tuple(Node(n.label, Kind.CONCEPT, n.start, n.end) for n in subnet.nodes)
    return WordGraph.of(Graph(subnet.text, nodes)).tokens


def of_subnet(subnet: Subnet, version: str, odds: tuple[Odds, ...] | None) -> Draft:
    """A subnet with no `odds` is one that was taught."""
    tokens, nodes = tokens_of(subnet), subnet.nodes
    if odds is None:
        return Draft(subnet, version, tokens, (1.0,) * len(tokens), (1.0,) * len(nodes), True)
    sure = {
        at: float(chances.keyword * chances.forms[node.form])
        for node, chances in zip(subnet.nodes, odds, strict=True)
        for at in range(node.start, node.end)
    }
    probabilities = tuple(sure.get(token.start, 1.0) for token in tokens)
    return Draft(subnet, version, tokens, probabilities, tuple(float(o.position) for o in odds))
