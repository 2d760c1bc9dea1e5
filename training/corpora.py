"""The training data, each kind read into passages of labelled words."""

import gzip
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cg_neo4j.reader import labels
from cg_neo4j.reader.words import spans
from cg_neo4j.text.sentences import split
from cg_neo4j.text.tokens import tokenize

#: PyTorch's mark for a label that the data does not give.
UNLABELLED = -100
_BRACKET = re.compile(r"\((\d+)-(\w+)[^()]*(\))?|(\d+)\)")


@dataclass
class Word:
    """`head` counts from 1, with 0 for the root. `entity` is shared by the words of one entity."""

    text: str
    start: int = 0
    universal: int = UNLABELLED
    penn: int = UNLABELLED
    head: int = UNLABELLED
    dependency: int = UNLABELLED
    name: int = UNLABELLED
    thing: int = UNLABELLED
    entity: int = UNLABELLED


Sentence = list[Word]


@dataclass
class Passage:
    """Sentences in order, with the record that they came from where there is one."""

    corpus: str
    sentences: list[Sentence]
    record: dict[str, Any] = field(default_factory=dict)

    @property
    def words(self) -> list[Word]:
        return [word for sentence in self.sentences for word in sentence]


def records(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def properties(data: Path) -> list[str]:
    return [row["property"] for row in records(data / "relations" / "properties.jsonl")]


def treebank(data: Path, corpus: str, part: str) -> list[Passage]:
    """A passage for each document."""
    content = gzip.decompress((data / "treebanks" / f"{corpus}-{part}.conllu.gz").read_bytes())
    return conllu(corpus, content.decode())


def conllu(corpus: str, content: str) -> list[Passage]:
    passages: list[Passage] = []
    for block in content.strip().split("\n\n"):
        if "# newdoc" in block or not passages:
            passages.append(Passage(corpus, []))
        rows = [row for line in block.split("\n") if (row := line.split("\t"))[0].isdigit()]
        sentence = [
            Word(
                row[1],
                universal=labels.UNIVERSAL_TAGS.index(row[3]),
                penn=labels.PENN_TAGS.index(row[4]) if row[4] in labels.PENN_TAGS else UNLABELLED,
                head=int(row[6]),
                dependency=labels.DEPENDENCIES.index(row[7]),
            )
            for row in rows
        ]
        if corpus == "gum":
            _mark_things(sentence, [row[9] for row in rows])
        passages[-1].sentences.append(sentence)
    return passages


def _mark_things(sentence: Sentence, notes: list[str]) -> None:
    """Put each of GUM's mentions on its head word. The narrowest wins, as in "tin and zinc"."""
    for word in sentence:
        word.thing = 0
    opened: dict[str, list[tuple[int, str]]] = {}
    for at, note in enumerate(notes):
        brackets = note.partition("Entity=")[2].partition("|")[0]
        for opens, type_, alone, closes in _BRACKET.findall(brackets):
            if opens:
                opened.setdefault(opens, []).append((at, type_.replace("iz", "is")))
            if (alone or closes) and opened.get(opens or closes):
                start, type_ = opened[opens or closes].pop()
                head = next(w for w in sentence[start : at + 1] if not start < w.head <= at + 1)
                if not head.thing:
                    head.thing = 1 + labels.THING_TYPES.index(type_)
                    head.entity = int(opens or closes)


def sentences(text: str) -> list[Sentence]:
    """A text cut as the product cuts it."""
    return [
        [Word(text[at + a : at + b], at + a) for a, b in spans(tokenize(text[at:end]))]
        for at, end in split(text)
    ]


def covered(words: list[Word], span: list[int]) -> list[int]:
    """The words that overlap a span of characters."""
    return [at for at, w in enumerate(words) if span[0] - len(w.text) < w.start < span[1]]


def articles(data: Path, part: str) -> list[Passage]:
    """Articles with their names, entities and relations."""
    return [_named("articles", each) for each in records(data / "relations" / f"{part}.jsonl")]


def _named(corpus: str, record: dict[str, Any]) -> Passage:
    passage = Passage(corpus, sentences(record["text"]), record)
    words = passage.words
    for word in words:
        word.name = 0
    for number, entity in enumerate(record["entities"]):
        opening = 1 + 2 * labels.NAME_TYPES.index(entity.get("type", "other"))
        for span in entity["mentions"]:
            own = [words[at] for at in covered(words, span)]
            if not any(word.name for word in own):
                for at, word in enumerate(own):
                    word.name, word.entity = opening + (at > 0), number
    return passage


def singles(data: Path) -> list[Passage]:
    """Sentences with one relation each. Its ends have no types, and other names are not marked."""
    passages = [_named("single", each) for each in records(data / "relations" / "single.jsonl")]
    for word in (word for passage in passages for word in passage.words):
        word.name = UNLABELLED
    return passages


def plain(corpus: str, path: Path) -> list[Passage]:
    """Passages whose labels stay in their records."""
    return [Passage(corpus, sentences(record["text"]), record) for record in records(path)]
