"""Noun phrases: where they start and end, the lists that they form, and the terms in them."""

import re

from cg_neo4j.graph.readings import Term
from cg_neo4j.knowledge import words
from cg_neo4j.knowledge.sentence import Sentence, Span
from cg_neo4j.knowledge.terms import head_key, is_pronoun, term_key
from cg_neo4j.knowledge.words import listed
from cg_neo4j.text.inflection import is_noun, singular
from cg_neo4j.text.tokens import ARTICLES

_LONGEST_LIST = 12
_LONGEST_TERM = 12
_AMOUNTS = listed(
    "number lot series couple pair handful majority minority kind sort type variety range total "
    "amount plenty third quarter fifth tenth percent cent rest host bit piece set dozen part score"
)
_DEICTIC = ("last", "next", "this", "every", "each")
_UNITS = listed(
    "second minute hour day night week weekend month year decade century time mg g kg ml mm cm m "
    "km gram kilogram litre liter metre meter kilometre kilometer mile foot inch tonne ton acre "
    "hectare degree dollar pound euro yen cent pence point"
)
_POSSESSIVE = re.compile(r"'s?$")


def _opens_chunk(sentence: Sentence, at: int) -> bool:
    """Whether a new noun phrase starts at a word that directly follows another one."""
    roles, said = sentence.roles, sentence.words
    if roles[at] == "O" or roles[at - 1] == "O":
        return not said[at].endswith(("self", "selves")) and said[at] not in ("all", "both")
    if roles[at - 1] == "D":
        return False
    if roles[at] == "D":
        return not _POSSESSIVE.search(said[at - 1]) and said[at] not in (
            "all",
            "both",
            "each",
            "other",
            "more",
            "most",
        )
    return said[at] == "there" or (said[at] in _DEICTIC and said[at + 1] in words.TIMES)


def chunk_start(sentence: Sentence, at: int) -> int:
    """The start of the simple noun phrase, with no preposition, that holds a position."""
    roles = sentence.roles
    while at > 0:
        if roles[at - 1] in "NDOW" and not _opens_chunk(sentence, at):
            at -= 1
        elif roles[at - 2 : at] == 'D"':
            at -= 2
        else:
            break
    return at


def chunk_end(sentence: Sentence, at: int) -> int:
    """The end of the simple noun phrase that holds a position."""
    roles = sentence.roles
    at += 1
    while at < sentence.size:
        if roles[at] in "NDOW" and not _opens_chunk(sentence, at):
            at += 1
        elif roles[at - 1 : at + 2] == 'D"N':
            at += 2
        else:
            break
    return at


def trimmed(sentence: Sentence, span: Span) -> Span:
    """A stretch without the marks and joining words at its ends, or (0, 0) if that leaves none."""
    start, end = span
    roles, said = sentence.roles, sentence.words
    while start < end and roles[start] in ',;C")':
        start += 1
    while start < end and (
        roles[end - 1] in ',;CPTSRH("'
        or said[end - 1] in ("a", "an", "the", "-")
        and roles[end - 1] != "N"
        or (roles[end - 1] == "A" and roles[sentence.before(end)] in ",;C")
    ):
        end -= 1
    return with_quotes(sentence, (start, end)) if start < end else (0, 0)


def with_quotes(sentence: Sentence, span: Span) -> Span:
    """A stretch with the quotation mark or bracket next to it whose partner is inside."""
    start, end = span
    roles = sentence.roles
    if roles[end] == ")" and roles.count("(", start, end) > roles.count(")", start, end):
        end += 1
    if roles.count('"', start, end) % 2:
        if roles[end] == '"':
            end += 1
        elif roles[start - 1] == '"':
            start -= 1
    return start, end


def items(sentence: Sentence, span: Span) -> tuple[list[Span], bool]:
    """The members of a side that is nothing but a list, and whether they are alternatives."""
    start, end = span
    roles = sentence.roles
    if "C" not in roles[start:end]:
        return [span], False
    members: list[Span] = []
    conjunction = ""
    if sentence.words[start] in ("no", "not", "between"):
        return [span], False
    at = start + (sentence.words[start] in ("both", "either"))
    while roles[at] in "ND" and len(members) < _LONGEST_LIST:
        stop = chunk_end(sentence, at)
        members.append((at, stop))
        if stop >= end or conjunction:
            break
        at = sentence.after(stop, ",")
        if roles[at] == "C":
            conjunction, at = sentence.words[at], at + 1
        elif at == stop:
            break
    if conjunction not in ("and", "or") or members[-1][1] != end or len(members) < 2:
        return [span], False
    ends = [stop - 1 for _, stop in members]
    if any(sentence.is_number(at) or roles[at] == "D" for at in ends):
        return [span], False
    if sentence.tags[ends[0]] == "JJ" or _share_words(sentence, members):
        return [span], False
    return members, conjunction == "or"


def _share_words(sentence: Sentence, members: list[Span]) -> bool:
    """ "oil and gas fields" is no list of "oil" and "gas fields"."""
    (first, first_end), (last, end) = members[-2], members[-1]
    said = sentence.words
    if sentence.roles[last] == "D" or end - last == 1 or len(members) > 2:
        return False
    if sentence.is_name(first_end - 1):
        return not sentence.is_name(end - 1)
    return singular(said[first_end - 1]) == said[first_end - 1]


class Terms:
    """The terms of one sentence. Each phrase is worked out once, however many statements hold it."""

    def __init__(self, sentence: Sentence):
        self._sentence = sentence
        self._found: dict[Span, tuple[int, list[Term | None]]] = {}

    def of(self, span: Span) -> tuple[Term | None, list[Term]]:
        """The term of the phrase that opens a stretch, and the terms of its other phrases."""
        sentence = self._sentence
        at, end = span
        core: Term | None = None
        others: list[Term] = []
        first = sentence.after(at, 'A"PT') if at < end else at
        while at < end:
            if sentence.roles[at] not in "NDOW":
                at += 1
                continue
            key = (at, min(end, at + 3 * _LONGEST_TERM))
            if key not in self._found:
                self._found[key] = self._phrase(at, end)
            stop, (term, *inner) = self._found[key]
            if at == first:
                core = term
            elif term:
                others.append(term)
            others += filter(None, inner)
            at = stop
        return core, others

    def _phrase(self, start: int, limit: int) -> tuple[int, list[Term | None]]:
        """Where a noun phrase ends, its term, and the terms inside it."""
        sentence = self._sentence
        said = sentence.words
        end = min(chunk_end(sentence, start), limit)
        while (inner := self._after_of(end, limit)) and self._is_amount(start, end):
            start, end = inner, min(chunk_end(sentence, inner), limit)
        first, owner = self._core(start, end)
        term = self._term(first, end, start)
        # "Ada Lovelace of Acme" is two things, and "the University of Leeds" is one.
        is_complete = sentence.is_name(end - 1) and end - first > 1 and not is_noun(said[end - 1])
        if term and not is_complete and (inner := self._after_of(end, limit)):
            stop, (part, *others) = self._phrase(inner, min(limit, first + 2 * _LONGEST_TERM))
            opening = sentence.tokens[inner + (said[inner] in ARTICLES and inner + 1 < stop)]
            if part and part.start == opening.start and (whole := self._term(first, stop, start)):
                return stop, [whole, owner, part, *others]
        return end, [term, owner]

    def _after_of(self, end: int, limit: int) -> int:
        sentence = self._sentence
        inner = sentence.after(end + 1, '"') if sentence.words[end] == "of" else limit
        return inner if inner < limit and sentence.roles[inner] in "NDO" else 0

    def _is_amount(self, start: int, end: int) -> bool:
        """ "Half of the voters" is about voters."""
        sentence = self._sentence
        word = sentence.words[end - 1]
        if word in words.PRONOUNS or sentence.roles[end - 1] == "D" or sentence.is_number(end - 1):
            return True
        if self._is_measure(start, end):
            return True
        return word == "%" or (singular(word) in _AMOUNTS and sentence.words[start] != "the")

    def _is_measure(self, start: int, end: int) -> bool:
        """As "four decades", "5 mg" and "last year" are."""
        said = self._sentence.words
        unit = singular(said[end - 1])
        return unit in _UNITS and any(w in _DEICTIC or words.is_number(w) for w in said[start:end])

    def _core(self, start: int, end: int) -> tuple[int, Term | None]:
        """Where a phrase starts without determiners and amounts, and the term of its owner."""
        sentence = self._sentence
        roles, said = sentence.roles, sentence.words
        opening = start
        while start < end - 1 and (
            roles[start] in 'DA"' or said[start] in ("own", "%", "-") or self._is_count(start)
        ):
            start += 1
        for at in range(end - 2, start - 1, -1):
            if "'" in said[at] and _POSSESSIVE.search(said[at]):
                stop = at if said[at] in ("'s", "'") else at + 1
                owner = self._term(start, stop, opening)
                is_name = stop > start and sentence.is_name(stop - 1)
                is_general = said[opening] not in words.DETERMINERS
                return (start if is_name or is_general else self._core(at + 1, end)[0]), owner
        return start, None

    def _is_count(self, at: int) -> bool:
        word = self._sentence.words[at]
        return (
            self._sentence.is_number(at)
            and not ("-" in word and word[-1].isalpha())
            and (not self._sentence.tokens[at].text[-1].isupper())
        )

    def _term(self, start: int, end: int, opening: int) -> Term | None:
        sentence = self._sentence
        said = sentence.words
        while end > start and (
            said[end - 1] in ("-", "'s", "'", "ago", "et", "al") or sentence.roles[end - 1] in "DO"
        ):
            end -= 1
        if not 0 < end - start <= _LONGEST_TERM:
            return None
        last = end - 1
        name = sentence.phrase((start, end))
        if all(self._is_count(at) or not said[at][-1].isalnum() for at in range(start, end)):
            return None
        if said[last] in words.PRONOUNS and is_pronoun(sentence.phrase((opening, end))):
            return None
        if self._is_measure(opening, end):
            return None
        if said[last] in ("one", "ones") or said[start] in _VAGUE or said[last] in _VAGUE:
            return None
        is_describing = sentence.tags[last] in _DESCRIBING and not sentence.is_name(last)
        if is_describing and sentence.roles[opening] != "D" and self._is_predicative(opening, last):
            return None
        first, stop = sentence.tokens[start].start, sentence.tokens[last].end
        if name.endswith(("'s", "’s")):
            name, stop = name[:-2], stop - 2
        return Term(term_key(name), head_key(name), name, first, stop)

    def _is_predicative(self, opening: int, last: int) -> bool:
        sentence = self._sentence
        return (
            not is_noun(sentence.words[last])
            or sentence.roles[sentence.before(opening, 'A"')] == "X"
        )


_VAGUE = listed(
    "someone somebody something anyone anybody anything everyone everybody everything nobody "
    "nothing none there"
)
_DESCRIBING = ("JJ", "JJR", "JJS", "RB", "RBR", "VBN")
