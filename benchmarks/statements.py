"""The accuracy of statements and facts, with the starter alone. No server is needed.

    python benchmarks/statements.py DATA [FIGURE]... [--unjudged]

The scorer is DATA/../tools/score.py. `facts` counts the verdicts in judged/facts.txt, and
--unjudged prints the edges of the sample that have none yet. `pages` scores each folder
judged/*-pages, and --unjudged prints each fact of its facts.jsonl with the edges that match it.
"""

import json
import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from scoring import chosen, reference

from cg_neo4j.agent import controllers, reader
from cg_neo4j.agent.agent import Agent
from cg_neo4j.agent.controller import Example
from cg_neo4j.entities.keys import term_key
from cg_neo4j.extraction.documents import gather
from cg_neo4j.extraction.statements import derive
from cg_neo4j.formats import examples, files, notation, records
from cg_neo4j.graph import WordGraph
from cg_neo4j.graph.entities import DocumentReading, Entity
from cg_neo4j.graph.readings import Pair
from cg_neo4j.text.cleaning import cleaned
from cg_neo4j.text.sentences import split
from cg_neo4j.text.tokens import digest

JUDGED = Path(__file__).with_name("judged")
SAMPLED_FACTS, STUDIED_ARTICLES, TAUGHT_GRAPHS = 200, 40, 5
#: The articles that this seed picks were studied, so the sample is drawn from the others.
STUDIED = 1
LIMITS = ("time", "place", "amount", "qualifiers")


@cache
def agent(controller: str = "default", *lines: str) -> Agent:
    taught = [Example(WordGraph.of(graph), starter=True) for graph in examples.starter().graphs]
    taught += [Example(WordGraph.of(notation.loads(line))) for line in lines]
    return Agent(controllers.fit(controller, taught))


def lines_of(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def edges(text: str) -> Iterator[tuple[str, Entity, Pair, Entity]]:
    """A document's facts, each with its sentence."""
    spans = split(text)
    readings = reader.read(agent(), [text[start:end] for start, end in spans])
    placed = [(start, reading) for (start, _), reading in zip(spans, readings, strict=True)]
    whole: DocumentReading = gather(text, placed)
    for _, reading in whole.sentences:
        for subject, pair, target in (fact for each in reading.statements for fact in each.facts):
            yield reading.text, whole.entities[subject.entity], pair, whole.entities[target.entity]


def carb(data: Path, _: bool) -> None:
    gold = lines_of(data / "statements" / "carb-dev.jsonl")
    score = reference(data)
    for controller in ("default", "fast", "random"):
        readings = reader.read(agent(controller), [record["text"] for record in gold])
        found = list(map(records.of_reading, readings))
        for name, first in ("odd", 0), ("even", 1):
            print(controller, name, score("statements", gold[first::2], found[first::2]))


def shown(subject: Entity, pair: Pair, target: Entity) -> str:
    limits = {name: own for name in LIMITS if (own := getattr(pair, name))}
    return f"({subject.name}) -[{pair.verb}]-> ({target.name}) {limits or ''}".strip()


def facts(data: Path, unjudged: bool) -> None:
    """Edges drawn at random from the news articles in odd places, on which no rule was written."""
    articles = sorted((data / "prose" / "news").iterdir())[::2]
    found, words = {}, 0
    studied = random.Random(STUDIED).sample(articles, STUDIED_ARTICLES)
    for path in (each for each in articles if each not in studied):
        text = cleaned(files.read_text(path))
        words += len(text.split())
        for sentence, *edge in edges(text):
            found[digest(sentence, shown(*edge))] = f"{shown(*edge)}\n    {path.name}: {sentence}"
    # A digest is as good as a lottery ticket, and keeps its place when other edges change.
    sample = sorted(found)[:SAMPLED_FACTS]
    verdicts = dict(map(str.split, (JUDGED / "facts.txt").read_text("utf-8").splitlines()[1:]))
    if unjudged:
        print(*(f"{key} {found[key]}" for key in sample if key not in verdicts), sep="\n")
    judged = [verdicts[key] == "1" for key in sample if key in verdicts]
    print(f"facts: {sum(judged)} of {len(judged)} judged edges are right;", end=" ")
    print(f"{len(found)} edges in all, {1000 * len(found) / words:.1f} in 1,000 words")


def pages(_: Path, unjudged: bool) -> None:
    """Plain facts that were listed before parsing, and are an edge between their two things."""

    def is_named(entity: Entity, names: Sequence[str]) -> bool:
        """The node is one of the phrases, or the same noun with more or fewer modifiers."""
        own = set(term_key(entity.name).split())
        return any(
            own == other or (entity.head in other and (own <= other or other <= own))
            for other in (set(term_key(name).split()) for name in names)
        )

    for listing in sorted(JUDGED.glob("*-pages/facts.jsonl")):
        wanted, found = lines_of(listing), []
        for page in sorted({fact["page"] for fact in wanted}):
            own = list(edges(listing.with_name(page).read_text("utf-8")))
            for fact in (fact for fact in wanted if fact["page"] == page):
                joined = [
                    shown(a, pair, b)
                    for _, a, pair, b in own
                    for first, second in ((a, b), (b, a))
                    if is_named(first, fact["subject"]) and is_named(second, fact["object"])
                ]
                found.append(bool(joined))
                if unjudged:
                    listed = fact["subject"][0], fact["relation"], fact["object"][0]
                    print(page, *listed, joined, sep=" | ")
        print(f"{listing.parent.name}: {sum(found)} of {len(found)} facts are edges")


def teaching(_: Path, __: bool) -> None:
    """For each construction, five corrected graphs are taught, and the other sentences parsed."""

    def is_right(own: Agent, line: str) -> bool:
        text, subject, verb = line.split(" | ")
        found = derive(own.parse(text).graph)
        return [each.subject for each in found if verb in each.predicate.split()] == [subject]

    for block in (JUDGED / "constructions.txt").read_text("utf-8").split("\n\n")[1:]:
        title, *lines = block.strip().splitlines()
        taught, new = agent("default", *lines[:TAUGHT_GRAPHS]), lines[TAUGHT_GRAPHS:]
        right = [(is_right(agent(), line), is_right(taught, line)) for line in new]
        mended = [after for before, after in right if not before]
        before, after = map(sum, zip(*right, strict=True))
        print(f"{title}: of {len(new)}, {before} right before and {after} after;", end=" ")
        print(f"{sum(mended)} of {len(mended)} were put right")


FIGURES: dict[str, Callable[[Path, bool], None]] = {
    each.__name__: each for each in (carb, facts, pages, teaching)
}


def main() -> None:
    options, figures = chosen(__doc__, FIGURES, "--unjudged")
    for figure in figures:
        figure(options.data, options.unjudged)


if __name__ == "__main__":
    main()
