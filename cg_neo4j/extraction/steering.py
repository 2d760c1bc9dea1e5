"""Bringing the tree into line with the graph, which is how teaching reaches the statements.

The graph decides which words are verbs, where concepts part and what each relation joins. An edge
to the neighbouring run is what the notation draws when nothing is said, so it yields to grammar.
"""

from cg_neo4j.extraction.tree import HELPERS, NOMINAL, OBLIQUES, SUBJECTS, Tree
from cg_neo4j.graph import Kind
from cg_neo4j.text.inflection import infinitive, is_noun, is_participle, is_verb

_CONTENT = ("NOUN", "PROPN", "ADJ", "X")
_MODIFYING = ("compound", "amod", "flat", "nmod:desc")


def steer(tree: Tree) -> set[int]:
    """Gives the verbs that only the graph knows."""
    relations = [node for node, own in enumerate(tree.members) if own and tree.is_relation(own[0])]
    verbs = set()
    for node in relations:
        if (verb := _missed_verb(tree, node)) is not None:
            _make_clause(tree, verb, node)
            verbs.add(verb)
        else:
            _give_subject(tree, node)
        _make_reduced(tree, node)
        _part_objects(tree, node)
    _join_names(tree)
    fold_names(tree, verbs)
    for node in relations:
        _attach(tree, node)
    return verbs


def head_of(tree: Tree, node: int) -> int:
    """A concept's main word."""
    return tree.main_word(tree.members[node])


def is_default(tree: Tree, relation: int) -> bool:
    """Whether a relation's sources are just the run of concepts before it."""
    run: list[int] = []
    for node in reversed(range(relation)):
        if tree.members[node] and tree.kinds[tree.members[node][0]] is Kind.CONCEPT:
            run.append(node)
        elif run:
            break
    return set(tree.sources[relation]) <= set(run)


def _missed_verb(tree: Tree, node: int) -> int | None:
    """A word that the tree takes for a noun or a modifier, in a relation that has no other verb."""
    words = tree.members[node]
    if not tree.sources[node] or any(
        tree.is_verb(at) and tree.arcs[at] not in _MODIFYING and tree.tags[at] != "MD"
        for at in words
    ):
        return None
    for at in words:
        word = tree.said[at]
        if tree.classes[at] in (*_CONTENT, "VERB") and tree.arcs[at] not in ("fixed", "case"):
            is_bound = tree.said[at + 1 : at + 2] == ["of"] or tree.classes[at - 1] == "DET"
            is_bound |= word.endswith("ing") or tree.said[at - 1] == "-"
            is_bound |= tree.tags[at - 1] in ("PRP$", "POS", "JJ") or bool(tree.under(at, "cop"))
            is_unknown = word.endswith(("s", "ed")) and not is_noun(word)
            if (is_verb(word) or is_unknown) and not is_bound:
                return at
    return None


def _make_clause(tree: Tree, verb: int, node: int) -> None:
    tree.classes[verb], tree.lemmas[verb] = "VERB", infinitive(tree.said[verb])
    tree.tags[verb] = "VBD" if tree.said[verb].endswith("ed") else "VBZ"
    tree.mentions[verb] = None
    subject = _gathered(tree, tree.sources[node][-1])
    objects = [_gathered(tree, target) for target in tree.targets[node][:1]]
    if tree.arcs[verb] not in ("root", "conj", "ccomp", "advcl", "parataxis"):
        top = [at for at in tree.line(verb) if at in (verb, subject, *objects)][-1]
        while tree.arcs[top] in (*SUBJECTS, *_MODIFYING, "obj", "nmod", "appos"):
            top = tree.heads[top]
        if top != verb:
            tree.hang(top, verb, "parataxis")
    for child in tree.under(verb, *_MODIFYING, "det", "nummod", "nmod:poss", "case"):
        if not tree.is_relation(child) and child not in (subject, *objects):
            tree.hang(child, subject if child < verb or not objects else objects[0], "compound")
    for child in tree.under(verb, "nmod"):
        tree.arcs[child] = "obl"
    above = tree.heads[subject]
    if not (tree.arcs[subject] in SUBJECTS and tree.is_verb(above) and tree.is_relation(above)):
        tree.hang(subject, verb, "nsubj")
    elif above != verb:
        tree.hang(verb, above, "conj")
    markers = [at for at in tree.members[node] if at > verb and tree.classes[at] == "ADP"]
    for target in objects:
        tree.hang(target, verb, "obl" if markers else "obj")
        for marker in markers:
            tree.hang(marker, target, "case")


def _give_subject(tree: Tree, node: int) -> None:
    """A finite verb that the tree leaves with no subject takes the concept before it."""
    words = tree.members[node]
    verb = words[0] if tree.arcs[words[0]] not in HELPERS else tree.heads[words[0]]
    is_finite = tree.tags[words[0]] in ("VBZ", "VBD", "VBP", "MD") and tree.is_verb(verb)
    if not is_finite or not tree.sources[node] or tree.under(verb, *SUBJECTS, "expl", "cc"):
        return
    source = tree.sources[node][-1]
    is_next = tree.members[source][-1] + 1 == words[0]
    if is_next and not tree.arcs[verb].startswith("acl"):
        subject = _gathered(tree, source)
        for joint in tree.under(subject, "cc"):
            tree.hang(joint, verb, "cc")
        tree.hang(subject, verb, "nsubj")


def _make_reduced(tree: Tree, node: int) -> None:
    """An edge past a participle makes that a part of the subject: "[Fish] (sold) [here] (is <)"."""
    verb, sources = tree.members[node][0], tree.sources[node]
    if tree.tags[verb] not in ("VBZ", "VBP", "VBD") or len(sources) != 1 or is_default(tree, node):
        return
    noun, first = head_of(tree, sources[0]), tree.members[sources[0]][-1] + 1
    if first >= verb or tree.classes[verb] != "VERB" or tree.heads[first] == noun:
        return
    between = range(first + 1, verb)
    is_plain = all(tree.arcs[at] not in (*SUBJECTS, "cc", "mark", "punct", "obj") for at in between)
    if is_plain and tree.tags[first] in ("VBD", "VBN") and is_participle(tree.said[first]):
        tree.hang(first, verb, "dep")
        tree.hang(noun, verb, "nsubj")
        tree.hang(first, noun, "acl")
        tree.tags[first] = "VBN"
        for at in (at for at in between if tree.heads[at] == verb):
            tree.hang(at, first, tree.arcs[at])


def _gathered(tree: Tree, node: int) -> int:
    """Make a concept one noun phrase, and give its head."""
    words = [at for at in tree.members[node] if tree.is_word[at]] or tree.members[node]
    head = head_of(tree, node)
    if len(tree.tops(words)) > 1 or tree.is_verb(head):
        head = next((at for at in reversed(words) if tree.classes[at] != "ADV"), head)
        for at in words:
            if at != head and (tree.heads[at] not in words or tree.arcs[at] in SUBJECTS):
                tree.hang(at, head, "compound")
        if tree.is_verb(head):
            tree.classes[head], tree.tags[head] = "NOUN", "NNS"
    if words[0] and tree.classes[article := words[0] - 1] == "DET":
        tree.hang(article, head, "det")
    return head


def _attach(tree: Tree, node: int) -> None:
    """Hang a preposition's phrase from the concept that its edge names, or from that one's verb."""
    words = tree.members[node]
    if tree.arcs[words[-1]] != "case" or any(map(tree.is_verb, words)) or is_default(tree, node):
        return
    phrase, source = tree.heads[words[-1]], head_of(tree, tree.sources[node][-1])
    if (
        tree.arcs[phrase] not in ("nmod", *OBLIQUES)
        or source > phrase
        or tree.said[words[-1]] == "of"
    ):
        return
    if tree.heads[phrase] in tree.line(source) and tree.arcs[source] == "flat":
        return
    if tree.nodes[tree.heads[phrase]] in tree.sources[node] or phrase in tree.line(source):
        return
    verb = tree.heads[source]
    if tree.arcs[source] in SUBJECTS and verb < phrase:
        if tree.arcs[phrase] == "nmod":
            tree.hang(phrase, next(filter(tree.is_clause, tree.line(phrase)), verb), "obl")
    elif tree.classes[source] in NOMINAL:
        tree.hang(phrase, source, "nmod")


def _part_objects(tree: Tree, node: int) -> None:
    """Two concepts side by side after a verb are two objects: "[Ada] (gave) [Bo] [flowers]"."""
    verb, targets = tree.members[node][-1], tree.targets[node]
    if tree.classes[verb] != "VERB" or len(targets) != 2:
        return
    first, second = (tree.members[target] for target in targets)
    joined = [at for at in first + second if tree.arcs[at] in (*_MODIFYING, "nmod:poss")]
    if first[-1] + 1 == second[0] and any(
        (at in first and tree.heads[at] in second) or (at in second and tree.heads[at] in first)
        for at in joined
    ):
        for target, arc in zip(targets, ("iobj", "obj"), strict=True):
            tree.hang(_gathered(tree, target), verb, arc)
        if (mention := tree.mentions[first[-1]]) and mention.end > second[0]:
            tree.mentions[mention.start : mention.end] = [None] * (mention.end - mention.start)


def _join_names(tree: Tree) -> None:
    """Two names that the graph draws as one concept are one name: "[Trinidad and Tobago]"."""
    for at in range(1, tree.size - 1):
        first, second = tree.mentions[at - 1], tree.mentions[at + 1]
        if tree.said[at] not in ("and", "&") or not (first and second) or first == second:
            continue
        is_one = tree.nodes[at] is not None and tree.nodes[at - 1] == tree.nodes[at + 1]
        if is_one and tree.is_name(at - 1) and tree.is_name(at + 1):
            whole = first._replace(end=second.end)
            tree.mentions[whole.start : whole.end] = [whole] * (whole.end - whole.start)


def fold_names(tree: Tree, verbs: set[int]) -> None:
    """Make each name and each date one word with no grammar inside: "Gone with the Wind"."""
    for mention in dict.fromkeys(tree.mentions):
        if not mention or mention.end - mention.start < 2 or mention.type == "quantity":
            continue
        words = list(range(mention.start, mention.end))
        is_stated = any(tree.is_relation(at) and tree.first(at, *SUBJECTS) for at in words)
        if is_stated or not verbs.isdisjoint(words):
            tree.mentions[mention.start : mention.end] = [None] * len(words)
            continue
        tops = [at for at in tree.tops(words) if tree.classes[at] != "PUNCT"] or words
        top = min(tops, key=lambda at: (tree.arcs[at] in _MODIFYING, len([*tree.line(at)])))
        for at in words:
            if at != top:
                tree.hang(at, top, "flat")
                for child in [child for child in tree.below[at] if child not in words]:
                    tree.hang(child, top, tree.arcs[child])
            tree.classes[at] = "PROPN" if tree.is_verb(at) else tree.classes[at]
