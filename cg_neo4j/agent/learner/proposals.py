"""From a parse, which is arrays over words, to each sentence's graph over its tokens."""

from collections.abc import Iterator, Sequence

import numpy as np

from cg_neo4j.agent.controller import Proposal
from cg_neo4j.agent.learner.decoding import Parse, expected_dice
from cg_neo4j.agent.learner.model import SentenceScores
from cg_neo4j.agent.learner.pairs import KINDS, LEFT_OUT
from cg_neo4j.graph import WordGraph
from cg_neo4j.learning.layout import Layout
from cg_neo4j.text.tokens import Token


def blank(text: str, tokens: tuple[Token, ...]) -> Proposal:
    """The one proposal for a text without words."""
    graph = WordGraph(text, tokens, (None,) * len(tokens), frozenset())
    return Proposal(graph, 1.0, (1.0,) * len(tokens), {}, {})


def proposed(
    texts: Sequence[str], tokens: Sequence[tuple[Token, ...]], scores: SentenceScores, parse: Parse
) -> Iterator[Proposal]:
    words, positions = scores.words.layout, scores.words.positions
    sure = scores.kinds[words.items, parse.labels]
    whole = Layout([len(own) for own in tokens])
    places = whole.starts.take(words.group) + positions
    labels, certainty = np.full(len(whole.items), LEFT_OUT), np.ones(len(whole.items))
    labels[places], certainty[places] = parse.labels, sure
    kinds = tuple([KINDS[label] for label in labels.tolist()])
    probabilities = tuple(certainty.tolist())

    sources, targets = parse.edges.sources[parse.drawn], parse.edges.targets[parse.drawn]
    likelihoods = parse.edges.probabilities[parse.drawn]
    ends = zip(positions.take(sources).tolist(), positions.take(targets).tolist(), strict=True)
    edges = list(zip(ends, likelihoods.tolist(), strict=True))
    drawn = Layout(np.bincount(words.group.take(sources), minlength=len(texts)))

    confidences, sizes = expected_dice(scores.kinds, sure, parse, words), words.sizes.tolist()
    for at, (own, own_edges) in enumerate(zip(whole.slices(), drawn.slices(), strict=True)):
        joined = dict(edges[own_edges])
        graph = WordGraph(texts[at], tokens[at], kinds[own], frozenset(joined))
        deciders = {"learner": sizes[at] + len(joined)}
        yield Proposal(graph, confidences[at], probabilities[own], joined, deciders)
