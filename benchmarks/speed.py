"""From text to document records, beside spaCy's whole pipeline, and what each stage costs.

    python benchmarks/speed.py DATA --spacy PYTHON [--every N] [--home HOME]

PYTHON has spaCy and en_core_web_sm. `--every` takes every Nth news article. `--home` uses a memory
that is there, and changes nothing in it.
"""

import argparse
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from subprocess import PIPE

import psutil
from bench import report, scratch_memory

from cg_neo4j import Document, sources

#: The programs take turns with so many articles, which is also the size of spaCy's batches.
TURN = 8
SPACY = f"""
import itertools, sys, spacy
nlp = spacy.load("en_core_web_sm")
while texts := list(itertools.islice(sys.stdin, {TURN})):
    print(*map(len, nlp.pipe(texts)), sep="\\n", flush=True)
"""
HERE = Path(__file__).parent
API = [sys.executable, "-c", "import stages, sys; stages.answer_lines(sys.argv[1])"]
COMMAND = [sys.executable, "-m", "cg_neo4j", "parse", "--documents", "--format", "jsonl"]
OURS = {
    "Default, Python": [*API, "default"],
    "Default, command line": COMMAND,
    "`--fast`, Python": [*API, "fast"],
    "`--fast`, command line": [*COMMAND, "--fast"],
}
#: Has each program load all its tables before it is timed.
OPENING = "Dr Ada Byrne said that she founded Lumo &amp; Co. in Cork in 1990. It makes lamps."


def turn(program: psutil.Popen, texts: list[str]) -> float:
    """The CPU seconds in which a program answers each line with a line."""
    before = sum(program.cpu_times()[:2])
    with ThreadPoolExecutor(1) as writer:
        writer.submit(print, *texts, sep="\n", file=program.stdin, flush=True)
        if not all(program.stdout.readline() for _ in texts):
            sys.exit(f"{program.args} failed")
    return sum(program.cpu_times()[:2]) - before


def race(commands: dict[str, list], texts: list[str]) -> tuple[dict[str, float], dict[str, str]]:
    """Each program's CPU seconds, and what it prints as it ends.

    They take turns, so that a busy machine slows them alike.
    """
    alone = os.environ | {"PYTHONUTF8": "1", "OMP_NUM_THREADS": "1"}
    pipes = {"stdin": PIPE, "stdout": PIPE, "encoding": "utf-8"}
    spent = dict.fromkeys(commands, 0.0)
    with ExitStack() as stack:
        running = {}
        for name, command in commands.items():
            program = psutil.Popen(command, cwd=HERE, env=alone, **pipes)
            running[name] = stack.enter_context(program)
            turn(program, [OPENING] * TURN)
        for at in range(0, len(texts), TURN):
            for name, program in running.items():
                spent[name] += turn(program, texts[at : at + TURN])
        return spent, {name: program.communicate()[0] for name, program in running.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--spacy", required=True, type=Path, metavar="PYTHON")
    parser.add_argument("--every", type=int, default=1, metavar="N")
    parser.add_argument("--home", type=Path)
    options = parser.parse_args()
    found = sources.documents([options.data / "prose/news"])
    texts = [" ".join(each.text.split()) for each in found if isinstance(each, Document)]
    texts = texts[:: options.every]
    texts = texts[: len(texts) // TURN * TURN]
    words = sum(len(text.split()) for text in texts)
    with scratch_memory(options.home):
        spent, last = race({**OURS, "spaCy": [options.spacy.absolute(), "-c", SPACY]}, texts)
    print(f"{len(texts)} articles, {words:,} words")
    report("Parser", "Words a CPU second | Times spaCy")
    for name, seconds in spent.items():
        report(name, f"{words / seconds:,.0f} | {spent['spaCy'] / seconds:.2f}")
    stages = [json.loads(printed) for printed in last.values() if printed]
    report("Stage, in microseconds a word", "Default | `--fast`")
    for stage in stages[0]:
        report(stage, " | ".join(f"{1e6 * own[stage] / words:.0f}" for own in stages))
    report("All of spaCy", " | ".join([f"{1e6 * spent['spaCy'] / words:.0f}"] * len(stages)))


if __name__ == "__main__":
    main()
