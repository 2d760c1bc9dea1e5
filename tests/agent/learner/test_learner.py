import subprocess
import sys
from itertools import islice, product
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_limits

from cg_neo4j.agent.controller import Example
from cg_neo4j.agent.learner import Learner
from cg_neo4j.errors import CgneoError, EmptyMemoryError, UsageError
from cg_neo4j.formats import examples, notation
from cg_neo4j.graph import WordGraph
from cg_neo4j.graph.metrics import compare
from cg_neo4j.text.tokens import tokenize

SENTENCE = "The council's new ferry doesn't stop at Kelso, officials said."


def taught(*lines):
    return [Example(WordGraph.of(notation.loads(line))) for line in lines]


def best(learner, text):
    return next(learner.proposals(text))


def drawn(learner, text):
    return notation.dumps(best(learner, text).graph.graph())


def filled(pattern):
    """Two dozen examples in the notation that the pattern shows."""
    slots = product(
        ["Farmers", "Pilots", "Nurses"],
        [("quietly", "sold"), ("rarely", "carried")],
        ["boxes", "apples"],
        [("in", "towns"), ("from", "villages")],
    )
    return taught(*(pattern.format(a, *b, c, *d) for a, b, c, d in slots))


@pytest.fixture(scope="module")
def graphs():
    return [WordGraph.of(graph) for graph in examples.starter().graphs]


@pytest.fixture(scope="module")
def starter(graphs):
    return [Example(graph, starter=True) for graph in graphs[::4]]


@pytest.fixture(scope="module", params=[True, False], ids=["fast", "default"])
def fast(request):
    return request.param


@pytest.fixture(scope="module")
def learner(starter, fast):
    return Learner.fit(starter, fast=fast)


def test_unseen_sentences_score_well_and_the_surer_ones_better(learner, graphs):
    parsed = [(best(learner, graph.text), graph) for graph in graphs[1::4]]
    parsed.sort(key=lambda pair: -pair[0].confidence)
    dice = [compare(proposal.graph.graph(), gold.graph()).dice for proposal, gold in parsed]
    half = len(dice) // 2
    assert fmean(dice) > 0.85
    assert fmean(dice[:half]) > fmean(dice[half:]) + 0.03
    assert fmean(proposal.confidence for proposal, _ in parsed) == pytest.approx(
        fmean(dice), abs=0.06
    )


def test_there_are_many_distinct_proposals(learner):
    found = [proposal.graph for proposal in islice(learner.proposals(SENTENCE), 200)]
    assert len(set(found)) == 200
    assert len({graph.kinds for graph in found[:50]}) > 1
    assert len(list(learner.proposals("Rain"))) == 3


@given(st.text(max_size=30) | st.text("aA the'’.,-( 1", max_size=30))
def test_any_text_gets_valid_graphs(learner, text):
    for proposal in islice(learner.proposals(text), 3):
        graph = proposal.graph
        assert graph.tokens == tokenize(text)
        assert graph.graph().text == text
        assert all(t.is_word or not kind for t, kind in zip(graph.tokens, graph.kinds, strict=True))
        assert 0 <= proposal.confidence <= 1
        assert len(proposal.kind_probabilities) == len(graph.tokens)
        assert graph.edges <= proposal.edge_probabilities.keys()


def test_a_sentence_parses_the_same_to_the_last_bit_in_any_batch(learner, graphs):
    texts = [graph.text for graph in graphs[:150]]
    texts[5:5] = ["", "...", "Owls", "owls hunt " * 60, "the"]
    alone = [next(learner.proposals(text)) for text in texts]
    assert learner.best(texts) == alone
    assert learner.best(texts[::-7]) == alone[::-7]


def test_a_sentence_of_500_words_is_parsed_to_its_end(learner):
    graph = best(learner, "engineers repaired old bridges and " * 99 + "crews painted walls").graph
    assert (len(graph.tokens) - 2, len(graph.tokens) - 1) in graph.edges


def test_order_repeats_and_threads_change_nothing(starter, fast):
    few = starter[:20]
    with threadpool_limits(2):
        first = best(Learner.fit(few, fast=fast), SENTENCE)
    with threadpool_limits(1):
        assert best(Learner.fit(few[::-1] + few[:3], fast=fast), SENTENCE) == first


@pytest.mark.parametrize(
    "line", ["[Owls] (hunt) [mice]", "[Tawny owls]", "(Go away)", "[Owls] (sleep <)", "[Owls] do"]
)
def test_one_example_is_enough(line, fast):
    (example,) = taught(line)
    assert best(Learner.fit([example], fast=fast), example.graph.text).graph == example.graph


def test_the_users_notation_overrules_the_starter(starter, fast):
    own = filled("[{}] {} ({}) [{} {} {}]")
    learner = Learner.fit(starter + own, fast=fast)
    line = "[Sailors] slowly (loaded) [barrels in harbours]"
    assert drawn(learner, notation.loads(line).text) == line


def test_one_correction_takes_hold_and_leaves_the_rest(graphs, fast):
    starter = [Example(graph, starter=True) for graph in graphs]
    line = "[Sailors] (loaded) [barrels] (in <Sailors) [harbours]"
    before, after = (Learner.fit(starter + own, fast=fast) for own in ([], taught(line)))
    text = notation.loads(line).text
    assert drawn(before, text) != line == drawn(after, text)
    assert fmean(drawn(before, g.text) == drawn(after, g.text) for g in graphs[::10]) > 0.85


def test_edges_may_run_backwards():
    learner = Learner.fit(filled("[{0}] ({2} <{3} >{0}) [{3}]"), fast=True)
    line = "[Sailors] (loaded <barrels >Sailors) [barrels]"
    assert drawn(learner, notation.loads(line).text) == line


def test_saved_weights_give_the_same_proposals(learner, tmp_path):
    learner.save(tmp_path / "weights")
    loaded = Learner.load(tmp_path / "weights")
    assert list(islice(loaded.proposals(SENTENCE), 5)) == list(
        islice(learner.proposals(SENTENCE), 5)
    )


def test_parsing_imports_no_heavy_library(learner, tmp_path):
    learner.save(tmp_path / "weights")
    code = (
        "import sys; from cg_neo4j.agent.learner import Learner;"
        "next(Learner.load(sys.argv[1]).proposals('Owls hunt mice'));"
        "print({'sklearn', 'scipy', 'nltk', 'torch', 'onnx', 'httpx'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", code, tmp_path / "weights"], text=True)
    assert output == "set()\n"


def test_bad_weights_are_refused(learner, tmp_path, monkeypatch):
    path = tmp_path / "weights"
    with pytest.raises(CgneoError, match="cannot be read"):
        Learner.load(path)
    learner.save(path)
    good = path.read_bytes()
    path.write_bytes(good[:-1])
    with pytest.raises(CgneoError, match="damaged"):
        Learner.load(path)
    path.write_bytes(good)
    monkeypatch.setattr(Learner, "VERSION", "another")
    with pytest.raises(CgneoError, match="another version"):
        Learner.load(path)


def test_what_cannot_be_fitted_says_why(starter, monkeypatch):
    with pytest.raises(EmptyMemoryError):
        Learner.fit([], fast=True)
    with pytest.raises(UsageError, match="not both"):
        Learner.fit(starter, fast=True, encoder="any")
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(CgneoError, match="finetune"):
        Learner.fit(starter, encoder="any")


@pytest.mark.slow
def test_a_fine_tuned_encoder_is_saved_with_its_changes(starter, tmp_path):
    pytest.importorskip("torch")
    learner = Learner.fit(starter[:24], encoder="sentence-transformers/all-MiniLM-L6-v2")
    assert drawn(learner, "Farmers sold apples") == "[Farmers] (sold) [apples]"
    learner.save(tmp_path / "weights")
    loaded = Learner.load(tmp_path / "weights")
    for text in (SENTENCE, "crews painted walls and " * 60):
        assert best(loaded, text) == best(learner, text)
    with pytest.raises(CgneoError, match="cannot be loaded"):
        Learner.fit(starter[:1], encoder=str(tmp_path))
