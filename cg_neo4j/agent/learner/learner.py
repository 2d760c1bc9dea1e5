"""The learner as its callers see it: fit, propose, save and load."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import ClassVar, Self

import numpy as np
from threadpoolctl import threadpool_limits

from cg_neo4j.agent.controller import Example, Proposal
from cg_neo4j.agent.learner import decoding, training, weights
from cg_neo4j.agent.learner.decoding import NO_EDGES, Edges
from cg_neo4j.agent.learner.features import NOTATION_ROW, Vocabulary
from cg_neo4j.agent.learner.network import Network, Settings, neighbours, sigmoid, softmax
from cg_neo4j.agent.learner.pairs import KINDS, candidates
from cg_neo4j.agent.learner.tape import Floats, Operations, Weights
from cg_neo4j.errors import EmptyMemoryError, UsageError
from cg_neo4j.graph import Kind, WordGraph
from cg_neo4j.progress import Progress, silent
from cg_neo4j.text.encoder import Encoder, Span
from cg_neo4j.text.tokens import Token, tokenize

DEFAULT = Settings()
FAST = Settings()


class Learner:
    """A `Controller` that was fitted to examples."""

    VERSION: ClassVar[str] = "1"

    def __init__(self, vocabulary: Vocabulary, fitted: Weights, settings: Settings, starter: bool):
        self._vocabulary, self._weights, self._settings = vocabulary, fitted, settings
        self._starter = starter
        self._network = Network(fitted, Operations(), settings)
        self._encoder = Encoder.load() if "vectors" in fitted else None

    @classmethod
    def fit(
        cls,
        examples: Sequence[Example],
        *,
        fast: bool = False,
        encoder: str | None = None,
        progress: Progress = silent,
    ) -> Self:
        """Learn from a set of examples. Their order and their repeats make no difference."""
        if encoder is not None:
            raise UsageError("a fine-tuned encoder is not available yet")
        ordered = sorted({each for each in examples if each.graph.words}, key=_order)
        if not ordered:
            raise EmptyMemoryError("there is no example to learn from", remedy="Teach one first.")
        settings = FAST if fast else DEFAULT
        if not fast:
            Encoder.load(progress)
        vocabulary = Vocabulary.of(each.graph.tokens for each in ordered)
        with threadpool_limits(1, "blas"):
            lessons = []
            for each in ordered:
                graph = each.graph
                vectors = None if fast else _remembered(graph.text, _spans(graph.tokens))
                lessons.append(training.lesson(each, vocabulary, vectors))
                progress("Reading examples", len(lessons), len(ordered))
            fitted = training.train(lessons, len(vocabulary), settings, progress)
        return cls(vocabulary, fitted, settings, all(each.starter for each in ordered))

    def proposals(self, text: str) -> Iterator[Proposal]:
        """Distinct graphs on `tokenize(text)`, best first; all but the first are made on demand."""
        tokens = tokenize(text)
        positions, features, counts = self._vocabulary.words(tokens)
        if not positions:
            graph = WordGraph(text, tokens, (None,) * len(tokens), frozenset())
            yield Proposal(graph, 1.0, (1.0,) * len(tokens), {}, {})
            return
        if self._starter:
            features[NOTATION_ROW] = Vocabulary.STARTER
        vectors = self._encoder.vectors(text, _spans(tokens)) if self._encoder else None
        states = self._network.states(features, vectors, neighbours(len(positions)))
        kinds = softmax(self._network.kinds(states))

        def edges_of(labels: list[int]) -> Edges:
            if (pairs := candidates(labels, counts)) is None:
                return NO_EDGES
            word_of = pairs.views[:, 0]
            probabilities = sigmoid(self._network.edges(states, pairs)[:, 0])
            return Edges(word_of.take(pairs.sources), word_of.take(pairs.targets), probabilities)

        for parse in decoding.parses(kinds, edges_of):
            yield _proposal(text, tokens, positions, kinds, parse)

    def save(self, path: Path | str) -> None:
        """Write one file, which `load` reads."""
        header = {
            "version": self.VERSION,
            "features": self._vocabulary.names,
            "settings": asdict(self._settings),
            "starter": self._starter,
        }
        weights.write(Path(path), header, self._weights)

    @classmethod
    def load(cls, path: Path | str) -> Self:
        """Raises `WeightsError` for a file that is missing, damaged or of another `VERSION`."""
        header, arrays = weights.read(Path(path))
        if header["version"] != cls.VERSION:
            raise weights.WeightsError("another version fitted these weights", place=str(path))
        settings = Settings(**header["settings"])
        return cls(Vocabulary(header["features"]), arrays, settings, header["starter"])


def _order(example: Example) -> tuple[object, ...]:
    graph = example.graph
    kinds = [KINDS.index(kind) for kind in graph.kinds]
    return graph.text, graph.tokens, kinds, sorted(graph.edges), example.starter


def _spans(tokens: Sequence[Token]) -> tuple[Span, ...]:
    return tuple([(token.start, token.end) for token in tokens if token.is_word])


@lru_cache(4096)
def _remembered(text: str, spans: tuple[Span, ...]) -> Floats:
    """An example's vectors, kept for the next fit. Parsed text is seldom seen twice, and is not."""
    return Encoder.load().vectors(text, spans)


def _proposal(
    text: str, tokens: tuple[Token, ...], positions: list[int], kinds: Floats, parse: decoding.Parse
) -> Proposal:
    labels, edges, drawn = parse
    sure = kinds[np.arange(len(labels)), labels]
    token_kinds: list[Kind | None] = [None] * len(tokens)
    probabilities = [1.0] * len(tokens)
    for at, label, probability in zip(positions, labels, sure.tolist(), strict=True):
        token_kinds[at], probabilities[at] = KINDS[label], probability
    sources, targets, likelihoods = (field.take(drawn).tolist() for field in edges)
    joined = {
        (positions[source], positions[target]): likelihood
        for source, target, likelihood in zip(sources, targets, likelihoods, strict=True)
    }
    return Proposal(
        WordGraph(text, tokens, tuple(token_kinds), frozenset(joined)),
        decoding.expected_dice(kinds, sure, parse),
        tuple(probabilities),
        joined,
        {"learner": len(labels) + len(joined)},
    )
