"""What noun phrases state with no verb: appositions, titles, possessives, examples and actions."""

import re
from collections.abc import Iterator
from itertools import pairwise

from cg_neo4j.entities.classes import PEOPLE
from cg_neo4j.extraction import steering
from cg_neo4j.extraction.clauses import Clause
from cg_neo4j.extraction.meanings import ACTIONS, MODIFIERS
from cg_neo4j.extraction.phrases import bearer, core, is_quantity, is_ranked, is_time, members
from cg_neo4j.extraction.subjects import Argument
from cg_neo4j.extraction.tree import Tree
from cg_neo4j.text.inflection import is_noun, is_verb

_OWNABLE = ("person", "organisation", "place", "object", "animal")
_LABEL_WORDS = 4
_ENDINGS = (("ation", "e"), ("ation", ""), ("ion", "e"), ("ion", ""), ("ment", ""), ("al", "e"))


def nominals(tree: Tree) -> Iterator[Clause]:
    for at, arc in enumerate(tree.arcs):
        head = tree.heads[at]
        # What the graph leaves out states nothing, nor does a part of a verb that it has missed.
        if arc == "root" or tree.kinds[at] is None or tree.kinds[head] is None:
            continue
        if arc == "appos":
            yield from _apposition(tree, at, head)
        elif arc in ("nmod:desc", "compound") and _is_title(tree, at, head):
            yield _is("title", at, head, at)
        elif arc == "nmod:poss":
            yield from _possessive(tree, at, head)
        elif arc == "nmod":
            yield from _modifier(tree, at, head)
        elif arc == "amod" and tree.said[at] == "based" and tree.type(head) != "abstract":
            firm = bearer(tree, head)
            for place in (each for each in tree.below[at] if tree.type(each) == "place"):
                argument = Argument(place, "obl", "in")
                yield Clause("title", (at,), "be based", "base", firm, (argument,), "is based in")
    yield from _lifetimes(tree)


def fragments(tree: Tree) -> Iterator[Clause]:
    """The graph's own triples, for a sentence that has no other predicate."""
    for node, words in enumerate(tree.members):
        is_joining = words and tree.is_relation(words[0]) and tree.classes[words[0]] != "CCONJ"
        if is_joining and tree.sources[node] and tree.targets[node]:
            subject, target = tree.sources[node][-1], tree.targets[node][0]
            marker = " ".join(tree.said[at] for at in words)
            argument = Argument(steering.head_of(tree, target), "obl", marker)
            predicate = tree.phrase((words[0], words[-1] + 1))
            first = steering.head_of(tree, subject)
            yield Clause("fragment", (words[0],), "be", "be", first, (argument,), predicate)


def _is(rule: str, at: int, subject: int, noun: int) -> Clause:
    return Clause(rule, (at,), "be", "be", subject, (Argument(noun, "attribute"),), "is")


def _is_at(rule: str, subject: int, at: int, marker: str) -> Clause:
    return Clause(rule, (at,), "be", "be", subject, (Argument(at, "obl", marker),), f"is {marker}")


def _is_common(tree: Tree, at: int) -> bool:
    if tree.classes[at] != "NOUN" or tree.is_name(at):
        return tree.said[at] == "one" and core(tree, at) != at
    return not (is_time(tree, at) or is_quantity(tree, at))


def _apposition(tree: Tree, at: int, head: int) -> Iterator[Clause]:
    rule = "bracket" if tree.said[tree.subtree(at)[0]] in "([" else "apposition"
    if rule == "bracket" and not {'"', "“", "‘"}.isdisjoint(
        tree.said[each] for each in tree.subtree(at)
    ):
        # (the "Supplier") gives a name, and states nothing.
        return
    if ":" in tree.said[head : min(at, _LABEL_WORDS)]:
        # "Image: Acme" does not say that Acme is an image.
        return
    if len(tree.said[at]) == 1 and at == head + 1:
        # The letter of "vitamin D" is a part of its name.
        return
    if tree.is_name(head) and tree.is_name(at):
        is_listed = not {"and", "or"}.isdisjoint(tree.said[tree.subtree(at)[-1] + 1 :][:1])
        if tree.type(at) == tree.type(head) == "place" and rule == "apposition" and not is_listed:
            yield _is_at("address", head, at, "in")
    elif (tree.is_name(head) or tree.is_he_or_she(head)) and _is_common(tree, at):
        yield _is(rule, at, head, at)
    elif _is_common(tree, head) and tree.is_name(at) and _may_be(tree, at, head):
        yield _is(rule if tree.is_apart(at) else "title", at, at, head)
    elif _is_common(tree, at) and _is_common(tree, head):
        articles = [tree.lemmas[article] for article in tree.under(at, "det")]
        if tree.tags[head] == "NN" and ("a" in articles or is_ranked(tree, at)):
            yield _is(rule, at, head, at)


def _may_be(tree: Tree, name: int, noun: int) -> bool:
    """A person is no thing, and a thing no person."""
    is_person = tree.type(noun) in ("person", "animal")
    return (tree.type(name) == "person") == is_person or tree.type(noun) == "organisation"


def _is_office(tree: Tree, at: int) -> bool:
    """A common noun with a capital: "President", "Minister of Health"."""
    return is_noun(tree.said[at]) and tree.said[at].rstrip(".") not in PEOPLE.honorifics


def _is_title(tree: Tree, at: int, head: int) -> bool:
    if at > head or not tree.is_name(head) or tree.mentions[at] == tree.mentions[head]:
        return False
    if tree.arcs[at] == "nmod:desc" and tree.type(head) == "person":
        return _is_office(tree, at)
    is_alike = tree.type(at) == tree.type(head) != "other" or tree.type(at) == "organisation"
    return _is_common(tree, at) and is_alike


def _action(tree: Tree, at: int) -> str | None:
    """The verb of which a noun is the doing."""
    noun = tree.lemmas[at]
    if noun in ACTIONS or tree.classes[at] != "NOUN" or tree.type(at) not in ("event", "abstract"):
        return ACTIONS.get(noun) if tree.classes[at] == "NOUN" else None
    stems = (noun.removesuffix(old) + new for old, new in _ENDINGS if noun.endswith(old))
    return next((stem for stem in stems if len(stem) > 4 and is_verb(stem)), None)


def _done(tree: Tree, noun: int, agent: int) -> Iterator[Clause]:
    """ "Dell's acquisition of EMC", and "the acquisition of EMC by Dell"."""
    others = [
        Argument(at, "obj" if marker == "of" else "obl", "" if marker == "of" else marker)
        for at in tree.under(noun, "nmod")
        if at != agent and (marker := tree.marker(at))
    ]
    verb = _action(tree, noun)
    if verb and others and (others[0].arc == "obj" or tree.lemmas[noun] in ACTIONS):
        yield Clause("action", (noun,), verb, verb, agent, tuple(others), tree.words[noun].text)


def _possessive(tree: Tree, at: int, head: int) -> Iterator[Clause]:
    is_person = tree.classes[at] == "PRON" and tree.said[at] in ("his", "her", "its")
    if not (tree.is_name(at) or is_person):
        return
    if tree.is_name(at) and tree.is_name(head) and tree.type(head) == "person":
        # "Acme's Ada Bell" is Ada Bell of Acme.
        yield from [_is_at("affiliation", head, at, "of")] * (tree.type(at) != "person")
        return
    yield from _done(tree, head, at)
    # A noun that is said of somebody has its owner among that statement's roles.
    is_said = tree.arcs[head] in ("appos", "nmod:desc") or tree.first(head, "appos", "cop")
    places = (each for each in tree.under(head, "nmod") if tree.marker(each) == "in")
    is_telling = tree.is_name(at) or any(map(tree.is_name, places))
    if is_telling and tree.type(head) in _OWNABLE and not is_said:
        yield Clause("possessive", (at,), "have", "have", at, (Argument(head, "obj"),), "has")


def _modifier(tree: Tree, at: int, head: int) -> Iterator[Clause]:
    marker = tree.marker(at)
    if marker in MODIFIERS.examples or (marker == "as" and "such" in tree.said[head - 2 : at]):
        is_kind = tree.tags[head] == "NNS" or marker == "such as"
        if is_kind and _is_common(tree, head) and tree.classes[at] != "PRON":
            yield _is("example", at, at, head)
    elif marker == "by" and tree.is_name(at):
        yield from _done(tree, head, at)
    elif tree.is_name(core(tree, at)) and len(members(tree, head)) == 1:
        types = tree.type(head), tree.type(core(tree, at))
        # "The Fenwick Road store" is as good as a name.
        is_site = types[0] == "place" and any(map(tree.is_name, tree.under(head, "compound")))
        if not (tree.is_name(head) or is_site):
            return
        if marker in ("in", "near") and types[0] != "person" and types[1] == "place":
            yield _is_at("address", head, at, marker)
        elif marker in ("of", "from", "at") and types[0] == "person" != types[1]:
            yield _is_at("affiliation", head, at, marker)


def _lifetimes(tree: Tree) -> Iterator[Clause]:
    """Two dates and a dash, in a bracket after a person's name."""
    mentions = [each for each in dict.fromkeys(tree.mentions) if each and each.form == "name"]
    for person, (birth, death) in zip(mentions, pairwise(mentions[1:]), strict=False):
        gaps = tree.said[person.end : birth.start] + tree.said[birth.end : death.start]
        types = person.type, birth.type, death.type
        if types == ("person", "time", "time") and re.fullmatch(r"\([-–—]", "".join(gaps)):
            subject, born, died = (
                tree.tops(list(range(each.start, each.end)))[0] for each in (person, birth, death)
            )
            if born in tree.line(subject) or died in tree.line(subject):
                continue
            for date in (died, born):
                tree.hang(date, subject, "parataxis")
                for child in tree.below[date][:]:
                    if not birth.start <= child < death.end or child == birth.end:
                        tree.hang(
                            child, subject, "parataxis" if child < death.end else tree.arcs[child]
                        )
            on = Argument(born, "obl", "in")
            yield Clause("bracket", (born,), "be born", "bear", subject, (on,), "was born in", True)
            on = Argument(died, "obl", "in")
            yield Clause("bracket", (died,), "die", "die", subject, (on,), "died in")
