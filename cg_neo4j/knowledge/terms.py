"""The keys under which phrases are shared. None of them depends on letter case."""

import re
import unicodedata
from functools import lru_cache

from cg_neo4j.knowledge import words
from cg_neo4j.knowledge.words import listed
from cg_neo4j.text.inflection import infinitive, is_verb, singular
from cg_neo4j.text.tags import word_tag
from cg_neo4j.text.tokens import ARTICLES, digest

MAX_KEY = 400
"""A longer key is cut, and ends with a digest of the whole: Neo4j cannot index long strings."""

_WORD = re.compile(r"""(?:[^\s!"(),.:;?\[\]{}<>`«»“”„…–—-]|(?<=\w)[.:](?=\w)|(?<=\d),(?=\d))+""")
_INITIALS = re.compile(r"(?:[^\W\d_]\.)+[^\W\d_]")
_CLITIC = re.compile(r"(?<=\w)'(?:s|re|ve|ll|d|m)$")
_JOINTS = (words.PREPOSITIONS - {"past", "opposite", "like", "near"}) | {"and", "or"}
_COMPANY_FORMS = listed("inc ltd corp co plc llc gmbh jr sr")
_PLURAL_NAMES = ("united states", "united nations", "united arab emirates")
_PRONOUN_PHRASES = frozenset({"no one", "each other", "one another"})
# These say whether or how surely the next verb holds, which the flags record, and nothing more.
_RAISING = listed(
    "fail seem appear tend happen manage have ought likely unlikely able unable going thought "
    "believed said expected known reported alleged rumoured rumored supposed shown found"
)


def _words(phrase: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", phrase).casefold().replace("’", "'").replace("‘", "'")
    return _WORD.findall(plain)


def _noun_words(phrase: str) -> list[str]:
    """The words of a phrase's key."""
    found = [_CLITIC.sub("", word).strip("'") for word in _words(phrase) if word != "'s"]
    found = [w.replace(".", "") if _INITIALS.fullmatch(w) else w for w in found if w]
    kept: list[str] = []
    for at, word in enumerate(found):
        last = at + 1 == len(found)
        # The "a" of "vitamin a" is no article.
        if word in ARTICLES and not last and (not kept or kept[-1] in _JOINTS):
            continue
        is_head = last or found[at + 1] in _JOINTS
        if is_head and not " ".join([*kept[-2:], word]).endswith(_PLURAL_NAMES):
            word = singular(word)
        kept.append(word)
    return kept


def _bounded(key: str) -> str:
    return key if len(key) <= MAX_KEY else f"{key[: MAX_KEY - 25]} {digest(key)}"


@lru_cache(maxsize=100_000)
def term_key(phrase: str) -> str:
    """A noun phrase without case, articles, punctuation, or possessive and plural endings."""
    return _bounded(" ".join(_noun_words(phrase)) or phrase.strip().casefold())


@lru_cache(maxsize=100_000)
def head_key(phrase: str) -> str:
    """The key of the noun that a phrase narrows: "cancer" for "rare cancers of the skin"."""
    found = _noun_words(phrase)
    # A joint that is written with hyphens, as in "out-of-date maps", ends no noun phrase.
    apart = set(phrase.casefold().split())
    end = next((at for at, w in enumerate(found) if at and w in _JOINTS and w in apart), len(found))
    for word in reversed(found[:end]):
        if len(word) > 1 and not word[0].isdigit() and word not in _COMPANY_FORMS:
            return _bounded(singular(word))
    return term_key(phrase)


def is_pronoun(phrase: str) -> bool:
    """Whether a phrase only points at something, as "they", "all of us" and "there" do.

    Capitals tell "US", "IT" and "WHO" from the pronouns.
    """
    if phrase.isupper() and 1 < len(phrase.strip()) < 4 and phrase.strip() in ("US", "IT", "WHO"):
        return False
    found = [_CLITIC.sub("", word) for word in _words(phrase)]
    if found[:1] == ["the"]:
        return len(found) == 2 and found[1] in (
            "one",
            "ones",
            "other",
            "others",
            "former",
            "latter",
            "same",
        )
    if " ".join(found) in _PRONOUN_PHRASES:
        return True
    return bool(found) and all(
        w in words.PRONOUNS or (at and w in ("of", "else")) for at, w in enumerate(found)
    )


@lru_cache(maxsize=100_000)
def verb_key(predicate: str) -> str:
    """A predicate without tense, modals, negation or adverbs: "reduce" for "may not have reduced".

    Prepositions stay ("lead to"), and a passive is "be" with its participle ("be reduced by"), so
    that the key of a verb never finds its sides the wrong way round.
    """
    found = _words(predicate)
    content = [word for at, word in enumerate(found) if not _is_adverb(found, at)]
    key: list[str] = []
    before = ""
    for at, word in enumerate(content):
        following = content[at + 1] if at + 1 < len(content) else ""
        if word in _RAISING or infinitive(word) in _RAISING:
            if following == "to" and at + 2 < len(content) and is_verb(content[at + 2]):
                key, before = key[:-1] if key[-1:] == ["be"] else key, "raised"
                continue
        if before == "raised":
            before = "to"
            continue
        if word in words.AUXILIARIES and following and _is_helped(word, following):
            before = word
            continue
        if key and before != "to" and before not in words.AUXILIARIES:
            key.append(word)
        elif word in words.BE or word == "'s":
            key.append("be")
        elif word in words.HAVE or word in words.DO:
            key.append("have" if word in words.HAVE else "do")
        elif not word.endswith("ing") and (before in words.BE or _is_agent(word, following)):
            key += ["be", word]
        else:
            bare = before == "to" or before in words.MODALS or before in words.DO | words.FUTURE
            key.append(infinitive(word, bare=bare))
        before = word
    return _bounded(" ".join(key or found) or predicate.strip().casefold())


def _is_adverb(found: list[str], at: int) -> bool:
    word = found[at]
    if word in words.ADVERBS or word in ARTICLES or word in ("no", "neither", "nor"):
        return True
    if word == "longer" or word == "yet":
        return True
    if word == "likely":
        return found[at + 1 : at + 2] != ["to"]
    return word.endswith("ly") and not is_verb(word) and word_tag(word) == "RB"


def _is_helped(auxiliary: str, following: str) -> bool:
    if following in words.PREPOSITIONS or following in words.PARTICLES:
        return following == "like" and auxiliary not in words.BE or auxiliary == "ought"
    return auxiliary not in words.HAVE or is_verb(following) or following.endswith("ed")


def _is_agent(word: str, following: str) -> bool:
    return (
        following == "by"
        and word_tag(word) in ("VBN", "VBD")
        and word not in ("rose", "fell", "grew", "went", "came")
    )
