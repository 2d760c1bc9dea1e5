import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cg_neo4j.evaluation.schemas import read
from cg_neo4j.graph.annotations import Annotation, Marked, Tie
from cg_neo4j.schemas.fitting import fit
from cg_neo4j.schemas.schema import Schema
from cg_neo4j.schemas.settling import Habits
from cg_neo4j.schemas.studying import studied

TEXT = "Ada Bell of Bell Labs didn't see the K2-b pump in 1990. She said it leaks (badly) in Oslo"
INK = [at for at, character in enumerate(TEXT) if character != " "]
SPANS = st.builds(
    lambda at, length: (INK[at], INK[min(at + length, len(INK) - 1)] + 1),
    st.integers(0, len(INK) - 1),
    st.integers(0, 12),
)
ENTITIES = st.builds(
    Marked, st.sampled_from(["Part", "person", "time"]), st.lists(SPANS, min_size=1, max_size=2)
)


@settings(max_examples=30)
@given(st.lists(ENTITIES, min_size=2, max_size=5))
def test_any_spans_replay_with_their_types_and_relations(entities):
    ties = tuple(Tie(at, "NEXT", at + 1) for at in range(len(entities) - 1))
    example = Annotation(TEXT, tuple(entities), ties).canonical()
    [own] = studied([example], fast=False)
    habits = Habits({"Part": "other", "person": "person", "time": "time"}, ["Part"], [])
    found = read(Schema([example], [own.script], habits, []), TEXT)

    def is_replayed(taught, number):
        marked, entity = example.entities[taught], found.entities[number]
        return marked.type == entity.type and set(marked.mentions) <= set(entity.mentions)

    assert len(found.relations) == len(ties)
    for a, _, b in example.relations:
        assert any(is_replayed(a, r.subject) and is_replayed(b, r.object) for r in found.relations)


@pytest.mark.parametrize(
    "example",
    [
        Annotation("?!", (Marked("Sign", ((0, 1),)), Marked("Sign", ((1, 2),))), (Tie(0, "R", 1),)),
        Annotation(
            "Zinc works. Colds end.",
            (Marked("Drug", ((0, 4),)), Marked("Disease", ((12, 17),))),
            (Tie(0, "TREATS", 1),),
        ),
    ],
)
def test_an_example_with_little_to_learn_from_harms_no_other_text(example):
    found = read(fit([example]), "Ada Byrne was born in Cork.")
    assert [each.type for each in found.entities] == ["person", "place"]
    assert not any(each.taught for each in found.relations)
