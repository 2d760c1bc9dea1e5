"""Which files hold each document, and which of the user's nodes it was read from."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple, Self

from cg_neo4j.graph.documents import Document, Drawing, NodeText
from cg_neo4j.store import documents, locks
from cg_neo4j.store.additions import Added
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Database, Row, Transaction
from cg_neo4j.store.documents import Listed
from cg_neo4j.text.tokens import digest

_CYPHER = statements("files")
_BY_ID = statements("documents")["by_id"]


class Holding(NamedTuple):
    """Where the document whose source has this `key` was found."""

    key: str
    address: str | None
    node: NodeText | None

    @classmethod
    def of(cls, item: Document | Drawing) -> Self:
        return cls(item.key, item.address, item.node if isinstance(item, Document) else None)

    @property
    def lock_names(self) -> list[str]:
        """What a writer of the document has to lock."""
        holders = [self.address and digest(self.address), self.node and self.node.element_id]
        return [locks.of_document(self.key), *(locks.of_holder(id) for id in holders if id)]

    def is_news_to(self, header: Row) -> bool:
        """Whether a stored document is not yet held by this file, or joined to this node."""
        if self.node:
            return list(self.node) not in header.get("nodes", ())
        return bool(self.address) and self.address not in header.get("files", ())


class Held(NamedTuple):
    """A document that a file holds. It is `shared` if another file holds it too."""

    id: str
    size: int
    name: str
    source: str
    text_hash: str
    url: str | None
    title: str | None
    date: str | None
    has_id: bool
    shared: bool
    retired: bool

    @property
    def listed(self) -> Listed:
        return Listed(self.id, self.size, self.name, self.source)


def steps(address: str) -> list[str]:
    """An address's folders and name, each with the separator before it, on any system."""
    return re.split(r"(?=[/\\])", address)


def name_of(address: str) -> str:
    return steps(address)[-1][-255:]


def hold(tx: Transaction, holdings: Sequence[Holding]) -> None:
    if rows := [[key, digest(at), at, name_of(at)] for key, at, _ in holdings if at]:
        tx.run(_CYPHER["hold"], rows=rows)
    if joins := [[key, *node] for key, _, node in holdings if node]:
        tx.run(_CYPHER["join"], rows=joins)


def known(db: Database, addresses: Iterable[str]) -> set[str]:
    """Those of the files that hold a document."""
    ids = sorted(set(map(digest, addresses)))
    return {row["address"] for row in db.read(_CYPHER["known"], ids=ids)} if ids else set()


def members(db: Database, addresses: Iterable[str]) -> Iterator[tuple[str, Held]]:
    """The documents of these files, each after its file's address, in no order."""
    ids = sorted(set(map(digest, addresses)))
    for row in db.stream(_CYPHER["held"], ids=ids) if ids else ():
        yield row["address"], Held(*row["document"])


def held(db: Database, addresses: Iterable[str]) -> dict[str, list[Held]]:
    """The documents of those of the files that are known."""
    found = defaultdict(list)
    for address, one in sorted(members(db, addresses), key=lambda own: (own[0], own[1].source)):
        found[address].append(one)
    return dict(found)


def holders(db: Database, ids: list[str]) -> dict[str, list[str]]:
    return {row["id"]: row["addresses"] for row in db.read(_BY_ID + _CYPHER["holders"], ids=ids)}


def within(db: Database, places: Sequence[str], folders: Sequence[str]) -> list[str]:
    """The addresses of the known files that are one of the places, or in one of the folders."""
    return [row["address"] for row in db.read(_CYPHER["within"], places=places, folders=folders)]


def alike(db: Database, addresses: Iterable[str], hashes: Iterable[str]) -> list[str]:
    """The addresses of the known files with the name of one of these, or one of these texts."""
    wanted = {"names": sorted(set(map(name_of, addresses))), "hashes": sorted(set(hashes))}
    return [row["address"] for row in db.read(_CYPHER["alike"], **wanted)]


def known_by_url(db: Database, urls: Iterable[str]) -> dict[str, Row]:
    keys = sorted(set(map(digest, urls)))
    return {row["url"]: row for row in db.read(_CYPHER["known_by_url"], keys=keys)} if keys else {}


def joined(db: Database, nodes: list[str]) -> list[Row]:
    """The documents that were read from these nodes, given by their element ids."""
    return db.read(_CYPHER["joined"], nodes=nodes)


def unjoined(db: Database, prefix: str) -> list[str]:
    """The sources with this prefix whose documents are joined to no node."""
    return [row["source"] for row in db.read(_CYPHER["unjoined"], prefix=prefix)]


def texts(db: Database, ids: list[str]) -> dict[str, str]:
    return {row["id"]: row["text"] for row in db.read(_BY_ID + _CYPHER["texts"], ids=ids)}


def rename(db: Database, sources: Mapping[str, str]) -> set[str]:
    """Give documents, by id, other sources. Says which took them: those whose new one was free."""
    renamed = set()
    for ids in documents.batches(sources, lambda _: 1):
        new = {id: [sources[id], digest(sources[id])] for id in ids}
        renamed |= {row["id"] for row in db.write(_BY_ID + _CYPHER["rename"], ids=ids, sources=new)}
    return renamed


def move(db: Database, old: str, new: str, members: Sequence[Held]) -> None:
    """Let a file, with the documents that it holds, be known by another address."""
    scoped = [one for one in members if one.source == old or one.source.startswith(f"{old}#")]
    rename(db, {one.id: new + one.source.removeprefix(old) for one in scoped})
    for ids in documents.batches((one.id for one in members), lambda _: 1):
        db.write(_BY_ID + _CYPHER["contain"], ids=ids, old=old, new=new)
    # Last, so that a move which was cut short is found again.
    db.write(_CYPHER["move"], old=digest(old), id=digest(new), address=new, name=name_of(new))


def release(db: Database, leaving: Mapping[Listed, Collection[str]]) -> tuple[int, list[Added]]:
    """Take documents out of the files with these addresses, and withdraw those in no other.

    Gives the number withdrawn, and the additions that were retired.
    """
    addresses = {document.id: sorted(files) for document, files in leaving.items()}

    def work(tx: Transaction, ids: list[str]) -> tuple[int, list[Added]]:
        own = {id: addresses[id] for id in ids}
        lone = [row["id"] for row in tx.run(_BY_ID + _CYPHER["release"], ids=ids, addresses=own)]
        return len(lone), documents.withdraw(tx, lone) if lone else []

    count, retired = 0, []
    for ids in documents.id_batches(leaving):
        held = holders(db, ids)
        retired += documents.lighten(db, [i for i in ids if {*held.get(i, ())} <= {*addresses[i]}])
        withdrawn, own = db.transaction(partial(work, ids=ids))
        count, retired = count + withdrawn, retired + own
    return count, retired
