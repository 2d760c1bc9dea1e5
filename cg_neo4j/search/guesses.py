"""The faults that make a route a guess, whatever its score.

A question that a memory cannot answer often has a route to something near it. The ranker would have
to see every sort of near miss to learn that none will do.
"""

import tomllib
from pathlib import Path

from cg_neo4j.search.features import JudgedRoute
from cg_neo4j.search.question import Question
from cg_neo4j.search.routes import Route, RouteStep
from cg_neo4j.text.inflection import listed

_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_LIGHT, _MUTUAL = listed(_WORDS["light"]), listed(_WORDS["mutual"])
#: A "yes" does not show which thing it is about, so that must be a likely one.
_LEAST_LINK = 0.3


def is_guess(question: Question, route: Route, judged: JudgedRoute) -> bool:
    if _is_aimless(question, route, judged) or any(_is_turned(question, s) for s in route.edges):
        return True
    left = [question.words[at] for at in judged.left]
    has_name = any(word.is_name or word.universal == "NUM" for word in left)
    if has_name and (judged.origin == "text" or any(word.form == "relation" for word in left)):
        return True
    # Two names fix their meeting in the base, however it is worded.
    is_fixed = judged.origin == "base" and 0 < len(route.hops) < len(route.edges)
    return not (is_fixed and question.asks != "whether") and (
        any(_is_loose(question, step) for step in route.edges)
        or _leaves_a_condition(question, route, judged)
        or judged.is_of_another_kind
    )


def _is_turned(question: Question, step: RouteStep) -> bool:
    """It runs against its own word."""
    has = step.features.get
    way = "wrong way" if question.asks == "whether" else "wrong way exactly"
    return (
        bool(has(way) and (has("edge same") or has("edge derived")))
        and step.name[-1] not in _MUTUAL
    )


def _is_loose(question: Question, step: RouteStep) -> bool:
    """It is loosely said by a word that names another property, or by a verb's vector alone.

    Vectors put "increase" as near to "reduce" as any word.
    """
    has, is_verb = step.features.get, step.head is not None and question.words[step.head].is_verb
    return bool(
        has("edge by another's word") or (is_verb and (has("edge near") or has("verb near")))
    )


def _leaves_a_condition(question: Question, route: Route, judged: JudgedRoute) -> bool:
    """It passes over a verb, a link such as "the mayor of", or a part of a term."""
    words, is_text = question.words, judged.origin == "text"
    kinds = (step for step in route.steps if step.sort == "kind")
    loose = [at for step in kinds for at in (step.words if is_text else step.doubtful)]
    left = [
        at for at in judged.left if words[at].node is not None and words[at].lemma not in _LIGHT
    ]
    if any(map(question.is_link, (*left, *loose))) or any(words[at].is_verb for at in left):
        return True
    # "bone cancer" is not answered from "cancer".
    modifiers = (at for at in judged.left if words[at].universal == "NOUN" and at != question.focus)
    return is_text and any(at + 1 in route.taken and not words[at + 1].is_verb for at in modifiers)


def _is_aimless(question: Question, route: Route, judged: JudgedRoute) -> bool:
    """It has a hop that nothing in the question calls for."""
    steps, start = route.steps, route.steps[0]
    if question.asks == "whether":
        unsaid = [s for s in route.edges if s.head is None and s.origin != "statement"]
        is_unsure = any(step.features.get("link chance", 1) < _LEAST_LINK for step in steps)
        return is_unsure or bool(unsaid and route.hops)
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
    # "Where do poets live?" and "Name some primates" go from a group to its members.
    is_group = start.head is not None and question.words[start.head].tag.endswith("S")
    is_met = len(route.edges) > len(route.hops)
    return len(bare) > len(judged.left) + is_met + (is_group and bare[0].role == "subject")
