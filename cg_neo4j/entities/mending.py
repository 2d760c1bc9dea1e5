"""The reader's analyses, with their mentions put right where spelling and grammar know better."""

from collections.abc import Sequence
from dataclasses import replace

from cg_neo4j.entities import capitals, measuring
from cg_neo4j.entities.classes import ORGANISATIONS, PEOPLE, PRONOUNS
from cg_neo4j.reader import Analysis, Mention, Word, analyse
from cg_neo4j.text.vocabulary import is_common

_MEASURES = ("time", "quantity")
_JOINING = ("of", "and", "the", "&")
_PAIRS = {")": "(", "]": "[", "”": "“"}
_EDGES = frozenset(',;:"“”‘’()[]-–—/') | {"'s", "’s"}


def analysed(sentences: Sequence[str], *, fast: bool = False) -> list[Analysis]:
    """As `reader.analyse`, with the mentions that statements and entities are both made of.

    A capital that only opens a sentence or belongs to a headline makes no name. A name has no
    honorific, a quantity has its unit, "last year" is a time, and each pronoun is a mention.
    """
    analyses = capitals.with_headlines_read(analyse(sentences, fast=fast), fast)
    return [_mended(capitals.without_false_names(each)) for each in analyses]


def _mended(analysis: Analysis) -> Analysis:
    words = [_untitled(word, at) for at, word in enumerate(analysis.words)]
    said = [word.text.lower() for word in words]
    names = [mention for mention in analysis.mentions if mention.form == "name"]
    measures = [_trimmed(words, said, m) for m in names if m.type in _MEASURES]
    names = [
        _whole(words, said, m)
        for m in names
        if m.type not in _MEASURES and not all(map(measuring.is_day, words[m.start : m.end]))
    ]
    # Where two overlap, the earlier in this list stays.
    wanted = [_trimmed(words, said, name) for name in _rejoined(said, names)]
    wanted += measuring.wanted(analysis, said, [each for each in measures if each.start < each.end])
    wanted += capitals.missed_names(analysis)
    wanted += [mention for mention in analysis.mentions if mention.form != "name"]
    wanted += [
        Mention(at, at + 1, "pronoun", "object" if PRONOUNS[word] == "neuter" else "person")
        for at, word in enumerate(said)
        if word in PRONOUNS and words[at].universal == "PRON"
    ]
    taken: set[int] = set()
    kept = []
    for mention in wanted:
        if (own := range(mention.start, mention.end)) and taken.isdisjoint(own):
            taken.update(own)
            kept.append(mention)
            if mention.form == "name":
                words[mention.start] = capitals.as_name(words[mention.start])
    named = {at for each in kept if each.form == "name" for at in range(each.start, each.end)}
    words = [
        word._replace(universal="NOUN", tag="NN")
        if at not in named and _is_office(words, at)
        else word
        for at, word in enumerate(words)
    ]
    return replace(analysis, words=tuple(words), mentions=tuple(sorted(kept)))


def _is_office(words: Sequence[Word], at: int) -> bool:
    """Whether a proper noun is a word of a title, such as "Vice President" before a name."""
    word = words[at]
    if word.dependency == "compound" and word.head is not None and is_common(word.text):
        return word.universal == "PROPN" and words[word.head].dependency == "nmod:desc"
    return word.universal == "PROPN" and word.dependency == "nmod:desc"


def _untitled(word: Word, at: int) -> Word:
    """The "Mr" of "Mr Byrne" is no proper noun."""
    is_title = word.text.istitle() and word.text.lower().rstrip(".") in PEOPLE.honorifics
    return word._replace(universal="NOUN", tag="NN") if is_title and (word.head or 0) > at else word


def _trimmed(words: Sequence[Word], said: list[str], name: Mention) -> Mention:
    start, end = name.start, name.end
    while start < end and (
        said[start] in _EDGES
        or (name.type == "person" and said[start].rstrip(".") in (*PEOPLE.honorifics, ""))
    ):
        start += 1
    if "(" in said[start:end] and ")" not in said[start:end]:
        end = said.index("(", start)
    while start < end and (last := said[end - 1]) in _EDGES:
        if _PAIRS.get(last) in said[start:end] or (last[-1] == "s" and name.type != "person"):
            break
        end -= 1
    while (
        start < end
        and words[end - 1].text.islower()
        and words[end - 1].universal in ("ADP", "DET", "CCONJ")
    ):
        end -= 1
    if end == len(words) and said[end - 1] == ".":
        end -= 1
    if all(_is_empty(word) for word in words[start:end]):
        end = start
    return name._replace(start=start, end=end)


def _is_empty(word: Word) -> bool:
    """Whether a word cannot be a name by itself."""
    if word.text.istitle() and word.text.lower().rstrip(".") in PEOPLE.honorifics:
        return True
    is_acronym = word.text.isupper() and len(word.text) > 1
    return word.universal in ("PRON", "DET", "ADP", "CCONJ", "PUNCT") and not is_acronym


def _whole(words: Sequence[Word], said: list[str], name: Mention) -> Mention:
    """A name with the legal form after it, and with the noun that it and a capital are part of."""
    end = name.end
    if end < len(words) and words[end - 1].head == end and words[end].text.istitle():
        is_noun = words[end].universal == "NOUN" and words[end - 1].dependency == "compound"
        end += is_noun and name.type == "other"
    after = end + (said[end : end + 1] == [","])
    if after < len(said) and said[after].rstrip(".") in ORGANISATIONS.legal:
        return name._replace(end=after + 1, type="organisation")
    return name._replace(end=end)


def _rejoined(said: list[str], names: list[Mention]) -> list[Mention]:
    """ "Gulf of" is one name with the name straight after it, and otherwise loses its "of"."""
    found: list[Mention] = []
    for name in sorted(names):
        middle = (name.start + name.end) // 2
        if found and found[-1].end == name.start and said[name.start - 1] in _JOINING:
            found[-1] = found[-1]._replace(end=name.end)
        elif middle > name.start + 1 and said[name.start : middle] == said[middle : name.end]:
            # A heading has run into the first sentence.
            found += [name._replace(end=middle), name._replace(start=middle)]
        else:
            found.append(name)
    return [
        name._replace(end=name.end - (said[name.end - 1] in _JOINING and name.end > name.start + 1))
        for name in found
    ]
