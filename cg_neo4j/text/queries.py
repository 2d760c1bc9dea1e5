"""The limits on a query."""

import re

from cg_neo4j.errors import InputError
from cg_neo4j.text.tokens import tokenize

MAX_WORDS = 100
MAX_TOKENS = 300
MAX_CHARACTERS = 4_000


def check_query(text: str) -> None:
    """Refuse a query that is too long to parse or to learn from, or that is not valid Unicode."""
    _check_count(len(text.split()), MAX_WORDS, "words")
    _check_count(len(text), MAX_CHARACTERS, "characters")
    tokens = tokenize(text)
    _check_count(sum(token.is_word for token in tokens), MAX_WORDS, "words")
    _check_count(len(tokens), MAX_TOKENS, "words and marks")
    if re.search("[\ud800-\udfff]", text):
        raise InputError("the query is not valid Unicode", remedy="Save it as UTF-8.")


def check_example(text: str) -> None:
    """Refuse what `check_query` does, and a blank query, which can teach nothing."""
    check_query(text)
    if not text.strip():
        raise InputError("the example has no text")


def _check_count(count: int, limit: int, noun: str) -> None:
    if count > limit:
        message = f"the query has {count:,} {noun}, over the limit of {limit:,}"
        raise InputError(message, remedy="Ask one thing at a time.")
