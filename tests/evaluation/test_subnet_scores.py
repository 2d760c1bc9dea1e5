import importlib.util
import json

import pytest
from typer.testing import CliRunner

from cg_neo4j.cli.app import app
from cg_neo4j.errors import InputError
from cg_neo4j.evaluation.subnets import Dataset, Experiment, MethodResult
from cg_neo4j.formats import examples
from cg_neo4j.formats.subnets import dumps, loads, of_subnet
from cg_neo4j.kb import lexicon as subnet_lexicon
from cg_neo4j.subnets.methods import Method
from cg_neo4j.subnets.paper.baselines import PosNet
from tests.subnets.queries import facts, requests

BASE = """@prefix : <http://dbpedia.org/resource/> . @prefix o: <http://dbpedia.org/ontology/> .
:Peru a o:Country ; o:capital :Lima . :Sri_Lanka a o:Country ."""


def evaluate(*arguments):
    return CliRunner().invoke(app, ["evaluate", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def files(tmp_path):
    for name, subnets in (("facts", facts()), ("requests", requests())):
        (tmp_path / f"{name}.cg").write_text("\n".join(map(dumps, subnets)))
    return tmp_path / "facts.cg", tmp_path / "requests.cg"


def test_nothing_is_scored_by_a_learner_that_saw_it(monkeypatch):
    class Watched(PosNet):
        @classmethod
        def fit(cls, subnets, *_):
            return cls({subnet.text.lower(): subnet for subnet in subnets})

        def parse(self, text):
            assert self.weights and text.lower() not in self.weights
            return super().parse(text)

    monkeypatch.setattr(Method, "learner", lambda _: Watched)
    twin = loads("WHAT IS THE CAPITAL OF CHILE? => CHILE/u")
    sets = [Dataset("a", facts()[:4]), Dataset("b", [twin, *requests()[:3]])]
    experiment = Experiment(Method.POSNET, starter=facts()[1:6])
    results = experiment.by_folds(sets, [[0, 1, 0, 1], [1, 0, 1, 0]]) + experiment.across(sets)
    assert [(r.taught, r.tested.name) for r in results[2:]] == [("a", "b"), ("b", "a")]
    for result in results:
        assert [s.text for s in result.predicted] == [s.text for s in result.tested.subnets]


def test_the_distribution():
    gold = loads("w x y z => w/u > x/u > y/u > z/u")
    trees = ["x/u", "w/u", "w/u > x/u", "w/u > x/u > y/u", "w/u > x/u > y/u > z/u"]
    predicted = [loads(f"w x y z => {tree}") for tree in trees]
    result = MethodResult(Method.FAST, None, Dataset("set", [gold] * 5), predicted)
    assert list(result.distribution().values()) == [40, 20, 20, 0, 20]


def test_the_scores_are_the_reference_scorers(shared_data):
    spec = importlib.util.spec_from_file_location("score", shared_data.parent / "tools/score.py")
    reference = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(reference)
    trec = Dataset("trec", examples.load([shared_data / "subnets/trec.jsonl"]).subnets)
    [result] = Experiment(Method.POSNET).held_out(Dataset("facts", facts()), [trec])
    records = ([of_subnet(s) for s in side] for side in (trec.subnets, result.predicted))
    assert result.scores() == pytest.approx(reference.score("subnets", *records), abs=0.01)


def test_a_lexicon_from_files_agrees_with_the_loaded_base(memory, tmp_path):
    (tmp_path / "base.ttl").write_text(BASE)
    memory.kb.load([tmp_path])
    phrases = ["peru", "Sri Lanka", "countries", "capital", "Lima", "nothing", "?"]
    read, loaded = (
        x.names(phrases) for x in (subnet_lexicon.read([tmp_path]), memory.subnets.lexicon())
    )
    assert {p: n._replace(centrality=0) for p, n in read.items()} == {
        p: n._replace(centrality=0) for p, n in loaded.items()
    }
    assert read["peru"].centrality == 2 * read["Lima"].centrality > 0


def test_a_bad_dump_is_refused(tmp_path):
    (tmp_path / "base.nt").write_text("<urn:a> <urn:b> <urn:c> .\n<urn:a> oops\n")
    with pytest.raises(InputError, match=r"base\.nt, line 2"):
        subnet_lexicon.read([tmp_path])


def test_the_command_prints_the_papers_tables(files, tmp_path):
    (tmp_path / "base.ttl").write_text(BASE)
    methods = ["--method", "formnet", "--method", "posNet"]
    shown = evaluate(*files, *methods, "--folds", 2, "--kb", tmp_path / "base.ttl").stdout
    for part in ("Scores on facts (24", "Percentage of requests", "facts → requests", "formNet"):
        assert part in shown


def test_predictions_follow_the_tested_file(files, tmp_path):
    options = ["--method", "nfCRF", "--format", "jsonl", "--predictions", tmp_path / "out.jsonl"]
    record = json.loads(evaluate(files[0], "--test", files[1], *options).stdout)
    assert (record["taught"], record["tested"], record["queries"]) == ("facts", "requests", 18)
    written = examples.load([tmp_path / "out.jsonl"]).subnets
    assert [subnet.text for subnet in written] == [subnet.text for subnet in requests()]


def test_sentences_and_queries_are_scored_apart(files, tmp_path):
    (tmp_path / "graphs.cg").write_text("[Ada] (met) [Bo]")
    assert "separate runs" in evaluate(files[0], tmp_path / "graphs.cg").stderr
    assert evaluate(files[0], "--paper-design").exit_code == 2
    assert evaluate(tmp_path / "graphs.cg", "--method", "posNet").exit_code == 2
