"""`memory.corrections`: what a stored mention stands for, and its entity's type."""

import re
from dataclasses import dataclass

from cg_neo4j.errors import InputError, UsageError
from cg_neo4j.graph.entities import TYPES, Correction
from cg_neo4j.graph.schema import same_name
from cg_neo4j.memory.forgetting import documents_named
from cg_neo4j.memory.parsers import Parsers
from cg_neo4j.store import annotations, corrections, wiring
from cg_neo4j.store.database import Database, Row
from cg_neo4j.text.tokens import check_sentence


@dataclass(frozen=True, slots=True)
class Corrected:
    """A correction of the `mention` at offset `at`. It `applies` while its sentence is stored."""

    id: str
    document: str
    sentence: str
    at: int
    mention: str
    stands_for: str | None
    type: str | None
    applies: bool


class Corrections:
    def __init__(self, database: Database, parsers: Parsers):
        self._db, self._parsers = database, parsers

    def add(
        self,
        mention: str,
        *,
        stands_for: str | None = None,
        type: str | None = None,
        sentence: str | None = None,
        document: str | None = None,
        at: int | None = None,
    ) -> Corrected:
        """Say what a stored mention stands for, or its entity's type. It takes effect at once.

        `stands_for` is a name or a noun of the same document, or "" for nothing. `sentence` is the
        mention's sentence, or enough words around the mention to tell it from the others. `at`
        is its offset in a whole `sentence` that has it twice.
        """
        for text in (mention, stands_for, sentence):
            check_sentence(text or "")
        if stands_for is None and type is None:
            raise UsageError("a correction needs what the mention stands for, or a type")
        type = None if type is None else self._known(type)
        row, at = self._place(mention.strip(), sentence, document, at, any_one=stands_for is None)
        stands_for = stands_for and stands_for.strip()
        new = Correction(row["text"], at, stands_for, type)
        words = row["text"][at : at + len(mention.strip())]
        id = self._db.transaction(lambda tx: corrections.add(tx, row["document"], words, new))
        self._parsers.regather(row["document"])
        if stands_for != "" and not wiring.has_term_at(self._db, row["id"], at):
            self.undo(id)
            raise InputError(
                f"{words!r} is not read as a name, a pronoun or a thing there",
                remedy="Give the phrase's main word, or teach the sentence's graph.",
            )
        return next(one for one in self.all() if one.id == id)

    def all(self) -> list[Corrected]:
        return [_corrected(row) for row in corrections.listing(self._db)]

    def undo(self, id: str) -> Corrected:
        """Withdraw the correction with this id."""
        for row in corrections.listing(self._db):
            if row["id"] == id:
                self._db.transaction(lambda tx: corrections.remove(tx, id))
                self._parsers.regather(row["document"])
                return _corrected(row)
        remedy = "`cgneo correct --list` shows them."
        raise InputError(f"there is no correction {id[:40]!r}", remedy=remedy)

    def _known(self, type: str) -> str:
        """A built-in type or a taught one, as it is spelled."""
        taught = {each.type for one in annotations.everything(self._db) for each in one.entities}
        types = [*TYPES, *sorted(taught - {*TYPES})]
        if alike := [name for name in types if same_name(name, type)]:
            return type if type in alike else alike[0]
        raise UsageError(f"there is no type {type!r}", remedy=f"Choose from {', '.join(types)}.")

    def _place(
        self,
        mention: str,
        context: str | None,
        document: str | None,
        offset: int | None,
        any_one: bool,
    ) -> tuple[Row, int]:
        """The one sentence and offset that are meant. A type may go to `any_one` in a document."""
        named = None if document is None else documents_named(self._db, document, required=True)
        words, within = (context or mention).strip(), named and [one.id for one in named]
        pattern = re.compile(rf"(?<!\w){re.escape(mention)}(?!\w)")
        found = [
            (row, match.start())
            for row in (
                corrections.sentences_with(self._db, words, within or None) if mention else ()
            )
            for around in re.finditer(re.escape(words), row["text"])
            for match in pattern.finditer(row["text"])
            if around.start() <= match.start() and match.end() <= around.end()
            if offset is None or (row["text"], match.start()) == (context, offset)
        ]
        if not found:
            place = f" within {words[:60]!r}" if context else ""
            remedy = "Give the words as the text spells them, capitals included."
            raise InputError(f"no stored sentence has {mention[:60]!r}{place}", remedy=remedy)
        if len({row["document"] for row, _ in found}) > 1 or (len(found) > 1 and not any_one):
            shown = (
                f"{r['name']}: {r['text'][max(at - 30, 0) : at + 40]!r}" for r, at in found[:5]
            )
            raise InputError(
                f"{mention!r} stands in {len(found)} places ({'; '.join(shown)})",
                remedy="Give the words around one with --sentence, or its file with --document.",
            )
        return found[0]


def _corrected(row: Row) -> Corrected:
    own = {name: value for name, value in row.items() if name != "name"}
    return Corrected(**own | {"document": row["name"] or row["document"]})
