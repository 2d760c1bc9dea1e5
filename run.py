"""Run cgneo, or its tests, in a virtual environment that this script makes in `.venv`.

python3 run.py demo             any cgneo command
python3 run.py test [OPTIONS]   the tests; the options go to pytest
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def install(extras: str) -> None:
    """Install the checkout with its extras, unless that was done for this `pyproject.toml`."""
    version = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()[:16]
    stamp = ENVIRONMENT / f"installed-{version}{extras}"
    if stamp.exists():
        return
    print(f"Installing into {ENVIRONMENT}. This takes a minute or two, once.", file=sys.stderr)
    # Making it again with another Python would leave it half of each.
    if not any(SCRIPTS.glob("pip*")):
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [str(SCRIPTS / "python"), "-m", "pip", "--disable-pip-version-check", "--quiet"]
    command = [*pip, "install", "--editable", f".{extras}"]
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False).returncode:
        sys.exit("The installation failed. Remove the cause above, then run this again.")
    # pip leaves an editable package uncompiled, and some set-ups never save what Python compiles.
    subprocess.run([pip[0], "-m", "compileall", "-q", "cg_neo4j"], cwd=ROOT, check=False)
    stamp.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an older Python runs first
        sys.exit("cgneo needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    install("[dev]" if testing else "")
    # Ctrl-C reaches the command too, which ends in its own way.
    signal.signal(signal.SIGINT, lambda *_: None)
    if testing:
        # Each worker has a Neo4j of its own, and a file's tests share their fixtures.
        workers = ["--numprocesses=logical", "--maxprocesses=4", "--dist=loadfile"]
        pytest = [str(SCRIPTS / "python"), "-m", "pytest", *workers]
        return subprocess.call([*pytest, *arguments[1:]], cwd=ROOT)
    return subprocess.call([str(SCRIPTS / "cgneo"), *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
