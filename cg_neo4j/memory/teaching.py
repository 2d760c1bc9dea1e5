"""Learning from files of examples."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from cg_neo4j.errors import InputError, UsageError
from cg_neo4j.formats import examples as example_files
from cg_neo4j.formats import grouping
from cg_neo4j.formats.examples import AnyExample, Examples
from cg_neo4j.graph import Graph
from cg_neo4j.graph.annotations import Annotation
from cg_neo4j.memory.parsers import Parsers
from cg_neo4j.progress import Progress
from cg_neo4j.store import annotations, examples, lessons, vocabulary
from cg_neo4j.store import subnets as queries
from cg_neo4j.store.database import Database
from cg_neo4j.store.lessons import Shelf, StoredExample, Taught
from cg_neo4j.text.cleaning import cleaned
from cg_neo4j.text.sentences import split
from cg_neo4j.text.tokens import sentence_key


@dataclass
class Ingested:
    """What was learned, and the first fault of each file from which nothing was.

    `passed_over` counts the records of sentences that `parse` had refused, or found empty.
    `restated` counts the stored sentences that took their new graphs, types or relations.
    `schema` counts the examples of the user's own types and relations.
    """

    sentences: Taught = field(default_factory=Taught)
    queries: Taught = field(default_factory=Taught)
    errors: list[InputError] = field(default_factory=list)
    passed_over: int = 0
    restated: int = 0
    schema: Taught = field(default_factory=Taught)


def ingest(
    db: Database,
    paths: Iterable[str | Path],
    starter: bool,
    news_corpus: bool,
    progress: Progress,
    parsers: Parsers,
) -> Ingested:
    paths = list(paths)
    if not (paths or starter or news_corpus):
        raise UsageError("there is nothing to ingest", remedy="Name a file, or take --starter.")
    report = Ingested()
    sources = [example_files.starter()] if starter else []
    if news_corpus:
        from cg_neo4j.formats import news_corpus as corpus

        sources.append(corpus.load(progress))
    for found in [*sources, example_files.load(paths, partial(_check, db))]:
        _learn(db, found, report, progress, parsers)
    return report


def teach(
    db: Database, given: Sequence[AnyExample | str], progress: Progress, parsers: Parsers
) -> Ingested:
    """Learn values or typed lines: all of them, or none if one is faulty."""
    found, report = Examples(), Ingested()
    for number, one in enumerate(given, 1):
        try:
            example = example_files.loads_line(one) if isinstance(one, str) else one
            found.add([example_files.teachable(example) if isinstance(example, Graph) else example])
        except InputError as error:
            raise error.at(f"example {number}") if len(given) > 1 else error from None
    _check(db, list(map(example_files.checked, found.annotations)))
    found.graphs = grouping.grouped(found.graphs)
    _learn(db, found, report, progress, parsers)
    return report


def _check(db: Database, taught: Sequence[Annotation]) -> None:
    types = {entity.type for each in taught for entity in each.entities}
    vocabulary.check(db, types, {tie.property for each in taught for tie in each.relations})


def lessons_of(found: Examples) -> dict[Shelf, list[StoredExample]]:
    """Partial examples of one text add up, since tables often have one relation each."""
    joined: dict[str, Annotation] = {}
    for each in found.annotations:
        joined[each.text] = joined[each.text].joined(each) if each.text in joined else each
    return {
        annotations.SCHEMA: list(map(annotations.lesson_of, joined.values())),
        examples.SENTENCES: [examples.lesson_of(g, g in found.bundled) for g in found.graphs],
        queries.QUERIES: [queries.lesson_of(s, s in found.bundled) for s in found.subnets],
    }


def _learn(
    db: Database, found: Examples, report: Ingested, progress: Progress, parsers: Parsers
) -> None:
    given = lessons_of(found)
    report.sentences += lessons.teach(db, examples.SENTENCES, given[examples.SENTENCES], progress)
    report.queries += lessons.teach(db, queries.QUERIES, given[queries.QUERIES], progress)
    report.schema += lessons.teach(db, annotations.SCHEMA, given[annotations.SCHEMA], progress)
    marked = sentences_in(each.text for each in found.annotations)
    report.restated += parsers.restate([*(graph.text for graph in found.graphs), *marked])
    report.errors += found.errors
    report.passed_over += found.passed_over


def sentences_in(texts: Iterable[str]) -> Iterator[str]:
    """Each text, and the sentences that `read` would cut it into."""
    for text in texts:
        clean = cleaned(text)
        yield from (text, *(clean[start:end] for start, end in split(clean)))


def reject(db: Database, graph: Graph, parsers: Parsers) -> None:
    examples.reject(db, graph)
    parsers.restate([graph.text])


def undo(db: Database, text: str, parsers: Parsers) -> bool:
    """Drop the example in force for a text or, if there is none, its rejections.

    One of the user's schema goes before one of the sentence's graph.
    """
    if is_undone := _dropped(db, text):
        parsers.restate(sentences_in([text]))
    return is_undone


def _dropped(db: Database, text: str) -> bool:
    key = sentence_key(text)
    if any(lessons.undo(db, shelf, key) for shelf in (annotations.SCHEMA, examples.SENTENCES)):
        return True
    if rejected := [lesson for lesson in examples.rejections(db) if lesson.key == key]:
        db.transaction(lambda tx: examples.drop_rejections(tx, rejected))
    return bool(rejected) or lessons.undo(db, queries.QUERIES, queries.key_of(text))
