"""A surname that stands alone means the person whom the text names in full."""

from collections.abc import Mapping, Sequence

from cg_neo4j.linking.catalog import Profile
from cg_neo4j.linking.context import FAMOUS, is_person
from cg_neo4j.linking.mentions import Option, Spot
from cg_neo4j.linking.passage import NAME_TAGS, Passage, Span
from cg_neo4j.linking.spotting import TITLES

Surnames = dict[str, Option | None]
"""Whose each surname is; None for someone whom the base lacks."""


def surnames_in(
    passage: Passage, spots: Sequence[Spot], profiles: Mapping[str, Profile]
) -> Surnames:
    """The people whom a passage names in full, given a first reading of it."""
    names: Surnames = {}
    linked = [spot.options[0] for spot in spots if spot.is_linked]
    for run in () if passage.query else passage.runs:
        surname = passage.words[run.stop - 1].key
        titles = [at for at in range(*run) if passage.words[at].key in TITLES]
        first = max(titles, default=run.first - 1) + 1
        whole = next((o for o in linked if o.span.stop >= run.stop > o.span.first + 1), None)
        if whole and is_person(profiles[whole.entry.iri]):
            names[surname] = whole
        # "Tom Warsaw" is someone, and "Greater Warsaw" is not.
        elif not whole and 2 <= run.stop - first <= 3 and passage.words[first].tag in NAME_TAGS:
            names[surname] = None
    return names


def recalled(passage: Passage, options: list[Option], names: Surnames) -> list[Option]:
    """A passage's options, with the people in place of whatever else their surnames may name."""
    for run in passage.runs:
        span = Span(run.stop - 1, run.stop)
        key = passage.key(span)
        if key not in names or any(word.key not in TITLES for word in passage[run][:-1]):
            continue
        options = [o for o in options if o.span != span or o.entry.degree >= FAMOUS]
        if person := names[key]:
            options.append(Option(span, person.entry, person.fit + 2.0))
    return options
