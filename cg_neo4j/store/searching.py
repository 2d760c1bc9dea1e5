"""What a search asks of the indexes and the graph. Nothing here scans the passages."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from cg_neo4j.graph.passages import Passage, PassageEntity, PassageFact, PassageSentence
from cg_neo4j.graph.schema import folded_name, relationship_type
from cg_neo4j.store import rejections, retrieval
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Reader, Row
from cg_neo4j.store.passages import SAMPLE_ONE_IN, SAMPLED

_CYPHER = statements("searching")
_ENOUGH = 30
"""So many passages of the sample give a word's frequency to within about a fifth."""


class IndexState(NamedTuple):
    """`size` is the number of passages, and `write` the mark of the memory's last write."""

    size: int
    aliases: int
    write: str | None


class FoundPassage(NamedTuple):
    """A passage's `words` as they are indexed, and the cosine of its vector and the query's."""

    id: str
    words: str
    similarity: float


class Bridge(NamedTuple):
    """An entity, and the ids of the passages that mention it."""

    name: str
    passages: list[str]


def state(reader: Reader) -> IndexState:
    return IndexState(**reader.read(_CYPHER["state"])[0])


def frequencies(reader: Reader, stems: Sequence[str]) -> dict[str, int]:
    """How many passages have each stem. A common one is counted in the sample alone."""
    if not stems:
        return {}
    rows = [[lucene([[stem, SAMPLED]]), lucene([[stem]])] for stem in stems]
    [row] = reader.read(_CYPHER["frequencies"], rows=rows, enough=_ENOUGH, one_in=SAMPLE_ONE_IN)
    return dict(zip(stems, row["counts"], strict=True))


def other_names(reader: Reader, keys: Sequence[str], limit: int) -> list[tuple[str, str]]:
    """Each of the keys that a merged term has, with each other key of that term."""
    rows = reader.read(_CYPHER["other_names"], keys=keys, limit=limit)
    return [(row["said"], row["other"]) for row in rows]


def candidates(
    reader: Reader, phrases: Iterable[Sequence[str]], vector: list[int], limit: int, nearest: int
) -> list[FoundPassage]:
    """The first `limit` of the full-text index, and the `nearest` of the vector index."""
    query = f"CALL () {{ {_CYPHER['by_words']} UNION {_CYPHER['by_vector']} }} "
    words = lucene(phrases)
    return _candidates(reader, query, words=words, vector=vector, limit=limit, nearest=nearest)


def by_id(reader: Reader, ids: Sequence[str], vector: list[int]) -> list[FoundPassage]:
    return _candidates(reader, _CYPHER["by_id"], ids=ids, vector=vector) if ids else []


def bridges(reader: Reader, ids: Sequence[str], mentions: int) -> list[Bridge]:
    """These passages' entities that others share, the rarest first, if they have fewer mentions."""
    rows = reader.read(_CYPHER["bridges"], ids=ids, mentions=mentions) if ids else []
    return [Bridge(**row) for row in rows]


def contents(reader: Reader, ids: Sequence[str]) -> dict[str, Passage]:
    """Those of the passages that are still stored, with no scores."""
    rows = reader.read(_CYPHER["contents"], ids=ids) if ids else []
    rejected = rejections.triples(reader) if rows and rows[0]["rejections"] else ()
    return {row["id"]: _passage(row, rejected) for row in rows}


def lucene(phrases: Iterable[Sequence[str]]) -> str:
    """The query for all the stems of any phrase. A stem has no quote, backslash or space."""
    return " ".join("(" + " ".join(f'+"{stem}"' for stem in own) + ")" for own in phrases)


def _candidates(reader: Reader, match: str, **parameters: object) -> list[FoundPassage]:
    """One that another process has just deleted lacks its properties, and is left out."""
    [row] = reader.read(match + _CYPHER["candidate"], **parameters)
    return [FoundPassage(*found) for found in row["found"] if None not in found]


def _passage(row: Row, rejected: Container[tuple[str, str, str]]) -> Passage:
    sentences, start, text = row["sentences"], row["start"], row["text"]
    mentions = defaultdict(list)
    for one in sentences:
        for first, last, *term in sorted(one["names"], key=lambda name: name[:3]):
            mentions[tuple(term)].append((one["start"] + first, one["start"] + last))
    facts: dict[str, PassageFact] = {}
    for one in sentences:
        for fact in _facts(one, rejected):
            facts.setdefault(f"{fact.type} {fact}", fact)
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


def _facts(sentence: Row, rejected: Container[tuple[str, str, str]]) -> Iterator[PassageFact]:
    """The typed relations that it attests, then its `FACT` edges."""
    id = sentence["id"]
    for own in sentence["relations"]:
        name, (a, b) = own["property"], own["names"]
        if (own["subject"], folded_name(name), own["object"]) not in rejected:
            limits = tuple(filter(None, [own["time"], own["amount"]]))
            yield PassageFact(a, name, b, relationship_type(name), own["confidence"], id, limits)
    for a, verb, b, confidence, limits in sentence["facts"]:
        yield PassageFact(a, verb, b, "FACT", confidence, id, tuple(filter(None, limits)))
