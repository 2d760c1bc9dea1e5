"""The linker: from the sentences of one text to ranked candidates for their phrases."""

from collections.abc import Mapping, Sequence

from cg_neo4j.linking.catalog import Catalog, Profile
from cg_neo4j.linking.context import Context
from cg_neo4j.linking.mentions import Mention, Option, Spot, spots_of
from cg_neo4j.linking.names import DBPEDIA_RESOURCE, key_of
from cg_neo4j.linking.notions import EVERYDAY, notions, supported
from cg_neo4j.linking.passage import Passage, together
from cg_neo4j.linking.resemblance import resemble
from cg_neo4j.linking.spotting import spot
from cg_neo4j.linking.surnames import recalled, surnames_in

VERSION = 1
"""Raised with every change that gives other links, so that stored ones are made again."""

#: A longer document is linked in parts of this many sentences, each the context of its own.
SENTENCES_IN_CONTEXT = 200

_OPTIONS_A_PHRASE = 8


def link(catalog: Catalog, passages: Sequence[Passage]) -> list[tuple[Mention, ...]]:
    """The mentions of each passage of one text, in order and never overlapping."""
    starts = range(0, len(passages), SENTENCES_IN_CONTEXT)
    parts = (passages[start : start + SENTENCES_IN_CONTEXT] for start in starts)
    return [mentions for part in parts for mentions in _link(catalog, together(part))]


def _link(catalog: Catalog, passages: Sequence[Passage]) -> list[tuple[Mention, ...]]:
    exact = spot(catalog, passages)
    alike = resemble(catalog, passages, exact)
    words = notions(catalog, passages)
    things = [
        _shortlist(_deferring(passage, a + b, c))
        for passage, a, b, c in zip(passages, exact, alike, words, strict=True)
    ]
    profiles = catalog.profiles({o.entry.iri for some in things + words for o in some})
    first = [_chosen(p, spots_of(some)) for p, some in zip(passages, things, strict=True)]
    context = Context(passages, first, profiles)
    people = [surnames_in(p, some, profiles) for p, some in zip(passages, first, strict=True)]
    # A surname is that of the last person who was named with it, or else of the first to come.
    names = {surname: who for some in reversed(people) for surname, who in some.items()}
    results = []
    for passage, options, terms, named in zip(passages, things, words, people, strict=True):
        names |= named
        options = [context.weighed(passage, option) for option in options]
        options = recalled(passage, options, names)
        spots = _chosen(passage, spots_of(_insisting(passage, options)))
        results.append(_mentions(passage, spots, terms, profiles))
    return results


def _shortlist(options: list[Option]) -> list[Option]:
    return [option for spot in spots_of(options) for option in spot.options[:_OPTIONS_A_PHRASE]]


def _deferring(passage: Passage, things: list[Option], terms: list[Option]) -> list[Option]:
    """Make a thing less likely where its common noun is also a class or a property.

    DBpedia has both a class and an article for "city", and the class is the better link.
    """
    classes = {term.span for term in terms if term.entry.kind == "class"}
    properties = {term.span for term in terms if term.entry.kind == "property"}
    options = []
    for option in things:
        words = passage[option.span]
        doubt = 0.0
        if option.entry.iri.startswith(DBPEDIA_RESOURCE) and all(word.tag for word in words):
            doubt = 4.0 * (option.span in classes) + 3.0 * (option.span in properties)
            doubt += 3.0 * (not passage.query and key_of(option.entry.name) in EVERYDAY)
            if any(word.capital for word in words):
                doubt = min(doubt, 3.0) if len(words) == 1 and words[0].tag == "NN" else 0.0
        options.append(option._replace(fit=option.fit - doubt))
    return options


def _insisting(passage: Passage, options: list[Option]) -> list[Option]:
    """A query is about something: a name if it has one, and else its likeliest other phrase."""
    spots = _chosen(passage, spots_of(options)) if passage.query else []
    if not spots:
        return options
    named = [s for s in spots if s.is_linked and any(w.is_namelike for w in passage[s.span])]
    if named:
        return [o._replace(fit=o.fit - _incidental(passage, o)) for o in options]
    best = max(spots, key=lambda spot: _worth(passage, spot))
    return [o._replace(fit=o.fit + (2.5 if o.span == best.span else -1.0)) for o in options]


def _incidental(passage: Passage, option: Option) -> float:
    """Beside a name, a common noun more often tells what kind of answer a query wants."""
    words = passage[option.span]
    if any(word.is_namelike for word in words[1:] or words):
        return 0.0
    return 2.5 if len(words) == 1 else 1.8


def _chosen(passage: Passage, spots: Sequence[Spot]) -> list[Spot]:
    """The phrases that explain a passage best, of which no two overlap."""
    ending: dict[int, list[Spot]] = {}
    for one in spots:
        ending.setdefault(one.span.stop, []).append(one)
    best: list[tuple[float, Spot | None]] = [(0.0, None)]
    for stop in range(1, len(passage.words) + 1):
        ways = [(best[s.span.first][0] + _worth(passage, s), s) for s in ending.get(stop, ())]
        best.append(max([(best[-1][0], None), *ways], key=lambda way: way[0]))
    chosen, stop = [], len(passage.words)
    while stop:
        last = best[stop][1]
        chosen += [last] if last else []
        stop = last.span.first if last else stop - 1
    return chosen[::-1]


def _worth(passage: Passage, spot: Spot) -> float:
    """More than the sum of its words' worth, so that one long name beats the names within it."""
    size = sum(
        0.2 if word.is_function else 1.0 if word.is_namelike else 0.6 for word in passage[spot.span]
    )
    sure = sum(spot.confidences)
    return float((0.2 + 0.8 * sure if spot.is_linked else 0.5 * sure**2) * size**1.3)


def _mentions(
    passage: Passage, things: list[Spot], terms: list[Option], profiles: Mapping[str, Profile]
) -> tuple[Mention, ...]:
    """Things first; classes and properties on the words that remain."""
    linked = [spot for spot in things if spot.is_linked]
    iris = [spot.options[0].entry.iri for spot in linked]
    free = [term for term in terms if not any(term.span.overlaps(s.span) for s in linked)]
    others = spots_of(supported(term, iris, profiles, passage.query) for term in free)
    doubtful = [spot for spot in things if not spot.is_linked]
    by_span = {spot.span: spot for spot in doubtful}
    mentions = []
    for chosen in sorted(linked + _chosen(passage, others + doubtful), key=lambda spot: spot.span):
        candidates = chosen.candidates()
        if (rival := by_span.get(chosen.span)) and rival is not chosen:
            rest = 1 - sum(chosen.confidences)
            more = [
                c._replace(confidence=round(c.confidence * rest, 3)) for c in rival.candidates()
            ]
            candidates = tuple(sorted([*candidates, *more], key=lambda c: -c.confidence))
        if candidates:
            start, end = passage.offsets(chosen.span, chosen.options[0].entry.name)
            mentions.append(Mention(start, end, candidates))
    return tuple(mentions)
