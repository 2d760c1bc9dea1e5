"""The one table from words to properties: "marry" is filed under "spouse"."""

import tomllib
from pathlib import Path

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

FILED_UNDER: dict[str, tuple[str, ...]] = {
    word: tuple(names.split(", ")) for word, names in _TABLE.items()
}
"""The names of properties, by the base form of a word that may say them."""
