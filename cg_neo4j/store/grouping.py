"""Keeping the stored terms as the rule of identity has them, while sentences come and go."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from cg_neo4j.entities import identity
from cg_neo4j.entities.identity import UNSORTED, Spelling
from cg_neo4j.entities.keys import term_key
from cg_neo4j.store import additions, loans, locks, rejections, relations, wiring
from cg_neo4j.store.additions import Added
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Row, Transaction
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
        self._joined: list[Wired] = []
        self._claimed: set[str] = set()

    def claim(self, senses: Collection[str], leaving: bool) -> None:
        """Keep other writers off these senses and their kin, before any is read or changed.

        Only a writer that is alone regroups senses, so kin stay kin while the locks are awaited.
        """
        tx = self._tx
        if tx.is_alone:
            return
        if self._holds["unsorted"] or (leaving and self._holds["linked"]):
            tx.need_all()
        senses = set(senses) - self._claimed
        self._claimed |= senses
        if self._holds["aliased"]:
            family = Family(tx)
            family.add(senses)
            senses = family.senses
        tx.lock(locks.of_term(identity.shared(id)) for id in senses)

    def leave(self, sentences: Sequence[Wired]) -> None:
        """Take the sentences' edges away."""
        self.claim({id for one in sentences for id in one.senses.values()}, leaving=True)
        self._related |= wiring.erase(self._tx, [one.id for one in sentences])
        self.count(sentences, -1)
        self._places.leave(sentences)
        self._relinks |= bool(sentences)

    def join(self, sentences: Sequence[Wired]) -> None:
        """Their edges are drawn by `settle`, so that their terms are locked as late as can be."""
        self._joined += sentences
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
        if not (self._counts or self._joined or merges):
            return []
        holds = self._holds
        self.claim(self._counts, leaving=self._relinks)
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
        terms = family.terms()
        # New sentences have no links, so they change a grouping only through a merge.
        regroups = self._relinks or merges or heirs or any(s.merged_into for s in senses.values())
        if heirs or (regroups and holds["linked"]):
            tx.need_all()
        used = {terms[id] for one in self._joined for id in one.senses.values()}
        family.write(terms, used)
        self._related |= wiring.draw(tx, self._joined, terms)
        if regroups:
            if holds["linked"]:
                family.poll()
            terms = identity.terms_of(senses, family.parted(), family.votes)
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
        family.write(family.terms(), ())

    @cached_property
    def _holds(self) -> Row:
        """Whether anything in the memory is `linked`, `aliased` or `unsorted`."""
        return self._tx.run(_CYPHER["any"], unsorted=UNSORTED)[0]

    def _move(self, family: Family, terms: Mapping[str, str]) -> dict[str, str]:
        """Put each sense with its term. Gives those that moved, with the terms that they left."""
        tx, senses = self._tx, family.senses
        moved = {id: sense.term for id, sense in senses.items() if terms[id] != sense.term}
        if not moved:
            return moved
        tx.need_all()
        loans.recall(tx, {id: term for id, term in moved.items() if id != term})
        sentences = wiring.using(tx, moved)
        self._related |= wiring.erase(tx, sentences)
        family.write(terms, [*moved, *(terms[id] for id in moved)])
        stored = wiring.stored(tx, sentences)
        now = wiring.terms_of(tx, {id for one in stored for id in one.senses.values()})
        self._related |= wiring.draw(tx, stored, now)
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
