"""`cgneo read`."""

import shlex
from typing import TYPE_CHECKING, Annotated

import typer

from cg_neo4j.cli.console import Format, FormatOption, counted, emit, say, show
from cg_neo4j.cli.link import show_run
from cg_neo4j.cli.session import (
    ControllerOption,
    EncoderOption,
    FastOption,
    LinesOption,
    MinConfidenceOption,
    SeedOption,
    finish,
    opened,
    say_some,
)
from cg_neo4j.errors import UsageError

if TYPE_CHECKING:
    from cg_neo4j.memory.reading import ReadReport


def read(
    inputs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="Files, folders or URLs; - is standard input."),
    ] = None,
    cypher: Annotated[
        str | None,
        typer.Option(metavar="QUERY", help="Read your own nodes: return node, text and maybe id."),
    ] = None,
    lines: LinesOption = False,
    text_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column or field that holds the text.")
    ] = None,
    source_format: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="text, markdown, html, pdf, docx, jsonl, csv, tsv, feed or cgif."
        ),
    ] = None,
    reparse: Annotated[
        bool, typer.Option("--reparse", help="Also parse stored text again, where it is outdated.")
    ] = False,
    min_confidence: MinConfidenceOption = None,
    link: Annotated[
        bool, typer.Option("--link", help="Then link what is stored to the knowledge base.")
    ] = False,
    workers: Annotated[int, typer.Option(min=1, max=256, help="Processes that read.")] = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Read on a Dask cluster (extra: dask).")
    ] = None,
    output: FormatOption = Format.TEXT,
    controller: ControllerOption = None,
    fast: FastOption = False,
    encoder: EncoderOption = None,
    seed: SeedOption = 0,
) -> None:
    """Parse documents, and store their graphs, statements, terms and relations.

    Example: cgneo read articles/ reviews.csv --text-column body
    """
    if not inputs and not reparse and cypher is None:
        raise UsageError(
            "there is nothing to read", remedy="Name a file, or give --cypher or --reparse."
        )
    reports = []
    with opened(controller, fast, encoder, seed) as memory:
        if link:
            memory.links.require_base()
        if inputs:
            report = memory.read(
                *inputs,
                lines=lines,
                text_column=text_column,
                format=source_format,
                workers=workers,
                scheduler=scheduler,
                min_confidence=min_confidence,
            )
            reports.append(("Stored", report))
        if cypher is not None:
            report = memory.read_cypher(
                cypher,
                lines=lines,
                workers=workers,
                scheduler=scheduler,
                min_confidence=min_confidence,
            )
            reports.append(("Stored", report))
        if reparse:
            report = memory.reparse(
                workers=workers, scheduler=scheduler, min_confidence=min_confidence
            )
            reports.append(("Parsed again", report))
        linked = memory.links.run() if link else None
    for verb, report in reports:
        for skipped in report.skipped:
            say(f"Skipped {skipped}.")
        if output is Format.JSONL:
            lists = {name: list(map(str, vars(report)[name])) for name in ("skipped", "errors")}
            emit(vars(report) | lists)
        else:
            show(summary(verb, report))
        _advise(report)
    if linked:
        show_run(linked, output)
    finish([error for _, report in reports for error in report.errors])


def _advise(report: "ReadReport") -> None:
    if report.gone:
        say(f"Gone, but still stored: {counted(len(report.gone), 'source')}. To forget:")
        say_some([f"cgneo forget {shlex.quote(source)}" for source in report.gone])
    if report.retired:
        say(
            f"Your additions to {counted(len(report.retired), 'node')} have no place in the new "
            "version. They are kept on (:CgRetired) nodes, and go back if the place does:"
        )
        say_some(report.retired)


def summary(verb: str, report: "ReadReport") -> str:
    sizes = {
        "sentence": report.sentences,
        "statement": report.statements,
        "relation": report.relations,
        "imported graph": report.imported_graphs,
    }
    held = ", ".join(counted(size, noun) for noun, size in sizes.items() if size)
    parts = [f"{verb} {counted(report.documents, 'document')}{held and ': '}{held}."]
    if report.without_statements:
        parts.append(f"{counted(report.without_statements, 'sentence')} made no statement.")
    if report.unchanged_sentences:
        parts.append(f"Kept {counted(report.unchanged_sentences, 'sentence')} as before.")
    if report.moved:
        parts.append(f"{counted(report.moved, 'file')} had moved.")
    if report.unchanged:
        parts.append(f"{counted(report.unchanged, 'document')} had not changed.")
    if report.removed:
        parts.append(
            f"Removed {counted(report.removed, 'document')} that the files no longer hold."
        )
    return " ".join(parts)
