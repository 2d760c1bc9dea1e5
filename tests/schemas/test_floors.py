"""A floor under a schema that is taught from a table, a little below what it reaches."""

from pathlib import Path

import pytest

from cg_neo4j.evaluation.schemas import read
from cg_neo4j.formats import examples
from cg_neo4j.graph.schema import folded_name
from cg_neo4j.schemas.fitting import fit

OWN = Path(__file__).parents[2] / "benchmarks" / "own-schema"


def edges(names, ties):
    return {(folded_name(names[t.subject]), t.property, folded_name(names[t.object])) for t in ties}


@pytest.mark.parametrize("fast", [False, True])
def test_new_sentences_get_their_edges_and_few_others(fast):
    taught, new = (examples.load([OWN / f"{part}.csv"]).annotations for part in ("teach", "test"))
    schema = fit(taught, fast=fast)
    right = wanted = found = 0
    for example in new:
        names = [example.text[slice(*each.mentions[0])] for each in example.entities]
        document = read(schema, example.text)
        true = edges(names, example.relations)
        own = edges(
            [e.name for e in document.entities], (r for r in document.relations if r.taught)
        )
        right, wanted, found = right + len(true & own), wanted + len(true), found + len(own)
    assert right >= 0.78 * max(wanted, found), (right, wanted, found)
