import pytest

from cg_neo4j.text import language
from cg_neo4j.text.sentences import split

GERMAN = (
    "Die Brücke wurde im Winter gesperrt. Niemand weiß, wann sie wieder öffnet. Otto war Maurer."
)


def sorted_out(text):
    kept, passages = language.english(text, split(text))
    return [text[start:end] for start, end in kept], [each[:2] for each in passages]


@pytest.mark.parametrize("gap", ["\n\n", "\n", " "])
@pytest.mark.parametrize(
    ("code", "paragraph"),
    [
        ("de", GERMAN),
        ("fr", "Le pont est fermé depuis la tempête de janvier."),
        ("ru", "Мост закрыт на ремонт до весны."),
    ],
)
def test_another_language_is_named_and_passed_over(code, paragraph, gap):
    assert sorted_out(f"{paragraph}{gap}Bees make wax.") == (["Bees make wax."], [(1, code)])


def test_neighbouring_paragraphs_are_reported_once():
    assert sorted_out(f"Ada left.\n\n{GERMAN}\n\n{GERMAN}") == (["Ada left."], [(3, "de")])


@pytest.mark.parametrize(
    "text",
    [
        "Guten Morgen.",
        "Ludwig Mies van der Rohe met José Ortega y Gasset in São Paulo.",
        "Empagliflozin inhibits SGLT2, lowering glycaemia and albuminuria.",
        "Ada ordered spaghetti alle vongole and tiramisu.",
    ],
)
def test_short_or_doubtful_text_is_english(text):
    assert sorted_out(text) == ([text], [])


def test_plain_english_does_not_load_the_classifier(monkeypatch):
    monkeypatch.delattr(language, "_classifier")
    assert sorted_out("Pier Repairs\n\nThe board didn’t meet Ines Valdivia on Tuesday.")[1] == []


def test_contractions_do_not_wait_for_the_classifier(monkeypatch):
    monkeypatch.setattr(language, "_classifier", lambda: pytest.fail("it was loaded"))
    text = "They didn’t call, and he wasn't home."
    assert language.english(text, [(0, len(text))]) == ([(0, len(text))], [])
