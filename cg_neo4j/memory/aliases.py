"""`memory.aliases`: merging terms that name one thing, and parting those that do not."""

from collections.abc import Sequence
from dataclasses import dataclass

from cg_neo4j.entities import identity
from cg_neo4j.entities.identity import UNSORTED, shared, without_honorific
from cg_neo4j.entities.keys import is_pronoun
from cg_neo4j.entities.suggestions import Suggestion, suggest
from cg_neo4j.errors import InputError
from cg_neo4j.graph.documents import StoredTerm
from cg_neo4j.store import aliases, terms
from cg_neo4j.store.database import Database, Reader, Transaction
from cg_neo4j.text.tokens import check_sentence

_LIST = "`cgneo alias list` shows them."


@dataclass(frozen=True, slots=True)
class Alias:
    """An alias and its term, by their keys and their ids. One that stays apart has no term."""

    alias: str
    term: str | None
    reason: str
    alias_id: str
    term_id: str | None


class Aliases:
    """Wherever these take a phrase, they take a term's id too."""

    def __init__(self, database: Database):
        self._db = database

    def find(self, phrase: str) -> list[StoredTerm]:
        """The terms that a phrase names, the most used first. Namesakes are several."""
        check_sentence(phrase)
        return terms.find(self._db, phrase)

    def merge(self, alias: str, into: str) -> None:
        """Let one phrase mean the other's term, in stored statements and in those still to come.

        A bare name that is merged into itself becomes one term for all its documents.
        """

        def work(tx: Transaction) -> None:
            own, [target, *_] = _meant(tx, alias), _meant(tx, into)
            ids = [id for id in own if id != target]
            if not ids:
                apart = [row for row in terms.senses(tx, alias) if row["id"] == row["term"]]
                ids = [row["id"] for row in apart if row["id"] != target and len(apart) > 1]
            if not ids:
                key = identity.key_of(target)
                raise InputError(f"{alias!r} and {into!r} are already one term, {key!r}")
            aliases.merge(tx, ids, target)

        self._db.transaction(work)

    def part(self, alias: str, documents: Sequence[str] = ()) -> None:
        """Make an alias a term of its own again, with its statements, additions and aliases.

        With `documents`, the phrase names a namesake there: one term of their own, for good.
        """
        from cg_neo4j.memory.forgetting import documents_named

        # An alias is listed by its key, and that of "US" looks like a pronoun.
        check_sentence(alias)
        if not terms.senses(self._db, alias):
            _check(alias)
        named = {one.id for name in documents for one in documents_named(self._db, name, True)}

        def namesake(tx: Transaction) -> None:
            found, used = terms.senses(tx, alias), aliases.senses_in(tx, sorted(named))
            for ids in ({row["id"] for row in found}, {term.id for term in terms.find(tx, alias)}):
                here = {(shared(id), d) for d, own in used.items() for id in own & ids}
                if len(senses := {id for id, _ in here if not id.startswith(UNSORTED)}) == 1:
                    [sense] = senses
                    return aliases.part_namesake(tx, sense, [d for id, d in here if id == sense])
            raise InputError(
                f"no one term is called {alias!r} in {', '.join(documents)}",
                remedy="Give its full name. After an upgrade, run `cgneo read --reparse` first.",
            )

        def work(tx: Transaction) -> None:
            found = terms.senses(tx, alias) or terms.senses(tx, without_honorific(alias) or alias)
            linked = {row["term"] for row in aliases.listing(tx) if row["iri"]}
            ids = [row["id"] for row in found if row["merged_into"]]
            ids = ids or [r["id"] for r in found if r["id"] != r["term"] or r["id"] in linked]
            if not ids:
                remedy = f"{_LIST} To part a namesake, name its file with --document."
                raise InputError(f"{alias!r} is not an alias", remedy=remedy)
            aliases.part(tx, ids)

        self._db.transaction(namesake if documents else work)

    def rejoin(self, phrase: str) -> None:
        """Withdraw what keeps a phrase's terms apart from their namesakes or their links."""
        check_sentence(phrase)

        def work(tx: Transaction) -> None:
            parted = [row["id"] for row in aliases.partings(tx)]
            for meant in (phrase, *identity.readings_of(phrase)):
                if ids := [id for id in parted if meant in (id, shared(id))]:
                    return aliases.rejoin(tx, ids)
            raise InputError(f"{phrase!r} was not parted for good", remedy=_LIST)

        self._db.transaction(work)

    def all(self) -> dict[str, str]:
        """The key of each alias, with the key of the term that it has joined."""
        return terms.aliases(self._db)

    def listing(self) -> list[Alias]:
        """Each alias with the reason for it, and then each term that stays apart."""
        found = []
        for row in aliases.listing(self._db):
            reason = f"both link to {row['iri']}" if row["iri"] else "merged"
            keys = identity.key_of(row["id"]), identity.key_of(row["term"])
            found.append(Alias(*keys, reason, row["id"], row["term"]))
        for row in aliases.partings(self._db):
            reason = f"parted in {row['document']}" if row["document"] else "parted"
            found.append(Alias(identity.key_of(row["id"]), None, reason, row["id"], None))
        return found

    def suggest(self, limit: int = 50) -> list[Suggestion]:
        """Merges that look right, the best supported first. Nothing is changed."""
        return suggest(aliases.entities(self._db))[:limit]


def _check(phrase: str) -> None:
    check_sentence(phrase)
    if not phrase.strip() or is_pronoun(phrase):
        raise InputError(f"{phrase!r} cannot be a term")


def _meant(reader: Reader, phrase: str) -> list[str]:
    """The ids that a verdict on a phrase is about. The phrase need not be stored yet."""
    _check(phrase)
    found = [row["id"] for row in terms.senses(reader, phrase)]
    if not found and (name := without_honorific(phrase)):
        return _meant(reader, name)
    if not identity.is_id(phrase):
        return sorted(set(map(shared, found))) or identity.readings_of(phrase)[:1]
    if phrase not in (*found, *map(shared, found)):
        raise InputError(f"no term has the id {phrase[:80]!r}", remedy="Give its words instead.")
    return [phrase]
