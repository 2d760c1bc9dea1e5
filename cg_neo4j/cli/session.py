"""What commands share: opening the memory, choosing a controller, and taking input."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BufferedReader
from itertools import chain
from typing import TYPE_CHECKING, Annotated, cast

import typer

from cg_neo4j.cli.console import counted, progress_bars, say
from cg_neo4j.errors import UsageError

if TYPE_CHECKING:
    from cg_neo4j.memory.api import Memory

LISTED = 20
"""How many things a message names."""

ControllerOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="default, fast, chain, random, semantic, probabilistic, bayes, neural, "
        "neural-grown, neural-similarity, neural-literal, or a cascade such as "
        "probabilistic,semantic,random.",
    ),
]
FastOption = Annotated[
    bool, typer.Option("--fast", help="Use the small reader: quicker, less accurate.")
]
EncoderOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Fine-tune this Hugging Face encoder (extra: finetune)."),
]
SeedOption = Annotated[int, typer.Option(min=0, help="For the random and neural controllers.")]
MinConfidenceOption = Annotated[
    float | None,
    typer.Option(
        min=0, max=1, metavar="P", help="The least confidence of a relation. Lower finds more."
    ),
]
LinesOption = Annotated[bool, typer.Option("--lines", help="Each line is one sentence.")]


@contextmanager
def opened(
    controller: str | None = None,
    fast: bool = False,
    encoder: str | None = None,
    seed: int = 0,
    *,
    reads: bool = False,
) -> Iterator["Memory"]:
    """For a command that `reads` text, the networks are opened while the rest is imported."""
    if reads:
        from cg_neo4j.reader.network import preload

        preload(fast or controller not in (None, "default"))
    from cg_neo4j.memory.api import Memory

    if fast and (encoder or controller not in (None, "fast")):
        raise UsageError("--fast is a controller of its own, with no encoder")
    with progress_bars() as progress, Memory(progress=progress) as memory:
        yield memory.using("fast" if fast else controller or "default", encoder=encoder, seed=seed)


def input_lines(arguments: Sequence[str] | None) -> Iterator[str]:
    """The non-blank lines of the arguments, or of standard input as they come, unstripped."""
    return chain.from_iterable(input_blocks(arguments))


def input_blocks(arguments: Sequence[str] | None) -> Iterator[list[str]]:
    """`input_lines`, in groups of those that have arrived."""
    blank = 0
    for lines in ["\n".join(arguments).split("\n")] if arguments else _arrivals():
        filled = [line.rstrip("\r") for line in lines if line.strip()]
        blank += len(lines) - len(filled)
        yield filled
    if blank:
        say(f"Skipped {counted(blank, 'blank line')}.")


def _arrivals() -> Iterator[list[str]]:
    """Whole lines, without waiting for more: a program may want its answer before it goes on.

    Bytes that are not UTF-8 stay as surrogates, so that only their own line is refused.
    """
    prompt()
    stream = cast(BufferedReader, sys.stdin.buffer)
    while block := stream.read1(1 << 16):
        whole = block if block.endswith(b"\n") else block + stream.readline()
        lines = whole.removesuffix(b"\n").split(b"\n")
        yield [line.decode("utf-8-sig", "surrogateescape") for line in lines]


def prompt() -> None:
    if sys.stdin.isatty():
        say("Reading standard input. End it with Ctrl-D.")


def say_some(lines: Sequence[str]) -> None:
    for line in lines[:LISTED]:
        say(f"  {line}")
    if len(lines) > LISTED:
        say(f"  and {len(lines) - LISTED:,} more")


def confirm_loss(additions: Sequence[str]) -> None:
    """Say which of the user's additions are about to go and, in a terminal, ask first."""
    say(f"Your additions to {counted(len(additions), 'node')} will be deleted:")
    say_some(additions)
    if sys.stdin.isatty() and not typer.confirm("Go on?", err=True):
        raise typer.Exit(1)


def finish(errors: Sequence[object]) -> None:
    """Report what failed, and end with status 1 if anything did."""
    for error in errors:
        say(f"Error: {error}")
    if errors:
        raise typer.Exit(1)
