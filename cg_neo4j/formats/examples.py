"""Files of examples, in whichever format. A file is taken whole or not at all."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from cg_neo4j.errors import InputError
from cg_neo4j.formats import (
    annotations,
    claims,
    grouping,
    notation,
    paper,
    records,
    subnets,
    tables,
    triples,
)
from cg_neo4j.formats.files import files_under, read_text, unfenced
from cg_neo4j.graph import Graph
from cg_neo4j.graph.annotations import Annotation
from cg_neo4j.graph.subnet import Subnet
from cg_neo4j.graph.words import joined
from cg_neo4j.text.tokens import MAX_WORDS, check_sentence

SUFFIXES = frozenset({".cg", ".txt", ".json", ".jsonl", ".ndjson", ".csv", ".tsv"})
STARTER = Path(__file__).parent.parent / "starter"
_RECORD = re.compile(r'\s*\{\s*["}]')

AnyExample = Graph | Subnet | Annotation
Check = Callable[[list[Annotation]], object]
"""Raises `InputError` for examples of a schema that cannot be taught."""


@dataclass
class Examples:
    """The examples of the good files, in order, and the first fault of each bad one.

    Those in `bundled` are the starter's. `passed_over` counts the parses that have no graph.
    """

    graphs: list[Graph] = field(default_factory=list)
    subnets: list[Subnet] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)
    bundled: set[AnyExample] = field(default_factory=set)
    passed_over: int = 0
    annotations: list[Annotation] = field(default_factory=list)

    def add(self, examples: Iterable[AnyExample]) -> None:
        for example in examples:
            if isinstance(example, Graph):
                self.graphs.append(example)
            elif isinstance(example, Annotation):
                self.annotations.append(example)
            else:
                self.subnets.append(example)

    def read(self, text: str, *, tabular: bool = False, check: Check = list) -> None:
        """Add a table, one JSON value, or lines of JSON and of the typed notations."""
        if tabular:
            entries = [_Entry(example, is_grouped=True) for example in _tabulated(text)]
        elif _is_one_value(text):
            entries = list(_samples(records.loads(text)))
        else:
            entries = list(_lines(text))
        if not entries:
            raise InputError("it holds no example")
        check([checked(e.example) for e in entries if isinstance(e.example, Annotation)])
        drawn = [e.example for e in entries if isinstance(e.example, Graph) and not e.is_grouped]
        grouped = iter(grouping.grouped(drawn))
        for example, starter, is_grouped in entries:
            if isinstance(example, Graph) and not is_grouped:
                example = next(grouped)
            if example is None:
                self.passed_over += 1
                continue
            self.add([example])
            (self.bundled.add if starter else self.bundled.discard)(example)


class _Entry(NamedTuple):
    """The nodes of one that `is_grouped` are known to be phrases, as in what we print."""

    example: AnyExample | None
    starter: bool = False
    is_grouped: bool = False


def load(paths: Iterable[str | Path], check: Check = list) -> Examples:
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
                examples.read(unfenced(read_text(file)), tabular=tabular, check=check)
            except InputError as error:
                examples.errors.append(error.at("standard input" if str(file) == "-" else file))
    return examples


def starter() -> Examples:
    """The bundled, model-labelled sentences and queries."""
    found = load([STARTER / "sentences", STARTER / "queries"])
    found.bundled.update(found.graphs, found.subnets)
    return found


def loads(text: str, *, tabular: bool = False) -> list[AnyExample]:
    """The graphs of a file's text, then its subnets, then its examples of a schema."""
    found = Examples()
    found.read(text, tabular=tabular)
    return [*found.graphs, *found.subnets, *found.annotations]


def loads_line(line: str) -> AnyExample:
    """Read one example: a JSON record, a typed graph, a query and its tree, or typed relations."""
    if _RECORD.match(line):
        return _example(records.loads(line))
    if annotations.is_typed(line):
        return annotations.loads(normalize("NFC", line))
    # A sentence may hold an arrow too, but then it has nodes and does not end as a tree does.
    if "=>" in line and ("[" not in line or re.search(r"(/\w+|})$", line.rstrip())):
        return subnets.loads(line)
    return notation.loads(normalize("NFC", line))


def _tabulated(text: str) -> list[Graph] | list[Annotation]:
    table = tables.rows(normalize("NFC", text))
    if typed := claims.layout(table):
        return claims.loads(table[typed[0] :], typed[1])
    return triples.loads(text)


def _is_one_value(text: str) -> bool:
    return bool(re.match(r"\s*(\[\s*(\{|\]\s*$)|\{\s*\n)", text))


def _lines(text: str) -> Iterator[_Entry]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.lstrip().startswith(("#", "//")):
            try:
                yield (
                    _entry(records.loads(line)) if _RECORD.match(line) else _Entry(loads_line(line))
                )
            except InputError as error:
                raise error.at(f"line {number}") from None


def _samples(value: Any) -> Iterator[_Entry]:
    if not isinstance(value, list):
        yield _entry(value)
        return
    for number, sample in enumerate(value, 1):
        try:
            yield _entry(sample)
        except InputError as error:
            raise error.at(f"sample {number}") from None


def _entry(record: Any) -> _Entry:
    records.field(record, "text", str)
    # A parse has one record for each sentence, also for one that it refused or found empty.
    if record.get("nodes") == [] and ("error" in record or {"edges", "confidence"} <= set(record)):
        return _Entry(None)
    try:
        example = _example(record)
    except InputError:
        # Offsets no longer fit once a program has stored accents apart from their letters.
        example = _example(records.loads(normalize("NFC", records.dumps(record))))
    starter = bool(records.field(record, "starter", bool, type(None)))
    return _Entry(example, starter, is_grouped="confidence" in record)


def _example(record: Any) -> AnyExample:
    if isinstance(record, dict) and "entities" in record and "nodes" not in record:
        return checked(annotations.to_annotation(record))
    check_sentence(records.field(record, "text", str))
    if "graph" in record:
        return joined(teachable(paper.to_graph(record)))
    nodes = records.field(record, "nodes", list)
    if "edges" in record or any(isinstance(node, dict) and "kind" in node for node in nodes):
        return teachable(records.to_graph(record))
    return subnets.to_subnet(record)


def checked(example: Annotation) -> Annotation:
    """The example itself, unless one of its sentences is too long to read."""
    from cg_neo4j.text.sentences import split

    for start, end in split(example.text) if len(example.text) > MAX_WORDS else ():
        check_sentence(example.text[start:end])
    return example


def teachable(graph: Graph) -> Graph:
    """The graph itself, unless it cannot serve as an example."""
    if not graph.text.strip():
        raise InputError("the example has no text")
    if not graph.nodes:
        raise InputError("the example has no node")
    check_sentence(graph.text)
    return graph
