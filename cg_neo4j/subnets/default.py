"""The default learner: small networks that score keywords, forms, the root and the edges."""

from collections.abc import Collection, Iterable, Sequence
from typing import Self

from cg_neo4j.graph.subnet import Subnet
from cg_neo4j.learning.arrays import Weights
from cg_neo4j.learning.descent import one_thread
from cg_neo4j.progress import Progress, silent
from cg_neo4j.subnets import committee, dictionary
from cg_neo4j.subnets.committee import Regimen
from cg_neo4j.subnets.decoding import Decoded, Odds, decode
from cg_neo4j.subnets.features import QueryFeatures
from cg_neo4j.subnets.learner import QueryExample, QueryLearner, examples_of
from cg_neo4j.subnets.lexicon import Lexicon, Names
from cg_neo4j.subnets.likelihood import Exercise, exercise
from cg_neo4j.subnets.query import Query, TokenTree
from cg_neo4j.text.encoder import OneThread
from cg_neo4j.text.queries import check_query

AFRESH = Regimen(batch=24, epochs=6, least_steps=60, rate=0.002)
ADAPTING = Regimen(batch=16, epochs=4, least_steps=1, rate=0.0015)
REHEARSED = 128
"""So many of the starter's queries keep a user's few examples from changing all other queries."""
DRILLS, MOST_REPEATS = 200, 12
"""Corrections share so many places in an epoch, and one takes at most so many."""


class DefaultLearner(QueryLearner):
    """It reads the full reader, and WordNet, which is downloaded at first use."""

    ADAPTS = True
    FAST = False

    @classmethod
    def _fitted(cls, examples: list[QueryExample], lexicon: Lexicon, progress: Progress) -> Weights:
        exercises = cls._exercises(examples, lexicon, progress)
        return committee.trained(committee.initial(), exercises, AFRESH, progress)

    def adapted(
        self, own: Collection[Subnet], starter: Collection[Subnet], progress: Progress = silent
    ) -> Self:
        """Go on from weights that the starter gave, with a user's own examples.

        A few corrections are drilled, and move the weights gently but all the way. Many examples
        would wear away what the starter taught, so they move the weights at least half the way,
        and further only if more of them than that disagree with it.
        """
        examples = examples_of(own, self.FAST)
        if not (count := len(examples)):
            return self
        rehearsed = examples_of(starter, self.FAST, REHEARSED + min(2 * count, REHEARSED))
        regimen = ADAPTING._replace(rate=ADAPTING.rate * min(0.5 + count / 1000, 1))
        with one_thread():
            exercises = self._exercises(examples + rehearsed, self.lexicon, progress)
            wrong = [e for e in exercises[:count] if committee.is_mistaken(self.weights, e)]
            repeats = min(DRILLS // max(len(wrong), 1), MOST_REPEATS)
            drill = exercises + wrong * max(repeats - 1, 0)
            weights = committee.trained(self.weights, drill, regimen, progress)
        if repeats <= 1:
            weights = committee.between(self.weights, weights, max(len(wrong) / count, 0.5))
        return type(self)(weights, self.lexicon)

    def odds(self, text: str) -> tuple[Odds, ...]:
        """The probabilities of each keyword that `parse` gives."""
        check_query(text)
        query = Query.of(text, self.FAST)
        return self._decoded(query).odds if query.has_words else ()

    def _tree(self, query: Query) -> TokenTree:
        return self._decoded(query).tree

    def _decoded(self, query: Query) -> Decoded:
        features = QueryFeatures(query, wordnet=not self.FAST)
        names = _names([features], self.lexicon)
        with OneThread():
            return decode(self.weights, features, names)

    @classmethod
    def _exercises(
        cls, examples: Sequence[QueryExample], lexicon: Lexicon, progress: Progress
    ) -> list[Exercise]:
        if not cls.FAST:
            dictionary.fetch(progress)
        described = [QueryFeatures(query, wordnet=not cls.FAST) for query, _ in examples]
        names = _names(described, lexicon)
        exercises = []
        for features, (_, tree) in zip(described, examples, strict=True):
            exercises.append(exercise(features, tree, names))
            progress("Reading the example queries", len(exercises), len(examples))
        return exercises


class FastLearner(DefaultLearner):
    """The same networks on the small reader, and without WordNet."""

    FAST = True


def _names(described: Iterable[QueryFeatures], lexicon: Lexicon) -> Names:
    if not lexicon.key:
        return {}
    return lexicon.names({phrase for features in described for phrase in features.phrases()})
