"""Many sheets as the arrays of one step. Words are laid end to end, with no padding."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from cg_neo4j.reader import pairs
from cg_neo4j.reader.words import Pieces
from training.corpora import UNLABELLED
from training.sheets import Sheet

Arrays = dict[str, Any]

_CANDIDATES = pairs.BEFORE + pairs.AFTER
#: Every sheet of a step is padded to the one with most entities, and the cost is their cube.
_MOST_ENTITIES = 34


def _rows(sizes: Sequence[int]) -> Arrays:
    real = np.arange(max(sizes)) < np.array(sizes)[:, None]
    return {"places": np.flatnonzero(real), "real": real}


def _offsets(sizes: Sequence[int]) -> np.ndarray:
    return np.cumsum([0, *sizes])[:-1]


def of_pieces(windows: Sequence[Pieces]) -> Arrays:
    """`ends` has each word's first piece and its last."""
    sizes = [len(each.ids) for each in windows]
    ends = [np.add([w.first, w.last], at) for w, at in zip(windows, _offsets(sizes), strict=True)]
    return _rows(sizes) | {
        "ids": np.array([piece for each in windows for piece in each.ids]),
        "shapes": np.array([shape for each in windows for shape in each.shapes]),
        "ends": np.concatenate(ends, axis=1),
    }


def of_words(sheets: Sequence[Sheet]) -> Arrays:
    """`order` and `counts` lay the words out as a recurrent layer takes them."""
    sizes = np.array([size for sheet in sheets for size in sheet.sizes])
    longest = np.argsort(-sizes, kind="stable")
    steps = np.arange(sizes.max())[:, None]
    going = steps < sizes[longest]
    found = _rows(sizes) | {
        "order": (_offsets(sizes)[longest] + steps)[going],
        "counts": going.sum(axis=1).tolist(),
    }
    for name in ("labels", "names", "meanings"):
        if getattr(sheets[0], name) is not None:
            found[name] = np.concatenate([getattr(sheet, name) for sheet in sheets])
    return found


def _located(sheets: Sequence[Sheet]) -> list[tuple[Sheet, int, int]]:
    """The sheets that have mentions, each with the number of its first word and first mention."""
    counts = [len(sheet.places.starts) if sheet.places else 0 for sheet in sheets]
    firsts = zip(sheets, _offsets([len(s.labels) for s in sheets]), _offsets(counts), strict=True)
    return [each for each, count in zip(firsts, counts, strict=True) if count]


def of_mentions(sheets: Sequence[Sheet]) -> Arrays:
    """The `inputs` of the head for antecedents, and which choices are `counted` and `right`.

    Where a pronoun is `asked`, its chain should end at a mention of some `worth`, or at none of
    them if the passage has no right name and it is `flipped`.
    """
    parts, asked, flipped = [], [], []
    for sheet, word, mention in _located(sheets):
        own = pairs.antecedent_inputs(sheet.places)
        for name in ("candidates", "allowed", "features"):
            lacking = _CANDIDATES - own[name].shape[1]
            own[name] = np.pad(own[name], [(0, 0), (0, lacking), (0, 0)][: own[name].ndim])
        verdicts = _verdicts(sheet, own["candidates"], own["allowed"] > 0)
        verdicts["worth"] = np.zeros(len(own["starts"]), bool)
        if sheet.asked in own["starts"].tolist():
            sums = np.cumsum([0, *sheet.leans])
            leans, has_name = sums[own["ends"]] - sums[own["starts"]], sheet.leans.max() > 0
            verdicts["worth"] = leans > 0 if has_name else leans < 0
            asked.append(mention + own["starts"].tolist().index(sheet.asked))
            flipped.append(not has_name)
        moved = {name: own[name] + word for name in ("starts", "ends")}
        parts.append((own | moved | {"candidates": own["candidates"] + mention}, verdicts))
    if not parts:
        return {}
    inputs, verdicts = (
        {name: np.concatenate([each[name] for each in column]) for name in column[0]}
        for column in zip(*parts, strict=True)
    )
    inputs = {name: each.astype(np.int32) for name, each in inputs.items()}
    inputs["features"] = inputs["features"].astype(np.uint8)
    labelled = {"asked": np.array(asked, np.int64), "flipped": np.array(flipped, bool)}
    return verdicts | labelled | {"inputs": inputs}


def _verdicts(sheet: Sheet, candidates: np.ndarray, allowed: np.ndarray) -> Arrays:
    """Any mention of the same entity is right, but a pronoun should prefer a name to a noun."""
    entities, forms = sheet.entities, sheet.places.forms
    known = entities != UNLABELLED
    counted = allowed & known[candidates] & known[:, None]
    same = counted & (entities[candidates] == entities[:, None])
    nouns = same & (forms[candidates] == pairs.THING) & (forms == pairs.PRONOUN)[:, None]
    is_named = (same & (forms[candidates] == pairs.NAME)).any(axis=1, keepdims=True)
    return {
        "counted": np.column_stack([np.ones_like(known), counted]),
        "right": np.column_stack([~same.any(axis=1), same & ~(nouns & is_named)]),
        "pronouns": forms == pairs.PRONOUN,
    }


def of_entities(sheets: Sequence[Sheet], properties: int, *, anaphors: bool) -> Arrays:
    """The `inputs` of the head for relations, and the `chances` that it should give at `cells`.

    `numbers` has each table's sheet and entities, and `counted` its properties that are labelled.
    """
    parts, numbers, cells, counted, located = [], [], [], [], _located(sheets)
    for sheet, word, mention in located:
        if sheet.relations is None:
            continue
        groups = dict(list(sheet.groups(anaphors=anaphors).items())[:_MOST_ENTITIES])
        if len(groups) < 2:
            continue
        own = pairs.relation_inputs(sheet.places, list(groups.values()))
        moved = {name: own[name] + mention for name in ("members", "subjects", "objects")}
        moved |= {name: own[name] + word for name in ("after", "until")}
        row = {entity: at for at, entity in enumerate(groups)}
        cells += [
            (len(parts), row[a], row[b], *rest)
            for a, b, *rest in sheet.relations.tolist()
            if a in row and b in row
        ]
        # A single sentence is labelled for its one property, in either direction.
        given = np.isin(np.arange(properties), sheet.relations[:, 2])
        counted.append(given | (sheet.corpus != "single"))
        numbers.append((sheet, list(groups)))
        parts.append(moved | {"real": own["real"], "features": own["features"]})
    if not parts:
        return {}
    inputs = {name: _stacked([each[name] for each in parts]) for name in parts[0]}
    inputs["features"] = inputs["features"].astype(np.uint8)
    for name in ("starts", "ends"):
        inputs[name] = np.concatenate([getattr(s.places, name) + word for s, word, _ in located])
    inputs["sorts"] = np.concatenate([sheet.places.sorts for sheet, _, _ in located])
    table = np.array(cells, np.float32).reshape(-1, 5)
    place = {id(sheet): at for at, sheet in enumerate(sheets)}
    return {
        "inputs": inputs,
        "cells": table[:, :4].T.astype(np.int64),
        "chances": table[:, 4].copy(),
        "counted": np.array(counted),
        "numbers": [(place[id(sheet)], own) for sheet, own in numbers],
    }


def _stacked(tables: Sequence[np.ndarray]) -> np.ndarray:
    found = np.zeros((len(tables), *np.max([each.shape for each in tables], axis=0)), np.int32)
    for row, each in zip(found, tables, strict=True):
        row[tuple(map(slice, each.shape))] = each
    return found


def whole(
    sheets: Sequence[Sheet],
    windows: Callable[[Sheet], Iterable[Pieces]],
    properties: int,
    *,
    anaphors: bool,
) -> Arrays:
    """All that a step of training needs. `windows` cuts a sheet as the encoder reads it."""
    return {
        "size": sum(len(sheet.labels) for sheet in sheets),
        "pieces": of_pieces([each for sheet in sheets for each in windows(sheet)]),
        "words": of_words(sheets),
        "mentions": of_mentions(sheets),
        "entities": of_entities(sheets, properties, anaphors=anaphors),
    }
