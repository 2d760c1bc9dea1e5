"""Chains of noun phrases, such as "the mayor of Leeds and her deputy", from which subjects grow."""

from cg_neo4j.knowledge import words
from cg_neo4j.knowledge.clauses import Clause, Form, agrees
from cg_neo4j.knowledge.phrases import chunk_end, chunk_start
from cg_neo4j.knowledge.sentence import Sentence, Span
from cg_neo4j.text.inflection import listed
from cg_neo4j.text.tokens import ARTICLES

REACH = 40
"""How many tokens back a subject may start, which keeps the work linear."""

_ALSO_SUBORDINATORS = listed("as after before since until till than")
_ACTING = listed(
    "see hear watch show find keep leave have get catch spend stop send imagine report"
)


class Chains:
    def __init__(self, sentence: Sentence, clauses: list[Clause]):
        self._sentence, self._roles = sentence, sentence.roles
        self._owner = {at: clause for clause in clauses for at in range(*clause.predicate)}

    def around(self, head: int) -> Span:
        """The phrase around a noun, with an "of" part on either side."""
        sentence = self._sentence
        start, end = chunk_start(sentence, head), chunk_end(sentence, head)
        # In "the boat of Ada Lovelace", a full name stands by itself, unless it ends a longer one.
        is_full_name = end - start > 1 and sentence.is_name(start) and sentence.is_name(end - 1)
        is_part = sentence.words[start - 1] == "of" and self._roles[start - 2] in "ND"
        if is_part and (not is_full_name or sentence.is_name(start - 2)):
            start = chunk_start(sentence, start - 2)
        if sentence.words[end] == "of" and self._roles[end + 1] in "ND":
            end = chunk_end(sentence, end + 1)
        return start, end

    def end(self, end: int) -> int:
        """The end of the chain that goes on after a phrase."""
        sentence, roles = self._sentence, self._roles
        while roles[end] in "PTC" and roles[following := sentence.after(end, 'PTCA"')] in "NDO":
            end = chunk_end(sentence, following)
        return end

    def start(self, last: int, *, through_clauses: bool = False) -> tuple[int, Clause | None]:
        """The start of the chain that ends at a noun, and the clause whose object it is, if any.

        `through_clauses` lets it pass verbs with no subject: "[plans to cut taxes] have failed".
        """
        start, governor = self._start(last)
        inner = governor
        while through_clauses and inner and inner.form is not Form.FINITE:
            previous = self._sentence.before(inner.start, 'A"PT')
            if inner.start < last - REACH or inner.form is Form.PARTICIPLE:
                break
            if self._roles[previous] != "N":
                opens = self._roles[self._sentence.before(inner.start)] in ";H"
                return (inner.start, None) if opens else (start, governor)
            outer, inner = self._start(previous)
            if (inner is None and self._roles[outer - 1] not in "PT") or (
                inner and inner.lemma in words.REPORTING and inner.form is Form.FINITE
            ):
                return outer, inner
        return start, governor

    def _start(self, last: int) -> tuple[int, Clause | None]:
        sentence, roles = self._sentence, self._roles
        start = chunk_start(sentence, last)
        in_list = False
        # Commas may turn out to end an opening phrase, and then the chain starts after them.
        after_commas: int | None = None
        while last - start < REACH and sentence.words[start] not in words.NOMINATIVES:
            joint = sentence.before(start)
            if joint in self._owner:
                return (start, self._owner[joint]) if after_commas is None else (after_commas, None)
            if roles[start - 2 : start + 1] == 'N"N':
                start = chunk_start(sentence, start - 2)
                continue
            if roles[joint] == ")" and roles[outer := self.outside_brackets(joint)] == "N":
                start = chunk_start(sentence, outer)
                continue
            if roles[joint] not in "PTC" and not (in_list and roles[joint] == ","):
                break
            opens = roles[start] == "O" or sentence.words[start] == "there"
            if roles[joint] == "C" and (opens or sentence.words[joint] == "but"):
                break
            previous = sentence.before(joint, 'A"PUC')
            if roles[joint] == "C" and roles[previous] == ",":
                # "A, B, and C" has a second comma close by; "..., and C" alone opens a clause.
                previous -= 1
                if roles[chunk_start(sentence, previous) - 1] != ",":
                    break
            previous = self.outside_brackets(previous)
            if previous in self._owner and roles[joint] in "PT" and after_commas is None:
                return start, self._owner[previous]
            if previous in self._owner or roles[previous] not in "NODW":
                return (
                    start if after_commas is None or roles[joint] == "C" else after_commas
                ), None
            if after_commas is None and "," in roles[previous:start]:
                after_commas = start
            in_list = in_list or roles[joint] == "C"
            start = chunk_start(sentence, previous)
        return start, None

    def outside_brackets(self, at: int) -> int:
        """The position itself or, for a closing bracket, the last one before its partner."""
        if self._roles[at] != ")":
            return at
        return self._sentence.before(self._roles.rfind("(", max(at - REACH, 0), at))

    def after_joint(self, start: int, last: int) -> int | None:
        """Where a new clause may open inside an object: "... met Bo and [Cy] left"."""
        sentence = self._sentence
        if last == chunk_start(sentence, last) and sentence.is_number(last):
            return None
        for at in range(last - 1, max(start - 2, 0), -1):
            is_conjunction = self._roles[at] == "C" and at not in self._owner
            if is_conjunction or sentence.words[at] in _ALSO_SUBORDINATORS:
                return sentence.after(at + 1, "A")
        return None

    def after_opening(self, clause: Clause, start: int, last: int) -> int:
        """Leave out an opening phrase that has no comma after it: "In 1990 [Ada] left"."""
        sentence = self._sentence
        if self._roles[start - 1] not in "PT" or sentence.words[start - 1] in _ALSO_SUBORDINATORS:
            return start
        dates = (at for at in range(start, last) if sentence.is_number(at))
        drawn = (at for at in clause.sources if start < at <= last)
        after_date = next((at + 1 for at in dates if self._roles[at + 1] == "N"), None)
        return after_date or next(drawn, start)

    def antecedent(self, noun: int, clause: Clause, pronoun: int) -> int | None:
        """The noun that a relative pronoun stands for; None where it stands for a whole clause."""
        sentence = self._sentence
        if sentence.words[pronoun] == "which" and clause.lemma == "mean":
            return None
        start = chunk_start(sentence, noun)
        # In "a man in the town who ..." and "a school in Leeds that ...", the place is not meant.
        is_adjunct = sentence.words[start - 1] in ("in", "at", "on", "across", "around")
        is_narrowed = self._roles[pronoun - 1] != "," and sentence.is_name(start)
        is_date = sentence.is_number(noun) or sentence.words[noun] in words.TIMES
        is_passed = is_date or (is_adjunct and (is_narrowed or sentence.words[pronoun] == "who"))
        if is_passed and start > 1:
            outer = sentence.before(start, "P")
            return outer if self._roles[outer] == "N" else None
        # In "the rules of the game that apply", the verb's number points at "rules".
        while not agrees(sentence, clause, noun) and self._roles[start - 1] != "C":
            noun = sentence.before(start, "PT")
            if noun == start - 1 or noun < pronoun - REACH or self._roles[noun] != "N":
                return None
            start = chunk_start(sentence, noun)
        # In "Ada, an engineer, who ...", the name says more than what follows it.
        start = self.around(noun)[0]
        is_described = self._roles[start - 1] == "," and sentence.words[start] in ARTICLES
        if is_described and self._roles[start - 2] == "N" and sentence.is_name(start - 2):
            return start - 2
        return noun

    def is_acted_on(self, noun: int) -> bool:
        """Whether a gerund after this noun belongs to the verb before it: "saw [Bo] leaving"."""
        governor = self._owner.get(chunk_start(self._sentence, noun) - 1)
        return governor is not None and governor.lemma in _ACTING

    def waiting(self, clause: Clause, pause: int, mains: list[Clause]) -> Span | None:
        """The phrase before an aside that has had no verb of its own: "[Ada], 36, left"."""
        sentence, roles = self._sentence, self._roles
        subjects = {main.subject[0]: main for main in mains}
        found: list[Span] = []
        for at in range(pause - 1, max(pause - REACH, 0) - 1, -1):
            if roles[at] not in "NDO" or roles[at - 1] in "ND" or not self._may_open(at):
                continue
            if main := subjects.get(at):
                if main.lemma in words.REPORTING and roles[main.end] == ",":
                    continue
                if roles[sentence.before(at)] in "RH" and not found:
                    continue
                # After a whole clause, a phrase opens another only if that one was subordinate.
                is_subordinate = roles[sentence.before(at)] in "SP"
                found = (
                    found
                    if is_subordinate or roles[found[-1][0] - 1 if found else 0] == "C"
                    else []
                )
                break
            end = self.end(chunk_end(sentence, at))
            is_date = sentence.is_number(at) and end - at == 1
            if not is_date and roles[sentence.after(end)] in ",;(RHV":
                found.append((at, end))
                previous = sentence.before(at)
                if roles[previous] not in ",;" or sentence.words[previous] in (";", ":"):
                    break
        if not found:
            return None
        # In "In Leeds, England, Ada, 36, left", the first phrase ends the opening.
        is_continuation = roles[sentence.before(found[-1][0], ',A"')] == "N"
        drawn = [span for span in found if clause.is_drawn_from(span)]
        return drawn[-1] if drawn and is_continuation else found[-1]

    def _may_open(self, at: int) -> bool:
        """Whether a clause could start at a noun phrase."""
        previous = self._sentence.before(at)
        role = self._roles[previous]
        if governor := self._owner.get(previous):
            return governor.lemma in words.REPORTING and previous == governor.verb
        return role in ",;SH" or (role == "C" and self._roles[previous - 1] in ',;"')
