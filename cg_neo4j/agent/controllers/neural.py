"""Edges from two networks over the mined probabilities (sections 2.3.4 and 2.4)."""

from collections.abc import Sequence

import numpy as np

from cg_neo4j.agent.controllers import network
from cg_neo4j.agent.controllers.actions import Candidates, Floats, TaggedWords
from cg_neo4j.agent.controllers.network import Perceptron, Samples
from cg_neo4j.agent.controllers.probabilistic import Probabilistic
from cg_neo4j.agent.controllers.tables import MAX_DISTANCE, Tables
from cg_neo4j.agent.similarity import VectorSpace
from cg_neo4j.graph import WordGraph
from cg_neo4j.progress import Progress, silent

WORD, TAG, DISTANCE = range(3)
"""The columns of a network's inputs. The state's similarity, where it is used, comes last."""

MAX_SAMPLES = 30_960
"""As many as the paper mined. Equation 8 makes the cost of training grow with their square."""


class Neural:
    """One network for pairs of words that the tables know, and one, on tags, for the rest.

    Kinds come from the probabilities, as in the paper. `grown` sizes the networks by validation,
    `similarity` adds the state's similarity to their inputs, and `literal` lets a sample's own
    sentence count in its probabilities.
    """

    def __init__(
        self,
        tables: Tables,
        graphs: Sequence[WordGraph],
        *,
        seed: int = 0,
        grown: bool = False,
        similarity: bool = False,
        literal: bool = False,
        progress: Progress = silent,
    ):
        self._tables = tables
        self._space = VectorSpace(graph.text for graph in graphs) if similarity else None
        self._range = 0.0, 1.0
        task = "Training the networks"
        progress(task, 0, 2)
        found = samples(tables, graphs, seed=seed, literal=literal)
        if self._space and len(found):
            nearest = np.array(
                [self._space.similarity(graph.text, without=at) for at, graph in enumerate(graphs)]
            )
            self._range = float(nearest.min()), float(nearest.max())
            inputs = np.column_stack([found.inputs, self._scaled(nearest)[found.sentences]])
            found = Samples(inputs, found.drawn, found.sentences)
        by_tag = Samples(found.inputs[:, TAG:], found.drawn, found.sentences)
        by_word = found[~np.isnan(found.inputs[:, WORD])]
        self.tag_network: Perceptron | None = None
        self.word_network: Perceptron | None = None
        if len(by_tag):
            self.tag_network = network.fit(by_tag, seed, grown)
        progress(task, 1, 2)
        if len(by_word):
            self.word_network = network.fit(by_word, seed, grown)
        progress(task, 2, 2)

    def kinds(self, sentence: TaggedWords) -> Floats:
        return Probabilistic(self._tables).kinds(sentence)

    def edges(self, candidates: Candidates) -> Floats:
        if self.tag_network is None:
            return np.full(len(candidates), np.nan)
        inputs = _inputs(self._tables, candidates)
        if self._space:
            nearest = np.full(len(inputs), self._space.similarity(candidates.sentence.text))
            inputs = np.column_stack([inputs, self._scaled(nearest)])
        chances = self.tag_network(inputs[:, TAG:])
        if self.word_network:
            known = ~np.isnan(inputs[:, WORD])
            chances[known] = self.word_network(inputs[known])
        return chances

    def _scaled(self, similarities: Floats) -> Floats:
        """Min-max normalised by the range in training."""
        low, high = self._range
        return np.asarray((similarities.clip(low, high) - low) / (high - low or 1))


def samples(
    tables: Tables, graphs: Sequence[WordGraph], *, seed: int = 0, literal: bool = False
) -> Samples:
    """The graphs' candidate edges, or a random `MAX_SAMPLES` of them. An unknown `WORD` is NaN.

    Unless `literal`, each graph is taken out of the tables for its own samples. Most pairs of words
    occur once, so their probability would otherwise be the very label that is to be learned.
    """
    inputs, drawn = [np.empty((0, 3))], [np.empty(0, bool)]
    for graph in graphs:
        candidates, chosen = Candidates.taught(graph)
        inputs.append(_inputs(tables, candidates, None if literal else Tables([graph])))
        drawn.append(chosen)
    sentences = np.repeat(np.arange(len(graphs)), [len(chosen) for chosen in drawn[1:]])
    found = Samples(np.concatenate(inputs), np.concatenate(drawn), sentences)
    return found[np.random.RandomState(seed % 2**32).permutation(len(found))[:MAX_SAMPLES]]


def _inputs(tables: Tables, candidates: Candidates, without: Tables | None = None) -> Floats:
    words, tags = tables.word_edges(candidates), tables.tag_edges(candidates)
    if without:
        words, tags = words - without.word_edges(candidates), tags - without.tag_edges(candidates)
    by_tag = np.nan_to_num(tags.probabilities()[:, 0], nan=tables.edge_prior[0])
    distances = (candidates.distances / MAX_DISTANCE).clip(-1, 1)
    return np.column_stack([words.probabilities()[:, 0], by_tag, distances])
