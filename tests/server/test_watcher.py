"""The watcher's rarer duties, on a sleeping process. test_local.py has it watch a real server."""

import shutil
import subprocess
import sys
import threading
import time

import psutil
import pytest

from cg_neo4j.server.folder import ServerFolder
from cg_neo4j.server.watcher import watch


@pytest.fixture
def watched(tmp_path):
    folder = ServerFolder(tmp_path / "server")
    folder.create()
    with subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"]) as process:

        def start(idle_seconds):
            arguments = (folder, psutil.Process(process.pid), idle_seconds)
            thread = threading.Thread(target=watch, args=arguments, daemon=True)
            thread.start()
            return thread

        yield folder, process, start
        process.kill()


def test_a_server_whose_home_is_deleted_is_ended(watched):
    folder, process, start = watched
    shutil.rmtree(folder.root)
    start(idle_seconds=3600)
    assert process.wait(30) != 0
    assert not folder.root.exists()


def test_a_command_that_comes_as_the_idle_time_ends_keeps_the_server(watched):
    folder, process, start = watched
    with folder.lock():
        watcher = start(idle_seconds=1)
        time.sleep(1.5)
        touched = time.monotonic()
        folder.use_marker.touch()
    process.wait(30)
    assert time.monotonic() - touched >= 1
    watcher.join(30)
    assert not watcher.is_alive()
