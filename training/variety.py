"""Training sentences written again as users write: in lower case, as headlines, with no commas."""

from collections.abc import Callable
from random import Random

import numpy as np

from cg_neo4j.reader.labels import DEPENDENCIES
from cg_neo4j.text.tokens import ARTICLES
from training.sheets import DEPENDENCY, HEAD, Sheet

_SHARE = 0.16
_HELPERS = [DEPENDENCIES.index(name) for name in ("cop", "aux:pass")]
_LONGEST_HEADLINE = 20


def varied(sheet: Sheet, random: Random) -> Sheet:
    """Now and then a sheet with all its sentences changed, which keeps its words' labels alone."""
    if random.random() > _SHARE:
        return sheet
    sentences, tables, masks = [], [], []
    for words, table in zip(sheet.sentences, sheet.split(sheet.labels), strict=True):
        unwanted, case = _change(words, table, random)
        # Only leaves go, so what is left is a tree.
        heads = table[:, HEAD]
        kept = ~unwanted | (heads == 0) | np.isin(np.arange(1, len(words) + 1), heads)
        tables.append(table[kept])
        tables[-1][:, HEAD] = np.cumsum([0, *kept])[heads[kept]]
        sentences.append([case(word) for word, is_kept in zip(words, kept, strict=True) if is_kept])
        masks.append(kept)
    kept = np.concatenate(masks)
    table = np.concatenate(tables)
    return Sheet(sheet.corpus, sentences, table, sheet.names[kept], sheet.meanings[kept])


def _change(
    words: list[str], table: np.ndarray, random: Random
) -> tuple[np.ndarray, Callable[[str], str]]:
    """Which words go, and the case of the rest."""

    def among(*unwanted: str) -> np.ndarray:
        return np.array([word.lower() in unwanted for word in words])

    stop = among(".", "?", "!") & (np.arange(len(words)) == len(words) - 1)
    draw = random.random()
    if draw < 0.25:
        return stop, str.lower
    if draw < 0.55:
        return stop | among(*ARTICLES, ",", '"', "'"), str
    if draw < 0.9 and len(words) < _LONGEST_HEADLINE:
        terse = stop | among(*ARTICLES) | np.isin(table[:, DEPENDENCY], _HELPERS)
        return terse, random.choice([_titled, _titled, str, str.upper])
    return stop, str


def _titled(text: str) -> str:
    return text[0].upper() + text[1:] if len(text) > 3 else text
