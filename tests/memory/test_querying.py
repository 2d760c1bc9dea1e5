"""The recipes, on a few documents whose graphs are taught."""

import pytest

from cg_neo4j import Document, Memory
from cg_neo4j.errors import UsageError
from cg_neo4j.formats import notation
from cg_neo4j.store.cypher import recipes
from tests.snapshots import empty

TAUGHT = {
    "ada": [
        "[Ada Byrne] (was born in) [Cork] (in) [1961].",
        "(In >1990) [1990] [she] (founded <she) [Lumo Holdings].",
        "[Byrne] (said) that [Lumo Holdings] (makes <Lumo Holdings) [lamps].",
    ],
    "tom": [
        "(Until >2010) [2010], [Tom Reed] (worked for <Tom Reed) [Lumo Holdings].",
        "[Tom Reed] (does not own) [Lumo Holdings].",
    ],
    "eve": ["(In >1990) [1990] [Eve Gray] (visited <Eve Gray) [São Paulo]."],
    "fruit": ["[Investors] (praised) [Apple].", "[Farmers] (grow) [green apples]."],
}


@pytest.fixture(scope="module")
def rows(test_home):
    with Memory(test_home) as memory:
        empty(memory)
        for name, lines in TAUGHT.items():
            memory.teach(*lines)
            memory.read(Document(name, name, " ".join(notation.loads(x).text for x in lines)))

        def rows(recipe, columns, **parameters):
            found = memory.cypher(recipe, parameters)
            return [tuple(row[name] for name in columns.split()) for row in found]

        yield rows


def test_the_entities_are_listed_by_type(rows):
    assert rows("entities", "name type documents")[0] == ("Lumo Holdings", "organisation", 2)
    people = rows("entities", "name mentions", type="Person")
    assert people == [("Ada Byrne", 3), ("Tom Reed", 2), ("Eve Gray", 1)]
    assert "time" not in dict(rows("entities", "type name"))


def test_all_about_one_entity(rows):
    assert rows("entity", "kind value", term="Reed") == rows(
        "entity", "kind value", term="Tom Reed"
    )
    assert rows("entity", "kind value", term="Tom Reed") == [
        ("type", "person"),
        ("relation", "Tom Reed -[EMPLOYER]-> Lumo Holdings; until 2010"),
        ("fact", "Tom Reed -[work for]-> Lumo Holdings; until 2010"),
        ("denied", "Tom Reed does not own Lumo Holdings."),
    ]
    assert ("also called", "Byrne") in rows("entity", "kind value", term="Ada Byrne")


def test_a_timeline(rows):
    assert [date for (date,) in rows("timeline", "date")] == ["1961", "1990", "1990", "2010"]
    assert rows("timeline", "time subject verb", term="Lumo Holdings") == [
        ("1990", "Ada Byrne", "found"),
        ("until 2010", "Tom Reed", "work for"),
    ]


def test_a_path_leads_over_facts_and_not_over_a_shared_year(rows):
    assert rows("path", "subject predicate object", term="Cork", other="Tom Reed") == [
        ("Ada Byrne", "be born in", "Cork"),
        ("Ada Byrne", "found", "Lumo Holdings"),
        ("Tom Reed", "work for", "Lumo Holdings"),
    ]
    assert rows("path", "subject", term="Ada Byrne", other="Eve Gray") == []


def test_who_said_what(rows):
    for given in ({}, {"term": "Ada Byrne"}, {"term": "lamp"}):
        said = rows("who-said", "source subject predicate object", **given)
        assert said == [("Ada Byrne", "Lumo Holdings", "makes", "lamps")]
    assert rows("who-said", "source", term="Tom Reed") == []


def test_a_pronoun_is_listed_under_its_entitys_name(rows):
    assert rows("verb", "subject qualifiers", verb="founded") == [("Ada Byrne", ["1990"])]
    assert rows("subjects", "subject", verb="founded", term="Lumo Holdings") == [("Ada Byrne",)]
    assert ("Ada Byrne", "founded") in rows("about", "subject predicate", term="Lumo Holdings")


def test_a_phrase_finds_its_own_terms(rows):
    assert rows("about", "subject", term="Apple") == [("Investors",)]
    assert ("Farmers",) in rows("about", "subject", term="apples")
    assert rows("sources", "document", term="Sao Paulo") == [("eve",)]


def test_a_recipe_runs_in_another_client_on_a_key(rows):
    found = rows(recipes()["objects"].query, "object", term="ada byrne", verb="found", limit=5)
    assert found == [("Lumo Holdings",)]


def test_only_an_optional_parameter_may_be_left_out(rows):
    with pytest.raises(UsageError, match="needs --param term"):
        rows("entity", "kind")
