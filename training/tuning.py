"""Trains the bundled networks together, on sheets that the teacher has completed."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from cg_neo4j.reader.analysis import STEP, WIDTH
from cg_neo4j.reader.words import MASK, Pieces, pieces
from training import batches, losses
from training.batches import Arrays
from training.encoder import MINILM, Encoder, Rows, by_word
from training.fast import Fast, along
from training.fitting import DEVICE, fit, mixed
from training.heads import Heads
from training.labelling import MEANING_STEP
from training.sheets import NAME, THING, Sheet
from training.teacher import MEANINGS
from training.variety import varied

STEPS = 6100
#: The encoder's states whose means the sentence's vector is made from. 0 is the entry.
POOLED = (0, 2, 4, 6)
#: So many sheets of each corpus make a step, which has about 9,000 words.
_SHARES = {"ewt": 5, "gum": 2, "articles": 1, "pronouns": 3, "single": 12, "own": 1}
_SHARES |= {"encyclopedia": 26, "people": 12, "web": 14}
_ENCODER_RATE, _HEAD_RATE, _FAST_RATE = 3e-4, 1e-3, 2.5e-3
#: So many of the pieces are hidden, so that context has to decide.
_HIDDEN = 0.02
#: The weights of a word's mean squared distance from the teacher's meaning, which is greater in a
#: mention; of the fast vector's from the encoder's; and of a sentence vector's cosine distance.
_MEANING, _MENTION_MEANING, _LIKENESS, _SENTENCE = 0.7, 2.0, 4.0, 25.0
#: In this share of the steps, the heads over a document read the fast network's vectors.
_FAST_DOCUMENTS = 0.1


class Reader(nn.Module):
    anaphors = True

    def __init__(self, properties: list[str]):
        super().__init__()
        self.encoder, self.fast = Encoder(MINILM, dropout=0.03), Fast()
        self.heads = Heads(WIDTH, properties, antecedents=128, relations=192)
        self.sentence = nn.Linear(len(POOLED) * WIDTH, WIDTH)
        self.meaning = nn.Linear(WIDTH, MEANINGS)

    @staticmethod
    def windows(sheet: Sheet) -> Iterator[Pieces]:
        return map(pieces, sheet.sentences)

    def forward(self, pieces: Arrays) -> tuple[Tensor, Tensor]:
        vectors = _bounded(by_word(self.encoder(pieces)[-1], pieces))
        return vectors, self.meaning(vectors)

    def prepared(self, sheets: Sequence[Sheet], random: Random) -> Arrays:
        sheets = [varied(sheet, random) for sheet in sheets]
        batch = batches.whole(sheets, self.windows, len(self.heads.properties), anaphors=True)
        return batch | {"is_fast": random.random() < _FAST_DOCUMENTS}

    def loss(self, batch: Arrays, untuned: Encoder) -> losses.Losses:
        """A sentence's vector should be that of the `untuned` model, which was made for search."""
        pieces, words = batch["pieces"], batch["words"]
        rows, ids = Rows.of(pieces), pieces["ids"]
        with torch.no_grad():
            wanted = rows.means(untuned(pieces)[-1])
        ids = ids.masked_fill((torch.rand(len(ids), device=DEVICE) < _HIDDEN) & (ids > MASK), MASK)
        states = self.encoder(pieces | {"ids": ids})
        vectors = _bounded(by_word(states[-1], pieces))
        ends = self.encoder.pieces[ids[pieces["ends"].T]].flatten(1)
        quick, likeness, pooled = self.fast(ends, pieces["shapes"][pieces["ends"][0]], along(words))

        yield from losses.of_sentences(self.heads, words, vectors)
        yield from losses.of_documents(self.heads, batch, likeness if batch["is_fast"] else vectors)
        yield "fast", sum(part for _, part in losses.of_sentences(self.fast.heads, words, quick))
        yield "likeness", _LIKENESS * (likeness - vectors.detach()).square().mean(1).sum()
        distances = (self.meaning(vectors) - words["meanings"] * MEANING_STEP).square().mean(1)
        in_mention = (words["labels"][:, NAME] > 0) | (words["labels"][:, THING] > 0)
        yield "meanings", (distances * torch.where(in_mention, _MENTION_MEANING, _MEANING)).sum()
        for name, found in (
            ("sentences", self.sentence(rows.means(torch.cat([states[at] for at in POOLED], 1)))),
            ("fast sentences", self.fast.sentence(Rows.of(words).means(pooled))),
        ):
            yield name, _SENTENCE * (1 - F.cosine_similarity(found, wanted)).sum()


def _bounded(vectors: Tensor) -> Tensor:
    """To what a byte holds."""
    return vectors.clamp(-127 * float(STEP), 127 * float(STEP))


def tuned(sheets: Mapping[str, list[Sheet]], properties: list[str], work: Path) -> Reader:
    torch.manual_seed(0)
    reader, untuned = Reader(properties), Encoder(MINILM).to(DEVICE)
    pretrained = [*reader.encoder.layers.parameters(), *reader.encoder.entry.parameters()]
    fresh = [reader.heads, reader.sentence, reader.meaning]
    groups = [
        (pretrained, _ENCODER_RATE),
        ([reader.encoder.shapes, *(p for each in fresh for p in each.parameters())], _HEAD_RATE),
        (reader.fast.parameters(), _FAST_RATE),
    ]
    plan, checkpoint = mixed(sheets, _SHARES, STEPS), work / "reader.pt"
    return fit(
        reader, groups, plan, reader.prepared, lambda batch: reader.loss(batch, untuned), checkpoint
    )
