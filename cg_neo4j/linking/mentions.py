"""Phrases with the resources that they may name, while they are weighed and afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cg_neo4j.graph.readings import Link
from cg_neo4j.linking.catalog import Entry
from cg_neo4j.linking.lines import WordRange
from cg_neo4j.linking.matching import NameComparison
from cg_neo4j.linking.names import OWN_NODE

#: The least chance of a link. F1 is highest here, out of fold on the training documents.
THRESHOLD = 0.4


class Prospect(NamedTuple):
    """`kind` is "thing", "class" or "property". `origin` is "base", "online" or "correction".

    `type` is the built-in type of entity that the base's classes make of it.
    """

    iri: str
    confidence: float
    kind: str = "thing"
    label: str | None = None
    origin: str = "base"
    type: str = "other"


@dataclass(frozen=True, slots=True)
class Spot:
    """A stretch of a text, and at least one candidate for it, the surest first.

    `parts` are the linked names within a linked name: "Pisa" in "University of Pisa".
    """

    start: int
    end: int
    candidates: tuple[Prospect, ...]
    parts: tuple["Spot", ...] = ()

    @property
    def link(self) -> Link | None:
        best, *others = self.candidates
        rival = others[0].confidence if others else 0
        if best.iri.startswith(OWN_NODE) and rival == best.confidence:
            return None  # Two of the user's nodes have this name, and nothing tells them apart.
        # A link joins names, so one that is likelier wrong than right must at least have no rival.
        sure = best.confidence >= (THRESHOLD if rival <= THRESHOLD / 2 else 0.5)
        return Link(self.start, self.end, best.iri, best.confidence) if sure else None

    def overlaps(self, other: "Spot") -> bool:
        return self.start < other.end and other.start < self.end


class Option(NamedTuple):
    """An entry that a phrase may name.

    An entity's name may be matched by another of its names. `fullest` is how its longest matches.
    An `inner` phrase is part of a longer name, as "Kenya" is of "Kenya Law Review".
    """

    span: WordRange
    entry: Entry
    match: NameComparison
    fullest: NameComparison | None = None
    inner: bool = False


def links_of(mentions: Sequence[Spot]) -> tuple[Link, ...]:
    return tuple(link for mention in mentions if (link := mention.link))
