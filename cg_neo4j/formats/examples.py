"""Files of examples, in whichever format. A file is taken whole or not at all."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cg_neo4j.errors import InputError
from cg_neo4j.formats import notation, paper, records, subnets, triples
from cg_neo4j.formats.files import files_under, read_text
from cg_neo4j.graph import Graph
from cg_neo4j.graph.subnet import Subnet
from cg_neo4j.text.tokens import check_sentence

SUFFIXES = frozenset({".cg", ".txt", ".json", ".jsonl", ".ndjson", ".csv", ".tsv"})
STARTER = Path(__file__).parent.parent / "starter"


@dataclass
class Examples:
    """The examples of the good files, in order, and the first fault of each bad one."""

    graphs: list[Graph] = field(default_factory=list)
    subnets: list[Subnet] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)

    def add(self, examples: Iterable[Graph | Subnet]) -> None:
        for example in examples:
            if isinstance(example, Graph):
                self.graphs.append(example)
            else:
                self.subnets.append(example)


def load(paths: Iterable[str | Path]) -> Examples:
    """Read files and folders. The path `-` is standard input."""
    examples = Examples()
    for path in paths:
        try:
            files = files_under(Path(path), SUFFIXES)
        except InputError as error:
            examples.errors.append(error)
            continue
        for file in files:
            try:
                tabular = file.suffix.lower() in (".csv", ".tsv")
                examples.add(loads(read_text(file), tabular=tabular))
            except InputError as error:
                examples.errors.append(error.at("standard input" if str(file) == "-" else file))
    return examples


def starter() -> Examples:
    """The bundled, model-labelled sentences and queries."""
    return load([STARTER / "sentences", STARTER / "queries"])


def loads(text: str, *, tabular: bool = False) -> list[Graph | Subnet]:
    """Read a table of triples, one JSON value, or lines of JSON and of the typed notations."""
    if tabular:
        examples: list[Graph | Subnet] = list(triples.loads(text))
    elif re.match(r"\s*(\[\s*(\{|\]\s*$)|\{\s*\n)", text):
        examples = list(_samples(records.loads(text)))
    else:
        examples = list(_lines(text))
    if not examples:
        raise InputError("it holds no example")
    return examples


def loads_line(line: str) -> Graph | Subnet:
    """Read one example: a JSON record, a typed graph, or a typed query and its tree."""
    if re.match(r'\s*\{\s*["}]', line):
        return _example(records.loads(line))
    # A sentence may hold an arrow too, but then it has nodes and does not end as a tree does.
    if "=>" in line and ("[" not in line or re.search(r"(/\w+|})$", line.rstrip())):
        return subnets.loads(line)
    return notation.loads(line)


def _lines(text: str) -> Iterator[Graph | Subnet]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                yield loads_line(line)
            except InputError as error:
                raise error.at(f"line {number}") from None


def _samples(value: Any) -> Iterator[Graph | Subnet]:
    if not isinstance(value, list):
        yield _example(value)
        return
    for number, sample in enumerate(value, 1):
        try:
            yield _example(sample)
        except InputError as error:
            raise error.at(f"sample {number}") from None


def _example(record: Any) -> Graph | Subnet:
    check_sentence(records.field(record, "text", str))
    if "graph" in record:
        return teachable(paper.to_graph(record))
    nodes = records.field(record, "nodes", list)
    if "edges" in record or any(isinstance(node, dict) and "kind" in node for node in nodes):
        return teachable(records.to_graph(record))
    return subnets.to_subnet(record)


def teachable(graph: Graph) -> Graph:
    """The graph itself, unless it cannot serve as an example."""
    if not graph.text.strip():
        raise InputError("the example has no text")
    if not graph.nodes:
        raise InputError("the example has no node")
    check_sentence(graph.text)
    return graph
