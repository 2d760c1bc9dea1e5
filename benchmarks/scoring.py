"""What the accuracy benchmarks share: their command line, and the reference scorer."""

import argparse
import runpy
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from bench import scratch_memory

from cg_neo4j import Memory


def reference(data: Path, name: str = "score") -> Callable[..., Any]:
    """A function of the reference scorer."""
    return runpy.run_path(str(data / ".." / "tools" / "score.py"))[name]


def chosen(
    description: str, figures: Mapping[str, Callable[..., None]], *flags: str
) -> tuple[argparse.Namespace, list[Callable[..., None]]]:
    """The options, and the figures that the command line names, or else all."""
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("figures", nargs="*", metavar="FIGURE", help=", ".join(figures))
    for flag in flags:
        parser.add_argument(flag, action="store_true")
    options = parser.parse_args()
    if unknown := set(options.figures) - set(figures):
        parser.error(f"no figure is called {', '.join(sorted(unknown))}")
    return options, [figures[name] for name in options.figures or figures]


def in_memory(
    description: str, *figures: Callable[[Path, Memory], None], fast: bool = False
) -> None:
    """Print the chosen figures from one scratch memory. With `fast`, there is a `--fast` too."""
    flags = ["--fast"] if fast else []
    options, named = chosen(description, {each.__name__: each for each in figures}, *flags)
    with scratch_memory() as memory:
        for figure in named:
            figure(options.data, memory.using("fast") if fast and options.fast else memory)
