import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cg_neo4j.linking.catalog import Entry
from cg_neo4j.linking.features import FEATURES
from cg_neo4j.linking.lines import WordRange
from cg_neo4j.linking.matching import NameComparison, compare
from cg_neo4j.linking.mentions import Option
from cg_neo4j.linking.ranker import Contests, fitted

SCORED = st.tuples(st.integers(0, 5), st.integers(1, 3), st.booleans(), st.floats(-4, 4))


@given(st.lists(SCORED, max_size=7))
def test_chances_are_those_of_all_choices_that_do_not_overlap(drawn):
    options = [
        Option(
            WordRange(at, at + size),
            Entry("x", "thing" if thing else "class", "", 0, ""),
            NameComparison(),
        )
        for at, size, thing, _ in drawn
    ]
    scores = [score for *_, score in drawn]

    def clash(a, b):
        return a.span.overlaps(b.span) and a.entry.kind == b.entry.kind

    weights = {
        choice: math.exp(sum(scores[at] for at in choice))
        for size in range(len(options) + 1)
        for choice in combinations(range(len(options)), size)
        if not any(clash(options[a], options[b]) for a, b in combinations(choice, 2))
    }
    wanted = [
        sum(weight for choice, weight in weights.items() if at in choice) / sum(weights.values())
        for at in range(len(options))
    ]
    chances, _ = Contests([options, options]).chances(np.array(scores * 2))
    assert chances.tolist() == pytest.approx(wanted * 2)


def test_a_base_beyond_the_size_of_the_training_data_scores_as_the_largest_in_it():
    def row(size):
        return [size if name in ("degree", "crowd") else 0 for name in FEATURES]

    small, large, larger = fitted().scores([row(2), row(20), row(30)])
    assert small != large == pytest.approx(larger)


@pytest.mark.parametrize(
    ("phrase", "name", "present", "absent"),
    [
        ("Sao Paulo", "São Paulo", "exact", "verbatim partial"),
        ("Mercury", "Mercury (planet)", "exact unqualified", "informal"),
        ("Lumo", "Lumo Ltd", "exact informal", "unqualified"),
        ("Guardian", "The Guardian", "exact article", "partial"),
        ("Joan", "Jo An", "exact respaced", "verbatim"),
        ("Rio", "R.I.O.", "exact recased", "verbatim"),
        ("US Navy", "United States Navy", "partial", "omitted added mistyped"),
        ("St Louis", "Saint Louis", "partial", "omitted added mistyped"),
        ("Lovelace", "Ada Lovelace", "omitted_first", "omitted_last added"),
        ("Jack London", "London", "added_first", "added_last omitted"),
        ("music royal colege", "Royal College of Music", "mistyped reordered", "omitted added"),
    ],
)
def test_how_a_phrase_matches_a_name(phrase, name, present, absent):
    found = {field for field, value in compare(phrase, name)._asdict().items() if value}
    assert found >= set(present.split()) and found.isdisjoint(absent.split())
