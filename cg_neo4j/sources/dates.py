"""Dates in ISO 8601, however they were spelled, where that takes no guess."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from dateutil import parser

_ISO = re.compile(r"\d{4}(-\d\d){0,2}")
_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.Z+-]*")
_NUMERIC = re.compile(r"(\d\d?)[/.-] ?(\d\d?)[/.-] ?\d{4}\b")
_HOURS = {"UT": 0, "UTC": 0, "GMT": 0, "Z": 0, "CET": 1, "CEST": 2}
_HOURS |= {"EDT": -4, "EST": -5, "CDT": -5, "CST": -6, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8}


def day_first(dates: Iterable[str]) -> bool | None:
    """Whether a file's dates put the day before the month, if one such as 25/03/2024 tells."""
    pairs = ((int(match[1]), int(match[2])) for match in map(_NUMERIC.match, dates) if match)
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


@lru_cache(maxsize=4096)
def normalised(date: str, day_leads: bool | None = None) -> str:
    """The date, or date and time, in ISO 8601. A partial or ambiguous one stays as written."""
    if _ISO.fullmatch(date) or len(date) > 60 or not re.search(r"\d{4}", date):
        return date
    if date.replace(".", "", 1).isdecimal() and len(date) != len("20240325"):
        return _counted(float(date)) or date
    if numeric := _NUMERIC.match(date):
        day_leads = day_first([date]) if day_leads is None else day_leads
        if day_leads is None and int(numeric[1]) != int(numeric[2]):
            return date
    try:
        if _ISO_TIME.fullmatch(date):  # The usual spelling, which needs no slow parser.
            return _in_utc(datetime.fromisoformat(date))
        # What the text leaves out comes from the default, so two defaults expose it.
        one, other = (
            parser.parse(
                date, default=default, dayfirst=bool(numeric and day_leads), tzinfos=_offset
            )
            for default in (datetime(2000, 1, 1, 0), datetime(2004, 3, 3, 1))
        )
        if one.date() != other.date():
            return date
        if one != other:
            return one.date().isoformat()
        return _in_utc(one)
    except (ValueError, ArithmeticError, KeyError):
        return date


def _counted(number: float) -> str | None:
    """A spreadsheet's serial number or a Unix time, in the ranges where it can be nothing else."""
    if 30_000 <= number < 60_000:
        moment = datetime(1899, 12, 30) + timedelta(seconds=round(number * 86_400))
        return moment.isoformat().removesuffix("T00:00:00")
    seconds = number / 1000 if number > 1e11 else number
    return datetime.fromtimestamp(int(seconds), UTC).isoformat() if 5e8 < seconds < 1.9e9 else None


def _in_utc(moment: datetime) -> str:
    return (moment.astimezone(UTC) if moment.tzinfo else moment).isoformat()


def _offset(zone: str | None, seconds: int | None) -> int | None:
    return _HOURS[zone] * 3600 if zone and seconds is None else seconds
