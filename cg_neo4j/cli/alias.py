"""`cgneo alias`: merge terms that name one thing, and part them again."""

from typing import Annotated

import typer

from cg_neo4j.cli.console import show
from cg_neo4j.cli.query import RowFormat, show_rows
from cg_neo4j.cli.session import opened

app = typer.Typer(help="Merge terms that name one thing, and part them.", no_args_is_help=True)


@app.command()
def merge(alias: str, into: str) -> None:
    """Let ALIAS mean the term INTO, in stored statements and in those still to come.

    Example: cgneo alias merge "Acme Inc." Acme
    """
    with opened() as memory:
        memory.aliases.merge(alias, into)
    show(f"{alias!r} now means {into!r}.")


@app.command()
def part(alias: str) -> None:
    """Make an alias a term of its own again.

    Example: cgneo alias part "Acme Inc."
    """
    with opened() as memory:
        memory.aliases.part(alias)
    show(f"{alias!r} is a term of its own again.")


@app.command("list")
def list_all(output: Annotated[RowFormat, typer.Option("--format")] = RowFormat.TEXT) -> None:
    """List the aliases, each with its term.

    Example: cgneo alias list --format csv
    """
    with opened() as memory:
        merged = memory.aliases.all()
    show_rows(({"alias": alias, "term": term} for alias, term in merged.items()), output)
