"""From sentences to readings: the agent's graphs, and the statements that follow from them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from cg_neo4j.agent.agent import POLICY, Agent
from cg_neo4j.agent.controller import Proposal
from cg_neo4j.entities import mending
from cg_neo4j.errors import InputError
from cg_neo4j.extraction.statements import derive
from cg_neo4j.graph import Graph, WordGraph
from cg_neo4j.graph.readings import Reading
from cg_neo4j.reader import Analysis

CHUNK = 32
"""How many sentences are parsed together. With more, the arrays outgrow the processor's cache."""


T = TypeVar("T")
Analysed = tuple[Reading, Analysis]


def chunks(texts: Iterable[T]) -> Iterator[list[T]]:
    stream = iter(texts)
    while chunk := list(islice(stream, CHUNK)):
        yield chunk


def read(agent: Agent, texts: Sequence[str]) -> list[Reading]:
    """A sentence that is refused gives an empty reading with the reason."""
    return [reading for reading, _ in analysed(agent, texts)]


def analysed(agent: Agent, sentences: Sequence[str | Reading]) -> list[Analysed]:
    """As `read`, with the analyses. A sentence that is given as a reading keeps its graph."""
    texts = [each for each in sentences if isinstance(each, str)]
    parses = iter(zip(texts, agent.parse_all(texts), strict=True))
    given = [_bare(*next(parses)) if isinstance(each, str) else (each, None) for each in sentences]
    analyses = mending.analysed(
        ["" if one.error else one.text for one, _ in given], fast=agent.fast
    )
    return [
        (_stated(reading, graph, analysis), analysis)
        for (reading, graph), analysis in zip(given, analyses, strict=True)
    ]


def reading_of(agent: Agent, text: str, parse: Proposal | InputError) -> Reading:
    reading, graph = _bare(text, parse)
    return replace(reading, statements=derive(graph, fast=agent.fast)) if graph else reading


def _bare(text: str, parse: Proposal | InputError) -> tuple[Reading, WordGraph | None]:
    """A reading that has no statements yet, and the graph that they follow from."""
    if isinstance(parse, InputError):
        return Reading(Graph(text), 0.0, error=str(parse)), None
    replayed = POLICY in parse.deciders
    return Reading(parse.graph.graph(), parse.confidence, replayed=replayed), parse.graph


def _stated(reading: Reading, graph: WordGraph | None, analysis: Analysis) -> Reading:
    if reading.error:
        return reading
    return replace(reading, statements=derive(graph or WordGraph.of(reading.graph), analysis))
