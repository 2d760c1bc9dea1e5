import json
import re
from pathlib import Path

import pytest

from cg_neo4j.errors import InputError
from cg_neo4j.formats import annotations, examples
from cg_neo4j.graph import Graph
from cg_neo4j.graph.annotations import Annotation, Marked, Tie

TEXT = "Zinc treats colds."
ZINC = Annotation(
    TEXT, (Marked("Drug", ((0, 4),)), Marked("Disease", ((12, 17),))), (Tie(0, "TREATS", 1),), True
)
HEADER = "sentence,subject,subject type,relation,object,object type\n"
ROW = f"{TEXT},Zinc,Drug,TREATS,colds,Disease\n"


@pytest.mark.parametrize(
    "table",
    [
        HEADER + ROW,
        ROW,
        f"My examples\n\n{HEADER}{ROW}{HEADER}{ROW},,,,,\n".replace(",", ";"),
        "Relation,Head,Head_Type,Tail,TailType,Notes,Text\n"
        f"TREATS,zinc,Drug,the colds,Disease,,{TEXT}",
        f"{HEADER}{TEXT},Zinc,Drug,,,\n,Zinc,,TREATS,colds,Disease",
    ],
)
def test_a_table_as_people_save_it(table):
    assert examples.loads(table, tabular=True) == [ZINC]


def test_a_table_of_triples_still_gives_graphs():
    [graph] = examples.loads(
        f"sentence,subject,relation,object\n{TEXT},Zinc,treats,colds", tabular=True
    )
    assert isinstance(graph, Graph)


def test_words_mention_their_entity_wherever_no_longer_one_has_them():
    text = "Insulin resistance makes insulin fail, so insulin is stopped."
    row = f'"{text}",Insulin resistance,Disease,none,insulin,Drug'
    [found] = examples.loads(HEADER + row, tabular=True)
    assert [each.mentions for each in found.entities] == [((0, 18),), ((25, 32), (42, 49))]
    assert (found.relations, found.rejected) == ((), (Tie(0, "", 1),))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (HEADER + ROW.replace(",colds", ",cold"), "line 2: 'cold' is not in the sentence"),
        (HEADER + ROW.replace("Drug", ""), "line 2: 'Zinc' has no type"),
        (HEADER + ROW + ROW.replace("Drug", "Metal"), "line 3: 'Zinc' has two types"),
        (HEADER + ROW.replace("colds,Disease", ","), "line 2: .* needs a subject and an object"),
        (HEADER + ROW.replace("colds,Disease", "zinc,Drug"), "line 2: .* to itself"),
        (HEADER + ROW.replace("TREATS", "->"), "line 2: '->' cannot be the name of a relation"),
        (HEADER.replace(",object type", "") + ROW, "line 1: the header has no object type"),
        (HEADER + TEXT, "line 2: the row marks nothing"),
    ],
)
def test_a_faulty_row_is_named(table, message):
    with pytest.raises(InputError, match=message):
        examples.loads(table, tabular=True)


@pytest.mark.parametrize(
    "patterns",
    [
        "(Zinc:Drug)-[:TREATS]->(colds:Disease)",
        "( colds : Disease ) <-[TREATS]- (`zinc`:Drug)",
        "(Zinc:Drug), (Zinc)-[:`TREATS`]->(colds:Disease)",
    ],
)
def test_typed_patterns(patterns):
    assert examples.loads_line(f"{TEXT} => {patterns}").canonical() == ZINC


@pytest.mark.parametrize(
    ("patterns", "message"),
    [
        ("(Zinc:Drug)-[:TREATS]-(colds:Disease)", "one arrowhead"),
        ("(Zinc:Drug)-[:TREATS]->", "points at nothing"),
        ("(Zinc:Drug) TREATS (colds:Disease)", "expected .* at 'TREATS"),
    ],
)
def test_faulty_patterns(patterns, message):
    with pytest.raises(InputError, match=message):
        examples.loads_line(f"{TEXT} => {patterns}")


def test_a_record_comes_back_as_it_was_written():
    example = ZINC.with_relation(Tie(1, "TREATS", 0), holds=False)
    assert examples.loads(json.dumps(annotations.of_annotation(example))) == [example]


@pytest.mark.parametrize(
    ("entity", "relation", "message"),
    [
        ({"mentions": [[0, 40]]}, {}, "holds no word"),
        ({"mentions": [[0, 3]]}, {}, "entity 0: the offsets of 'Zinc' give 'Zin'"),
        ({"mentions": [0, 4]}, {}, "not a pair of offsets"),
        ({"type": None}, {}, "'type' cannot be null"),
        ({}, {"object": 2}, "there are 2"),
    ],
)
def test_a_faulty_record_is_named(entity, relation, message):
    record = annotations.of_annotation(ZINC)
    record["entities"][0] |= entity
    record["relations"][0] |= relation
    with pytest.raises(InputError, match=f"line 1.*{message}"):
        examples.loads(json.dumps(record))


def test_the_manuals_examples_are_read():
    page = (Path(__file__).parents[2] / "docs" / "own-schema.md").read_text("utf-8")
    [table], [record] = (
        re.findall(f"```{kind}\n(.*?)```", page, re.S) for kind in ("text", "json")
    )
    typed = "\n".join(re.findall(r'^cgneo teach "(.*)"', page, re.M))
    found = [*examples.loads(table, tabular=True), *examples.loads(f"{record}\n{typed}")]
    assert [len(each.relations) for each in found] == [1] * 6
    assert [found[3].name(at) for at in range(3)] == ["Ada Byrne", "Lumo", "Cork"]
