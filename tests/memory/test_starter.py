"""When a memory takes the bundled examples by itself, and when it does not."""

import gzip
import json

import pytest

from cg_neo4j import Document, Memory
from cg_neo4j.agent.learner import training
from cg_neo4j.errors import EmptyMemoryError
from cg_neo4j.formats import examples
from cg_neo4j.memory import samples
from cg_neo4j.memory.workbench import Workbench
from cg_neo4j.store import lessons
from tests.snapshots import empty, snapshot

OWN = "[Rain] (flooded) [Leeds]."


@pytest.fixture
def fast(memory, monkeypatch, tmp_path):
    """The empty memory, with a starter of three sentences and two queries."""
    for folder, lines in {
        "sentences": "[Ada] (founded) [Acme].\n[Bo] (sold) [Bolt].\n[Cy] (left) [York].",
        "queries": "Who founded Acme? => Acme/u > founded/r\nWho sold Bolt? => Bolt/u > sold/r",
    }.items():
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "few.cg").write_text(lines)
    monkeypatch.setattr(examples, "STARTER", tmp_path)
    return memory.using("fast")


def test_the_stored_starter_is_not_fitted_again(memory, monkeypatch):
    monkeypatch.setattr(training, "train", lambda *_: pytest.fail("the starter was fitted"))
    [reading] = memory.using("fast").parse("Di met Ed.")
    assert reading.graph.edges


def held(memory):
    status = memory.status()
    return status.examples, status.starter_examples, status.starter_queries


def draft(memory):
    with Workbench(memory, scored=False) as bench:
        assert not bench.sentence("Di met Ed.").note


@pytest.mark.parametrize(
    "first",
    [
        lambda memory: memory.parse("Di met Ed."),
        lambda memory: memory.read(Document("note", "note", "Di met Ed.")),
        lambda memory: memory.ask("Who met Ed?"),
        draft,
    ],
    ids=["parse", "read", "ask", "workbench"],
)
def test_the_first_call_takes_the_starter_and_a_correction_joins_it(fast, first):
    first(fast)
    fast.teach(OWN)
    assert held(fast) == (4, 3, 2)


def test_the_first_command_works_and_says_what_it_took(fast, cgneo):
    first, second = (cgneo("parse", "--fast", "Di met Ed.") for _ in range(2))
    assert (first.exit_code, first.stdout) == (0, second.stdout)
    assert "bundled examples" in first.stderr and "bundled" not in second.stderr


def test_own_examples_stay_alone(fast):
    fast.teach(OWN)
    fast.parse("Di met Ed.")
    assert held(fast) == (1, 0, 0)
    fast.subnets.parse("Who met Ed?", "fast")
    assert held(fast) == (1, 0, 2)


@pytest.mark.parametrize("taken", [False, True])
def test_a_forgotten_starter_stays_away_also_through_a_backup_and_the_demo(fast, tmp_path, taken):
    if taken:
        fast.parse("Di met Ed.")
    fast.forget(starter=True)
    fast.backup(tmp_path / "backup")
    empty(fast)
    fast.restore(tmp_path / "backup")
    with samples.lent(fast):
        fast.ingest(starter=True)
    with pytest.raises(EmptyMemoryError, match="--starter"):
        fast.parse("Di met Ed.")
    fast.ingest(starter=True)
    assert held(fast) == (3, 3, 2)


def test_the_demo_and_a_backup_leave_an_open_choice_open(fast, tmp_path):
    fast.using("chain").read(Document("note", "note", "Di met Ed."))
    with samples.lent(fast):
        fast.ingest(starter=True)
    fast.backup(tmp_path / "backup")
    fast.restore(tmp_path / "backup", replace=True)
    assert held(fast) == (0, 0, 0)
    fast.parse("Di met Ed.")
    assert held(fast) == (3, 3, 2)


@pytest.mark.parametrize("kept", ["memory", "backup"])
def test_a_version_1_memory_that_forgot_the_starter_keeps_that_choice(fast, tmp_path, kept):
    properties = {"id": "memory", "schema": 1, "indexes": "old"}
    if kept == "memory":
        fast.cypher("CREATE (m:CgMemory) SET m = $p", {"p": properties}, write=True)
    else:
        rows = [{"format": "cgneo backup", "schema": 1}, ["4:0", ["CgMemory"], properties]]
        lines = "".join(f"{json.dumps(row)}\n" for row in rows)
        (tmp_path / "backup").write_bytes(gzip.compress(lines.encode()))
        fast.restore(tmp_path / "backup")
    with Memory(fast.home) as later, pytest.raises(EmptyMemoryError):
        later.using("fast").parse("Di met Ed.")


def test_a_starter_that_was_cut_short_is_completed(fast, monkeypatch):
    def interrupt(task, done, total):
        if done:
            raise KeyboardInterrupt

    monkeypatch.setattr(lessons, "BATCH", 1)
    with Memory(fast.home, progress=interrupt) as cut, pytest.raises(KeyboardInterrupt):
        cut.parse("Di met Ed.")
    fast.teach(OWN)
    assert held(fast) == (2, 1, 0)
    fast.parse("Di met Ed.")
    assert held(fast) == (4, 3, 2)


def test_an_export_keeps_the_starter_apart_from_the_users_own(fast, tmp_path):
    fast.ingest(starter=True)
    fast.teach(OWN, "Who left York? => York/u > left/r")
    before = snapshot(fast)
    fast.export(tmp_path / "taught.jsonl", "jsonl", taught=True)
    empty(fast)
    assert not fast.ingest(tmp_path / "taught.jsonl").errors
    assert snapshot(fast) == before
    assert len(fast.forget(tmp_path / "taught.jsonl").examples) == 7


@pytest.mark.parametrize("form", ["jsonl", "notation"])
@pytest.mark.parametrize("first", ["{x} is a set.", '{"a": 1} is JSON.', "..."])
def test_ingest_takes_all_that_parse_prints(cgneo, memory, form, first):
    lines = [first, "***", "word " * 501, "  # one is Bo.", "a => b/c", "(Bo) [left] \\ <here>."]
    given = "\n".join(lines).encode() + b"\nCaf\xe9 shut."
    printed = cgneo("parse", "--lines", "--controller", "chain", "--format", form, input=given)
    result = cgneo("ingest", "-", input=printed.stdout)
    assert result.exit_code == 0, result.stderr
    assert memory.status().examples == 3 + (first != "...")
    assert ("Passed over" in result.stderr) == (form == "jsonl")
