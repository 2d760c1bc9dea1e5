"""`cgneo search`."""

from typing import TYPE_CHECKING, Annotated

import typer

from cg_neo4j.cli.console import Format, FormatOption, emit, on_page, printable, say, show
from cg_neo4j.cli.session import FastOption, input_lines, opened
from cg_neo4j.errors import InputError

if TYPE_CHECKING:
    from rich.text import Text

    from cg_neo4j.graph.passages import Passage

_FACTS_SHOWN = 6


def search(
    queries: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[QUERY]...",
            help="Single words make one query. By default, one a line on standard input.",
        ),
    ] = None,
    output: FormatOption = Format.TEXT,
    limit: Annotated[int, typer.Option(min=1, help="The most passages for a query.")] = 5,
    fast: FastOption = False,
) -> None:
    """Find the best passages, each with its document, entities and facts.

    Example: cgneo search "who discovered radium"
    """
    if queries and all(len(query.split()) == 1 for query in queries):
        queries = [" ".join(queries)]
    refused = False
    with opened(fast=fast, reads=True) as memory:
        for number, query in enumerate(input_lines(queries), 1):
            try:
                found, error = memory.search(query, limit), {}
            except InputError as refusal:
                found, error, refused = [], {"error": str(refusal)}, True
                say(f"Error: query {number}: {refusal}")
            if output is Format.JSONL:
                emit({"text": query, "passages": [each.record() for each in found]} | error)
            elif not error:
                if number > 1:
                    show("")
                show(_drawn(query, found))
    if refused:
        raise typer.Exit(1)


def _drawn(query: str, found: "list[Passage]") -> "Text":
    from rich.text import Text

    lines = [Text(_line(query), "italic")]
    for rank, passage in enumerate(found, 1):
        document = passage.document
        lines.append(
            Text.assemble(
                (f"  {rank}. ", "bold"),
                (_line(document.url or document.name) + on_page(passage.page), "green"),
                (f"  {passage.score:.2f}", "dim"),
                (f"  via {_line(passage.via)}" if passage.via else "", "yellow"),
            )
        )
        lines.append(Text(f"     {_line(passage.text)}"))
        names = ", ".join(entity.name for entity in passage.entities)
        notes = [f"Entities: {names}"] * bool(names) + [*map(str, passage.facts[:_FACTS_SHOWN])]
        if len(passage.facts) > _FACTS_SHOWN:
            notes.append(f"and {len(passage.facts) - _FACTS_SHOWN} more, in --format jsonl")
        lines += [Text(f"       {_line(note)}", "dim") for note in notes]
    if not found:
        lines.append(Text("  No passage in the memory matches the query.", "yellow"))
    return Text("\n").join(lines)


def _line(text: str) -> str:
    return printable(" ".join(text.split()))
