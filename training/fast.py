"""The fast network: two recurrent layers on the encoder's table of pieces."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence

from cg_neo4j.reader.analysis import WIDTH
from cg_neo4j.reader.words import SHAPES
from training.batches import Arrays
from training.heads import Grammar

ENTRY, MEMORY = 160, 144
#: Brings the table's entries to about the size that a new layer expects.
GAIN = 14.0


class Fast(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.enter, self.shapes = nn.Linear(2 * WIDTH, ENTRY), nn.Embedding(SHAPES, ENTRY)
        nn.init.normal_(self.shapes.weight, std=0.2)
        self.lower = nn.LSTM(ENTRY, MEMORY, bidirectional=True)
        self.upper = nn.LSTM(2 * MEMORY, MEMORY, bidirectional=True)
        self.norms = nn.ModuleList(nn.LayerNorm(2 * MEMORY) for _ in range(2))
        self.heads = Grammar(2 * MEMORY)
        self.imitate = nn.Linear(2 * MEMORY + ENTRY, WIDTH)
        self.sentence = nn.Linear(2 * WIDTH + 2 * MEMORY, WIDTH)

    def forward(
        self, ends: Tensor, shapes: Tensor, through: Callable[[nn.LSTM, Tensor], Tensor]
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The states for its own heads, its likeness of the encoder's vectors, and what the
        sentence's vector is a mean of.

        `ends` has each word's first and last piece side by side. `through` runs a layer along the
        sentences, however they are laid out.
        """
        entered = self.enter(ends * GAIN) + self.shapes(shapes)
        lower = self.norms[0](through(self.lower, entered))
        states = self.norms[1](through(self.upper, lower)) + 0.5 * lower
        likeness = self.imitate(torch.cat([states, entered], -1))
        return states, likeness, torch.cat([ends * GAIN, states], -1)


def along(words: Arrays) -> Callable[[nn.LSTM, Tensor], Tensor]:
    """For sentences laid end to end."""
    order, counts = words["order"], torch.tensor(words["counts"])

    def through(layer: nn.LSTM, inputs: Tensor) -> Tensor:
        with torch.autocast(inputs.device.type, enabled=False):
            outputs = layer(PackedSequence(inputs.float().index_select(0, order), counts))[0].data
        return torch.empty_like(outputs).index_copy(0, order, outputs)

    return through
