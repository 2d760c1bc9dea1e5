"""The teacher: roberta-large with the reader's heads. It reads a whole passage at a time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from random import Random

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from cg_neo4j.reader.words import Pieces
from training import batches, labelling, losses
from training.batches import Arrays
from training.encoder import Encoder, Pretrained, by_word
from training.fitting import fit, halved, mixed, moved, save
from training.heads import Heads
from training.sheets import Sheet

ROBERTA = Pretrained(
    "FacebookAI/roberta-large",
    "722cf37b1afa9454edce342e7895e588b6ff1d59",
    width=1024,
    heads=16,
    layers=24,
    epsilon=1e-5,
    prefix="roberta.",
    unused=2,
)
#: A word's meaning is its state at this share of the layers, which tuning has changed little, in
#: so many principal components of variance about 1.
_MEANING_DEPTH, MEANINGS = 2 / 3, 256
#: The first steps teach sentences alone, since the heads over a document need its mentions.
FIRST_STEPS, STEPS = 250, 1900
_SHARES = {"articles": 6, "gum": 3, "ewt": 5, "own": 1}
_LATER_SHARES = _SHARES | {"pronouns": 7, "single": 2}
_ENCODER_RATE, _HEAD_RATE = 3e-5, 5e-4
_OPENING, _CLOSING, _LONGEST_WINDOW, _MOST_PIECES = 0, 2, 500, 8


@cache
def _vocabulary() -> Tokenizer:
    return Tokenizer.from_file(ROBERTA.file("tokenizer.json"))


@lru_cache(200_000)
def _spelled(word: str) -> list[int]:
    return _vocabulary().encode(f" {word}", add_special_tokens=False).ids[:_MOST_PIECES]


class Teacher(nn.Module):
    #: It sees the whole passage, so it needs no pronouns among an entity's mentions.
    anaphors = False

    def __init__(self, properties: list[str]):
        super().__init__()
        self.encoder, self.dropout = Encoder(ROBERTA, dropout=0.1), nn.Dropout(0.1)
        self.heads = Heads(ROBERTA.width, properties, antecedents=256, relations=384)
        self.meaning = nn.Linear(ROBERTA.width, MEANINGS).requires_grad_(False)

    @staticmethod
    def windows(sheet: Sheet) -> Iterator[Pieces]:
        """As many whole sentences at a time as the model has positions for."""
        ids, first, last = [_OPENING], [], []
        for sentence in sheet.sentences:
            own = list(map(_spelled, sentence))
            if first and len(ids) + sum(map(len, own)) > _LONGEST_WINDOW:
                yield Pieces([*ids, _CLOSING], [0] * (len(ids) + 1), first, last)
                ids, first, last = [_OPENING], [], []
            for word in own:
                first.append(len(ids))
                ids += word
                last.append(len(ids) - 1)
        yield Pieces([*ids, _CLOSING], [0] * (len(ids) + 1), first, last)

    def _states(self, pieces: Arrays) -> tuple[Tensor, Tensor]:
        states = self.encoder(pieces)
        middle = states[round(_MEANING_DEPTH * len(self.encoder.layers))]
        return by_word(states[-1], pieces), by_word(middle.detach(), pieces)

    def forward(self, pieces: Arrays) -> tuple[Tensor, Tensor]:
        """Each word's vector for the heads, and its meaning."""
        vectors, middle = self._states(pieces)
        return vectors, self.meaning(middle)

    def prepared(self, sheets: Sequence[Sheet], _: Random) -> Arrays:
        return batches.whole(sheets, self.windows, len(self.heads.properties), anaphors=False)

    def loss(self, batch: Arrays) -> losses.Losses:
        vectors = self.dropout(self._states(batch["pieces"])[0])
        yield from losses.of_sentences(self.heads, batch["words"], vectors)
        yield from losses.of_documents(self.heads, batch, vectors)

    @torch.no_grad()
    def find_meanings(self, sheets: Sequence[Sheet]) -> None:
        """Set the components from a sample. Half whitening keeps the small ones in play."""
        pieces = batches.of_pieces([each for sheet in sheets for each in self.windows(sheet)])
        with halved():
            states = self._states(moved(pieces))[1].double()
        centre, spread = states.mean(0), states.std(0)
        variances, axes = torch.linalg.eigh(((states - centre) / spread).T.cov())
        variances, axes = variances[-MEANINGS:], axes[:, -MEANINGS:]
        weights = (axes / (variances.sqrt() * variances.sqrt().mean()).sqrt()).T / spread
        self.meaning.weight.copy_(weights)
        self.meaning.bias.copy_(-weights @ centre)


def taught(gold: Mapping[str, list[Sheet]], properties: list[str], work: Path) -> Path:
    """The file of a teacher that has learned from the labelled sheets."""
    if (finished := work / "teacher.pt").exists():
        return finished
    torch.manual_seed(0)
    teacher = Teacher(properties)

    def learn(sheets: Mapping[str, list[Sheet]], shares: dict[str, int], steps: int) -> None:
        groups = [
            (teacher.encoder.parameters(), _ENCODER_RATE),
            (teacher.heads.parameters(), _HEAD_RATE),
        ]
        plan, checkpoint = mixed(sheets, shares, steps), work / f"teacher-{steps}.pt"
        fit(teacher, groups, plan, teacher.prepared, teacher.loss, checkpoint)

    learn(gold, _SHARES, FIRST_STEPS)
    located = {
        corpus: [
            replace(sheet, places=guessed.places, entities=guessed.entities)
            for part in labelling.parts(own)
            for sheet, guessed in zip(part, labelling.with_words(teacher, part)[0], strict=True)
        ]
        for corpus, own in gold.items()
    }
    learn(located, _LATER_SHARES, STEPS)
    teacher.find_meanings([each for own in gold.values() for each in own[:: len(own) // 60 + 1]])
    save(teacher, finished)
    return finished
