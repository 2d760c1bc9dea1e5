"""`cgneo relations`, and what `--relation` does to `reject`, `undo` and `explain`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cg_neo4j.cli.console import Format, counted, emit, printable, say, show
from cg_neo4j.cli.query import RowFormat, show_rows
from cg_neo4j.cli.session import MinConfidenceOption, opened
from cg_neo4j.errors import UsageError

if TYPE_CHECKING:
    from cg_neo4j.graph.documents import StoredRelation
    from cg_neo4j.memory.relations import RejectedRelation

Named = tuple[str, str, str]
RelationOption = Annotated[
    Named | None,
    typer.Option(metavar="SUBJECT PROPERTY OBJECT", help="A stored relation, in place of a text."),
]
ORIGINS = {
    "wording": "a fact spells it out",
    "head": "the reader found it in the words that join the two",
    "inference": "the reader inferred it, though no words join the two directly",
    "schema": "your schema's learner found it",
    "example": "you taught it for this text",
}
#: A table has so many rows by default. The formats for programs have them all.
_SHOWN = 50


def relations(
    term: Annotated[str | None, typer.Argument(help="Only those with this at one end.")] = None,
    property_: Annotated[
        str | None, typer.Option("--property", metavar="NAME", help="Only this kind, as in SPOUSE.")
    ] = None,
    min_confidence: MinConfidenceOption = None,
    limit: Annotated[
        int | None, typer.Option(min=1, help=f"Only the surest. A table has {_SHOWN} by default.")
    ] = None,
    rejected: Annotated[bool, typer.Option("--rejected", help="List the rejected ones.")] = False,
    output: Annotated[RowFormat, typer.Option("--format")] = RowFormat.TEXT,
) -> None:
    """List the stored relations, the surest first.

    Example: cgneo relations "Marie Curie" --property spouse
    """
    if rejected and (term, property_, min_confidence, limit) != (None,) * 4:
        raise UsageError("--rejected lists them all, and goes only with --format")
    is_cut = limit is None and output is RowFormat.TEXT
    with opened() as memory:
        if rejected:
            return show_rows(map(asdict, memory.relations.rejected()), output)
        found = memory.relations.find(
            term,
            property=property_,
            min_confidence=min_confidence or 0.0,
            limit=_SHOWN + 1 if is_cut else limit,
        )
    show_rows((_row(each, output) for each in (found[:_SHOWN] if is_cut else found)), output)
    if is_cut and found[_SHOWN:]:
        say(f"These are the first {_SHOWN}. Raise --limit for more.")
    return None


def _row(one: "StoredRelation", output: RowFormat) -> dict[str, Any]:
    row: dict[str, Any] = {"subject": one.subject.name, "relation": one.type}
    row |= {"object": one.object.name, "confidence": one.confidence}
    row |= {"origin": one.origin, "time": one.time, "amount": one.amount}
    if output is RowFormat.TEXT:
        return row | {"sentences": len(one.evidence)}
    row |= {"property": one.property, "subject_id": one.subject.id, "object_id": one.object.id}
    row |= {"time_value": one.time_value, "amount_value": one.amount_value}
    return row | {"evidence": [each._asdict() for each in one.evidence]}


def text_or(relation: Named | None, text: str | None) -> str:
    """The text of a command that takes either. Empty if it was given the relation."""
    if (text is None) == (relation is None):
        raise UsageError("give either a text or --relation SUBJECT PROPERTY OBJECT")
    return text or ""


def reject(relation: Named) -> None:
    with opened() as memory:
        show(f"Rejected {_said(memory.relations.reject(*relation))}.")


def undo(relation: Named) -> None:
    with opened() as memory:
        show(f"{_said(memory.relations.undo(*relation))} is no longer rejected.")


def _said(one: "RejectedRelation") -> str:
    return printable(f"({one.subject})-[{one.property}]->({one.object})")


def explain(relation: Named, output: Format) -> None:
    from rich.text import Text

    from cg_neo4j.graph.schema import relationship_type

    with opened() as memory:
        trace = memory.relations.explain(*relation)
    if output is Format.JSONL:
        return emit(asdict(trace))
    names = {"subject": trace.subject.name, "object": trace.object.name}
    edge = f"({names['subject']})-[:{relationship_type(trace.property)}]->({names['object']})"
    show(
        Text.assemble(
            (printable(edge), "bold"), f" rests on {counted(len(trace.sentences), 'sentence')}."
        )
    )
    if trace.rejected:
        show("You rejected it, so it is not in the graph.")
    for one in trace.sentences:
        notes = [f"{one.confidence:.2f}: {ORIGINS[one.origin]}"]
        for end, name in names.items():
            if (words := getattr(one, end)) != name:
                notes.append(
                    f"{words!r} stands for {name}" if words else f"{name} is in another sentence"
                )
        notes += [
            f"{limit}: {said}" for limit in ("time", "amount") if (said := getattr(one, limit))
        ]
        show(Text.assemble("\n", (printable(one.document), "green"), f"  {printable(one.text)}"))
        show("\n".join(f"  {printable(note)}" for note in notes))
    return None
