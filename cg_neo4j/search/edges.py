"""Steps along named edges: the base's triples and literals, and the documents' typed relations."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

from cg_neo4j.search import wording
from cg_neo4j.search.answers import Quote, Triple
from cg_neo4j.search.comparing import measure
from cg_neo4j.search.ontology import Name, Ontology, name_of
from cg_neo4j.search.question import Places, Question
from cg_neo4j.search.routes import MAX_STARTS, CypherClause, Origin, Route, RouteStep, Thing, Trail
from cg_neo4j.search.stance import quote
from cg_neo4j.search.wording import Fit
from cg_neo4j.store.answers import MAX_EDGES, BaseEdge, Lookups, Way
from cg_neo4j.store.database import Row
from cg_neo4j.text.filing import FILED_UNDER

#: So many ways are followed for their wording, and so many more because they are small: the kind
#: of their ends may show that they are meant.
_WORDED, _SMALL, _FEW_EDGES = 16, 40, 200
#: A test looks for an edge from each end, so it is the smaller side that leads.
_MOST_TESTED = 400
_WAYS = {True: "out", False: "in"}
_DOERS = ("er", "or", "ist", "ect", "by")
#: Whether an edge leaves the thing on each side of its word: if that is a doer's verb, and if not.
_LEAVES = {
    True: {"subject": False, "by": False, "object": True, "undergoer": True},
    False: {"of": True, "holder": False, "subject": True, "undergoer": True}
    | dict.fromkeys(("object", "oblique", "by"), False),
}


class Sort(NamedTuple):
    """The edges that have one name and direction, whichever properties file them."""

    origin: Origin
    name: Name
    outgoing: bool
    literal: bool = False


class _Option(NamedTuple):
    """Edges that may be followed from some routes' ends. They have this `share` of all there."""

    rank: float
    size: int
    share: float
    routes: list[Route]
    sort: Sort
    ways: dict[Way, int]


class EdgeFinder:
    def __init__(self, question: Question, lookups: Lookups, ontology: Ontology | None):
        self._question, self._lookups, self._ontology = question, lookups, ontology

    def followed(self, routes: Sequence[Route]) -> Iterator[Route]:
        """Each route with each hop that may be meant."""
        self._lookups.relations([term for route in routes for term in route.terms])
        for route in routes:
            for (sort, property_), trails in self._related(route).items():
                yield from self._stepped(route, sort, [property_], trails)
        if routes := [route for route in routes if route.iris and self._ontology]:
            yield from self._based(routes)

    def tested(self, routes: Sequence[Route], names: Sequence[Route]) -> Iterator[Route]:
        """Each route with those of its ends that have an edge to another thing that is named."""
        pairs = [
            (route, named)
            for route in routes
            for named in names
            if route.taken.isdisjoint(named.taken) and len(route.trails) <= _MOST_TESTED
        ]
        based = [(a, b) for a, b in pairs if a.iris and b.iris and self._ontology]
        joined = self._lookups.joining([(a.iris, b.iris) for a, b in based])
        for (route, named), edges in zip(based, joined, strict=True):
            sorts = defaultdict(list)
            for edge in edges:
                sorts[self._sort(edge.way)].append(edge)
            for sort, own in sorts.items():
                properties = sorted({edge.way.property for edge in own})
                yield from self._stepped(
                    route, sort, properties, self._trails(route, own), 1, named
                )
        for route, named in pairs:
            for (sort, property_), trails in self._related(route).items() if named.terms else ():
                if met := [trail for trail in trails if trail.thing.term in named.starts]:
                    yield from self._stepped(route, sort, [property_], met, 1, named)

    def _based(self, routes: Sequence[Route]) -> Iterator[Route]:
        groups = list(dict.fromkeys(route.among for route in routes))
        options = []
        for group, ways in zip(groups, self._lookups.ways(groups), strict=True):
            sorts: defaultdict[Sort, dict[Way, int]] = defaultdict(dict)
            for way, size in ways.items():
                sorts[self._sort(way)][way] = size
            alike, total = [route for route in routes if route.among == group], sum(ways.values())
            for sort, own in sorts.items():
                size = sum(own.values())
                worths = [
                    max((f.worth for f in self._fits(r, sort.name)), default=0) for r in alike
                ]
                if sort.name and (size <= MAX_STARTS or max(worths) > 0.5 or not alike[0].hops):
                    rank = max(3 * w + r.promise for w, r in zip(worths, alike, strict=True))
                    share = size / total
                    options.append(_Option(rank + 0.15 * log(share), size, share, alike, sort, own))
        options.sort(key=lambda option: -option.rank)
        # A large way is followed only if it is nearly as promising as the best.
        chosen = [
            o for o in options[:_WORDED] if o.size <= MAX_STARTS or o.rank > options[0].rank - 1
        ]
        small = [option for option in options[_WORDED:] if option.size <= _FEW_EDGES]
        chosen += small[: _SMALL // (1 + len(routes[0].hops))]
        followed = self._lookups.follow([(o.routes[0].among, o.ways) for o in chosen])
        for option, edges in zip(chosen, followed, strict=True):
            properties, made = sorted(way.property for way in option.ways), {}
            for route in option.routes:
                if id(route.trails) not in made:
                    made[id(route.trails)] = self._trails(route, edges)
                trails = made[id(route.trails)]
                yield from self._stepped(route, option.sort, properties, trails, option.share)

    def _stepped(
        self,
        route: Route,
        sort: Sort,
        properties: list[str],
        trails: list[Trail],
        share: float = 1.0,
        named: Route | None = None,
    ) -> Iterator[Route]:
        """The route with a hop, or a test for an edge to what is `named`, in each wording."""
        origin, name, outgoing, literal = sort
        way = f"{origin}_{'literal' if literal else _WAYS[outgoing]}"
        step = RouteStep("hop", frozenset(), None, 0.15 * log(share), {}, (), origin, name)
        clause = CypherClause(way, {"properties": properties})
        known, leaves = route.phrase, outgoing
        if named:
            ends = named.iris if origin == "base" else named.terms
            clause = CypherClause(f"{way}_test", {"properties": properties, "ends": ends})
            step = step._replace(sort="test", words=named.taken, promise=named.promise)
            known, leaves = named.phrase, not outgoing
            trails = [trail._replace(thing=trail.before) for trail in trails if trail.before]
        if not trails:
            return
        shared = {f"{step.sort} {origin}": 1, **(named.steps[0].features if named else {})}
        if isinstance(last := trails[0].evidence[-1], Quote):
            shared["relation confidence"] = log(last.confidence)
        step = step._replace(
            clauses=(clause,),
            role="value" if outgoing else "subject",
            truncated=len(trails) >= MAX_EDGES or len(route.trails) > MAX_STARTS,
        )
        for fit in (*self._fits(route, name, step.words)[:2], None):
            if fit:
                own = self._features(fit, name, known, leaves) | {"edge share": log(share)}
            else:
                place = "later" if route.hops and not named else "first"
                own = {f"unsaid {_WAYS[leaves]} {place}": 1, "unsaid share": log(share)}
            said = step.said_by(fit)
            promise = said.promise - 2 * own.get("wrong way exactly", 0)
            yield route.extended(said._replace(features=shared | own, promise=promise), trails)

    def _features(self, fit: Fit, name: Name, known: Places, leaves: bool) -> dict[str, float]:
        question, way = self._question, _WAYS[leaves]
        nearest = min(known, key=lambda at: abs(at - fit.head))
        word, side = question.words[fit.head], question.side(nearest, fit.head)
        is_doer = name[-1].endswith(_DOERS)
        # "the founder of Acme" and "founded Acme" leave Acme, but "born in Cork" comes to Cork.
        is_clear = word.is_verb or fit.how == "same"
        usual = _LEAVES[word.is_verb and is_doer].get(side) if is_clear else None
        leaves ^= name[-1] == "of"
        is_exact = side == "of" or (is_doer and side in ("subject", "object"))
        return fit.features("edge") | {
            "right way": usual == leaves,
            "wrong way": usual == (not leaves),
            "wrong way exactly": usual == (not leaves) and is_exact,
            f"{side} {way} as {' '.join(name)}": 1,
            f"{way} by side {side} {word.is_verb} {is_doer}": 1,
            "edge gap": log(1 + abs(nearest - fit.head)),
            "edge by another's word": fit.likeness < wording.SURE and word.lemma in FILED_UNDER,
        }

    def _fits(self, route: Route, name: Name, taken: Places = frozenset()) -> list[Fit]:
        return wording.fits(self._question, name, self._question.content - route.taken - taken)

    def _sort(self, way: Way) -> Sort:
        assert self._ontology
        return Sort("base", self._ontology.name(way.property), way.outgoing, way.literal)

    def _trails(self, route: Route, edges: Sequence[BaseEdge]) -> list[Trail]:
        assert self._ontology
        found, named = [], self._ontology.label
        for start, (predicate, outgoing, _), iri, label, classes, type_ in edges:
            if not (before := route.starts.get(start)):
                continue
            end = Thing(
                label or named(iri or ""), iri, None, classes, type_, label if type_ else None
            )
            ends = [(start, before.thing.label), (iri or end.label, end.label)]
            (subject, first), (object_, second) = ends if outgoing else ends[::-1]
            triple = Triple(subject, predicate, object_, (first, named(predicate), second))
            found.append(before.then(Trail(end, (triple,))))
        return found

    def _related(self, route: Route) -> dict[tuple[Sort, str], list[Trail]]:
        found = defaultdict(list)
        for row in self._lookups.relations(route.terms):
            sort = Sort("relation", name_of(row["property"]), row["outgoing"])
            found[sort, row["property"]].append(route.starts[row["start"]].then(_relation(row)))
        return found


def _relation(row: Row) -> Trail:
    view = row["names"][0], row["property"], row["names"][1], False, False, row["confidence"]
    thing = Thing.of_term(row["end"])
    measures = (measure("time", row["time_value"]), measure("quantity", row["amount_value"]))
    limits = tuple(
        limit for limit in (row["time"], row["amount"]) if limit and thing.label not in limit
    )
    return Trail(
        thing, (quote(row, *view),), qualifiers=limits, measures=tuple(filter(None, measures))
    )
