from cg_neo4j import Document
from cg_neo4j.store import searching


def test_an_empty_memory_finds_nothing(memory):
    assert memory.search("anything") == []


def test_a_passage_records_its_network_and_is_no_addition_of_the_users(chain):
    chain.read(Document("a", "a", "Tides rise. Tides fall.", title="The sea"))
    [row] = chain.cypher("MATCH (p:CgPassage) RETURN p.passage_network AS network")
    assert row["network"].startswith("fast@")
    assert chain.search("sea")[0].coverage == 1
    lost = []
    chain.forget("a", before_loss=lost.extend)
    assert lost == [] and chain.search("tides") == []


def test_a_common_words_frequency_comes_from_the_sample(chain, monkeypatch):
    monkeypatch.setattr(searching, "_ENOUGH", 3)
    text = "\n".join(f"Ship {number} sails" for number in range(150))
    chain.read(Document("a", "a", text), lines=True)
    counts = searching.frequencies(chain.database, ["ship", "7", "none"])
    assert (counts["7"], counts["none"]) == (1, 0)
    assert counts["ship"] % 16 == 0 and 75 < counts["ship"] < 300
