import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from cg_neo4j.errors import InputError, UsageError
from cg_neo4j.evaluation.bootstrap import estimate
from cg_neo4j.evaluation.splits import by_blocks, by_folds, reduced, twin_key

TEXTS = [f"s{number} " + "word " * (number % 30) for number in range(120)]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("The U.S. isn’t well-known.", "us isnt  WELL known"),
        ("Vitamin A helps", "VITAMIN a, helps!"),
        ("Caf\u00e9 -LRB- open -RRB-", "cafe\u0301 (open)"),
    ],
)
def test_twins(a, b):
    assert twin_key(a) == twin_key(b)


def test_other_words_or_another_order_make_another_sentence():
    assert len(set(map(twin_key, ["Ada met Bo", "Bo met Ada", "Ada met Bob", "日本", "中国"]))) == 5


def test_a_fold_is_the_position_modulo_k_but_for_twins():
    splits = by_folds(["x", "y", "z", "The X.", "w", "v"], 2)
    assert [split.tested for split in splits] == [(0, 2, 3, 4), (1, 5)]


@given(st.lists(st.sampled_from(["x", "X.", "y", "the y", "z", "w", "v"])), st.integers(2, 4))
def test_folds_test_everything_once_and_never_part_twins(texts, folds):
    assume(len(set(map(twin_key, texts))) >= folds)
    splits = by_folds(texts, folds)
    assert sorted(at for split in splits for at in split.tested) == list(range(len(texts)))
    for taught, tested, _ in splits:
        assert taught and tested
        assert len(taught) + len(tested) == len(texts)
        assert not {twin_key(texts[at]) for at in taught} & {twin_key(texts[at]) for at in tested}


def test_too_few_examples():
    with pytest.raises(InputError, match=r"5 folds need at least 5 .* there are 2.*--folds 2"):
        by_folds(["x", "X", "x.", "y", "Y"], 5)
    with pytest.raises(InputError, match="12 blocks need at least 60"):
        by_blocks(TEXTS[:59], blocks=12, repeats=10, folds=5, seed=0)
    with pytest.raises(UsageError):
        by_folds(TEXTS, 1)


def test_blocks_are_nested_by_length_and_repeats_differ():
    texts = TEXTS + [text.upper() for text in TEXTS]
    splits = by_blocks(texts, blocks=12, repeats=10, folds=5, seed=0)
    assert len(splits) == 120
    members = [{*split.taught, *split.tested} for split in splits[::10]]
    assert [len(block) for block in members] == list(range(20, 241, 20))
    assert all(members[b] < members[b + 1] for b in range(11))
    assert max(len(texts[at].split()) for at in members[0]) == 3
    assert len({split.tested for split in splits[-10:]}) == 10
    for taught, tested, _ in splits:
        assert len(taught) == 4 * len(tested)
        assert not {at % 120 for at in taught} & {at % 120 for at in tested}
    assert splits != by_blocks(texts, blocks=12, repeats=10, folds=5, seed=1)


def test_a_smaller_sample_lies_inside_a_larger():
    split = by_folds(TEXTS, 5)[0]
    small, large = (reduced(split, TEXTS, size, 0) for size in (10, 25))
    assert (len(small.taught), small.tested) == (10, split.tested)
    assert set(small.taught) < set(large.taught) < set(split.taught)


def test_the_interval_is_the_textbook_one_and_repeats_do_not_narrow_it():
    values, groups = np.random.RandomState(0).normal(size=400).tolist(), [*map(str, range(400))]
    found = estimate(values, groups)
    assert found.low < found.mean < found.high
    assert found.high - found.low == pytest.approx(2 * 1.96 * np.std(values) / 20, rel=0.1)
    assert estimate(values * 4, groups * 4) == pytest.approx(found)
