"""The background process that stops a local server once it has had no client for a while.

A client may connect and leave between two looks, so besides the open connections the watcher
follows Neo4j's log of them. It ends when the server does.
"""

from __future__ import annotations

import argparse
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from cg_neo4j.server import processes
from cg_neo4j.server.folder import Launch, ServerFolder

_LONGEST_PAUSE_SECONDS = 5.0


def spawn(folder: ServerFolder, launch: Launch) -> int:
    """Start a watcher for a launch, and return its process id."""
    command = [
        sys.executable,
        "-P",
        "-c",
        f"import {__name__} as w; w.main()",
        folder.watcher_argument,
    ]
    command += [f"--pid={launch.pid}", f"--idle-seconds={launch.idle_seconds}"]
    # It must import the same cgneo as this process, however this process found it.
    import_path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
    environment = {**os.environ, "PYTHONPATH": import_path}
    return processes.spawn(command, folder.logs / "watcher.log", environment)


def watch(folder: ServerFolder, server: psutil.Process, idle_seconds: int) -> None:
    """Return when the server is gone, having stopped it if it fell idle or lost its folder."""
    pause = min(idle_seconds / 10, _LONGEST_PAUSE_SECONDS) or _LONGEST_PAUSE_SECONDS
    seen, last_use = _traces(folder), time.monotonic()
    while processes.is_alive(server):
        traces = _traces(folder)
        if not folder.root.exists():
            # A clean stop would write to the deleted folder, and so bring parts of it back.
            processes.kill(server)
        elif traces != seen or _has_client(server):
            seen, last_use = traces, time.monotonic()
        elif idle_seconds and time.monotonic() - last_use > idle_seconds:
            with folder.lock():
                # A command may have been given the address while we waited for the lock.
                if _traces(folder) == seen:
                    processes.end(server)
        time.sleep(pause)


def _traces(folder: ServerFolder) -> list[tuple[int, int]]:
    """A value that changes with every use. It is never compared with a clock, which can jump."""
    traces = []
    for path in (folder.clients_log, folder.use_marker):
        with suppress(FileNotFoundError):
            status = path.stat()
            traces.append((status.st_mtime_ns, status.st_size))
    return traces


def _has_client(server: psutil.Process) -> bool:
    try:
        return any(each.status == psutil.CONN_ESTABLISHED for each in server.net_connections("tcp"))
    except psutil.Error:
        # In doubt, cut no one off.
        return True


def main() -> None:
    parser = argparse.ArgumentParser(description="Stop a local Neo4j that has fallen idle.")
    parser.add_argument("--watch", type=Path, required=True)
    parser.add_argument("--pid", type=int, required=True)
    parser.add_argument("--idle-seconds", type=int, required=True)
    arguments = parser.parse_args()
    folder = ServerFolder(arguments.watch)
    if server := processes.find(arguments.pid, folder.server_argument):
        watch(folder, server, arguments.idle_seconds)
