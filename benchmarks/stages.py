"""The program that speed.py runs for the Python API, with a sampling profiler.

It prints a record for each line of its input, and at the end the CPU seconds of each stage.
"""

import json
import signal
import sys
import time
from itertools import islice
from types import FrameType

from speed import TURN

from cg_neo4j import Memory
from cg_neo4j.formats import records
from cg_neo4j.reader import network

#: By the start of a module's or a network's name. The innermost call that fits decides.
STAGES = {
    "Network: the encoder": ("encoder", "fast-encoder"),
    "Network: tags, names and trees": ("words", "dependencies", "fast-"),
    "Network: antecedents": ("mentions", "antecedents"),
    "Network: relations": ("relations",),
    "The networks' inputs, and decoding": ("cg_neo4j.reader.",),
    "The sentence graph": ("cg_neo4j.agent.",),
    "Entities": ("cg_neo4j.entities.",),
    "Statements, and the grounds of relations": ("cg_neo4j.extraction.",),
    "Sentences, records and the driver": ("cg_neo4j.memory.", __name__),
}
_SECONDS_APART = 0.004


def stage_of(frame: FrameType | None) -> str:
    while frame:
        is_network = frame.f_code is network.call.__code__
        name = frame.f_locals["name"] if is_network else frame.f_globals.get("__name__", "")
        for stage, openings in STAGES.items():
            if name.startswith(openings):
                return stage
        frame = frame.f_back
    raise AssertionError("every call comes from this module")


def answer_lines(controller: str) -> None:
    memory, spent = Memory().using(controller), dict.fromkeys(STAGES, 0.0)

    def answer(line: str) -> None:
        print(records.dumps(records.of_document_reading(memory.parse_document(line))), flush=True)

    def sample(_: int, frame: FrameType | None) -> None:
        nonlocal last
        before, last = last, time.process_time()
        spent[stage_of(frame)] += last - before

    for line in islice(sys.stdin, TURN):
        answer(line)
    last = time.process_time()
    signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, _SECONDS_APART, _SECONDS_APART)
    for line in sys.stdin:
        answer(line)
    signal.setitimer(signal.ITIMER_PROF, 0)
    print(json.dumps(spent))
