"""The base's classes and properties, under the names that questions are compared with."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from cg_neo4j.linking.names import DBPEDIA_ONTOLOGY, folded, name_in
from cg_neo4j.text.inflection import is_noun, singular
from cg_neo4j.text.vocabulary import lexicon

Name = tuple[str, ...]
"""A label's folded words."""


class Ontology:
    """`properties` have their labels, and `classes` their labels and direct superclasses."""

    def __init__(
        self,
        properties: Mapping[str, str | None],
        classes: Mapping[str, tuple[str | None, Sequence[str]]],
    ):
        self._labels = {iri: label for iri, (label, _) in classes.items()}
        # DBpedia's labels stray from its names: that of `writer` is "auteur".
        self._labels |= {
            iri: (name_in(iri) or "").lower() if iri.startswith(DBPEDIA_ONTOLOGY) else label
            for iri, label in properties.items()
        }
        self._parents = {iri: parents for iri, (_, parents) in classes.items()}
        self._classes: dict[Name, list[str]] = {}
        self.name = lru_cache(maxsize=None)(self._name)
        self._above = lru_cache(maxsize=50_000)(self._closure)
        for iri in sorted(classes):
            self._classes.setdefault(self.name(iri), []).append(iri)

    def classes_named(self, phrase: str) -> list[str]:
        return self._classes.get(name_of(phrase), [])

    def label(self, iri: str) -> str:
        return self._labels.get(iri) or name_in(iri) or iri

    def above(self, classes: Iterable[str]) -> dict[Name, str]:
        """Some classes and all their superclasses, by their names."""
        return self._above(tuple(classes))

    def _name(self, iri: str) -> Name:
        label = (self._labels.get(iri) or name_in(iri) or "").partition(" (")[0]
        return name_of(label)

    def _closure(self, classes: tuple[str, ...]) -> dict[Name, str]:
        found, waiting = set(classes), list(classes)
        while waiting:
            new = set(self._parents.get(waiting.pop(), ())) - found
            found |= new
            waiting += new
        return {self.name(iri): iri for iri in sorted(found, reverse=True) if self.name(iri)}


@lru_cache(maxsize=50_000)
def name_of(label: str) -> Name:
    words = tuple(part for word in folded(label) for part in _parted(word))
    if len(words) == 3 and words[1] == "of":
        words = words[2], words[0]  # "place of birth" is "birth place".
    return (*words[:-1], singular(words[-1]) or words[-1]) if words else ()


def _parted(word: str) -> tuple[str, ...]:
    """The words that an infobox has run together, as in "nationalteam" and "placeofburial"."""
    known = lexicon()
    for at in range(4, len(word) - 3) if word not in known and not is_noun(word) else ():
        first, rest = word[:at], word[at:]
        if first in known and rest in known:
            return first, rest
        if first in known and rest.startswith("of") and rest[2:] in known:
            return first, "of", rest[2:]
    return (word,)
