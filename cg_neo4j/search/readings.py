"""A route through the base as the reading of a question, and how well it accounts for the words."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

from cg_neo4j.graph.subnet import Form
from cg_neo4j.search import vocabulary
from cg_neo4j.search.alignment import Alignment, Fit, Kind, Positions
from cg_neo4j.search.answers import Answer
from cg_neo4j.search.direction import is_noun_for, is_subject
from cg_neo4j.search.ontology import Name
from cg_neo4j.search.wording import kinds_of
from cg_neo4j.store.answers import Edge, Resource
from cg_neo4j.text.inflection import is_noun, singular
from cg_neo4j.text.tags import lexicon

WEIGHTS = {
    "anchor": 0.6,  # the log of the linker's confidence
    "words": 1.0,  # each word accounted for, by its likeness
    "likeness": 1.5,
    "second hop": -2.0,
    "third hop": -1.0,
    "backwards": -0.7,  # a noun for a property's value, where the hop leads away from the value
    "meeting": -0.6,
    "again": -0.6,  # the same property twice in a chain
    "unsaid": -0.3,  # in a chain, a property that no word says
    "unusual": -0.8,  # an unsaid property that a preposition seldom stands for
    "kinds": 0.6,
    "share": 0.2,  # the log of the share of a hop's ends that are of their kind
    "focus": 1.0,  # the noun that is asked for describes the answer
    "direction": 0.5,
    "order": 0.4,  # the hops follow the subnet away from the name
    "who or where": 0.8,
    "size": 0.1,
}
_ABSORBED = 0.2
_CLOSE = 0.86
_UNSAID = 0.6
_LEAST_CLOSENESS = 0.42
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
                said |= {at: likeness**2} if likeness >= _ABSORBED else {}
        return said

    @cached_property
    def unsaid(self) -> list[int]:
        words = self.alignment
        return [at for at in words.content if at not in self.said and not words.is_light(at)]

    @cached_property
    def directions(self) -> list[bool | None]:
        """Whether each hop goes the way that its words do, or None where they show none."""
        found: list[bool | None] = []
        for at, (hop, fit) in enumerate(zip(self.route.hops, self.fits, strict=True)):
            subject = fit and is_subject(self.alignment.words, fit.head, self._known(at), hop.name)
            is_shown = fit is not None and subject is not None
            found.append((subject != fit.converse) == hop.outgoing if fit and is_shown else None)
        return found

    @cached_property
    def features(self) -> dict[str, float]:
        words, hops = self.alignment, self.route.hops
        unsaid = [hop for hop, fit in zip(hops, self.fits, strict=True) if fit is None]
        return {
            "anchor": sum(math.log(anchor.confidence) for anchor in self.route.anchors),
            "words": sum(self.said.get(at, 0.0) for at in words.content),
            "likeness": sum(fit.likeness for fit in self.fits if fit),
            "second hop": len(self.layers) > 1,
            "third hop": 2 * (len(self.layers) > 2),
            "backwards": sum(
                self._is_backwards(at) and self.directions[at] is None for at in range(len(hops))
            ),
            "meeting": not self.route.is_chain,
            "unsaid": len(unsaid) * (len(self.layers) > 1),
            "again": len(hops) - len({hop.name for hop in hops}) if self.route.is_chain else 0,
            "unusual": sum(vocabulary.BELONGING.isdisjoint(hop.name) for hop in unsaid),
            "kinds": self._kinds(),
            "share": self._share(),
            "focus": self._focus(),
            "direction": self.directions.count(True) - 3 * self.directions.count(False),
            "order": self._order(),
            "who or where": self._who_or_where(),
            "size": math.log(len(self.ends)),
        }

    @cached_property
    def score(self) -> float:
        return sum(WEIGHTS[name] * value for name, value in self.features.items())

    @property
    def closeness(self) -> float:
        """From 0 to 1, how surely the names and the properties are the ones that were meant."""
        likenesses = [fit.likeness if fit else _UNSAID for fit in self.fits]
        confidence = min(anchor.confidence for anchor in self.route.anchors)
        return float(sum(likenesses) / len(likenesses) * confidence**0.25)

    @cached_property
    def fault(self) -> str | None:
        """Why the reading would be a guess, or None where it answers the question."""
        if False in self.directions:
            return "the wrong direction"
        if left := next(filter(None, map(self._objection, self.unsaid)), None):
            return left
        is_said = any(self.fits) or any(kind and kind.is_sure for kind in self.kinds)
        is_aimless = len(self.layers) > 1 and any(map(self._is_aimless, range(len(self.layers))))
        if is_aimless or self._is_office() or not (is_said or self._lists_kinds()):
            return "no relation"
        if self.closeness < _LEAST_CLOSENESS:
            return "too far from the words"
        if self._who_or_where() == -1 or self._focus() < 0:
            return "not what is asked for"
        return None

    def is_like(self, other: "Reading") -> bool:
        """Whether two readings take the same words, as closely, for hops that go the same way."""
        if self.route.anchors != other.route.anchors or self.kinds != other.kinds:
            return False
        ways = [[hop.outgoing for hop in reading.route.hops] for reading in (self, other)]
        return ways[0] == ways[1] and all(
            a and b and a.words == b.words and min(a.likeness, b.likeness) > _CLOSE
            for a, b in zip(self.fits, other.fits, strict=True)
        )

    def _objection(self, at: int) -> str | None:
        """Why a word cannot be left unaccounted for, or None if it may be reported as unchecked."""
        words, word = self.alignment, self.alignment.words[at]
        following = words.words[at + 1].key if at + 1 < len(words.words) else ""
        is_beside = any({at - 1, at + 1} & anchor.words for anchor in self.route.anchors)
        if word.is_name:
            return None if is_beside and word.key in lexicon() else "an unknown name"
        if word.tag in ("CD", "JJS") or word.key in ("first", "last"):
            return "a number or a rank"
        is_modifier = at + 1 in self.said and not words.words[at + 1].lead
        is_close = [bool(fit and fit.likeness > 0.75) for fit in self.fits]
        if at == words.focus:
            is_possible = any(is_close) and following != "of" and self._may_be(at)
            return None if is_possible else "not what is asked for"
        if word.may_be_verb and (word.tag.startswith("VB") or not is_noun(word.key)):
            # A verb is only colour where the other words fix the route twice over.
            marks = sum(is_close) + sum(bool(kind and kind.is_sure) for kind in self.kinds)
            is_fixed = marks + len(self.route.anchors) > 2
            return None if is_fixed and not words.has_property(at) else "another relation"
        is_relation = word.form is Form.RELATION and not is_modifier
        if is_relation and (following == "of" or words.has_property(at) or not any(self.fits)):
            return "another relation"
        return None

    def _may_be(self, at: int) -> bool:
        """Whether the ends may be what a noun says, for which the base has no class."""
        words = self.alignment
        if any(at in kind.words for kind in words.kinds):
            return False
        above = kinds_of(singular(words.words[at].key))
        typed = [end.classes for end in islice(self.ends.values(), 20) if end.classes]
        # An ontology may file people under animals, but a question about animals means no people.
        is_a, is_person = words.ontology.is_a, "person" in above
        fitting = [is_a(own, above) and is_a(own, ["person"]) == is_person for own in typed]
        return not (above and typed) or 2 * sum(fitting) > len(fitting)

    def _known(self, at: int) -> Positions:
        """The words for what a hop starts from."""
        if not self.route.is_chain or not at:
            return self.route.anchors[at].words
        before = self.kinds[at - 1] or self.fits[at - 1]
        return before.words if before else self._known(at - 1)

    def _share(self) -> float:
        total, starts = 0.0, self.route.anchors[0].things.keys()
        for hop, kind, layer in zip(self.route.hops, self.kinds, self.layers, strict=False):
            if kind:
                ends = {edge.end.iri for edge in hop.edges if edge.start in starts}
                total += math.log(len(layer) / len(ends))
            starts = layer.keys()
        return total

    def _kinds(self) -> float:
        """The kinds that were checked. The answer's counts only if it is the one asked for."""
        *inner, last = self.kinds
        is_asked = last is not None and self.alignment.focus in (None, *last.words)
        return sum(kind.likeness for kind in (*inner, last if is_asked else None) if kind)

    def _is_office(self) -> bool:
        """Whether a property is taken for a class: a mayor born in Lima is not its mayor."""
        words, kind = self.alignment, self.kinds[-1]
        if any(self.fits) or kind is None or words.asks == "which":
            return False
        return (
            "".join(words.words[at].key for at in sorted(kind.words))
            in words.ontology.property_names
        )

    def _lists_kinds(self) -> bool:
        """Whether the question is a plural, such as "primates", and the hop gives its members."""
        (name, outgoing, _), *others = self.route.hops
        last = self.alignment.words[max(self.route.anchors[0].words)].key
        is_plural = singular(last) != last and not self.unsaid and self.alignment.asks != "where"
        return is_plural and not (outgoing or others) and name[-1] in vocabulary.RANKS

    def _is_aimless(self, at: int) -> bool:
        """Whether the question says neither a hop's property, even lightly, nor its ends."""
        words = self.alignment
        hints = (k for k in words.content if k not in self.said and words.words[k].may_be_verb)
        return not (self.fits[at] or self.kinds[at] or any(map(words.is_light, hints)))

    def _is_backwards(self, at: int) -> bool:
        fit, hop = self.fits[at], self.route.hops[at]
        if fit is None or hop.outgoing != fit.converse:
            return False
        return is_noun_for(self.alignment.words[fit.head], hop.name)

    def _focus(self) -> float:
        focus = self.alignment.focus
        hops = range(len(self.fits))[-1 if self.route.is_chain else 0 :]
        last = (self.kinds[-1], *(self.fits[at] for at in hops if not self._is_backwards(at)))
        for part in last:
            if part and focus in part.words:
                return part.likeness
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
        typed = [end.classes for end in islice(self.ends.values(), 20) if end.classes]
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
