from concurrent.futures import ThreadPoolExecutor

import pytest

from cg_neo4j.text import wordnet


def test_hyponyms_reach_any_depth_unless_one_is_given():
    assert "diabetes" in wordnet.hyponyms("Diseases")
    assert "diabetes" not in wordnet.hyponyms("disease", depth=1)


def test_hypernyms_come_nearest_first_and_include_instances():
    above = wordnet.hypernyms("diabetes")
    assert above.index("genetic disease") < above.index("disease") < above.index("entity")
    assert "city" in wordnet.hypernyms("Lisbon")


def test_synonyms_leave_out_the_word_and_can_keep_to_common_senses():
    assert "physician" in wordnet.synonyms("doctors")
    assert "doctor" not in wordnet.synonyms("doctors")
    assert "frankfurter" in wordnet.synonyms("dog")
    assert "frankfurter" not in wordnet.synonyms("dog", senses=1)


def test_base_forms():
    assert wordnet.base_forms("geese") == ("goose",)
    assert wordnet.base_forms("Heart  attacks") == ("heart attack",)
    assert set(wordnet.base_forms("found", "v")) == {"find", "found"}


@pytest.mark.parametrize("word", ["", " ", "zzxqy", "a.n.01", "C++ (", "日本"])
def test_an_unknown_word_has_nothing(word):
    lookups = wordnet.base_forms, wordnet.synonyms, wordnet.hypernyms, wordnet.hyponyms
    assert [lookup(word) for lookup in lookups] == [()] * 4
    assert wordnet.distance(word, "dog", "n") is None


def test_equation_5():
    assert wordnet.distance("mice", "mouse", "n") == 0
    assert wordnet.distance("doctor", "physician", "n") == 1
    assert wordnet.distance("poodle", "dog", "n") == 2
    assert wordnet.distance("dog", "poodle", "n") == pytest.approx(2 + wordnet.BETA)
    assert 1 < wordnet.distance("dog", "frankfurter", "n") <= 2
    assert wordnet.distance("poodle", "theorem", "n") is None


def test_threads_can_share_the_reader():
    kinds = {"oak": "tree", "trout": "fish", "violin": "instrument", "copper": "metal"}
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(wordnet.hyponyms, kinds.values())
    assert all(word in below for word, below in zip(kinds, found, strict=True))
