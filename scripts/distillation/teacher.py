"""What the student is to give for each word. The teacher sees no graph but the starter's."""

from collections.abc import Sequence
from importlib import import_module

import numpy as np

from cg_neo4j.agent.controller import Example
from cg_neo4j.agent.learner import training
from cg_neo4j.agent.learner.features import Vocabulary
from cg_neo4j.agent.learner.finetuning import TunedEncoder
from cg_neo4j.agent.learner.learner import TUNED
from cg_neo4j.agent.learner.tape import Floats
from cg_neo4j.formats.examples import starter
from cg_neo4j.graph import WordGraph
from cg_neo4j.progress import silent
from scripts.distillation.prose import bare, whole

NAME = "FacebookAI/roberta-base"
COMPONENTS = 16


def components(texts: Sequence[str]) -> list[Floats]:
    """For each text, a row for each word: the principal components of the teacher's vector."""
    graphs = [WordGraph.of(graph) for graph in starter().graphs]
    vocabulary = Vocabulary.of(graph.tokens for graph in graphs)
    lessons = [training.lesson(Example(graph), vocabulary, None) for graph in graphs]
    taught = [form(graph.text) for form in (whole, bare) for graph in graphs]
    tuned = TunedEncoder(NAME)
    torch = import_module("torch")
    # The cache would keep each weight as it was before the first step.
    with torch.autocast("cpu", torch.bfloat16, cache_enabled=False):
        tuned.fit(taught, lessons * 2, len(vocabulary), TUNED, silent)
    with torch.autocast("cpu", torch.bfloat16):
        vectors = [tuned.vectors(*whole(text)) for text in texts]
    sample = np.concatenate(vectors[::6])
    mean = sample.mean(axis=0)
    axes = np.linalg.eigh((sample - mean).T @ (sample - mean))[1][:, ::-1][:, :COMPONENTS]
    return [(rows - mean) @ axes for rows in vectors]
