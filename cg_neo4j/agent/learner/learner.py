"""The learner as its callers see it: fit, propose, save and load."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import ClassVar, Self

from cg_neo4j.agent.controller import Example, Proposal
from cg_neo4j.agent.learner import decoding
from cg_neo4j.agent.learner.features import Tokens, Vocabulary
from cg_neo4j.agent.learner.finetuning import TunedEncoder
from cg_neo4j.agent.learner.fitting import fitted
from cg_neo4j.agent.learner.kinds import KindModel
from cg_neo4j.agent.learner.model import Model, Tuned
from cg_neo4j.agent.learner.network import Network
from cg_neo4j.agent.learner.pairs import KINDS
from cg_neo4j.agent.learner.proposals import blank, proposed
from cg_neo4j.agent.learner.splitting import Splitter
from cg_neo4j.errors import EmptyMemoryError, UsageError
from cg_neo4j.formats.files import replacing
from cg_neo4j.graph import WordGraph
from cg_neo4j.graph.metrics import compare
from cg_neo4j.learning import saving
from cg_neo4j.progress import Progress, silent
from cg_neo4j.reader import analyse, reading
from cg_neo4j.text.tokens import digest

#: The starter's weights for each reader, the small one second. `training/sentences.py` makes them.
BUNDLED = tuple(Path(__file__).with_name("weights") / name for name in ("default.bin", "fast.bin"))
#: The starter's Dice on examples in its notation is near 0.9. At 0.7 a fit does better without it.
_SAME_NOTATION = 0.8
#: So many examples are enough to tell which it is.
_SAMPLE = 100


class Learner:
    """A `Controller` that was fitted to examples. `source` identifies them."""

    #: Raised whenever the same examples would give other weights.
    VERSION: ClassVar[str] = "9"

    def __init__(self, model: Model, splitter: Splitter, fast: bool, source: str):
        self._model, self._splitter, self.fast, self.source = model, splitter, fast, source

    @classmethod
    def fit(
        cls,
        examples: Sequence[Example],
        *,
        fast: bool = False,
        encoder: str | None = None,
        bundled: bool = True,
        progress: Progress = silent,
    ) -> Self:
        """Learn from a set of examples. Their order and their repeats make no difference.

        The user's examples are corrections to a prior: what the starter's examples among them
        give. The `bundled` weights stand for the whole starter, and are also the prior of examples
        that have none of it but share its notation. Forbid them to score on its own sentences.

        A `fast` learner uses the small reader. `encoder` names a Hugging Face model, or a folder
        that holds one, to fine-tune beside the reader.
        """
        if fast and encoder is not None:
            raise UsageError("--fast uses no encoder", remedy="Give --fast or --encoder, not both.")
        ordered = sorted({each for each in examples if each.graph.words}, key=_order)
        if not ordered:
            raise EmptyMemoryError("there is no example to learn from", remedy="Teach one first.")
        tuned = None if encoder is None else TunedEncoder(encoder)
        starter = [each for each in ordered if each.starter]
        own = [each for each in ordered if not each.starter]
        model, known = None, starter
        if bundled and _bundled(fast)._suits(starter, own):
            model, known = _bundled(fast)._model, starter or bundled_examples()
        elif starter:
            model = fitted(starter, None, fast, progress)
        if own or tuned:
            model = fitted(own or starter, model, fast, progress, tuned, known)
        assert model is not None
        splitter = Splitter.fit([each.graph for each in own], fast)
        return cls(model, splitter, fast, _source(ordered))

    def _suits(self, starter: Sequence[Example], own: Sequence[Example]) -> bool:
        """Whether this learner is the prior of these examples."""
        if starter:
            return _source(starter) == self.source
        graphs = [each.graph for each in own[:: len(own) // _SAMPLE + 1]]
        parses = zip(self.best([graph.text for graph in graphs]), graphs, strict=True)
        return fmean(compare(p.graph.graph(), g.graph()).dice for p, g in parses) >= _SAME_NOTATION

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

    def dumps(self, *, small: bool = False) -> bytes:
        """A `small` file has its weights rounded to bytes, and is compressed."""
        model, tuned = self._model, self._model.tuned
        header = {
            "version": self.VERSION,
            "source": self.source,
            "features": model.vocabulary.names,
            "share": model.share,
            "fast": self.fast,
            "splits": sorted(self._splitter.places),
            "encoder": tuned and [tuned.encoder.name, tuned.encoder.revision],
        }
        parts = {"kinds": model.kinds.weights, "network": model.network.weights}
        if tuned:
            parts |= {"encoder": tuned.encoder.changes(), "tuned": tuned.network.weights}
        return saving.dumps(header, parts, steps=127 * small, compressed=small)

    @classmethod
    def load(cls, path: Path | str) -> Self:
        """Raises `WeightsError` for a file that is missing, damaged or of another `VERSION`."""
        return saving.read(path, cls.loads)

    @classmethod
    def loads(cls, data: bytes) -> Self:
        header, parts = saving.loads(data)
        if header["version"] != cls.VERSION:
            raise saving.WeightsError("another version fitted these weights")
        tuned = None
        if header["encoder"]:
            name, revision = header["encoder"]
            tuned = Tuned(TunedEncoder(name, revision, parts["encoder"]), Network(parts["tuned"]))
        kinds, network = KindModel(parts["kinds"]), Network(parts["network"])
        model = Model(Vocabulary(header["features"]), kinds, network, header["share"], tuned)
        return cls(model, Splitter(frozenset(header["splits"])), header["fast"], header["source"])


def bundled_examples() -> list[Example]:
    """The starter's sentences, in the order in which they are fitted."""
    from cg_neo4j.formats.examples import STARTER

    return _examples_in(STARTER / "sentences")


@cache
def _examples_in(folder: Path) -> list[Example]:
    from cg_neo4j.formats.examples import load

    graphs = load([folder]).graphs
    return sorted((Example(WordGraph.of(graph), starter=True) for graph in graphs), key=_order)


@cache
def _bundled(fast: bool) -> Learner:
    return Learner.load(BUNDLED[fast])


def _source(ordered: Sequence[Example]) -> str:
    return digest(reading.VERSION, *(repr(_order(example)) for example in ordered))


def _order(example: Example) -> tuple[object, ...]:
    graph = example.graph
    kinds = [KINDS.index(kind) for kind in graph.kinds]
    return (
        graph.text,
        [token.start for token in graph.tokens],
        kinds,
        sorted(graph.edges),
        example.starter,
        sorted(graph.splits),
    )
