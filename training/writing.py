"""Text for the teacher to label, written by GPT-2. Nothing in it needs to be true.

The model as it comes goes on from the lines of openings.txt. Then it is tuned to write like the
training articles, about the things that FewRel names, and like the passages with pronouns.
"""

import math
from collections.abc import Iterator, Sequence
from copy import deepcopy
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F
from transformers import AutoModelForCausalLM, AutoTokenizer

from training import corpora
from training.batches import Arrays
from training.fitting import DEVICE, fit, mixed

MODEL, REVISION = "openai-community/gpt2", "607a30d783dfa663caf39e06633721c8d4cfcd7e"
#: For each kind of text: how many passages, their most tokens, and the mark that asks for one.
KINDS = {
    "web": (14_000, 208, ""),
    "encyclopedia": (28_000, 240, "Article:\n"),
    "people": (14_000, 104, "Extract:\n"),
}
_TUNING_STEPS, _RATE, _AT_ONCE = 160, 1e-4, 2000
#: A token is never drawn if it is so much less likely than the best. That keeps the grammar.
_TEMPERATURE, _LEAST = 0.9, 0.003


class Writer:
    def __init__(self) -> None:
        self._tokens = AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
        self._model = AutoModelForCausalLM.from_pretrained(MODEL, revision=REVISION)
        self._end = self._tokens.eos_token_id

    def _marked(self, kind: str, texts: Sequence[str]) -> list[list[int]]:
        encoded = self._tokens([KINDS[kind][2] + text for text in texts])["input_ids"]
        return [[self._end, *own] for own in encoded]

    def tune(self, samples: dict[str, list[str]], checkpoint: Path) -> None:
        def prepare(rows: list[list[int]], _: Random) -> Arrays:
            table = _padded([[*row, self._end][:320] for row in rows])
            return {"ids": table, "size": int((table >= 0).sum())}

        def loss(batch: Arrays) -> Iterator[tuple[str, torch.Tensor]]:
            logits = self._model(batch["ids"][:, :-1].clamp(min=0)).logits.flatten(0, 1)
            yield "tokens", F.cross_entropy(logits, batch["ids"][:, 1:].flatten(), reduction="sum")

        rows = {kind: self._marked(kind, texts) for kind, texts in samples.items()}
        plan = mixed(rows, dict.fromkeys(rows, 12), _TUNING_STEPS)
        fit(self._model, [(self._model.parameters(), _RATE)], plan, prepare, loss, checkpoint)

    def written(self, kind: str, openings: Sequence[str]) -> list[str]:
        """Passages that each start with one of the `openings`."""
        count, length, mark = KINDS[kind]
        starts = self._marked(kind, Random(0).choices(openings, k=count))
        model = deepcopy(self._model).to(DEVICE, torch.half if DEVICE == "cuda" else torch.float)
        texts = []
        for at in range(0, count, _AT_ONCE):
            for row in _continued(model, starts[at : at + _AT_ONCE], length):
                own = row[1 : [*row, self._end].index(self._end, 1)]
                texts.append(self._tokens.decode(own).removeprefix(mark))
        return texts


def _padded(rows: Sequence[list[int]], length: int = 0) -> np.ndarray:
    length = max(length, *map(len, rows))
    return np.array([row + [corpora.UNLABELLED] * (length - len(row)) for row in rows])


@torch.no_grad()
def _continued(model: nn.Module, starts: Sequence[list[int]], length: int) -> list[list[int]]:
    """The library's own loop copies all its keys and values for each token, and is far slower."""
    table, body = torch.from_numpy(_padded(starts, length)).to(DEVICE), model.transformer
    heads, size = model.config.n_head, model.config.vocab_size
    shape = (len(body.h), 2, len(table), heads, length, model.config.n_embd // heads)
    past = body.wte.weight.new_empty(shape)
    # A product is several times quicker if its sides are multiples of 64.
    vocabulary = F.pad(body.wte.weight, (0, 0, 0, -size % 64))
    for at in range(length - 1):
        states = body.wte(table[:, at]) + body.wpe.weight[at]
        for block, own in zip(body.h, past, strict=True):
            made = block.attn.c_attn(block.ln_1(states)).view(len(table), 3, heads, 1, -1)
            own[:, :, :, at : at + 1] = made[:, 1:].transpose(0, 1)
            seen = F.scaled_dot_product_attention(made[:, 0], *own[:, :, :, : at + 1])
            states = states + block.attn.c_proj(seen.flatten(1))
            wide = F.gelu(block.mlp.c_fc(block.ln_2(states)), approximate="tanh")
            states = states + block.mlp.c_proj(wide)
        logits = F.linear(body.ln_f(states), vocabulary)[:, :size].float()
        logits.masked_fill_(logits < logits.amax(1, keepdim=True) + math.log(_LEAST), -math.inf)
        # The largest of the logits with Gumbel's noise is a draw from their softmax.
        noise = torch.empty_like(logits).exponential_().log_()
        drawn = logits.sub_(noise, alpha=_TEMPERATURE).argmax(1)
        table[:, at + 1] = torch.where(table[:, at + 1] < 0, drawn, table[:, at + 1])
    return table.tolist()


def texts(data: Path, work: Path) -> dict[str, list[str]]:
    torch.manual_seed(0)
    writer, lines = Writer(), Path(__file__).with_name("openings.txt").read_text("utf-8")
    # A quarter of the web's passages have no opening, and are about whatever the model likes.
    openings = [line for line in lines.splitlines() if line and not line.startswith("#")]
    found = {"web": writer.written("web", openings + [""] * (len(openings) // 3))}
    articles, singles, passages = (
        corpora.records(data / f"{name}.jsonl")
        for name in ("relations/train", "relations/single", "pronouns/train")
    )
    samples = {"encyclopedia": articles, "people": passages}
    writer.tune(
        {k: [each["text"] for each in own] for k, own in samples.items()}, work / "writer.pt"
    )
    names = {e["name"] for each in singles for e in each["entities"] if e["name"][0].isupper()}
    found["encyclopedia"] = writer.written("encyclopedia", sorted(names))
    starts = [" ".join(each["text"].split()[:6]) for each in (*singles, *passages)]
    return found | {"people": writer.written("people", starts)}
