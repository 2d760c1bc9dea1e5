"""A larger encoder from Hugging Face, fine-tuned together with the network. Needs PyTorch."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from typing import Any

import numpy as np

from cg_neo4j.agent.learner import training
from cg_neo4j.agent.learner.network import Settings
from cg_neo4j.agent.learner.training import Lesson
from cg_neo4j.errors import CgneoError, DownloadError
from cg_neo4j.learning.arrays import Floats, Weights
from cg_neo4j.learning.descent import Optimiser, schedule
from cg_neo4j.learning.tape import Tape
from cg_neo4j.progress import Progress
from cg_neo4j.text.encoder import Span, pooling, windows

Sentence = tuple[str, Sequence[Span]]

_EPOCHS, _BATCH, _RATE = 2, 12, 1e-4
_WARM_UP_EPOCHS, _HEAD_RATE = 4, 0.0015
# The top third of a language model serves its own task of guessing words, not syntax.
_KEPT_LAYERS, _FROZEN_LAYERS = 2 / 3, 1 / 6


class TunedEncoder:
    """A pretrained model, cut short, with the `changes` that fine-tuning made to it."""

    def __init__(self, name: str, revision: str | None = None, changes: Weights | None = None):
        self._torch, transformers = _libraries()
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            config = transformers.AutoConfig.from_pretrained(name, revision=revision)
            depth = config.num_hidden_layers
            config.num_hidden_layers = math.ceil(depth * _KEPT_LAYERS)
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(name, revision=revision)
            # Seeded, because a layer that the checkpoint lacks starts at random.
            with self._torch.random.fork_rng(devices=[]):
                self._torch.manual_seed(0)
                model = transformers.AutoModel.from_pretrained(
                    name, revision=revision, config=config, use_safetensors=True
                )
        except (OSError, ValueError, AttributeError) as error:
            raise DownloadError(
                f"the encoder {name!r} cannot be loaded: {str(error).splitlines()[0]}",
                remedy="Check the network, and name a BERT-like model with safetensors weights.",
            ) from error
        self.name, self.revision = name, getattr(config, "_commit_hash", None)
        self.width: int = config.hidden_size
        self._model = model.float().eval()
        self._tuned = {}
        for key, parameter in model.named_parameters():
            layer = re.search(r"\.(\d+)\.", key)
            parameter.requires_grad = bool(layer and int(layer[1]) >= depth * _FROZEN_LAYERS)
            if parameter.requires_grad:
                self._tuned[key] = parameter
        self._mean = np.zeros(config.hidden_size, np.float32)
        self._scale = np.ones(config.hidden_size, np.float32)
        if changes:
            self._mean, self._scale = changes["mean"], changes["scale"]
            for key, parameter in self._tuned.items():
                parameter.data = self._torch.from_numpy(changes[key])

    def changes(self) -> dict[str, Floats]:
        tuned = {key: parameter.detach().numpy() for key, parameter in self._tuned.items()}
        return tuned | {"mean": self._mean, "scale": self._scale}

    def vectors(self, text: str, spans: Sequence[Span]) -> Floats:
        """A row for each span of characters."""
        with self._one_thread(), self._torch.no_grad():
            return self._standardised(self._read([(text, spans)]))

    def fit(
        self,
        sentences: Sequence[Sentence],
        lessons: Sequence[Lesson],
        weights: dict[str, Floats],
        settings: Settings,
        progress: Progress,
    ) -> dict[str, Floats]:
        """Tune this encoder, and with it the weights of a network that reads its vectors last.

        The network is first trained a little on the vectors as they are, so that the encoder is
        not pulled about by weights that know nothing of it.
        """
        with self._one_thread():
            vectors = self._survey(sentences, progress)
            widened = [
                each._replace(
                    words=each.words._replace(vectors=np.hstack([each.words.vectors, own]))
                )
                for each, own in zip(lessons, vectors, strict=True)
            ]
            brief = replace(settings, epochs=min(settings.epochs, _WARM_UP_EPOCHS))
            training.train(widened, weights, brief, progress)
            head = Optimiser(weights, decay=settings.decay, row_factor=settings.row_factor)
            tuned = list(self._tuned.values())
            optimiser = self._torch.optim.AdamW(tuned, betas=(0.9, 0.98), fused=True)
            random = np.random.default_rng(settings.seed)
            batches = [batch for _ in range(_EPOCHS) for batch in _batches(lessons, random)]
            for step, batch in enumerate(batches):
                share = schedule(step, len(batches))
                output = self._read([sentences[at] for at in batch])
                taught, tape = [lessons[at] for at in batch], Tape(random, thorough=True)
                fixed = np.concatenate([each.words.vectors for each in taught])
                given = np.hstack([fixed, self._standardised(output)])
                training.differentiate(taught, given, weights, tape, settings)
                head.step(tape, _HEAD_RATE * share)
                slopes = np.asarray(tape.gradient(given))[:, -self.width :] / len(given)
                output.backward(self._torch.from_numpy(self._scale * slopes))
                self._torch.nn.utils.clip_grad_norm_(tuned, 1.0)
                optimiser.param_groups[0]["lr"] = _RATE * share
                optimiser.step()
                optimiser.zero_grad()
                progress("Fine-tuning", step + 1, len(batches))
        return weights

    def _survey(self, sentences: Sequence[Sentence], progress: Progress) -> list[Floats]:
        """The untuned vectors, which also settle how each dimension is standardised."""
        order = sorted(range(len(sentences)), key=lambda at: len(sentences[at][0]))
        found: dict[int, Floats] = {}
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            with self._torch.no_grad():
                rows = self._read([sentences[at] for at in batch]).numpy()
            ends = np.cumsum([len(sentences[at][1]) for at in batch])
            found.update(zip(batch, np.split(rows, ends[:-1]), strict=True))
            progress("Reading examples", len(found), len(order))
        every = np.concatenate(list(found.values()))
        self._mean, self._scale = every.mean(axis=0), 0.5 / (every.std(axis=0) + 0.05)
        return [(found[at] - self._mean) * self._scale for at in range(len(order))]

    def _standardised(self, output: Any) -> Floats:
        vectors: Floats = (output.detach().numpy() - self._mean) * self._scale
        return vectors

    def _read(self, sentences: Sequence[Sentence]) -> Any:
        """A tensor with a row for each span of each sentence."""
        opening, closing = self._tokenizer("")["input_ids"]
        calls: list[list[int]] = []
        plans = []
        for text, spans in sentences:
            pieces = self._tokenizer(text, add_special_tokens=False, return_offsets_mapping=True)
            ids, parts = pieces["input_ids"], []
            for read, kept in windows(len(ids)):
                parts.append((len(calls), kept))
                calls.append([opening, *ids[read], closing])
            plans.append((pooling(pieces["offset_mapping"], spans), parts))
        padded = self._tokenizer.pad(
            {"input_ids": calls}, padding_side="right", return_tensors="pt"
        )
        states = self._model(**padded).last_hidden_state[:, 1:]
        torch = self._torch
        return torch.cat(
            [
                torch.from_numpy(shares) @ torch.cat([states[call, kept] for call, kept in parts])
                for shares, parts in plans
            ]
        ).float()

    @contextmanager
    def _one_thread(self) -> Iterator[None]:
        """Sums are split among threads, so their number would change the result."""
        before = self._torch.get_num_threads()
        self._torch.set_num_threads(1)
        try:
            yield
        finally:
            self._torch.set_num_threads(before)


def _batches(lessons: Sequence[Lesson], random: "np.random.Generator") -> list[list[int]]:
    """One epoch, in batches of like lengths, which need little padding."""
    lengths = np.array([len(each.labels) for each in lessons]) * random.uniform(
        0.9, 1.1, len(lessons)
    )
    parts = np.array_split(lengths.argsort(), math.ceil(len(lessons) / _BATCH))
    return [parts[at].tolist() for at in random.permutation(len(parts))]


def _libraries() -> tuple[Any, Any]:
    try:
        return import_module("torch"), import_module("transformers")
    except ImportError as error:
        raise CgneoError(
            f"fine-tuning an encoder needs {error.name or 'PyTorch'}, which is not installed",
            remedy='In the clone, run: pip install ".[finetune]". Or leave out --encoder.',
        ) from error
