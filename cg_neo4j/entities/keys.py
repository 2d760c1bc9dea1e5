"""The keys under which phrases are shared. None of them depends on letter case or accents."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from cg_neo4j.text import closed
from cg_neo4j.text.inflection import listed, singular
from cg_neo4j.text.tokens import ARTICLES, digest

MAX_KEY = 400
"""A longer key is cut, and ends with a digest of the whole: Neo4j cannot index long strings."""

_WORD = re.compile(r"""(?:[^\s!"(),.:;?\[\]{}<>`«»“”„…–—-]|(?<=\w)[.:-](?=\w)|(?<=\d),(?=\d))+""")
# In other scripts a mark makes another letter.
_ACCENTS = re.compile(r"(?<=[a-zα-ω])[\u0300-\u036f]+")
_LETTERS = str.maketrans(
    dict(zip("øłđðħı’‘", "olddhi''", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)
_PLAIN = re.compile(r"[A-Za-z0-9 ]+")
_INITIALS = re.compile(r"(?:[^\W\d_]\.)+[^\W\d_]")
_CLITIC = re.compile(r"(?<=\w)'(?:s|re|ve|ll|d|m)$")
JOINTS = (closed.PREPOSITIONS - {"past", "opposite", "like", "near"}) | {"and", "or"}
_COMPANY_FORMS = listed("inc ltd corp co plc llc gmbh jr sr")
_PLURAL_NAMES = ("united states", "united nations", "united arab emirates")
_AFTER_THE = listed("one ones other others former latter same")
_PRONOUN_PHRASES = frozenset({"no one", "each other", "one another"})


def folded(text: str) -> str:
    """In lower case, with straight apostrophes and with no accent on a Latin or Greek letter."""
    if text.isascii():
        return text.lower()
    apart = unicodedata.normalize("NFKD", unicodedata.normalize("NFKC", text).casefold())
    return unicodedata.normalize("NFC", _ACCENTS.sub("", apart.translate(_LETTERS)))


def words_of(phrase: str) -> list[str]:
    """The folded words of a phrase, without its punctuation."""
    found: list[str] = []
    for word in _WORD.findall(folded(phrase)):
        # "long-term" is "long term", but "out-of-date" holds no preposition.
        parts = word.split("-")
        found += parts if JOINTS.isdisjoint(parts) else [word]
    return found


def _bare_words(phrase: str, *, is_name: bool = False) -> list[str]:
    """The words without possessive endings, and initials without their stops."""
    if _PLAIN.fullmatch(phrase):
        return phrase.lower().split()
    found = []
    for word in words_of(phrase):
        bare = _CLITIC.sub("", word).strip("'")
        if _INITIALS.fullmatch(bare):
            found.append(bare.replace(".", ""))
        elif bare and word != "'s":
            is_owner = word.endswith(("'", "'s")) and not is_name
            found.append(singular(bare) if is_owner else bare)
    return found


@lru_cache(maxsize=1)
def _noun_words(phrase: str) -> Sequence[str]:
    """The words of a phrase's key. Its head is asked for next, hence the cache."""
    found = _bare_words(phrase)
    kept: list[str] = []
    for at, word in enumerate(found):
        last = at + 1 == len(found)
        # The "a" of "vitamin a" is no article.
        if word in ARTICLES and not last and (not kept or kept[-1] in JOINTS):
            continue
        is_head = last or found[at + 1] in JOINTS
        bare = singular(word) if is_head else word
        is_name = bare != word and " ".join([*kept[-2:], word]).endswith(_PLURAL_NAMES)
        kept.append(word if is_name else bare)
    return kept


def bounded(key: str) -> str:
    """A key of at most `MAX_KEY` characters."""
    return key if len(key) <= MAX_KEY else f"{key[: MAX_KEY - 25]} {digest(key)}"


@lru_cache(maxsize=25_000)
def term_key(phrase: str) -> str:
    """A noun phrase without case, articles, punctuation, or possessive and plural endings."""
    return bounded(" ".join(_noun_words(phrase)) or phrase.strip().casefold())


@lru_cache(maxsize=25_000)
def name_key(name: str) -> str:
    """As `term_key`, but a name keeps its plural ending and its inner articles."""
    found = _bare_words(name, is_name=True)
    return bounded(" ".join(found[found[:1] == ["the"] :]) or name.strip().casefold())


@lru_cache(maxsize=25_000)
def head_key(phrase: str) -> str:
    """The key of the noun that a phrase narrows: "cancer" for "rare cancers of the skin"."""
    found = _noun_words(phrase)
    end = next((at for at, word in enumerate(found) if at and word in JOINTS), len(found))
    for word in reversed(found[:end]):
        if len(word) > 1 and not word[0].isdigit() and word not in _COMPANY_FORMS:
            return bounded(singular(word))
    return term_key(phrase)


@lru_cache(maxsize=25_000)
def is_pronoun(phrase: str) -> bool:
    """Whether a phrase only points at something, as "they", "all of us" and "there" do.

    Capitals tell "US", "IT" and "WHO" from the pronouns, and an article tells "the mine".
    """
    found = [_CLITIC.sub("", word) for word in words_of(phrase)]
    if not found or phrase.strip() in closed.ACRONYMS:
        return False
    if " ".join(found) in _PRONOUN_PHRASES or (
        found[0] == "the" and " ".join(found[1:]) in _AFTER_THE
    ):
        return True
    if found[0] in closed.POSSESSIVES and found[1:] == ["mine"]:
        return False
    return found[0] in closed.PRONOUNS and closed.PRONOUNS.issuperset(set(found) - {"of", "else"})
