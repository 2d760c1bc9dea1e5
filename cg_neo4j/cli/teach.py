"""`cgneo ingest`, `teach`, `accept`, `reject`, `undo` and `forget`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cg_neo4j.cli import relations
from cg_neo4j.cli.console import Format, FormatOption, counted, emit, say, show
from cg_neo4j.cli.drawing import line_of, show_reading
from cg_neo4j.cli.session import (
    LISTED,
    ControllerOption,
    EncoderOption,
    FastOption,
    SeedOption,
    confirm_loss,
    finish,
    opened,
    say_some,
)
from cg_neo4j.errors import InputError, UsageError

if TYPE_CHECKING:
    from cg_neo4j.memory.teaching import Ingested

Sentence = Annotated[str, typer.Argument(metavar="SENTENCE")]


def ingest(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", help="Files and folders; - is standard input."),
    ] = None,
    starter: Annotated[bool, typer.Option("--starter", help="Take the bundled examples.")] = False,
    news_corpus: Annotated[
        bool, typer.Option("--news-corpus", help="Download the 2018 paper's corpus.")
    ] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Learn from files of examples: typed lines, JSON records, or a table of relations.

    Example: cgneo ingest --starter my-examples.cg
    """
    with opened() as memory:
        report = memory.ingest(*paths or (), starter=starter, news_corpus=news_corpus)
    _report(report, output)


def teach(
    examples: Annotated[list[str], typer.Argument(metavar="EXAMPLE...")],
    output: FormatOption = Format.TEXT,
) -> None:
    """Learn examples typed on the command line: all of them, or none if one is faulty.

    Example: cgneo teach "[Bacteria] (in) the [mouth] (may diagnose <Bacteria) [cancer]."

    Example: cgneo teach "Zinc treats colds. => (Zinc:Drug)-[:TREATS]->(colds:Disease)"
    """
    with opened() as memory:
        report = memory.teach(*examples)
    _report(report, output)


def _report(report: "Ingested", output: Format) -> None:
    from dataclasses import asdict

    if report.passed_over:
        say(f"Passed over {counted(report.passed_over, 'sentence')} with no graph.")
    if output is Format.JSONL:
        errors = [str(error) for error in report.errors]
        emit(
            {
                "sentences": asdict(report.sentences),
                "queries": asdict(report.queries),
                "schema": asdict(report.schema),
                "restated": report.restated,
                "errors": errors,
            }
        )
    else:
        nouns = "sentence", "query", "schema example"
        counts = report.sentences, report.queries, report.schema
        for noun, taught in zip(nouns, counts, strict=True):
            if total := taught.added + taught.replaced + taught.unchanged:
                parts = ", ".join(f"{n:,} {name}" for name, n in asdict(taught).items() if n)
                show(f"Learned {counted(total, noun)}: {parts}.")
        if report.restated:
            show(f"Updated {counted(report.restated, 'stored sentence')}.")
    finish(report.errors)


def accept(
    sentence: Sentence,
    controller: ControllerOption = None,
    fast: FastOption = False,
    encoder: EncoderOption = None,
    seed: SeedOption = 0,
) -> None:
    """Accept a sentence's present parse. It replays from now on, and teaches the learner.

    Example: cgneo accept "Rain flooded Leeds."
    """
    with opened(controller, fast, encoder, seed) as memory:
        graph = memory.accept(sentence)
    say("Accepted:")
    show(line_of(graph))


def reject(
    sentence: Annotated[str | None, typer.Argument(metavar="[SENTENCE]")] = None,
    relation: relations.RelationOption = None,
    controller: ControllerOption = None,
    fast: FastOption = False,
    encoder: EncoderOption = None,
    seed: SeedOption = 0,
) -> None:
    """Reject a sentence's present parse, or a stored relation. It is never given again.

    Example: cgneo reject "Rain flooded Leeds."

    Example: cgneo reject --relation "Ada Byrne" spouse "Tom Walsh"
    """
    sentence = relations.text_or(relation, sentence)
    if relation:
        return relations.reject(relation)
    with opened(controller, fast, encoder, seed) as memory:
        say(f"Rejected: {line_of(memory.reject(sentence))}")
        [reading] = memory.parse_each([sentence.strip()])
    if reading.error:
        say(f"There is no next best: {reading.error}")
    else:
        say("The next best is:")
        show_reading(reading)
    return None


def undo(
    text: Annotated[str | None, typer.Argument(help="A taught sentence or query.")] = None,
    relation: relations.RelationOption = None,
) -> None:
    """Take back the last example taught for a text or, if there is none, its rejections.

    Example: cgneo undo "Rain flooded Leeds."
    """
    text = relations.text_or(relation, text)
    if relation:
        return relations.undo(relation)
    with opened() as memory:
        if not memory.undo(text):
            raise InputError(f"{text!r} was neither taught nor rejected")
    return show("Undone.")


def forget(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME]...",
            help="A document's path, folder, URL, id or name; a file or folder of examples; "
            "or a taught or rejected sentence or query.",
        ),
    ] = None,
    starter: Annotated[
        bool, typer.Option("--starter", help="The bundled examples, for good.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would go.")] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Remove documents or examples from the graph and from what is learned.

    Their text can linger in Neo4j's files and in cached weights until `cgneo db purge`.

    Example: cgneo forget --dry-run articles/old.txt
    """
    if not names and not starter:
        raise UsageError("there is nothing to forget", remedy="Name a document, file or sentence.")
    with opened() as memory:
        gone = memory.forget(
            *names or (), starter=starter, dry_run=dry_run, before_loss=confirm_loss
        )
    sources = [document.source for document in gone.documents]
    if output is Format.JSONL:
        found = {"documents": sources, "examples": gone.examples, "rejections": gone.rejections}
        found |= {"shared": [document.source for document in gone.shared]}
        found |= {"additions": gone.additions, "kept_terms": gone.kept_terms}
        emit(found | {"unknown": gone.unknown, "dry_run": dry_run})
    else:
        sizes = {
            "document": len(sources),
            "example": len(gone.examples),
            "rejection": gone.rejections,
        }
        what = ", ".join(counted(size, noun) for noun, size in sizes.items() if size)
        if what or not gone.unknown:
            show(f"{'Would forget' if dry_run else 'Forgot'} {what or 'nothing'}.")
        listed = [*sources, *gone.examples]
        for name in listed[:LISTED]:
            show(f"  {name}")
        if len(listed) > LISTED:
            show(f"  and {len(listed) - LISTED:,} more (--format jsonl lists them all)")
    if gone.shared:
        say(f"Kept {counted(len(gone.shared), 'document')} that another file holds too.")
    if gone.additions and dry_run:
        say(f"Your additions to {counted(len(gone.additions), 'node')} would be deleted:")
        say_some(gone.additions)
    if gone.kept_terms:
        say(f"Kept {counted(len(gone.kept_terms), 'unused term')} with your additions:")
        say_some(gone.kept_terms)
    if (gone.examples or gone.rejections) and not dry_run:
        say("`cgneo read --reparse` parses other stored sentences without them.")
    finish([f"{name}: no stored document or example fits this" for name in gone.unknown])
