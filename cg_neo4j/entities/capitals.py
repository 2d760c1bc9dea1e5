"""Which capitals make a name. Those of a sentence's first word and of a headline need not."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from cg_neo4j.reader import Analysis, Mention, Word, analyse
from cg_neo4j.text.closed import ACRONYMS
from cg_neo4j.text.inflection import singular
from cg_neo4j.text.vocabulary import FUNCTION_WORDS, is_common, is_listed, lexicon

_OPENINGS = frozenset({":", '"', "“", "‘", "``", "•", "-", "–", "—"})
_FINITE = ("VBZ", "VBP", "VBD", "MD")
_AGENTS = ("person", "organisation", "place")


def with_headlines_read(analyses: Sequence[Analysis], fast: bool) -> list[Analysis]:
    """The analyses, but a headline's is that of the same words as a sentence would have them."""
    found = list(analyses)
    plain = {at: text for at, each in enumerate(found) if (text := _as_sentence(each))}
    for at, again in zip(plain, analyse([*plain.values()], fast=fast), strict=True):
        first = found[at]
        same_words = [(w.start, w.end) for w in again.words] == [
            (w.start, w.end) for w in first.words
        ]
        # With no verb it may well be one long name.
        if same_words and any(word.tag in _FINITE for word in again.words):
            words = (
                new._replace(text=old.text)
                for new, old in zip(again.words, first.words, strict=True)
            )
            found[at] = replace(again, text=first.text, tokens=first.tokens, words=tuple(words))
    return found


def _as_sentence(analysis: Analysis) -> str | None:
    """A headline with small letters for its common words. Any other sentence gives None."""
    words = [word for word in analysis.words if word.text.isalpha()]
    content = [word for word in words if word.text.lower() not in FUNCTION_WORDS]
    if len(content) < 3 or not all(word.text[0].isupper() for word in content):
        return None
    # A sentence of names alone, as "Ada Byrne is in Cork" is, has its verb in small letters.
    if any(word.text.islower() and word.tag in _FINITE for word in words):
        return None
    shouted = all(word.text.isupper() for word in words)
    named = {
        word.start
        for mention in analysis.mentions
        if mention.form == "name" and mention.type in _AGENTS and not shouted
        if mention.end - mention.start < len(content) - 1
        for word in analysis.words[mention.start : mention.end]
    }
    letters = list(analysis.text)
    for word in words:
        text, lower = word.text, word.text.lower()
        is_acronym = text.isupper() and len(text) > 1 and not shouted
        if word.start in named or is_acronym or len(lower) != len(text):
            continue
        is_plain = lower in FUNCTION_WORDS or is_common(text)
        is_plain |= is_listed(lower) and lexicon().get(text.title()) != "NNP"
        spelled = lower if is_plain and word is not words[0] else text.title() if shouted else text
        if len(spelled) == len(text):
            letters[word.start : word.end] = spelled
    return None if (plain := "".join(letters)) == analysis.text else plain


def without_false_names(analysis: Analysis) -> Analysis:
    """The analysis with a common noun for each name that has no capital of its own."""
    words = list(analysis.words)
    is_cased = any(word.text[0].isupper() for word in words)
    mentions: list[Mention] = []
    for mention in analysis.mentions:
        own = range(mention.start, mention.end)
        is_name = mention.form == "name" and mention.type not in ("time", "quantity")
        if is_name and is_cased and _is_common(words, own, mention.type):
            head = next(at for at in reversed(own) if words[at].head not in own)
            for at in own:
                words[at] = _lowered(words[at])
            if words[head].universal == "NOUN":
                type_ = mention.type if mention.type in _AGENTS else "abstract"
                mentions.append(Mention(head, head + 1, "thing", type_))
        else:
            mentions.append(mention)
    named = {at for m in mentions if m.form == "name" for at in range(m.start, m.end)}
    for at, word in enumerate(words):
        if at not in named and _opens(words, at) and is_common(word.text) and word.text.istitle():
            follows = words[at + 1 : at + 2]
            if not (follows and follows[0].text[0].isupper()) and not _is_bare(words, at):
                words[at] = _lowered(word)
    return replace(analysis, words=tuple(words), mentions=tuple(mentions))


def missed_names(analysis: Analysis) -> Iterator[Mention]:
    """Runs of capitals inside a sentence of small letters, and acronyms that look like pronouns."""
    words = analysis.words
    if not any(word.text.islower() and word.universal in ("VERB", "AUX") for word in words):
        return
    people = {m.start for m in analysis.mentions if m.form == "thing" and m.type == "person"}

    def is_capital(at: int) -> bool:
        is_content = words[at].universal in ("NOUN", "PROPN", "ADJ")
        return is_content and words[at].text[0].isupper() and not _opens(words, at)

    for has_capitals, run in groupby(range(len(words)), is_capital):
        own = list(run)
        last = words[own[-1]]
        if has_capitals and last.universal != "ADJ" and people.isdisjoint(own):
            is_known = last.tag == "NNS" and lexicon().get(last.text) == "NNP"
            if len(own) > 1 or is_known:
                yield Mention(own[0], own[-1] + 1, "name", "other")
    for at, word in enumerate(words):
        if word.text in ACRONYMS:
            yield Mention(at, at + 1, "name", "place" if word.text == "US" else "organisation")


def as_name(word: Word) -> Word:
    return word._replace(universal="PROPN", tag="NNP") if word.text in ACRONYMS else word


def _lowered(word: Word) -> Word:
    if word.universal != "PROPN":
        return word
    is_plural = singular(word.text.lower()) != word.text.lower()
    return word._replace(universal="NOUN", tag="NNS" if is_plural else "NN")


def _opens(words: Sequence[Word], at: int) -> bool:
    return not at or words[at - 1].text in _OPENINGS


def _is_common(words: Sequence[Word], own: range, type_: str) -> bool:
    first, *rest = (words[at] for at in own)
    if any(word.text != word.text.lower() for word in rest):
        return False
    if first.text == first.text.lower():
        return first.text.isalpha() and all(w.universal != "PROPN" for w in (first, *rest))
    # A quotation mark may as well open a title.
    if (own.start and words[own.start - 1].text != ":") or not first.text.istitle():
        return False
    is_known_name = lexicon().get(first.text) == "NNP"
    if first.universal != "PROPN":
        is_plain = is_common(first.text) or (type_ == "other" and not rest)
        return is_plain and not is_known_name and not _is_bare(words, own.start)
    if rest or not is_common(first.text):
        return False
    is_plain = type_ == "other" and not is_known_name and not _is_bare(words, own.start)
    return is_plain or _is_plural_subject(words, own.start)


def _verb_tag(words: Sequence[Word], at: int) -> str | None:
    """The tag of the finite verb that a word is the subject of."""
    head = words[at].head
    if head is None or not words[at].dependency.startswith("nsubj"):
        return None
    verbs = [w for w in words if w.head == head and w.dependency in ("aux", "aux:pass", "cop")]
    verb = (verbs or [words[head]])[0]
    return {"was": "VBZ", "were": "VBP"}.get(verb.text.lower(), verb.tag)


def _is_plural_subject(words: Sequence[Word], at: int) -> bool:
    lower = words[at].text.lower()
    if singular(lower) == lower:
        return False
    is_known_name = lexicon().get(words[at].text) == "NNP"
    return _verb_tag(words, at) == "VBP" or (not is_known_name and _verb_tag(words, at) != "VBZ")


def _is_bare(words: Sequence[Word], at: int) -> bool:
    """Whether only a name could stand so: a plural with a singular verb, as in "Windows is"."""
    lower = words[at].text.lower()
    return singular(lower) != lower and _verb_tag(words, at) == "VBZ"
