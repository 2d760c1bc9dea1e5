"""Steps through statements, whose verb and roles take the question's words."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import log
from typing import Literal, NamedTuple

from cg_neo4j.entities.keys import is_pronoun, words_of
from cg_neo4j.entities.stems import keywords, stems
from cg_neo4j.graph.readings import Role
from cg_neo4j.search import wording
from cg_neo4j.search.ontology import Name
from cg_neo4j.search.question import Asked, Places, Question
from cg_neo4j.search.ranker import summed
from cg_neo4j.search.routes import CypherClause, Route, RouteStep, Thing, Trail
from cg_neo4j.search.stance import Stated
from cg_neo4j.search.wording import Fit
from cg_neo4j.text import closed

_ROLES = ("agent", "theme", "recipient", "attribute", "time", "place", "amount", "because", "by")
_MEANT = {"subject": "agent", "by": "agent", "holder": "agent"}
_MEANT |= dict.fromkeys(("object", "undergoer", "of"), "theme")
_LIGHT = (("be",), ("have",))
_USUAL_WORDS = 12


class View(NamedTuple):
    """A statement as a relation's name, and its roles with what each is to that relation."""

    stated: Stated
    name: Name
    roles: dict[Role, str]
    noun: str = ""


class Alignment(NamedTuple):
    """One way in which a statement answers. `known` has the words that each role takes."""

    view: View
    fit: Fit | None
    known: dict[Role, Places]
    start: Role | None
    end: Role | None
    features: dict[str, float]
    trail: Trail

    @property
    def sort(self) -> Hashable:
        view, fit = self.view, self.fit
        verb = (fit and fit.likeness >= wording.SURE) or view.name
        said = fit and fit.words, verb, "roles differ" in self.features
        return said, frozenset().union(*self.known.values()), self.end and view.roles[self.end]


def views(stated: Stated) -> Iterator[View]:
    """The statement by its verb and, as for "Ada is the founder of Acme", by its noun."""
    statement = stated.statement
    roles = {role: role.name if role.name in _ROLES else "oblique" for role in statement.roles}
    name = tuple(words_of(statement.event))
    if not name:
        return
    if name != ("be",) and "agent" not in roles.values() and not statement.verb.startswith("be "):
        roles = {role: "agent" if own == "theme" else own for role, own in roles.items()}
    yield View(stated, name, roles)
    for outer in roles if name in _LIGHT else ():
        inner = sorted(_inner(roles, outer), key=lambda role: role.start)
        if inner and outer.term:
            owned = set(words_of(inner[0].phrase))
            said = [word.removesuffix("'s") for word in words_of(outer.term.name)]
            noun = tuple(
                w for w in said if w not in owned | closed.PREPOSITIONS | closed.DETERMINERS
            )
            near, far = ("theme", "agent") if name == ("be",) else ("agent", "theme")
            # A composer from Nantes did not compose Nantes.
            if inner[0].marker != "of" and inner[0].marker in closed.PREPOSITIONS:
                near = "oblique"
            own = {r: far if r.name in _ROLES[:4] else o for r, o in roles.items() if r != outer}
            if noun:
                yield View(stated, noun, own | {inner[0]: near}, " ".join(noun))


class Statements:
    """`terms` has, for the id of each term that the question names, the words that do."""

    def __init__(self, question: Question, terms: Mapping[str, Places]):
        self._question, self._terms = question, terms
        self._names = {at for at in question.content if question.words[at].is_name}

    def steps(self, routes: Sequence[Route], pool: Iterable[Stated]) -> Iterator[Route]:
        """Each route with each hop or test. Statements that read the question alike make one."""
        seen = [
            (view, {role: term.id for role in view.roles if (term := stated.term(role))})
            for stated in pool
            for view in views(stated)
        ]
        for route in routes:
            groups = defaultdict(list)
            for view, terms in seen:
                starts = (role for role, id in terms.items() if id in route.starts)
                for start in starts if route.steps else [None]:
                    for one in self._aligned(route, view, start):
                        groups[one.sort].append(one)
            yield from (self._stepped(route, group) for group in groups.values())

    def turns(self, pool: Iterable[Stated]) -> bool:
        """Whether statements have the verb, but only with agent and theme the wrong way round.

        That an agent did the opposite counts as such: "Acme bought Bolt" is no sale of Acme's.
        """
        question, ways = self._question, set()
        verbs = {at for at in question.content if question.words[at].is_verb}
        # The order of words shows the roles only in the plainest questions.
        if len(verbs) != 1 or question.asks not in ("who", "what") or question.focus is not None:
            return False
        for view in (view for stated in pool for view in views(stated) if not view.noun):
            core = {role: own for role, own in view.roles.items() if own in _MEANT.values()}
            if len({*core.values()}) < 2:
                continue
            is_same = any(not fit.doubtful for fit in wording.fits(question, view.name, verbs))
            is_opposite = wording.is_opposite(question.words[min(verbs)], view.name)
            for role, own in core.items():
                if words := self._held(view.stated, role, question.content - verbs):
                    meant = _MEANT.get(question.side(max(words), min(verbs)), own)
                    if is_same or (is_opposite and meant == own == "agent"):
                        ways.add(is_same and meant == own)
        return ways == {False}

    def _aligned(self, route: Route, view: View, start: Role | None) -> Iterator[Alignment]:
        question, stated = self._question, view.stated
        free = question.content - route.taken
        fits = wording.fits(question, view.name, free) if view.name not in _LIGHT else []
        is_keywords = question.is_verbless and not question.has("be")
        needs_word = bool(view.noun) or not (view.name in _LIGHT or is_keywords)
        if needs_word and not fits:
            return
        others = sorted((r for r in view.roles if r is not start), key=lambda r: r.end - r.start)
        held = {role: self._held(stated, role, free) for role in others}
        # A word that a role holds is taken for the verb only if it surely says that.
        filled = frozenset().union(*held.values())
        fit = next((f for f in fits if f.likeness >= wording.SURE or f.head not in filled), None)
        if needs_word and not fit:
            return
        # A route starts at a name if there is one, and not at all that anyone did.
        is_free = bool(fit and (start or self._names <= fit.words))
        if not (is_free or filled):
            return
        first = stated.term(start) if start else None
        before = route.starts[first.id] if first else None
        for end in [None] if question.asks == "whether" else [*others, None]:
            known, taken = {}, set(fit.words if fit else ())
            for role in others:
                if role is not end and (words := held[role] - taken):
                    known[role], taken = words, taken | words
            sides = {role: max(words) for role, words in known.items()}
            sides |= {start: route.head} if start else {}
            thing = stated.thing(end) if end else before.thing if before else Thing("")
            is_held = known or (is_free and (end or start))
            if thing and is_held and self._agree(view, fit, sides, end):
                narrower = self._narrower(view, fit, known)
                features = summed(self._features(view, fit, sides, end, narrower))
                trail = stated.trail(question, thing, narrower)
                trail = before.then(trail) if before else trail
                yield Alignment(view, fit, known, start, end, features, trail)

    def _held(self, stated: Stated, role: Role, free: Places) -> Places:
        """The question's words that a role says, or that name a wider term for it."""
        thing, term = stated.term(role), role.term
        own, spelled = _said(f"{role.phrase} {thing.label if thing else ''}")
        is_name = bool(thing and thing.type)

        def is_said(word: Asked) -> bool:
            if word.stem in own:
                # Apple is not apples.
                return word.is_name == is_name or word.key in spelled or len(spelled) > 1
            is_common = term and not is_name and word.universal == "NOUN"
            return bool(term and is_common and wording.is_kind_of(term.head, word.lemma))

        named = self._terms.get(thing.id, ()) if thing else ()
        return frozenset(at for at in free if at in named or is_said(self._question.words[at]))

    def _agree(self, view: View, fit: Fit | None, sides: dict[Role, int], end: Role | None) -> bool:
        """Whether agent and theme are the right way round."""
        if end and _inner(view.roles, end) & sides.keys():
            return False
        if not fit:
            # Only the view by its noun can tell "the capital of Peru" from "the capital of Lima".
            used = {*sides, end} if view.name == ("be",) else set(sides)
            return view.name not in _LIGHT or not any(_inner(view.roles, r) & used for r in sides)
        meant = {role: _MEANT.get(self._question.side(at, fit.head)) for role, at in sides.items()}
        return not any({own, view.roles[role]} == {"agent", "theme"} for role, own in meant.items())

    def _narrower(self, view: View, fit: Fit | None, known: dict[Role, Places]) -> list[str]:
        """The phrases that say more than the question does, such as "former mayor"."""
        terms = ((role.term.name, view.stated.term(role)) for role in known if role.term)
        names = (
            thing.label if thing and is_pronoun(name) else name
            for name, thing in terms
            if not (thing and thing.id in self._terms)
        )
        narrower = [name for name in names if not self._question.stems.issuperset(keywords(name))]
        return [view.noun] * bool(fit and view.noun and fit.share < 1) + narrower

    def _features(
        self,
        view: View,
        fit: Fit | None,
        sides: dict[Role, int],
        end: Role | None,
        narrower: list[str],
    ) -> Iterator[tuple[str, float]]:
        question = self._question
        if fit:
            yield from fit.features("verb").items()
        else:
            light = view.name[0] if view.name in _LIGHT else "other"
            yield f"no word for the verb {light}" if not question.has(light) else f"verb {light}", 1
        for role, at in sides.items() if fit else ():
            side = question.side(at, fit.head if fit else at)
            is_same = question.marker(at) == role.marker != ""
            yield (
                "roles agree"
                if is_same or _MEANT.get(side) == view.roles[role]
                else "roles differ",
                1,
            )
        yield "narrower", len(narrower)
        yield "no known role", not sides
        yield "sentence length", log(len(view.stated.quote.sentence.split()) / _USUAL_WORDS)
        if end:
            used, asked = map(question.marker, sides.values()), question.stems
            yield "marker asked", end.marker not in used and question.has(end.marker)
            yield "ends in the question", asked.issuperset(keywords(end.phrase))

    def _stepped(self, route: Route, group: list[Alignment]) -> Route:
        view, fit, known, _, end, features, _ = max(
            group,
            key=lambda one: (one.fit.worth if one.fit else 0, -one.features.get("narrower", 0)),
        )
        words = frozenset().union(*known.values())
        sort: Literal["hop", "test"] = "hop" if end else "test"
        features, role = {f"{sort} statement": 1, **features}, view.roles[end] if end else ""
        promise, clauses = len(words) - (0 if fit else 0.5), _clauses(group)
        step = RouteStep(
            sort, words, None, promise, features, clauses, "statement", view.name, role
        )
        return route.extended(step.said_by(fit), [one.trail for one in group])


@lru_cache(maxsize=10_000)
def _said(text: str) -> tuple[frozenset[str], frozenset[str]]:
    """The stems, and the words as they are spelled."""
    return frozenset(stems(text)), frozenset(words_of(text))


def _inner(roles: Iterable[Role], outer: Role) -> set[Role]:
    return {r for r in roles if r is not outer and outer.start <= r.start and r.end <= outer.end}


def _clauses(group: list[Alignment]) -> tuple[CypherClause, ...]:
    """Cypher for the statements that are like these: each role goes with its statement's event."""

    def uses(roles: list[tuple[Alignment, Role]]) -> list[list[str]]:
        pairs = {(one.view.stated.statement.event, role.name) for one, role in roles}
        return [list(pair) for pair in sorted(pairs)]

    filled = defaultdict(list)
    for one in group:
        for role, words in one.known.items():
            filled[words].append((one, role))
    found = []
    for roles in filled.values():
        terms = [one.view.stated.term(role) for one, role in roles]
        if len(roles) == len(group) and all(terms):
            ids = sorted({term.id for term in terms if term})
            found.append(CypherClause("with_term", {"terms": ids, "uses": uses(roles)}))
    if starts := [(one, one.start) for one in group if one.start]:
        found.insert(0, CypherClause("stating", {"uses": uses(starts)}))
    elif found:
        _, first = found[0]
        found[:1] = (
            CypherClause("terms", {"ids": first["terms"]}),
            CypherClause("stating", {"uses": first["uses"]}),
        )
    else:
        found = [
            CypherClause("verbs", {"verbs": sorted({a.view.stated.statement.verb for a in group})})
        ]
    if any(one.view.noun for one in group):
        said = {one.view.noun or one.view.stated.statement.predicate.lower() for one in group}
        found.append(CypherClause("with_words", {"words": sorted(said)}))
    if ends := [(one, one.end) for one in group if one.end]:
        has_terms = all(role.term for _, role in ends)
        found.append(
            CypherClause("filler", {"uses": uses(ends)}) if has_terms else CypherClause("statement")
        )
    return tuple(found)
