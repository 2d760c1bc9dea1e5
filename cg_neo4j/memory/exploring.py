"""`memory.terms`: finding terms, their statements, and the sentence behind each statement."""

from dataclasses import dataclass
from difflib import get_close_matches

from cg_neo4j.browsing import profiles as summaries
from cg_neo4j.browsing import statements
from cg_neo4j.browsing.statements import ListedStatement, SourceSentence
from cg_neo4j.entities.identity import is_id
from cg_neo4j.entities.keys import name_key, term_key
from cg_neo4j.errors import NotFoundError
from cg_neo4j.graph.documents import StoredTerm
from cg_neo4j.linking.corrections import LinkCorrection
from cg_neo4j.linking.mentions import Prospect
from cg_neo4j.memory.links import Links
from cg_neo4j.store import exploring, profiles, terms
from cg_neo4j.store.database import Database
from cg_neo4j.text.tokens import check_sentence

#: A key is offered for a mistyped one from this similarity on: one slip in four letters.
_ALIKE = 0.75


@dataclass(frozen=True, slots=True)
class FoundTerm:
    """`name` is the term's most common spelling. Its `type` is as a `ListedTerm`'s."""

    id: str
    key: str
    name: str
    type: str | None
    statements: int


@dataclass(frozen=True, slots=True)
class TermPage:
    """A term with some of its `total` statements, and the resource that it refers to."""

    id: str
    key: str
    name: str
    type: str | None
    value: str | None
    aliases: list[str]
    iri: str | None
    total: int
    statements: list[ListedStatement]


class Terms:
    def __init__(self, database: Database, links: Links):
        self._db, self._links = database, links

    def search(self, phrase: str = "", limit: int = 20, skip: int = 0) -> list[FoundTerm]:
        """The terms that hold a phrase, or whose aliases do: the closest, then the most named."""
        check_sentence(phrase)
        ids = [term.id for term in terms.find(self._db, phrase)] if phrase.strip() else []
        typed = name_key(phrase) or " ".join(phrase.casefold().split())
        rows = exploring.search(self._db, ids, term_key(phrase) or typed, typed, skip, limit)
        return [FoundTerm(**row) for row in rows]

    def resembling(self, phrase: str) -> list[FoundTerm]:
        """The terms that a mistyped phrase may mean."""
        check_sentence(phrase)
        key = name_key(phrase)
        close = get_close_matches(key, profiles.keys_like(self._db, key), 5, _ALIKE) if key else []
        return [found for each in close for found in self.search(each, 1)]

    def named(self, phrase: str) -> StoredTerm:
        """The term with this id, or the most used of those that this phrase or alias names."""
        check_sentence(phrase)
        if found := terms.find(self._db, phrase):
            return found[0]
        near = " or ".join(term.name for term in self.search(phrase, 3) or self.resembling(phrase))
        remedy = f"Did you mean {near}?" if near else None
        raise NotFoundError(f"no stored statement names {phrase[:80]!r}", remedy=remedy)

    def overview(self, limit: int = 10) -> summaries.Overview:
        """The main people, places, organisations and things of taught types, and their edges."""
        return summaries.overview(self._db, limit)

    def profile(self, phrase: str) -> summaries.EntityProfile:
        """The names, relations, facts, timeline and sources of the term that is `named`."""
        return summaries.profile(self._db, self.named(phrase))

    def page(self, phrase: str, skip: int = 0, limit: int = 20) -> TermPage:
        """The term that is `named`, with some of its statements."""
        row = exploring.term(self._db, self.named(phrase).id)
        if row is None:
            raise NotFoundError(f"no stored statement names {phrase[:80]!r}")
        rows = exploring.statements_about(self._db, row["id"], skip, limit)
        return TermPage(statements=[statements.listed(each) for each in rows], **row)

    def source(self, statement: str) -> SourceSentence:
        """Where the statement with this id was read."""
        return statements.source(self._db, statement)

    def choices(self, phrase: str) -> tuple[list[Prospect], list[LinkCorrection]]:
        """The resources that a term's name may refer to, and the corrections to its names."""
        name = self.named(phrase).name if is_id(phrase) else phrase
        mentions = self._links.mentions(name, query=True)
        longest = max(mentions, key=lambda mention: mention.end - mention.start, default=None)
        return list(longest.candidates if longest else ()), self._links.corrections_of(phrase)
