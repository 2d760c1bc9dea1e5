"""Run the terminal examples of the README and the first pages, and write their output there.

    python scripts/rerun_examples.py

It uses a memory of its own, in a temporary folder. A test fails while the pages are out of date.
"""

import contextlib
import os
import re
import shlex
import tempfile
from pathlib import Path

from typer.testing import CliRunner

from cg_neo4j.cli.app import app
from cg_neo4j.server import LocalServer

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / page for page in ("README.md", "docs/walkthrough.md", "docs/concepts.md")]
_BLOCK = re.compile(r"(?<=^```console\n).*?(?=^```)", re.MULTILINE | re.DOTALL)
_STEP = re.compile(r'^\$ ((?:[^"\n]|"[^"]*")*)\n((?:(?!\$ ).*\n)*)', re.MULTILINE)


def rerun(page: str) -> str:
    """The page with each command's present output. `cat` makes the file that it shows.

    The memory must hold no document. What the page read and taught is forgotten afterwards.
    """
    taught = []

    def step(found: re.Match[str]) -> str:
        program, *arguments = shlex.split(found[1])
        if program == "cat":
            Path(arguments[0]).parent.mkdir(exist_ok=True)
            Path(arguments[0]).write_text(found[2], "utf-8")
            return found[0]
        taught.extend(arguments[1:] if arguments[0] == "teach" else ())
        lines = _printed(*arguments).rstrip().splitlines()
        return "".join(f"{line.rstrip()}\n" for line in [f"$ {found[1]}", *lines])

    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        page = _BLOCK.sub(lambda block: _STEP.sub(step, block[0]), page)
        if any(Path(folder).iterdir()):
            _printed("forget", folder)
        for line in taught:
            _printed("undo", re.sub(r"[][()]", "", line))
    return page


def _printed(*arguments: str) -> str:
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, (arguments, result.stderr)
    return result.stdout


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["CGNEO_HOME"] = home
        os.environ.pop("NEO4J_URI", None)
        try:
            for path in PAGES:
                path.write_text(rerun(path.read_text("utf-8")), "utf-8")
        finally:
            LocalServer(Path(home)).stop()
