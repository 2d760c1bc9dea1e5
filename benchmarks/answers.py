"""The accuracy and speed of `ask`.

    python benchmarks/answers.py DATA [--home FOLDER] [--fast] [--output RECORDS]

DATA holds answers/, dbpedia/ and prose/news/. The memory is taught the starter only, and holds the
base and the news. Without --home a new one is made, and deleted afterwards; in a home that has the
base or documents already, loading or reading them is skipped.
"""

import argparse
import json
import statistics
import tempfile
import time
from pathlib import Path
from urllib.parse import unquote

import psutil

from cg_neo4j import Memory
from cg_neo4j.formats import records
from cg_neo4j.server import LocalServer

WARM_UP = ["Who discovered radium?", "Which rivers flow through Austria and Hungary?"]


def names(record: records.Record) -> set[str]:
    return {unquote(a["iri"]) if a.get("iri") else a["label"] for a in record["answers"]}


def report(gold: list[records.Record], found: list[records.Record]) -> None:
    """The mean of each question's F1, by halves of the file."""
    pairs = [(names(a), names(b)) for a, b in zip(gold, found, strict=True)]
    for name, part in (("even lines", pairs[1::2]), ("odd lines", pairs[::2]), ("all", pairs)):
        scores = [200 * len(a & b) / (len(a) + len(b)) for a, b in part]
        answered = [score for score, (_, given) in zip(scores, part, strict=True) if given]
        print(
            f"{name}: F1 {statistics.mean(scores):.1f}; {len(answered)} of {len(part)} answered, "
            f"with F1 {statistics.mean(answered or [0]):.1f}"
        )


def measure(data: Path, home: Path, fast: bool, output: Path | None) -> None:
    local = LocalServer(home)
    local.start()
    status = local.status()
    assert status is not None
    server = psutil.Process(status.pid)

    def clocks() -> tuple[float, float, float]:
        return time.perf_counter(), time.process_time(), sum(server.cpu_times()[:2])

    lines = (data / "answers" / "lcquad.jsonl").read_text(encoding="utf-8").splitlines()
    gold, found, times = [json.loads(line) for line in lines], [], []
    with Memory(home, uri=status.address.uri, password=status.address.password) as opened:
        memory = opened.using("fast" if fast else "default")
        memory.ingest(starter=True)
        if not memory.kb.fingerprint():
            memory.kb.load([data / "dbpedia"])
        if not memory.status().documents:
            memory.read(data / "prose" / "news")
        for question in WARM_UP:
            memory.ask(question)
        for record in gold:
            before = clocks()
            result = memory.ask(record["text"])
            wall, client, served = (b - a for a, b in zip(before, clocks(), strict=True))
            times.append((wall, client + served, client, served))
            found.append(result.record())
    report(gold, found)
    columns = ("wall time", "CPU time", "  in the client", "  in the server")
    for name, seconds in zip(columns, zip(*times, strict=True), strict=True):
        tenths = statistics.quantiles(seconds, n=10)
        print(
            f"{name}: median {1000 * tenths[4]:.0f} ms, 90th percentile {1000 * tenths[8]:.0f} ms"
        )
    if output:
        output.write_text("".join(f"{records.dumps(r)}\n" for r in found), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--home", type=Path)
    parser.add_argument("--fast", action="store_true")
    parser.add_argument("--output", type=Path, metavar="RECORDS")
    options = parser.parse_args()
    if options.home:
        measure(options.data, options.home, options.fast, options.output)
        return
    with tempfile.TemporaryDirectory() as folder:
        try:
            measure(options.data, Path(folder), options.fast, options.output)
        finally:
            LocalServer(Path(folder)).stop()


if __name__ == "__main__":
    main()
