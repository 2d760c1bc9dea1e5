"""The fitted parts together: from a sentence to the probabilities of its kinds and edges."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from cg_neo4j.agent.learner.decoding import NO_EDGES, Edges
from cg_neo4j.agent.learner.features import Tokens, Vocabulary, Words
from cg_neo4j.agent.learner.finetuning import TunedEncoder
from cg_neo4j.agent.learner.kinds import KindModel
from cg_neo4j.agent.learner.network import Network
from cg_neo4j.agent.learner.pairs import candidates
from cg_neo4j.learning.arrays import Floats, sigmoid, softmax
from cg_neo4j.text.encoder import OneThread, Span
from cg_neo4j.text.tokens import Token

#: The networks' part in a word's logits. The kind model has the rest.
NETWORK_SHARE = 0.2
#: The part of a fine-tuned encoder's network, in the logits of kinds and of edges.
TUNED_SHARE = 0.8
#: A network is surer of its edges than it should be on sentences that it has not seen.
_EDGE_TRUST = 0.75
#: Added to the logit of a label that no example had. Only a late proposal gives it.
_UNTAUGHT = -12.0


class SentenceScores(NamedTuple):
    """The words, their labels' probabilities, and the edges for any labels."""

    words: Words
    kinds: Floats
    edges_of: Callable[[list[int]], Edges]


class Model:
    """A weighted mean of logits. With a `tuned` encoder, the last network is the one on it."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        kinds: KindModel,
        networks: Sequence[Network],
        tuned: TunedEncoder | None,
    ):
        self.vocabulary, self.kinds, self.networks = vocabulary, kinds, networks
        self.tuned = tuned
        extra = [] if tuned is None else [TUNED_SHARE]
        rest, count = 1 - sum(extra), len(networks) - len(extra)
        self._edge_shares = [_EDGE_TRUST * share for share in [rest / count] * count + extra]
        self._kind_shares = [rest * NETWORK_SHARE / count] * count + extra
        self._own_share = rest * (1 - NETWORK_SHARE)
        self._floor = _UNTAUGHT * (1 - kinds.weights["taught"])

    def scores(self, sentences: Sequence[Tokens]) -> SentenceScores:
        """For sentences that have words. Each one's scores are those that it has alone."""
        words = self.vocabulary.words(sentences)
        windows = words.layout.neighbours()
        inputs = [words.vectors] * len(self.networks)
        if tuned := self.tuned:
            own = [tuned.vectors(each.analysis.text, word_spans(each.tokens)) for each in sentences]
            inputs[-1] = np.concatenate(own)
        states = []
        with OneThread():
            logits = self.kinds.logits(words) * self._own_share + self._floor
            for network, given, share in zip(self.networks, inputs, self._kind_shares, strict=True):
                states.append(network.states(words.features, given, windows))
                logits += network.kinds(states[-1]) * share

        def edges_of(labels: list[int]) -> Edges:
            if (pairs := candidates(np.array(labels), words)) is None:
                return NO_EDGES
            total = np.zeros(len(pairs.sources), np.float32)
            with OneThread():
                for network, own, share in zip(
                    self.networks, states, self._edge_shares, strict=True
                ):
                    total += network.edges(own, pairs)[:, 0] * share
            word_of = pairs.views[:, 0]
            return Edges(word_of.take(pairs.sources), word_of.take(pairs.targets), sigmoid(total))

        return SentenceScores(
            words, self.kinds.conditioned(softmax(logits), words.layout), edges_of
        )


def word_spans(tokens: Sequence[Token]) -> tuple[Span, ...]:
    return tuple([(token.start, token.end) for token in tokens if token.is_word])
