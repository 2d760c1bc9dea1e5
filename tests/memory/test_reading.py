"""Documents, terms and provenance, on a real server."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cg_neo4j import Document
from cg_neo4j.errors import InputError
from cg_neo4j.memory import reading, samples
from cg_neo4j.sources import plain
from tests.snapshots import empty, snapshot


def document(name, text):
    return Document(name, name, text)


def terms(memory):
    return {row["term"] for row in memory.cypher("top-terms")}


def facts(memory):
    query = "MATCH (a)-[f:FACT]->(b) RETURN a.key + ' ' + f.verb + ' ' + b.key AS fact"
    return sorted(row["fact"] for row in memory.cypher(query))


def test_a_rerun_changes_nothing_and_a_change_replaces(chain, tmp_path):
    file = tmp_path / "a.txt"
    file.write_text("Ada founded Acme. Bo joined Acme.")
    chain.read(file)
    first = snapshot(chain)
    report = chain.read(file)
    assert (report.documents, report.unchanged) == (0, 1)
    assert snapshot(chain) == first
    file.write_text("Cy founded Bolt.")
    chain.read(file)
    assert (facts(chain), terms(chain)) == (["cy found bolt"], {"cy", "bolt"})
    file.write_text("Ada founded Acme. Bo joined Acme.")
    chain.read(file)
    assert snapshot(chain) == first


def test_files_with_one_name_are_two_documents(chain, tmp_path):
    for folder, second in (("x", "Bo left."), ("y", "Cy came.")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "news.txt").write_text(f"Ada founded Acme. {second}")
    assert chain.read(tmp_path).sentences == chain.status().sentences == 4
    with pytest.raises(InputError, match="2 documents have this name"):
        chain.forget("news.txt")
    chain.forget(tmp_path / "x")
    assert [g.reading.text for g in chain.graphs()] == ["Ada founded Acme.", "Cy came."]


def test_separate_runs_make_one_graph(chain):
    both = document("a", "Ada founded Acme Motors."), document("b", "Acme Motors bought Bolt.")
    chain.read(*both)
    joint = snapshot(chain)
    empty(chain)
    for one in reversed(both):
        chain.read(one)
    assert snapshot(chain) == joint
    path = chain.cypher("path", {"term": "Ada", "other": "Bolt"})
    assert [step["predicate"] for step in path] == ["found", "buy"]


def test_terms_are_shared_and_pronouns_are_not(chain):
    text = "Smoking causes pancreatic cancer. The cancers killed them. They feared Cancer."
    chain.teach("[Smoking] (causes) [pancreatic cancer].")
    chain.read(document("a", text))
    assert terms(chain) == {"smoking", "pancreatic cancer", "cancer"}
    [row] = chain.cypher("subjects", {"verb": "caused", "term": "cancers"})
    assert row["subject"] == "Smoking"


def test_aliases_merge_and_part(chain):
    chain.read(document("a", "Acme Inc. hired Bo."), document("c", "Acme fired Cy."))
    apart = snapshot(chain)
    chain.aliases.merge("Acme Inc.", "Acme")
    assert facts(chain) == ["acme fire cy", "acme hire bo"]
    assert len(chain.cypher("about", {"term": "Acme Inc."})) == 2
    chain.read(document("b", "Di sued Acme Inc."))
    assert "di sue acme" in facts(chain)
    chain.aliases.merge("Acme", "Acme Inc.")
    assert chain.aliases.all() == {"acme": "acme inc"}
    assert "acme inc fire cy" in facts(chain)
    chain.forget("b")
    chain.aliases.part("Acme")
    assert snapshot(chain) == apart


def test_each_statement_leads_to_its_source(chain, tmp_path):
    text = "It rained. Ada founded Acme."
    record = {"id": "n1", "url": "https://example.org/1", "date": "2020-05-17", "text": text}
    (tmp_path / "news.jsonl").write_text(json.dumps(record | {"desk": "business"}))
    chain.read(tmp_path)
    [row] = chain.cypher(
        """MATCH (:CgTerm {key: 'acme'})<-[r:OBJECT]-()<-[:STATES]-(s)<-[:HAS_SENTENCE]-(d)
           RETURN d.name AS id, d.url AS url, d.date AS date, d.meta_desk AS desk,
                  substring(d.text, s.start + r.start, r.end - r.start) AS phrase"""
    )
    del record["text"]
    assert "n1" in row["id"]
    assert row | {"id": "n1"} == record | {"desk": "business", "phrase": "Acme"}


def test_rows_that_leave_a_table_leave_the_memory(chain, tmp_path):
    table = tmp_path / "rows.csv"
    table.write_text("id,text\n1,Ada founded Acme.\n2,Bo joined Bolt.\n")
    chain.read(table)
    table.write_text("id,text\n2,Bo joined Bolt.\n")
    report = chain.read(table)
    assert (report.unchanged, report.removed, facts(chain)) == (1, 1, ["bo join bolt"])


def test_forgetting_leaves_no_remains(chain):
    chain.read(document("a", "Ada visited Bo."), document("b", "Bo visited Cy."))
    before = snapshot(chain)
    assert [gone.name for gone in chain.forget("a", dry_run=True).documents] == ["a"]
    assert chain.forget("", "nothing").unknown == ("", "nothing")
    assert snapshot(chain) == before
    chain.forget("a")
    assert terms(chain) == {"bo", "cy"}
    chain.forget("b")
    assert not snapshot(chain)


def test_what_is_denied_or_doubted_is_no_fact(chain):
    text = "Zinc does not cure flu. No drug cures flu. Zinc may cure flu. Doctors cured the flu."
    chain.teach("[No drug] (cures) [flu].", "[Doctors] (cured) the [flu].")
    chain.teach("[Zinc] (does not cure) [flu].", "[Zinc] (may cure) [flu].")
    chain.read(document("a", text))
    assert facts(chain) == ["doctor cure flu"]
    assert [row["subject"] for row in chain.cypher("about", {"term": "flu"})] == ["Doctors"]
    assert len(chain.cypher("doubts", {"term": "flu"})) == 3


def test_each_skipped_line_is_reported_and_the_rest_is_stored(chain):
    text = "Ada founded Acme.\n* * *\n\n" + "word " * 600 + "\nBo joined Bolt."
    report = chain.read(document("a", text), lines=True)
    assert report.sentences == 2
    assert [str(skipped) for skipped in report.skipped] == [
        "a, line 2: '* * *' has no concept or relation"
    ]
    [error] = report.errors
    assert "a, line 4: the sentence has 600 words" in str(error)


def test_a_document_over_the_limit_is_refused_whole(chain, monkeypatch):
    monkeypatch.setattr(reading, "MAX_DOCUMENT_WORDS", 4)
    report = chain.read(document("a", "Ada came. Bo left. Cy came."), document("b", "Di left."))
    assert [error.place for error in report.errors] == ["a"]
    assert chain.status().sentences == 1


def test_parses_go_out_of_date_and_are_brought_up_to_it(chain):
    chain.read(document("a", "Ada founded Acme. Bo joined Bolt."))
    assert chain.status().outdated_sentences == 0
    chain.teach("[Bo joined] (Bolt).")
    assert chain.status().outdated_sentences == 1
    assert chain.reparse().sentences == 1
    assert (chain.status().outdated_sentences, facts(chain)) == (0, ["ada found acme"])
    assert chain.reparse().documents == 0


def test_links_outlast_a_new_parse(chain):
    chain.kb.load([samples.BASE])
    chain.read(*samples.documents())
    chain.links.run()
    linked = snapshot(chain)
    assert chain.status().links
    chain.teach("[Bo] (left).")
    chain.reparse()
    chain.forget("Bo left.")
    assert chain.reparse().documents == 2
    assert snapshot(chain) == linked


NAMES = st.sampled_from(["Ada", "Bo", "the firms", "a firm", "they"])
PARTS = st.tuples(NAMES, st.sampled_from(["met", "did not sue"]), NAMES)
SHAPES = st.sampled_from(["[{}] ({}) [{}].", "[{} {}] ({}).", "[{}] ({} >) [{}]."])
LINES = st.lists(st.builds(lambda shape, parts: shape.format(*parts), SHAPES, PARTS), max_size=3)
TEXTS = st.lists(PARTS.map(lambda parts: "{} {} {}.".format(*parts)), min_size=1, max_size=3)


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(kept=LINES, extra=LINES, kept_text=TEXTS, extra_text=TEXTS)
def test_what_is_forgotten_is_as_if_never_added(
    memory, tmp_path, kept, extra, kept_text, extra_text
):
    fast = memory.using("fast")
    file = tmp_path / "extra.cg"
    file.write_text("\n".join(["[Di] (left).", *(line for line in extra if line not in kept)]))
    snapshots = []
    for added in (False, True):
        empty(fast)
        fast.teach("[Cy] (hired) [Di].", *kept)
        if added:
            fast.ingest(file)
            fast.read(document("extra", "\n".join(extra_text)), lines=True)
        fast.read(document("kept", "\n".join(kept_text)), lines=True)
        if added:
            assert not fast.forget(file, "extra").unknown
            fast.reparse()
        snapshots.append(snapshot(fast))
    assert snapshots[0] == snapshots[1]


def test_a_text_too_long_for_one_document_is_stored_in_parts(chain, tmp_path, monkeypatch):
    monkeypatch.setattr(plain, "MAX_DOCUMENT_WORDS", 50)
    monkeypatch.setattr(plain, "_LEAST_PART", 10)
    file, lines = tmp_path / "long.txt", [f"Firm{n} hired Bo." for n in range(90)]
    file.write_text(lines[0])
    chain.read(file)
    file.write_text("\n\n".join(lines))
    parts = chain.read(file).documents
    assert parts > 32 and chain.status().sentences == 90
    file.write_text("\n\n".join(lines[:-4]))
    report = chain.read(file)
    assert report.unchanged > parts - 5 and report.removed and chain.status().sentences == 86
    chain.forget(file)
    assert chain.status().documents == 0
