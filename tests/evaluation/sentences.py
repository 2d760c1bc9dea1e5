"""Small sets of examples for the tests of controllers and of evaluation."""

import random

from cg_neo4j.agent.controller import Example
from cg_neo4j.formats import notation
from cg_neo4j.graph import WordGraph

SUBJECTS = ["Farmers", "Young doctors", "Pilots", "Old sailors", "Teachers", "Miners", "Nurses"]
VERBS = ["bought", "carried", "painted", "sold", "repaired", "borrowed"]
OBJECTS = ["boats", "wooden tables", "lamps", "heavy engines", "bicycles", "clocks"]
PLACES = ["", " (in) [Lisbon]", " (from) [markets]", " (near) [small harbours] (in) [Chile]"]


def lines(count, adverb=""):
    """Different sentences in the typed notation. An adverb stands outside every node."""
    every = [
        f"[{subject}] {adverb and adverb + ' '}({verb}) [{thing}]{place}"
        for subject in SUBJECTS
        for verb in VERBS
        for thing in OBJECTS
        for place in PLACES
    ]
    return random.Random(0).sample(every, count)


def graphs(count, adverb=""):
    return [notation.loads(line) for line in lines(count, adverb)]


def examples(*typed, starter=False):
    return [Example(WordGraph.of(notation.loads(line)), starter) for line in typed]
