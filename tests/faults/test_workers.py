"""Other processes store the same result as one does."""

import os
import signal
import subprocess
import sys

import distributed
import pytest

from cg_neo4j import Document, Memory
from cg_neo4j.agent import reader
from cg_neo4j.memory import distribution, preparing
from cg_neo4j.reader import reading
from tests.snapshots import snapshot

DOCUMENTS = [
    Document(f"d{d}", f"d{d}", " ".join(f"Firm{d} hired Person{n} in Leeds." for n in range(10)))
    for d in range(12)
] + [Document("born", "born", "Ada Byrne was born in Dublin. She met Bo. Zinc treats colds.")]
DOCUMENTS.insert(0, Document("long", "long", " ".join(f"Bo sold Lamp{n}." for n in range(30))))


@pytest.fixture
def alone(memory, monkeypatch):
    """What one process stores. The memory is then left with the examples only."""
    monkeypatch.setattr(reader, "CHUNK", 3)
    monkeypatch.setattr(distribution, "_SENTENCES_A_TASK", 12)
    monkeypatch.setattr(distribution, "_TASKS_AHEAD", 1)
    monkeypatch.setattr(distribution, "_LONG", 20)
    memory.teach("Zinc treats colds. => (Zinc:Drug)-[:TREATS]->(colds:Disease)")
    memory.teach("[Ada] (founded) [Acme] (in) [York].", "[Firm1 hired] (Person1) [in Leeds].")
    memory.using("fast").reject("Firm2 hired Person2 in Leeds.")

    def read(controller):
        report = memory.using(controller).read(*DOCUMENTS)
        assert controller == "random" or memory.relations.find(property="place of birth")
        assert memory.cypher("MATCH (:Drug)-[r:TREATS]->(:Disease) RETURN r")
        stored = snapshot(memory)
        memory.forget(*(document.source for document in DOCUMENTS))
        gathered, gather = [], preparing.gather
        monkeypatch.setattr(
            preparing,
            "gather",
            lambda t, *a, **k: gathered.append(t) or gather(t, *a, **k),
        )
        return report, stored, gathered

    return read


@pytest.mark.parametrize("controller", ["default", "random"])
def test_local_workers(memory, alone, controller, monkeypatch):
    (report, expected, gathered), here, read = alone(controller), [], reading.read
    monkeypatch.setattr(reading, "KEPT", reading.Kept(10_000))
    monkeypatch.setattr(reading, "read", lambda own, fast: here.extend(own) or read(own, fast))
    assert memory.using(controller).read(*DOCUMENTS, workers=2) == report
    assert gathered == [DOCUMENTS[0].text]
    assert not [text for text in here if text.startswith("Firm3")]
    assert snapshot(memory) == expected


def test_a_cluster_that_loses_a_worker_midway(memory, alone):
    report, expected, gathered = alone("fast")
    options = {"n_workers": 0, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        address = cluster.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--no-nanny"]
        command += ["--nthreads=1", "--host=127.0.0.1", "--no-dashboard"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]

        def kill_one(task, done, total):
            if task == "Reading sentences" and done >= 20 and workers[0].poll() is None:
                workers[0].kill()
                workers[0].wait()

        try:
            client.wait_for_workers(2, timeout=120)
            with Memory(memory.home, progress=kill_one) as watched:
                assert watched.using("fast").read(*DOCUMENTS, scheduler=address) == report
            assert gathered == [DOCUMENTS[0].text]
            assert [worker.poll() for worker in workers] == [-9, None]
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert snapshot(memory) == expected


KILLED = """
import os, signal
from cg_neo4j import Document, Memory

def kill(task, done, total):
    if task == "Reading sentences" and done:
        os.killpg(0, signal.SIGKILL)

Memory(progress=kill).using("fast").read(Document("d", "d", "Bo hired Cy. " * 99), workers=2)
"""


def test_a_killed_read_leaves_no_temporary_file(memory, tmp_path):
    memory.teach("[Ada] (founded) [Acme] (in) [York].")
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    # In a session of its own, the group is this command and its workers.
    killed = subprocess.run(
        [sys.executable, "-c", KILLED], env=environment, start_new_session=True, check=False
    )
    assert killed.returncode == -signal.SIGKILL
    assert list(tmp_path.iterdir()) == []
