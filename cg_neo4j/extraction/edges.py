"""Which of a statement's roles make edges, and with what verbs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cg_neo4j.entities import quantities
from cg_neo4j.extraction.clauses import Clause
from cg_neo4j.extraction.meanings import MODIFIERS, STANCE, VERBS
from cg_neo4j.extraction.phrases import clause_extent, is_ranked, ranks
from cg_neo4j.extraction.roles import CLAUSES, Filled, is_inverse, is_said, said_noun
from cg_neo4j.extraction.tree import OBLIQUES, Tree
from cg_neo4j.graph.readings import Role, Term
from cg_neo4j.text.inflection import is_participle

BETWEEN = ("between", "among")
#: A longer object would make a verb that no other edge shares.
_LONGEST_INNER = 3
_TRIPLE = 3
_RELATING = MODIFIERS.joining - {"as"} | set(BETWEEN)
#: The tree may give one preposition to both the verb and the noun.
_TWICE = re.compile(r"\b(\w+) \1$")


class Edge(NamedTuple):
    """`inner` is the role that the verb has taken in, as "sell acme to" has its theme.

    `kind` names the way in which it was made.
    """

    kind: str
    subject: int
    verb: str
    object: int
    inner: int | None = None


def edges(tree: Tree, clause: Clause, roles: list[Filled]) -> list[Edge]:
    """`roles` opens with the subject and the end."""
    last = clause.chain[-1]
    if tree.arcs[clause.subject] == "expl" or tree.lemmas[last] in VERBS.thinking:
        return []
    # "Compared to Acme, Lumo is small" compares nothing.
    is_preposition = tree.said[last] == "compared" and tree.arcs[last] == "advcl"
    if is_preposition or (clause.passive and tree.lemmas[last] in VERBS.foreseeing):
        return []
    # "What he called a crisis" does not say that he called a crisis.
    if any(tree.said[each.at] == "what" for each in clause.arguments):
        return []
    # What stands before "he wrote" is his words, and no thing that he wrote.
    is_before = roles[1].argument.at < clause.subject and tree.arcs[clause.chain[0]] != "acl:relcl"
    if is_before and clause.event in VERBS.reporting and roles[1].argument.arc == "obj":
        return []
    # A title's prepositions are a fact only where the title says nothing else.
    if clause.rule == "fragment" and (len(tree.members) > _TRIPLE or roles[1].role.marker == "of"):
        return []
    once = {edge[1:4]: edge for edge in _edges(tree, clause, roles)}
    found = [edge for edge in once.values() if _has_ends(clause, roles, edge)]
    return [edge._replace(verb=_TWICE.sub(r"\1", edge.verb)) for edge in found]


def _has_ends(clause: Clause, roles: list[Filled], edge: Edge) -> bool:
    first, second = roles[edge.subject].role.term, roles[edge.object].role.term
    if not (first and second) or first.type in ("quantity", "time"):
        return False
    # "It is a question of money" has no subject, and "Japan's hotels" are only in Japan.
    is_dummy = first.name.lower() == "it" and second.type == "abstract"
    if is_dummy and is_said(roles[edge.object].argument):
        return False
    # "The Acme mining company" is no kind of thing that Acme is.
    if edge.kind == "class" and second.start <= first.start < second.end:
        return False
    # "Sold one" and "had 330" do not say of what.
    if edge.kind == "object" and second.type == "quantity":
        counted = quantities.number(quantities.tokens(second.name))
        return not counted or bool(counted[1])
    return clause.rule != "possessive" or first.type != "place"


def _edges(tree: Tree, clause: Clause, roles: list[Filled]) -> Iterator[Edge]:
    verb, (end, argument, _) = clause.verb, roles[1]
    last = clause.chain[-1]
    if is_inverse(tree, clause, argument):
        yield from _said(tree, roles, 1, "be", 0)
        return
    if argument.arc == "obj":
        results = [n for n, each in enumerate(roles) if n > 1 and is_said(each.argument)]
        # "They named Bo president" is about Bo, and "They made Bo leave" has no edge.
        if clause.event in VERBS.naming and tree.said[last].endswith("ed"):
            for number in (n for n in results if roles[n].noun in (None, 1)):
                passive = f"be {tree.said[last]} {roles[number].role.marker}".strip()
                yield from _said(tree, roles, 1, passive, number)
        arcs = {each.argument.arc for each in roles}
        if arcs & {"attribute", "xcomp"} or ("ccomp" in arcs and clause.event in VERBS.reporting):
            return
        yield Edge("object", 0, verb, 1)
        yield from _turned(tree, clause, roles)
    elif is_said(argument):
        yield from _said(tree, roles, 0, f"{verb} {end.marker}".strip(), 1)
    elif end.marker in BETWEEN or argument.arc in CLAUSES:
        pass
    elif end.marker:
        if argument.at >= last or clause.predicate or _is_named(end):
            yield Edge("preposition", 0, f"{verb} {end.marker}", 1)
    elif end.name == "time" and clause.passive and re.search(r"\d{4}", end.phrase):
        yield Edge("preposition", 0, f"{verb} in", 1)
    elif _is_counted(tree, argument.at) and (argument.at > last) == tree.is_verb(last):
        # "Lasted 107 minutes", "is 40 metres long".
        yield Edge("measure", 0, verb, 1)
    for number in range(1, len(roles)):
        yield from _further(tree, clause, roles, number)


def _turned(tree: Tree, clause: Clause, roles: list[Filled]) -> Iterator[Edge]:
    """What the passive would say of the object: when Acme was founded, or how "we" measured it."""
    verb, subject, theme = clause.chain[-1], roles[0].role.term, roles[1].role.term
    is_done = tree.tags[verb] in ("VBD", "VBN") and is_participle(tree.said[verb])
    if not (subject and theme and is_done) or clause.verb != tree.lemmas[verb]:
        return
    is_ours = subject.name.lower() == "we"
    is_made = _is_named(roles[1].role) and clause.verb in VERBS.making
    for number, (role, argument, noun) in enumerate(roles):
        is_price = role.name == "amount" and role.marker == "for"
        is_wanted = (is_made and (is_price or _is_date(role))) or (is_ours and _is_party(role))
        if is_wanted and argument.arc in OBLIQUES and noun is None and role.marker:
            yield Edge("turned", 1, f"be {tree.said[verb]} {role.marker}", number)


def _further(tree: Tree, clause: Clause, roles: list[Filled], number: int) -> Iterator[Edge]:
    """The edges to a second party. After an object the verb takes that in: "buy stake in"."""
    verb, (end, argument, _), (role, own, noun) = clause.verb, roles[1], roles[number]
    marker = "to" if own.arc == "iobj" else role.marker
    if marker in BETWEEN and _is_named(role) and noun is None and argument.arc != "obj":
        yield Edge("preposition", 0, f"{verb} {marker}", number)
    if number == 1 or marker not in MODIFIERS.joining or own.arc in CLAUSES or not role.term:
        return
    is_party = _is_named(role) or role.name in ("agent", "recipient")
    if role.name == "time":
        if _is_date(role) and argument.arc in OBLIQUES and tree.heads[own.at] in clause.chain:
            yield Edge("date", 0, f"{verb} {marker}", number)
    elif argument.arc == "obj" and noun in (None, 1):
        if not (end.term and end.term.key):
            return
        whole = f"{verb} {_inner(end.term)} {marker}"
        is_measure = role.name == "amount" and (noun == 1 or marker == "for")
        if is_said(own) and clause.event not in VERBS.naming:
            yield from _said(tree, roles, 0, whole, number)
        elif is_measure or ((is_party or noun) and (end.name, role.name) != ("amount", "place")):
            yield Edge("through", 0, whole, number, 1)
    elif noun is None:
        is_party |= clause.passive and _is_party(role)
        if is_said(own):
            yield from _said(tree, roles, 0, f"{verb} as", number)
        elif is_party and verb != "be" and argument.arc in (*OBLIQUES, "attribute"):
            yield Edge("second", 0, verb if own.arc == "iobj" else f"{verb} {marker}", number)
    elif is_party and not is_said(roles[noun].argument) and roles[noun].noun is None:
        yield from _beyond(clause, roles, number, noun)


def _beyond(clause: Clause, roles: list[Filled], number: int, noun: int) -> Iterator[Edge]:
    """The edge to a name under a preposition's noun: "be financed with loan from"."""
    role, holder, end = roles[number].role, roles[noun].role, roles[1].role
    if not (holder.term and holder.term.key and holder.marker in MODIFIERS.joining):
        return
    verb = clause.verb
    if roles[1].argument.arc == "obj":
        if not (end.term and end.term.key):
            return
        verb += f" {_inner(end.term)}"
    # To die at a sanatorium in Passy is to die in Passy.
    if holder.marker in ("in", "at") and role.marker == "in" and role.name == "place":
        yield Edge("within", 0, f"{verb} in", number)
    else:
        verb += f" {holder.marker} {_inner(holder.term)} {role.marker}"
        yield Edge("beyond", 0, verb, number, noun)


def _inner(term: Term) -> str:
    """An object as a part of a verb."""
    key = term.key.partition(" of ")[0] if term.form == "thing" else term.key
    return key if len(key.split()) <= _LONGEST_INNER or term.form == "name" else term.head


def _said(tree: Tree, roles: list[Filled], subject: int, verb: str, said: int) -> Iterator[Edge]:
    """The edge to what something is, and those that this noun makes: "be maker of"."""
    role, noun = roles[said].role, said_noun(tree, roles[said].argument.at)
    modifiers = [
        tree.phrase(clause_extent(tree, child)).lower()
        for child in tree.under(noun, "amod", "compound")
        if tree.said[child] in MODIFIERS.binding
        or (ranks(tree, child) and tree.tags[noun] == "NN")
        or (tree.classes[child] == "NOUN" and not tree.below[child] and not tree.is_name(child))
    ]
    is_relational, key = False, " ".join([verb, *modifiers, tree.lemmas[noun]])
    if "-" in tree.said[max(noun - 1, 0) : noun + 2]:
        key = f"{verb} {role.term.key if role.term else tree.lemmas[noun]}"
    # "Acme's head of sales" is no head of sales and no head of Acme, but both at once.
    ofs = [n for n, each in enumerate(roles) if each.noun == said and each.role.marker == "of"]
    owners = [n for n in ofs if tree.arcs[roles[n].argument.at] == "nmod:poss"]
    fields = [term for n in ofs if n not in owners and (term := roles[n].role.term)]
    if owners and len(fields) == 1 and fields[0].form == "thing":
        yield Edge("relation", subject, f"{key} of {fields[0].name.lower()} of", owners[0], said)
        return
    for number, (own, argument, narrowed) in enumerate(roles):
        if narrowed != said or own.marker in STANCE.exceptions or tree.classes[noun] != "NOUN":
            continue
        # "The largest fund in the world" is ranked in the world, and is no fund of it.
        is_field = is_ranked(tree, noun) and not (own.term and own.term.form != "thing")
        is_field &= own.marker != "of" or tree.tags[argument.at] == "NNS"
        is_ours = own.term is not None and own.term.name.lower() in ("our", "my", "your")
        is_fronted = argument.at < noun and tree.arcs[argument.at] == "nmod"
        is_fronted |= tree.said[argument.at - 1] == "-"
        # A "Health and Safety officer" is an officer of neither.
        is_listed = tree.arcs[argument.at] == "conj" or bool(tree.under(argument.at, "conj"))
        is_fronted |= argument.at < noun and is_listed and not tree.under(noun, "nmod:poss")
        if not (is_field or is_ours or is_fronted or own.marker not in _RELATING):
            is_relational |= own.marker == "of"
            yield Edge("relation", subject, f"{key} {own.marker}", number, said)
    # "Is a member of Acme" and "is the capital of Peru" say nothing without their ends.
    if not is_relational or (role.quantifier in ("a", "an") and role.term and " " in role.term.key):
        yield Edge("class", subject, verb, said)


def _is_named(role: Role) -> bool:
    return bool(role.term and role.term.form == "name" and role.name not in ("time", "amount"))


def _is_party(role: Role) -> bool:
    """A name, or a thing that is told from others of its kind."""
    is_narrow = role.term and role.term.form == "thing" and " " in role.term.key
    return _is_named(role) or bool(is_narrow and role.name != "time")


def _is_counted(tree: Tree, at: int) -> bool:
    return any(tree.classes[child] == "NUM" and child < at for child in tree.below[at])


def _is_date(role: Role) -> bool:
    is_figured = role.term and re.search(r"\d{4}|\d [A-Z]|[a-z] \d", role.term.name)
    return role.name == "time" and role.marker in ("in", "on") and bool(is_figured)
