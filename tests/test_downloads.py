import hashlib
import os
import socket
import subprocess
import sys
import threading
import time
from collections import defaultdict, deque
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise

import pytest

from cg_neo4j import downloads
from cg_neo4j.downloads import fetch, maven_jar, maven_jars
from cg_neo4j.errors import DownloadError

CONTENT = bytes(range(256)) * 1000
SHA256 = hashlib.sha256(CONTENT).hexdigest()


class Handler(BaseHTTPRequestHandler):
    """Serves CONTENT at every path, after the faults that are queued for that path."""

    def do_GET(self):
        self.server.requests.append(self.path)
        faults = self.server.faults[self.path]
        fault = faults.popleft() if faults else None
        self.server.on_request()
        if isinstance(fault, int):
            self.send_response(fault)
            self.send_header("Location", "/moved")
            self.end_headers()
            return
        self.send_response(200)
        if fault != "no length":
            self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write({"cut": CONTENT[:99], "corrupt": CONTENT[::-1]}.get(fault, CONTENT))

    def log_message(self, *arguments):
        pass


@pytest.fixture
def mirror(impatient, monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.faults = [], defaultdict(deque)
        server.on_request = lambda: None
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("CGNEO_MAVEN_MIRROR", f"{server.url}/maven/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(downloads, "cache_folder", lambda: tmp_path / "cache")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def files_in(folder):
    return [path.name for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"]


def test_a_good_copy_is_not_fetched_again(mirror, tmp_path):
    target = tmp_path / "new folder" / "file"
    for _ in range(2):
        assert fetch(f"{mirror.url}/file", target, SHA256).read_bytes() == CONTENT
    assert mirror.requests == ["/file"]


@pytest.mark.parametrize("fault", [None, "no length"])
def test_progress_ends_at_the_total(mirror, tmp_path, fault):
    mirror.faults["/file"].append(fault)
    reports = []
    fetch(f"{mirror.url}/file", tmp_path / "file", progress=lambda *report: reports.append(report))
    assert reports[-1] == ("Downloading file", len(CONTENT), len(CONTENT))


@pytest.mark.parametrize("fault", ["cut", "corrupt", 503, 429, 302])
def test_a_passing_fault_is_overcome(mirror, tmp_path, fault):
    mirror.faults["/file"].append(fault)
    assert fetch(f"{mirror.url}/file", tmp_path / "file", SHA256).read_bytes() == CONTENT
    assert len(mirror.requests) == 2


@pytest.mark.parametrize(
    ("fault", "sha256", "cause", "attempts"),
    [
        ("cut", None, "complete message", 3),
        ("corrupt", SHA256, "SHA-256", 3),
        (503, None, "503", 3),
        (404, None, "404", 1),
    ],
)
def test_a_lasting_fault_is_named_and_leaves_no_file(
    mirror, tmp_path, fault, sha256, cause, attempts
):
    mirror.faults["/file"].extend([fault] * 9)
    with pytest.raises(DownloadError, match=cause) as failure:
        fetch(f"{mirror.url}/file", tmp_path / "file", sha256)
    assert failure.value.place == f"{mirror.url}/file"
    assert len(mirror.requests) == attempts
    assert files_in(tmp_path) == []


def test_a_damaged_copy_and_the_remains_of_a_killed_download_are_replaced(mirror, tmp_path):
    (tmp_path / "file").write_bytes(CONTENT[:10])
    (tmp_path / "tmpab12cd34").write_bytes(CONTENT * 2)
    assert fetch(f"{mirror.url}/file", tmp_path / "file", SHA256).read_bytes() == CONTENT
    assert files_in(tmp_path) == ["file"]


def test_callers_at_once_share_one_download(mirror, tmp_path):
    mirror.on_request = lambda: time.sleep(0.3)
    with ThreadPoolExecutor(3) as pool:
        jobs = [pool.submit(fetch, f"{mirror.url}/file", tmp_path / "file") for _ in range(3)]
    assert [job.result().read_bytes() for job in jobs] == [CONTENT] * 3
    assert mirror.requests == ["/file"]


def test_a_jar_is_found_by_its_coordinate(mirror, tmp_path):
    jar = maven_jar("org.example:tool:1.2:linux-x86_64", SHA256)
    assert mirror.requests == ["/maven/org/example/tool/1.2/tool-1.2-linux-x86_64.jar"]
    assert jar.is_relative_to(tmp_path / "cache")


def test_jars_are_fetched_in_parallel_and_only_where_absent_or_damaged(mirror):
    sums = {f"org.example:{name}:1": SHA256 for name in "dcba"}
    mirror.on_request = lambda barrier=threading.Barrier(4): barrier.wait(20)  # noqa: B008
    jars = maven_jars(sums, "Jars")
    assert [jar.name for jar in jars] == ["d-1.jar", "c-1.jar", "b-1.jar", "a-1.jar"]
    assert len(mirror.requests) == 4

    mirror.on_request, mirror.requests, reports = lambda: None, [], []
    jars[1].write_bytes(b"damaged")
    assert maven_jars(sums, "Jars", lambda *report: reports.append(report)) == jars
    assert mirror.requests == ["/maven/org/example/c/1/c-1.jar"]
    assert reports == [("Jars", 0, 1), ("Jars", 1, 1)]


def test_an_unreachable_mirror_is_named_without_its_password(mirror, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        monkeypatch.setenv("CGNEO_MAVEN_MIRROR", f"http://ada:secret@{address}")
        with pytest.raises(DownloadError, match="CGNEO_MAVEN_MIRROR") as failure:
            maven_jars({f"org.example:tool:{number}": SHA256 for number in range(20)}, "Jars")
    assert address in str(failure.value)
    assert "secret" not in str(failure.value)


def test_a_folder_that_cannot_be_written_is_named(mirror, tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(DownloadError, match=r"taken.*Could not save"):
        fetch(f"{mirror.url}/file", tmp_path / "taken" / "file")


def test_a_missing_certificate_file_is_reported(mirror, monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "absent.pem"))
    with pytest.raises(DownloadError, match="SSL_CERT_FILE"):
        fetch(f"{mirror.url}/file", tmp_path / "file")


class Hub(BaseHTTPRequestHandler):
    """Serves CONTENT as a model's file, but is busy for the first two seconds."""

    def do_HEAD(self):
        if "/resolve/" not in self.path:
            return self.send_error(404)
        self.server.requests.append((time.monotonic(), self.headers["Authorization"]))
        busy = time.monotonic() < self.server.requests[0][0] + 2
        self.send_response(429 if busy else 200)
        whole = {"X-Repo-Commit": "a" * 40, "ETag": SHA256, "Content-Length": len(CONTENT)}
        for name, value in ({"Retry-After": 2, "Content-Length": 0} if busy else whole).items():
            self.send_header(name, str(value))
        return self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(CONTENT)

    def log_message(self, *arguments):
        pass


MODEL = """
import sys
from cg_neo4j import downloads, errors

for name in sys.argv[2:]:
    try:
        path = downloads.model_file("a/b", "a" * 40, name, sys.argv[1], lambda _, *n: print(*n))
        print(downloads.file_sha256(path))
    except errors.DownloadError as error:
        print(error)
"""


def test_a_model_comes_as_the_hubs_settings_say(mirror, tmp_path):
    def run(*names, sha256=SHA256, **settings):
        # The hub reads its settings when it is imported.
        kept = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        settings |= {"HF_ENDPOINT": mirror.url, "HF_HOME": str(tmp_path / "hub")}
        command = [sys.executable, "-c", MODEL, sha256, *names]
        return subprocess.check_output(command, cwd=tmp_path, env=kept | settings, text=True)

    mirror.RequestHandlerClass = Hub
    assert run("model", HF_TOKEN="hf_made_up").split()[-3:] == [*[str(len(CONTENT))] * 2, SHA256]
    times, tokens = zip(*mirror.requests, strict=True)
    assert set(tokens) == {"Bearer hf_made_up"}
    # The hub tries once more at once, and then waits as long as it was told.
    assert max(later - earlier for earlier, later in pairwise(times)) >= 2

    kept, refusal = run("model", "other", HF_HUB_OFFLINE="1").splitlines()
    assert "download other" in refusal and "HF_HUB_OFFLINE" in refusal
    assert len(mirror.requests) == len(times)
    assert kept == SHA256

    assert "SHA-256" in run("other", sha256="0" * 64)
