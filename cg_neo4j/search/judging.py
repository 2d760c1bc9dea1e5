"""How well a reading accounts for a question, and whether it would be a guess."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, pairwise

from cg_neo4j.graph.subnet import Form
from cg_neo4j.search import vocabulary
from cg_neo4j.search.alignment import LEAST_LIKENESS
from cg_neo4j.search.direction import is_noun_for
from cg_neo4j.search.leftovers import Left, is_apposed, sort_of
from cg_neo4j.search.readings import Reading
from cg_neo4j.text.inflection import singular

WEIGHTS = {
    "reading": 3.9,  # raised to answer more questions, and to guess more
    "anchor": 0.7,  # the log of the linker's confidence
    "further hop": -0.9,
    "meeting": 0.6,
    "circle": -1.0,  # the route ends where it began
    "again": -0.7,  # a chain follows one property twice, the same way
    "order": 0.5,
    "unsure": -0.5,  # no property or kind is surely said
    "long part": 0.4,  # each further word of a property or a kind
    "apposed": -1.1,  # a noun that only describes a name is taken for a property or a kind
    "gist": 2.4,
    # For each hop that words say:
    "unlike": -3.1,
    "unlike class": -1.2,  # more so where the word names a class
    "exact": 0.3,
    "converse": -1.2,
    "right way": 0.4,
    "wrong way": -3.1,
    "share": 0.2,  # the log of the hop's share of the edges where it starts
    # For each hop that no word says:
    "unsaid": -0.8,
    "unsaid later": -1.8,
    "unsaid outgoing": -1.0,
    "unsaid ends": -1.1,  # nor is the kind of its ends confirmed
    "unsaid share": 0.7,
    # For each kind:
    "kind": 0.4,
    "doubtful kind": -0.3,
    "light kind": -0.6,
    "rare kind": -0.5,  # few of the hop's ends are of it, so they may be misfiled
    "property as kind": -0.5,
    "relation as kind": -1.8,
    "inner kind": 0.8,
    "other kind": -1.4,  # the answers' kind is not the noun that is asked for
    # For what is asked:
    "who or where": 0.3,
    "focus": 1.8,
    "focus elsewhere": -2.3,
    # For each word that is left over:
    "left filler": -0.4,
    "left noun": -0.7,
    "left word": -1.9,
    "left property": -2.4,
    "left name": -0.6,  # the linker's confidence that it is part of a name
}
"""Fitted as a log-linear choice between a question's readings and no answer: see docs/ask.md."""
_SORTS = {
    "who": ("person", "agent", "organisation", "organization"),
    "whom": ("person", "agent", "organisation", "organization"),
    "where": ("place", "location", "structure", "organisation", "organization"),
}

_Features = Iterator[tuple[str, float]]


class Judgement:
    """A reading answers its question if it has no `fault`, and its `score` is not below 0."""

    def __init__(self, reading: Reading):
        self.reading, self._words, self._route = reading, reading.alignment, reading.route

    @cached_property
    def fault(self) -> str | None:
        """Why the reading would be a guess, whatever its score."""
        reading = self.reading
        # The wording shows less surely which way a later hop goes, so that only costs.
        if False in reading.directions[: len(self._route.anchors)]:
            return "the wrong direction"
        if self._is_aimless() or self._is_office() or not self._is_said():
            return "no relation"
        if Left.CONDITION in self._left.values():
            return "a condition is not met"
        return "not what is asked for" if self._who_or_where == -1 else None

    @cached_property
    def score(self) -> float:
        return sum(WEIGHTS[name] * value for name, value in self.features())

    def features(self) -> _Features:
        for part in (self._shape, self._hops, self._kinds, self._aim, self._leftovers):
            yield from part()

    @cached_property
    def _left(self) -> dict[int, Left]:
        return {at: sort_of(self.reading, at) for at in self.reading.left}

    def _shape(self) -> _Features:
        reading, route = self.reading, self._route
        parts = [part for part in (*reading.fits, *reading.kinds) if part]
        yield "reading", 1
        yield "anchor", sum(math.log(anchor.confidence) for anchor in route.anchors)
        yield "further hop", len(reading.layers) - 1
        yield "meeting", not route.is_chain
        yield "circle", reading.ends.keys() <= route.anchors[0].things.keys()
        yield "order", self._order() if route.is_chain else self._pairing()
        yield "unsure", not (self._is_implied or any(part.is_sure for part in parts))
        yield "long part", sum(len(part.words) - 1 for part in parts)
        yield "apposed", sum(is_apposed(reading, *p.words) for p in parts if len(p.words) == 1)
        yield "again", route.is_chain and any(a[:2] == b[:2] for a, b in pairwise(route.hops))

    def _hops(self) -> _Features:
        reading, words, is_chain = self.reading, self._words, self._route.is_chain
        for at, (hop, fit) in enumerate(zip(self._route.hops, reading.fits, strict=True)):
            yield "gist", words.gist(hop.name) / len(reading.fits)
            if fit:
                yield "unlike", 1 - fit.likeness
                yield "unlike class", (1 - fit.likeness) * words.is_class(fit.head)
                yield "exact", fit.likeness == 1
                yield "converse", fit.converse
                yield "right way", reading.directions[at] is True
                yield "wrong way", reading.directions[at] is False
                yield "share", math.log(hop.share)
            elif not self._is_implied:
                kind = reading.kinds[at if is_chain else 0]
                yield "unsaid later" if at and is_chain else "unsaid", 1
                yield "unsaid outgoing", hop.outgoing
                yield "unsaid ends", not (kind and kind.is_sure)
                yield "unsaid share", math.log(hop.share)

    def _kinds(self) -> _Features:
        reading, words = self.reading, self._words
        starts = self._route.anchors[0].things.keys()
        for hop, kind, layer in zip(self._route.hops, reading.kinds, reading.layers, strict=False):
            if kind:
                ends = {edge.end.iri for edge in hop.edges if edge.start in starts}
                head = max(kind.words)
                is_property = words.has_property(head) and words.words[head].form is not Form.CLASS
                yield "kind" if kind.is_sure else "doubtful kind", 1
                yield "light kind", words.is_light(head)
                yield "rare kind", max(math.log(len(ends) / len(layer)) - 2, 0)
                yield "property as kind", is_property
                yield "relation as kind", not kind.is_sure and (is_property or words.has_of(head))
                if layer is not reading.ends:
                    yield "inner kind", 1
                elif words.focus not in (None, *kind.words):
                    yield "other kind", 1
            starts = layer.keys()

    def _aim(self) -> _Features:
        reading, focus = self.reading, self._words.focus
        yield "who or where", self._who_or_where
        hops = range(len(reading.fits))[-1 if self._route.is_chain else 0 :]
        last = (reading.kinds[-1], *(reading.fits[at] for at in hops if not self._is_backwards(at)))
        if part := next((part for part in last if part and focus in part.words), None):
            yield "focus", part.likeness
        elif any(part and focus in part.words for part in (*reading.kinds, *reading.fits)):
            yield "focus elsewhere", 1

    def _leftovers(self) -> _Features:
        for at, echo in self.reading.left.items():
            yield f"left {self._left[at].name.lower()}", 1 - echo
            yield "left name", self._words.linked.get(at, 0.0)

    def _is_said(self) -> bool:
        """Whether anything in the question stands for the route."""
        reading = self.reading
        if any(reading.fits) or any(reading.kinds) or self._is_implied:
            return True
        return len(reading.layers) == 1 and max(reading.left.values(), default=0) >= LEAST_LIKENESS

    @cached_property
    def _is_implied(self) -> bool:
        """Whether the one hop needs no word, as in "Where is Acme?" and "Name some primates"."""
        hop, *others = self._route.hops
        if others or self.reading.unchecked or self.reading.fits[0]:
            return False
        if self._words.asks == "where":
            return hop.outgoing and hop.name[0] in vocabulary.PLACES
        last = self._words.words[max(self._route.anchors[0].words)].key
        return singular(last) != last and not hop.outgoing and hop.name[-1] in vocabulary.RANKS

    def _is_aimless(self) -> bool:
        """Whether a chain has a hop that nothing in the question calls for.

        "Where do poets live?" goes from poetry to people, but "Who owns Acme?" starts at Acme.
        """
        reading, anchor = self.reading, self._route.anchors[0]
        bare = [not any(pair) for pair in zip(reading.fits, reading.kinds, strict=False)]
        if len(bare) == 1 or not any(bare):
            return False
        last = self._words.words[max(anchor.words)]
        labels = " ".join(thing.label for thing in anchor.things.values()).lower()
        is_group = not (last.is_name and last.key in labels) and not self._route.hops[0].outgoing
        return len(reading.left) + (is_group and bare[0]) < sum(bare)

    def _is_office(self) -> bool:
        """Whether a property is taken for a class: a mayor born in Lima is not its mayor."""
        words, kind = self._words, self.reading.kinds[-1]
        if any(self.reading.fits) or kind is None or words.asks == "which":
            return False
        noun, head = "".join(words.words[at].key for at in sorted(kind.words)), max(kind.words)
        is_owned = words.has_of(head) or head + 1 == len(words.words)
        return is_owned and noun in words.ontology.property_names

    def _is_backwards(self, at: int) -> bool:
        """Whether a hop leads away from the value that its noun names."""
        fit, hop = self.reading.fits[at], self._route.hops[at]
        if fit is None or hop.outgoing != fit.converse:
            return False
        return is_noun_for(self._words.words[fit.head], hop.name)

    def _order(self) -> float:
        """Whether a chain's words draw away from its name, in the text and in the subnet."""
        reading, words, anchor = self.reading, self._words.words, self._route.anchors[0].words
        parts = [fit or kind for fit, kind in zip(reading.fits, reading.kinds, strict=True)]
        heads = [max(part.words) for part in parts if part]
        in_text = [min(abs(at - other) for other in anchor) for at in heads]
        in_tree = [words[at].distance(words[max(anchor)]) or 0 for at in heads]
        return sum((a < b) - (a > b) for far in (in_text, in_tree) for a, b in pairwise(far)) / 2

    def _pairing(self) -> float:
        """Whether each property of a meeting stands nearer to its own name, or else before it."""
        a, b = (anchor.words for anchor in self._route.anchors)
        gaps = [
            [min(abs(fit.head - at) + 1.5 * (fit.head > at) for at in name) for name in names]
            for fit, names in zip(self.reading.fits, ((a, b), (b, a)), strict=True)
            if fit
        ]
        return sum((own < other) - (own > other) for own, other in gaps)

    @cached_property
    def _who_or_where(self) -> float:
        """From 1 where the ends are all of the sort that "who" or "where" asks for, to -1."""
        heads, ontology = _SORTS.get(self._words.asks), self._words.ontology
        typed = [end.classes for end in islice(self.reading.ends.values(), 20) if end.classes]
        if not heads or not typed or not any(map(ontology.by_head.get, heads)):
            return 0.0
        return 2 * sum(ontology.is_a(classes, heads) for classes in typed) / len(typed) - 1
