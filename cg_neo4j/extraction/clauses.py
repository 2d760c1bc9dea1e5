"""The verbs and copulas that state something, each with its subject and its arguments."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from cg_neo4j.extraction import steering
from cg_neo4j.extraction.meanings import NOUNS, VERBS
from cg_neo4j.extraction.phrases import extent, is_quantity, term
from cg_neo4j.extraction.subjects import RELATIVES, Argument, drawn_subject, is_disowned, subject_of
from cg_neo4j.extraction.tree import HELPERS, OBLIQUES, SUBJECTS, Span, Tree
from cg_neo4j.extraction.verbs import chain_key, chain_of, is_passive, is_raising, key_of, spoken


class Drawn(NamedTuple):
    """The three phrases of a clause, where the graph has them as its nodes."""

    subject: Span
    predicate: Span
    object: Span


@dataclass(frozen=True)
class Clause:
    """A predicate with the words that head its arguments.

    `chain` has its head in the tree and the verbs that this governs, as in "tried to buy". `verb`
    is their key, and `event` that key in the active voice. Where no verb is spoken, as in an
    apposition, the chain has the noun, and `predicate` is what is understood. A clause
    `is_cut` where the graph has no edge to what follows its verb.
    """

    rule: str
    chain: tuple[int, ...]
    verb: str
    event: str
    subject: int
    arguments: tuple[Argument, ...]
    predicate: str = ""
    passive: bool = False
    drawn: Drawn | None = None
    is_cut: bool = False


def clauses(tree: Tree, taught_verbs: set[int]) -> Iterator[Clause]:
    chained: set[int] = set()
    for head in tree.top_down():
        if head in chained or not _is_predicate(tree, head):
            continue
        chain = chain_of(tree, head)
        chained.update(chain)
        subject, rule, gap = subject_of(tree, head)
        drawn = drawn_subject(tree, chain, subject)
        if head in taught_verbs or drawn not in (None, subject):
            rule = "graph"
        subject = subject if drawn is None else drawn
        if subject is not None and not is_disowned(tree, head, subject):
            yield _cut(tree, _clause(tree, rule, chain, subject, gap))


def clause_at(tree: Tree, rule: str, head: int, subject: int) -> Clause:
    return _clause(tree, rule, chain_of(tree, head), subject, None)


def _cut(tree: Tree, clause: Clause) -> Clause:
    """A verb with no edge to the concept after it has no object."""
    verb = spoken(tree, clause.chain[-1])
    if not tree.is_relation(verb) or any(tree.targets[node] for node in tree.run(verb)):
        return clause
    before = tuple(each for each in clause.arguments if each.at < verb)
    return replace(clause, arguments=before, is_cut=True)


def _is_predicate(tree: Tree, at: int) -> bool:
    if not tree.is_clause(at) or tree.arcs[at] in (*HELPERS, "amod", "compound", "case", "mark"):
        return False
    return tree.is_relation(spoken(tree, at)) or tree.said[spoken(tree, at)].startswith("'")


def _clause(
    tree: Tree, rule: str, chain: tuple[int, ...], subject: int, gap: Argument | None
) -> Clause:
    kept = [at for at in chain[:-1] if not is_raising(tree, at)] + [chain[-1]]
    voices = [tree.is_verb(at) and is_passive(tree, at) for at in kept]
    verb, event = chain_key(tree, kept, voices), chain_key(tree, kept, [False] * len(kept))
    arguments = [gap] if gap else []
    arguments += (each for each in _arguments(tree, chain) if each.at != subject)
    clause = Clause(rule, chain, verb, event, subject, tuple(arguments), passive=voices[-1])
    return _with_light_object(tree, clause)


def _arguments(tree: Tree, chain: tuple[int, ...]) -> Iterator[Argument]:
    last = chain[-1]
    children = {child for at in chain for child in tree.below[at]} - set(chain)
    # "founded and ran Acme" has the object under its first verb.
    if tree.arcs[chain[0]] == "conj" and tree.is_verb(last) and max(children, default=0) < last:
        children |= {child for child in tree.below[tree.heads[chain[0]]] if child > last}
    for partner in tree.under(chain[0], "conj"):
        is_next = tree.is_verb(partner) and tree.nodes[partner] == tree.nodes[last]
        is_bare = all(at < last or tree.arcs[at] in ("conj", "punct") for at in tree.below[last])
        if is_next and is_bare and tree.lemmas[last] not in VERBS.intransitive:
            children |= {child for child in tree.below[partner] if child > partner}
    if not tree.is_verb(last) and key_of(tree, last, False) == "be":
        marker = " ".join(tree.said[c] for c in tree.under(last, "case") if tree.tags[c] != "POS")
        yield Argument(last, "obl" if marker else "attribute", marker)
    node = tree.nodes[spoken(tree, last)]
    for at in sorted(children):
        arc = tree.arcs[at]
        if tree.said[at] in RELATIVES and tree.classes[at] == "PRON" and at < last:
            continue
        if arc in SUBJECTS and tree.under(chain[0], "expl"):
            yield Argument(at, "ccomp" if tree.is_clause(at) else "obj")
        elif arc == "xcomp" and not tree.is_clause(at):
            yield Argument(at, "attribute", tree.marker(at))
        elif arc in ("obj", "iobj", "ccomp", "xcomp", "advcl", "advmod", *OBLIQUES):
            yield Argument(at, arc, "" if arc in ("obj", "iobj", "advmod") else tree.marker(at))
    if tree.first(last, "obj", "ccomp") is None:
        if is_report(tree, chain[0]):
            yield Argument(tree.heads[chain[0]], "ccomp")
        elif node is not None and tree.is_verb(last):
            yield from _drawn_object(tree, node, last)


def _drawn_object(tree: Tree, node: int, verb: int) -> Iterator[Argument]:
    """A concept that the graph joins to a verb, and that the tree gives to no clause of its own."""
    for target in tree.targets[node][:1]:
        head = steering.head_of(tree, target)
        if verb in tree.line(head) or head in tree.line(verb) or tree.arcs[verb] == "conj":
            continue
        is_next = extent(tree, head)[0] == verb + 1 and tree.arcs[head] not in SUBJECTS
        if tree.classes[head] in ("NOUN", "PROPN") and is_next:
            yield Argument(head, "obj")


def is_report(tree: Tree, at: int) -> bool:
    """Whether a verb reports the clause that it hangs from: "Prices, she said, will rise"."""
    is_tagged = tree.arcs[at] == "parataxis" and tree.lemmas[at] in VERBS.reporting
    return is_tagged and tree.tags[at] != "VBG" and tree.first(at, "obj", "ccomp", "xcomp") is None


def _with_light_object(tree: Tree, clause: Clause) -> Clause:
    """An object that names nothing joins its verb, and hands over its own arguments."""
    for argument in clause.arguments:
        at = argument.at
        if argument.arc == "obj" and tree.lemmas[at] in NOUNS.light and not term(tree, at):
            if tree.lemmas[at] in NOUNS.partitive or is_quantity(tree, at):
                break
            own = [Argument(child, "obl", tree.marker(child)) for child in tree.under(at, "nmod")]
            others = [each for each in clause.arguments if each != argument]
            verb, event = (f"{key} {tree.lemmas[at]}" for key in (clause.verb, clause.event))
            return replace(clause, verb=verb, event=event, arguments=(*own, *others))
    return clause
