"""The one rule of identity: which mentions, in all documents, are of one term.

A mention has a sense, whose id follows from its own document: `name:apple`, `thing:apple`, or
`name:bell@DOCUMENT` for one that means nothing elsewhere. Senses then join, by the user's merges
and by their links. Everything here is a function of counts and verdicts, so the order in which
documents were read cannot matter.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cg_neo4j.entities.classes import PEOPLE
from cg_neo4j.entities.keys import bounded, folded, name_key, term_key

NAME, THING, UNSORTED = "name:", "thing:", "term:"
"""How ids start. Format version 1 did not tell names from things, so its terms are unsorted."""
MEASURES = ("time", "quantity")
_DOCUMENT = re.compile(r"@[0-9a-f]{24}\Z")


class Spelling(NamedTuple):
    """What one sentence makes of a sense. Only an entity has a `type`, which is built in."""

    head: str
    name: str
    type: str | None = None
    value: str | None = None
    corrected: bool = False
    taught: str | None = None


@dataclass
class Sense:
    """`spellings` counts the sentences that use it. It belongs to the `term` with that id."""

    id: str
    term: str
    merged_into: str | None = None
    spellings: Counter[Spelling] = field(default_factory=Counter)

    @property
    def type(self) -> str | None:
        return elected(self.spellings).type if self.spellings else None


class Vote(NamedTuple):
    """The `links` from a sense's mentions to one resource, and their confidence in thousandths."""

    iri: str
    links: int
    weight: int
    corrected: bool


def id_of(key: str, *, named: bool, local: bool = False) -> str:
    """A local one is open-ended until `in_document` completes it."""
    return (NAME if named else THING) + bounded(key) + "@" * local


def in_document(id: str, document: str, parted: Collection[str]) -> str:
    """The sense that an id has in a document, where the user may have parted it from the rest."""
    own = f"{id.removesuffix('@')}@{document}"
    return own if id.endswith("@") or own in parted else id


def shared(id: str) -> str:
    """The id without its document."""
    return _DOCUMENT.sub("", id)


def document_of(id: str) -> str | None:
    return id[len(shared(id)) + 1 :] or None


def is_id(text: str) -> bool:
    return text.startswith((NAME, THING, UNSORTED)) and text.partition(":")[2][:1].strip() != ""


def key_of(id: str) -> str:
    key = shared(id).partition(":")[2]
    return folded(key) if id.startswith(UNSORTED) else key


def readings_of(phrase: str) -> list[str]:
    """The shared ids that a typed phrase may mean, the likelier first: a capital marks a name."""
    ids = [id_of(name_key(phrase), named=True), id_of(term_key(phrase), named=False)]
    return ids if phrase != phrase.lower() or phrase == phrase.upper() else ids[::-1]


def without_honorific(phrase: str) -> str | None:
    """A name as it is stored, if the phrase has an honorific before it."""
    first, _, rest = phrase.strip().partition(" ")
    return rest if rest and first.lower().rstrip(".") in PEOPLE.honorifics else None


def elected(spellings: Counter[Spelling]) -> Spelling:
    """The commonest of each part. The user's type beats any count, and accents win a tie."""

    def commonest(counts: Iterable[tuple[str | None, int]]) -> str | None:
        total: Counter[str] = Counter()
        for text, count in counts:
            total.update({text: count} if text else {})
        return max(total, key=lambda t: (total[t], t != "other", not t.isascii(), t), default=None)

    if len(spellings) == 1:
        return next(iter(spellings))
    corrected = any(one.corrected for one in spellings)
    counts = spellings.items()
    return Spelling(
        commonest((one.head, count) for one, count in counts) or "",
        commonest((one.name, count) for one, count in counts) or "",
        commonest((one.type, count) for one, count in counts if one.corrected == corrected),
        commonest((one.value, count) for one, count in counts),
        corrected,
    )


def resource_of(votes: Iterable[Vote]) -> tuple[str, float] | None:
    """The IRI that most links agree on, or that the user chose, with its confidence."""
    weights: Counter[str] = Counter()
    corrected, links = set(), 0
    for vote in votes:
        weights[vote.iri] += vote.weight
        links += vote.links
        corrected.update([vote.iri] * vote.corrected)
    if not links:
        return None
    iri = min(weights, key=lambda iri: (iri not in corrected, -weights[iri], iri))
    return iri, round(weights[iri] / 1000 / links, 3)


def terms_of(
    senses: Mapping[str, Sense], parted: Collection[str], votes: Mapping[str, list[Vote]]
) -> dict[str, str]:
    """The term of each sense. They must include all that any of them is joined to, or could be."""
    tops = merged(senses, parted)
    groups = defaultdict(list)
    for id, top in tops.items():
        groups[top].append(senses[id])
    sharing: defaultdict[str, dict[str, str | None]] = defaultdict(dict)
    for top, members in groups.items():
        resource = resource_of(vote for one in members for vote in votes.get(one.id, ()))
        if resource and top.startswith(NAME) and top not in parted:
            type_ = elected(spellings_of(senses[top], members)).type
            if type_ not in MEASURES:
                sharing[resource[0]][top] = type_
    joined: dict[str, str] = {}
    for types in sharing.values():
        # "French" links to France, but is not France.
        names = [top for top in types if types[top] != "other" or "place" not in types.values()]
        fullest = min(names, key=lambda id: (id != shared(id), -len(key_of(id)), id))
        joined |= dict.fromkeys(names, fullest)
    return {id: joined.get(top, top) for id, top in tops.items()}


def merged(senses: Mapping[str, Sense], parted: Collection[str]) -> dict[str, str]:
    """Where each sense's chain of merges ends.

    A document's own sense follows a merge of its name. If others were merged into that name, it
    follows too, unless the name is of another type: Mr Washington is not the city.
    """
    targets = {one.merged_into for one in senses.values()}

    def parent(sense: Sense) -> str | None:
        if sense.merged_into or not sense.spellings or sense.id in parted or sense.id in targets:
            return sense.merged_into
        name = senses[shared(sense.id)]
        follows = name.merged_into or (name.id in targets and name.type in (None, sense.type))
        return name.id if follows and name is not sense else None

    tops = {}
    for id, sense in senses.items():
        while above := parent(sense):
            sense = senses[above]
        tops[id] = sense.id
    return tops


def spellings_of(term: Sense, members: Iterable[Sense]) -> Counter[Spelling]:
    """A term's own spellings or, if no sentence uses it but by an alias, those of its aliases."""
    return term.spellings or sum((one.spellings for one in members), Counter())
