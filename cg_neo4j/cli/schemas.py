"""What `cgneo evaluate` and `cgneo explain` show of the user's own schema."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from cg_neo4j.cli.console import Format, emit, progress_bars, say, show, show_table

if TYPE_CHECKING:
    from cg_neo4j.graph.annotations import Annotation
    from cg_neo4j.schemas.explaining import SchemaEvidence

_MEASURES = ("precision", "recall", "f1")


def evaluate(
    taught: Sequence["Annotation"],
    test: Sequence["Annotation"] | None,
    folds: int,
    fast: bool,
    output: Format,
) -> None:
    from cg_neo4j.evaluation.schemas import scored

    with progress_bars() as progress:
        found = scored(taught, test, folds=folds, fast=fast, progress=progress)
    if any(each.partial for each in test or taught):
        say("A table may leave things unmarked, so precision counts only what its rows mark.")
    rows = [(each, [round(100 * getattr(each, name), 2) for name in _MEASURES]) for each in found]
    if output is Format.JSONL:
        for each, figures in rows:
            emit(asdict(each) | dict(zip(_MEASURES, figures, strict=True)))
        return
    show(f"{folds}-fold cross-validation." if test is None else "Scored on the test examples.")
    for kind in dict.fromkeys(each.kind for each in found):
        show("")
        show_table(
            [kind, "examples", "found", "precision", "recall", "F1"],
            (
                [each.name or "(all)", each.wanted, each.found, *(f"{n:.1f}" for n in figures)]
                for each, figures in rows
                if each.kind == kind
            ),
        )


def show_evidence(found: "SchemaEvidence") -> None:
    if not found.entities:
        show("Your schema finds nothing in it.")
    else:
        show_table(
            ["entity", "your type", "probability", "most like the taught"],
            (
                [e.name, e.type, "replayed" if e.replayed else f"{e.probability:.2f}", e.nearest]
                for e in found.entities
            ),
        )
    if found.relations:
        show("")
        show_table(
            ["your relation", "probability", "outcome", "weightiest features"],
            (
                [
                    f"({each.subject})-[{each.property}]->({each.object})",
                    f"{each.probability:.2f}",
                    each.outcome,
                    "; ".join(each.reasons),
                ]
                for each in found.relations
            ),
        )
        show(f"The threshold is {found.threshold}." if found.threshold else "")
    show("")
