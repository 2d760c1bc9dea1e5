"""`cgneo kb`: load, inspect and remove the knowledge base."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cg_neo4j.cli.console import (
    Format,
    FormatOption,
    counted,
    emit,
    say,
    show,
    show_table,
)
from cg_neo4j.cli.session import opened
from cg_neo4j.errors import UsageError

if TYPE_CHECKING:
    from cg_neo4j.kb.base import KbStatus
    from cg_neo4j.kb.loading import FileReport

app = typer.Typer(
    help="Load DBpedia, other RDF or your own nodes as what phrases are linked to.",
    no_args_is_help=True,
)

_BAD_LINES_SHOWN = 20


@app.command()
def load(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="N-Triples or Turtle (plain, gzip or bzip2), or folders of them."),
    ] = None,
    starter: Annotated[bool, typer.Option("--starter", help="Load the demo's small base.")] = False,
    cypher: Annotated[
        str | None,
        typer.Option(metavar="QUERY", help="Your own nodes: returns node and name, and maybe id."),
    ] = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Load RDF files, or your own nodes. Run it again to resume, or to follow what has changed.

    Example: cgneo kb load labels_lang=en.ttl.bz2 my-ontology.ttl
    """
    from cg_neo4j.kb.base import STARTER

    if not paths and not starter and cypher is None:
        raise UsageError(
            "there is nothing to load", remedy="Name a file, or give --cypher or --starter."
        )
    with opened() as memory:
        report = memory.kb.load([*(paths or ()), *([STARTER] if starter else ())], cypher=cypher)
    for path in report.passed_over:
        say(f"Passed over {path}: not the name of an N-Triples or Turtle file.")
    for file in report.files:
        _complain(file)
        if output is Format.JSONL:
            bad_lines = [{"line": number, "cause": cause} for number, cause in file.bad_lines]
            emit(asdict(file) | {"path": str(file.path), "bad_lines": bad_lines})
        elif not file.error:
            show(_outcome(file))
    if output is Format.TEXT:
        show(_summary(report.status))
    if not report.clean:
        raise typer.Exit(1)


@app.command()
def status(output: FormatOption = Format.TEXT) -> None:
    """Show the loaded files, and what the base holds.

    Example: cgneo kb status --format jsonl
    """
    with opened() as memory:
        current = memory.kb.status()
    if output is Format.JSONL:
        emit(asdict(current))
        return
    if current.dumps:
        rows = [(d.path, d.state, f"{d.triples:,}", f"{d.kept:,}", d.bad) for d in current.dumps]
        show_table(("File or query", "State", "Triples", "Kept", "Bad lines"), rows)
    show(_summary(current))


@app.command()
def remove(
    paths: Annotated[list[Path] | None, typer.Argument(help="Loaded files or folders.")] = None,
    cypher: Annotated[str | None, typer.Option(metavar="QUERY", help="A loaded query.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Remove the whole base.")] = False,
) -> None:
    """Remove what some files or a query brought, and the links that were made from it.

    No file is deleted, and no node of your own.

    Example: cgneo kb remove my-ontology.ttl
    """
    if (bool(paths) or cypher is not None) == everything:
        raise UsageError("name the files to remove, or give --cypher or --all")
    with opened() as memory:
        removed = memory.kb.remove(paths or None, cypher=cypher)
        current = memory.kb.status()
    queries = sum(dump.is_query for dump in removed)
    sizes = {"file": len(removed) - queries, "query": queries}
    what = " and ".join(counted(size, noun) for noun, size in sizes.items() if size)
    show(f"Removed {what or '0 files'}. {_summary(current)}")


def _outcome(file: "FileReport") -> str:
    if isinstance(file.path, Path):
        name, unit = file.path.name, "line"
        read = f"{counted(file.triples, 'triple')}, {file.kept:,} kept"
    else:
        name, unit = "The query", "row"
        read = f"{counted(file.triples, unit)}, {counted(file.kept, 'name')}"
    bad = f", {counted(file.bad, f'bad {unit}')}" if file.bad else ""
    return f"{name}: {file.outcome} ({read}{bad})"


def _complain(file: "FileReport") -> None:
    name, unit = (file.path, "line") if isinstance(file.path, Path) else ("The query", "row")
    for number, cause in file.bad_lines[:_BAD_LINES_SHOWN]:
        say(f"{name}, {unit} {number}: {cause}")
    if len(file.bad_lines) > _BAD_LINES_SHOWN:
        say(f"{name}: {counted(file.bad - _BAD_LINES_SHOWN, f'more bad {unit}')}")
    if file.error:
        say(file.error)


def _summary(current: "KbStatus") -> str:
    if not current.dumps and current.complete:
        return "There is no knowledge base. `cgneo kb load` loads one."
    unfinished = " A load or a removal is unfinished: run it again." if not current.complete else ""
    old = [Path(dump.path).name for dump in current.dumps if dump.lacks_literals]
    lacking = f" Load these files again to get their literals: {', '.join(old)}." if old else ""
    return (
        f"The base has {counted(current.resources, 'resource')} (classes: {current.classes:,}, "
        f"properties: {current.properties:,}), {counted(current.names, 'name')}, "
        f"{counted(current.relations, 'relation')} and {counted(current.literals, 'literal')}."
        f"{unfinished}{lacking}"
    )
