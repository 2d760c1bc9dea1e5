"""Searching the knowledge base for the route that reads a question best."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice, permutations
from typing import NamedTuple

from cg_neo4j.graph.subnet import Form
from cg_neo4j.linking.names import folded
from cg_neo4j.search import vocabulary
from cg_neo4j.search.alignment import Alignment, Positions
from cg_neo4j.search.answers import Answer, Evidence, Triple
from cg_neo4j.search.direction import is_mutual, is_subject
from cg_neo4j.search.judging import Judgement
from cg_neo4j.search.ontology import Name
from cg_neo4j.search.readings import Anchor, Hop, Reading, Route, readings
from cg_neo4j.store.answers import MAX_EDGES, Edge, Lookups, Resource, Way
from cg_neo4j.text.inflection import singular

MAX_HOPS = 3
MAX_STARTS = 2_000
"""A chain goes on from at most this many things, the best connected."""

_FIRST_HOPS, _FEW_EDGES = 6, 60
_BEAM, _NEXT_HOPS = 7, 8
_SETTLED = 5.0
"""A reading that takes every word, and has this score, ends the search."""
_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"


class _Step(NamedTuple):
    """A hop that may be added to a route. Properties that share a name are followed together."""

    promise: float
    route: Route
    starts: Sequence[str]
    name: Name
    outgoing: bool
    ways: list[Way]
    edges: int
    share: float


class Search:
    """A beam search over chains from each anchor, and the meetings of each two anchors."""

    def __init__(self, lookups: Lookups, alignment: Alignment, anchors: Sequence[Anchor]):
        self._lookups, self._alignment, self._anchors = lookups, alignment, anchors

    def best(self) -> list[Reading]:
        """The best reading that is no guess, and those that only file the same under other names.

        DBpedia has some graves under "resting place", and others under "place of burial".
        """
        sound = _sound(self.readings())
        return sound[:1] + [reading for reading in sound[1:] if reading.is_like(sound[0])]

    def readings(self) -> list[Reading]:
        if not self._anchors:
            return []
        found = layer = self._read(self._followed(self._first_steps()))
        for depth in range(2, MAX_HOPS + 1):
            if _sound(filter(_is_complete, layer), _SETTLED):
                return found
            layer = self._read(self._followed(self._next_steps(layer, depth)))
            found = found + layer
        self._anchors = [*self._anchors, *self._neighbours(found)]
        return found + self._read(self._meetings())

    def confirmation(self) -> Answer | None:
        """A "yes", if one triple says what a yes/no question does. The base denies nothing."""
        pairs = [
            (a, b, first, second)
            for a, b in permutations(self._anchors, 2)
            if a.words.isdisjoint(b.words)
            for first in a.things
            for second in b.things
        ]
        joined = self._lookups.joining({pair[2:] for pair in pairs}) if pairs else []
        found: list[Reading] = []
        for a, b, first, second in pairs:
            for way in (way for start, way, end in joined if (start, end) == (first, second)):
                edge = Edge(first, way, Resource(second, b.things[second].label, ()))
                hop = Hop(self._alignment.ontology.name(way.property), way.outgoing, [edge])
                found += readings(self._alignment, Route((a,), (hop,)), b.words)
        if sound := _sound(r for r in found if r.fits[0] and not r.unchecked):
            answer = answers(sound[0])[0]
            return Answer("yes", None, answer.score, answer.evidence)
        typed = next(self.classes(narrowed=True), None)
        return typed and Answer("yes", None, typed.score, typed.evidence)

    def classes(self, narrowed: bool = False) -> Iterator[Answer]:
        """The classes of the one thing that a question names; if `narrowed`, of its kind only."""
        words, ontology = self._alignment, self._alignment.ontology
        for anchor in self._anchors:
            rest = {at for at in words.content if at not in anchor.words}
            kinds = [kind for kind in words.kinds if kind.words == rest]
            if anchor.confidence < 0.4 or (not kinds if narrowed else rest):
                continue
            for thing in self._lookups.resources(anchor.things):
                for iri in sorted(thing.classes):
                    if not narrowed or words.is_of(kinds[0], thing._replace(classes=[iri])):
                        labels = (thing.label or thing.iri, "is a", ontology.label(iri))
                        triple = Triple(thing.iri, _TYPE, iri, labels)
                        yield Answer(labels[2], iri, anchor.confidence, (triple,))

    def members(self) -> list[Answer]:
        """The things of a class, where its plural is all that a question names."""
        words, label = self._alignment, self._alignment.ontology.label
        for kind in words.kinds:
            noun = words.words[max(kind.words)].key
            if kind.words == set(words.content) and singular(noun) != noun:
                return [
                    Answer(name or label(iri), iri, kind.likeness, (triple,))
                    for iri, name, (own,) in self._lookups.members(kind.classes)
                    for triple in [
                        Triple(iri, _TYPE, own, (name or label(iri), "is a", label(own)))
                    ]
                ]
        return []

    def _read(self, routes: Iterable[Route]) -> list[Reading]:
        return [reading for route in routes for reading in readings(self._alignment, route)]

    def _first_steps(self) -> list[_Step]:
        steps: list[_Step] = []
        surveyed = self._lookups.ways([anchor.things for anchor in self._anchors])
        for anchor, ways in zip(self._anchors, surveyed, strict=True):
            steps += self._steps(Route((anchor,), ()), list(anchor.things), ways, anchor.words)
        steps.sort(key=lambda step: -step.promise * step.route.anchors[0].confidence ** 0.3)
        # A small hop costs little, and the kind of its ends may show that it is the one meant.
        small = [step for step in steps[_FIRST_HOPS:] if step.edges <= _FEW_EDGES]
        # A large one is followed only if it is nearly as promising as the best.
        least = 0.6 * max((step.promise for step in steps), default=0)
        first = [s for s in steps[:_FIRST_HOPS] if s.edges <= MAX_STARTS or s.promise >= least]
        return first + small[: 4 * _FIRST_HOPS]

    def _next_steps(self, layer: Sequence[Reading], depth: int) -> list[_Step]:
        beam: dict[tuple[int, int], Reading] = {}
        for reading in sorted(layer, key=lambda reading: -_prospect(reading)):
            is_sure = all(fit and fit.likeness > 0.8 for fit in reading.fits)
            if len(beam) < _BEAM and _left(reading) and (depth < MAX_HOPS or is_sure):
                beam.setdefault((id(reading.route), len(reading.ends)), reading)
        groups = [list(islice(reading.ends, MAX_STARTS)) for reading in beam.values()]
        steps = []
        surveyed = self._lookups.ways(groups) if groups else []
        for reading, starts, ways in zip(beam.values(), groups, surveyed, strict=True):
            taken = frozenset(self._alignment.content) - _left(reading)
            steps += [
                step._replace(promise=2.5 * step.promise + _prospect(reading))
                for step in self._steps(reading.route, starts, ways, taken)
                if step.promise > (0.3 if depth < MAX_HOPS and step.edges < MAX_EDGES else 0.8)
            ]
        return sorted(steps, key=lambda step: -step.promise)[:_NEXT_HOPS]

    def _steps(
        self, route: Route, starts: list[str], ways: dict[Way, int], taken: Positions
    ) -> Iterator[_Step]:
        named: dict[tuple[Name, bool], list[Way]] = defaultdict(list)
        for way in ways:
            named[self._sort_of(way)].append(way)
        total = sum(ways.values())
        for (name, outgoing), same in named.items():
            edges = sum(ways[way] for way in same)
            share = edges / total
            promise = 0.2 * (not vocabulary.BELONGING.isdisjoint(name)) + 0.1 * edges / (edges + 50)
            promise += 0.2 * share
            for fit in self._alignment.fits(name) if name else ():
                if taken.isdisjoint(fit.words):
                    words, known = self._alignment.words, route.anchors[0].words
                    subject = None if route.hops else is_subject(words, fit.head, known, name)
                    is_wrong = subject is not None and (subject != fit.converse) != outgoing
                    worth = fit.likeness * (0.8 + 0.2 * len(fit.words)) * (0.3 if is_wrong else 1)
                    promise = max(promise, worth + 0.1 * edges / (edges + 50))
            if name:
                yield _Step(promise, route, starts, name, outgoing, same, edges, share)

    def _sort_of(self, way: Way) -> tuple[Name, bool]:
        """A way's name and direction. A property that holds both ways is always outgoing."""
        name = self._alignment.ontology.name(way.property)
        return name, way.outgoing or is_mutual(name)

    def _followed(self, steps: Sequence[_Step]) -> Iterator[Route]:
        # Steps from the same things share one pass over their edges, while they fit in a look-up.
        batches: list[list[_Step]] = []
        for step in steps:
            for batch in batches:
                size = step.edges + sum(other.edges for other in batch)
                if batch[0].starts == step.starts and size < MAX_EDGES:
                    batch.append(step)
                    break
            else:
                batches.append([step])
        asked = [(b[0].starts, {way for step in b for way in step.ways}) for b in batches]
        for batch, edges in zip(batches, self._lookups.follow(asked), strict=True):
            for step in batch:
                own = [edge for edge in edges if edge.way in step.ways]
                hop = Hop(step.name, step.outgoing, own, step.share)
                yield step.route._replace(hops=(*step.route.hops, hop))

    def _neighbours(self, found: Sequence[Reading]) -> Iterator[Anchor]:
        """What a name that the best readings leave over means beside their ends.

        "Fox" is an animal, but beside the shows that someone presents it is a network.
        """
        best = sorted((r for r in found if len(r.layers) == 1), key=_prospect)[-1:]
        words = self._alignment.words
        for reading in best:
            left = [
                at for at in reading.unchecked if words[at].is_name or words[at].form is Form.UNIT
            ]
            run = [at for step, at in enumerate(left) if at - step == left[0]]
            ends = islice(reading.ends, MAX_STARTS)
            parts = [words[at].key for at in run]
            for iri, label in self._lookups.neighbours(ends, parts) if run else ():
                if set(folded(" ".join(parts))) <= set(
                    folded(label) + tuple(label.lower().split("."))
                ):
                    yield Anchor(frozenset(run), {iri: Answer(label, iri, 0.5, ())}, 0.5)

    def _meetings(self) -> Iterator[Route]:
        pairs = [(a, b) for a, b in combinations(self._anchors, 2) if a.words.isdisjoint(b.words)]
        pairs = sorted(pairs, key=lambda pair: -pair[0].confidence * pair[1].confidence)[:_BEAM]
        wanted = {(x, y) for a, b in pairs for x in a.things for y in b.things if x != y}
        met = self._lookups.between(wanted) if wanted else []
        for a, b in pairs:
            grouped: dict[tuple[tuple[Name, bool], ...], list[tuple[Edge, Edge]]] = {}
            for edges in (*met, *(pair[::-1] for pair in met)):
                if edges[0].start in a.things and edges[1].start in b.things:
                    key = tuple(self._sort_of(edge.way) for edge in edges)
                    grouped.setdefault(key, []).append(edges)
            for key, both in sorted(grouped.items()):
                sides = zip(key, zip(*both, strict=True), strict=True)
                if key[0][0] and key[1][0]:
                    yield Route((a, b), tuple(Hop(*way, edges) for way, edges in sides))


def _sound(found: Iterable[Reading], least: float = 0.0) -> list[Reading]:
    """The readings that are no guess, the best first."""
    judged = [j for j in map(Judgement, found) if not j.fault and j.score >= least]
    return [judgement.reading for judgement in sorted(judged, key=lambda j: -j.score)]


def _is_complete(reading: Reading) -> bool:
    return all(reading.fits) and not (_left(reading) or reading.unchecked)


def _left(reading: Reading) -> Positions:
    """The words that a further hop could account for."""
    return frozenset(at for at in reading.left if not reading.alignment.is_light(at))


def _prospect(reading: Reading) -> float:
    """A reading's worth as the start of a chain, whose later hops will give what is asked for."""
    (anchor,), focus = reading.route.anchors, reading.alignment.focus
    worth = len(anchor.words) + 0.6 * math.log(anchor.confidence)
    for hop, fit, direction in zip(
        reading.route.hops, reading.fits, reading.directions, strict=True
    ):
        if fit:
            worth += fit.likeness * (len(fit.words) + 1.5 - 1.5 * (focus in fit.words))
        else:
            worth += 0.3 * math.log(hop.share) - 0.5 * vocabulary.BELONGING.isdisjoint(hop.name)
        worth += {True: 0.5, None: 0.0, False: -1.5}[direction]
    kinds = (kind for kind in reading.kinds if kind and focus not in kind.words)
    worth += sum(kind.likeness * (len(kind.words) + 0.3) for kind in kinds)
    return worth + 0.1 * math.log(len(reading.ends))


def is_truncated(reading: Reading) -> bool:
    is_cut = any(len(hop.edges) >= MAX_EDGES for hop in reading.route.hops)
    return is_cut or any(len(layer) > MAX_STARTS for layer in reading.layers[:-1])


def answers(reading: Reading) -> list[Answer]:
    """A reading's ends, each with one route of triples to it."""
    anchors, ontology = reading.route.anchors, reading.alignment.ontology
    score = reading.closeness

    def reached(starts: dict[str, Answer], hop: Hop, layer: Iterable[str]) -> dict[str, Answer]:
        found: dict[str, Answer] = {}
        wanted = set(layer)
        for start, (predicate, outgoing), (iri, label, _) in hop.edges:
            if start in starts and iri in wanted and iri not in found:
                before, label = starts[start], label or ontology.label(iri)
                ends = [(start, before.label), (iri, label)][:: 1 if outgoing else -1]
                labels = (ends[0][1], ontology.label(predicate), ends[1][1])
                triple = Triple(ends[0][0], predicate, ends[1][0], labels)
                evidence: tuple[Evidence, ...] = (*before.evidence, triple)
                found[iri] = Answer(label, iri, score, evidence, hedged=before.hedged)
        return found

    found = dict(anchors[0].things)
    for hop, layer in zip(reading.route.hops, reading.layers, strict=False):
        found = reached(found, hop, layer)
    if reading.route.is_chain:
        return list(found.values())
    other = reached(dict(anchors[1].things), reading.route.hops[1], found)
    return [
        Answer(a.label, iri, score, a.evidence + b.evidence, hedged=a.hedged or b.hedged)
        for iri, a in found.items()
        if (b := other.get(iri))
    ]
