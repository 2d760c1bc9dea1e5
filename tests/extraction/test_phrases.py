import pytest


def keys(statement):
    return [term and term.key for term in (statement.subject_term, statement.object_term)]


@pytest.mark.parametrize(
    ("phrase", "key", "mentions"),
    [
        ("[their three old ships]", "old ship", []),
        ("the [risk] (of) [skin cancer]", "risk of skin cancer", ["skin cancer"]),
        ("[half] (of) the [voters]", "voter", []),
        ("[5 mg] (of) [zinc]", "zinc", []),
        ("a [school] (in) [Leeds]", "school", ["leeds"]),
        ("the [firm's profits]", "profit", ["firm"]),
        ("[Moore's notebook]", "notebook", ["moore"]),
        ("[young engineer Ada Lovelace]", "ada lovelace", []),
        ("[Dr. Valdivia]", "valdivia", []),
        ("[Ines Valdivia] (of) [Acme]", "ines valdivia", ["acme"]),
        ("[Trinidad and Tobago]", "trinidad and tobago", []),
        ("the [US]", "us", []),
        ("the [mine]", "mine", []),
        ("[us]", None, []),
        ("[#]", None, []),
        ("[some] (of) [them]", None, []),
        ("[something new]", None, []),
        ("[3,000]", "3,000", []),
        ("[four decades]", "four decades", []),
    ],
)
def test_an_object_has_its_core_phrase_as_its_term(drawn, phrase, key, mentions):
    statement = drawn(f"[Bo] (studied) {phrase}.")[0]
    assert keys(statement) == ["bo", key]
    assert [term.key for term in statement.mentions if term.key] == mentions


@pytest.mark.parametrize(
    ("line", "key", "head"),
    [
        ("[Workers] (at) the [mill] (want <Workers) [raises].", "worker at mill", "worker"),
        ("[Lumo's profits] (beat) [forecasts].", "profit of lumo", "profit"),
        ("The [profits] (of) [Lumo] (beat <profits) [forecasts].", "profit of lumo", "profit"),
    ],
)
def test_a_subject_keeps_what_narrows_it(drawn, line, key, head):
    term = drawn(line)[-1].subject_term
    assert (term.key, term.head) == (key, head)


def test_there_and_adjectives_are_no_terms(drawn):
    assert keys(*drawn("[There] (is) a [leak].")) == [None, "leak"]
    assert keys(*drawn("[It] (is) [unfair].")) == [None, None]


def test_a_clause_is_no_term_but_its_phrases_are_mentions(drawn):
    outer, inner = drawn("[Ada] (said) [Bo] (left) [Rome].")
    assert keys(outer) == ["ada", None]
    assert [term.key for term in outer.mentions] == ["bo", "rome"]
    assert keys(inner) == ["bo", "rome"]
