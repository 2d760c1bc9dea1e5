import io
import re

import pytest

from cg_neo4j.errors import EmptyMemoryError, UsageError
from cg_neo4j.graph.documents import Document
from cg_neo4j.kb.base import STARTER
from cg_neo4j.linking.corrections import LinkCorrection
from cg_neo4j.store import links as stored
from tests.snapshots import snapshot

DBR = "http://dbpedia.org/resource/"
LINKS = """MATCH (s:CgSentence)-[l:LINKS_TO]->(r) WHERE NOT r:CgProperty
RETURN substring(s.text, l.start, l.end - l.start) AS phrase, r.iri AS iri"""
TERMS = "MATCH (t:CgTerm)-[:REFERS_TO]->(r) RETURN t.key AS phrase, r.iri AS iri"
TAUGHT = {
    "life": ["[Marie Curie] (left) [Warsaw].", "[Curie] (liked) [Paris]."],
    "work": ["[Babbage] (built) the [Analytical Engine].", "[Zorp] (liked) [London fog]."],
}


def pairs(memory, query=LINKS):
    return {row["phrase"]: row["iri"].removeprefix(DBR) for row in memory.cypher(query)}


def found(memory, text):
    links = memory.links.find(text)
    return {text[link.start : link.end]: link.iri.rpartition("/")[2] for link in links}


@pytest.fixture
def reader(memory):
    """The starter base, and two documents whose parses are the taught ones."""
    memory.kb.load([STARTER])
    memory = memory.using("chain")
    memory.teach(*(line for lines in TAUGHT.values() for line in lines))
    for name, lines in TAUGHT.items():
        text = " ".join(lines).translate(dict.fromkeys(map(ord, "[]()")))
        memory.read(Document(name, name, text))
    return memory


def test_a_run_links_sentences_and_terms_and_skips_what_is_done(reader, tmp_path):
    report = reader.links.run()
    assert (report.documents, report.sentences, report.skipped) == (2, 4, 0)
    assert pairs(reader) == {
        "Marie Curie": "Marie_Curie",
        "Warsaw": "Warsaw",
        "Curie": "Marie_Curie",
        "Paris": "Paris",
        "Babbage": "Charles_Babbage",
        "Analytical Engine": "Analytical_Engine",
        "London": "London",
    }
    terms = pairs(reader, TERMS)
    assert terms["analytical engine"] == "Analytical_Engine"
    assert "london fog" not in terms
    assert reader.cypher("linked")[0]["iri"] == DBR + "Marie_Curie"
    assert reader.links.run().skipped == 2

    (tmp_path / "more.nt").write_text("<urn:x:Zorp> <urn:x:from> <urn:x:Mars> .")
    before = snapshot(reader)
    reader.kb.load([tmp_path / "more.nt"])
    assert reader.links.run().documents == 2
    assert pairs(reader, TERMS)["zorp"] == "urn:x:Zorp"
    reader.kb.remove(["more.nt"])
    assert "zorp" not in pairs(reader, TERMS)
    reader.links.run()
    assert snapshot(reader) == before


def test_corrections_and_bans_act_at_once_hold_and_can_be_undone(reader):
    reader.links.run()
    before = snapshot(reader)
    reader.links.correct("Paris", "dbr:Paris, Texas")
    reader.links.correct("Zorp", DBR + "Byron")
    reader.links.correct("Marie", "dbr:Mary")
    reader.links.ban("Warsaw")
    for _ in range(2):
        links, terms = pairs(reader), pairs(reader, TERMS)
        assert links["Paris"] == terms["paris"] == "Paris,_Texas"
        assert links["Zorp"] == "Lord_Byron"
        assert links["Marie Curie"] == "Marie_Curie"
        assert "Warsaw" not in links and "warsaw" not in terms
        reader.cypher("MATCH (s:CgSentence) SET s.linked = null", write=True)
        assert reader.links.run().documents == 2
    assert found(reader, "Warsaw is not Paris.") == {"Paris": "Paris,_Texas"}
    for phrase in ("paris", "Zorp", "Marie", "Warsaw"):
        assert len(reader.links.undo(phrase)) == 1
    assert snapshot(reader) == before


def test_stored_entities_get_the_links_of_a_parsed_document_and_follow_corrections(memory, cgneo):
    def linked():
        return pairs(memory, TERMS)

    text = "Alexander Fleming worked in London. Fleming met Tom Warsaw. He studied penicillin."
    assert cgneo("read", "-", "--link", input=text).exit_code == 1
    assert memory.cypher("MATCH (d:CgDocument) RETURN d") == []
    memory.kb.load([STARTER])
    assert "links in 3 sentences" in cgneo("read", "-", "--link", input=text).stdout
    entities = memory.parse_document(text, links=True).entities
    parsed = {entity.key: entity.iri.removeprefix(DBR) for entity in entities if entity.iri}
    wanted = {
        "alexander fleming": "Alexander_Fleming",
        "london": "London",
        "penicillin": "Penicillin",
    }
    assert linked() == parsed == wanted

    memory.links.correct("Fleming", "dbr:Ian Fleming")
    fleming = memory.parse_document(text, links=True).entities[0]
    assert fleming.iri == DBR + linked()["alexander fleming"] == DBR + "Ian_Fleming"
    assert memory.links.run().documents == 0
    memory.corrections.add("London", type="organisation")
    assert memory.links.run().documents == 1


def test_the_later_of_a_correction_and_a_ban_wins(memory):
    memory.links.ban("Zorp")
    memory.links.correct("Zorp", "urn:x:a")
    memory.links.correct("Zorp", "urn:x:b")
    memory.links.ban("Zorp", "urn:x:c")
    assert memory.links.corrections() == [
        LinkCorrection("Zorp", "urn:x:b"),
        LinkCorrection("Zorp", "urn:x:c", banned=True),
    ]
    memory.links.ban("Zorp", "urn:x:b")
    assert memory.links.find("Zorp came.") == ()


@pytest.mark.parametrize(("phrase", "iri"), [("?!", "urn:x:a"), ("Zorp", "no iri"), ("Zorp", "")])
def test_a_wrong_correction_is_refused(memory, phrase, iri):
    with pytest.raises(UsageError):
        memory.links.correct(phrase, iri)


def test_forgetting_documents_leaves_only_the_base(reader):
    reader.links.correct("Zorp", "urn:x:zorp")
    reader.links.run()
    reader.forget("work")
    assert set(pairs(reader, TERMS)) == {"marie curie", "warsaw", "paris"}
    assert reader.cypher("MATCH (r:CgBare) RETURN r") == []


def test_removing_the_base_takes_its_links_and_leaves_corrections(reader):
    reader.links.correct("Zorp", "dbr:Lord Byron")
    reader.links.run()
    reader.kb.remove()
    assert pairs(reader) == {"Zorp": "Lord_Byron"}
    assert reader.cypher("MATCH (r:CgResource) RETURN r.iri AS iri") == [
        {"iri": DBR + "Lord_Byron"}
    ]
    with pytest.raises(EmptyMemoryError, match="cgneo kb load"):
        reader.links.run()


def test_a_failed_write_links_no_part_of_a_document(reader, monkeypatch):
    def fail(tx):
        raise KeyboardInterrupt

    monkeypatch.setattr(stored, "drop_unused_resources", fail)
    with pytest.raises(KeyboardInterrupt):
        reader.links.run()
    monkeypatch.undo()
    assert pairs(reader) == {}
    assert reader.links.run().documents == 2


def test_annotating_stores_nothing_and_may_take_the_readings_together(reader):
    before = snapshot(reader)
    texts = ["Tom Fleming bought a boat.", "Fleming sailed to Paris."]
    readings = list(reader.parse_each(texts))
    assert reader.links.annotate(readings) == list(reader.parse_each(texts, links=True))
    together = reader.links.annotate(readings, together=True)
    assert [link.iri for link in together[1].links] == [DBR + "Paris"]
    assert snapshot(reader) == before


PAPERS = """PREFIX : <http://papers.example/> PREFIX r: <http://www.w3.org/2000/01/rdf-schema#>
:guardian r:label "The Guardian" . :ibm r:label "IBM", "Big Blue" . :ada r:label "Ada Byrne" .
:avon1 r:label "Avon"; :near :ada . :avon2 r:label "Avon" . :cork r:label "Cork" ."""
NAMED = [
    "[Ada Byrne] (joined) [The Guardian].",
    "The [Guardian] (praised) [Cork].",
    "[IBM] (hired) [Ada Byrne].",
    "[Big Blue] (left) [Cork].",
    "[Ada Byrne] (crossed) [Avon].",
    "[Ada Byrne] (bought) [Zorps].",
]


def test_an_unlinked_term_has_no_link_in_the_store_or_in_any_export(memory, cgneo, tmp_path):
    def linked():
        texts = [str(memory.cypher(query)) for query in (LINKS, TERMS)]
        for format, view in (("turtle", "full"), ("nquads", "simple"), ("jsonl", "full")):
            memory.export(file := io.BytesIO(), format, view=view)
            texts.append(file.getvalue().decode())
        [names] = {frozenset(re.findall(r"papers.example/([a-z]+)", text)) for text in texts}
        return names

    (tmp_path / "papers.ttl").write_text(PAPERS)
    memory.kb.load([tmp_path])
    memory.teach(*NAMED)
    text = " ".join(NAMED).translate(dict.fromkeys(map(ord, "[]()")))
    memory.using("chain").read(Document("news", "news", text))
    memory.aliases.merge("Big Blue", "IBM")
    memory.links.correct("zorp", "http://papers.example/zorp")
    memory.links.run()
    assert linked() == {"guardian", "ibm", "avon", "zorp", "ada", "cork"}
    before = snapshot(memory)

    terms = ("Guardian", "IBM", "Avon", "Zorps")
    for term in terms:
        assert cgneo("link", "--unlink", term).exit_code == 0
    assert linked() == {"ada", "cork"}
    memory.cypher("MATCH (s:CgSentence) SET s.linked = null", write=True)
    memory.links.run()
    assert linked() == {"ada", "cork"}

    for term in terms:
        memory.links.undo(term)
    assert snapshot(memory) == before
    memory.links.ban("Guardian", "http://papers.example/guardian")
    assert "guardian" not in linked()
    assert cgneo("link", "--unlink", "Nobody").exit_code == 1
