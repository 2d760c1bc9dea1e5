import pytest

from cg_neo4j.search.titles import titles


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Ada Bell, the founder of Acme, has left.", [("Ada Bell", "founder of Acme")]),
        ("We met Acme founder Ada Bell there.", [("Ada Bell", "Acme founder")]),
        ("It angered President Bo Lind.", [("Bo Lind", "President")]),
        ("The envoy to Peru, Cy Ray, declined.", [("Cy Ray", "envoy to Peru")]),
        ("The Red Kite Trust (RKT) agreed.", [("RKT", "Red Kite Trust")]),
        ("But the Red Kite Trust (RKT) agreed.", [("RKT", "Red Kite Trust")]),
        ("In Lima, the mayor resigned.", []),
        ("They toured Chile, Peru and Bolivia.", []),
        ("Last week Ada Bell left.", []),
    ],
)
def test_titles(sentence, expected):
    assert list(titles(sentence)) == expected
