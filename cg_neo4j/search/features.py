"""What the ranker knows of a whole route, besides what its steps say of themselves."""

from collections import Counter
from collections.abc import Iterator, Set
from itertools import pairwise
from math import log

from cg_neo4j.search import wording
from cg_neo4j.search.narrowing import Kinds
from cg_neo4j.search.question import Question
from cg_neo4j.search.routes import Route
from cg_neo4j.text.filing import FILED_UNDER

Features = Iterator[tuple[str, float]]

#: A route's ends are judged from so many of them.
SAMPLE = 12
_ROLES = {"when": "time", "where": "place", "why": "because"}
_TYPED = ("person", "organisation", "place", "time")


def _akin(wanted: tuple[str, ...]) -> tuple[str, ...]:
    """A school is a place as well as an organisation, and the reader's other types are no guide."""
    if wanted in (("place",), ("organisation",)):
        return "place", "organisation"
    return () if {*wanted} & {*_TYPED, "animal"} else _TYPED


class JudgedRoute:
    """A route against its question.

    `left` are the words that no step takes, but for those that say again what a step does, as
    "make" does in "Which products does Acme make?".
    `named` are the words that name an edge of any route.
    """

    def __init__(self, question: Question, route: Route, kinds: Kinds, named: Set[int | None]):
        self._named = named
        self.question, self.route, self._kinds = question, route, kinds
        self._things = [trail.thing for trail in route.trails[:SAMPLE]]
        self.types = Counter(map(kinds.type_of, self._things))
        self.origin = "base" if {step.origin for step in route.steps} <= {None, "base"} else "text"
        untaken = sorted(question.content - route.taken)
        self.left = [at for at in untaken if self._echo(at) < wording.SURE]

    def other_kinds(self) -> Iterator[str]:
        """How, if words are left over, the ends are known not to be what is asked for."""
        focus, wanted = self.question.focus, self.question.wanted
        if not self.left or not self.route.hops or self.question.asks == "whether":
            return
        if wanted and self.types.keys() <= {*_TYPED} - {*wanted, *_akin(wanted)}:
            yield "another type" if focus is None or focus in self.left else "another type of end"
        is_known = focus in self.left and all(thing.classes for thing in self._things)
        if focus is not None and is_known and self._kinds.is_class(focus):
            yield from ["another class"] * (
                self._kinds.described(focus, self._things) < wording.SURE / 2
            )

    def features(self) -> Features:
        for step in self.route.steps:
            yield from step.features.items()
        for part in (self._shape, self._order, self._leftovers):
            yield from part()
        if self.origin == "base":
            yield from self._properties()
        if self.route.hops and self.question.asks != "whether":
            yield from self._aim()

    def _echo(self, at: int) -> float:
        question, route = self.question, self.route
        if question.words[at].is_name:
            return 0
        names = [
            step.name
            for step in route.edges
            if step.origin != "statement" and step.head is not None
        ]
        said = [f.likeness for name in names for f in wording.fits(question, name, [at])]
        start = route.steps[0]
        if any(abs(at - other) == 1 for other in start.words) and start.sort == "start":
            # "the poet Byron"
            said.append(self._kinds.described(at, route.first))
        return max(said, default=0)

    def _shape(self) -> Features:
        question, route = self.question, self.route
        hops, tests = len(route.hops), len(route.edges) - len(route.hops)
        yield f"from {route.edges[-1].origin if route.edges else 'base'}", 1
        yield f"{hops} hops and {tests} tests, {self.origin}", 1
        if question.asks != "whether" and not route.is_of_two:
            asked = question.text.lower()
            named = sum(t.label.partition(" (")[0].lower() in asked for t in self._things)
            share = named / len(self._things)
            yield "ends in the question" if self._things[0].label else "about", share

    def _properties(self) -> Features:
        """What the base's properties are, beside each other and beside the question's words."""
        words, route = self.question.words, self.route
        rest = (words[at] for at in sorted(self.question.content - route.steps[0].words))
        gist = " ".join(word.key for word in rest if not word.is_name)
        for step in route.edges:
            way = f"{' '.join(step.name)} {step.role}"
            yield "gist", wording.cosine(gist, step.name) / len(route.edges)
            yield f"{step.sort} as {way}", 1
            yield from ((f"{words[at].lemma} left as {way}", 1) for at in self.left)
        for a, b in pairwise(route.hops):
            yield f"{a.role} then {b.role}", 1
            yield f"{a.role} then as {' '.join(b.name)} {b.role}", 1

    def _order(self) -> Features:
        """Whether the route follows the subnet, from its name to what is asked."""
        first, *_ = steps = self.route.steps
        known = first.words if first.sort == "start" else first.words - {first.head}
        heads = [s.head for s in steps if s.sort in ("hop", "kind") and s.head is not None]
        distances = (self.question.distance(max(known), head) for head in heads if known)
        for near, further in pairwise(distances):
            if near is not None and further is not None:
                yield "subnet order", (near < further) - (near > further)

    def _aim(self) -> Features:
        """Whether the ends are of the type, and of the noun, that is asked for."""
        question, steps, hop = self.question, self.route.steps, self.route.hops[-1]
        focus, wanted = question.focus, question.wanted
        asks = question.asks + " noun" * (focus is not None)
        for type_, count in self.types.items():
            share = count / len(self._things)
            yield f"{asks} gets {type_}", share
            yield "right type", share * (type_ in wanted)
            yield "wrong type", share * (bool(wanted) and type_ in _TYPED and type_ not in wanted)
        if hop.origin == "statement":
            yield f"{asks} gets role {hop.role}", 1
            yield "right role", hop.role == _ROLES.get(question.asks)
        if focus is not None:
            yield "focus describes the ends", self._kinds.described(focus, self._things)
            yield f"ends for {question.words[focus].tag}", min(log(len(self.route.trails)), 3)
        for at, step in ((at, step) for at, step in enumerate(steps) if focus in step.words):
            if at < steps.index(hop):
                yield "focus too early", steps[-1].sort != "comparison"
            else:
                is_known = step.origin == "statement" and step.head != focus
                yield f"focus by {step.sort} {'known' if is_known else step.role}", 1

    def _leftovers(self) -> Features:
        for step in self.route.steps:
            is_loose = step.sort == "kind" and not step.features.get("kind same")
            yield "kind by an edge's name", is_loose and step.head in self._named
        yield "left an edge's name", len(self._named & {*self.left})
        yield f"all words taken, {self.origin}", not self.left
        for word in (self.question.words[at] for at in self.left):
            sort = {"VERB": "verb", "NOUN": "noun", "NUM": "name"}.get(word.universal, "word")
            sort = "name" if word.is_name else sort
            yield f"left {sort}, {self.origin}", 1
            yield f"left keyword {sort}", word.node is not None
            yield "left property", word.lemma in FILED_UNDER and not word.is_name
            yield f"spared as {word.lemma}", sort != "name"
