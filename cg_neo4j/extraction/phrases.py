"""Where a noun phrase stands, what it lists, and the term that it names."""

from cg_neo4j.entities.keys import head_key, name_key, term_key
from cg_neo4j.entities.quantities import unit
from cg_neo4j.extraction.meanings import MODIFIERS, NOUNS
from cg_neo4j.extraction.tree import HELPERS, NOMINAL, OBLIQUES, SUBJECTS, Span, Tree
from cg_neo4j.graph.readings import Role, Term
from cg_neo4j.text.inflection import is_noun

#: Under a noun that a copula says, these belong to the clause.
_CLAUSAL = frozenset({*SUBJECTS, *HELPERS, *OBLIQUES, "advcl", "ccomp", "expl", "discourse"})
_OUTSIDE = frozenset({"cc", "cc:preconj", "mark", "parataxis", "vocative", "dislocated"})


def members(tree: Tree, at: int, *, named: bool = False) -> list[int]:
    """The things that a phrase lists. A list that the graph draws as one concept is one thing.

    `named` keeps the nouns that describe one name apart.
    """
    found = [at]
    for member in found if tree.first(at, "conj") is not None else ():
        # "Poet and painter Ada Bell" is one person.
        name = next(filter(tree.is_name, tree.under(member, "appos")), member)
        found += [
            child
            for child in tree.under(member, "conj")
            if child > (member if named else max(member, name))
            and not tree.is_clause(child)
            and (tree.tags[child][:2] == "JJ") == (tree.tags[at][:2] == "JJ")
            and tree.tags[child] != "RB"
            and "("
            not in tree.said[max(tree.subtree(child)[0] - 1, 0) : tree.subtree(child)[0] + 1]
            and tree.first(child, *SUBJECTS, "orphan") is None
            and tree.nodes[child] not in (None, tree.nodes[member])
        ]
    return sorted(found)


def extent(tree: Tree, at: int, *, listed: bool = False, without: int | None = None) -> Span:
    """A noun phrase without its preposition and its asides. `listed` takes in what it lists."""
    is_said = tree.first(at, "cop") is not None
    parted = () if listed else members(tree, at)

    def keeps(word: int) -> bool:
        arc = tree.arcs[word]
        if word == without or (tree.is_word[word] and tree.kinds[word] is None):
            return False
        if tree.heads[word] == at:
            if arc in _OUTSIDE or word in parted or (arc == "conj" and tree.is_clause(word)):
                return False
            if arc == "case":
                return False
            if is_said and (arc in _CLAUSAL or (arc == "advmod" and tree.classes[at] != "ADJ")):
                return False
        return not (arc in ("appos", "acl", "acl:relcl", "parataxis") and is_aside(tree, word))

    words = {word for word in tree.subtree(at, keeps) if tree.classes[word] != "PUNCT"}
    start, end = at, at + 1
    while start and (start - 1 in words or tree.classes[start - 1] == "PUNCT"):
        start -= 1
    while end < tree.size and (end in words or tree.classes[end] == "PUNCT"):
        end += 1
    while start < at and (
        tree.classes[start] in ("CCONJ", "PUNCT")
        or (len(parted) > 1 and tree.said[start] == "both")
    ):
        start += 1
    start, end = tree.trimmed(start, end)
    return (start, end) if start < end else (at, at + 1)


def clause_extent(tree: Tree, at: int, *, without: int | None = None) -> Span:
    words = tree.subtree(at, lambda word: word != without)
    start, end = tree.trimmed(words[0], words[-1] + 1)
    return (start, end) if start < end else (at, at + 1)


def is_ranked(tree: Tree, at: int) -> bool:
    """Whether a noun is the first or the most of its kind."""
    return any(ranks(tree, child) for child in tree.under(at, "amod"))


def ranks(tree: Tree, at: int) -> bool:
    is_superlative = any(tree.tags[word] in ("JJS", "RBS") for word in tree.subtree(at))
    return is_superlative or tree.said[at] in ("first", "second", "third", "last")


def is_aside(tree: Tree, at: int) -> bool:
    """Whether a branch only adds to its noun. The "France" of "Passy, France" says which."""
    is_address = tree.type(at) == tree.type(tree.heads[at]) == "place" and tree.is_name(at)
    return not is_address and tree.is_apart(at)


def core(tree: Tree, at: int) -> int:
    """The word that names what a phrase is about: "voters" in "half of the voters"."""
    while tree.lemmas[at] in NOUNS.partitive or is_quantity(tree, at):
        wholes = [child for child in tree.under(at, "nmod") if tree.marker(child) == "of"]
        if not wholes or tree.type(at) == "time" or tree.is_name(at):
            break
        at = wholes[0]
    if tree.classes[at] == "NOUN" and not tree.is_name(at):
        return next(filter(tree.is_name, tree.under(at, "appos")[:1]), at)
    return at


def bearer(tree: Tree, noun: int) -> int:
    """The name, or the "he" or "she", of which a noun is said. Otherwise the noun itself."""
    said = tree.heads[noun] if tree.arcs[noun] == "conj" else noun
    others = tree.under(said, *SUBJECTS) if tree.under(said, "cop") else []
    others += [tree.heads[said]] * (tree.arcs[said] == "appos")
    named = (at for at in (noun, *others) if tree.is_name(core(tree, at)) or tree.is_he_or_she(at))
    is_kind = tree.arcs[said] == "appos" and any(tree.lemmas[at] == "a" for at in tree.below[noun])
    return core(tree, next(named, others[-1] if is_kind else noun))


def is_quantity(tree: Tree, at: int) -> bool:
    if tree.classes[at] in ("NUM", "SYM"):
        is_lone = tree.classes[at] == "SYM" and tree.type(at) != "quantity"
        is_lone &= tree.first(at, "nummod") is None
        return tree.type(at) != "time" and not tree.is_name(at) and not is_lone
    if tree.first(at, "nummod") is None:
        return False
    word = tree.lemmas[at]
    return tree.type(at) == "quantity" or word in NOUNS.counters or bool(unit([word]))


def is_time(tree: Tree, at: int) -> bool:
    return tree.type(at) == "time" and tree.classes[at] != "PRON"


def role(tree: Tree, name: str, at: int, marker: str = "", *, subject: bool = False) -> Role:
    """The term of a `subject` keeps all that narrows it, since the verb may be true of no more."""
    span, word = extent(tree, at), core(tree, at)
    found = term(tree, word, whole=subject)
    return Role(
        name, tree.phrase(span), *tree.offsets(span), marker, found, None, _quantifier(tree, at)
    )


def term(tree: Tree, at: int, *, whole: bool = False, bare: bool = False) -> Term | None:
    """The term with this head, if it is a thing. A `bare` one leaves out its "of" phrase."""
    mention, offset = tree.mentions[at], tree.words[at].start
    if tree.tags[at] in ("PRP", "PRP$") and not tree.is_name(at):
        word = tree.words[at]
        return Term("", "", word.text, word.start, word.end, offset, "pronoun", tree.type(at))
    if is_quantity(tree, at):
        return _named(tree, at, _modified(tree, at, "nummod", "compound", "advmod"), "quantity")
    if mention and mention.form == "name" and (is_time(tree, at) or tree.is_name(at)):
        return _named(tree, at, (mention.start, mention.end), mention.type)
    if tree.classes[at] == "PROPN":
        return _named(tree, at, _modified(tree, at, "compound", "flat", "nummod"), tree.type(at))
    is_activity = tree.tags[at] == "VBG" and tree.arcs[at] in SUBJECTS
    if not is_activity and (not _is_noun(tree, at) or _is_empty(tree, at)):
        return None
    start, end = _modified(tree, at, "compound", "amod", "flat", "nmod:desc")
    if bare and tree.under(at, "nmod", "nmod:poss", "acl", "acl:relcl"):
        # Without its field, "the largest fund in Ohio" is just a fund.
        firsts = [child for child in tree.under(at, "amod") if child < at and ranks(tree, child)]
        start = max([start, *(child + 1 for child in firsts)])
        start = min(tree.trimmed(start, end)[0], at)
    if whole or is_activity:
        after = (child for child in tree.under(at, "amod", "nmod") if child > at)
        asides = [tree.subtree(child)[0] for child in after if tree.is_apart(child)]
        end = max(end, tree.trimmed(at, min([extent(tree, at)[1], *asides]))[1])
    elif not bare:
        for child in tree.under(at, "nmod")[:1]:
            if tree.marker(child) == "of" and not is_quantity(tree, child):
                inner = term(tree, child)
                if inner and inner.key:
                    end = max(end, tree.span(inner.start, inner.end)[1])
    name = tree.phrase((start, end))
    key, owner = term_key(name), None
    if whole and (possessor := tree.first(at, "nmod:poss")) is not None:
        if tree.tags[possessor] == "WP$":
            clauses = (word for word in tree.line(at) if tree.arcs[word] == "acl:relcl")
            possessor = bearer(tree, tree.heads[next(clauses, possessor)])
        owner = None if possessor == at else term(tree, core(tree, possessor), whole=True)
        key = owned(key, owner)
    head = head_key(tree.words[at].text)
    return Term(key, head, name, *tree.offsets((start, end)), offset, "thing", tree.type(at), owner)


def owned(key: str, owner: Term | None) -> str:
    """The key of somebody's thing, which is empty for as long as theirs is."""
    return term_key(f"{key} of {owner.key}") if owner and owner.key else ""


def terms_in(tree: Tree, span: Span) -> list[Term]:
    """The things that a stretch names, but not those that only modify another."""
    heads = [
        at
        for at in range(*span)
        if (_is_noun(tree, at) or tree.tags[at] in ("PRP", "PRP$"))
        and tree.arcs[at] not in ("flat", "nummod", "fixed", "nmod:desc")
        and (tree.arcs[at] != "compound" or tree.is_name(at))
        and core(tree, at) == at
    ]
    return [found for at in heads if (found := term(tree, at))]


def _is_noun(tree: Tree, at: int) -> bool:
    """A foreign word counts as one, and a pronoun or a lone sign does not."""
    if tree.classes[at] == "SYM":
        return is_quantity(tree, at)
    return tree.classes[at] in (*NOMINAL, "X") and tree.classes[at] != "PRON"


def _named(tree: Tree, at: int, span: Span, type: str) -> Term:
    name, offset = tree.phrase(span), tree.words[at].start
    return Term(name_key(name), head_key(name), name, *tree.offsets(span), offset, "name", type)


def _is_empty(tree: Tree, at: int) -> bool:
    lemma = tree.lemmas[at]
    if lemma not in NOUNS.light and lemma not in NOUNS.partitive:
        return False
    return tree.first(at, "compound") is None


def _modified(tree: Tree, at: int, *arcs: str) -> Span:
    """A word with the unbroken run of its modifiers, and a letter or a number after it."""
    words = {at}
    for child in tree.below[at]:
        arc = tree.arcs[child]
        is_label = child == at + 1 and arc in ("nummod", "dep") and len(tree.said[child]) < 5
        if (arc in arcs and tree.lemmas[child] not in MODIFIERS.counting) or is_label:
            words.update(tree.subtree(child))
    start, end = at, at + 1
    while start - 1 in words or (tree.said[start - 1] in ",-" and start - 2 in words):
        start -= 1
    while end in words:
        end += 1
    # The reader may take the letter of "vitamin A" for an article.
    if end < tree.size and tree.words[end].text == "A" and is_noun(tree.said[end - 1]):
        end += tree.nodes[end] == tree.nodes[at]
    start, end = tree.trimmed(start, end)
    return (start, end) if start < end else (at, at + 1)


def _quantifier(tree: Tree, at: int) -> str:
    word, own = core(tree, at), []
    if is_quantity(tree, word) or is_time(tree, word) or tree.is_name(at):
        return ""
    if word != at and tree.arcs[word] == "nmod":
        return tree.phrase((extent(tree, at)[0], tree.subtree(word)[0] + 1)).lower()
    for child in tree.under(at, "det", "det:predet", "nummod", "amod"):
        if child < at and (tree.arcs[child] != "amod" or tree.lemmas[child] in MODIFIERS.counting):
            own += tree.subtree(child)
    return tree.phrase((min(own), max(own) + 1)).lower() if own else ""
