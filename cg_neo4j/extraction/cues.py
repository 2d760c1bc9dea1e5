"""The words that deny or hedge the clause in which they stand."""

from typing import NamedTuple

from cg_neo4j.extraction.meanings import STANCE, VERBS
from cg_neo4j.extraction.tree import OBLIQUES, SUBJECTS, Tree
from cg_neo4j.extraction.verbs import is_raising
from cg_neo4j.graph.readings import Modality

_CLAUSAL = frozenset({"root", "ccomp", "advcl", "advcl:relcl", "acl", "acl:relcl", "parataxis"})
_CLAUSAL |= {"csubj", "csubj:pass", "csubj:outer", "xcomp"}
_MARKED = (*OBLIQUES, "nmod", "advcl")
_CUES = STANCE.negating | STANCE.possible | STANCE.required | STANCE.reported
_CUES |= {"few", "almost", "nearly", "yet"}


class Stance(NamedTuple):
    """`source` and `condition` are the words that head those phrases."""

    negated: bool = False
    modality: Modality | None = None
    source: int | None = None
    condition: int | None = None

    @property
    def is_fact(self) -> bool:
        return not (self.negated or self.modality)

    def within(self, outer: "Stance") -> "Stance":
        """What is open here is settled by the clause around it."""
        return Stance(
            self.negated or outer.negated,
            self.modality or outer.modality,
            outer.source if self.source is None else self.source,
            outer.condition if self.condition is None else self.condition,
        )


PLAIN, DOUBTED = Stance(), Stance(modality="doubted")


class Cues:
    """`owners` has, for each word, the head of the clause that it stands in."""

    def __init__(self, tree: Tree):
        self._tree = tree
        self.owners = list(range(tree.size))
        for at in tree.top_down():
            self.owners[at] = at if self._opens(at) else self.owners[tree.heads[at]]
        self._cues: dict[int, Stance] = {}
        for at, owner in enumerate(self.owners):
            is_marked = tree.arcs[at] in _MARKED
            if (is_marked or tree.lemmas[at] in _CUES) and (cue := self.of_word(at)) != PLAIN:
                self._cues[owner] = self._cues.get(owner, PLAIN).within(cue)
        for at in range(2, tree.size):
            if tree.tags[at] == "VBG" and " ".join(tree.said[at - 2 : at]) in STANCE.excluding:
                self._cues[at] = Stance(negated=True).within(self.of_clause(at))

    def of_clause(self, head: int) -> Stance:
        return self._cues.get(head, PLAIN)

    def _opens(self, at: int) -> bool:
        tree = self._tree
        if tree.arcs[at] == "conj":
            return tree.is_clause(at) or tree.first(at, *SUBJECTS) is not None
        return tree.arcs[at] in _CLAUSAL and (tree.arcs[at] != "xcomp" or tree.is_clause(at))

    def of_word(self, at: int) -> Stance:
        """What one word does to the clause that it stands in."""
        tree = self._tree
        lemma, following = tree.lemmas[at], tree.said[at + 1 : at + 3]
        if tree.arcs[at] in _MARKED and (marker := tree.marker(at)):
            if marker in STANCE.sources and (marker != "per" or tree.is_name(at)):
                return Stance(modality="reported", source=at)
            if marker == "in" and lemma in ("view", "opinion") and tree.under(at, "nmod:poss"):
                return Stance(modality="reported", source=tree.first(at, "nmod:poss"))
            is_case = marker == "in" and lemma in ("event", "case")
            if is_case and any(tree.marker(child) in ("of", "that") for child in tree.below[at]):
                return Stance(modality="conditional", condition=at)
        if tree.classes[at] == "PROPN" and not (tree.is_relation(at) and lemma in STANCE.possible):
            return PLAIN
        if lemma in STANCE.negating:
            is_bound = following == ["more", "than"] or [lemma, *following[:1]] == [
                "nothing",
                "but",
            ]
            is_undone = is_bound or (following and following[0] in STANCE.affirming)
            if at and tree.tags[at - 1] == "MD":
                is_undone = following[:1] == ["only"]
            return Stance(not is_undone and self._bears_on_clause(at))
        if lemma in STANCE.possible and tree.classes[at] not in ("NOUN", "ADJ"):
            is_free = tree.arcs[at] != "advmod" or self._bears_on_clause(at)
            return Stance(modality="possible" if is_free else None)
        if lemma in STANCE.required and tree.is_verb(at):
            return Stance(modality="required")
        if lemma in STANCE.reported:
            return Stance(modality="reported")
        if (
            tree.said[at] == "few"
            and tree.said[at - 1] not in ("a", "the")
            and tree.arcs[at] != "nummod"
        ):
            return Stance(modality="possible" if self._bears_on_clause(at) else None)
        if lemma in ("almost", "nearly") and tree.is_verb(tree.heads[at]):
            return DOUBTED
        if lemma == "yet" and following[:1] == ["to"]:
            return Stance(negated=True)
        return PLAIN

    def _bears_on_clause(self, at: int) -> bool:
        """Not so in "with no side effects", "but not colds" and "a not unusual result"."""
        tree = self._tree
        for word in tree.line(at):
            if word == self.owners[at]:
                return True
            if word == at + 1 and tree.said[word] == "one":
                continue
            is_later = tree.arcs[word] == "conj" and tree.lemmas[at] != "nor"
            if is_later or (
                word != at and tree.arcs[word] in ("appos", "amod", "compound", "nummod")
            ):
                return False
            if tree.marker(word) in ("with", "without", "despite", "for", "after", "of"):
                return False
        return True

    def of_link(self, at: int) -> Stance:
        """What a word of a chain does to the verb after it."""
        tree, lemma = self._tree, self._tree.lemmas[at]
        if not is_raising(tree, at):
            return PLAIN
        if lemma in VERBS.failing or lemma == "unlikely":
            return Stance(negated=True)
        if lemma in VERBS.obliging:
            return Stance(modality="required")
        if lemma in VERBS.rumoured:
            return Stance(modality="reported")
        return Stance(modality="possible" if lemma in VERBS.seeming else None)
