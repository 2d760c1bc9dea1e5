import pytest

from cg_neo4j.agent.similarity import VectorSpace

TEXTS = ["Rain fell in Leeds", "Prices rose in May", "Shops shut in June", "Zinc cures colds"]


def test_a_sentence_is_nearest_to_itself_whatever_its_case_articles_and_marks():
    [(position, similarity)] = VectorSpace(TEXTS).nearest("The rain fell, in LEEDS.", 1)
    assert (position, similarity) == (0, pytest.approx(1))


def test_a_rare_word_counts_for_more_than_a_common_one():
    assert VectorSpace(TEXTS).nearest("zinc in")[0].position == 3


def test_unknown_words_lower_the_similarity():
    space = VectorSpace(TEXTS)
    assert space.similarity("Zinc cures colds among elderly rowers") < 0.7


def test_sentences_that_share_no_word_are_not_neighbours():
    assert VectorSpace(TEXTS).nearest("Owls hunt") == []
    assert VectorSpace(TEXTS).similarity(TEXTS[3], without=3) == 0
    assert VectorSpace(["", "?"]).similarity("") == 0


def test_ties_do_not_depend_on_the_order_of_indexing():
    def nearest(texts):
        return [texts[at] for at, _ in VectorSpace(texts).nearest("in", 2)]

    assert nearest(TEXTS) == nearest(TEXTS[::-1]) == [TEXTS[1], TEXTS[0]]
