"""The docs name all that there is, and their commands, Cypher and Python run."""

import re
import runpy
import shlex
from pathlib import Path

import pytest
import typer.main
from typer.testing import CliRunner

from cg_neo4j import Memory
from cg_neo4j.cli.app import app
from cg_neo4j.formats import examples
from cg_neo4j.memory import samples
from cg_neo4j.store.cypher import FOLDER, labels, recipes
from tests.snapshots import empty

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
#: Each page by its path from docs/.
PAGES = {
    page.relative_to(DOCS).as_posix(): page.read_text("utf-8")
    for page in [DOCS / "../README.md", DOCS / "../CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
}
CLI = typer.main.get_command(app)


def blocks(language, pages=PAGES):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [block for page in pages for block in pattern.findall(PAGES[page])]


def commands(pages=PAGES):
    lines = [
        line for block in blocks("sh", pages) for line in block.replace("\\\n", "").split("\n")
    ]
    words = [shlex.split(line, comments=True) for line in lines if line.startswith("cgneo ")]
    return [
        line[1 : min([*map(line.index, {"|", ">", "<", "&"} & {*line}), len(line)])]
        for line in words
    ]


def leaves(group=CLI, path=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from leaves(command, (*path, name))
        else:
            yield (*path, name), command


def test_every_command_and_option_is_documented():
    text = "".join(text for name, text in PAGES.items() if name != "../CHANGELOG.md")
    options = set(re.findall(r"--\w[\w-]*", text))
    for path, command in leaves():
        assert f"`cgneo {path[0]}`" in PAGES["cli.md"]
        assert " ".join(path) in text
        for parameter in command.params:
            names = [n for n in parameter.opts + parameter.secondary_opts if n.startswith("--")]
            assert not names or options.intersection(names), (path, names)


def test_every_documented_command_line_is_valid():
    helps = (re.findall(r"Example: (.*)", command.help) for _, command in leaves())
    shown = [shlex.split(line)[1:] for lines in helps for line in lines if line.startswith("cgneo")]
    for arguments in [*commands(), *shown]:
        path, command = next(
            leaf for leaf in leaves() if list(leaf[0]) == arguments[: len(leaf[0])]
        )
        command.make_context(path[-1], arguments[len(path) :])


def test_every_recipe_label_and_relationship_is_documented():
    assert all(f"`{name}`" in PAGES["querying.md"] for name in recipes())
    cypher = "".join(file.read_text("utf-8") for file in FOLDER.glob("statements/*.cypher"))
    types = {name for found in re.findall(r"\[\w*:([A-Z_|]+)", cypher) for name in found.split("|")}
    schema = PAGES["schema.md"] + PAGES["knowledge-base.md"] + PAGES["linking.md"]
    assert [name for name in [*labels(), *types] if name not in schema] == []


def test_links_lead_somewhere():
    for name, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = (DOCS / name).parent / file if file else DOCS / name
            assert target.exists(), (name, file)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                slugs = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
                assert anchor in slugs, (name, anchor)


def test_every_page_is_in_an_index():
    for name in set(PAGES) - {"../README.md", "README.md"}:
        file = name.removeprefix("methods/") if name != "methods/README.md" else name
        assert f"]({file})" in PAGES["README.md"] + PAGES["methods/README.md"], name


def test_one_command_runs_every_benchmark_and_each_page_with_figures_has_one():
    measuring = runpy.run_path(str(ROOT / "benchmarks" / "figures.py"))["commands"]
    shown = {page: measuring(page) for page in DOCS.glob("methods/*.md")}
    scripts = {own[0] for page in shown.values() for own in page} - {"-m"}
    programs = [f for f in ROOT.glob("benchmarks/*.py") if "__main__" in f.read_text("utf-8")]
    assert {*scripts, "benchmarks/figures.py"} == {f"benchmarks/{f.name}" for f in programs}
    assert not [own for page in shown.values() for own in page if "[" in "".join(own)]
    score = re.compile(r"\| \d\d\.\d\d? \|")
    for page in DOCS.rglob("*.md"):
        assert shown.get(page) or not score.search(page.read_text("utf-8")), page


def test_the_readmes_figures_are_those_of_the_pages_on_methods():
    methods = "".join(text for name, text in PAGES.items() if name.startswith("methods/"))
    numbers = re.compile(r"(?<![\w.])\d+(?:[.,]\d+| of \d+)(?![\w]|\.\d)")
    tables = PAGES["../README.md"].partition("## Beside")[2].partition("## Limits")[0]
    measured = set(numbers.findall(methods))
    measured |= {f"{float(n):.1f}" for n in measured if re.fullmatch(r"\d+\.\d\d", n)}
    headlines = set(numbers.findall(tables))
    assert headlines and headlines - measured == set()


def test_the_examples_of_each_format_are_read():
    notation, table = blocks("text", ["teaching.md"])
    for text in (notation, *blocks("json", ["teaching.md"])):
        assert examples.loads(text)
    assert examples.loads(table, tabular=True)


def run(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, (arguments, result.stderr)
    return result.stdout


@pytest.fixture(scope="module")
def demo(test_home):
    """The memory that the demo leaves, and what it printed."""
    with Memory(test_home) as memory:
        empty(memory)
        yield memory, run("demo")


def test_the_demo_shows_the_whole_path(demo):
    _, printed = demo
    for part in ("risk of diabetes", "negated", "resource/Ada_Lovelace", "@prefix", "1867"):
        assert part in printed
    assert "Marie Curie" in printed.rpartition("Who discovered radium?")[2]


def test_every_recipe_returns_rows_for_its_own_example(demo):
    memory, _ = demo
    for name, recipe in recipes().items():
        given = {key: text.rpartition("e.g. ")[2] for key, text in recipe.parameters.items()}
        assert memory.cypher(name, given), name


@pytest.fixture
def shop(demo):
    """The demo's memory, with what the pages suppose that a user has added to it."""
    memory, _ = demo
    memory.cypher(
        """CREATE (:Product {sku: 'p1', name: 'Trailblazer'}),
                  (:Ticket {key: 't1', body: 'The Trailblazer leaks water.'})""",
        write=True,
    )
    lines = commands(["your-graph.md"])
    for arguments in lines:
        run(*arguments)
    memory.cypher("MATCH (s:CgStatement {verb: 'leak'}) SET s:Checked", write=True)
    yield memory
    memory.cypher("MATCH (s:Checked) REMOVE s:Checked", write=True)
    memory.forget(memory.cypher("MATCH (d)-[:READ_FROM]->() RETURN d.id AS id")[0]["id"])
    memory.kb.remove(cypher=lines[1][-1])
    memory.cypher("MATCH (n:Ticket|Product) DETACH DELETE n", write=True)


def test_every_cypher_query_in_the_docs_finds_something(shop):
    assert [query for query in blocks("cypher") if not shop.cypher(query)] == []


def test_the_commands_and_python_in_the_guides_run(demo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for arguments in commands(["querying.md", "cli.md", "teaching.md", "relations.md"]):
        assert run(*arguments)
    for program in blocks("python", ["python.md", "relations.md", "methods/agent.md"]):
        exec(program, {})
    assert "stress" in Path("facts.ttl").read_text("utf-8")


def test_the_readme_and_the_walkthrough_show_what_is_printed(demo):
    def settled(page):
        """Without confidences, which another processor may round the other way."""
        return re.sub(r"\b[01]\.\d\d\b", "", page)

    memory, _ = demo
    memory.forget("demo:health", "demo:science")
    memory.kb.remove([samples.BASE])
    script = runpy.run_path(str(ROOT / "scripts" / "rerun_examples.py"))
    for page in (path.read_text("utf-8") for path in script["PAGES"]):
        assert settled(script["rerun"](page)) == settled(page), "Run scripts/rerun_examples.py"


def test_the_command_for_figures_says_why_one_is_missing(tmp_path):
    measure = runpy.run_path(str(ROOT / "benchmarks" / "figures.py"))["run"]
    places = {"DATA": tmp_path, "CORENLP": None}
    program = "import os, sys; sys.exit(0 if os.path.isdir(sys.argv[1]) else 3)"
    assert measure(["-c", program, "DATA"], places) is None
    assert measure(["-c", program, "OTHER"], places) == "it ended with status 3"
    assert measure(["-c", program, "CORENLP"], places) == "no CORENLP was given"
