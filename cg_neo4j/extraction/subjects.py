"""Whose a verb is: by grammar, and by the graph's edges where they say otherwise."""

from typing import NamedTuple

from cg_neo4j.extraction import steering
from cg_neo4j.extraction.phrases import is_time
from cg_neo4j.extraction.tree import HELPERS, OBLIQUES, ROOT, SUBJECTS, Tree
from cg_neo4j.extraction.verbs import chain_of, spoken

RELATIVES = frozenset({"who", "whom", "which", "that"})
#: A verb with no subject of its own is asserted of its clause's subject after these.
_SHARING = frozenset({"", "after", "by", "while", "since", "despite", "when", "although", "though"})


class Argument(NamedTuple):
    """`arc` is a label of the tree, or "attribute" for what a copula says."""

    at: int
    arc: str
    marker: str = ""


def subject_of(tree: Tree, head: int) -> tuple[int | None, str, Argument | None]:
    """A clause's subject by grammar, the rule that found it, and a noun that fills its gap."""
    arc, above = tree.arcs[head], tree.heads[head]
    own = tree.first(head, "expl")
    own = tree.first(head, *SUBJECTS) if own is None else own
    if own is not None and tree.arcs[own] == "nsubj:outer" and tree.marker(head) not in ("", "to"):
        own = tree.first(head, "nsubj", "nsubj:pass")
    rule = "verb" if tree.is_verb(head) else "copula"
    if own is not None and tree.said[own] not in RELATIVES:
        return own, rule, _gap(tree, head) if arc == "acl:relcl" else None
    if arc == "conj" and tree.is_clause(above):
        while tree.arcs[above] == "xcomp" and tree.first(tree.heads[above], "obj") is None:
            if tree.tags[head] == "VB":
                return None, rule, None
            above = tree.heads[above]
        subject, rule, _ = subject_of(tree, above)
        return subject, "conjunct" if rule in ("verb", "copula") else rule, None
    if arc == "acl:relcl":
        if own is not None and tree.said[own] == "who":
            above = _person(tree, above)
        return above, "relative", None
    if own is not None:
        return (own, rule, None) if arc in ("root", "ccomp", "parataxis") else (None, rule, None)
    first = min([head, *tree.under(head, *HELPERS)])
    if tree.tags[first] in ("VBG", "VBN", "VBD") and above != ROOT:
        marker = tree.marker(head)
        if arc in ("acl", "parataxis", "appos") and not marker and not tree.is_verb(above):
            return above, "participle", None
        if arc == "advcl" and marker in _SHARING:
            while tree.arcs[above] == "xcomp" and tree.first(tree.heads[above], "obj") is None:
                above = tree.heads[above]
            return subject_of(tree, above)[0], "adjunct", None
    if arc == "xcomp" and tree.is_verb(head) and tree.marker(head) == "to":
        return tree.first(above, "obj", "iobj"), "infinitive", None
    return None, rule, None


def _person(tree: Tree, noun: int) -> int:
    """ "Who" passes over a place to the person that it hangs from: "the envoy to Rome, who"."""
    at = noun
    while tree.type(at) != "person" and tree.arcs[at] in ("nmod", "appos"):
        at = tree.heads[at]
    return at if tree.type(at) == "person" else noun


def _gap(tree: Tree, head: int) -> Argument | None:
    """The place of the noun in its relative clause: "the firm [that] Ada founded"."""
    noun, last = tree.heads[head], chain_of(tree, head)[-1]
    for child in tree.below[head] + tree.below[last]:
        if tree.said[child] in RELATIVES and tree.arcs[child] in ("obj", *OBLIQUES):
            return Argument(noun, tree.arcs[child], tree.marker(child))
        if tree.said[child] == "where":
            return Argument(noun, "obl", "in") if tree.is_name(noun) else None
        if tree.classes[child] == "ADP" and tree.arcs[child] == "obl":
            return Argument(noun, "obl", tree.said[child])
    is_whole = any(tree.tags[at] in ("WRB", "WP$") for at in tree.subtree(head) if at < head)
    # "The way that she won" is not what she won.
    is_whole |= tree.lemmas[noun] in ("way", "time", "reason", "place")
    if is_whole or is_time(tree, noun) or tree.first(last, "obj", "ccomp", "cop") is not None:
        return None
    return Argument(noun, "obj")


def drawn_subject(tree: Tree, chain: tuple[int, ...], subject: int | None) -> int | None:
    """The subject that the graph's edges name, where they say more than the order of the words."""
    node = tree.nodes[spoken(tree, chain[0])]
    if node is None or not tree.sources[node]:
        return None
    sources = [steering.head_of(tree, source) for source in tree.sources[node]]
    if subject is None:
        is_finite = tree.tags[spoken(tree, chain[0])] in ("VBZ", "VBD", "VBP")
        return sources[-1] if is_finite and not steering.is_default(tree, node) else None
    if tree.arcs[chain[0]] == "acl:relcl" and subject == tree.heads[chain[0]]:
        higher = [at for at in sources if at == tree.heads[subject]]
        if higher and tree.arcs[subject] == "nmod":
            return higher[0]
    if steering.is_default(tree, node) or any(subject in tree.line(at) for at in sources):
        return None
    own = tree.first(chain[0], *SUBJECTS)
    if own == subject or tree.nodes[subject] in tree.sources[node]:
        return None
    return sources[0] if tree.classes[sources[0]] in ("NOUN", "PROPN", "PRON") else None


def is_disowned(tree: Tree, head: int, subject: int) -> bool:
    """Whether a verb stands beside its subject, and the graph has no edge to it even so."""
    run, node = tree.run(spoken(tree, head)), tree.nodes[subject]
    is_beside = bool(run) and node is not None and node + 1 == run[0]
    return is_beside and not any(tree.sources[each] for each in run)
