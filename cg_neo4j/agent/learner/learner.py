"""The learner as its callers see it: fit, propose, save and load."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import ClassVar, Self

from cg_neo4j.agent.controller import Example, Proposal
from cg_neo4j.agent.learner import decoding, training
from cg_neo4j.agent.learner.features import Tokens, Vocabulary
from cg_neo4j.agent.learner.finetuning import TunedEncoder
from cg_neo4j.agent.learner.kinds import KindModel
from cg_neo4j.agent.learner.model import Model, word_spans
from cg_neo4j.agent.learner.network import Network, Settings
from cg_neo4j.agent.learner.pairs import KINDS
from cg_neo4j.agent.learner.proposals import blank, proposed
from cg_neo4j.agent.learner.splitting import Splitter
from cg_neo4j.errors import EmptyMemoryError, UsageError
from cg_neo4j.formats.files import replacing
from cg_neo4j.learning import saving
from cg_neo4j.learning.arrays import Weights
from cg_neo4j.learning.descent import one_thread
from cg_neo4j.progress import Progress, silent
from cg_neo4j.reader import analyse

#: The networks of each learner. Two that differ in their seed draw better edges than one.
DEFAULT = (Settings(), Settings(seed=1))
FAST = (Settings(epochs=10),)
TUNED = Settings(
    width=64, layers=2, batch=32, rate=0.006, decay=0.5, feature_dropout=0.6, dropout=0.2
)


class Learner:
    """A `Controller` that was fitted to examples."""

    #: Raised whenever the same examples would give other weights.
    VERSION: ClassVar[str] = "8"

    def __init__(self, model: Model, splitter: Splitter, fast: bool):
        self._model, self._splitter, self.fast = model, splitter, fast

    @classmethod
    def fit(
        cls,
        examples: Sequence[Example],
        *,
        fast: bool = False,
        encoder: str | None = None,
        progress: Progress = silent,
    ) -> Self:
        """Learn from a set of examples. Their order and their repeats make no difference.

        A `fast` learner uses the small reader. `encoder` names a Hugging Face model, or a folder
        that holds one, to fine-tune beside the reader.
        """
        if fast and encoder is not None:
            raise UsageError("--fast uses no encoder", remedy="Give --fast or --encoder, not both.")
        ordered = sorted({each for each in examples if each.graph.words}, key=_order)
        if not ordered:
            raise EmptyMemoryError("there is no example to learn from", remedy="Teach one first.")
        tuned = None if encoder is None else TunedEncoder(encoder)
        analyses = analyse([each.graph.text for each in ordered], fast=fast, progress=progress)
        sentences = list(map(Tokens, (each.graph.tokens for each in ordered), analyses))
        vocabulary = Vocabulary.of(sentences)
        with one_thread():
            words = (vocabulary.words([sentence]) for sentence in sentences)
            lessons = list(map(training.lesson, ordered, words))
            kinds = KindModel.fit(lessons)
            networks = [
                Network(training.train(lessons, len(vocabulary), settings, progress), settings)
                for settings in (FAST if fast else DEFAULT)
            ]
            if tuned is not None:
                spans = [(each.graph.text, word_spans(each.graph.tokens)) for each in ordered]
                fitted = tuned.fit(spans, lessons, len(vocabulary), TUNED, progress)
                networks.append(Network(fitted, TUNED))
        return cls(Model(vocabulary, kinds, networks, tuned), Splitter.fit(ordered, analyses), fast)

    def proposals(self, text: str) -> Iterator[Proposal]:
        """Distinct graphs on `tokenize(text)`, best first; all but the first are made on demand."""
        return (proposal for [proposal] in self._rounds([text]))

    def best(self, texts: Sequence[str]) -> list[Proposal]:
        """The first of each text's `proposals`."""
        return next(self._rounds(texts))

    def _rounds(self, texts: Sequence[str]) -> Iterator[list[Proposal]]:
        """A proposal for each text, and again with the next best change to any of them."""
        analyses = analyse(texts, fast=self.fast)
        tokens = [analysis.tokens for analysis in analyses]
        worded = [at for at, own in enumerate(tokens) if any(token.is_word for token in own)]
        blanks = {at: blank(texts[at], tokens[at]) for at in set(range(len(texts))) - set(worded)}
        if not worded:
            yield [blanks[at] for at in range(len(texts))]
            return
        sentences = [texts[at] for at in worded], [tokens[at] for at in worded]
        scores = self._model.scores([Tokens(tokens[at], analyses[at]) for at in worded])
        for parse in decoding.parses(scores.kinds, scores.edges_of):
            drawn = proposed(*sentences, scores, parse)
            yield [
                blanks.get(at) or self._splitter.split(next(drawn), analysis)
                for at, analysis in enumerate(analyses)
            ]

    def save(self, path: Path | str) -> None:
        """Write one file, which `load` reads."""
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        with replacing(Path(path)) as file:
            file.write(self.dumps())

    def dumps(self) -> bytes:
        model = self._model
        header = {
            "version": self.VERSION,
            "features": model.vocabulary.names,
            "networks": [asdict(network.settings) for network in model.networks],
            "fast": self.fast,
            "splits": sorted(self._splitter.places),
            "tuned": model.tuned and [model.tuned.name, model.tuned.revision],
        }
        parts: dict[str, Weights] = {str(at): n.weights for at, n in enumerate(model.networks)}
        parts |= {
            "kinds": model.kinds.weights,
            "tuned": model.tuned.changes() if model.tuned else {},
        }
        return saving.dumps(header, parts)

    @classmethod
    def load(cls, path: Path | str) -> Self:
        """Raises `WeightsError` for a file that is missing, damaged or of another `VERSION`."""
        return saving.read(path, cls.loads)

    @classmethod
    def loads(cls, data: bytes) -> Self:
        header, parts = saving.loads(data)
        if header["version"] != cls.VERSION:
            raise saving.WeightsError("another version fitted these weights")
        networks = [
            Network(parts[str(at)], Settings(**settings))
            for at, settings in enumerate(header["networks"])
        ]
        tuned = None
        if header["tuned"]:
            name, revision = header["tuned"]
            tuned = TunedEncoder(name, revision, parts["tuned"])
        vocabulary = Vocabulary(header["features"])
        model = Model(vocabulary, KindModel(parts["kinds"]), networks, tuned)
        return cls(model, Splitter(frozenset(header.get("splits", ()))), header["fast"])


def _order(example: Example) -> tuple[object, ...]:
    graph = example.graph
    kinds = [KINDS.index(kind) for kind in graph.kinds]
    return (
        graph.text,
        graph.tokens,
        kinds,
        sorted(graph.edges),
        example.starter,
        sorted(graph.splits),
    )
