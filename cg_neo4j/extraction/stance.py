"""Whether the text asserts a clause and, if not, whose word or which condition it rests on.

This reads the tree as the reader gave it, so no way of drawing "not" or "may", or of leaving them
out, can turn a denial or a guess into a fact.
"""

from cg_neo4j.extraction.clauses import Clause, is_report
from cg_neo4j.extraction.cues import DOUBTED, PLAIN, Cues, Stance
from cg_neo4j.extraction.frames import quotations
from cg_neo4j.extraction.meanings import MODIFIERS, NOUNS, STANCE, VERBS
from cg_neo4j.extraction.tree import HELPERS, ROOT, SUBJECTS, Tree

_PRESENT = ("VBZ", "VBP", "MD")
_LABEL_WORDS = 4


class Stances:
    """Of one sentence. `tree` must not have been steered."""

    def __init__(self, tree: Tree):
        self._tree = tree
        self._cues, self._frames = Cues(tree), dict[int, Stance]()
        self._owners = self._cues.owners
        self._quotations = quotations(tree.text)

    def of(self, clause: Clause) -> Stance:
        if clause.predicate and clause.rule != "fragment":
            return self._of_nominal(clause)
        first, *others = clause.chain
        stance, partner = self._whole(self._owners[first]), self._tree.heads[clause.subject]
        is_moved = clause.rule == "graph" and self._tree.arcs[first] == "conj"
        if is_moved and partner in [*self._tree.line(first)][2:]:
            # The graph has taken this verb out of an inner clause.
            outer = self._whole(self._owners[partner])._replace(negated=False)
            stance = self._cues.of_clause(first).within(outer)
        for link, inner in zip(clause.chain, others, strict=False):
            own = self._cues.of_clause(self._owners[inner])
            stance = stance.within(self._cues.of_link(link)).within(own)
        return stance.within(self._quotation(first))

    def of_word(self, at: int) -> Stance:
        """That of the clause that a word stands in, but for quotation marks."""
        return self._whole(self._owners[at])

    def _quotation(self, at: int) -> Stance:
        offset = self._tree.words[at].start
        is_quoted = any(start <= offset < end for start, end in self._quotations)
        return Stance(modality="reported" if is_quoted else None)

    def _whole(self, head: int) -> Stance:
        return self._own(head).within(self._frame(head))

    def _own(self, head: int) -> Stance:
        """What a clause's own words say, with those that it shares with the verb before it."""
        tree, own = self._tree, self._cues.of_clause(head)
        above = tree.heads[head]
        if tree.arcs[head] != "conj" or tree.first(head, *SUBJECTS) is not None:
            return own
        first = self._own(self._owners[above])
        joints = [tree.said[at] for at in tree.under(head, "cc")]
        if "or" in joints and not first.negated:
            own = own.within(Stance(modality="possible"))
        # "No drug eases colds and cures flu."
        subjects = [word for at in tree.under(above, *SUBJECTS) for word in tree.subtree(at)]
        if any(self._cues.of_word(word).negated for word in subjects):
            return own.within(first)
        is_finite = tree.tags[min([head, *tree.under(head, *HELPERS)])] in (*_PRESENT, "VBD")
        if "but" in joints or (
            is_finite and tree.tags[above] != tree.tags[head] and "or" not in joints
        ):
            return own
        if is_finite and tree.first(head, *HELPERS) is not None:
            return own
        return own.within(
            first._replace(negated=first.negated and (not is_finite or "or" in joints))
        )

    def _frame(self, head: int) -> Stance:
        """What the clauses around one do to it."""
        if head not in self._frames:
            self._frames[head] = PLAIN
            self._frames[head] = self._attached(head).within(self._governed(head))
        return self._frames[head]

    def _attached(self, head: int) -> Stance:
        """A condition or a speaker that hangs from the clause."""
        tree, found = self._tree, PLAIN
        inner = [at for at in tree.under(head, "xcomp") if tree.is_clause(at)]
        for child in (child for at in (head, *inner) for child in tree.below[at]):
            if is_report(tree, child):
                found = found.within(self._told(child, self._cues.of_clause(child)))
            elif tree.arcs[child] == "advcl" and self._is_condition(child):
                found = found.within(Stance(modality="conditional", condition=child))
            elif tree.marker(child) == "as" and tree.lemmas[child] in VERBS.reporting:
                found = found.within(self._told(child, PLAIN))
        return found

    def _is_condition(self, at: int) -> bool:
        tree, marker = self._tree, self._tree.marker(at)
        verb = min([at, *tree.under(at, *HELPERS)])
        subject = tree.first(at, *SUBJECTS)
        if marker.removeprefix("even ").removesuffix(" that") in STANCE.conditions:
            return True
        if not marker:
            is_inverted = subject is not None and verb < subject and verb != at
            return is_inverted or (
                tree.said[at] in STANCE.conditions and bool(tree.under(at, "ccomp"))
            )
        is_timeless = tree.tags[min([above := tree.heads[at], *tree.under(above, *HELPERS)])]
        return marker in STANCE.occasions and (
            tree.tags[verb] in _PRESENT or (subject is None and is_timeless in _PRESENT)
        )

    def _told(self, verb: int, stance: Stance) -> Stance:
        """The stance of what a verb, a noun or an adjective with this stance has as its content."""
        tree = self._tree
        speaker = verb
        while tree.first(speaker, *SUBJECTS) is None and tree.arcs[speaker] in (
            "conj",
            "xcomp",
            "advcl",
        ):
            speaker = tree.heads[speaker]
        source = tree.first(speaker, "obl:agent", "nsubj", "nmod:poss")
        if tree.arcs[speaker].startswith("acl") and tree.is_verb(speaker):
            is_own = source is not None and tree.tags[source] not in ("WP", "WDT")
            source = source if is_own else tree.heads[speaker]
        if not tree.is_verb(verb):
            source = tree.first(verb, "nmod:poss")
        lemma = tree.lemmas[verb] if tree.first(verb, "compound:prt") is None else ""
        is_sure = lemma in VERBS.establishing or (
            tree.lemmas[verb] in ("find", "turn") and tree.first(verb, "compound:prt") is not None
        )
        if is_sure and stance.is_fact:
            return Stance(source=None if lemma == "mean" else source)
        is_said = lemma in VERBS.reporting and not stance.negated
        if is_sure and stance.modality == "reported" and not stance.negated:
            return stance
        return Stance(False, "reported" if is_said else "doubted", source, stance.condition)

    def _governed(self, head: int) -> Stance:
        tree = self._tree
        arc, above, marker = tree.arcs[head], tree.heads[head], tree.marker(head)
        if above == ROOT:
            return self._of_sentence(head)
        owner = self._owners[above]
        if arc == "parataxis" and is_report(tree, head):
            return PLAIN
        if arc in ("conj", "parataxis"):
            frame = self._frame(owner)
            is_telling = tree.lemmas[above] in VERBS.reporting and above < head
            if arc == "parataxis" and is_telling and not tree.under(above, "ccomp", "obj"):
                return self._told(above, self._whole(owner))
            return frame._replace(negated=frame.negated and arc == "conj")
        outer = self._whole(owner)
        if marker in ("whether", "if") and arc != "advcl":
            return Stance(modality="asked")
        if arc == "ccomp" or arc.startswith("csubj") or self._is_content(head):
            return self._told(above, outer)
        if arc == "xcomp" and tree.lemmas[above] in VERBS.causing and tree.tags[above] == "VBD":
            return PLAIN if outer.is_fact else DOUBTED.within(outer._replace(negated=False))
        if arc == "xcomp":
            return DOUBTED.within(outer._replace(negated=False))
        if arc.startswith("acl"):
            return self._of_relative(head, outer)
        if self._is_condition(head):
            return Stance(modality="conditional", source=self._frame(owner).source)
        if marker in STANCE.excluding:
            return Stance(negated=True).within(self._frame(owner))
        verb = min([head, *tree.under(head, *HELPERS)])
        is_awaited = marker in ("until", "before", "after") and tree.tags[verb] in _PRESENT
        if marker in STANCE.unasserted or is_awaited:
            return DOUBTED
        if tree.first(head, *SUBJECTS) is None and head > above and not outer.is_fact:
            return outer._replace(negated=False).within(DOUBTED)
        return self._frame(owner)._replace(negated=False)

    def _is_content(self, head: int) -> bool:
        """Whether a clause says what its noun is: "the rumour that she left"."""
        tree, noun = self._tree, self._tree.heads[head]
        if not tree.arcs[head].startswith("acl"):
            return False
        if tree.marker(head) == "that":
            return True
        is_whole = any(at > head or tree.arcs[at] == "cop" for at in tree.under(head, "obj", "cop"))
        is_own = any(tree.tags[at] not in ("WDT", "WP") for at in tree.under(head, *SUBJECTS))
        return is_whole and is_own and tree.lemmas[noun] in NOUNS.doubts | VERBS.reporting

    def _of_sentence(self, root: int) -> Stance:
        tree = self._tree
        last = next((at for at in reversed(range(tree.size)) if tree.is_word[at]), 0)
        if any("?" in mark for mark in tree.said[last:]) and not self._is_reporting(root):
            return Stance(modality="asked")
        if ":" in tree.said[: _LABEL_WORDS + 1]:
            label = range(tree.said.index(":"))
            if any(
                tree.lemmas[at] in NOUNS.doubts or tree.said[at] in NOUNS.doubts for at in label
            ):
                return DOUBTED
            if label and all(tree.type(at) == "person" and tree.is_name(at) for at in label):
                return Stance(modality="reported", source=tree.tops(list(label))[0])
        return PLAIN

    def _is_reporting(self, at: int) -> bool:
        tree = self._tree
        subject = tree.first(at, *SUBJECTS)
        is_inverted = subject is None or any(each < subject for each in tree.under(at, "aux"))
        return tree.lemmas[at] in VERBS.reporting and not is_inverted and bool(self._quotations)

    def _of_relative(self, head: int, outer: Stance) -> Stance:
        """An aside, or what is said of a known thing, holds whatever is said around it."""
        tree, noun = self._tree, self._tree.heads[head]
        if tree.marker(head) not in ("", "where", "when"):
            return DOUBTED
        is_described = tree.arcs[noun] == "appos" and tree.is_name(tree.heads[noun])
        if (
            is_described
            or tree.is_name(noun)
            or (tree.is_apart(head) and outer.modality != "conditional")
        ):
            return PLAIN
        if not outer.is_fact:
            return outer._replace(negated=False).within(DOUBTED)
        articles = [tree.lemmas[at] for at in tree.under(noun, "det")]
        is_known = not {"the", "this", "that"}.isdisjoint(articles)
        is_said = tree.arcs[noun] == "appos" or tree.first(noun, "cop") is not None
        subject = tree.first(head, *SUBJECTS)
        is_others = subject is not None and tree.tags[subject] not in ("WP", "WDT")
        is_some = tree.tags[noun] == "NN" or bool(tree.under(noun, "nummod"))
        is_past = tree.tags[head] in ("VBD", "VBN") and is_some
        if is_known or is_said or is_others or is_past or tree.under(noun, "nmod:poss", "appos"):
            return PLAIN
        return Stance(modality="restricting")

    def _of_nominal(self, clause: Clause) -> Stance:
        """A description is taken for granted, but an action is only as sure as its clause."""
        tree, at = self._tree, clause.chain[0]
        stance = self._quotation(at)
        noun = at if clause.rule == "action" else clause.arguments[0].at
        for child in tree.below[noun]:
            if tree.arcs[child] in ("det", "advmod") and tree.lemmas[child] in STANCE.negating:
                stance = stance._replace(negated=tree.first(noun, "cop") is None)
            elif tree.said[child] in MODIFIERS.unreal or self._cues.of_word(child).modality:
                stance = stance.within(DOUBTED) if tree.arcs[child] != "aux" else stance
        owner = self._owners[at]
        if self._frame(owner) in (DOUBTED, Stance(modality="asked")) and tree.heads[owner] == ROOT:
            return stance.within(self._frame(owner))
        if clause.rule == "action":
            outer = self._whole(owner)
            if tree.lemmas[tree.heads[at]] in VERBS.preventing or not outer.is_fact:
                return stance.within(outer._replace(negated=False)).within(DOUBTED)
        return stance
