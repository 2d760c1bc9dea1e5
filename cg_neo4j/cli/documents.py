"""`cgneo parse --documents`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cg_neo4j.cli.console import emit, printable, say, show
from cg_neo4j.cli.drawing import statement_line

if TYPE_CHECKING:
    from cg_neo4j.graph.entities import DocumentReading


def print_all(documents: Iterable["DocumentReading"], as_records: bool) -> int:
    """Print each as it comes, and return the number of sentences that were refused."""
    from cg_neo4j.formats import records

    refused = 0
    for number, document in enumerate(documents, 1):
        for passage in document.skipped:
            say(f"Skipped in document {number}: {passage}.")
        for error in document.errors:
            refused += 1
            say(f"Error: document {number}: {error}")
        if as_records:
            emit(records.of_document_reading(document))
        else:
            _show(document)
    return refused


def _show(document: "DocumentReading") -> None:
    from rich.text import Text

    text, entities = Text(printable(document.text.strip()), "bold"), document.entities
    lines = [Text("  Entities", "dim")]
    for entity in entities:
        spelled = dict.fromkeys(document.text[start:end] for start, end in entity.mentions)
        others = [each for each in spelled if each != entity.name]
        if entity.named or others or entity.iri:
            lines.append(
                Text.assemble(
                    (f"    {printable(entity.name)}", "cyan"),
                    f"  {printable(entity.type)}" if entity.named else "",
                    f"  = {entity.value}" if entity.value else "",
                    (f"  {printable(entity.iri)}", "blue") if entity.iri else "",
                    (printable(f"  also: {', '.join(others)}"), "dim") if others else "",
                )
            )
    lines = lines if lines[1:] else []
    if statements := list(document.statements):
        lines += [Text("  Statements", "dim"), *(statement_line(s, entities) for s in statements)]
    lines += [Text("  Relations", "dim")] * bool(document.relations)
    for each in document.relations:
        subject, object_ = (printable(entities[at].name) for at in (each.subject, each.object))
        lines.append(
            Text.assemble(
                f"    {subject} ",
                ("─ ", "dim"),
                (printable(each.property), "yellow"),
                (" → ", "dim"),
                object_,
                (f"  {each.confidence:.2f}", "green"),
                (printable("".join(f"  {x}" for x in (each.time, each.amount) if x)), "dim"),
            )
        )
    show(Text("\n").join([text, *lines]))
