"""Corrections and verdicts change what is stored at once."""

import json

import pytest

from cg_neo4j import Document
from cg_neo4j.errors import InputError, UsageError
from cg_neo4j.memory.parsing import ControllerChoice, Parser
from tests.snapshots import empty, snapshot

TEXT = "Ada Byrne met Mary Roche. She bought a boat. She sold a car."
BUYER = "MATCH (t)-[:FACT]->(:CgTerm {key: 'boat'}) RETURN t.name AS name"


def read(memory, text, name="a"):
    return memory.read(Document(name, name, text))


def buyers(memory):
    return [row["name"] for row in memory.cypher(BUYER)]


def test_an_antecedent_is_corrected_at_once_and_for_good(chain, cgneo, tmp_path):
    read(chain, TEXT)
    before = snapshot(chain)
    for name in ("", "Ada Byrne", "Mary Roche"):
        assert cgneo("correct", "She", name, "--sentence", "She bought").exit_code == 0
        assert buyers(chain) == [name] * bool(name)
    [row] = map(json.loads, cgneo("correct", "--list", "--format=jsonl").stdout.splitlines())
    assert (row["document"], row["stands_for"], row["applies"]) == ("a", "Mary Roche", True)
    chain.backup(tmp_path / "memory.cgneo")
    chain.restore(tmp_path / "memory.cgneo", replace=True)
    chain.teach("[Bo] (left).")
    chain.reparse()
    read(chain, "Ada Byrne met Mary Roche.")
    assert not chain.corrections.all()[0].applies
    read(chain, f"It rained. {TEXT}")
    assert buyers(chain) == ["Mary Roche"]
    chain.forget("Bo left.")
    read(chain, TEXT)
    chain.reparse()
    assert cgneo("correct", "--undo", row["id"]).exit_code == 0
    assert snapshot(chain) == before


def test_a_corrected_type_holds_against_other_documents_and_goes_with_its_own(chain):
    for name in "abc":
        read(chain, "Tom Walsh met Mary Roche.", name)
    chain.corrections.add("Mary Roche", type="organisation", document="b")
    labelled = (
        "MATCH (t:CgOrganisation) RETURN t.name AS name, t.type AS type, t:CgPerson AS person"
    )
    assert chain.cypher(labelled) == [
        {"name": "Mary Roche", "type": "organisation", "person": False}
    ]
    chain.forget("b")
    assert (chain.cypher(labelled), chain.corrections.all()) == ([], [])


def test_a_correction_that_is_unclear_is_refused(chain):
    read(chain, TEXT)
    read(chain, "It rained.", "b")
    with pytest.raises(InputError, match="stands in 2 places"):
        chain.corrections.add("She", stands_for="Ada Byrne")
    with pytest.raises(InputError, match="no stored sentence has 'Ad'"):
        chain.corrections.add("Ad", type="place")
    with pytest.raises(InputError, match="not read as a name"):
        chain.corrections.add("It", type="place")
    with pytest.raises(UsageError, match="Choose from person"):
        chain.corrections.add("boat", type="vessel")
    with pytest.raises(InputError, match="no correction"):
        chain.corrections.undo("none")
    assert chain.corrections.all() == []


def test_a_taught_sentence_is_stored_again_without_a_fit(memory, monkeypatch):
    memory.teach("[Bo] (sold) [lamps].")
    read(memory.using("fast"), "Tom Walsh bought a boat. Ann Roche left.")
    memory._parsers.clear()
    monkeypatch.setattr(Parser, "controller", lambda _: pytest.fail("it was fitted"))
    memory.teach("[Tom Walsh] (bought) [a boat].")
    assert memory.restate(["Tom  Walsh bought a boat", "Nothing stored says this."]) == 1
    [taught, other] = memory.graphs(["a"])
    assert (taught.reading.confidence, other.reading.text) == (1.0, "Ann Roche left.")
    assert memory.status().outdated_sentences == 1


@pytest.mark.parametrize(
    "choice",
    [
        ControllerChoice(),
        ControllerChoice("random", seed=3),
        ControllerChoice("default", "org/model@main"),
    ],
)
def test_a_stored_learner_names_its_choice(choice):
    assert ControllerChoice.of(f"{choice.name}@0123") == choice


def test_a_changed_sentence_changes_the_terms_of_the_others(chain):
    texts = [f"Dr {name} Bell came. Dr Bell bought a boat." for name in ("Mary", "John")]
    read(chain, texts[1])
    fresh = snapshot(chain)
    empty(chain)
    read(chain, texts[0])
    nodes = """MATCH (s:CgSentence {position: 1})-[:STATES|HAS_NODE]->(n)
               RETURN elementId(s) + elementId(n) AS id ORDER BY id"""
    kept = chain.cypher(nodes)
    assert read(chain, texts[1]).sentences == 1
    assert (buyers(chain), chain.cypher(nodes), snapshot(chain)) == (["John Bell"], kept, fresh)
