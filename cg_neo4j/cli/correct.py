"""`cgneo correct`: put right what a mention stands for, or an entity's type."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from cg_neo4j.cli.console import show
from cg_neo4j.cli.query import RowFormat, show_rows
from cg_neo4j.cli.session import opened
from cg_neo4j.errors import UsageError

if TYPE_CHECKING:
    from cg_neo4j.memory.correcting import Corrected


def correct(
    mention: Annotated[str | None, typer.Argument(help="The words, as the text has them.")] = None,
    stands_for: Annotated[
        str | None, typer.Argument(help="A name or a noun of the same document, or '' for nothing.")
    ] = None,
    type_: Annotated[
        str | None,
        typer.Option(
            "--type",
            metavar="TYPE",
            help="person, organisation, place, time, quantity, other or a taught one.",
        ),
    ] = None,
    sentence: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Its sentence, or some words around it.")
    ] = None,
    document: Annotated[
        str | None, typer.Option(metavar="NAME", help="Its document's path, name or id.")
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the corrections.")] = False,
    undo: Annotated[str | None, typer.Option(metavar="ID", help="Withdraw a correction.")] = None,
    output: Annotated[RowFormat, typer.Option("--format", help="For --list.")] = RowFormat.TEXT,
) -> None:
    """Say what a stored mention stands for, or what type its entity has.

    Example: cgneo correct she "Ada Byrne" --sentence "In 1990 she founded"
    """
    if (mention is not None) + listing + (undo is not None) != 1:
        raise UsageError("give one of a mention, --list and --undo")
    with opened() as memory:
        if mention is not None:
            made = memory.corrections.add(
                mention, stands_for=stands_for, type=type_, sentence=sentence, document=document
            )
            show(f"Correction {made.id}: {_said(made)}.")
        elif undo is not None:
            show(f"Withdrew that {_said(memory.corrections.undo(undo))}.")
        else:
            show_rows(map(asdict, memory.corrections.all()), output)


def _said(one: "Corrected") -> str:
    parts = [] if one.stands_for is None else [f"stands for {one.stands_for or 'nothing'}"]
    parts += [f"has the type {one.type}"] if one.type else []
    return f"{one.mention!r} in {one.document} {' and '.join(parts)}"
