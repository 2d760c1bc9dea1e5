"""Which of a document's names stand for one thing: short names, surnames and acronyms."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from cg_neo4j.entities import spellings
from cg_neo4j.entities.agreement import subject_of
from cg_neo4j.entities.genders import gender_of, title_of
from cg_neo4j.entities.occurrences import Occurrence
from cg_neo4j.entities.referents import Referent, commonest_type
from cg_neo4j.reader.coreference import Antecedents

#: A word that more names than this share tells none of them apart, and would cost their square.
_MOST_SHARERS = 24
#: The head must be so sure of a short name that no rule of spelling accounts for.
_LEAST_CHANCE = 0.5
#: Among namesakes, one must have so much of the chance that the head gives to all.
_LEAST_SHARE = 0.6


def joined(names: Sequence[Occurrence], chances: Antecedents) -> list[Referent]:
    """A referent for each thing that the names stand for. Times and quantities are not given."""
    spelled = defaultdict(list)
    for name in names:
        spelled[name.key].append(name)
    index = _Index(chances)
    # A short name can only join a longer one that is already there.
    for key in sorted(spelled, key=lambda key: (-len(key.split()), -len(key))):
        for type_, own in _senses(spelled[key], index).items():
            index.place(type_, own)
    for name in names:
        if (other := spellings.other_name(name)) and other.number in index.owners:
            index.merge(index.owners[other.number], index.owners[name.number])
    return [referent for referent in index.referents if referent.names]


def _senses(names: list[Occurrence], index: "_Index") -> dict[str, list[Occurrence]]:
    """Names that are spelled alike are one, but for "Ford" beside "Henry Ford" and the like."""
    if not any(each.type == "person" for each in index.sharing(names[0].key)):
        return {commonest_type(names): names}
    types = {each.type for each in index.sharing(names[0].key)}
    types |= {name.type for name in names if _is_impersonal(name)}
    senses = defaultdict(list)
    for name in names:
        senses[name.type if name.type in types else "person"].append(name)
    return senses


def _is_impersonal(name: Occurrence) -> bool:
    """Whether grammar bears out that a surname is no person's here: "in Ford", "Ford runs Ford"."""
    is_object = name.word.dependency in ("obj", "obl") and (subject := subject_of(name))
    is_other = is_object and subject and subject.key.endswith(name.key)
    return bool(is_other) or name.has("case", "in", "at", "near") or name.has("det", "the")


class _Index:
    """The referents so far, by the words and the initials of their longest names."""

    def __init__(self, chances: Antecedents):
        self.referents: list[Referent] = []
        self.owners: dict[int, Referent] = {}
        self._chances = chances
        self._holders: dict[str, list[Referent]] = defaultdict(list)

    def sharing(self, word: str) -> list[Referent]:
        found = self._holders.get(word, [])
        return found if len(found) <= _MOST_SHARERS else []

    def place(self, type_: str, names: list[Occurrence]) -> None:
        """Give names of one spelling to the referents that they shorten, or to a new one."""
        words = names[0].key.split()
        near = dict.fromkeys(each for word in {words[0], words[-1]} for each in self.sharing(word))
        for each in near:
            if type_ == "person" and spellings.is_surname_of(names, each):
                each.type = type_
        fitting = [each for each in near if spellings.shortens(names, type_, each)]
        fitting = fitting or [each for each in near if self._is_likely(names, type_, each)]
        if {"male", "female"} <= {gender_of(title_of(name)) for name in names}:
            fitting = [each for each in fitting if each.gender]
        left: dict[str | None, list[Occurrence]] = defaultdict(list)
        for name in names:
            gender = gender_of(title_of(name)) if type_ == "person" else None
            able = [each for each in fitting if not gender or each.gender in (None, gender)]
            if chosen := self._chosen(name, able):
                self._add(chosen, [name])
            else:
                left[gender].append(name)
        # Only "Mr Byrne" beside "Mrs Byrne" makes two people of one name.
        merged = sorted(chain(*left.values()), key=lambda name: name.number)
        is_couple = "male" in left and "female" in left
        for own in left.values() if is_couple else filter(None, [merged]):
            self.referents.append(new := Referent(type_))
            self._add(new, own)
            for word in {*words, *spellings.initials(own[0])}:
                self._holders[word].append(new)

    def merge(self, one: Referent, other: Referent) -> None:
        if one is not other:
            one, other = sorted((one, other), key=lambda each: -len(each.names))
            self._add(one, other.names)
            one.type, other.names = commonest_type(one.names), []

    def _add(self, referent: Referent, names: list[Occurrence]) -> None:
        referent.names += names
        for name in names:
            self.owners[name.number] = referent
            if referent.type == "person":
                referent.gender = referent.gender or gender_of(title_of(name))

    def _chance(self, name: Occurrence, referent: Referent) -> float:
        own = self._chances[name.number].items()
        return sum(chance for other, chance in own if self.owners.get(other) is referent)

    def _is_likely(self, names: list[Occurrence], type_: str, referent: Referent) -> bool:
        if not spellings.may_shorten(names[0], type_, referent):
            return False
        return max(self._chance(name, referent) for name in names) >= _LEAST_CHANCE

    def _chosen(self, name: Occurrence, able: list[Referent]) -> Referent | None:
        """Of several people with one surname, the likeliest or the most named. Else none."""
        if len(able) < 2:
            return able[0] if able else None
        earlier = [each for each in able if each.names[0].number < name.number]
        if len(earlier) == 1:
            return earlier[0]
        chances = [self._chance(name, each) for each in able]
        best = max(chances)
        if best > _LEAST_SHARE * (sum(chances) + 0.05):
            return able[chances.index(best)]
        first, second = sorted(able, key=lambda each: -len(each.names))[:2]
        return first if len(first.names) >= 2 * len(second.names) else None
