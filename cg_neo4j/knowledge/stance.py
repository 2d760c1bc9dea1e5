"""Whether a clause is negated or hedged.

This is read from the words around a clause and never from their kinds or edges, so no way of
drawing "not" or "may", or of leaving them out, can turn a denial or a guess into a fact.
"""

from typing import NamedTuple

from cg_neo4j.knowledge import words
from cg_neo4j.knowledge.clauses import Clause, Form
from cg_neo4j.knowledge.sentence import NOTHING, Sentence, Span
from cg_neo4j.knowledge.words import listed
from cg_neo4j.text.inflection import infinitive

_NEGATORS = listed(
    "not n't never no neither nor nobody none nothing nowhere no-one cannot hardly scarcely "
    "cant dont doesnt didnt isnt arent wasnt werent hasnt havent wont"
)
_NOT_NEGATING = {
    "not": listed("only just merely simply least surprisingly"),
    "n't": listed("only just merely"),
    "no": listed("doubt matter wonder sooner"),
    "nothing": listed("but"),
}
_FAILING = listed("fail refuse decline neglect cease unable forget yet unlikely impossible")
_HEDGES = words.MODALS | listed(
    "perhaps maybe possibly probably likely unlikely allegedly reportedly apparently supposedly "
    "presumably arguably potentially seemingly purportedly conceivably hopefully rarely seldom "
    "barely ostensibly theoretically hypothetically falsely wrongly mistakenly"
)
_HEDGING_CHAINS = listed(
    "seem appear think believe say expect allege report rumour rumor suppose claim estimate have "
    "need suspect presume assume consider predict project forecast repute pretend"
)
_CONDITIONS = listed("if unless supposing assuming")
_DOUBTS = words.SUPPOSING | listed(
    "allegation belief idea myth notion rumour rumor theory hypothesis possibility chance risk "
    "suggestion suspicion speculation assumption assertion accusation misconception concern lie "
    "view opinion impression expectation prediction denial false untrue wrong possible probable "
    "impossible doubtful unclear uncertain plausible conceivable provided providing condition "
    "few little so"
)


class Stance(NamedTuple):
    negated: bool
    hedged: bool


class Stances:
    """The stance of each clause of one sentence."""

    def __init__(self, sentence: Sentence, clauses: list[Clause]):
        self._sentence = sentence
        said = sentence.words
        self._negators = {
            at
            for at, word in enumerate(said)
            if (word in _NEGATORS or word.endswith("n't")) and self._negates(at)
        }
        self._hedges = {
            at for at, word in enumerate(said) if word in _HEDGES and not self._is_other(at)
        }
        self._conditions = self._find_conditions()
        self._doubted = self._doubted_stretches(clauses)
        self._found: dict[Clause, Stance] = {}
        for clause in clauses:
            if clause.subject != NOTHING:
                self._found[clause] = self._own(clause)
        self._pass_down()

    def of(self, clause: Clause) -> Stance:
        return self._found[clause]

    def _negates(self, at: int) -> bool:
        sentence = self._sentence
        word, following = sentence.words[at], sentence.words[at + 1]
        if word.endswith("n't"):
            # "doesn't just cure" is as "not only cures", but "can't just leave" is a denial.
            return following != "only"
        if following in _NOT_NEGATING.get(word, ()):
            return False
        if word == "no":
            rest = sentence.words[at + 2 : at + 3]
            is_bound = following in ("fewer", "less", "more") and rest == ["than"]
            is_label = (
                sentence.tokens[at].text == "No" and following == "." and at + 2 < sentence.size
            )
            return not is_bound and not is_label
        return True

    def _is_other(self, at: int) -> bool:
        """The month of May, or a can of soup."""
        sentence = self._sentence
        return sentence.words[at] in words.MODALS and sentence.roles[at] not in "XA"

    def _find_conditions(self) -> list[int]:
        """The positions of what makes the whole sentence a question or a supposition."""
        sentence = self._sentence
        said = sentence.words
        first = sentence.after(0, '"C(')
        is_inverted = said[first] in words.AUXILIARIES and sentence.roles[first + 1] in "NDO"
        # "That zinc works is a myth."
        is_topic = said[first] == "that" and sentence.roles[first + 1] in "NDO"
        opening = (
            said[first] in ("suppose", "imagine", "assume")
            or (is_inverted and said[first] not in ("having", "being"))
            or (is_topic and not _DOUBTS.isdisjoint(said))
            or (
                is_topic
                and sum(role == "X" for role in sentence.roles) > 0
                and bool(self._negators)
            )
        )
        ending = range(sentence.before(sentence.size, '";)') + 1, sentence.size)
        found = [at for at, word in enumerate(said) if word in _CONDITIONS]
        return found + [first] * opening + [at for at in ending if "?" in said[at]]

    def _doubted_stretches(self, clauses: list[Clause]) -> list[bool]:
        """For each position, whether a clause that opens there depends on a denial or a doubt.

        "There is no sign that [zinc works]", "the myth that [zinc works]", "whether [zinc works]".
        """
        sentence = self._sentence
        roles, said = sentence.roles, sentence.words
        openings = {c.subject[0] for c in clauses if c.subject != NOTHING}
        doubted = []
        near = before_that = inside = False
        for at, role in enumerate(roles):
            word = said[at]
            if (near and at in openings) or (before_that and role == "H") or word == "whether":
                inside = inside or roles[at + 1] not in "VX" or role != "H"
            if word in (";", ".", "because") or (word in ("but", "yet") and roles[at - 1] == ","):
                near = before_that = inside = False
            elif role in ",;CS":
                near = near and role == "S" and word in ("what", "how", "why")
                before_that = before_that and role == ","
            doubted.append(inside)
            if at in self._negators or at in self._hedges:
                near = before_that = True
            elif role in "VX" and infinitive(word) in words.SUPPOSING:
                near = before_that = True
            elif word in _DOUBTS or (role == "N" and infinitive(word) in _DOUBTS):
                before_that = word != "so" or roles[at + 1] == "H"
                near = near or (word in words.SUPPOSING and roles[at + 1] in "OD")
        if "?" in said:
            last = max(at for at, word in enumerate(said) if word == "?")
            first = max(roles.rfind('"', 0, last), 0)
            doubted[first:last] = [True] * (last - first)
        return doubted

    def _own(self, clause: Clause) -> Stance:
        sentence = self._sentence
        said = sentence.words
        near = self._near(clause)
        negated = not self._negators.isdisjoint(near)
        # That somebody said "if ..." is no supposition.
        start, end = clause.object if clause.reported else NOTHING
        hedged = any(not start <= at < end for at in self._conditions[:1] + self._conditions[-1:])
        is_attribution = clause.reported and end <= clause.start
        hedged = hedged or (self._doubted[clause.start] and not is_attribution)
        hedged = hedged or not self._hedges.isdisjoint(near)
        hedged = (
            hedged or clause.form is Form.DEPENDENT or said[clause.subject[0]] in ("few", "either")
        )
        for at in range(clause.start, clause.end - 1):
            lemma = infinitive(said[at])
            if said[sentence.after(at + 1)] == "to" or said[at + 1] == "to":
                negated = negated or lemma in _FAILING
                hedged = hedged or lemma in _HEDGING_CHAINS
            negated = negated or lemma in words.DENYING
        hedged = hedged or said[clause.start - 1] in ("almost", "nearly") or clause.lemma == "seem"
        if (
            (partner := clause.partner) in self._found
            and partner
            and self._inherits(clause, partner)
        ):
            negated = negated or self._found[partner].negated
            hedged = hedged or self._found[partner].hedged
        return Stance(negated, hedged)

    def _inherits(self, clause: Clause, partner: Clause) -> bool:
        """ "may cure flu and [prevent] colds": a verb with no tense leans on the one before."""
        sentence = self._sentence
        joint = sentence.words[sentence.before(clause.start)]
        word = sentence.words[clause.start]
        if joint == "but" or (sentence.roles[clause.start] == "X" and word not in ("be", "have")):
            return False
        has_tense = word.endswith("s") and infinitive(word) != word
        is_helped = partner.end - partner.start > 1 or partner.partner is not None
        return joint in ("or", "nor") or clause.form is Form.GERUND or (is_helped and not has_tense)

    def _near(self, clause: Clause) -> list[int]:
        """The positions at which a word bears on this clause, and not on one inside it."""
        sentence = self._sentence
        roles = sentence.roles
        start, end = clause.subject
        near = list(range(*clause.predicate))
        near += self._outer((start, end))
        lead = start - 1
        if not clause.relative:
            # "Never has zinc ...", "At no time did ...", "Perhaps, ..."
            while roles[lead] in 'AXD"_' or sentence.words[lead] in ("nor", "neither"):
                lead -= 1
            if roles[lead] == "," and sentence.before(lead) < 0 and 0 not in self._negators:
                lead = -1
            if roles[lead] in "NO" and "X" in roles[lead + 1 : start]:
                lead = start - 1
            near += range(lead + 1, start)
        at = clause.predicate[0] - 1
        while at >= end and (roles[at] in 'A,;()"_' or sentence.words[at] in _NEGATORS):
            near.append(at)
            at -= 1
        if clause.reported:
            return near
        at = clause.predicate[1]
        if at < clause.object[0]:
            near += range(at, clause.object[0])
        near += self._outer(clause.object)
        at = max(at, clause.object[1])
        stop = sentence.after(at, "A,")
        if roles[stop] == ";":
            near += range(at, stop)
        return near

    def _outer(self, span: Span) -> list[int]:
        """A side's positions up to its first inner clause, but for "with no ..." and ", not ..."."""
        sentence = self._sentence
        outer = []
        for at in range(*span):
            if at > span[0] and sentence.roles[at] in "VXRHS(":
                break
            previous = sentence.words[at - 1]
            if at == span[0] or previous not in ("with", "of", ",", "and", "but"):
                outer.append(at)
        return outer

    def _pass_down(self) -> None:
        """What lies in the object of a denial, a guess or an opinion is not itself a fact."""
        sentence = self._sentence
        covered = [False] * (sentence.size + 1)
        for clause, stance in self._found.items():
            doubts = clause.reported and clause.lemma in words.SUPPOSING
            if stance.negated or stance.hedged or doubts:
                start, end = clause.object
                covered[start:end] = [True] * (end - start)
        for clause, stance in self._found.items():
            if covered[clause.start]:
                self._found[clause] = stance._replace(hedged=True)
