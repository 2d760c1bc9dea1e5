"""The wheel, and the demo outside the checkout."""

import os
import re
import subprocess
import sys
import venv
import zipfile
from collections import Counter
from pathlib import Path

import pytest

import cg_neo4j
from tests.snapshots import snapshot

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(command, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_file_of_the_package(wheel):
    files = (file for file in (ROOT / "cg_neo4j").rglob("*") if "__pycache__" not in file.parts)
    expected = {file.relative_to(ROOT).as_posix() for file in files if file.is_file()}
    with zipfile.ZipFile(wheel) as archive:
        assert expected <= set(archive.namelist())


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_runs_from_an_installed_copy(memory, wheel, tmp_path, source):
    venv.create(tmp_path / "env", with_pip=True)
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    requirement = wheel if source == "wheel" else f"git+{ROOT.as_uri()}"
    subprocess.run([scripts / "pip", "install", "--quiet", requirement], check=True)
    printed = subprocess.check_output([scripts / "cgneo", "demo"], cwd=tmp_path, text=True)
    assert "Marie Curie" in printed.rpartition("Who discovered radium?")[2]


@pytest.mark.slow
def test_the_demo_leaves_a_memory_in_use_as_it_was(cgneo, memory):
    cgneo("teach", "[Ada] (founded) [Acme].")
    cgneo("read", "--fast", "-", input="Coffee reduces sleep.")
    before = snapshot(memory)
    assert cgneo("demo", "--fast").exit_code == 0
    assert snapshot(memory) == before


def test_a_class_has_its_name_to_itself():
    sources = Path(cg_neo4j.__file__).parent.rglob("*.py")
    names = Counter(
        name
        for source in sources
        for name in re.findall(r"^class (\w+)", source.read_text("utf-8"), re.MULTILINE)
    )
    assert "Memory" in names
    assert [name for name, count in names.items() if count > 1] == []
