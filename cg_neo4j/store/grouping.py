"""Keeping the stored terms as the rule of identity has them, while sentences come and go."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from cg_neo4j.entities import identity
from cg_neo4j.entities.identity import UNSORTED, Spelling
from cg_neo4j.entities.keys import term_key
from cg_neo4j.store import additions, loans, rejections, relations, wiring
from cg_neo4j.store.additions import Added
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Transaction
from cg_neo4j.store.senses import Family, members_of
from cg_neo4j.store.succession import SensePlaces, succeed
from cg_neo4j.store.wiring import Ends, Wired

_CYPHER = statements("senses")


class Grouping:
    """One transaction's changes to what the sentences use. It ends with `settle`."""

    def __init__(self, tx: Transaction):
        self._tx = tx
        self._counts: defaultdict[str, Counter[Spelling]] = defaultdict(Counter)
        self._places = SensePlaces()
        self._relinks = False
        self._related: set[Ends] = set()

    def leave(self, sentences: Sequence[Wired]) -> None:
        """Take the sentences' edges away."""
        self._related |= wiring.erase(self._tx, [one.id for one in sentences])
        self.count(sentences, -1)
        self._places.leave(sentences)
        self._relinks |= bool(sentences)

    def join(self, sentences: Sequence[Wired]) -> None:
        self._related |= wiring.draw(self._tx, sentences)
        self.count(sentences, 1)
        self._places.join(sentences)

    def count(self, sentences: Iterable[Wired], change: int) -> None:
        for sentence in sentences:
            for id, spelling in sentence.structure.senses.items():
                self._counts[sentence.senses[id]][spelling] += change

    def touch(self, senses: Iterable[str]) -> None:
        """Look at these senses again, since their links or the verdicts on them have changed."""
        for id in senses:
            self._counts.setdefault(id, Counter())
        self._relinks = True

    def settle(self, merges: Mapping[str, str | None] = {}) -> list[Added]:
        """Regroup and describe the senses, after some new `merges`, and delete the unused ones.

        An unused term stays if the user has added to it. Gives those additions.
        """
        tx, family = self._tx, Family(self._tx)
        if not (self._counts or merges):
            return []
        [holds] = tx.run(_CYPHER["any"], unsorted=UNSORTED)
        family.add([*self._counts, *merges, *filter(None, merges.values())])
        if holds["unsorted"]:
            keys = sorted({term_key(identity.key_of(id)) for id in self._counts})
            family.add(r["id"] for r in tx.run(_CYPHER["unsorted"], keys=keys, unsorted=UNSORTED))
        senses = family.senses
        for id, change in self._counts.items():
            senses[id].spellings += change
        for id, into in merges.items():
            senses[id].merged_into = into
        heirs = succeed(senses, self._places)
        family.add(())
        terms = {id: sense.term for id, sense in senses.items()}
        # New sentences have no links, so they change a grouping only through a merge.
        regroups = self._relinks or merges or heirs or any(s.merged_into for s in senses.values())
        if regroups:
            if holds["linked"]:
                family.poll()
            terms = identity.terms_of(senses, family.parted, family.votes)
        moved = self._move(family, terms)
        relations.refresh(tx, self._related | rejections.shifted(tx, moved))
        if regroups and holds["linked"]:
            family.refer(terms)
        loans.bequeath(tx, {family.node(old): family.node(new) for old, new in heirs.items()})
        loans.lend(tx, {terms[id] for id in (*moved, *moved.values(), *heirs.values())})
        return self._prune(family, terms)

    def describe(self) -> None:
        """Record the counts, and regroup nothing: a migration has not yet counted the rest."""
        family = Family(self._tx)
        family.add(self._counts)
        for id, change in self._counts.items():
            family.senses[id].spellings += change
        family.write({id: sense.term for id, sense in family.senses.items()}, ())

    def _move(self, family: Family, terms: Mapping[str, str]) -> dict[str, str]:
        """Put each sense with its term. Gives those that moved, with the terms that they left."""
        tx, senses = self._tx, family.senses
        moved = {id: sense.term for id, sense in senses.items() if terms[id] != sense.term}
        loans.recall(tx, {id: term for id, term in moved.items() if id != term})
        sentences = wiring.using(tx, moved)
        self._related |= wiring.erase(tx, sentences)
        family.write(terms, [*moved, *(terms[id] for id in moved)])
        self._related |= wiring.draw(tx, wiring.stored(tx, sentences))
        return moved

    def _prune(self, family: Family, terms: Mapping[str, str]) -> list[Added]:
        unused = [
            node
            for term, members in members_of(family.senses, terms).items()
            if not any(one.spellings for one in members) and (node := family.node(term))
        ]
        kept = additions.to_nodes(self._tx, unused)
        if going := sorted(set(unused) - {one.node for one in kept}):
            self._tx.run(_CYPHER["delete"], nodes=going)
        touched = {family.node(terms[id]) for id in self._counts}
        return [one for one in kept if one.node in touched]


def relink(tx: Transaction, sentences: Sequence[str]) -> None:
    """Follow a change in these sentences' links."""
    grouping = Grouping(tx)
    grouping.touch(id for one in wiring.stored(tx, sentences) for id in one.senses.values())
    grouping.settle()
