"""One memory, read once. A test that changes it puts it back."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from cg_neo4j import Document, Memory
from cg_neo4j.cli.app import app
from cg_neo4j.errors import InputError, UsageError
from cg_neo4j.search.passages import MOST_CHARACTERS, Searcher
from cg_neo4j.search.relevance import Blend
from tests.snapshots import empty

TEXTS = {
    "faults": "The router drops Wi-Fi connections every hour.\n\n"
    "The printer jams when its tray is full.\n\nThe physician treated a dog.",
    "byrne": "Ada Byrne was born in Cork.\n\nShe designed a folding bicycle in 1990.",
    "walsh": "Tom Walsh repairs violins in Tallinn.",
    "tallinn": "A tram strike shut down Tallinn.",
    "strikes": "A port strike shut down Bergen.\n\nA rail strike shut down Porto.\n\n"
    "A bus strike shut down Ghent.",
    "ibm": "IBM sold its laptop business.",
    "blue": "Kyndryl hired forty engineers.",
}
TWO_HOPS = "Which strike shut down the city where Tom Walsh repairs violins?"


def documents(**texts):
    return [Document(f"/private/{name}", name, text) for name, text in texts.items()]


@pytest.fixture(scope="module")
def library(test_home):
    with Memory(test_home) as memory:
        empty(memory)
        # The chain rule needs no examples, which would take longer to learn than all of this.
        chain = memory.using("chain")
        chain.read(*documents(**TEXTS))
        yield chain


def texts(found):
    return [passage.text for passage in found]


@pytest.mark.parametrize("controller", ["default", "fast"])
def test_other_spellings_and_other_words_find_a_passage(library, controller):
    search = library.using(controller).search
    assert search("wifi keeps disconnecting")[0].text.startswith("The router drops")
    [first, *_] = search("a doctor cured the puppy")
    assert (first.text, first.coverage) == ("The physician treated a dog.", 0)


def test_a_passage_that_says_she_is_found_by_her_name_with_its_entities_and_facts(library):
    [passage] = [each for each in library.search("Byrne") if each.text.startswith("She")]
    text = TEXTS["byrne"]
    assert passage.coverage == 1 and passage.document.name == "byrne"
    assert text[passage.start : passage.end] == passage.text
    assert [text[s.start : s.end] for s in passage.sentences] == [passage.text]
    mentions = {e.name: [text[slice(*span)] for span in e.mentions] for e in passage.entities}
    assert mentions["Ada Byrne"] == ["She"]
    [fact] = [fact for fact in passage.facts if fact.verb == "design"]
    assert (fact.subject, fact.limits) == ("Ada Byrne", ("1990",))


def test_a_passage_lists_its_typed_relations_until_they_are_rejected(library):
    def typed():
        facts = library.search("born in Cork")[0].facts
        return [(f.subject, f.verb, f.object) for f in facts if f.type == "PLACE_OF_BIRTH"]

    relation = ("Ada Byrne", "place of birth", "Cork")
    assert typed() == [relation]
    library.relations.reject(*relation)
    assert typed() == []
    library.relations.undo(*relation)


def test_a_second_hop_picks_the_passage_that_shares_an_entity(library):
    first, second, third = library.search(TWO_HOPS, 3)
    assert (first.text, first.via) == (TEXTS["walsh"], None)
    assert (second.text, second.via) == (TEXTS["tallinn"], "Tallinn")
    alone = Searcher(library.database, Blend(hops_from=0)).search(TWO_HOPS)
    [unaided] = [each.score for each in alone if each.id == second.id]
    assert first.score > second.score > max(unaided, third.score) + 0.1


def test_a_hop_reaches_a_passage_with_no_word_of_the_query(library):
    found = library.search("What happened where Tom Walsh lives?", 2)
    assert (found[1].text, found[1].coverage) == (TEXTS["tallinn"], 0)


def test_no_hop_crosses_between_namesakes_that_the_user_has_parted(library):
    library.aliases.part("Tallinn", ["tallinn"])
    assert [each.via for each in library.search(TWO_HOPS) if each.via] == []
    library.aliases.rejoin("Tallinn")
    assert library.search(TWO_HOPS)[1].via == "Tallinn"


def test_a_merged_term_is_found_by_either_name(library):
    def whole(query):
        return {each.document.name for each in library.search(query) if each.coverage == 1}

    library.aliases.merge("Kyndryl", "IBM")
    assert whole("IBM") == whole("kyndryl") == {"ibm", "blue"}
    library.aliases.part("Kyndryl")
    assert whole("IBM") == {"ibm"}


def test_results_follow_the_text_and_not_its_history(library):
    queries = [TWO_HOPS, "strike", "printer"]
    before = list(map(library.search, queries))
    edited = "A taxi strike hit Graz. " + TEXTS["strikes"].replace("rail", "ferry")
    library.read(*documents(strikes=edited, more="The strike ended.\n\nThe printer works."))
    assert texts(library.search("taxi", 1)) == [edited.partition("\n")[0]]
    assert not any("rail" in text for text in texts(library.search("rail strike")))
    assert len([text for text in texts(library.search("Bergen")) if "Bergen" in text]) == 1
    library.forget("/private/more")
    library.read(*documents(strikes=TEXTS["strikes"]))
    assert list(map(library.search, queries)) == before


def test_a_restored_memory_gives_the_same_results(library, tmp_path):
    before = library.search(TWO_HOPS)
    library.backup(tmp_path / "backup")
    library.restore(tmp_path / "backup", replace=True)
    assert library.search(TWO_HOPS) == before


@pytest.mark.parametrize(
    "query", ['printer AND NOT "jams', "passage_words:printer^9~ OR (", "-printer \\ /* [a TO"]
)
def test_lucenes_syntax_is_text(library, query):
    assert library.search(query)[0].text.startswith("The printer")


@settings(max_examples=25)
@given(st.text(st.characters(exclude_categories=()) | st.sampled_from(' "\\+*:ab\n\0\ud800')))
def test_any_text_is_a_query(library, query):
    scores = [passage.score for passage in library.search(query)]
    assert scores == sorted(scores, reverse=True) and all(0 <= score <= 1 for score in scores)


def test_a_long_query_works_up_to_the_limit(library):
    words = " ".join(f"w{number}" for number in range(1500))
    assert library.search(f"{words} violins")[0].text == TEXTS["walsh"]
    with pytest.raises(InputError, match="10,000"):
        library.search("x" * (MOST_CHARACTERS + 1))
    with pytest.raises(UsageError, match="limit"):
        library.search("x", 0)
    assert library.search("?!") == library.search("") == []


def test_the_command_prints_passages_for_people_and_as_records(library):
    def run(*arguments, input=None):
        return CliRunner().invoke(app, ["search", *arguments], input, catch_exceptions=False)

    printed = run("folding", "bicycle", "--limit", "1").stdout
    assert printed.startswith("folding bicycle\n  1. byrne") and "2." not in printed
    assert "Ada Byrne -[design]-> " in printed
    result = run("--format", "jsonl", "--fast", input=f"violins\n{'x' * 20_000}\n?\n")
    found, refused, none = map(json.loads, result.stdout.splitlines())
    assert found["passages"][0]["text"] == TEXTS["walsh"] and "/private" not in result.stdout
    assert "limit" in refused["error"] and result.exit_code == 1
    assert none == {"text": "?", "passages": []}
