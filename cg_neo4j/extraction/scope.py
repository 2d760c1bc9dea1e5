"""Which words of a sentence stand in what it asserts.

The head for relations knows no denial or doubt, and a relation need have no statement of its own.
So it is judged by the words on the tree's path from one of its ends to the other.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from cg_neo4j.extraction.cues import Cues, Stance
from cg_neo4j.extraction.meanings import MODIFIERS, RELATING, STANCE, VERBS
from cg_neo4j.extraction.stance import Stances
from cg_neo4j.extraction.tidying import tidy
from cg_neo4j.extraction.tree import HELPERS, ROOT, SUBJECTS, Span, Tree
from cg_neo4j.graph import WordGraph
from cg_neo4j.graph.readings import Reading, Statement
from cg_neo4j.reader import Analysis

_CONCRETE = ("person", "organisation", "place")
_SAME_RANK = ("conj", "appos", "flat", "fixed")
_EXCLUDING = STANCE.excluding | STANCE.exceptions | RELATING.contrasting
_UNREAL = (MODIFIERS.unreal - {"any"}) | RELATING.unreal


class Scope:
    """`quotations` are the stretches of the sentence that its document has in quotation marks.

    `owners` has, for each word, the head of the clause that it stands in.
    """

    def __init__(self, reading: Reading, analysis: Analysis, quotations: Sequence[Span]):
        self.tree = tree = Tree(WordGraph.of(reading.graph), analysis)
        if tree.size:
            tidy(tree)
        self._stances, self.owners = Stances(tree), Cues(tree).owners
        self._quoted = {at for start, end in quotations for at in range(*tree.span(start, end))}
        self.statements: defaultdict[int, list[Statement]] = defaultdict(list)
        for statement in reading.statements:
            self.statements[tree.span(statement.at, statement.at)[0]].append(statement)
        # Only a heading or a lead-in hedges all that a plain sentence says.
        hedged = [each.hedged and each.modality != "restricting" for each in reading.statements]
        is_plain = all(self._stances.of_word(root).is_fact for root in tree.below[ROOT])
        self._framed = is_plain and bool(hedged) and all(hedged)
        self._verdicts: dict[int, bool] = {}

    def path(self, start: int, end: int) -> list[int]:
        """The words from one to the other, along the tree."""
        up, down = list(self.tree.line(start)), list(self.tree.line(end))
        while up[1:] and down[1:] and up[-2] == down[-2]:
            del up[-1], down[-1]
        return up + down[-2::-1]

    def top(self, path: Sequence[int]) -> int:
        return next(at for at in path if self.tree.heads[at] not in path)

    def steps(self, path: Sequence[int]) -> int:
        """The arcs of a path, but for those between conjuncts or two names of one thing."""
        lower = (a if self.tree.heads[a] == b else b for a, b in pairwise(path))
        return sum(self.tree.arcs[at] not in _SAME_RANK for at in lower)

    def asserts(self, path: Sequence[int], *, literally: bool = False) -> bool:
        """Whether the sentence asserts what these words say of the two at their ends.

        A description is taken for granted, whatever its clause says: "Ada, Lumo's founder, did not
        come". A bid, a promise or a "can" asserts nothing, unless it is taken `literally`, as what
        is meant.
        """
        top = self.top(path)
        if self._framed or self._quoted.issuperset(path):
            return False
        inner = set(path[1:-1]) | {at for at in (path[0], path[-1]) if self._is_predicate(at)}
        # "Ada and Tom" says nothing by itself, and an event is only as real as its clause makes it.
        is_open = self._is_event(top) if top in inner else self._is_listed(path)
        around = self._up_to_clause(top) if is_open else []
        predicates = filter(self._is_predicate, (*inner, *around))
        return not (
            any(self._is_set_aside(at) for at in path if at != top)
            or (self.tree.arcs[top] in _SAME_RANK and self._is_set_aside(top))
            or any(self._is_unreal(at) for at in (*inner, *around))
            or any(self._is_withholding(at) for at in around[1:])
            or not all(self.holds(at) or (literally and self._is_capacity(at)) for at in predicates)
            or any(self._is_prospect(at, path, literally) for at in inner)
        )

    def presents(self, at: int) -> bool:
        """Whether a word's clause is in the text's own voice, and does not set the word aside."""
        is_quoted = self.owners[at] in self._quoted and self.owners[at] != at
        return not (self._framed or is_quoted or self._is_set_aside(at))

    def is_excluded(self, at: int) -> bool:
        """Whether a word is in a quotation, or in a phrase that its clause sets aside."""
        return at in self._quoted or any(map(self._is_set_aside, self._up_to_clause(at)[:-1]))

    def holds(self, head: int) -> bool:
        """Whether the clause that a word stands in is asserted."""
        head = self.owners[head]
        if head not in self._verdicts:
            self._verdicts[head] = self._holds(head)
        return self._verdicts[head]

    def _holds(self, head: int) -> bool:
        tree, above = self.tree, self.tree.heads[head]
        if tree.arcs[head] == "xcomp" and tree.lemmas[above] in RELATING.implying:
            is_denied = any(self._is_denial(at) for at in tree.below[head])
            return self.holds(above) and not (is_denied or self._is_future(above))
        if tree.arcs[head] == "conj" and tree.arcs[above] == "xcomp" and self.holds(above):
            return not any(self._is_denial(at) for at in tree.below[head])
        if tree.is_clause(head) and not RELATING.suspending.isdisjoint(tree.marker(head).split()):
            return False
        is_content = tree.arcs[head] == "acl" and tree.under(head, *SUBJECTS)
        if is_content and tree.said[above + 1 : above + 2] == ["that"]:
            return tree.lemmas[above] in VERBS.establishing and self._stances.of_word(head).is_fact
        stance = self._stances.of_word(head)
        own = [each for each in self.statements.get(head, ()) if each.rule != "exception"]
        if own and not any(each.is_fact or each.modality == "restricting" for each in own):
            return False
        return not stance.negated and stance.modality in (None, "restricting")

    def _up_to_clause(self, at: int) -> list[int]:
        return self.path(at, self.owners[at])

    def _is_predicate(self, at: int) -> bool:
        return self.owners[at] == at or self.tree.first(at, *SUBJECTS) is not None

    def _is_capacity(self, at: int) -> bool:
        """Whether a main clause is hedged by nothing but a plain "can"."""
        tree = self.tree
        cues = [
            tree.lemmas[each] for each in tree.below[at] if tree.lemmas[each] in STANCE.possible
        ]
        is_main = tree.arcs[at] == "root" and {":", "?"}.isdisjoint(tree.said)
        is_bare = self._stances.of_word(at) == Stance(modality="possible")
        return (
            cues == ["can"] and is_main and is_bare and not any(map(self._is_hedge, tree.below[at]))
        )

    def _is_event(self, at: int) -> bool:
        tree = self.tree
        is_named = any(map(tree.is_name, tree.under(at, "appos", "flat")))
        return tree.classes[at] == "NOUN" and tree.type(at) not in _CONCRETE and not is_named

    def _is_listed(self, path: Sequence[int]) -> bool:
        top = self.top(path)
        return all(self.tree.arcs[at] in ("conj", "flat") for at in path if at != top)

    def _is_denial(self, at: int) -> bool:
        tree = self.tree
        is_undone = not STANCE.affirming.isdisjoint(tree.said[at + 1 : at + 2])
        return tree.lemmas[at] in STANCE.negating and not (is_undone or tree.is_name(at))

    def _is_set_aside(self, at: int) -> bool:
        """As in "not Cork", "perhaps in Cork", "instead of Cork" and "Cork or Dublin"."""
        tree = self.tree
        if tree.is_clause(at):
            return False
        first = tree.heads[at] if tree.arcs[at] == "conj" else at
        joints = [word for each in tree.under(first, "conj") for word in tree.under(each, "cc")]
        opening = tree.subtree(at)[0]
        cues = (*tree.below[at], *range(max(opening - 1, 0), opening))
        return (
            any(self._is_denial(each) or self._is_hedge(each) for each in cues)
            or tree.marker(at) in _EXCLUDING
            or any(tree.said[each] in ("rather", "instead") for each in joints)
            or (any(tree.said[each] == "or" for each in joints) and not self._is_renamed(first))
        )

    def _is_renamed(self, first: int) -> bool:
        """Whether an "or" after a word gives another name or example, and no alternative."""
        tree = self.tree
        is_defined = tree.arcs[first] in SUBJECTS and bool(tree.under(tree.heads[first], "cop"))
        is_example = tree.marker(first) in MODIFIERS.examples or tree.marker(first) == "as"
        return (is_defined or is_example) and not tree.under(first, "cc:preconj")

    def _is_hedge(self, at: int) -> bool:
        lemma = self.tree.lemmas[at]
        is_listed = lemma in STANCE.possible or lemma in STANCE.reported
        return is_listed and self.tree.classes[at] == "ADV"

    def _is_unreal(self, at: int) -> bool:
        """As in "her alleged father" and "reportedly his wife"."""
        tree = self.tree
        for child in tree.under(at, "amod", "advmod", "compound", "acl"):
            said = tree.text[tree.words[tree.subtree(child)[0]].start : tree.words[child].end]
            is_unreal = not _UNREAL.isdisjoint((said.lower(), tree.said[child]))
            if not tree.is_name(child) and (is_unreal or self._is_hedge(child)):
                return True
        return False

    def _is_withholding(self, at: int) -> bool:
        tree = self.tree
        listed = RELATING.withholding_verbs if tree.is_verb(at) else RELATING.withholding_words
        lemma = tree.lemmas[at]
        phrases = (f"{lemma} {tree.said[each]}" for each in tree.below[at] if each == at + 1)
        return not (listed.isdisjoint((lemma, *phrases)) or tree.is_name(at))

    def _is_future(self, at: int) -> bool:
        tree = self.tree
        is_going = tree.said[at] == "going"
        return is_going or any(tree.lemmas[each] == "will" for each in tree.under(at, *HELPERS))

    def _is_prospect(self, at: int, path: Sequence[int], literally: bool) -> bool:
        """Whether a word of a path makes the rest a wish, a plan, a rumour or a thing to come."""
        if literally:
            return self._is_withholding(at) and any(c in path[1:-1] for c in self.tree.below[at])
        is_headline = self.tree.arcs[at] == "root" and self.tree.marker(at) == "to"
        return self._is_withholding(at) or self._is_future(at) or is_headline
