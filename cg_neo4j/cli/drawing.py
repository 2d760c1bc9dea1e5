"""Graphs for people to read in a terminal."""

from typing import TYPE_CHECKING

from cg_neo4j.cli.console import printable, show

if TYPE_CHECKING:
    from rich.text import Text

    from cg_neo4j.graph import Graph
    from cg_neo4j.graph.readings import Reading

_STYLES = {"concept": "bold cyan", "relation": "yellow", None: "dim"}


def line_of(graph: "Graph") -> "Text":
    """The graph in the typed notation, so that it can be copied, corrected and taught."""
    from rich.text import Text

    from cg_neo4j.formats import notation

    if not graph.text:
        from cg_neo4j.formats import cgif

        return Text(printable(" ".join(cgif.dumps(graph).split())))
    return Text.assemble(*((printable(p), _STYLES[kind]) for p, kind in notation.pieces(graph)))


def show_reading(reading: "Reading") -> None:
    from rich.text import Text

    text = line_of(reading.graph)
    text.append("  taught" if reading.replayed else f"  {reading.confidence:.2f}", "green")
    for statement in reading.statements:
        flags = [flag for flag in ("negated", "hedged") if getattr(statement, flag)]
        text += Text.assemble(
            f"\n    {printable(statement.subject)} ",
            ("─ ", "dim"),
            (printable(statement.predicate), "yellow"),
            (" → ", "dim") if statement.object else "",
            printable(statement.object),
            (f"  {', '.join(flags)}", "red") if flags else "",
        )
    for link in reading.links:
        phrase = printable(reading.text[link.start : link.end])
        text += Text.assemble(
            f"\n    {phrase} = ",
            (printable(link.iri), "blue"),
            (f"  {link.confidence:.2f}", "green"),
        )
    show(text)
