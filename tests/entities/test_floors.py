"""Floors under the accuracy of names, pronouns and relations, a little below what they reach."""

import re
from pathlib import Path

import pytest

from cg_neo4j.entities.mending import analysed
from cg_neo4j.entities.resolving import resolve
from cg_neo4j.reader.relations import relations
from cg_neo4j.text.sentences import split

_MARK = re.compile(r"\[([^|]+)\|(\w*)\|?([^]]*)]")
_, *PASSAGES = Path(__file__).with_name("passages.txt").read_text("utf-8").strip().split("\n\n")


def judged(passage, fast):
    """For names, pronouns and relations, what the passage has and what was found."""
    marked, *related = passage.splitlines()
    text = _MARK.sub(r"\1", marked)
    marks = [
        (len(_MARK.sub(r"\1", marked[: m.start()])), *m.groups()) for m in _MARK.finditer(marked)
    ]
    spans = split(text)
    analyses = analysed([text[start:end] for start, end in spans], fast=fast)
    resolution = resolve([(at, each) for (at, _), each in zip(spans, analyses, strict=True)])
    entities = list(resolution.entities.values())
    groups = [[mention.number for mention in each.members] for each in resolution.entities]
    pronouns = {at: name for at, _, type_, name in marks if not type_}
    return {
        "names": (
            {(said, type_) for _, said, type_, name in marks if not name},
            {(each.name, each.type) for each in entities},
        ),
        "pronouns": (
            set(pronouns.items()),
            {(at, each.name) for each in entities for at, _ in each.mentions if at in pronouns},
        ),
        "relations": (
            {tuple(line.split(" | ")) for line in related},
            {
                (entities[a].name, name, entities[b].name)
                for a, name, b, _ in relations(resolution.analyses, groups, 0.5)
            },
        ),
    }


@pytest.mark.parametrize(
    ("task", "fast", "recall", "precision"),
    [
        ("names", False, 0.95, 0.95),
        ("names", True, 0.92, 0.92),
        ("pronouns", False, 0.85, 0.85),
        ("pronouns", True, 0.85, 0.85),
        # Only the stated relations are labelled, so inverses and inferences count as wrong.
        ("relations", False, 0.85, 0.5),
        ("relations", True, 0.7, 0.45),
    ],
)
def test_accuracy_stays_above_its_floor(task, fast, recall, precision):
    verdicts = [judged(passage, fast)[task] for passage in PASSAGES]
    right = sum(len(wanted & found) for wanted, found in verdicts)
    wanted, found = (sum(map(len, each)) for each in zip(*verdicts, strict=True))
    assert right >= recall * wanted and right >= precision * found, (right, wanted, found)
