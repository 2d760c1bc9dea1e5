"""The beam search for routes, through the statements, the typed relations and the base."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import log

from cg_neo4j.entities.keys import name_key
from cg_neo4j.search import wording
from cg_neo4j.search.edges import EdgeFinder
from cg_neo4j.search.narrowing import Kinds, compared
from cg_neo4j.search.question import Question
from cg_neo4j.search.routes import Route, Thing
from cg_neo4j.search.stance import Stated, stated
from cg_neo4j.search.starts import AskedBase, Starts
from cg_neo4j.search.statements import Statements
from cg_neo4j.store.answers import Lookups

MAX_EDGE_STEPS = 3
MAX_TERMS = 50
"""A route goes on through the documents, or crosses to or from them, from so many of its ends."""

#: The search goes on from so many edges of the text and of the base, each in so many wordings.
_TEXT_BEAM, _BASE_BEAM, _WORDINGS = 6, 12, 3
#: So many statements are looked at for each edge after the first.
_FURTHER = 100


class Walk:
    """`pool` has the statements of the best passages, and is None if the memory holds no text."""

    def __init__(
        self,
        question: Question,
        lookups: Lookups,
        base: AskedBase | None,
        pool: list[Stated] | None,
    ):
        self._question, self._lookups, self._base, self._pool = question, lookups, base, pool
        ontology = base.ontology if base else None
        self.kinds, self._edges = Kinds(question, ontology), EdgeFinder(question, lookups, ontology)
        self._starts = Starts(question, lookups, base, pool is not None)
        self._statements = Statements(question, self._starts.terms)

    def routes(self) -> list[Route]:
        """All that were tried. The search ends once one takes every word, and surely."""
        names, groups = self._starts.names, self._starts.groups()
        layer = self._narrowed([*self._first(names + groups), *self._stated(groups)])
        found = names + groups + layer
        for depth in range(2, MAX_EDGE_STEPS + 1):
            if any(map(self._is_settled, layer)):
                break
            beam = self._crossed(self._beam(layer, is_strict=depth == MAX_EDGE_STEPS))
            steps = (*self._edges.followed(beam), *self._edges.tested(beam, names))
            layer = self._narrowed([*steps, *self._stated(beam)])
            found += layer
        return found

    def _first(self, starts: Sequence[Route]) -> list[Route]:
        """A first statement needs no start, since its roles take the question's names."""
        own = self._starts
        layer = [*self._edges.followed(starts), *own.classes()]
        if self._question.asks == "whether":
            layer += [*self._edges.tested(own.names, own.names), *own.names]
        if self._pool is not None:
            # A route accounts for every name, and so may as well start at one.
            terms = self._names_left(Route()) or [*own.terms, *own.narrower]
            about = self._lookups.statements(terms, self._relations([Route()]))
            pool = {one.quote: one for one in (*stated(about), *self._pool)}
            layer += self._statements.steps([Route()], pool.values())
        return layer

    def _stated(self, routes: Sequence[Route]) -> list[Route]:
        routes = [route for route in routes if route.terms]
        terms = [term for route in routes for term in route.terms[:MAX_TERMS]]
        relations = self._relations(routes)
        names = [] if relations else [term for one in routes for term in self._names_left(one)]
        if not terms or not (relations or names):
            return []
        pool = stated(self._lookups.statements(terms, relations, names, _FURTHER))
        return list(self._statements.steps(routes, pool))

    def _names_left(self, route: Route) -> list[str]:
        names = {at for at, word in enumerate(self._question.words) if word.is_name} - route.taken
        return [id for id, words in self._starts.terms.items() if words <= names]

    def _relations(self, routes: Sequence[Route]) -> set[str]:
        """The words in which a statement may say what some routes have left."""
        left = {self._question.words[at] for r in routes for at in self._question.content - r.taken}
        return {one for word in left if not word.is_name for one in wording.synonyms(word)}

    def _narrowed(self, routes: Iterable[Route]) -> list[Route]:
        layer = list(routes)
        things = (trail.thing for route in layer for trail in route.trails)
        terms = {thing.term for thing in things if thing.term and thing.type}
        self.kinds.told |= self._lookups.kinds(terms - self.kinds.told.keys())
        layer += [narrowed for route in layer for narrowed in self.kinds.narrowed(route)]
        return layer + [new for route in layer for new in compared(self._question, route)]

    def _has_words_left(self, route: Route) -> bool:
        """An opening word that is no keyword only words the request."""
        words, left = self._question.words, self._question.content - route.taken
        return any(words[at].node is not None or words[at].is_name or at > 2 for at in left)

    def _may_go_on(self, route: Route) -> bool:
        """Through text, each further edge must have a word, and so must the last one."""
        question, last = self._question, route.steps[-1]
        if route.edges[-1].origin == "base":
            return self._has_words_left(route)
        left = [question.words[at] for at in question.content - route.taken]
        is_said = last.origin == "statement" or last.head is not None
        is_open = any(word.is_verb or word.is_name or word.form == "relation" for word in left)
        return is_said and (is_open or bool(question.comparison)) and self._has_words_left(route)

    def _is_settled(self, route: Route) -> bool:
        is_complete = bool(route.edges) and not self._has_words_left(route)
        return is_complete and route.is_sure and route.promise > len(route.taken)

    def _beam(self, layer: Sequence[Route], is_strict: bool) -> list[Route]:
        """The routes to go on from: a few wordings and kinds of each of the best edges."""
        question = self._question
        is_tested = question.has("and") or len(question.names) > 1

        def prospect(route: Route) -> float:
            # It is the last hop that says what is asked for.
            is_early = question.focus in route.taken and not is_tested
            return route.promise - 1.5 * is_early + 0.1 * log(len(route.trails))

        able = (r for r in layer if r.edges and (r.is_sure or not is_strict))
        beams: defaultdict[bool, dict[int, list[Route]]] = defaultdict(dict)
        for route in sorted(filter(self._may_go_on, able), key=prospect, reverse=True):
            is_based = route.edges[-1].origin == "base"
            beam = beams[is_based]
            width = (_BASE_BEAM if is_based else _TEXT_BEAM) // (1 + is_strict)
            if id(route.unsorted) in beam or (len(beam) < width and route.starts):
                beam.setdefault(id(route.unsorted), []).append(route)
        return [r for beam in beams.values() for alike in beam.values() for r in alike[:_WORDINGS]]

    def _crossed(self, beam: Sequence[Route]) -> list[Route]:
        """The routes with each end as both a term and a resource, where it has one name in both."""
        if not self._base or self._pool is None:
            return list(beam)
        things = {t.thing.id: t.thing for route in beam for t in route.trails[:MAX_TERMS]}.values()
        based = [thing for thing in things if thing.iri and not thing.term]
        found = self._lookups.terms([([name_key(t.label)], [t.id]) for t in based], narrower=False)
        both = {
            thing.id: thing._replace(term=Thing.of_term(terms[0]).term)
            for thing, (terms, _) in zip(based, found, strict=True)
            if terms
        }
        named = [thing for thing in things if thing.term and thing.type and not thing.iri]
        iris = self._base.named([thing.label for thing in named])
        both |= {t.id: t._replace(iri=iris[t.label]) for t in named if t.label in iris}

        def crossed(route: Route) -> Route:
            if not any(trail.thing.id in both for trail in route.trails[:MAX_TERMS]):
                return route
            trails = [t._replace(thing=both.get(t.thing.id, t.thing)) for t in route.trails]
            return replace(route, trails=trails)

        return list(map(crossed, beam))
