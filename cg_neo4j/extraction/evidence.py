"""What tells a right statement or edge from a wrong one, as named features.

A name with a space is a category, as in "rule verb". The learner's own confidence is no feature,
since a statement does not depend on whether its graph was taught.
"""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cg_neo4j.extraction.clauses import Clause
from cg_neo4j.extraction.edges import Edge
from cg_neo4j.extraction.meanings import STANCE, VERBS
from cg_neo4j.extraction.phrases import core
from cg_neo4j.extraction.roles import Filled
from cg_neo4j.extraction.tree import HELPERS, SUBJECTS, Tree
from cg_neo4j.extraction.verbs import spoken
from cg_neo4j.graph.readings import Pair, Statement
from cg_neo4j.text.inflection import is_noun, is_verb

Features = dict[str, float]

_FINITE = ("VBZ", "VBD", "VBP", "MD")
_CUES = STANCE.negating | STANCE.possible | STANCE.required | STANCE.conditions
_SPEAKERS = frozenset({"i", "me", "my", "we", "us", "our", "you", "your"})
_PAUSES = frozenset(",;:(–—")


class Clues(NamedTuple):
    """`words` are the places of the subject, the verb and the other end."""

    features: Features
    words: tuple[int, int, int]


class SentenceEvidence:
    """Of one sentence, whose `tree` has been steered."""

    def __init__(self, tree: Tree):
        self._tree = tree
        #: How unsure the reader is of each arc, from 0 to 1. The root of it spreads small doubts.
        self._doubts = [
            math.sqrt(1 - word.chance) if word.universal != "PUNCT" else 0.0 for word in tree.words
        ]
        self._shared = {
            "bias": 1.0,
            "length": math.log(tree.size),
            "doubt of sentence": sum(self._doubts) / tree.size,
            "unclosed": float(tree.classes[-1] != "PUNCT"),
            "quoted": float(not {'"', "“", "”"}.isdisjoint(tree.said)),
        }

    def of_statement(self, clause: Clause, roles: list[Filled], statement: Statement) -> Clues:
        tree, head, subject = self._tree, clause.chain[0], clause.subject
        verb = spoken(tree, head)
        first, last = sorted((subject, verb))
        own = set(tree.subtree(subject, lambda at: at != head))
        between = [at for at in range(first + 1, last) if at not in own]
        ends = [each.argument.at for each in roles[1:2] if statement.sides[1]]
        names = [
            f"rule {clause.rule}",
            f"rule {clause.rule} {_form(roles[0])}",
            f"arc {tree.arcs[head]}",
            f"tag {tree.tags[verb] if not clause.predicate else ''} {clause.passive}",
            f"end {roles[1].argument.arc if ends else ''}",
            f"flag {statement.modality} {statement.negated}",
        ]
        below = (child for at in clause.chain for child in tree.below[at])
        names += {f"has {tree.arcs[child]}" for child in below} if not clause.predicate else ()
        outside = set(range(tree.size)) - set(tree.subtree(head)) - own
        features = (
            dict.fromkeys(names, 1.0)
            | self._shared
            | self._of_path("subject", subject, head)
            | self._of_path("end", clause.chain[-1], *ends)
            | {
                "doubt of clause": self._doubts[head],
                "doubt above": self._most(tree.line(tree.heads[head])),
                "doubt below": self._most(at for top in clause.chain for at in tree.below[top]),
                "doubt in subject": self._most(at for at in own if at != subject),
                "depth": math.log(len([*tree.line(head)])),
                "chain": float(len(clause.chain) > 1),
                "subject size": math.log(len(own)),
                "object size": math.log1p(statement.object.count(" ")),
                "distance": math.log1p(len(between)),
                "pauses between": min(sum(tree.said[at] in _PAUSES for at in between), 3),
                "subjects between": min(sum(tree.arcs[at] in SUBJECTS for at in between), 2),
                "inverted": float(subject > verb and not clause.predicate),
                "report beside": float(any(tree.lemmas[at] in VERBS.reporting for at in outside)),
                "cue before": float(any(tree.lemmas[at] in _CUES for at in outside if at < verb)),
                "listed subject": float(tree.arcs[subject] == "conj"),
            }
            | self._of_rivals(clause)
            | ({} if clause.predicate else self._of_verb(clause))
        )
        return Clues(features, (subject, clause.chain[-1], [*ends, verb][0]))

    def of_edge(
        self, stated: Clues, clause: Clause, roles: list[Filled], edge: Edge, pair: Pair
    ) -> Clues:
        """An edge has its statement's features too."""
        tree, subject, target = self._tree, roles[edge.subject], roles[edge.object]
        forms = _form(subject), _form(target)
        anchor = clause.chain[-1] if target.noun is None else roles[target.noun].argument.at
        at, marker = target.argument.at, target.role.marker
        names = [
            f"kind {edge.kind}",
            f"kind {edge.kind} {forms[1]}",
            f"kind {edge.kind} {marker}",
            f"forms {forms[0]} {forms[1]}",
            *(f"subject {name}" for name in self._of_end(subject)),
            *(f"target {name}" for name in self._of_end(target)),
        ]
        names += [f"verb {clause.event}"] * (clause.event in ("be", "have", "do", "include"))
        if edge.kind not in ("class", "relation") and edge.object > 1:
            names.append(f"kind {edge.kind} after {_form(roles[1])}")
        if edge.kind in ("class", "relation"):
            noun = roles[edge.object if edge.inner is None else edge.inner]
            names.append(f"said {_type(subject)} {_type(noun)}")
            names += ["said with a number"] * bool(tree.under(noun.argument.at, "nummod"))
        words = " ".join(filter(None, (*pair[3:6], *pair.qualifiers))).lower().split()
        heads = [each.role.term.head for each in (subject, target) if each.role.term]
        features = (
            stated.features
            | dict.fromkeys(names, 1.0)
            | self._of_path("target", anchor, core(tree, at))
            | {
                "doubt in target": self._most(tree.below[at]),
                "target distance": math.log1p(abs(at - anchor)),
                "target first": float(at < anchor and not clause.predicate),
                "listed target": float(tree.arcs[at] == "conj"),
                "same head": float(heads[0] == heads[1] != ""),
                "limits count": min(len(pair.qualifiers), 3),
                "limits": math.log1p(len(words)),
                "speaker in limits": float(not _SPEAKERS.isdisjoint(words)),
                "unlimited": float(not words),
                f"unlimited {forms[0]} {forms[1]}": float(not words),
            }
        )
        first, last = (self._place(each) for each in (subject, target))
        return Clues(features, (first, clause.chain[-1], last))

    def _place(self, end: Filled) -> int:
        """That of its term's main word."""
        assert end.role.term
        return self._tree.span(end.role.term.at, end.role.term.at)[0]

    def _most(self, words: Iterable[int]) -> float:
        return max(map(self._doubts.__getitem__, words), default=0.0)

    def _of_path(self, name: str, *words: int) -> Features:
        tree = self._tree
        lines = [set(tree.line(at)) for at in words]
        path = sorted(set.union(*lines) - set.intersection(*lines))
        return {
            f"doubt of {name}": self._most(path),
            f"any doubt of {name}": float(any(self._doubts[at] for at in path)),
            f"arcs to {name}": min(len(path), 4),
            f"moved {name}": float(any(tree.heads[at] != tree.words[at].head for at in path)),
        }

    def _of_rivals(self, clause: Clause) -> Features:
        """The other nouns that a description could belong to, and what its owner hangs from."""
        tree, head, subject = self._tree, clause.chain[0], clause.subject
        if tree.arcs[subject] in SUBJECTS and tree.heads[subject] == head:
            return {}
        first, last = sorted((subject, head))
        own = set(tree.subtree(head, lambda at: at != subject)) if head > subject else set()
        nouns = [
            at
            for at in range(first + 1, last)
            if tree.arcs[at] in ("nmod", "appos", "conj", "obj", "obl") and at not in own
        ]
        kind = "noun" if clause.predicate else "clause" if head in tree.below[subject] else "verb"
        return {
            f"rivals for {kind}": min(len(nouns), 2),
            f"{kind} of {tree.arcs[subject]}": 1.0,
            "doubt of owner": self._doubts[subject],
        }

    def _of_verb(self, clause: Clause) -> Features:
        """Whether the dictionary, agreement and the graph bear out the tree."""
        tree, head, subject = self._tree, clause.chain[0], clause.subject
        verb, first = spoken(tree, head), min([head, *tree.under(head, *HELPERS)])
        node, is_plural = tree.nodes[verb], tree.tags[subject] in ("NNS", "NNPS")
        sources = {source for each in tree.run(verb) for source in tree.sources[each]}
        disagrees = tree.tags[first] == ("VBZ" if is_plural else "VBP")
        return {
            "unknown verb": float(not is_verb(tree.said[verb])),
            "noun or verb": float(is_noun(tree.said[verb]) and first == verb),
            "retagged": float(tree.tags[verb] != tree.words[verb].tag),
            "not finite": float(tree.tags[first] not in _FINITE),
            "disagrees": float(disagrees and tree.classes[subject] != "PRON"),
            "drawn subject": float(tree.nodes[subject] in sources),
            "next to subject": float(node is not None and tree.nodes[subject] == node - 1),
        }

    def _of_end(self, filled: Filled) -> Iterator[str]:
        tree, term = self._tree, filled.role.term
        assert term
        at, (start, end) = self._place(filled), tree.span(term.start, term.end)
        form = _form(filled)
        yield from (form, f"{term.form} {term.type}", f"tag {tree.tags[at]}")
        if term.form == "thing":
            yield f"counted {'n' if tree.under(at, 'nummod') else filled.role.quantifier}"
            yield f"size {min(end - start, 4)}"
            yield f"{form} {term.type}"
            yield from {f"with {tree.arcs[child]}" for child in tree.below[at]}
        elif form == "name":
            # A name that a capital adjoins may be cut short, and one of common words may be none.
            beside = [tree.words[n].text for n in (start - 1, end) if 0 < n < tree.size]
            yield f"cut {any(word[0].isupper() for word in beside)}"
            yield f"common {all(map(is_noun, tree.said[start:end]))} {end - start > 1}"
            yield f"spotted {tree.mentions[at] is not None}"


def _type(filled: Filled) -> str:
    return filled.role.term.type if filled.role.term else ""


def _form(filled: Filled) -> str:
    """A name, a measure, a pronoun, or a thing by how well its phrase says which one it is."""
    role, term = filled.role, filled.role.term
    if not term:
        return "none"
    if term.form != "thing":
        return "measure" if term.type in ("time", "quantity") and term.key else term.form
    if term.owner:
        return "owned"
    is_known = role.quantifier in ("the", "this", "that", "these", "those")
    is_narrow = " " in term.name or term.end < role.end
    return f"{'known' if is_known else 'new'}-{'narrow' if is_narrow else 'bare'}"
