from cg_neo4j.text.vocabulary import WordTable, is_listed, lemmas, lexicon


def test_a_table_finds_whole_keys_in_any_order_of_lines():
    table = WordTable("zoo 3\r\nab 2\nab-c 4\nécu 5\na 1\n".encode(), " ")
    assert [table.get(key) for key in ("a", "ab", "ab-c", "zoo", "écu")] == [*"12435"]
    assert not any(key in table for key in ("", "A", "ab-", "zo", "zoos", "ü"))


def test_a_form_is_looked_up_by_its_part_of_speech():
    assert (lemmas("mice", "noun"), lemmas("mice", "verb")) == ("mouse", None)
    assert is_listed("mice") and is_listed("the") and not is_listed("mice,noun")
    assert lexicon().get("Portland") == "NNP"
