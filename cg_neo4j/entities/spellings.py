"""What the spelling of two names, and the words between them, say of their being one."""

import re
from collections.abc import Iterator

from cg_neo4j.entities.classes import NAMES, ORGANISATIONS, PEOPLE
from cg_neo4j.entities.genders import title_of
from cg_neo4j.entities.keys import JOINTS
from cg_neo4j.entities.occurrences import Occurrence
from cg_neo4j.entities.referents import Referent
from cg_neo4j.text.vocabulary import lexicon

_FORMS = (*ORGANISATIONS.legal, *ORGANISATIONS.forms)


def shortens(names: list[Occurrence], type_: str, referent: Referent) -> bool:
    """Whether spelling alone shows that names of one key are short for the referent's."""
    name, first = names[0], referent.names[0]
    short, full = name.key.split(), first.key.split()
    if name.key in initials(first) and name.text.removeprefix("the ")[:2].rstrip(".").isupper():
        # The UK is not the University of Kentucky.
        return type_ == referent.type or not {"place", "person"} & {referent.type, type_}
    if referent.type == "person":
        is_whole = len(short) == 1 or short[-1] in full[-2:] or short[0] == full[0]
        is_part = is_whole and _is_within(short, full) and not _is_placed(short, full)
        return type_ == "person" and is_part
    if referent.type != "organisation" or short != full[: len(short)]:
        return False
    # The reader may take "Lumo" for a person, but Bell may well have founded Bell Labs.
    if type_ == "person" and any(title_of(n) or n.sentence is first.sentence for n in names):
        return False
    rest = full[len(short) :]
    # One word may be a firm that was taken for a person, but Ada Byrne is not her foundation.
    is_firm = type_ in ("organisation", "other") or (type_ == "person" and len(short) == 1)
    is_noun = is_firm and name.word.universal != "ADJ"
    return all(word in _FORMS for word in rest) or (is_noun and rest[0] not in JOINTS)


def is_surname_of(names: list[Occurrence], referent: Referent) -> bool:
    """Whether a surname that recurs ends a full name which the reader took for no person's."""
    short, first = names[0].key.split(), referent.names[0]
    given = first.key.split()[: -len(short)]
    is_end = given + short == first.key.split() and referent.type in ("place", "other")
    return is_end and len(names) > 1 and bool(given) and not any(w in lexicon() for w in given)


def may_shorten(name: Occurrence, type_: str, referent: Referent) -> bool:
    """Whether a name is some of the words of the referent's, or has a clipped given name."""
    short, full = name.key.split(), referent.names[0].key.split()
    if type_ != referent.type or _figures(short) - _figures(full):
        return False
    if type_ == "person":
        return len(short) > 1 and short[-1] == full[-1] and full[0].startswith(short[0])
    if type_ == "place":
        # "The Gulf" may be the Gulf of Riga, but York is not New York, nor Cork its harbour.
        is_definite = name.before() == ["the"] and name.word.universal != "ADJ"
        return is_definite and short in (full[-1:], full[: len(short)])
    return _is_within(short, full) and not _is_placed(short, full)


def initials(name: Occurrence) -> Iterator[str]:
    """The keys of the acronyms that a name may have."""
    words = name.key.split()
    main = [word for word in words if word not in JOINTS and word not in ("the", "&")]
    for own in (words, main, [word for word in main if word not in _FORMS]):
        if len(own) > 1:
            yield "".join(word[0] for word in own)


def other_name(name: Occurrence) -> Occurrence | None:
    """The name that this one is given as another name for, in brackets or by "known as"."""
    sentence, start, end = name.sentence, name.mention.start, name.mention.end
    opening = start - 1 - (name.before() in (["the"], ["or"]))
    if opening > 0 and sentence.said[opening] == "(" and sentence.said[end : end + 1] == [")"]:
        first = sentence.covering[opening - 1]
        if first and (_spells(name, first) or _spells(first, name)):
            return first
    if (verb := name.word.head) is None:
        return None
    word = sentence.words[verb]
    is_given = name.word.dependency in ("xcomp", "obj") or name.has("case", "as")
    if word.tag != "VBN" or not is_given:
        return None
    is_born = sentence.said[verb] == "born" and name.type == "person"
    if is_born or word.lemma in NAMES.naming:
        bearers = (
            [word.head]
            if word.dependency == "acl"
            else sentence.under(verb, "nsubj:pass") * is_born
        )
        first = next((sentence.covering[at] for at in bearers if at is not None), None)
        # "Paris, known as the City of Light" is one thing, and "Ada, known as a Liberal" two.
        return None if name.has("det", "a", "an") else first
    return None


def _spells(short: Occurrence, full: Occurrence) -> bool:
    """Whether the letters of an abbreviation come in that order in a name."""
    letters, rest = re.sub(r"\W", "", short.key), iter(full.key)
    is_short = " " not in short.key and sum(map(str.isupper, short.text)) > 1
    return is_short and letters[:1] == full.key[:1] and all(letter in rest for letter in letters)


def _figures(words: list[str]) -> set[str]:
    return {word for word in words if re.fullmatch(r"\d+|[ivx]+", word) or word in PEOPLE.suffixes}


def _is_within(short: list[str], full: list[str]) -> bool:
    """Whether the words come in this order in the full name, where an initial stands for a word."""
    rest = iter(full)
    return all(
        any(w == o or (w[0] == o[0] and 1 in (len(w), len(o)) and len(short) > 1) for o in rest)
        for w in short
    )


def _is_placed(short: list[str], full: list[str]) -> bool:
    """Whether the short name is what the full one is named after: "Cork" in "Bank of Cork"."""
    start = full.index(short[0]) if short[0] in full else 0
    return bool(start) and not JOINTS.isdisjoint(full[:start])
