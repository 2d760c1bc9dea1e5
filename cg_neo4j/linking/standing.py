"""What the base says of an option's entry, by itself and beside the phrase's other options."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from cg_neo4j.linking.catalog import Entry, Profile
from cg_neo4j.linking.lines import Utterance, WordRange
from cg_neo4j.linking.matching import affinity
from cg_neo4j.linking.mentions import Option
from cg_neo4j.linking.names import key_of, name_in
from cg_neo4j.linking.synonyms import synonyms_of
from cg_neo4j.linking.usual import meanings_of

#: The reader's types, by the names that ontologies give their classes.
_SORTS = {
    "person": "person",
    "organisation": "organisation",
    "organization": "organisation",
    "place": "place",
    "location": "place",
    "work": "work",
    "creativework": "work",
}


class Standing(NamedTuple):
    """Each field is a feature. A rival is another option of the same phrase."""

    a_class: float
    a_property: float
    own: float
    crowd: float
    foreign: float
    degree: float
    inward: float  # The properties that come to it, and those that leave it.
    outward: float
    outdone: float  # By the best-known rival that is spelled as closely.
    ahead: float  # Of all its rivals.
    affinity: float
    less_affine: float
    sense: float  # WordNet has it for the phrase: 1 for the first sense, a half for the second.
    sense_rival: float
    usual: float
    usual_share: float
    unusual: float  # The phrase has usual meanings, and this is none of them.
    rivals: float
    exact_rival: float
    class_rival: float
    property_rival: float
    exact_elsewhere: float
    within_exact: float
    a_person: float
    an_organisation: float
    a_place: float
    a_work: float
    untyped: float
    agrees: float
    disagrees: float
    agreeing_rival: float
    personified: float  # The reader takes the noun for no person, as the "model" of a car.
    fullest_added: float  # What the entity's fullest name has more than the one that matches.
    fullest_omitted: float
    # The data is too small for the network to find these conjunctions by itself.
    whole_name: float
    surname: float
    famous_surname: float
    misspelled_prose: float
    other_given_name: float
    famous_initials: float
    famous_part: float
    famous_word: float
    famous_inner: float
    inner_place: float
    without_middle: float
    demonym_before_noun: float
    language_before_noun: float
    common_for_named: float  # A common noun, for a person, an organisation, a place or a work.


def standings(
    line: Utterance, options: Sequence[Option], profiles: Mapping[str, Profile]
) -> Iterator[Standing]:
    """One for each of a sentence's options, in order."""
    spans = defaultdict(list)
    for option in options:
        spans[option.span].append(option)
    exact = {o.span for o in options if o.match.exact and o.entry.kind == "thing"}
    names = [span for span in exact if any(map(line.is_namelike, range(*span)))]
    fields = {span: _Field(line, own, names, profiles) for span, own in spans.items()}
    return (fields[option.span].standing(option) for option in options)


class _Field:
    """The options of one phrase. `names` are the sentence's names that the base spells so."""

    def __init__(
        self,
        line: Utterance,
        options: list[Option],
        names: list[WordRange],
        profiles: Mapping[str, Profile],
    ):
        first, stop = span = options[0].span
        self._options, self._profiles = options, profiles
        self._kinds = {option.entry.kind for option in options}
        self._sorts = {o.entry.iri: _sorts(o.entry, profiles[o.entry.iri]) for o in options}
        use = line.names.get(line.covering.get(stop - 1, span))
        sort = use.type if use else line.words[stop - 1].sort
        self._sort = sort if sort in _SORTS else None
        self._is_impersonal = not use and sort not in ("", "person")
        self._is_agreed = any(self._sort in sorts for sorts in self._sorts.values())
        self._is_common = not (line.uncased or any(map(line.is_namelike, range(*span))))
        self._is_attribute = line.adjoins(stop) and line.words[stop].universal in ("ADJ", "NOUN")
        phrase = line.phrase(span)
        self._affinities = {
            o.entry.iri: affinity(phrase, o.entry.label or o.entry.name) * (o.entry.kind == "thing")
            for o in options
        }
        senses, self._meanings = synonyms_of(phrase), meanings_of(phrase)
        self._senses = {
            o.entry.iri: 1 / senses.get(key_of(o.entry.name), math.inf) for o in options
        }
        self._is_word, self._is_prose = stop - first == 1, not line.query
        sides = ((first, first - 1), (stop, stop))
        is_cut = any(line.adjoins(gap) and line.words[at].capital for gap, at in sides)
        self._is_whole = line.words[first].capital and line.words[stop - 1].capital and not is_cut
        self._is_elsewhere = line.query and any(not name.overlaps(span) for name in names)
        self._is_within = any(name.covers(span) and name != span for name in names)

    def standing(self, option: Option) -> Standing:
        _, entry, match, fullest, inner = option
        rivals = [o for o in self._options if o.entry.kind == entry.kind and o is not option]
        closest = max(
            (o.entry.degree for o in rivals if o.match.partial <= match.partial), default=0
        )
        known = max((o.entry.degree for o in rivals), default=0)
        degree, sorts = math.log1p(entry.degree), self._sorts[entry.iri]
        profile = self._profiles[entry.iri]
        is_typed = bool(sorts or profile.types)
        is_surname = (
            "person" in sorts and match.omitted_first and not (match.omitted_last or match.added)
        )
        fullest = fullest or match
        # The "Newton" of an "Ann Newton" is no short name.
        share = self._meanings.get(key_of(entry.label or entry.name), 0) * (not fullest.added_first)
        return Standing(
            a_class=entry.kind == "class",
            a_property=entry.kind == "property",
            own=entry.is_own,
            crowd=math.log10(1 + entry.crowd),
            foreign=entry.foreign and entry.name != entry.label,
            degree=degree,
            inward=math.log1p(len(profile.incoming)),
            outward=math.log1p(len(profile.outgoing)),
            outdone=max(math.log1p(closest) - degree, 0),
            ahead=max(degree - math.log1p(known), 0),
            affinity=self._affinities[entry.iri],
            less_affine=max(self._affinities.values()) - self._affinities[entry.iri],
            sense=self._senses[entry.iri],
            sense_rival=max((self._senses[o.entry.iri] for o in rivals), default=0),
            usual=bool(share),
            usual_share=share,
            unusual=bool(self._meanings) and not share and entry.kind == "thing",
            rivals=math.log1p(len(rivals)),
            exact_rival=any(o.match.exact and not o.match.unqualified for o in rivals),
            class_rival=entry.kind != "class" and "class" in self._kinds,
            property_rival=entry.kind != "property" and "property" in self._kinds,
            exact_elsewhere=self._is_elsewhere,
            within_exact=self._is_within,
            a_person="person" in sorts,
            an_organisation="organisation" in sorts,
            a_place="place" in sorts,
            a_work="work" in sorts,
            untyped=entry.kind == "thing" and not is_typed,
            agrees=self._sort in sorts,
            disagrees=bool(self._sort) and is_typed and self._sort not in sorts,
            agreeing_rival=self._is_agreed and self._sort not in sorts,
            personified=self._is_impersonal and "person" in sorts,
            fullest_added=max(fullest.added - match.added, 0),
            fullest_omitted=max(fullest.omitted - match.omitted, 0),
            whole_name=match.exact and self._is_whole,
            surname=is_surname,
            famous_surname=is_surname * degree,
            misspelled_prose=match.mistyped * self._is_prose,
            other_given_name=self._is_prose and "person" in sorts and bool(fullest.added_first),
            famous_initials=match.initials * degree,
            famous_part=(match.partial and not match.added) * degree,
            famous_word=(match.exact and self._is_word) * degree,
            famous_inner=inner * degree,
            inner_place=inner and "place" in sorts,
            without_middle=match.partial
            and not (match.omitted_first or match.omitted_last or match.added),
            demonym_before_noun=match.demonym and self._is_attribute,
            language_before_noun=match.language and self._is_attribute,
            common_for_named=self._is_common and entry.kind == "thing" and bool(sorts),
        )


def type_of(profile: Profile) -> str:
    """The built-in type of an entity that is known only as this resource."""
    sorts = _sorts_of(profile.types or profile.implied) - {"work"}
    return max(sorts, default="other")


def _sorts(entry: Entry, profile: Profile) -> frozenset[str]:
    own = frozenset([entry.iri] if entry.kind == "class" else ())
    return _sorts_of(own | profile.types or profile.implied)


@lru_cache(maxsize=1 << 14)
def _sorts_of(classes: frozenset[str]) -> frozenset[str]:
    return frozenset(filter(None, (_SORTS.get(key_of(name_in(iri) or "")) for iri in classes)))
