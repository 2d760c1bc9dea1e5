"""A passage as arrays, which is how millions of words fit in memory."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from cg_neo4j.reader import labels, pairs
from training.corpora import UNLABELLED, Passage, covered

COLUMNS = ("universal", "penn", "thing", "name", "head", "dependency", "entity")
UNIVERSAL, PENN, THING, NAME, HEAD, DEPENDENCY, ENTITY = range(len(COLUMNS))
#: A word inside a labelled name outweighs any number that are only spelled like one.
_INSIDE = 100


@dataclass
class Sheet:
    """`labels` has the `COLUMNS` of each word, and `names` the chance of each tag for names.

    `meanings` is what the teacher knows of each word. `entities` has a number for each mention in
    `places`. A row of `relations` is two such numbers, a property's and a chance. Where only one
    pronoun is labelled, `asked` is its word, and `leans` is above 0 for the words of its name and
    below 0 for those of the wrong one.
    """

    corpus: str
    sentences: list[list[str]]
    labels: np.ndarray
    names: np.ndarray
    meanings: np.ndarray | None = None
    places: pairs.Places | None = None
    entities: np.ndarray | None = None
    relations: np.ndarray | None = None
    asked: int | None = None
    leans: np.ndarray | None = None

    @classmethod
    def of(cls, passage: Passage, properties: list[str]) -> Self:
        table = np.array([[getattr(w, name) for name in COLUMNS] for w in passage.words], np.int16)
        names = (table[:, NAME, None] == np.arange(labels.NAME_TAGS)).astype(np.float16)
        texts = [[word.text for word in sentence] for sentence in passage.sentences]
        sheet, record = cls(passage.corpus, texts, table, names), passage.record
        if "relations" in record:
            rows = [
                (each["subject"], each["object"], properties.index(each["property"]), 1)
                for each in record["relations"]
            ]
            sheet.relations = np.array(rows, np.float32).reshape(-1, 4)
        if "pronoun" in record:
            sheet.asked, sheet.leans = covered(passage.words, record["pronoun"])[0], _leans(passage)
        return sheet

    @property
    def sizes(self) -> list[int]:
        return list(map(len, self.sentences))

    def split(self, rows: np.ndarray) -> list[np.ndarray]:
        """The words' rows, sentence by sentence."""
        return np.split(rows, np.cumsum(self.sizes)[:-1])

    def given(self, places: pairs.Places) -> np.ndarray:
        """Each mention's labelled entity: its head word's, or any word's if there is no tree."""
        firsts = np.cumsum([0, *self.sizes])[places.sentences]
        found = []
        for first, start, end in zip(firsts, places.starts, places.ends, strict=True):
            heads, entities = self.labels[start:end, [HEAD, ENTITY]].T
            is_inner = (start - first < heads) & (heads <= end - first)
            found.append(entities[~is_inner].max(initial=UNLABELLED))
        return np.array(found, np.int64)

    def groups(self, *, anaphors: bool) -> dict[int, list[int]]:
        """The mentions of each entity that has a name.

        With `anaphors` they include what the product would join: pronouns, and "the company".
        """
        said = [word.lower() for sentence in self.sentences for word in sentence]
        forms, found = self.places.forms, {}
        named = set(self.entities[forms == pairs.NAME].tolist()) - {UNLABELLED}
        for at, (entity, start) in enumerate(zip(self.entities, self.places.starts, strict=True)):
            points = forms[at] == pairs.PRONOUN or said[start - 1] in ("the", "this")
            if entity in named and (forms[at] == pairs.NAME or (anaphors and points)):
                found.setdefault(int(entity), []).append(at)
        return found


def _leans(passage: Passage) -> np.ndarray:
    words = passage.words
    said, leans = np.array([word.text.lower() for word in words]), np.zeros(len(words), np.int16)
    for name in passage.record["candidates"]:
        inside, sign = covered(words, name["span"]), 1 if name["same"] else -1
        leans += sign * np.isin(said, said[inside])
        leans[inside] += sign * _INSIDE
    return leans


def stretches(passage: Passage, size: int) -> Iterator[Passage]:
    """Whole sentences in order, about `size` words at a time."""
    own, room = [], size
    for sentence in passage.sentences:
        own.append(sentence)
        room -= len(sentence)
        if room <= 0 or sentence is passage.sentences[-1]:
            yield Passage(passage.corpus, own)
            own, room = [], size
