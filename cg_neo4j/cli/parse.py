"""`cgneo parse`."""

import os
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from cg_neo4j.cli import roles
from cg_neo4j.cli.console import emit, say, show
from cg_neo4j.cli.documents import print_all
from cg_neo4j.cli.drawing import show_reading
from cg_neo4j.cli.session import (
    ControllerOption,
    EncoderOption,
    FastOption,
    LinesOption,
    MinConfidenceOption,
    SeedOption,
    finish,
    input_blocks,
    opened,
    prompt,
)
from cg_neo4j.errors import InputError, UsageError


class ParseFormat(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"
    NOTATION = "notation"
    CGIF = "cgif"
    SVG = "svg"
    CONLLU = "conllu"
    TURTLE = "turtle"


class ParseView(StrEnum):
    WORDS = "words"
    ROLES = "roles"


def parse(
    texts: Annotated[
        list[str] | None, typer.Argument(metavar="[TEXT]...", help="By default, standard input.")
    ] = None,
    lines: LinesOption = False,
    documents: Annotated[
        bool,
        typer.Option("--documents", help="Each line is a document: add entities and relations."),
    ] = False,
    date: Annotated[
        str | None,
        typer.Option(metavar="YYYY-MM-DD", help='The documents\' date, for "last year".'),
    ] = None,
    min_confidence: MinConfidenceOption = None,
    links: Annotated[bool, typer.Option("--links", help="Link to the knowledge base.")] = False,
    output: Annotated[
        ParseFormat,
        typer.Option(
            "--format", help="`ingest` reads jsonl and notation back. conllu is the grammar."
        ),
    ] = ParseFormat.TEXT,
    view: Annotated[
        ParseView, typer.Option(help="The graph of the words, or Sowa's graph of roles.")
    ] = ParseView.WORDS,
    controller: ControllerOption = None,
    fast: FastOption = False,
    encoder: EncoderOption = None,
    seed: SeedOption = 0,
) -> None:
    """Print each sentence's graph and statements. The text is not stored.

    Example: cgneo parse "Zinc does not cure the flu."
    """
    from cg_neo4j.formats import notation, records

    for path in filter(os.path.isfile, texts or ()):
        say(f"{path} is parsed as text. For the file's content, use `< FILE` or `cgneo read`.")
    if view is ParseView.ROLES:
        if output not in roles.FORMATS:
            remedy = f"Choose from {', '.join(roles.FORMATS)}."
            raise UsageError(f"the format {output} cannot hold a graph of roles", remedy=remedy)
        if links or min_confidence is not None:
            raise UsageError("--view roles shows no links or relations")
        if lines and (documents or date):
            raise UsageError("--lines goes with neither --documents nor --date")
        with opened(controller, fast, encoder, seed, reads=True) as memory:
            if lines:
                parsed = roles.lone_sentences(memory, input_blocks(texts))
            else:
                given = input_blocks(texts) if documents else [_texts(texts)]
                parsed = (one for own in given for one in memory.parse_documents(own, date=date))
            refused = roles.print_roles(parsed, output)
        raise typer.Exit(1 if refused else 0)
    if output is ParseFormat.TURTLE:
        remedy = "Add --view roles, or use `cgneo read` and then `cgneo export`."
        raise UsageError("parse writes Turtle only for graphs of roles", remedy=remedy)
    if documents:
        if lines or output not in (ParseFormat.TEXT, ParseFormat.JSONL):
            raise UsageError("--documents goes with --format text or jsonl, and not with --lines")
        with opened(controller, fast, encoder, seed, reads=True) as memory:
            parsed = (
                one
                for block in input_blocks(texts)
                for one in memory.parse_documents(
                    block, date=date, links=links, min_confidence=min_confidence
                )
            )
            refused = print_all(parsed, output is ParseFormat.JSONL)
        raise typer.Exit(1 if refused else 0)
    if date or min_confidence is not None:
        raise UsageError("--date and --min-confidence go with --documents")
    blocks = input_blocks(texts) if lines else [_sentences(texts)]
    if output is ParseFormat.CONLLU:
        if links or encoder or controller:
            raise UsageError("conllu shows the reader's analysis, which only --fast changes")
        _analyse(blocks, fast)
        return
    refused = 0
    drawn = []
    with opened(controller, fast, encoder, seed, reads=True) as memory:
        readings = (one for block in blocks for one in memory.parse_each(block, links=links))
        for number, reading in enumerate(readings, 1):
            if reading.error:
                refused += 1
                say(f"Error: sentence {number}: {reading.error}")
            elif not reading.graph.nodes:
                say(f"Sentence {number}: {reading.text[:40]!r} has no concept or relation.")
            if output is ParseFormat.JSONL:
                emit(records.of_reading(reading))
            elif not reading.graph.nodes:
                continue
            elif output is ParseFormat.TEXT:
                show_reading(reading)
            elif output is ParseFormat.NOTATION:
                show(notation.dumps(reading.graph))
            elif output is ParseFormat.CGIF:
                from cg_neo4j.formats import cgif

                show(cgif.dumps(reading.graph).rstrip())
            else:
                drawn.append(reading.graph)
    if output is ParseFormat.SVG:
        from cg_neo4j.formats import svg

        print(svg.stack(map(svg.dumps, drawn)))
    if refused:
        raise typer.Exit(1)


def _analyse(blocks: Iterable[Iterable[str]], fast: bool) -> None:
    """Nothing that was taught changes the grammar, so no memory is opened."""
    from cg_neo4j.agent.reader import chunks
    from cg_neo4j.formats import conllu
    from cg_neo4j.reader import analyse
    from cg_neo4j.text.tokens import check_sentence

    errors, numbers = [], count(1)
    for chunk in (chunk for block in blocks for chunk in chunks(block)):
        taken = {}
        for text, number in zip(chunk, numbers, strict=False):
            try:
                check_sentence(text)
                taken[number] = text
            except InputError as error:
                errors.append(error.at(f"sentence {number}"))
        for number, analysis in zip(taken, analyse([*taken.values()], fast=fast), strict=True):
            print(conllu.dumps(analysis, number), end="", flush=True)
    finish(errors)


def _texts(texts: list[str] | None) -> list[str]:
    from cg_neo4j.formats.files import read_text

    if not texts:
        prompt()
        try:
            texts = [read_text(Path("-"))]
        except InputError as error:
            raise error.at("standard input") from None
    if not any(text.strip() for text in texts):
        say("There is no text to parse.")
    return texts


def _sentences(texts: list[str] | None) -> Iterator[str]:
    from cg_neo4j.text.cleaning import cleaned
    from cg_neo4j.text.language import english
    from cg_neo4j.text.sentences import split

    for text in map(cleaned, _texts(texts)):
        spans, foreign = english(text, split(text))
        for passage in foreign:
            say(f"Skipped line {passage.line}: {passage}.")
        yield from (text[start:end] for start, end in spans)
