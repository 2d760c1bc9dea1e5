"""The few facts about a word that the query learners and `ask` take from WordNet.

NLTK's reader takes seconds to load, and a query must not wait for it. WordNet's index files are
sorted and its entries are addressed by offset, so they are read here in place.
"""

import mmap
from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from cg_neo4j.progress import Progress, silent
from cg_neo4j.text import inflection, wordnet

_PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
#: A word's rarer senses lead to more wrong words than right ones.
_SENSES = 4


class NounSense(NamedTuple):
    """A noun's sense. `field` numbers its lexicographer file, such as people or places.

    `kinds` names it and then what it is a kind or an instance of, nearest first.
    """

    field: int
    is_name: bool
    kinds: tuple[str, ...]


def fetch(progress: Progress = silent) -> None:
    """Download WordNet now if it is missing, to show progress."""
    wordnet.unpacked(progress)


@lru_cache(maxsize=50_000)
def parts(word: str) -> str:
    """The parts of speech that a lower-case word may have, of "nvar"."""
    return "".join(part for part in _PARTS if _entry(word, part))


@lru_cache(maxsize=50_000)
def noun(phrase: str) -> NounSense | None:
    """The commonest sense of a lower-case noun, which may be plural and of several words."""
    entry = _entry(phrase, "n")
    return _sense(int(entry[-int(entry[2])])) if entry else None


@lru_cache(maxsize=50_000)
def related(word: str, part: str) -> dict[str, frozenset[str]]:
    """The words that a base form's commonest senses lead to, by WordNet's pointer symbols.

    "=" has its synonyms, "!" its opposites, "+" its derivations, "@" and "~" its wider and narrower
    terms.
    """
    line = _line(_file(f"index.{_PARTS[part]}"), f"{word.replace(' ', '_')} ".encode())
    entry = line.split() if line and word else []
    found: defaultdict[str, set[str]] = defaultdict(set)
    for offset in entry[-int(entry[2]) :][:_SENSES] if entry else ():
        words, pointers = _synset(part, int(offset))
        found["="].update(words)
        for symbol, target, its_part, ends in zip(*[iter(pointers)] * 4, strict=True):
            source, end = int(ends[:2], 16), int(ends[2:], 16)
            if symbol in "!+@~" and (symbol != "+" or words[source - 1] == word):
                others = _synset(its_part, int(target))[0]
                found[symbol].update(others[end - 1 : end] if symbol == "+" else others)
    return {symbol: frozenset(words) for symbol, words in found.items()}


def _synset(part: str, offset: int) -> tuple[list[str], list[str]]:
    """Its words, and four fields for each of its pointers."""
    data = _file(f"data.{_PARTS.get(part, 'adj')}")
    fields = data[offset : data.find(b"|", offset)].decode().split()
    end = 4 + 2 * int(fields[3], 16)
    words = [word.partition("(")[0].lower().replace("_", " ") for word in fields[4:end:2]]
    return words, fields[end + 1 : end + 1 + 4 * int(fields[end])]


@lru_cache(maxsize=50_000)
def _sense(offset: int) -> NounSense:
    data = _file("data.noun")
    fields = data[offset : data.find(b"|", offset)].decode().split()
    pointers = fields[5 + 2 * int(fields[3], 16) :]
    above = next((int(pointers[at + 1]) for at, p in enumerate(pointers) if p in ("@", "@i")), None)
    kinds = _sense(above).kinds if above else ()
    return NounSense(int(fields[1]), fields[4][0].isupper(), (fields[4].lower(), *kinds))


def _entry(phrase: str, part: str) -> list[bytes] | None:
    """The fields of the index line for a phrase, or for its base form."""
    first, space, last = phrase.rpartition(" ")
    base = {"n": inflection.singular, "v": inflection.infinitive}.get(part, str)(last)
    # An empty lemma would match the licence, whose lines open with a space.
    lemmas = (x.replace(" ", "_") for x in dict.fromkeys((first + space + base, phrase)) if x)
    lines = (_line(_file(f"index.{_PARTS[part]}"), f"{lemma} ".encode()) for lemma in lemmas)
    return next((line.split() for line in lines if line), None)


def _line(lines: mmap.mmap, opening: bytes) -> bytes | None:
    """The line with this opening, by binary search."""
    low, high = 0, len(lines)
    while low < high:
        start = lines.rfind(b"\n", 0, (low + high) // 2) + 1
        end = lines.find(b"\n", start) + 1 or len(lines)
        line = lines[start:end]
        if line.startswith(opening):
            return line
        low, high = (end, high) if line < opening else (low, start)
    return None


@cache
def _file(name: str) -> mmap.mmap:
    with (wordnet.unpacked(silent) / name).open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
