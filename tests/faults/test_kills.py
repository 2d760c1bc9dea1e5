"""A command that is killed midway, or whose server is, ends as a clean run does when repeated."""

import subprocess
import sys
from pathlib import Path

import pytest

from cg_neo4j.memory import samples
from tests.snapshots import empty, snapshot

VICTIM = Path(__file__).with_name("victim.py")
NAMES = ("Marie Curie", "Ada Lovelace", "Lord Byron", "James Lind", "Pierre Curie", "Bo")
READ = ("read", "texts", "--controller", "chain")
LOAD = ("kb", "load", samples.BASE)
# Each command, after those that prepare for it.
SCRIPTS = {
    "ingest": [("teach", "[Bo visited] (London)."), ("ingest", "examples.cg")],
    "read": [("teach", "[Cy] (left)."), READ],
    "link": [READ, LOAD, ("link",)],
    "kb load": [READ, LOAD],
    "forget": [
        READ,
        LOAD,
        ("link",),
        ("ingest", "examples.cg"),
        ("forget", "texts", "examples.cg"),
    ],
}


@pytest.fixture
def run(cgneo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("examples.cg").write_text("".join(f"[{name}] (visited) [London].\n" for name in NAMES))
    Path("texts").mkdir()
    for name in NAMES:
        Path("texts", f"{name}.txt").write_text(f"{name} admired Paris. {name} studied radium.")

    def run(*commands):
        for command in commands:
            result = cgneo(*command)
            assert result.exit_code == 0, result.stderr

    return run


CASES = [
    *((script, "client") for script in SCRIPTS),
    ("read", "interrupt"),
    *(pytest.param(script, "server", marks=pytest.mark.slow) for script in SCRIPTS),
]


@pytest.mark.parametrize(("script", "target"), CASES)
def test_a_rerun_ends_as_a_clean_run(run, memory, script, target):
    *before, command = SCRIPTS[script]
    run(*before, command)
    clean = snapshot(memory)
    empty(memory)
    run(*before)
    prepared, reported = snapshot(memory), memory.status()
    memory.close()

    struck = subprocess.run(
        [sys.executable, VICTIM, target, "3", *command], capture_output=True, text=True, check=False
    )

    assert struck.returncode == {"client": -9, "server": 0, "interrupt": 130}[target], struck.stderr
    assert "Traceback" not in struck.stderr
    if target == "server":
        # The command starts another, and goes on.
        assert snapshot(memory) == clean
    else:
        assert snapshot(memory) not in (prepared, clean)
    if script != "forget":
        held = memory.status()
        assert (held.examples, held.sentences) >= (reported.examples, reported.sentences)
    # Once `forget` has finished, its names fit nothing, and that is an error.
    if (script, target) != ("forget", "server"):
        run(command)
    assert snapshot(memory) == clean


def test_a_killed_write_leaves_the_old_version_whole_and_holds_no_lock(run, memory):
    file = Path("texts", "Bo.txt")
    read = ("read", file, "--controller", "chain")
    run(read)
    old = snapshot(memory)
    file.write_text("Bo admired Paris. Ada Byrne was born in Dublin.")
    assert (
        subprocess.run([sys.executable, VICTIM, "client", "1", *read], check=False).returncode == -9
    )
    assert snapshot(memory) == old
    run(read)
    assert memory.relations.find(property="place of birth")
