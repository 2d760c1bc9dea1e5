import pytest

from cg_neo4j.entities.mending import analysed
from cg_neo4j.entities.resolving import resolve
from cg_neo4j.text.sentences import split


def entities(text, date=None):
    """The named entities by their names, each with its mentions as they are spelled."""
    spans = split(text)
    analyses = analysed([text[start:end] for start, end in spans])
    found = resolve([(at, each) for (at, _), each in zip(spans, analyses, strict=True)], date)
    return {e.name: (e, [text[a:b] for a, b in e.mentions]) for e in found.entities.values()}


def mentions(text, name):
    return entities(text)[name][1]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Ada M. Byrne wrote a book. Critics praised Ada Byrne.", ["Ada M. Byrne", "Ada Byrne"]),
        ("Dr Ada Byrne spoke. Later Ms Byrne left.", ["Ada Byrne", "Byrne"]),
        ("Acme Corporation makes anvils. Ada works for Acme.", ["Acme Corporation", "Acme"]),
        ("Ada joined the Red Kite Trust (RKT). She left RKT.", ["Red Kite Trust", "RKT", "RKT"]),
        ("Ada left the Bank of Upper Ossory. The BUO closed.", ["Bank of Upper Ossory", "BUO"]),
        ("Ada lives in São Paulo. Bo visited Sao Paulo.", ["São Paulo", "Sao Paulo"]),
        ("Ada joined Ossory Bank in 1990. The bank closed.", ["Ossory Bank", "The bank"]),
        ('"I sold my house," said Ada Byrne.', ["I", "my", "Ada Byrne"]),
    ],
)
def test_mentions_of_one_thing_are_one_entity(text, said):
    assert said in [own for _, own in entities(text).values()]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ada Byrne married Tom Byrne.", {"Ada Byrne", "Tom Byrne"}),
        ("The University of Leeds is in Leeds.", {"University of Leeds", "Leeds"}),
        ("Henry Ford founded Ford Motor Company.", {"Henry Ford", "Ford Motor Company"}),
        ("Mr Bell founded Bell Labs.", {"Bell", "Bell Labs"}),
        ("Ada left New York for York.", {"Ada", "New York", "York"}),
        ("NASA launched Apollo 11 and Apollo 12.", {"NASA", "Apollo 11", "Apollo 12"}),
    ],
)
def test_names_that_only_share_a_word_stay_apart(text, names):
    assert {name.removeprefix("The ") for name in entities(text)} == names


@pytest.mark.parametrize(
    ("definition", "term"),
    [
        ('Acme Ltd (the "Supplier") makes valves.', "The Supplier"),
        ('This is between Acme Ltd, a firm based in Leeds ("Licensor"), and Ada.', "Licensor"),
        ('Acme Ltd ("the Supplier"), a firm in Leeds, makes valves.', "The Supplier"),
        ('"Supplier" means Acme Ltd.', "The Supplier"),
    ],
)
def test_a_defined_term_is_its_party_and_no_name_of_it(definition, term):
    found = entities(f"{definition}\n\n{term} owns a mill.")
    [(party, said)] = [own for name, own in found.items() if name.startswith("Acme")]
    assert term.endswith(said[-1]) and not party.aliases


def test_a_phrase_with_another_modifier_is_another_thing():
    text = "Ada joined the Ossory Savings Bank. The rival bank closed."
    assert mentions(text, "Ossory Savings Bank") == ["Ossory Savings Bank"]


def test_a_title_tells_a_couple_apart():
    text = "Mr Byrne keeps bees. Mrs Byrne sells the honey."
    spans = split(text)
    found = resolve([(a, *analysed([text[a:b]])) for a, b in spans]).entities.values()
    assert {entity.key for entity in found} == {"mr byrne", "mrs byrne"}


def test_a_bare_surname_belongs_to_its_document():
    assert entities("Critics said that Mr Byrne was wrong.")["Byrne"][0].local
    whole = entities("Tom Byrne resigned. Critics said that Byrne was wrong.")["Tom Byrne"][0]
    assert (whole.local, whole.aliases) == (False, ("byrne",))


def test_pronouns_agree_with_their_entity():
    text = "Mr Lee Chen hired Mrs Kim Park. She thanked him."
    assert mentions(text, "Kim Park") == ["Kim Park", "She"]
    assert mentions(text, "Lee Chen") == ["Lee Chen", "him"]


def test_a_subject_is_not_the_head_of_its_relative_clause():
    text = "Ada Byrne lives in Cork. One friend was Eva Lund, whom she met in 1990."
    assert mentions(text, "Ada Byrne") == ["Ada Byrne", "she"]


def test_an_object_is_not_its_own_subject_unless_it_is_reflexive():
    assert mentions("Tom Healy blamed him.", "Tom Healy") == ["Tom Healy"]
    assert mentions("Tom Healy blamed himself.", "Tom Healy") == ["Tom Healy", "himself"]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Byrne and Tom Healy met. They founded a firm.",
        "Ada Byrne arrived. I left.",
        "Ada Byrne spoke. It rained.",
    ],
)
def test_a_pronoun_that_means_something_else_stays_out(text):
    assert mentions(text, "Ada Byrne") == ["Ada Byrne"]


def test_the_weather_is_nobody():
    assert mentions("Acme Ltd will close if it rains.", "Acme Ltd") == ["Acme Ltd"]


def test_times_follow_the_date_and_the_tense():
    found = entities("The mill closed on Tuesday. It will reopen on Friday.", "2024-03-07")
    assert [found[day][0].value for day in ("Tuesday", "Friday")] == ["2024-03-05", "2024-03-08"]
    [(undated, _)] = entities("The mill closed on Tuesday.").values()
    assert (undated.value, undated.local) == (None, True)


def test_a_month_in_a_story_of_another_year_is_not_of_this_one():
    found = entities("The war began in 1914. The town fell in October.", "2024-03-07")
    assert found["October"][0].value is None


def test_a_quantity_has_its_unit():
    found = entities("The pipeline is 20 kilometres long and cost $2 million.")
    assert {entity.value for entity, _ in found.values()} == {"20 km", "2000000 USD"}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Vaccines cause autism.", set()),
        ("Vaccines Cause Autism", set()),
        ("Apples contain fibre.", set()),
        ("Zinc prevents colds.", set()),
        ("Apple sells phones.", {"Apple"}),
        ("Windows is an operating system.", {"Windows"}),
        ("Windows let in light.", set()),
        ("Gates founded Microsoft.", {"Gates", "Microsoft"}),
        ("The US funds WHO.", {"US", "WHO"}),
        ("Red Kite Trust", {"Red Kite Trust"}),
    ],
)
def test_a_capital_alone_makes_no_name(text, names):
    assert set(entities(text)) == names


def test_a_shared_surname_goes_to_the_person_whom_the_page_is_about():
    text = (
        "Nora Quist\n\nNora Quist was an engineer. Her father, Peder Quist, built boats. "
        "In 1962 Quist designed a bridge."
    )
    assert "Quist" in mentions(text, "Nora Quist")
