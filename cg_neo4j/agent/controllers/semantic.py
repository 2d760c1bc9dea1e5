"""Actions reused from similar episodes, for words that WordNet finds close (2.3.2 and 2.4)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cg_neo4j.agent.controllers.actions import KINDS, Candidates, Floats, Integers, TaggedWords
from cg_neo4j.agent.similarity import VectorSpace
from cg_neo4j.graph import WordGraph
from cg_neo4j.text import wordnet

EPISODES = 5
MAX_DISTANCE = 3.5
"""By equation 5: synonyms, a parent or child in a common sense, or siblings in the commonest."""

# The weight of a vote for every outcome, which keeps one faint likeness from seeming certain.
_DOUBT = 0.02


class _Alignment(NamedTuple):
    """For each word of a sentence, its counterpart in an episode, and a weight: 0 for none."""

    episode: Candidates
    drawn: Integers
    counterparts: Integers
    weights: Floats


class Semantic:
    """Lets the most similar episodes vote, and passes on words that have no counterpart in them.

    A vote weighs the episode's similarity over 1 + the words' distance.
    """

    def __init__(self, graphs: Sequence[WordGraph]):
        self._graphs = graphs
        self._space = VectorSpace(graph.text for graph in graphs)

    def kinds(self, sentence: TaggedWords) -> Floats:
        votes = np.zeros((len(sentence.words), len(KINDS)))
        for episode, _, counterparts, weights in self._alignments(sentence):
            votes[np.arange(len(votes)), episode.kinds[counterparts]] += weights
        return _shares(votes)

    def edges(self, candidates: Candidates) -> Floats:
        sources, targets = candidates.sources, candidates.targets
        votes = np.zeros((len(candidates), 2))
        for episode, drawn, counterparts, weights in self._alignments(candidates.sentence):
            # An episode says nothing of an edge that it could not have drawn.
            weights = weights * (episode.kinds[counterparts] == candidates.kinds)
            outcomes = drawn[counterparts[sources], counterparts[targets]]
            votes[np.arange(len(votes)), outcomes] += np.minimum(weights[sources], weights[targets])
        return _shares(votes)[:, 1]

    def _alignments(self, sentence: TaggedWords) -> Iterator[_Alignment]:
        for position, similarity in self._space.nearest(sentence.text, EPISODES):
            episode, chosen = Candidates.taught(self._graphs[position])
            drawn = np.zeros((len(episode.kinds),) * 2, np.intp)
            drawn[episode.sources, episode.targets] = chosen
            distances = _distances(sentence, episode.sentence)
            # Of equally close words, take the one at the most similar place in its sentence.
            places = (np.linspace(0, 1, count) for count in distances.shape)
            counterparts = (distances + 1e-3 * np.abs(np.subtract.outer(*places))).argmin(axis=1)
            yield _Alignment(episode, drawn, counterparts, similarity / (1 + distances.min(axis=1)))


def _distances(sentence: TaggedWords, episode: TaggedWords) -> Floats:
    """Equation 5 between all words of two sentences; infinite past `MAX_DISTANCE`."""
    ours, theirs = (
        list(zip(s.words, map(wordnet.part_of_speech, s.tags), strict=True))
        for s in (sentence, episode)
    )
    rows = {}
    for word, part in set(ours):
        row = np.full(len(theirs), np.inf)
        for at, (other, other_part) in enumerate(theirs):
            if word == other:
                row[at] = 0
            elif part and part == other_part:
                distance = wordnet.distance(word, other, part)
                if distance is not None and distance <= MAX_DISTANCE:
                    row[at] = distance
        rows[word, part] = row
    return np.array([rows[entry] for entry in ours])


def _shares(votes: Floats) -> Floats:
    total = votes.sum(axis=1, keepdims=True)
    return np.where(total > 0, (votes + _DOUBT) / (total + _DOUBT * votes.shape[1]), np.nan)
