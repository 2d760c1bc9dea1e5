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
_WANTED = {"who": ("person", "organisation"), "where": ("place",), "when": ("time",)}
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
        noun = None if question.focus is None else question.words[question.focus].type
        self._wanted = (noun,) if noun else _WANTED.get(question.asks, ())
        untaken = question.content - route.taken
        self._echoes = {at: self._echo(at) for at in untaken}
        self.left = sorted(at for at in untaken if self._echoes[at] < wording.SURE)

    def other_kinds(self) -> Iterator[str]:
        """How, if words are left over, the ends are known not to be what is asked for."""
        focus, wanted = self.question.focus, self._wanted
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
        for part in (self._shape, self._order, self._aim, self._focus, self._leftovers):
            yield from part()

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
        question, route, origin = self.question, self.route, self.origin
        last = route.edges[-1].origin if route.edges else "base"
        hops = list(pairwise(route.hops))
        yield f"from {last}", 1
        yield f"from {last} for {question.asks}", 1
        yield f"{len(route.hops)} hops and {len(route.edges) - len(route.hops)} tests, {origin}", 1
        is_said = any(step.head is not None for step in route.steps[1:]) or last == "statement"
        yield "no word for any step", not is_said
        yield "no word for two edges", sum(step.head is None for step in route.edges) > 1
        yield "again", any(a.name == b.name and a.role == b.role for a, b in hops)
        yield "back again", any(a.name == b.name and a.role != b.role for a, b in hops)
        if question.asks != "whether" and "start at both" not in route.steps[0].features:
            asked = question.text.lower()
            named = sum(t.label.partition(" (")[0].lower() in asked for t in self._things)
            yield (
                "ends in the question" if self._things[0].label else "about",
                named / len(self._things),
            )
        rest = (question.words[at] for at in sorted(question.content - route.steps[0].words))
        gist = " ".join(word.key for word in rest if not word.is_name)
        for step in route.edges if origin == "base" else ():
            yield "gist", wording.cosine(gist, step.name) / len(route.edges)
            way = f"{' '.join(step.name)} {step.role}"
            yield f"{step.sort} as {way}", 1
            yield from ((f"{question.words[at].lemma} left as {way}", 1) for at in self.left)
        for a, b in hops if origin == "base" else ():
            yield f"{a.role} then {b.role}", 1
            yield f"{a.role} then as {' '.join(b.name)} {b.role}", 1
        if question.comparison and all(step.sort != "comparison" for step in route.steps):
            yield "not compared with a bound" if question.comparison.bound else "not compared", 1

    def _order(self) -> Features:
        """Whether the route follows the subnet, from its name to what is asked."""
        question, (first, *_) = self.question, self.route.steps
        known = first.words if first.sort == "start" else first.words - {first.head}
        if not known:
            return
        start = max(known)
        said = [step for step in self.route.steps if step.sort in ("hop", "kind")]
        heads = [step.head for step in said if step.head is not None]
        for near, further in pairwise(question.distance(start, head) for head in heads):
            if near is not None and further is not None:
                yield "subnet order", (near < further) - (near > further)
        if self.origin == "base" and heads:
            ends = [
                at for at in question.content - first.words if question.words[at].node is not None
            ]
            last = next((step for step in reversed(said) if step.sort == "hop"), said[-1])
            yield (
                "ends by the first keyword",
                min(ends, default=None) in said[-1].words | last.words,
            )
            yield "ends by the last keyword", max(ends, default=None) in last.words
            yield "left the first keyword", min(ends, default=None) in self.left
            yield "word order", sum(abs(a - start) < abs(b - start) for a, b in pairwise(heads))
            yield (
                "against word order",
                sum(start > b > a or start < b < a for a, b in pairwise(heads)),
            )

    def _aim(self) -> Features:
        """Whether the ends are of the type that is asked for."""
        question, route = self.question, self.route
        if question.asks == "whether" or not route.hops:
            return
        asks, hop = question.asks + " noun" * (question.focus is not None), route.hops[-1]
        wanted = self._wanted
        if self.origin == "base":
            yield f"ends by {hop.role}", min(log(len(route.trails)), 5) / 2
            yield "one end", len({thing.id for thing in self._things}) == 1
            yield f"ends for {asks}", min(log(len(route.trails)), 5) / 2
            yield f"{asks} as {' '.join(hop.name)} {hop.role}", 1
            yield "last hop unsaid", hop.head is None and len(route.hops) > 1
        for type_, count in self.types.items():
            share = count / len(self._things)
            yield f"{asks} gets {type_}", share
            yield "right type", share * (type_ in wanted)
            yield "wrong type", share * (bool(wanted) and type_ in _TYPED and type_ not in wanted)
            yield "wrong type of thing", share * (type_ == "other" and bool({*wanted} & {*_TYPED}))
        if hop.origin == "statement":
            yield f"{asks} gets role {hop.role}", 1
            yield (
                "right role",
                hop.role == {"when": "time", "where": "place", "why": "because"}.get(question.asks),
            )
            yield "side role", hop.role not in ("agent", "theme", "attribute")

    def _focus(self) -> Features:
        """Whether it is the last hop, or the kind of its ends, that the noun asked for says."""
        question, route, focus = self.question, self.route, self.question.focus
        if focus is None or not route.hops:
            return
        yield f"ends for {question.words[focus].tag}", min(log(len(route.trails)), 3)
        if self.origin == "base":
            hop = route.hops[-1]
            yield f"focus {question.words[focus].lemma} as {' '.join(hop.name)} {hop.role}", 1
        yield "focus describes the ends", self._kinds.described(focus, self._things)
        taker = next((step for step in route.steps if focus in step.words), None)
        if taker is None:
            yield f"focus left, {self.origin}", focus in self.left
        elif route.steps.index(taker) < route.steps.index(route.hops[-1]):
            yield "focus too early", route.steps[-1].sort != "comparison"
        else:
            is_known = taker.origin == "statement" and taker.head != focus
            yield f"focus by {taker.sort} {'known' if is_known else taker.role}", 1

    def _leftovers(self) -> Features:
        question, origin = self.question, self.origin
        nodes = {question.words[at].node for at in self.route.taken} - {None}
        for step in self.route.steps:
            is_loose = step.sort == "kind" and not step.features.get("kind same")
            yield "kind by an edge's name", is_loose and step.head in self._named
        yield "left an edge's name", len(self._named & {*self.left})
        yield "echoes", len(self._echoes) - len(self.left)
        yield f"all words taken, {origin}", not self.left
        for at in self.left:
            word = question.words[at]
            sort = {"VERB": "verb", "NOUN": "noun", "NUM": "name"}.get(word.universal, "word")
            sort = "name" if word.is_name else sort
            yield f"left {sort}, {origin}", 1
            yield f"left keyword {sort}", word.node is not None
            yield "left property", word.lemma in FILED_UNDER and not word.is_name
            yield f"spared as {word.lemma}", sort != "name"
            yield "spared by likeness", self._echoes[at]
            yield "spared by its keyword", word.node in nodes
