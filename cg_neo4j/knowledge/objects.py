"""Each clause's object: the concept that its verb has an edge to, and the branches from that."""

from cg_neo4j.knowledge import words
from cg_neo4j.knowledge.clauses import Clause, Form, is_passive
from cg_neo4j.knowledge.phrases import LONGEST_LIST, chunk_end, chunk_start, trimmed
from cg_neo4j.knowledge.sentence import NOTHING, Sentence, Span
from cg_neo4j.text.inflection import listed

_SELF_SUFFICIENT = words.INTRANSITIVE | listed(
    "turn stop leave return resign retire run walk work swim try win lose fail survive grow move"
)
_QUESTION_WORDS = ("whether", "how", "what", "why", "whatever")


def find_objects(sentence: Sentence, clauses: list[Clause]) -> None:
    """Give each clause that has a subject its object, or leave it with none."""
    finder = _Finder(sentence, clauses)
    for clause in clauses:
        if clause.subject != NOTHING:
            finder.find(clause)


class _Finder:
    def __init__(self, sentence: Sentence, clauses: list[Clause]):
        self.sentence, self.roles, self.said = sentence, sentence.roles, sentence.words
        self.by_predicate = {clause.predicate[0]: clause for clause in clauses}
        self.by_subject = {
            clause.subject[0]: clause
            for clause in clauses
            if clause.is_main and not clause.partner and clause.subject[0] < clause.start
        }
        self.attributions = {
            pause: clause for clause in clauses if (pause := self._attributes(clause)) is not None
        }

    def find(self, clause: Clause) -> None:
        sentence = self.sentence
        if span := self._said_before(clause) or self._said_after(clause):
            clause.object, clause.reported = trimmed(sentence, span), True
            return
        start = self._shared_object(clause) or clause.predicate[1]
        end = self._phrase_end(start)
        is_followed = sentence.taught and self.roles[start] != "C"
        if is_followed and clause.targets and not any(start <= t < end for t in clause.targets):
            start = chunk_start(sentence, clause.targets[0])
            end = self._phrase_end(start, opens=True)
        clause.object = trimmed(sentence, (start, end))
        if clause.object == NOTHING:
            self._look_back(clause)

    def _shared_object(self, clause: Clause) -> int | None:
        """Where the object of both verbs starts in "founded and ran [Acme]"."""
        if self.said[clause.end] not in ("and", "or") or clause.lemma in _SELF_SUFFICIENT:
            return None
        other = self.by_predicate.get(clause.end + 1)
        if other is None or self.roles[other.start] != "V" or self.roles[other.end] not in "NDO":
            return None
        is_drawn = any(other.end <= at <= other.end + 2 for at in clause.targets)
        return other.end if is_drawn and not is_passive(self.sentence, clause) else None

    def _attributes(self, clause: Clause) -> int | None:
        """The comma before "..., she said" or "..., said Ada", if the clause is such a one."""
        if clause.lemma not in words.REPORTING or not clause.is_main or clause.partner:
            return None
        if is_passive(self.sentence, clause):
            return None
        sentence, roles = self.sentence, self.roles
        pause = sentence.before(min(clause.start, clause.subject[0]))
        if pause < 1 or roles[pause] not in ",;" or self.said[pause] in (":", ";"):
            return None
        if clause.subject[0] > clause.start:
            return pause
        following = sentence.after(clause.end, "A")
        if self.said[following] == ":" or roles[following + 1 : following + 2] == '"':
            return pause if roles[pause + 1] == '"' else None
        is_after_quote = roles[pause + 1] == '"' or roles[pause - 1] == '"'
        is_dated = (
            clause.lemma == "say" and roles[following] == "P" and "H" not in roles[following:]
        )
        return (
            pause
            if roles[following] in ",;" or is_dated or (is_after_quote and clause.lemma == "tell")
            else None
        )

    def _said_before(self, clause: Clause) -> Span | None:
        pause = self.sentence.before(min(clause.start, clause.subject[0]))
        if self.attributions.get(pause) is not clause:
            return None
        clause.predicate = (clause.predicate[0], clause.end)
        # "Prices, she said, will rise" reports the words on both sides of it.
        is_aside = (
            not any(role in "VX" for role in self.roles[:pause])
            and '"' not in self.roles[pause : pause + 2]
        )
        is_aside = is_aside or (self.roles[pause - 1] == "X" and self.roles[pause + 1] != '"')
        return (0, self.sentence.size) if is_aside else (0, pause)

    def _said_after(self, clause: Clause) -> Span | None:
        """The clause after a verb such as "said", with any "to reporters" before it."""
        sentence, roles, said = self.sentence, self.roles, self.said
        start = clause.predicate[1]
        first = sentence.after(start)
        if roles[first] == "H" or said[first] in _QUESTION_WORDS:
            return start, self._clause_end(clause, first)
        if clause.lemma not in words.REPORTING:
            return None
        if said[first] == "if" or (first in self.by_subject and start == clause.end):
            return start, self._clause_end(clause, first)
        if said[start] == ":" or (said[start] == "," and roles[start + 1] == '"'):
            return start + 1, sentence.size
        for at in range(start + 1, min(start + 10, sentence.size)):
            opens = roles[at] == "H" and roles[sentence.after(at + 1)] not in "VX"
            if opens or (at in self.by_subject and clause.lemma in ("say", "tell")):
                return start, self._clause_end(clause, at)
            if roles[at] in ",;VXCSR":
                break
        return None

    def _clause_end(self, clause: Clause, start: int) -> int:
        roles, said = self.roles, self.said
        is_subordinate = roles[self.sentence.before(clause.subject[0])] in "SP"
        has_verb = False
        for at in range(start + 1, self.sentence.size):
            other = self.by_predicate.get(at)
            if other and other.subject != NOTHING and other.subject[0] <= clause.subject[0]:
                return at
            has_verb = has_verb or other is not None
            if said[at] in (";", ".") or at in self.attributions:
                return at
            if roles[at] == "," and has_verb and (is_subordinate or said[at + 1] == "but"):
                return at
        return self.sentence.size

    def _phrase_end(self, start: int, *, opens: bool = False) -> int:
        """Where the phrases from here on end. They take in the clauses that narrow their nouns."""
        roles, said = self.roles, self.said
        if roles[start] == "C":
            return start
        at = start + opens
        while True:
            role = roles[at]
            if at in self.by_subject and (at == start or roles[at - 1] not in "NHRS"):
                return at
            if clause := self.by_predicate.get(at):
                is_joined = roles[self.sentence.before(at)] in "C,"
                if clause.is_main and clause.subject[0] <= start:
                    return at
                if is_joined and clause.form is not Form.DEPENDENT:
                    return at
                at = clause.predicate[1]
                continue
            if role in ";)_" or (role == "C" and said[at] == "but") or roles[at : at + 2] == "CH":
                return at
            if role == "C" and said[at + 1] == "not":
                return at
            if role == "S" and said[at] not in _QUESTION_WORDS:
                return at
            if role == "," and not self._goes_on(at, start):
                return at
            if role == "(":
                closing = roles.find(")", at)
                if closing < 0 or roles[closing + 1] not in "NPTC":
                    return at
                at = closing
            at += 1

    def _goes_on(self, comma: int, start: int) -> bool:
        """Whether a comma stands inside a phrase: in a list, a date or the name of a place."""
        sentence, roles = self.sentence, self.roles
        previous, following = sentence.before(comma, '"'), sentence.after(comma + 1, '"')
        if comma == start or roles[previous] not in "NW" or comma in self.attributions:
            return False
        if roles[following] == "C":
            return roles[sentence.after(following + 1, '"')] in "ND" and "," in roles[start:comma]
        if roles[following] not in "ND":
            return False
        if sentence.is_number(following) and (
            sentence.is_number(previous) or self.said[previous] in words.TIMES
        ):
            return True
        end = chunk_end(sentence, following)
        if sentence.is_name(previous) and sentence.is_name(following) and roles[end] in ",;P":
            return True
        for _ in range(LONGEST_LIST):
            if roles[end] == "C" or roles[end : end + 2] == ",C":
                return roles[sentence.after(end + 1, 'CA"')] in "ND"
            following = sentence.after(end + 1)
            if roles[end] not in ",P" or roles[following] not in "ND":
                break
            end = chunk_end(sentence, following)
        return False

    def _look_back(self, clause: Clause) -> None:
        """In "[the book] that Ada wrote", the object is the noun that the clause narrows."""
        sentence, roles = self.sentence, self.roles
        marker = sentence.before(clause.subject[0])
        last = sentence.before(clause.subject[0], 'HR,"')
        if clause.relative or roles[marker] not in "NHR" or roles[last] != "N":
            return
        if self.said[marker] in ("where", "whose") or sentence.is_number(last):
            return
        if self.said[last] in words.TIMES or self.said[last] in words.PROPOSITIONS:
            return
        clause.object = (chunk_start(sentence, last), last + 1)
        if roles[clause.predicate[1]] in "PT":
            clause.predicate = (clause.predicate[0], clause.predicate[1] + 1)
