"""`memory.subnets`: teaching query subnets, and parsing queries with what was taught."""

from __future__ import annotations

import threading
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from cg_neo4j.formats.records import Record
from cg_neo4j.formats.subnets import of_subnet
from cg_neo4j.graph.readings import Link
from cg_neo4j.graph.subnet import Subnet
from cg_neo4j.memory import starter as bundled
from cg_neo4j.memory import weights
from cg_neo4j.progress import Progress, silent
from cg_neo4j.store import lessons
from cg_neo4j.store import subnets as queries
from cg_neo4j.store.database import Database, Row
from cg_neo4j.store.lessons import Taught
from cg_neo4j.subnets.lexicon import NO_LEXICON, Lexicon, Name, Names
from cg_neo4j.subnets.methods import Method
from cg_neo4j.text.queries import check_query
from cg_neo4j.text.tokens import digest

if TYPE_CHECKING:
    from cg_neo4j.kb.base import KnowledgeBase
    from cg_neo4j.subnets.decoding import Odds
    from cg_neo4j.subnets.learner import QueryLearner

NEAREST = 3
#: The bundled weights still serve a starter of which some queries were corrected or forgotten.
_MOSTLY = 0.5


@dataclass(frozen=True, slots=True)
class NearQuery:
    subnet: Subnet
    similarity: float
    starter: bool


@dataclass(frozen=True, slots=True)
class SubnetExplanation:
    """`odds` follows `subnet.nodes`. A subnet that was `replayed`, as it was taught, has none."""

    subnet: Subnet
    replayed: bool
    odds: tuple[Odds, ...]
    nearest: tuple[NearQuery, ...]

    def record(self) -> Record:
        record = of_subnet(self.subnet)
        for node, odds in zip(record["nodes"], self.odds, strict=False):
            node["keyword_probability"] = round(odds.keyword, 4)
            node["form_probabilities"] = {f.value: round(p, 4) for f, p in odds.forms.items()}
            node["position_probability"] = round(odds.position, 4)
        nearest = [
            of_subnet(n.subnet) | {"similarity": round(n.similarity, 4), "starter": n.starter}
            for n in self.nearest
        ]
        return record | {"replayed": self.replayed, "nearest": nearest}


class Subnets:
    """`find_links` gives a text's links to the knowledge base `kb`."""

    def __init__(
        self,
        database: Database,
        home: Path,
        kb: KnowledgeBase,
        find_links: Callable[[str], Iterable[Link]],
        progress: Progress = silent,
    ):
        self._db, self._home, self._kb = database, home, kb
        self._find_links, self._progress = find_links, progress
        self._learners: dict[Method, tuple[str, QueryLearner]] = {}
        self._seen: tuple[Row, queries.QueryFingerprint] | None = None
        self._fitting = threading.Lock()

    def teach(self, subnets: Iterable[Subnet], starter: bool = False) -> Taught:
        """Learn subnets, which replay from now on. The starter never replaces a user's own."""
        taught = [queries.lesson_of(subnet, starter) for subnet in subnets]
        return lessons.teach(self._db, queries.QUERIES, taught, self._progress)

    def undo(self, text: str) -> bool:
        """Bring back what a query's subnet replaced, if anything. False if it was not taught."""
        return lessons.undo(self._db, queries.QUERIES, queries.key_of(text))

    def forget(self, texts: Iterable[str], dry_run: bool = False) -> list[Subnet]:
        """Remove every version that was taught for these queries, and give them."""
        wanted = dict.fromkeys(map(queries.key_of, texts))
        dropped = lessons.forget(self._db, queries.QUERIES, wanted, dry_run)
        return [queries.subnet_of(lesson) for lesson in dropped]

    def count(self) -> int:
        return queries.count(self._db)

    def stream(self) -> Iterator[tuple[str, Subnet]]:
        """Each taught subnet that is in force, with its id."""
        return ((stored.id, stored.subnet) for stored in queries.everything(self._db))

    def exported(self, links: bool) -> Iterator[tuple[queries.Stored, tuple[Link, ...]]]:
        """`stream` with the `links` of the user's own subnets, if wanted and a base is loaded.

        Linking the starter's thousands would add a minute to every export.
        """
        links = links and bool(self._kb.fingerprint())
        for stored in queries.everything(self._db):
            yield stored, self.links(stored.subnet) if links and not stored.starter else ()

    def links(self, subnet: Subnet) -> tuple[Link, ...]:
        """The links from a subnet's query to the knowledge base that touch one of its keywords."""
        return tuple(
            link
            for link in (self._find_links(subnet.text) if subnet.nodes else ())
            if any(link.start < node.end and node.start < link.end for node in subnet.nodes)
        )

    def parse(self, text: str, method: str = Method.DEFAULT) -> Subnet:
        """A query's subnet: the taught one, else the method's. Over 100 words is refused."""
        chosen = Method.named(method)
        return self._taught(text) or self._fitted(chosen).parse(text)

    def explain(self, text: str, fast: bool = False) -> SubnetExplanation:
        """A query's subnet, with each keyword's probabilities and the nearest taught queries."""
        from cg_neo4j.agent.similarity import VectorSpace
        from cg_neo4j.subnets.default import DefaultLearner

        taught = self._taught(text)
        texts = queries.texts(self._db)
        keys = list(texts)
        nearest = tuple(
            NearQuery(stored.subnet, similarity, stored.starter)
            for position, similarity in VectorSpace(texts.values()).nearest(text, NEAREST)
            for stored in queries.by_key(self._db, [keys[position]])
        )
        if taught:
            return SubnetExplanation(taught, True, (), nearest)
        learner = self._fitted(Method.FAST if fast else Method.DEFAULT)
        assert isinstance(learner, DefaultLearner)
        return SubnetExplanation(learner.parse(text), False, learner.odds(text), nearest)

    def lexicon(self) -> Lexicon:
        """The loaded knowledge base, as the learners see it."""

        def names(phrases: Collection[str]) -> Names:
            found = self._kb.lookup(phrases).items()
            return {phrase: Name(*facts) for phrase, facts in found if any(facts)}

        key = self._kb.fingerprint()
        return Lexicon(key, names) if key else NO_LEXICON

    def fit(self, method: str = Method.DEFAULT) -> QueryLearner:
        """The learner of the present examples and base, from the cache if it is there."""
        chosen = Method.named(method)
        self.prepare()
        return self._fitted(chosen)

    def prepare(self) -> None:
        """Take the starter if no query was taught, unless it was forgotten."""
        bundled.provide(self._db, queries.QUERIES, self._progress)

    def _fitted(self, method: Method) -> QueryLearner:
        with self._fitting:
            while True:
                try:
                    return self._learner(method)
                except weights.Outrun:
                    self._seen = None

    def _fingerprint(self) -> queries.QueryFingerprint:
        stamp = queries.stamp(self._db)
        if self._seen is None or self._seen[0] != stamp:
            self._seen = stamp, queries.fingerprint(self._db)
        return self._seen[1]

    def _learner(self, method: Method) -> QueryLearner:
        from cg_neo4j.subnets import prefitted
        from cg_neo4j.subnets.learner import VERSION

        kind, lexicon, taught = method.learner(), self.lexicon(), self._fingerprint()
        load = partial(kind.load, lexicon=lexicon)

        def fit() -> QueryLearner:
            stored = list(queries.everything(self._db))
            if queries.fingerprint(self._db) != taught:
                raise weights.Outrun
            own, starter = (
                [s.subnet for s in stored if s.starter is flag] for flag in (False, True)
            )
            if not (kind.ADAPTS and starter):
                return kind.fit(own + starter, lexicon, self._progress)
            # The starter's weights are kept too, so that a new example costs only the adapting.
            name, key = f"subnets-{method}-starter", digest(taught.starter, lexicon.key, VERSION)
            first = partial(kind.fit, starter, lexicon, self._progress)
            base = prefitted.standing_for(method, starter, lexicon, _MOSTLY)
            base = base or weights.cached(self._home, name, key, load, first)
            return base.adapted(own, starter, self._progress)

        key = digest(*taught, lexicon.key, VERSION)
        if method not in self._learners or self._learners[method][0] != key:
            name = f"subnets-{method}"
            if learner := None if taught.own else prefitted.load(method, taught.starter):
                weights.drop(self._home, name)
            else:
                learner = weights.cached(self._home, name, key, load, fit)
            self._learners[method] = key, learner
        return self._learners[method][1]

    def _taught(self, text: str) -> Subnet | None:
        check_query(text)
        self.prepare()
        return queries.replayed(self._db, text)
