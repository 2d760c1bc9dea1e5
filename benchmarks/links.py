"""The cost of loading the knowledge base, and the accuracy and speed of linking.

    python benchmarks/links.py DATA [questions] [prose] [news] [--home FOLDER] [--every N]

DATA holds dbpedia/, links/, mentions/ and prose/news/, and the scorer is DATA/../tools/score.py.
Without --home a new memory is made, and deleted afterwards; in a home that has the base already,
the load is skipped. `news` reads and links every Nth article, and judges 100 of the links.
"""

import argparse
import json
import resource
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

import psutil
from entities import scorer

from cg_neo4j import Memory
from cg_neo4j.formats import records
from cg_neo4j.server import LocalServer
from cg_neo4j.text.tokens import digest

JUDGED, SAMPLED = Path(__file__).with_name("judged") / "links.txt", 100
LINKS = """
MATCH (:CgDocument)-[:HAS_SENTENCE]->(s)-[l:LINKS_TO]->(r)
RETURN s.text AS text, l.start AS start, l.end AS end, r.iri AS iri, r.kind AS kind
"""


@contextmanager
def timed(name: str, server: psutil.Process) -> Iterator[None]:
    def clocks() -> tuple[float, float, float]:
        return time.perf_counter(), time.process_time(), sum(server.cpu_times()[:2])

    before = clocks()
    yield
    wall, client, served = (now - then for now, then in zip(clocks(), before, strict=True))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{name}: {wall:.0f} s; CPU {client:.0f} s in the client, {served:.0f} s in the server")
    print(f"  the client's peak so far: {peak:.0f} MB", flush=True)


def resources(iris: list[str]) -> set[str]:
    return {unquote(iri) for iri in iris if "/resource/" in iri}


def score(memory: Memory, path: Path) -> None:
    """Micro-averaged over each question's set of resources, by halves of the file."""
    pairs, seconds = [], []
    for line in path.read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        started = time.perf_counter()
        found = memory.links.find(record["text"])
        seconds.append(time.perf_counter() - started)
        gold = resources([link["iri"] for link in record["links"]])
        pairs.append((gold, resources([link.iri for link in found])))
    for name, part in (("even lines", pairs[1::2]), ("odd lines", pairs[::2]), ("all", pairs)):
        right = sum(len(gold & found) for gold, found in part)
        wanted, given = (sum(len(pair[side]) for pair in part) for side in (0, 1))
        print(
            f"  {path.stem}, {name}: F1 {200 * right / (wanted + given):.1f}, "
            f"precision {100 * right / given:.1f}, recall {100 * right / wanted:.1f}"
        )
    print(f"  {path.stem}: {1000 * statistics.median(seconds):.0f} ms for the median question")


def prose(memory: Memory, data: Path) -> None:
    """The records of `parse --documents --links`, by the reference scorer."""
    path = data / "mentions" / "dev.jsonl"
    gold = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    documents = (memory.parse_document(each["text"], links=True) for each in gold)
    found = [json.loads(records.dumps(records.of_document_reading(d))) for d in documents]
    scorer(data, "mentions", gold, found)("  mentions", range(len(gold)))


def sample(memory: Memory) -> None:
    """A digest is as good as a lottery ticket, and keeps its place when other links change."""
    links = {
        digest(each["text"], f"{each['start']} {each['end']}", each["iri"]): each
        for each in memory.cypher(LINKS)
    }
    things = sum(link["kind"] == "thing" for link in links.values())
    print(f"  {len(links):,} links, {things:,} of them to things")
    verdicts = dict(map(str.split, JUDGED.read_text("utf-8").splitlines()[1:]))
    drawn = sorted(links)[:SAMPLED]
    judged = [verdicts[key] == "1" for key in drawn if key in verdicts]
    print(f"  {sum(judged)} of {len(judged)} judged links are right")
    for key in (key for key in drawn if key not in verdicts):
        text, start, end, iri = (links[key][name] for name in ("text", "start", "end", "iri"))
        shown = f"{text[max(start - 60, 0) : start]}[{text[start:end]}]{text[end : end + 40]}"
        print("unjudged:", key, shown, "->", iri.removeprefix("http://dbpedia.org/"))


def measure(data: Path, home: Path, parts: list[str], every: int) -> None:
    local = LocalServer(home)
    local.start()
    status = local.status()
    assert status is not None
    server = psutil.Process(status.pid)
    with Memory(home, uri=status.address.uri, password=status.address.password) as memory:
        if not memory.kb.fingerprint():
            with timed("Loading", server):
                report = memory.kb.load([data / "dbpedia"])
            print(f"  {sum(file.triples for file in report.files):,} triples")
        if "questions" in parts:
            for path in sorted((data / "links").glob("*.jsonl")):
                with timed(f"Linking {path.name}", server):
                    score(memory, path)
        if "prose" in parts:
            prose(memory, data)
        if "news" in parts:
            memory.parse("The parser is fitted before the clock starts.")
            with timed("Reading the news", server):
                memory.read(*sorted((data / "prose" / "news").iterdir())[::every])
            with timed("Linking the news", server):
                memory.links.run()
            sample(memory)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=["questions", "prose", "news"])
    parser.add_argument("--home", type=Path)
    parser.add_argument("--every", type=int, default=1)
    options = parser.parse_args()
    if options.home:
        measure(options.data, options.home, options.parts, options.every)
        return
    with tempfile.TemporaryDirectory() as folder:
        try:
            measure(options.data, Path(folder), options.parts, options.every)
        finally:
            LocalServer(Path(folder)).stop()


if __name__ == "__main__":
    main()
