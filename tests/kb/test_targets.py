"""The user's own nodes as the targets of links."""

import io

import pytest

from cg_neo4j import Document
from cg_neo4j.errors import InputError
from tests.snapshots import empty, snapshot

SHOP = """CREATE (:Product {sku: 'p1', name: 'Aurora Lamp', iri: 'theirs'}),
(:Product {sku: 'p2', name: 'Nimbus Kettle'}), (:Product {sku: 'p3'}),
(:Ticket {id: 1, body: 'My Lumo Aurora Lamp burned the desk.'}),
(:Ticket {id: 2, body: 'The Nimbus Kettle leaks water. Bo wants a Zephyr Fan.'})"""
PRODUCTS = "MATCH (p:Product) RETURN p AS node, p.name AS name, p.sku AS id"
TICKETS = "MATCH (t:Ticket) RETURN t AS node, t.body AS text, t.id AS id"
MENTIONED = """MATCH (ticket:Ticket)<-[:READ_FROM]-(:CgDocument)-[:HAS_SENTENCE]->()-[:STATES]->()
-[:SUBJECT|OBJECT|MENTIONS]->(:CgTerm)-[:REFERS_TO]->(p:Product)
RETURN DISTINCT ticket.id AS ticket, p.sku AS product"""
THEIRS = "MATCH (n:Product|Ticket) RETURN n ORDER BY n.sku, n.id"


def mentioned(memory):
    return sorted(tuple(row.values()) for row in memory.cypher(MENTIONED))


@pytest.fixture
def shop(memory):
    memory.cypher(SHOP, write=True)
    memory.teach(
        "[My Lumo Aurora Lamp] (burned) the [desk].",
        "The [Nimbus Kettle] (leaks) [water].",
        "[Bo] (wants) a [Zephyr Fan].",
        "What leaks water? => water/u > leaks/r",
        "What does the Nimbus Kettle leak? => Nimbus Kettle/u > leak/r",
    )
    memory.using("chain").read_cypher(TICKETS)
    return memory


def test_plain_cypher_leads_from_a_ticket_to_the_product_that_it_mentions(shop, cgneo, tmp_path):
    def follow(change):
        shop.cypher(change, write=True)
        assert "replaced" in cgneo("kb", "load", "--cypher", PRODUCTS).stdout
        assert cgneo("link").exit_code == 0
        return mentioned(shop)

    theirs, unlinked = shop.cypher(THEIRS), snapshot(shop)
    assert "loaded (3 rows, 2 names)" in cgneo("kb", "load", "--cypher", PRODUCTS).stdout
    assert shop.links.run().links == 2
    assert mentioned(shop) == [(1, "p1"), (2, "p2")]
    assert shop.cypher(THEIRS) == theirs
    assert shop.kb.load(cypher=f"  {PRODUCTS};").files[0].outcome == "unchanged"
    assert shop.links.run().documents == 0

    iri = "urn:cgneo:node:Product/p2"
    [answer] = shop.using("fast").ask("What leaks water?").answers
    assert answer.iri == iri
    [answer] = shop.using("fast").ask("What does the Nimbus Kettle leak?").answers
    assert answer.label == "water"
    assert shop.terms.page("Nimbus Kettle").iri == iri
    assert [row["label"] for row in shop.cypher("linked")] == ["Aurora Lamp", "Nimbus Kettle"]
    for format, view in (("turtle", "full"), ("ntriples", "simple"), ("jsonl", "full")):
        shop.export(file := io.BytesIO(), format, view=view)
        assert iri in file.getvalue().decode() and b"theirs" not in file.getvalue()

    shop.links.unlink("Lumo Aurora Lamp")
    shop.links.correct("Zephyr Fan", "urn:cgneo:node:Product/p1")
    assert mentioned(shop) == [(2, "p1"), (2, "p2")]
    shop.links.undo("Lumo Aurora Lamp")
    shop.links.undo("Zephyr Fan")

    shop.backup(tmp_path / "backup")
    empty(shop)
    shop.cypher(SHOP, write=True)
    shop.restore(tmp_path / "backup")
    assert mentioned(shop) == [(1, "p1"), (2, "p2")]
    assert shop.kb.load(cypher=PRODUCTS).files[0].outcome == "unchanged"

    assert cgneo("kb", "remove", "--cypher", PRODUCTS).exit_code == 0
    shop.cypher("MATCH (s:CgSentence) REMOVE s.mentions, s.linked", write=True)
    assert snapshot(shop) == unlinked

    shop.kb.load(cypher=PRODUCTS)
    shop.links.run()
    assert follow("MATCH (p {sku: 'p1'}) SET p.name = 'Zephyr Fan'") == [(2, "p1"), (2, "p2")]
    assert follow("MATCH (p {sku: 'p1'}) DETACH DELETE p") == [(2, "p2")]
    again = (
        "MATCH (p {sku: 'p2'}) DETACH DELETE p CREATE (:Product {sku: 'p2', name: 'Nimbus Kettle'})"
    )
    assert follow(again) == [(2, "p2")]
    assert follow("MATCH (p {sku: 'p2'}) REMOVE p.name") == []
    assert shop.cypher("MATCH (:Product)-[r]-() RETURN r") == []
    assert shop.cypher("MATCH (n:CgResource|CgName) RETURN n") == []


def test_an_own_node_beats_a_namesake_in_a_dump_and_twins_are_left_unlinked(memory, tmp_path):
    fans = "".join(f"<urn:x:{n}> <urn:x:likes> <urn:x:Aurora> .\n" for n in range(300))
    (tmp_path / "world.nt").write_text(fans)
    names = [["Aurora", "AU-200"], "Ann Lee", "Ann Lee", 1.5]
    memory.cypher("UNWIND $n AS n CREATE (:Thing {name: n})", {"n": names}, write=True)
    report = memory.kb.load([tmp_path], cypher="MATCH (t:Thing) RETURN t AS node, t.name AS name")
    assert [file.bad for file in report.files] == [0, 1]
    # A second query for the same nodes gives them no second IRI.
    memory.kb.load(cypher="MATCH (n:Thing) RETURN n AS node, n.name AS name, n.name AS id")
    memory.using("chain").read(Document("d", "d", "We sold Aurora and the AU-200 to Ann Lee."))
    memory.links.run()
    linked = memory.cypher("MATCH ()-[:LINKS_TO]->(n) RETURN n.name AS name")
    assert linked == [{"name": names[0]}] * 2
    memory.kb.remove()
    assert memory.cypher("MATCH (t:Thing) RETURN COUNT { (t)--() } AS n") == [{"n": 0}] * 4


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("MATCH (p:Product) RETURN p AS node", "no `name`"),
        ("MATCH (p:Product) RETURN p.sku AS node, p.name AS name", "not a node"),
        ("MATCH (m:CgMemory) RETURN m AS node, 'x' AS name", "cgneo's own"),
        ("CREATE (p:Product) RETURN p AS node, 'x' AS name", "would write"),
    ],
)
def test_a_wrong_query_is_refused_and_changes_nothing(memory, query, cause):
    memory.cypher(SHOP, write=True)
    memory.forget(starter=True)
    before = snapshot(memory)
    with pytest.raises(InputError, match=cause):
        memory.kb.load(cypher=query)
    assert snapshot(memory) == before


def test_nodes_that_share_an_id_are_not_taken_for_one(memory):
    memory.cypher(SHOP, write=True)
    [file] = memory.kb.load(cypher=PRODUCTS.replace("p.sku", "7")).files
    assert (file.kept, [cause for _, cause in file.bad_lines]) == (1, ["another node has the id 7"])
