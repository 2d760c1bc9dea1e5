import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cg_neo4j import Memory
from cg_neo4j.errors import InputError
from cg_neo4j.kb.base import STARTER
from cg_neo4j.search.answers import Quote, Triple
from tests.search.asking import QUERIES, TEXT, URL, asked, labels, read
from tests.snapshots import empty

DBR = "http://dbpedia.org/resource/"
PIECES = (
    "Who what which whose how many is was did not the of by in and that 's , ? "
    "Acme Bolt Eve Poland radium founded bought born capital company"
)


def filled(home, documents, base):
    with Memory(home) as memory:
        empty(memory)
        memory.teach(*QUERIES)
        if documents:
            read(memory)
        if base:
            memory.kb.load([STARTER])
        yield memory


class TestDocumentsAlone:
    @pytest.fixture(scope="class")
    @classmethod
    def held(cls, test_home):
        yield from filled(test_home, documents=True, base=False)

    @pytest.mark.parametrize(
        ("question", "expected"),
        [
            ("Who founded Acme?", ["Ada Bell"]),
            ("who founded acme", ["Ada Bell"]),
            ("What did Bell found?", ["Acme"]),
            ("By whom was Acme established?", ["Ada Bell"]),
            ("When was Acme founded?", ["1990"]),
            ("Who is the founder of Acme?", ["Ada Bell"]),
            ("Acme founder", ["Ada Bell"]),
            ("What did Crux buy?", ["Dyna"]),
            ("Who bought Dyna?", ["Crux", "Eve?"]),
            ("What does Eve want to buy?", ["Dyna"]),
            ("Where was Eve born?", ["Poland"]),
            ("Who is Cy's wife?", ["Eve"]),
            ("What's Peru's capital?", ["Lima"]),
            ("What is Lima the capital of?", ["Peru"]),
            ("Who is the CEO of Acme?", ["Flo Gray"]),
            ("Who is Gus Hill?", ["former mayor of Lima"]),
            ("Who resigned?", ["Flo Gray"]),
            ("How many people does Bolt employ?", ["300 people"]),
            ("What lowers gout?", ["Coffee"]),
            ("Which physicist does Eve admire?", ["Pierre Curie"]),
            ("Which company bought Bolt?", ["Acme"]),
            ("What did Cy give back?", ["keys"]),
            ("What did Eve buy?", ["Dyna?"]),
            ("Who praised AC/DC?", ["O'Neil"]),
            ("Who founded the company that bought Bolt?", ["Ada Bell"]),
            ("What did the founder of Crux sell?", ["Bolt"]),
            ("Who founded Acme and sold Crux?", ["Ada Bell"]),
            ("How many firms did Gorse buy?", ["3"]),
            ("What did Gorse buy first?", ["Hale"]),
            ("What did Gorse buy after 2000?", ["Inca", "Juno"]),
            ("Who employs the most people?", ["Bolt"]),
            ("What causes cancer?", ["Smoking", "Wifi!"]),
            ("What causes diabetes?", ["Sugar?"]),
            ("Which diseases does sugar cause?", ["diabetes?"]),
            ("What does not cause cancer?", ["Wifi!"]),
            ("Did Acme buy Bolt?", ["yes"]),
            ("Is Lima the capital of Peru?", ["yes"]),
            ("Does zinc cure flu?", ["no!"]),
            ("Does sugar cause diabetes?", ["perhaps?"]),
        ],
    )
    def test_answers(self, held, question, expected):
        assert labels(held, question) == expected

    @pytest.mark.parametrize(
        "question",
        [
            "Who did Acme found?",
            "What did Bolt buy?",
            "What did Dyna acquire?",
            "Who sold Acme?",
            "What did Acme sell?",
            "What does coffee increase?",
            "Who founded Zorp?",
            "Who founded Acme in 1875?",
            "Who founded Acme and sold Bolt?",
            "Who founded the company that bought Acme?",
            "What is the capital of Lima?",
            "What causes bone cancer?",
            "Did Bolt buy Acme?",
        ],
    )
    def test_it_does_not_guess(self, held, question):
        assert labels(held, question) == []

    def test_a_chain_quotes_each_sentence_at_its_place(self, held):
        (answer,) = asked(held, "Who founded the company that bought Bolt?").answers
        sentences = ["Acme bought Bolt.", "Ada Bell founded Acme in 1990."]
        assert [quote.sentence for quote in answer.evidence] == sentences
        assert [TEXT[quote.start : quote.end] for quote in answer.evidence] == sentences
        assert {(q.document.url, q.document.date) for q in answer.evidence} == {(URL, "2020-01-02")}

    @pytest.mark.parametrize(
        ("question", "limit"),
        [
            ("Who is the mayor of Lima?", "former mayor"),
            ("Does tea prevent cancer?", "skin cancer"),
        ],
    )
    def test_a_narrower_phrase_is_never_passed_off_as_the_one_asked_about(
        self, held, question, limit
    ):
        assert all(limit in answer.qualifiers for answer in asked(held, question).answers)

    def test_a_corrected_tree_changes_the_answers_of_its_question_and_of_those_like_it(self, held):
        def answers():
            return [labels(held, f"{name} teacher friend") for name in ("Kai", "Pia")]

        held.teach("Kai teacher friend => Kai/u > teacher/r > friend/r")
        before = answers()
        held.teach("Kai teacher friend => Kai/u > friend/r > teacher/r")
        assert (before, answers()) == ([["Max"], ["Max"]], [["Ola"], ["Ola"]])

    def test_a_kind_that_nothing_confirms_is_reported(self, held):
        assert asked(held, "Which company bought Dyna?").unchecked == ("company",)
        assert asked(held, "Which company bought Bolt?").unchecked == ()

    def test_an_acronym_stands_for_what_a_document_spells_out(self, held):
        assert labels(held, "What did RKT ban?") == ["nets"]

    def test_an_alias_is_followed_while_it_holds(self, held):
        held.aliases.merge("Crux", "Acme")
        merged = sorted(labels(held, "What did Crux buy?"))
        held.aliases.part("Crux")
        assert (merged, labels(held, "What did Crux buy?")) == (["Bolt", "Dyna"], ["Dyna"])

    def test_a_bare_name_gives_what_is_said_of_it(self, held):
        assert labels(held, "zinc") == ["Zinc does not cure influenza!"]


class TestBaseAlone:
    @pytest.fixture(scope="class")
    @classmethod
    def held(cls, test_home):
        yield from filled(test_home, documents=False, base=True)

    @pytest.mark.parametrize(
        ("question", "expected"),
        [
            ("Who discovered radium?", ["Marie Curie", "Pierre Curie"]),
            ("What did Alexander Fleming discover?", ["Penicillin"]),
            ("What was designed by Babbage?", ["Analytical Engine"]),
            ("Where was Madame Curie born?", ["Warsaw"]),
            ("In which country was Marie Curie born?", ["Poland"]),
            ("Which scientists were born in London?", ["Ada Lovelace", "Charles Babbage"]),
            ("Who is the wife of Pierre Curie?", ["Marie Curie"]),
            ("Which country's capital is Warsaw?", ["Poland"]),
            ("What treats scurvy?", ["Vitamin C"]),
            ("capital of France", ["Paris"]),
            ("Where was the designer of the Analytical Engine born?", ["London"]),
            ("What is the capital of the country where Marie Curie was born?", ["Warsaw"]),
            ("Who discovered radium and was born in Paris?", ["Pierre Curie"]),
            ("Which scintists were born in Edinburgh?", ["James Lind"]),
            ("Who is the desginer of the Analytical Engine?", ["Charles Babbage"]),
            ("What is James Lind famous for?", ["Scurvy"]),
            ("Where is Edinburgh?", ["Scotland"]),
            ("Where was the poet Lord Byron born?", ["London"]),
            ("Who is Lord Byron?", ["poet"]),
            ("List all writers", ["Lord Byron"]),
            ("Was Marie Curie born in Warsaw?", ["yes"]),
            ("Is Warsaw the capital of Poland?", ["yes"]),
            ("Is Byron a writer?", ["yes"]),
            ("When was Marie Curie born?", ["1867-11-07"]),
            ("How many scientists were born in London?", ["2"]),
            ("Which city has the largest population?", ["London"]),
            ("Which scientists were born before 1800?", ["Charles Babbage", "James Lind"]),
            ("Who was born earlier, Marie Curie or Pierre Curie?", ["Pierre Curie"]),
        ],
    )
    def test_answers(self, held, question, expected):
        assert sorted(labels(held, question)) == expected

    @pytest.mark.parametrize(
        "question",
        [
            "Who did radium discover?",
            "What is the capital of Warsaw?",
            "Who is the parent of Lord Byron?",
            "Who is the child of Marie Curie?",
            "Where did Marie Curie die?",
            "When was Marie Curie married?",
            "Who murdered Pierre Curie?",
            "Which award did Marie Curie refuse?",
            "Who is the mayor of the capital of Poland?",
            "Where was the mayor of Warsaw born?",
            "Where was Marie Curie's child born?",
            "What is the capital of Marie Curie?",
            "Who is the spouse of Warsaw?",
            "Who murdered the designer of the Analytical Engine?",
            "Which scientists visited London?",
            "Which scientists died in Warsaw?",
            "What causes scurvy?",
            "Who sells coffee?",
            "Who discovered Kryptonite?",
            "Who discovered radium and was born in Lisbon?",
            "Who discovered radium and was born in London?",
            "Which scientists were not born in London?",
            "Which poets were born in Paris?",
            "Which dinosaurs were born in Paris?",
            "Was Marie Curie born in Paris?",
            "Is Poland the capital of Warsaw?",
            "Is Byron a scientist?",
        ],
    )
    def test_it_does_not_guess(self, held, question):
        assert labels(held, question) == []

    def test_the_evidence_is_the_stored_triples_whichever_way_they_were_followed(self, held):
        (answer,) = asked(held, "What did Alexander Fleming discover?").answers
        labelled = ("Penicillin", "discoverer", "Alexander Fleming")
        iris = (f"{DBR}Penicillin", "http://dbpedia.org/ontology/discoverer")
        assert answer.iri == iris[0]
        assert answer.evidence == (Triple(*iris, f"{DBR}Alexander_Fleming", labelled),)

    def test_a_word_that_the_base_cannot_test_is_reported(self, held):
        assert asked(held, "Which tall scientists were born in London?").unchecked == ("tall",)


class TestBoth:
    @pytest.fixture(scope="class")
    @classmethod
    def held(cls, test_home):
        yield from filled(test_home, documents=True, base=True)

    @pytest.mark.parametrize(
        ("question", "expected", "kinds"),
        [
            ("What is the capital of the country where Eve was born?", "Warsaw", [Quote, Triple]),
            ("What did the husband of Marie Curie teach?", "physics", [Triple, Quote]),
            ("Who taught physics and discovered radium?", "Pierre Curie", [Quote, Triple]),
        ],
    )
    def test_an_answer_may_rest_on_both(self, held, question, expected, kinds):
        (answer,) = asked(held, question).answers
        assert (answer.label, [type(piece) for piece in answer.evidence]) == (expected, kinds)

    @pytest.mark.parametrize(
        "question",
        [
            "Who founded Acme?",
            "Who resigned?",
            "Who is the founder of the company that bought Bolt?",
            "What is the capital of Peru?",
            "What did Gorse buy after 2000?",
            "How many firms did Gorse buy?",
            "Which scientists were born in London?",
            "Who discovered radium and was born in Paris?",
            "Which city has the largest population?",
            "Which scientists were born before 1800?",
            "What is the capital of the country where Eve was born?",
            "What did the husband of Marie Curie teach?",
        ],
    )
    def test_the_cypher_that_is_shown_gives_the_same_answers(self, held, question):
        result = asked(held, question)
        [query] = result.cypher
        rows = held.cypher(query.query, query.parameters)
        assert {str(row["answer"]) for row in rows} == {answer.label for answer in result.answers}
        assert len(rows) == query.rows > 0

    @pytest.mark.parametrize(
        "text", ["AC/DC albums", "C++ (language", '"', "", "co`owns $x'}) DELETE", "a* AND ~b^2"]
    )
    def test_search_syntax_is_only_text(self, held, text):
        result = asked(held, text)
        assert (result.text, result.answers) == (text, ())

    @settings(max_examples=25)
    @given(
        st.lists(
            st.sampled_from(PIECES.split())
            | st.text(st.characters(exclude_categories=["Cs"]), max_size=4),
            max_size=10,
        )
    )
    def test_any_text_is_answered_with_evidence_or_not_at_all(self, held, words):
        assert all(answer.evidence for answer in asked(held, " ".join(words)).answers)

    def test_a_hundred_words_are_the_limit(self, held):
        tangled = ("Who founded the company that bought Bolt and " * 13).split()
        assert asked(held, " ".join(tangled[:100])).answers == ()
        with pytest.raises(InputError, match="limit of 100"):
            asked(held, " ".join(tangled[:101]))
