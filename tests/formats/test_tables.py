import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cg_neo4j.errors import InputError
from cg_neo4j.formats import tables

TABLE = [
    ["sentence", "subject"],
    ["Ada, a coder; she left.", "Ada"],
    ['Bo said "no".\nTwice.', "Bo"],
]


def saved(rows, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator="\n").writerows(rows)
    return file.getvalue()


def cells(text):
    return [row for _, row in tables.rows(text)]


@pytest.mark.parametrize("separator", ",;\t|")
def test_the_separator_is_found(separator):
    assert cells(saved(TABLE, separator)) == TABLE
    assert cells(f"Report, first draft\n\n{saved(TABLE, separator)}")[1:] == TABLE


@given(
    st.lists(st.lists(st.text('ab ,;"\n', min_size=1).map("x{}y".format), min_size=3, max_size=3)),
    st.sampled_from(",;\t"),
)
def test_what_a_spreadsheet_saves_comes_back(rows, separator):
    table = [["a", "b", "c"], *rows]
    assert cells(saved(table, separator)) == table


def test_lines_are_the_files_and_empty_rows_are_dropped():
    text = 'sep=;\na;b\n\n;\n"one\ntwo";1,5\nthree ; 2\n'
    assert tables.rows(text) == [(2, ["a", "b"]), (5, ["one\ntwo", "1,5"]), (7, ["three", "2"])]


def test_commas_of_prose_do_not_split_a_single_column():
    lines = ["text", "Ada came, and left.", "Bo paid 3,000 pounds."]
    assert cells("\n".join(lines)) == [[line] for line in lines]


def test_with_no_header_the_separator_is_the_one_that_prose_does_not_use():
    assert cells("Ada, a coder, left.;Ada;left") == [["Ada, a coder, left.", "Ada", "left"]]
    assert cells("Ada came; Bo left.,Ada,came") == [["Ada came; Bo left.", "Ada", "came"]]


@pytest.mark.parametrize("texts", [['"No," said Bo.', "Yes."], ['"It rained', 'all day"']])
def test_unquoted_tsv_keeps_its_quotation_marks(texts):
    rows = [["id", "text"], ["1", texts[0]], ["2", texts[1]]]
    assert cells("\n".join(map("\t".join, rows))) == rows


def test_an_unclosed_quote_is_refused_with_its_line():
    with pytest.raises(InputError, match="line 2: a quoted cell is not closed"):
        tables.rows('id,text\n1,"Ada left.\n2,Bo came.\n')


def test_a_long_cell_is_read():
    assert cells(f"id,text\n1,{'x' * 300_000}")[1] == ["1", "x" * 300_000]


@pytest.mark.parametrize("text", ["=1+1", "+cmd", "-2+3", "@SUM(A1)", "\tx", " =1"])
def test_a_formula_gets_an_apostrophe(text):
    assert tables.safe_cell(text) == f"'{text}"


def test_other_values_stay():
    values = [-3, "-2.5", "O'Neil", None]
    assert list(map(tables.safe_cell, values)) == ["-3", "-2.5", "O'Neil", ""]
