"""Steps that choose among a route's ends: by their kind, or by a date or an amount."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from cg_neo4j.entities.keys import head_key
from cg_neo4j.entities.stems import stems
from cg_neo4j.graph.entities import TYPES
from cg_neo4j.search import wording
from cg_neo4j.search.comparing import measure
from cg_neo4j.search.ontology import Name, Ontology, name_of
from cg_neo4j.search.question import Question
from cg_neo4j.search.routes import CypherClause, Route, RouteStep, Thing, Trail

_KINDS = 2
_LEAST_LIKENESS = 0.4


class Kinds:
    """`told` has what the documents and the base say that each term is: words, and classes."""

    def __init__(self, question: Question, ontology: Ontology | None):
        self._question, self._ontology = question, ontology
        self.told: dict[str, tuple[Sequence[str], Sequence[str]]] = {}
        self._nouns = [
            at
            for at in sorted(question.content)
            if not question.words[at].is_verb or question.words[at].tag == "VBZ"
        ]
        self._members: dict[int, tuple[Sequence[Trail], dict[Name, list[Trail]]]] = {}
        self._classes: dict[Name, str] = {}
        self._described: dict[tuple[int, str], float] = {}

    def of(self, thing: Thing) -> Mapping[Name, str | None]:
        """The names of a thing's kinds, with the IRIs of those that are classes."""
        words, classes = self.told.get(thing.term or "", ((), thing.classes))
        above = self._ontology.above(classes) if self._ontology else {}
        if not thing.term:
            return above
        said, head = set(stems(thing.label)), head_key(thing.label)
        is_named = thing.type not in (None, "quantity")
        noun = thing.label.lower() if is_named else head
        own = [
            word.lemma
            for word in map(self._question.words.__getitem__, self._nouns)
            if not (is_named and word.is_name)  # Acme is no kind of Acme.
            if (word.lemma == head if is_named else word.stem in said)
            or wording.is_kind_of(noun, word.lemma)
        ]
        return dict.fromkeys(map(name_of, [*own, *words, *filter(None, [thing.type])])) | above

    def type_of(self, thing: Thing) -> str:
        """One of the reader's types, or "plain" for a thing with neither a type nor a class."""
        if thing.type or not (thing.classes and self._ontology):
            return thing.type or "plain"
        above = self._ontology.above(thing.classes)
        return next((type_ for type_ in TYPES if (type_,) in above), "other")

    def is_class(self, word: int) -> bool:
        return bool(self._ontology and self._ontology.classes_named(self._question.words[word].key))

    def described(self, word: int, things: Sequence[Thing]) -> float:
        """How well, in the mean, a word says a kind of each thing."""
        for thing in things:
            if (word, thing.id) not in self._described:
                fits = (
                    fit
                    for name in self.of(thing)
                    for fit in wording.fits(self._question, name, [word])
                )
                likeness = max((fit.likeness for fit in fits if fit.has_last), default=0)
                self._described[word, thing.id] = likeness * (likeness >= _LEAST_LIKENESS)
        return sum(self._described[word, thing.id] for thing in things) / max(len(things), 1)

    def narrowed(self, route: Route) -> Iterator[Route]:
        """The route with its ends of each kind that the free words may name."""
        free = [at for at in self._nouns if at not in route.taken]
        members = self._sorted(route.trails) if free else {}
        best: dict[int, tuple[float, Name, wording.Fit]] = {}
        for name, trails in members.items():
            for fit in wording.fits(self._question, name, free)[:2] if name else ():
                worth = fit.worth + 0.05 * len(trails) / len(route.trails)
                if fit.likeness >= _LEAST_LIKENESS and worth > best.get(fit.head, (0,))[0]:
                    best[fit.head] = worth, name, fit
        for _, name, fit in sorted({*best.values()}, reverse=True)[:_KINDS]:
            trails = members[name]
            is_based = name in self._classes and not any(trail.thing.term for trail in trails)
            clause = (
                CypherClause("kind", {"class": self._classes[name]})
                if is_based
                else _chosen(trails)
            )
            promise = fit.promise / 2 + fit.has_last / 2 - 0.5
            step = RouteStep("kind", fit.words, fit.head, promise, fit.features("kind"), (clause,))
            yield route.extended(step._replace(doubtful=fit.doubtful), trails)

    def _sorted(self, trails: Sequence[Trail]) -> dict[Name, list[Trail]]:
        """Routes that differ only in their wording share their trails, and so this."""
        if id(trails) not in self._members:
            members = defaultdict(list)
            for trail in trails:
                for name, iri in self.of(trail.thing).items():
                    members[name].append(trail)
                    if iri:
                        self._classes[name] = iri
            self._members[id(trails)] = trails, members
        return self._members[id(trails)][1]


def compared(question: Question, route: Route) -> Iterator[Route]:
    """The route with the ends that meet the question's comparison.

    An end is measured by its last edge, as a purchase is by its date, or by the value that one more
    hop has reached from it.
    """
    wanted = question.comparison
    if not wanted or not route.hops or route.is_compared:
        return
    facts = [trail for trail in route.trails if not trail.negated]
    by_edge = [(trail, one) for trail in facts for one in trail.measures]
    by_value = [
        (trail._replace(thing=trail.before), one)
        for trail in facts
        if trail.before and (one := measure(trail.thing.type, trail.thing.value))
    ]
    for how, measured in (("edge", by_edge), ("value", by_value)):
        if not (trails := wanted.meeting(measured)):
            continue
        steps, clause = route.steps, _chosen(trails)
        if how == "value" and steps[-1].clauses[-1].name == "base_literal":
            limit = {"limit": len({trail.thing.id for trail in trails})}
            bound = {"bound": list(wanted.bound.size)} if wanted.bound else limit
            own = dict(steps[-1].clauses[-1].parameters) | bound
            clause = CypherClause(f"literal {wanted.scale} {wanted.test}", own)
        features = {
            f"compared by {how}": 1,
            "compared alone": not wanted.bound and len(measured) == 1,
        }
        words = wanted.words - route.taken
        step = RouteStep(
            "comparison",
            words,
            None,
            len(words) if len(measured) > 1 else -1,
            features,
            (clause,),
            role=f"by {how}",
        )
        yield route.extended(step, trails)


def _chosen(trails: Sequence[Trail]) -> CypherClause:
    return CypherClause("chosen", {"ids": sorted({trail.thing.id for trail in trails})})
