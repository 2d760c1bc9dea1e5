"""Starts, finds and ends background processes, by calls that every platform has.

A process is known by an argument on its command line, never by its id alone, since ids are reused.
"""

from __future__ import annotations

import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from cg_neo4j.errors import DatabaseError

_GRACE_SECONDS = 60


def spawn(command: Sequence[str], log: Path, environment: Mapping[str, str]) -> int:
    """Start a command that outlives this process, with its output in `log`; return its id."""
    go_between = [sys.executable, "-I", str(Path(__file__).with_name("detach.py")), str(log)]
    result = subprocess.run(
        [*go_between, *command],
        cwd=log.parent,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if result.returncode != 0:
        cause = result.stderr.strip().rpartition("\n")[2]
        raise DatabaseError(
            f"Could not run a program that the local Neo4j needs: {cause}",
            place=command[0],
            remedy="Install cgneo again, or set NEO4J_URI to a server of your own.",
        )
    return int(result.stdout)


def find(pid: int | None, argument: str) -> psutil.Process | None:
    """The live process with this id, provided that its command line has `argument`."""
    if pid is not None:
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            if argument in process.cmdline():
                return process
    return None


def find_all(argument: str) -> list[psutil.Process]:
    """Every live process whose command line has `argument`, recorded or not."""
    return [process for pid in psutil.pids() if (process := find(pid, argument))]


def is_alive(process: psutil.Process) -> bool:
    """Whether it still runs. In a container with no init, the dead stay listed as zombies."""
    try:
        if process.status() == psutil.STATUS_ZOMBIE:
            # Java's first thread ends before the others, which still hold the store and the port.
            return bool(process.num_threads() > 1)
        return bool(process.is_running())
    except psutil.Error:
        return False


def end(process: psutil.Process) -> None:
    """Ask a process to stop, kill it if it does not, and return once it is gone."""
    with suppress(psutil.NoSuchProcess):
        process.terminate()
    if not _has_ended(process):
        kill(process)


def kill(process: psutil.Process) -> None:
    """Kill a process, and return once it is gone."""
    with suppress(psutil.NoSuchProcess):
        process.kill()
    _has_ended(process)


def _has_ended(process: psutil.Process) -> bool:
    deadline = time.monotonic() + _GRACE_SECONDS
    while is_alive(process):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True
