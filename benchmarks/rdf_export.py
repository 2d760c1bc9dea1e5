"""Time, memory and size of the RDF writer alone, with no database.

    python benchmarks/rdf_export.py DATA [--shacl GRAPHS]

The news corpus's graphs are repeated under new ids, 30 to a document, and given one statement for
each relation with a source and a target, and one link.
"""

import argparse
import io
import json
import resource
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from cg_neo4j.formats import rdf, records
from cg_neo4j.graph import Graph, Kind, Node
from cg_neo4j.graph.documents import Document, StoredGraph
from cg_neo4j.graph.readings import Link, Reading, Statement, Term


def term(node: Node) -> Term:
    return Term(node.label.lower(), node.label.lower(), node.label, *node.span)


def reading(graph: Graph) -> Reading:
    statements = []
    for at, node in enumerate(graph.nodes):
        if node.kind is Kind.RELATION and graph.sources(at) and graph.targets(at):
            a, b = graph.nodes[graph.sources(at)[0]], graph.nodes[graph.targets(at)[0]]
            phrases = a.label, node.label, b.label
            statements.append(Statement(*phrases, False, False, 0.9, node.label, term(a), term(b)))
    link = Link(*graph.nodes[0].span, "http://dbpedia.org/resource/News", 0.9)
    return Reading(graph, 0.9, tuple(statements), (link,))


def stored(readings: Sequence[Reading], count: int) -> Iterator[StoredGraph]:
    for number in range(count):
        name, position = divmod(number, 30)
        document = Document(str(name), str(name), "")
        yield StoredGraph(
            str(number), "parsed", readings[number % len(readings)], document, position
        )


def time_writing(readings: Sequence[Reading]) -> None:
    for count in (20_000, 100_000):
        with tempfile.TemporaryFile() as file:
            start = time.process_time()
            rdf.write(stored(readings, count), file)
            seconds, size = time.process_time() - start, file.tell() / 1e6
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"{count:,} graphs: {seconds:.1f} CPU s, {size:.0f} MB of Turtle, peak {peak:.0f} MiB"
        )


def time_validating(readings: Sequence[Reading], count: int) -> None:
    import pyshacl
    import rdflib

    file = io.BytesIO()
    rdf.write(stored(readings, count), file)
    start = time.process_time()
    data = rdflib.Graph().parse(data=file.getvalue())
    conforms = pyshacl.validate(data, shacl_graph=rdflib.Graph().parse(data=rdf.shapes()))[0]
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{len(data):,} triples, conforms: {conforms}, {seconds:.1f} CPU s, peak {peak:.0f} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--shacl", type=int, metavar="GRAPHS", help="time pySHACL on so many graphs"
    )
    options = parser.parse_args()
    with (options.data / "news-graphs" / "graphs.jsonl").open(encoding="utf-8") as lines:
        readings = [reading(records.to_graph(json.loads(line))) for line in lines]
    if options.shacl:
        time_validating(readings, options.shacl)
    else:
        time_writing(readings)


if __name__ == "__main__":
    main()
