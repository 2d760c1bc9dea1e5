"""Taught and rejected sentence graphs, each with its episode."""

from typing import NamedTuple

from cg_neo4j.agent.agent import PENALTY, REWARD
from cg_neo4j.agent.controller import Example
from cg_neo4j.agent.episode import Episode, Shift
from cg_neo4j.agent.mining import mine, tagged
from cg_neo4j.formats import records
from cg_neo4j.graph import Graph, WordGraph
from cg_neo4j.graph.words import canonical, moved
from cg_neo4j.store import annotations, graphs, lessons, statistics
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Database, Reader, Row, Transaction
from cg_neo4j.store.lessons import StoredExample
from cg_neo4j.text.tokens import digest, sentence_key

_CYPHER = statements("examples")


def lesson_of(graph: Graph, starter: bool = False) -> StoredExample:
    record = records.dumps(records.of_graph(canonical(graph)))
    return StoredExample(sentence_key(graph.text), record, starter)


def graph_of(lesson: StoredExample) -> Graph:
    return records.to_graph(records.loads(lesson.record))


class Sentences:
    """The shelf of sentence examples. Their statistics change in the same transaction."""

    topic = "sentence"

    def active(self, reader: Reader, keys: list[str]) -> list[StoredExample]:
        rows = reader.read(_CYPHER["by_key"] + graphs.COLLECT + _CYPHER["columns"], keys=keys)
        return [lesson_of(graphs.graph_of(row), row["starter"]) for row in rows]

    def exchange(self, tx: Transaction, old: list[StoredExample], new: list[StoredExample]) -> None:
        counts = mine([])
        if old:
            keys = [lesson.key for lesson in old]
            # Another processor may round a close call the other way, so the stored tags go back.
            counted = dict(tx.run(_CYPHER["by_key"] + _CYPHER["tags"], keys=keys)[0]["tags"])
            for lesson in old:
                counts.add(WordGraph.of(graph_of(lesson)), counted[lesson.key], -1)
            tx.run(_CYPHER["by_key"] + _CYPHER["erase_episode"] + graphs.ERASE, keys=keys)
        rows, drawn = [], list(map(graph_of, new))
        worded = list(map(WordGraph.of, drawn))
        for lesson, graph, words, tags in zip(new, drawn, worded, tagged(worded), strict=True):
            counts.add(words, tags)
            properties = _identity(lesson, graph) | {"starter": lesson.starter, "tags": tags}
            rows.append({"properties": properties} | graphs.row_of(graph) | _episode(words, REWARD))
        if rows:
            tx.run(_CYPHER["create"] + graphs.DRAW + _CYPHER["draw_episode"], rows=rows)
        statistics.add(tx, counts)
        pardon(tx, [graph_of(lesson) for lesson in new if not lesson.starter])


SENTENCES = Sentences()


def tag_again(db: Database) -> None:
    """Give every example the reader's tags, and count the tags anew, in one transaction."""

    def work(tx: Transaction) -> None:
        rows = tx.run(_CYPHER["all"] + graphs.COLLECT + _CYPHER["columns"])
        worded, counts = [WordGraph.of(graphs.graph_of(row)) for row in rows], mine([])
        found = tagged(worded)
        for graph, tags in zip(worded, found, strict=True):
            counts.tags.add(graph, tags)
        keys = [sentence_key(graph.text) for graph in worded]
        tx.run(_CYPHER["set_tags"], rows=list(map(list, zip(keys, found, strict=True))))
        statistics.replace_tags(tx, counts.tags)

    db.transaction(work)


class Fingerprint(NamedTuple):
    """What identifies the examples in force, the rejections, and what a schema learns from."""

    examples: str
    rejections: str
    empty: bool
    schema: str = ""


def fingerprint(reader: Reader) -> Fingerprint:
    [row] = reader.read(_CYPHER["fingerprint"])
    taught, rejected = digest(str(row["taught"])), digest(str(row["rejected"]))
    return Fingerprint(taught, rejected, not row["taught"][0], annotations.fingerprint(reader))


def everything(db: Database) -> list[Example]:
    """The examples in force, in the order of their keys."""
    rows = db.read(_CYPHER["all"] + graphs.COLLECT + _CYPHER["columns"])
    return [Example(WordGraph.of(graphs.graph_of(row)), row["starter"]) for row in rows]


def keys(db: Database) -> frozenset[str]:
    return frozenset(db.read(_CYPHER["keys"])[0]["keys"])


def texts(db: Database) -> dict[str, str]:
    """The taught sentences, by their keys."""
    return {row["key"]: row["text"] for row in db.stream(_CYPHER["listing"])}


def taught(reader: Reader, *keys: str) -> list[Graph]:
    """The graphs in force for those of the sentences that have one."""
    return [graph_of(lesson) for lesson in SENTENCES.active(reader, list(keys))]


def rejections(reader: Reader) -> list[StoredExample]:
    return [StoredExample(**row) for row in reader.read(_CYPHER["rejections"])]


def reject(db: Database, graph: Graph) -> None:
    """Penalise a graph's episode. If the graph was taught, it no longer is."""
    lesson = lesson_of(graph)
    properties = _identity(lesson, graph) | {"record": lesson.record}
    row = {"properties": properties} | _episode(WordGraph.of(graph), PENALTY)

    def others(_: str, versions: list[StoredExample]) -> list[StoredExample]:
        return [version for version in versions if not _same(graph_of(version), graph)]

    def work(tx: Transaction) -> None:
        lessons.revise_in(tx, SENTENCES, [lesson.key], others)
        pardon(tx, [graph])
        tx.run(_CYPHER["reject"] + _CYPHER["draw_episode"], row=row)

    db.transaction(work)


def pardon(tx: Transaction, pardoned: list[Graph]) -> None:
    """Delete the rejections of these graphs."""
    by_key = {sentence_key(graph.text): graph for graph in pardoned}
    rejected = [lesson for lesson in rejections(tx) if lesson.key in by_key]
    drop_rejections(tx, [r for r in rejected if _same(graph_of(r), by_key[r.key])])


def drop_rejections(tx: Transaction, rejected: list[StoredExample]) -> None:
    if ids := [lesson.id for lesson in rejected]:
        tx.run(_CYPHER["rejections_by_id"] + _CYPHER["erase_episode"] + graphs.ERASE, ids=ids)


def _same(a: Graph, b: Graph) -> bool:
    return moved(a, b.text) == canonical(b)


def _identity(lesson: StoredExample, graph: Graph) -> Row:
    return {"id": lesson.id, "key": lesson.key, "text": graph.text, "checksum": lesson.checksum}


def _episode(graph: WordGraph, reward: float) -> Row:
    episode = Episode.of(graph)
    left = sum(isinstance(action, Shift) for action in episode.actions)
    states, actions = [{"step": 0, "words_left": left, "nodes": 0, "edges": 0}], []
    for action, q in zip(episode.actions, episode.q_values(reward), strict=True):
        state = states[-1] | {"step": len(states)}
        if isinstance(action, Shift):
            word = graph.tokens[action.token]
            actions.append({"type": str(action.kind or "omit"), "word": word.text, "q": q})
            actions[-1]["start"] = word.start
            state["words_left"] -= 1
            state["nodes"] += action.kind is not None
        else:
            word, target = graph.tokens[action.source], graph.tokens[action.target]
            actions.append({"type": "edge", "word": word.text, "q": q, "start": word.start})
            actions[-1] |= {"target": target.text, "target_start": target.start}
            state["edges"] += 1
        states.append(state)
    return {"reward": reward, "states": states, "actions": actions}
