"""`cgneo link`: link the stored sentences, and correct their links."""

from dataclasses import asdict
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cg_neo4j.cli.console import (
    Format,
    FormatOption,
    counted,
    emit,
    say,
    show,
    show_table,
)
from cg_neo4j.cli.session import opened
from cg_neo4j.errors import InputError, UsageError

if TYPE_CHECKING:
    from cg_neo4j.linking.corrections import LinkCorrection
    from cg_neo4j.memory.link_runs import LinkReport


class ServiceName(StrEnum):
    SPOTLIGHT = "spotlight"
    LOOKUP = "lookup"


def link(
    online: Annotated[
        bool, typer.Option("--online", help="Send the stored text to a DBpedia service.")
    ] = False,
    service: Annotated[
        ServiceName | None, typer.Option(help="With --online: spotlight, unless given.")
    ] = None,
    address: Annotated[
        str | None, typer.Option(metavar="URL", help="With --online: where the service runs.")
    ] = None,
    rate: Annotated[
        float | None, typer.Option(help="With --online: requests a second; 1, unless given.")
    ] = None,
    correct: Annotated[
        str | None, typer.Option(metavar="PHRASE", help="Always link this phrase --to an IRI.")
    ] = None,
    ban: Annotated[
        str | None, typer.Option(metavar="PHRASE", help="Never link it, or never --to one IRI.")
    ] = None,
    unlink: Annotated[
        str | None, typer.Option(metavar="TERM", help="Never link a term, by any of its names.")
    ] = None,
    to: Annotated[
        str | None, typer.Option(metavar="IRI", help="A whole IRI, or dbr:Name or dbo:Name.")
    ] = None,
    undo: Annotated[
        str | None, typer.Option(metavar="PHRASE", help="Withdraw its corrections and bans.")
    ] = None,
    corrections: Annotated[
        bool, typer.Option("--corrections", help="List the corrections and bans.")
    ] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Link the stored sentences to the knowledge base, or correct a link.

    Documents that are up to date are skipped. Text leaves the machine only with --online.

    Example: cgneo link --correct Mercury --to "dbr:Mercury (planet)"
    """
    from cg_neo4j.memory.links import Online

    if online + corrections + sum(one is not None for one in (correct, ban, unlink, undo)) > 1:
        options = "--online, --correct, --ban, --unlink, --undo and --corrections"
        raise UsageError(f"give only one of {options}")
    settings: dict[str, Any] = {"service": service, "address": address, "rate": rate}
    given = {name: value for name, value in settings.items() if value is not None}
    if given and not online:
        raise UsageError(f"--{next(iter(given))} needs --online")
    if (to is None and correct is not None) or (to is not None and correct is None and ban is None):
        raise UsageError("--correct needs --to, and --to needs --correct or --ban")
    with opened() as memory:
        links = memory.links
        if correct is not None and to is not None:
            made = links.correct(correct, to)
            if made.iri and not links.knows(made.iri):
                say(f"The knowledge base does not have {made.iri}. The correction holds anyway.")
            _print([made], output)
        elif ban is not None:
            _print([links.ban(ban, to)], output)
        elif unlink is not None:
            _print(links.unlink(unlink), output)
        elif undo is not None:
            if not (withdrawn := links.undo(undo)):
                remedy = "`cgneo link --corrections` lists them."
                raise InputError(f"{undo!r} has no correction or ban", remedy=remedy)
            say("Withdrawn:")
            _print(withdrawn, output)
        elif corrections:
            _print(links.corrections(), output)
        else:
            show_run(links.run(Online(**given) if online else None), output)


def show_run(report: "LinkReport", output: Format) -> None:
    if output is Format.JSONL:
        emit(asdict(report))
    else:
        show(
            f"Made {counted(report.links, 'link')} in {counted(report.sentences, 'sentence')} of "
            f"{counted(report.documents, 'document')}. Up to date already: {report.skipped:,}."
        )
    if report.error:
        say(f"{report.error}\nStill to be linked: {counted(report.pending, 'document')}.")
        raise typer.Exit(1)


def _print(corrections: "list[LinkCorrection]", output: Format) -> None:
    if output is Format.JSONL:
        for correction in corrections:
            emit(asdict(correction))
    elif corrections:
        rows = [
            (c.phrase, "never" if c.banned else "always", c.iri or "anything") for c in corrections
        ]
        show_table(("Phrase", "Links", "To"), rows)
    else:
        say("There are no corrections or bans.")
