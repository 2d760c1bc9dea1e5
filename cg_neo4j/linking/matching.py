"""How a phrase is spelled beside a name."""

import math
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cg_neo4j.linking.forms import CLIPPED, places_of
from cg_neo4j.linking.names import LEGAL_FORMS, PARTICLES, folded, key_of, unqualified
from cg_neo4j.reader.network import unit_vector
from cg_neo4j.reader.words import pieces
from cg_neo4j.text.inflection import singulars
from cg_neo4j.text.vocabulary import is_common

#: The reader's pieces are in the order of their frequency, from this one to the last.
_COMMONEST, _RAREST = 1_996, 30_522
#: Two spellings with less in common are two words.
_LEAST_LIKENESS = 0.74
#: The commonest word counts for so much beside the rarest's 1.
_LEAST_WEIGHT = 0.2
#: Cosines vary little, and this gives them the spread of the other features.
_AFFINITY_SCALE = 5
#: "Stardust" may be "Star Dust", but shorter parts join into other words by chance.
_LONGEST_SYLLABLE = 3
_ROMAN = dict(zip("12345678", ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii"), strict=True))


class NameComparison(NamedTuple):
    """Each field is a feature. The fields of words that differ add up their rarities."""

    exact: float = 0  # The same letters, with or without the name's qualifier.
    verbatim: float = 0
    unqualified: float = 0  # The name has a qualifier, and the phrase does not.
    informal: float = 0  # Or the name has a legal form, which hardly anybody says.
    respaced: float = 0
    repunctuated: float = 0
    lowered: float = 0  # The share of the name's capitals, after its first, that the phrase lacks.
    raised: float = 0
    recased: float = 0  # Only one of the two is all in capitals.
    plural: float = 0
    singular: float = 0
    article: float = 0  # The name has a "The" that the phrase lacks.
    initials: float = 0
    demonym: float = 0
    styled: float = 0  # The phrase is the longer style of a place.
    language: float = 0
    people: float = 0
    field: float = 0
    synonym: float = 0
    derived: float = 0  # A property's name is made from the verb.
    filed: float = 0
    partial: float = 0  # None of the ways above.
    shared: float = 0
    shared_words: float = 0
    shared_qualifier: float = 0
    omitted: float = 0
    omitted_words: float = 0
    omitted_first: float = 0
    omitted_last: float = 0
    omitted_figures: float = 0
    omitted_common: float = 0  # All that is omitted is common words, as the "Sea" of a sea.
    added: float = 0
    added_first: float = 0
    added_last: float = 0
    added_common: float = 0
    mistyped: float = 0
    reordered: float = 0

    @property
    def distance(self) -> float:
        """A rough measure by which to draw up a shortlist, before anything is ranked."""
        return self.partial + self.omitted + self.added + self.mistyped + (not self.exact)


@lru_cache(maxsize=1 << 16)
def rarity(key: str) -> float:
    """From 0 for "the" to 1 for a word that the reader has to spell in pieces."""
    _, first, *rest = pieces([key]).ids
    if len(rest) > 1:
        return 1.0
    return math.sqrt(max(first - _COMMONEST, 0) / (_RAREST - _COMMONEST))


@lru_cache(maxsize=1 << 16)
def compare(phrase: str, name: str, way: str = "") -> NameComparison:
    """`way` is the field by which the name was found, where that was not by its spelling."""
    head, qualifier = unqualified(name)
    key, typed = key_of(phrase), _content(phrase)
    whole = float(sum(map(rarity, typed)))
    like = NameComparison(unqualified=bool(qualifier), shared=whole, shared_words=len(typed))
    if way == "synonym" and {*typed} <= {*folded(name)}:
        return compare(phrase, name)._replace(synonym=1)
    if way:
        return like._replace(**{way: 1})
    for spelled in (name, head):
        bare = re.sub(r"^The (?=\S)", "", spelled)
        for own in (spelled, bare):
            other = key_of(own)
            if key == other or other in singulars(key) or key in singulars(other):
                return _respelled(phrase, own, like)._replace(
                    unqualified=spelled != name and qualifier not in LEGAL_FORMS,
                    informal=spelled != name and qualifier in LEGAL_FORMS,
                    shared_qualifier=bool(qualifier) and spelled == name,
                    article=own != spelled,
                )
    return _aligned(phrase, head, qualifier)


@lru_cache(maxsize=1 << 17)
def likeness(typed: str, word: str) -> float:
    """1 for the same folded word, less for another form or spelling of it, and 0 for another."""
    if CLIPPED.get(typed, typed) == CLIPPED.get(word, word):
        return 1.0
    is_form = word in singulars(typed) or typed in singulars(word) or word in places_of(typed)
    if is_form or _ROMAN.get(typed) == word:
        return (1 + _LEAST_LIKENESS) / 2
    if min(len(typed), len(word)) < 3 or typed.isdigit():
        return 0.0
    may_be_like = abs(len(typed) - len(word)) < 4 and len(set(typed) ^ set(word)) < 5
    ratio = SequenceMatcher(None, typed, word).ratio() if may_be_like else 0.0
    return ratio if ratio >= _LEAST_LIKENESS else _LEAST_LIKENESS * word.startswith(typed)


@lru_cache(maxsize=1 << 16)
def affinity(phrase: str, name: str) -> float:
    """How near the reader's vocabulary puts a phrase to the rest of a name.

    It has met "Putin" beside "Vladimir" and "Mets" beside "New York", which degrees cannot tell.
    """
    typed = _content(phrase)
    rest = [word for word in _content(name) if word not in typed]
    if not (typed and rest):
        return 0.0
    one, other = (
        np.dot([_LEAST_WEIGHT + rarity(word) for word in words], [*map(unit_vector, words)])
        for words in (typed, rest)
    )
    return _AFFINITY_SCALE * float(one @ other) / math.sqrt((one @ one) * (other @ other))


def is_accident(phrase: str, name: str) -> bool:
    """Whether a word only happens to have a name's letters, as "Rio" has those of "R.I.O."."""
    parts = re.split(r"[ .]+", unqualified(name)[0].rstrip("."))
    if len(parts) < 2 or not (phrase.isalpha() and phrase.istitle()):
        return False
    is_short = max(map(len, parts)) <= _LONGEST_SYLLABLE
    return is_short and key_of(phrase) == key_of("".join(parts))


def abbreviated(typed: str, words: Sequence[str]) -> range:
    """The positions of the words whose initials a word is, as "us" of "united states"."""
    at = "".join(word[0] for word in words).find(typed) if 1 < len(typed) < 5 else -1
    return range(at, at + len(typed)) if at >= 0 else range(0)


@lru_cache(maxsize=1 << 15)
def _content(text: str) -> tuple[str, ...]:
    words = folded(text)
    return tuple(word for word in words if word not in PARTICLES) or words


def _respelled(phrase: str, name: str, match: NameComparison) -> NameComparison:
    key, other = key_of(phrase), key_of(name)
    lowered, raised = _cases(phrase, name)
    marks = [
        set(re.findall(r"[^\w\s]", each.replace("’", "'"))) - set(".-") for each in (phrase, name)
    ]
    return match._replace(
        exact=key == other,
        verbatim=phrase[1:] == name[1:],
        plural=len(key) > len(other),
        singular=len(key) < len(other),
        respaced=len(folded(phrase)) != len(folded(name)),
        repunctuated=marks[0] != marks[1],
        lowered=lowered,
        raised=raised,
        recased=phrase.rstrip("s").isupper() != name.rstrip("s").isupper(),
    )


def _cases(phrase: str, name: str) -> tuple[float, float]:
    """The shares of the later words with a capital in the name only, and in the phrase only."""
    capitals = dict(_capitals(name)[1:])
    pairs = [
        (capitals[key], is_capital)
        for key, is_capital in _capitals(phrase)
        if key in capitals and key not in PARTICLES
    ]
    count = len(pairs) or 1
    return pairs.count((True, False)) / count, pairs.count((False, True)) / count


@lru_cache(maxsize=1 << 12)
def _capitals(text: str) -> list[tuple[str, bool]]:
    return [(key_of(word), word[0].isupper()) for word in re.findall(r"\w+", text)]


def _aligned(phrase: str, head: str, qualifier: str) -> NameComparison:
    """Pair the words of the two, each at most once, and tell what is left of either."""
    typed, wanted = _content(phrase), _content(head)
    words = wanted + _content(qualifier)
    pairs: dict[int, tuple[int, float]] = {}
    for at, word in enumerate(typed):
        free = [(likeness(word, other), -n) for n, other in enumerate(words) if n not in pairs]
        like, place = max(free, default=(0.0, 0))
        places = [-place] if like else [n for n in abbreviated(word, words) if n not in pairs]
        pairs |= dict.fromkeys(places, (at, like or 1.0))
    used = dict(pairs.values())
    omitted = [word for n, word in enumerate(wanted) if n not in pairs]
    added = [word for at, word in enumerate(typed) if at not in used]
    order = [pairs[n][0] for n in sorted(pairs) if n < len(wanted)]
    lowered, raised = _cases(phrase, head)
    return NameComparison(
        partial=1,
        unqualified=bool(qualifier) and max(pairs, default=0) < len(wanted),
        shared=sum(rarity(typed[at]) for at in set(order)),
        shared_words=len(set(order)),
        shared_qualifier=(len(pairs) - len(order)) / (len(words) - len(wanted) or 1),
        omitted=sum(rarity(word) for word in omitted if len(word) > 1),
        omitted_words=sum(len(word) > 1 for word in omitted),
        omitted_first=0 not in pairs,
        omitted_last=len(wanted) - 1 not in pairs,
        omitted_figures=any(word[0].isdigit() or word in _ROMAN.values() for word in omitted),
        omitted_common=bool(omitted) and all(map(is_common, omitted)),
        added=sum(0.5 + rarity(word) for word in added),
        added_first=0 not in used,
        added_last=len(typed) - 1 not in used,
        added_common=bool(added) and all(map(is_common, added)),
        mistyped=sum(1 - like for like in used.values()) / (1 - _LEAST_LIKENESS),
        reordered=order != sorted(order),
        lowered=lowered,
        raised=raised,
    )
