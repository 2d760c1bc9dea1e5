"""Fits the link ranker, and writes cg_neo4j/linking/ranker.json.

    python -m training.links DATA HOME [--unjudged]

HOME is a memory that has DATA/dbpedia as its base. The ranker learns from mentions/train.jsonl
(GUM, CC BY 4.0) and the even lines of links/ (LC-QuAD and QALD-9), with the slice and with small
bases cut from it. That data says nothing of common nouns, classes, properties and obscure names,
so link_verdicts.txt has verdicts on a sample of those, and --unjudged prints what it lacks of the
sample. It also has verdicts on the names in other prose of which an earlier ranker was unsure.
link_passages.txt has prose with many short names, and link_bases.toml texts about small bases. All
three are model-labelled. No PyTorch is needed.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from itertools import compress, groupby
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from cg_neo4j import Memory
from cg_neo4j.linking import ranker
from cg_neo4j.linking.candidates import options_of
from cg_neo4j.linking.catalog import Catalog
from cg_neo4j.linking.features import FEATURES, described
from cg_neo4j.linking.lines import Utterance, alone, lines_of
from cg_neo4j.linking.mentions import Option
from cg_neo4j.linking.ranker import Contests, Floats, Ranker
from cg_neo4j.text.sentences import split
from training import link_lessons as lessons
from training.corpora import records
from training.link_lessons import Lesson

#: Chosen by cross-validation on the training data. Few steps hold the weights back too.
UNITS, DECAY, STEPS = 24, 12.0, 100
#: One network's weights depend on where they started, so the scores of several are averaged.
NETWORKS = 10
#: The few texts about small bases are all that shows what users of those need.
OWN_WEIGHT = 6.0
#: Our own passages name famous things more often than most prose does.
PASSAGE_WEIGHT = 0.5
#: Of the questions, every so-manieth is also seen in lower case.
UNCASED = 3
#: The share of the phrases without a label that is judged, by what their first option is. A
#: property is `held` if something that its sentence of prose names has it: such ones are rare.
SAMPLED = {"name": 0.3, "thing": 0.05, "class": 0.06, "property": 0.03, "held": 0.7, "inner": 0.5}


class Table(NamedTuple):
    """The labelled options of a lesson, by line, with their features, labels and weights."""

    options: list[list[Option]]
    rows: Floats
    right: Floats
    weights: Floats


def looked_up(catalog: Catalog, documents: Sequence[Sequence[Utterance]]) -> list[Lesson]:
    options = options_of(catalog, documents)
    profiles = catalog.profiles({o.entry.iri for some in options for own in some for o in own})
    return [Lesson(*pair, (), profiles) for pair in zip(documents, options, strict=True)]


def prose(catalog: Catalog, gold: Sequence[dict]) -> Iterator[Lesson]:
    spans = [list(split(record["text"])) for record in gold]
    documents = [
        lines_of([record["text"][start:end] for start, end in own])
        for record, own in zip(gold, spans, strict=True)
    ]
    for lesson, record, own in zip(looked_up(catalog, documents), gold, spans, strict=True):
        parts = zip(lesson.lines, lesson.options, own, strict=True)
        labels = [lessons.of_prose(p, o, start, record["mentions"]) for p, o, (start, _) in parts]
        yield lesson._replace(labels=labels)


def marked(catalog: Catalog) -> Iterator[dict]:
    """Our own passages as GUM's records, each name with the title that the base has for it."""
    for text, marks in lessons.passages():
        known = catalog.profiles({iri for iris in marks.values() for iri in iris})
        found = {at: max(iris, key=lambda iri: any(known[iri])) for at, iris in marks.items()}
        yield {"text": text, "mentions": [{"span": at, "iri": iri} for at, iri in found.items()]}


def unmarked(catalog: Catalog, data: Path) -> Iterator[Lesson]:
    """Prose that has no links of its own, so that only the verdicts label it."""
    documents = [lines_of([text[a:b] for a, b in split(text)]) for text in lessons.texts(data)]
    for lesson in looked_up(catalog, documents):
        yield lesson._replace(labels=[[None] * len(own) for own in lesson.options])


def questions(catalog: Catalog, gold: Sequence[dict]) -> Iterator[Lesson]:
    found = looked_up(catalog, [[alone(record["text"], True)] for record in gold])
    for lesson, record in zip(found, gold, strict=True):
        yield lesson._replace(labels=[lessons.of_query(lesson.options[0], record["links"])])


def own_bases() -> Iterator[Lesson]:
    for catalog, texts in lessons.own_bases():
        for text, marks in texts:
            spans = list(split(text))
            sentences = [text[start:end] for start, end in spans]
            [lesson] = looked_up(catalog, [lines_of(sentences) if spans[1:] else [alone(text)]])
            parts = zip(lesson.lines, lesson.options, spans, strict=True)
            yield lesson._replace(
                labels=[lessons.of_marks(p, o, at, marks) for p, o, (at, _) in parts]
            )


def judged(lesson: Lesson, verdicts: dict[str, str]) -> Lesson:
    parts = zip(lesson.lines, lesson.options, lesson.labels, strict=True)
    return lesson._replace(labels=[lessons.judged(*part, verdicts) for part in parts])


def show_unjudged(lesson: Lesson, verdicts: dict[str, str]) -> None:
    for line, options, labels in zip(*lesson[:3], strict=True):
        named = [o.entry.iri for o in options if o.span in line.proper and o.match.exact]
        held = {iri for each in named if not line.query for iri in lesson.profiles[each].outgoing}
        own = [
            (lessons.verdict_key(line, o), o)
            for o in compress(options, (x is None for x in labels))
        ]
        for key, pairs in groupby(sorted(own, key=lambda pair: pair[0]), lambda pair: pair[0]):
            some = [option for _, option in pairs]
            kind = "name" if some[0].span in line.proper else some[0].entry.kind
            kind = "inner" if some[0].inner else kind
            kind = "held" if any(option.entry.iri in held for option in some) else kind
            if key not in verdicts and int(key, 16) / 16 ** len(key) < SAMPLED[kind]:
                text, (start, end) = line.text, line.offsets(some[0].span)
                shown = (
                    f"{text[max(start - 45, 0) : start]}[{text[start:end]}]{text[end : end + 25]}"
                )
                print(key, shown, ">", *(option.entry.iri.rpartition("/")[2] for option in some))


def table(lesson: Lesson, weight: float = 1) -> Table:
    labels = [label for own in lesson.labels for label in own]
    known = np.array([label is not None for label in labels], bool)
    rows = np.array(list(described(lesson.lines, lesson.options, lesson.profiles)), float)
    options = [
        [option for option, label in zip(*own, strict=True) if label is not None]
        for own in zip(lesson.options, lesson.labels, strict=True)
    ]
    right, weights = np.array(list(map(bool, labels)), float), np.array(lessons.weights(lesson))
    return Table(
        options, rows.reshape(-1, len(FEATURES))[known], right[known], weight * weights[known]
    )


def fit(tables: Sequence[Table]) -> Ranker:
    """The most likely weights, under a normal prior."""
    contests = Contests([own for each in tables for own in each.options])
    rows, right, each_weight = (np.concatenate([each[at] for each in tables]) for at in (1, 2, 3))
    group_weight = np.full(contests.group.max() + 1, np.inf)
    np.minimum.at(group_weight, contests.group, each_weight)
    weight = group_weight[contests.group]
    # A rare flag is not blown up to the spread of a common one, so that the prior holds it back.
    mean, spread = rows.mean(0), np.maximum(rows.std(0), 0.5)
    inputs = np.c_[(rows - mean) / spread, np.ones(len(rows))].astype(np.float32)

    def parts(flat: Floats) -> tuple[Floats, Floats]:
        return flat[:-UNITS].reshape(-1, 1 + UNITS), flat[-UNITS:]

    def loss(flat: Floats) -> tuple[float, Floats]:
        first, output = parts(flat.astype(np.float32))
        sums = inputs @ first
        units = np.tanh(sums[:, 1:])
        scores = (sums[:, 0] + units @ output).astype(float)
        chances, totals = contests.chances(scores)
        error = (weight * (chances - right)).astype(np.float32)
        slopes = np.c_[error, error[:, None] * output * (1 - units**2)]
        gradient = np.r_[(inputs.T @ slopes).ravel(), error @ units]
        value = group_weight @ totals - (weight * right) @ scores
        return value + DECAY * flat @ flat / 2, gradient + DECAY * flat

    size = inputs.shape[1] * (1 + UNITS) + UNITS
    found = [
        parts(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": STEPS}).x)
        for start in np.random.default_rng(0).normal(0, 0.1, (NETWORKS, size))
    ]
    direct = np.mean([first[:, 0] for first, _ in found], axis=0)
    first = np.column_stack([direct, *(first[:, 1:] for first, _ in found)])
    output = np.concatenate([output for _, output in found]) / NETWORKS
    scaled = first[:-1] / spread[:, None]
    biases = first[-1] - mean @ scaled
    low, high = rows.min(0), rows.max(0)
    return Ranker(low, high, scaled[:, 0], scaled[:, 1:], biases[1:], output, biases[0])


def save(fitted: Ranker) -> None:
    def plain(values: Floats) -> str:
        return json.dumps(np.round(values, 3).tolist(), separators=(",", ":"))

    rows = np.c_[fitted.low, fitted.high, fitted.direct, fitted.hidden]
    features = ",\n".join(f'  "{n}": {plain(row)}' for n, row in zip(FEATURES, rows, strict=True))
    rest = "".join(f',\n "{n}": {plain(getattr(fitted, n))}' for n in ("biases", "output", "bias"))
    ranker.WEIGHTS.write_text(f'{{"features": {{\n{features}\n }}{rest}\n}}\n', encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("home", type=Path)
    parser.add_argument("--unjudged", action="store_true")
    options = parser.parse_args()
    asked = [r for path in sorted((options.data / "links").iterdir()) for r in records(path)[1::2]]
    # `ask` is scored on some of the same questions.
    scored = {record["text"] for record in records(options.data / "answers" / "lcquad.jsonl")[::2]}
    asked = [record for record in asked if record["text"] not in scored]
    asked += [record | {"text": record["text"].lower()} for record in asked[::UNCASED]]
    with Memory(options.home) as memory:
        catalog = memory.kb.catalog()
        assert catalog, "load DATA/dbpedia first"
        gold = records(options.data / "mentions" / "train.jsonl")
        verdicts = lessons.verdicts()
        given = [judged(x, verdicts) for x in (*prose(catalog, gold), *questions(catalog, asked))]
        further = [judged(x, verdicts) for x in unmarked(catalog, options.data)]
        passages = list(prose(catalog, list(marked(catalog))))
    if options.unjudged:
        for lesson in given:
            show_unjudged(lesson, verdicts)
        return
    random = Random(0)
    small = [lessons.shrunk(lesson, random) for lesson in given]
    tables = [table(lesson) for lesson in (*given, *further, *small)]
    tables += [table(lesson, OWN_WEIGHT) for lesson in own_bases()]
    tables += [table(lesson, PASSAGE_WEIGHT) for lesson in passages]
    save(fit(tables))
    print(f"fitted to {sum(len(each.rows) for each in tables):,} options")


if __name__ == "__main__":
    main()
