import bz2
import gzip

import pyoxigraph
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cg_neo4j.errors import InputError
from cg_neo4j.formats import dumps
from cg_neo4j.formats.dumps import BadLine, Dump, DumpTriple, dumps_under


def line(number):
    return f'<http://x/{number}> <http://x/p> "v{number}" .\n'.encode()


def read(folder, name, content):
    (folder / name).write_bytes(content)
    items = list(Dump(folder / name))
    bad = [item.number for item in items if isinstance(item, BadLine)]
    return [item for item in items if isinstance(item, DumpTriple)], bad


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("a.nt", bytes),
        ("a.ttl", lambda content: b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n")),
        ("A.NT.GZ", gzip.compress),
        ("a.nt.gzip", gzip.compress),
        ("labels_lang=en.ttl.bz2", lambda c: bz2.compress(c[:20]) + bz2.compress(c[20:])),
    ],
)
def test_every_packing_gives_the_same_triples(tmp_path, name, pack):
    content = b'# made by hand\n\n<http://x/s> <http://x/p> "S\\u00E3o"@pt .\n' + line(1)
    assert read(tmp_path, name, pack(content)) == (
        [
            DumpTriple("http://x/s", "http://x/p", "São", "pt"),
            DumpTriple("http://x/1", "http://x/p", "v1", ""),
        ],
        [],
    )


@pytest.mark.parametrize("name", ["a.nt", "a.ttl"])
@pytest.mark.parametrize(
    "bad",
    [
        b'<http://x/s> <http://x/p> "no dot"',
        b'<http://x/s> <http://x/p> "unclosed .',
        b"<http://x/s> <http://x/p> <http://x/unclosed .",
        b'<http://x/s> <http://x/p> "\xff" .',
        b'<http://x/a space> <http://x/p> "v" .',
        b'<http://x/s> <http://x/p> "v" more .',
        b"junk",
        b"<http://x/a '''b> <http://x/p> <http://x/o> .",
        b'<http://x/s> <http://x/p> <http://x/a """b#c> .',
        b"<http://x/s> <http://x/p> <http://x/a '''b .",
        b"<http://x/s> <http://x/p> \"a '''b .",
        b"<http://x/s> <http://x/p> f'''(x) .",
    ],
)
def test_a_bad_line_is_numbered_and_costs_no_other(tmp_path, name, bad):
    content = line(1) + bad + b"\n" + line(3) + bad + b"\n" + bad + b"\n" + line(6)
    triples, numbers = read(tmp_path, name, content)
    assert [triple.object for triple in triples] == ["v1", "v3", "v6"]
    assert numbers == [2, 4, 5]


@pytest.mark.parametrize(
    "bad", [b"<http://x/a '''b> <http://x/p> 1 .", b"<http://x/a> <http://x/p> '''never closed ."]
)
def test_stray_long_quotes_cost_one_line(tmp_path, bad):
    triples, numbers = read(tmp_path, "a.ttl", bad + b"\n" + b"".join(map(line, range(50))))
    assert (len(triples), numbers) == (50, [1])


TURTLE = b'''@prefix : <http://x/> .
PREFIX y: <http://y/#>
@base <http://z/> .
:a :p """A line that ends in a stop.
:b :p :c .
# no comment.""" ;  # a comment.
   :q [ :r y:s ], <near> .
:broken :p :fine ;
   :q ?? .
:d :p 'it\\'s', :e\\#f . # The end.
'''


@pytest.mark.parametrize("block", [1, 10_000])
def test_turtle_keeps_its_prefixes_and_long_strings_across_blocks(tmp_path, monkeypatch, block):
    monkeypatch.setattr(dumps, "_BLOCK_CHARACTERS", block)
    triples, numbers = read(tmp_path, "a.ttl", TURTLE)
    assert [triple.object for triple in triples] == [
        "A line that ends in a stop.\n:b :p :c .\n# no comment.",
        "http://y/#s",
        "_:0",
        "http://z/near",
        "it's",
        "http://x/e#f",
    ]
    assert numbers == [9]


def test_relative_iris_do_not_show_the_folder(tmp_path):
    triples, _ = read(tmp_path, "my terms.ttl", b"<#a> <#p> <#b> .")
    assert triples[0].subject == "file:///my%20terms.ttl#a"


@given(st.lists(st.text("a .#'\"\\<>\n", max_size=12), min_size=1, max_size=5))
def test_any_literal_comes_back(tmp_path_factory, texts):
    escaped = [text.replace("\\", "\\\\").replace('"', '\\"') for text in texts]
    content = "".join(f'<http://x/s> <http://x/p> """{text}""" .\n' for text in escaped)
    content += "".join(f"<http://x/s> <http://x/p> {pyoxigraph.Literal(t)} .\n" for t in texts)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dumps, "_BLOCK_CHARACTERS", 1)
        triples, numbers = read(tmp_path_factory.getbasetemp(), "any.ttl", content.encode())
    assert ([triple.object for triple in triples], numbers) == (texts * 2, [])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.owl", b"<rdf:RDF/>", "not the name of an RDF dump"),
        ("a.nt", b"# nothing\n", "holds no triple"),
        ("a.ttl", b"<html>\n<p>Not found</p>\n", "line 1: no triple could be read"),
        ("a.nt", line(1).decode().encode("utf-16"), "UTF-8"),
        ("a.nt.gz", gzip.compress(line(1) * 50, mtime=0)[:-12], "cannot be unpacked"),
        ("a.nt.bz2", line(1), "cannot be unpacked"),
    ],
)
def test_what_is_no_dump_is_refused_with_its_cause(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, name, content)


def test_an_endless_statement_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(dumps, "MAX_STATEMENT_CHARACTERS", 200)
    with pytest.raises(InputError, match="line 2: a statement is over the limit"):
        read(tmp_path, "a.ttl", line(1) + b'<http://x/s> <http://x/p> """\n' + line(2) * 20)


def test_a_folder_gives_its_dumps_only(tmp_path):
    (tmp_path / "notes.txt.gz").touch()
    with pytest.raises(InputError, match="no dump"):
        dumps_under(tmp_path)
    (tmp_path / "more").mkdir()
    wanted = [tmp_path / "a.ttl", tmp_path / "more" / "b.nt.bz2"]
    for path in wanted:
        path.touch()
    assert dumps_under(tmp_path) == (wanted, [tmp_path / "notes.txt.gz"])
