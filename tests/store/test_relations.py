"""Relations as relationships, and taught types as labels."""

import pytest

from cg_neo4j import Document
from cg_neo4j.errors import InputError, UsageError
from cg_neo4j.graph.entities import Correction
from cg_neo4j.store import additions, corrections, relations, vocabulary
from tests.heads import foretold
from tests.snapshots import empty, snapshot

WEDDING = "Ada Byrne married Tom Walsh."
APART = "Ada Byrne had a wedding. The groom was Thomas Kerr."


@pytest.fixture(autouse=True)
def _foretold(monkeypatch):
    foretold(monkeypatch)


def read(memory, **texts):
    return memory.read(*(Document(name, name, text) for name, text in texts.items()))


def edges(memory):
    rows = memory.cypher(
        """MATCH (a)-[r]->(b) WHERE r.cg_property IS NOT NULL
           RETURN a.name AS a, type(r) AS type, b.name AS b, size(r.sentences) AS sentences"""
    )
    return sorted(tuple(row.values()) for row in rows)


def test_a_relation_is_one_relationship_with_all_its_sentences(chain):
    assert read(chain, a=WEDDING, b=f"Rain fell. {WEDDING}", c=APART).relations == 3
    assert edges(chain) == [
        ("Ada Byrne", "SPOUSE", "Thomas Kerr", 2),
        ("Ada Byrne", "SPOUSE", "Tom Walsh", 2),
    ]
    twice, apart = relations.listing(chain.database)
    assert (twice.confidence, {one.document for one in twice.evidence}) == (0.99, {"a", "b"})
    assert (twice.origin, apart.origin) == ("head", "inference")
    assert " ".join(one.text for one in apart.evidence) == APART
    assert chain.cypher(
        "MATCH ()-[r {confidence: 0.98}]->(:CgTerm {key: 'thomas kerr'}) RETURN r.text AS text"
    ) == [{"text": APART}]
    assert relations.listing(chain.database, [apart.object.id]) == [apart]
    assert relations.listing(chain.database, properties=["employer"]) == []
    assert relations.listing(chain.database, limit=1) == [twice]
    assert [len(graph.relations) for graph in chain.graphs(["c"])] == [1, 1]
    assert additions.anywhere(chain.database) == []


def test_relations_follow_new_versions_and_forgetting(chain):
    read(chain, a=WEDDING, b=WEDDING)
    chain.cypher("MATCH ()-[r:SPOUSE]->() SET r.checked = true", write=True)
    read(chain, a="Ada Byrne joined Siemens.")
    assert edges(chain) == [
        ("Ada Byrne", "EMPLOYER", "Siemens", 1),
        ("Ada Byrne", "SPOUSE", "Tom Walsh", 1),
    ]
    assert chain.cypher("MATCH ()-[r:SPOUSE]->() RETURN r.checked AS kept") == [{"kept": True}]
    chain.forget("b")
    assert edges(chain) == [("Ada Byrne", "EMPLOYER", "Siemens", 1)]
    chain.forget("a")
    assert chain.cypher("MATCH (n:CgTerm) RETURN n") == []


def test_relations_follow_merges_and_partings_in_any_order(chain):
    read(chain, a=WEDDING, c=APART)
    apart = snapshot(chain)
    chain.aliases.merge("Thomas Kerr", "Tom Walsh")
    assert edges(chain) == [("Ada Byrne", "SPOUSE", "Tom Walsh", 3)]
    merged = snapshot(chain)
    chain.aliases.merge("Ada Byrne", "Tom Walsh")
    assert edges(chain) == []
    chain.aliases.part("Ada Byrne")
    assert snapshot(chain) == merged
    chain.aliases.part("Thomas Kerr")
    assert snapshot(chain) == apart
    empty(chain)
    read(chain, c=APART)
    chain.aliases.merge("Thomas Kerr", "Tom Walsh")
    read(chain, a=WEDDING)
    assert snapshot(chain) == merged
    chain.aliases.part("Ada Byrne", ["c"])
    assert [sentences for *_, sentences in edges(chain)] == [1, 2]


def test_a_document_keeps_its_threshold_until_it_is_given_another(chain):
    unsure = Document("a", "a", "Ada Byrne also married Tom Walsh.")
    assert chain.read(unsure).relations == 0
    assert chain.read(unsure, min_confidence=0.4).relations == 1
    assert chain.read(unsure, min_confidence=0.4).unchanged == 1
    chain.cypher("MATCH (n:CgDocument|CgSentence) SET n.learner = 'chain@old'", write=True)
    assert (chain.reparse().documents, len(edges(chain))) == (1, 1)
    assert (chain.reparse(min_confidence=0.6).documents, edges(chain)) == (1, [])
    assert chain.reparse(min_confidence=0.6).documents == 0
    with pytest.raises(UsageError, match="from 0 to 1"):
        chain.read(unsure, min_confidence=float("nan"))


def test_the_users_own_relationships_are_not_taken_for_ours(chain):
    read(chain, a=WEDDING)
    chain.cypher("MATCH (a)-[:SPOUSE]->(b) CREATE (a)-[:SPOUSE {confidence: 1.0}]->(b)", write=True)
    read(chain, a="Ada Byrne met Tom Walsh.")
    assert chain.cypher("MATCH ()-[r:SPOUSE]->() RETURN properties(r) AS own") == [
        {"own": {"confidence": 1.0}}
    ]


def typed(memory, document, text, word, type_):
    """Give a type to a word, as a taught schema does."""
    [row] = memory.cypher("MATCH (d:CgDocument {name: $n}) RETURN d.id AS id", {"n": document})
    verdict = Correction(text, text.index(word), type=type_)
    id = memory.database.transaction(lambda tx: corrections.add(tx, row["id"], word, verdict))
    memory.reparse()
    return id


def labels(memory, key):
    [row] = memory.cypher(
        "MATCH (n) WHERE n.key = $k AND n:CgTerm|CgAlias RETURN labels(n) AS l", {"k": key}
    )
    return set(row["l"])


def test_taught_types_are_labels_that_come_and_go_with_their_mentions(chain):
    text, odd = "Tom Walsh bought a pump.", "Spare part) DETACH DELETE n //'"
    read(chain, a=text, b=WEDDING)
    chain.cypher("CREATE (:Customer {name: 'Tom Walsh'})", write=True)
    verdicts = typed(chain, "a", text, "pump", odd), typed(chain, "a", text, "Tom", "Customer")
    assert labels(chain, "pump") == {"CgTerm", odd}
    assert labels(chain, "tom walsh") == {"CgTerm", "CgEntity", "CgPerson", "Customer"}
    assert [(t.named, t.taught_types) for t in chain.aliases.find("pump")] == [(False, (odd,))]
    assert additions.anywhere(chain.database) == []
    chain.aliases.merge("Tom Walsh", "Ada Byrne")
    assert (labels(chain, "tom walsh"), "Customer" in labels(chain, "ada byrne")) == (
        {"CgAlias"},
        True,
    )
    chain.aliases.part("Tom Walsh")
    assert "Customer" in labels(chain, "tom walsh") - labels(chain, "ada byrne")
    for id in verdicts:
        chain.corrections.undo(id)
    assert labels(chain, "pump") == {"CgTerm"}
    assert chain.cypher("MATCH (n:Customer) RETURN labels(n) AS l") == [{"l": ["Customer"]}]


def test_a_label_that_the_user_put_there_first_stays_theirs(chain):
    read(chain, a=WEDDING)
    chain.cypher("MATCH (n:CgTerm {key: 'tom walsh'}) SET n:Customer", write=True)
    chain.corrections.undo(typed(chain, "a", WEDDING, "Tom", "Customer"))
    assert "Customer" in labels(chain, "tom walsh")


@pytest.mark.parametrize("name", ["", " Drug", "a`b", "a\\u0060b", "a\0b", "x" * 101])
def test_a_name_that_cannot_be_stored_is_refused(name):
    for types, properties in (([name], []), ([], [name])):
        with pytest.raises(InputError, match="another name"):
            vocabulary.check(None, types, properties)


def test_our_own_names_and_the_users_constraints_are_reported(memory):
    rules = {
        "drugs": "(n:Drug) REQUIRE n.name",
        "parts": "(n:Part) REQUIRE n.number",
        "firms": "(n:Firm) REQUIRE n.id",
        "jobs": "()-[n:WORKS_FOR]-() REQUIRE n.time",
    }
    try:
        for name, rule in rules.items():
            memory.cypher(f"CREATE CONSTRAINT {name} FOR {rule} IS UNIQUE", write=True)
        vocabulary.check(memory.database, ["Part", "Firm", "person", "Médicament"], ["spouse"])
        for types, properties, said in (
            (["Drug"], [], "`drugs` on :Drug makes name unique"),
            ([], ["WORKS_FOR"], "`jobs` on :WORKS_FOR"),
            (["CgTerm"], [], "keeps for its own"),
            ([], ["FACT"], "keeps for its own"),
        ):
            with pytest.raises(InputError, match=said):
                vocabulary.check(memory.database, types, properties)
    finally:
        for name in rules:
            memory.cypher(f"DROP CONSTRAINT {name} IF EXISTS", write=True)
