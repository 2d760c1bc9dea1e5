"""`cgneo export`."""

import os.path
import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from cg_neo4j.cli.console import say
from cg_neo4j.cli.session import opened
from cg_neo4j.errors import UsageError


class ExportFormat(StrEnum):
    TURTLE = "turtle"
    NTRIPLES = "ntriples"
    NQUADS = "nquads"
    JSONLD = "jsonld"
    JSONL = "jsonl"
    CGIF = "cgif"
    SVG = "svg"
    TEXT = "text"


class ExportView(StrEnum):
    FULL = "full"
    SIMPLE = "simple"
    ROLES = "roles"
    ONTOLOGY = "ontology"


_SUFFIXES = {"ttl": "turtle", "nt": "ntriples", "nq": "nquads"} | {f: f for f in ExportFormat}


def export(
    format: Annotated[
        ExportFormat | None, typer.Option(help="By default, the output's suffix says; else turtle.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="By default, standard output.")
    ] = None,
    view: Annotated[
        ExportView,
        typer.Option(help="All of it, plain triples, Sowa's graphs, or your schema in OWL."),
    ] = ExportView.FULL,
    base: Annotated[str | None, typer.Option(metavar="IRI", help="RDF: starts our IRIs.")] = None,
    maps: Annotated[
        list[str] | None,
        typer.Option(
            "--map",
            metavar="NAME=IRI",
            help="RDF: your IRI for a type or property, or an OWL file.",
        ),
    ] = None,
    document: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this document or folder.")
    ] = None,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, help="Leave out what is less sure.")
    ] = 0.0,
    field: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Also this column or field of documents; * is all."),
    ] = None,
    taught: Annotated[bool, typer.Option("--taught", help="Only the examples.")] = False,
    vocabulary: Annotated[bool, typer.Option("--vocabulary", help="Our RDF vocabulary.")] = False,
    shapes: Annotated[bool, typer.Option("--shapes", help="The SHACL shapes.")] = False,
) -> None:
    """Write the stored graphs as RDF, JSON Lines, CGIF or SVG.

    Example: cgneo export --view simple --base https://example.org/news/ -o facts.ttl
    """
    output = None if str(output) == "-" else output
    if vocabulary or shapes:
        from contextlib import nullcontext

        from cg_neo4j.formats import rdf
        from cg_neo4j.formats.files import replacing

        with replacing(output) if output else nullcontext(sys.stdout.buffer) as file:
            file.write((rdf.vocabulary() * vocabulary + rdf.shapes() * shapes).encode())
        return
    suffix = output.suffix[1:].lower() if output else ""
    if suffix == "txt" and view is ExportView.ROLES:
        suffix = "text"
    if suffix and not format and suffix not in _SUFFIXES:
        say(f"No format has the suffix .{suffix}, so this is Turtle. --format chooses another.")
    mapping = _mapping(maps or (), base)
    with opened() as memory:
        memory.export(
            output or sys.stdout.buffer,
            format or _SUFFIXES.get(suffix, "turtle"),
            view=view.value,
            base=base,
            documents=document or (),
            taught=taught,
            fields=field or (),
            min_confidence=min_confidence,
            mapping=mapping,
        )
        held = memory.status()
    if not (held.examples or held.query_examples or held.schema_examples or held.documents):
        say("The memory is empty. `cgneo read` fills it.")


def _mapping(given: Iterable[str], base: str | None) -> dict[str, str]:
    found: dict[str, str] = {}
    for each in given:
        name, sign, iri = each.partition("=")
        # Path.is_file raises where an IRI is too long for a file's name.
        if sign and not os.path.isfile(each):  # noqa: PTH113
            pairs = {name.strip(): iri}
        else:
            from cg_neo4j.formats import rdf

            pairs = rdf.pairs_in(Path(each), base)
        for name in sorted(name for name in found.keys() & pairs if found[name] != pairs[name]):
            raise UsageError(f"{name!r} is mapped to two IRIs", remedy="Keep one.")
        found |= pairs
    return found
