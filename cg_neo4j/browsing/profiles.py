"""What the documents are about, and all that they say of one entity."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from cg_neo4j.browsing.library import ListedTerm, StoredClaim, distinct
from cg_neo4j.graph.documents import StoredTerm
from cg_neo4j.graph.entities import TYPES
from cg_neo4j.store import profiles, terms
from cg_neo4j.store.database import Reader

#: The most edges, dated edges and documents in a profile.
MOST = 300
#: An overview has so many edges, which is more than a picture holds.
_DRAWN = 100
#: An overview's edges are sought around so many entities of each type, however few it lists.
_CENTRES = 25


@dataclass(frozen=True, slots=True)
class Prominent:
    id: str
    name: str
    documents: int
    mentions: int


@dataclass(frozen=True, slots=True)
class MainEntities:
    """Of the `total` entities of a type, those that are in the most documents."""

    type: str
    total: int
    entities: list[Prominent]


@dataclass(frozen=True, slots=True)
class Overview:
    """The taught types come first, and so do the `claims` between the best-known entities."""

    types: list[MainEntities]
    claims: list[StoredClaim]
    terms: dict[str, ListedTerm]


@dataclass(frozen=True, slots=True)
class JoinedName:
    """An alias, as the text spells it. Its `id` is what parts it."""

    id: str
    name: str


@dataclass(frozen=True, slots=True)
class Appearance:
    """A document, how many of its `sentences` name a term, and the id and `text` of the first."""

    document: str
    title: str
    sentences: int
    sentence: str
    text: str


@dataclass(frozen=True, slots=True)
class EntityProfile:
    """`names` are the spellings in the text, the commonest first. `terms` has the claims' ends."""

    entity: ListedTerm
    names: list[str]
    aliases: list[JoinedName]
    claims: list[StoredClaim]
    timeline: list[StoredClaim]
    sources: list[Appearance]
    terms: dict[str, ListedTerm]


def overview(reader: Reader, limit: int) -> Overview:
    rows = profiles.main(reader, max(limit, _CENTRES))
    rows.sort(key=lambda row: TYPES.index(row["type"]) if row["type"] in TYPES else -1)
    types = [
        MainEntities(r["type"], r["total"], [Prominent(**each) for each in r["entities"][:limit]])
        for r in rows
    ]
    ranks = {e["id"]: at for row in rows for at, e in enumerate(row["entities"][:_CENTRES])}
    found = _claims(reader, sorted(ranks), most=3 * MOST)
    ends = _ends(reader, found)
    claims = _telling(distinct(found, ends), ranks, ends)[:_DRAWN]
    return Overview(types, claims, {id: ends[id] for c in claims for id in (c.subject, c.object)})


def _telling(
    claims: list[StoredClaim], ranks: dict[str, int], ends: dict[str, ListedTerm]
) -> list[StoredClaim]:
    """Those between leading entities first, where a label counts less each time that it is used.

    Without that, nearly all would say in which country something lies.
    """

    def weight(id: str) -> float:
        rank = ranks.get(id, _CENTRES if ends[id].type else _CENTRES**2)
        return 1 / (rank + _CENTRES / 2)

    def worth(claim: StoredClaim) -> float:
        return weight(claim.subject) * weight(claim.object) * claim.confidence * (1 + claim.typed)

    uses, scored = Counter[str](), []
    for claim in sorted(claims, key=worth, reverse=True):
        uses[claim.label] += 1
        scored.append((worth(claim) / uses[claim.label] ** 2, claim))
    return [claim for _, claim in sorted(scored, key=lambda pair: -pair[0])]


def profile(reader: Reader, term: StoredTerm) -> EntityProfile:
    names = profiles.names(reader, term.id)
    spelled = {row["own"]: row["name"] for row in reversed(names)}
    aliases = [
        JoinedName(row["id"], spelled.get(row["id"]) or row["key"])
        for row in profiles.aliases(reader, term.id)
    ]
    claims = _claims(reader, [term.id])
    # A statement may have several edges, and the plainest has the others' ends as its limits.
    events: dict[tuple[str, str], StoredClaim] = {}
    for each in sorted(_claims(reader, [term.id], True), key=lambda c: (c.typed, len(c.label))):
        if each.date and each.date[:4].isdigit():
            events.setdefault((each.date, each.sentence), each)
    timeline = [events[key] for key in sorted(events)]
    ends = _ends(reader, [*claims, *timeline])
    return EntityProfile(
        ListedTerm.of(term),
        list(dict.fromkeys(row["name"] for row in names)),
        aliases,
        distinct(claims, ends),
        timeline,
        [Appearance(**row) for row in profiles.sources(reader, term.id, MOST)],
        ends,
    )


def _claims(
    reader: Reader, ids: list[str], dated: bool = False, most: int = MOST
) -> list[StoredClaim]:
    return [StoredClaim(**row) for row in profiles.edges(reader, ids, most, dated)]


def _ends(reader: Reader, claims: Iterable[StoredClaim]) -> dict[str, ListedTerm]:
    ids = {id for claim in claims for id in (claim.subject, claim.object)}
    return {id: ListedTerm.of(term) for id, term in terms.by_id(reader, ids).items()}
