"""What commands share: opening the memory, choosing a controller, and taking input."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from cg_neo4j.cli.console import counted, progress_bars, say
from cg_neo4j.errors import UsageError

if TYPE_CHECKING:
    from cg_neo4j.memory.api import Memory

ControllerOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="default, fast, chain, random, semantic, probabilistic, bayes, neural, "
        "or a cascade such as probabilistic,semantic,random.",
    ),
]
FastOption = Annotated[bool, typer.Option("--fast", help="Use no encoder: quicker, no download.")]
EncoderOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Fine-tune this Hugging Face encoder (extra: finetune)."),
]
SeedOption = Annotated[int, typer.Option(min=0, help="For the random and neural controllers.")]
LinesOption = Annotated[bool, typer.Option("--lines", help="Each line is one sentence.")]


@contextmanager
def opened(
    controller: str | None = None, fast: bool = False, encoder: str | None = None, seed: int = 0
) -> Iterator["Memory"]:
    from cg_neo4j.memory.api import Memory

    if fast and (encoder or controller not in (None, "fast")):
        raise UsageError("--fast is a controller of its own, with no encoder")
    with progress_bars() as progress, Memory(progress=progress) as memory:
        yield memory.using("fast" if fast else controller or "default", encoder=encoder, seed=seed)


def input_lines(arguments: Sequence[str] | None) -> Iterator[str]:
    """The non-blank lines of the arguments, or of standard input as they come, unstripped.

    Bytes that are not UTF-8 stay as surrogates, so that only their own line is refused.
    """
    if arguments:
        lines: Iterable[str] = (line for text in arguments for line in text.split("\n"))
    else:
        prompt()
        lines = (line.decode("utf-8-sig", "surrogateescape") for line in sys.stdin.buffer)
    blank = 0
    for line in lines:
        if line.strip():
            yield line.rstrip("\r\n")
        else:
            blank += 1
    if blank:
        say(f"Skipped {counted(blank, 'blank line')}.")


def prompt() -> None:
    if sys.stdin.isatty():
        say("Reading standard input. End it with Ctrl-D.")


def finish(errors: Sequence[object]) -> None:
    """Report what failed, and end with status 1 if anything did."""
    for error in errors:
        say(f"Error: {error}")
    if errors:
        raise typer.Exit(1)
