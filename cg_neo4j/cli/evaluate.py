"""`cgneo evaluate`."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cg_neo4j.cli import console, evaluate_subnets, schemas
from cg_neo4j.cli.console import Format, FormatOption
from cg_neo4j.errors import InputError, UsageError
from cg_neo4j.subnets.methods import Method

if TYPE_CHECKING:
    from cg_neo4j.evaluation.results import Evaluation
    from cg_neo4j.formats.examples import Examples

_BLOCKS, _REPEATS, _FOLDS = 12, 10, 5


def _file(help: str) -> Any:
    return typer.Option(metavar="FILE", help=help, rich_help_panel="Output")


def _design(help: str, *names: str, **settings: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel="Design", **settings)


def _subnets(help: str, *names: str, **settings: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel="Query subnets", **settings)


def evaluate(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="PATH", help="Files or folders of examples.")
    ] = None,
    controller: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="default, fast, chain, random, semantic, probabilistic, bayes, neural, "
            "neural-grown, neural-similarity, neural-literal, a cascade such as "
            "probabilistic,semantic,random, or all. Repeat it to compare several.",
        ),
    ] = None,
    fast: Annotated[
        bool, typer.Option("--fast", help="Score the learner on the small reader.")
    ] = False,
    encoder: Annotated[
        str | None, typer.Option(metavar="NAME", help="A larger encoder for the default learner.")
    ] = None,
    starter: Annotated[
        bool, typer.Option("--starter", help="Teach the bundled examples too, in every split.")
    ] = False,
    folds: Annotated[int | None, _design("How many folds.", min=2, show_default="5")] = None,
    test: Annotated[
        Path | None, _design("Teach all of PATH, and score on this instead.", metavar="FILE")
    ] = None,
    paper_design: Annotated[
        bool, _design("Score random blocks by length, as the 2018 paper does.", "--paper-design")
    ] = False,
    blocks: Annotated[int | None, _design("The design's blocks.", min=1, show_default="12")] = None,
    repeats: Annotated[int | None, _design("Runs of a block.", min=1, show_default="10")] = None,
    curve: Annotated[
        bool | None,
        _design("Add a learning curve.", "--curve/--no-curve", show_default="with --report"),
    ] = None,
    curve_size: Annotated[
        list[int] | None,
        _design("Choose the curve's points: teach only N examples. Repeatable.", metavar="N"),
    ] = None,
    seed: Annotated[int, _design("Seeds samples, and the random and neural controllers.")] = 0,
    report: Annotated[Path | None, _file("Write an HTML page of charts and worst parses.")] = None,
    predictions: Annotated[
        Path | None, _file("Write one controller's parses as JSON Lines, in the examples' order.")
    ] = None,
    log: Annotated[Path | None, _file("Write every parse and its measures as JSON Lines.")] = None,
    method: Annotated[
        list[str] | None,
        _subnets(f"For subnets: {', '.join(Method)}; by default all. Repeatable.", metavar="NAME"),
    ] = None,
    no_cross: Annotated[
        bool, _subnets("Do not test each PATH of subnets on the others.", "--no-cross")
    ] = False,
    kb: Annotated[
        list[Path] | None, _subnets("RDF that gives subnet methods its names.", metavar="PATH")
    ] = None,
    loaded_kb: Annotated[
        bool, _subnets("Give them the names of the memory's knowledge base.", "--loaded-kb")
    ] = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Score learners on examples that they have not seen. Needs no database, and stores nothing.

    Example: cgneo evaluate examples/ --controller default --controller chain --report scores.html
    """
    names = _controllers(controller or ["default"], fast, encoder)
    paper_design = paper_design or blocks is not None or repeats is not None
    if not paths and not (starter and test):
        remedy = "Name a file or a folder, or score the bundled ones with --starter --test FILE."
        raise UsageError("there are no examples to learn from", remedy=remedy)
    if test and (folds or paper_design):
        raise UsageError("--test takes the place of --folds and --paper-design")
    if predictions and (len(names) > 1 or paper_design):
        message = "--predictions holds one parse of each example, by one controller"
        raise UsageError(message, remedy="Use --log for several controllers or --paper-design.")
    inputs = [*(paths or ()), *([test] if test else ())]
    _check_outputs([path for path in (report, predictions, log) if path], inputs)

    from cg_neo4j.evaluation import experiment
    from cg_neo4j.formats import examples, records

    taught, tested = _load(paths or ()), _load([test]) if test else None
    if any(found.annotations for found in (taught, tested) if found):
        options = (
            controller,
            encoder,
            starter,
            paper_design,
            curve,
            curve_size,
            report,
            predictions,
        )
        if any((*options, log, method, no_cross, kb, loaded_kb)):
            raise UsageError("a schema is scored with --folds, --test, --fast and --format alone")
        if any(found.graphs or found.subnets for found in (taught, tested) if found):
            remedy = "Score each kind in a command of its own."
            raise UsageError("examples of a schema are mixed with graphs or queries", remedy=remedy)
        own = tested.annotations if tested else None
        schemas.evaluate(taught.annotations, own, folds or _FOLDS, fast, format)
        return
    if any(found.subnets for found in (taught, tested) if found):
        if controller or encoder or paper_design or curve or curve_size or report:
            remedy = "For query subnets, choose with --method, --folds and --test."
            raise UsageError("an option for sentence graphs was given", remedy=remedy)
        apart = {path: _load([path]) for path in paths} if paths and len(paths) > 1 else {}
        results, across = evaluate_subnets.run(
            evaluate_subnets.methods(method or (), fast, single=predictions is not None),
            evaluate_subnets.datasets(apart or dict.fromkeys(paths or (), taught)),
            evaluate_subnets.datasets({test: tested} if test and tested else {}),
            starter=starter,
            folds=folds or _FOLDS,
            cross=not no_cross,
            kb=kb or (),
            loaded_kb=loaded_kb,
        )
        try:
            evaluate_subnets.show(results, across, format)
        finally:
            for path in filter(None, (predictions, log)):
                _write(path, (f"{records.dumps(line)}\n" for r in results for line in r.log()))
        return
    if method or no_cross or kb or loaded_kb:
        raise UsageError("an option for query subnets was given, and the examples hold none")
    wants_curve = report is not None if curve is None else curve
    with console.progress_bars() as progress:
        evaluation = experiment.evaluate(
            taught.graphs,
            names,
            folds=folds or _FOLDS,
            test=tested.graphs if tested else None,
            blocks=(blocks or _BLOCKS) if paper_design else None,
            repeats=repeats or _REPEATS,
            starter=examples.starter().graphs if starter else (),
            curve=curve_size or (experiment.CURVE_SIZES if wants_curve else ()),
            encoder=encoder,
            seed=seed,
            progress=progress,
        )
    try:
        _print(evaluation, format)
    finally:
        # A closed pipe, as after `| head`, must not cost a long run its files.
        _save(evaluation, [path for path in (predictions, log) if path], report)


def _controllers(named: Sequence[str], fast: bool, encoder: str | None) -> list[str]:
    from cg_neo4j.agent.controllers import NAMES, PAPER_CASCADES, check

    names: list[str] = []
    for name in named:
        names += [*NAMES, *PAPER_CASCADES] if name.lower() == "all" else [check(name)]
    if fast:
        names = [*("fast" if name == "default" else name for name in names), "fast"]
    if encoder and "default" not in names:
        remedy = "Leave out --fast." if fast else "Add --controller default."
        raise UsageError("--encoder is for the default learner alone", remedy=remedy)
    return list(dict.fromkeys(names))


def _check_outputs(outputs: Sequence[Path], inputs: Sequence[Path]) -> None:
    """Refuse now what would fail after a long run, or would spoil the examples."""
    from cg_neo4j.formats.examples import SUFFIXES

    targets = [path.resolve() for path in outputs]
    for path, target in zip(outputs, targets, strict=True):
        is_readable = target.suffix.lower() in SUFFIXES
        if targets.count(target) > 1:
            fault = "two outputs name this file"
        elif any(
            source == target or (is_readable and source in target.parents)
            for source in map(Path.resolve, inputs)
        ):
            fault = "this would write over the examples, or among them"
        elif target.is_dir():
            fault = "this is a folder"
        elif not path.exists() and not (
            target.parent.is_dir() and os.access(target.parent, os.W_OK)
        ):
            fault = "its folder is missing, or cannot be written"
        else:
            continue
        raise UsageError(fault, place=str(path), remedy="Choose another file.")


def _load(paths: Iterable[Path]) -> "Examples":
    """All of the examples or none: a score on part of them would pass for a score on all."""
    from cg_neo4j.formats import examples

    found = examples.load(paths)
    if found.errors:
        for error in found.errors:
            console.say(error)
        faulty = console.counted(len(found.errors), "file")
        raise InputError(f"nothing was scored, as {faulty} could not be read")
    return found


def _print(evaluation: "Evaluation", format: Format) -> None:
    from cg_neo4j.evaluation.tables import tables

    if evaluation.dropped_twins:
        dropped = console.counted(evaluation.dropped_twins, "example")
        console.say(f"Kept {dropped} from teaching, for repeating a tested sentence.")
    if format is Format.JSONL:
        for record in evaluation.records():
            console.emit(record)
        return
    last_block = " Scores are the last block's." if evaluation.best.blocks else ""
    print(f"{evaluation.design}.{last_block}")
    for table in tables(evaluation):
        print(f"\n{table.title}\n\n{table.markdown()}")


def _save(evaluation: "Evaluation", logs: Sequence[Path], report: Path | None) -> None:
    from cg_neo4j.formats import records

    for path in logs:
        lines = (line for result in evaluation.results for line in result.log())
        _write(path, (f"{records.dumps(line)}\n" for line in lines))
    if report:
        from cg_neo4j.evaluation.report import dumps

        _write(report, [dumps(evaluation)])


def _write(path: Path, pieces: Iterable[str]) -> None:
    from cg_neo4j.formats.files import replacing

    try:
        with replacing(path) as file:
            file.writelines(piece.encode() for piece in pieces)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", place=str(path)) from error
    console.say(f"Wrote {path}.")
