"""Mending the mistyped words of a question, where the base's own words show what was meant."""

from collections.abc import Iterator, Set
from string import ascii_lowercase

from cg_neo4j.search import vocabulary
from cg_neo4j.search.question import Word, Words
from cg_neo4j.search.wording import lemmas
from cg_neo4j.text import wordnet
from cg_neo4j.text.filing import FILED_UNDER
from cg_neo4j.text.vocabulary import lexicon

_LENGTHS = range(5, 25)
_LISTED = {*FILED_UNDER, *vocabulary.CLASSES, *vocabulary.LIGHT}


def mended(words: Words, known: Set[str]) -> Words:
    """The words, with each that is no word as a `known` one that is a single slip away.

    Their `text` stays as it was typed.
    """
    return tuple(_mended(word, known) for word in words)


def _mended(word: Word, known: Set[str]) -> Word:
    key, listed = word.key, lexicon()
    if word.is_name or len(key) not in _LENGTHS or key in listed or key in known:
        return word
    if key.title() in listed or wordnet.base_forms(key):
        return word
    for other in filter(listed.__contains__, _slips(key)):
        meant = word._replace(key=other, tag=listed[other])
        if meant.is_function or any(form in known or form in _LISTED for form in lemmas(other)):
            return meant
    return word


def _slips(word: str) -> Iterator[str]:
    """The spellings with two letters swapped, or one added, dropped or changed, after the first."""
    halves = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]
    yield from (a + b[1::-1] + b[2:] for a, b in halves)
    yield from (a + letter + b for a, b in halves for letter in ascii_lowercase)
    yield from (a + b[1:] for a, b in halves)
    yield from (a + letter + b[1:] for a, b in halves for letter in ascii_lowercase)
