"""How wrong the heads are on a batch, given its words' vectors. Every loss is a sum."""

from collections.abc import Iterator

import torch
from torch import Tensor
from torch.nn import functional as F

from training import sheets
from training.batches import Arrays
from training.encoder import Rows
from training.heads import NEVER, Grammar, Heads

Losses = Iterator[tuple[str, Tensor]]

#: Each part's weight beside a word's arc. One labelled pronoun stands for a whole passage.
TAG, NAME, ANTECEDENT, PRONOUN, RELATION = 0.4, 3.0, 1.0, 10.0, 1.0
#: A chain of pronouns is followed so far.
_DEPTH = 5


def _summed(logits: Tensor, targets: Tensor) -> Tensor:
    return F.cross_entropy(logits, targets, reduction="sum")


def of_sentences(heads: Grammar, words: Arrays, vectors: Tensor) -> Losses:
    rows, wanted = Rows.of(words), words["labels"].unbind(1)
    tags, names, arcs, roles = heads.scored(vectors, rows)
    labelled = heads.labelled(roles, wanted[sheets.HEAD], rows)
    yield "tags", TAG * sum(map(_summed, tags, wanted))
    yield "tree", _summed(arcs, wanted[sheets.HEAD]) + _summed(labelled, wanted[sheets.DEPENDENCY])
    yield "names", NAME * _summed(names, words["names"].float())


def of_documents(heads: Heads, batch: Arrays, vectors: Tensor) -> Losses:
    if mentions := batch["mentions"]:
        scores = heads.antecedents(vectors, **mentions["inputs"]).float()
        counted, right = (
            (scores + NEVER * ~mentions[n]).logsumexp(1) for n in ("counted", "right")
        )
        yield "antecedents", ANTECEDENT * (counted - right).sum()
        if len(mentions["asked"]):
            yield "pronouns", PRONOUN * _pronouns(scores.softmax(1)[:, 1:], mentions)
    if entities := batch["entities"]:
        yield "relations", RELATION * _relations(heads, entities, vectors)


def _pronouns(chances: Tensor, mentions: Arrays) -> Tensor:
    """A pronoun should lead to its name, by way of any other pronouns."""
    candidates, worth = mentions["inputs"]["candidates"], mentions["worth"].float()
    for _ in range(_DEPTH):
        reached = (chances * worth.gather(0, candidates.flatten()).view_as(chances)).sum(1)
        worth = torch.where(mentions["pronouns"], reached, worth)
    reached = reached.gather(0, mentions["asked"])
    right = torch.where(mentions["flipped"], 1 - reached, reached)
    return -torch.log(right.clamp(min=0) + 1e-3).sum()


def _relations(heads: Heads, entities: Arrays, vectors: Tensor) -> Tensor:
    logits = heads.relations(vectors, **entities["inputs"])[0].float()
    wanted = torch.zeros_like(logits).index_put_(tuple(entities["cells"]), entities["chances"])
    real = entities["inputs"]["real"][..., 0]
    others = real[:, :, None] * real[:, None] * (1 - torch.eye(real.shape[1], device=real.device))
    counted = others[..., None] * entities["counted"][:, None, None]
    return F.binary_cross_entropy_with_logits(logits, wanted, counted, reduction="sum")
