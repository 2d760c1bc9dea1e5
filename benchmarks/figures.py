"""Print every figure in the manual, by running the commands that stand in docs/methods/.

    python benchmarks/figures.py DATA [PAGE]... [--spacy PYTHON] [--corenlp CORENLP] [--list]

The pages are the only list of benchmarks, so a figure and its command cannot drift apart. The exit
status is 1 if a command failed or was skipped.
"""

import argparse
import re
import shlex
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
METHODS = ROOT / "docs" / "methods"
_SHELL = re.compile(r"^```sh\n(.*?)^```", re.MULTILINE | re.DOTALL)
#: A script in training/ is run only with the option that leaves the bundled weights alone.
_MEASURING = re.compile(r"python (benchmarks/(?!figures\.py)|-m training\.\w+ .*--dry-run)")


def commands(page: Path) -> list[list[str]]:
    """The arguments to Python of each command on the page that measures something."""
    shell = "".join(_SHELL.findall(page.read_text("utf-8"))).replace("\\\n", "")
    lines = filter(_MEASURING.match, shell.splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines]


def run(command: Sequence[str], places: Mapping[str, Path | None]) -> str | None:
    """Run a command with its placeholders filled. Gives the reason if it printed no figures."""
    if lacking := [word for word in command if word in places and places[word] is None]:
        return f"no {' or '.join(lacking)} was given"
    arguments = [str(places.get(word, word)) for word in command]
    status = subprocess.run([sys.executable, *arguments], cwd=ROOT, check=False).returncode
    return f"it ended with status {status}" if status else None


def main() -> None:
    pages = {page.stem: own for page in sorted(METHODS.glob("*.md")) if (own := commands(page))}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="see docs/methods/data.md")
    parser.add_argument("pages", nargs="*", metavar="PAGE", help=", ".join(pages))
    parser.add_argument("--spacy", type=Path, metavar="PYTHON", help="has spaCy and its model")
    parser.add_argument("--corenlp", type=Path, help="a folder with Stanford CoreNLP's jars")
    parser.add_argument("--list", action="store_true", help="print the commands, and run none")
    options = parser.parse_intermixed_args()
    if unknown := sorted(set(options.pages) - set(pages)):
        parser.error(f"no figures on {', '.join(unknown)}. Choose from {', '.join(pages)}")
    given = {"DATA": options.data, "PYTHON": options.spacy, "CORENLP": options.corenlp}
    for name, path in given.items():
        if path and not path.exists() and not options.list:
            parser.error(f"{name} is {path}, which does not exist")
    # Resolving links would take a virtual environment's Python out of its environment.
    places = {name: path and path.absolute() for name, path in given.items()}
    missed = []
    for name in options.pages or pages:
        print(f"# docs/methods/{name}.md", flush=True)
        for command in pages[name]:
            line = shlex.join(["python", *command])
            print(f"$ {line}", flush=True)
            if not options.list and (reason := run(command, places)):
                missed.append(f"No figures from `{line}`: {reason}.")
        print()
    sys.exit("\n".join(missed) or None)


if __name__ == "__main__":
    main()
