"""A network's labels for all that a sheet lacks: words first, then entities, then relations."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn

from cg_neo4j.reader import labels, pairs
from cg_neo4j.reader.mentions import mentions
from training import batches
from training.corpora import UNLABELLED
from training.encoder import Rows
from training.fitting import halved, moved
from training.sheets import NAME, THING, UNIVERSAL, Sheet

#: A meaning is kept as a byte, in steps of this size.
MEANING_STEP = 1 / 24
_PART_WORDS = 6000
#: A mention joins an entity from this chance on. A smaller chance of a relation counts as none.
_LEAST_JOIN, _LEAST_RELATION = 0.45, 0.01


def parts(sheets: Sequence[Sheet]) -> Iterator[list[Sheet]]:
    """As many at a time as a device holds with ease."""
    own, size = [], 0
    for sheet in sheets:
        own.append(sheet)
        size += len(sheet.labels)
        if size >= _PART_WORDS or sheet is sheets[-1]:
            yield own
            own, size = [], 0


@torch.no_grad()
def with_words(network: nn.Module, sheets: Sequence[Sheet]) -> tuple[list[Sheet], Tensor]:
    """The sheets with every word labelled and their mentions found, and the words' vectors."""
    pieces = batches.of_pieces([each for sheet in sheets for each in network.windows(sheet)])
    words = moved(batches.of_words(sheets))
    rows, given = Rows.of(words), words["labels"]
    with halved():
        vectors, meanings = network(moved(pieces))
        tags, names, arcs, roles = network.heads.scored(vectors, rows)
        guessed = [each.argmax(1) for each in (*tags, names, arcs)]
        guessed.append(network.heads.labelled(roles, guessed[-1], rows).argmax(1))
    table = torch.where(given == UNLABELLED, torch.stack([*guessed, given[:, -1]], 1), given)
    names = torch.where(
        given[:, NAME, None] == UNLABELLED, names.float().softmax(1), words["names"]
    )
    meanings = (meanings.float() / MEANING_STEP).round().clamp(-127, 127)
    cuts = np.cumsum([len(sheet.labels) for sheet in sheets])[:-1]
    columns = [
        np.split(e.cpu().numpy(), cuts) for e in (table.short(), names.half(), meanings.char())
    ]
    return list(map(_located, sheets, *columns)), vectors


def _located(sheet: Sheet, table: np.ndarray, names: np.ndarray, meanings: np.ndarray) -> Sheet:
    found = []
    for own in sheet.split(table):
        universal, named, things = own[:, [UNIVERSAL, NAME, THING]].T.tolist()
        found.append(mentions([labels.UNIVERSAL_TAGS[tag] for tag in universal], named, things))
    places = pairs.places(list(zip(sheet.sentences, found, strict=True)))
    known = {"places": places, "entities": sheet.given(places)}
    return replace(sheet, labels=table, names=names, meanings=meanings, **known)


@torch.no_grad()
def completed(network: nn.Module, sheets: Sequence[Sheet]) -> list[Sheet]:
    """What the data labels stays. `network` has `windows`, `heads` and `anaphors`."""
    sheets, vectors = with_words(network, sheets)
    if not (inputs := batches.of_mentions(sheets).get("inputs")):
        return sheets
    with halved():
        scores = network.heads.antecedents(vectors, **moved(inputs))
    chances, first = scores.float().softmax(1)[:, 1:].cpu().numpy(), 0
    for sheet in sheets:
        own = slice(first, first + len(sheet.entities))
        sheet.entities = _joined(sheet, inputs["candidates"][own] - first, chances[own])
        first = own.stop
        if sheet.corpus != "articles":
            sheet.relations = np.zeros((0, 4), np.float32)
    _relate(network, sheets, vectors)
    return [replace(s, corpus="written") if s.corpus == "single" else s for s in sheets]


def _joined(sheet: Sheet, candidates: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """Each mention takes the entity that most of its antecedents' chance goes to, or a new one."""
    entities, forms, spelled = sheet.entities.copy(), sheet.places.forms, {}
    fresh = entities.max(initial=0) + 1
    for at, spelling in enumerate(sheet.places.spellings[:, 0].tolist()):
        if entities[at] == UNLABELLED:
            offered = entities[candidates[at]]
            votes = np.bincount(offered.clip(0), chances[at] * (offered != UNLABELLED))
            entities[at] = votes.argmax() if votes.max() > _LEAST_JOIN else fresh + at
            if forms[at] == pairs.NAME:
                entities[at] = spelled.setdefault(spelling, entities[at])
    ahead = chances * (candidates > np.arange(len(entities))[:, None])
    for at in np.flatnonzero((ahead.sum(axis=1) > 0.5) & (entities >= fresh)):
        entities[entities == fresh + at] = entities[candidates[at, ahead[at].argmax()]]
    return entities


def _relate(network: nn.Module, sheets: Sequence[Sheet], vectors: Tensor) -> None:
    count = len(network.heads.properties)
    if not (found := batches.of_entities(sheets, count, anaphors=network.anaphors)):
        return
    with halved():
        chances = network.heads.relations(vectors, **moved(found["inputs"]))[0].float().sigmoid()
    likely = chances > _LEAST_RELATION
    cells, chances = likely.nonzero().cpu().numpy(), chances[likely].cpu().numpy()
    for table, (at, entities) in enumerate(found["numbers"]):
        if sheets[at].corpus != "articles":
            tables, a, b, properties = cells.T
            own = (tables == table) & (a != b) & (np.maximum(a, b) < len(entities))
            ends = np.take(entities, [a[own], b[own]])
            sheets[at].relations = np.array([*ends, properties[own], chances[own]], np.float32).T
