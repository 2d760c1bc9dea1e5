"""A sentence's verb groups, each of which is the predicate of a clause."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from cg_neo4j.knowledge import words
from cg_neo4j.knowledge.sentence import NOTHING, Sentence, Span
from cg_neo4j.text.inflection import infinitive, is_participle, listed, singular

_VERB = re.compile(r"[VX]")
_HELPED = re.compile(r'[A"]*[VX]')
_ASIDE = re.compile(r"A*,[AP][ANDP]{0,4},A*V")
_CHAINED = re.compile(r'A*[UP]?TA*"?[VX]')
_ADJECTIVE_CHAIN = re.compile(r"A*[NW]TA*[VX]")
_TAIL = re.compile(r"A*(?:U+A*)?(?:D?W+)?[PT]{1,2}(?=[A\"]*[NDOWVXS])|U+")
_ADJECTIVE_TAIL = re.compile(r"A*[NW][PT](?=[A\"]*[NDO])")
_EITHER_NUMBER = listed(
    "people police staff data media species series fish sheep cattle team family group government "
    "public crew couple majority number"
)
_NAMING = ("call", "name", "title", "entitle", "dub", "consider")
_NOT_FINITE = ("be", "been", "being", "have", "having", "had", "do")
_FLOATING = ("all", "both", "each", "neither", "either")


class Form(Enum):
    FINITE = auto()
    PARTICIPLE = auto()
    """As "built" in "a bridge built in 1900"."""
    GERUND = auto()
    """As "crossing" in "a bridge crossing the river"."""
    DEPENDENT = auto()
    """After "to" or a preposition. It states nothing by itself."""


@dataclass(slots=True, eq=False)
class Clause:
    """A verb group, from `start` to `end`, and what has been found of its sides.

    `predicate` adds the adverbs and prepositions around the group. `verb` is its last verb.
    """

    start: int
    end: int
    verb: int
    lemma: str
    form: Form
    predicate: Span
    subject: Span = NOTHING
    object: Span = NOTHING
    partner: "Clause | None" = None
    """The earlier clause that this one is joined to, and whose subject it shares."""
    relative: bool = False
    """The subject is a phrase of another clause, which this one describes."""
    reported: bool = False
    """The object is a clause."""
    sources: list[int] = field(default_factory=list)
    targets: list[int] = field(default_factory=list)

    @property
    def is_main(self) -> bool:
        """Whether it has a tense, and a subject that is not another clause's phrase."""
        return self.form is Form.FINITE and self.subject != NOTHING and not self.relative

    def is_drawn_from(self, span: Span) -> bool:
        """Whether the graph has an edge from a stretch of the text to this verb."""
        return any(span[0] <= at < span[1] for at in self.sources)


def clauses_of(sentence: Sentence) -> list[Clause]:
    """A clause for each verb group, in order, with the concepts that the graph joins it to."""
    found: list[Clause] = []
    at = 0
    while match := _VERB.search(sentence.roles, at):
        start = match.start()
        at = _group_end(sentence, start)
        form = _form(sentence, start, at, found[-3:])
        first = sentence.before(start, "A") + 1
        if first and sentence.words[first - 1] in ("neither", "nor"):
            first -= 1
        predicate = (max(first, found[-1].predicate[1] if found else 0), _tail_end(sentence, at))
        verb = at - 1
        clause = Clause(start, at, verb, infinitive(sentence.words[verb]), form, predicate)
        inside = range(*predicate)
        # Edges may go to the "and" of "and left", and not to the verb.
        opening = first - (sentence.roles[first - 1] == "C")
        clause.sources = _joined(sentence, sentence.sources, range(opening, at), inside)
        clause.targets = _joined(sentence, sentence.targets, range(verb, predicate[1]), inside)
        found.append(clause)
    return found


def _joined(sentence: Sentence, edges: dict[int, list[int]], of: range, inside: range) -> list[int]:
    ends = {end for at in of for end in edges.get(at, ())}
    return sorted(at for at in ends if sentence.roles[at] in "NOD" and at not in inside)


def _group_end(sentence: Sentence, start: int) -> int:
    """Take in auxiliaries and chains: "has not been able to find", "keeps trying to win"."""
    end = start + 1
    while following := _next_verb(sentence, end):
        end = following + 1
    return end


def _next_verb(sentence: Sentence, at: int) -> int:
    """The position of the verb that continues a group which has come this far, or 0."""
    roles, said = sentence.roles, sentence.words
    if (match := _HELPED.match(roles, at)) and _helps(sentence, at - 1, match.end() - 1):
        return match.end() - 1
    match = _CHAINED.match(roles, at)
    if not match and roles[at - 1] == "X":
        if said[at] in _FLOATING and roles[at + 1] in "VX":
            return at + 1
        match = _ASIDE.match(roles, at)
    if not match and said[at - 1] in words.COPULAS and said[at] != "too":
        is_adjective = _is_adjective(sentence, sentence.after(at))
        match = _ADJECTIVE_CHAIN.match(roles, at) if is_adjective else None
    return match.end() - 1 if match else 0


def _helps(sentence: Sentence, first: int, second: int) -> bool:
    word, following = sentence.words[first], sentence.words[second]
    if sentence.roles[second] == "X" and following not in _NOT_FINITE:
        return False
    if sentence.roles[first] == "X":
        return True
    return following.endswith("ing") or infinitive(word) in ("help", "get", "become", "remain")


def _is_adjective(sentence: Sentence, at: int) -> bool:
    return sentence.tags[at] in ("JJ", "VBN") and sentence.tokens[at].text.islower()


def _tail_end(sentence: Sentence, at: int) -> int:
    """Take in the particle and preposition after a verb: "leads to", "is responsible for"."""
    match = _TAIL.match(sentence.roles, at)
    if not match and sentence.words[at - 1] in words.COPULAS:
        is_adjective = _is_adjective(sentence, sentence.after(at))
        match = _ADJECTIVE_TAIL.match(sentence.roles, at) if is_adjective else None
    end = match.end() if match else at
    if sentence.roles[at - 1] == "X":
        while sentence.words[end] in ("not", "n't", "never", "also", "no", "longer", "still"):
            if sentence.roles[end] != "A" or sentence.words[end + 1] in ("only", "just"):
                break
            end += 1
    return end


def _form(sentence: Sentence, start: int, end: int, earlier: list[Clause]) -> Form:
    word, role = sentence.words[start], sentence.roles[sentence.before(start)]
    is_ing = word.endswith("ing") and infinitive(word) != word
    if role == "T" or (is_ing and role in "PS"):
        return Form.DEPENDENT
    if role in "C," and _continues_dependent(sentence, start, earlier, is_ing=is_ing):
        return Form.DEPENDENT
    if is_ing:
        return Form.GERUND
    opens = role in ";S" or (role == "," and sentence.roles[sentence.after(end)] in "PT")
    return Form.PARTICIPLE if opens and _may_be_passive(sentence, start) else Form.FINITE


def _may_be_passive(sentence: Sentence, at: int) -> bool:
    word = sentence.words[at]
    return (
        sentence.roles[at] == "V"
        and is_participle(word)
        and infinitive(word) not in words.INTRANSITIVE
    )


def _continues_dependent(
    sentence: Sentence, start: int, earlier: list[Clause], *, is_ing: bool
) -> bool:
    """As "win" does in "hopes to play and win", and "losing" in "without trying or losing"."""
    word = sentence.words[start]
    if is_ing:
        return bool(earlier) and earlier[-1].form is Form.DEPENDENT
    if infinitive(word) != word or word in words.MODALS | words.FUTURE:
        return False
    for clause in reversed(earlier):
        if "T" in sentence.roles[sentence.before(clause.start) : clause.end]:
            return True
        if clause.form is Form.FINITE:
            break
    return False


def describes(sentence: Sentence, clause: Clause) -> bool:
    """Whether a verb could describe the noun before it, as "built in" and "crossing" could."""
    if clause.form is Form.GERUND:
        return True
    if not _may_be_passive(sentence, clause.start):
        return False
    has_preposition = sentence.roles[clause.predicate[1] - 1] in "PT"
    return has_preposition or clause.end - clause.start > 2 or clause.lemma in _NAMING


def is_passive(sentence: Sentence, clause: Clause) -> bool:
    if clause.form is Form.PARTICIPLE:
        return True
    auxiliary = sentence.before(clause.verb)
    is_helped = auxiliary >= clause.start and sentence.words[auxiliary] in words.BE
    return is_helped and is_participle(sentence.words[clause.verb])


def has_agent(sentence: Sentence, clause: Clause) -> bool:
    """Whether "by" follows, and is not that of "rose by 5%"."""
    end = clause.predicate[1]
    return sentence.words[end - 1] == "by" and not sentence.is_number(sentence.after(end, "AD"))


def agrees(sentence: Sentence, clause: Clause, noun: int) -> bool:
    """False where the verb shows a number, and it is plainly not the noun's."""
    verb, word = sentence.words[clause.start], sentence.words[noun]
    is_lexical = sentence.roles[clause.start] == "V"
    wants_one = verb in ("is", "has", "does") or (
        is_lexical and verb.endswith("s") and infinitive(verb) != verb
    )
    wants_many = verb in ("are", "have") or (
        is_lexical and infinitive(verb) == verb and not is_participle(verb)
    )
    if word in ("i", "we", "they", "you"):
        return not wants_one
    if sentence.tags[noun] not in ("NN", "NNS", "JJ") or word in _EITHER_NUMBER:
        return True
    return (
        not (wants_one or verb == "was")
        if singular(word) != word
        else not (wants_many or verb == "were")
    )


def is_tensed(sentence: Sentence, clause: Clause) -> bool:
    """Whether a verb shows a tense, as "go" in "let them go" does not."""
    word = sentence.words[clause.start]
    return word != "be" and (sentence.roles[clause.start] == "X" or infinitive(word) != word)
