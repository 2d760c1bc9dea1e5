"""Keeping the indexes of passages in step with the documents.

A passage has no node of its own. Its first sentence has the label `CgPassage` and carries it, so
it comes and goes with its text, and no addition of a user's can be lost with it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from cg_neo4j.entities.stems import stems
from cg_neo4j.graph.entities import DocumentReading, Entity
from cg_neo4j.reader import Analysis, analyse
from cg_neo4j.reader.analysis import WIDTH
from cg_neo4j.reader.reading import VERSION
from cg_neo4j.store import documents
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Database, Row, Transaction
from cg_neo4j.text.paragraphs import passages
from cg_neo4j.text.sentences import Span
from cg_neo4j.text.tokens import digest

_CYPHER = statements("passages")
SAMPLED, SAMPLE_ONE_IN = "_sampled", 16
"""Some passages have this among their words, so that a common word need not be counted in all."""
_STEPS = 127
"""A vector's numbers are whole and at most this large, which keeps them short on the wire."""


class Indexed(NamedTuple):
    """A passage to store: the positions of its `sentences`, and what the indexes hold of it.

    `words` has a line of stems for the document's title, and one for each sentence.
    """

    sentences: range
    text: str
    words: str
    vector: list[int]
    network: str


def of_document(
    read: DocumentReading, analyses: Sequence[Analysis], title: str | None, lines: bool, fast: bool
) -> list[Indexed]:
    spans = [(start, start + len(reading.text)) for start, reading in read.sentences]
    return _indexed(read.text, spans, read.entities, analyses, title, lines, fast)


def vector_of(analyses: Sequence[Analysis]) -> list[int]:
    """The direction of the sentences' mean. A short one counts for less, as it says less."""
    total = np.zeros(WIDTH)
    for analysis in analyses:
        total += analysis.vector * np.sqrt(len(analysis.words))
    if not total.any():
        # A cosine needs a direction, and this one is close to no text's.
        return [1] * WIDTH
    steps: list[int] = np.rint(total * (_STEPS / np.abs(total).max())).astype(int).tolist()
    return steps


def write(tx: Transaction, wanted: Mapping[str, Sequence[Indexed]]) -> None:
    """Make these the passages of the documents with these ids. Unchanged ones are not touched."""
    ids = defaultdict(list)
    hashes: dict[str, str] = {}
    for row in tx.run(_CYPHER["stored"], documents=list(wanted)):
        ids[row["document"]].append(row["id"])
        hashes |= {row["id"]: row["hash"]} if row["hash"] else {}
    rows = []
    for document, own in wanted.items():
        for passage in own:
            members = ids[document][passage.sentences.start : passage.sentences.stop]
            hash = digest(*members, passage.text, passage.words, passage.network)
            if hashes.pop(members[0], None) != hash:
                rows.append(_row(passage, members, hash))
    if hashes:
        tx.run(_CYPHER["close"], ids=list(hashes))
    for some in documents.batches(rows, lambda _: 1):
        tx.run(_CYPHER["open"], rows=some)


def index_stored(db: Database) -> None:
    """The migration that gives passages to documents with none.

    It uses the small network, which is several times quicker. A reparse makes them again.
    """

    def made(row: Row) -> list[Indexed]:
        analyses = analyse([row["text"][start:end] for start, end in row["spans"]], fast=True)
        return _indexed(row["text"], row["spans"], (), analyses, row["title"], row["lines"], True)

    def work(tx: Transaction, ids: list[str]) -> None:
        write(tx, {row["id"]: made(row) for row in tx.run(_CYPHER["unindexed"], ids=ids)})

    for ids in documents.id_batches(documents.listing(db)):
        db.transaction(partial(work, ids=ids))


def _indexed(
    text: str,
    spans: Sequence[Span],
    entities: Sequence[Entity],
    analyses: Sequence[Analysis],
    title: str | None,
    lines: bool,
    fast: bool,
) -> list[Indexed]:
    heading, words = " ".join(stems(title or "")), _words(text, spans, entities)
    return [
        Indexed(
            own,
            text[spans[own[0]][0] : spans[own[-1]][1]],
            "\n".join([heading, *words[own.start : own.stop]]),
            vector_of(analyses[own.start : own.stop]),
            f"{'fast' if fast else 'default'}@{VERSION}",
        )
        for own in passages(text, spans, lines)
    ]


def _words(text: str, spans: Sequence[Span], entities: Sequence[Entity]) -> list[str]:
    """Each sentence's stems, then those of the names behind its pronouns and short names."""
    words = [stems(text[start:end]) for start, end in spans]
    starts = [start for start, _ in spans]
    for entity in entities:
        if entity.named and not entity.value:
            name = stems(entity.name)
            for at in np.searchsorted(starts, [start for start, _ in entity.mentions], "right"):
                words[at - 1] += [stem for stem in name if stem not in words[at - 1]]
    return [" ".join(own) for own in words]


def _row(passage: Indexed, members: list[str], hash: str) -> Row:
    is_sampled = int(digest(passage.text), 16) % SAMPLE_ONE_IN == 0
    words = f"{SAMPLED} {passage.words}" if is_sampled else passage.words
    own = {"text": passage.text, "words": words, "network": passage.network}
    properties = {**own, "sentences": members, "hash": hash}
    named = {f"passage_{name}": value for name, value in properties.items()}
    return {"properties": named, "vector": passage.vector}
