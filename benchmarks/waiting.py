"""How long users wait: for whole commands, and for each command, route and method at two sizes.

    python benchmarks/waiting.py DATA [--articles N] [--slow] [--home HOME]

The memory has N news articles, and then ten times as many. The steps' input files grow alike. The
steps of tour.py run in this process, so their times lack a command's start. A method is timed
wherever it is called. `--slow` adds the demo, a restore, a restart and a purge. `--home` uses an
empty memory that is there, and leaves the articles in it.
"""

import argparse
import inspect
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from statistics import median
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

import psutil
import tour
import typer.main
from bench import cgneo, report, scratch_memory
from fastapi.testclient import TestClient
from typer.testing import CliRunner

from cg_neo4j import Memory
from cg_neo4j.cli.app import app
from cg_neo4j.memory.workbench import Workbench
from cg_neo4j.server import LocalServer
from cg_neo4j.web.app import create_app

WHOLE = [["--help"], ["status"], ["parse", tour.SENTENCE], ["ask", tour.QUESTION]]
WHOLE += [["search", tour.QUESTION], ["serve", "--port", "0", "--no-score"]]
REPEATS = 5
TOKEN = "a-token-for-this-process"


class Clock:
    """The most CPU seconds that each step has taken, in this process and the server together.

    A server that ends within a step, as in a purge, is not counted.
    """

    def __init__(self, home: Path) -> None:
        self._server = LocalServer(home)
        self.seconds: dict[str, float] = {}

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        own, served = time.process_time(), self._served()
        yield
        spent = time.process_time() - own
        spent += sum(now - served.get(pid, 0) for pid, now in self._served().items())
        self.seconds[name] = max(self.seconds.get(name, 0), spent)

    def _served(self) -> dict[int, float]:
        status = self._server.status()
        return {status.pid: sum(psutil.Process(status.pid).cpu_times()[:2])} if status else {}

    def method(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def timed(*arguments: Any, **options: Any) -> Any:
            with self.step(function.__qualname__):
                result = function(*arguments, **options)
                return iter(list(result)) if isinstance(result, Iterator) else result

        return timed

    def command(self, line: str, words: list[str], given: bytes | None) -> None:
        with self.step(f"cgneo {line}"):
            result = CliRunner().invoke(app, words, given, catch_exceptions=False)
        if result.exit_code:
            sys.exit(f"`cgneo {line}` failed: {result.stderr}")

    def requests(self, client: TestClient) -> tour.Request:
        def request(route: str, given: Any) -> Any:
            method, path = route.split()
            part = "params" if method == "GET" else "content" if type(given) is bytes else "json"
            with self.step(route.partition("?")[0]):
                reply = client.request(method, f"/api{path}", **{part: given})
            if reply.is_error:
                sys.exit(f"{route} failed: {reply.text}")
            return reply.json() if reply.text.startswith(("{", "[")) else None

        return request


def methods() -> dict[str, Callable[..., Any]]:
    own = inspect.getmembers(Memory, inspect.isfunction)
    return {name: function for name, function in own if not name.startswith("_")}


def untimed(steps: list[str], memory: Memory) -> list[str]:
    """The commands, routes and methods that the tour lacks."""
    wanted = [f"Memory.{name}" for name in methods()]
    for name, command in typer.main.get_group(app).commands.items():
        wanted += [f"cgneo {name} {own}".strip() for own in getattr(command, "commands", [""])]
    for path, verbs in create_app(Workbench(memory), TOKEN).openapi()["paths"].items():
        wanted += [f"{verb.upper()} {path.removeprefix('/api')}" for verb in verbs]
    return [name for name in wanted if not any(f"{s} ".startswith(f"{name} ") for s in steps)]


def inputs(data: Path, folder: Path, articles: int) -> dict[str, Path]:
    """The stored articles come from the start of the folder, and the others from its end."""
    unread = sorted((data / "prose/news").iterdir())[-max(articles // 10, 1) :]
    text = "\n".join(" ".join(path.read_text("utf-8-sig").split()) for path in unread)
    graphs = (data / "news-graphs/graphs.jsonl").read_text("utf-8").splitlines()[: 2 * articles]
    contents = {"note.txt": tour.NOTE, "text.txt": text, "extra.txt": text}
    contents["graphs.jsonl"] = "\n".join(graphs)
    for name, content in contents.items():
        (folder / name).write_text(content, "utf-8")
    return {"folder": folder} | {Path(name).stem: folder / name for name in contents}


def toured(clock: Clock, memory: Memory, places: dict[str, Path], slow: bool) -> dict[str, float]:
    clock.seconds, text = {}, places["text"].read_text("utf-8")
    tour.commands(clock.command, tour.COMMANDS.splitlines(), places)
    tour.methods(memory, clock.command, text)
    with Workbench(memory, scored=False) as bench:
        headers = {"Authorization": f"Bearer {TOKEN}"}
        client = TestClient(create_app(bench, TOKEN), "http://127.0.0.1", headers=headers)
        tour.routes(clock.requests(client), memory, text)
    tour.commands(clock.command, tour.LAST_COMMANDS + tour.SLOW_COMMANDS * slow, places)
    return dict(clock.seconds)


def serving(command: list[str]) -> float:
    """The seconds until the workbench prints its address."""
    start = time.perf_counter()
    with Popen([sys.executable, "-m", "cg_neo4j", *command], stdout=PIPE, stderr=DEVNULL) as site:
        if not site.stdout.readline():
            sys.exit("`cgneo serve` failed")
        site.terminate()
        return time.perf_counter() - start


def whole(clock: Clock, command: list[str], repeats: int) -> str:
    """The medians for a command in a process of its own."""
    rows = []
    for _ in range(repeats):
        clock.seconds, before = {}, sum(os.times()[2:4])
        with clock.step("server"):
            seconds = serving(command) if command[0] == "serve" else cgneo(*command).seconds
        own = sum(os.times()[2:4]) - before
        rows.append((seconds, own, own + clock.seconds["server"]))
    return " | ".join(f"{median(column):.2f}" for column in zip(*rows, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--articles", type=int, default=10, choices=range(1, 18), metavar="N")
    parser.add_argument("--slow", action="store_true")
    parser.add_argument("--home", type=Path)
    options, rounds = parser.parse_args(), []
    news = sorted((options.data / "prose/news").iterdir())
    with scratch_memory(options.home) as memory, tempfile.TemporaryDirectory() as folder:
        memory.status()
        clock = Clock(memory.home)
        for name, function in methods().items():
            setattr(Memory, name, clock.method(function))
        report("Whole command", "Seconds | CPU seconds | With the server's")
        for command in WHOLE[2:4]:
            report(f"A new memory's first `cgneo {command[0]}`", whole(clock, command, 1))
        # The first round has the server plan its queries, and is not counted.
        for number, articles in enumerate(options.articles * n for n in (1, 1, 10)):
            places = inputs(options.data, Path(folder), articles)
            memory.read(places["note"], *news[:articles])
            rounds.append(toured(clock, memory, places, options.slow and number > 0))
        for command in WHOLE:
            report(f"`cgneo {command[0]}`", whole(clock, command, REPEATS))
        lacking = untimed([*rounds[-1], *(f"cgneo {own[0]}" for own in WHOLE)], memory)
    _, small, large = rounds
    report("Step", f"CPU seconds with {options.articles} articles | With ten times as many | Ratio")
    for name in sorted(large, key=lambda name: -large[name]):
        report(name, f"{small[name]:.3f} | {large[name]:.3f} | {large[name] / small[name]:.1f}")
    print("Not timed:", ", ".join(lacking) or "nothing")


if __name__ == "__main__":
    main()
