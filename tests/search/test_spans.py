"""Answers that only the reading models find. These tests download them."""

import time

import numpy as np
import pytest
from safetensors.numpy import load_file

from cg_neo4j import Document, Memory, downloads
from cg_neo4j.errors import DownloadError
from cg_neo4j.progress import silent
from cg_neo4j.search import comprehension, reading
from cg_neo4j.search.comprehension import QUICK, Extract, ReadingModel
from tests.search.asking import QUERIES
from tests.snapshots import empty

TEXT = """Ada Byrne was born in Cork. In 1990 she set the firm Lumo on its feet, with money from \
an aunt. Its first lamp, the Heron, went on sale two years later at a price of forty pounds.

The workshop by the river was lost to a flood. A rival claims that Byrne copied the Heron from a \
Danish design.

The reef shelters a colony of eels that draws divers and keeps two hotels in business. The \
harbour imports timber.

Olga Marsh built the yacht Teal. Marsh also built the ferry Wren."""


@pytest.fixture(scope="module")
def held(test_home):
    with Memory(test_home) as memory:
        empty(memory)
        memory.teach(*QUERIES)
        memory.read(Document("urn:x:lumo", "lumo", TEXT))
        yield memory


@pytest.fixture
def offline(monkeypatch, tmp_path):
    def fail(*arguments, **options):
        raise OSError("no network")

    monkeypatch.setattr(comprehension, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", fail)


def test_a_span_answers_what_no_statement_words_alike(held):
    result = held.ask("How much did the Heron cost?")
    [answer], [query] = result.answers, result.cypher
    assert answer.label == "forty pounds" and answer.is_plain
    assert [TEXT[quote.start : quote.end] for quote in answer.evidence] == [
        answer.evidence[0].sentence
    ]
    assert held.cypher(query.query, query.parameters)[0]["answer"] == "forty pounds"


def spans(memory, question):
    with memory._asker.inquiry(question).reading() as found:
        return found()


def pretend(monkeypatch, quick, thorough=None):
    """Each function gives a text's answers, as their words, odds and share."""

    def extracts(self, question, text, run):
        own = quick if self._source is QUICK else thorough or quick
        return [
            Extract(text.index(words), text.index(words) + len(words), odds, odds, share)
            for words, odds, share in own(text)
        ]

    monkeypatch.setattr(ReadingModel, "extracts", extracts)


def test_a_pronoun_that_the_models_find_is_given_by_its_entitys_name(held, monkeypatch):
    pretend(monkeypatch, lambda text: [("she", 9.0, 1.0)])
    [span] = spans(held, "Who started Lumo in 1990?")
    assert [answer.label for answer in span.answers()] == ["Ada Byrne"]


def test_the_likeliest_sentences_are_skimmed_first_and_the_rest_only_if_need_be(held, monkeypatch):
    def heard(question):
        models.clear()
        [span] = spans(held, question)
        return span.answers()[0].label, [model._source is QUICK for model in models]

    models, extracts = [], ReadingModel.extracts
    monkeypatch.setattr(reading, "SKIMMED_WORDS", 1)
    monkeypatch.setattr(ReadingModel, "extracts", lambda *a: models.append(a[0]) or extracts(*a))
    assert heard("How much did the Heron lamp cost?") == ("forty pounds", [True, False])
    assert heard("How many people worked for the Heron lamp firm?")[1] == [True, True, False]


def test_a_second_skim_can_give_the_answer(held, monkeypatch):
    def last_word(text):
        texts.append(text)
        return [(text.split()[-1][:-1], 9.0 if texts[1:] else -9.0, 1.0)]

    texts = []
    monkeypatch.setattr(reading, "SKIMMED_WORDS", 1)
    pretend(monkeypatch, last_word, lambda text: [(texts[1].split()[-1][:-1], 9.0, 1.0)])
    [span] = spans(held, "Where did Ada Byrne get money for the firm Lumo?")
    assert [quote.sentence for quote in span.answers()[0].evidence] == texts[1:] != texts[:1]


@pytest.mark.parametrize(("share", "wanted"), [(0.9, "an aunt"), (0.6, "money")])
def test_the_thorough_model_overrules_the_quick_one_unless_it_is_in_doubt(
    held, monkeypatch, share, wanted
):
    pretend(
        monkeypatch,
        lambda text: [("money", 9.0, 1.0)],
        lambda text: [("an aunt", 3.0, share), ("money", 3.0, 1 - share)],
    )
    [span] = spans(held, "What did Ada Byrne start the firm Lumo with?")
    assert (span.answers()[0].label, span.extract.margin) == (wanted, pytest.approx(5))


def test_the_quick_model_answers_alone_where_the_thorough_one_finds_no_words(held, monkeypatch):
    pretend(monkeypatch, lambda text: [("an aunt", 9.0, 1.0)], lambda text: [])
    [span] = spans(held, "Who gave Ada Byrne money for the firm Lumo?")
    assert span.answers()[0].label == "an aunt"


def test_a_phrase_from_the_graph_is_cut_down_to_the_answer(held):
    assert held.ask("What does the reef shelter?").answers[0].label == "a colony of eels"


def test_a_span_of_one_answer_does_not_displace_a_list(held, monkeypatch):
    pretend(monkeypatch, lambda text: [("the yacht Teal", 7.0, 1.0)])
    assert {a.label for a in held.ask("What did Olga Marsh build?").answers} == {"Teal", "Wren"}


def test_reading_ahead_changes_no_answer(held, test_home):
    question = "How much did the Heron cost?"
    with Memory(test_home) as fresh:
        first = fresh.ask(question)
        assert fresh.ask("Where was Ada Byrne born?").answers[0].label == "Cork"
        assert fresh.ask(question) == first


def test_reading_ahead_is_broken_off_when_a_route_settles_the_question(held, monkeypatch):
    def endless(self, question, text, run):
        for _ in range(3000):
            if run.terminate:
                stopped.append(question)
                break
            time.sleep(0.01)
        raise RuntimeError("terminated")

    stopped = []
    held.ask("How much did the Heron cost?")
    monkeypatch.setattr(ReadingModel, "extracts", endless)
    assert held.ask("Where was Ada Byrne born?").answers[0].label == "Cork"
    assert stopped == ["Where was Ada Byrne born?"]


def test_a_span_in_a_claim_is_no_plain_answer(held):
    answer = held.ask("From what design was the Heron copied?").answers[0]
    assert "Danish" in answer.label and answer.hedged
    assert "according to a rival" in map(str.lower, answer.qualifiers)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("What shelters the reef?", "eels"),
        ("Who is the rival of Byrne?", "Byrne"),
        ("What does the harbour export?", "timber"),
        ("Who set the firm Lumo on its feet?", "1990"),
    ],
)
def test_a_span_that_mistakes_the_question_is_dropped(held, monkeypatch, question, words):
    pretend(monkeypatch, lambda text: [(words, 9.0, 1.0)])
    assert held._asker.inquiry(question).is_readable and spans(held, question) == []


def test_a_span_leaves_out_the_stop_of_its_sentence(held, monkeypatch):
    pretend(monkeypatch, lambda text: [("timber.", 9.0, 1.0)])
    [span] = spans(held, "What does the harbour import?")
    query = span.query()
    assert span.answers()[0].label == "timber"
    assert held.cypher(query.query, query.parameters)[0]["answer"] == "timber"


def test_what_the_text_does_not_say_gets_no_answer(held):
    assert held.ask("How many people did Lumo employ in 2005?").answers == ()


def test_the_models_are_fetched_only_when_a_question_needs_them(held, test_home, offline):
    with Memory(test_home) as fresh:
        assert fresh.ask("Where was Ada Byrne born?").answers[0].label == "Cork"
        assert fresh.ask("Which planets have rings?").answers == ()
        fresh.using("fast").ask("How much did the Heron cost?")
        with pytest.raises(DownloadError, match=r"no network.*--fast"):
            fresh.ask("How much did the Heron cost?")


def test_a_damaged_graph_is_built_again_and_agrees_with_the_published_weights(
    monkeypatch, tmp_path
):
    monkeypatch.setattr(comprehension, "cache_folder", lambda: tmp_path)
    folder = tmp_path / "reading" / QUICK.revision
    folder.mkdir(parents=True)
    (folder / "model.onnx").write_bytes(b"damaged")
    model = ReadingModel(QUICK)
    best = model.extracts("Where was Ada born?", TEXT)[0]
    assert TEXT[best.start : best.end] == "Cork"

    repository, revision, _, sha256 = QUICK
    path = downloads.model_file(repository, revision, "model.safetensors", sha256, silent)
    pieces = model._tokenizer.encode("Where was Ada born?", TEXT).ids
    [[rounded]] = model._session.run(None, {"pieces": np.array([pieces])})
    assert np.corrcoef(rounded.ravel(), logits(load_file(path), pieces).ravel())[0, 1] > 0.99


def logits(weights, pieces):
    """RoBERTa in plain floats."""
    from scipy.special import erf, softmax

    def dense(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def normed(x, name):
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    rows = {"word": pieces, "position": np.arange(len(pieces)) + 2, "token_type": 0}
    x = sum(weights[f"roberta.embeddings.{n}_embeddings.weight"][at] for n, at in rows.items())
    x = normed(x, "roberta.embeddings")
    for layer in (f"roberta.encoder.layer.{at}" for at in range(6)):
        q, k, v = (
            dense(x, f"{layer}.attention.self.{part}").reshape(-1, 12, 64).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        mixed = (softmax(q @ k.swapaxes(1, 2) / 8, axis=2) @ v).swapaxes(0, 1).reshape(x.shape)
        x = normed(x + dense(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        wide = dense(x, f"{layer}.intermediate.dense")
        x = normed(
            x + dense(wide * (1 + erf(wide / 2**0.5)) / 2, f"{layer}.output.dense"),
            f"{layer}.output",
        )
    return x @ weights["qa_outputs.weight"].T
