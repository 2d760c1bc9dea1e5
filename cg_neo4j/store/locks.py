"""How writers keep out of each other's way, by locks that are only names.

A writer of documents takes one lane, then the names of its documents and their files, and at last
those of their terms. Any other writer takes every lane, and so is alone. All take their names in
rising order, so none can wait for one that waits for it.

Neo4j locks a value that is under a uniqueness constraint until the transaction ends, even if the
node that had it is deleted at once. So a name is locked without anything being stored, and a term
can be locked before it exists and while it is deleted.
"""

import os
from collections.abc import Iterable
from itertools import count

ALL_LANES = [f"a lane {number:02}" for number in range(64)]
"""Enough that two writers seldom pick the same, and few enough to take all in a millisecond."""
_turns = count(os.getpid())


class Crowded(Exception):
    """The work cannot be done beside other writers."""


class Locks:
    """The names that one transaction holds, starting with the `first`."""

    def __init__(self, names: Iterable[str]):
        self._held: set[str] = set()
        self.first = self.add([ALL_LANES[next(_turns) % len(ALL_LANES)], *names])

    def add(self, names: Iterable[str]) -> list[str]:
        """Those that are new, in the order in which to take them."""
        new = sorted(set(names) - self._held)
        if new and new[0] < max(self._held, default=""):
            raise Crowded
        self._held.update(new)
        return new


def of_document(key: str) -> str:
    return f"document {key}"


def of_holder(id: str) -> str:
    """For a file, or one of the user's nodes that a document was read from."""
    return f"holder {id}"


def of_term(id: str) -> str:
    return f"term {id}"
