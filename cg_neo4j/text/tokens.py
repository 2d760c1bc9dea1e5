"""Words and the tokens that are set aside (section 2.2 of the 2018 paper)."""

import hashlib
import re
from typing import NamedTuple

from cg_neo4j.errors import InputError

MAX_WORDS = 500
MAX_CHARACTERS = 8_000
ARTICLES = frozenset({"a", "an", "the"})

_MARKS = r"""!"'(),.:;?\[\]{}<>*_`|~^=\\/«»‘’‚“”„…–—―•·¡¿\-"""
# A word may hold single marks ("U.S.-made", "3,000", "don't"), but not at its start or end.
_JOINERS = r"""(?:\.-|://|[.'’/_=@:?\\\-]|(?<=\d)[,–](?=\d))"""
_TOKEN = re.compile(
    rf"""(?P<plain>(?![Aa]\s|[Aa][Nn]\s|[Tt][Hh][Ee]\s)[A-Za-z]+(?=\s))  # most words, quickly
      | (?P<bracket>-[LR][RSC]B-)
      | (?P<word>
          (?:[^\W\d_]\.){{2,}}(?![\w\-])                     # initials: U.S.
        | (?:Mr|Mrs|Ms|Dr|Prof|St|Jr|Sr|Inc|Ltd|Corp|Co|Fig|Mt|Gen|Sen|Rep|Gov|vs)\.(?=[\s,])
        | (?<!\S)[A-HJ-Z]\.(?=\s\w)                          # one initial: E. coli
        | (?<!\S)['’](?:s|re|ve|ll|d|m)\b(?!['’])            # a clitic typed apart
        | (?:(?<!\S)[-.](?=\d))?[^\s{_MARKS}]+(?:{_JOINERS}[^\s{_MARKS}]+)*
        )
      | (?P<mark>\S)(?P=mark)*""",
    re.VERBOSE,
)
_OPENERS = frozenset(".:;!?\"“‘'`([–—")


class Token(NamedTuple):
    """A stretch of a text. Articles and punctuation are tokens, but not words."""

    text: str
    start: int
    end: int
    is_word: bool


def tokenize(text: str) -> tuple[Token, ...]:
    """Cut a text into tokens that cover all of it but the white space.

    Possessives and contractions stay whole. A capital "A" inside a sentence, as in "vitamin A",
    is a word.
    """
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text):
        piece, is_word = match[0], True
        if match.lastgroup != "plain":
            is_word = match.lastgroup == "word"
            if piece.lower() in ARTICLES:
                is_word = piece == "A" and bool(tokens) and tokens[-1].text[-1] not in _OPENERS
        tokens.append(tuple.__new__(Token, (piece, match.start(), match.end(), is_word)))
    return tuple(tokens)


def check_sentence(text: str) -> None:
    """Refuse a text that is too long to parse or to learn from, or that is not valid Unicode."""
    remedy = "Split it into shorter sentences."
    if len(text) > MAX_CHARACTERS:
        message = f"the sentence has {len(text):,} characters, over the limit of {MAX_CHARACTERS:,}"
        raise InputError(message, remedy=remedy)
    if len(text) > MAX_WORDS:
        count = max(len(text.split()), sum(token.is_word for token in tokenize(text)))
        if count > MAX_WORDS:
            message = f"the sentence has {count:,} words, over the limit of {MAX_WORDS}"
            raise InputError(message, remedy=remedy)
    if re.search("[\ud800-\udfff]", text):
        raise InputError("the sentence is not valid Unicode", remedy="Save it as UTF-8.")


def sentence_key(text: str) -> str:
    """Identify a sentence, whatever its white space and its closing stop."""
    return digest(" ".join(text.split()).rstrip(" .!?"))


def digest(*parts: str) -> str:
    """A stable id of 96 bits for a sequence of strings."""
    joined = "".join(f"{len(part)}:{part}" for part in parts)
    return hashlib.blake2b(joined.encode(errors="surrogatepass"), digest_size=12).hexdigest()
