"""The phrases of a sentence that the base has a name for, but for case, accents and endings."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

from cg_neo4j.linking.forms import CLIPPED, fields_of, places_in, places_of, relations_of
from cg_neo4j.linking.lines import Tagged, Utterance, WordRange
from cg_neo4j.linking.names import folded, key_of
from cg_neo4j.linking.synonyms import synonyms_of
from cg_neo4j.linking.usual import meanings_of
from cg_neo4j.text.inflection import lemma, singulars
from cg_neo4j.text.vocabulary import is_common

#: Hardly any name has more words, and hardly any common noun or relation more than the second.
_LONGEST_NAME, _LONGEST_TERM = 12, 4
_LONGEST_ACRONYM = 6
_NOMINAL = ("NOUN", "PROPN", "X")


class Probe(NamedTuple):
    """A key under which a phrase is looked up. `way` is as in `matching.compare`."""

    key: str
    way: str = ""


def forms_of(phrase: str) -> Iterator[Probe]:
    """A name may lack its article, be an acronym, or name a place by its people."""
    words = folded(phrase)
    key = "".join(words)
    yield from map(Probe, (key, *singulars(key)))
    if not words:
        return
    yield from map(Probe, (f"the{key}", f"{key}s", "".join(CLIPPED.get(w, w) for w in words)))
    yield from (Probe(place, "styled") for place in places_in(words))
    yield from (Probe(other, "synonym") for other in (*synonyms_of(phrase), *meanings_of(phrase)))
    if len(words) <= 3:
        lead = key.removesuffix(words[-1])
        yield from (Probe(lead + place, "demonym") for place in places_of(words[-1]))
        yield Probe(f"{key}language", "language")
        yield from (Probe(f"{each}people", "people") for each in (key, *singulars(key)))
    is_acronym = phrase.isupper() or (phrase.islower() and len(key) < 5)
    if is_acronym and len(words) == 1 and 1 < len(key) <= _LONGEST_ACRONYM and key.isalpha():
        yield Probe(key, "initials")


def spotted(line: Utterance) -> Iterator[tuple[WordRange, Probe]]:
    """What to look up for each phrase. An entity's names in prose have their own forms."""
    for span in _spans(line):
        key = line.key(span)
        if line.query and (line.is_namelike(span.first) or places_of(key)):
            yield from ((span, form) for form in forms_of(line.phrase(span)))
        else:
            yield from ((span, Probe(form)) for form in (key, *singulars(key)))
        if line.query:
            yield from ((span, Probe(field, "field")) for field in fields_of(key))
            if span.first and line.words[span.first - 1].key == "the":
                yield span, Probe(f"the{key}")
    yield from _relations(line)


def is_free(line: Utterance, span: WordRange) -> bool:
    """Whether a phrase leaves whole the names that it touches, and is more than one of them."""
    touched = {line.covering[at] for at in range(*span) if at in line.covering}
    is_parted = len(touched) > 1 and not all(map(line.adjoins, range(span.first + 1, span.stop)))
    return not is_parted and all(span.covers(name) and span != name for name in touched)


def inner_names(line: Utterance) -> Iterator[WordRange]:
    """The phrases within prose's names that may be names too. Jack London holds no London."""
    for name, use in () if line.query or line.uncased else line.proper.items():
        if use.type != "person" and name.stop - name.first <= _LONGEST_NAME:
            ends = [at for at in range(*name) if _may_end_name(line.words[at])]
            spans = (WordRange(a, b + 1) for a, b in combinations_with_replacement(ends, 2))
            yield from (s for s in spans if s != name and not is_common(line.phrase(s)))


def _may_end_name(word: Tagged) -> bool:
    return word.text[0].isupper() and len(word.key) > 1 and not word.is_function


def _spans(line: Utterance) -> Iterator[WordRange]:
    """In prose, phrases that end in a noun or a name. In a query, any that may be a name."""
    words = line.words
    for first, opening in enumerate(words):
        if opening.is_function and opening.text.islower():
            continue
        is_titled = line.query or opening.text != opening.text.lower()
        plain = 0
        for last in range(first, min(first + _LONGEST_NAME, len(words))):
            end = words[last]
            is_name = end.capital or last in line.covering
            plain += not (is_name or (is_titled and end.is_function))
            if plain > _LONGEST_TERM:
                break
            if last > first and not line.query:
                is_parted = not line.adjoins(last) and not (is_titled and is_name)
                if is_parted or (end.tag in ("VBD", "VBP", "VBZ", "MD") and not is_name):
                    break
            if end.is_function:
                # Titles end in anything, as in "Catch Me If You Can".
                ends = last > first and (end.capital or (line.query and line.is_namelike(first)))
            else:
                ends = line.query or is_name or end.universal in _NOMINAL
            if ends:
                yield WordRange(first, last + 1)


def _relations(line: Utterance) -> Iterator[tuple[WordRange, Probe]]:
    words = line.words
    for at, word in enumerate(words):
        if word.capital or word.universal not in ("VERB", "NOUN", "ADJ"):
            continue
        own, is_verb = WordRange(at, at + 1), word.universal == "VERB"
        base = key_of(lemma(word.text, word.tag))
        yield own, Probe(word.key)
        yield from ((own, Probe(*pair)) for pair in relations_of(word.key, base, is_verb).items())
        # A property's name may take in the words around its verb, as "is part of" does.
        if line.adjoins(at + 1) and words[at + 1].universal == "ADP":
            yield WordRange(at, at + 2), Probe(line.key(WordRange(at, at + 2)))
            if line.adjoins(at) and words[at - 1].universal == "AUX":
                yield WordRange(at - 1, at + 2), Probe(line.key(WordRange(at - 1, at + 2)))
