import pytest

from cg_neo4j.text.inflection import infinitive, is_adverb, is_participle, singular


@pytest.mark.parametrize(
    ("plural", "expected"),
    [
        ("cities", "city"),
        ("viruses", "virus"),
        ("children", "child"),
        ("crises", "crisis"),
        ("leaves", "leaf"),
        ("americans", "american"),
        ("ads", "ad"),
        ("euros", "euro"),
        ("smartwatches", "smartwatch"),
        ("ex-wives", "ex-wife"),
    ],
)
def test_singular(plural, expected):
    assert singular(plural) == expected
    assert singular(expected) == expected


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("went", "go"),
        ("found", "find"),
        ("founded", "found"),
        ("co-wrote", "co-write"),
        ("retweeted", "retweet"),
        ("gamifies", "gamify"),
        ("vlogged", "vlog"),
        ("tokenised", "tokenise"),
    ],
)
def test_infinitive(form, expected):
    assert infinitive(form) == expected


def test_a_bare_form_is_its_own_infinitive():
    assert infinitive("found", bare=True) == "found"


def test_participles_and_adverbs():
    assert [w for w in ("built", "went", "cut", "builds", "build") if is_participle(w)] == [
        "built",
        "cut",
    ]
    assert [w for w in ("briefly", "family", "rely", "friendly") if is_adverb(w)] == ["briefly"]
