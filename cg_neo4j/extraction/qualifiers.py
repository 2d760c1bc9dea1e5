"""An edge with all else that its clause says, so that it is true and whole when read alone."""

from collections.abc import Iterator

from cg_neo4j.entities.keys import term_key
from cg_neo4j.extraction.clauses import Clause
from cg_neo4j.extraction.edges import BETWEEN, Edge
from cg_neo4j.extraction.meanings import MODIFIERS
from cg_neo4j.extraction.phrases import clause_extent, core, extent
from cg_neo4j.extraction.roles import CLAUSES, Filled, is_said
from cg_neo4j.extraction.tree import HELPERS, Tree
from cg_neo4j.extraction.verbs import is_particle
from cg_neo4j.graph.readings import Pair

Limit = tuple[str, str]
"""The field of a `Pair`, which is "" for a qualifier, and the words for it."""

_PLAIN_MARKERS = ("", "in", "on", "at")
_PLAIN_QUANTIFIERS = ("", "a", "an", "the", "this", "that", "these", "those")


def qualified(tree: Tree, clause: Clause, roles: list[Filled], edge: Edge) -> Pair:
    limits: dict[str, list[str]] = {"time": [], "place": [], "amount": [], "": []}
    for name, limit in (*_of_roles(tree, roles, edge), *_of_verbs(tree, clause)):
        if name and limit.startswith(("and ", "to ")) and limits[name]:
            limits[name][-1] += f" {limit}"
        elif limit not in limits[name]:
            limits[name].append(limit)
    time, place, amount, others = limits.values()
    others = [one for one in others if not any(one in each != one for each in others)]
    when, where, how_much = (", ".join(own) or None for own in (time, place, amount))
    return Pair(edge.subject, edge.verb, edge.object, when, where, how_much, tuple(others))


def _of_roles(tree: Tree, roles: list[Filled], edge: Edge) -> Iterator[Limit]:
    beside = roles[edge.object]
    for number, (role, argument, noun) in enumerate(roles):
        phrase = f"{role.marker} {role.phrase}".strip()
        is_fellow = role.marker == beside.role.marker and noun == beside.noun
        if number in (edge.subject, edge.object, edge.inner):
            yield from _left_over(tree, roles, edge, number)
        elif argument.arc in CLAUSES:
            yield from _of_clause(tree, roles[number])
        elif is_fellow and role.marker in BETWEEN:
            yield "", f"and {role.phrase}"
        elif is_fellow and "conj" in (tree.arcs[argument.at], tree.arcs[beside.argument.at]):
            # Each member of a list has its own edge.
            continue
        elif noun is not None:
            if noun not in (edge.object, edge.inner):
                continue
            if role.name == "amount" or (role.name == "place" and roles[noun].role.name != "place"):
                yield role.name, role.term.name if role.term else role.phrase
            elif noun == edge.inner and argument.at > roles[noun].argument.at:
                yield from [("", phrase)] * (f" {phrase.lower()} " not in edge.verb)
        elif number == 0:
            if role.phrase.lower() != "we":
                yield "", f"by {phrase}"
        elif role.name in ("time", "place", "amount"):
            # "In 1990" is 1990, but "in two years" is not two years.
            is_span = role.name == "time" and role.phrase.endswith("s")
            if role.marker.endswith(BETWEEN) and tree.arcs[argument.at] == "conj":
                phrase = f"and {role.phrase}"
            yield (
                role.name,
                role.phrase if role.marker in _PLAIN_MARKERS and not is_span else phrase,
            )
        elif tree.classes[argument.at] != "ADP":
            yield "", f"to {phrase}" if argument.arc == "iobj" else phrase


def _of_clause(tree: Tree, filled: Filled) -> Iterator[Limit]:
    """When, how and why. A clause that a comma sets off with no conjunction is an afterthought."""
    role, (at, arc, _), _ = filled
    if role.marker == "while" and tree.is_apart(at):
        return
    if role.marker in MODIFIERS.occasions:
        yield "time", role.phrase
    elif arc != "advcl" or role.marker in MODIFIERS.circumstances or not tree.is_apart(at):
        yield "", role.phrase


def _of_verbs(tree: Tree, clause: Clause) -> Iterator[Limit]:
    """The adverbs that limit a verb or complete it, and its future tense."""
    taken = {each.at for each in clause.arguments if tree.type(each.at) == "time"}
    for at in clause.chain:
        for child in tree.below[at]:
            word = tree.said[child]
            if word in MODIFIERS.limiting:
                yield "", word
            elif tree.arcs[child] == "advmod" and child > at and child not in taken:
                is_idle = word in MODIFIERS.connecting or word in MODIFIERS.pointing
                if tree.is_verb(at) and not (is_idle or is_particle(tree, child)):
                    yield "", tree.phrase(clause_extent(tree, child))
        helpers = [tree.lemmas[child] for child in tree.under(at, *HELPERS)]
        is_planned = tree.arcs[at] == "root" and tree.marker(at) == "to"
        if is_planned or "will" in helpers or (tree.said[at] == "going" and at != clause.chain[-1]):
            yield "", "in the future"


def _lowered(tree: Tree, start: int, end: int) -> str:
    """A stretch without the capital that only opens its sentence."""
    words = tree.text[start:end]
    return words if start or tree.is_name(0) else words[0].lower() + words[1:]


def _left_over(tree: Tree, roles: list[Filled], edge: Edge, number: int) -> Iterator[Limit]:
    """What an end's phrase says, and its term or its part of the verb does not."""
    filled, beside = roles[number], roles[edge.object].role.phrase
    role, term, at = filled.role, filled.role.term, filled.argument.at
    if role.name == "time" and number == edge.object and role.marker not in _PLAIN_MARKERS:
        yield "time", f"{role.marker} {role.phrase}"
    if not term or not role.start <= term.start < role.end:
        return
    if term.form != "thing":
        # "A third of Acme", "some of them" and "40 Danes" are less than their terms.
        word = core(tree, at)
        is_part = word != at and tree.arcs[word] == "nmod"
        if is_part or (tree.is_name(word) and any(n < word for n in tree.under(word, "nummod"))):
            yield "", _lowered(tree, role.start, term.end)
        return
    is_class = is_said(filled.argument) or edge.kind in ("class", "relation")
    if role.quantifier not in _PLAIN_QUANTIFIERS and not (is_class and number != edge.subject):
        is_count = tree.under(at, "nummod") and not role.quantifier.startswith("the ")
        # "80 boys and girls" are not 80 boys.
        if is_count and any(not tree.under(n, "nummod", "det") for n in tree.under(at, "conj")):
            yield "", tree.phrase(extent(tree, at, listed=True))
            return
        if (
            is_count
            and core(tree, at) == at
            and number != edge.subject
            and number in (1, edge.object)
        ):
            yield "amount", role.quantifier
        else:
            yield "", _lowered(tree, role.start, term.end)
    if number == edge.subject and edge.kind != "turned":
        return
    noun = tree.span(term.at, term.at)[0]
    is_owned = edge.verb != "have" and tree.first(noun, "nmod:poss") is not None
    if number != edge.inner:
        is_titled = any(not tree.is_apart(name) for name in tree.under(noun, "appos"))
        is_ranked = is_class and role.quantifier not in _PLAIN_QUANTIFIERS
        if is_owned or is_ranked or (term.end < role.end and not is_titled):
            yield "", role.phrase
    elif edge.kind != "relation" and is_owned:
        yield "", tree.text[role.start : term.end]
    elif edge.kind == "relation":
        words = tree.text[term.start : term.end]
        spent = term_key(f"{edge.verb} {beside}").split() + edge.verb.split()
        if role.quantifier not in _PLAIN_QUANTIFIERS or tree.under(noun, "acl", "acl:relcl"):
            yield "", role.phrase
        elif not set(term_key(words).split()) <= set(spent):
            yield "", words
