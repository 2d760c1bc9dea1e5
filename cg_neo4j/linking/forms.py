"""The other keys that a word may stand for: "denmark" for "Danish", "director" for "directed"."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from cg_neo4j.linking.names import key_of
from cg_neo4j.text.filing import FILED_UNDER
from cg_neo4j.text.inflection import singulars

_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_PLACES = {word: place for place, words in _TABLES["places"].items() for word in words.split()}
_STYLES = frozenset(_TABLES["styles"].split())
CLIPPED: dict[str, str] = _TABLES["clipped"]


@lru_cache(maxsize=1 << 14)
def places_of(key: str) -> tuple[str, ...]:
    """The keys of the places that a word may be the adjective of, or an inhabitant of."""
    listed = tuple(_PLACES[form] for form in (key, *singulars(key)) if form in _PLACES)
    return listed or _reended(key, "endings")


def places_in(words: Sequence[str]) -> Iterator[str]:
    """The keys of the places that a name may be a longer style of: "Kingdom of Spain"."""
    words = words[words[0] == "the" :]
    yield from places_of("".join(words)) if words[1:] else ()
    for at, word in enumerate(words[:-2]):
        if word in _STYLES and words[at + 1] == "of":
            yield "".join(words[at + 2 + (words[at + 2] == "the") :])


def fields_of(key: str) -> tuple[str, ...]:
    """The keys of what a word may be a student or a follower of: "geology" for "geologists"."""
    return _reended(key, "fields")


@lru_cache(maxsize=1 << 14)
def relations_of(key: str, lemma: str, is_verb: bool) -> dict[str, str]:
    """The other keys that an ontology may have for what a word says, each with its way."""
    stem = lemma.removesuffix("e")
    made = [lemma, f"{lemma}s", f"{stem}er", f"{stem}or"] if is_verb else []
    found = dict.fromkeys([*made, f"has{lemma}"], "derived")
    # Only a word's first sense: the others need a question's constraints to tell them apart.
    found |= {key_of(name): "filed" for name in FILED_UNDER.get(lemma, ())[:1]}
    return {form: way for form, way in found.items() if form != key}


def _reended(key: str, table: str) -> tuple[str, ...]:
    return tuple(
        form.removesuffix(ending) + tail.strip("-")
        for form in (key, *singulars(key))
        for ending, tails in _TABLES[table].items()
        if form.endswith(ending) and len(form) > 4
        for tail in tails.split()
    )
