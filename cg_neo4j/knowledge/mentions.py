"""The terms that a sentence's noun phrases name."""

from typing import NamedTuple

from cg_neo4j.graph.readings import Term
from cg_neo4j.knowledge import words
from cg_neo4j.knowledge.phrases import chunk_end, is_possessive
from cg_neo4j.knowledge.sentence import Sentence, Span
from cg_neo4j.knowledge.terms import head_key, is_pronoun, term_key
from cg_neo4j.text.inflection import is_noun, listed, singular
from cg_neo4j.text.tokens import ARTICLES

_LONGEST = 12
"""A phrase of more tokens than this is a fault of the parse, and no term."""

_AMOUNTS = listed(
    "number lot series couple pair handful majority minority kind sort type variety range total "
    "amount plenty third quarter fifth tenth percent cent rest host bit piece set dozen part "
    "score %"
)
_UNITS = listed(
    "second minute hour day night week weekend month year decade century time mg g kg ml mm cm m "
    "km gram kilogram litre liter metre meter kilometre kilometer mile foot inch tonne ton acre "
    "hectare degree dollar pound euro yen cent pence point"
)
_TITLES = listed(
    "mr mr. mrs mrs. ms ms. dr dr. prof prof. professor sir dame president senator sen. governor "
    "gov. judge minister chancellor archbishop"
)
_NO_HEADS = listed("one ones first last same best worst latter former most least lot bit there")
_INDEFINITES = {
    some + thing for some in ("some", "any", "every", "no") for thing in ("one", "body", "thing")
} | {"none"}
_TRAILERS = listed("- 's ' ago et al")
_IN_NAMES = listed("de da van von der bin al el la le du & and -")
_DESCRIBING = ("JJ", "JJR", "JJS", "RB", "RBR", "VBN", "VBG")


class _Phrase(NamedTuple):
    end: int
    term: Term | None
    inner: tuple[Term | None, ...]


class Mentions:
    """The terms of one sentence. A phrase is worked out once, however many statements hold it."""

    def __init__(self, sentence: Sentence):
        self._sentence, self._roles, self._said = sentence, sentence.roles, sentence.words
        self._found: dict[Span, _Phrase] = {}

    def of(self, span: Span) -> tuple[Term | None, list[Term]]:
        """The term of the noun phrase that opens a stretch, and those of its other phrases."""
        at, end = span
        first = self._sentence.after(at, 'A"PTU')
        core: Term | None = None
        others: list[Term | None] = []
        while at < end:
            if self._roles[at] not in "NDOW":
                at += 1
                continue
            reach = (at, min(end, at + 3 * _LONGEST))
            if reach not in self._found:
                self._found[reach] = self._phrase(*reach)
            phrase = self._found[reach]
            if at == first:
                core = phrase.term
            else:
                others.append(phrase.term)
            others += phrase.inner
            at = phrase.end
        return core, [term for term in others if term]

    def _phrase(self, start: int, limit: int) -> _Phrase:
        """The noun phrase that starts here, with the "of" parts that belong to it."""
        sentence = self._sentence
        end = min(chunk_end(sentence, start), limit)
        while (inner := self._after_of(end, limit)) and self._is_amount(start, end):
            start, end = inner, min(chunk_end(sentence, inner), limit)
        first, owner = self._core(start, end)
        term = self._term(first, end, start)
        # "Ada Lovelace of Acme" is two things, and "the University of Leeds" is one.
        is_whole = (
            sentence.is_name(end - 1) and end - first > 1 and not is_noun(self._said[end - 1])
        )
        if term and not is_whole and (inner := self._after_of(end, limit)):
            part = self._phrase(inner, limit)
            opening = sentence.tokens[min(inner + (self._said[inner] in ARTICLES), limit - 1)]
            follows = part.term is not None and part.term.start == opening.start
            if follows and (joined := self._term(first, part.end, start)):
                return _Phrase(part.end, joined, (owner, part.term, *part.inner))
        return _Phrase(end, term, (owner,))

    def _after_of(self, end: int, limit: int) -> int:
        """The start of the phrase after an "of" at this position, or 0."""
        inner = self._sentence.after(end + 1, '"') if self._said[end] == "of" else limit
        return inner if inner < limit and self._roles[inner] in "NDO" else 0

    def _is_amount(self, start: int, end: int) -> bool:
        """Whether "of" brings the real noun, as in "half of the voters" and "5 mg of zinc"."""
        word = self._said[end - 1]
        if word in words.PRONOUNS or words.is_number(word) or self._is_measure(start, end):
            return True
        return singular(word) in _AMOUNTS and self._said[start] != "the"

    def _is_measure(self, start: int, end: int) -> bool:
        """As "four decades", "5 mg" and "last year" are."""
        if singular(self._said[end - 1]) not in _UNITS or self._sentence.is_name(end - 1):
            return False
        return any(w in words.DEICTICS or words.is_number(w) for w in self._said[start:end])

    def _is_count(self, at: int) -> bool:
        """Not so "3M" or "60-year-old"."""
        text = self._sentence.tokens[at].text
        if not text[0].isalnum():
            return not any(map(str.isalpha, text)) or words.is_number(self._said[at])
        is_word = text[-1].isupper() or ("-" in text and text[-1].isalpha())
        return words.is_number(self._said[at]) and not is_word

    def _core(self, start: int, end: int) -> tuple[int, Term | None]:
        """Where a phrase starts without determiners, amounts and titles, and its owner's term."""
        sentence, said = self._sentence, self._said
        opening = start
        while start < end - 1 and (
            self._roles[start] in 'DA"' or said[start] == "own" or self._is_count(start)
        ):
            start += 1
        name = self._name_start(start, end)
        for at in range(end - 2, start - 1, -1):
            if is_possessive(said[at]):
                stop = at if said[at] in ("'s", "'") else at + 1
                owner = self._term(self._name_start(start, stop), stop, opening)
                # "Moore's law" and "children's rights" are terms, "the firm's profits" is not.
                is_term = sentence.is_name(stop - 1) or said[opening] not in words.DETERMINERS
                return (name if is_term or name > at else self._core(at + 1, end)[0]), owner
        return name, None

    def _name_start(self, start: int, end: int) -> int:
        """Where "Ada Lovelace" starts in "young engineer Dr Ada Lovelace"; else at `start`."""
        tokens, said = self._sentence.tokens, self._said
        at = end
        while at > start and self._sentence.is_name(at - 1) and not tokens[at - 1].text.islower():
            word = tokens[at - 1].text
            if said[at - 1] in _TITLES and at < end:
                return at
            if word.rpartition("-")[2].islower() or (is_possessive(said[at - 1]) and at < end):
                break
            at -= 1
        if end - at < 2 or (at > start and is_possessive(said[at - 1]) and is_noun(said[end - 1])):
            return start
        # At the start of a sentence, a capital does not show whether a word is part of the name.
        is_unclear = at == 1 and tokens[0].text.isalpha()
        return start if is_unclear or said[at - 1] in _IN_NAMES else at

    def _term(self, start: int, end: int, opening: int) -> Term | None:
        """The term from `start` to `end` in a phrase that opens at `opening`, if it is one."""
        sentence, said = self._sentence, self._said
        while end > start and (said[end - 1] in _TRAILERS or self._roles[end - 1] in 'DO"'):
            end -= 1
        last = end - 1
        if not 0 < end - start <= _LONGEST or all(map(self._is_count, range(start, end))):
            return None
        if said[last] in words.PRONOUNS and is_pronoun(sentence.phrase((opening, end))):
            return None
        if said[start] in _INDEFINITES or (said[last] in _NO_HEADS and not sentence.is_name(last)):
            return None
        if self._is_measure(opening, end) or (
            start == last and said[last] in ("thing", "things", "way")
        ):
            return None
        if self._is_description(opening, last):
            return None
        name = sentence.phrase((start, end))
        name = name[:-2] if name.endswith(("'s", "’s")) else name
        offset = sentence.tokens[start].start
        return Term(term_key(name), head_key(name), name, offset, offset + len(name))

    def _is_description(self, opening: int, last: int) -> bool:
        """Whether a phrase is an adjective or an adverb, as in "is unfair" and "rose higher"."""
        sentence = self._sentence
        if sentence.tags[last] not in _DESCRIBING or sentence.is_name(last) or not opening:
            return False
        if self._said[opening] in ARTICLES or self._said[opening] in words.POSSESSIVES:
            return False
        after_be = sentence.words[sentence.before(opening)] in words.COPULAS
        if after_be or sentence.tags[last] in ("RB", "RBR", "JJR"):
            return True
        return not (is_noun(self._said[last]) or sentence.tags[last] == "VBG")
