"""Which stored document each one that is read takes the place of.

A reader gives every document a `source`, and equal sources are one document. Here the stored
sources are brought up to date first, where a file has moved or a record without an id was edited.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, groupby, islice
from typing import TypeVar

from cg_neo4j.graph.documents import Document, Drawing
from cg_neo4j.sources.origin import is_gone
from cg_neo4j.spilling import Ledger, Spool
from cg_neo4j.store import documents, files
from cg_neo4j.store.database import Database
from cg_neo4j.store.documents import Listed
from cg_neo4j.store.files import Held
from cg_neo4j.store.pairing import paired
from cg_neo4j.store.versions import text_hash_of

Item = Document | Drawing
T = TypeVar("T")

_SAMPLE = 20
"""How many of a new file's texts are looked up, to find it under an earlier name."""
_NAMESAKES = 3
"""With how many missing files of its name a new one is compared."""
_TELLING_LETTERS = 10
"""A shorter sentence, such as "Thank you.", does not show that two records are one."""


class _File:
    """The items of one file. Only those that came or went are ever held in memory together."""

    def __init__(self, items: Iterable[Item]):
        self.items, self.weight, exhaustive = Spool[Item](), 0, False
        for item in items:
            self.items.append(item)
            self.weight += weight(item)
            exhaustive |= isinstance(item, Document) and item.exhaustive
        first = next(iter(self.items))
        self.address = first.address
        self.is_single = isinstance(first, Drawing) or not first.container
        self.lists_all = self.is_single or exhaustive

    def hashes(self) -> Iterator[str]:
        return map(text_hash_of, self.items)


class Identities:
    """One read's view of the files. Its attributes are complete once `resolved` has ended."""

    def __init__(self, db: Database):
        self._db = db
        self.leaving: defaultdict[Listed, set[str]] = defaultdict(set)
        """The stored documents that are no longer in the files with these addresses."""
        self.moved: dict[str, str] = {}
        """The new address of each file that has moved, by its old one."""
        self.outdone: set[str] = set()
        """Missing files that a new one is much like, though not enough to take it for a move."""
        self._is_gone = cache(is_gone)
        self._missing: dict[str, list[Held]] = {}
        self._by_content: defaultdict[frozenset[str], list[str]] = defaultdict(list)
        self._by_name: defaultdict[str, list[str]] = defaultdict(list)
        self._folders_moved: set[tuple[str, str]] = set()

    def resolved(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, each once the document that it replaces, if any, has its source."""
        doubtful = []
        files_ = (_File(own) for _, own in groupby(items, lambda i: i.address or (i.source,)))
        for batch in documents.batches(files_, lambda file: file.weight):
            known = files.known(self._db, (file.address for file in batch if file.address))
            self._look_for_missing([f for f in batch if f.address and f.address not in known])
            ready = []
            for file in batch:
                if file.address and file.address not in known and self._missing:
                    if same := self._nearest(file, self._by_content[frozenset(file.hashes())]):
                        self._move(same[0], file.address)
                    elif self._nearest(file, self._by_name[files.name_of(file.address)]):
                        # Its neighbours, some of them still to come, may show that it has moved.
                        doubtful.append(file)
                        continue
                ready.append(file)
            yield from self._succeeded(ready)
        for file in doubtful:
            self._move_if_edited(file)
            yield from self._succeeded([file])

    def _look_for_missing(self, new: list[_File]) -> None:
        if not new:
            return
        hashes = (hash for file in new for hash in islice(file.hashes(), _SAMPLE))
        alike = files.alike(self._db, (file.address or "" for file in new), hashes)
        unseen = [at for at in alike if at not in self._missing and self._is_gone(at)]
        for address, members in files.held(self._db, unseen).items():
            self._missing[address] = members
            content = frozenset(one.text_hash for one in members if not one.retired)
            self._by_content[content].append(address)
            self._by_name[files.name_of(address)].append(address)

    def _nearest(self, file: _File, addresses: list[str]) -> list[str]:
        """Those not yet found again, from the one whose path ends most like the file's."""
        free = (old for old in addresses if old not in self.moved)
        return sorted(free, key=lambda old: len(_folders(old, file.address or "")[1]))

    def _move(self, old: str, new: str) -> None:
        files.move(self._db, old, new, self._missing[old])
        self.moved[old] = new
        self._folders_moved.add(_folders(old, new))

    def _move_if_edited(self, file: _File) -> None:
        assert file.address
        now = _sentences(item.text for item in file.items if isinstance(item, Document))
        for old in self._nearest(file, self._by_name[files.name_of(file.address)])[:_NAMESAKES]:
            ids = [one.id for one in self._missing[old] if not one.retired]
            before = _sentences(files.texts(self._db, ids).values())
            if before and 2 * len(before & now) >= len(before):
                if before <= now or _folders(old, file.address) in self._folders_moved:
                    self._move(old, file.address)
                    return
                self.outdone.add(old)

    def _succeeded(self, batch: list[_File]) -> Iterator[Item]:
        """Hand the documents that left each file to the records that came in their place."""
        is_new, left = Ledger[bool](), defaultdict(list)
        for file in batch:
            for item in file.items:
                is_new[f"{file.address} {item.source}"] = True
        for address, one in files.members(self._db, (f.address for f in batch if f.address)):
            if is_new.get(f"{address} {one.source}") is not None:
                is_new[f"{address} {one.source}"] = False
            elif not one.retired:
                left[address].append(one)

        def new(file: _File) -> Iterator[Item]:
            return (item for item in file.items if is_new.get(f"{file.address} {item.source}"))

        sources: dict[str, str] = {}
        for file in batch:
            if gone := [one for one in left[file.address or ""] if not one.shared]:
                come = list(new(file))
                heirs = self._heirs(file, sorted(gone, key=lambda one: one.source), come)
                sources |= {one.id: come[at].source for at, one in heirs.items()}
        taken = set(sources.values())
        others = ((file, item) for file in batch for item in new(file) if item.source not in taken)
        renamed = files.rename(self._db, self._known_by_url(others) | sources)
        for file in batch:
            for one in left[file.address] if file.address and file.lists_all else ():
                if one.id not in renamed:
                    self.leaving[one.listed].add(str(file.address))
        return chain.from_iterable(file.items for file in batch)

    def _heirs(self, file: _File, gone: list[Held], new: list[Item]) -> dict[int, Held]:
        """By the numbers of the `new` items."""
        if file.is_single:
            return {0: gone[0]} if len(gone) == len(new) == 1 else {}
        gone = [one for one in gone if not one.has_id]
        come = {
            at: item
            for at, item in enumerate(new)
            if isinstance(item, Document) and "id" not in item.metadata
        }
        if not (gone and come):
            return {}
        # An address that several rows have is that of a page or a product, and not the row's own.
        before, urls = Counter(o.url for o in gone), (getattr(i, "url", None) for i in file.items)
        now = Counter(url for url in urls if url in before)

        def keys(one: Held | Document, hash: str) -> list[object]:
            dated = (one.url, one.title, one.date) if one.url and one.title and one.date else None
            if not file.lists_all:
                return [(hash, one.url), dated]
            return [
                (hash, one.url),
                hash,
                one.url if before[one.url] == now[one.url] == 1 else None,
            ]

        heirs = paired(
            {one: keys(one, one.text_hash) for one in gone},
            {at: keys(item, text_hash_of(item)) for at, item in come.items()},
        )
        taken = set(heirs.values())
        rest = {one.id: one for one in gone if one not in taken}
        if file.lists_all and rest and len(heirs) < len(come):
            texts = {at: item.text for at, item in come.items() if at not in heirs}
            edited = _edited(files.texts(self._db, list(rest)), texts)
            heirs |= {at: rest[id] for at, id in edited.items()}
        return heirs

    def _known_by_url(self, come: Iterable[tuple[_File, Item]]) -> dict[str, str]:
        """New sources for the documents that format version 1 knew by their URL alone."""
        addressed = (
            (file, item)
            for file, item in come
            if isinstance(item, Document) and item.url and item.url != item.source
        )
        sources: dict[str, str] = {}
        for some in documents.batches(addressed, lambda own: weight(own[1])):
            known = files.known_by_url(self._db, (item.url or "" for _, item in some))
            for file, item in some:
                if (old := known.get(item.url or "")) and not (file.is_single and old["held"]):
                    if old["text_hash"] == text_hash_of(item):
                        sources[old["id"]] = item.source
                    elif file.is_single and old["name"] == item.name:
                        sources.setdefault(old["id"], item.source)
        return sources


def weight(item: Item) -> int:
    """Roughly the number of graphs, which bounds how much text is held at once."""
    return 1 + (len(item.text) // 1000 if isinstance(item, Document) else len(item.graphs))


def _folders(old: str, new: str) -> tuple[str, str]:
    """Two addresses without the end that they share."""
    before, after = files.steps(old), files.steps(new)
    while before and after and before[-1] == after[-1]:
        before.pop()
        after.pop()
    return "".join(before), "".join(after)


def _sentences(texts: Iterable[str]) -> set[str]:
    """The letters of each sentence, split roughly: enough to tell how alike two texts are."""
    pieces = (piece for text in texts for piece in re.split(r"[.!?。]\s|\n", text))
    return {re.sub(r"\W+", "", piece) for piece in pieces} - {""}


def _edited(old: dict[str, str], new: dict[int, str]) -> dict[int, str]:
    """Each new text that alone has half of the sentences of an old one, which are in no other."""
    before = {id: _sentences([text]) for id, text in old.items()}
    olds, news = _owners(before), _owners({at: _sentences([text]) for at, text in new.items()})
    shared = Counter((id, news[sentence]) for sentence, id in olds.items() if sentence in news)
    heirs: dict[int, str] = {}
    taken = set()
    for (id, at), count in sorted(shared.items(), key=lambda pair: (-pair[1], pair[0])):
        if 2 * count >= len(before[id]) and at not in heirs and id not in taken:
            heirs[at] = id
            taken.add(id)
    return heirs


def _owners(texts: Mapping[T, set[str]]) -> dict[str, T]:
    """Each telling sentence that is in one of the texts alone, with that text's name."""
    uses = Counter(chain.from_iterable(texts.values()))
    return {
        sentence: name
        for name, sentences in texts.items()
        for sentence in sentences
        if uses[sentence] == 1 and len(sentence) >= _TELLING_LETTERS
    }
