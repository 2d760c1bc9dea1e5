"""The commands, and the one place where errors become messages and exit statuses."""

import atexit
import errno
import gc
import io
import os
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from cg_neo4j.cli import (
    alias,
    ask,
    correct,
    db,
    demo,
    evaluate,
    explain,
    export,
    kb,
    link,
    parse,
    query,
    read,
    relations,
    search,
    serve,
    subnet,
    teach,
)
from cg_neo4j.cli.console import say
from cg_neo4j.errors import CgneoError, UsageError

#: New objects between two searches for cycles. Python's own 700 spends a fifth of a short command
#: on searching the modules that it has just imported.
_YOUNG_OBJECTS = 200_000


class _Edge(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
            return result
        except CgneoError as error:
            say(f"Error: {error}")
            raise typer.Exit(2 if isinstance(error, UsageError) else 1) from None
        except KeyboardInterrupt:
            say("Interrupted. What was stored is whole; run the command again to finish.")
            raise typer.Exit(130) from None
        except OSError as error:
            if error.errno != errno.EPIPE:
                place = f"{error.filename}: " if error.filename else ""
                say(f"Error: {place}{error.strerror or error}")
            _drop_unwritten_output()
            raise typer.Exit(1) from None


def _drop_unwritten_output() -> None:
    """Python flushes standard output as it exits, which would fail again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


app = typer.Typer(
    cls=_Edge,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"cgneo {version('cg-neo4j')}")
        raise typer.Exit


@app.callback()
def cgneo(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Learn from examples to turn text into conceptual graphs, and query them in Neo4j.

    Start with `cgneo demo`. NEO4J_URI, NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE choose a
    server; without them cgneo runs its own, under CGNEO_HOME.
    """


for command in (
    demo.demo,
    teach.ingest,
    teach.teach,
    parse.parse,
    teach.accept,
    teach.reject,
    read.read,
    relations.relations,
    correct.correct,
    query.cypher,
    query.match,
    subnet.subnet,
    search.search,
    ask.ask,
    link.link,
    export.export,
    explain.explain,
    teach.undo,
    teach.forget,
    evaluate.evaluate,
    serve.serve,
    query.status,
):
    app.command()(command)
app.add_typer(alias.app, name="alias")
app.add_typer(kb.app, name="kb")
app.add_typer(db.app, name="db")


def main() -> None:
    gc.set_threshold(_YOUNG_OBJECTS)
    # Searching what is left for cycles, as Python does at exit, would take a tenth of a second.
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    app(prog_name="cgneo")
