"""`cgneo ask`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from cg_neo4j.cli.console import Format, FormatOption, counted, emit, on_page, printable, say, show
from cg_neo4j.cli.session import input_lines, opened
from cg_neo4j.errors import InputError

if TYPE_CHECKING:
    from rich.text import Text

    from cg_neo4j.search.answers import Answer, AnswerQuery, Result

SHOWN = 20


def ask(
    questions: Annotated[
        list[str] | None,
        typer.Argument(metavar="[QUESTION]...", help="By default, one a line on standard input."),
    ] = None,
    output: FormatOption = Format.TEXT,
    limit: Annotated[
        int | None,
        typer.Option(min=1, help=f"The most answers to print: {SHOWN} for people, all in records."),
    ] = None,
    cypher: Annotated[
        bool, typer.Option("--cypher", help="Also print a query that gives the same answers.")
    ] = False,
    fast: Annotated[
        bool, typer.Option("--fast", help="Answer from the graph alone, with no reading model.")
    ] = False,
) -> None:
    """Answer questions from the stored documents and the knowledge base, with evidence.

    Example: cgneo ask "Who discovered radium?"
    """
    from dataclasses import replace

    from cg_neo4j.graph.subnet import Subnet
    from cg_neo4j.search.answers import Result

    refused = False
    with opened(fast=fast, reads=True) as memory:
        for number, text in enumerate(input_lines(questions), 1):
            try:
                result = memory.ask(text)
            except InputError as error:
                refused = True
                say(f"Error: question {number}: {error}")
                if output is Format.JSONL:
                    emit(Result(Subnet(text)).record(cypher) | {"error": str(error)})
                continue
            if output is Format.JSONL:
                if limit and len(result.answers) > limit:
                    result = replace(result, answers=result.answers[:limit], truncated=True)
                emit(result.record(cypher))
                continue
            if number > 1:
                show("")
            show(drawn(result, limit or SHOWN))
            for query in result.cypher if cypher else ():
                show(_script(query))
    if refused:
        raise typer.Exit(1)


def drawn(result: "Result", limit: int = SHOWN) -> "Text":
    """The question, and under it each answer with its evidence."""
    from rich.text import Text

    lines = [Text(_line(result.text), "italic")]
    lines += [line for answer in result.answers[:limit] for line in _answer(answer)]
    notes = [] if result.answers else ["No answer: nothing in the memory matches the question."]
    if len(result.answers) > limit:
        notes.append(f"{counted(len(result.answers), 'answer')} in all; --limit shows more.")
    if result.unchecked:
        notes.append(f"Not checked: {', '.join(result.unchecked)}.")
    if result.truncated:
        notes.append("The search reached a limit, so there may be more answers.")
    return Text("\n").join([*lines, *(Text(f"  {_line(note)}", "yellow") for note in notes)])


def _answer(answer: "Answer") -> "list[Text]":
    from rich.text import Text

    from cg_neo4j.search.answers import Quote

    lines = [
        Text.assemble(
            "  ",
            (_flags(answer.negated, answer.hedged), "bold red"),
            (_line(answer.label), "bold" if answer.is_plain else ""),
            (f" ({_line('; '.join(answer.qualifiers))})" if answer.qualifiers else "", "yellow"),
            (f"  {answer.score:.2f}", "dim"),
            (f"  {_line(answer.iri)}" if answer.iri else "", "blue"),
        )
    ]
    for piece in answer.evidence:
        if isinstance(piece, Quote):
            flags = _flags(piece.negated, piece.hedged) if answer.is_plain else ""
            source = _line(piece.document.url or piece.document.name) + on_page(piece.page)
            parts = [(flags, "red"), (_line(piece.sentence), ""), (f"  {source}", "green")]
        else:
            subject, predicate, target = map(_line, piece.labels)
            parts = [(subject, ""), (f" -[{predicate}]-> ", "dim"), (target, "")]
        lines.append(Text.assemble("      ", *parts))
    return list({line.plain: line for line in lines}.values())


def _flags(negated: bool, hedged: bool) -> str:
    return "[negated] " * negated + "[hedged] " * hedged


def _line(text: str) -> str:
    return printable(" ".join(text.split()))


def _script(query: "AnswerQuery") -> str:
    """A query as cypher-shell and Neo4j Browser take it."""
    return f"\n:param {_literal(dict(query.parameters))}\n{query.query};"


def _literal(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_literal(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_literal, value)) + "]"
    return json.dumps(value, ensure_ascii=False)
