"""RDF literals as values that compare, from the spellings that real dumps have.

DBpedia writes "1879-3-14", "-044" and "1879-00-00" for dates, and a whole timestamp for some years,
so a parser that holds to XML Schema would refuse many good values.
"""

import math
import re
from calendar import monthrange
from datetime import MAXYEAR, MINYEAR, date
from decimal import Decimal
from typing import NamedTuple

from cg_neo4j.graph import units

XSD = "http://www.w3.org/2001/XMLSchema#"

#: How many of the year, the month and the day each datatype holds.
_TIMES = {"gYear": 1, "gYearMonth": 2, "date": 3, "dateTime": 3, "dateTimeStamp": 3}
_NUMBERS = re.compile(r"decimal|double|float|\w*(?:integer|int|long|short|byte)", re.IGNORECASE)
_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}
_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?", re.ASCII | re.IGNORECASE)
_TIME = re.compile(
    r"([+-]?\d{1,12})(?:-(\d\d?)(?:-(\d\d?))?)?(T\d\d:\d\d[\d:.]*)?(Z|[+-]\d\d:\d\d)?", re.ASCII
)
#: Cypher's integers have 64 bits.
_LARGEST_INTEGER = 2**63 - 1


class Datum(NamedTuple):
    """A literal, whose `type` is "number", "time", "boolean" or "text".

    `text` is for showing, and `value` for comparing: a number in the standard `unit`, or the first
    day of a time. A malformed literal is text with no `value`. Nor has a year outside 1 to 9999,
    which Python's dates cannot hold.
    """

    type: str
    text: str
    value: float | date | bool | str | None = None
    unit: str | None = None
    year: int | None = None
    month: int | None = None
    day: int | None = None


def datum(spelled: str, datatype: str) -> Datum:
    """What a literal means. `datatype` is empty for a string."""
    name, bare = datatype.removeprefix(XSD), spelled.strip()
    if name in _TIMES:
        found = _time(bare, _TIMES[name], name.startswith("dateTime"))
    elif _NUMBERS.fullmatch(name):
        found = _number(bare, None)
    elif name == "boolean":
        truth = _BOOLEANS.get(bare.lower())
        found = None if truth is None else Datum("boolean", str(truth).lower(), truth)
    elif datatype in units.SYMBOLS:
        found = _number(bare, units.SYMBOLS[datatype])
    elif datatype and not datatype.startswith("http://www.w3.org/") and _NUMBER.fullmatch(bare):
        found = _number(bare, re.split("[/#:]", datatype)[-1] or None)
    else:
        found = Datum("text", spelled, spelled)
    return found or Datum("text", spelled)


def _number(spelled: str, symbol: str | None) -> Datum | None:
    if not _NUMBER.fullmatch(spelled):
        return None
    exact = Decimal(spelled)
    is_whole = abs(exact) <= _LARGEST_INTEGER and exact == int(exact)
    amount = int(exact) if is_whole else float(exact)
    value, unit = units.standard(amount, symbol) if symbol else (amount, None)
    if not math.isfinite(value):
        return None
    return Datum("number", f"{amount} {symbol or ''}".strip(), value, unit)


def _time(spelled: str, size: int, has_clock: bool) -> Datum | None:
    if not (match := _TIME.fullmatch(spelled)):
        return None
    year = int(match[1])
    # A month or a day of 00 is unknown.
    month = (size > 1 and int(match[2] or 0)) or None
    day = (month and size > 2 and int(match[3] or 0)) or None
    if month and (month > 12 or (day or 1) > monthrange(2000 + year % 400, month)[1]):
        return None
    text = f"{'-' * (year < 0)}{abs(year):04}" + "".join(f"-{n:02}" for n in (month, day) if n)
    if has_clock and day and match[4]:
        text += match[4] + (match[5] or "")
    first = date(year, month or 1, day or 1) if MINYEAR <= year <= MAXYEAR else None
    return Datum("time", text, first, None, year, month, day)
