"""posNet and nfCRF, which see parts of speech and no forms. The paper only cites them."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from cg_neo4j.graph.subnet import Form, Span
from cg_neo4j.learning.arrays import Weights
from cg_neo4j.progress import Progress
from cg_neo4j.subnets.learner import QueryExample, QueryLearner
from cg_neo4j.subnets.lexicon import Lexicon
from cg_neo4j.subnets.paper import crf
from cg_neo4j.subnets.paper.chunker import INSIDE, LABELS, OUTSIDE, START
from cg_neo4j.subnets.paper.words import content_words
from cg_neo4j.subnets.query import Query, TokenTree


class PosNet(QueryLearner):
    """Nouns, verbs, adjectives and numbers are keywords, and a run of like nouns is one."""

    @classmethod
    def _fitted(cls, examples: list[QueryExample], lexicon: Lexicon, progress: Progress) -> Weights:
        return {}

    def _tree(self, query: Query) -> TokenTree:
        spans: list[Span] = []
        kinds = [tag.removesuffix("S") for tag in query.tags]
        for at in content_words(query):
            # A verb that opens a query is the request itself, as in "Find ...".
            if not kinds[at].startswith(("NN", "JJ", "CD", "VB") if at else ("NN", "JJ", "CD")):
                continue
            if spans and spans[-1][1] == at and kinds[at - 1] == kinds[at] in ("NN", "NNP"):
                spans[-1] = spans[-1][0], at + 1
            else:
                spans.append((at, at + 1))
        return _joined(query, spans)


class NoFormCrf(QueryLearner):
    """nfCRF: a shallow parser that finds the keywords from a window of tags."""

    @classmethod
    def _fitted(cls, examples: list[QueryExample], lexicon: Lexicon, progress: Progress) -> Weights:
        labels = [[OUTSIDE] * len(query) for query, _ in examples]
        for row, (_, tree) in zip(labels, examples, strict=True):
            for start, end in tree.spans:
                row[start:end] = [START] + [INSIDE] * (end - start - 1)
        prior = np.zeros((len(LABELS), len(LABELS)))
        return crf.fitted([_windows(query) for query, _ in examples], labels, prior, rounds=0)

    def _tree(self, query: Query) -> TokenTree:
        spans: list[Span] = []
        for at, label in enumerate(self._field.labels(_windows(query))):
            if label == INSIDE and spans and spans[-1][1] == at:
                spans[-1] = spans[-1][0], at + 1
            elif label != OUTSIDE:
                spans.append((at, at + 1))
        return _joined(query, spans)

    @cached_property
    def _field(self) -> crf.Field:
        return crf.Field(self.weights)


def _windows(query: Query) -> list[list[str]]:
    """At each token, the runs of up to three tags within two places of it."""
    tags = ("none", "none", *query.tags, "none", "none")
    shapes = [(start, end) for start in range(5) for end in range(start + 1, min(start + 3, 5) + 1)]
    return [
        [f"{start} {' '.join(tags[at + start : at + end])}" for start, end in shapes]
        for at in range(len(query))
    ]


def _joined(query: Query, spans: Sequence[Span]) -> TokenTree:
    """The first name is the root, else the last noun.

    An adjective hangs from the next noun, and any other keyword from the nearest one towards the
    root that is no adjective. Forms are read off the tags, only so that the result is a subnet.
    """
    tags = [query.tags[end - 1] for _, end in spans]
    nouns = [at for at, tag in enumerate(tags) if tag.startswith("NN")]
    root = next((at for at in nouns if tags[at].startswith("NNP")), nouns[-1] if nouns else 0)
    heads = [at for at, tag in enumerate(tags) if at == root or not tag.startswith("JJ")]

    def parent(node: int) -> int | None:
        if node == root:
            return None
        if node not in heads:
            return next((at for at in nouns if at > node), root)
        return heads[heads.index(node) + (1 if node < root else -1)]

    forms = (
        Form.RELATION
        if tag[0] == "V"
        else Form.CLASS
        if tag[0] == "J" or tag == "NNS"
        else Form.UNIT
        for tag in tags
    )
    return TokenTree(tuple(spans), tuple(forms), tuple(map(parent, range(len(spans)))))
