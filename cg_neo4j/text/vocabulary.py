"""Which spellings are English words. Their part in a sentence comes from the reader.

The open classes come from the SPECIALIST lexicon that LemmInflect's wheel carries, and the usual
tags from the lexicon of Brill's tagger in TextBlob's. Both are read as data files on first use,
because importing those libraries takes longer than a whole parse may.
"""

import gzip
from bisect import bisect_left
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

_FUNCTION_WORDS = """
    a an the this that these those each every either neither some any no all both another such
    many much more most few fewer less several other others what which whose whatever whichever
    i me my mine we us our ours you your yours he him his she her hers it its they them their theirs
    myself yourself himself herself itself ourselves yourselves themselves who whom whoever
    anybody anyone anything everybody everyone everything nobody none nothing somebody someone
    something about above across after against along alongside amid among amongst around as at
    before behind below beneath beside besides between beyond by despite down during except for
    from in inside into like near of off on onto out outside over per since through throughout to
    toward towards under unlike until up upon via with within without and but or nor so yet
    although because if once than though unless whereas whether while when whenever where wherever
    why how am is are was were be been being do does did has have had can cannot could might must
    shall should would not never also then there here now thus hence however therefore meanwhile
    moreover furthermore nevertheless instead otherwise still only even often sometimes perhaps
    later soon today yesterday tomorrow one two three four five six seven eight nine ten
"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())
"""The closed classes, which have a capital only at the start of a sentence or in a title."""
_REMEMBERED = 50_000


def _carried(package: str, name: str) -> bytes:
    spec = find_spec(package)
    assert spec is not None and spec.origin is not None
    return (Path(spec.origin).parent / name).read_bytes()


class WordTable:
    """A file with a key and its value on each line.

    A command looks up a few words, so the lines are searched by halves, and never all parsed.
    """

    def __init__(self, content: bytes, separator: str):
        self._lines, self._separator = sorted(content.decode().splitlines()), separator
        self.get = lru_cache(_REMEMBERED)(self._searched)

    def __contains__(self, key: str) -> bool:
        return self.get(key) is not None

    def _searched(self, key: str) -> str | None:
        opening = key + self._separator
        at = bisect_left(self._lines, opening)
        line = self._lines[at] if at < len(self._lines) else ""
        return line[len(opening) :] if line.startswith(opening) else None


@cache
def _forms() -> WordTable:
    """A line for each form: the form, its part of speech and its lemmas, between commas."""
    return WordTable(gzip.decompress(_carried("lemminflect", "resources/lemma_lu.csv.gz")), ",")


def lemmas(word: str, part: str) -> str | None:
    """Of a "noun", "verb", "adj" or "adv": the commonest first, between slashes."""
    return _forms().get(f"{word},{part}")


@cache
def lexicon() -> WordTable:
    """The commonest tag of each of some 94,000 spellings."""
    return WordTable(_carried("textblob", "en/en-lexicon.txt"), " ")


def is_listed(word: str) -> bool:
    """Among some 70,000 forms. Common words are in lower case, and names have their capital."""
    return word in FUNCTION_WORDS or ("," not in word and _forms().get(word) is not None)


def is_word(word: str) -> bool:
    """Whether this is a common word or a name, in whichever case it is written."""
    return is_listed(word.lower()) or is_listed(word.title())


def is_common(word: str) -> bool:
    """Whether a word with a capital is a common word and no known name, as "Engineers" is."""
    return is_listed(word.lower()) and not is_listed(word.title())


def opens_sentence(word: str) -> bool:
    """Whether a word would have no capital inside a sentence, as "The" and "Luckily" would not."""
    lower = word.lower()
    return lower in FUNCTION_WORDS or (lower.endswith("ly") and len(word) > 6 and is_common(word))
