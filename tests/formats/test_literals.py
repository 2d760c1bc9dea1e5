from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cg_neo4j.entities.classes import CURRENCIES
from cg_neo4j.formats.literals import XSD, Datum, datum
from cg_neo4j.graph import units

DBT = units.DBPEDIA_DATATYPES


@pytest.mark.parametrize(
    ("spelled", "datatype", "text", "first", "parts"),
    [
        ("1879-03-14", "date", "1879-03-14", date(1879, 3, 14), (1879, 3, 14)),
        ("1879-3-4", "date", "1879-03-04", date(1879, 3, 4), (1879, 3, 4)),
        ("1879-03-14+02:00", "date", "1879-03-14", date(1879, 3, 14), (1879, 3, 14)),
        ("1879-00-00", "date", "1879", date(1879, 1, 1), (1879, None, None)),
        ("1879-03", "gYearMonth", "1879-03", date(1879, 3, 1), (1879, 3, None)),
        ("1879-05:00", "gYear", "1879", date(1879, 1, 1), (1879, None, None)),
        ("1961-01-01T00:00:00+02:00", "gYear", "1961", date(1961, 1, 1), (1961, None, None)),
        ("814", "gYear", "0814", date(814, 1, 1), (814, None, None)),
        ("-044", "gYear", "-0044", None, (-44, None, None)),
        ("-100-7-12", "date", "-0100-07-12", None, (-100, 7, 12)),
        ("0000", "gYear", "0000", None, (0, None, None)),
        (
            "+2001-05-06T10:00:00Z",
            "dateTime",
            "2001-05-06T10:00:00Z",
            date(2001, 5, 6),
            (2001, 5, 6),
        ),
    ],
)
def test_times(spelled, datatype, text, first, parts):
    assert datum(spelled, XSD + datatype) == Datum("time", text, first, None, *parts)


@pytest.mark.parametrize(
    ("spelled", "datatype", "text", "value", "unit"),
    [
        ("8799800", f"{XSD}nonNegativeInteger", "8799800", 8799800, None),
        ("1.572E9", f"{XSD}double", "1572000000", 1572000000, None),
        (" -3.5 ", f"{XSD}float", "-3.5", -3.5, None),
        (str(2**64), f"{XSD}integer", "1.8446744073709552e+19", 2.0**64, None),
        ("180.0", f"{DBT}centimetre", "180 cm", 1.8, "m"),
        ("105.4", f"{DBT}squareKilometre", "105.4 km²", 105_400_000, "m²"),
        ("212", f"{DBT}degreeFahrenheit", "212 °F", 373.15, "K"),
        ("1.1E8", f"{DBT}usDollar", "110000000 USD", 110_000_000, "USD"),
        ("12", f"{DBT}thaiBaht", "12 thaiBaht", 12, "thaiBaht"),
    ],
)
def test_numbers(spelled, datatype, text, value, unit):
    assert datum(spelled, datatype) == Datum("number", text, value, unit)


@pytest.mark.parametrize(
    ("spelled", "datatype"),
    [
        ("1900-02-29", f"{XSD}date"),
        ("1879-13-01", f"{XSD}date"),
        ("c. 1500", f"{XSD}gYear"),
        ("12,345", f"{XSD}integer"),
        ("NaN", f"{XSD}double"),
        ("1E999", f"{XSD}double"),
        ("1E308", f"{DBT}mile"),
        ("tall", f"{DBT}metre"),
        ("maybe", f"{XSD}boolean"),
    ],
)
def test_a_malformed_literal_is_text_that_compares_with_nothing(spelled, datatype):
    assert datum(spelled, datatype) == Datum("text", spelled, None)


def test_strings_stay_strings():
    assert datum("00123", "") == Datum("text", "00123", "00123")
    assert datum("--03-14", f"{XSD}gMonthDay") == Datum("text", "--03-14", "--03-14")
    assert datum("V8", f"{DBT}engineConfiguration") == Datum("text", "V8", "V8")
    assert datum("0", f"{XSD}boolean") == Datum("boolean", "false", False)


@given(
    st.text("0123456789-+.:ETZ", max_size=30),
    st.sampled_from([f"{XSD}date", f"{XSD}gYear", f"{XSD}double", f"{DBT}mile", "urn:own"]),
)
def test_no_spelling_raises_or_overflows(spelled, datatype):
    found = datum(spelled, datatype)
    assert all(abs(each) < 2**63 for each in found if isinstance(each, int))


def test_the_currencies_of_texts_have_datatypes():
    assert set(CURRENCIES.values()) <= set(units.UNITS)
