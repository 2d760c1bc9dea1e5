"""What the rest of a document says for an option: its other names, their edges, and its words."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from cg_neo4j.linking.catalog import Profile
from cg_neo4j.linking.lines import Utterance, WordRange
from cg_neo4j.linking.mentions import Option
from cg_neo4j.linking.names import PARTICLES, folded, name_in, unqualified

#: Words are compared by so many letters, which makes one of "director" and "directed".
_STEM = 5
#: A name's resources with a smaller share of its prior are no witnesses.
_LEAST_SHARE = 0.1

_Coherence = tuple[float, float, float, float]
Witnesses = dict[str, float]
"""How far each of the document's names, by its key, bears something out."""


class Support(NamedTuple):
    """Each field is a feature. An edge is one between the option and what another name means."""

    again: float = 0  # Another name means the option too.
    edges: float = 0
    rare_edges: float = 0  # Each counts for less the better known its far end is.
    kindred: float = 0  # Other names that point to what the option points to.
    near_edges: float = 0  # In the same sentence.
    borrowed: float = 0  # The phrase is the surname of somebody else in the document.
    qualifier_beside: float = 0
    qualifier_near: float = 0
    qualifier_far: float = 0
    qualifier_often: float = 0
    omitted_far: float = 0  # The share of the name's other words that the document has.
    omitted_often: float = 0
    omitted_class: float = 0  # Those words only name its class.
    added_class: float = 0
    class_beside: float = 0
    class_near: float = 0
    class_far: float = 0
    property_near: float = 0
    property_beside: float = 0  # As the "President" of "President Ford" is.
    held: float = 0  # A thing in the sentence has this class or property.
    held_inward: float = 0
    admitted: float = 0  # A thing in the sentence is of this property's domain or range.


class Context:
    """Before anything is ranked, a name is taken to mean what it spells, by the share of degree."""

    def __init__(
        self,
        lines: Sequence[Utterance],
        options: Sequence[Sequence[Option]],
        profiles: Mapping[str, Profile],
    ):
        self._profiles = profiles
        self._stems = {
            p: Counter(_stems(w.key for w in p.words if not w.is_function)) for p in lines
        }
        self._all_stems = Counter(stem for own in self._stems.values() for stem in own.elements())
        self._meant: defaultdict[str, Witnesses] = defaultdict(dict)
        self._pointing: defaultdict[str, Witnesses] = defaultdict(dict)
        self._near: dict[Utterance, dict[str, WordRange]] = {line: {} for line in lines}
        self._surnames = {
            line.words[span.stop - 1].key
            for line in lines
            for span, use in line.proper.items()
            if use.type == "person" and span.stop - span.first > 1
        }
        self._rarity: dict[str, float] = {}
        self._coherences: dict[tuple[str, str], _Coherence] = {}
        for line, own in zip(lines, options, strict=True):
            for option, share in _priors(line, own):
                key, iri = _key(line, option.span), option.entry.iri
                self._near[line][iri] = option.span
                self._rarity[iri] = 1 / math.log2(2 + option.entry.degree)
                if self._meant[iri].get(key, 0) < share:
                    self._meant[iri][key] = share
                    for target in profiles[iri].targets:
                        self._pointing[target][key] = max(self._pointing[target].get(key, 0), share)

    def support(self, line: Utterance, option: Option) -> Support:
        iri, span, profile = option.entry.iri, option.span, self._profiles[option.entry.iri]
        near = {i: self._profiles[i] for i, at in self._near[line].items() if not at.overlaps(span)}
        if option.entry.kind != "thing":
            around = near.values()
            return Support(
                held=any(iri in each.types or iri in each.outgoing for each in around),
                held_inward=any(iri in each.incoming for each in around),
                admitted=any(not profile.targets.isdisjoint(each.types) for each in around),
            )
        own = set(_stems(word.key for word in line[span]))
        here, far = self._stems[line].keys() - own, self._all_stems
        around_span = WordRange(max(span.first - 2, 0), span.stop + 2)
        beside = set(_stems(word.key for word in line[around_span])) - own
        head, qualifier = _parts(label := option.entry.label or option.entry.name)
        kinds, omitted, added = _words_of(profile.types), head - own, own - head
        qualifier, classes = qualifier - own, kinds - own
        return Support(
            *self._coherence(_key(line, span), iri),
            near_edges=any(i in profile.targets or iri in each.targets for i, each in near.items()),
            borrowed=line.key(span) in self._surnames and option.match.exact,
            qualifier_beside=_share(qualifier, beside),
            qualifier_near=_share(qualifier, here),
            qualifier_far=_share(qualifier, far),
            omitted_far=_share(omitted, far),
            qualifier_often=math.log1p(min((far[stem] for stem in qualifier), default=0)),
            omitted_often=math.log1p(min((far[stem] for stem in omitted), default=0)),
            omitted_class=bool(omitted) and omitted <= kinds,
            added_class=bool(added) and added <= kinds | _parts(label)[1],
            class_beside=not classes.isdisjoint(beside),
            class_near=not classes.isdisjoint(here),
            class_far=math.log1p(sum(far[stem] for stem in classes if stem in far)),
            property_near=line.query
            and not _words_of(profile.outgoing | profile.incoming).isdisjoint(here),
            property_beside=not _words_of(profile.incoming).isdisjoint(beside),
        )

    def _coherence(self, key: str, iri: str) -> _Coherence:
        if (key, iri) not in self._coherences:
            ends = sorted(self._profiles[iri].targets & self._meant.keys())
            inward = self._pointing.get(iri, {})
            rare = [{k: v * self._rarity[end] for k, v in self._meant[end].items()} for end in ends]
            kindred = (self._pointing.get(target, {}) for target in self._profiles[iri].targets)
            self._coherences[key, iri] = (
                _borne_out([self._meant.get(iri, {})], key),
                _borne_out([inward, *(self._meant[end] for end in ends)], key),
                _borne_out(rare, key),
                _borne_out(kindred, key),
            )
        return self._coherences[key, iri]


def _key(line: Utterance, span: WordRange) -> str:
    """A phrase is no witness for itself, nor is one of an entity's names for another."""
    use = line.proper.get(span)
    return f" {use.entity!r} " if use and not line.query else line.key(span)


def _priors(line: Utterance, options: Iterable[Option]) -> Iterable[tuple[Option, float]]:
    spelled = defaultdict(list)
    for option in options:
        match = option.match
        is_name = option.entry.is_own or line.is_namelike(option.span.first)
        # The "Smith" of an "Ann Smith" whom the base lacks is no witness.
        is_surname = option.fullest and option.fullest.added_first and match.shared_words < 2
        if (
            option.entry.kind == "thing"
            and is_name
            and (match.demonym or (match.exact and not is_surname))
        ):
            spelled[option.span].append(option)
    for span, own in spelled.items():
        if not any(other != span and other.covers(span) for other in spelled):
            total = sum(1 + option.entry.degree for option in own)
            shares = ((option, (1 + option.entry.degree) / total) for option in own)
            yield from (pair for pair in shares if pair[1] >= _LEAST_SHARE)


def _borne_out(witnesses: Iterable[Witnesses], key: str) -> float:
    best: Witnesses = {}
    for witness in witnesses:
        for other, share in witness.items():
            if share > best.get(other, 0) and key not in other and other not in key:
                best[other] = share
    return math.log1p(math.fsum(best.values()))


def _share(wanted: frozenset[str], present: Iterable[str] | Mapping[str, int]) -> float:
    return sum(stem in present for stem in wanted) / len(wanted) if wanted else 0.0


def _stems(keys: Iterable[str]) -> list[str]:
    return [_stem(key) for key in keys if key not in PARTICLES]


@lru_cache(maxsize=1 << 16)
def _stem(key: str) -> str:
    return re.sub("(?<=...)(?:ies|s|y)$", "", key)[:_STEM]


@lru_cache(maxsize=1 << 15)
def _parts(label: str) -> tuple[frozenset[str], frozenset[str]]:
    head, qualifier = unqualified(label)
    return frozenset(_stems(folded(head))), frozenset(_stems(folded(qualifier)))


@lru_cache(maxsize=1 << 14)
def _words_of(iris: frozenset[str]) -> frozenset[str]:
    """The stems of the last words of some classes' or properties' names."""
    return frozenset().union(*map(_last_word, iris))


@lru_cache(maxsize=1 << 14)
def _last_word(iri: str) -> list[str]:
    return _stems(folded(name_in(iri) or "")[-1:])
