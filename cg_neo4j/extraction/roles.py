"""Naming the part that each of a clause's arguments plays."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from cg_neo4j.extraction import phrases
from cg_neo4j.extraction.clauses import Clause
from cg_neo4j.extraction.meanings import MODIFIERS, NOUNS, STANCE
from cg_neo4j.extraction.phrases import core, is_quantity, is_time, members
from cg_neo4j.extraction.subjects import Argument
from cg_neo4j.extraction.tree import OBLIQUES, Tree
from cg_neo4j.extraction.verbs import spoken
from cg_neo4j.graph.readings import Role

CLAUSES = ("ccomp", "xcomp", "advcl")
_ACTORS = ("person", "organisation", "animal")
_DESCRIBING = (
    "relative",
    "participle",
    "title",
    "apposition",
    "fragment",
    "bracket",
    "example",
    "address",
    "affiliation",
)


class Filled(NamedTuple):
    """A role, with the argument that it names. `noun` is the number of the role that it narrows."""

    role: Role
    argument: Argument
    noun: int | None = None


def end_of(tree: Tree, clause: Clause) -> Argument | None:
    """The argument that stands as the object: the theme, or else the first that names a thing."""
    last = clause.chain[-1]

    def rank(argument: Argument) -> int:
        at, arc, marker = argument
        if arc in ("obj", "ccomp", "attribute"):
            return ("obj", "ccomp", "attribute").index(arc)
        is_before = at < spoken(tree, last) and not clause.predicate
        return 3 + (is_time(tree, at) or not marker) + 2 * is_before

    ends = [
        each
        for each in clause.arguments
        if each.arc in ("obj", "attribute", "ccomp", *OBLIQUES)
        and each.marker not in STANCE.exceptions | STANCE.sources
    ]
    return min(ends, key=rank, default=None)


def filled(tree: Tree, clause: Clause, end: Argument | None) -> list[Filled]:
    """The subject's role, then the end's, then the others'."""
    subject = clause.subject
    is_active = any(each.arc in ("obj", "ccomp") for each in clause.arguments)
    acts = is_active or tree.type(core(tree, subject)) in _ACTORS
    is_agent = acts and not clause.passive and clause.event.split()[0] not in ("be", "become")
    first = phrases.role(tree, "agent" if is_agent else "theme", subject, subject=True)
    if clause.rule in _DESCRIBING or subject in tree.line(clause.chain[0]):
        first = _described(tree, clause, first)
    found = [Filled(first, Argument(subject, "nsubj"))]
    if end:
        found.append(Filled(_role(tree, clause, end), end))
    for argument in clause.arguments:
        if argument != end and _is_role(tree, argument):
            listed = [argument.at] if argument.arc in CLAUSES else kept(tree, argument.at)
            for at in listed:
                own = argument._replace(at=at, marker=marker_of(tree, at, argument))
                found.append(Filled(_role(tree, clause, own), own))
    if end and is_inverse(tree, clause, end):
        found += _narrowing(tree, clause, Argument(subject, "attribute"), 0)
    if end and end.marker in ("between", "among"):
        others = [end._replace(at=at) for at in kept(tree, end.at)[1:]]
        found += (Filled(_role(tree, clause, other), other) for other in others)
    for number, (_, argument, _) in list(enumerate(found))[1:]:
        if argument.arc not in (*CLAUSES, "advmod"):
            found += _narrowing(tree, clause, argument, number)
    return found


def is_inverse(tree: Tree, clause: Clause, end: Argument) -> bool:
    """Whether the name comes last: "The capital is Riga", "Its clients include Acme"."""
    subject = core(tree, clause.subject)
    is_list = (clause.verb, end.arc) == ("include", "obj") and tree.tags[subject] == "NNS"
    is_naming = is_list or (clause.verb, end.arc) == ("be", "attribute")
    is_spoken = not clause.predicate and tree.classes[subject] == "NOUN"
    return (
        is_naming and is_spoken and tree.is_name(core(tree, end.at)) and not tree.is_name(subject)
    )


def marker_of(tree: Tree, member: int, first: Argument) -> str:
    """A member of a list has its own preposition, or else that of the first."""
    return (member != first.at and first.arc != "obj" and tree.marker(member)) or first.marker


def kept(tree: Tree, at: int) -> list[int]:
    """The members of a list that are not denied."""
    return [member for member in members(tree, at) if not is_denied(tree, member, at)]


def is_denied(tree: Tree, at: int, first: int) -> bool:
    """The "colds" of "flu but not colds"."""
    before = [word for child in tree.under(at, "advmod", "cc") for word in tree.subtree(child)]
    return at != first and any(tree.lemmas[word] in ("not", "rather", "instead") for word in before)


def _is_role(tree: Tree, argument: Argument) -> bool:
    """Not so an adverb, or a set phrase such as "for example"."""
    # In "years after Ada left", the years are not when she left.
    if any(argument.at < mark for mark in tree.under(tree.heads[argument.at], "mark")):
        return bool(argument.marker)
    if argument.arc == "advmod":
        return is_time(tree, argument.at)
    return tree.lemmas[argument.at] not in NOUNS.light or bool(
        tree.under(argument.at, "nmod", "amod", "compound", "nummod")
    )


def _described(tree: Tree, clause: Clause, role: Role) -> Role:
    """The noun without the words that describe it, or the name of which that noun is said."""
    noun, head = clause.subject, clause.chain[0]
    while tree.arcs[head] == "conj" and tree.heads[head] != noun:
        head = tree.heads[head]
    span, word = phrases.extent(tree, noun, without=head), core(tree, noun)
    if clause.rule in ("relative", "participle"):
        word = phrases.bearer(tree, noun)
    term = phrases.term(tree, word, whole=head != noun and tree.is_apart(head))
    start, end = tree.offsets(span)
    return replace(role, phrase=tree.phrase(span), start=start, end=end, term=term)


def _role(tree: Tree, clause: Clause, argument: Argument) -> Role:
    at, arc, marker = argument
    if arc in CLAUSES:
        span = phrases.clause_extent(tree, at, without=clause.chain[0])
        name = {"ccomp": "theme", "xcomp": "attribute"}.get(arc) or marker or "while"
        return Role(name, tree.phrase(span), *tree.offsets(span), marker)
    role = phrases.role(tree, _name(tree, clause, argument), at, marker)
    if is_said(argument) and not is_inverse(tree, clause, argument):
        return replace(role, term=phrases.term(tree, said_noun(tree, at), bare=True))
    return role


def is_said(argument: Argument) -> bool:
    """Whether an argument says what something is: "is a maker of lamps", "served as mayor"."""
    return argument.arc == "attribute" or argument.marker == "as"


def said_noun(tree: Tree, at: int) -> int:
    """What is said of somebody is the noun itself, and not a name beside it."""
    word = core(tree, at)
    return tree.heads[word] if word != at and tree.arcs[word] == "appos" else word


def _name(tree: Tree, clause: Clause, argument: Argument) -> str:
    at, arc, marker = argument
    word = core(tree, at)
    if arc == "iobj":
        return "recipient"
    if is_quantity(tree, word) and not (is_time(tree, word) and (marker or arc in OBLIQUES)):
        return "amount"
    if arc in ("obj", "attribute"):
        return "theme" if arc == "obj" else arc
    if is_time(tree, word) and marker not in ("of", "as", "with", "about", "than"):
        return "time"
    is_actor = tree.type(word) in _ACTORS
    if arc == "obl:agent" or (clause.passive and marker == "by" and is_actor):
        return "agent"
    if marker in MODIFIERS.places and tree.type(word) == "place":
        return "place"
    has_theme = clause.passive or any(each.arc == "obj" for each in clause.arguments)
    return "recipient" if marker == "to" and is_actor and has_theme else marker or "manner"


def _completes(tree: Tree, noun: int, child: int) -> bool:
    """ "Has an effect on sleep" and "raises the risk of falls" are about sleep and falls."""
    if tree.marker(child) == "of":
        return tree.lemmas[noun] in NOUNS.chances
    is_abstract = tree.type(noun) in ("abstract", "event", "other")
    return is_abstract and tree.subtree(child)[0] == noun + 1


def _narrowing(tree: Tree, clause: Clause, argument: Argument, number: int) -> Iterator[Filled]:
    """The phrases under a noun that count as the statement's own: times, amounts and names.

    The tree often hangs these from the noun where they belong to the verb.
    """
    said = is_said(argument)
    noun = said_noun(tree, argument.at) if said else core(tree, argument.at)
    takes_names = not tree.is_name(noun) or argument.arc == "obj"
    children = tree.under(noun, "nmod", "nmod:poss", "compound")
    if said and not tree.under(noun, "nmod"):
        # "director and founder of Acme" has one "of" for both.
        listed = members(tree, tree.heads[noun] if tree.arcs[noun] == "conj" else noun)
        if any(tree.type(each) == "person" for each in listed):
            children += [at for one in listed for at in tree.under(one, "nmod") if at > listed[-1]]
    for child in children:
        arc = tree.arcs[child]
        marker = tree.marker(child) if arc == "nmod" else "of"
        is_employer = tree.is_name(child) and tree.type(noun) == "person"
        is_employer &= tree.mentions[child] != tree.mentions[noun]
        is_employer &= not tree.under(noun, "nmod:poss")
        if marker in ("", *MODIFIERS.examples) or child in tree.line(clause.subject):
            continue
        if arc != "nmod" and not (said and takes_names and (arc == "nmod:poss" or is_employer)):
            continue
        completes = argument.arc == "obj" and _completes(tree, noun, child)
        for at in kept(tree, child):
            word = core(tree, at)
            own = Argument(at, "obl", marker_of(tree, at, Argument(child, "obl", marker)))
            is_named = tree.is_name(word) or is_quantity(tree, word)
            if is_time(tree, word) and marker != "of" and not is_time(tree, noun):
                # In "since its launch in 1994", the year is only the launch's.
                if argument.marker in MODIFIERS.occasions:
                    continue
                yield Filled(_role(tree, clause, own), own)
            elif marker in STANCE.exceptions or (takes_names and (said or is_named or completes)):
                yield Filled(_role(tree, replace(clause, passive=False), own), own, number)
                dates = [each for each in tree.under(word, "nmod") if is_time(tree, each)]
                for date in (Argument(each, "obl", tree.marker(each)) for each in dates):
                    yield Filled(_role(tree, clause, date), date)
