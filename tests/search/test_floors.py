"""Floors under `search` and `ask`, on model-labelled pages that nothing was fitted to."""

from statistics import mean

import pytest

from cg_neo4j import Document
from cg_neo4j.search.ranker import agreement, plain
from tests.search.asking import holding

PARAGRAPHS = [
    "The Varde lighthouse was lit in 1874, after two colliers had been wrecked on the reef. Its "
    "tower of cast iron stands 41 metres high. The last keeper, Jens Holt, left in 1983.",
    "The light now runs on solar panels. It was never moved inland, whatever the guidebooks say. "
    "Fishermen claim that smugglers dug the cave below it.",
    "Nadia Rahim opened the Fig Tree bakery in Leith with a loan from her brother. She bakes 400 "
    "loaves a day, most of them rye, and sends what is left to a hostel.",
    "Rahim dismissed rumours that her head baker resigned. The bakery does not sell coffee. A "
    "second shop may open in Perth.",
    "The pump stalls when its filter is blocked by sand. Rinse the filter every month in warm "
    "water. The motor is guaranteed for five years.",
    "Ola Brandt plays the cello in the Tarn Trio. She studied in Leipzig under Emil Faber, and "
    "gave up the piano at twelve.",
]
ANSWERED = [
    ("In what year did the Varde lighthouse start working?", 0, "1874"),
    ("What is the tower made of?", 0, "cast iron"),
    ("How tall is the tower?", 0, "41 metres"),
    ("Who was the last keeper?", 0, "Jens Holt"),
    ("What powers the light now?", 1, "solar panels"),
    ("Who opened the Fig Tree bakery?", 2, "Nadia Rahim"),
    ("Who lent Rahim money for the bakery?", 2, "her brother"),
    ("Where do the unsold loaves go?", 2, "a hostel"),
    ("What blocks the pump's filter?", 4, "sand"),
    ("How often should the filter be cleaned?", 4, "every month"),
    ("Which instrument does Brandt play?", 5, "cello"),
    ("Who was Brandt's teacher in Leipzig?", 5, "Emil Faber"),
]
UNANSWERED = [
    "Who designed the Varde lighthouse?",
    "Who dug the cave?",
    "When was the light moved inland?",
    "What does the bakery sell besides coffee?",
    "Where will the second shop open?",
    "How much does the pump weigh?",
    "Who plays the violin in the Tarn Trio?",
    "When was Emil Faber born?",
]


@pytest.fixture(scope="module")
def held(test_home):
    yield from holding(test_home, [Document("urn:x:floors", "floors", "\n\n".join(PARAGRAPHS))])


def has_plain_answer(memory, question):
    return any(answer.is_plain for answer in memory.ask(question).answers)


def test_search_puts_the_right_paragraph_first(held):
    assert mean(PARAGRAPHS[at] in held.search(text)[0].text for text, at, _ in ANSWERED) >= 0.9


def test_ask_finds_the_words_of_most_answers(held):
    def f1(question, label):
        first = frozenset(plain(answer.label) for answer in held.ask(question).answers[:1])
        return agreement(first, frozenset([plain(label)]))

    assert mean(f1(text, label) for text, _, label in ANSWERED) >= 0.8


def test_ask_seldom_gives_a_plain_answer_that_the_text_does_not(held):
    assert sum(has_plain_answer(held, question) for question in UNANSWERED) <= 2


@pytest.mark.parametrize("question", ["Who resigned?", "Did Rahim's head baker resign?"])
def test_a_dismissed_rumour_is_no_plain_answer(held, question):
    assert not has_plain_answer(held, question)
