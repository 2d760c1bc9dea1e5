"""The linker: from the sentences of documents to ranked candidates for their entities and words."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from cg_neo4j.linking import ranker
from cg_neo4j.linking.candidates import options_of
from cg_neo4j.linking.catalog import Catalog, Entry, Profile
from cg_neo4j.linking.features import described
from cg_neo4j.linking.lines import Utterance, WordRange
from cg_neo4j.linking.mentions import THRESHOLD, Option, Prospect, Spot
from cg_neo4j.linking.standing import type_of

VERSION = 5
"""Raised with every change that gives other links, so that stored ones are made again."""

#: A longer document is weighed in parts of this many sentences, each the context of its own.
SENTENCES_IN_CONTEXT = 200
#: A phrase is a mention from this chance up, and keeps so many candidates in case of a ban.
_LEAST_CHANCE, _KEPT = 0.01, 5
#: Only a correction is certain.
_SUREST = 0.999
#: A query is about something, so linking none of its phrases counts for only so much.
_QUERY_ABOUT_NOTHING = 0.3

Chances = dict[WordRange, dict[Entry, float]]


def link(
    catalog: Catalog, documents: Sequence[Sequence[Utterance]]
) -> list[list[tuple[Spot, ...]]]:
    """The mentions of each line of each document, in order and never overlapping.

    A document's links do not depend on the others, which only share its look-ups.
    """
    options = options_of(catalog, documents)
    profiles = catalog.profiles({o.entry.iri for some in options for own in some for o in own})
    found = []
    for lines, own in zip(documents, options, strict=True):
        chances: list[float] = []
        for start in range(0, len(lines), SENTENCES_IN_CONTEXT):
            part = slice(start, start + SENTENCES_IN_CONTEXT)
            scores = ranker.fitted().scores(list(described(lines[part], own[part], profiles)))
            chances += chances_of(lines[part], own[part], scores)
        found.append(decided(lines, own, chances, profiles))
    return found


def chances_of(
    lines: Sequence[Utterance], options: Sequence[Sequence[Option]], scores: ranker.Floats
) -> list[float]:
    """The chance of each option, given its score."""
    contests = ranker.Contests(options)
    chances, totals = contests.chances(scores)
    start = 0
    for line, own in zip(lines, options, strict=True):
        if line.query:
            things = [at for at, option in enumerate(own, start) if option.entry.kind == "thing"]
            nothing = math.exp(-totals[np.unique(contests.group[things])].sum())
            chances[things] /= 1 - (1 - _QUERY_ABOUT_NOTHING) * nothing
        start += len(own)
    return list(chances.tolist())


def decided(
    lines: Sequence[Utterance],
    options: Sequence[Sequence[Option]],
    chances: Sequence[float],
    profiles: Mapping[str, Profile],
) -> list[tuple[Spot, ...]]:
    """One document's mentions, given the chance of each of its options."""
    rest = iter(chances)
    pairs = [list(zip(own, islice(rest, len(own)), strict=True)) for own in options]
    outer = [_gathered(pair for pair in own if not pair[0].inner) for own in pairs]
    inner = [_gathered(pair for pair in own if pair[0].inner) for own in pairs]
    _pool(lines, outer)
    return [
        _nested(_mentions(line, around, profiles), _mentions(line, within, profiles))
        for line, around, within in zip(lines, outer, inner, strict=True)
    ]


def _gathered(chances: Iterable[tuple[Option, float]]) -> Chances:
    """Where overlapping phrases name one resource, the likeliest has the chance of them all."""
    found: Chances = defaultdict(dict)
    places = defaultdict[str, list[Option]](list)
    for option, chance in sorted(chances, key=lambda pair: -pair[1]):
        own = places[option.entry.iri]
        if not (best := next((o for o in own if o.span.overlaps(option.span)), None)):
            own.append(best := option)
        found[best.span][best.entry] = found[best.span].get(best.entry, 0) + chance
    return dict(found)


def _pool(lines: Sequence[Utterance], weighed: Sequence[Chances]) -> None:
    """Give all the names of an entity their mean chances, unless a longer phrase takes one in."""
    places = defaultdict[Hashable, list[dict[Entry, float]]](list)
    for line, own in zip(lines, weighed, strict=True):
        linked = [span for span, some in own.items() if max(some.values()) >= THRESHOLD]
        for span, use in line.proper.items():
            if span in own and not any(other != span and other.overlaps(span) for other in linked):
                places[use.entity].append(own[span])
    for mentions in places.values():
        entries = {entry.iri: entry for some in mentions for entry in some}
        total = Counter[str]()
        for some in mentions:
            total.update({entry.iri: chance for entry, chance in some.items()})
        for some in mentions:
            some.clear()
            some.update({entries[iri]: chance / len(mentions) for iri, chance in total.items()})


def _mentions(line: Utterance, weighed: Chances, profiles: Mapping[str, Profile]) -> list[Spot]:
    """Linked things come first, and the surest of the rest take the words that remain."""
    ranked = {
        span: found
        for span, some in weighed.items()
        if max(some.values()) >= _LEAST_CHANCE and (found := _candidates(some, profiles))
    }

    def precedence(span: WordRange) -> tuple[bool, float]:
        best = ranked[span][0]
        return best.kind == "thing" and best.confidence >= THRESHOLD, best.confidence

    chosen: list[WordRange] = []
    for span in sorted(ranked, key=precedence, reverse=True):
        if not any(map(span.overlaps, chosen)):
            chosen.append(span)
    return [Spot(*line.offsets(span), ranked[span]) for span in sorted(chosen)]


def _nested(outer: Sequence[Spot], inner: Sequence[Spot]) -> tuple[Spot, ...]:
    """A linked inner name is a part of the linked thing around it, or else takes its place."""
    if not (inner := [spot for spot in inner if spot.link]):
        return tuple(outer)
    kept = []
    for spot in outer:
        if not (within := [each for each in inner if each.overlaps(spot)]):
            kept.append(spot)
        elif spot.link and (best := spot.candidates[0]).kind == "thing":
            parts = tuple(each for each in within if each.candidates[0].iri != best.iri)
            kept.append(replace(spot, parts=parts))
    kept += [spot for spot in inner if not any(map(spot.overlaps, kept))]
    return tuple(sorted(kept, key=lambda spot: spot.start))


def _candidates(
    chances: dict[Entry, float], profiles: Mapping[str, Profile]
) -> tuple[Prospect, ...]:
    """A class or a property is meant as far as no thing is."""
    things = sum(chance for entry, chance in chances.items() if entry.kind == "thing")
    others = sum(chances.values()) - things
    shares = {True: 1 / max(things, 1), False: max(1 - things, 0) / max(others, 1)}
    found = [
        Prospect(entry.iri, confidence, entry.kind, entry.label, type=type_of(profiles[entry.iri]))
        for entry, chance in chances.items()
        if (confidence := round(min(chance * shares[entry.kind == "thing"], _SUREST), 3))
    ]
    return tuple(sorted(found, key=lambda each: (-each.confidence, each.iri))[:_KEPT])
