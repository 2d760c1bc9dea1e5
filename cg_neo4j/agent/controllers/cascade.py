"""Gives each action to the first stage that can decide it, and ranks the graphs that result."""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import ClassVar

import numpy as np

from cg_neo4j.agent.controller import Proposal
from cg_neo4j.agent.controllers.actions import (
    KINDS,
    Candidates,
    Floats,
    Integers,
    Stage,
    TaggedWords,
)
from cg_neo4j.graph import Kind, WordGraph
from cg_neo4j.text.tokens import tokenize

# No action is ruled out, since a user may reject every parse that the counts allow.
_FLOOR = 1e-4


@dataclass(frozen=True, slots=True)
class _Decisions:
    """The probabilities of some actions, and the number of the stage that gave each."""

    probabilities: Floats
    stages: Integers


@dataclass(frozen=True, slots=True)
class Cascade:
    """Named stages in order of preference. The last must decide whatever it is asked."""

    stages: Mapping[str, Stage]
    fast: ClassVar[bool] = True

    def proposals(self, text: str) -> Iterator[Proposal]:
        """Every graph on the text's words, in order of regret.

        A graph's regret is the log probability that its actions lose against the likeliest ones.
        Its confidence is the probability of the likeliest kinds, less that loss.
        """
        sentence = TaggedWords.of(text, tokenize(text))
        shape = (len(sentence.words), len(KINDS))
        nodes = self._decide(lambda stage: stage.kinds(sentence), shape)
        best = float(nodes.probabilities.max(axis=1).prod())
        streams = (
            self._drawings(Candidates.of(sentence, kinds), nodes, best, regret)
            for regret, kinds in _labellings(nodes.probabilities)
        )
        return _merged(streams)

    def _decide(self, ask: Callable[[Stage], Floats], shape: tuple[int, ...]) -> _Decisions:
        probabilities = np.full(shape, np.nan)
        stages = np.full(shape[0], -1, np.intp)
        for number, stage in enumerate(self.stages.values()):
            if (stages >= 0).all():
                break
            answer = ask(stage)
            taken = (stages < 0) & ~np.isnan(answer).reshape(shape[0], -1).any(axis=1)
            probabilities[taken], stages[taken] = answer[taken], number
        return _Decisions(probabilities.clip(_FLOOR, 1 - _FLOOR), stages)

    def _drawings(
        self, candidates: Candidates, nodes: _Decisions, best: float, regret: float
    ) -> Iterator[tuple[float, Proposal]]:
        """The graphs that have these kinds, in order of regret."""
        sentence, names = candidates.sentence, list(self.stages)
        kinds: list[Kind | None] = [None] * len(sentence.tokens)
        sureness = [1.0] * len(sentence.tokens)
        for word, at in enumerate(sentence.positions):
            kinds[at] = KINDS[candidates.kinds[word]]
            sureness[at] = float(nodes.probabilities[word, candidates.kinds[word]])
        edges = self._decide(lambda stage: stage.edges(candidates), (len(candidates),))
        chances = edges.probabilities
        positions = np.array(sentence.positions, np.intp)
        for cost, changed in cheapest_subsets(np.abs(np.log(chances / (1 - chances)))):
            drawn = chances > 0.5
            drawn[changed] = ~drawn[changed]
            sources = positions[candidates.sources[drawn]].tolist()
            targets = positions[candidates.targets[drawn]].tolist()
            pairs = zip(sources, targets, strict=True)
            probabilities = dict(zip(pairs, chances[drawn].tolist(), strict=True))
            graph = WordGraph(
                sentence.text, sentence.tokens, tuple(kinds), frozenset(probabilities)
            )
            tally = Counter(np.append(nodes.stages, edges.stages[drawn]).tolist())
            deciders = {names[number]: tally[number] for number in sorted(tally)}
            confidence = best * math.exp(-regret - cost)
            proposal = Proposal(graph, confidence, tuple(sureness), probabilities, deciders)
            yield regret + cost, proposal


def cheapest_subsets(costs: Floats) -> Iterator[tuple[float, list[int]]]:
    """Every subset of the positions of some costs, none negative, in order of its total."""
    yield 0.0, []
    order = np.argsort(costs, kind="stable")
    ranked = costs[order].tolist()
    heap: list[tuple[float, tuple[int, ...]]] = [(ranked[0], (0,))] if ranked else []
    while heap:
        total, subset = heapq.heappop(heap)
        yield total, order[list(subset)].tolist()
        # Each subset arises once: from adding the next dearer member, or moving on to it.
        if (following := subset[-1] + 1) < len(ranked):
            step = ranked[following] - ranked[subset[-1]]
            heapq.heappush(heap, (total + ranked[following], (*subset, following)))
            heapq.heappush(heap, (total + step, (*subset[:-1], following)))


def _labellings(probabilities: Floats) -> Iterator[tuple[float, Integers]]:
    """Every choice of a kind for each word, in order of regret."""
    best = probabilities.argmax(axis=1)
    words, others = np.nonzero(np.arange(len(KINDS)) != best[:, None])
    costs = np.log(probabilities[words, best[words]] / probabilities[words, others])
    for regret, changed in cheapest_subsets(costs):
        if len(set(words[changed].tolist())) == len(changed):
            kinds = best.copy()
            kinds[words[changed]] = others[changed]
            yield regret, kinds


def _merged(streams: Iterator[Iterator[tuple[float, Proposal]]]) -> Iterator[Proposal]:
    """Merge sorted streams whose first items are sorted too, opening each only when it is due."""
    heap: list[tuple[float, int, Proposal, Iterator[tuple[float, Proposal]], bool]] = []
    arrival = count()

    def advance(stream: Iterator[tuple[float, Proposal]], first: bool) -> None:
        if item := next(stream, None):
            heapq.heappush(heap, (item[0], next(arrival), item[1], stream, first))

    advance(next(streams), True)
    while heap:
        _, _, proposal, stream, first = heapq.heappop(heap)
        yield proposal
        advance(stream, False)
        if first and (following := next(streams, None)):
            advance(following, True)
