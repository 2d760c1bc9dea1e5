"""A predicate's verbs: their chain, their voice and their keys."""

from cg_neo4j.extraction.meanings import MODIFIERS, VERBS
from cg_neo4j.extraction.phrases import core, is_quantity, is_time
from cg_neo4j.extraction.tree import HELPERS, OBLIQUES, SUBJECTS, Tree
from cg_neo4j.text.inflection import is_participle

_RAISING = VERBS.failing | VERBS.seeming | VERBS.obliging | VERBS.empty


def spoken(tree: Tree, head: int) -> int:
    """The verb of a clause: its head, or its copula."""
    copula = tree.first(head, "cop")
    return head if copula is None else copula


def is_singular(tree: Tree, head: int) -> bool:
    first = min([head, *tree.under(head, *HELPERS)])
    return tree.tags[first] == "VBZ" or tree.said[first] == "was"


def chain_of(tree: Tree, head: int) -> tuple[int, ...]:
    chain = [head]
    while tree.first(chain[-1], "obj", "iobj") is None:
        inner = tree.first(chain[-1], "xcomp")
        if inner is None or inner < chain[-1] or not tree.is_clause(inner):
            break
        if not tree.is_relation(spoken(tree, inner)):
            break
        chain.append(inner)
    return tuple(chain)


def is_passive(tree: Tree, at: int) -> bool:
    helpers = [tree.lemmas[helper] for helper in tree.under(at, "aux", "cop")]
    if tree.under(at, "aux:pass") or (helpers[-1:] == ["be"] and is_participle(tree.said[at])):
        return True
    if not is_participle(tree.said[at]) or helpers[-1:] == ["have"]:
        return False
    if tree.under(at, *SUBJECTS) and not helpers:
        if tree.under(at, "obj"):
            return False
        # A headline leaves out "is", but "Prices increased by 5%" is active.
        agents = [child for child in tree.under(at, *OBLIQUES) if tree.marker(child) == "by"]
        if agents:
            return not any(is_quantity(tree, core(tree, agent)) for agent in agents)
        if tree.said[-1] == "." and tree.arcs[at] in ("root", "ccomp"):
            return False
    if tree.under(at, "nsubj:pass", "obl:agent"):
        return True
    is_tagged = tree.tags[at] == "VBN" or (tree.tags[at], tree.arcs[at]) == ("VBD", "acl")
    if not is_tagged or helpers or tree.marker(at) == "to":
        return False
    if tree.arcs[at] == "conj":
        return is_passive(tree, tree.heads[at]) or tree.first(tree.heads[at], "cop") is not None
    return tree.first(at, "obj") is None


def key_of(tree: Tree, at: int, passive: bool) -> str:
    if not tree.is_verb(at):
        is_completed = any(
            not is_time(tree, child) if child > at else is_quantity(tree, child)
            for child in tree.under(at, *OBLIQUES, "xcomp")
        )
        if tree.classes[at] not in ("ADJ", "ADV") or not is_completed:
            return "be"
        degrees = [tree.said[child] for child in tree.below[at] if tree.tags[child] == "RBR"]
        return " ".join(["be", *degrees, tree.said[at]])
    start = at
    while start > 1 and tree.said[start - 1] == "-" and tree.heads[start - 2] == at:
        start -= 2
    stem = "".join(tree.said[start:at]) + (tree.said[at] if passive else tree.lemmas[at])
    particles = [tree.said[child] for child in tree.below[at] if is_particle(tree, child)]
    return " ".join(["be"] * passive + [stem, *particles])


def is_particle(tree: Tree, at: int) -> bool:
    """The "up" of "gave up", the "back" of "came back", and the "for" of "it was paid for"."""
    arc, verb = tree.arcs[at], tree.heads[at]
    if arc == "compound:prt" or tree.below[at] or at < verb:
        return arc == "compound:prt"
    is_stranded = arc == "obl" and tree.classes[at] == "ADP" and tree.arcs[verb] != "acl:relcl"
    return is_stranded or (arc == "advmod" and tree.said[at] in MODIFIERS.particles)


def is_raising(tree: Tree, at: int) -> bool:
    """Whether a word of a chain says only if, or how surely, the next one holds."""
    lemma = tree.lemmas[at]
    if lemma in VERBS.rumoured or lemma in ("require", "know", "show", "find", "set"):
        return is_passive(tree, at)
    return lemma in _RAISING and (
        lemma != "go" or tree.tags[at] == "VBG" or tree.said[at + 1] == "on"
    )


def chain_key(tree: Tree, verbs: list[int], voices: list[bool]) -> str:
    """Such as "try to buy", "become known" and "stop working"."""
    key = key_of(tree, verbs[0], voices[0])
    for at, passive in zip(verbs[1:], voices[1:], strict=True):
        own = key_of(tree, at, passive)
        is_gerund = tree.tags[at] == "VBG" and not tree.under(at, "mark", "aux")
        if passive and not tree.under(at, "mark", *HELPERS):
            key += own.removeprefix("be")
            continue
        key += f" {own.replace(tree.lemmas[at], tree.said[at], 1)}" if is_gerund else f" to {own}"
    return key
