"""What the tables that are made from WordNet share."""

from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path

from cg_neo4j.progress import silent
from cg_neo4j.text import wordnet


def reader():
    return wordnet._open(wordnet.unpacked(silent))


def write(target: Path, title: str, rows: Iterable[str]) -> None:
    """WordNet's licence asks that its notice go with every copy."""
    with (wordnet.unpacked(silent) / "data.noun").open(encoding="utf-8") as data:
        opening = takewhile(lambda line: line.startswith(" "), data)
        notice = [f"#{line.strip().lstrip('0123456789')}" for line in opening]
    target.write_text("\n".join([f"# {title}", *notice, *sorted(rows)]) + "\n", encoding="utf-8")
