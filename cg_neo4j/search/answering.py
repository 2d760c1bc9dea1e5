"""Answering one question: routes through the graph, then spans if need be, and one ranker."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from cg_neo4j.entities.stems import keywords
from cg_neo4j.graph.subnet import Subnet
from cg_neo4j.search import ranker
from cg_neo4j.search.answers import Result, ranked
from cg_neo4j.search.candidates import Routed
from cg_neo4j.search.excerpts import Excerpt, fitted, likeliest
from cg_neo4j.search.features import JudgedRoute
from cg_neo4j.search.passages import Searcher
from cg_neo4j.search.question import Question
from cg_neo4j.search.ranker import Candidate
from cg_neo4j.search.reading import SKIMMED_WORDS, Readers
from cg_neo4j.search.spans import extracted
from cg_neo4j.search.stance import stated
from cg_neo4j.search.starts import AskedBase
from cg_neo4j.search.walking import Walk
from cg_neo4j.store.answers import Lookups

PASSAGES = 4
#: A route of the other origin adds its answers if it takes every word and is likelier than not.
_SECOND_WORTH = 0.5


class Inquiry:
    """One question's candidates. Without `readers` there are no spans."""

    def __init__(
        self,
        subnet: Subnet,
        lookups: Lookups,
        searcher: Searcher,
        base: AskedBase | None,
        readers: Readers | None,
    ):
        self.question = Question(subnet)
        self._lookups, self._base, self._readers = lookups, base, readers
        self._rarities = searcher.rarities(keywords(subnet.text)) if self.question.content else {}
        self.passages = (
            searcher.search(subnet.text, PASSAGES, fast=not readers) if self._rarities else []
        )

    @cached_property
    def _excerpts(self) -> list[Excerpt]:
        return likeliest(self.question, self.passages, self._rarities)

    def routes(self) -> list[Candidate]:
        if not self.question.content:
            return []
        best = [one.sentence.id for one in fitted(self._excerpts, SKIMMED_WORDS)[0]]
        pool = stated(self._lookups.sentences(best)) if self._rarities else None
        walk = Walk(self.question, self._lookups, self._base, pool)
        routes = walk.routes()
        named = {s.head for one in routes for s in one.edges if s.features.get("edge exact")}
        found = (Routed(JudgedRoute(self.question, route, walk.kinds, named)) for route in routes)
        return [candidate for candidate in found if candidate.features]

    @property
    def is_readable(self) -> bool:
        """Whether the reading models have something to read. They cannot say yes or no."""
        is_open = self.question.asks != "whether" or self.question.has("or")
        return bool(self._readers and self._excerpts) and is_open

    @contextmanager
    def reading(self) -> Iterator[Callable[[], Sequence[Candidate]]]:
        """What gives the spans. The models may read meanwhile, until the block ends."""
        if not (self._readers and self.is_readable):
            yield list
            return
        with self._readers.ahead(self.question.text, self._excerpts) as answers:
            yield lambda: extracted(self.question, answers(), self._lookups)

    def result(self, graph: bool = True) -> Result:
        """The best candidate's answers. Without the `graph`, only spans are candidates.

        The documents and the base may both be right, so each is weighed against no answer alone.
        """
        with self.reading() as spans:
            routes = self.routes() if graph else []
            text, base = (
                [one for one in routes if one.origin == origin] for origin in ("text", "base")
            )
            choices = [ranker.choice(ranker.beside(text, None)), ranker.choice(base)]
            settled = (ranker.is_settled(one.candidates, one.worth) for one in choices if one)
            if self.is_readable and not any(settled):
                choices[0] = ranker.choice(ranker.beside(text, spans()))
        able = sorted(filter(None, choices), key=lambda one: -one.worth)
        chosen = able[:1] + [
            one
            for one in able[1:]
            if one.worth >= _SECOND_WORTH
            and isinstance(one.first, Routed)
            and not one.first.unchecked
        ]
        given = [candidate for one in chosen for candidate in one.candidates]
        return Result(
            self.question.subnet,
            tuple(ranked(answer for one in chosen for answer in one.answers)),
            chosen[0].first.unchecked if chosen else (),
            bool(chosen) and (self._lookups.truncated or any(one.truncated for one in given)),
            tuple(one.query() for one in given),
        )
