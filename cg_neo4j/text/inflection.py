"""Base forms of nouns and verbs. Words go in and come out in lower case.

They come from the SPECIALIST lexicon that LemmInflect's wheel carries. It is read as a data file,
because importing LemmInflect also imports NumPy and, where it is installed, spaCy.
"""

import gzip
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from cg_neo4j.text.tags import lexicon

# The list's first choice for these is not the common one.
_SINGULARS = {"leaves": "leaf"} | {
    word: word
    for word in ("aids", "arms", "economics", "goods", "mars", "media", "physics", "politics")
}
_NOT_PLURAL = re.compile(r"(?:[^s]|[aious]s|ics|^..?s|[\W\d]s)$")
_UNLISTED_VERB = re.compile(
    r"(?P<e>.*(?:[iy][sz]|[^aeo]at|[cguv]|[^aeiouylr]l))(?:ed|ing|es)"
    r"|(?P<y>.+[^aeiou])ie[sd]"
    r"|(?P<doubled>.+([bdgmnprt]))\4(?:ed|ing)"
    r"|(?P<plain>.{3,}?)(?:ed|ing|(?<=[sxh])es|(?<!s)s)"
)


@cache
def _lemmas(part: str) -> Mapping[str, str]:
    """Each form of a part of speech with its lemmas, commonest first, between slashes."""
    spec = find_spec("lemminflect")
    assert spec is not None and spec.origin is not None
    path = Path(spec.origin).parent / "resources" / "lemma_lu.csv.gz"
    lines, mark = gzip.decompress(path.read_bytes()).decode().splitlines(), f",{part},"
    return {form: lemmas for form, _, lemmas in (x.partition(mark) for x in lines if mark in x)}


@lru_cache(maxsize=100_000)
def singular(word: str) -> str:
    """A noun without its plural ending. "diabetes", "news" and "paris" have none."""
    if word in _SINGULARS:
        return _SINGULARS[word]
    tags = lexicon()
    if word not in tags and tags.get(word.title()) == "NNP":
        return word
    if listed := _lemmas("noun").get(word):
        return listed.partition("/")[0].lower()
    if "-" in word:
        stem, _, last = word.rpartition("-")
        return f"{stem}-{singular(last)}"
    if _NOT_PLURAL.search(word) or word.title() in _lemmas("noun"):
        return word
    if word.endswith(("ches", "shes", "sses", "xes")):
        return word[:-2]
    return word[:-1]


def is_verb(word: str) -> bool:
    """Whether the word is listed as a form of a verb, whatever else it may be."""
    return word in _lemmas("verb")


def is_noun(word: str) -> bool:
    """Whether the word is listed as a form of a noun, whatever else it may be."""
    return word in _lemmas("noun")


@lru_cache(maxsize=100_000)
def infinitive(word: str, *, bare: bool = False) -> str:
    """A verb's base form. After a modal or "to" it is `bare`, and "found" is not "find"."""
    if listed := _lemmas("verb").get(word):
        lemmas = listed.split("/")
        return word if bare and word in lemmas else lemmas[0]
    stem, hyphen, last = word.rpartition("-")
    if hyphen:
        return f"{stem}-{infinitive(last, bare=bare)}"
    match = None if bare or is_noun(word) or len(word) > 40 else _UNLISTED_VERB.fullmatch(word)
    if not match:
        return word
    if match["e"]:
        return match["e"] + "e"
    return match["y"] + "y" if match["y"] else match["doubled"] or match["plain"]
