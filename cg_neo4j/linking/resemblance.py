"""Finding names that a phrase gives in part, in another order, or with typing errors."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise

from cg_neo4j.knowledge.words import listed
from cg_neo4j.linking.catalog import Catalog, Entry, Search
from cg_neo4j.linking.demonyms import places_of
from cg_neo4j.linking.mentions import Option
from cg_neo4j.linking.names import PARTICLES, folded, singulars, unqualified
from cg_neo4j.linking.passage import Passage, Span, Word
from cg_neo4j.linking.spotting import cut_off

_REACH = 5
_LONGEST_RUN = 8
_MOST_RUNS = 12
_HOPELESS = -4.0
_ROMAN = dict(zip("12345678", ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii"), strict=True))
# People leave these out of a name without changing what it means.
_FORMALITIES = listed("inc ltd plc corporation company co group fc cf afc sc ac club jr sr")


def resemble(
    catalog: Catalog, passages: Sequence[Passage], exact: Sequence[Sequence[Option]]
) -> list[list[Option]]:
    """More options for each passage, given those that its phrases name outright."""
    searches = [list(_searches(p, options)) for p, options in zip(passages, exact, strict=True)]
    found = catalog.resembling({search for some in searches for _, search in some})
    results = []
    for passage, some in zip(passages, searches, strict=True):
        pairs = dict.fromkeys((run, entry) for run, search in some for entry in found[search])
        options = (_aligned(passage, run, entry) for run, entry in pairs)
        results.append([option for option in options if option and option.fit > _HOPELESS])
    return results


def _searches(passage: Passage, exact: Sequence[Option]) -> Iterator[tuple[Span, Search]]:
    sure = [option.span for option in exact if option.fit > 0.5]
    runs = [run for run in passage.runs if run.stop - run.first <= _LONGEST_RUN]
    for run in runs[:_MOST_RUNS]:
        keys = tuple(w.key for w in passage[run] if not w.is_function and len(w.key) > 1)
        around = [span for span in sure if span.first <= run.first and run.stop <= span.stop]
        if not keys or (around and not passage.query):
            continue
        if not passage.query:
            yield run, Search(keys)
            continue
        if any(span != run for span in around) and len(keys) > 1:
            continue
        nearby = tuple(word.key for _, word in _nearby(passage, run) if not word.is_function)
        others = tuple(key for key in nearby if key not in keys)
        if others:
            yield run, Search(keys, others)
        if around and len(keys) > 1:
            continue
        yield run, Search(keys)
        if not around:
            yield run, Search(keys, fuzzy=True)
            if len(keys) == 1 and others:
                yield run, Search(keys, others, fuzzy=True)
            for at in range(len(keys) if len(keys) > 1 else 0):
                rest = keys[:at] + keys[at + 1 :]
                yield run, Search(rest, fuzzy=False)
    if passage.query and not any(passage[span][0].is_namelike for span in sure):
        # With no capitals to go by, any two words in a row may be part of a name.
        content = [at for at, word in enumerate(passage.words) if not word.is_function]
        for first, second in list(pairwise(content))[:_MOST_RUNS]:
            if second - first <= 2:
                keys = (passage.words[first].key, passage.words[second].key)
                yield Span(first, second + 1), Search(keys)


def _nearby(passage: Passage, run: Span) -> list[tuple[int, Word]]:
    reach = _REACH if passage.query else 0
    first = max(run.first - reach, 0)
    return list(enumerate(passage.words[first : run.stop + reach], first))


def _aligned(passage: Passage, run: Span, entry: Entry) -> Option | None:
    """Pair the words of a name with those around a run, and charge for all that differs."""
    head, qualifier = unqualified(entry.name)
    wanted = [word for word in folded(head) if word not in PARTICLES]
    optional = [word for word in folded(qualifier) if word not in PARTICLES]
    nearby = [(at, word) for at, word in _nearby(passage, run) if not word.is_possessive]
    pairs: dict[int, tuple[int, float]] = {}
    for index, part in enumerate(wanted + optional):
        likes = [
            (_likeness(word.key, part, passage.query and word.is_namelike), -_apart(at, run), at)
            for at, word in nearby
            if at not in pairs and (not word.is_function or word.key == part)
        ]
        if likes and (best := max(likes))[0]:
            pairs[best[2]] = (index, best[0])
    places = _connected(passage, sorted(pairs), run)
    matched = [pairs[at][0] for at in places]
    if not any(index < len(wanted) for index in matched):
        return None
    span = Span(places[0], places[-1] + 1)
    words = [passage.words[at] for at in places]
    missing = [index for index in range(len(wanted)) if index not in matched]
    if (
        not missing
        and all(pairs[at][1] == 1 for at in places)
        and passage.key(span)
        in (
            "".join(folded(head)),
            "".join(folded(entry.name)),
        )
    ):
        return None  # It is spelled out, and was weighed as such.
    fit = -0.6 + min(sum(1.3 if word.is_namelike else 0.7 for word in words), 4.5)
    fit -= sum(5.0 * (1 - pairs[at][1]) for at in places)
    fit -= sum(_omission(wanted, index) for index in missing)
    skipped = [w for at, w in enumerate(passage[span], span.first) if at not in pairs]
    fit -= sum(0.1 if word.is_function else 1.5 for word in skipped)
    fit -= 0.8 * (matched != sorted(matched))
    fit -= 0.8 * (bool(optional) and max(matched) < len(wanted))
    fit -= 1.0 * sum(
        w.is_namelike for at, w in enumerate(passage[run], run.first) if at not in pairs
    )
    if not any(word.is_namelike for word in words):
        fit -= 1.0
    if not passage.query:
        fit -= 1.5 + cut_off(passage, span)
    return Option(span, entry, fit - 2.0 * entry.ambiguous)


def _connected(passage: Passage, places: list[int], run: Span) -> list[int]:
    """The stretch of paired words at the run, with little between one and the next."""
    groups: list[list[int]] = []
    for at in places:
        between = passage.words[groups[-1][-1] + 1 : at] if groups else ()
        if groups and len(between) <= 2 and all(map(_may_interrupt, between)):
            groups[-1].append(at)
        else:
            groups.append([at])
    return max((g for g in groups if any(not _apart(at, run) for at in g)), key=len, default=[])


def _may_interrupt(word: Word) -> bool:
    return word.key in PARTICLES or word.is_possessive or word.is_namelike or word.tag == "NN"


def _apart(at: int, run: Span) -> int:
    return max(run.first - at, at - run.stop + 1, 0)


def _omission(words: Sequence[str], index: int) -> float:
    """What it costs to leave out one word of a name. First and middle names go most easily."""
    word = words[index]
    if len(word) == 1 or word in _FORMALITIES:
        return 0.3
    if re.search(r"\d", word):
        return 2.5
    return 1.8 if index == len(words) - 1 else 1.0


@lru_cache(maxsize=1 << 16)
def _likeness(typed: str, word: str, hasty: bool) -> float:
    """1 for the same word, down to 0 for another. A `hasty` one may be mistyped or cut short."""
    if typed == word:
        return 1.0
    if word in singulars(typed) or typed in singulars(word) or _ROMAN.get(typed) == word:
        return 0.92
    if word in places_of(typed):
        return 0.9
    if min(len(typed), len(word)) < 3 or typed.isdigit():
        return 0.0
    ratio = SequenceMatcher(None, typed, word).ratio() if abs(len(typed) - len(word)) < 4 else 0.0
    if ratio >= (0.74 if hasty else 0.84):
        return ratio
    return 0.75 if hasty and word.startswith(typed) else 0.0
