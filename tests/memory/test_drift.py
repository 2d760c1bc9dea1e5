from cg_neo4j import Document
from cg_neo4j.memory.workbench.drift import Drift, drift
from cg_neo4j.progress import silent


def test_an_outdated_sentence_with_the_same_graph_and_relations_does_not_differ(chain):
    assert chain.read(Document("a", "a", "Ada Byrne was born in Dublin.")).relations
    chain.teach("[Bo] (met) [Cy].")
    assert drift(chain.database, chain.parser(), silent) == Drift(1, 1, 0, 0)
