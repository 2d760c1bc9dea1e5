"""Fits the confidence of statements and of edges, and shows its calibration on news.

    python -m training.confidence DATA [--unjudged]

It learns from our own pages in training/pages, and from the first documents of the training parts
of relations/ and mentions/. The news articles in even places only test it. verdicts.txt has a
digest and a verdict for each statement and edge, and --unjudged prints those that it lacks.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from cg_neo4j.agent.agent import Agent
from cg_neo4j.agent.controller import Example, Proposal
from cg_neo4j.agent.learner import Learner
from cg_neo4j.entities.mending import analysed
from cg_neo4j.entities.resolving import resolve
from cg_neo4j.extraction import confidence
from cg_neo4j.extraction.evidence import Clues, Features
from cg_neo4j.extraction.frames import framed
from cg_neo4j.extraction.references import References
from cg_neo4j.extraction.register import Register
from cg_neo4j.extraction.statements import described
from cg_neo4j.formats import examples, files
from cg_neo4j.graph import WordGraph
from cg_neo4j.graph.readings import Reading
from cg_neo4j.reader import Analysis
from cg_neo4j.reader.analysis import WIDTH, Floats
from cg_neo4j.text.cleaning import cleaned
from cg_neo4j.text.sentences import split
from cg_neo4j.text.tokens import digest
from training.corpora import records

VERDICTS, PAGES = Path(__file__).with_name("verdicts.txt"), Path(__file__).with_name("pages")
#: The documents that were judged. Those of mentions/ are papers, news reports and textbooks.
ARTICLES, NEWS = 45, slice(38, 58)
GENRES = (1, 8, 11, 58, 59, 60, 63, 65, 69, 73, 75, 88, 95)
#: The statements of one sentence in so many were judged.
STRIDE = 4
#: The inverse strength of the penalty, and the scales that loosen or tighten it for doubts, for
#: vectors and for what the kinds do not share. All were chosen by cross-validation over documents.
LOOSENESS, DOUBT_SCALE, VECTOR_SCALE, OWN_SCALE = 0.02, 3.0, 0.4, 0.7
#: A feature that fewer examples have is left out.
LEAST_SEEN, BINS = 6, 4

Parsed = list[tuple[int, WordGraph, Analysis]]
Weights = dict[str, dict[str, Any]]


class Case(NamedTuple):
    """A "statement" or an "edge", as a judge is `shown` it."""

    kind: str
    key: str
    sentence: str
    shown: str
    features: Features
    vectors: Floats
    length: int


def texts(data: Path, part: str) -> list[str]:
    if part == "pages":
        return [path.read_text("utf-8") for path in sorted(PAGES.glob("*.txt"))]
    if part == "news":
        paths = sorted((data / "prose" / "news").iterdir())[1::2][NEWS]
        return [cleaned(files.read_text(path)) for path in paths]
    found = [record["text"] for record in records(data / part / "train.jsonl")]
    return found[:ARTICLES] if part == "relations" else [found[at] for at in GENRES]


def parsed(agent: Agent, text: str) -> Parsed:
    spans = split(text)
    proposals = agent.parse_all([text[start:end] for start, end in spans])
    good = [
        (s[0], p.graph) for s, p in zip(spans, proposals, strict=True) if isinstance(p, Proposal)
    ]
    analyses = analysed([graph.text for _, graph in good])
    return [(*each, analysis) for each, analysis in zip(good, analyses, strict=True)]


def cases(text: str, sentences: Parsed) -> Iterator[Case]:
    """A document's edges, however unsure, and some of its statements."""
    found = [described(graph, analysis) for _, graph, analysis in sentences]
    readings = [
        (offset, Reading(graph.graph(), 1.0, tuple(each.statement for each in own)))
        for (offset, graph, _), own in zip(sentences, found, strict=True)
    ]
    readings = framed(text, readings, [analysis for *_, analysis in sentences])
    resolution = resolve([(offset, analysis) for offset, _, analysis in sentences])
    register = Register(resolution, readings)
    references = References(resolution, register)
    for number, ((offset, reading), own) in enumerate(zip(readings, found, strict=True)):
        said, exchanged = reading.text, register.exchanged(offset, reading).statements
        vectors = sentences[number][2].vectors
        for (raw, clues, of_pairs), whole in zip(own, exchanged, strict=True):
            if number % STRIDE == 1:
                flags = " (negated)" * raw.negated + " (hedged)" * raw.hedged
                shown = f"{raw.subject} | {raw.predicate} | {raw.object}{flags}"
                yield _case("statement", said, shown, shown, clues, vectors)
            for subject, pair, target in whole.facts:
                a, b = (register.entities[end.entity or 0].name for end in (subject, target))
                edge, limits = f"({a}) {pair.verb} ({b})", [*pair[3:6], *pair.qualifiers]
                known = of_pairs[whole.pairs.index(pair)]
                assert known
                known.features.update(references.features(offset, raw, pair))
                shown = f"{edge} {'; '.join(filter(None, limits))}"
                yield _case("edge", said, edge, shown, known, vectors)


def _case(kind: str, said: str, name: str, shown: str, clues: Clues, vectors: Floats) -> Case:
    own = np.vstack([vectors[list(clues.words)], vectors.mean(axis=0)])
    return Case(kind, digest(said, name)[:12], said, shown, clues.features, own, len(vectors))


def fitted(judged: Sequence[tuple[Case, bool]]) -> Weights:
    """The two kinds share a weight for each input, and each learns how it differs."""
    seen = Counter(name for case, _ in judged for name, value in case.features.items() if value)
    names = sorted(name for name, count in seen.items() if count >= LEAST_SEEN)
    rows = np.array(
        [[*(c.features.get(name, 0) for name in names), *c.vectors.flat] for c, _ in judged]
    )
    scales = [DOUBT_SCALE if "doubt" in name else 1.0 for name in names]
    scales += [VECTOR_SCALE] * (rows.shape[1] - len(names))
    means = rows.mean(axis=0)
    rows = ((rows - means) * scales).astype(np.float32)
    kinds = [np.array([[case.kind == kind] for case, _ in judged]) for kind in confidence.KINDS]
    inputs = np.hstack([rows, *(rows * own * OWN_SCALE for own in kinds), *kinds])
    model = LogisticRegression(C=LOOSENESS).fit(inputs, [right for _, right in judged])
    shared, *own = model.coef_[0, : -len(kinds)].reshape(1 + len(kinds), -1)
    weights: Weights = {}
    for kind, extra, bias in zip(confidence.KINDS, own, model.coef_[0, -len(kinds) :], strict=True):
        sums = (shared + extra * OWN_SCALE) * scales
        used = {name for case, _ in judged if case.kind == kind for name in case.features}
        named = {name: round(float(w), 3) for name, w in zip(names, sums, strict=False)}
        named["bias"] = round(float(model.intercept_[0] + bias - sums @ means), 3)
        vectors = np.rint(sums[len(names) :] / confidence.UNIT).astype(int).reshape(-1, WIDTH)
        named = {name: weight for name, weight in named.items() if name in used}
        weights[kind] = {"features": named, "vectors": vectors.tolist()}
    return weights


def chance(weights: Weights, case: Case) -> float:
    own = weights[case.kind]
    logit = sum(own["features"].get(name, 0) * value for name, value in case.features.items())
    logit += (case.vectors * own["vectors"]).sum() * confidence.UNIT
    return float(1 / (1 + np.exp(-logit)))


def report(kind: str, weights: Weights, news: Sequence[tuple[Case, bool]]) -> None:
    ranked = sorted((chance(weights, c), right, c.length) for c, right in news if c.kind == kind)
    chances, rights, _ = zip(*ranked, strict=True)
    print(f"{len(ranked)} news {kind}s: area under ROC {roc_auc_score(rights, chances):.2f}")
    for own in np.array_split(ranked, BINS):
        print("  confidence {:.2f}, right {:.2f}".format(*own.mean(axis=0)))
    if kind == "edge":
        kept = [right for own, right, length in ranked if own >= confidence.least(length)]
        print(f"  {fmean(rights):.0%} are right; of the {len(kept)} kept, {fmean(kept):.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--unjudged", action="store_true")
    parser.add_argument("--dry-run", action="store_true", help="only print the figures")
    options = parser.parse_args()
    starter = [Example(WordGraph.of(graph), starter=True) for graph in examples.starter().graphs]
    agent = Agent(Learner.fit(starter))
    verdicts = dict(map(str.split, VERDICTS.read_text("utf-8").splitlines()[1:]))
    taught: list[tuple[Case, bool]] = []
    news: list[tuple[Case, bool]] = []
    for part in ("pages", "relations", "mentions", "news"):
        for text in texts(options.data, part):
            for case in cases(text, parsed(agent, text)):
                if case.key in verdicts:
                    (news if part == "news" else taught).append((case, verdicts[case.key] == "1"))
                elif options.unjudged:
                    print(f"{case.key} {case.sentence}\n    {case.shown}")
    if options.unjudged:
        return
    weights = fitted(taught)
    if not options.dry_run:
        confidence.WEIGHTS.write_text(json.dumps(weights, separators=(",", ":")) + "\n", "utf-8")
    print("fitted to", dict(Counter(case.kind for case, _ in taught)))
    for kind in weights:
        report(kind, weights, news)


if __name__ == "__main__":
    main()
