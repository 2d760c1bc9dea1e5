"""The default learner: one network that scores keywords, forms, the root and the edges."""

import itertools
from collections.abc import Collection, Iterable, Sequence
from typing import ClassVar, Self

import numpy as np

from cg_neo4j.graph.subnet import Subnet
from cg_neo4j.progress import Progress, silent
from cg_neo4j.reader import analyse
from cg_neo4j.subnets import dictionary, network, training
from cg_neo4j.subnets.decoding import Decoded, Odds, decode
from cg_neo4j.subnets.features import QueryFeatures
from cg_neo4j.subnets.learner import QueryExample, QueryLearner, Weights, examples_of
from cg_neo4j.subnets.lexicon import Lexicon, Names
from cg_neo4j.subnets.query import Query, TokenTree
from cg_neo4j.subnets.vectors import Vectors
from cg_neo4j.text.encoder import OneThread
from cg_neo4j.text.queries import check_query

PASSES = 6
BATCH = 16
FEWEST_STEPS = 100
"""A few examples get more passes, so that the network has time to learn them."""
ADAPTING_PASSES = 4
ADAPTING_LIMIT = 1_500
"""The more of so many examples are a user's own, the fewer of the starter's are rehearsed."""


class DefaultLearner(QueryLearner):
    ADAPTS = True
    PRETRAINED: ClassVar[bool] = True
    """Whether it reads the full reader, and WordNet, which is downloaded at first use."""

    @classmethod
    def _fitted(cls, examples: list[QueryExample], lexicon: Lexicon, progress: Progress) -> Weights:
        exercises = cls._exercises(examples, lexicon, progress)
        first = exercises[0].problem
        start = network.initial(first.token_vectors.shape[1], first.pair_vectors.shape[1])
        passes = max(PASSES, FEWEST_STEPS // max(len(exercises) // BATCH, 1))
        return _trained(start, exercises, _schedule(range(len(exercises)), passes, 1.0), progress)

    def adapted(
        self, own: Collection[Subnet], starter: Collection[Subnet], progress: Progress = silent
    ) -> Self:
        """Go on from weights that the starter gave, with a user's own examples.

        They are drilled more often than the starter queries that are rehearsed beside them, and
        the fewer they are, the more gently the weights move.
        """
        examples = examples_of(own)
        if not examples:
            return self
        count = len(examples)
        rehearsed = examples_of(starter, min(2 * count + 128, max(ADAPTING_LIMIT - count, 128)))
        repeats = min(max(200 // count, 2), 12)
        drill = [*range(count)] * repeats + [*range(count, count + len(rehearsed))]
        schedule = _schedule(drill, ADAPTING_PASSES, pace=min(0.4 + count / 400, 1.0))
        with OneThread():
            exercises = self._exercises(examples + rehearsed, self.lexicon, progress)
            weights = _trained(self.weights, exercises, schedule, progress)
        return type(self)(weights, self.lexicon)

    def odds(self, text: str) -> tuple[Odds, ...]:
        """The probabilities of each keyword that `parse` gives."""
        check_query(text)
        query = Query.of(text)
        return self._decoded(query).odds if query.has_words else ()

    def _tree(self, query: Query) -> TokenTree:
        return self._decoded(query).tree

    def _decoded(self, query: Query) -> Decoded:
        description = QueryFeatures(query, self.PRETRAINED)
        names = _names([description], self.lexicon)
        with OneThread():
            return decode(self.weights, description, self._vectors(query), names)

    @classmethod
    def _vectors(cls, query: Query) -> Vectors:
        return Vectors.of(query) if cls.PRETRAINED else Vectors.none(query)

    @classmethod
    def _exercises(
        cls, examples: Sequence[QueryExample], lexicon: Lexicon, progress: Progress
    ) -> list[training.Exercise]:
        if cls.PRETRAINED:
            dictionary.fetch(progress)
            analyse([query.text for query, _ in examples])  # quicker together
        descriptions = [QueryFeatures(query, cls.PRETRAINED) for query, _ in examples]
        names = _names(descriptions, lexicon)
        exercises = []
        for description, (query, tree) in zip(descriptions, examples, strict=True):
            vectors = cls._vectors(query)
            exercises.append(training.exercise(description, tree, vectors, names))
            progress("Reading the example queries", len(exercises), len(examples))
        return exercises


class FastLearner(DefaultLearner):
    """The same network without the full reader and WordNet."""

    PRETRAINED = False


def _names(descriptions: Iterable[QueryFeatures], lexicon: Lexicon) -> Names:
    if not lexicon.key:
        return {}
    return lexicon.names({phrase for described in descriptions for phrase in described.phrases()})


def _schedule(drill: Sequence[int], passes: int, pace: float) -> network.Schedule:
    """Shuffled passes over `drill`, which lists positions among the exercises."""
    random = np.random.default_rng(0)
    batches = max(len(drill) // BATCH, 1)
    shuffles = (random.permutation(drill) for _ in range(passes))
    steps = [batch.tolist() for order in shuffles for batch in np.array_split(order, batches)]
    return network.Schedule(steps, pace)


def _trained(
    start: Weights,
    exercises: Sequence[training.Exercise],
    schedule: network.Schedule,
    progress: Progress,
) -> Weights:
    done = itertools.count(1)

    def gradient(chosen: Sequence[int], outputs: network.Floats) -> network.Floats:
        progress("Learning query subnets", next(done), len(schedule.steps))
        return training.gradient([exercises[at] for at in chosen], outputs)

    return network.trained(start, [exercise.problem for exercise in exercises], schedule, gradient)
