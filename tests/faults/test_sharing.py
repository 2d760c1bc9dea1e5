"""Several writers, a reader and the user's own nodes, in one database."""

import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from cg_neo4j import Document, Memory
from cg_neo4j.memory import samples
from cg_neo4j.store import documents, lessons
from cg_neo4j.store.sentences import Change
from tests.snapshots import empty, snapshot

BLOCKED = "SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked' RETURN status"
USES = """MATCH (t:CgTerm)<-[r:NAMES|SUBJECT|OBJECT|MENTIONS]-()<-[:STATES*0..1]-(s:CgSentence)
          WHERE r.own IS NULL
          RETURN t.id AS id, t.spellings AS spellings, count(DISTINCT s) AS sentences"""
WRITER = """
import sys
from cg_neo4j import Memory
from cg_neo4j.store import database, documents

# With no second attempt, a deadlock is a failure.
database.Database._retried = lambda self, attempt: attempt()
documents.BATCH = 15
with Memory() as memory:
    memory.using("chain").parse("Bo left.")
    for file in sys.argv[1:]:
        print(flush=True)
        input()
        memory.using("chain").read(file)
"""


def table(path, numbers, verb):
    """Rows whose names, in any two tables, overlap in another order."""
    rows = (
        f"r{n},Firm{n} {verb} Person{n % 7}. Ada Byrne was born in Town{n % 3}." for n in numbers
    )
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(["id,text", *rows]))
    return path


def test_four_processes_store_and_replace_what_one_would_with_no_deadlock(chain, tmp_path):
    orders = [range(20), range(25, 5, -1), range(0, 40, 2), range(39, 0, -2)]
    files = [table(tmp_path / f"{at}.csv", order, "hired") for at, order in enumerate(orders)]
    chain.read(Document("first", "first", "Firm1 hired Person1."))
    chain.aliases.merge("Person1", "Firm1")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        writers = [
            stack.enter_context(subprocess.Popen([sys.executable, "-c", WRITER, f, f], **pipes))
            for f in files
        ]
        for verb, step in (("hired", 0), ("sued", 3)):
            assert [writer.stdout.readline() for writer in writers] == ["\n"] * 4
            for file, order in zip(files, orders, strict=True):
                table(file, [n + step for n in order], verb)
            for writer in writers:
                print(file=writer.stdin, flush=True)
        assert [writer.wait() for writer in writers] == [0] * 4
    assert (chain.status().documents, chain.status().sentences) == (81, 161)
    assert chain.relations.find(property="place of birth")
    for term in chain.cypher(USES):
        assert sum(count for count, *_ in json.loads(term["spellings"])) == term["sentences"]
    together = snapshot(chain)
    empty(chain)
    chain.read(*files[::-1], Document("first", "first", "Firm1 hired Person1."))
    chain.aliases.merge("Person1", "Firm1")
    assert snapshot(chain) == together


def test_only_those_who_need_its_terms_wait_for_a_writer(chain, monkeypatch):
    chain.read(Document("a", "a", "Ada hired Bo Lind."), Document("b", "b", "Cy met Di."))
    settle, holding, going_on = Change.settle, threading.Event(), threading.Event()

    def stalled(change):
        kept = settle(change)
        if not holding.is_set():
            holding.set()
            going_on.wait()
        return kept

    monkeypatch.setattr(Change, "settle", stalled)
    with ThreadPoolExecutor(3) as pool:
        try:
            first = pool.submit(chain.read, Document("a", "a", "Ada sued Bo Lind."))
            holding.wait()
            chain.read(Document("b", "b", "Cy met Ed."), Document("c", "c", "Rain fell."))
            second = pool.submit(chain.read, Document("d", "d", "Bo Lind left."))
            while not (second.done() or chain.cypher(BLOCKED)):
                pass
            assert not second.done()
            assert {graph.reading.text for graph in chain.graphs()} == {
                "Ada hired Bo Lind.",
                "Cy met Ed.",
                "Rain fell.",
            }
        finally:
            going_on.set()
        assert (first.result().documents, second.result().documents) == (1, 1)
    assert [t["spellings"][:3] for t in chain.cypher(USES) if t["id"] == "name:bo lind"] == ["[[2"]


def test_four_writers_end_with_exact_counts_and_a_reader_sees_whole_documents(memory, monkeypatch):
    monkeypatch.setattr(documents, "BATCH", 20)
    monkeypatch.setattr(lessons, "BATCH", 3)
    lines = [f"[Firm{n}] (hired) [Person{n % 3}]." for n in range(12)]

    def version(name, verb):
        return Document(name, name, " ".join(f"Firm{n} {verb} Person{n % 3}." for n in range(10)))

    def write(number, verbs=("sued", "paid")):
        with Memory(memory.home) as writer:
            writer.teach(*lines[2 * number :])
            for verb in verbs:
                writer.using("chain").read(*(version(f"{number}-{n}", verb) for n in range(4)))

    seen = []
    with ThreadPoolExecutor(4) as pool:
        writers = [pool.submit(write, number) for number in range(4)]
        while not all(writer.done() for writer in writers):
            found = {}
            for graph in memory.graphs():
                if graph.document:
                    found.setdefault(graph.document.name, []).append(graph.reading.text.split()[1])
            seen += found.values()
        for writer in writers:
            writer.result()
    assert seen
    assert all(len(verbs) == 10 and len(set(verbs)) == 1 for verbs in seen)

    memory.using("chain").reparse()
    together = snapshot(memory)
    empty(memory)
    for number in range(4):
        write(number, ["paid"])
    assert snapshot(memory) == together


def test_a_users_own_nodes_come_through_every_command(cgneo, memory, tmp_path):
    memory.cypher(
        """CREATE (d:Document {id: 'x', key: 'coffee'})-[:HAS_SENTENCE]->(:Sentence {text: 'Mine'}),
                  (d)-[:FACT {verb: 'own'}]->(:Concept {iri: 'http://dbpedia.org/resource/Coffee'}),
                  (d)-[:LINKS_TO]->(:CgiScript), (d)-[:EDGE]->()""",
        write=True,
    )
    own = snapshot(memory)
    for command in (
        ("teach", "[Coffee] (reduces) [fatigue].", "capital of Peru => Peru/u > capital/r"),
        ("read", "--fast", samples.BASE.parent / "demo"),
        ("reject", "--fast", "Bo left."),
        ("read", "--fast", "--reparse"),
        ("kb", "load", samples.BASE),
        ("link",),
        ("alias", "merge", "java", "coffee"),
        ("db", "backup", tmp_path / "backup"),
        ("db", "restore", "--replace", tmp_path / "backup"),
        ("alias", "part", "java"),
        ("export",),
        ("kb", "remove", samples.BASE),
        ("undo", "capital of Peru"),
        ("forget", samples.BASE.parent / "demo", "Coffee reduces fatigue.", "Bo left."),
    ):
        result = cgneo(*command)
        assert result.exit_code == 0, (command, result.stderr)
        assert not own - snapshot(memory), command
    assert snapshot(memory) == own
