"""What the speed and scale benchmarks share: a scratch memory, and timed commands."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

from cg_neo4j import Memory
from cg_neo4j.server import LocalServer


class Cost(NamedTuple):
    seconds: float
    megabytes: float


@contextmanager
def scratch_memory(kept: Path | None = None) -> Iterator[Memory]:
    """An empty memory with its own server, which the commands of `cgneo` use too.

    With a `kept` home, it is the memory that is there, and its server stays up.
    """
    os.environ.pop("NEO4J_URI", None)
    if kept:
        os.environ["CGNEO_HOME"] = str(kept.resolve())
        with Memory() as memory:
            yield memory
        return
    with tempfile.TemporaryDirectory() as home:
        os.environ["CGNEO_HOME"] = home
        try:
            with Memory() as memory:
                yield memory
        finally:
            LocalServer(Path(home)).stop()


def cgneo(*arguments: object) -> Cost:
    """Run a command, and give its wall time and its process's peak memory."""
    return python("-m", "cg_neo4j", *arguments)


def python(*arguments: object) -> Cost:
    command = [sys.executable, *map(str, arguments)]
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as messages:
        process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=messages)
        while process.poll() is None:
            try:
                peak = max(peak, process.memory_info().rss)
                process.wait(0.02)
            except psutil.Error:
                pass
        seconds = time.perf_counter() - start
        if process.returncode:
            messages.seek(0)
            sys.exit(f"{arguments} failed: {messages.read().decode()}")
    return Cost(seconds, peak / 1e6)


def report(measure: str, figure: str) -> None:
    print(f"| {measure} | {figure} |", flush=True)
