import subprocess
import sys

from cg_neo4j.text.tags import tag
from cg_neo4j.text.tokens import tokenize


def test_known_words_take_the_lexicons_tag():
    assert tag(tokenize("The dogs slept in Paris.")) == ["DT", "NNS", "VBD", "IN", "NNP", "."]


def test_unknown_words_go_by_their_spelling():
    tokens = tokenize("and Zorblax zorbified zorbingly zorbs 7,654.3 zorbing zorb-like zorb")
    assert tag(tokens)[1:] == ["NNP", "VBN", "RB", "NNS", "CD", "VBG", "JJ", "NN"]


def test_a_capital_makes_no_name_of_the_first_word():
    assert tag(tokenize("Whispered with Whispered")) == ["VBD", "IN", "NNP"]


def test_both_apostrophes_give_one_tag():
    assert tag(tokenize("it doesn’t")) == tag(tokenize("it doesn't"))


def test_tagging_imports_neither_textblob_nor_nltk():
    code = (
        "import sys; from cg_neo4j.text.tags import word_tag; word_tag('dogs');"
        "sys.exit(bool({'nltk', 'textblob'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
