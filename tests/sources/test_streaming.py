"""Files of any size: the same documents, in memory that does not grow."""

import json
import tracemalloc

import pytest

from cg_neo4j import Document, sources
from cg_neo4j.formats import streams
from cg_neo4j.sources import plain


def sentence(number):
    return f"Café {number} sold lamps, and then {'very ' * 30}old glass."


def content(suffix, count):
    texts = list(map(sentence, range(count)))
    if suffix == "csv":
        return "id,text\r\n" + "".join(f'{at},"{text}"\r\n' for at, text in enumerate(texts))
    if suffix == "jsonl":
        return "".join(json.dumps({"text": t}, ensure_ascii=False) + "\n" for t in texts)
    return "\n\n".join(texts)


@pytest.fixture(autouse=True)
def _small_limits(monkeypatch):
    monkeypatch.setattr(streams, "BLOCK", 2000)
    monkeypatch.setattr(plain, "MAX_DOCUMENT_WORDS", 1000)
    monkeypatch.setattr(plain, "_LEAST_PART", 500)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("suffix", ["csv", "jsonl", "txt"])
def test_no_text_is_lost_between_blocks(read, suffix, encoding):
    found = read(f"large.{suffix}", content(suffix, 100).encode(encoding))
    assert len(found) > 5 and all(document.exhaustive for document in found)
    texts = [line for document in found for line in document.text.splitlines() if line]
    assert texts == list(map(sentence, range(100)))


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "txt"])
def test_ten_times_the_file_takes_no_more_memory(tmp_path, suffix, monkeypatch):
    monkeypatch.setattr(streams, "BLOCK", 20_000)
    monkeypatch.setattr(streams, "decoded", bytes.decode)
    peaks = []
    for count in (40, 400, 4000):
        (file := tmp_path / f"{count}.{suffix}").write_text(content(suffix, count), "utf-8")
        tracemalloc.start()
        assert all(isinstance(item, Document) for item in sources.documents([file]))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] - peaks[1] < file.stat().st_size / 2


@pytest.mark.parametrize("gap", ["\n\n", "\n", " "])
def test_an_edit_leaves_the_other_parts_of_a_long_text(read, gap):
    text = gap.join(map(sentence, range(200)))
    before = read("long.txt", text)
    after = read("long.txt", text.replace("Café 30 ", "Bo's new café "))
    assert len(before) > 5 and all(part.text.rstrip().endswith("glass.") for part in before)
    assert 0 < len({part.source for part in after} - {part.source for part in before}) <= 2


def test_a_fault_far_into_a_file_is_found_before_any_document_is_given(read):
    [error] = read("large.csv", content("csv", 500) + '500,"Not closed')
    assert "line 502" in str(error)
    *found, repeated = read("large.csv", content("csv", 500) + "3,Again.")
    assert "also that of line 5" in str(repeated) and not any(one.exhaustive for one in found)
