"""Weighing options by the words around them, and by the links among the things in one text."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from cg_neo4j.linking.catalog import Profile
from cg_neo4j.linking.mentions import Option, Spot
from cg_neo4j.linking.names import DBPEDIA_ONTOLOGY, PARTICLES, folded, name_in, unqualified
from cg_neo4j.linking.passage import Passage
from cg_neo4j.linking.predicates import nouns_of
from cg_neo4j.linking.spotting import TITLES, looks_named
from cg_neo4j.text.inflection import listed

#: A thing of this degree is meant by its name unless the text shows otherwise.
FAMOUS = 200

_STEM = 5
# What belongs to these classes has a proper name, so a common noun does not mean it.
_NAMED = frozenset(
    DBPEDIA_ONTOLOGY + name
    for name in listed("Work Organisation Band Place Event MusicalArtist FictionalCharacter")
)
_OF_NAMED = frozenset(
    DBPEDIA_ONTOLOGY + name
    for name in listed(
        "birthPlace recordLabel starring isPartOf timeZone artist writer director author "
        "hometown publisher producer developer"
    )
)
_PERSON = DBPEDIA_ONTOLOGY + "Person"


def is_person(profile: Profile) -> bool:
    return _PERSON in profile.types or DBPEDIA_ONTOLOGY + "birthPlace" in profile.outgoing


class Context:
    """What a first reading of some passages found, as evidence for a second."""

    def __init__(
        self,
        passages: Sequence[Passage],
        spots: Sequence[Sequence[Spot]],
        profiles: Mapping[str, Profile],
    ):
        self._profiles = profiles
        self._stems = {id(p): _stems_of(p) for p in passages}
        self._words = {word.key for passage in passages for word in passage.words}
        # Each is by phrase, since a phrase is no evidence for itself.
        self._named: defaultdict[str, dict[str, float]] = defaultdict(dict)
        self._ends: defaultdict[str, dict[str, float]] = defaultdict(dict)
        self._pointed_at: defaultdict[str, dict[str, float]] = defaultdict(dict)
        for passage, some in zip(passages, spots, strict=True):
            for spot in some:
                key = passage.key(spot.span)
                for option, confidence in zip(spot.options, spot.confidences, strict=True):
                    if confidence > 0.05 and looks_named(passage, spot.span):
                        # So much points to a hub that an edge to one says little.
                        weight = min(math.sqrt(FAMOUS / (option.entry.degree + 1)), 1.0)
                        _raise(self._named[option.entry.iri], key, confidence)
                        _raise(self._ends[option.entry.iri], key, confidence * max(weight, 0.3))
                        for target in profiles[option.entry.iri].targets:
                            _raise(self._pointed_at[target], key, confidence)

    def weighed(self, passage: Passage, option: Option) -> Option:
        """The same option, with the evidence of its context added to its fit."""
        profile, words = self._profiles[option.entry.iri], passage[option.span]
        own = {word.key[:_STEM] for word in words}
        stems = self._stems[id(passage)] - own
        common = not looks_named(passage, option.span)
        evidence = 0.0
        # "Turkey" may open a sentence as the bird, but the country is far better known.
        famous = words[0].text.istitle() and option.entry.degree >= FAMOUS
        if not famous and (profile.types & _NAMED or profile.outgoing & _OF_NAMED):
            evidence -= common * (6.0 if not passage.careless else 3.0 if len(words) == 1 else 0.5)
        if passage.query:
            evidence += 0.8 * _mentioned(profile.outgoing | profile.incoming, stems)
        if not common:
            evidence += 0.8 * _mentioned(profile.types, stems)
            titled = option.span.first and passage.words[option.span.first - 1].key in TITLES
            evidence += 2.5 * bool(titled and is_person(profile) and passage.query)
            evidence += self._qualified(option, own, stems, passage.query)
            evidence += self._coherence(passage.key(option.span), option, profile)
        return option._replace(fit=option.fit + evidence)

    def _qualified(self, option: Option, own: set[str], stems: set[str], query: bool) -> float:
        """Whether the text has the words of the qualifier, as "planet" for "Mercury (planet)"."""
        qualifier = unqualified(option.entry.label or "")[1]
        parts = [p for p in folded(qualifier) if p not in PARTICLES and p[:_STEM] not in own]
        if not parts:
            return 0.0
        near = sum(part[:_STEM] in stems for part in parts)
        far = sum(part in self._words for part in parts)
        return ((2.0 if query else 3.2) * near + 1.0 * far) / len(parts)

    def _coherence(self, key: str, option: Option, profile: Profile) -> float:
        """Edges to the other things in the text count most, and shared neighbours a little."""
        iri = option.entry.iri
        direct = [self._pointed_at.get(iri, {})]
        direct += [self._ends[target] for target in profile.targets if target in self._ends]
        shared = [self._pointed_at[t] for t in profile.targets if t in self._pointed_at]
        # "Obama" is likelier to mean him where "Barack Obama" stands too.
        again = max((c for k, c in self._named.get(iri, {}).items() if k != key), default=0.0)
        joined, kindred = _support(direct, key), _support(shared, key)
        return 2.5 * again + 1.5 * min(joined, 1.5) + 0.4 * min(kindred, 1.0)


def _raise(confidences: dict[str, float], key: str, confidence: float) -> None:
    confidences[key] = max(confidences.get(key, 0.0), confidence)


def _support(witnesses: Iterable[Mapping[str, float]], key: str) -> float:
    best: dict[str, float] = {}
    for witness in witnesses:
        for other, confidence in witness.items():
            if key not in other and other not in key:
                _raise(best, other, confidence)
    return math.fsum(best.values())


def _stems_of(passage: Passage) -> set[str]:
    content = [word for word in passage.words if not word.is_function]
    forms = (part for word in content for noun in nouns_of(word.key) for part in noun.split())
    return {form[:_STEM] for form in forms}


def _mentioned(iris: Iterable[str], stems: set[str]) -> float:
    """How much of the best-matching class's or property's name the passage has, from 0 to 1."""
    names = (name for iri in iris if (name := _name_stems(iri)))
    return max((len(name & stems) / len(name) for name in names), default=0.0)


@lru_cache(maxsize=1 << 14)
def _name_stems(iri: str) -> frozenset[str]:
    return frozenset(part[:_STEM] for part in folded(name_in(iri) or "") if part not in PARTICLES)
