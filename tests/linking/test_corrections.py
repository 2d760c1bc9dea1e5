import pytest

from cg_neo4j.linking import corrections
from cg_neo4j.linking.corrections import LinkCorrection, LinkCorrections
from cg_neo4j.linking.mentions import Prospect, Spot, links_of


def linked(text, given, mentions=()):
    links = links_of(LinkCorrections(given).applied(text, mentions))
    return [(text[link.start : link.end], link.iri) for link in links]


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("Apple", "Apple's staff ate an apple.", ["Apple"]),
        ("Apple", "who runs apple", ["apple"]),
        ("café", "Cafes and a CAFÉ.", ["Cafes", "CAFÉ"]),
        ("person", "Two people came.", ["people"]),
        ("art", "A party started.", []),
        ("Mercury (planet)", "See Mercury (planet).", ["Mercury (planet)"]),
    ],
)
def test_where_a_correction_holds(phrase, text, found):
    correction = LinkCorrection(phrase, "urn:a")
    assert linked(text, [correction]) == [(words, "urn:a") for words in found]
    assert correction.is_in(text) == bool(found)


def test_the_longer_and_the_capitalised_correction_win():
    given = [
        LinkCorrection("bank", "urn:a"),
        LinkCorrection("Bank", "urn:b"),
        LinkCorrection("Bank St", "urn:c"),
    ]
    assert [iri for _, iri in linked("a bank, a Bank, Bank St", given)] == [
        "urn:a",
        "urn:b",
        "urn:c",
    ]


def test_a_ban_passes_the_link_to_the_next_candidate():
    mentions = [Spot(0, 5, (Prospect("urn:a", 0.7), Prospect("urn:b", 0.2)))]
    assert corrections.loads(corrections.dumps(mentions)) == mentions
    assert linked("Paris fell.", [LinkCorrection("Paris", "urn:a", True)], mentions) == [
        ("Paris", "urn:b")
    ]
    assert linked("Paris fell.", [LinkCorrection("Paris", "urn:z", True)], mentions) == [
        ("Paris", "urn:a")
    ]
    assert linked("Paris fell.", [LinkCorrection("Paris", None, True)], mentions) == []
