import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cg_neo4j.entities.stems import keywords, stems


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("wifi", "Wi-Fi"),
        ("CAFES", "café"),
        ("writing", "wrote"),
        ("mouse", "mice"),
        ("connected", "connections"),
        ("1250", "1,250"),
        ("US", "U.S."),
        ("obrien", "O’Brien’s"),
    ],
)
def test_a_word_finds_its_other_spellings(typed, written):
    [stem] = stems(typed)
    assert stem in stems(written)


def test_marks_that_tell_words_apart_stay():
    assert len({*stems("C C++ C# 5.26 526")}) == 5


def test_a_query_loses_its_function_words_but_not_names_that_look_like_them():
    assert keywords("What's the price of it?") == stems("price")
    assert keywords("When did the US meet Theresa May?") == stems("US meet Theresa May")
    assert keywords("to be or not to be") == stems("to be or not")


@given(st.text())
def test_no_stem_can_leave_its_quotes(text):
    assert all(re.fullmatch(r'[^\s"\\]{1,255}', stem) for stem in stems(text))
