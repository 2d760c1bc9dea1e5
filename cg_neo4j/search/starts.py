"""Where routes start: at the resources, the terms and the classes that a question names."""

from collections.abc import Callable, Iterator, Sequence
from math import log
from typing import NamedTuple

from cg_neo4j.entities.keys import name_key, term_key
from cg_neo4j.linking.mentions import Spot
from cg_neo4j.search import wording
from cg_neo4j.search.answers import Triple
from cg_neo4j.search.ontology import Ontology
from cg_neo4j.search.question import Places, Question
from cg_neo4j.search.routes import CypherClause, Route, RouteStep, Thing, Trail
from cg_neo4j.store.answers import MAX_EDGES, Lookups

_RESOURCES = 8
_LEAST_LINK, _SURE_LINK = 0.003, 0.5
#: All members of a class are fetched only for a question of so few words, or to compare them.
_FEW_WORDS = 3
_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"


class AskedBase(NamedTuple):
    """The knowledge base: its ontology, the question's mentions, and the IRIs of whole names."""

    ontology: Ontology
    mentions: Sequence[Spot]
    named: Callable[[Sequence[str]], dict[str, str]]


class Starts:
    """`names` has a route from each resource, and from the terms of each phrase.

    `terms` has the words that name each term, and `narrower` the terms that they are the head of.
    """

    def __init__(
        self, question: Question, lookups: Lookups, base: AskedBase | None, has_text: bool
    ):
        self._question, self._lookups = question, lookups
        self._ontology = base.ontology if base else None
        self.terms: dict[str, Places] = {}
        self.narrower: list[str] = []
        self._linked = list(self._resources(base.mentions)) if base else []
        self._named = list(self._phrases()) if has_text else []
        self.names = self._linked + self._named

    def groups(self) -> list[Route]:
        """The routes from several things at once."""
        both = [*self._either(self._linked, "resources"), *self._either(self._named, "terms")]
        return both + self._members()

    def classes(self) -> Iterator[Route]:
        """What the base says that a thing is, if that is all that a question names."""
        for route in self._linked:
            [thing] = route.first
            is_bare = self._question.content <= route.taken
            if is_bare and self._question.asks in ("who", "what", "list"):
                triples = (self._typing(thing, iri) for iri in sorted(thing.classes))
                trails = [Trail(Thing(one.labels[2], one.object), (one,)) for one in triples]
                features = {"class of a thing": 1}
                step = RouteStep(
                    "hop", frozenset(), None, 0, features, (CypherClause("classes"),), "base"
                )
                yield from [route.extended(step, trails)] if trails else ()

    def _resources(self, mentions: Sequence[Spot]) -> Iterator[Route]:
        options = [
            (one, words)
            for mention in mentions
            if (words := self._question.within(mention.start, mention.end))
            for one in mention.candidates
            if one.kind == "thing" and one.confidence >= _LEAST_LINK
        ]
        options = sorted(options, key=lambda option: -option[0].confidence)[:_RESOURCES]
        classes = self._lookups.classes_of(one.iri for one, _ in options)
        for (iri, chance, _, label, *_), words in options:
            thing = Thing(label or iri, iri, None, classes.get(iri, ()))
            features = {"link": log(chance), "link chance": chance}
            yield self._route(words, [thing], "resources", features)

    def _phrases(self) -> Iterator[Route]:
        question = self._question
        phrases = {question.within(*node.span) for node in question.subnet.nodes}
        phrases |= set(map(frozenset, question.names))
        phrases |= {frozenset([at]) for at in question.content if not question.words[at].is_verb}
        sure = (r for r in self._linked[::-1] if r.steps[0].features["link chance"] > _SURE_LINK)
        iris = {route.taken: route.iris for route in sure}
        wanted = sorted(filter(None, phrases | set(iris)), key=sorted)
        found = self._lookups.terms([(self._keys(words), iris.get(words, [])) for words in wanted])
        for words, (terms, narrower) in zip(wanted, found, strict=True):
            self.narrower += narrower
            if things := self._meant(words, list(map(Thing.of_term, terms))):
                self.terms |= {t.id: words | self.terms.get(t.id, words) for t in things}
                yield self._route(words, things, "terms", {"start at a term": 1})

    def _meant(self, words: Places, things: list[Thing]) -> list[Thing]:
        """Apple is not apples: where there are both, a capital chooses the name."""
        is_name = self._question.words[max(words)].is_name
        return [thing for thing in things if bool(thing.type) == is_name] or things

    def _keys(self, words: Places) -> list[str]:
        phrase, word = self._question.phrase(words), self._question.words[max(words)]
        if word.is_name:
            return [name_key(phrase)]
        others = wording.synonyms(word) if len(words) == 1 else ()
        return sorted({name_key(phrase), term_key(phrase), *others})

    def _route(
        self, words: Places, things: Sequence[Thing], clause: str, features: dict[str, float]
    ) -> Route:
        promise = len(words & self._question.content) + 0.5 * features.get("link", 0)
        ids = {"ids" if clause == "terms" else "iris": [thing.id for thing in things]}
        step = RouteStep(
            "start", words, max(words), promise, features, (CypherClause(clause, ids),)
        )
        return Route((step,), list(map(Trail, things)), (), things)

    def _either(self, names: Sequence[Route], clause: str) -> Iterator[Route]:
        """One start for both sides of "Which is older, Ada or Bo?"."""
        best = sorted(names, key=lambda route: -route.promise)
        for at, word in enumerate(self._question.words if self._question.comparison else ()):
            before = [route for route in best if max(route.taken) == at - 1]
            after = [route for route in best if min(route.taken) in (at + 1, at + 2)]
            if word.key == "or" and before and after:
                a, b = before[0], after[0]
                yield self._route(
                    a.taken | b.taken, [*a.first, *b.first], clause, {"start at both": 1}
                )

    def _members(self) -> list[Route]:
        """A start from all things of a class, where no name gives a better one."""
        question, focus, ontology = self._question, self._question.focus, self._ontology
        has_name = any(question.words[at].is_name for at in question.content)
        is_plain = len(question.content) <= _FEW_WORDS or question.comparison
        if not ontology or focus is None or has_name or not is_plain:
            return []
        for words in (question.content & {focus - 1, focus}, frozenset([focus])):
            if classes := ontology.classes_named(question.phrase(words)):
                things = (
                    Thing(label or ontology.label(iri), iri, None, [class_])
                    for iri, label, class_ in self._lookups.members(classes)
                )
                trails = [Trail(one, (self._typing(one, *one.classes),)) for one in things]
                clauses = (CypherClause("members", {"classes": classes}),)
                step = RouteStep("start", words, focus, 1, {"start at a class": 1}, clauses, "base")
                return [Route((step._replace(truncated=len(trails) >= MAX_EDGES),), trails)]
        return []

    def _typing(self, thing: Thing, class_: str) -> Triple:
        assert self._ontology
        return Triple(thing.id, _TYPE, class_, (thing.label, "is a", self._ontology.label(class_)))
