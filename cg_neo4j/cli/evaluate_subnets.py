"""The part of `cgneo evaluate` that scores query subnets."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from cg_neo4j.cli import console
from cg_neo4j.cli.session import opened
from cg_neo4j.errors import EmptyMemoryError, InputError, UsageError
from cg_neo4j.subnets.methods import Method

if TYPE_CHECKING:
    from cg_neo4j.evaluation.subnets import Dataset, MethodResult
    from cg_neo4j.formats.examples import Examples


def methods(named: Sequence[str], fast: bool, single: bool) -> list[Method]:
    """The named methods. By default all of them, or the default alone if `single`."""
    chosen = [m for n in named for m in (Method if n.lower() == "all" else [Method.named(n)])]
    if fast:
        chosen = [*(Method.FAST if m is Method.DEFAULT else m for m in chosen), Method.FAST]
    chosen = list(dict.fromkeys(chosen)) or ([Method.DEFAULT] if single else list(Method))
    if single and len(chosen) > 1:
        message = "--predictions holds one subnet of each example, by one method"
        raise UsageError(message, remedy="Use --log for several methods.")
    return chosen


def datasets(found: Mapping[Path, "Examples"]) -> list["Dataset"]:
    """A dataset for each path, named by as little of it as tells them apart."""
    from cg_neo4j.evaluation.subnets import Dataset

    for path, examples in found.items():
        if examples.graphs:
            remedy = "Score sentence graphs and query subnets in separate runs."
            raise InputError("it holds sentence graphs", place=str(path), remedy=remedy)
    stems = [path.stem for path in found]
    return [
        Dataset(path.stem if path.stem and stems.count(path.stem) == 1 else str(path), one.subnets)
        for path, one in found.items()
    ]


def run(
    chosen: Sequence[Method],
    taught: Sequence["Dataset"],
    tested: Sequence["Dataset"],
    *,
    starter: bool,
    folds: int,
    cross: bool,
    kb: Sequence[Path],
    loaded_kb: bool,
) -> tuple[list["MethodResult"], list["MethodResult"]]:
    """The results on `tested`, or else on the folds of `taught`, and those across datasets."""
    from cg_neo4j.evaluation import subnets
    from cg_neo4j.formats import examples
    from cg_neo4j.kb import lexicon as subnet_lexicon
    from cg_neo4j.subnets.lexicon import NO_LEXICON

    if kb and loaded_kb:
        raise UsageError("--kb takes the place of --loaded-kb")
    numbers = [] if tested else [subnets.folds_of(dataset, folds) for dataset in taught]
    bundled = examples.starter().subnets if starter else []
    names = [*["starter"] * starter, *(dataset.name for dataset in taught)]
    whole = subnets.Dataset(" + ".join(names), [s for one in taught for s in one.subnets])
    results, across = [], []
    with ExitStack() as stack:
        if loaded_kb:
            memory = stack.enter_context(opened())
            progress, lexicon = memory.progress, memory.subnets.lexicon()
            if not lexicon.key:
                remedy = "Run `cgneo kb load`, or name its files with --kb."
                raise EmptyMemoryError("no knowledge base is loaded", remedy=remedy)
        else:
            progress = stack.enter_context(console.progress_bars())
            lexicon = subnet_lexicon.read(kb, progress) if kb else NO_LEXICON
        for method in chosen:
            experiment = subnets.Experiment(method, bundled, lexicon, progress)
            if tested:
                results += experiment.held_out(whole, tested)
            else:
                results += experiment.by_folds(taught, numbers)
                across += experiment.across(taught) if cross else []
    return results, across


def show(
    results: Sequence["MethodResult"], across: Sequence["MethodResult"], format: console.Format
) -> None:
    from cg_neo4j.evaluation.subnets import tables

    if format is console.Format.JSONL:
        for result in (*results, *across):
            console.emit(result.record())
        return
    taught = results[0].taught
    print(console.printable(f"Taught {taught}." if taught else "Each fold was taught the others."))
    for table in tables(results, across):
        print(console.printable(f"\n{table.title}\n\n{table.markdown()}"))
