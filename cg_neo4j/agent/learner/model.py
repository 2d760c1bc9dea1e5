"""The fitted parts together: from a sentence to the probabilities of its kinds and edges."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cg_neo4j.agent.learner.decoding import NO_EDGES, Edges
from cg_neo4j.agent.learner.features import Tokens, Vocabulary, Words
from cg_neo4j.agent.learner.finetuning import TunedEncoder
from cg_neo4j.agent.learner.kinds import KindModel
from cg_neo4j.agent.learner.network import Network, rows_of
from cg_neo4j.agent.learner.pairs import candidates
from cg_neo4j.learning.arrays import Floats, sigmoid, softmax
from cg_neo4j.text.encoder import OneThread, Span
from cg_neo4j.text.tokens import Token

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


class Tuned(NamedTuple):
    """A fine-tuned encoder, and the network that reads its vectors beside the reader's."""

    encoder: TunedEncoder
    network: Network


@dataclass(frozen=True)
class Model:
    """A weighted mean of logits. The network has a `share` of a word's, the kind model the rest."""

    vocabulary: Vocabulary
    kinds: KindModel
    network: Network
    share: float
    tuned: Tuned | None = None

    def scores(self, sentences: Sequence[Tokens]) -> SentenceScores:
        """For sentences that have words. Each one's scores are those that it has alone."""
        words = self.vocabulary.words(sentences)
        rows, rest = rows_of(words), 1 - TUNED_SHARE * bool(self.tuned)
        with OneThread():
            states = self.network.states(rows, words.vectors)
            logits = self.network.kinds(states)
            logits *= self.share
            logits += self.kinds.logits(words) * (1 - self.share)
            logits *= rest
            voices = [(self.network, states, rest)]
            if self.tuned:
                encoder, network = self.tuned
                own = [encoder.vectors(s.analysis.text, word_spans(s.tokens)) for s in sentences]
                states = network.states(rows, np.hstack([words.vectors, np.concatenate(own)]))
                logits += network.kinds(states) * TUNED_SHARE
                voices.append((network, states, TUNED_SHARE))
        logits += _UNTAUGHT * (1 - self.kinds.weights["taught"])

        def edges_of(labels: list[int]) -> Edges:
            if (pairs := candidates(np.array(labels), words)) is None:
                return NO_EDGES
            total = np.zeros(len(pairs.sources), np.float32)
            with OneThread():
                for network, states, share in voices:
                    total += network.edges(states, pairs)[:, 0] * (share * _EDGE_TRUST)
            word_of = pairs.views[:, 0]
            return Edges(word_of.take(pairs.sources), word_of.take(pairs.targets), sigmoid(total))

        kinds = self.kinds.conditioned(softmax(logits), words.layout)
        return SentenceScores(words, kinds, edges_of)


def word_spans(tokens: Sequence[Token]) -> tuple[Span, ...]:
    return tuple([(token.start, token.end) for token in tokens if token.is_word])
