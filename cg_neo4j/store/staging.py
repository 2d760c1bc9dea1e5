"""The work on a long document that is done in slices, around the change of its version.

Beforehand, the new concepts and relations are made under `CgDraft` nodes that no query sees, and
the sentences that will go lose their statements. Afterwards the new sentences get theirs, and the
old concepts are deleted. The transaction in between is then a light one. Meanwhile a sentence
without its statements is `CgUnstated`, and whoever comes next can draw them from its structure.
"""

import time
from collections.abc import Callable, Sequence
from functools import partial

from cg_neo4j.store import graphs, sentences
from cg_neo4j.store.additions import Added
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Database, Row, Transaction
from cg_neo4j.store.sentences import Change, Part, is_heavy, is_long, slices, weight_of

_CYPHER = statements("sentences")
#: A writer that lives starts its next transaction within so many seconds.
_SILENCE = 3.0


class Stages:
    """Transactions in a row. An addition that one of them `retired` may go back in a later one.

    `kept` are the additions to the terms that they left unused.
    """

    def __init__(self, db: Database):
        self._db = db
        self.retired: dict[str, Added] = {}
        self.kept: list[Added] = []

    def run(self, work: Callable[[Change], object], only: Sequence[str] | None = None) -> None:
        def attempt(tx: Transaction) -> tuple[dict[str, Added], list[Added]]:
            change = Change(tx, dict(self.retired))
            work(change)
            return change.retired, change.settle()

        self.retired, kept = self._db.transaction(attempt, only)
        self.kept += kept

    def draft(self, parts: Sequence[Part], only: Sequence[str]) -> None:
        """Make the nodes of graphs that are about to be added, if they are many."""

        def work(tx: Transaction, some: Sequence[Part]) -> None:
            drafted = sentences.drafted(tx, some)
            rows = [p.parse.graph | {"draft": p.draft} for p in some if p.draft not in drafted]
            tx.run(_CYPHER["draft"] + graphs.DRAW, rows=rows)

        if is_long(part.weight for part in parts):
            for some in slices(parts, lambda part: part.weight):
                self._db.transaction(partial(work, some=some), only)

    def unstate(self, going: Sequence[Row]) -> None:
        """Take the statements off sentences that are about to be removed, if they are very many."""
        if is_heavy(map(weight_of, going)):
            for some in slices((graph for graph in going if graph["text"]), weight_of):
                self.run(partial(Change.unstate, ids=[graph["id"] for graph in some]))

    def state(self) -> None:
        """Give their statements to all the sentences that lack them."""
        for some in slices(self._db.read(_CYPHER["unstated"]), weight_of):
            self.run(partial(Change.state, ids=[graph["id"] for graph in some]))


def resume(db: Database) -> None:
    """Give back the statements that a killed write left out, unless that write still goes on."""
    # Each of these transactions waits for all other writers, and leaves its mark.
    ours = db.write(_CYPHER["last_writes"])[0]["marks"][-1]
    time.sleep(_SILENCE)
    if db.write(_CYPHER["last_writes"])[0]["marks"][0] == ours:
        Stages(db).state()


def sweep(db: Database, older_than: int = 3600) -> None:
    """Finish what a killed write left, and delete the discarded graphs.

    A draft goes too, if nobody took it up for this many seconds.
    """
    Stages(db).state()
    if db.read(_CYPHER["stale"] + _CYPHER["count"], seconds=older_than)[0]["count"]:
        db.write(_CYPHER["stale"] + _CYPHER["abandon"], seconds=older_than)
        limit = sentences.SLICE // 10
        for step in ("sweep_nodes", "sweep_drafts"):
            while db.write(_CYPHER[step] + _CYPHER["count"], limit=limit)[0]["count"]:
                pass
