"""A closed pipe, a full disk and input far past a limit end cleanly."""

import json
import resource
import select
import subprocess
import sys

import pytest

# Under a limit on file size, Python would leave cut bytecode files behind.
CGNEO = [sys.executable, "-B", "-m", "cg_neo4j"]


def run(*arguments, limit=None, **streams):
    return subprocess.run(
        [*CGNEO, *map(str, arguments)],
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
        text=True,
        check=False,
        preexec_fn=limit and (lambda: resource.setrlimit(limit[0], (limit[1], limit[1]))),
    )


@pytest.mark.parametrize("format", ["jsonl", "text"])
def test_a_closed_pipe(memory, format):
    memory.status()
    command = [*CGNEO, "cypher", "UNWIND range(1, 2000) AS n RETURN n", "--format", format]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait() == 1


def test_a_program_gets_each_answer_before_it_sends_the_next_line(memory):
    command = [*CGNEO, "parse", "--lines", "--controller", "chain", "--format", "jsonl"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, text=True) as process:
        for text in ("Owls hunt mice.", "Rain floods towns."):
            print(text, file=process.stdin, flush=True)
            assert select.select([process.stdout], [], [], 120)[0]
            assert json.loads(process.stdout.readline())["text"] == text


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_under_standard_output(memory):
    memory.teach("[Ada] (met) [Bo]")
    with open("/dev/full", "w") as full:  # noqa: PTH123
        result = run("export", stdout=full)
    assert (result.returncode, result.stderr) == (1, "Error: No space left on device\n")


@pytest.mark.parametrize("command", [("export", "--output"), ("db", "backup")])
def test_a_write_that_runs_out_of_room_keeps_the_good_file(memory, tmp_path, command):
    memory.teach("[Ada] (met) [Bo] (in) [Leeds]")
    file = tmp_path / "out.ttl"
    memory.backup(file)
    good = file.read_bytes()
    result = run(*command, file, limit=(resource.RLIMIT_FSIZE, 200))
    assert (result.returncode, result.stderr) == (1, f"Error: {file}: File too large\n")
    assert [(found, found.read_bytes()) for found in tmp_path.iterdir()] == [(file, good)]


@pytest.mark.skipif(sys.platform != "linux", reason="caps the data segment")
def test_input_far_past_the_limits_is_refused_under_a_cap_on_memory(memory, tmp_path):
    memory.status()
    with (tmp_path / "huge.txt").open("wb") as sparse:
        sparse.truncate(50 * 10**9)
    (tmp_path / "words.txt").write_text("word " * 2_000_000)
    (tmp_path / "deep.jsonl").write_text('{"text": "Bo left.", "a": ' + "[" * 10**6)
    (tmp_path / "deep.html").write_text("<div>" * 200_000)
    (tmp_path / "deep.cgif").write_text("[" * 200_000)
    for command, count in ((("read", "--controller", "chain"), 5), (("ingest",), 3)):
        result = run(*command, tmp_path, limit=(resource.RLIMIT_DATA, 10**9))
        assert result.returncode == 1
        assert result.stderr.count("Error: ") == count, result.stderr
        assert "Traceback" not in result.stderr
