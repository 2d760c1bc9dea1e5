"""Storing a document in place of its earlier version, by changing only what differs."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import NamedTuple, Self

from cg_neo4j.formats import records
from cg_neo4j.graph.documents import Document, Drawing
from cg_neo4j.graph.readings import Reading
from cg_neo4j.store import documents, files, passages, retiring, sentences
from cg_neo4j.store.additions import Added
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Database, Reader, Row
from cg_neo4j.store.pairing import paired
from cg_neo4j.store.sentences import Change, Part, ReadingRows
from cg_neo4j.store.staging import Stages
from cg_neo4j.text.tokens import digest, sentence_key

_MIXED = "mixed"
_CYPHER = statements("documents")


def version_of(item: Document | Drawing, lines: bool) -> str:
    """The hash of a document's content, and of how it is split."""
    if isinstance(item, Drawing):
        return digest(*(records.dumps(records.of_graph(graph)) for graph in item.graphs))
    fields = [item.name, item.title, item.url, item.date, dict(item.metadata), lines]
    return digest(item.text, json.dumps(fields, sort_keys=True), *map(str, item.pages))


class Parsed(NamedTuple):
    """A sentence at its offset, and the `learner` that drew its graph. An import has its hash."""

    start: int
    text: str
    parse: ReadingRows
    learner: str | None = None


class Version(NamedTuple):
    """A document to store. `least` is the threshold of its relations, if the user gave one."""

    item: Document | Drawing
    lines: bool
    hash: str
    graphs: Sequence[Parsed]
    indexed: Sequence[passages.Indexed] = ()
    least: float | None = None

    @classmethod
    def of_drawing(cls, drawing: Drawing) -> Self:
        parses = [ReadingRows.of(Reading(graph, 1.0)) for graph in drawing.graphs]
        graphs = [Parsed(0, parse.hash, parse) for parse in parses]
        return cls(drawing, False, version_of(drawing, False), graphs)


@dataclass
class _Plan:
    """`changed` has the ids of the stored graphs that go, or that get another reading."""

    headers: list[Row] = field(default_factory=list)
    items: list[Document | Drawing] = field(default_factory=list)
    removed: list[Row] = field(default_factory=list)
    placed: list[Row] = field(default_factory=list)
    added: list[Part] = field(default_factory=list)
    revised: list[Part] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    indexed: dict[str, Sequence[passages.Indexed]] = field(default_factory=dict)


def batches(versions: Iterable[Version]) -> Iterator[list[Version]]:
    """As many at a time as one transaction takes without drafts."""

    def size(version: Version) -> int:
        weight = sum(_weights([version]))
        return max(len(version.graphs), weight * documents.BATCH // sentences.SLICE) + 1

    return documents.batches(versions, size)


def store(
    db: Database, versions: Sequence[Version], learner: str, *, reparsed: bool
) -> list[Added]:
    """Store the versions, each whole or not at all, and give the additions that were retired.

    If they were `reparsed`, a document that changed or went since it was fetched is left as it is.
    """

    def revise(change: Change, some: Sequence[Part]) -> None:
        # The text is the same, so the document is whole after each slice. If the write is killed,
        # the marks have the next one take the document up.
        marks = {"learner": _MIXED} | ({} if reparsed else {"version": ""})
        change.tx.run(_CYPHER["mark"], ids=sorted({part.document for part in some}), marks=marks)
        change.revise(some)

    def switch(change: Change) -> None:
        tx = change.tx
        if not reparsed:
            retiring.reinstate_documents(tx, [version.item.key for version in versions])
        plan = _plan(tx, versions, learner, reparsed)
        tx.run(_CYPHER["merge"], rows=plan.headers)
        if not reparsed:
            files.hold(tx, [files.Holding.of(item) for item in plan.items])
        change.claim(plan.changed, [*plan.revised, *plan.added])
        change.remove(plan.removed)
        change.place(plan.placed)
        change.revise(plan.revised)
        change.add(plan.added)
        passages.write(tx, plan.indexed)

    stages, sizes = Stages(db), documents.headers(db, [version.item.key for version in versions])
    only = [name for version in versions for name in files.Holding.of(version.item).lock_names]
    is_long = sentences.is_long(_weights(versions))
    if is_long or sum(header["size"] for header in sizes.values()) > documents.BATCH:
        ahead = _plan(db, versions, learner, reparsed)
        if sentences.is_long(part.weight for part in ahead.revised):
            for some in sentences.slices(ahead.revised, lambda part: part.weight):
                stages.run(partial(revise, some=some))
        stages.draft(ahead.added, only)
        stages.unstate(ahead.removed)
    stages.run(switch, only)
    if sizes:
        db.mark()
    if is_long:
        stages.state()
    return list(stages.retired.values())


def _weights(versions: Sequence[Version]) -> Iterator[int]:
    return (sentences.weight_of({"text": g.text}) for version in versions for g in version.graphs)


def _plan(reader: Reader, versions: Sequence[Version], learner: str, reparsed: bool) -> _Plan:
    plan = _Plan()
    keys = [version.item.key for version in versions]
    headers = documents.headers(reader, keys)
    ids = {key: header["id"] for key, header in headers.items()}
    graphs = sentences.stored(reader, list(ids.values()))
    ids |= documents.free_ids(reader, [key for key in keys if key not in ids])
    for key, version in zip(keys, versions, strict=True):
        header, item = headers.get(key, {}), version.item
        if not reparsed or header.get("version") == version.hash:
            _compare(plan, version, ids[key], graphs[ids[key]])
            own: Row = {"id": ids[key], "size": len(version.graphs)}
            if isinstance(item, Document):
                learners = {graph.learner for graph in version.graphs} or {learner}
                own["learner"] = _MIXED if len(learners) > 1 else learners.pop()
                own["min_confidence"] = version.least
            plan.headers.append(own if reparsed else own | _header(version, header))
            plan.items.append(item)
            plan.indexed[ids[key]] = version.indexed
    return plan


def _compare(plan: _Plan, version: Version, id: str, old: list[Row]) -> None:
    """Add to the plan what turns the `old` graphs into this version's."""
    item, texts = version.item, [graph.text for graph in version.graphs]
    kept = paired(_contexts([g["text"] or g["parse_hash"] for g in old]), _contexts(texts))
    removed = [old[at] for at in sorted({*range(len(old))} - {*kept.values()})]
    plan.removed += removed
    plan.changed += [graph["id"] for graph in removed]
    taken = {old[at]["id"] for at in kept.values()}
    names: dict[str, Iterator[str]] = {}
    for at, graph in enumerate(version.graphs):
        start, text, parse, _ = graph
        place, parsed = _place(item, at, start, text), _parsed(item, graph)
        if at not in kept:
            name = next(n for n in names.setdefault(text, _ids(id, text)) if n not in taken)
            own = {"id": name} | place | parsed
            plan.added.append(Part(id, own, parse, digest(name, parse.hash)))
            continue
        stored = old[kept[at]]
        if any(stored[name] != value for name, value in place.items()):
            plan.placed.append({"id": stored["id"]} | place)
        if any(
            stored[name] != parsed.get(name) for name in ("parse_hash", "learner", "confidence")
        ):
            plan.revised.append(Part(id, {"id": stored["id"]} | parsed, parse))
            plan.changed += [stored["id"]] * (stored["parse_hash"] != parse.hash)


def _contexts(texts: Sequence[str]) -> dict[int, tuple[object, ...]]:
    """A sentence that is repeated is told from its twins by its neighbours."""
    around = zip(["", *texts], texts, [*texts[1:], ""], strict=False)
    return {at: ((a, b, c), (a, b), (b, c), b) for at, (a, b, c) in enumerate(around)}


def _ids(document: str, text: str) -> Iterator[str]:
    return (digest(document, text, str(repeat)) for repeat in count())


def _place(item: Document | Drawing, position: int, start: int, text: str) -> Row:
    if isinstance(item, Drawing):
        return {"position": position}
    page = {"page": item.page_at(start)} if item.pages else {}
    return {"position": position, "start": start, "end": start + len(text)} | page


def _parsed(item: Document | Drawing, graph: Parsed) -> Row:
    _, text, parse, learner = graph
    if isinstance(item, Drawing):
        return {"text": "", "parse_hash": parse.hash}
    own = {"text": text, "key": sentence_key(text), "parse_hash": parse.hash}
    return own | {"confidence": parse.confidence, "learner": learner, "structure": parse.dumped}


def _header(version: Version, stored: Row) -> Row:
    """The document's properties. A field that its source no longer has is there as None."""
    item, fields = version.item, {}
    header: Row = {"source": item.source, "source_key": item.key, "name": item.name}
    if isinstance(item, Document):
        fields = {name: getattr(item, name) for name in documents.FIELDS}
        fields |= {documents.META + name: value for name, value in item.metadata.items()}
        fields = {name: value for name, value in fields.items() if value is not None}
        header |= {"text": item.text, "container": item.container, "lines": version.lines}
        header |= {"page_starts": list(item.pages) or None}
    header |= {
        "version": version.hash,
        "text_hash": text_hash_of(item),
        "read_fields": sorted(fields),
    }
    return dict.fromkeys(stored.get("read_fields") or ()) | fields | header


def text_hash_of(item: Document | Drawing) -> str:
    return documents.text_hash(item.text) if isinstance(item, Document) else version_of(item, False)
