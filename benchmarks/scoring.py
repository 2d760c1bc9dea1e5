"""What the accuracy benchmarks share: their command line, and the reference scorer."""

import argparse
import runpy
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any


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
