"""The commands, and the one place where errors become messages and exit statuses."""

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

from cg_neo4j.cli.console import say
from cg_neo4j.errors import CgneoError, UsageError

#: New objects between two searches for cycles. Python's own 700 spends a fifth of a short command
#: on searching the modules that it has just imported.
_YOUNG_OBJECTS = 40_000
#: Before the first search there may be as many as the imports make, and a short command needs none.
_FIRST_OBJECTS = 400_000
#: Each command's module, in the order of the help. A group of commands is its module's `app`.
_MODULES = {
    "demo": "demo",
    "ingest": "teach",
    "teach": "teach",
    "parse": "parse",
    "accept": "teach",
    "reject": "teach",
    "read": "read",
    "relations": "relations",
    "correct": "correct",
    "cypher": "query",
    "match": "query",
    "subnet": "subnet",
    "search": "search",
    "ask": "ask",
    "link": "link",
    "export": "export",
    "explain": "explain",
    "undo": "teach",
    "forget": "teach",
    "evaluate": "evaluate",
    "serve": "serve",
    "status": "query",
    "alias": "alias",
    "kb": "kb",
    "db": "db",
}


@cache
def _command(name: str) -> Any:
    module = import_module(f"cg_neo4j.cli.{_MODULES[name]}")
    holder = typer.Typer(rich_markup_mode=None)
    if hasattr(module, name):
        holder.command()(getattr(module, name))
    else:
        holder.add_typer(module.app, name=name)
    return typer.main.get_group(holder).commands[name]


class _Commands(Mapping[str, Any]):
    """A command is imported when it is asked for, so that none waits for the others."""

    def __getitem__(self, name: str) -> Any:
        return _command(name)

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


class _Edge(TyperGroup):
    def __init__(self, **settings: Any):
        super().__init__(**settings)
        self.commands = _Commands()  # type: ignore[assignment]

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


def main() -> None:
    gc.set_threshold(_FIRST_OBJECTS)
    gc.callbacks.append(lambda *_: gc.set_threshold(_YOUNG_OBJECTS))
    # NumPy's products run on one thread here, and its others would spin while it is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    statuses: list[int] = []
    # Registered before any library's, it runs after theirs, and after every thread has ended.
    atexit.register(lambda: statuses and _leave(statuses[0]))
    try:
        app(prog_name="cgneo")
    except SystemExit as end:
        statuses += [end.code] if isinstance(end.code, int) else []
        raise


def _leave(status: int) -> NoReturn:
    """End without freeing each object, which takes a short command some 30 ms."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError):
            stream.flush()
    os._exit(status)
