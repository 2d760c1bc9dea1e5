import os
from pathlib import Path

import pytest
import stamina
from hypothesis import settings
from typer.testing import CliRunner

from cg_neo4j import Memory
from cg_neo4j.agent.agent import Agent
from cg_neo4j.agent.controller import Example
from cg_neo4j.agent.learner import Learner
from cg_neo4j.cli.app import app
from cg_neo4j.formats import examples
from cg_neo4j.graph import WordGraph
from cg_neo4j.server import LocalServer, java
from tests.snapshots import empty

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real data, which by default lies beside the checkout."""
    folder = Path(os.environ.get("CGNEO_TEST_DATA") or ROOT.parent / "shared" / "data")
    if not folder.is_dir():
        pytest.skip("the public data is not here: CGNEO_TEST_DATA names its folder")
    return folder


@pytest.fixture(scope="session")
def test_home(tmp_path_factory):
    """The home of the server that a worker's tests share. None reaches the user's own memory."""
    kept = os.environ.get("CGNEO_TEST_HOME")
    worker = os.environ.get("PYTEST_XDIST_WORKER", "")
    home = Path(kept, worker).resolve() if kept else tmp_path_factory.mktemp("home")
    yield home
    if not kept:
        LocalServer(home).stop()


@pytest.fixture(scope="session", autouse=True)
def _environment(test_home):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE"):
            patch.delenv(name, raising=False)
        patch.setenv("CGNEO_HOME", str(test_home))
        # The tests' servers are short-lived, so the optimising compiler would only cost time.
        patch.setenv("CGNEO_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
        # Each test empties the store, and Neo4j would plan every query again for the new counts.
        patch.setitem(java._SETTINGS, "dbms.cypher.min_replan_interval", "1h")
        yield


@pytest.fixture(scope="session")
def agent():
    """An agent that has learned the starter, with no memory behind it."""
    starter = [Example(WordGraph.of(graph), starter=True) for graph in examples.starter().graphs]
    return Agent(Learner.fit(starter))


@pytest.fixture
def impatient():
    """Three attempts at a request, with no pause between them."""
    with stamina.set_testing(True, attempts=3):
        yield


@pytest.fixture
def memory(test_home):
    """An empty memory on a real server."""
    with Memory(test_home) as opened:
        empty(opened)
        yield opened


@pytest.fixture
def database(memory):
    return memory.database


@pytest.fixture
def cgneo(memory):
    """Runs the command line in this process, on the empty memory."""

    def run(*arguments, input=None):
        return CliRunner().invoke(app, list(map(str, arguments)), input, catch_exceptions=False)

    return run


@pytest.fixture
def chain(memory):
    """Parses by the chain rule, which needs no examples."""
    return memory.using("chain")
