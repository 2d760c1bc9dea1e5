"""A route through the base as the reading of a question: which words say each part of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from cg_neo4j.search import vocabulary
from cg_neo4j.search.alignment import SURE, Alignment, Fit, Kind, Positions
from cg_neo4j.search.answers import Answer
from cg_neo4j.search.direction import is_subject
from cg_neo4j.search.ontology import Name
from cg_neo4j.search.wording import lemmas
from cg_neo4j.store.answers import Edge, Resource

_CLOSE = 0.86
_UNSAID = 0.6
_OPTIONS = 3


class Anchor(NamedTuple):
    """Words that name `things`, by IRI. Each is an answer, which may rest on evidence."""

    words: Positions
    things: Mapping[str, Answer]
    confidence: float


class Hop(NamedTuple):
    """The edges of the properties with one `name`, from the anchor or from the hop before.

    `share` is the part that they are of all the edges there.
    """

    name: Name
    outgoing: bool
    edges: Sequence[Edge]
    share: float = 1.0


class Route(NamedTuple):
    """A chain of hops from one anchor, or one hop from each of two anchors to the same ends."""

    anchors: tuple[Anchor, ...]
    hops: tuple[Hop, ...]

    @property
    def is_chain(self) -> bool:
        return len(self.anchors) == 1


@dataclass(frozen=True)
class Reading:
    """A route with the words that say each hop, and the kind of each hop's ends.

    `layers` are the things that remain after each hop. `settled` are words dealt with elsewhere.
    """

    alignment: Alignment
    route: Route
    fits: tuple[Fit | None, ...]
    kinds: tuple[Kind | None, ...]
    layers: tuple[Mapping[str, Resource], ...]
    settled: Positions = frozenset()

    @property
    def ends(self) -> Mapping[str, Resource]:
        return self.layers[-1]

    @cached_property
    def left(self) -> dict[int, float]:
        """The words that no part takes, each with its likeness to a property of the route."""
        words, hops = self.alignment, self.route.hops
        parts = (*self.route.anchors, *self.kinds, *self.fits)
        taken = self.settled.union(*(part.words for part in parts if part))
        return {
            at: max(words.likeness(at, hop.name) for hop in hops)
            for at in words.content
            if at not in taken
        }

    @cached_property
    def unchecked(self) -> list[int]:
        """The words that the ends were not tested against."""
        words = self.alignment
        parts = (*self.kinds, *self.fits)
        doubted = {at for part in parts if part and not part.is_sure for at in part.words}
        left = {at for at, echo in self.left.items() if echo <= SURE and not words.is_light(at)}
        if all(self.fits):
            left |= {at for at in self.left if lemmas(words.words[at].key) & vocabulary.VAGUE}
        return sorted(doubted | left)

    @cached_property
    def directions(self) -> list[bool | None]:
        """Whether each hop goes the way that its words do, or None where they show none."""
        found: list[bool | None] = []
        for at, (hop, fit) in enumerate(zip(self.route.hops, self.fits, strict=True)):
            subject = fit and is_subject(self.alignment.words, fit.head, self._known(at), hop.name)
            is_shown = fit is not None and subject is not None
            found.append((subject != fit.converse) == hop.outgoing if fit and is_shown else None)
        return found

    @property
    def closeness(self) -> float:
        """From 0 to 1, how surely the names and the properties are the ones that were meant."""
        likenesses = [fit.likeness if fit else _UNSAID for fit in self.fits]
        confidence = min(anchor.confidence for anchor in self.route.anchors)
        return float(sum(likenesses) / len(likenesses) * confidence**0.25)

    def is_like(self, other: "Reading") -> bool:
        """Whether two readings take the same words, as closely, for hops that go the same way."""
        if self.route.anchors != other.route.anchors or self.kinds != other.kinds:
            return False
        ways = [[hop.outgoing for hop in reading.route.hops] for reading in (self, other)]
        return ways[0] == ways[1] and all(
            a and b and a.words == b.words and min(a.likeness, b.likeness) > _CLOSE
            for a, b in zip(self.fits, other.fits, strict=True)
        )

    def _known(self, at: int) -> Positions:
        """The words for what a hop starts from."""
        if not self.route.is_chain or not at:
            return self.route.anchors[at].words
        before = self.kinds[at - 1] or self.fits[at - 1]
        return before.words if before else self._known(at - 1)


def readings(
    alignment: Alignment, route: Route, settled: Positions = frozenset()
) -> Iterator[Reading]:
    """Every way to share out the question's words among a route's hops and their ends."""
    taken = settled.union(*(anchor.words for anchor in route.anchors))
    fits = [
        [*[fit for fit in alignment.fits(hop.name) if taken.isdisjoint(fit.words)][:_OPTIONS], None]
        for hop in route.hops
    ]
    free = [kind for kind in alignment.kinds if taken.isdisjoint(kind.words)][-_OPTIONS - 1 :]
    hops = route.hops if route.is_chain else route.hops[:1]
    for kinds, layers in _narrowed(alignment, hops, free, set(route.anchors[0].things)):
        for chosen in product(*fits):
            # "Whose members are Ann and Bo" says its property once for both.
            shared = not route.is_chain and route.hops[0].name == route.hops[1].name
            shared = shared and any(word.key in ("and", "both") for word in alignment.words)
            parts = [*kinds, *(dict.fromkeys(chosen) if shared else chosen)]
            words = [at for part in parts if part for at in part.words]
            # A hop goes unsaid only where other parts have the words that would say it.
            spare = (
                fit
                for options, one in zip(fits, chosen, strict=True)
                for fit in (() if one else options)
                if fit and fit.likeness >= _UNSAID and fit.words.isdisjoint(words)
            )
            if len(words) == len(set(words)) and not any(spare):
                yield Reading(alignment, route, chosen, kinds, layers, settled)


def _narrowed(
    alignment: Alignment, hops: Sequence[Hop], free: Sequence[Kind], starts: set[str]
) -> Iterator[tuple[tuple[Kind | None, ...], tuple[Mapping[str, Resource], ...]]]:
    """Each choice of a kind, or of none, for the ends of each hop, with the things that remain."""
    if not hops:
        yield (), ()
        return
    ends = {edge.end.iri: edge.end for edge in hops[0].edges if edge.start in starts}
    options: list[tuple[Kind | None, dict[str, Resource]]] = [(None, ends)]
    sorts = {tuple(end.classes): end for end in ends.values()}
    for kind in free:
        verdicts = {sort: alignment.is_of(kind, end) for sort, end in sorts.items()}
        sorted_: dict[bool | None, dict[str, Resource]] = {True: {}, False: {}, None: {}}
        for iri, end in ends.items():
            sorted_[verdicts[tuple(end.classes)]][iri] = end
        if sorted_[True]:
            # "People" need not be filed as such, where all their like are.
            are_alike = 5 * len(sorted_[False]) <= len(sorted_[True])
            is_vague = alignment.is_light(max(kind.words))
            options.append(
                (kind, sorted_[True] | (sorted_[None] if are_alike and is_vague else {}))
            )
        elif not sorted_[False]:
            options.append((kind._replace(likeness=0.3), sorted_[None]))
    for chosen, layer in options:
        rest = [kind for kind in free if not chosen or chosen.words.isdisjoint(kind.words)]
        for kinds, layers in _narrowed(alignment, hops[1:], rest, set(layer)) if layer else ():
            yield (chosen, *kinds), (layer, *layers)
