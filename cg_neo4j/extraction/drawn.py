"""A graph whose nodes are whole phrases, as a table of triples draws it, is followed to the letter.

It is known by its form, so a learner that was taught triples gives such graphs too.
"""

from collections.abc import Iterator
from dataclasses import replace

from cg_neo4j.entities.verbs import verb_key
from cg_neo4j.extraction.clauses import Clause, Drawn, clause_at
from cg_neo4j.extraction.roles import end_of
from cg_neo4j.extraction.subjects import Argument
from cg_neo4j.extraction.tree import HELPERS, Span, Tree
from cg_neo4j.extraction.verbs import spoken
from cg_neo4j.graph import Kind

_JOINING = ("ADP", "CCONJ", "SCONJ", "PRON", "PART", "ADV")


def is_phrasal(tree: Tree) -> bool:
    """Whether its relations are whole predicates, and its nodes are not the grammar's own."""
    relations = [words for words in tree.members if words and tree.is_relation(words[0])]
    unused = (at for at, kind in enumerate(tree.kinds) if tree.is_word[at] and not kind)
    is_left_out = any(tree.classes[at] not in _JOINING for at in unused)
    if any(
        tree.classes[words[0]] == "CCONJ" or all(tree.classes[at] in _JOINING for at in words)
        for words in relations
    ):
        return len(relations) == 1 and is_left_out
    is_verbal = all(tree.classes[words[0]] not in ("ADP", "SCONJ", "PART") for words in relations)
    return is_left_out or (is_verbal and any(_crosses(tree, at) for at in range(tree.size)))


def _crosses(tree: Tree, at: int) -> bool:
    """Whether a concept holds a preposition or a verb, or a relation a noun."""
    if tree.is_relation(at):
        return tree.classes[at] in ("NOUN", "ADJ") and len(tree.members[tree.nodes[at] or 0]) > 1
    mention = tree.mentions[at]
    is_inner = tree.classes[at] in ("ADP", "VERB") and tree.arcs[at] not in ("amod", "compound:prt")
    return tree.kinds[at] is Kind.CONCEPT and is_inner and not (mention and mention.form == "name")


def drawn_clauses(tree: Tree) -> Iterator[Clause]:
    """A clause for each relation, subject and object."""
    for node, relation in _relations(tree):
        for subject in _sides(tree, tree.sources[node], relation):
            for target in _sides(tree, tree.targets[node], relation) or [(0, 0)]:
                yield _clause(tree, Drawn(subject, relation, target))


def _relations(tree: Tree) -> list[tuple[int, Span]]:
    """Relations with the same edges are one where only articles and marks part them."""
    found: list[tuple[int, Span]] = []
    for node, words in enumerate(tree.members):
        if words and tree.is_relation(words[0]):
            other, (start, end) = found[-1] if found else (node, (0, 0))
            edges = [(tree.sources[each], tree.targets[each]) for each in (other, node)]
            if found and edges[0] == edges[1] and not any(tree.is_word[end : words[0]]):
                found[-1] = node, (start, words[-1] + 1)
            else:
                found.append((node, (words[0], words[-1] + 1)))
    return found


def _sides(tree: Tree, nodes: list[int], relation: Span) -> list[Span]:
    """The phrases that some concepts form. A comma or a word that is left out parts two."""

    def binds(at: int) -> bool:
        is_mark = not (tree.is_word[at] or tree.kinds[at] or tree.said[at] in ",;")
        return at != relation[0] and (tree.is_relation(at) or is_mark)

    spans: list[Span] = []
    for start, *_, last in ([*tree.members[node], tree.members[node][-1]] for node in nodes):
        if spans and all(map(binds, range(spans[-1][1], start))):
            spans[-1] = spans[-1][0], last + 1
        else:
            has_article = (
                start > 0 and tree.classes[start - 1] == "DET" and not tree.kinds[start - 1]
            )
            spans.append((start - has_article, last + 1))
    return [own for span in spans if (own := tree.trimmed(*span))[0] < own[1]]


def _clause(tree: Tree, drawn: Drawn) -> Clause:
    """The tree's own clause where it has this object, so that its other roles are kept."""
    words = range(*drawn.predicate)
    verb = next(filter(tree.is_verb, words), words[0])
    head = tree.heads[verb] if tree.arcs[verb] in HELPERS else verb
    subject = tree.main_word([*range(*drawn.subject)])
    target = tree.main_word([*range(*drawn.object)]) if drawn.object[1] else None
    others: tuple[Argument, ...] = ()
    if tree.is_clause(head) and spoken(tree, head) in words:
        own = replace(clause_at(tree, "graph", head, subject), drawn=drawn)
        end = end_of(tree, own)
        if end and target is not None and drawn.object[0] <= end.at < drawn.object[1]:
            return own
        others = tuple(each for each in own.arguments if each.marker and each.at != target)
        others = tuple(each for each in others if each.at not in words)
    key = verb_key(tree.phrase(drawn.predicate))
    if target is None:
        return Clause("graph", (verb,), key, key, subject, others, drawn=drawn)
    marker = (
        tree.marker(target)
        if drawn.object[0] < target and tree.classes[drawn.object[0]] == "ADP"
        else ""
    )
    argument = Argument(target, "obl" if marker else "obj", marker)
    return Clause("graph", (verb,), key, key, subject, (argument, *others), drawn=drawn)
