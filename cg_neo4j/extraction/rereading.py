"""Asking the head again, about one passage with all that it does not assert left out.

That tells which sentence a relation comes from. "Ada met Tom but never married him" makes the head
sure of a spouse, and "Ada met Tom" does not.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations

from cg_neo4j.entities.mending import analysed
from cg_neo4j.extraction.bonds import Bonds
from cg_neo4j.extraction.scope import Scope
from cg_neo4j.extraction.tree import SUBJECTS, Tree
from cg_neo4j.graph.entities import Relation
from cg_neo4j.reader import Analysis

Head = Callable[
    [Sequence[Analysis], Sequence[Sequence[int]], float], Iterable[tuple[int, str, int, float]]
]
#: A lower chance counts as this one, which saves listing every property of every pair.
_FAINT = 0.01


class Rereader:
    """Of one document. Each passage is read once."""

    def __init__(self, bonds: Bonds, head: Head, fast: bool):
        self._bonds, self._head, self._fast = bonds, head, fast
        self._read = cache(self._chances)

    def chance(self, relation: Relation, passage: tuple[int, ...], whole: bool = False) -> float:
        """From what some sentences assert, or from the `whole` of them."""
        triple = relation.subject, relation.property, relation.object
        return self._read(passage, whole).get(triple, _FAINT)

    def share(self, relation: Relation, passage: tuple[int, ...]) -> float:
        """How much of its chance in a passage a relation keeps on the asserted words alone."""
        return min(self.chance(relation, passage) / self.chance(relation, passage, True), 1.0)

    def shadows(self, relation: Relation, passage: tuple[int, ...]) -> list[int]:
        """The sentences, of a passage and the next, with an unasserted clause about both ends.

        A clause may be so if it names one and has a word that could stand for the other, as in "Ada
        was not born there", or if it names nobody, as in "The two never married".
        """
        ends, last = {relation.subject, relation.object}, len(self._bonds.analyses) - 1
        return [
            sentence
            for sentence in {*passage, min(passage[-1] + 1, last)}
            if any(not named or named & ends for named in self._loose_clauses(sentence))
        ]

    def _loose_clauses(self, sentence: int) -> Iterator[set[int]]:
        """The entities named in each unasserted clause that has a word which points back."""
        scope, names = self._bonds.scope(sentence), self._names(sentence)
        for at in range(scope.tree.size):
            if at not in names and _is_loose(scope.tree, at) and not scope.holds(at):
                own = scope.tree.subtree(_finite(scope, at))
                yield {names[word] for word in own if word in names}

    def _names(self, sentence: int) -> dict[int, int]:
        """The named entity that each of some words stands for."""
        bonds = self._bonds
        entities = ((at, bonds.document.entities[at]) for at in bonds.present[sentence])
        named = (at for at, each in entities if each.named and each.kind != "quantity")
        return {at: entity for entity in named for at in bonds.words(entity, sentence)}

    def _chances(self, passage: tuple[int, ...], whole: bool) -> dict[tuple[int, str, int], float]:
        bonds = self._bonds
        analyses = [bonds.analyses[sentence] for sentence in passage]
        for at, sentence in enumerate(() if whole else passage):
            if (text := self._asserted(sentence)) != analyses[at].text:
                [analyses[at]] = analysed([text], fast=self._fast)
        groups, first = defaultdict(list), 0
        for sentence, analysis in zip(passage, analyses, strict=True):
            owners = {
                offset: entity
                for entity in bonds.present[sentence]
                if bonds.document.entities[entity].named
                for start, end in bonds.mentions[entity][sentence]
                for offset in range(start, end)
            }
            for at, mention in enumerate(analysis.mentions):
                if (owner := owners.get(analysis.span(mention)[1] - 1)) is not None:
                    groups[owner].append(first + at)
            first += len(analysis.mentions)
        numbers = list(groups)
        found = self._head(analyses, list(groups.values()), _FAINT) if len(numbers) > 1 else ()
        return {(numbers[a], name, numbers[b]): chance for a, name, b, chance in found}

    def _asserted(self, sentence: int) -> str:
        """The sentence with spaces for the other words, so that the offsets stay."""
        scope = self._bonds.scope(sentence)
        tree = scope.tree
        kept = {at for at in range(tree.size) if scope.holds(at) and not scope.is_excluded(at)}
        words = self._names(sentence)
        # A description in a denied clause is still taken for granted.
        for a, b in combinations(words, 2) if len(kept) < tree.size else ():
            if not {a, b} <= kept and scope.asserts(path := scope.path(a, b)):
                kept.update(
                    at
                    for top in path
                    for at in tree.subtree(top, lambda at: not tree.is_clause(at))
                )
        if len(kept) == tree.size:
            return tree.text
        letters = [" "] * len(tree.text)
        for word in (tree.words[at] for at in kept):
            letters[word.start : word.end] = tree.text[word.start : word.end]
        return "".join(letters)


def _is_loose(tree: Tree, at: int) -> bool:
    """Whether a word points to something that was named before."""
    if tree.arcs[at] in SUBJECTS and not tree.is_name(at):
        is_definite = any(tree.said[each] == "the" for each in tree.under(at, "det"))
        return is_definite or tree.classes[at] in ("PRON", "DET")
    return tree.arcs[at] in ("obj", "obl", "advmod") and (
        tree.tags[at] == "PRP" or tree.said[at] == "there"
    )


def _finite(scope: Scope, at: int) -> int:
    """The head of a word's clause, or of the one that this completes."""
    head = scope.owners[at]
    while scope.tree.arcs[head] == "xcomp":
        head = scope.owners[scope.tree.heads[head]]
    return head
