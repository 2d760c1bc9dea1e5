"""Stop words and stems (section 4.2)."""

from functools import cache, lru_cache
from typing import Any

from cg_neo4j.subnets.query import Query

_FUNCTION_WORDS = """
    about above after again against all also am and any are as at be because been before being
    below between both but by can could did do does doing down during each few for from had has
    have having he her here hers him his how i i'd i'm i've if in into is it its many me more most
    much my no nor not of off on once only or other our out over own same she should so some such
    than that their them then there these they this those through to too under until up very was
    we were what when where which while who whom whose why will with would you your
"""
STOP_WORDS = frozenset(_FUNCTION_WORDS.split())


def content_words(query: Query) -> list[int]:
    """The positions of the words that are not stop words."""
    return [
        at
        for at, token in enumerate(query.tokens)
        if token.is_word and query.words[at] not in STOP_WORDS
    ]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return str(_stemmer().stem(word))


@cache
def _stemmer() -> Any:
    from nltk.stem.porter import PorterStemmer

    return PorterStemmer()
