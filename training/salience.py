"""Fits the weights of `cg_neo4j.entities.salience`, on the trees that the finished reader gives.

    python -m training.salience DATA

A pronoun is right if it leads to its entity, by way of any other pronouns. This needs no PyTorch.
"""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse

from cg_neo4j.entities import names, salience
from cg_neo4j.entities.classes import PRONOUNS
from cg_neo4j.entities.mending import analysed
from cg_neo4j.entities.occurrences import Occurrence, occurrences
from cg_neo4j.entities.phrases import described
from cg_neo4j.entities.referents import Referent
from cg_neo4j.reader.coreference import Antecedents
from cg_neo4j.text.sentences import split
from training import corpora

#: Chosen by cross-validation on the training passages.
_PENALTY, _TREEBANK_WEIGHT = 3.0, 0.25
_LEAST_COUNT = 8
#: A chain of pronouns is followed so far.
_DEPTH = 5


class Choice(NamedTuple):
    """A pronoun's candidates. Each is right (1), wrong (0), or the pronoun with that `Choice`."""

    features: list[list[str]]
    outcomes: list["float | Choice"]


Example = tuple[Choice, float]


def _read(text: str, spans: list[tuple[int, int]]) -> tuple[list[Occurrence], dict[int, Referent]]:
    analyses = analysed([text[start:end] for start, end in spans])
    mentions = occurrences([(at, each) for (at, _), each in zip(spans, analyses, strict=True)])
    own = [m for m in mentions if m.form == "name" and m.type not in ("time", "quantity")]
    referents = names.joined(own, Antecedents(analyses))
    return mentions, {name.number: each for each in referents for name in each.names}


def asked(record: dict) -> Iterator[Example]:
    """A passage's one labelled pronoun. Where it means neither name, anything else is right."""
    mentions, named = _read(record["text"], split(record["text"]))
    model = salience.Salience(mentions, named)
    verdicts = {
        named[m.number]: name["same"]
        for name in sorted(record["candidates"], key=lambda name: name["same"])
        for m in mentions
        if m.number in named and m.span[0] < name["span"][1] and name["span"][0] < m.span[1]
    }
    is_neither = not any(name["same"] for name in record["candidates"])

    def is_right(mention: Occurrence) -> float:
        name = described(mention) if mention.form == "thing" else mention
        return float(verdicts.get(name and named.get(name.number), is_neither))

    choices: dict[Occurrence, Choice] = {}
    for pronoun in (m for m in mentions if m.form == "pronoun" and salience.is_personal(m)):
        found = list(model.candidates(pronoun))
        outcomes = [choices[m] if m.form == "pronoun" else is_right(m) for m, _ in found]
        features = [*(own for _, own in found), salience.of_nobody(pronoun)]
        choices[pronoun] = Choice(features, [*outcomes, float(is_neither)])
        if pronoun.span[0] == record["pronoun"][0] and (is_neither or any(verdicts.values())):
            yield choices[pronoun], 1.0
            return


def annotated(passage: corpora.Passage) -> Iterator[Example]:
    """Each pronoun of the third person, for which any mention of its entity is right."""
    words = passage.words
    starts = [0, *accumulate(len(word.text) + 1 for word in words)]
    firsts = [starts[at] for at in accumulate(map(len, passage.sentences), initial=0)]
    spans = [(start, end - 1) for start, end in pairwise(firsts)]
    mentions, named = _read(" ".join(word.text for word in words), spans)
    model = salience.Salience(mentions, named)
    entities = {at: w.entity for at, w in zip(starts, words, strict=False) if w.entity >= 0}

    def entity(mention: Occurrence) -> set[int]:
        own = mention.sentence.words[mention.mention.start : mention.mention.end]
        places = [mention.sentence.offset + word.start for word in own]
        return {entities[at] for at in places if at in entities}

    def is_same(one: Occurrence, other: Occurrence) -> bool:
        titled = other.governor if other.word.dependency in ("flat", "nmod:desc") else None
        return bool(entity(one) & (entity(other) or (entity(titled) if titled else set())))

    for pronoun in mentions:
        kind = PRONOUNS.get(pronoun.said) if pronoun.form == "pronoun" else None
        if kind in (None, "speaker") or pronoun.word.dependency == "expl":
            continue
        found = list(model.candidates(pronoun))
        outcomes: list[float | Choice] = [float(is_same(pronoun, m)) for m, _ in found]
        features = [*(own for _, own in found), salience.of_nobody(pronoun)]
        yield (
            Choice(features, [*outcomes, float(not any(outcomes))]),
            _TREEBANK_WEIGHT if salience.is_personal(pronoun) else 1.0,
        )


def _objective(examples: list[Example], columns: dict[str, int]) -> Callable:
    """The negative log-likelihood of some weights, with its gradient."""
    choices = [choice for choice, _ in examples]
    numbers = {id(choice): at for at, choice in enumerate(choices)}
    for choice in choices:
        for each in choice.outcomes:
            if isinstance(each, Choice) and numbers.setdefault(id(each), len(choices)) == len(
                choices
            ):
                choices.append(each)
    rows = [[columns[f] for f in own if f in columns] for each in choices for own in each.features]
    ends = [0, *accumulate(map(len, rows))]
    table = sparse.csr_array(
        (np.ones(ends[-1]), [at for row in rows for at in row], ends), (len(rows), len(columns))
    )
    owner = np.repeat(range(len(choices)), [len(choice.outcomes) for choice in choices])
    outcomes = [each for choice in choices for each in choice.outcomes]
    chained = np.array([isinstance(each, Choice) for each in outcomes])
    leads = np.array([numbers.get(id(each), 0) for each in outcomes])
    direct = np.array([0 if isinstance(each, Choice) else each for each in outcomes])
    shares = np.zeros(len(choices))
    shares[: len(examples)] = [share for _, share in examples]

    def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(table @ weights)
        chances = odds / np.bincount(owner, odds)[owner]
        right = np.zeros(len(choices))
        for _ in range(_DEPTH + 1):
            right = np.bincount(owner, chances * (worth := direct + chained * right[leads]))
        pull = own = shares / (right + 1e-2)
        for _ in range(_DEPTH):
            pull = own + np.bincount(leads, chained * chances * pull[owner], len(choices))
        gradient = table.T @ (pull[owner] * chances * (worth - right[owner]))
        loss = -shares @ np.log(right + 1e-2) + _PENALTY * weights @ weights / 2
        return loss, _PENALTY * weights - gradient

    return objective


def fitted(examples: list[Example]) -> dict[str, float]:
    counts = Counter(f for choice, _ in examples for own in choice.features for f in own)
    columns = {f: at for at, f in enumerate(sorted(f for f in counts if counts[f] >= _LEAST_COUNT))}
    objective, start = _objective(examples, columns), np.zeros(len(columns))
    found = optimize.minimize(
        objective, start, jac=True, method="L-BFGS-B", options={"maxiter": 150}
    )
    return dict(zip(columns, found.x.round(2).tolist(), strict=True))


def remake(data: Path) -> None:
    examples = [e for r in corpora.records(data / "pronouns" / "train.jsonl") for e in asked(r)]
    examples += [e for each in corpora.treebank(data, "gum", "train") for e in annotated(each)]
    salience.WEIGHTS.write_text(json.dumps(fitted(examples), indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    remake(Path(sys.argv[1]))
