"""formNet: chunk a query, label its words with forms, and join them into a tree."""

from functools import cached_property
from typing import ClassVar

import numpy as np

from cg_neo4j.graph.subnet import Form
from cg_neo4j.learning.arrays import Weights
from cg_neo4j.progress import Progress
from cg_neo4j.subnets.learner import QueryExample, QueryLearner
from cg_neo4j.subnets.lexicon import Lexicon, Names
from cg_neo4j.subnets.paper import chunker, crf, networker, seeds
from cg_neo4j.subnets.paper.words import content_words, stem
from cg_neo4j.subnets.query import FORMS, Query, TokenTree

NO_FORM = len(FORMS)
"""The label of a word that is neither a stop word nor a keyword, such as "find"."""
ROUNDS = 2
"""Of feature induction."""


class FormNet(QueryLearner):
    CHUNKS: ClassVar[bool] = True

    @classmethod
    def _fitted(cls, examples: list[QueryExample], lexicon: Lexicon, progress: Progress) -> Weights:
        weights = {**networker.fitted([tree for _, tree in examples]), **chunker.fitted(examples)}
        names = lexicon.names({word for query, _ in examples for word in query.words})
        labelled = [_forms(example) for example in examples]
        seen = (
            (name.centrality, form)
            for (query, _), forms in zip(examples, labelled, strict=True)
            for at, form in forms.items()
            if (name := names.get(query.words[at])) and not name.is_property
        )
        weights["thresholds"] = np.array(seeds.thresholds(seen))
        partial = cls(weights, lexicon)
        sequences, labels = [], []
        for done, ((query, _), forms) in enumerate(zip(examples, labelled, strict=True), 1):
            sequences.append(partial._observed(query, partial._chunked(query), names))
            found = (forms.get(at) for at in content_words(query))
            labels.append([NO_FORM if form is None else FORMS.index(form) for form in found])
            progress("Reading the example queries", done, len(examples))
        prior = np.zeros((NO_FORM + 1, NO_FORM + 1))
        prior[:NO_FORM, :NO_FORM] = weights["form_weights"]
        return {**weights, **crf.fitted(sequences, labels, prior, ROUNDS)}

    def _tree(self, query: Query) -> TokenTree:
        chunked = self._chunked(query)
        labels = self._field.labels(self._observed(query, chunked, self.lexicon.names(query.words)))
        chunks = chunker.numbers(chunked)
        words = [
            networker.ChunkNode((at, at + 1), FORMS[label], chunks[at])
            for at, label in zip(content_words(query), labels, strict=True)
            if label != NO_FORM
        ]
        return networker.network(query, networker.collapsed(words), self.weights)

    def _chunked(self, query: Query) -> list[int]:
        return self._chunker.labels(query) if self.CHUNKS else [chunker.INSIDE] * len(query)

    def _observed(self, query: Query, chunked: list[int], names: Names) -> list[list[str]]:
        """The atomic tests of section 4.3.2 that hold at each word."""
        stems, tags = (*map(stem, query.words), "none"), (*query.tags, "none")
        lower, upper = self.weights["thresholds"].tolist()
        return [
            [
                f"word {stems[at]}",
                f"next {stems[at + 1]}",
                f"previous {stems[at - 1]}",
                f"tag {tags[at]}",
                f"next-tag {tags[at + 1]}",
                f"previous-tag {tags[at - 1]}",
                f"chunk {chunked[at]}",
                f"seed {seeds.seed(word, tags[at], names.get(word), (lower, upper))}",
            ]
            for at in content_words(query)
            for word in [query.words[at]]
        ]

    @cached_property
    def _chunker(self) -> chunker.Chunker:
        return chunker.Chunker(self.weights)

    @cached_property
    def _field(self) -> crf.Field:
        return crf.Field(self.weights)


class NoChunks(FormNet):
    """noChnk: formNet with the whole query as one chunk."""

    CHUNKS = False


def _forms(example: QueryExample) -> dict[int, Form]:
    """The form of each token that is in a keyword."""
    spans, forms, _ = example.tree
    return {at: form for span, form in zip(spans, forms, strict=True) for at in range(*span)}
