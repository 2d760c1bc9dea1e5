"""A pretrained transformer over windows laid end to end, so that no work is spent on padding."""

from typing import NamedTuple, Self

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional as F

from cg_neo4j.reader.words import SHAPES
from training.batches import Arrays


class Pretrained(NamedTuple):
    """A model of BERT's form. `prefix` opens its weights' names. `unused` positions come first."""

    name: str
    revision: str
    width: int
    heads: int
    layers: int
    epsilon: float
    prefix: str = ""
    unused: int = 0

    def file(self, name: str) -> str:
        return hf_hub_download(self.name, name, revision=self.revision)


MINILM = Pretrained(
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    width=384,
    heads=12,
    layers=6,
    epsilon=1e-12,
)


class Rows(NamedTuple):
    """Sentences' items, end to end: their `places` in a padded table, and `real` cells."""

    places: Tensor
    real: Tensor

    @classmethod
    def of(cls, arrays: Arrays) -> Self:
        return cls(arrays["places"], arrays["real"])

    @property
    def columns(self) -> Tensor:
        """Each item's number in its sentence."""
        return self.places % self.real.shape[1]

    def padded(self, items: Tensor) -> Tensor:
        table = items.new_zeros(self.real.numel(), items.shape[1])
        return table.index_copy_(0, self.places, items).view(*self.real.shape, -1)

    def packed(self, table: Tensor) -> Tensor:
        return table.flatten(0, 1).index_select(0, self.places)

    def means(self, items: Tensor) -> Tensor:
        return self.padded(items).sum(1) / self.real.sum(1, keepdim=True)


class Layer(nn.Module):
    def __init__(self, model: Pretrained, weights: dict[str, Tensor], number: int, dropout: float):
        super().__init__()
        width, self.heads, self.dropout = model.width, model.heads, nn.Dropout(dropout)
        self.attend, self.mix = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.widen, self.narrow = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.mixed, self.narrowed = (nn.LayerNorm(width, model.epsilon) for _ in range(2))
        sources = {
            "attend": [f"attention.self.{part}" for part in ("query", "key", "value")],
            "mix": ["attention.output.dense"],
            "mixed": ["attention.output.LayerNorm"],
            "widen": ["intermediate.dense"],
            "narrow": ["output.dense"],
            "narrowed": ["output.LayerNorm"],
        }
        self.load_state_dict(
            {
                f"{name}.{kind}": torch.cat(
                    [weights[f"encoder.layer.{number}.{part}.{kind}"] for part in parts]
                )
                for name, parts in sources.items()
                for kind in ("weight", "bias")
            }
        )

    def forward(self, states: Tensor, rows: Rows) -> Tensor:
        table = rows.padded(self.attend(states)).unflatten(2, (3, self.heads, -1))
        seen = F.scaled_dot_product_attention(
            *(each.transpose(1, 2) for each in table.unbind(2)), attn_mask=rows.real[:, None, None]
        )
        return self.finished(states, rows.packed(seen.transpose(1, 2)).flatten(1))

    def finished(self, states: Tensor, seen: Tensor) -> Tensor:
        """All that follows attention."""
        states = self.mixed(states + self.dropout(self.mix(seen)))
        return self.narrowed(states + self.dropout(self.narrow(F.gelu(self.widen(states)))))


class Encoder(nn.Module):
    """The pretrained model, and a vector for each shape of word, which starts at zero.

    The table of pieces is not tuned, so a word that training never saw keeps its meaning.
    """

    def __init__(self, model: Pretrained, dropout: float = 0):
        super().__init__()
        stored = load_file(model.file("model.safetensors"))
        weights = {name.removeprefix(model.prefix): each.float() for name, each in stored.items()}
        self.register_buffer("pieces", weights["embeddings.word_embeddings.weight"], False)
        positions = weights["embeddings.position_embeddings.weight"][model.unused :]
        positions = positions + weights["embeddings.token_type_embeddings.weight"][0]
        self.register_buffer("positions", positions, False)
        self.shapes = nn.Parameter(torch.zeros(SHAPES, model.width))
        self.entry = nn.LayerNorm(model.width, model.epsilon)
        self.entry.load_state_dict(
            {kind: weights[f"embeddings.LayerNorm.{kind}"] for kind in ("weight", "bias")}
        )
        self.layers = nn.ModuleList(
            Layer(model, weights, number, dropout) for number in range(model.layers)
        )

    def entered(self, embedded: Tensor, shapes: Tensor) -> Tensor:
        """`embedded` has each piece's vector with that of its position."""
        return self.entry(embedded) + F.embedding(shapes, self.shapes)

    def forward(self, pieces: Arrays) -> list[Tensor]:
        """Each piece's state, on entry and after each layer."""
        rows = Rows.of(pieces)
        positions = rows.columns.clamp(max=len(self.positions) - 1)
        embedded = self.pieces[pieces["ids"]] + self.positions[positions]
        found = [self.entered(embedded, pieces["shapes"])]
        for layer in self.layers:
            found.append(layer(found[-1], rows))
        return found


def by_word(states: Tensor, pieces: Arrays) -> Tensor:
    """The mean of each word's first piece and its last."""
    return states.index_select(0, pieces["ends"].flatten()).unflatten(0, (2, -1)).mean(0)
