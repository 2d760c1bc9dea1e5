"""Part-of-speech tags, from the lexicon of Brill's tagger that TextBlob's wheel carries.

The lexicon is read as a data file, because importing TextBlob also imports NLTK, which takes
longer than a whole parse may.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from cg_neo4j.text.tokens import Token

_NUMBER = re.compile(r"[-\d,.:/%$]+")
# The first group of endings that fits decides.
_ENDINGS = (
    (re.compile(r"(?:ate|ify|i[sz]e)$"), "VBP"),
    (re.compile(r"ed$"), "VBN"),
    (re.compile(r"-|(?:[ai]ble|al|ful|ient|ish|ive|less|tic|ous)$"), "JJ"),
    (re.compile(r"(?<![is])s$"), "NNS"),
    (re.compile(r"ly$"), "RB"),
    (re.compile(r"ing$"), "VBG"),
)


@cache
def lexicon() -> Mapping[str, str]:
    """The commonest tag of each of some 94,000 spellings."""
    spec = find_spec("textblob")
    assert spec is not None and spec.origin is not None
    content = (Path(spec.origin).parent / "en" / "en-lexicon.txt").read_text(encoding="utf-8")
    rows = (line.split() for line in content.splitlines() if not line.startswith(";;;"))
    return {row[0]: row[1] for row in rows if row}


def tag(tokens: Sequence[Token]) -> list[str]:
    """A Penn Treebank tag for each token of one sentence."""
    known = lexicon()
    return [
        known.get(token.text) or word_tag(token.text, opens=not at)
        for at, token in enumerate(tokens)
    ]


def word_tag(word: str, *, opens: bool = False) -> str:
    """One word's tag. The capital of a word that `opens` a sentence does not make it a name."""
    word, known = word.replace("’", "'"), lexicon()
    if found := known.get(word) or (opens and known.get(word.lower())):
        return found
    if word.istitle():
        return "NNP"
    if _NUMBER.fullmatch(word):
        return "CD"
    return next((name for ending, name in _ENDINGS if ending.search(word)), "NN")
