import pytest
from hypothesis import given
from hypothesis import strategies as st

from cg_neo4j.errors import InputError
from cg_neo4j.text.tokens import check_sentence, sentence_key, tokenize


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The cat, a tabby, didn't eat.", ["cat", "tabby", "didn't", "eat"]),
        ("A lack of vitamin A", ["lack", "of", "vitamin", "A"]),
        ("Dr. Li’s U.S. team—all 3,000", ["Dr.", "Li’s", "U.S.", "team", "all", "3,000"]),
        ("“C++” or (C#) at -5°C", ["C++", "or", "C#", "at", "-5°C"]),
        ("* * *", []),
    ],
)
def test_articles_and_punctuation_are_set_aside(text, words):
    assert [token.text for token in tokenize(text) if token.is_word] == words


@given(st.text())
def test_tokens_cover_all_but_white_space(text):
    tokens = tokenize(text)
    assert all(text[token.start : token.end] == token.text for token in tokens)
    assert "".join(token.text for token in tokens) == "".join(text.split())


def test_the_limit_is_500_words():
    check_sentence("word " * 500)
    for text in ("word " * 501, "word," * 501, "x" * 10**7):
        with pytest.raises(InputError, match="over the limit"):
            check_sentence(text)


def test_a_sentence_is_the_same_whatever_its_white_space_and_closing_stop():
    assert sentence_key(" Ada\n met  Bo. ") == sentence_key("Ada met Bo")
    assert sentence_key("Ada met Bo") != sentence_key("Ada met, Bo")
