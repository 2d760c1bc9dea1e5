"""Words as the full-text index of passages holds them.

They are made here and not by one of Lucene's analysers, so that a passage can be scored outside
the index, and so that no word holds a character of Lucene's syntax that quotes do not disarm.
"""

import re
from functools import lru_cache

from Stemmer import Stemmer

from cg_neo4j.entities.keys import folded
from cg_neo4j.text import closed
from cg_neo4j.text.inflection import infinitive, is_verb, listed, singular

_LONGEST = 64
"""Lucene would cut a word of more than 255 characters in two."""
_WORD = re.compile(
    r"\d{1,3}(?:,\d{3})+(?:\.\d+)?\b|\d+(?:\.\d+)+"  # 1,250 and 5.26
    r"|(?:[^\W\d_]\.){2,}"  # U.S.
    r"|[^\W\d_](?:\+\+|#)"  # C++
    r"|[^\W_]+(?:[-‐‑'’][^\W_]+)*"
)
_CLITIC = re.compile(r"'(?:s|d|m|ll|re|ve)$")
_FUNCTION_WORDS = (
    closed.AUXILIARIES
    | closed.PREPOSITIONS
    | closed.CONJUNCTIONS
    | closed.DETERMINERS
    | closed.PRONOUNS
    | closed.RELATIVES
    | listed("when why how if not")
)


def stems(text: str) -> list[str]:
    """Without case, accents or endings. "Wi-Fi" gives its parts and then "wifi"."""
    return [stem for word in _WORD.findall(text) for stem in _stems(word)]


def keywords(query: str) -> list[str]:
    """The different stems of a query, less its function words unless it has no others.

    A capital inside a query that is not all in capitals marks a name, such as "US" or "May".
    """
    words = _WORD.findall(query)
    has_case = any(word.islower() for word in words)
    kept = [
        word
        for at, word in enumerate(words)
        if _CLITIC.sub("", folded(word)) not in _FUNCTION_WORDS
        or word in closed.ACRONYMS
        or (has_case and at and len(word) > 1 and word.istitle())
    ]
    return list(dict.fromkeys(stem for word in kept or words for stem in _stems(word)))


@lru_cache(maxsize=50_000)
def _stems(word: str) -> tuple[str, ...]:
    plain = _CLITIC.sub("", folded(word))
    plain = re.sub(r"[,']" if plain[:1].isdigit() else r"[.']", "", plain)
    parts = re.findall(r"[\w.+#]+", plain)
    # A stemmer must not be shared between threads, and making one costs less than a lock.
    stemmer = Stemmer("english", 0)
    wholes = [*parts, "".join(parts)] if len(parts) > 1 else parts
    return tuple(stemmer.stemWord(_base(whole[:_LONGEST])) for whole in wholes)


def _base(word: str) -> str:
    """A stemmer knows no irregular forms, such as "wrote" and "mice"."""
    return infinitive(word) if is_verb(word) else singular(word) or word
