"""A resolved document whose marked names have their taught types, and are joined as those allow."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from cg_neo4j.entities import values
from cg_neo4j.entities.keys import head_key, name_key, term_key
from cg_neo4j.entities.occurrences import Occurrence
from cg_neo4j.entities.referents import Referent
from cg_neo4j.entities.resolving import Resolution
from cg_neo4j.graph.annotations import Span
from cg_neo4j.graph.entities import Entity
from cg_neo4j.schemas.marks import Mark, Taught

_MEASURES = ("time", "quantity")


class Habits(NamedTuple):
    """What the examples show of each type, and of names.

    `kinds` has the built-in type under each. The `common` types are mostly written in lower case,
    and the `unnamed` ones were taught as common things. With `apart`, two spellings in one sentence
    are two entities, even a name and its acronym.
    """

    kinds: dict[str, str]
    common: list[str]
    unnamed: list[str]
    apart: bool = False


class Settled(NamedTuple):
    """`taught` has the referents of replayed entities, and `chances` those of the others' types.

    `partings` counts the like names of one sentence that were parted, less those that were joined.
    """

    resolution: Resolution
    taught: dict[Taught, Referent]
    chances: dict[Referent, float]
    partings: int


@dataclass(eq=False)
class _Group:
    """The marked names of one entity. `old` is the referent that the first of them had."""

    old: Referent
    referent: Referent
    key: str
    marks: list[Mark] = field(default_factory=list)
    said: dict[int, tuple[str, str]] = field(default_factory=dict)
    taught: dict[int, int] = field(default_factory=dict)

    def admits(self, name: Occurrence, mark: Mark, key: str, habits: Habits) -> bool:
        if mark.taught and mark.taught[0] in self.taught:
            return self.taught[mark.taught[0]] == mark.taught[1]
        other, type_ = self.said.get(mark.sentence, (key, mark.type))
        if other != key and (habits.apart or type_ != mark.type):
            return False
        # "Diabetes" is not short for "type 2 diabetes", as "Byrne" is for "Ada Byrne".
        return key == self.key or not _is_common(name, mark.type, habits)

    def add(self, name: Occurrence, mark: Mark, key: str) -> None:
        self.referent.names.append(name)
        self.marks.append(mark)
        self.said.setdefault(mark.sentence, (key, mark.type))
        self.taught.update(filter(None, [mark.taught]))


def settled(
    resolution: Resolution, marks: Sequence[Mark], habits: Habits, fixed: Collection[Occurrence]
) -> Settled:
    """The `fixed` mentions stay with the entity that a user gave them to."""
    ending = {(each.sentence.number, each.mention.end): each for each in resolution.mentions}
    marked = {ending[mark.sentence, mark.words[1]]: mark for mark in marks}
    groups = _grouped(resolution, marked, habits, fixed)
    taught = {own: group.referent for group in groups for own in group.taught.items()}
    owners = dict(resolution.owners)
    heirs = {name: group.referent for group in groups for name in group.referent.names}
    for mention, mark in marked.items():
        if mark.anaphor and mark.taught in taught and mention not in fixed:
            heirs[mention] = taught[mark.taught]
            heirs[mention].anaphors.append(mention)
    entities = dict(resolution.entities)
    for old in dict.fromkeys(filter(None, (owners.get(each.number) for each in heirs))):
        named = [heirs[each] for each in old.members if each in heirs and each.form == "name"]
        old.anaphors = [each for each in old.anaphors if each not in heirs]
        if named:
            _bequeath(old, named[0], heirs)
            entities.pop(old, None)
        elif old in entities:
            entities[old] = replace(entities[old], mentions=tuple(m.span for m in old.members))
    owners.update((mention.number, heir) for mention, heir in heirs.items())
    chances = {}
    for group in groups:
        entity, chances[group.referent] = _entity(group, resolution.entities[group.old], habits)
        entities[group.referent] = entity
    changed = resolution._replace(owners=owners, entities=entities)
    return Settled(changed, taught, chances, _partings(groups))


def _partings(groups: Sequence[_Group]) -> int:
    alike = defaultdict(list)
    for group in groups:
        for name, mark in zip(group.referent.names, group.marks, strict=False):
            alike[group.old, mark.sentence, mark.type].append((name.key, group))
    pairs = (pair for own in alike.values() for pair in pairwise(own))
    return sum(-1 if one is other else 1 for (a, one), (b, other) in pairs if a != b)


def _grouped(
    resolution: Resolution,
    marked: Mapping[Occurrence, Mark],
    habits: Habits,
    fixed: Collection[Occurrence],
) -> list[_Group]:
    """A name joins those of its taught entity, spelling or referent, where they admit it."""
    holders: defaultdict[Hashable, dict[_Group, None]] = defaultdict(dict)
    groups = []
    for name in sorted(marked, key=lambda each: (-len(each.key), each.number)):
        mark, old, key = marked[name], resolution.owners.get(name.number), term_key(name.text)
        if mark.anaphor or old is None or old not in resolution.entities:
            continue
        is_spelled = _is_common(name, mark.type, habits) and name not in fixed
        handles = list(filter(None, [mark.taught, is_spelled and (mark.type, key), old]))
        near = (group for handle in handles for group in holders[handle])
        group = next((g for g in near if name in fixed or g.admits(name, mark, key, habits)), None)
        if group is None:
            referent = replace(old, names=[], anaphors=[], noun=None)
            groups.append(group := _Group(old, referent, key))
        group.add(name, mark, key)
        for handle in handles:
            holders[handle][group] = None
    return groups


def _bequeath(old: Referent, heir: Referent, heirs: dict[Occurrence, Referent]) -> None:
    """Each other mention of a referent follows the marked name before it, or else the first."""
    for member in old.members:
        if member in heirs:
            heir = heirs[member]
        else:
            heirs[member] = heir
            (heir.names if member.form == "name" else heir.anaphors).append(member)


def _entity(group: _Group, old: Entity, habits: Habits) -> tuple[Entity, float]:
    """With the type that a user corrected it to, else a replayed one, else the likeliest."""
    referent, votes = group.referent, Counter[str]()
    for mark in [each for each in group.marks if each.taught] or group.marks:
        votes[mark.type] += round(1000 * mark.chance)
    type_ = votes.most_common(1)[0][0]
    chance = max(mark.chance for mark in group.marks if mark.type == type_)
    referent.taught = referent.taught or type_
    entity = values.named(referent, has_namesake=False)
    if old.kind in _MEASURES:
        entity = replace(entity, key=old.key, value=old.value, local=old.local)
    elif _is_common(referent.fullest, type_, habits) and not referent.given:
        key = term_key(entity.name)
        aliases = tuple(each for each in entity.aliases if term_key(each) != key)
        entity = replace(entity, key=key, aliases=aliases, local=referent.is_parted)
        entity = replace(entity, named=type_ not in habits.unnamed)
    elif referent.type == "person" and old.name == entity.name:
        entity = replace(entity, key=old.key)
    return entity, chance


def respelled(entity: Entity | None, name: str, type_: str, own: Sequence[Span]) -> Entity:
    """A replayed entity with its mentions to the letter. It is None if longer ones cover them."""
    entity = entity or Entity(name, type_, True, (), name_key(name), head_key(name))
    others = [(a, b) for a, b in entity.mentions if all(b <= c or d <= a for c, d in own)]
    is_fuller = others and len(entity.name) > len(name)
    mentions = tuple(sorted({*own, *others}))
    return replace(entity, mentions=mentions, name=entity.name if is_fuller else name)


def _is_common(name: Occurrence, type_: str, habits: Habits) -> bool:
    return name.text.islower() or (type_ in habits.common and not name.text.isupper())
