import textwrap

from hypothesis import given
from hypothesis import strategies as st

from cg_neo4j.text.paragraphs import MOST_WORDS, passages
from cg_neo4j.text.sentences import split

LONG = "The ferry leaves the old harbour at noon and calls at three islands before dark."


def cut(text, lines=False):
    spans = split(text)
    return [text[spans[own[0]][0] : spans[own[-1]][1]] for own in passages(text, spans, lines)]


def test_a_blank_line_ends_a_passage_but_a_heading_goes_with_its_text():
    text = "Ferries\n\nOne sails. Another waits.\r\n\r\nBuses\n\nNone runs."
    assert cut(text) == ["Ferries\n\nOne sails. Another waits.", "Buses\n\nNone runs."]


def test_a_line_is_a_paragraph_unless_it_is_short_or_the_text_is_wrapped():
    paragraph = f"{LONG} {LONG} {LONG}"
    assert cut(f"{paragraph}\n{paragraph}") == [paragraph, paragraph]
    assert cut("Ann left.\nBo stayed.") == ["Ann left.\nBo stayed."]
    wrapped = "\n".join([textwrap.fill(LONG, 50)] * 5)
    assert cut(wrapped) == [wrapped]


def test_lines_stand_alone_when_each_is_a_sentence():
    assert cut("Ann left.\nBo stayed.", lines=True) == ["Ann left.", "Bo stayed."]


def test_a_long_paragraph_is_cut_into_even_parts():
    sizes = [len(part.split()) for part in cut(" ".join([LONG] * 30))]
    assert sizes == [150, 150, 150] and max(sizes) <= MOST_WORDS


@given(st.lists(st.sampled_from([LONG, "Yes.", "Title", "word " * 250, " ", "\n", "\n\n", "- "])))
def test_every_sentence_is_in_one_passage(pieces):
    text = "".join(pieces)
    spans = split(text)
    found = passages(text, spans)
    assert all(found) and [at for own in found for at in own] == list(range(len(spans)))
