"""What a sentence says of a name without a verb: "Ada Bell, the founder of Acme, has left"."""

import re
from collections.abc import Iterator
from functools import lru_cache

from cg_neo4j.search.question import Word, Words, words_of
from cg_neo4j.search.wording import kinds_of
from cg_neo4j.text import closed
from cg_neo4j.text.inflection import listed, singular

_ACRONYM = re.compile(r"((?:[A-Z][\w-]+ (?:(?:of|for|and|on|the) )*){2,9})\(([A-Z]{2,8})\)")
_BEARERS = frozenset({"person", "organization", "institution", "publication", "city", "country"})
_OFFICES = listed(
    "professor president minister senator governor mayor chancellor secretary judge pope rev ceo "
    "mp chairman director"
)
_JOINING = closed.DETERMINERS | closed.CONJUNCTIONS | closed.PREPOSITIONS
_CLOSING = re.compile(r"\s*(?:[,.;:–—(]|$)")
_LONGEST = 16


@lru_cache(maxsize=10_000)
def titles(sentence: str) -> tuple[tuple[str, str], ...]:
    """Each name in a sentence with what it is called there, before it or between commas."""
    words, found = words_of(sentence), []
    for first, stop in _names(words):
        office = max((at for at in range(first, stop - 1) if words[at].key in _OFFICES), default=-1)
        first = max(first, office + 1)
        name = sentence[words[first].start : words[stop - 1].end]
        for title in (_before(sentence, words, first, stop), _after(sentence, words, first, stop)):
            if title and not words[stop - 1].is_possessive:
                found.append((name, sentence[title[0].start : title[-1].end]))
    return (*found, *acronyms(sentence))


def acronyms(sentence: str) -> Iterator[tuple[str, str]]:
    """Each acronym in brackets, with the name before it."""
    for before, short in _ACRONYM.findall(sentence):
        if words := [word for word in words_of(before) if word.key not in _JOINING]:
            yield short, before[words[0].start : words[-1].end]


def _names(words: Words) -> Iterator[tuple[int, int]]:
    first = 0
    for at, word in enumerate(words):
        following = words[at + 1] if at + 1 < len(words) else None
        # A sentence's first word has a capital anyway, but is a name where one follows.
        is_capital = word.text[0].isupper() and not word.is_function
        opens = not at and is_capital and following and following.is_name
        if not (word.is_name or opens):
            first = at + 1
        elif not following or not following.is_name or following.lead or word.is_possessive:
            yield first, at + 1
            first = at + 1


def _before(sentence: str, words: Words, first: int, stop: int) -> Words:
    lead = words[first].lead
    if not first or lead not in ("", ",") or words[first - 1].is_function:
        return ()
    if lead and not (stop - first > 1 and _CLOSING.match(sentence, words[stop - 1].end)):
        return ()
    start = first - 1
    while start and not words[start].lead and first - start < _LONGEST:
        before = words[start - 1]
        joins = bool(lead) and before.key in ("of", "for", "to")
        is_participle = before.tag in ("VBN", "VBG") and not before.has_article
        if not joins and (before.is_function or is_participle or _is_verb(before)):
            break
        start -= 1
    title = words[start:first]
    return title if _is_title(title, _BEARERS) else ()


def _after(sentence: str, words: Words, first: int, stop: int) -> Words:
    if stop == len(words) or not words[stop].lead.startswith((",", "–", "—")):
        return ()
    end = stop + 1
    while end < len(words) and not re.search("[,.;:–—(]", words[end].lead):
        if words[end].key in (*closed.RELATIVES, "that") or words[end].tag == "VBN":
            break
        end += 1
    title = words[stop:end]
    # After "In Paris," comes a clause, and "the mayor of Paris, Ann Roy" is not about Paris.
    is_object = bool(first) and words[first - 1].key in closed.PREPOSITIONS
    opens = is_object and (first == 1 or bool(words[first - 1].lead))
    if opens or len(title) > _LONGEST or any(map(_is_verb, title)) or title[0].is_function:
        return ()
    is_owned = is_object and words[first - 1].key in ("of", "at", "for")
    is_place = stop - first == 1 and "location" in kinds_of(words[first].key)
    if (is_owned or is_place) and _is_title(title, frozenset({"person"})):
        return ()
    is_phrase = title[0].has_article or any(word.is_possessive for word in title)
    return title if _is_title(title, None if is_phrase else _BEARERS) else ()


def _is_verb(word: Word) -> bool:
    is_finite = word.tag in ("VBD", "VBZ", "VBP", "VB", "MD") or word.key in closed.AUXILIARIES
    return is_finite and not word.is_name and not word.has_article


def _is_title(title: Words, kinds: frozenset[str] | None) -> bool:
    """Whether a phrase's head is a common noun in the singular, of one of the kinds if given."""
    joint = next((at for at, word in enumerate(title) if word.is_function), len(title))
    if not joint or singular((head := title[joint - 1]).key) != head.key or head.is_possessive:
        return False
    has_of = joint < min(len(title), 3) and title[joint].key == "of"
    if head.is_name and head.key not in _OFFICES and not has_of:
        return False
    above = kinds_of(head.key) or kinds_of(head.key.replace("-", " "))
    if kinds is None:
        return head.tag.startswith("NN") and head.key not in closed.TIMES
    return head.key in _OFFICES or (head.tag.startswith("NN") and not kinds.isdisjoint(above))
