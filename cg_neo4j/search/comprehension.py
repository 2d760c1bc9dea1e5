"""The reading models, which find the words of a text that answer a question."""

import os
import shutil
import threading
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cg_neo4j import downloads
from cg_neo4j.errors import DownloadError
from cg_neo4j.folders import cache_folder
from cg_neo4j.formats.files import replacing
from cg_neo4j.progress import Progress, silent
from cg_neo4j.text.encoder import in_background, start_session


class HubModel(NamedTuple):
    """A model on the Hugging Face hub, with the SHA-256 sums of its settings and its weights."""

    repository: str
    revision: str
    config: str
    weights: str


QUICK = HubModel(
    "deepset/tinyroberta-squad2",
    "12b287c9df677e28b07f0a023850dba68c997dbf",
    "7ce4cd7a367750fda5a31ac623632463a07f853fc65b1079c27ff4e8bb52ad67",
    "39955cbf5f636762a2ef642b718c8c6e172d153c94a13de40b37efd00822cd80",
)
THOROUGH = HubModel(
    "deepset/roberta-base-squad2",
    "adc3b06f79f797d1c575d5479d6f5efe54a9e3b4",
    "64fa58495a722d57609c22f199824bfe98c19be068136a70c268214a08cb8060",
    "ac5db66fdcfecb400345d09787b71009d60805ef9883451071669cf951b5e2c7",
)
#: Both models cut text alike, but only the quick one publishes its tokenizer as one file.
_TOKENIZER_SUM = "33465117406b9007673e8ba283f7f1383d9b5094df947481af60eec94ed7d7bd"
_GRAPH, _TOKENIZER = "model.onnx", "tokenizer.json"
#: The model has no place for more pieces, and it learned from answers of at most so many.
_MOST_PIECES, _LONGEST = 512, 30
_SPANS = 20
#: More threads gain little on one short text. Their number does not change the result.
_THREADS = 4


class Extract(NamedTuple):
    """A stretch of the text.

    `margin` is the log of the model's odds for an answer against none, and `strength` is the
    answers' part of that. `share` is this one's probability among the answers.
    """

    start: int
    end: int
    margin: float
    strength: float
    share: float


class ReadingModel:
    """Nothing is fetched before the first `extracts`. Any thread may call."""

    def __init__(self, source: HubModel, progress: Progress = silent):
        self._source, self._progress = source, progress
        self._lock, self.is_loaded = threading.Lock(), False

    def preload(self) -> None:
        """Begin to open the model on another core, if it was fetched before."""
        if not self.is_loaded:
            in_background(partial(self._load, fetches=False))

    def extracts(self, question: str, text: str, run: Any = None) -> list[Extract]:
        """The likeliest answers, the best first. A text is read up to some 350 words.

        `run` is ONNX Runtime's options, through which another thread may break the reading off.
        """
        self._load()
        encoding = self._tokenizer.encode(question, text)
        own = [at for at, part in enumerate(encoding.sequence_ids) if part == 1]
        if not own:
            return []
        [[logits]] = self._session.run(None, {"pieces": np.array([encoding.ids])}, run)
        places, words = [encoding.offsets[at] for at in own], np.array(encoding.word_ids)[own]
        filled = np.array([start < end for start, end in places])
        opens = np.append(True, words[1:] != words[:-1])
        lengths = np.arange(len(own)) - np.arange(len(own))[:, None]
        allowed = np.outer(opens & filled, np.roll(opens, -1) & filled)
        allowed &= (lengths >= 0) & (lengths < _LONGEST)
        firsts, lasts = np.nonzero(allowed)
        scores = (logits[own, 0][firsts] + logits[own, 1][lasts]).astype(float)
        strength = float(np.logaddexp.reduce(scores))
        margin = strength - float(logits[0].sum())
        shares = np.exp(scores - strength).tolist()
        return [
            Extract(places[firsts[at]][0], places[lasts[at]][1], margin, strength, shares[at])
            for at in np.argsort(-scores, kind="stable")[:_SPANS]
        ]

    def _load(self, fetches: bool = True) -> None:
        with self._lock:
            if self.is_loaded:
                return
            folder = cache_folder() / "reading" / self._source.revision
            try:
                self._open(folder)
            # Neither library has a class of error for a file that is absent or damaged.
            except Exception:
                if not fetches:
                    return
                self._prepare(folder)
                self._open(folder)
            self.is_loaded = True

    def _open(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_PIECES)
        self._session = start_session(folder / _GRAPH, min(_THREADS, os.cpu_count() or 1))

    def _prepare(self, folder: Path) -> None:
        from cg_neo4j.search.roberta import converted

        def fetched(source: HubModel, name: str, sha256: str) -> Path:
            repository, revision, *_ = source
            return downloads.model_file(repository, revision, name, sha256, self._progress)

        try:
            tokenizer = fetched(QUICK, _TOKENIZER, _TOKENIZER_SUM)
            config = fetched(self._source, "config.json", self._source.config)
            weights = fetched(self._source, "model.safetensors", self._source.weights)
        except DownloadError as error:
            way_out = "This question needs the reading models (822 MB); --fast does without them."
            error.remedy = f"{error.remedy or ''} {way_out}".strip()
            raise
        with downloads.writing(folder / _GRAPH):
            shutil.copyfile(tokenizer, folder / _TOKENIZER)
            with replacing(folder / _GRAPH) as file:
                file.write(converted(weights, config))
