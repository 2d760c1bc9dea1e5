"""From examples to a model, afresh or as corrections to a model that other examples gave."""

from collections.abc import Sequence
from dataclasses import replace

from cg_neo4j.agent.controller import Example
from cg_neo4j.agent.learner import network, training
from cg_neo4j.agent.learner.features import Tokens, Vocabulary
from cg_neo4j.agent.learner.finetuning import TunedEncoder
from cg_neo4j.agent.learner.kinds import KindModel
from cg_neo4j.agent.learner.model import Model, Tuned, word_spans
from cg_neo4j.agent.learner.network import Network, Settings
from cg_neo4j.agent.learner.training import Lesson
from cg_neo4j.graph import WordGraph
from cg_neo4j.learning.descent import one_thread
from cg_neo4j.progress import Progress
from cg_neo4j.reader import analyse
from cg_neo4j.reader.analysis import WIDTH

#: With so many words of examples, the network's kinds are as good as the kind model's.
_EVEN_WORDS = 4000
#: The network's least share of the kinds, which it has while the examples are few.
_LEAST_SHARE = 0.2
#: Fewer examples than this are too alike to show what must stay as it is. They are repeated to
#: this number, and about so many of the prior's examples are rehearsed beside them.
_FEW, _REHEARSED = 20, 120
#: The most steps that a few dozen examples gain from, after a prior.
_LEAST_STEPS = 50


def fitted(
    examples: Sequence[Example],
    prior: Model | None,
    fast: bool,
    progress: Progress,
    encoder: TunedEncoder | None = None,
    known: Sequence[Example] = (),
) -> Model:
    """A model that depends on nothing but the examples, their order and the prior.

    `known` are the prior's examples. Beside a few new ones, the network rehearses some of them.
    """
    graphs = [each.graph for each in examples]
    sentences = _read(graphs, fast, progress)
    vocabulary = (prior.vocabulary if prior else Vocabulary()).extended(sentences)
    settings, share = Settings(), _LEAST_SHARE
    if prior:
        words = sum(len(graph.words) for graph in graphs)
        share = max(words / (words + _EVEN_WORDS), share)
        # The layers serve every sentence, so few examples move them gently. The rows of features
        # serve only the sentences that are like the examples, and move at the full pace.
        settings = replace(
            settings,
            rate=settings.rate * share,
            row_factor=settings.row_factor / share,
            least_steps=_LEAST_STEPS,
        )
    start = prior.network.weights if prior else network.initial(settings, WIDTH)
    with one_thread():
        lessons = _lessons(graphs, sentences, vocabulary)
        kinds = KindModel.fit(lessons, prior.kinds if prior else None)
        drill = lessons
        if known and len(examples) < _FEW:
            old = [each.graph for each in known[:: len(known) // _REHEARSED + 1]]
            drill = lessons * (_FEW // len(lessons))
            drill += _lessons(old, _read(old, fast, progress), vocabulary)
        weights = network.grown(start, len(vocabulary), WIDTH)
        training.train(drill, weights, settings, progress)
        model = Model(vocabulary, kinds, Network(weights), share)
        if encoder is None:
            return model
        spans = [(graph.text, word_spans(graph.tokens)) for graph in graphs]
        weights = network.grown(start, len(vocabulary), WIDTH + encoder.width)
        tuned = Network(encoder.fit(spans, lessons, weights, settings, progress))
    return replace(model, tuned=Tuned(encoder, tuned))


def _read(graphs: Sequence[WordGraph], fast: bool, progress: Progress) -> list[Tokens]:
    analyses = analyse([graph.text for graph in graphs], fast=fast, progress=progress)
    return list(map(Tokens, (graph.tokens for graph in graphs), analyses))


def _lessons(
    graphs: Sequence[WordGraph], sentences: Sequence[Tokens], vocabulary: Vocabulary
) -> list[Lesson]:
    return list(map(training.lesson, graphs, (vocabulary.words([each]) for each in sentences)))
