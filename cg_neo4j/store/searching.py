"""What a search asks of the indexes and the graph."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cg_neo4j.graph.passages import Passage, PassageEntity, PassageFact, PassageSentence
from cg_neo4j.store import retrieval
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Reader, Row

_CYPHER = statements("searching")


class Candidate(NamedTuple):
    """A passage's `words` as they are indexed, and the cosine of its vector and the query's."""

    id: str
    words: str
    similarity: float


def state(reader: Reader) -> tuple[int, tuple[str, ...]]:
    """The number of passages, and a mark that changes with every write."""
    [row] = reader.read(_CYPHER["state"])
    return row["size"], tuple(row["writes"])


def frequencies(reader: Reader, stems: Sequence[str]) -> dict[str, int]:
    """How many passages have each stem."""
    rows = reader.read(_CYPHER["frequencies"], words=[_any_of([s]) for s in stems]) if stems else []
    return {stem: row["count"] for stem, row in zip(stems, rows, strict=True)}


def candidates(
    reader: Reader, stems: Sequence[str], vector: list[int], limit: int
) -> list[Candidate]:
    """The first so many of the full-text index, and as many of the vector index."""
    both = "UNION\n".join([*[_CYPHER["by_words"]] * bool(stems), _CYPHER["by_vector"]])
    query = f"CALL () {{ {both} }} {_CYPHER['candidate']}"
    rows = reader.read(query, words=_any_of(stems), vector=vector, limit=limit)
    return [Candidate(**row) for row in rows]


def contents(reader: Reader, ids: Sequence[str]) -> dict[str, Passage]:
    """Those of the passages that are still stored, with no scores."""
    rows = reader.read(_CYPHER["contents"], ids=ids) if ids else []
    return {row["id"]: _passage(row) for row in rows}


def _any_of(stems: Iterable[str]) -> str:
    """In Lucene's syntax. A stem has no quote, backslash or space."""
    return " ".join(f'"{stem}"' for stem in stems)


def _passage(row: Row) -> Passage:
    sentences, start, text = row["sentences"], row["start"], row["text"]
    mentions = defaultdict(list)
    for one in sentences:
        for first, last, *term in sorted(one["names"], key=lambda name: name[:3]):
            mentions[tuple(term)].append((one["start"] + first, one["start"] + last))
    facts = {
        (*edge, *limits): PassageFact(*edge, confidence, one["id"], tuple(filter(None, limits)))
        for one in sentences
        for *edge, confidence, limits in one["facts"]
    }
    header = {name: value for name, value in row["document"].items() if value is not None}
    return Passage(
        row["id"],
        retrieval.document_of(header | dict(row["fields"])),
        start,
        start + len(text),
        text,
        score=0.0,
        coverage=0.0,
        similarity=0.0,
        sentences=tuple(PassageSentence(*map(s.get, PassageSentence._fields)) for s in sentences),
        entities=tuple(
            PassageEntity(id, name, type, tuple(spans), value, iri)
            for (id, name, type, value, iri), spans in mentions.items()
        ),
        facts=tuple(facts.values()),
    )
