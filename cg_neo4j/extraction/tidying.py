"""Mending arcs and tags that no grammar allows, and giving one label to one construction."""

from cg_neo4j.entities.classes import PEOPLE
from cg_neo4j.extraction.meanings import NOUNS, STANCE, VERBS
from cg_neo4j.extraction.tree import OBLIQUES, ROOT, SUBJECTS, Tree
from cg_neo4j.reader import Mention
from cg_neo4j.text.inflection import infinitive, is_noun, singular

_NOUNS = ("NOUN", "PROPN")


def tidy(tree: Tree) -> None:
    """This does not look at the graph."""
    _part_dateline(tree)
    for at in range(tree.size):
        if tree.classes[at] in ("NOUN", "PROPN", "ADJ", "VERB"):
            _retag(tree, at)
        _rehang(tree, at)


def _part_dateline(tree: Tree) -> None:
    """The town that opens a news report, as in "OSLO — Acme has ...", is not its subject."""
    place = tree.mentions[0]
    if not place or tree.said[place.end : place.end + 1] not in (["—"], ["–"], ["--"]):
        return
    top = tree.main_word([*range(place.end)])
    if tree.phrase((0, place.end)).isupper() and tree.arcs[top] in SUBJECTS:
        for name in tree.under(top, "list", "appos", "conj", "parataxis", "flat", "dep"):
            if name > place.end:
                tree.hang(name, tree.heads[top], tree.arcs[top])
                break
        tree.arcs[top] = "dislocated"


def _retag(tree: Tree, at: int) -> None:
    word, tag, mention = tree.said[at], tree.tags[at], tree.mentions[at]
    arcs = {tree.arcs[child] for child in tree.below[at]}
    is_office = tree.arcs[at] == "appos" and tree.type(tree.heads[at]) == "person"
    if (
        is_office
        and mention
        and tree.type(at) != "place"
        and {"nmod:poss", "nmod"} & arcs
        and is_noun(word)
    ):
        tree.mentions[mention.start : mention.end] = [None] * (mention.end - mention.start)
        tree.mentions[at] = mention = Mention(at, at + 1, "thing", "person")
    if tree.arcs[at] == "nmod:desc" and tree.type(tree.heads[at]) == "person" and not mention:
        tree.mentions[at] = Mention(at, at + 1, "thing", "person")
    if tree.classes[at] == "PROPN":
        # "King of Romania" has a capital, and is no name.
        is_phrase = not at or not arcs.isdisjoint(("nmod", "det", "cop", "case", "nmod:poss"))
        if (mention.form != "name" if mention else is_phrase) and is_noun(word):
            tree.classes[at], tree.lemmas[at] = "NOUN", singular(word)
            for part in tree.under(at, "compound"):
                if not tree.mentions[part] and is_noun(tree.said[part]):
                    tree.classes[part] = "NOUN"
    elif "cop" not in arcs and (tag in ("VBZ", "VBD", "VBP") or arcs & {"aux:pass", "obj"}):
        tree.classes[at] = "VERB"
    if tag == "VB" and [tree.lemmas[aux] for aux in tree.under(at, "aux")][-1:] == ["have"]:
        tree.tags[at], tree.lemmas[at] = "VBN", infinitive(word)
    if tree.classes[at] == "VERB" and tag in ("NN", "NNS"):
        tree.tags[at], tree.lemmas[at] = "VBZ" if word[-1] == "s" else "VBP", infinitive(word)


def _rehang(tree: Tree, at: int) -> None:
    if _is_apposed(tree, at):
        tree.arcs[at] = "appos"
    if tree.said[at - 1 : at + 1] == [",", "not"] and tree.arcs[at + 1 : at + 2] == ["case"]:
        _make_contrast(tree, at)
    if _is_attribution(tree, at):
        tree.hang(at, tree.below[ROOT][0], "parataxis" if tree.is_verb(at) else "obl")
    arc, head = tree.arcs[at], tree.heads[at]
    is_phrase = arc in ("appos", "nmod:unmarked") and any(
        tree.classes[child] == "ADP" for child in tree.under(at, "case")
    )
    if is_phrase or (arc == "conj" and tree.marker(at) in STANCE.exceptions):
        tree.arcs[at] = "nmod"
    elif arc == "nmod:unmarked" and tree.type(at) == tree.type(head) == "place":
        tree.arcs[at] = "appos"
    elif _follows_label(tree, at):
        # "Results: Zinc works" opens with a label, and not with its subject.
        tree.hang(head, at, "dislocated")
    elif arc == "appos" and any(at < cop < head for cop in tree.under(head, "cop")):
        tree.arcs[at] = arc if tree.under(head, *SUBJECTS) else "nsubj"
    elif arc == "appos" and tree.type(at) == "person" and tree.is_apart(at):
        _give_to_person(tree, at)
    elif arc == "advcl" and tree.said[at] == "using" and not tree.is_apart(at):
        _make_means(tree, at)
    elif arc == "flat" and tree.is_name(at) and tree.mentions[at] != tree.mentions[head]:
        _make_title(tree, head, at)
    elif arc == "cop" and tree.arcs[head] in ("nmod", "appos") and tree.heads[head] < at:
        if tree.arcs[tree.heads[head]] == "root" and not tree.under(head, *SUBJECTS):
            tree.hang(tree.heads[head], head, "nsubj")
    elif (
        arc in SUBJECTS
        and tree.said[at + 1 : at + 2] == [":"]
        and len(tree.under(head, *SUBJECTS)) > 1
    ):
        tree.arcs[at] = "dislocated"
    elif arc in ("nsubj", "nsubj:pass", "dislocated") and tree.classes[at] == "NOUN":
        _make_opening(tree, at)
    elif arc == "nmod:desc" and tree.arcs[at + 1 : at + 2] == [arc] and tree.heads[at + 1] == head:
        # "Deputy Mayor" is one title, but "Professor Sir" two.
        if tree.said[at + 1] not in PEOPLE.honorifics:
            tree.hang(at, at + 1, "compound")
    elif arc == "case" and tree.arcs[head] == "nmod:desc" and tree.tags[at] != "POS":
        tree.hang(at, tree.heads[head], arc)
    elif arc == "conj" and tree.classes[at] in _NOUNS and tree.classes[head] == "VERB":
        _join_object(tree, at)
    elif arc == "iobj" and not tree.under(head, "obj", "ccomp", "xcomp"):
        tree.arcs[at] = arc if tree.lemmas[head] in VERBS.reporting else "obj"
    elif arc == "obl" and tree.lemmas[head] in NOUNS.partitive and tree.marker(at) == "of":
        tree.arcs[at] = "nmod"
    elif arc == "obj":
        _place_object(tree, at)
    elif arc == "xcomp" and tree.classes[at] in _NOUNS and _takes_object(tree, head):
        tree.arcs[at] = arc if tree.under(at, "cop", "mark", "case") else "obj"
    elif arc == "xcomp" and tree.arcs[head] == "advmod":
        tree.hang(at, tree.heads[head], arc)
    elif arc in SUBJECTS and tree.said[at] in ("who", "which") and tree.said[at - 1 : at] == [","]:
        _make_relative(tree, head, max(at - 2, 0))


def _follows_label(tree: Tree, at: int) -> bool:
    head = tree.heads[at]
    is_joined = tree.arcs[at] in ("appos", "conj", "list") and tree.arcs[head] in SUBJECTS
    return is_joined and ":" in tree.said[head : min(at, 4)]


def _is_attribution(tree: Tree, at: int) -> bool:
    """ "They say" between commas, and a closing "according to", belong to the whole sentence."""
    head = tree.heads[at]
    if head == ROOT or tree.arcs[at] == "parataxis" or not tree.below[at]:
        return False
    if tree.is_verb(at):
        if tree.lemmas[at] not in VERBS.reporting or tree.tags[at] not in ("VBZ", "VBP", "VBD"):
            return False
        arcs = {tree.arcs[child] for child in tree.below[at]} - {"punct"}
        return arcs == {"nsubj"} and tree.is_apart(at) and tree.said[at - 1] not in ("who", "which")
    if tree.arcs[at] not in ("nmod", "obl") or tree.marker(at) != "according to":
        return False
    return tree.is_apart(at) and tree.subtree(at)[-1] >= tree.size - 2 and tree.arcs[at] == "nmod"


def _make_contrast(tree: Tree, denial: int) -> None:
    """ "In Cork, not in Dublin" is a list of which one member is denied."""
    denied = tree.heads[denial + 1]
    firsts = [at for at in tree.under(tree.heads[denied], *OBLIQUES) if at < denial]
    if firsts and tree.arcs[denied] in (*OBLIQUES, "conj") and denied > denial:
        tree.hang(denial, denied, "advmod")
        tree.hang(denied, firsts[-1], "conj")


def _give_to_person(tree: Tree, at: int) -> None:
    """A person is no firm: in "the head of Acme, Ada Bell", Ada Bell is the head."""
    noun = tree.heads[at]
    if tree.type(noun) not in ("organisation", "place", "other", "abstract", "object", "event"):
        return
    while tree.arcs[noun] == "nmod" and tree.type(noun) != "person":
        noun = tree.heads[noun]
    if tree.type(noun) == "person" and tree.is_name(noun) != tree.is_name(at):
        tree.hang(at, noun, "appos")


def _make_means(tree: Tree, using: int) -> None:
    """ "Using" is a preposition in "measured sleep using a watch"."""
    for means in tree.under(using, "obj")[:1]:
        tree.hang(using, means, "case")
        tree.arcs[means], tree.classes[using], tree.tags[using] = "obl", "ADP", "IN"
        for child in tree.below[using][:]:
            tree.hang(child, tree.heads[means], tree.arcs[child])


def _is_apposed(tree: Tree, at: int) -> bool:
    """Two nouns with no "and" are no list, and a name straight after a common noun names it."""
    arc, head = tree.arcs[at], tree.heads[at]
    if arc not in ("conj", "flat", "dep", "nmod:unmarked") or tree.classes[head] not in _NOUNS:
        return False
    if arc == "conj":
        is_pair = tree.under(head, "conj") == [at] and not tree.under(
            at, "cc", "conj", "cop", "case"
        )
        return is_pair and tree.classes[at] in _NOUNS and "/" not in tree.said[head:at]
    is_common = tree.classes[head] == "NOUN" and not tree.is_name(head)
    is_next = head < at and tree.is_name(at) and not tree.under(at, "case")
    return is_common and is_next and not tree.type(at) == tree.type(head) == "person"


def _takes_object(tree: Tree, verb: int) -> bool:
    """A noun after an active verb is its object, unless the verb is one like "become"."""
    is_active = tree.tags[verb] in ("VBZ", "VBD", "VBP") and tree.under(verb, "nsubj")
    return (
        bool(is_active)
        and tree.lemmas[verb] not in VERBS.linking
        and not tree.under(verb, "obj", "iobj")
    )


def _place_object(tree: Tree, at: int) -> None:
    """A second object is the next verb's, or a name for the first."""
    verb = tree.heads[at]
    first = tree.under(verb, "obj")[0]
    partners = [each for each in tree.under(verb, "conj") if each < at and tree.is_verb(each)]
    if partners and (first != at or tree.lemmas[verb] in VERBS.intransitive):
        tree.hang(at, partners[-1], "obj")
    elif first + 1 == tree.subtree(at)[0] and tree.is_name(at) and not tree.is_name(first):
        tree.hang(at, first, "appos")


def _join_object(tree: Tree, noun: int) -> None:
    """A noun with no clause of its own is joined to a verb's object, and not to the verb."""
    objects = [at for at in tree.under(tree.heads[noun], "obj") if at < noun]
    if objects and not tree.under(noun, *SUBJECTS, "cop", "orphan", "case", "obj", "nmod"):
        tree.hang(noun, objects[-1], "conj")


def _make_opening(tree: Tree, noun: int) -> None:
    """A noun before the subject describes it: "The daughter of a pilot, she ...". So does one after
    it, between commas.
    """
    for subject in tree.under(tree.heads[noun], "nsubj", "nsubj:pass"):
        if ":" in tree.said[min(noun, subject) : max(noun, subject)]:
            continue
        is_person = tree.is_he_or_she(subject) or tree.type(subject) == "person"
        if subject > noun and is_person and tree.type(noun) == "person":
            tree.hang(noun, subject, "appos")
        elif subject < noun and tree.classes[subject] != "PRON" and tree.is_apart(noun):
            articles = tree.under(noun, "det")
            if articles and tree.said[articles[0] - 1] == ",":
                tree.hang(noun, subject, "appos")


def _make_title(tree: Tree, title: int, name: int) -> None:
    """The name heads "chief executive Ines Duval"."""
    if tree.classes[title] == "NOUN" and tree.type(name) == "person":
        tree.hang(title, name, "nmod:desc")
        for child in tree.below[title][:]:
            if child > name or tree.arcs[child] in ("case", "cc"):
                tree.hang(child, name, tree.arcs[child])


def _make_relative(tree: Tree, verb: int, noun: int) -> None:
    while tree.arcs[noun] == "flat":
        noun = tree.heads[noun]
    is_free = tree.arcs[verb] in ("ccomp", "parataxis", "conj", "advcl") and not tree.under(
        verb, "cc"
    )
    if is_free and tree.classes[noun] in ("NOUN", "PROPN") and verb not in tree.line(noun):
        tree.hang(verb, noun, "acl:relcl")
