"""Working out what a name refers to, and removing it."""

import os
import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cg_neo4j.errors import InputError
from cg_neo4j.formats import examples as example_files
from cg_neo4j.formats import records
from cg_neo4j.formats.files import read_bytes
from cg_neo4j.graph.words import joined
from cg_neo4j.memory.parsers import Parsers
from cg_neo4j.memory.starter import SHELVES
from cg_neo4j.memory.teaching import lessons_of, sentences_in
from cg_neo4j.sources.fields import is_universal
from cg_neo4j.sources.origin import address_of, as_folder, printable
from cg_neo4j.store import additions, annotations, documents, examples, files, lessons
from cg_neo4j.store import subnets as queries
from cg_neo4j.store.database import Database
from cg_neo4j.store.documents import Listed
from cg_neo4j.store.lessons import Shelf, StoredExample
from cg_neo4j.text.tokens import sentence_key


@dataclass(frozen=True, slots=True)
class Forgotten:
    """What was removed or, in a dry run, would be. `unknown` are the names that fitted nothing.

    `shared` are documents of the named files that stay, because another file holds them too.
    `additions` describes what the user had added to the nodes that went, and `kept_terms` the terms
    that no statement uses any more and that stay for their additions.
    """

    documents: tuple[Listed, ...] = ()
    examples: tuple[str, ...] = ()
    rejections: int = 0
    unknown: tuple[str, ...] = ()
    shared: tuple[Listed, ...] = ()
    additions: tuple[str, ...] = ()
    kept_terms: tuple[str, ...] = ()


Found = dict[Listed, set[str] | None]
"""Documents, each with the files through which it was named, or None if it was named itself."""


def documents_named(db: Database, name: str, required: bool = False) -> Found:
    """The documents with this id, URL or path, in this file or folder, or else with this name."""
    found = _placed(db, name) if name.strip() else {}
    # A file that is there was meant itself, and not another that shares its name.
    if not found and not os.path.lexists(name):
        found = dict.fromkeys(documents.called(db, name))
        if len(found) > 1:
            sources = ", ".join(document.source for document in list(found)[:5])
            message = f"{len(found)} documents have this name"
            raise InputError(message, place=name, remedy=f"Give one of {sources}.")
    if required and not found:
        raise InputError(
            "no such document", place=name, remedy="`cgneo cypher documents` lists them."
        )
    return found


def _placed(db: Database, name: str) -> Found:
    path = address_of(name)
    places, folder = [printable(name), path], as_folder(path)
    through: defaultdict[Listed, set[str]] = defaultdict(set)
    for address, members in files.held(db, files.within(db, places, [folder])).items():
        for member in members:
            through[member.listed].add(address)
    named = documents.named(db, places, folder)
    if not (named or through) and os.path.lexists(name) and Path(name).is_file():
        named = _known_by_url(db, Path(name))
    return {**through, **dict.fromkeys(named)}


def _known_by_url(db: Database, path: Path) -> list[Listed]:
    """Format version 1 kept only the name of a file whose front matter gave a URL or an id."""
    namesakes = [
        one for one in documents.called(db, printable(path.name)) if is_universal(one.source)
    ]
    held = files.holders(db, [one.id for one in namesakes])
    return [
        one for one in namesakes if one.id not in held and one.source.encode() in read_bytes(path)
    ]


Wanted = dict[tuple[Shelf, str], set[StoredExample] | None]
"""For each shelf and key, the versions to drop. None stands for all, and for the rejections."""


def forget(
    db: Database,
    names: Sequence[str],
    starter: bool,
    dry_run: bool,
    before_loss: Callable[[Sequence[str]], object],
    parsers: Parsers,
) -> Forgotten:
    """A name is a document's, else a file of examples, else a taught sentence or query.

    Every name is resolved before anything is removed, and so is `before_loss` called, if the user's
    additions would go too.
    """
    found: Found = {}
    plans = [_of_starter(db)] if starter else []
    unknown = []
    for name in names:
        if named := documents_named(db, name):
            for document, through in named.items():
                earlier = found.get(document, set())
                found[document] = None if earlier is None or through is None else earlier | through
            continue
        is_path = os.path.lexists(name)
        plan = _of_examples(db, example_files.load([name])) if is_path else _of_text(name)
        if _carry_out(db, [plan], dry_run=True) == Forgotten():
            unknown.append(name)
        else:
            plans.append(plan)
    holders = files.holders(db, [document.id for document, through in found.items() if through])
    shared = {
        document: through
        for document, through in found.items()
        if through and not through.issuperset(holders.get(document.id, ()))
    }
    going = sorted(found.keys() - shared.keys(), key=lambda document: document.source)
    texts = _carry_out(db, plans, dry_run=True).examples
    lost = tuple(map(str, [*documents.added_to(db, going), *additions.to_examples(db, texts)]))
    kept = []
    if not dry_run:
        if lost:
            before_loss(lost)
        kept = documents.delete(db, going)
        files.release(db, shared)
        for shelf in SHELVES if starter else ():
            lessons.decide(db, shelf)
    gone = _carry_out(db, plans, dry_run)
    if not dry_run:
        parsers.restate([*sentences_in(gone.examples), *(names if gone.rejections else ())])
    return replace(
        gone,
        documents=tuple(going),
        unknown=tuple(unknown),
        shared=tuple(shared),
        additions=lost,
        kept_terms=tuple(map(str, kept)),
    )


def warn(additions: Sequence[str]) -> None:
    more = f" and {len(additions) - 3:,} more" if len(additions) > 3 else ""
    message = f"your additions go with their nodes: {'; '.join(additions[:3])}{more}"
    warnings.warn(message, stacklevel=4)


def _of_starter(db: Database) -> Wanted:
    return {(shelf, one.key): {one} for shelf in SHELVES for one in lessons.bundled(db, shelf)}


def _of_examples(db: Database, found: example_files.Examples) -> Wanted:
    versions: defaultdict[tuple[Shelf, str], set[StoredExample]] = defaultdict(set)
    for shelf, held in lessons_of(found).items():
        for lesson in held:
            versions[shelf, lesson.key].add(lesson)
    # Format version 1 kept no splits, so it stored another version of a graph that has one.
    for graph in found.graphs:
        own, whole = (examples.lesson_of(g, graph in found.bundled) for g in (graph, joined(graph)))
        if own != whole and not lessons.forget(db, examples.SENTENCES, {own.key: {own}}, True):
            versions[examples.SENTENCES, own.key].add(whole)
    # What was taught in one command with other files is stored as part of a larger example.
    for each in found.annotations:
        key = sentence_key(each.text)
        for stored in lessons.forget(db, annotations.SCHEMA, {key: None}, dry_run=True):
            if annotations.lesson_of(annotations.annotation_of(stored).joined(each)) == stored:
                versions[annotations.SCHEMA, key].add(stored)
    return dict(versions)


def _of_text(text: str) -> Wanted:
    return {
        (examples.SENTENCES, sentence_key(text)): None,
        (queries.QUERIES, queries.key_of(text)): None,
        (annotations.SCHEMA, sentence_key(text)): None,
    }


def _carry_out(db: Database, plans: list[Wanted], dry_run: bool) -> Forgotten:
    shelves: defaultdict[Shelf, dict[str, set[StoredExample] | None]] = defaultdict(dict)
    for plan in plans:
        for (shelf, key), versions in plan.items():
            earlier = shelves[shelf].get(key, set())
            shelves[shelf][key] = (
                None if earlier is None or versions is None else earlier | versions
            )
    dropped = [
        records.loads(lesson.record)["text"]
        for shelf, wanted in shelves.items()
        for lesson in lessons.forget(db, shelf, wanted, dry_run)
    ]
    whole = {key for key, versions in shelves[examples.SENTENCES].items() if versions is None}
    rejected = [lesson for lesson in examples.rejections(db) if lesson.key in whole]
    if rejected and not dry_run:
        db.transaction(lambda tx: examples.drop_rejections(tx, rejected))
    return Forgotten(examples=tuple(dropped), rejections=len(rejected))
