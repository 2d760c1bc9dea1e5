"""A route through the base as the reading of a question, and how well it accounts for the words."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from cg_neo4j.graph.subnet import Form
from cg_neo4j.search import vocabulary
from cg_neo4j.search.alignment import Alignment, Fit, Kind, Positions
from cg_neo4j.search.answers import Answer
from cg_neo4j.search.direction import is_subject
from cg_neo4j.search.ontology import Name
from cg_neo4j.store.answers import Edge, Resource

WEIGHTS = {
    "anchor": 0.6,  # the log of the linker's confidence
    "words": 1.0,  # each word accounted for, by its likeness
    "likeness": 1.5,
    "further hop": -1.6,
    "meeting": -0.6,
    "unsaid": 0.0,  # a property that no word says
    "unusual": -0.8,  # one that a preposition seldom stands for
    "focus": 1.0,  # the noun that is asked for describes the answer
    "direction": 0.5,
    "order": 0.4,  # the hops follow the subnet away from the name
    "who or where": 0.8,
    "size": 0.05,
}
_ABSORBED = 0.3
_OPTIONS = 3


class Anchor(NamedTuple):
    """Words that name `things`, by IRI. Each is an answer, which may rest on evidence."""

    words: Positions
    things: Mapping[str, Answer]
    confidence: float


class Hop(NamedTuple):
    """The edges of the properties with one `name`, from the anchor or from the hop before."""

    name: Name
    outgoing: bool
    edges: Sequence[Edge]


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
    def said(self) -> dict[int, float]:
        """The words that the reading accounts for, each with its likeness."""
        said = dict.fromkeys(self.settled, 1.0)
        said |= {at: 1.0 for anchor in self.route.anchors for at in anchor.words}
        for part in (*self.kinds, *self.fits):
            said |= dict.fromkeys(part.words, part.likeness) if part else {}
        for at in self.alignment.content:
            if at not in said:
                likeness = max(self.alignment.likeness(at, hop.name) for hop in self.route.hops)
                said |= {at: likeness / 2} if likeness >= _ABSORBED else {}
        return said

    @cached_property
    def unsaid(self) -> list[int]:
        words = self.alignment
        return [at for at in words.content if at not in self.said and not words.is_light(at)]

    @cached_property
    def directions(self) -> list[bool]:
        """For each hop whose wording shows a direction, whether the hop goes that way."""
        found = []
        for at, (hop, fit) in enumerate(zip(self.route.hops, self.fits, strict=True)):
            if fit:
                subject = is_subject(self.alignment.words, fit.head, self._known(at), hop.name)
                found += [] if subject is None else [(subject != fit.converse) == hop.outgoing]
        return found

    @cached_property
    def features(self) -> dict[str, float]:
        words, hops = self.alignment, self.route.hops
        unsaid = [hop for hop, fit in zip(hops, self.fits, strict=True) if fit is None]
        return {
            "anchor": sum(math.log(anchor.confidence) for anchor in self.route.anchors),
            "words": sum(self.said.get(at, 0.0) for at in words.content),
            "likeness": sum(fit.likeness for fit in self.fits if fit),
            "further hop": len(hops) - 1 if self.route.is_chain else 0,
            "meeting": not self.route.is_chain,
            "unsaid": len(unsaid),
            "unusual": sum(vocabulary.BELONGING.isdisjoint(hop.name) for hop in unsaid),
            "focus": self._focus(),
            "direction": sum(1 if agrees else -3 for agrees in self.directions),
            "order": self._order(),
            "who or where": self._who_or_where(),
            "size": math.log(len(self.ends)),
        }

    @cached_property
    def score(self) -> float:
        return sum(WEIGHTS[name] * value for name, value in self.features.items())

    @cached_property
    def fault(self) -> str | None:
        """Why the reading would be a guess, or None where it answers the question."""
        words = self.alignment
        if not all(self.directions):
            return "the wrong direction"
        for at in self.unsaid:
            word = words.words[at]
            if word.is_name:
                return "an unknown name"
            if at == words.focus:
                return "not what is asked for"
            if word.form is Form.RELATION or word.tag.startswith("VB"):
                return "another relation"
            if word.tag in ("CD", "JJS") or word.key in ("first", "last"):
                return "a number or a rank"
        if not any(self.fits) and not any(self.kinds):
            return "no relation"
        if self._who_or_where() == -1:
            return "not what is asked for"
        return None

    def _known(self, at: int) -> Positions:
        """The words for what a hop starts from."""
        if not self.route.is_chain or not at:
            return self.route.anchors[at].words
        before = self.kinds[at - 1] or self.fits[at - 1]
        return before.words if before else self._known(at - 1)

    def _focus(self) -> float:
        focus = self.alignment.focus
        last = (self.kinds[-1], *(self.fits[-1:] if self.route.is_chain else self.fits))
        if any(part and focus in part.words for part in last):
            return 1.0
        return -float(any(part and focus in part.words for part in (*self.kinds, *self.fits)))

    def _order(self) -> float:
        if not self.route.is_chain or len(self.fits) < 2 or not (self.fits[0] and self.fits[1]):
            return 0.0
        words, anchor = self.alignment.words, self.route.anchors[0].words
        near, far = self.fits[0].head, self.fits[1].head
        in_text = [min(abs(at - other) for other in anchor) for at in (near, far)]
        in_tree = [words[at].distance(words[max(anchor)]) or 0 for at in (near, far)]
        return sum((a < b) - (a > b) for a, b in (in_text, in_tree))

    def _who_or_where(self) -> float:
        """From 1 where the ends are all of the sort that "who" or "where" asks for, to -1."""
        heads = _SORTS.get(self.alignment.asks)
        typed = [end.classes for _, end in zip(range(20), self.ends.values()) if end.classes]
        if not heads or not typed or not any(map(self.alignment.ontology.by_head.get, heads)):
            return 0.0
        share = sum(self.alignment.ontology.is_a(classes, heads) for classes in typed) / len(typed)
        return 2 * share - 1


_SORTS = {
    "who": ("person", "agent", "organisation", "organization"),
    "whom": ("person", "agent", "organisation", "organization"),
    "where": ("place", "location", "structure", "organisation", "organization"),
}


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
            parts = [*kinds, *(dict.fromkeys(chosen) if shared else chosen)]
            words = [at for part in parts if part for at in part.words]
            if len(words) == len(set(words)):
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
        # Things that are not known to be of the kind stand in only where none is.
        wanted = True if True in verdicts.values() else None
        kept = {iri: end for iri, end in ends.items() if verdicts[tuple(end.classes)] is wanted}
        options.append((kind if wanted else kind._replace(likeness=0.3), kept))
    for chosen, layer in options:
        rest = [kind for kind in free if not chosen or chosen.words.isdisjoint(kind.words)]
        for kinds, layers in _narrowed(alignment, hops[1:], rest, set(layer)) if layer else ():
            yield (chosen, *kinds), (layer, *layers)
