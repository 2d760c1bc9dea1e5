"""Why a sentence's graph and its statements came out as they did."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from itertools import product
from math import prod
from statistics import mean

from cg_neo4j.agent.mining import EdgeCounts, KindCounts, tagged, word_name
from cg_neo4j.agent.reader import reading_of
from cg_neo4j.agent.similarity import VectorSpace
from cg_neo4j.entities.mending import analysed
from cg_neo4j.extraction.accounts import Account, Related, accounts, related
from cg_neo4j.extraction.documents import gather
from cg_neo4j.formats import records
from cg_neo4j.graph import Graph, Kind
from cg_neo4j.memory.parsing import Parser
from cg_neo4j.schemas.explaining import SchemaEvidence, evidence
from cg_neo4j.store import examples, statistics
from cg_neo4j.store.database import Database
from cg_neo4j.store.rejections import without_rejected

NEAREST = 3


@dataclass(frozen=True, slots=True)
class WordEvidence:
    """The probability of a word's kind, and how the examples drew that word and its tag."""

    word: str
    start: int
    tag: str
    kind: Kind | None
    probability: float
    word_counts: KindCounts
    tag_counts: KindCounts


@dataclass(frozen=True, slots=True)
class EdgeEvidence:
    """An edge's probability, and the counts of its word pairs and tag pairs, added up."""

    source: int
    target: int
    probability: float
    word_counts: EdgeCounts
    tag_counts: EdgeCounts


@dataclass(frozen=True, slots=True)
class NearExample:
    graph: Graph
    similarity: float
    starter: bool


@dataclass(frozen=True, slots=True)
class Explanation:
    """`node_probabilities` follows `graph.nodes`, and `edges` follows `graph.edges`."""

    graph: Graph
    confidence: float
    replayed: bool
    deciders: Mapping[str, int]
    node_probabilities: tuple[float, ...]
    words: tuple[WordEvidence, ...]
    edges: tuple[EdgeEvidence, ...]
    nearest: tuple[NearExample, ...]
    statements: tuple[Account, ...]
    schema: SchemaEvidence | None = None
    relations: tuple[Related, ...] = ()

    def record(self) -> records.Record:
        """The graph's JSON record, with the evidence beside it."""
        nearest = [
            records.of_graph(near.graph) | {"similarity": near.similarity, "starter": near.starter}
            for near in self.nearest
        ]
        return records.of_graph(self.graph) | {
            "confidence": self.confidence,
            "replayed": self.replayed,
            "deciders": dict(self.deciders),
            "node_probabilities": self.node_probabilities,
            "word_evidence": [asdict(word) for word in self.words],
            "edge_evidence": [asdict(edge) for edge in self.edges],
            "nearest": nearest,
            "statements": [asdict(statement) for statement in self.statements],
            "relations": [each._asdict() for each in self.relations],
            "schema": self.schema and asdict(self.schema),
        }


def explain(db: Database, parser: Parser, text: str) -> Explanation:
    agent = parser.agent(text)
    proposal = agent.parse(text)
    reading = reading_of(agent, text, proposal)
    parsed, groups = proposal.graph, proposal.graph.groups()
    graph = reading.graph
    names, tags = [word_name(token.text) for token in parsed.tokens], tagged([parsed])[0]
    counts = statistics.among(db, names, tags)
    words = [
        WordEvidence(
            parsed.tokens[at].text,
            parsed.tokens[at].start,
            tags[at],
            parsed.kinds[at],
            proposal.kind_probabilities[at],
            counts.words.kinds[names[at]],
            counts.tags.kinds[tags[at]],
        )
        for at in parsed.words
    ]
    edges = []
    for source, target in graph.edges:
        pairs = list(product(groups[source], groups[target]))
        edges.append(
            EdgeEvidence(
                source,
                target,
                mean(proposal.edge_probabilities[pair] for pair in pairs),
                _total([counts.words.edges[p] for p in {(names[a], names[b]) for a, b in pairs}]),
                _total([counts.tags.edges[p] for p in {(tags[a], tags[b]) for a, b in pairs}]),
            )
        )
    schema, [analysis] = parser.schema(), analysed([text], fast=parser.fast)
    read = gather(
        text,
        [(0, reading)],
        fast=parser.fast,
        with_relations=True,
        analyses=[analysis],
        schema=schema,
    )
    read = without_rejected(db, read)
    return Explanation(
        graph,
        proposal.confidence,
        reading.replayed,
        proposal.deciders,
        tuple(prod(proposal.kind_probabilities[at] for at in group) for group in groups),
        tuple(words),
        tuple(edges),
        _nearest(db, text),
        accounts(reading, agent.fast),
        evidence(schema, analysis, read) if schema else None,
        related(read),
    )


def _total(counts: list[EdgeCounts]) -> EdgeCounts:
    return EdgeCounts(*map(sum, zip(*((c.seen, c.drawn, c.distance) for c in counts), strict=True)))


def _nearest(db: Database, text: str) -> tuple[NearExample, ...]:
    texts = examples.texts(db)
    keys = list(texts)
    return tuple(
        NearExample(examples.graph_of(lesson), similarity, lesson.starter)
        for position, similarity in VectorSpace(texts.values()).nearest(text, NEAREST)
        for lesson in examples.SENTENCES.active(db, [keys[position]])
    )
