"""The faults that make a route a guess.

A question that a memory cannot answer often has a route to something near it. The ranker would have
to see every sort of near miss to learn that none will do.
"""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from cg_neo4j.extraction.meanings import RELATING
from cg_neo4j.search.features import JudgedRoute
from cg_neo4j.search.question import Question
from cg_neo4j.search.routes import Route, RouteStep
from cg_neo4j.subnets import dictionary
from cg_neo4j.text.filing import FILED_UNDER
from cg_neo4j.text.inflection import listed

_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_LIGHT, _MUTUAL = listed(_WORDS["light"]), listed(_WORDS["mutual"])
#: A "yes" does not show which thing it is about, so that must be a likely one.
_LEAST_LINK = 0.3
WEIGHED = frozenset({"verb left", "telling verb left", "turned noun", "another type of end"})
"""The faults that a route of the base may have. They are left to the ranker."""


def faults(judged: JudgedRoute) -> Iterator[str]:
    question, route = judged.question, judged.route
    if _is_aimless(question, route, judged):
        yield "aimless"
    for step in (step for step in route.edges if _is_turned(question, step)):
        # Unless it is what is asked for, "the order of Primates" may be the order Primates.
        is_noun = step.head is not None and not question.words[step.head].is_verb
        yield "turned noun" if is_noun and question.focus not in (None, *step.words) else "turned"
    left = [question.words[at] for at in judged.left]
    has_name = any(word.is_name or word.universal == "NUM" for word in left)
    if has_name and (judged.origin == "text" or any(word.form == "relation" for word in left)):
        yield "name left"
    # Two names fix their meeting in the base, however it is worded.
    is_fixed = judged.origin == "base" and 0 < len(route.hops) < len(route.edges)
    if not is_fixed or question.asks == "whether":
        yield from _loose(question, route)
        conditions = list(_conditions_left(question, route, judged))
        is_unsaid = all(step.head is None or step.doubtful for step in route.edges)
        yield from conditions + ["nothing said"] * bool(conditions and is_unsaid)
        yield from judged.other_kinds()


def _is_turned(question: Question, step: RouteStep) -> bool:
    """It runs against its own word."""
    has = step.features.get
    way = "wrong way" if question.asks == "whether" else "wrong way exactly"
    return (
        bool(has(way) and (has("edge same") or has("edge derived")))
        and step.name[-1] not in _MUTUAL
    )


def _loose(question: Question, route: Route) -> Iterator[str]:
    """A step is said by a word that names another property, or by a verb's vector alone.

    Vectors put "increase" as near to "reduce" as any word.
    """
    for step in route.edges:
        has = step.features.get
        if has("edge by another's word"):
            yield "another's word"
        elif step.head is not None and question.words[step.head].is_verb:
            # WordNet makes synonyms of most light verbs.
            is_light = {question.words[step.head].lemma, *step.name} <= _LIGHT
            if has("edge near") or has("verb near") or (is_light and has("verb synonym")):
                yield "loose verb"


def _conditions_left(question: Question, route: Route, judged: JudgedRoute) -> Iterator[str]:
    """It passes over a verb, a link such as "the mayor of", or a part of a term."""
    words, is_text = question.words, judged.origin == "text"
    kinds = (step for step in route.steps if step.sort == "kind")
    loose = [at for step in kinds for at in (step.words if is_text else step.doubtful)]
    left = [
        at for at in judged.left if words[at].node is not None and words[at].lemma not in _LIGHT
    ]
    if any(map(question.is_link, (*left, *loose))):
        yield "link left"
    first = min((at for at in question.content if words[at].node is not None), default=None)
    has_spare_hop = any(step.head is None or step.doubtful for step in route.hops)
    for at in (at for at in left if words[at].is_verb):
        lemma = words[at].lemma
        # Another verb may only reword a hop, as in "Which players represented Peru?".
        is_own = (at == first and not has_spare_hop) or at + 1 in left
        if is_own or lemma in RELATING.withholding_verbs:
            yield "own verb left"
        elif dictionary.parts(lemma) or is_text:
            yield "telling verb left" if lemma in FILED_UNDER else "verb left"
    # "bone cancer" is not answered from "cancer", nor "second opera" from "first opera".
    modifiers = (at for at in judged.left if words[at].universal in ("NOUN", "ADJ"))
    if is_text and any(
        at != question.focus and at + 1 in route.taken and not words[at + 1].is_verb
        for at in modifiers
    ):
        yield "modifier left"


def _is_aimless(question: Question, route: Route, judged: JudgedRoute) -> bool:
    """It has a hop that nothing in the question calls for."""
    steps, start = route.steps, route.steps[0]
    if question.asks == "whether":
        unsaid = [s for s in route.edges if s.head is None and s.origin != "statement"]
        is_unsure = any(step.features.get("link chance", 1) < _LEAST_LINK for step in steps)
        return is_unsure or bool(unsaid and route.hops)
    nouns = (at for at in judged.left if question.words[at].universal == "NOUN")
    if start.features.get("no known role") and {*nouns} - {question.focus}:
        return True  # "Who praised apples?" is not answered by whoever praised anything.
    bare = [
        step
        for step, after in zip(steps, (*steps[1:], None), strict=True)
        if step.sort == "hop" and step.head is None and step.origin != "statement" and step.name
        if after is None or after.sort != "kind" or after.doubtful
    ]
    if not bare:
        return False
    if judged.origin == "text" and len(route.edges) > 1:
        return True
    if len(route.edges) == 1 and question.asks == "where":
        return bare[0].role != "value"
    if bare[-1] is steps[-1] and len(route.hops) > 1 and question.asks != "where":
        return True  # Nothing shows that its ends are what is asked for.
    # "Where do poets live?" and "Name some primates" go from a group to its members.
    is_group = start.head is not None and question.words[start.head].tag.endswith("S")
    is_met = len(route.edges) > len(route.hops)
    return len(bare) > len(judged.left) + is_met + (is_group and bare[0].role == "subject")
