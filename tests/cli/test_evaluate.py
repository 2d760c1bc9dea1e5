import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from cg_neo4j.cli.app import app
from tests.evaluation.sentences import lines


@pytest.fixture
def cgneo():
    """Unlike the shared fixture, this starts no server."""
    return lambda *arguments: CliRunner().invoke(app, arguments, catch_exceptions=False)


@pytest.fixture
def examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CGNEO_HOME", str(tmp_path / "home"))
    (tmp_path / "taught").mkdir()
    (tmp_path / "taught" / "a.cg").write_text("\n".join(lines(20)))
    (tmp_path / "test.cg").write_text("\n".join(lines(24)[18:]))
    return tmp_path


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def test_it_prints_tables_and_makes_no_memory(cgneo, examples):
    run = cgneo("evaluate", "taught", "--controller", "chain", "--controller", "Bayes", "--curve")
    assert run.exit_code == 0
    assert run.stdout.startswith("20 examples in 5 folds.")
    names = [row.split()[1] for row in run.stdout.splitlines() if row.startswith(("| c", "| b"))]
    assert names[:6] == ["chain", "bayes"] * 3
    assert not (examples / "home").exists()


def test_a_test_file(cgneo, examples):
    options = "--test test.cg --controller bayes --format jsonl --predictions out.jsonl"
    run = cgneo("evaluate", "taught", *options.split())
    [record] = records(run.stdout)
    assert (record["parses"], record["dropped_twins"]) == (6, 2)
    assert record["intervals"]["dice"][0] <= record["dice"] <= record["intervals"]["dice"][1]
    assert "Kept 2 examples from teaching" in run.stderr
    assert [r["position"] for r in records((examples / "out.jsonl").read_text())] == [*range(6)]


def test_the_bundled_examples_alone(cgneo, examples):
    run = cgneo("evaluate", "--starter", "--test", "test.cg", "--controller", "bayes")
    assert "0 examples taught, and 6 others tested, with" in run.stdout


def test_fast_takes_the_place_of_the_default(cgneo, examples):
    run = cgneo("evaluate", "taught", "--fast", "--test", "test.cg", "--format", "jsonl")
    assert [record["controller"] for record in records(run.stdout)] == ["fast"]


def test_the_papers_design_with_its_log_and_report(cgneo, examples):
    # Graphs with nothing to mine and no wrong parse leave the page the least to draw.
    (examples / "taught" / "a.cg").write_text("\n".join(f"[Room {n}]" for n in range(10, 30)))
    options = "--paper-design --blocks 2 --controller chain --log log.jsonl --report r.html"
    assert "Dice by block" in cgneo("evaluate", "taught", *options.split()).stdout
    assert len(records((examples / "log.jsonl").read_text())) == 10 * (2 + 4)
    page = (examples / "r.html").read_text(encoding="utf-8")
    assert "Learning curve" in page
    assert "Every parse by <b>chain</b> is exact" in page


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("", 2, "no examples"),
        ("taught --controller nural", 2, "no controller 'nural'"),
        ("taught --fast --encoder big", 2, "--encoder is for"),
        ("taught --test test.cg --folds 3", 2, "takes the place"),
        ("taught --controller all --predictions p.jsonl", 2, "Use --log"),
        ("test.cg --predictions test.cg", 2, "over the examples"),
        ("taught --log taught/log.jsonl", 2, "among them"),
        ("taught --log x --report x", 2, "two outputs"),
        ("taught --report nowhere/r.html", 2, "folder is missing"),
        ("test.cg --folds 7", 1, "too few examples"),
        ("taught missing.cg", 1, "nothing was scored"),
    ],
)
def test_refusals(cgneo, examples, arguments, status, message):
    run = cgneo("evaluate", *arguments.split())
    assert (run.exit_code, run.stdout) == (status, "")
    assert message in run.stderr


def test_it_agrees_with_the_reference_scorer(cgneo, examples, shared_data):
    gold, scorer = shared_data / "news-graphs/graphs.jsonl", shared_data.parent / "tools/score.py"
    options = "--controller bayes --format jsonl --predictions out.jsonl"
    [ours] = records(cgneo("evaluate", str(gold), *options.split()).stdout)
    command = [sys.executable, scorer, "graphs", gold, "out.jsonl"]
    theirs = json.loads(subprocess.check_output(command))
    assert len(theirs) == 4
    assert {name: ours[name] for name in theirs} == pytest.approx(theirs, abs=0.01)
