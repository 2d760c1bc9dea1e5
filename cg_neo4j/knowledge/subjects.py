"""Each clause's subject: the concept with an edge to its verb, grown to a whole phrase.

Where a parsed graph's edges are missing or cannot be right, as when they make one verb's object
the subject of the next, the order of the words decides. A taught graph's edges are always followed.
"""

from cg_neo4j.knowledge import words
from cg_neo4j.knowledge.chains import REACH, Chains
from cg_neo4j.knowledge.clauses import Clause, Form, describes, has_agent, is_passive, is_tensed
from cg_neo4j.knowledge.phrases import chunk_end, trimmed
from cg_neo4j.knowledge.sentence import NOTHING, Sentence

_RECENT = 8
"""How many clauses back a subject is looked for, which keeps the work linear."""


def find_subjects(sentence: Sentence, clauses: list[Clause]) -> None:
    """Give each clause its subject, or leave it with none. This may correct a clause's form."""
    finder = _Finder(sentence, clauses)
    for clause in clauses:
        if clause.form is not Form.DEPENDENT:
            finder.find(clause)
    if clauses:
        finder.lend_to_opener(clauses[0])


class _Finder:
    def __init__(self, sentence: Sentence, clauses: list[Clause]):
        self.sentence, self.roles = sentence, sentence.roles
        self.chains = Chains(sentence, clauses)
        self.recent: list[Clause] = []
        """The last clauses that were given a subject, the latest first."""
        self.main: Clause | None = None
        self.last_after_pause = max(
            (c.start for c in clauses if self.roles[sentence.before(c.start)] in ",;"), default=0
        )

    def find(self, clause: Clause) -> None:
        sentence = self.sentence
        previous = sentence.before(clause.start)
        role = self.roles[previous]
        if self._is_inverted(clause, previous):
            end = self.chains.end(chunk_end(sentence, clause.end))
            clause.subject, clause.form = (clause.end, end), Form.FINITE
        elif role in "RH":
            self._relative(clause, previous)
        elif role == "C":
            self._joined(clause)
        elif role in "NODW)_":
            self._adjacent(clause, previous)
        elif role in "VXUPT":
            self._resumed(clause, sure=True)
        elif role in ",;" and previous > 0 and sentence.words[previous] != ":":
            self._after_pause(clause, previous)
        if sentence.taught and clause.sources and not clause.is_drawn_from(clause.subject):
            clause.subject, clause.partner = self.chains.around(clause.sources[0]), None
        if clause.subject != NOTHING:
            self.recent = [clause, *self.recent[: _RECENT - 1]]
            self.main = self.main or (clause if clause.is_main else None)

    def lend_to_opener(self, first: Clause) -> None:
        """A participle that opens a sentence has its main subject: "Born in Leeds, [Ada] left"."""
        opens = self.sentence.before(first.start) < 0 and first.subject == NOTHING
        is_lent = opens and first.form in (Form.PARTICIPLE, Form.GERUND)
        if is_lent and self.main and self.roles[self.main.subject[0] - 1] == ",":
            first.subject, first.relative = self.main.subject, True

    def _is_inverted(self, clause: Clause, previous: int) -> bool:
        """Whether the speaker follows the verb: "..., said [Ada]"."""
        roles = self.roles
        if previous < 1 or roles[previous] not in ",;" or roles[clause.end] not in "ND":
            return False
        if clause.lemma not in words.REPORTING or clause.form is Form.GERUND:
            return False
        if roles[previous + 1] == '"':
            return True
        is_drawn = any(at >= clause.end for at in clause.sources)
        has_verb = roles[self.chains.end(chunk_end(self.sentence, clause.end))] in "VX"
        is_after_clause = any(earlier.is_main for earlier in self.recent)
        return is_after_clause and not has_verb and (is_drawn or clause.lemma == "say")

    def _relative(self, clause: Clause, pronoun: int) -> None:
        """As in "a [law] that bans it"."""
        last = self.chains.outside_brackets(self.sentence.before(pronoun, ',"C'))
        if self.sentence.words[pronoun] not in ("who", "which", "that"):
            return
        if self.roles[pronoun - 1] == "C":
            if partner := next((c for c in self.recent if c.relative), None):
                self._share(clause, partner)
        elif self.roles[last] in "NODW":
            drawn = [at for at in clause.sources if pronoun - REACH < at <= last]
            head = self.chains.antecedent(drawn[-1] if drawn else last, clause, pronoun)
            if head is not None:
                clause.subject, clause.relative = self.chains.around(head), True

    def _share(self, clause: Clause, partner: Clause) -> None:
        clause.subject, clause.partner, clause.relative = partner.subject, partner, partner.relative
        sentence = self.sentence
        is_reduced = partner.form is Form.PARTICIPLE or (
            is_passive(sentence, partner)
            and (has_agent(sentence, clause) or partner.end + 1 == clause.predicate[0])
        )
        if is_reduced and clause.form is Form.FINITE and describes(sentence, clause):
            clause.form = Form.PARTICIPLE

    def _joined(self, clause: Clause) -> None:
        """As in "[Ada] came and left": of the verbs that fit, the one that the graph names."""
        fitting = [earlier for earlier in self.recent if self._are_alike(earlier, clause)]
        named = [earlier for earlier in fitting if clause.is_drawn_from(earlier.subject)]
        if fitting:
            self._share(clause, (named or fitting)[0])
        elif clause.form is Form.FINITE and not self.recent and clause.sources:
            span = self.chains.around(clause.sources[0])
            if self.sentence.before(span[0]) < 0 and span[1] < clause.start:
                clause.subject = trimmed(self.sentence, span)

    def _are_alike(self, earlier: Clause, clause: Clause) -> bool:
        if clause.form is Form.GERUND:
            return self.sentence.words[earlier.verb].endswith("ing")
        if earlier.form is Form.PARTICIPLE:
            return describes(self.sentence, clause)
        return earlier.form is Form.FINITE

    def _adjacent(self, clause: Clause, last: int) -> None:
        """A noun stands just before the verb, but may end a longer phrase or another clause."""
        sentence, chains = self.sentence, self.chains
        last = chains.outside_brackets(last)
        if self.roles[last] == "_":
            last = max((at for at in clause.sources if at < last), default=-1)
        if self.roles[last] not in "NODW":
            return
        is_gerund, may_describe = clause.form is Form.GERUND, describes(sentence, clause)
        is_sure = is_gerund or (may_describe and has_agent(sentence, clause))
        start, governor = chains.start(last, through_clauses=not may_describe)
        is_in_phrase = self.main and self.roles[start - 1] in "PT"
        if governor is None and is_in_phrase and (inner := chains.after_joint(start + 1, last)):
            clause.subject = (inner, last + 1) if not is_gerund else NOTHING
        elif governor is None and not is_gerund:
            clause.subject = (chains.after_opening(clause, start, last), last + 1)
            is_aside = is_sure and self.main and self.roles[sentence.before(start, ",")] in "NW"
            if is_aside or (may_describe and sentence.words[start - 1] == "with"):
                clause.form, clause.relative = Form.PARTICIPLE, True
        elif governor and not is_sure and _reports(governor, surely=may_describe):
            clause.subject = (start, last + 1)
        elif not is_sure and (inner := chains.after_joint(start, last)):
            clause.subject = (inner, last + 1)
        elif governor and self._resumed(clause, sure=not may_describe):
            return
        elif may_describe:
            is_clause = self.roles[clause.start] == "X" or chains.is_acted_on(last)
            if self.roles[last] == "N" and not (is_gerund and is_clause):
                clause.subject, clause.relative = (chains.around(last)[0], last + 1), True
                clause.form = Form.GERUND if is_gerund else Form.PARTICIPLE
        elif is_tensed(sentence, clause) and clause.is_drawn_from((start, last + 1)):
            clause.subject = (chains.around(last)[0], last + 1)

    def _resumed(self, clause: Clause, *, sure: bool) -> bool:
        """Look for a phrase that another clause has interrupted: "[People who smoke] die".

        Unless this verb is `sure` to be finite, it may as well describe the noun before it.
        """
        sentence, roles = self.sentence, self.roles
        for earlier in self.recent[:3] if clause.form is Form.FINITE else ():
            start, end = earlier.subject
            if clause.start - start > REACH or ";" in roles[start : clause.start]:
                break
            is_plain = not earlier.relative and not earlier.partner
            is_reduced = is_plain and describes(sentence, earlier)
            if is_plain and roles[sentence.before(start)] in "NHR" and not is_reduced:
                end = sentence.before(start, 'A"HRP,') + 1
            elif not earlier.relative and not (
                is_reduced and (sure or has_agent(sentence, earlier) > has_agent(sentence, clause))
            ):
                break
            if roles[end - 1] not in "NDO":
                break
            start, governor = self.chains.start(end - 1)
            is_taken = any(
                c.is_main and c.subject[0] == start and c is not earlier for c in self.recent
            )
            if is_taken or roles[start - 1] in "PT" or (governor and not _reports(governor)):
                continue
            if is_reduced:
                earlier.form, earlier.relative = Form.PARTICIPLE, True
            is_unbroken = "," not in roles[end : clause.start]
            clause.subject = trimmed(sentence, (start, clause.predicate[0] if is_unbroken else end))
            return True
        return False

    def _after_pause(self, clause: Clause, pause: int) -> None:
        """A comma or a dash stands before the verb."""
        waiting = self.chains.waiting(clause, pause, [c for c in self.recent if c.is_main])
        if waiting and clause.form is Form.PARTICIPLE and clause.start >= self.last_after_pause:
            clause.form = Form.FINITE
        if waiting:
            clause.subject, clause.relative = waiting, clause.form is not Form.FINITE
        elif clause.form is Form.FINITE:
            # In "..., which, in the end, failed", the verb belongs to "which".
            if "R," not in self.roles[max(pause - REACH // 2, 0) : pause + 1]:
                self._joined(clause)
        elif clause.form is Form.GERUND:
            finite = [earlier for earlier in self.recent if earlier.form is Form.FINITE]
            named = [earlier for earlier in finite if clause.is_drawn_from(earlier.subject)]
            if finite:
                self._share(clause, (named or finite)[0])
        elif self.roles[last := self.sentence.before(pause)] == "N":
            clause.subject, clause.relative = self.chains.around(last), True


def _reports(clause: Clause, *, surely: bool = False) -> bool:
    """Whether the phrase just after a verb may be the subject of a clause that it reports."""
    lemmas = ("say", "think", "believe") if surely else words.REPORTING
    return clause.lemma in lemmas and clause.predicate[1] == clause.end
