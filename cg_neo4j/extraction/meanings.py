"""The closed classes of meaning in meanings.toml."""

import tomllib
from pathlib import Path
from types import SimpleNamespace

_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _classes(table: str) -> SimpleNamespace:
    return SimpleNamespace(
        **{
            name: frozenset(word.replace("_", " ") for word in words.split())
            for name, words in _TABLES[table].items()
        }
    )


STANCE, VERBS, NOUNS, MODIFIERS = map(_classes, ("stance", "verbs", "nouns", "modifiers"))
RELATING = _classes("relating")
ACTIONS: dict[str, str] = _TABLES["actions"]
